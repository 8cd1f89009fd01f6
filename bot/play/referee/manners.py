"""What the bot does around each press: who may make it, what comes first, and what follows."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Request, Several
from bot.engine.cards import TooLate
from bot.engine.hooks import POLICIES
from bot.engine.recording import told_of
from bot.engine.replies import channel_mark
from bot.engine.settings import BOT
from bot.play import dungeon, fight, party, situation
from bot.play.ledger import TakeLoot
from bot.play.magic import Aimed, ChooseCast
from bot.play.players import GatherGoods, MakeMove, each_of, move_meant
from bot.play.referee import by_post
from bot.play.referee.absent import GoOnWithout, note_present
from bot.play.referee.leads import lead_of
from bot.play.referee.policy import play_on, tend_move
from bot.play.referee.seat import BARRED
from bot.play.referee.starting import Play
from bot.play.talk import QuestionCaptives, ReleaseCaptives, facing_now
from bot.play.turning import TurnUndead, WardOff

_TRIES = (fight.MakeAttack, fight.HoldBack, TurnUndead, WardOff, Aimed, ChooseCast, GoOnWithout)
_PLAYED_IN_ONE_PLACE = (*_TRIES, MakeMove, Play)
# These take no time, and may turn up a cure.
_QUICK = (dungeon.LootRoom, dungeon.ListenAtDoors, TakeLoot, GatherGoods, QuestionCaptives, ReleaseCaptives)


@POLICIES.at(BOT)
def referee_a_press(game: Game, request: Request, run: Callable[[], Outcome]) -> Outcome:
    """Run a player's action, and the referee's moves that it calls for."""
    if game.awaits_party:
        return run()
    if (
        game.scene != game.party
        and isinstance(request, _PLAYED_IN_ONE_PLACE)
        and not fight.current_fight(game)
    ):
        # A thread keeps its own fight, from which the party could walk away in the channel.
        raise Refusal(
            f"I referee this game in {channel_mark(game.caller.parent or game.campaign)}.",
            hint="/campaign start",
        )
    in_sight, is_barred = situation.fight_in_sight(game), bool(game.get(BARRED.at(game.caller.user)))
    if (
        in_sight
        and isinstance(request, _TRIES)
        and game.pressed_on
        and game.pressed_on.at < in_sight.round_began
    ):
        raise TooLate  # or a second tap would spend the next round's try
    proposal = by_post.proposal_of(game, request)
    outcome = proposal or _with_fallen_tended(game, request, run)
    if is_barred and not outcome.final:  # they can still be forgotten
        raise Refusal("Whoever holds the seat has barred you from this game. Nothing has changed.")
    if proposal or game.purge or game.undoes or not game.bot_referees or not outcome.public or outcome.aside:
        return outcome
    by_post.check_no_fight_begun(game, request)
    by_post.note_press(game, request)
    note_present(game)
    if isinstance(request, MakeMove):  # the party has gone on without any whose sheets are on paper
        party.set_away(game, [each for each in party.all_living(game) if each.away == "paper"], "town")
    outcome = by_post.with_pings(game, play_on(game, outcome))
    assert outcome.public
    if any(isinstance(each, party.CameHome) for each in each_of(outcome.public)):
        return replace(outcome, public=Several((outcome.public, lead_of(game))))
    return outcome


def _with_fallen_tended(game: Game, request: Request, run: Callable[[], Outcome]) -> Outcome:
    """Run an action. If it has the party move or rest in peace, any who are down first make their save."""
    tending = tend_move(game) if isinstance(request, MakeMove | party.Rest) else None
    if tending is None or facing_now(game):
        return run()
    if isinstance(request, MakeMove) and (
        not (move := move_meant(game, request)) or isinstance(move.request, _QUICK)
    ):
        return run()
    with game.standing_in():
        seen = told_of(game, tending)
    outcome = run()
    return replace(outcome, public=Several.of(seen, outcome.public), stands=True)

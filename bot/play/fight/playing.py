"""Play the round, which is the referee's one press, and the end of a fight that the party has lost."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.engine.hooks import before_commit
from bot.engine.journal import Recall
from bot.play.fight.fighters import monsters_are_owed, yet_to_act
from bot.play.fight.monsters import BlowsLanded, check_figures, strike_now
from bot.play.fight.morale_checks import MoraleResult, MoraleVerdict, settle_morale
from bot.play.fight.state import latest_fight, require_fight, require_round, save_fight
from bot.play.fight.views import FightPanel, panel_of
from bot.play.party import conditions_of, living, roster_of
from bot.play.situation import party_of, stored_fight
from bot.rules.fight.groups import with_standing
from bot.rules.fight.melee import monsters_go_first, with_initiative
from bot.rules.fight.rounds import Fight, next_round


class PlayRound(Request, frozen=True):
    """Do the rest of this round, and begin the next. From the panel, it names the round that that shows."""

    fight: int | None = None
    round: int | None = None
    initiative: int | None = None  # the players' own die
    without_figures: bool = False  # asked for those that the roster lacks, the referee went on without


class RoundPlayed(Public, frozen=True):
    """What the card does not tell of a round."""

    morale: tuple[MoraleVerdict, ...]
    blows: tuple[BlowsLanded, ...]


class RoundInFull(Secret, frozen=True):
    morale: tuple[MoraleResult, ...]
    faces: tuple[int, ...]  # of the monsters' rolls to hit
    panel: FightPanel


@action(referee=True, when=anywhere)
def play_round(game: Game, request: PlayRound) -> Outcome:
    """Roll any morale that is due and the monsters' blows, then initiative, and their blows if they win it.

    If they go first in this round and nobody has acted, it stops after their blows: the party has its turn.
    """
    last = stored_fight(game)
    asked_for = last.id if request.fight is None and last and has_only_last_blows(last) else request.fight
    fight = require_fight(game) if asked_for is None else latest_fight(game, asked_for)
    require_round(fight.round, request.round)
    if not (fight.in_sight or monsters_are_owed(fight)):
        problem = "None is in sight. Press Bring into sight first." if fight.hidden else "That fight is over."
        raise Refusal(problem)
    if fight.melee and not request.without_figures:
        check_figures(game, fight, request, replace(request, without_figures=True))
    is_partys_turn = monsters_go_first(fight) and monsters_are_owed(fight) and not fight.attempts
    fight, checks = settle_morale(game, fight)
    blows: list[BlowsLanded] = []
    if had_melee := bool(fight.melee):
        fight = _monsters_strike(game, fight, blows)
    if fight.in_sight and not (is_partys_turn and request.initiative is None):
        fight = _next_round(game, fight, request, is_untold=bool(blows))
        if had_melee and monsters_go_first(fight):
            fight = _monsters_strike(game, fight, blows)
    if fight != stored_fight(game):  # blows have landed since it was saved
        fight = save_fight(game, fight)
    faces = (seen.blow.face for each in blows for struck in each.struck for seen in struck.blows)
    return Outcome(
        public=RoundPlayed(tuple(each.verdict for each in checks), tuple(blows)),
        secret=RoundInFull(checks, tuple(filter(None, faces)), panel_of(game, fight)),
        then=Recall(game.caller.id, "secret"),
    )


def has_only_last_blows(fight: Fight) -> bool:
    """Whether a fight is over but for the blows of those slain in its last round."""
    return bool(fight.melee) and not fight.present and monsters_are_owed(fight)


def _next_round(game: Game, fight: Fight, request: PlayRound, *, is_untold: bool) -> Fight:
    """Save the fight in its next round. With `is_untold`, that round's card tells of this one's blows."""
    onslaughts = fight.melee.onslaughts if fight.melee and is_untold else ()
    told = tuple(each for each in onslaughts if each.round == fight.round)
    fight = with_initiative(next_round(fight), game.book, game.dice, request.initiative)
    assert fight.melee
    asked = fight.melee.figures_asked or request.without_figures
    return save_fight(game, replace(fight, melee=replace(fight.melee, onslaughts=told, figures_asked=asked)))


def _monsters_strike(game: Game, fight: Fight, told: list[BlowsLanded]) -> Fight:
    """Land any blows that the monsters are owed, add them to `told`, and end a fight that they have won."""
    if monsters_are_owed(fight):
        fight, landed = strike_now(game, fight)
        told.append(landed)
    return _lost(game, save_fight(game, fight)) if _is_beaten(game, fight) and living(game) else fight


@before_commit
def end_a_lost_fight(game: Game) -> None:
    """End a melee in which the last of the party has fallen, whatever felled them."""
    if game.undoes or game.awaits_party or not (fight := stored_fight(game)):
        return
    # On a tie, those who have just fallen still have their try.
    if not _is_beaten(game, fight) or yet_to_act(game, fight):
        return
    if any(each.fell_in and each.fell_in[0] == fight.id for each in roster_of(game)):
        _lost(game, fight)


def _is_beaten(game: Game, fight: Fight) -> bool:
    """Whether none of the party can fight, now or in some rounds. /party may count others, kept on paper."""
    if not (fight.melee and fight.in_sight):
        return False
    is_out = (
        each.left == 0 or any(one.helpless and not one.last_round for one in conditions_of(game, each, fight))
        for each in living(game)
    )
    return all(is_out) and (party_of(game).size or 0) <= len(roster_of(game))


def _lost(game: Game, fight: Fight) -> Fight:
    """Save the fight as lost. The victors go back to where they came from, and keep what they have."""
    assert fight.melee
    victors = (replace(with_standing(each, 0), slain=(), shaken_off=True) for each in fight.in_sight)
    return save_fight(game, replace(fight.with_groups(*victors), melee=replace(fight.melee, lost=True)))

"""Moving a fight on a round, by hand or by guess, and ending it."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, Setting, action, run_within
from bot.engine.actions import Several, anywhere, load_if_any
from bot.play.fight import views
from bot.play.fight.card import card_of
from bot.play.fight.fighters import yet_to_act
from bot.play.fight.monsters import pending_blows
from bot.play.fight.morale_checks import settle_morale
from bot.play.fight.playing import PlayRound, has_only_last_blows
from bot.play.fight.state import latest_fight, referee_ends_rounds, require_fight, require_round, save_fight
from bot.play.ledger import follow_holders, keep_fight
from bot.play.party import standing
from bot.play.situation import IN_A_FIGHT, WITH_MONSTERS, EndFight, Moves, stored_fight
from bot.rules import either
from bot.rules.fight.groups import after_leaving, with_standing
from bot.rules.fight.melee import with_initiative
from bot.rules.fight.rounds import Fight, next_round, skip_round

ROUNDS = Setting(
    "rounds",
    subject="Fight",
    values={"automatic": "a character's second try begins the next round", "manual": "only Next round does"},
)


class NextRound(Request, frozen=True):
    """Anyone's Next round button."""

    fight: int
    round: int


class CallRound(Request, frozen=True):
    """The referee's next round. From the panel, it names the round that the panel shows."""

    fight: int | None = None
    round: int | None = None
    drop_blows: bool = False  # that were rolled, and not applied


class RoundWasSkipped(Request, frozen=True):
    """Say that a round went by in which nobody made an attempt."""

    fight: int
    round: int


class TakeCaptives(Request, frozen=True):
    """Bind the helpless, once no foe in sight can fight."""

    fight: int


class CaptivesTaken(Public, frozen=True):
    by: str


class RoundBegun(Public, frozen=True):
    view: views.PlayersFight
    moves: Moves


class RoundSkipped(Public, frozen=True):
    view: views.PlayersFight
    moves: Moves
    returned: int  # how many had fled, or been destroyed for want of a way out


class FightEnded(Secret, frozen=True):
    panel: views.FightPanel


def round_for_attempt(game: Game, fight: Fight, who: str) -> Fight:
    """Begin the next round if this character has made an attempt in this one."""
    if fight.melee and fight.surprised == "party":
        raise Refusal("The party is surprised, so this round is the monsters'. Nothing has changed.")
    if not fight.has_tried(who):
        return fight
    if game.bot_referees:
        others = either([each.name for each in yet_to_act(game, fight)] or ["the others"], "and")
        raise Refusal(f"{who} has acted in round {fight.round}, which waits for {others}.")
    if referee_ends_rounds(game, fight):
        raise Refusal(
            f"{who} has acted in round {fight.round}. The referee begins the next, or can allow another try."
        )
    if game.setting(ROUNDS) == "manual":
        raise Refusal(f"{who} has already tried in round {fight.round}. Press Next round first.")
    fight = next_round(fight, guessed=True)
    return with_initiative(fight, game.book, game.dice) if fight.melee else fight


def _check_may_end_round(game: Game, fight: Fight) -> Fight:
    if game.is_player and referee_ends_rounds(game, fight):
        raise Refusal("Only the referee can end this round, since the monsters have their part in it.")
    return fight


@action(referee=False, when=IN_A_FIGHT)
def press_next_round(game: Game, request: NextRound) -> Outcome:
    """Begin the next round for anyone who presses, unless it is the referee's to end."""
    return _begin_round(game, _check_may_end_round(game, require_fight(game, request.fight)), request.round)


@action(referee=True, when=anywhere)
def call_round(game: Game, request: CallRound) -> Outcome:
    """Begin the next round on the referee's word. With every group hidden, players are not told."""
    if request == CallRound() and (last := stored_fight(game)) and has_only_last_blows(last):
        return run_within(game, PlayRound())
    fight = require_fight(game, request.fight)
    require_round(fight.referees_round, request.round)
    if (
        fight.in_sight
        and not request.drop_blows
        and (pending := pending_blows(game, fight))
        and pending.blows
    ):
        raise Question(
            "The monsters' blows have been rolled, and not applied.",
            {"Apply": pending, "Drop them": CallRound(fight.id, fight.round, drop_blows=True)},
        )
    return _begin_round(game, fight, request.round, None if request.fight is None else views.ShowFight())


def _begin_round(game: Game, fight: Fight, closing: int | None, then: Request | None = None) -> Outcome:
    require_round(fight.referees_round, closing)
    if not fight.in_sight:
        fight = save_fight(game, replace(fight, unseen_round=fight.referees_round + 1))
        return Outcome(secret=views.RefereesFight(views.panel_of(game, fight)))
    fight, checks = settle_morale(game, fight)
    if fight.in_sight:
        fight = save_fight(game, next_round(fight))
    if broken := tuple(each.verdict for each in checks if not each.check.holds):
        return Outcome(public=Several(broken), then=then)
    begun = card_of(game, fight) or RoundBegun(
        views.players_view(game, fight), views.ROUND.about(game, fight)
    )
    return Outcome(public=begun, then=then)


@action(referee=False, when=anywhere)
def round_was_skipped(game: Game, request: RoundWasSkipped) -> Outcome:
    """Count a round in which nobody tried, so that streaks start again and the routed come back."""
    fight = _check_may_end_round(game, latest_fight(game, request.fight))
    require_round(fight.round, request.round)
    returned = sum(len(group.routed) for group in fight.groups if not group.hidden)
    save_fight(game, skip_round(fight))
    follow_holders(game)  # some may not be there to come back
    fight = stored_fight(game) or fight
    return Outcome(
        public=RoundSkipped(views.players_view(game, fight), views.ROUND.about(game, fight), returned)
    )


@action(referee=True, when=WITH_MONSTERS)
def end_fight(game: Game, request: EndFight) -> Outcome:
    """End the scene's fight, and take the helpless in sight captive.

    Then do whatever it was in the way of.
    """
    fight = require_fight(game, request.fight)
    was_in_sight = bool(fight.in_sight)
    if any(each.helpless for each in fight.in_sight):
        fight = save_fight(game, _with_captives_taken(fight))
    # With nobody in sight, the players' own last fight is left as it ended.
    seen = () if fight.in_sight else fight.seen
    keep_fight(
        game, game.scene, replace(fight, groups=seen, unseen_round=None, latecomers=()) if seen else None
    )
    if then := load_if_any(request.then):
        return run_within(game, then)
    over = replace(fight, groups=tuple(with_standing(each, 0) for each in fight.seen))
    tally = card_of(game, over) if was_in_sight else None
    return Outcome(
        secret=FightEnded(views.panel_of(game, fight, ended=True)), reveal=tally, witnessed=was_in_sight
    )


def are_all_helpless(fight: Fight) -> bool:
    """Whether no creature in sight can fight."""
    return all(each.helpless == each.standing for each in fight.in_sight)


@action(referee=False, when=IN_A_FIGHT)
def take_captives(game: Game, request: TakeCaptives) -> Outcome:
    """End a fight that a spell has won, by making captives of all in sight."""
    fight = require_fight(game, request.fight)
    if not (are_all_helpless(fight) and standing(game, fight)):
        raise Refusal("Some of them can still fight. Nothing has changed.")
    save_fight(game, _with_captives_taken(fight))
    return Outcome(public=CaptivesTaken(game.caller.name))


def _with_captives_taken(fight: Fight) -> Fight:
    return fight.with_groups(
        *(after_leaving(each, captured=each.helpless) for each in fight.in_sight if each.helpless)
    )

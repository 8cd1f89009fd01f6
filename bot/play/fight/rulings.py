"""The referee's rulings in a fight: correcting or marking a group, another try, and who is surprised."""

from msgspec.structs import asdict, replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, anywhere
from bot.play.fight.card import card_of
from bot.play.fight.effects import TypedDamage, typed_damage
from bot.play.fight.joining import with_group_shown
from bot.play.fight.morale_checks import valid_modifier, valid_score
from bot.play.fight.state import latest_fight, require_fight, require_round, save_fight
from bot.play.fight.views import FightPanel, ShowFight, group_labels, one_group, panel_of, players_view
from bot.play.ledger import foes_of, holding_of
from bot.play.situation import IN_A_FIGHT
from bot.rules import limits, names
from bot.rules.fight.groups import (
    FightGroup,
    Member,
    Surprised,
    in_target_order,
    roll_front_rank_hp,
    with_members,
    with_standing,
    without_kills,
)

_HINT = "/fight set group:ghouls cornered:True"


class EditGroup(Request, frozen=True):
    """Correct or mark a group. Whatever is None stays as it is."""

    group: str | int = ""
    number: int | None = None
    description: str | None = None
    hidden: bool | None = None
    cornered: bool | None = None
    stronger: bool | None = None
    near_grave: bool | None = None
    score: int | None = None
    modifier: int | None = None
    condition: str | None = None  # with this, the group may be a character, or have numbers: "orcs #2"


class GroupEdited(Secret, frozen=True):
    group: int
    panel: FightPanel


@action(referee=True, when=anywhere)
def edit_group(game: Game, request: EditGroup) -> Outcome:
    """Change a group's number, description, marks or morale, or give it or a character a condition."""
    if request.condition is not None:
        _ask_what_the_number_means(game, request)
        if (others := replace(request, condition=None)) != EditGroup(request.group):
            edit_group(game, replace(others, group=str(request.group).partition("#")[0].strip()))
        return typed_damage(game, TypedDamage(None, str(request.group), condition=request.condition))
    fight = require_fight(game)
    before = one_group(game, fight, request.group, hint=_HINT)
    marks = {name: value for name, value in asdict(request).items() if value is not None and name != "group"}
    if not marks:
        raise Refusal("Say what to change about them.", hint=_HINT)
    group = before
    if "number" in marks:
        number = limits.within(marks.pop("number"), 0, limits.GROUP_SIZE, "The number")
        more = 0 if group.standing is None else number - group.standing
        # No more than there were is a kill taken back. Any more than that have come to join them.
        group = without_kills(group, more) if 0 < more <= group.killed else with_standing(group, number)
    if request.description is not None:
        cleared = names.fold(request.description) in ("", "none")
        marks["description"] = "" if cleared else limits.tidy_name(request.description, "A description")
    if request.score is not None:
        valid_score(request.score)
    if request.modifier is not None:
        valid_modifier(game, request.modifier)
    group = roll_front_rank_hp(replace(group, adopted=group.declared, **marks), game.book, game.dice)
    if before.hidden and not group.hidden:
        group = replace(group, hidden=True)
        fight = save_fight(game, with_group_shown(game, fight.with_groups(group), group))
    else:
        fight = save_fight(game, fight.with_groups(group))
    return Outcome(secret=GroupEdited(group.id, panel_of(game, fight)))


def _ask_what_the_number_means(game: Game, request: EditGroup) -> None:
    """Ask whether a number beside a condition is how many have it, or how many there are."""
    if not request.number or "#" in str(request.group):
        return
    fight = require_fight(game)
    group, count = one_group(game, fight, request.group, hint=_HINT), request.number
    if group.standing is None or count >= group.standing:
        return
    label, first = group_labels(fight.present)[group.id], in_target_order(with_members(group, count))[:count]
    those = f"{label} #{', '.join(str(each.number) for each in first)}"
    raise Question(
        f"There are {group.standing:,} {label}. Is {count:,} how many it befalls, or how many there are?",
        {
            f"It befalls {count:,} of them": replace(request, group=those, number=None),
            f"There are only {count:,}": replace(request, group=f"{label} #all"),
        },
    )


class TakeBackKill(Request, frozen=True):
    """Correct a mistaken kill, whatever has been done since."""

    fight: int
    group: int
    number: int


@action(referee=True, when=anywhere)
def take_back_kill(game: Game, request: TakeBackKill) -> Outcome:
    """Put a dead creature back as it was before the blow, in the fight, its holder and the haul."""
    fight = latest_fight(game, request.fight)
    group = fight.group(request.group)
    if group is None or request.number not in [each.number for each in kills_to_take_back(game, group)]:
        raise Refusal("That kill cannot be taken back now. Nothing has changed.", hint="/status")
    fight = save_fight(game, fight.with_groups(without_kills(group, 1, request.number)))
    return Outcome(secret=GroupEdited(group.id, panel_of(game, fight)))


def kills_to_take_back(game: Game, group: FightGroup) -> tuple[Member, ...]:
    """A group's latest dead, unless the party has left them behind or their home has changed hands."""
    has_home = group.origin is None or holding_of(game, foes_of(group))
    return group.last_dead[-group.killed :] if group.killed and has_home and not group.shaken_off else ()


class AllowAnotherTry(Request, frozen=True):
    fight: int
    round: int
    who: str


class SetSurprise(Request, frozen=True):
    fight: int
    surprised: Surprised


class TryAllowed(Public, frozen=True):
    who: str


@action(referee=True, when=IN_A_FIGHT)
def allow_another_try(game: Game, request: AllowAnotherTry) -> Outcome:
    """Excuse a character's attempts this round, so that they can act again."""
    fight = require_fight(game, request.fight)
    require_round(fight.round, request.round)
    if not fight.has_tried(request.who):
        raise Refusal(f"{request.who} can act already. Nothing has changed.")
    attempts = (replace(each, excused=True) if each.who == request.who else each for each in fight.attempts)
    save_fight(game, replace(fight, attempts=tuple(attempts)))
    return Outcome(public=TryAllowed(request.who), then=ShowFight())


@action(referee=True, when=IN_A_FIGHT)
def set_surprise(game: Game, request: SetSurprise) -> Outcome:
    """Say which side is surprised, if either. Only the first round allows it."""
    fight = require_fight(game, request.fight)
    require_round(fight.round, 1)
    fight = save_fight(
        game, fight.with_groups(*(replace(each, surprised=request.surprised) for each in fight.in_sight))
    )
    return Outcome(public=card_of(game, fight) or players_view(game, fight), then=ShowFight())

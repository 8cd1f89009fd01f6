"""The referee's rulings in a fight: correcting or marking a group, another try, and who is surprised."""

from msgspec.structs import asdict, replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.play.fight.attacks import MakeAttack
from bot.play.fight.card import card_of
from bot.play.fight.effects import TypedDamage, typed_damage
from bot.play.fight.joining import with_group_shown
from bot.play.fight.morale_checks import valid_modifier, valid_score
from bot.play.fight.state import require_fight, require_round, save_fight
from bot.play.fight.views import FightPanel, ShowFight, one_group, panel_of, players_view
from bot.play.situation import IN_A_FIGHT
from bot.rules import limits, names
from bot.rules.fight.groups import Surprised, roll_front_rank_hp, with_standing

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
        if (others := replace(request, condition=None)) != EditGroup(request.group):
            edit_group(game, others)
        return typed_damage(game, TypedDamage(None, str(request.group), condition=request.condition))
    fight = require_fight(game)
    before = one_group(game, fight, request.group, hint=_HINT)
    marks = {name: value for name, value in asdict(request).items() if value is not None and name != "group"}
    if not marks:
        raise Refusal("Say what to change about them.", hint=_HINT)
    group = before
    if "number" in marks:
        group = with_standing(group, limits.within(marks.pop("number"), 0, limits.GROUP_SIZE, "The number"))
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


class AllowAnotherTry(Request, frozen=True):
    fight: int
    round: int
    who: str


class SetSurprise(Request, frozen=True):
    fight: int
    surprised: Surprised


class TryAllowed(Public, frozen=True):
    who: str
    attack: MakeAttack


@action(referee=True, when=IN_A_FIGHT)
def allow_another_try(game: Game, request: AllowAnotherTry) -> Outcome:
    """Excuse a character's attempts this round, so that they can act again."""
    fight = require_fight(game, request.fight)
    require_round(fight.round, request.round)
    if not fight.has_tried(request.who):
        raise Refusal(f"{request.who} can act already. Nothing has changed.")
    attempts = (replace(each, excused=True) if each.who == request.who else each for each in fight.attempts)
    save_fight(game, replace(fight, attempts=tuple(attempts)))
    return Outcome(public=TryAllowed(request.who, MakeAttack(fight=fight.id)), then=ShowFight())


@action(referee=True, when=IN_A_FIGHT)
def set_surprise(game: Game, request: SetSurprise) -> Outcome:
    """Say which side is surprised, if either. Only the first round allows it."""
    fight = require_fight(game, request.fight)
    require_round(fight.round, 1)
    fight = save_fight(
        game, fight.with_groups(*(replace(each, surprised=request.surprised) for each in fight.in_sight))
    )
    return Outcome(public=card_of(game, fight) or players_view(game, fight), then=ShowFight())

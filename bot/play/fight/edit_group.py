"""/fight set: correcting a group, and marking it as hidden, cornered and so on."""

from msgspec.structs import asdict, replace

from bot.engine import Game, Outcome, Refusal, Request, Secret, action, anywhere
from bot.play.fight.effects import TypedDamage, typed_damage
from bot.play.fight.joining import with_group_shown
from bot.play.fight.morale_checks import valid_modifier, valid_score
from bot.play.fight.state import require_fight, save_fight
from bot.play.fight.views import FightPanel, one_group, panel_of
from bot.rules import limits, names
from bot.rules.fight.groups import roll_front_rank_hp, with_standing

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

"""What the referee knows of a group that the dice do not."""

from msgspec.structs import asdict, replace

from bot.engine.actions import Outcome, Request, Secret, action
from bot.engine.game import Game
from bot.play.fight.joining import in_sight
from bot.play.fight.morale_checks import valid_modifier, valid_score
from bot.play.fight.naming import one_group
from bot.play.fight.scene import require_fight, save_fight
from bot.play.fight.sights import Panel, panel_of
from bot.rules import limits, names
from bot.rules.errors import Refusal
from bot.rules.fight.groups import mustered, resized

_HINT = "/fight set group:ghouls cornered:True"


class MarkGroup(Request, frozen=True):
    """Whatever is None stays as it is."""

    group: str | int = ""
    number: int | None = None
    description: str | None = None
    hidden: bool | None = None
    cornered: bool | None = None
    stronger: bool | None = None
    near_grave: bool | None = None
    score: int | None = None
    modifier: int | None = None


class Marked(Secret, frozen=True):
    group: int
    panel: Panel


@action(referee=True)
def mark_group(game: Game, request: MarkGroup) -> Outcome:
    fight = require_fight(game)
    before = one_group(game, fight, request.group, hint=_HINT)
    marks = {name: value for name, value in asdict(request).items() if value is not None and name != "group"}
    if not marks:
        raise Refusal("Say what to change about them.", hint=_HINT)
    group = before
    if "number" in marks:
        group = resized(group, limits.within(marks.pop("number"), 0, limits.GROUP_SIZE, "The number"))
    if request.description is not None:
        cleared = names.fold(request.description) in ("", "none")
        marks["description"] = "" if cleared else limits.tidy_name(request.description, "A description")
    if request.score is not None:
        valid_score(request.score)
    if request.modifier is not None:
        valid_modifier(game, request.modifier)
    group = mustered(replace(group, **marks), game.book, game.dice)
    fight = in_sight(fight, group) if before.hidden and not group.hidden else fight.with_groups(group)
    save_fight(game, fight)
    return Outcome(secret=Marked(group.id, panel_of(game, fight)))

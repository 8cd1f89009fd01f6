"""The buttons under the referee's panel.

The panel is edited in place under a thumb. So each button keeps its position, one with nothing to do is
greyed out, and one that players would see the result of never takes the place of one just pressed.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Button, Field, Form, Reply, Request, button, menu
from bot.engine.replies import MENU_CHOICES, greyed_out
from bot.play.fight.damage import HitGroup, TypedDamage
from bot.play.fight.edit_group import EditGroup
from bot.play.fight.joining import BringIntoSight
from bot.play.fight.rounds import CallRound, EndFight
from bot.play.fight.views import FightPanel, PanelRow
from bot.play.ledger.results import TakeLoot
from bot.play.morale import CheckMorale
from bot.rules.fight.rounds import Fight
from cogs.ledger import refuge_choices

_LONGEST_CHOICE = 100


def with_controls(
    text: str, panel: FightPanel, extra: Sequence[Button] = (), *, felled: bool = False, ended: bool = False
) -> Reply:
    """`extra` are moves of this moment alone. `felled` is for the blow that finished a group."""
    present = [] if ended else [row for row in panel.rows if not row.group.gone]
    refuges = refuge_choices(row.flight for row in panel.rows)
    if not present:
        buttons = _after_the_fight(panel, extra)
        return Reply(text, (*buttons, *menu("Where do they run?", refuges)), reveal_at=len(buttons))
    fight, target = panel.fight, _target(panel, present)
    kills = {f"Kill one: {row.label}": HitGroup(row.group.id) for row in present}
    picks_target = felled or len(present) > 1
    kill = f"Kill one: {target.label}" if len(present) > 1 else "Kill one"
    end = button("End fight", EndFight(fight.id), style="danger", in_place=True)
    buttons = [
        # One tap too many must not fall on the next group.
        greyed_out("Kill one")
        if felled
        else button(kill, HitGroup(target.group.id), presses="any", in_place=True),
        button(
            "Damage", TypedDamage(fight.id), presses="any", in_place=True, form=_damage_form(present, target)
        ),
        button("Next round", CallRound(fight.id, fight.referees_round), in_place=True),
        _bring_into_sight(fight) if fight.hidden else end,
    ]
    picker = (
        menu("Kill one of…", kills, in_place=True) if picks_target else menu("Where do they run?", refuges)
    )
    more = [*extra, *([end] if fight.hidden else []), *menu("", refuges if picks_target else {})]
    more += menu("", _moves(present), in_place=True)
    more = [replace(each, menu="More moves") for each in more[:MENU_CHOICES]]
    return Reply(text, (*buttons, *picker, *more), reveal_at=len(buttons))


def _after_the_fight(panel: FightPanel, extra: Sequence[Button]) -> list[Button]:
    """Neither Kill one's position nor End fight's is reused, since either may have ended it."""
    first, *others = panel.unlooted or [None]
    loot = button("Loot", TakeLoot(first)) if first else greyed_out("Next round")
    more = menu(
        "More moves", {f"Loot: {each.creature}": TakeLoot(each) for each in others[:MENU_CHOICES] if each}
    )
    return [greyed_out("Kill one"), *(extra or [greyed_out("Damage")]), loot, greyed_out("End fight"), *more]


def _target(panel: FightPanel, present: list[PanelRow]) -> PanelRow:
    """The group that was last hit, or else the first in sight."""
    return min(present, key=lambda row: (row.group.id != panel.fight.target, row.group.hidden))


def _bring_into_sight(fight: Fight) -> Button:
    only = (fight.hidden[0].id,) if len(fight.hidden) == 1 else ()
    return button("Bring into sight", BringIntoSight(only), style="primary")


def _moves(present: list[PanelRow]) -> dict[str, Request]:
    moves: dict[str, Request] = {f"Check morale: {row.label}": CheckMorale(row.group.id) for row in present}
    for row in present:
        group = row.group
        cornered = "No longer cornered" if group.cornered else "Cornered"
        moves[f"{cornered}: {row.label}"] = EditGroup(group.id, cornered=not group.cornered)
        moves[f"{'In sight' if group.hidden else 'Hide'}: {row.label}"] = EditGroup(
            group.id, hidden=not group.hidden
        )
    return moves


def _damage_form(present: list[PanelRow], target: PanelRow) -> Form:
    fields = [
        Field("damage", "Damage", "4", required=True),
        Field("which", "To which number?", "The wounded one, or the first not held off"),
    ]
    if len(present) > 1:
        labels = tuple(dict.fromkeys(row.label[:_LONGEST_CHOICE] for row in present[:MENU_CHOICES]))
        fields.insert(0, Field("group", "Group", required=True, text=target.label, choices=labels))
    return Form("Damage", tuple(fields))

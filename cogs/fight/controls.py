"""The buttons under the referee's panel.

The panel is edited in place under a thumb. So each button keeps its position, one with nothing to do is
greyed out, and one that players would see the result of never takes the place of one just pressed.
"""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from bot.engine import Button, Field, Form, Reply, Request, button, menu
from bot.engine.replies import MENU_CHOICES, MORE_MOVES, greyed_out
from bot.play.dungeon.fleeing import Flee
from bot.play.fight.damage import HitGroup
from bot.play.fight.edit_group import EditGroup
from bot.play.fight.effects import ALL_MONSTERS, WHOLE_PARTY, TypedDamage
from bot.play.fight.joining import BringBack, BringIntoSight
from bot.play.fight.monsters import MonstersAttack
from bot.play.fight.rounds import CallRound, EndFight
from bot.play.fight.rulings import AllowAnotherTry, SetSurprise
from bot.play.fight.views import FightPanel, PanelRow
from bot.play.ledger.results import TakeLoot
from bot.play.morale import CheckMorale
from bot.rules.fight.groups import Surprised
from bot.rules.fight.numbers import Peril
from bot.rules.fight.rounds import Fight
from bot.rules.words import either
from cogs.ledger import go_on_button, refuge_choices

_LONGEST_CHOICE = 100
_SAVES = ("No save", *(f"Against {peril}" for peril in get_args(Peril)))
_SURPRISES: dict[Surprised, str] = {
    "": "No surprise",
    "party": "The party is surprised",
    "monsters": "The monsters are surprised",
}


def with_controls(
    text: str, panel: FightPanel, extra: Sequence[Button] = (), *, felled: bool = False, ended: bool = False
) -> Reply:
    """`extra` are moves of this moment alone. `felled` is for the blow that finished a group."""
    present = [] if ended else [row for row in panel.rows if not row.group.gone]
    refuges = refuge_choices(row.flight for row in panel.rows)
    if not present:
        buttons = _after_the_fight(panel, extra, ended=ended)
        return Reply(text, (*buttons, *menu("Where do they run?", refuges)), reveal_at=len(buttons))
    fight, target = panel.fight, _target(panel, present)
    kills = {f"Kill one: {row.label}": HitGroup(row.group.id) for row in present}
    picks_target = felled or len(present) > 1
    kill = f"Kill one: {target.label}" if len(present) > 1 else "Kill one"
    end = button("End fight", EndFight(fight.id), style="danger", in_place=True)
    attack = button("Monsters attack", MonstersAttack(fight.id), style="primary", presses="any")
    # The first has the fourth position, and the others go in the menu.
    fourth, *displaced = [
        *([attack] if panel.melee and fight.in_sight else []),
        *([_bring_into_sight(fight)] if fight.hidden else []),
        end,
    ]
    buttons = [
        # One tap too many must not fall on the next group.
        greyed_out("Kill one")
        if felled
        else button(kill, HitGroup(target.group.id), presses="any", in_place=True),
        button(
            "Damage",
            TypedDamage(fight.id),
            presses="any",
            in_place=True,
            form=_damage_form(panel, present, target),
        ),
        button("Next round", CallRound(fight.id, fight.referees_round), in_place=True),
        greyed_out("Monsters attack") if fourth == attack and not _monsters_may_attack(panel) else fourth,
    ]
    picker = (
        menu("Kill one of…", kills, in_place=True) if picks_target else menu("Where do they run?", refuges)
    )
    more = [*extra, *displaced, *menu("", refuges if picks_target else {}), *menu("", _melee_moves(panel))]
    more += [*menu("", _moves(present), in_place=True), *menu("", _second_tries(panel))]
    more = [replace(each, menu=MORE_MOVES) for each in more[:MENU_CHOICES]]
    return Reply(text, (*buttons, *picker, *more), reveal_at=len(buttons))


def _monsters_may_attack(panel: FightPanel) -> bool:
    return bool(panel.melee and (panel.melee.monsters_yet_to_act or panel.melee.surprised == "monsters"))


def _melee_moves(panel: FightPanel) -> dict[str, Request]:
    fight, moves = panel.fight, _friends_moves(panel)
    if not fight.in_sight:
        return moves
    if panel.melee is None:
        return {"Monsters attack": MonstersAttack(fight.id), "Flee": Flee(fight.id)}
    moves["Flee"] = Flee(fight.id)
    if fight.round == 1 and (fight.surprised or not (fight.melee and fight.melee.attacked)):
        moves |= {
            label: SetSurprise(fight.id, side)
            for side, label in _SURPRISES.items()
            if side != fight.surprised
        }
    return moves


def _second_tries(panel: FightPanel) -> dict[str, Request]:
    fight = panel.fight
    made = fight.attempts if panel.melee and panel.melee.referee_ends_rounds else ()
    return {
        f"Allow another try: {each.who}": AllowAnotherTry(fight.id, fight.round, each.who)
        for each in made
        if not each.excused
    }


def _friends_moves(panel: FightPanel) -> dict[str, Request]:
    return {
        f"Reinforcements: {either(row.friends, 'and')}": BringBack(panel.fight.id, row.group.id)
        for row in panel.rows
        if row.friends
    }


def _after_the_fight(panel: FightPanel, extra: Sequence[Button], *, ended: bool) -> list[Button]:
    """Kill one or End fight may have ended it, so a second tap on either must do no harm."""
    first, *others = panel.unlooted or [None]
    loot = button("Loot", TakeLoot(first)) if first else greyed_out("Next round")
    moves = {} if ended else _friends_moves(panel)
    if panel.melee and panel.melee.monsters_yet_to_act and not ended:
        moves["Monsters attack"] = MonstersAttack(panel.fight.id)
    moves |= {f"Loot: {each.creature}": TakeLoot(each) for each in others if each}
    more = menu(MORE_MOVES, moves)[:MENU_CHOICES]
    last = go_on_button() if panel.can_go_on else greyed_out("End fight")
    return [greyed_out("Kill one"), *(extra or [greyed_out("Damage")]), loot, last, *more]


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


def _damage_form(panel: FightPanel, present: list[PanelRow], target: PanelRow) -> Form:
    fields = [
        Field("damage", "Damage", "4, 6d6 fire, or -3 to heal"),
        Field("which", "To which number?", "2, 1-5 or all. A lone blow falls on the wounded one"),
        Field("save", "Save, to halve it or avoid the condition", text=_SAVES[0], choices=_SAVES),
        Field("condition", "Condition", "asleep, held 3, or none to lift them"),
    ]
    party = [each.name for each in panel.melee.characters] if panel.melee else []
    labels = [
        *(row.label[:_LONGEST_CHOICE] for row in present),
        *[ALL_MONSTERS] * (len(panel.fight.in_sight) > 1),
        *[WHOLE_PARTY] * (len(party) > 1),
        *party,
    ]
    if len(labels) > 1:
        choices = tuple(dict.fromkeys(labels))[:MENU_CHOICES]
        fields.insert(0, Field("group", "Who", required=True, text=target.label, choices=choices))
    return Form("Damage", tuple(fields))

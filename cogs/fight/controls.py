"""The buttons under the referee's panel.

The panel is edited in place under a thumb. So each button keeps its position, one with nothing to do is
greyed out, and one that players would see the result of never takes the place of one just pressed.
"""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from bot.engine import Button, Field, Form, Reply
from bot.engine.replies import MENU_CHOICES, MORE_MOVES, greyed_out
from bot.play.fight.damage import HitGroup
from bot.play.fight.edit_group import EditGroup
from bot.play.fight.effects import ALL_MONSTERS, WHOLE_PARTY, TypedDamage
from bot.play.fight.fleeing import Flee
from bot.play.fight.joining import BringBack, BringIntoSight
from bot.play.fight.monsters import MonstersAttack
from bot.play.fight.rounds import CallRound
from bot.play.fight.rulings import AllowAnotherTry, SetSurprise
from bot.play.fight.views import FightPanel, PanelRow
from bot.play.ledger import TakeLoot
from bot.play.morale import CheckMorale
from bot.play.situation import EndFight, GoOn, Moves
from bot.rules.fight.groups import Surprised
from bot.rules.fight.numbers import Peril
from bot.rules.words import either
from cogs.ledger import refuge_menu
from cogs.situation import buttons_for, labels, menu_for

_LONGEST_CHOICE = 100
_SAVES = ("No save", *(f"Against {peril}" for peril in get_args(Peril)))
_SURPRISES: dict[Surprised, str] = {
    "": "No surprise",
    "party": "The party is surprised",
    "monsters": "The monsters are surprised",
}


def with_controls(
    text: str, panel: FightPanel, extra: Sequence[Button] = (), *, felled: bool = False
) -> Reply:
    """`extra` are moves of this moment alone. `felled` is for the blow that finished a group."""
    moves, refuges = panel.moves, refuge_menu(panel.moves)
    if not panel.present:
        buttons = _after_the_fight(moves, extra)
        return Reply(text, (*buttons, *refuges), reveal_at=len(buttons))
    several, target = len(panel.present) > 1, _target(panel)
    (kill,) = buttons_for(each for each in moves if each.request == HitGroup(target.group.id))
    attacks = buttons_for(moves, MonstersAttack)
    # The first has the fourth position, and the others go in the menu.
    fourth, *displaced = [
        *((attacks or [greyed_out("Monsters attack")]) if panel.melee and panel.fight.in_sight else []),
        *buttons_for(moves, BringIntoSight, EndFight),
    ]
    buttons = [
        # One tap too many must not fall on the next group.
        greyed_out("Kill one") if felled else replace(kill, label=kill.label if several else "Kill one"),
        *buttons_for(moves, TypedDamage, CallRound),
        fourth,
    ]
    picker = menu_for("Kill one of…", moves, HitGroup) if felled or several else refuges
    more = [
        *extra,
        *displaced,
        *([] if picker is refuges else refuges),
        *(each for each in attacks if each != fourth),
    ]
    more += menu_for("", moves, BringBack, Flee, SetSurprise, CheckMorale, EditGroup, AllowAnotherTry)
    more = [replace(each, menu=MORE_MOVES) for each in more[:MENU_CHOICES]]
    return Reply(text, (*buttons, *picker, *more), reveal_at=len(buttons))


def _after_the_fight(moves: Moves, extra: Sequence[Button]) -> list[Button]:
    """Kill one or End fight may have ended it, so a second tap on either must do no harm."""
    loots = [each for each in moves if isinstance(each.request, TakeLoot)]
    first = buttons_for(loots[:1]) or [greyed_out("Next round")]
    more = menu_for(MORE_MOVES, moves, BringBack, MonstersAttack)
    more += [
        replace(each, label=f"Loot: {move.about}")
        for move in loots[1:]
        for each in menu_for(MORE_MOVES, [move])
    ]
    last = buttons_for(moves, GoOn) or [greyed_out("End fight")]
    return [greyed_out("Kill one"), *(extra or [greyed_out("Damage")]), *first, *last, *more[:MENU_CHOICES]]


def _target(panel: FightPanel) -> PanelRow:
    """The group that was last hit, or else the first in sight."""
    return min(panel.present, key=lambda row: (row.group.id != panel.fight.target, row.group.hidden))


def _mark(request: EditGroup, group: str) -> str:
    if request.hidden is None:
        return f"{'Cornered' if request.cornered else 'No longer cornered'}: {group}"
    return f"{'Hide' if request.hidden else 'In sight'}: {group}"


def _damage_form(request: TypedDamage, panel: FightPanel) -> Form:
    fields = [
        Field("damage", "Damage", "4, 6d6 fire, or -3 to heal"),
        Field("which", "To which number?", "2, 1-5 or all. A lone blow falls on the wounded one"),
        Field("save", "Save, to halve it or avoid the condition", text=_SAVES[0], choices=_SAVES),
        Field("condition", "Condition", "asleep, held 3, or none to lift them"),
    ]
    party = [each.name for each in panel.melee.characters] if panel.melee else []
    victims = [
        *(row.label[:_LONGEST_CHOICE] for row in panel.present),
        *[ALL_MONSTERS] * (len(panel.fight.in_sight) > 1),
        *[WHOLE_PARTY] * (len(party) > 1),
        *party,
    ]
    if len(victims) > 1:
        choices = tuple(dict.fromkeys(victims))[:MENU_CHOICES]
        fields.insert(0, Field("group", "Who", required=True, text=_target(panel).label, choices=choices))
    return Form("Damage", tuple(fields))


labels(HitGroup, "Kill one: {}", presses="any", in_place=True)
labels(TypedDamage, "Damage", presses="any", in_place=True, form=_damage_form)
labels(CallRound, "Next round", in_place=True)
labels(MonstersAttack, "Monsters attack", style="primary", presses="any")
labels(BringIntoSight, "Bring into sight", style="primary")
labels(EndFight, "End fight", style="danger", in_place=True)
labels(BringBack, lambda _, friends: f"Reinforcements: {either(friends, 'and')}")
labels(Flee, "Flee")
labels(SetSurprise, lambda request, _: _SURPRISES[request.surprised])
labels(EditGroup, _mark, in_place=True)
labels(AllowAnotherTry, "Allow another try: {}")

"""How the referee's panel reads: the whole fight, after each move.

The panel is edited in place under a thumb. So each button keeps its position, one with nothing to do is
greyed out, and one that players would see the result of never takes the place of one just pressed.
"""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from bot.chat import renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Button, Field, Form, Reply, button
from bot.engine.replies import MENU_CHOICES, MORE_MOVES, greyed_out
from bot.play.fight.damage import GroupCaught, GroupHit, HitGroup
from bot.play.fight.effects import ALL_MONSTERS, WHOLE_PARTY, TypedDamage
from bot.play.fight.fleeing import Flee
from bot.play.fight.joining import BringBack, BringIntoSight, GroupsJoined
from bot.play.fight.monsters import MonstersAttack
from bot.play.fight.playing import PlayRound
from bot.play.fight.rounds import CallRound, FightEnded
from bot.play.fight.rulings import AllowAnotherTry, EditGroup, GroupEdited, SetSurprise, TakeBackKill
from bot.play.fight.views import FightPanel, PanelRow, RefereesFight, ShowFight
from bot.play.ledger import TakeLoot
from bot.play.morale import CheckMorale
from bot.play.party import SeeTo
from bot.play.situation import EndFight, GoOn, Moves
from bot.play.talk import QuestionCaptives, ReleaseCaptives
from bot.rules import counted, either, sentence
from bot.rules.fight.groups import FRONT_RANK, FightGroup, Surprised
from bot.rules.fight.numbers import Peril
from cogs.creatures import first_special, spells_line, stat_line
from cogs.fight.card import conditions_note, health_of, who_goes_first, yet_to_act
from cogs.fight.players_view import held_note, tried_note, with_number
from cogs.ledger import refuge_menu
from cogs.morale import after_break, chase_buttons, morale_verdict, morale_working
from cogs.situation import buttons_for, labels, menu_for

_LONGEST_CHOICE = 100
_RUNNING_SHOWN = 3  # the rest go in the menu, and leave a place for Reveal
_SAVES = ("No save", *(f"Against {peril}" for peril in get_args(Peril)))
_DAMAGE_FIELDS = (
    Field("damage", "Damage", "4, 6d6 fire, or -3 to heal"),
    Field("which", "To which number?", "2, 1-5 or all. A lone blow falls on the wounded one"),
    Field("save", "Save, to halve it or avoid the condition", text=_SAVES[0], choices=_SAVES),
    Field("condition", "Condition", "asleep, held 3, or none to lift them"),
)
_SURPRISES: dict[Surprised, str] = {
    "": "No surprise",
    "party": "The party is surprised",
    "monsters": "The monsters are surprised",
}


def with_controls(
    text: str, panel: FightPanel, extra: Sequence[Button] = (), *, felled: bool = False
) -> Reply:
    """Some text, with the panel's buttons and menus under it.

    `extra` are moves of this moment alone. `felled` is for the blow that finished a group.
    """
    moves, refuges = panel.moves, refuge_menu(panel.moves)
    if not panel.present:
        buttons = _after_the_fight(moves, extra)
        return Reply(text, (*buttons, *refuges), reveal_at=len(buttons))
    several, killing = len(panel.present) > 1, HitGroup(_target(panel).group.id)
    (kill,) = buttons_for([each for each in moves if each.request == killing])
    running = buttons_for(moves, TypedDamage, CallRound, PlayRound, BringIntoSight, EndFight)
    buttons = [
        # One tap too many must not fall on the next group.
        greyed_out("Kill one") if felled else replace(kill, label=kill.label if several else "Kill one"),
        *running[:_RUNNING_SHOWN],
    ]
    picker = menu_for("Kill one of…", moves, HitGroup) if felled or several else refuges
    more = [
        *extra,
        *buttons_for(moves, MonstersAttack),
        *running[_RUNNING_SHOWN:],
        *([] if picker is refuges else refuges),
    ]
    rulings = (BringBack, Flee, SetSurprise, CheckMorale, EditGroup, AllowAnotherTry, TakeBackKill)
    more = [replace(each, menu=MORE_MOVES) for each in more] + menu_for(MORE_MOVES, moves, *rulings)
    return Reply(text, (*buttons, *picker, *more), reveal_at=len(buttons))


def _after_the_fight(moves: Moves, extra: Sequence[Button]) -> list[Button]:
    """The buttons once it is over.

    Kill one or End fight may have ended it, so a second tap must do no harm.
    """
    loots = [each for each in moves if isinstance(each.request, TakeLoot)]
    first = buttons_for(loots[:1]) or [greyed_out("Next round")]
    first += buttons_for(moves, PlayRound)  # the slain have yet to strike
    more = menu_for(MORE_MOVES, moves, SeeTo, MonstersAttack, BringBack, QuestionCaptives, ReleaseCaptives)
    more += [
        replace(each, label=f"Loot: {move.about}")
        for move in loots[1:]
        for each in menu_for(MORE_MOVES, [move])
    ]
    more += menu_for(MORE_MOVES, moves, TakeBackKill)
    last = buttons_for(moves, GoOn) or [greyed_out("End fight")]
    return [greyed_out("Kill one"), *(extra or [greyed_out("Damage")]), *first, *last, *more]


def _target(panel: FightPanel) -> PanelRow:
    """The group that was last hit, or else the first in sight."""
    return min(panel.present, key=lambda row: (row.group.id != panel.fight.target, row.group.hidden))


def _mark(request: EditGroup, group: str) -> str:
    if request.hidden is None:
        return f"{'Cornered' if request.cornered else 'No longer cornered'}: {group}"
    return f"{'Hide' if request.hidden else 'In sight'}: {group}"


def _damage_form(request: TypedDamage, panel: FightPanel) -> Form:
    party = [each.name for each in panel.melee.characters] if panel.melee else []
    victims = [row.label[:_LONGEST_CHOICE] for row in panel.present]
    if len(panel.fight.in_sight) > 1:
        victims.append(ALL_MONSTERS)
    if len(party) > 1:
        victims.append(WHOLE_PARTY)
    victims += party
    if len(victims) <= 1:
        return Form("Damage", _DAMAGE_FIELDS)
    choices = tuple(dict.fromkeys(victims))[:MENU_CHOICES]
    who = Field("group", "Who", required=True, text=_target(panel).label, choices=choices)
    return Form("Damage", (who, *_DAMAGE_FIELDS))


labels(HitGroup, "Kill one: {}", presses="any", in_place=True)
labels(TypedDamage, "Damage", presses="any", in_place=True, form=_damage_form)
labels(CallRound, "Next round", in_place=True)
labels(PlayRound, "Play the round", style="primary", presses="any")
labels(MonstersAttack, "Monsters attack", presses="any")
labels(TakeBackKill, "Take back a kill: {}", in_place=True)
labels(BringIntoSight, "Bring into sight", style="primary")
labels(EndFight, "End fight", style="danger", in_place=True)
labels(BringBack, lambda _, friends: f"Reinforcements: {either(friends, 'and')}")
labels(Flee, "Flee")
labels(SetSurprise, lambda request, _: _SURPRISES[request.surprised])
labels(EditGroup, _mark, in_place=True)
labels(AllowAnotherTry, "Allow another try: {}")


@renders
def _fight_in_full(report: RefereesFight) -> Reply:
    panel, fight = report.panel, report.panel.fight
    tried = tried_note(tuple(each.who for each in fight.attempts)) if fight.in_sight else ""
    title = (
        f"**Fight, round {fight.referees_round}.** {tried}".rstrip()
        if fight.present
        else "**The fight is over.**"
    )
    if panel.melee and fight.in_sight:
        title = f"**Round {fight.round}: {who_goes_first(panel.melee)}.**"
    if report.brief:
        rows = [_row(row, panel, brief=True) for row in panel.rows if not (row.group.gone and fight.present)]
        return Reply(lines(title, *rows), (button("Run the fight", ShowFight()),))
    return with_controls(lines(title, _rows(panel)), panel)


@renders
def _joined(report: GroupsJoined) -> Reply:
    who = either([plain(group.creature.counted(group.standing or 0)) for group in report.groups], "and")
    verb = "joins" if [group.standing for group in report.groups] == [1] else "join"
    verdict, hidden = f"**{who} {verb} the fight.**", [group.hidden for group in report.groups]
    if any(hidden):
        unseen = "Hidden" if all(hidden) else "Some are hidden"
        verdict += f" {unseen} from players until you press **Bring into sight**."
    instead = [button("New fight", report.instead, in_place=True)] if report.instead else []
    return with_panel(verdict, report.panel, instead)


@renders
def _marked(report: GroupEdited) -> Reply:
    row = next(row for row in report.panel.rows if row.group.id == report.group)
    if row.group.gone:
        return with_panel(f"**{_heading(row)}: out of the fight.**", report.panel)
    marks = ", ".join(_marks(row.group)) or "in sight"
    return with_panel(f"**{sentence(with_number(row.view))}: {marks}.**", report.panel)


@renders
def _struck(report: GroupHit) -> Reply:
    creature, wounded, morale = report.group.creature, report.wounded, report.morale
    if wounded:
        left = counted(wounded.left, "hit point")
        blow = f"{sentence(plain(creature.name))} #{wounded.number} has {left} left."
    else:
        blow = f"{plain(creature.counted(report.kills))} killed."
    if morale is None:
        return with_panel(f"**{blow}**", report.panel, felled=report.group.gone)
    text = lines(f"**{blow} {morale_verdict(morale)}**", morale_working(morale), after_break(morale))
    return with_panel(text, report.panel, chase_buttons(morale), felled=report.group.gone)


@renders
def _ran_down(report: GroupCaught) -> Reply:
    return with_panel(f"**{plain(report.group.creature.counted(report.count))} caught.**", report.panel)


@renders
def _ended(report: FightEnded) -> Reply:
    rows = [f"- {_heading(row)} · {_losses(row) or 'no losses'}" for row in report.panel.rows]
    text = lines(
        f"**The fight ends in round {report.panel.fight.referees_round}.**", *rows, _in_the_haul(report.panel)
    )
    return with_controls(text, report.panel)


def with_panel(text: str, panel: FightPanel, extra: Sequence[Button] = (), *, felled: bool = False) -> Reply:
    """Some text, and under it the round, the groups, the party and the panel's controls."""
    state = f"Round {panel.fight.referees_round}" if panel.fight.present else "The fight is over."
    if panel.melee and panel.fight.in_sight:
        state += f": {who_goes_first(panel.melee)}"
    return with_controls(lines(text, state, _rows(panel)), panel, extra, felled=felled)


def _rows(panel: FightPanel) -> str:
    melee = panel.melee
    party = [f"{plain(each.name)} {health_of(each)}".strip() for each in (melee.characters if melee else ())]
    friends = (
        f"{sentence(plain(either(row.friends, 'and')))} could be here in "
        f"{counted(max(row.group.back_in_round - panel.fight.round, 0), 'round')}."
        for row in panel.rows
        if row.friends
    )
    return lines(
        *(_row(row, panel) for row in panel.rows),
        f"- {'; '.join(party)}" if party else None,
        *friends,
        yet_to_act(melee) if melee and panel.fight.in_sight else None,
        _in_the_haul(panel),
    )


def _in_the_haul(panel: FightPanel) -> str:
    return small(f"`/haul` now has {panel.experience:,} XP for monsters") if panel.experience else ""


def _heading(row: PanelRow) -> str:
    group = row.group
    if group.gone:
        return sentence(plain(group.creature.noun(group.size)))
    plainly_named = row.label in (group.description, group.creature.name, group.creature.many)
    return f"**{sentence(with_number(row.view))}**" + ("" if plainly_named else f" ({plain(row.label)})")


def _row(row: PanelRow, panel: FightPanel, *, brief: bool = False) -> str:
    group = row.group
    notes = _fate(group, fled=panel.fight.was_fled) if group.gone else _marks(group)
    summary = f"- {dotted(_heading(row), _losses(row), *notes)}"
    if group.gone:
        return summary
    details = [dotted(conditions_note(row.view), held_note(row.view))]
    if not brief:
        details += [_hit_points(group), stat_line(group.creature, group.hit_dice), spells_line(group.spells)]
    return lines(summary, *(f"  {detail}" for detail in details if detail))


def _losses(row: PanelRow) -> str:
    group, refuge = row.group, row.flight and row.flight.refuge
    tallies = {
        "killed": group.killed,
        "destroyed": group.destroyed,
        f"fled to {plain(refuge.place)}" if refuge else "fled": group.fled,
        "captive": group.captured,
    }
    return ", ".join(f"{count:,} {fate}" for fate, count in tallies.items() if count)


def _fate(group: FightGroup, *, fled: bool) -> list[str]:
    """Notes on a group that has gone. What regenerates may not be as dead as it looks."""
    risen = first_special(group.creature) if group.killed and group.creature.regains else ""
    left = "the party ran from them" if fled else "they have beaten the party"
    return [left if group.shaken_off else "", risen]


def _marks(group: FightGroup) -> list[str]:
    marks = {
        "hidden": group.hidden,
        f"seen as “{plain(group.description)}”": group.description,
        "cornered": group.cornered,
        "stronger": group.stronger,
        "near the grave": group.near_grave,
        f"morale {group.score}": group.score != group.creature.morale,
        f"morale modifier {group.modifier:+}": group.modifier,
    }
    return [mark for mark, applies in marks.items() if applies]


def _hit_points(group: FightGroup) -> str:
    hurt = [member for member in group.members[FRONT_RANK:] if member.wounds][:FRONT_RANK]
    front = [member for member in (*group.members[:FRONT_RANK], *hurt) if member.hit_points]
    each = [
        f"#{m.number}: **{m.left}**"
        + (f"/{m.hit_points}" if m.wounds else "")
        + (" helpless" if m.helpless else "")
        for m in front
    ]
    more = (group.standing or 0) - len(front)
    return f"hp {dotted(*each, f'{more:,} more' if more > 0 else '')}" if front else ""

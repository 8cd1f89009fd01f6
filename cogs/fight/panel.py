"""The referee's panel: the whole fight, with a button for each common move."""

from bot.chat import renders
from bot.chat.text import dotted, lines, plain
from bot.engine import Button, Field, Form, Reply, Request, button, menu
from bot.engine.replies import MENU_CHOICES
from bot.play.fight.damage import GroupCaught, GroupHit, HitGroup, TypedDamage
from bot.play.fight.edit_group import EditGroup, GroupEdited
from bot.play.fight.joining import BringIntoSight, GroupsJoined
from bot.play.fight.rounds import CallRound, EndFight, FightEnded
from bot.play.fight.views import FightPanel, PanelRow, RefereesFight, ShowFight
from bot.play.morale import CheckMorale
from bot.rules.fight.groups import FRONT_RANK, FightGroup
from bot.rules.words import counted, either, sentence
from cogs.creatures import stat_line
from cogs.fight.players_view import held_note, tried_note, with_number
from cogs.morale import after_break, chase_buttons, morale_verdict, morale_working

_KILL_BUTTONS = 4


@renders
def _fight_in_full(report: RefereesFight) -> Reply:
    fight = report.panel.fight
    title = (
        f"**Fight, round {fight.round}.** {tried_note(tuple(each.who for each in fight.attempts))}".rstrip()
    )
    if report.brief:
        rows = [_row(row, brief=True) for row in report.panel.rows if not row.group.gone]
        return Reply(lines(title, *rows), (button("Run the fight", ShowFight()),))
    if not fight.present:
        return Reply(lines("**The fight is over.**", *map(_row, report.panel.rows)))
    return Reply(lines(title, *map(_row, report.panel.rows)), tuple(_buttons(report.panel)))


@renders
def _joined(report: GroupsJoined) -> Reply:
    who = either([plain(group.creature.counted(group.standing or 0)) for group in report.groups], "and")
    verb = "joins" if [group.standing for group in report.groups] == [1] else "join"
    verdict, hidden = f"**{who} {verb} the fight.**", [group.hidden for group in report.groups]
    if any(hidden):
        unseen = "Hidden" if all(hidden) else "Some are hidden"
        verdict += f" {unseen} from players until you press **Bring into sight**."
    instead = [button("New fight", report.instead, in_place=True)] if report.instead else []
    return _with_panel(verdict, report.panel).with_buttons(instead)


@renders
def _marked(report: GroupEdited) -> Reply:
    row = next(row for row in report.panel.rows if row.group.id == report.group)
    if row.group.gone:
        return _with_panel(f"**{_heading(row)}: out of the fight.**", report.panel)
    marks = ", ".join(_marks(row.group)) or "in sight"
    return _with_panel(f"**{sentence(with_number(row.view))}: {marks}.**", report.panel)


@renders
def _struck(report: GroupHit) -> Reply:
    creature, wounded, morale = report.group.creature, report.wounded, report.morale
    if wounded:
        left = counted(wounded.left, "hit point")
        blow = f"{sentence(plain(creature.name))} #{wounded.number} has {left} left."
    else:
        blow = f"{plain(creature.counted(report.kills))} killed."
    if morale is None:
        return _with_panel(f"**{blow}**", report.panel)
    text = lines(f"**{blow} {morale_verdict(morale)}**", morale_working(morale), after_break(morale))
    return _with_panel(text, report.panel).with_buttons(chase_buttons(morale), first=True)


@renders
def _ran_down(report: GroupCaught) -> Reply:
    return _with_panel(f"**{plain(report.group.creature.counted(report.count))} caught.**", report.panel)


@renders
def _ended(report: FightEnded) -> Reply:
    rows = [f"- {_heading(row)} · {_losses(row.group) or 'no losses'}" for row in report.panel.rows]
    return Reply(lines(f"**The fight ends in round {report.panel.fight.round}.**", *rows))


def _with_panel(text: str, panel: FightPanel) -> Reply:
    state = f"Round {panel.fight.round}" if panel.fight.present else "The fight is over."
    return Reply(lines(text, state, *map(_row, panel.rows)), tuple(_buttons(panel)))


def _heading(row: PanelRow) -> str:
    group = row.group
    if group.gone:
        return sentence(plain(group.creature.noun(group.size)))
    plainly_named = row.label in (group.description, group.creature.name, group.creature.many)
    return f"**{sentence(with_number(row.view))}**" + ("" if plainly_named else f" ({plain(row.label)})")


def _row(row: PanelRow, *, brief: bool = False) -> str:
    group = row.group
    summary = f"- {dotted(_heading(row), _losses(group), *(() if group.gone else _marks(group)))}"
    if group.gone:
        return summary
    details = [held_note(row.view)]
    if not brief:
        details += [_hit_points(group), stat_line(group.creature, group.hit_dice)]
    return lines(summary, *(f"  {detail}" for detail in details if detail))


def _losses(group: FightGroup) -> str:
    tallies = {
        "killed": group.killed,
        "destroyed": group.destroyed,
        "fled": group.fled,
        "captive": group.captured,
    }
    return ", ".join(f"{count:,} {fate}" for fate, count in tallies.items() if count)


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
    front = [member for member in group.members[:FRONT_RANK] if member.hit_points]
    each = [f"#{m.number}: **{m.left}**" + (f"/{m.hit_points}" if m.wounds else "") for m in front]
    more = (group.standing or 0) - len(front)
    return f"hp {dotted(*each, f'{more:,} more' if more > 0 else '')}" if front else ""


def _buttons(panel: FightPanel) -> list[Button]:
    fight = panel.fight
    present = [row for row in panel.rows if not row.group.gone]
    if not present:
        return []
    buttons = []
    if hidden := tuple(row.group.id for row in present if row.group.hidden):
        buttons.append(button("Bring into sight", BringIntoSight(hidden), style="primary"))
    kills = _kills(present)
    buttons += [button(label, kill, in_place=True) for label, kill in list(kills.items())[:_KILL_BUTTONS]]
    moves = dict(list(kills.items())[_KILL_BUTTONS:]) | _moves(present)
    return [
        *buttons,
        button("Damage", TypedDamage(fight.id), in_place=True, form=_damage_form(present)),
        button("Next round", CallRound(fight.id, fight.round), in_place=True),
        button("End fight", EndFight(fight.id), style="danger", in_place=True),
        *menu("More moves", dict(list(moves.items())[:MENU_CHOICES]), in_place=True),
    ]


def _kills(present: list[PanelRow]) -> dict[str, Request]:
    if len(present) == 1:
        return {"Kill one": HitGroup(present[0].group.id)}
    return {f"Kill one: {row.label}": HitGroup(row.group.id) for row in present}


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


def _damage_form(present: list[PanelRow]) -> Form:
    fields = [
        Field("damage", "Damage", "4", required=True),
        Field("which", "To which number?", "The wounded one, or the first not held off"),
    ]
    if len(present) > 1:
        fields.insert(0, Field("group", "Group", either([row.label for row in present]), required=True))
    return Form("Damage", tuple(fields))

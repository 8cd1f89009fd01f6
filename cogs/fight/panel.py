"""The referee's panel: the whole fight, with a button for each common move."""

from bot.chat.rendering import renders
from bot.chat.text import dotted, lines, plain
from bot.engine.actions import Request
from bot.engine.replies import MENU_CHOICES, Button, Field, Form, Reply, button, menu
from bot.play.fight.blows import HitGroup, RanDown, Struck, TypedDamage
from bot.play.fight.joining import BringIntoSight, Joined
from bot.play.fight.marks import Marked, MarkGroup
from bot.play.fight.rounds import CallRound, EndFight, FightEnded
from bot.play.fight.sights import FightInFull, Line, Panel, ShowFight
from bot.play.morale import CheckMorale
from bot.rules.fight.groups import FRONT_RANK, Group
from bot.rules.words import counted, either, sentence
from cogs.creatures import stat_line
from cogs.fight.sights import holding, numbered, tried_note
from cogs.morale import after_break, chase_buttons, nerve_verdict, nerve_working

_KILL_BUTTONS = 4


@renders
def _fight_in_full(report: FightInFull) -> Reply:
    fight = report.panel.fight
    title = f"**Fight, round {fight.round}.** {tried_note(tuple(each.who for each in fight.tries))}".rstrip()
    if report.brief:
        rows = [_row(line, brief=True) for line in report.panel.lines if not line.group.gone]
        return Reply(lines(title, *rows), (button("Run the fight", ShowFight()),))
    if not fight.present:
        return Reply(lines("**The fight is over.**", *map(_row, report.panel.lines)))
    return Reply(lines(title, *map(_row, report.panel.lines)), tuple(_buttons(report.panel)))


@renders
def _joined(report: Joined) -> Reply:
    who = either([plain(group.creature.counted(group.standing or 0)) for group in report.groups], "and")
    verb = "joins" if [group.standing for group in report.groups] == [1] else "join"
    verdict, hidden = f"**{who} {verb} the fight.**", [group.hidden for group in report.groups]
    if any(hidden):
        unseen = "Hidden" if all(hidden) else "Some are hidden"
        verdict += f" {unseen} from players until you press **Bring into sight**."
    instead = [button("New fight", report.instead, in_place=True)] if report.instead else []
    return _with_panel(verdict, report.panel).with_buttons(instead)


@renders
def _marked(report: Marked) -> Reply:
    line = next(line for line in report.panel.lines if line.group.id == report.group)
    if line.group.gone:
        return _with_panel(f"**{_heading(line)}: out of the fight.**", report.panel)
    marks = ", ".join(_marks(line.group)) or "in sight"
    return _with_panel(f"**{sentence(numbered(line.sight))}: {marks}.**", report.panel)


@renders
def _struck(report: Struck) -> Reply:
    creature, wounded, nerve = report.group.creature, report.wounded, report.nerve
    if wounded:
        left = counted(wounded.left, "hit point")
        blow = f"{sentence(plain(creature.name))} #{wounded.number} has {left} left."
    else:
        blow = f"{plain(creature.counted(report.kills))} killed."
    if nerve is None:
        return _with_panel(f"**{blow}**", report.panel)
    text = lines(f"**{blow} {nerve_verdict(nerve)}**", nerve_working(nerve), after_break(nerve))
    return _with_panel(text, report.panel).with_buttons(chase_buttons(nerve), first=True)


@renders
def _ran_down(report: RanDown) -> Reply:
    return _with_panel(f"**{plain(report.group.creature.counted(report.count))} caught.**", report.panel)


@renders
def _ended(report: FightEnded) -> Reply:
    rows = [f"- {_heading(line)} · {_losses(line.group) or 'no losses'}" for line in report.panel.lines]
    return Reply(lines(f"**The fight ends in round {report.panel.fight.round}.**", *rows))


def _with_panel(text: str, panel: Panel) -> Reply:
    state = f"Round {panel.fight.round}" if panel.fight.present else "The fight is over."
    return Reply(lines(text, state, *map(_row, panel.lines)), tuple(_buttons(panel)))


def _heading(line: Line) -> str:
    group = line.group
    if group.gone:
        return sentence(plain(group.creature.noun(group.size)))
    plainly_named = line.label in (group.description, group.creature.name, group.creature.many)
    return f"**{sentence(numbered(line.sight))}**" + ("" if plainly_named else f" ({plain(line.label)})")


def _row(line: Line, *, brief: bool = False) -> str:
    group = line.group
    summary = f"- {dotted(_heading(line), _losses(group), *(() if group.gone else _marks(group)))}"
    if group.gone:
        return summary
    details = [holding(line.sight)]
    if not brief:
        details += [_hit_points(group), stat_line(group.creature, group.hit_dice)]
    return lines(summary, *(f"  {detail}" for detail in details if detail))


def _losses(group: Group) -> str:
    tallies = {
        "killed": group.killed,
        "destroyed": group.destroyed,
        "fled": group.fled,
        "captive": group.captured,
    }
    return ", ".join(f"{count:,} {fate}" for fate, count in tallies.items() if count)


def _marks(group: Group) -> list[str]:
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


def _hit_points(group: Group) -> str:
    front = [member for member in group.members[:FRONT_RANK] if member.hit_points]
    each = [f"#{m.number}: **{m.left}**" + (f"/{m.hit_points}" if m.wounds else "") for m in front]
    more = (group.standing or 0) - len(front)
    return f"hp {dotted(*each, f'{more:,} more' if more > 0 else '')}" if front else ""


def _buttons(panel: Panel) -> list[Button]:
    fight = panel.fight
    present = [line for line in panel.lines if not line.group.gone]
    if not present:
        return []
    buttons = []
    if hidden := tuple(line.group.id for line in present if line.group.hidden):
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


def _kills(present: list[Line]) -> dict[str, Request]:
    if len(present) == 1:
        return {"Kill one": HitGroup(present[0].group.id)}
    return {f"Kill one: {line.label}": HitGroup(line.group.id) for line in present}


def _moves(present: list[Line]) -> dict[str, Request]:
    moves: dict[str, Request] = {
        f"Check morale: {line.label}": CheckMorale(line.group.id) for line in present
    }
    for line in present:
        group = line.group
        cornered = "No longer cornered" if group.cornered else "Cornered"
        moves[f"{cornered}: {line.label}"] = MarkGroup(group.id, cornered=not group.cornered)
        moves[f"{'In sight' if group.hidden else 'Hide'}: {line.label}"] = MarkGroup(
            group.id, hidden=not group.hidden
        )
    return moves


def _damage_form(present: list[Line]) -> Form:
    fields = [
        Field("damage", "Damage", "4", required=True),
        Field("which", "To which number?", "The wounded one, or the first not held off"),
    ]
    if len(present) > 1:
        fields.insert(0, Field("group", "Group", either([line.label for line in present]), required=True))
    return Form("Damage", tuple(fields))

"""How the monsters' attack reads, before and after it is applied."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.chat import render, renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Reply, Request, button, menu
from bot.engine.replies import MORE_MOVES
from bot.play.fight.fighters import CharacterView
from bot.play.fight.monsters import BlowsLanded, BlowsRolled, SpareCharacter
from bot.play.fight.onslaught import BlowSeen, Struck
from bot.play.fight.playing import RoundInFull, RoundPlayed
from bot.rules import counted, either, sentence, tallied
from bot.rules.fight.blows import Blow
from cogs.creatures import armour_hit
from cogs.fight.card import health_of
from cogs.fight.panel import with_panel
from cogs.fight.players_view import some_of, with_indefinite_article
from cogs.morale import after_break, chase_buttons, morale_verdict, morale_working

_DICE_SHOWN = 60

_NO_BLOW = "**The monsters strike no blow.**"


@renders
def _blows_rolled(report: BlowsRolled) -> Reply:
    apply, asked = report.apply, report.apply.asked
    moves: dict[str, Request] = {
        "In the open: roll again" if report.narrow else "In a doorway or corridor: roll again": replace(
            asked, narrow=not report.narrow
        )
    }
    if report.sheltered is not None:
        label = f"The party is {'not ' if report.sheltered else ''}inside the cleric's radius: roll again"
        moves[label] = replace(asked, unsheltered=report.sheltered)
    moves |= {
        f"Spare {each.character.name}": SpareCharacter(apply, each.character.name)
        for each in report.struck
        if each.character
    }
    note = "Nothing counts until you press **Apply**" + (
        " · in a doorway or corridor" if report.narrow else ""
    )
    buttons = (
        button("Apply", apply, style="primary"),
        *menu(MORE_MOVES, moves, in_place=True),
    )
    cures = [f"One casts {plain(each.effect)} on itself." for each in apply.blows if each.on_itself]
    return Reply(
        lines(_blows(report.struck) if report.struck or not cures else _NO_BLOW, *cures, small(note)), buttons
    )


@renders
def _blows_landed(report: BlowsLanded) -> Reply:
    note = (
        small(f"Stopped before they could strike: {report.forestalled:,} more")
        if report.forestalled
        else None
    )
    told = (_blows(report.struck) if report.struck or not report.cured else _NO_BLOW).splitlines()
    # The card that comes with this says what befell each character.
    return Reply(
        lines(told[0], *_unsettled(report.struck), *(row for row in told if row.startswith("-#")), note)
    )


@renders
def _round_played(report: RoundPlayed) -> Reply:
    """All of a round that its card does not tell."""
    verdicts = [(render(each).verdict, each.holds) for each in report.morale]
    blows = [
        row
        for each in report.blows
        if (unsettled := _unsettled(each.struck)) or not (each.struck or each.cured)
        for row in (_blows(each.struck).partition("\n")[0], *unsettled)
    ]
    saves = (note for each in report.blows for struck in each.struck for note in _saves(struck.blows))
    held = (verdict.strip("*.") for verdict, holds in verdicts if holds)
    return Reply(lines(*(verdict for verdict, holds in verdicts if not holds), *blows, small(*held, *saves)))


@renders
def _round_in_full(report: RoundInFull) -> Reply:
    checks = (
        lines(f"**{morale_verdict(each)}**", morale_working(each), after_break(each))
        for each in report.morale
    )
    chases = [chase for each in report.morale for chase in chase_buttons(each)]
    panel = with_panel(lines(*checks), report.panel, chases[:1])
    return replace(panel, text=lines(panel.text, small(_faces(report.faces))))


def _faces(faces: Sequence[int]) -> str:
    return f"d20: {', '.join(map(str, faces))}" if 0 < len(faces) <= _DICE_SHOWN else ""


def _unsettled(struck: Sequence[Struck]) -> list[str]:
    """A line for each of the blows that are left to the table, for want of a roster or an armour class."""
    return [
        line
        for each in struck
        for line in (_by_armour(each, each.character) if each.character else _listed(each.blows))
    ]


def _by_armour(struck: Struck, character: CharacterView) -> Iterator[str]:
    listed = [each for each in struck.blows if each.blow.best_armour is not None]
    return (f"- **{plain(character.name)}**: {line}" for line in _by_armour_hit(listed))


def _blows(struck: Sequence[Struck]) -> str:
    every = [seen.blow for each in struck for seen in each.blows]
    if not every:
        return "**No monster can get at anyone.**"
    landed = sum(each.lands for each in every if each.face)
    if any(each.best_armour is not None or not (each.face and each.target) for each in every):
        spells = {(each.group, each.number) for each in every if each.manner == "spell"}
        others = sum(each.manner != "spell" for each in every)
        deeds = (
            f"cast {counted(len(spells), 'spell')}" if spells else "",
            f"make {counted(others, 'attack')}" if others else "",
        )
        verdict = f"The monsters {' and '.join(filter(None, deeds))}"
        if any(each.best_armour is not None for each in every):
            verdict += ", which hit these armour classes"
    else:
        verdict = (
            f"The monsters land {landed:,} of {counted(len(every), 'attack')}"
            if landed
            else "The monsters miss"
        )
    return lines(
        f"**{verdict}.**",
        *(
            line
            for each in struck
            for line in (_on_a_character(each, each.character) if each.character else _listed(each.blows))
        ),
        small(
            _faces([each.face for each in every if each.face]),
            *(note for each in struck for note in _saves(each.blows)),
        ),
    )


def _on_a_character(struck: Struck, character: CharacterView) -> Iterator[str]:
    landed, name = [each for each in struck.blows if each.blow.lands], f"**{plain(character.name)}**"
    listed = list(_by_armour(struck, character))
    damage = sum(each.blow.damage for each in landed)
    if landed:
        verb = (
            f"takes {damage:,} from"
            if damage
            else "is touched by"
            if landed[0].blow.manner == "blow"
            else "meets"
        )
        yield f"- {dotted(f'{name} {verb} {_attackers(landed)}', *_effects(landed), health_of(character))}"
    elif not listed:
        yield f"- {name} is missed by {_attackers(struck.blows)}"
    yield from listed


def _attackers(blows: Sequence[BlowSeen]) -> str:
    """Those who strike, and then any that only gaze or breathe."""
    in_order = sorted(blows, key=lambda each: each.blow.manner == "blow")
    creatures = {(each.blow.group, each.blow.number): each for each in in_order}.values()
    kinds = Counter((each.blow.manner, each.one, each.many) for each in creatures)
    return either([_some(count, *kind) for kind, count in sorted(kinds.items())], "and")


def _some(count: int, manner: str, one: str, many: str) -> str:
    who = plain(with_indefinite_article(one)) if count == 1 and one != many else some_of(count, one, many)
    return who if manner == "blow" else f"the {manner} of {who}"


def _effects(landed: Sequence[BlowSeen]) -> Iterator[str]:
    saves = [each.blow.save.made for each in landed if each.blow.save]
    if saves:
        yield "saves" if all(saves) else "fails to save"
    told = (each.blow for each in landed if each.blow.manner == "spell" or not each.blow.save)
    yield from tallied(f"**{plain(each.effect)}**" for each in told if each.effect)


def _saves(blows: Sequence[BlowSeen]) -> Iterator[str]:
    """The working of each save. Once one against an effect has failed, the later ones do not matter."""
    failed = set()
    for blow in (each.blow for each in blows):
        if (save := blow.save) and blow.effect not in failed:
            against = (
                plain(blow.effect if blow.manner == "spell" else blow.effect.partition(" ")[0]) or blow.manner
            )
            lasts = f", so {counted(blow.dose.turns, 'turn')}" if blow.dose and blow.dose.turns else ""
            total = save.throw.total + save.modifier
            yield f"{plain(blow.target)} against {against}: {total}, needed {save.needed}{lasts}"
            failed |= {blow.effect} if blow.effect and not save.made else set()


def _listed(blows: Sequence[BlowSeen]) -> Iterator[str]:
    landing = [each for each in blows if each.blow.lands or each.blow.best_armour is not None]
    yield from (f"- {sentence(line)}" for line in _by_armour_hit(landing))
    if missed := len(blows) - len(landing):
        yield f"- {counted(missed, 'miss', 'misses')}"


def _by_armour_hit(blows: Sequence[BlowSeen]) -> Iterator[str]:
    """A line for each kind of attack, the best blow first."""
    alike: dict[object, list[BlowSeen]] = {}
    for each in sorted(blows, key=lambda each: each.blow.best_armour or 0):
        alike.setdefault((each.one, each.blow.manner, each.blow.effect, each.not_at), []).append(each)
    for same in alike.values():
        first, results = same[0], _results([each.blow for each in same])
        yield dotted(
            f"{_attackers(same)}{f': {results}' if results else ''}",
            plain(first.blow.effect) if first.blow.effect != first.save_against else None,
            first.save_against and f"save against {first.save_against}",
            f"not at {plain(either(first.not_at))}" if first.not_at else None,
        )


def _results(blows: Sequence[Blow]) -> str:
    """The armour classes hit and the damage done, such as `AC 3 for 5, 2; AC 7 for 1`."""
    parts = []
    for best, same in groupby(blows, key=lambda each: each.best_armour):
        damages = [f"{each.damage:,}" for each in same]
        harm = "" if set(damages) == {"0"} else ", ".join(damages)
        if best is None:
            parts += [f"{harm} damage"] if harm else []
        else:
            parts.append(f"**{armour_hit(best)}**" + (f" for {harm}" if harm else f" ×{len(damages)}"))
    return "; ".join(parts)

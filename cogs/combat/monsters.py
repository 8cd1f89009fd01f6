"""How the monsters' attack reads, before and after it is applied."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.chat import renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Reply, Request, button, menu
from bot.engine.replies import MENU_CHOICES
from bot.play.combat.monsters import BlowSeen, BlowsLanded, BlowsRolled, SpareCharacter, Struck
from bot.play.fight.party import CharacterView
from bot.play.morale import CheckMorale
from bot.rules.words import counted, either, sentence
from cogs.creatures import armour_class
from cogs.fight.card import health_of
from cogs.fight.players_view import with_indefinite_article

_DICE_SHOWN = 60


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
        *menu("More moves", moves, in_place=True)[:MENU_CHOICES],
    )
    return Reply(lines(_blows(report.struck), small(note)), buttons)


@renders
def _blows_landed(report: BlowsLanded) -> Reply:
    note = (
        small(f"{report.forestalled:,} more were stopped before they could strike")
        if report.forestalled
        else None
    )
    attack = (button("Attack", report.attack, style="primary", presses="any"),) if report.attack else ()
    morale = menu(
        "Check a hireling's morale",
        {f"Morale: {name}": CheckMorale(name) for name in report.hirelings[:MENU_CHOICES]},
    )
    return Reply(lines(_blows(report.struck), note), (*attack, *morale))


def _blows(struck: Sequence[Struck]) -> str:
    every = [seen.blow for each in struck for seen in each.blows]
    if not every:
        return "**No monster can get at anyone.**"
    landed = sum(each.lands for each in every)
    if any(each.best_armour is not None for each in every) or not struck[0].character:
        verdict = f"The monsters make {counted(len(every), 'attack')}"
    else:
        verdict = (
            f"The monsters land {landed:,} of {counted(len(every), 'attack')}"
            if landed
            else "The monsters miss"
        )
    faces = [str(each.face) for each in every if each.face]
    return lines(
        f"**{verdict}.**",
        *(
            line
            for each in struck
            for line in (_on_a_character(each, each.character) if each.character else _listed(each.blows))
        ),
        small(
            f"d20: {', '.join(faces)}" if 0 < len(faces) <= _DICE_SHOWN else None,
            *(note for each in struck for note in _saves(each.blows)),
        ),
    )


def _on_a_character(struck: Struck, character: CharacterView) -> Iterator[str]:
    landed, name = [each for each in struck.blows if each.blow.lands], f"**{plain(character.name)}**"
    listed = [each for each in struck.blows if each.blow.best_armour is not None]
    if landed:
        damage = sum(each.blow.damage for each in landed)
        verb = (
            f"takes {damage:,} from"
            if damage
            else "is touched by"
            if landed[0].blow.manner == "blow"
            else "meets"
        )
        yield f"- {dotted(f'{name} {verb} {_attackers(landed)}', health_of(character), *_effects(landed))}"
    elif not listed:
        yield f"- {name} is missed by {_attackers(struck.blows)}"
    yield from (f"- {name}: {_if_it_hits(each)}" for each in listed)


def _attackers(blows: Sequence[BlowSeen]) -> str:
    creatures = {(each.blow.group, each.blow.number, each.blow.manner): each for each in blows}.values()
    kinds = Counter((each.one, each.many, each.blow.manner) for each in creatures)
    return plain(either([_some(count, *kind) for kind, count in kinds.items()], "and"))


def _some(count: int, one: str, many: str, manner: str) -> str:
    who = (
        f"{count:,} of the {many.removeprefix('the ')}"
        if one == many
        else with_indefinite_article(one)
        if count == 1
        else f"{count:,} {many}"
    )
    return who if manner == "blow" else f"the {manner} of {who}"


def _effects(landed: Sequence[BlowSeen]) -> Iterator[str]:
    saves = [each.blow.save.made for each in landed if each.blow.save]
    if saves and all(saves):
        yield "saves"
    stated = Counter(each.blow.effect for each in landed if each.blow.effect and not each.blow.save)
    yield from (
        f"**{plain(effect)}**" + (f" ×{count}" if count > 1 else "") for effect, count in stated.items()
    )


def _saves(blows: Sequence[BlowSeen]) -> Iterator[str]:
    for blow in (each.blow for each in blows):
        if save := blow.save:
            against = plain(blow.effect.partition(" ")[0]) or blow.manner
            lasts = f", so {counted(blow.turns, 'turn')}" if blow.turns else ""
            total = save.throw.total + save.modifier
            yield f"{plain(blow.target)} against {against}: {total}, needed {save.needed}{lasts}"


def _listed(blows: Sequence[BlowSeen]) -> Iterator[str]:
    landing = [each for each in blows if each.blow.lands or each.blow.best_armour is not None]
    yield from (f"- {sentence(_if_it_hits(each))}" for each in landing)
    if missed := len(blows) - len(landing):
        yield f"- {counted(missed, 'misses', 'miss')}"


def _if_it_hits(seen: BlowSeen) -> str:
    blow = seen.blow
    hits = "" if blow.best_armour is None else f" hits {armour_class(blow.best_armour)}"
    return dotted(
        f"{_attackers([seen])}{hits}" + (f" for {blow.damage:,}" if blow.damage else ""),
        plain(blow.effect),
        seen.save_against and f"save against {seen.save_against}",
        f"not at {plain(either(seen.not_at))}" if seen.not_at else None,
    )

"""What the monsters' blows do to the characters, and how the table is told of them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game
from bot.play.fight import fighters
from bot.play.fight.doses import after_dose
from bot.play.party import after_harm, living
from bot.rules import tallied
from bot.rules.fight.blows import Blow
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Fight, Harm, Onslaught
from bot.rules.magic.effects import effect_called, special_called
from bot.rules.party.characters import Character


class BlowSeen(Struct, frozen=True):
    """A blow, and who struck it as players know them."""

    blow: Blow
    one: str
    many: str
    not_at: tuple[str, ...]  # those who hold it off, if it has no target
    save_against: str  # for an effect whose save has not been rolled


class Struck(Struct, frozen=True):
    """One character as the blows leave them. With no roster, nobody."""

    character: fighters.CharacterView | None
    blows: tuple[BlowSeen, ...]


def strike_party(
    game: Game, fight: Fight, blows: Sequence[Blow]
) -> tuple[tuple[Struck, ...], list[Character]]:
    """What to tell of some blows, and the characters as they leave them. Nothing is saved."""
    aimed: dict[str, list[BlowSeen]] = {}
    for blow in blows:
        if not blow.on_itself:
            aimed.setdefault(blow.target, []).append(_as_seen(game, fight, blow))
    struck, harmed = [], []
    for before in living(game):
        if own := aimed.get(before.name):
            after = _after_blows(game, fight, before, own)
            if after is not before:
                harmed.append(after)
            struck.append(Struck(fighters.character_view(game, after, fight), tuple(own)))
    if "" in aimed:
        struck.append(Struck(None, tuple(aimed[""])))
    return tuple(struck), harmed


def _after_blows(game: Game, fight: Fight, character: Character, blows: Sequence[BlowSeen]) -> Character:
    """A character after the damage of some blows and then their effects. Of two alike, the first stands."""
    if not (landed := [each for each in blows if each.blow.lands]):
        return character
    by = landed[-1].one
    character = after_harm(game, fight, character, sum(each.blow.damage for each in landed), by=by)
    for each in reversed(landed):
        if each.blow.dose:
            character = after_dose(game, fight, character, each.blow.dose, by)
    return character


def _as_seen(game: Game, fight: Fight, blow: Blow) -> BlowSeen:
    group = fight.group(blow.group)
    assert group
    find = effect_called if blow.manner == "spell" else special_called
    effect = None if blow.save or not blow.effect else find(blow.effect, game.book)
    against = effect.save if effect else "breath" if blow.manner == "breath" and not blow.save else ""
    one, many = group.description or group.creature.name, group.description or group.creature.many
    return BlowSeen(blow, one, many, () if blow.target else _holding_off(fight, group, blow.number), against)


def _holding_off(fight: Fight, group: FightGroup, number: int) -> tuple[str, ...]:
    members = (each for each in (*group.members, *group.slain) if each.number == number)
    return tuple(dict.fromkeys(made.who for member in members for made in fight.holding_off(member)))


def onslaught_of(
    game: Game, fight: Fight, blows: Sequence[Blow], struck: Sequence[Struck]
) -> tuple[Onslaught, ...]:
    """Some blows in brief, for the card: each spell, and then the rest."""
    if not (spells := [each.effect for each in blows if each.manner == "spell"]):
        return _in_brief(fight, struck)
    told: list[Onslaught] = []
    for spell in dict.fromkeys((*spells, "")):
        own = (
            replace(
                each,
                blows=tuple(
                    one
                    for one in each.blows
                    if (one.blow.effect if one.blow.manner == "spell" else "") == spell
                ),
            )
            for each in struck
        )
        told += (replace(each, spell=spell) for each in _in_brief(fight, list(own)))
        cures = (_as_seen(game, fight, each) for each in blows if each.on_itself and each.effect == spell)
        told += dict.fromkeys(Onslaught(fight.round, each.one, lone=True, spell=spell) for each in cures)
    return tuple(told)


def _in_brief(fight: Fight, struck: Sequence[Struck]) -> tuple[Onslaught, ...]:
    """Some blows as one onslaught. There is nothing to tell of those that the referee must settle."""
    seen = [blow for each in struck for blow in each.blows]
    harms = tuple(
        Harm(each.character.name, sum(one.damage for one in landed), _notes(landed))
        for each in struck
        if each.character and (landed := [one.blow for one in each.blows if one.blow.lands])
    )
    if not harms and (not seen or any(each.blow.lands or each.blow.best_armour is not None for each in seen)):
        return ()
    is_lone = len({(each.blow.group, each.blow.number) for each in seen}) == 1
    group = fight.group(seen[0].blow.group)
    is_lone = is_lone and bool(group and (not group.description or group.size == 1))
    names = {each.one if is_lone else each.many for each in seen}
    return (Onslaught(fight.round, names.pop() if len(names) == 1 else "", is_lone, harms),)


def _notes(landed: Sequence[Blow]) -> tuple[str, ...]:
    """What more than damage some blows brought: a breath or a gaze, a save, and effects that are stated."""
    if all(each.manner == "blow" and not each.effect for each in landed):
        return ()
    saves = [each.save.made for each in landed if each.save]
    stated = tallied(
        each.effect for each in landed if each.effect and not each.save and each.manner != "spell"
    )
    return (
        *dict.fromkeys(each.manner for each in landed if each.manner in ("gaze", "breath")),
        *(["saves" if all(saves) else "fails to save"] if saves else []),
        *stated,
    )

"""How much treasure a level holds under `treasure:paced`, and where the shortfall is put."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import Dice
from bot.rules.dungeon.rooms import Room
from bot.rules.limits import Count, Positive
from bot.rules.magic.effects import can_be_worked
from bot.rules.magic.spells import effect_of_thing
from bot.rules.party.classes import levels_of
from bot.rules.party.things import MAGIC_ITEMS, Thing
from bot.rules.tables import Rulebook, TableSpec, figures
from bot.rules.treasure.hoards import Hoard, hoard_worth_just
from bot.rules.treasure.tables import TREASURE_FIGURES


class PacingFigures(Struct, frozen=True):
    fighters: Positive
    rooms: Positive
    least_percent: Count
    most_percent: Count
    hoards: Positive
    dearest_item: Count


PACING_FIGURES = TableSpec("pacing-figures", figures(PacingFigures))


def gold_due(level: int, rooms: int, book: Rulebook) -> tuple[int, int]:
    """The least and the most gold that so many rooms of a level may hold."""
    rules, fighter = book[PACING_FIGURES], levels_of("fighter", book)
    level = min(level, len(fighter) - 1)
    experience = rules.fighters * (fighter[level].experience - fighter[level - 1].experience)
    gold = experience * rooms // rules.rooms // max(1, book[TREASURE_FIGURES].experience_a_gold)
    return gold * rules.least_percent // 100, gold * max(rules.most_percent, rules.least_percent) // 100


def gold_in(rooms: Sequence[Room]) -> int:
    """The worth of all the hoards in some rooms."""
    return sum(room.hoard.value for room in rooms if room.hoard)


def paced(
    rooms: Sequence[Room],
    level: int,
    from_above: Sequence[Hoard],
    guard: Callable[[Room], Room],
    book: Rulebook,
    dice: Dice,
    *,
    size: int = 0,
) -> tuple[list[Room], list[Hoard]]:
    """Some rooms with the gold that is due for a level, and the hoards that they had too many.

    The rooms come in order from the stairs, without passages. `guard` puts monsters in one that has none.
    If they are only some of a level's rooms, `size` is the number of all.
    """
    (least, most), rooms, excess = gold_due(level, size or len(rooms), book), list(rooms), list[Hoard]()
    for hoard, place in zip(from_above, _guarded(rooms, len(from_above), guard, dice), strict=False):
        rooms[place] = _with_hoard(rooms[place], hoard)
    excess += from_above[len(rooms) - 1 :]
    while gold_in(rooms) > most:
        place = max(range(len(rooms)), key=lambda each: gold_in(rooms[each : each + 1]))
        excess.append(rooms[place].hoard or Hoard())
        rooms[place] = replace(rooms[place], hoard=None, cache=None)
    if gold_in(rooms) < least and rooms[1:]:
        shortfall = least + dice.die(most - least + 1) - 1 - gold_in(rooms)
        places = _guarded(rooms, book[PACING_FIGURES].hoards, guard, dice)
        for place, hoard in zip(places, _troves(shortfall, len(places), book, dice), strict=True):
            rooms[place] = _with_hoard(rooms[place], hoard)
    return rooms, excess


def _with_hoard(room: Room, hoard: Hoard) -> Room:
    return replace(room, hoard=(room.hoard or Hoard()) + hoard, cache=None)


def _guarded(rooms: list[Room], count: int, guard: Callable[[Room], Room], dice: Dice) -> list[int]:
    """The places of so many rooms with monsters, one from each stretch of the way in. The first room is none.

    A stretch that has no monsters is given some.
    """
    count, places = min(count, len(rooms) - 1), []
    edges = [1 + (len(rooms) - 1) * step // count for step in range(count + 1)] if count else []
    for start, end in pairwise(edges):
        stretch = range(start, end)
        held = [each for each in stretch if rooms[each].living]
        place = held[-1] if held else dice.pick([each for each in stretch if rooms[each].bare] or stretch)
        rooms[place] = rooms[place] if held else guard(rooms[place])
        places.append(place)
    return places


def _troves(gold: int, count: int, book: Rulebook, dice: Dice) -> list[Hoard]:
    """Hoards that add up to some gold, each richer than the last. One has a magic item that works."""
    parts = count * (count + 1) // 2
    totals = [gold * (step * (step + 1) // 2) // parts for step in range(count + 1)]
    items, lucky = usable_items(book), dice.die(count) - 1
    return [
        hoard_worth_just(end - start, book, dice, [dice.pick(items)] if items and step == lucky else ())
        for step, (start, end) in enumerate(pairwise(totals))
    ]


def usable_items(book: Rulebook) -> list[str]:
    """The lesser magic items that the bot can work by itself, and that are not cursed."""
    return [
        row.item
        for row in book[MAGIC_ITEMS].values()
        if 0 < row.price <= book[PACING_FIGURES].dearest_item and not row.cursed
        if row.bonus or can_be_worked(effect_of_thing(Thing(row.item), book))
    ]

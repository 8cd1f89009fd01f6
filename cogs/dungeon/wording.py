"""Phrases that rooms, keys and wandering monsters share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.chat.text import dotted, lines, plain
from bot.rules.bestiary import Bestiary
from bot.rules.dungeon.points import Budget
from bot.rules.dungeon.purchase import Bought, RoomGroup
from bot.rules.dungeon.rooms import Room
from bot.rules.words import either, sentence
from cogs.creatures import stat_line


def decimal_in_words(value: Fraction | float) -> str:
    """At most two decimals, rounded down so that a sum never seems to buy more than it did."""
    return f"{int(Fraction(str(value)) * 100) / 100:,.2f}".rstrip("0").rstrip(".")


def points_in_words(budget: Budget) -> str:
    return f"{decimal_in_words(budget.points)} {'point' if budget.points == 1 else 'points'}"


def occupants(room: Room, bestiary: Bestiary) -> str:
    """Plain text, for labels too."""
    words = [group.in_words(bestiary) for group in room.living.values()]
    if room.budget and room.on_entry is not None:
        words.append(f"{points_in_words(room.budget)} to spend on entry")
    return either(words, "and") or ("emptied" if room.emptied else "empty" if room.bare else "no monsters")


def level_name(dungeon: str, level: int) -> str:
    return f"level {level} of {plain(dungeon)}"


def stat_lines(groups: Iterable[RoomGroup], bestiary: Bestiary) -> str:
    """With more than one group, each line starts with its name."""
    known = [(group, creature) for group in groups if (creature := bestiary.get(group.creature))]
    return lines(
        *(
            (f"{plain(sentence(creature.noun(group.count)))}: " if len(known) > 1 else "")
            + dotted(
                f"{group.hit_points:,} hp" if group.hit_points else None,
                stat_line(creature, group.hit_dice),
                f"{len(group.wounded):,} wounded" if group.wounded else None,
            )
            for group, creature in known
        )
    )


def budget_line(budget: Budget | None, bought: Sequence[Bought], bestiary: Bestiary) -> str:
    """`boggs: level 2 × 3.5 × 1d10 (7) = 49 points, for 3 ogres at 15`."""
    if budget is None:
        return ""
    total = points_in_words(budget)
    if budget.working:
        working = "" if budget.working == decimal_in_words(budget.points) else f"{plain(budget.working)} = "
        total = f"{budget.method}: {working}{total}"
    if bought and bought[0].group.age:
        cost = decimal_in_words(bought[0].cost)
        return f"{total}, too few for a grown {plain(bought[0].group.creature)} at {cost}"
    spent = [f"{plain(each.group.in_words(bestiary))} at {decimal_in_words(each.cost)}" for each in bought]
    return f"{total}, for {either(spent, 'and')}" if spent else total


def doors_in_words(room: Room) -> str:
    ways = [
        plain(way.to.label)
        + (f" on level {way.to.level}" if way.to.level != room.level else "")
        + (f" ({way.door})" if way.door != "open" else "")
        for way in room.exits
    ]
    return f"{'a door' if len(ways) == 1 else 'doors'} to {', '.join(ways)}" if ways else ""


def room_marks(room: Room) -> str:
    flags = {"entered": room.entered, "written": room.written, "locked": room.locked}
    return ", ".join(word for word, on in flags.items() if on)

"""Phrases that rooms, keys and wandering monsters share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.chat.text import dotted, lines, plain
from bot.play.dungeon.events import way_seen
from bot.rules import Bestiary, either, noun, sentence
from bot.rules.dungeon.charts import KnownRoom
from bot.rules.dungeon.purchase import Bought, Budget, RoomGroup
from bot.rules.dungeon.rooms import Exit, Room, Trap
from cogs.creatures import stat_line


def decimal_in_words(value: Fraction | float) -> str:
    """A number to at most two decimals, rounded down so that a sum never seems to buy more than it did."""
    return f"{int(Fraction(str(value)) * 100) / 100:,.2f}".rstrip("0").rstrip(".")


def points_in_words(budget: Budget) -> str:
    """A budget's size, such as "24.5 points"."""
    return f"{decimal_in_words(budget.points)} {'point' if budget.points == 1 else 'points'}"


def occupants(room: Room, bestiary: Bestiary) -> str:
    """Who is in a room, or that nobody is. It is plain text, for labels too."""
    words = [group.in_words(bestiary) for group in room.living.values()]
    if room.budget and room.on_entry is not None:
        words.append(f"{points_in_words(room.budget)} to spend on entry")
    if room.strangers:
        words.append("monsters with no stat line")
    is_empty = room.bare or (room.description and not (room.has_treasure or room.trap))
    return either(words, "and") or ("emptied" if room.emptied else "empty" if is_empty else "no monsters")


def nobody_seen(sights: tuple[str, ...], *, strangers: bool) -> str:
    """The verdict on a room with no monsters in sight. Text to read aloud may well tell of someone."""
    if strangers:
        return "**Something is here.**"
    return "**You look around.**" if sights else "**You see nobody here.**"


def stat_lines(groups: Iterable[RoomGroup], bestiary: Bestiary) -> str:
    """A stat line for each group. With more than one, each line starts with its name."""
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
    """A budget's working and what it bought.

    Such as `boggs: level 2 × 3.5 × 1d10 (7) = 49 points, for 3 ogres at 15`.
    """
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


def doors_in_words(room: Room, known: KnownRoom | None = None) -> str:
    """A room's exits for the referee, with those of its secrets that the party has found."""
    if room.space or room.stairs or any(way.heading for way in room.exits):
        named = [exit_in_words(room, way, known) for way in room.exits] + [
            f"stairs {goes}" for goes in room.loose_stairs
        ]
        return f"exits: {dotted(*named)}" if named else ""
    ways = [
        plain(way.to.label)
        + (f" on level {way.to.level}" if way.to.level != room.level else "")
        + (f" ({way.door}{', found' if _is_found(way, known) else ''})" if way.door_now != "open" else "")
        for way in room.exits
    ]
    return f"{noun(len(ways), 'a door', 'doors')} to {', '.join(ways)}" if ways else ""


def _is_found(way: Exit, known: KnownRoom | None) -> bool:
    return way.door == "secret" and bool(known and known.exit_to(way.to))


def found_mark(trap: Trap, known: KnownRoom | None) -> str:
    """The mark that follows a trap's name once the party knows of it."""
    return " (found)" if known and trap.name in known.traps else ""


def exit_in_words(room: Room, way: Exit, known: KnownRoom | None, *notes: str) -> str:
    """One exit for the referee, such as `north door to 4 (locked, key in 2)`."""
    level = f" on level {way.to.level}" if way.to.level != room.level else ""
    marks = (
        f"locked{f', key in {plain(way.key_in)}' if way.key_in else ''}" if way.is_locked else "",
        "stuck" if way.state == "stuck" else "",
        f"trap: {plain(way.trap.name)}{found_mark(way.trap, known)}" if way.trap else "",
        "found" if _is_found(way, known) else "",
        *notes,
    )
    marked = ", ".join(filter(None, marks))
    return f"{way_seen(room, way).name} to {plain(way.to.label)}{level}{f' ({marked})' if marked else ''}"


def trap_in_words(trap: Trap, known: KnownRoom | None) -> str:
    """A trap for the referee: its name, whether it is found, its damage and its save."""
    harm = (trap.damage, f"save against {trap.save}" if trap.save else "")
    return ", ".join(filter(None, (plain(trap.name) + found_mark(trap, known), *harm)))


def room_heading(room: Room) -> str:
    """A room's title with any name, such as "room 9, Guardroom"."""
    return plain(f"{room.title}, {room.name}" if room.name else room.title)


def room_marks(room: Room) -> str:
    """Which of entered, written and locked a room is, with commas between."""
    flags = {"entered": room.entered, "written": room.written, "locked": room.locked}
    return ", ".join(word for word, on in flags.items() if on)

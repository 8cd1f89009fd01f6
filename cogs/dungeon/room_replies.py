"""How one room reads, and the buttons under it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain

from msgspec.structs import replace

from bot.chat import renders
from bot.chat.text import as_sentences, lines, percent, plain, shortened, small
from bot.engine import Button, Reply, button, menu
from bot.engine.replies import MENU_CHOICES
from bot.play.dungeon.editing import RoomsLinked
from bot.play.dungeon.entering import RoomReport
from bot.play.dungeon.rooms import Offer, PriceList, PriceRoom, RoomSeen, SpendRoomPoints, room_fields
from bot.play.situation import Moves
from bot.rules import Bestiary, counted, either, sentence
from bot.rules.dungeon.charts import KnownRoom
from bot.rules.dungeon.purchase import OccupancyRoll
from bot.rules.dungeon.rooms import Exit, Room
from cogs.dungeon import wording
from cogs.options import level_name
from cogs.situation import buttons_for, menu_for
from cogs.treasure import hoard_lines

_BRIEF = 120  # characters
_NUMERALS = ("I", "II", "III", "IV", "V")
_OPENINGS = {"": "{}:", "changed": "{} now:"}


def room_details(room: Room, bestiary: Bestiary, known: KnownRoom | None, *, brief: bool = False) -> str:
    """All of a room but who is there, which leads. If `brief`, without the doors or the list of treasure."""
    hoard = f"Treasure worth {room.hoard.value:,} gp{_kept(room, known)}" if room.hoard else None
    return lines(
        as_sentences([room.size, *room.sights]),
        plain(room.feature),
        wording.stat_lines(room.living.values(), bestiary),
        as_sentences([room.sharing]) if len(room.living) > 1 else None,
        f"Its monsters fled to room {plain(room.ran_to.label)}."
        if room.ran_to and not room.occupied
        else None,
        plain(room.dressing),
        f"Trap: {wording.trap_in_words(room.trap, known)}" if room.trap else None,
        f"If they meddle: {as_sentences([room.oddity.meddling])}"
        if room.oddity and not room.meddled
        else None,
        hoard,
        hoard_lines(room.hoard) if room.hoard and not brief else None,
        room.prize and f"Treasure: {plain(shortened(room.prize, _BRIEF) if brief else room.prize)}",
        room.note and f"Note: {plain(shortened(room.note, _BRIEF * 2) if brief else room.note)}",
        room.key and f"Key: {plain(room.key)}",
        None if brief else sentence(wording.doors_in_words(room, known)),
    )


def room_warnings(report: RoomReport) -> str:
    """Warnings for the referee of monsters that are a threat, spill out, or are left out of Reveal."""
    threat, room = report.threat, report.room
    hidden = [each.in_words(report.bestiary) for each in room.living.values() if each not in room.in_sight]
    return as_sentences(
        [
            threat and f"{threat} for this party",
            "they spill out of the room" if report.spills_out else "",
            f"Reveal leaves out {either(hidden, 'and')}" if hidden else "",
        ]
    )


def _kept(room: Room, known: KnownRoom | None) -> str:
    if (cache := room.cache) is None:
        return ""
    kept = f", {cache.kept} {plain(cache.where)}{' (found)' if cache.found else ''}"
    return f"{kept}: {wording.trap_in_words(cache.trap, known)}" if cache.trap else kept


@renders
def _room(report: RoomReport) -> Reply:
    room, bestiary = report.room, report.bestiary
    if report.news == "result":
        left = (
            f"Still there: {plain(wording.occupants(room, bestiary))}."
            if room.occupied
            else "No monsters are left."
        )
        return Reply(
            f"{left} The treasure is still there." if room.has_treasure else left, tuple(_buttons(report))
        )
    opening = sentence(_OPENINGS[report.news].format(wording.room_heading(room)))
    treasure = ", with treasure" if room.has_treasure else ""
    text = lines(
        f"**{opening} {plain(wording.occupants(room, bestiary))}{treasure}**",
        "In a fight now." if report.fighting else room_warnings(report),
        room_details(room, bestiary, report.known),
        small(wording.budget_line(room.budget, room.bought, bestiary)),
        small(
            sentence(level_name(room.dungeon, room.level)),
            occupancy_line(report.check),
            wording.room_marks(room),
        ),
    )
    return Reply(text, tuple(_buttons(report)))


@renders
def _linked(report: RoomsLinked) -> Reply:
    room = report.room
    verdict = f"**Room {plain(room.label)}: {wording.doors_in_words(room) or 'no doors'}.**"
    text = lines(verdict, small(sentence(level_name(room.dungeon, room.level))))
    return Reply(text, tuple(_door_menu(report.moves)))


@renders
def _seen(report: RoomSeen) -> Reply:
    creatures = plain(either(report.creatures, "and"))
    verdict = (
        f"**You see {creatures}.**"
        if creatures
        else wording.nobody_seen(report.sights, strangers=report.strangers)
    )
    ways = f"{counted(report.doors, 'door')} in sight" if report.doors else None
    return Reply(lines(verdict, as_sentences(report.sights), plain(report.dressing), ways))


@renders
def _prices(report: PriceList) -> Reply:
    room = report.room
    assert room.budget
    headed = [
        *zip((f"Table {each}" for each in _NUMERALS), report.tables, strict=True),
        ("Yours", report.own),
    ]
    rows = [f"**{name}:** {plain(', '.join(map(_offer, offers)))}" for name, offers in headed if offers]
    nearest_first = sorted(range(len(report.tables)), key=lambda table: abs(table - report.home))
    home, *others = (report.tables[table] for table in nearest_first)
    picks = list(chain(home, report.own, *others))[:MENU_CHOICES]
    choices = {
        _offer(each): SpendRoomPoints(**room_fields(room), monster=each.creature.name) for each in picks
    }
    points = wording.points_in_words(room.budget)
    verdict = f"{plain(room.label)}'s {points} would buy{'' if rows else ' nothing grown'}"
    return Reply(lines(f"**Room {verdict}**", *rows), tuple(menu("Buy instead", choices, in_place=True)))


def _offer(offer: Offer) -> str:
    most = offer.creature.counted(offer.most)
    return most if offer.fewest == offer.most else f"up to {most}"


def occupancy_line(check: OccupancyRoll | None) -> str | None:
    """The working of the roll for whether a room is occupied, if one was made."""
    if check is None:
        return None
    chance = percent(Fraction(check.at_most, check.sides))
    return f"d{check.sides} ({check.face}), occupied on {check.at_most} or less ({chance})"


def _buttons(report: RoomReport) -> Iterator[Button]:
    room = report.room
    for move in (each for each in report.moves if not isinstance(each.about, Exit)):
        yield from (replace(each, style="primary") if move.urgent else each for each in buttons_for([move]))
    if report.next_room:
        yield button("Next room", report.next_room)
    if room.budget and room.occupied and report.news != "result":
        yield button("What else?", PriceRoom(**room_fields(room)))
    yield from _door_menu(report.moves)


def _door_menu(moves: Moves) -> list[Button]:
    return menu_for("Go through a door", (each for each in moves if isinstance(each.about, Exit)))

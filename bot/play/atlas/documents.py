"""The documents that several subjects share: the map, what lives on it, the party and the date."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from bot.engine import Game, Setting, Shelf
from bot.engine.parties import FIRST_PARTYS_NAME
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.known_map import KnownHex, KnownLair
from bot.rules.atlas.settlements import Settlement
from bot.rules.bestiary import Creature
from bot.rules.grid import Coord, Grid
from bot.rules.lairs.lair import Lair
from bot.rules.travel.party import Party
from bot.rules.world.realms import RealmList

ERASE = "-"  # typed in place of a name or a note, to take it away


class Clock(Struct, frozen=True):
    """The party's date, in days since the campaign began."""

    days: Annotated[float, Meta(ge=0)] = 0.0


HEXES = Shelf("hex", Hex, key=lambda hex_: [hex_.at])
LAIRS = Shelf(
    "lair",
    Lair,
    key=lambda lair: [lair.at, lair.id],
    refers=lambda lair: [HEXES.at(lair.at)],
    creatures=lambda lair: lair.creatures,
    ids=lambda lair: {"lair": lair.id},
)
SETTLEMENTS = Shelf(
    "settlement",
    Settlement,
    key=lambda settlement: [settlement.at],
    refers=lambda settlement: [HEXES.at(settlement.at)],
    creatures=lambda settlement: settlement.creatures,
)
# The players' map is drawn from these two and the party, and from nothing else.
KNOWN_HEXES = Shelf(
    "charted",
    KnownHex,
    owner="party",
    key=lambda known: [known.hex.at],
    merge=KnownHex.merged,
    refers=lambda known: [HEXES.at(known.hex.at)],
)
KNOWN_LAIRS = Shelf(
    "landmark",
    KnownLair,
    owner="party",
    key=lambda known: [known.at, known.plot],
    merge=KnownLair.merged,
    refers=lambda known: [HEXES.at(known.at)],
)
REALMS = Shelf("realms", RealmList)
PARTY = Shelf("party", Party, owner="party", merge=Party.merged)
CLOCK = Shelf("clock", Clock, owner="party", merge=lambda one, other: Clock(max(one.days, other.days)))

HEX_MILES = Setting(
    "hex-miles",
    subject="Wilderness",
    values={"10": "10-mile hexes", "6": "6-mile hexes", "5": "5-mile hexes"},
)
RAISED_COLUMNS = Setting(
    "raised-columns",
    subject="Wilderness",
    values={"odd": "odd columns sit higher, as in Text Mapper", "even": "even columns sit higher"},
)


def grid_of(game: Game) -> Grid:
    return Grid(even_raised=game.setting(RAISED_COLUMNS) == "even")


def hex_miles(game: Game) -> int:
    return int(game.setting(HEX_MILES))


def party_of(game: Game) -> Party:
    return game.get(PARTY.at()) or Party()


def party_title(game: Game) -> str:
    """The party's name, unless it is the only one and has never been given any."""
    parties = game.parties
    return "" if list(parties.values()) == [FIRST_PARTYS_NAME] else parties[game.party]


def kind_of(game: Game, lair: Lair) -> Creature:
    """A lair's creature. One whose stat line has been removed can still be listed, changed and cleared."""
    return game.bestiary.get(lair.creature) or Creature(
        name=lair.creature, hd="1", morale=7, note="Its stat line has gone from the bestiary."
    )


def days_passed(game: Game) -> float:
    return (game.get(CLOCK.at()) or Clock()).days


def today(game: Game) -> int:
    return int(days_passed(game))


def rest_of_day(game: Game) -> float:
    """The days until the next morning: a whole one, if it is morning now."""
    return 1 - days_passed(game) % 1


def pass_time(game: Game, days: float) -> None:
    total = days_passed(game) + days
    # Three thirds of a day must make a whole one.
    game.save(CLOCK, Clock(float(round(total)) if abs(total - round(total)) < 1e-6 else total))


def edited(old: str, typed: str) -> str:
    """A name or note after an option that may have been left out, or may erase it."""
    return "" if typed == ERASE else typed or old


def lairs_in(game: Game, at: Coord) -> list[Lair]:
    """A hex's lairs, oldest first. A cleared one still takes up one of the hex's places."""
    return sorted(game.all(LAIRS.at(at)), key=lambda lair: lair.id)


def empty_lair_slots(hex_: Hex, lairs: Sequence[Lair]) -> int:
    """How many of a hex's lairs have no creature yet."""
    return max(0, (hex_.lair_count or 0) - len(lairs))

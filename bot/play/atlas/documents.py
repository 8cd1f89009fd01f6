"""The documents that several subjects share: the map, what lives on it, the party and the date."""

from collections.abc import Sequence

from bot.engine import Game, Setting, Shelf
from bot.engine.callers import FIRST_PARTYS_NAME
from bot.engine.hooks import before_commit
from bot.play.situation import PARTY, change_situation, party_of
from bot.rules import Coord, Creature, Grid
from bot.rules.atlas.charts import KnownHex, KnownLair
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import Settlement
from bot.rules.lairs.lair import Lair
from bot.rules.world.news import directions_to
from bot.rules.world.realms import RealmList

ERASE = "-"  # typed in place of a name or a note, to take it away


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
    """The campaign's hex grid, with odd or even columns raised as its setting says."""
    return Grid(even_raised=game.setting(RAISED_COLUMNS) == "even")


def hex_miles(game: Game) -> int:
    """How many miles across the campaign's hexes are."""
    return int(game.setting(HEX_MILES))


def party_title(game: Game) -> str:
    """The party's name, unless it is the only one and has never been given any."""
    parties = game.parties
    return "" if list(parties.values()) == [FIRST_PARTYS_NAME] else parties[game.party]


def kind_of(game: Game, lair: Lair) -> Creature:
    """A lair's creature. One whose stat line has been removed can still be listed, changed and cleared."""
    return game.bestiary.get(lair.creature) or Creature(
        name=lair.creature, hd="1", morale=7, note="Its stat line has gone from the bestiary."
    )


def edited(old: str, typed: str) -> str:
    """A name or note after an option that may have been left out, or may erase it."""
    return "" if typed == ERASE else typed or old


def lairs_in(game: Game, at: Coord) -> list[Lair]:
    """A hex's lairs, oldest first. A cleared one still takes up one of the hex's places."""
    return sorted(game.all(LAIRS.at(at)), key=lambda lair: lair.id)


def empty_lair_slots(hex_: Hex, lairs: Sequence[Lair]) -> int:
    """How many of a hex's lairs have no creature yet."""
    return max(0, (hex_.lair_count or 0) - len(lairs))


def note_place(game: Game) -> None:
    """Tell the situation whether the party's hex is a town or the road."""
    if at := party_of(game).at:
        change_situation(game, above="town" if game.get(SETTLEMENTS.at(at)) else "road")


@before_commit
def follow_settlements(game: Game) -> None:
    """However a settlement was founded or removed, any party in its hex is in town or out of it."""
    placed = game.of_every_party(PARTY.at()) if game.has_written_under(SETTLEMENTS) else {}
    for party in (party for party, each in placed.items() if game.has_written(SETTLEMENTS.at(each.at))):
        with game.as_party(party):
            note_place(game)


def way_in_words(game: Game, at: Coord, start: Coord) -> str:
    """The way from one hex to another as folk would give it, such as "in the woods 10 miles north"."""
    hex_ = game.get(HEXES.at(at))
    return directions_to(at, hex_.terrain if hex_ else None, start, grid_of(game), hex_miles(game))

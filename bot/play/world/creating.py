"""A whole starting region, with its home town."""

from collections.abc import Collection
from itertools import chain

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, action, run_within
from bot.engine.journal import Recall
from bot.play import atlas
from bot.play.dungeon import TREASURE
from bot.play.lairs import fill_hex
from bot.play.party import give_own_weather
from bot.play.situation import AT_PEACE, JOURNEY, Floor, journey_of
from bot.play.travel import FIRST_HEX, place_party
from bot.play.world.masters import give_master
from bot.play.world.news import realms_of, save_realms
from bot.play.world.records import TOWNS
from bot.play.world.towns import TownSeen, VisitTown, open_town, tell_of_town
from bot.rules import limits
from bot.rules.atlas.charts import Chart
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import Settlement, roll_place_name
from bot.rules.colour.country import COLOUR_FIGURES
from bot.rules.grid import LAST, Coord, Grid
from bot.rules.world.news import REALM_NAMES
from bot.rules.world.realms import MOST_REALMS, Realm

_FIRST_MAP_RADIUS = 2  # the players know only the hexes next to their town


class CreateWorld(Request, frozen=True):
    name: str = ""  # of the home town
    beside: bool = False  # the referee was asked, and wants it next to the map that there is


class WorldCreated(Public, frozen=True):
    town: TownSeen
    chart: Chart


@action(referee=True, when=AT_PEACE, bulk=True)
def create_world(game: Game, request: CreateWorld) -> Outcome:
    """Roll a region with a town, dungeons, lairs and realms, and put the party in the town.

    If there is a map already, it asks first and rolls beside it.
    """
    name = limits.tidy_name(request.name, "A town's name") if request.name.strip() else ""
    known, radius = {hex_.at for hex_ in game.all(atlas.HEXES.at())}, game.book[COLOUR_FIGURES].region_radius
    home = _free_centre(atlas.grid_of(game), known, radius)
    if known and not request.beside:
        raise Question(
            f"This campaign has a map already, and none of it will change. Roll a new region around {home}, "
            "and put the party in its town?",
            {"Add a region": replace(request, beside=True)},
        )
    hexes = _roll_region(game, home, radius)
    name = name or roll_place_name(game.book, game.dice, atlas.names_near(game, home))
    game.save(atlas.SETTLEMENTS, Settlement(at=home, kind="town", name=name))
    first = _place_dungeons(game, home, hexes)
    for hex_ in hexes:
        atlas.people_at(game, hex_)
        fill_hex(game, hex_, [])
    _name_realms(game)
    give_own_weather(game)
    place_party(game, home, request)
    game.save(JOURNEY, replace(journey_of(game), home=home))
    for hex_ in game.get_many(atlas.HEXES, atlas.grid_of(game).within(home, 1)):
        atlas.reveal_hex(game, hex_)
    if TREASURE.name not in game.chosen_settings:
        game.choose(TREASURE, "paced")
    game.save(TOWNS, replace(open_town(game, home), shadow=first))
    town = tell_of_town(game, home)
    created = WorldCreated(town, atlas.overland_chart(game, home, _FIRST_MAP_RADIUS))
    truths = VisitTown(home, posted=True)
    return replace(run_within(game, truths), public=created, then=Recall(game.caller.id, "secret"))


def _free_centre(grid: Grid, known: Collection[Coord], radius: int) -> Coord:
    """The hex nearest to the map's middle around which no hex is known."""
    if not known:
        return FIRST_HEX
    middle = sorted(known)[len(known) // 2]
    along = sorted(range(radius, LAST - radius + 1), key=lambda each: abs(each - middle.column))
    rows = sorted(range(radius, LAST - radius + 1), key=lambda each: abs(each - middle.row))
    centres = chain((Coord(each, rows[0]) for each in along), (Coord(along[0], each) for each in rows))
    if centre := next(
        (at for at in centres if all(each not in known for each in grid.within(at, radius))), None
    ):
        return centre
    raise Refusal("There is no room beside this map for a new region.")


def _roll_region(game: Game, home: Coord, radius: int) -> list[Hex]:
    """Roll and save the hexes around a town. Its own is open ground, and has no lairs."""
    coords = [at for at in atlas.grid_of(game).within(home, radius) if at != home]
    builder = atlas.map_builder(game)
    atlas.check_hex_limit(game, len(coords) + 1)
    builder.add(home, "open")
    builder.roll(coords, regions=True)
    builder.changed[home] = replace(builder.changed[home], lair_count=0, haven="town")
    for at in atlas.grid_of(game).neighbours(home).values():
        builder.changed[at] = replace(builder.changed[at], haven="near")
    return atlas.save_new_hexes(game, builder, [home, *coords], entrances=False)


def _place_dungeons(game: Game, home: Coord, hexes: list[Hex]) -> str:
    """Found the region's dungeons, and give the name of the first, which has a master.

    The wilds kill new characters, so that one is at the town, and its first level is gentle.
    """
    if first := atlas.found_dungeon(game, home, game.dice):
        game.save(atlas.LEVELS, replace(atlas.level_of(game, Floor(first.name, 1)), gentle=True))
        give_master(game, first)
    grid = atlas.grid_of(game)
    spots = [hex_.at for hex_ in hexes if hex_.terrain != "water" and 2 <= grid.distance(home, hex_.at) <= 3]
    for _ in range(min(game.book[COLOUR_FIGURES].region_dungeons - 1, len(spots))):
        spots.remove(at := game.dice.pick(spots))
        atlas.found_dungeon(game, at, game.dice)
    return first.name if first else ""


def _name_realms(game: Game) -> None:
    realms = realms_of(game)
    names = [
        name for name in dict.fromkeys(game.book[REALM_NAMES]) if all(name != each.name for each in realms)
    ]
    for _ in range(min(game.book[COLOUR_FIGURES].region_realms, len(names), MOST_REALMS - len(realms))):
        names.remove(name := game.dice.pick(names))
        realms = (*realms, Realm(name))
    save_realms(game, realms)

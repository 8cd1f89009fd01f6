"""Getting a hex, and adding it to the map if it is unknown."""

from collections.abc import Iterable, Sequence
from typing import get_args

from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.engine import OFF, ON, Game, Outcome, Question, Refusal, Request, Setting, Shelf, action, run_within
from bot.engine.actions import anywhere, load_request, store_request
from bot.engine.game import COUNTERS, IdCounter
from bot.play.atlas.colour import COLOUR, colour_dice, next_row
from bot.play.atlas.documents import HEXES, grid_of
from bot.play.atlas.dungeons import DUNGEONS, MOST_DUNGEONS, Dungeon
from bot.rules import Coord, Dice, fold, limits
from bot.rules.atlas.ground import TERRAINS, Hex, Terrain
from bot.rules.atlas.map_builder import MapBuilder
from bot.rules.colour.country import COLOUR_FIGURES, ENTRANCES, LANDMARKS, roll_dungeon_name
from bot.rules.dungeon.rooms import Theme

_LEFT_FOR_THE_REFEREE = 200

REGIONS = Setting(
    "regions",
    subject="Wilderness",
    values={OFF: "each new hex is rolled by itself", ON: "new hexes form forests and ranges"},
)


class ImportedMap(Struct, frozen=True):
    """Marks a map as the referee's own, whose unknown hexes are asked about and not rolled."""


IMPORTED_MAP = Shelf("imported-map", ImportedMap)


class AddUnknownHex(Request, frozen=True):
    """The answer to what an unknown hex is: a terrain, or None to roll it. Then `asked` is run."""

    at: Coord
    terrain: Terrain | None
    asked: Raw


def hex_at(game: Game, at: Coord, *, terrain: Terrain | None = None, asking: Request | None = None) -> Hex:
    """The hex as it is known. An unknown one is stored as `terrain`, or else rolled.

    On an imported map the referee is asked instead, and the answer runs `asking` again.
    """
    if known := game.get(HEXES.at(at)):
        return known
    if terrain is None and game.get(IMPORTED_MAP.at()):
        if asking is None:
            raise Refusal(f"Hex {at} is not on your map yet.", hint=f"/hex set hex:{at} terrain:woods")
        raise ask_terrain(at, asking)
    return _add_hex(game, at, terrain)


def ask_terrain(at: Coord, asking: Request) -> Question:
    """Ask the referee what an unknown hex is. The answer runs `asking` again."""
    asked = store_request(asking)
    answers = {each.capitalize(): AddUnknownHex(at, each, asked) for each in TERRAINS}
    return Question(
        f"Hex {at} is not on your map yet. What is there?",
        {"Roll it": AddUnknownHex(at, None, asked)} | answers,
    )


@action(referee=True, when=anywhere, bulk=True, queues=False)
def add_unknown_hex(game: Game, request: AddUnknownHex) -> Outcome:
    """Add the hex that was asked about, if it is still unknown, and run the request that needed it."""
    if not game.get(HEXES.at(request.at)):
        _add_hex(game, request.at, request.terrain)
    return run_within(game, load_request(request.asked))


def roll_hexes(game: Game, coords: Iterable[Coord]) -> list[Hex]:
    """Roll those of these hexes that are unknown, all at once, and return them."""
    unknown = [at for at in coords if not game.get(HEXES.at(at))]
    check_hex_limit(game, len(unknown))
    builder = map_builder(game)
    builder.roll(unknown, regions=game.is_on(REGIONS))
    return save_new_hexes(game, builder, unknown, entrances=True)


def save_new_hexes(game: Game, builder: MapBuilder, new: Sequence[Coord], *, entrances: bool) -> list[Hex]:
    """Store a builder's hexes and give the new ones. Some get a landmark, or with `entrances` a dungeon."""
    if new and game.is_on(COLOUR):
        dice, chances = colour_dice(game, "hexes", new[0]), game.book[COLOUR_FIGURES]
        for hex_ in (builder.changed[at] for at in new):
            if dice.happens(chances.landmark):
                row = next_row(game, f"landmarks-{hex_.terrain}", game.book[LANDMARKS][hex_.terrain])
                builder.changed[hex_.at] = replace(hex_, landmark=row.landmark)
            if entrances and hex_.terrain != "water" and dice.happens(chances.dungeon):
                found_dungeon(game, hex_.at, dice)
    save_hexes(game, builder)
    return [builder.changed[at] for at in new]


def map_builder(game: Game) -> MapBuilder:
    """A builder that reads the campaign's map. Its changes are kept only by `save_hexes`."""
    return MapBuilder(lambda at: game.get(HEXES.at(at)), grid_of(game), game.book, game.dice)


def save_hexes(game: Game, builder: MapBuilder) -> None:
    """Store every hex that a builder has added or changed."""
    for hex_ in builder.changed.values():
        game.save(HEXES, hex_)


def check_hex_limit(game: Game, adding: int) -> None:
    """Refuse to take the map past its limit."""
    # Counting hexes costs more as the map grows. Undo leaves a counter alone, so this one is never too low.
    tally = game.get(COUNTERS.at("hexes"))
    fits = tally and tally.last + adding <= limits.MAP_HEXES
    total = (tally.last if tally and fits else game.count(HEXES.at())) + adding
    if total > limits.MAP_HEXES:
        raise Refusal(
            f"A campaign can have at most {limits.MAP_HEXES:,} hexes, and that would make {total:,}."
        )
    game.put(COUNTERS.at("hexes"), IdCounter(total))


def _add_hex(game: Game, at: Coord, terrain: Terrain | None) -> Hex:
    if terrain is None:
        return roll_hexes(game, [at])[0]
    check_hex_limit(game, 1)
    builder = map_builder(game)
    builder.add(at, terrain)
    save_hexes(game, builder)
    return builder.changed[at]


def found_dungeon(game: Game, at: Coord, dice: Dice) -> Dungeon | None:
    """Roll and store a dungeon in a hex. None if the campaign has as many as it can, or no name is free."""
    theme = dice.pick(get_args(Theme))
    name = roll_dungeon_name(theme, lambda name: bool(game.get(DUNGEONS.at(fold(name)))), game.book, dice)
    if name is None or not has_room_for_a_dungeon(game):
        return None
    return game.save(DUNGEONS, Dungeon(name, at, theme, dice.pick(game.book[ENTRANCES][theme]).entrance))


def has_room_for_a_dungeon(game: Game) -> bool:
    """Whether the bot may found another. Some of a campaign's limit is left for the referee."""
    return game.count(DUNGEONS.at()) < MOST_DUNGEONS - _LEFT_FOR_THE_REFEREE

"""A referee's map, in and out."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Request, Secret, action, anywhere
from bot.formats.maps.map_file import ExportedSettlement, HexEntry, MapFile
from bot.formats.maps.reading import read_map
from bot.formats.maps.text_mapper import write_text_mapper
from bot.play.atlas.documents import HEXES, RAISED_COLUMNS, SETTLEMENTS, grid_of
from bot.play.atlas.hex_names import change_hex
from bot.play.atlas.hexes import Census, take_census
from bot.play.atlas.new_hexes import IMPORTED_MAP, ImportedMap, check_hex_limit, map_builder, save_hexes
from bot.play.atlas.people import PEOPLE, UNINHABITED
from bot.rules.atlas.ground import TOWNS, Hex
from bot.rules.atlas.settlements import Settlement, roll_castle


class ImportMap(Request, frozen=True):
    data: bytes


class ExportMap(Request, frozen=True):
    pass


class MapImported(Secret, frozen=True, kw_only=True):
    reading: str
    census: Census
    named: int
    replaced: int
    guessed: tuple[int, ...]  # lines of new hexes that name no terrain
    strange: tuple[tuple[str, int], ...]  # words that were not understood, with a line for each
    skipped: tuple[int, ...]
    includes: bool
    stopped_people: bool
    symbols: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    # Whether even columns were raised, if the file has them so and the map had not.
    swapped: bool | None = None
    shift: tuple[int, int] = (0, 0)


class MapExported(Secret, frozen=True):
    hexes: int
    files: tuple[bytes, ...]
    even_raised: bool


@action(referee=True, when=anywhere, bulk=True, file=True)
def import_map(game: Game, request: ImportMap) -> Outcome:
    """Lay a file's hexes, places and rivers over the map. Unknown hexes are asked about from then on."""
    game.progress("Reading the map")
    # Hexes that are there already would get other neighbours.
    may_swap = RAISED_COLUMNS.name not in game.chosen_settings and not game.all(HEXES.at(), 1)
    file = read_map(request.data, grid_of(game), may_swap=may_swap)
    swapped = may_swap if file.even_raised and not grid_of(game).even_raised else None
    if swapped:
        game.choose(RAISED_COLUMNS, "even")
    known = {at: hex_ for at in file.hexes if (hex_ := game.get(HEXES.at(at)))}
    check_hex_limit(game, len(file.hexes) - len(known))
    game.progress(f"Placing {len(file.hexes):,} hexes")
    for at, entry in file.hexes.items():
        _place_hex(game, known.get(at) or Hex(at=at, terrain="open"), entry, file.people.get(at))
    _place_rivers(game, file)
    game.save(IMPORTED_MAP, ImportedMap())
    report = MapImported(
        reading=file.reading,
        census=take_census(game, filter(None, (game.get(HEXES.at(at)) for at in file.hexes))),
        named=sum(bool(entry.name) for entry in file.hexes.values()),
        replaced=len(known),
        guessed=tuple(each.line for at, each in file.hexes.items() if not (each.terrain or at in known)),
        strange=tuple(file.strange.items()),
        skipped=tuple(file.skipped),
        includes=file.includes,
        stopped_people=any(entry.places for entry in file.hexes.values()) and _stop_rolling_people(game),
        symbols=tuple(sorted(file.symbols)),
        options=tuple(file.options),
        swapped=swapped,
        shift=file.shift,
    )
    return Outcome(secret=report)


@action(referee=True, when=anywhere, view=True, bulk=True, file=True)
def export_map(game: Game, request: ExportMap) -> Outcome:
    """Write every hex and settlement as Text Mapper text, revealed or not."""
    hexes = game.all(HEXES.at())
    if not hexes:
        raise Refusal("The map has no hexes yet.", hint="/hex generate hex:1010 radius:5")
    people = {settlement.at: settlement for settlement in game.all(SETTLEMENTS.at())}
    grid = grid_of(game)
    return Outcome(
        secret=MapExported(len(hexes), tuple(write_text_mapper(hexes, people, grid)), grid.even_raised)
    )


def _place_hex(game: Game, before: Hex, entry: HexEntry, people: ExportedSettlement | None) -> None:
    """Store a file's hex. The file has the last word on what it names, and whatever else is known stays."""
    hex_ = change_hex(game, before, entry.terrain, entry.name or before.name, entry.note or before.note)
    if not (places := entry.places):
        return
    people = people or ExportedSettlement(places[0], 1, hex_.name)
    settlement = Settlement(at=hex_.at, kind=people.kind, count=people.count, name=people.name)
    earlier = game.get(SETTLEMENTS.at(hex_.at))
    castle = earlier.castle if earlier else None
    if places[0] in TOWNS and not {"castle", "keep"}.isdisjoint(places):
        settlement = replace(settlement, castle=castle or roll_castle(game.book, game.dice))
    elif settlement.has_castle:
        settlement = replace(settlement, castle=castle)
    game.save(SETTLEMENTS, settlement)
    game.delete(UNINHABITED.at(hex_.at))


def _place_rivers(game: Game, file: MapFile) -> None:
    builder = map_builder(game)
    for at in file.hexes:
        builder.remove_river(at)
    for at, way in file.crossings:
        builder.join(at, way)
    for at, entry in file.hexes.items():
        if entry.river:
            builder.add_river(at)
    for at in file.pools:
        if hex_ := builder.get(at):
            builder.changed[at] = replace(hex_, river=True)
    save_hexes(game, builder)


def _stop_rolling_people(game: Game) -> bool:
    """Turn off rolled settlements, and say whether it did.

    A map that marks its own places should not grow others, unless the referee has asked for that.
    """
    if stops := PEOPLE.name not in game.chosen_settings:
        game.choose(PEOPLE, "none")
    return stops

"""A referee's map, in and out."""

from msgspec.structs import replace

from bot.engine.actions import Outcome, Request, Secret, action
from bot.engine.game import Game
from bot.engine.settings import CHOICES, Choices
from bot.formats.maps.chart import Chart, Entry, People
from bot.formats.maps.reading import read_map
from bot.formats.maps.writing import write_text_mapper
from bot.play.atlas.documents import HEXES, SETTLEMENTS, grid_of
from bot.play.atlas.hex_names import index_name
from bot.play.atlas.new_hexes import IMPORTED, Imported, keep, make_room, survey_of
from bot.play.hexes.editing import Census, take_census
from bot.play.people import NOBODY, PEOPLE
from bot.rules.errors import Refusal
from bot.rules.hexes.ground import TOWNS, Hex
from bot.rules.people.settlements import Settlement, roll_castle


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


class MapExported(Secret, frozen=True):
    hexes: int
    files: tuple[bytes, ...]
    even_raised: bool


@action(referee=True, bulk=True)
def import_map(game: Game, request: ImportMap) -> Outcome:
    game.progress("Reading the map")
    chart = read_map(request.data, grid_of(game))
    known = {at: hex_ for at in chart.hexes if (hex_ := game.get(HEXES.at(at)))}
    make_room(game, len(chart.hexes) - len(known))
    game.progress(f"Placing {len(chart.hexes):,} hexes")
    for at, entry in chart.hexes.items():
        _place_hex(game, known.get(at) or Hex(at=at, terrain="open"), entry, chart.people.get(at))
    _place_rivers(game, chart)
    game.save(IMPORTED, Imported())
    report = MapImported(
        reading=chart.reading,
        census=take_census(game, filter(None, (game.get(HEXES.at(at)) for at in chart.hexes))),
        named=sum(bool(entry.name) for entry in chart.hexes.values()),
        replaced=len(known),
        guessed=tuple(each.line for at, each in chart.hexes.items() if not (each.terrain or at in known)),
        strange=tuple(chart.strange.items()),
        skipped=tuple(chart.skipped),
        includes=chart.includes,
        stopped_people=any(entry.places for entry in chart.hexes.values()) and _stop_rolling_people(game),
    )
    return Outcome(secret=report)


@action(referee=True, view=True, bulk=True)
def export_map(game: Game, request: ExportMap) -> Outcome:
    hexes = game.all(HEXES.at())
    if not hexes:
        raise Refusal("The map has no hexes yet.", hint="/hex generate hex:1010 radius:5")
    people = {settlement.at: settlement for settlement in game.all(SETTLEMENTS.at())}
    grid = grid_of(game)
    return Outcome(
        secret=MapExported(len(hexes), tuple(write_text_mapper(hexes, people, grid)), grid.even_raised)
    )


def _place_hex(game: Game, before: Hex, entry: Entry, people: People | None) -> None:
    """The file has the last word on what it names. Whatever else is known of the hex stays."""
    hex_ = replace(
        before,
        terrain=entry.terrain or before.terrain,
        name=entry.name or before.name,
        note=entry.note or before.note,
    )
    game.save(HEXES, hex_)
    index_name(game, hex_, before.name)
    if not (places := entry.places):
        return
    people = people or People(places[0], 1, hex_.name)
    settlement = Settlement(at=hex_.at, kind=people.kind, count=people.count, name=people.name)
    earlier = game.get(SETTLEMENTS.at(hex_.at))
    castle = earlier.castle if earlier else None
    if places[0] in TOWNS and not {"castle", "keep"}.isdisjoint(places):
        settlement = replace(settlement, castle=castle or roll_castle(game.book, game.dice))
    elif settlement.has_castle:
        settlement = replace(settlement, castle=castle)
    game.save(SETTLEMENTS, settlement)
    game.delete(NOBODY.at(hex_.at))


def _place_rivers(game: Game, chart: Chart) -> None:
    survey = survey_of(game)
    for at in chart.hexes:
        survey.remove_river(at)
    for at, way in chart.crossings:
        survey.join(at, way)
    for at, entry in chart.hexes.items():
        if entry.river:
            survey.add_river(at)
    for at in chart.pools:
        if hex_ := survey.get(at):
            survey.changed[at] = replace(hex_, river=True)
    keep(game, survey)


def _stop_rolling_people(game: Game) -> bool:
    """A map that marks its own places should not grow others, unless the referee has asked for that."""
    chosen = (game.get(CHOICES.at()) or Choices()).chosen
    if PEOPLE.name in chosen:
        return False
    game.save(CHOICES, Choices(chosen | {PEOPLE.name: "none"}))
    return True

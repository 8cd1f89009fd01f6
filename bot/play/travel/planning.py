"""From what the referee typed to the steps that the party means to take."""

from msgspec import Struct

from bot.engine.game import Game
from bot.play.atlas.documents import HEXES, grid_of, party_of
from bot.play.atlas.hex_names import require_hex
from bot.play.atlas.new_hexes import IMPORTED
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.grid import Coord, Direction
from bot.rules.travel.going import Mode, can_enter
from bot.rules.travel.routes import Bearing, find_route, follow, read_bearing, straight_line

_HINT = "/travel to:north-east"


class Plan(Struct, frozen=True):
    """A way as the party reckons it. If it is lost, these are not the hexes that it will cross."""

    steps: tuple[Direction, ...]
    end: Coord
    bearing: Bearing | None = None  # if one was typed in place of a hex


def make_plan(game: Game, start: Coord, typed: str, mode: Mode) -> Plan:
    if bearing := read_bearing(typed):
        return _along(game, start, *bearing)
    end, grid = _destination(game, typed), grid_of(game)
    if (distance := grid.distance(start, end)) > limits.RADIUS:
        raise Refusal(
            f"Hex {end} is {distance:,} hexes away, and one journey covers at most {limits.RADIUS}.",
            hint=f"/party hex:{end}",
        )
    if party_of(game).believed:
        return Plan(tuple(way for _, way in straight_line(grid, start, end)), end)
    steps = find_route(grid, start, end, lambda at, way: is_open(game, at, way, mode))
    if steps is None:
        if mode == "boat":
            raise Refusal(
                f"A boat needs water or a river, and none is known to lead from {start} to {end}.",
                hint=f"/travel to:{end} mode:foot",
            )
        raise Refusal(f"There is no way over land from {start} to {end}.", hint=f"/travel to:{end} mode:boat")
    return Plan(tuple(steps), end)


def is_open(game: Game, at: Coord, way: Direction, mode: Mode) -> bool:
    onward = grid_of(game).step(at, way)
    if onward is None:
        return False
    return can_enter(game.get(HEXES.at(at)), way, game.get(HEXES.at(onward)), mode, game.book)


def is_uncharted(game: Game, at: Coord) -> bool:
    """Whether only the referee can say what a hex is."""
    return not game.get(HEXES.at(at)) and game.get(IMPORTED.at()) is not None


def _along(game: Game, start: Coord, bearing: Bearing, hexes: int) -> Plan:
    limits.within(hexes, 1, limits.RADIUS, "The number of hexes", hint=f"/travel to:3 {bearing}")
    grid, end = grid_of(game), start
    steps = follow(grid, start, bearing, hexes)
    for way in steps:
        if (onward := grid.step(end, way)) is None:
            raise Refusal(f"The hex numbers end at {end}, so there is nothing to the {way} of it.")
        end = onward
    return Plan(tuple(steps), end, bearing)


def _destination(game: Game, typed: str) -> Coord:
    if not typed.strip():
        raise Refusal("Say which way, or to which hex.", hint=_HINT)
    try:
        return require_hex(game, typed)
    except Refusal as refusal:
        raise Refusal(
            f"{refusal.message} A direction works too: n, ne, se, s, sw or nw.", hint=_HINT
        ) from refusal

"""Setting out a map, and reading it back."""

from bot.play.atlas.documents import HEXES
from bot.play.situation.clock import CLOCK, Clock
from bot.play.situation.place import party_of
from bot.rules.grid import Grid, opposite, read_coord

GRID = Grid()


async def import_map(table, text, **options):
    return await table.referee("hex import", file=("map.txt", text.encode()), **options)


def stored(table, typed):
    return table.game().get(HEXES.at(read_coord(typed)))


def whole_map(table, where=None):
    return {hex_.at: hex_ for hex_ in table.game(where).all(HEXES.at())}


def position(table):
    """The party's true hex, and the days that have passed."""
    game = table.game()
    return str(party_of(game).at), (game.get(CLOCK.at()) or Clock()).days


def assert_rivers_join(hexes, grid=GRID):
    for hex_ in hexes.values():
        assert hex_.river or not hex_.river_sides
        for side in hex_.river_sides:
            if there := hexes.get(grid.step(hex_.at, side)):
                assert opposite(side) in there.river_sides, (hex_, there)

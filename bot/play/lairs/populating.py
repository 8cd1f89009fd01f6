"""Rolling all of a hex's lairs and people ahead of play."""

from msgspec import Struct

from bot.engine.actions import Outcome, Request, Secret, action
from bot.engine.game import Game
from bot.play.atlas.documents import HEXES, grid_of
from bot.play.atlas.hex_names import require_hex
from bot.play.atlas.new_hexes import IMPORTED, hex_at, roll_hexes
from bot.play.lairs.founding import fill_hex, lairs_in
from bot.play.lairs.showing import Listed, listed
from bot.play.people import people_at
from bot.rules import limits
from bot.rules.hexes.ground import Hex
from bot.rules.people.settlements import Settlement

_HEXES_A_REPORT = 100


class PopulateHexes(Request, frozen=True):
    hex: str
    radius: int = 0


class Populace(Struct, frozen=True):
    place: Hex
    lairs: tuple[Listed, ...]
    new: int
    people: Settlement | None


class Populated(Secret, frozen=True):
    hexes: tuple[Populace, ...]
    skipped: int  # hexes that are not on an imported map


@action(referee=True, bulk=True)
def populate_hexes(game: Game, request: PopulateHexes) -> Outcome:
    limits.within(request.radius, 0, limits.RADIUS, "The radius", hint="/hex populate hex:1010 radius:2")
    centre = require_hex(game, request.hex)
    area = list(grid_of(game).within(centre, request.radius))
    if game.get(IMPORTED.at()):
        hex_at(game, centre, asking=request)
    else:
        roll_hexes(game, area)
    places = [place for at in area if (place := game.get(HEXES.at(at)))]
    hexes = []
    for done, place in enumerate(places):
        if done % _HEXES_A_REPORT == 0:
            game.progress(f"Populated {done:,} of {len(places):,} hexes")
        hexes.append(_populate(game, place))
    changed = bool(game.changes())
    return Outcome(secret=Populated(tuple(hexes), len(area) - len(places)), reroll=changed)


def _populate(game: Game, place: Hex) -> Populace:
    old = lairs_in(game, place.at)
    new = fill_hex(game, place, old)
    return Populace(place, listed(game, old + new), len(new), people_at(game, place))

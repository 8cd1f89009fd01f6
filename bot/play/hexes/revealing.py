"""What the players know of the map, and adding to it."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, action
from bot.play.atlas.documents import HEXES, KNOWN_HEXES, SETTLEMENTS, grid_of, party_of
from bot.play.atlas.hex_names import require_hex
from bot.play.people import people_at
from bot.rules import limits
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Hex
from bot.rules.known_map import KnownHex, as_seen
from bot.rules.plots.ground import Plots


class RevealHexes(Request, frozen=True):
    hex: str = ""
    radius: int = 0


class HexesRevealed(Public, frozen=True):
    centre: Coord
    seen: KnownHex | None
    count: int


def hex_as_seen(game: Game, hex_: Hex) -> KnownHex:
    return as_seen(hex_, game.get(SETTLEMENTS.at(hex_.at)))


def known_hex(game: Game, at: Coord) -> KnownHex | None:
    """What the players' map has in a hex. Nothing in it tells a revealed hex from a lost party's sketch."""
    sketches = (KnownHex(each) for each in party_of(game).sketches if each.at == at)
    return game.get(KNOWN_HEXES.at(at)) or next(sketches, None)


def is_outdated(game: Game, hex_: Hex) -> bool:
    """Whether a hex has changed since the players last saw it."""
    charted = game.get(KNOWN_HEXES.at(hex_.at))
    return charted is not None and replace(charted, plots=None) != hex_as_seen(game, hex_)


def reveal_hex(game: Game, hex_: Hex, plots: Plots | None = None) -> None:
    """Copy a hex to the players' map as it is now. They keep its plots for as long as its terrain lasts."""
    people_at(game, hex_)
    before = game.get(KNOWN_HEXES.at(hex_.at))
    if plots is None and before and before.hex.terrain == hex_.terrain:
        plots = before.plots
    game.save(KNOWN_HEXES, replace(hex_as_seen(game, hex_), plots=plots))
    game.save(HEXES, replace(hex_, revealed=True))


@action(referee=True, bulk=True)
def reveal_hexes(game: Game, request: RevealHexes) -> Outcome:
    if not request.hex.strip() and party_of(game).believed:
        raise Refusal(
            "The party is lost, and revealing its hex would tell the players so. Name the hex to reveal, "
            "or press Find bearings under /party."
        )
    centre = require_hex(game, request.hex)
    hint = f"/hex reveal hex:{centre} radius:1"
    radius = limits.within(request.radius, 0, limits.RADIUS, "The radius", hint=hint)
    known = [hex_ for at in grid_of(game).within(centre, radius) if (hex_ := game.get(HEXES.at(at)))]
    if not known:
        raise Refusal(
            f"Hex {centre} is not on the map yet.", hint=f"/hex generate hex:{centre} radius:{radius}"
        )
    for hex_ in known:
        reveal_hex(game, hex_)
    return Outcome(public=HexesRevealed(centre, known_hex(game, centre), len(known)), final=True)

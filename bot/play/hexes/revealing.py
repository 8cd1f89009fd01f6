"""What the players know of the map, and adding to it."""

from bot.engine import Game, Outcome, Public, Refusal, Request, action
from bot.play.atlas.documents import HEXES, grid_of, party_of
from bot.play.atlas.hex_names import require_hex
from bot.play.known_map import known_hex, reveal_hex
from bot.rules import limits
from bot.rules.grid import Coord
from bot.rules.known_map import KnownHex


class RevealHexes(Request, frozen=True):
    hex: str = ""
    radius: int = 0


class HexesRevealed(Public, frozen=True):
    centre: Coord
    seen: KnownHex | None
    count: int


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

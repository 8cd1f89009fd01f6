"""What the players know of the map, and adding to it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.play.actions import Outcome, Public, Request, action
from bot.play.atlas import HEXES, SETTLEMENTS, grid_of, party_of
from bot.play.game import Game
from bot.play.hexes.finding import require_hex
from bot.play.people import people_at
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Hex


class RevealHexes(Request, frozen=True):
    hex: str = ""
    radius: int = 0


class Sight(Struct, frozen=True):
    """All that players may know of a revealed hex."""

    hex: Hex
    people: str = ""


class HexesRevealed(Public, frozen=True):
    centre: Coord
    sight: Sight | None
    count: int


def sight_of(game: Game, hex_: Hex) -> Sight:
    settlement = game.get(SETTLEMENTS.at(hex_.at))
    seen = Hex(at=hex_.at, terrain=hex_.terrain, river=hex_.river, name=hex_.name)
    return Sight(seen, settlement.in_words if settlement else "")


def players_sight(game: Game, at: Coord) -> Sight | None:
    """What the players' map has in a hex. Nothing in it tells a revealed hex from a lost party's sketch."""
    if (hex_ := game.get(HEXES.at(at))) and hex_.revealed:
        return sight_of(game, hex_)
    drawn = next((each for each in party_of(game).sketches if each.at == at), None)
    return Sight(Hex(at=at, terrain=drawn.terrain, river=drawn.river)) if drawn else None


def reveal_hex(game: Game, hex_: Hex) -> Hex:
    # Were its people rolled later, their turning up on the players' map would show where a lost party is.
    people_at(game, hex_)
    game.put(HEXES.at(hex_.at), revealed := replace(hex_, revealed=True))
    return revealed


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
    return Outcome(public=HexesRevealed(centre, players_sight(game, centre), len(known)), final=True)

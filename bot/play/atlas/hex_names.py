"""Which hex a user means: by its number, by its name, or the party's. The index of names is kept here."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal, Shelf
from bot.play.atlas.documents import HEXES, KNOWN_HEXES, SETTLEMENTS
from bot.play.atlas.dungeons import all_dungeons
from bot.play.situation import party_of
from bot.rules import Coord, either, limits, names, read_coord
from bot.rules.atlas.ground import Hex, Terrain
from bot.store.reader import Where

_MOST_NAMES = 200


class HexName(Struct, frozen=True):
    """An entry of the index of named hexes."""

    name: str
    at: Coord


# By first letter, then folded name, then hex, so that a name is found without reading the map.
HEX_NAMES = Shelf(
    "hex-name",
    HexName,
    key=lambda named: [*_name_folder(named.name), named.at],
    refers=lambda named: [HEXES.at(named.at)],
)


def find_hex(game: Game, typed: str) -> Coord | None:
    """The hex that was typed, or else the party's, if it has one. A player gets where it believes it is."""
    if not typed.strip():
        party = party_of(game)
        return party.at if game.sees_secrets else party.reckoned
    try:
        return read_coord(typed)
    except Refusal:
        if named := _find_named(game, typed[: limits.NAME_LENGTH]):
            return named
        raise


def require_hex(game: Game, typed: str) -> Coord:
    """`find_hex`, for a command that cannot do without one."""
    at = find_hex(game, typed)
    if at is None:
        raise Refusal("Say which hex, or place the party on the map first.", hint="/party hex:1010")
    return at


def named_like(game: Game, typed: str) -> list[HexName]:
    """Some of the hexes, dungeons and settlements that start with the same letter. For referees only."""
    letter = names.fold(typed)[:1]
    named = game.all(HEX_NAMES.at(*letter), _MOST_NAMES)
    named += [HexName(each.name, each.at) for each in all_dungeons(game) if each.at]
    for initial in {typed.strip()[:1], letter.upper()} if letter.isalpha() else ():
        for field in ("name", "castle.name"):
            settlements = game.search(SETTLEMENTS.at(), Where(field, initial, starts=True)).values()
            named += [HexName(name, each.at) for each in settlements for name in each.names]
    return list(dict.fromkeys(named))


def change_hex(game: Game, before: Hex, terrain: Terrain | None, name: str, note: str) -> Hex:
    """Store a changed hex, and keep the index of names in step. A new terrain takes away its landmark."""
    landmark = before.landmark if terrain in (None, before.terrain) else ""
    hex_ = replace(before, terrain=terrain or before.terrain, landmark=landmark, name=name, note=note)
    game.save(HEXES, hex_)
    if before.name:
        game.delete(HEX_NAMES.key_of(HexName(before.name, hex_.at)))
    if name:
        game.save(HEX_NAMES, HexName(name, hex_.at))
    return hex_


def _name_folder(name: str) -> tuple[str, str]:
    folded = names.fold(name)
    return folded[:1], folded


def _find_named(game: Game, typed: str) -> Coord | None:
    if not game.sees_secrets:
        # Only /map takes a hex from a player, and it is a bulk action.
        seen = game.all(KNOWN_HEXES.at())
        named = [HexName(name, each.hex.at) for each in seen for name in each.names]
    elif not (named := game.all(HEX_NAMES.at(*_name_folder(typed)), _MOST_NAMES)):
        named = named_like(game, typed)
    found = [each for each in named if names.fold(each.name) == names.fold(typed)]
    if not found and game.sees_secrets and not any(map(str.isdigit, typed)):
        found = names.candidates(typed, {names.fold(each.name): each for each in named})
    if len(hexes := {each.at: each.name for each in found}) > 1:
        choices = either([f"{at} ({name})" for at, name in hexes.items()][:5])
        raise Refusal(f"“{typed.strip()}” could be more than one hex. Give its number: {choices}.")
    return found[0].at if found else None

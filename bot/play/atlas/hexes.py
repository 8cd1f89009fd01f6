"""/hex: setting, rolling, revealing and showing hexes."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.play.atlas import documents
from bot.play.atlas.colour import COLOUR
from bot.play.atlas.dungeons import DUNGEONS, LEVELS, Dungeon, dungeons_in, open_dungeon
from bot.play.atlas.hex_names import change_hex, require_hex
from bot.play.atlas.known_map import ListedLair, is_charted, is_outdated, known_hex, listed_lairs, reveal_hex
from bot.play.atlas.new_hexes import ask_terrain, found_dungeon, hex_at, map_builder, roll_hexes, save_hexes
from bot.play.atlas.people import UNINHABITED, Household, Uninhabited, household_of, people_at
from bot.play.situation import Moves, moves_of, party_of
from bot.rules import Coord, limits, names
from bot.rules.atlas.charts import KnownHex
from bot.rules.atlas.ground import PLACES, Hex, Terrain, read_terrain
from bot.rules.atlas.settlements import Settlement

DUNGEON, NO_PLACE = "dungeon", "none"


class GenerateHexes(Request, frozen=True):
    hex: str
    radius: int


class SetHex(Request, frozen=True):
    hex: str = ""
    terrain: str = ""
    river: bool | None = None
    name: str = ""
    note: str = ""
    place: str = ""


class Census(Struct, frozen=True):
    """What a number of hexes hold."""

    hexes: int
    terrains: tuple[tuple[Terrain, int], ...]  # the commonest first
    rivers: int
    settlements: int


class HexesRolled(Secret, frozen=True):
    centre: Coord
    radius: int
    rolled: Census
    kept: int


def take_census(game: Game, hexes: Iterable[Hex]) -> Census:
    """Count some hexes by terrain, and those of them with a river or a settlement."""
    counted = list(hexes)
    return Census(
        len(counted),
        tuple(Counter(hex_.terrain for hex_ in counted).most_common()),
        sum(hex_.river for hex_ in counted),
        sum(bool(game.get(documents.SETTLEMENTS.at(hex_.at))) for hex_ in counted),
    )


class HexShown(Secret, frozen=True):
    hex: Hex
    settlement: Settlement | None
    household: Household | None
    lairs: tuple[ListedLair, ...]
    unrolled_lairs: int | None  # None if the hex's number has not been rolled
    dungeons: tuple[Dungeon, ...]
    party_here: bool
    party_lost: bool
    outdated: bool  # on the players' map
    may_visit: bool
    moves: Moves = ()  # the party's, if it is here


class HexChanged(Secret, frozen=True):
    shown: HexShown


@action(referee=True, when=anywhere, bulk=True)
def generate_hexes(game: Game, request: GenerateHexes) -> Outcome:
    """Roll the unknown hexes within a radius, and their people. Known ones stay as they are."""
    centre = require_hex(game, request.hex)
    hint = f"/hex generate hex:{centre} radius:5"
    radius = limits.within(request.radius, 0, limits.RADIUS, "The radius", hint=hint)
    coords = list(documents.grid_of(game).within(centre, radius))
    game.progress(f"Rolling up to {len(coords):,} hexes")
    rolled = roll_hexes(game, coords)
    for hex_ in rolled:
        people_at(game, hex_)
    report = HexesRolled(centre, radius, take_census(game, rolled), len(coords) - len(rolled))
    return Outcome(secret=report, reroll=bool(rolled))


@action(referee=True, when=anywhere)
def set_hex(game: Game, request: SetHex) -> Outcome:
    """Change a hex's terrain, river, name, note or place. An unknown hex is added first."""
    at = require_hex(game, request.hex)
    hint = f"/hex set hex:{at} terrain:woods name:Owl Wood"
    if request == SetHex(request.hex):
        raise Refusal("Say what to change: the terrain, river, name, note or place.", hint=hint)
    terrain = read_terrain(request.terrain, hint=hint) if request.terrain else None
    name = request.name and limits.tidy_name(request.name)
    note = limits.tidy_note(request.note)
    place = request.place and names.choose(request.place, [*PLACES, DUNGEON, NO_PLACE], "kind of place")
    before = hex_at(game, at, terrain=terrain, asking=request)
    name_now, note_now = documents.edited(before.name, name), documents.edited(before.note, note)
    hex_ = change_hex(game, before, terrain, name_now, note_now)
    if request.river is not None:
        builder = map_builder(game)
        (builder.add_river if request.river else builder.remove_river)(at)
        save_hexes(game, builder)
    _set_place(game, hex_, "" if place == DUNGEON else place, before.name)
    _set_dungeon(game, hex_, place, name)
    return Outcome(secret=HexChanged(describe_hex(game, hex_at(game, at))))


def _set_dungeon(game: Game, hex_: Hex, place: str, name: str) -> None:
    """Found or remove a hex's dungeon.

    It takes the name that is given with it. One that has rooms outlasts place:none.
    """
    there = dungeons_in(game, hex_.at) if place in (DUNGEON, NO_PLACE) else []
    if place == NO_PLACE:
        for dungeon in (each for each in there if not game.all(LEVELS.at(names.fold(each.name)), 1)):
            game.delete(DUNGEONS.key_of(dungeon))
    elif place == DUNGEON and documents.edited("", name):
        open_dungeon(game, name, hex_.at)
    elif place == DUNGEON and not there and not found_dungeon(game, hex_.at, game.dice):
        raise Refusal(
            "Give the dungeon a name.", hint=f"/hex set hex:{hex_.at} place:dungeon name:Owl Barrow"
        )


def _set_place(game: Game, hex_: Hex, place: str, former_name: str) -> None:
    key = documents.SETTLEMENTS.at(hex_.at)
    settlement = game.get(key)
    if place == NO_PLACE:
        game.delete(key)
        game.save(UNINHABITED, Uninhabited(hex_.at))
    elif place and (settlement is None or settlement.kind != place):
        game.put(key, Settlement(at=hex_.at, kind=place, name=hex_.name))
        game.delete(UNINHABITED.at(hex_.at))
        people_at(game, hex_)
    elif settlement and settlement.name == former_name:
        # A place that goes by its hex's name goes on doing so.
        game.put(key, settlement.renamed(hex_.name))


class RevealHexes(Request, frozen=True):
    hex: str = ""
    radius: int = 0


class HexesRevealed(Public, frozen=True):
    centre: Coord
    seen: KnownHex | None
    count: int


@action(referee=True, when=anywhere, bulk=True)
def reveal_hexes(game: Game, request: RevealHexes) -> Outcome:
    """Copy the known hexes within a radius to the players' map, for good."""
    if not request.hex.strip() and party_of(game).believed:
        raise Refusal(
            "The party is lost, and revealing its hex would tell the players so. Name the hex to reveal, "
            "or press Find bearings under /party."
        )
    centre = require_hex(game, request.hex)
    hint = f"/hex reveal hex:{centre} radius:1"
    radius = limits.within(request.radius, 0, limits.RADIUS, "The radius", hint=hint)
    known = [
        hex_
        for at in documents.grid_of(game).within(centre, radius)
        if (hex_ := game.get(documents.HEXES.at(at)))
    ]
    if not known:
        raise Refusal(
            f"Hex {centre} is not on the map yet.", hint=f"/hex generate hex:{centre} radius:{radius}"
        )
    for hex_ in known:
        reveal_hex(game, hex_)
    return Outcome(public=HexesRevealed(centre, known_hex(game, centre), len(known)), final=True)


class ShowHex(Request, frozen=True):
    hex: str = ""


class ListHexes(Request, frozen=True):
    search: str = ""


class HexLine(Struct, frozen=True):
    hex: Hex
    people: str
    lairs: int


class HexList(Secret, frozen=True):
    search: str
    lines: tuple[HexLine, ...]


def describe_hex(game: Game, hex_: Hex) -> HexShown:
    """All that the referee is told of a hex, with the party's moves if it is there."""
    settlement, party = game.get(documents.SETTLEMENTS.at(hex_.at)), party_of(game)
    lairs = documents.lairs_in(game, hex_.at)
    return HexShown(
        replace(hex_, revealed=is_charted(game, hex_)),
        settlement,
        household_of(game, settlement),
        listed_lairs(game, lairs),
        None if hex_.lair_count is None else documents.empty_lair_slots(hex_, lairs),
        tuple(dungeons_in(game, hex_.at)),
        party.at == hex_.at,
        party.believed is not None,
        is_outdated(game, hex_),
        settlement is not None and game.is_on(COLOUR),
        moves_of(game) if party.at == hex_.at else (),
    )


@action(referee=True, when=anywhere, view=True)
def show_hex(game: Game, request: ShowHex) -> Outcome:
    """Tell the referee what is in a hex, or ask what an unknown one is."""
    at = require_hex(game, request.hex)
    hex_ = game.get(documents.HEXES.at(at))
    if hex_ is None:
        raise ask_terrain(at, request)
    return Outcome(secret=describe_hex(game, hex_))


@action(referee=True, when=anywhere, view=True, bulk=True)
def list_hexes(game: Game, request: ListHexes) -> Outcome:
    """List the known hexes in order, or only those that match every word of a search."""
    search = limits.tidy_name(request.search, "A search") if request.search.strip() else ""
    people = {each.at: each.in_words for each in game.all(documents.SETTLEMENTS.at())}
    lairs = Counter(lair.at for lair in game.all(documents.LAIRS.at()) if not lair.cleared)
    charted = {known.hex.at for known in game.all(documents.KNOWN_HEXES.at())}
    hexes = sorted(
        (replace(each, revealed=each.at in charted) for each in game.all(documents.HEXES.at())),
        key=lambda hex_: hex_.at,
    )
    lines = (HexLine(hex_, people.get(hex_.at, ""), lairs[hex_.at]) for hex_ in hexes)
    words = names.fold(search).split()
    return Outcome(secret=HexList(search, tuple(line for line in lines if _has_all(line, words))))


def _has_all(line: HexLine, words: list[str]) -> bool:
    if not words:
        return True
    hex_ = line.hex
    marks = {"river": hex_.river, "revealed": hex_.revealed, "lairs": line.lairs}
    said = [str(hex_.at), hex_.terrain, hex_.name, hex_.note, line.people]
    text = names.fold(" ".join(said + [word for word, applies in marks.items() if applies]))
    return all(word in text for word in words)

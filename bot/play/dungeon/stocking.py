"""Stocking a room, a level or something special."""

from typing import Literal

from msgspec.structs import replace

from bot.engine import Confirmable, Game, Outcome, Question, Refusal, action, anywhere, confirm
from bot.play import atlas
from bot.play.dungeon.rooms import key_of, room_outcome
from bot.play.dungeon.stocker import Stocker, read_monster, with_maps_placed
from bot.play.situation import Floor, situation_of
from bot.rules import candidates, fold, limits
from bot.rules.dungeon.features import orc_base, trove
from bot.rules.dungeon.purchase import MethodName, typed_budget
from bot.rules.dungeon.rooms import LAST_NUMBER, Room, read_label

Special = Literal["orc base", "trove"]
Buying = Literal["now", "on entry"]


class Stocking(Confirmable, frozen=True, kw_only=True):
    """A request that stocks rooms, and may have to ask first."""

    level: int | None = None
    dungeon: str = ""
    founds: bool = False  # the referee was asked, and means a new dungeon


class StockRoom(Stocking, frozen=True, kw_only=True):
    room: str = ""
    method: MethodName | None = None
    points: float | None = None
    monster: str = ""


class StockLevel(Stocking, frozen=True, kw_only=True):
    rooms: int
    first: int = 1
    method: MethodName | None = None
    monster: str = ""
    creatures: Buying = "now"
    hex: str = ""
    only_new: bool = False


class StockSpecial(Stocking, frozen=True, kw_only=True):
    kind: Special | None = None
    room: str = ""
    tribe: str = ""


@action(referee=True, when=anywhere)
def stock_room(game: Game, request: StockRoom) -> Outcome:
    """Stock one room, by default the next number. Given points or a monster, it is sure to be occupied."""
    floor = floor_to_stock(game, request)
    stocker, monster = Stocker(game, floor, request.method), read_monster(game, request.monster)
    budget = None if request.points is None else typed_budget(stocker.method.method, request.points)
    room = _room_to_stock(game, floor, request)
    check = None if budget or monster else stocker.check()
    if not budget and (check is None or check.occupied):
        budget = stocker.budget()
    room = stocker.stock(room, budget, monster)
    game.save(atlas.ROOMS, room)
    atlas.make_current(game, floor)
    onward = StockRoom(level=floor.level, dungeon=floor.dungeon, method=request.method)
    return room_outcome(game, room, check=check, next_room=onward, reroll=True)


@action(referee=True, when=anywhere, bulk=True)
def stock_level(game: Game, request: StockLevel) -> Outcome:
    """Stock a run of numbered rooms, and show the level's key. Ask before stocking over any."""
    hint = "/stock level level:1 rooms:20"
    count = limits.within(request.rooms, 1, limits.ROOMS_A_CALL, "The number of rooms", hint=hint)
    first = limits.within(request.first, 0, LAST_NUMBER - count + 1, "The first room's number", hint=hint)
    floor, monster = floor_to_stock(game, request), read_monster(game, request.monster)
    place_dungeon(game, floor, request.hex, request)
    rooms = _rooms_to_stock(game, floor, range(first, first + count), request)
    if request.method:
        game.save(atlas.LEVELS, replace(atlas.level_of(game, floor), method=request.method))
    stocker, later = Stocker(game, floor), request.creatures == "on entry"
    for room in rooms:
        game.save(atlas.ROOMS, stocker.roll(room, monster, later=later))
    atlas.make_current(game, floor)
    key = replace(
        key_of(game, floor), stocked=len(rooms), method=stocker.method.method, skipped=count - len(rooms)
    )
    return Outcome(secret=key, reroll=True)


@action(referee=True, when=anywhere)
def stock_special(game: Game, request: StockSpecial) -> Outcome:
    """Place an orc base or a trove. Whichever of its kind, level and room is left out is rolled."""
    tribe = limits.tidy_name(request.tribe, "A tribe's name") if request.tribe else ""
    if tribe and request.kind == "trove":
        raise Refusal("Only an orc base has a tribe.", hint="/stock special kind:trove")
    floor = floor_to_stock(game, request)
    atlas.make_current(game, floor)  # the one asked for, and not a rolled one
    if request.level is None and not request.room:
        levels = sorted(level.level for level in game.all(atlas.LEVELS.at(fold(floor.dungeon))))
        floor = Floor(floor.dungeon, game.dice.pick(levels or [floor.level]))
    bare = (
        []
        if request.room
        else [room for room in atlas.rooms_on(game, floor) if room.bare and not room.passage]
    )
    room = game.dice.pick(bare).blank() if bare else _room_to_stock(game, floor, request)
    kinds: list[Special] = (
        [request.kind] if request.kind else ["orc base"] if tribe else ["orc base", "trove"]
    )
    if game.dice.pick(kinds) == "orc base":
        room = orc_base(room, tribe, game.book, game.dice)
    else:
        stocker = Stocker(game, floor)
        room = stocker.stock(trove(room, game.book, game.dice), stocker.budget())
    room = with_maps_placed(game, room)
    game.save(atlas.ROOMS, room)
    return room_outcome(game, room, reroll=True)


def floor_to_stock(game: Game, request: Stocking) -> Floor:
    """The level that a request means.

    A new name founds a dungeon, so one that looks like a slip is asked about.
    """
    typed = request.dungeon.strip()
    if typed and not request.founds and game.get(atlas.DUNGEONS.at(fold(typed))) is None:
        typed = limits.tidy_name(typed, "A dungeon's name")
        if near := candidates(
            typed, {fold(dungeon.name): dungeon.name for dungeon in atlas.all_dungeons(game)}
        ):
            answers = {f"Use {name}": replace(request, dungeon=name) for name in near}
            answers["Start a new dungeon"] = replace(request, founds=True)
            raise Question(f"There is no dungeon called “{typed}” yet. Which do you mean?", answers)
    return atlas.open_floor(game, typed, request.level)


def place_dungeon(game: Game, floor: Floor, typed: str, asking: Stocking) -> None:
    """Put a dungeon in the hex that was typed, if one was."""
    if typed.strip():
        atlas.open_dungeon(
            game, floor.dungeon, atlas.hex_at(game, atlas.require_hex(game, typed), asking=asking).at
        )


def _room_to_stock(game: Game, floor: Floor, request: StockRoom | StockSpecial) -> Room:
    label = read_label(request.room or str(atlas.level_of(game, floor).highest + 1))
    room = atlas.get_room(game, floor, label)
    again = replace(request, room=label, level=floor.level, dungeon=floor.dungeon)
    if room is None:
        if (
            (here := atlas.get_room(game, floor, atlas.room_of_party(game, floor)))
            and here.has_doors
            and situation_of(game).walking
        ):
            warning = (
                f"The party is walking this level, which has no room {label}. "
                "A new one has no way in until /room link gives it a door."
            )
            confirm(again, warning, "Add it")
        return atlas.new_room(game, floor, label)
    if room.locked:
        unlock = f"/room set room:{room.label} level:{floor.level} locked:False"
        raise Refusal(f"Room {room.label} is locked, so it cannot be stocked over.", hint=unlock)
    warning = (
        f"Level {floor.level} of {floor.dungeon} has a room {room.label} already. "
        "Stocking over it replaces its monsters and treasure, and keeps its note and doors."
    )
    confirm(again, warning, "Stock over it", stakes=room)
    return room.blank()


def _rooms_to_stock(game: Game, floor: Floor, numbers: range, request: StockLevel) -> list[Room]:
    found = {str(number): atlas.get_room(game, floor, str(number)) for number in numbers}
    existing = [room for room in found.values() if room]
    if existing and not request.only_new:
        again = replace(request, level=floor.level, dungeon=floor.dungeon)
        confirm(
            again,
            f"Level {floor.level} of {floor.dungeon} has {len(existing):,} of those rooms already. Stocking "
            "over them replaces monsters and treasure, and keeps notes, doors and locked rooms.",
            "Stock over them",
            stakes=existing,
            others={"Only the new rooms": replace(again, only_new=True)}
            if len(existing) < len(found)
            else {},
        )
    rooms = [
        room.blank() if room else atlas.new_room(game, floor, label)
        for label, room in found.items()
        if room is None or not (room.locked or request.only_new)
    ]
    if not rooms:
        raise Refusal("All of those rooms are locked or stocked already, so there is nothing to do.")
    return rooms

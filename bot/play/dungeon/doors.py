"""The doors between rooms."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.actions import Outcome, Secret, action
from bot.engine.game import Game
from bot.play.atlas.dungeons import find_floor, remember
from bot.play.atlas.rooms import ROOMS, InRoom, find_room, floor_of, get_room, room_on
from bot.rules.dungeon.rooms import MOST_EXITS, Door, Exit, Room
from bot.rules.errors import Refusal

Link = Literal["open", "locked", "secret", "none"]


class LinkRooms(InRoom, frozen=True, kw_only=True):
    to: str  # one label, or several with commas between
    door: Link = "open"
    to_level: int | None = None


class Linked(Secret, frozen=True):
    room: Room


@action(referee=True)
def link_rooms(game: Game, request: LinkRooms) -> Outcome:
    here = find_room(game, request)
    far_level = here.level if request.to_level is None else request.to_level
    far_floor = find_floor(game, request.dungeon, far_level)
    door = None if request.door == "none" else request.door
    several = "," in request.to and not get_room(game, far_floor, request.to)
    labels = [label for label in request.to.split(",") if label.strip()] if several else []
    for label in labels or [request.to]:
        here = _link(game, here, room_on(game, far_floor, label), door)
    game.save(ROOMS, here)
    remember(game, floor_of(here))
    return Outcome(secret=Linked(here))


def _link(game: Game, here: Room, there: Room, door: Door | None) -> Room:
    if here.address == there.address:
        raise Refusal("A door joins two different rooms.", hint="/room link room:1 to:2")
    if door is None and all(way.to != there.address for way in here.exits):
        raise Refusal(f"There is no door between rooms {here.label} and {there.label} to remove.")
    game.save(ROOMS, _with_door(there, here, door))
    return _with_door(here, there, door)


def _with_door(room: Room, to: Room, door: Door | None) -> Room:
    exits = [way for way in room.exits if way.to != to.address]
    if door and len(exits) == MOST_EXITS:
        raise Refusal(f"Room {room.label} has {MOST_EXITS} doors already, which is the most there can be.")
    return replace(room, exits=(*exits, Exit(to.address, door)) if door else tuple(exits))

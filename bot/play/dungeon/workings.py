"""What finding and opening do to a room, whether a search, a thief or a spell is behind them."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from bot.engine import Game, Public
from bot.play.atlas import KNOWN_ROOMS, ROOMS, get_room, room_key
from bot.play.dungeon.entering import room_as_seen, ways_from
from bot.play.dungeon.events import LockGives, MindsFelt, RoomSearched, WaySeen, way_seen
from bot.play.magic import WORKINGS
from bot.play.party import conditions_of, standing
from bot.play.situation import situation_of
from bot.rules import Refusal, has_moods
from bot.rules.dungeon.rooms import Address, Exit, Room, Trap
from bot.rules.magic.effects import Dose, Working

RoomWorking = Callable[[Game, Room], Public]


def learn_traps(game: Game, room: Room) -> list[str]:
    """Put a room's unknown traps on the party's map, and name them."""
    known = room_as_seen(game, room)
    traps = room.traps_unknown(known.traps, [each.to for each in known.exits])
    game.save(KNOWN_ROOMS, replace(known, traps=(*known.traps, *(each.name for each in traps))))
    return list(map(trap_in_words, traps))


def trap_in_words(trap: Trap) -> str:
    """What players are told that a trap is. A file's words for one are the referee's to read out."""
    return trap.name if trap.effect else "a trap"


def learn_doors(game: Game, room: Room, doors: Iterable[Exit]) -> tuple[WaySeen, ...]:
    """Put some secret doors on the party's map, and give them as they look."""
    seen = []
    for way in doors:
        game.save(KNOWN_ROOMS, room_as_seen(game, room).learning(way))
        seen.append(way_seen(room, way))
    return tuple(seen)


def with_door_changed(game: Game, room: Room, to: Address, **changes: object) -> Room:
    """Change a door on both its sides, and on the party's map. Gives the room as it is then."""
    for here, there in ((game.get(room_key(room.dungeon, to)), room.address), (room, to)):
        if here and (way := here.exit_to(there)):
            room = game.save(ROOMS, here.with_exit(replace(way, **changes)))
    game.save(KNOWN_ROOMS, room_as_seen(game, room))
    return room


def _find_traps(game: Game, room: Room) -> Public:
    return RoomSearched(things=tuple(learn_traps(game, room)), by_magic=True)


def _find_doors(game: Game, room: Room) -> Public:
    known = room_as_seen(game, room)
    return RoomSearched(
        learn_doors(game, room, (way for way in room.exits if not known.exit_to(way.to))), by_magic=True
    )


def _find_minds(game: Game, room: Room) -> Public:
    known = room_as_seen(game, room)
    beyond = (
        (way, game.get(room_key(room.dungeon, way.to)))
        for way in ways_from(game, room)
        if known.exit_to(way.to) and way.to.level == room.level
    )
    return MindsFelt(tuple(way_seen(room, way) for way, there in beyond if there and _thinks(game, there)))


def _thinks(game: Game, room: Room) -> bool:
    """Whether a room has a mind in it. Points that are yet to be spent are taken to buy one."""
    creatures = (game.bestiary.get(each.creature) for each in room.living.values())
    return (
        room.on_entry is not None
        or room.strangers
        or any(each and has_moods(each, game.book) for each in creatures)
    )


def _open(game: Game, room: Room) -> Public:
    """Open the door that last held, or else any that is known to be stuck or locked, or else a chest."""
    known, visit = room_as_seen(game, room), situation_of(game).visit
    shut = (
        way
        for way in room.exits
        if (copy := known.exit_to(way.to))
        and (way.state == "stuck" or (way.is_locked and copy.door == "locked"))
    )
    if way := min(shut, key=lambda way: not visit or way.to != visit.walk.blocked, default=None):
        with_door_changed(game, room, way.to, state="opened")
        return LockGives(way_seen(room, way), "spell")
    if room.has_treasure and room.cache and room.cache.kept == "locked" and not room.cache.found:
        game.save(ROOMS, replace(room, cache=replace(room.cache, found=True)))
        return LockGives(None, "spell")
    raise Refusal("The party knows of nothing here that is stuck or locked. Nothing is spent.")


_IN_A_ROOM: dict[Working, RoomWorking] = {
    "find traps": _find_traps,
    "find doors": _find_doors,
    "find minds": _find_minds,
    "open": _open,
}


def _where_the_party_is(working: RoomWorking, game: Game, dose: Dose) -> Public | None:
    visit = situation_of(game).visit
    room = get_room(game, visit.floor, visit.room) if visit and visit.room else None
    return working(game, room) if room else None


for _does, _working in _IN_A_ROOM.items():
    WORKINGS[_does] = partial(_where_the_party_is, _working)


def sensed_in(game: Game, room: Room) -> list[Public]:
    """What the spells that characters are under tell of a room that they have just come into."""
    senses = dict.fromkeys(one.senses for each in standing(game) for one in conditions_of(game, each, None))
    found = (working(game, room) for does, working in _IN_A_ROOM.items() if does in senses)
    return [each for each in found if each not in (RoomSearched(by_magic=True), MindsFelt(()))]

"""What a level's monsters can tell the party of it, and what that does for the party."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, action, anywhere
from bot.play.atlas import KNOWN_ROOMS, ROOMS, known_room, room_key
from bot.play.dungeon.entering import room_as_seen, ways_from
from bot.play.dungeon.events import RoomSearched, way_seen
from bot.play.dungeon.workings import learn_doors, learn_traps, trap_in_words
from bot.rules import either, fold
from bot.rules.bestiary import are_friends
from bot.rules.dungeon.charts import Hearsay
from bot.rules.dungeon.fitting import reachable
from bot.rules.dungeon.rooms import Address, Exit, Room
from bot.rules.talk.attitudes import TALK_FIGURES
from bot.rules.talk.parley import Matter


class MapHearsay(Request, frozen=True):
    """What Reveal does for something that was told in a room: it goes on the party's map."""

    dungeon: str
    told_in: Address
    heard: Hearsay


class Told(NamedTuple):
    """One true thing, with the words for a line's blanks, and the request that puts it on the map."""

    about: Matter
    what: str = ""
    where: str = ""
    mapping: Request | None = None


def tell_of_level(game: Game, here: Room, creature: str, matters: Sequence[Matter]) -> Told | None:
    """Tell the nearest thing of these sorts that the party does not know. Nothing is written.

    Rooms that the referee has locked are left out, and so are monsters in hiding.
    """
    known, heard = room_as_seen(game, here), {(each.of, each.about) for each in _heard_on_level(game, here)}
    door = next((way for way in here.exits if not known.exit_to(way.to)), None)
    if door and "door" in matters:
        mapping = MapHearsay(here.dungeon, here.address, Hearsay(door.to, "door"))
        return Told("door", way_seen(here, door).as_found, mapping=mapping)

    def ways(room: Room) -> Iterator[Exit]:
        on_level = (way for way in ways_from(game, room) if way.to.level == here.level)
        return (way for way in on_level if way.door != "secret" or room_as_seen(game, room).exit_to(way.to))

    nearby = reachable(here, lambda to: game.get(room_key(here.dungeon, to)), ways)
    for room, route in islice(nearby, game.book[TALK_FIGURES].rooms_known):
        for hearsay, what in () if room.locked else _to_tell(game, room, creature):
            if hearsay.about in matters and (hearsay.of, hearsay.about) not in heard:
                return Told(
                    hearsay.about,
                    what,
                    _the_way(here, route),
                    MapHearsay(here.dungeon, here.address, hearsay),
                )
    return None


def _to_tell(game: Game, room: Room, creature: str) -> Iterator[tuple[Hearsay, str]]:
    known, at = known_room(game, room.dungeon, room.address), room.address
    traps = room.traps_unknown(known.traps if known else (), ())
    yield from ((Hearsay(at, "trap", room.space), trap_in_words(trap)) for trap in traps[:1])
    friends = any(are_friends(creature, each.creature, game.book) for each in room.in_sight)
    if room.hides_treasure and room.cache:
        yield Hearsay(at, "hoard", room.space), room.cache.where
    if known:
        return
    who = either([each.in_words(game.bestiary) for each in room.in_sight], "and")
    kinds = ((each.count, game.bestiary.get(each.creature)) for each in room.in_sight)
    monsters = tuple((count, kind.noun(count)) for count, kind in kinds if kind)
    if room.has_treasure and not (room.hides_treasure or friends):
        where = room.cache.where if room.cache else f"kept by {who}" if who else "for the taking"
        yield Hearsay(at, "hoard", room.space, monsters), where
    if who:
        yield Hearsay(at, "friends" if friends else "monsters", room.space, monsters), who
    if "down" in room.stairs:
        yield Hearsay(at, "stairs", room.space), ""


@action(referee=True, when=anywhere)
def map_hearsay(game: Game, request: MapHearsay) -> Outcome:
    """Mark what was told, and let the party find it: at once, or for a trap once it has been in the room."""
    heard = request.heard
    here, room = (game.get(room_key(request.dungeon, at)) for at in (request.told_in, heard.of))
    if not (here and room):
        raise Refusal("What they told of is no longer there, so it has not been posted.")
    if heard.about == "door":
        learn_doors(game, here, filter(None, [here.exit_to(heard.of)]))
        return Outcome()
    known = room_as_seen(game, here)
    game.save(KNOWN_ROOMS, replace(known, heard=(*known.heard, heard)))
    if heard.about == "hoard" and room.hides_treasure and room.cache:
        game.save(ROOMS, replace(room, cache=replace(room.cache, found=True)))
    if heard.about == "trap" and known_room(game, room.dungeon, room.address):
        learn_traps(game, room)
    return Outcome()


def _the_way(here: Room, route: Sequence[Exit]) -> str:
    first = way_seen(here, route[0]).name
    return f"beyond the {first}, {len(route)} rooms on" if route[1:] else f"just beyond the {first}"


def _heard_on_level(game: Game, room: Room) -> Iterator[Hearsay]:
    known = game.search(KNOWN_ROOMS.at(fold(room.dungeon), room.level)).values()
    return (hearsay for each in known for hearsay in each.heard)


def as_was_told(game: Game, room: Room) -> list[Public]:
    """Find the traps of a room that the party has just come to, if it was warned of them."""
    has_trap = room.traps_unknown((), ())
    if not (
        has_trap
        and any((each.of, each.about) == (room.address, "trap") for each in _heard_on_level(game, room))
    ):
        return []
    return [RoomSearched(things=tuple(learn_traps(game, room)))]

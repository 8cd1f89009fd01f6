"""Going through one exit: its door, any trap on the way, and the time that it takes."""

from msgspec.structs import replace

from bot.engine import Game, Refusal
from bot.play.atlas import KNOWN_ROOMS, room_key
from bot.play.dungeon.crawl import Crawl
from bot.play.dungeon.entering import room_as_seen, ways_from
from bot.play.dungeon.events import DoorHolds, LockGives, LockHolds, Opener, way_seen
from bot.play.dungeon.making import HELD_KEYS, HeldKey
from bot.play.dungeon.workings import with_door_changed
from bot.play.party import standing
from bot.rules.dungeon.rooms import Address, DoorState, Exit
from bot.rules.dungeon.walking import WALKING_RULINGS, chance_to_force
from bot.rules.party.characters import level_or_first
from bot.rules.party.thieves import best_thief, skills_of

_MOST_HEAVES = 12


def known_way(crawl: Crawl, to: Address) -> Exit:
    """The exit from the party's room to another. One that the party does not know of is refused."""
    ways = (way for way in ways_from(crawl.game, crawl.room) if way.to == to and crawl.known.exit_to(to))
    if (way := next(ways, None)) is None:
        raise Refusal("The party knows no such way from here now. Nothing has changed.", hint="/status")
    return way


def go_through(crawl: Crawl, way: Exit, by: Opener | None = None) -> bool:
    """Take the party through an exit. False if it is stopped, and is still where it was."""
    game, here = crawl.game, crawl.room
    if not _open(crawl, way, by):
        return False
    way = crawl.room.exit_to(way.to) or way
    crosses_room = way.to != crawl.walk.came_from
    if not (crawl.gets_past(here.trap if crosses_room else None) and crawl.gets_past(way.trap)):
        return False
    stairs = game.book[WALKING_RULINGS].stairs_feet if here.space and way.to.level != here.level else 0
    feet = way.feet or stairs or crawl.a_turn
    if not crawl.spend(feet):
        crawl.walk = replace(crawl.walk, feet=crawl.walk.feet - feet)
        return False
    crawl.learn(crawl.known.learning(way, walked=True))
    there = game.get(room_key(here.dungeon, way.to))
    assert there
    back = next((each for each in ways_from(game, there) if each.to == here.address), None)
    if back:
        known = room_as_seen(game, there).learning(back, walked=True)
        avoided = (way.trap.name,) if way.trap and way.trap.name in crawl.known.traps else ()
        game.save(KNOWN_ROOMS, replace(known, traps=tuple(dict.fromkeys(known.traps + avoided))))
    heard = any(isinstance(each, LockGives) and each.noisy for each in crawl.events)
    crawl.events = [
        _from_beyond(each, back) if isinstance(each, LockGives) else each for each in crawl.events
    ]
    crawl.arrive(there, back.heading if back else None, heard=heard)
    return True


def _from_beyond(opened: LockGives, back: Exit | None) -> LockGives:
    """A door that was got open, as it looks from the next room. From further on it has no direction."""
    heading = back.heading if back and not opened.behind else None
    return replace(opened, way=opened.way and replace(opened.way, heading=heading), behind=True)


def _open(crawl: Crawl, way: Exit, by: Opener | None) -> bool:
    if way.is_locked:
        return _unlock(crawl, way, by)
    seen, state = way_seen(crawl.room, way), way.state
    if state == "untried" and seen.opening in ("door", "portcullis") and way.door == "open":
        sticks = seen.opening == "portcullis" or crawl.tries(
            "sticks", crawl.game.book[WALKING_RULINGS].door_sticks
        )
        _set_state(crawl, way, state := "stuck" if sticks else "opened")
    if state != "stuck":
        return True
    # Forcing is free, so only the first heave matters, and one press makes as many as it takes.
    chance = chance_to_force(standing(crawl.game), crawl.game.book)
    heaves = (heave for heave in range(_MOST_HEAVES if by == "force" else 0) if crawl.tries("force", chance))
    if (failed := next(heaves, None)) is None:
        return _holds(crawl, way)
    _set_state(crawl, way, "opened")
    crawl.events.append(LockGives(seen, "force", noisy=failed > 0))
    return True


def _unlock(crawl: Crawl, way: Exit, by: Opener | None) -> bool:
    room = crawl.room
    crawl.learn(crawl.known.learning(way))
    if way.key_in and crawl.game.get(HELD_KEYS.key_of(HeldKey(room.dungeon, room.level, way.key_in))):
        by = "key"
    elif by not in ("thief", "axe"):
        return _holds(crawl, way)
    elif by == "thief" and not _is_picked(crawl, way):
        return False
    _set_state(crawl, way, "opened")
    crawl.events.append(LockGives(way_seen(room, way), by, noisy=by == "axe"))
    return by != "axe" or crawl.make_noise()


def _holds(crawl: Crawl, way: Exit) -> bool:
    crawl.events.append(DoorHolds(way_seen(crawl.room, way), way.is_locked))
    crawl.walk = replace(crawl.walk, blocked=way.to)
    return False


def _set_state(crawl: Crawl, way: Exit, state: DoorState) -> None:
    crawl.room = with_door_changed(crawl.game, crawl.room, way.to, state=state)


def may_pick(game: Game, way: Exit) -> bool:
    """Whether the party has a thief who has yet to try a lock at their level.

    With no classes known, it may.
    """
    party = standing(game)
    if thief := best_thief(party, game.book, for_a_lock=True):
        return way.defied is None or way.defied < level_or_first(thief)
    return not any(each.role for each in party)


def _is_picked(crawl: Crawl, way: Exit) -> bool:
    """Roll for the party's thief. A lock that holds is proof against them until their next level."""
    game = crawl.game
    if not may_pick(game, way):
        raise Refusal("No thief here can try that lock now. Nothing has changed.", hint="/status")
    thief = best_thief(standing(game), game.book, for_a_lock=True)
    if thief is None or crawl.tries("pick the lock", skills_of(thief, game.book).locks):
        return True
    crawl.room = with_door_changed(game, crawl.room, way.to, defied=level_or_first(thief))
    crawl.events.append(LockHolds(thief.name, way_seen(crawl.room, way)))
    crawl.walk = replace(crawl.walk, blocked=way.to)
    return False

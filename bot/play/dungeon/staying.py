"""What the party does without leaving its room: listen, search, rest, loot and fight."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, action, run_within
from bot.play.atlas.rooms import ROOMS, room_key
from bot.play.dungeon.crawl import Crawl, TakesTime
from bot.play.dungeon.events import CrawlNews, LockGives, RoomSearched, SoundsHeard, way_seen
from bot.play.dungeon.levels import HELD_KEYS, HeldKey
from bot.play.dungeon.rooms import room_foes, room_origin
from bot.play.dungeon.scene import InScene, require_room, standing, wanderers_left
from bot.play.dungeon.visits import ways_from
from bot.play.fight.joining import StartFight
from bot.play.ledger.results import take_loot
from bot.rules.dungeon.meetings import sound_from
from bot.rules.dungeon.rooms import Address, Exit
from bot.rules.dungeon.walking import chance_to_find_door, chance_to_hear
from bot.rules.encounters.approach import Surprise
from bot.rules.foes import Foes


class ListenAtDoors(InScene, frozen=True, kw_only=True):
    """At every way out that the party knows of."""


class SearchRoom(TakesTime, frozen=True, kw_only=True):
    """A turn finds all that is hidden but secret doors, each of which is rolled for."""


class LetThemFind(InScene, frozen=True, kw_only=True):
    """The players have worked it out: a secret door, or with none the traps."""

    door: Address | None = None


class RestATurn(InScene, frozen=True, kw_only=True):
    pass


class LootRoom(InScene, frozen=True, kw_only=True):
    pass


class FightHere(InScene, frozen=True, kw_only=True):
    """With the wanderers if there are any, or else with the room's own monsters."""


@action(referee=True)
def listen_at_doors(game: Game, request: ListenAtDoors) -> Outcome:
    crawl = Crawl(game, *require_room(game, request))
    room, known, chance = crawl.room, crawl.known, chance_to_hear(standing(game), game.book)
    ways = [way for way in ways_from(game, room) if known.exit_to(way.to) and way.to.level == room.level]
    # Every way is rolled for, so that the dice say nothing of what is there.
    heard = [(way, game.get(room_key(room.dungeon, way.to))) for way in ways if crawl.tries("listen", chance)]
    sounds = ((way_seen(room, way), sound_from(beyond, game.book)) for way, beyond in heard if beyond)
    crawl.events.append(SoundsHeard(tuple(each for each in sounds if each[1])))
    return crawl.outcome()


@action(referee=True)
def search_room(game: Game, request: SearchRoom) -> Outcome:
    crawl = Crawl(game, *require_room(game, request))
    crawl.require_light(request)
    room, known, chance = crawl.room, crawl.known, chance_to_find_door(standing(game), game.book)
    hidden = [way for way in room.exits if not known.exit_to(way.to)]
    doors = [way for way in hidden if crawl.tries("secret door", chance)]
    cache = room.cache if room.has_treasure and not known.searched else None
    things = [f"treasure {cache.where}"] if cache and cache.kept == "hidden" else []
    crawl.learn(replace(known, searched=True))
    _find(crawl, doors, [*things, *_traps_found(crawl), *_key_taken(crawl)])
    crawl.spend(crawl.a_turn)
    return crawl.outcome()


@action(referee=True)
def let_them_find(game: Game, request: LetThemFind) -> Outcome:
    crawl = Crawl(game, *require_room(game, request))
    doors = [way for way in crawl.room.exits if way.to == request.door and not crawl.known.exit_to(way.to)]
    traps = [] if request.door else _traps_found(crawl)
    if not (doors or traps):
        raise Refusal("They have found that already. Nothing has changed.")
    _find(crawl, doors, traps)
    return crawl.outcome()


@action(referee=True)
def rest_a_turn(game: Game, request: RestATurn) -> Outcome:
    crawl = Crawl(game, *require_room(game, request))
    crawl.events.append(CrawlNews("rested"))
    crawl.spend(crawl.a_turn)
    crawl.walk = replace(crawl.walk, since_rest=0)
    return crawl.outcome()


@action(referee=True)
def loot_room(game: Game, request: LootRoom) -> Outcome:
    crawl = Crawl(game, *require_room(game, request))
    room = crawl.room
    if not room.has_treasure:
        raise Refusal("That is already looted. Nothing has changed.")
    for trap in (room.trap, room.cache.trap if room.cache else None):
        crawl.gets_past(trap)
    if room.cache and room.cache.kept == "locked":
        has_thief = any(each.role == "thief" for each in standing(game))
        crawl.events.append(LockGives(None, "thief" if has_thief else "axe"))
        if not has_thief:
            crawl.make_noise()
    if key := _key_taken(crawl):
        crawl.events.append(RoomSearched(things=tuple(key)))
    crawl.loot = take_loot(game, Foes("", 0, room_origin(room, None)))
    crawl.room = game.get(room_key(room.dungeon, room.address)) or room
    return crawl.outcome()


@action(referee=True)
def fight_here(game: Game, request: FightHere) -> Outcome:
    room, walk = require_room(game, request)
    wanderers, meeting = wanderers_left(game, walk), None if walk.fought else walk.meeting
    if room.hidden and not wanderers:
        room = game.save(ROOMS, replace(room, hidden=()))
    if not (foes := wanderers or room_foes(game, room)):
        raise Refusal("No monsters are left here.", hint="/status")
    surprise = meeting.surprise if meeting and bool(meeting.wanderers) == bool(wanderers) else Surprise()
    return run_within(game, StartFight(foes, revealed=True, surprise=surprise))


def _find(crawl: Crawl, doors: list[Exit], things: list[str]) -> None:
    for way in doors:
        crawl.learn(crawl.known.learning(way))
    crawl.events.append(RoomSearched(tuple(way_seen(crawl.room, way) for way in doors), tuple(things)))


def _traps_found(crawl: Crawl) -> list[str]:
    known = crawl.known
    traps = crawl.room.traps_unknown(known.traps, [each.to for each in known.exits])
    crawl.learn(replace(known, traps=(*known.traps, *(each.name for each in traps))))
    # A file's words for a trap are the referee's to read out.
    return [each.name if each.effect else "a trap" for each in traps]


def _key_taken(crawl: Crawl) -> list[str]:
    room = crawl.room
    if not room.key:
        return []
    crawl.game.save(HELD_KEYS, HeldKey(room.dungeon, room.level, room.label))
    crawl.save_room(replace(room, key=""))
    return [room.key]

"""What the party does without leaving its room: listen, search, wait, loot, fight and flee."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Question, Refusal, Request, action, run_within
from bot.play.atlas import LEVELS, ROOMS, OnFloor, find_floor, level_of, make_current, open_dungeon, room_key
from bot.play.dungeon.crawl import Crawl, TakesTime
from bot.play.dungeon.entering import room_foes, room_origin, ways_from
from bot.play.dungeon.events import (
    CrawlNews,
    LockGives,
    LockHolds,
    PrizeTaken,
    RoomSearched,
    SoundsHeard,
    TrapRemoved,
    TurnsPass,
    way_seen,
)
from bot.play.dungeon.making import HELD_KEYS, HeldKey
from bot.play.dungeon.scene import InScene, wanderers_left
from bot.play.dungeon.workings import learn_doors, learn_traps, trap_in_words
from bot.play.fight import Flee, ShowFight, StartFight, require_fight
from bot.play.ledger import loot_as_seen, take_loot
from bot.play.party import burning_lights, handlers_of, standing
from bot.play.situation import AT_PEACE, EXPLORING, UNDERGROUND, fight_in_sight, go_down
from bot.rules import limits
from bot.rules.dungeon.features import effect_of_oddity
from bot.rules.dungeon.rooms import Address, Exit, Room, Trap
from bot.rules.dungeon.walking import Danger, chance_to_find_door, chance_to_hear, sound_from
from bot.rules.encounters.approach import Surprise
from bot.rules.foes import Foes
from bot.rules.magic.effects import Effect
from bot.rules.party.prizes import read_prize
from bot.rules.party.thieves import best_thief, skills_of
from bot.rules.tables import filled_in


class ListenAtDoors(InScene, frozen=True, kw_only=True):
    """Listen at every way out that the party knows of."""


class SearchRoom(TakesTime, frozen=True, kw_only=True):
    """Search for a turn, which finds all that is hidden but secret doors. Each of those is rolled for."""


class LetThemFind(InScene, frozen=True, kw_only=True):
    """The players have worked it out: a secret door, the treasure, or with neither the traps."""

    door: Address | None = None
    treasure: bool = False


class Explore(OnFloor, frozen=True, kw_only=True):
    """/explore: pass some turns wherever the party is on a level."""

    turns: int = 1
    danger: Danger | None = None


class Relight(InScene, frozen=True, kw_only=True):
    """Light a torch, and look round."""


class RestATurn(InScene, frozen=True, kw_only=True):
    """Take the turn of rest that falls due."""


class LootRoom(InScene, frozen=True, kw_only=True):
    """Take a treasure that has been found, with whatever guards it."""


class Meddle(InScene, frozen=True, kw_only=True):
    who: str = ""


class FightHere(InScene, frozen=True, kw_only=True):
    """Fight the wanderers if there are any, or else the room's own monsters."""


class FleeHere(InScene, frozen=True, kw_only=True):
    """Run from monsters that have just been met underground."""


@action(referee=True, when=AT_PEACE)
def explore(game: Game, request: Explore) -> Outcome:
    """Pass some turns on a level, with their checks for wanderers. They stop when something comes."""
    turns = limits.within(
        request.turns, 1, limits.TURNS_A_CALL, "The number of turns", hint="/explore turns:3"
    )
    floor = find_floor(game, request.dungeon, request.level, of_party=True)
    open_dungeon(game, floor.dungeon)
    if request.danger:
        game.save(LEVELS, replace(level_of(game, floor), danger=request.danger))
    make_current(game, floor)
    go_down(game, floor)
    crawl = Crawl(game)
    checked = crawl.pass_turns(turns)
    crawl.events.insert(0, TurnsPass(checked.turns))
    crawl.walk = replace(crawl.walk, onward=turns - checked.turns)
    return replace(crawl.outcome(checked=checked), reroll=bool(checked.faces))


@action(referee=True, party=True, when=EXPLORING)
def relight(game: Game, request: Relight) -> Outcome:
    """Light a torch if none is burning, and tell of the room again."""
    crawl = Crawl(game, request)
    if not burning_lights(game):
        crawl.light_torch()
    crawl.whole = True
    return crawl.outcome()


@action(referee=True, party=True, when=EXPLORING)
def listen_at_doors(game: Game, request: ListenAtDoors) -> Outcome:
    """Roll to hear what is beyond each known way on this level. It takes no time."""
    crawl = Crawl(game, request)
    room, known, chance = crawl.room, crawl.known, chance_to_hear(standing(game), game.book)
    ways = [way for way in ways_from(game, room) if known.exit_to(way.to) and way.to.level == room.level]
    # Every way is rolled for, so that the dice say nothing of what is there.
    heard = [(way, game.get(room_key(room.dungeon, way.to))) for way in ways if crawl.tries("listen", chance)]
    sounds = ((way_seen(room, way), sound_from(beyond, game.book)) for way, beyond in heard if beyond)
    crawl.events.append(SoundsHeard(tuple(each for each in sounds if each[1])))
    return crawl.outcome()


@action(referee=True, party=True, when=EXPLORING)
def search_room(game: Game, request: SearchRoom) -> Outcome:
    """Spend a turn to find the room's treasure, traps and key, and roll for each secret door."""
    crawl = Crawl(game, request)
    crawl.require_light(request)
    room, known, chance = crawl.room, crawl.known, chance_to_find_door(standing(game), game.book)
    hidden = [way for way in room.exits if not known.exit_to(way.to)]
    doors = [way for way in hidden if crawl.tries("secret door", chance)]
    crawl.learn(replace(known, searched=True))
    _find(crawl, doors, [*_treasure_found(crawl), *learn_traps(game, crawl.room), *_key_taken(crawl)])
    crawl.spend(crawl.a_turn)
    return crawl.outcome()


@action(referee=True, when=EXPLORING)
def let_them_find(game: Game, request: LetThemFind) -> Outcome:
    """Let the party find a secret door, the treasure or the traps, with no roll and no time spent."""
    crawl = Crawl(game, request)
    doors = [way for way in crawl.room.exits if way.to == request.door and not crawl.known.exit_to(way.to)]
    things = (
        [] if request.door else _treasure_found(crawl) if request.treasure else learn_traps(game, crawl.room)
    )
    if not (doors or things):
        raise Refusal("They have found that already. Nothing has changed.")
    _find(crawl, doors, things)
    return crawl.outcome()


@action(referee=True, party=True, when=EXPLORING)
def rest_a_turn(game: Game, request: RestATurn) -> Outcome:
    """Spend a turn at rest, and start the count to the next rest again."""
    crawl = Crawl(game, request)
    crawl.events.append(CrawlNews("rested"))
    crawl.rest()
    return crawl.outcome()


@action(referee=True, party=True, when=EXPLORING)
def loot_room(game: Game, request: LootRoom) -> Outcome:
    """Take the room's treasure and any key. A thief tries any trap and lock on it first."""
    crawl = Crawl(game, request)
    room = crawl.room
    if not room.has_treasure:
        raise Refusal("That is already looted. Nothing has changed.")
    crawl.gets_past(room.trap)
    if room.cache and room.cache.trap and not _is_removed(crawl, room.cache.trap):
        crawl.gets_past(room.cache.trap, by_hand=True)
    if room.cache and room.cache.kept == "locked" and not room.cache.found:
        _open_the_chest(crawl)
    if key := _key_taken(crawl):
        crawl.events.append(RoomSearched(things=tuple(key)))
    crawl.loot = take_loot(game, Foes("", 0, room_origin(room, None)))
    if game.reveals_at_once and not loot_as_seen(crawl.loot):
        prize = read_prize(crawl.loot.spoils.prize, game.book)
        crawl.events.append(PrizeTaken(prize.gold, has_more=bool(prize.things)))
    crawl.room = game.get(room_key(room.dungeon, room.address)) or room
    return crawl.outcome()


def _is_removed(crawl: Crawl, trap: Trap) -> bool:
    """Roll for the party's thief to find and remove a trap on treasure, unless it is known already."""
    book, known = crawl.game.book, crawl.known
    thief = best_thief(standing(crawl.game), book)
    if (
        thief is None
        or trap.name in known.traps
        or not crawl.tries("remove the trap", skills_of(thief, book).traps)
    ):
        return False
    crawl.learn(replace(known, traps=(*known.traps, trap.name)))
    crawl.events.append(TrapRemoved(thief.name, trap_in_words(trap)))
    return True


def _open_the_chest(crawl: Crawl) -> None:
    """Have a thief try the lock. Failing that it is smashed, which may be heard."""
    book = crawl.game.book
    if thief := best_thief(standing(crawl.game), book, for_a_lock=True):
        if crawl.tries("pick the lock", skills_of(thief, book).locks):
            crawl.events.append(LockGives(None, "thief"))
            return
        crawl.events.append(LockHolds(thief.name, None))
    crawl.events.append(LockGives(None, "axe"))
    crawl.make_noise()


def meddling_in(game: Game, room: Room) -> Effect | None:
    """What would come of meddling with a room's oddity. None if that is done, or is the referee's to rule."""
    return effect_of_oddity(room.oddity, game.book) if room.oddity and not room.meddled else None


@action(referee=True, party=True, when=EXPLORING)
def meddle(game: Game, request: Meddle) -> Outcome:
    """Have one character meddle with the room's oddity, once. They bear whatever comes of it."""
    crawl, party = Crawl(game, request), [each.name for each in handlers_of(game)]
    effect = meddling_in(game, crawl.room)
    if standing(game) and not party:
        raise Refusal(
            "Whoever meddles bears the result, and nobody of yours is up to it. Nothing has changed."
        )
    if effect is None or not party:
        raise Refusal("There is nothing more to be done with it. Nothing has changed.")
    if request.who not in party and party[1:]:
        raise Question("Who meddles?", {name: replace(request, who=name) for name in party})
    who = request.who if request.who in party else party[0]
    crawl.save_room(replace(crawl.room, meddled=True))
    crawl.bring_about(effect, who, filled_in(effect.told or "{who} meddles", who=who))
    return crawl.outcome()


@action(referee=True, party=True, when=UNDERGROUND)
def fight_here(game: Game, request: FightHere) -> Outcome:
    """Start a fight. For a party that did not walk in, the monsters stay hidden until they are revealed."""
    crawl = Crawl(game, request)
    return _start_fight(crawl, revealed=crawl.walk.entrance is not None or game.reveals_at_once)


@action(referee=True, party=True, when=UNDERGROUND)
def flee_here(game: Game, request: FleeHere) -> Outcome:
    """Start a fight with the monsters here, and run from it at once."""
    _start_fight(Crawl(game, request), revealed=True)
    outcome = run_within(game, Flee(require_fight(game).id))
    return replace(outcome, then=ShowFight()) if fight_in_sight(game) else outcome


def ambush(game: Game, request: Request) -> Outcome | None:
    """Bring out any monsters that hide in the party's room, if a move would have it linger among them."""
    if not isinstance(request, SearchRoom | LootRoom | Meddle | RestATurn):
        return None
    crawl = Crawl(game, request)
    if len(crawl.room.in_sight) == len(crawl.room.living):
        return None
    crawl.save_room(replace(crawl.room, hidden=()))
    crawl.meeting = crawl.meeting and replace(crawl.meeting, surprise=Surprise(party=True))
    crawl.events.append(CrawlNews("ambush"))
    crawl.whole = True
    return crawl.outcome()


def _start_fight(crawl: Crawl, *, revealed: bool) -> Outcome:
    game, room, wanderers = crawl.game, crawl.room, wanderers_left(crawl.game)
    if room.hidden and revealed and not wanderers:
        room = game.save(ROOMS, replace(room, hidden=()))
    if not (foes := wanderers or room_foes(game, room)):
        raise Refusal("No monsters are left here.", hint="/status")
    meeting = None if crawl.walk.fought else crawl.meeting
    surprise = meeting.surprise if meeting and bool(meeting.foes) == bool(wanderers) else Surprise()
    return run_within(game, StartFight(foes, revealed=revealed, surprise=surprise))


def _treasure_found(crawl: Crawl) -> list[str]:
    room = crawl.room
    if not (room.hides_treasure and room.cache) or (room.strangers and crawl.game.bot_referees):
        return []
    crawl.save_room(replace(room, cache=replace(room.cache, found=True)))
    return [f"treasure {room.cache.where}"]


def _find(crawl: Crawl, doors: list[Exit], things: list[str]) -> None:
    crawl.events.append(RoomSearched(learn_doors(crawl.game, crawl.room, doors), tuple(things)))


def _key_taken(crawl: Crawl) -> list[str]:
    room = crawl.room
    if not room.key:
        return []
    crawl.game.save(HELD_KEYS, HeldKey(room.dungeon, room.level, room.label))
    crawl.save_room(replace(room, key=""))
    return [room.key]

"""What the party has done on its latest visit underground."""

from msgspec.structs import replace

from bot.engine import Game, Secret
from bot.play.atlas.dungeons import DUNGEONS, VISIT, Visit, is_walking, move_party, visit_to
from bot.play.atlas.known_map import chart_dungeon
from bot.play.atlas.rooms import KNOWN_ROOMS, ROOMS, floor_of, get_room, known_room, room_key
from bot.play.party.haul import note_room_entered
from bot.play.status import status_section
from bot.rules.dungeon.known import NAMELESS, KnownRoom
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.dungeon.rooms import Exit, Room, is_shut_away, number_of
from bot.rules.names import fold

_MOST_ROOMS = 500


class VisitRecap(Secret, frozen=True):
    visit: Visit
    killed: tuple[str, ...]
    captured: tuple[str, ...]


def mark_entered(game: Game, room: Room) -> Room:
    """Save the room as entered, and the party as standing in it."""
    move_party(game, floor_of(room))
    visit = visit_to(game, floor_of(room))
    is_new = not (room.passage or room.address in visit.entered)
    entered = (*visit.entered, room.address) if is_new else visit.entered
    walk = visit.walk
    if walk and visit.room != room.label:
        walk = replace(walk, came_from=None, meeting=None)
    game.save(VISIT, replace(visit, room=room.label, entered=entered[-_MOST_ROOMS:], walk=walk))
    if is_new:
        note_room_entered(game, room.level)
    if dungeon := game.get(DUNGEONS.at(fold(room.dungeon))):
        chart_dungeon(game, dungeon)
    game.save(KNOWN_ROOMS, replace(room_as_seen(game, room), called=name_for_players(game, room.dungeon)))
    return game.save(ROOMS, replace(room, entered=True))


def name_for_players(game: Game, name: str) -> str:
    """A dungeon's name if it was rolled. One that was typed, or is a file's title, may be a secret."""
    dungeon = game.get(DUNGEONS.at(fold(name)))
    return dungeon.name if dungeon and dungeon.entrance else NAMELESS


def room_as_seen(game: Game, room: Room) -> KnownRoom:
    blank = KnownRoom(dungeon=room.dungeon, level=room.level, label=room.label)
    return (known_room(game, room.dungeon, room.address) or blank).seeing(room, ways_from(game, room))


def ways_from(game: Game, room: Room) -> tuple[Exit, ...]:
    """Its exits. Where a key gives a room none, it lies between the rooms numbered before and after it."""
    number = None if room.space else number_of(room.label)
    beside = (
        () if number is None else (get_room(game, floor_of(room), str(number + step)) for step in (-1, 1))
    )
    unkeyed = (each for each in beside if each and not (each.has_doors and room.has_doors))
    joined = (each for each in unkeyed if not (_is_shut_away(game, each) or _is_shut_away(game, room)))
    return (*room.exits, *(Exit(each.address, "open", "passage") for each in joined))


def _is_shut_away(game: Game, room: Room) -> bool:
    return is_shut_away(room, lambda to: game.get(room_key(room.dungeon, to)))


@status_section(35)
def _last_visit(game: Game) -> VisitRecap | None:
    visit = game.get(VISIT.at()) if game.is_referee and not is_walking(game) else None
    return recap(game, visit) if visit else None


def recap(game: Game, visit: Visit) -> VisitRecap:
    killed, captured = (
        tuple(count_in_words(name, count, game.bestiary) for name, count in counts.items())
        for counts in (visit.killed, visit.captured)
    )
    return VisitRecap(visit, killed, captured)

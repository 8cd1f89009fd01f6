"""What the party has done on its latest visit underground."""

from msgspec.structs import replace

from bot.engine import Game, Secret
from bot.play.atlas.documents import KNOWN_HEXES, party_of
from bot.play.atlas.dungeons import DUNGEONS, VISIT, Visit, move_party, visit_to
from bot.play.atlas.rooms import ROOMS, floor_of
from bot.play.haul import note_room_entered
from bot.play.status import status_section
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.dungeon.rooms import Room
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
    entered = visit.entered if room.address in visit.entered else (*visit.entered, room.address)
    game.save(VISIT, replace(visit, room=room.label, entered=entered[-_MOST_ROOMS:]))
    if entered != visit.entered:
        note_room_entered(game, room.level)
    _chart_dungeon(game, room.dungeon)
    return game.save(ROOMS, replace(room, entered=True))


def _chart_dungeon(game: Game, name: str) -> None:
    dungeon = game.get(DUNGEONS.at(fold(name)))
    known = game.get(KNOWN_HEXES.at(dungeon.at)) if dungeon and dungeon.at else None
    if known and not party_of(game).believed:
        game.save(KNOWN_HEXES, replace(known, dungeon=True))


@status_section(35)
def recap(game: Game) -> VisitRecap | None:
    visit = game.get(VISIT.at()) if game.is_referee else None
    if visit is None:
        return None
    killed, captured = (
        tuple(count_in_words(name, count, game.bestiary) for name, count in counts.items())
        for counts in (visit.killed, visit.captured)
    )
    return VisitRecap(visit, killed, captured)

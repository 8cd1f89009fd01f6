"""What the party has done on its latest visit underground."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.engine import Game, Secret, Shelf
from bot.play.atlas.dungeons import Floor
from bot.play.atlas.rooms import ROOMS, floor_of
from bot.play.status import status_section
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.dungeon.rooms import Address, Depth, Room
from bot.rules.names import fold

_IDLE_SECONDS = 12 * 60 * 60
_MOST_ROOMS = 500


class Visit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The party's latest visit underground. A restocking, another dungeon or twelve idle hours ends it."""

    dungeon: str
    level: Depth
    room: str = ""  # the one last entered on that level
    unchecked: int = 0  # turns since the last check for wandering monsters
    last_at: Annotated[float, Meta(ge=0, le=1e11)] = 0
    turns: int = 0
    entered: tuple[Address, ...] = ()
    killed: dict[str, int] = {}
    gold: int = 0
    restocked: bool = False


class VisitRecap(Secret, frozen=True):
    visit: Visit
    killed: tuple[str, ...]


VISIT = Shelf("visit", Visit, owner="party")


def visit_to(game: Game, floor: Floor) -> Visit:
    """The visit that something done on this level now belongs to. The caller puts it."""
    now, last = game.caller.now, game.get(VISIT.at())
    if last is None or fold(last.dungeon) != fold(floor.dungeon) or last.restocked:
        return Visit(dungeon=floor.dungeon, level=floor.level, last_at=now)
    room = last.room if last.level == floor.level else ""
    if now - last.last_at > _IDLE_SECONDS:
        last = Visit(dungeon=floor.dungeon, level=floor.level, unchecked=last.unchecked)
    return replace(last, level=floor.level, room=room, last_at=now)


def mark_entered(game: Game, room: Room) -> Room:
    """Put the room as entered, and the party as standing in it."""
    visit = visit_to(game, floor_of(room))
    entered = visit.entered if room.address in visit.entered else (*visit.entered, room.address)
    game.save(VISIT, replace(visit, room=room.label, entered=entered[-_MOST_ROOMS:]))
    room = replace(room, entered=True)
    game.save(ROOMS, room)
    return room


def note_kills(game: Game, floor: Floor, creature: str, count: int) -> None:
    visit = visit_to(game, floor)
    killed = visit.killed | {creature: visit.killed.get(creature, 0) + count}
    game.save(VISIT, replace(visit, killed={name: total for name, total in killed.items() if total > 0}))


def note_loot(game: Game, floor: Floor, gold: int) -> None:
    visit = visit_to(game, floor)
    game.save(VISIT, replace(visit, gold=visit.gold + gold))


@status_section(35)
def recap(game: Game) -> VisitRecap | None:
    visit = game.get(VISIT.at()) if game.is_referee else None
    if visit is None:
        return None
    return VisitRecap(
        visit, tuple(count_in_words(name, count, game.bestiary) for name, count in visit.killed.items())
    )

"""How a room, or a level's key, is reported."""

from typing import Literal

from bot.engine.actions import Outcome, Public, Request, Secret, action
from bot.engine.game import Game
from bot.play.atlas.dungeons import Floor
from bot.play.atlas.rooms import InRoom, find_room
from bot.play.dungeon.haunt import room_foes
from bot.play.dungeon.visits import step_into
from bot.play.fight.joining import reveal_foes
from bot.rules.bestiary import Bestiary
from bot.rules.dungeon.points import Occupancy
from bot.rules.dungeon.rooms import Room


class RoomRevealed(InRoom, frozen=True, kw_only=True):
    seen: tuple[int, ...] = ()  # how many of each group


class RoomReport(Secret, frozen=True):
    room: Room
    bestiary: Bestiary
    news: Literal["", "entered", "changed"] = ""
    check: Occupancy | None = None
    onward: Request | None = None  # what Next room asks for


class RoomSeen(Public, frozen=True):
    """Not even its label, which may say more than the characters can see."""

    creatures: tuple[str, ...]
    dressing: str
    doors: int


class KeyReport(Secret, frozen=True):
    floor: Floor
    rooms: list[Room]
    bestiary: Bestiary
    stocked: int = 0
    method: str = ""
    skipped: int = 0


def show(report: RoomReport, *, reroll: bool = False) -> Outcome:
    """A room for the referee, with what Reveal would post once its monsters are known."""
    room = report.room
    if room.on_entry is not None:
        return Outcome(secret=report, reroll=reroll)
    seen = RoomSeen(
        tuple(group.in_words(report.bestiary) for group in room.living.values()),
        room.dressing,
        sum(way.door != "secret" for way in room.exits),
    )
    revealed = RoomRevealed(
        room=room.label, level=room.level, dungeon=room.dungeon, stocking=room.stocking, seen=room.counts
    )
    return Outcome(secret=report, reveal=seen, on_reveal=revealed, reroll=reroll)


@action(referee=True)
def room_revealed(game: Game, request: RoomRevealed) -> Outcome:
    """What the players are shown, they have entered."""
    room = step_into(game, find_room(game, request))
    reveal_foes(game, room_foes(room, request.seen))
    return Outcome(secret=RoomReport(room, game.bestiary))

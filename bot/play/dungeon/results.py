"""From a room to a fight, or to the result of one that was run on paper."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Secret, action, run_within
from bot.play.atlas.rooms import ROOMS, InRoom, find_room, floor_of
from bot.play.dungeon.losses import drive_out, kill, refuges_from, room_foes
from bot.play.dungeon.visits import mark_entered, note_loot
from bot.play.origins import Refuge, StartFight
from bot.rules.bestiary import Bestiary
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.dungeon.rooms import Room
from bot.rules.dungeon.typed_groups import read_losses
from bot.rules.treasure.hoards import experience_for

_YES, _NO = ("y", "yes", "all", "true", "x", "looted"), ("", "n", "no", "none", "false", "0")


class FightRoom(InRoom, frozen=True, kw_only=True):
    seen: tuple[int, ...] = ()  # how many of each group its message shows


class RecordRoomResult(InRoom, frozen=True, kw_only=True):
    killed: str = ""
    fled: str = ""
    looted: str = ""


class RoomResult(Secret, frozen=True):
    room: Room
    bestiary: Bestiary
    killed: list[str]
    fled: list[str]
    refuges: list[Refuge]
    looted: bool
    experience: int


@action(referee=True)
def fight_room(game: Game, request: FightRoom) -> Outcome:
    """Whoever is in the room now, which may be fewer than when its button was made."""
    room = mark_entered(game, find_room(game, request))
    if not room.living:
        raise Refusal(f"No monsters are left in room {room.label}.")
    start = StartFight(room_foes(room, request.seen))
    return run_within(game, start)


@action(referee=True)
def record_room_result(game: Game, request: RecordRoomResult) -> Outcome:
    room = mark_entered(game, find_room(game, request))
    looted = _is_looted(request.looted, room)
    killed = read_losses(request.killed, room.living, game.bestiary)
    for index, count in killed.items():
        room = kill(game, room, index, count)
    fled = read_losses(request.fled, room.living, game.bestiary)
    if not (killed or fled or looted):
        raise Refusal("That records nothing. Give a number killed or fled, or yes for looted.")
    refuges = refuges_from(game, floor_of(room), room.label) if fled else []
    for index, count in fled.items():
        room = drive_out(game, room, index, count)
    experience = experience_for(room.hoard, game.book) if looted and room.hoard else 0
    if looted:
        note_loot(game, floor_of(room), room.hoard.value if room.hoard else 0)
        room = replace(room, hoard=None, prize="", emptied=not room.occupied)
        game.save(ROOMS, room)
    dead, gone = (
        [count_in_words(room.groups[index].creature, count, game.bestiary) for index, count in losses.items()]
        for losses in (killed, fled)
    )
    return Outcome(secret=RoomResult(room, game.bestiary, dead, gone, refuges, looted, experience))


def _is_looted(typed: str, room: Room) -> bool:
    answer = typed.strip().lower()
    if answer not in (*_YES, *_NO):
        raise Refusal("For looted, give yes or no.")
    return answer in _YES and room.has_treasure

"""Requests that no message offers now. Buttons that release 1 sent still hold them."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Game, Outcome, Request, action, run_within
from bot.play.atlas.documents import LAIRS
from bot.play.atlas.rooms import InRoom, find_room
from bot.play.dungeon.rooms import room_foes, room_report
from bot.play.dungeon.visits import mark_entered
from bot.play.fight.joining import reveal_foes
from bot.play.known_map import as_found_lair
from bot.play.lairs.holder import lair_site
from bot.play.ledger.results import RecordResult, is_yes, record_losses
from bot.rules.foes import Foes, Losses
from bot.rules.grid import Coord
from bot.rules.typed_groups import read_losses


class RoomRevealed(InRoom, frozen=True, kw_only=True):
    seen: tuple[int, ...] = ()  # how many of each group


@action(referee=True)
def room_revealed(game: Game, request: RoomRevealed) -> Outcome:
    """What the players are shown, they have entered."""
    room = mark_entered(game, find_room(game, request))
    reveal_foes(game, room_foes(game, room, request.seen))
    return Outcome()


class RecordRoomResult(InRoom, frozen=True, kw_only=True):
    killed: str = ""
    fled: str = ""
    looted: str = ""


class WanderersRevealed(Request, frozen=True):
    foes: tuple[Foes, ...]


@action(referee=True)
def wanderers_revealed(game: Game, request: WanderersRevealed) -> Outcome:
    reveal_foes(game, request.foes)
    return Outcome()


class MarkLairFound(Request, frozen=True):
    at: Coord
    lair: int


@action(referee=True)
def mark_lair_found(game: Game, request: MarkLairFound) -> Outcome:
    if lair := game.get(LAIRS.at(request.at, request.lair)):
        game.save(LAIRS, as_found_lair(game, lair))
    return Outcome()


class RecordLairResult(Request, frozen=True):
    foes: tuple[Foes, ...]  # those met, then their retinue if they have one
    killed: str = ""
    fled: str = ""
    retinue: str = ""
    looted: str = ""


class RecordCastleResult(Request, frozen=True):
    """How many were killed, in a box for each role."""

    foes: tuple[Foes, ...]
    master: str = ""
    retainers: str = ""
    riders: str = ""
    men: str = ""


@action(referee=True)
def record_room_result(game: Game, request: RecordRoomResult) -> Outcome:
    """Its message's numbers were not kept, so its totals are of all that the room has lost."""
    report = room_report(game, find_room(game, request))
    foes = tuple(replace(each, count=each.count + each.earlier.net, earlier=Losses()) for each in report.foes)
    result = RecordResult(foes, report.site, killed=request.killed, fled=request.fled, looted=request.looted)
    return run_within(game, result)


@action(referee=True)
def record_lair_result(game: Game, request: RecordLairResult) -> Outcome:
    main = request.foes[0]
    lair = game.get(LAIRS.at(*main.origin.path[:2])) if main.origin else None
    killed = _one_box_each(game, request.foes, (request.killed, request.retinue))
    typed = {"killed": killed, "fled": _one_box_each(game, request.foes, (request.fled,))}
    return record_losses(
        game, request.foes, typed, lair_site(lair) if lair else None, looted=is_yes(request.looted)
    )


@action(referee=True)
def record_castle_result(game: Game, request: RecordCastleResult) -> Outcome:
    boxes = [getattr(request, foes.origin.path[-1]) if foes.origin else "" for foes in request.foes]
    killed = _one_box_each(game, request.foes, boxes)
    return record_losses(game, request.foes, {"killed": killed}, None, looted=False)


def _one_box_each(game: Game, groups: Sequence[Foes], boxes: Sequence[str]) -> dict[int, int | None]:
    read = (read_losses(box, [foes], game.bestiary) for foes, box in zip(groups, boxes, strict=False))
    return {index: losses[0] for index, losses in enumerate(read) if losses}

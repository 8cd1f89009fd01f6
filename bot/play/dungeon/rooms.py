"""Reporting on rooms, entering them, and choosing what their points buy."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action
from bot.play.atlas.dungeons import Floor, find_floor, make_current, open_dungeon
from bot.play.atlas.rooms import (
    ROOMS,
    InRoom,
    OnFloor,
    find_room,
    floor_of,
    get_room,
    new_room,
    no_such_room,
    rooms_like,
    rooms_on,
)
from bot.play.dungeon.losses import room_foes
from bot.play.dungeon.stocker import Stocker, market_for, read_monster
from bot.play.dungeon.visits import mark_entered
from bot.play.fight.joining import reveal_foes
from bot.rules.bestiary import BESTIARY, Bestiary, Creature
from bot.rules.dungeon.points import Budget, OccupancyRoll
from bot.rules.dungeon.purchase import MONSTER_TABLES, monster_table_index
from bot.rules.dungeon.rooms import Room, number_of, read_label
from bot.rules.tables import Rulebook


class RoomRevealed(InRoom, frozen=True, kw_only=True):
    seen: tuple[int, ...] = ()  # how many of each group


class RoomReport(Secret, frozen=True):
    """A room in full, for the referee."""

    room: Room
    bestiary: Bestiary
    news: Literal["", "entered", "changed"] = ""
    check: OccupancyRoll | None = None
    onward: Request | None = None  # what Next room asks for


class RoomSeen(Public, frozen=True):
    """What the characters see in a room. Its label is left out, since it may say more than that."""

    creatures: tuple[str, ...]
    dressing: str
    doors: int


class KeyReport(Secret, frozen=True):
    """The rooms of a level."""

    floor: Floor
    rooms: list[Room]
    bestiary: Bestiary
    stocked: int = 0
    method: str = ""
    skipped: int = 0


def room_outcome(report: RoomReport, *, reroll: bool = False) -> Outcome:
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
    room = mark_entered(game, find_room(game, request))
    reveal_foes(game, room_foes(room, request.seen))
    return Outcome(secret=RoomReport(room, game.bestiary))


class ShowRoom(InRoom, frozen=True, kw_only=True):
    """/room show."""


class ListRooms(OnFloor, frozen=True, kw_only=True):
    """/room list."""


class EnterRoom(InRoom, frozen=True, kw_only=True):
    monster: str = ""
    stock: bool = False  # if there is no such room yet


class PriceRoom(InRoom, frozen=True, kw_only=True):
    """List what else a room's points would buy."""


class SpendRoomPoints(InRoom, frozen=True, kw_only=True):
    monster: str


class Offer(Struct, frozen=True):
    creature: Creature
    fewest: int
    most: int


class PriceList(Secret, frozen=True):
    room: Room
    tables: list[list[Offer]]
    own: list[Offer]  # the campaign's own creatures
    home: int  # which of the tables is this level's


@action(referee=True, view=True)
def show_room(game: Game, request: ShowRoom) -> Outcome:
    like = rooms_like(game, find_floor(game, request.dungeon, request.level), request.room)
    return room_outcome(RoomReport(like[0] if len(like) == 1 else find_room(game, request), game.bestiary))


@action(referee=True, view=True, bulk=True)
def list_rooms(game: Game, request: ListRooms) -> Outcome:
    floor = find_floor(game, request.dungeon, request.level)
    if rooms := rooms_on(game, floor):
        return Outcome(secret=KeyReport(floor, rooms, game.bestiary))
    raise Refusal(
        f"Level {floor.level} of {floor.dungeon} has no rooms yet.",
        hint=f"/stock level level:{floor.level} rooms:20",
    )


@action(referee=True)
def enter_room(game: Game, request: EnterRoom) -> Outcome:
    floor, monster = find_floor(game, request.dungeon, request.level), read_monster(game, request.monster)
    stocker, check = Stocker(game, floor), None
    room = get_room(game, floor, read_label(request.room))
    rolls = room is None or room.on_entry is not None
    if room is None:
        if not request.stock:
            again = replace(request, level=floor.level, dungeon=floor.dungeon, stock=True)
            raise Question(no_such_room(game, floor, request.room), {"Stock it and go in": again})
        open_dungeon(game, floor.dungeon)
        check = None if monster else stocker.check()
        budget = stocker.budget() if check is None or check.occupied else None
        room = stocker.stock(new_room(game, floor, read_label(request.room)), budget, monster)
    elif room.budget and room.on_entry is not None:
        room = stocker.spend(room, monster or room.on_entry)
    elif monster:
        raise Refusal(
            f"Room {room.label} has no points waiting to be spent.",
            hint=f"/room set room:{room.label} monster:{monster}",
        )
    room = mark_entered(game, room)
    make_current(game, floor)
    onward = None
    if (number := number_of(room.label)) is not None:
        onward = EnterRoom(room=str(number + 1), level=floor.level, dungeon=floor.dungeon, stock=True)
    return room_outcome(RoomReport(room, game.bestiary, "entered", check, onward), reroll=rolls)


@action(referee=True, view=True, bulk=True)
def price_room(game: Game, request: PriceRoom) -> Outcome:
    room = find_room(game, request)
    budget = _budget_of(room)
    market, shipped = market_for(game, budget.method), Rulebook(game.book.shipped)[BESTIARY]

    def offers(names: list[str]) -> list[Offer]:
        creatures = [game.bestiary[name] for name in dict.fromkeys(names)]
        priced = [Offer(creature, *market.affordable(budget.points, creature)) for creature in creatures]
        return [offer for offer in priced if offer.most]

    tables = [offers(list(game.book[table].results)) for table in MONSTER_TABLES]
    own = offers([creature.name for creature in game.bestiary.creatures if not shipped.get(creature.name)])
    return Outcome(secret=PriceList(room, tables, own, monster_table_index(room.level, game.book)))


@action(referee=True)
def spend_room_points(game: Game, request: SpendRoomPoints) -> Outcome:
    room = find_room(game, request)
    unspent = replace(room.vacated(), budget=_budget_of(room), emptied=False)
    room = Stocker(game, floor_of(room)).spend(unspent, read_monster(game, request.monster))
    game.save(ROOMS, room)
    return room_outcome(RoomReport(room, game.bestiary, "changed"))


def _budget_of(room: Room) -> Budget:
    if room.budget is None:
        raise Refusal(f"Room {room.label} has no points.", hint=f"/room set room:{room.label} points:60")
    return room.budget

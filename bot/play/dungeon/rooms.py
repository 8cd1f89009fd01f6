"""Looking at rooms, entering them, and choosing what their points buy."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Outcome, Question, Secret, action
from bot.engine.game import Game
from bot.play.atlas.dungeons import find_floor, open_dungeon, remember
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
from bot.play.dungeon.reports import KeyReport, RoomReport, show
from bot.play.dungeon.stocker import Stocker, market_for, read_monster
from bot.play.dungeon.visits import step_into
from bot.rules.bestiary import BESTIARY, Creature
from bot.rules.dungeon.points import Budget
from bot.rules.dungeon.purchase import MONSTER_TABLES, table_for
from bot.rules.dungeon.rooms import Room, number_of, read_label
from bot.rules.errors import Refusal
from bot.rules.tables import Rulebook


class ShowRoom(InRoom, frozen=True, kw_only=True):
    pass


class ListRooms(OnFloor, frozen=True, kw_only=True):
    pass


class EnterRoom(InRoom, frozen=True, kw_only=True):
    monster: str = ""
    stock: bool = False  # if there is no such room yet


class PriceRoom(InRoom, frozen=True, kw_only=True):
    pass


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
    return show(RoomReport(like[0] if len(like) == 1 else find_room(game, request), game.bestiary))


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
    room = step_into(game, room)
    remember(game, floor)
    onward = None
    if (number := number_of(room.label)) is not None:
        onward = EnterRoom(room=str(number + 1), level=floor.level, dungeon=floor.dungeon, stock=True)
    return show(RoomReport(room, game.bestiary, "entered", check, onward), reroll=rolls)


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
    return Outcome(secret=PriceList(room, tables, own, table_for(room.level, game.book)))


@action(referee=True)
def spend_room_points(game: Game, request: SpendRoomPoints) -> Outcome:
    room = find_room(game, request)
    unspent = replace(room.vacated(), budget=_budget_of(room), emptied=False)
    room = Stocker(game, floor_of(room)).spend(unspent, read_monster(game, request.monster))
    game.save(ROOMS, room)
    return show(RoomReport(room, game.bestiary, "changed"))


def _budget_of(room: Room) -> Budget:
    if room.budget is None:
        raise Refusal(f"Room {room.label} has no points.", hint=f"/room set room:{room.label} points:60")
    return room.budget

"""Reporting on rooms, entering them, and choosing what their points buy."""

from typing import TypedDict

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, anywhere, run_within
from bot.play import atlas
from bot.play.dungeon import entering
from bot.play.dungeon.crawl import Crawl
from bot.play.dungeon.stocker import Stocker, market_for, read_monster
from bot.play.fight import StartFight, reveal_foes
from bot.play.ledger import TakeLoot, record_move
from bot.play.situation import AT_PEACE, Floor, Move, RoomShown, change_visit, situation_of
from bot.rules import BESTIARY, Bestiary, Creature, fold
from bot.rules.dungeon.charts import KnownRoom
from bot.rules.dungeon.purchase import MONSTER_TABLES, Budget, OccupancyRoll, monster_table_index
from bot.rules.dungeon.rooms import Room, read_label
from bot.rules.party.prizes import read_prize
from bot.rules.tables import Rulebook


class RevealRoom(atlas.InRoom, frozen=True, kw_only=True):
    """What Reveal does for a room: it shows the room as it is by then."""


class FightRoom(atlas.InRoom, frozen=True, kw_only=True):
    """Start a fight with whoever is in a room now."""


class RoomSeen(Public, frozen=True):
    """What the characters see in a room. Its label is left out, since it may say more than that."""

    creatures: tuple[str, ...]
    dressing: str
    doors: int
    sights: tuple[str, ...]  # its description, and whatever else meets the eye
    strangers: bool  # monsters with no stat line


class RoomFields(TypedDict):
    """How a button names a room, so that it cannot act on later occupants."""

    room: str
    level: int
    dungeon: str
    stocking: int


def room_fields(room: Room) -> RoomFields:
    """The fields of a request that mean this room, as it is stocked now."""
    return RoomFields(room=room.label, level=room.level, dungeon=room.dungeon, stocking=room.stocking)


class KeyReport(Secret, frozen=True):
    """The rooms of a level."""

    floor: Floor
    rooms: list[Room]
    bestiary: Bestiary
    gold: int
    known: dict[str, KnownRoom]  # by label
    stocked: int = 0
    method: str = ""
    skipped: int = 0
    story: str = ""
    party_in: str = ""


def key_of(game: Game, floor: Floor) -> KeyReport:
    """A level's key: its rooms as they are today, their gold, and what the party knows of them."""
    story, party_in = atlas.level_of(game, floor).story, atlas.room_of_party(game, floor)
    rooms = [entering.as_healed(game, room) for room in atlas.rooms_on(game, floor)]
    known = {
        each.label: each
        for each in game.search(atlas.KNOWN_ROOMS.at(fold(floor.dungeon), floor.level)).values()
    }
    gold = sum(room.hoard.value for room in rooms if room.hoard)
    gold += sum(max(0, read_prize(room.prize, game.book).gold) for room in rooms if room.prize)
    return KeyReport(floor, rooms, game.bestiary, gold, known, story=story, party_in=party_in)


def room_outcome(
    game: Game,
    room: Room,
    news: entering.RoomNews = "",
    *,
    check: OccupancyRoll | None = None,
    next_room: Request | None = None,
    reroll: bool = False,
) -> Outcome:
    """A room for the referee, with Reveal once its monsters are known."""
    report = replace(report_with_moves(game, room, news), check=check, next_room=next_room)
    if room.on_entry is not None:
        return Outcome(secret=report, reroll=reroll)
    reveal = RevealRoom(**room_fields(room))
    return Outcome(secret=report, reveal=_seen(game, room), on_reveal=reveal, reroll=reroll)


def _seen(game: Game, room: Room) -> RoomSeen:
    creatures = tuple(group.in_words(game.bestiary) for group in room.in_sight)
    return RoomSeen(
        creatures, room.dressing, sum(way.door != "secret" for way in room.exits), room.sights, room.strangers
    )


def report_with_moves(game: Game, room: Room, news: entering.RoomNews = "") -> entering.RoomReport:
    """A room that is being looked at, with what could be done if the party were to come to it."""
    report, moves = entering.room_report(game, room, news), []
    here = room_fields(room)
    is_in_reach = not (entering.walks_elsewhere(game, room) or entering.is_yet_to_find(game, room))
    if room.living:
        moves += [
            Move(FightRoom(**here)),
            record_move(game, report.foes, report.site if room.has_treasure else None),
        ]
    elif room.has_treasure and is_in_reach and not room.occupied and news != "result":
        moves.append(Move(TakeLoot(report.site)))
    if room.on_entry is not None or entering.walks_elsewhere(game, room):
        moves.append(Move(EnterRoom(**here), urgent=room.on_entry is not None))
    for way in () if situation_of(game).walking else room.exits:
        moves.append(Move(EnterRoom(room=way.to.label, level=way.to.level, dungeon=room.dungeon), way))
    return replace(report, moves=tuple(moves))


@action(referee=True, when=anywhere)
def reveal_room(game: Game, request: RevealRoom) -> Outcome:
    """Show a room. A party that is not walking has then entered it."""
    room = atlas.find_room(game, request)
    seen = _seen(game, room)
    if not entering.walks_elsewhere(game, room):
        entering.mark_entered(game, room)
        change_visit(game, shown=RoomShown(room.level, room.size, (*seen.sights, seen.dressing), seen.doors))
    reveal_foes(game, entering.room_foes(game, room))
    return Outcome(public=seen)


@action(referee=True, when=anywhere)
def fight_room(game: Game, request: FightRoom) -> Outcome:
    """Take the party to a room's monsters, or them to the party if it is in a fight elsewhere."""
    room = atlas.find_room(game, request)
    if not room.living:
        raise Refusal(f"No monsters are left in room {room.label}.")
    if not (away := entering.walks_elsewhere(game, room) and not AT_PEACE.holds(game)):
        entering.mark_entered(game, room)
    return run_within(
        game, StartFight(tuple(replace(each, away=away) for each in entering.room_foes(game, room)))
    )


class ShowRoom(atlas.InRoom, frozen=True, kw_only=True):
    """/room show."""


class ListRooms(atlas.OnFloor, frozen=True, kw_only=True):
    """/room list."""


class EnterRoom(atlas.InRoom, frozen=True, kw_only=True):
    monster: str = ""
    stock: bool = False  # if there is no such room yet


class PriceRoom(atlas.InRoom, frozen=True, kw_only=True):
    """List what else a room's points would buy."""


class SpendRoomPoints(atlas.InRoom, frozen=True, kw_only=True):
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


@action(referee=True, when=anywhere, view=True)
def show_room(game: Game, request: ShowRoom) -> Outcome:
    """Show the referee a room, by its label or a near miss. The party does not move."""
    like = atlas.rooms_like(game, atlas.find_floor(game, request.dungeon, request.level), request.room)
    return room_outcome(game, like[0] if len(like) == 1 else atlas.find_room(game, request))


@action(referee=True, when=anywhere, view=True, bulk=True)
def list_rooms(game: Game, request: ListRooms) -> Outcome:
    """Show the referee a level's key. A level with no rooms is refused."""
    floor = atlas.find_floor(game, request.dungeon, request.level)
    if (key := key_of(game, floor)).rooms:
        return Outcome(secret=key)
    raise Refusal(
        f"Level {floor.level} of {floor.dungeon} has no rooms yet.",
        hint=f"/stock level level:{floor.level} rooms:20",
    )


@action(referee=True, when=AT_PEACE)
def enter_room(game: Game, request: EnterRoom) -> Outcome:
    """Set the party down in a room, and spend any points that wait there. A new room is stocked first."""
    floor = atlas.find_floor(game, request.dungeon, request.level, of_party=True)
    monster = read_monster(game, request.monster)
    stocker, check = Stocker(game, floor), None
    room = atlas.get_room(game, floor, read_label(request.room))
    rolls = room is None or room.on_entry is not None
    if room is None:
        if not request.stock:
            again = replace(request, level=floor.level, dungeon=floor.dungeon, stock=True)
            raise Question(atlas.no_such_room(game, floor, request.room), {"Stock it and go in": again})
        atlas.open_dungeon(game, floor.dungeon)
        check = None if monster else stocker.check()
        budget = stocker.budget() if check is None or check.occupied else None
        room = stocker.stock(atlas.new_room(game, floor, read_label(request.room)), budget, monster)
    elif room.budget and room.on_entry is not None:
        room = stocker.spend(room, monster or room.on_entry)
    elif monster:
        raise Refusal(
            f"Room {room.label} has no points waiting to be spent.",
            hint=f"/room set room:{room.label} monster:{monster}",
        )
    crawl = Crawl.arriving(game, room)
    return replace(crawl.outcome(occupancy=check, stocked=rolls), reroll=rolls)


@action(referee=True, when=anywhere, view=True)
def price_room(game: Game, request: PriceRoom) -> Outcome:
    """List what a room's points would buy, from each monster table and the campaign's own creatures."""
    room = atlas.find_room(game, request)
    budget = _budget_of(room)
    market, shipped = market_for(game, budget.method), Rulebook(game.book.shipped)[BESTIARY]

    def offers(names: list[str]) -> list[Offer]:
        creatures = [game.bestiary[name] for name in dict.fromkeys(names)]
        priced = [Offer(creature, *market.affordable(budget.points, creature)) for creature in creatures]
        return [offer for offer in priced if offer.most]

    tables = [offers(list(game.book[table].results)) for table in MONSTER_TABLES]
    usual = {fold(each.name) for each in shipped.creatures if not each.is_bx_extra}
    unusual = [each for each in game.bestiary.creatures if fold(each.name) not in usual]
    own = offers([each.name for each in unusual if not each.is_bx_extra])
    return Outcome(secret=PriceList(room, tables, own, monster_table_index(room.level, game.book)))


@action(referee=True, when=anywhere)
def spend_room_points(game: Game, request: SpendRoomPoints) -> Outcome:
    """Replace a room's monsters with what its points buy of another kind."""
    room = atlas.find_room(game, request)
    unspent = replace(room.vacated(), budget=_budget_of(room), emptied=False)
    room = Stocker(game, atlas.floor_of(room)).spend(unspent, read_monster(game, request.monster))
    game.save(atlas.ROOMS, room)
    return room_outcome(game, room, "changed")


def _budget_of(room: Room) -> Budget:
    if room.budget is None:
        raise Refusal(f"Room {room.label} has no points.", hint=f"/room set room:{room.label} points:60")
    return room.budget

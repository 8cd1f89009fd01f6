"""Reporting on rooms, entering them, and choosing what their points buy."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, run_within
from bot.play.atlas.documents import today
from bot.play.atlas.dungeons import Floor, find_floor, is_walking, open_dungeon
from bot.play.atlas.rooms import (
    ROOMS,
    InRoom,
    OnFloor,
    find_room,
    floor_of,
    get_room,
    level_of,
    new_room,
    no_such_room,
    room_of_party,
    rooms_like,
    rooms_on,
)
from bot.play.creatures import edition_of
from bot.play.dungeon.stocker import Stocker, market_for, read_monster
from bot.play.dungeon.visits import mark_entered
from bot.play.fight.joining import StartFight, reveal_foes
from bot.play.ledger.fights import fighters_among
from bot.play.ledger.losses import losses_of
from bot.play.party.roster import living
from bot.rules.bestiary import BESTIARY, Bestiary, Creature
from bot.rules.dungeon.features import spills_out
from bot.rules.dungeon.meetings import Threat, threat_of
from bot.rules.dungeon.points import Budget, OccupancyRoll
from bot.rules.dungeon.purchase import MONSTER_TABLES, RoomGroup, monster_table_index
from bot.rules.dungeon.rooms import Room, number_of, read_label
from bot.rules.foes import Foes, Origin
from bot.rules.party.haul import Haul
from bot.rules.tables import Rulebook
from bot.rules.wounds import still_wounded

RoomNews = Literal["", "entered", "changed", "result"]


class RevealRoom(InRoom, frozen=True, kw_only=True):
    """What Reveal does for a room: it shows the room as it is by then."""


class FightRoom(InRoom, frozen=True, kw_only=True):
    seen: tuple[int, ...] = ()  # how many of each group its message shows


class RoomReport(Secret, frozen=True):
    """A room in full, for the referee."""

    room: Room
    bestiary: Bestiary
    foes: tuple[Foes, ...]
    site: Foes
    fighting: bool
    news: RoomNews = ""
    check: OccupancyRoll | None = None
    onward: Request | None = None  # what Next room asks for
    threat: Threat = ""
    spills_out: bool = False
    walking: bool = False


class RoomSeen(Public, frozen=True):
    """What the characters see in a room. Its label is left out, since it may say more than that."""

    creatures: tuple[str, ...]
    dressing: str
    doors: int
    sights: tuple[str, ...] = ()  # its description, and whatever else meets the eye


class KeyReport(Secret, frozen=True):
    """The rooms of a level."""

    floor: Floor
    rooms: list[Room]
    bestiary: Bestiary
    gold: int
    stocked: int = 0
    method: str = ""
    skipped: int = 0
    story: str = ""
    party_in: str = ""


def room_origin(room: Room, index: int | None) -> Origin:
    """Of one of its groups, or with None of its treasure alone."""
    which, creature = ("-", "") if index is None else (index, room.groups[index].creature)
    return Origin("room", (room.dungeon, str(room.level), room.label, f"{room.stocking}.{which}", creature))


def room_foes(game: Game, room: Room, seen: Sequence[int] | None = None) -> tuple[Foes, ...]:
    """`seen` is how many of each group a message shows. It does not show a group that has grown since."""
    most = dict(enumerate(room.counts if seen is None else seen))
    return tuple(
        Foes(
            group.creature,
            group.count,
            origin := room_origin(room, index),
            group.hit_dice,
            group.hit_points,
            group.led,
            shown=group.creature not in room.hidden and group.count <= most.get(index, 0),
            earlier=losses_of(game, origin),
        )
        for index, group in room.living.items()
    )


def room_report(game: Game, room: Room, news: RoomNews = "") -> RoomReport:
    foes = room_foes(game, room)
    fighting = room.entered and any(fighters_among(game, each) for each in foes)
    if any(group.wounded for group in room.groups):
        healed = (
            replace(each, wounded=still_wounded(each.wounded, today(game), game.book)) for each in room.groups
        )
        room = replace(room, groups=tuple(healed))
    return RoomReport(
        room,
        game.bestiary,
        foes,
        Foes("", 0, room_origin(room, None)),
        fighting,
        news,
        threat=threat_to_party(game, room.groups),
        spills_out=spills_out(room, game.book),
        walking=is_walking(game),
    )


def threat_to_party(game: Game, groups: Sequence[RoomGroup]) -> Threat:
    return threat_of(groups, living(game), edition_of(game), game.book) if groups else ""


def key_of(game: Game, floor: Floor) -> KeyReport:
    story, party_in = level_of(game, floor).story, room_of_party(game, floor)
    rooms = rooms_on(game, floor)
    gold = sum(room.hoard.value for room in rooms if room.hoard)
    gold += sum(Haul().with_prize(room.prize, game.book).gold for room in rooms if room.prize)
    return KeyReport(floor, rooms, game.bestiary, gold, story=story, party_in=party_in)


def room_outcome(
    game: Game,
    room: Room,
    news: RoomNews = "",
    *,
    check: OccupancyRoll | None = None,
    onward: Request | None = None,
    reroll: bool = False,
) -> Outcome:
    """A room for the referee, with Reveal once its monsters are known."""
    report = replace(room_report(game, room, news), check=check, onward=onward)
    if room.on_entry is not None:
        return Outcome(secret=report, reroll=reroll)
    reveal = RevealRoom(room=room.label, level=room.level, dungeon=room.dungeon, stocking=room.stocking)
    return Outcome(secret=report, reveal=_seen(game, room), on_reveal=reveal, reroll=reroll)


def _seen(game: Game, room: Room) -> RoomSeen:
    creatures = tuple(group.in_words(game.bestiary) for group in room.in_sight)
    return RoomSeen(creatures, room.dressing, sum(way.door != "secret" for way in room.exits), room.sights)


@action(referee=True)
def reveal_room(game: Game, request: RevealRoom) -> Outcome:
    """What the players are shown, they have entered."""
    room = mark_entered(game, find_room(game, request))
    reveal_foes(game, room_foes(game, room))
    return Outcome(public=_seen(game, room))


@action(referee=True)
def fight_room(game: Game, request: FightRoom) -> Outcome:
    """Whoever is in the room now, which may be fewer than when its button was made."""
    room = mark_entered(game, find_room(game, request))
    if not room.living:
        raise Refusal(f"No monsters are left in room {room.label}.")
    return run_within(game, StartFight(room_foes(game, room, request.seen)))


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
    return room_outcome(game, like[0] if len(like) == 1 else find_room(game, request))


@action(referee=True, view=True, bulk=True)
def list_rooms(game: Game, request: ListRooms) -> Outcome:
    floor = find_floor(game, request.dungeon, request.level)
    if (key := key_of(game, floor)).rooms:
        return Outcome(secret=key)
    raise Refusal(
        f"Level {floor.level} of {floor.dungeon} has no rooms yet.",
        hint=f"/stock level level:{floor.level} rooms:20",
    )


@action(referee=True)
def enter_room(game: Game, request: EnterRoom) -> Outcome:
    floor = find_floor(game, request.dungeon, request.level, of_party=True)
    monster = read_monster(game, request.monster)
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
    onward = None
    if (number := number_of(room.label)) is not None:
        onward = EnterRoom(room=str(number + 1), level=floor.level, dungeon=floor.dungeon, stock=True)
    return room_outcome(game, room, "entered", check=check, onward=onward, reroll=rolls)


@action(referee=True, view=True)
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
    return room_outcome(game, room, "changed")


def _budget_of(room: Room) -> Budget:
    if room.budget is None:
        raise Refusal(f"Room {room.label} has no points.", hint=f"/room set room:{room.label} points:60")
    return room.budget

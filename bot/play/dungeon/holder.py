"""A room as the holder of its monsters, and where they run."""

from collections.abc import Callable
from itertools import islice

from msgspec.structs import replace

from bot.engine import Game, Refusal
from bot.play.atlas import DUNGEONS, ROOMS, floor_of, get_room, note_in_visit, room_key, rooms_on
from bot.play.dungeon import entering
from bot.play.dungeon.rooms import report_with_moves
from bot.play.ledger import HOLDERS, Holder, Holding, Refuge, Spoils
from bot.play.situation import Floor, Whereabouts, all_fighters, change_visit, situation_of, today
from bot.rules import Coord, either, fold, limits, read_whole_number
from bot.rules.bestiary import are_friends
from bot.rules.dungeon.fitting import reachable
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.dungeon.rooms import Exit, Room, number_of
from bot.rules.foes import Foes, Losses, Origin
from bot.rules.wounds import Wounded

_MOST_REFUGES = 8
_MOST_NEARBY = 30

_Refuges = list[tuple[Room, int]]  # each with the doors to it, or 0 if the way is not known


class RoomHolder(Holder):
    """A room, as the ledger sees it.

    Its origins are the dungeon, level, label, "stocking.group" and creature.
    """

    shelf = ROOMS

    all_fight = True

    @property
    def home(self) -> tuple[str, ...]:
        """The room and its stocking."""
        path = self.origin.path
        return self.origin.kind, *path[:3], "".join(path[3:4]).partition(".")[0]

    def holding(self) -> Holding | None:
        """The number and wounds of the foes' group. None if the room has gone or been stocked again."""
        room, index = self._room(), self._index()
        if room is None or index not in range(len(room.groups)):
            return None
        return Holding((self.origin,), room.groups[index].count, room.groups[index].wounded)

    def exists(self) -> bool:
        """Whether the room is there, and has not been stocked again."""
        return self._room() is not None

    def keep(self, count: int, wounded: Wounded) -> None:
        """Store the number and wounds of the foes' group in its room."""
        if room := self._room():
            self._save(room.with_group(self._index(), count, wounded))

    def admit(self, wounded: Wounded) -> Origin | None:
        """Add fugitives to the room, even if it has been stocked again, and give their new origin."""
        room, foes = self._room(any_stocking=True), self.foes
        if room is None or not (creature := self.game.bestiary.get(foes.creature)):
            return None
        newcomers = RoomGroup(foes.creature, foes.count, foes.hit_dice or creature.hit_dice[0])
        room, index = room.joined_by(replace(newcomers, hit_points=foes.hit_points, wounded=wounded))
        return entering.room_origin(self.game.save(ROOMS, room), index)

    def refuges(self) -> list[Refuge]:
        """The rooms that monsters would run to from this one."""
        room = self._room(any_stocking=True)
        return self.refuges_near(self.game, self.foes.creature, (floor_of(room), room.label)) if room else []

    @classmethod
    def refuges_near(cls, game: Game, creature: str, where: Whereabouts) -> list[Refuge]:
        """Rooms to run to: occupied before empty, and of each those through known doors before the rest."""
        if where is None or isinstance(where, Coord):
            return []
        floor, label = where
        start = get_room(game, floor, label) if label else None
        fought_in = {each.group.origin.path[:3] for each in all_fighters(game) if each.group.origin}

        def is_open(room: Room) -> bool:
            return not (
                room.locked or room == start or entering.room_origin(room, None).path[:3] in fought_in
            )

        if start and (start.space or situation_of(game).walking):
            found = _along_corridors(game, creature, start, is_open)
        else:
            by_doors = reachable(start, lambda to: game.get(room_key(floor.dungeon, to))) if start else ()
            linked = [(room, len(route)) for room, route in by_doors if is_open(room)]
            found = [each for each in linked if each[0].occupied] or _by_number(game, where, is_open, linked)
        if (dungeon := game.get(DUNGEONS.at(fold(floor.dungeon)))) and dungeon.site:
            found = [each for each in found if each[0].occupied]  # with no friends left, they quit the place
        return [
            Refuge(
                _in_words(room, floor, doors), _holds(game, room), entering.room_origin(room, None), doors > 0
            )
            for room, doors in found[:_MOST_REFUGES]
        ]

    def report(self) -> entering.RoomReport:
        """The room as a result leaves it, with its moves."""
        room = self._room()
        assert room
        return report_with_moves(self.game, room, "result")

    def company(self) -> tuple[Foes, ...]:
        """All of the room's living monsters, of whatever kind."""
        room = self._room()
        return entering.room_foes(self.game, room) if room else ()

    def note_met(self) -> None:
        """Put the party in the room, unless its monsters are away or the party is walking elsewhere."""
        visit, room = situation_of(self.game).visit, self._room()
        if room is None or self.foes.away or entering.walks_elsewhere(self.game, room):
            return
        if not (visit and (room.passage or room.address in visit.entered) and room.entered):
            entering.mark_entered(self.game, room)

    def note_losses(self, losses: Losses) -> None:
        """Count the dead and the captives towards the party's visit."""
        note_in_visit(self.game, self.foes.creature, losses)

    def note_flight(self, to: Origin | None) -> None:
        """Remember on the room which other its monsters ran to."""
        if room := self._room():
            refuge = RoomHolder(self.game, self.foes, to)._room(any_stocking=True) if to else None
            self.game.save(ROOMS, replace(room, ran_to=refuge.address if refuge else None))

    def spoils(self) -> Spoils | None:
        """The room's treasure, unless its monsters were fought away from it."""
        room = self._room()
        return Spoils(room.hoard, room.prize) if room and room.has_treasure and not self.foes.away else None

    def remove_spoils(self) -> None:
        """Empty the room of treasure, and add its hoard's worth to the visit's gold."""
        if room := self._room():
            if entering.is_yet_to_find(self.game, room):
                raise Refusal("The treasure there is hidden, and has yet to be found. Nothing has changed.")
            self._save(replace(room, hoard=None, prize="", cache=None, emptied=not room.occupied))
            if room.hoard and (visit := situation_of(self.game).visit):
                change_visit(self.game, gold=visit.gold + room.hoard.value)

    def _save(self, room: Room) -> None:
        self.game.save(ROOMS, replace(room, emptied_on=today(self.game) if room.emptied else 0))

    def _room(self, *, any_stocking: bool = False) -> Room | None:
        """The room that the origin names. None once it has been stocked again, unless `any_stocking`."""
        match self.origin.path:
            case (dungeon, level, label, which, _) if number := read_whole_number(level):
                room = get_room(self.game, Floor(dungeon, number), label)
                return room if room and (any_stocking or which.startswith(f"{room.stocking}.")) else None
        return None

    def _index(self) -> int:
        index = read_whole_number("".join(self.origin.path[3:4]).partition(".")[2])
        return -1 if index is None else index


def _along_corridors(game: Game, creature: str, start: Room, is_open: Callable[[Room], bool]) -> _Refuges:
    """Refuges by the ways out: friends, or else an empty room.

    They pass no lock or strangers, nor the party if they can help it.
    """
    visit = situation_of(game).visit
    behind_party = visit.walk.came_from if visit and visit.room == start.label else None

    def has_friends(room: Room) -> bool:
        return any(are_friends(creature, each.creature, game.book) for each in room.living.values())

    def ways(room: Room) -> list[Exit]:
        passable = room == start or not room.occupied or has_friends(room)
        return [way for way in entering.ways_from(game, room) if passable and not way.is_locked]

    nearby = islice(reachable(start, lambda to: game.get(room_key(start.dungeon, to)), ways), _MOST_NEARBY)
    routes = [(room, route) for room, route in nearby if is_open(room) and not room.passage]
    routes = [each for each in routes if has_friends(each[0]) or not each[0].occupied]
    routes.sort(key=lambda each: (each[1][0].to == behind_party, not each[0].occupied))
    return [(room, len(route)) for index, (room, route) in enumerate(routes) if room.occupied or not index]


def _by_number(
    game: Game, near: tuple[Floor, str], is_open: Callable[[Room], bool], linked: _Refuges
) -> _Refuges:
    """Refuges by nearness in the key, for when no door is known to lead to an occupied room."""
    floor, label = near
    others = [(room, 0) for room in rooms_on(game, floor, limits.ROOMS_A_CALL) if is_open(room)]
    others.sort(key=lambda each: abs((number_of(each[0].label) or 0) - (number_of(label) or 0)))
    return [each for each in others if each[0].occupied] or linked or others


def _in_words(room: Room, seen_from: Floor, doors: int) -> str:
    level = "" if room.level == seen_from.level else f" on level {room.level}"
    distance = {0: "", 1: ", next door"}.get(doors, f", {doors} doors away")
    return f"room {room.label}{level}{distance}"


def _holds(game: Game, room: Room) -> str:
    words = [group.in_words(game.bestiary) for group in room.living.values()]
    return (
        either([*words, "monsters not yet bought"] if room.on_entry is not None else words, "and") or "empty"
    )


HOLDERS["room"] = RoomHolder

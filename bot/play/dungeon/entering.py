"""A room as it stands: for the referee, for a fight, and for the party that enters it."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.engine import Game, Request, Secret
from bot.play import atlas
from bot.play.creatures import edition_of
from bot.play.ledger import fighters_among, losses_of
from bot.play.party import living, note_room_entered
from bot.play.situation import Moves, change_situation, change_visit, go_down, situation_of, today
from bot.rules import Bestiary, fold
from bot.rules.dungeon.charts import NAMELESS, KnownRoom
from bot.rules.dungeon.features import spills_out
from bot.rules.dungeon.fitting import is_shut_away
from bot.rules.dungeon.purchase import OccupancyRoll, RoomGroup
from bot.rules.dungeon.rooms import Exit, Room, number_of
from bot.rules.dungeon.walking import Threat, levels_in, threat_of
from bot.rules.foes import Foes, Origin
from bot.rules.wounds import still_wounded

_MOST_ROOMS = 500


def mark_entered(game: Game, room: Room) -> Room:
    """Put the party in a room, and the room on its map."""
    atlas.make_current(game, atlas.floor_of(room))
    visit = go_down(game, atlas.floor_of(room))
    if visit.room != room.label:
        change_situation(game, meeting=None)
        change_visit(game, room=room.label, walk=replace(visit.walk, came_from=None, blocked=None, onward=0))
    if not (room.passage or room.address in visit.entered):
        change_visit(game, entered=(*visit.entered, room.address)[-_MOST_ROOMS:])
        note_room_entered(game, room.level)
    if dungeon := game.get(atlas.DUNGEONS.at(fold(room.dungeon))):
        atlas.chart_dungeon(game, dungeon)
    game.save(
        atlas.KNOWN_ROOMS, replace(room_as_seen(game, room), called=name_for_players(game, room.dungeon))
    )
    return game.save(atlas.ROOMS, replace(room, entered=True))


def walks_elsewhere(game: Game, room: Room) -> bool:
    """Whether the party is walking, and is not in this room. Then only a move brings it here."""
    return situation_of(game).walking and atlas.room_of_party(game, atlas.floor_of(room)) != room.label


def is_yet_to_find(game: Game, room: Room) -> bool:
    """Whether a room's treasure is hidden from a party that is walking, and so cannot be taken."""
    return room.hides_treasure and situation_of(game).walking


def name_for_players(game: Game, name: str) -> str:
    """A dungeon's name if it was rolled. One that was typed, or is a file's title, may be a secret."""
    dungeon = game.get(atlas.DUNGEONS.at(fold(name)))
    return dungeon.name if dungeon and dungeon.entrance else NAMELESS


def room_as_seen(game: Game, room: Room) -> KnownRoom:
    """The party's copy of a room, brought up to date as if it stood there. Nothing is saved."""

    def look() -> tuple[Room, KnownRoom]:
        blank = KnownRoom(dungeon=room.dungeon, level=room.level, label=room.label)
        known = atlas.known_room(game, room.dungeon, room.address) or blank
        return room, known.seeing(room, ways_from(game, room))

    # A drawn room's ways are all its own. It is kept with its copy, so that no other can take its id.
    return (game.derived(atlas.KNOWN_ROOMS.at(), id(room), look) if room.space else look())[1]


def ways_from(game: Game, room: Room) -> tuple[Exit, ...]:
    """A room's exits. Where a key gives it none, it lies between the rooms numbered before and after it."""
    number = None if room.space else number_of(room.label)
    beside = (
        ()
        if number is None
        else (atlas.get_room(game, atlas.floor_of(room), str(number + step)) for step in (-1, 1))
    )
    unkeyed = (each for each in beside if each and not (each.has_doors and room.has_doors))
    joined = (each for each in unkeyed if not (_is_shut_away(game, each) or _is_shut_away(game, room)))
    return (*room.exits, *(Exit(each.address, "open", "passage") for each in joined))


def _is_shut_away(game: Game, room: Room) -> bool:
    return is_shut_away(room, lambda to: game.get(atlas.room_key(room.dungeon, to)))


RoomNews = Literal["", "changed", "result"]


class RoomReport(Secret, frozen=True):
    """A room in full, for the referee."""

    room: Room
    known: KnownRoom | None
    bestiary: Bestiary
    foes: tuple[Foes, ...]
    site: Foes
    fighting: bool
    news: RoomNews = ""
    check: OccupancyRoll | None = None
    next_room: Request | None = None  # to stock
    threat: Threat = ""
    spills_out: bool = False
    moves: Moves = ()


def room_origin(room: Room, index: int | None) -> Origin:
    """The origin of one of a room's groups, or with None of its treasure alone."""
    which, creature = ("-", "") if index is None else (index, room.groups[index].creature)
    return Origin("room", (room.dungeon, str(room.level), room.label, f"{room.stocking}.{which}", creature))


def room_foes(game: Game, room: Room) -> tuple[Foes, ...]:
    """A room's living monsters, as they would come to a fight."""
    return tuple(
        Foes(
            group.creature,
            group.count,
            origin := room_origin(room, index),
            group.hit_dice,
            group.hit_points,
            group.led,
            shown=group.creature not in room.hidden,
            earlier=losses_of(game, origin),
        )
        for index, group in room.living.items()
    )


def as_healed(game: Game, room: Room) -> Room:
    """A room with its monsters' wounds as they are today."""
    if not any(group.wounded for group in room.groups):
        return room
    healed = (
        replace(each, wounded=still_wounded(each.wounded, today(game), game.book)) for each in room.groups
    )
    return replace(room, groups=tuple(healed))


def room_report(game: Game, room: Room, news: RoomNews = "") -> RoomReport:
    """A room as it is today, for the referee. It has no moves: `report_with_moves` adds them."""
    foes = room_foes(game, room)
    fighting = room.entered and any(fighters_among(game, each) for each in foes)
    return RoomReport(
        as_healed(game, room),
        atlas.known_room(game, room.dungeon, room.address),
        game.bestiary,
        foes,
        Foes("", 0, room_origin(room, None)),
        fighting,
        news,
        threat=threat_to_party(game, room.groups),
        spills_out=spills_out(room, game.book),
    )


def threat_to_party(game: Game, groups: Sequence[RoomGroup]) -> Threat:
    """How dangerous some monsters are to the living characters, in a word. Empty if that needs no warning."""
    return threat_of(groups, levels_in(living(game)), edition_of(game), game.book) if groups else ""

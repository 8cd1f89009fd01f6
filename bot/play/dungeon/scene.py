"""The room that the party is in, as the referee knows it and as the characters see it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.play import situation as situations
from bot.play.atlas import KNOWN_ROOMS, get_room, known_room, room_key
from bot.play.dungeon import entering
from bot.play.dungeon.events import WaySeen, way_seen
from bot.play.dungeon.meetings import bars_the_way
from bot.play.fight import reveal_foes
from bot.play.ledger import as_regarded, still_there
from bot.play.party import burning_lights
from bot.play.status import status_section
from bot.rules import fold
from bot.rules.dungeon.charts import KnownRoom
from bot.rules.dungeon.purchase import RoomGroup, count_in_words
from bot.rules.dungeon.rooms import Address, Exit, Room
from bot.rules.dungeon.walking import Light, Meeting, Threat, is_rest_due, warning_from
from bot.rules.encounters.approach import Surprise
from bot.rules.foes import Foes

_NO_ROOM = "?"


class InScene(Request, frozen=True, kw_only=True):
    """A button of the crawl, which acts only while the party is in the room that it was made for."""

    dungeon: str
    at: Address


class RevealScene(InScene, frozen=True, kw_only=True):
    """What Reveal does for a room. If its monsters have changed, it shows those that are there now."""

    creatures: tuple[str, ...]


class WayOut(Struct, frozen=True):
    """An exit, with what the referee knows of it."""

    exit: Exit
    seen: WaySeen
    found: bool
    known_locked: bool
    explored: bool  # the party has been in the room beyond
    beyond: Room
    threat: Threat
    warning: str
    held: bool  # the party left monsters there


class CrawlScene(Secret, frozen=True):
    """All that the referee needs to run the room."""

    report: entering.RoomReport
    known: KnownRoom
    visit: situations.Visit
    meeting: Meeting | None  # with those who are still there
    ways: tuple[WayOut, ...]
    wanderers: tuple[RoomGroup, ...]
    threat: Threat  # of the wanderers if there are any, or else of the room
    lights: tuple[Light, ...]
    rest_due: bool
    facing: Meeting | None  # the wanderers, or else those in sight in the room, as its foes
    moves: situations.Moves = ()

    @property
    def room(self) -> Room:
        """The room that the party is in, with its monsters' wounds as they are today."""
        return self.report.room


class ExitSeen(Struct, frozen=True):
    way: WaySeen
    came_by: bool = False
    locked: bool = False
    warning: str = ""
    walked: bool = False
    held: bool = False


class SceneSeen(Public, frozen=True):
    """Text to read aloud, and the exits. A room's label and name are left out, since they may say more."""

    creatures: tuple[str, ...]
    feet: int
    surprise: Surprise
    doing: str
    size: str = ""
    sights: tuple[str, ...] = ()
    exits: tuple[ExitSeen, ...] = ()
    strangers: bool = False  # monsters with no stat line


class Underground(Public, frozen=True):
    """Where the players know that they are."""

    dungeon: str
    shown: situations.RoomShown | None


class VisitRecap(Secret, frozen=True):
    visit: situations.Visit
    killed: tuple[str, ...]
    captured: tuple[str, ...]
    scene: CrawlScene | None = None  # if /status has no other section for it
    over: bool = False


def recap(game: Game, visit: situations.Visit) -> VisitRecap:
    """A visit for the referee, with its dead and its captives in words."""
    killed, captured = (
        tuple(count_in_words(name, count, game.bestiary) for name, count in counts.items())
        for counts in (visit.killed, visit.captured)
    )
    return VisitRecap(visit, killed, captured)


def room_here(game: Game, request: InScene | None = None) -> Room:
    """The room of a party that is underground. One that is in none has a bare passage, which is never stored.

    A button that was made for another room is refused.
    """
    visit = situations.situation_of(game).visit
    assert visit
    room = get_room(game, visit.floor, visit.room) if visit.room else None
    room = room or Room(dungeon=visit.dungeon, level=visit.level, label=_NO_ROOM, passage=True)
    if request and (fold(request.dungeon), request.at) != (fold(room.dungeon), room.address):
        where = f", and is in {room.title}" if visit.room else ""
        raise Refusal(f"The party has moved on{where}. Nothing has changed.", hint="/status")
    return room


def wanderers_left(game: Game) -> tuple[Foes, ...]:
    """Those of the wanderers that the party has met who are still there."""
    meeting = situations.situation_of(game).meeting
    return tuple(foes for foes in (meeting.foes if meeting else ()) if still_there(game, foes))


def scene_of(game: Game) -> CrawlScene | None:
    """The party's room and its moves there, if it is underground."""
    situation = situations.situation_of(game)
    if (visit := situation.visit) is None:
        return None
    room, meeting = room_here(game), situation.meeting
    known, report = entering.room_as_seen(game, room), entering.room_report(game, room)
    wanderers = tuple(
        RoomGroup(each.creature, still_there(game, each), each.hit_dice, hit_points=each.hit_points)
        for each in wanderers_left(game)
        if each.hit_dice
    )
    meeting = meeting if meeting and (wanderers if meeting.foes else room.living) else None
    in_sight = tuple(each for each in report.foes if each.shown and situation.walking)
    facing = None
    if foes := wanderers_left(game) or in_sight:
        facing = as_regarded(game, replace(meeting or Meeting(Surprise(), 0, None), foes=foes))
        meeting = meeting and replace(meeting, reaction=facing.reaction)
    scene = CrawlScene(
        report,
        known,
        visit,
        meeting,
        ways=tuple(
            filter(None, (_way_out(game, room, known, way) for way in entering.ways_from(game, room)))
        ),
        wanderers=wanderers,
        threat=entering.threat_to_party(game, wanderers) if wanderers else report.threat,
        lights=burning_lights(game),
        rest_due=is_rest_due(visit.walk, game.book),
        facing=facing,
    )
    return replace(scene, moves=CRAWL.about(game, scene)) if situations.AT_PEACE.holds(game) else scene


CRAWL = situations.MoveSet("crawl", lambda game: scene_of(game) if situations.AT_PEACE.holds(game) else None)


def _way_out(game: Game, room: Room, known: KnownRoom, way: Exit) -> WayOut | None:
    if (beyond := game.get(room_key(room.dungeon, way.to))) is None:
        return None
    copy, threat = known.exit_to(way.to), entering.threat_to_party(game, tuple(beyond.living.values()))
    there = known_room(game, room.dungeon, way.to)
    return WayOut(
        way,
        way_seen(room, way),
        found=copy is not None,
        known_locked=bool(copy and copy.door == "locked" and way.is_locked),
        explored=bool(copy and copy.walked) or there is not None,
        beyond=beyond,
        threat=threat,
        warning=warning_from(beyond, game.book) if threat else "",
        held=bool(there and there.held and copy and copy.walked),
    )


def ways_warned(game: Game, room: Room) -> tuple[Address, ...]:
    """Where those ways from a room lead that show the party a sign of danger."""
    known = entering.room_as_seen(game, room)
    ways = (_way_out(game, room, known, way) for way in entering.ways_from(game, room))
    return tuple(way.exit.to for way in ways if way and way.found and way.warning and not way.explored)


def note_dangers(game: Game, room: Room) -> None:
    """Have a party that makes its own moves remember the monsters and the signs of a room that it leaves."""
    if game.reveals_at_once and (known := known_room(game, room.dungeon, room.address)):
        room = game.get(room_key(room.dungeon, room.address)) or room
        game.save(KNOWN_ROOMS, replace(known, held=bars_the_way(game, room), warned=ways_warned(game, room)))


def exit_as_seen(scene: CrawlScene, way: WayOut) -> ExitSeen:
    """A way out that the party has found, as it knows it."""
    copy, came_by = scene.known.exit_to(way.exit.to), way.exit.to == scene.visit.walk.came_from
    warning = "" if way.explored else way.warning
    return ExitSeen(way.seen, came_by, way.known_locked, warning, bool(copy and copy.walked), way.held)


def as_seen(scene: CrawlScene, *, whole: bool = True) -> SceneSeen:
    """A scene as the characters see it. Without `whole`, only the wanderers."""
    room, meeting, bestiary = scene.room, scene.meeting, scene.report.bestiary
    groups = (*scene.wanderers, *(room.in_sight if whole else ()))
    meeting = meeting if groups else None
    seen = SceneSeen(
        tuple(group.in_words(bestiary) for group in groups),
        meeting.feet if meeting else 0,
        meeting.surprise if meeting else Surprise(),
        meeting.story.doing if meeting else "",
    )
    if not whole:
        return seen
    exits = [exit_as_seen(scene, each) for each in scene.ways if each.found]
    exits += [ExitSeen(WaySeen("stairs", climb=goes)) for goes in room.loose_stairs]
    sights = (*room.sights, *filter(None, [room.dressing]))
    return replace(seen, size=room.size, sights=sights, exits=tuple(exits), strangers=room.strangers)


@action(referee=True, when=situations.UNDERGROUND)
def reveal_scene(game: Game, request: RevealScene) -> Outcome:
    """Note that players have seen the room and who is in it. If its monsters have changed, post it afresh."""
    reveal_foes(game, (*entering.room_foes(game, room_here(game, request)), *wanderers_left(game)))
    scene = scene_of(game)
    assert scene
    seen = as_seen(scene)
    situations.change_visit(
        game, shown=situations.RoomShown(scene.room.level, seen.size, seen.sights, len(seen.exits))
    )
    return Outcome(public=None if seen.creatures == request.creatures else seen)


@status_section(12, on_card=True)
def _underground(game: Game) -> CrawlScene | VisitRecap | Underground | None:
    situation = situations.situation_of(game)
    if not game.sees_secrets:
        visit = situation.visit
        return (
            Underground(entering.name_for_players(game, visit.dungeon), visit.shown)
            if visit and visit.is_begun
            else None
        )
    if scene := scene_of(game):
        return scene if situation.walking else replace(recap(game, scene.visit), scene=scene)
    return None


@status_section(35)
def _last_visit(game: Game) -> VisitRecap | None:
    """The recap of the last visit.

    A party put in its room may never walk out, so its own is told as it goes.
    """
    situation = situations.situation_of(game)
    visit = situation.visit or situation.last_visit
    is_told = not situation.visit or (situation.walking and not situation.visit.walk.entrance)
    return (
        replace(recap(game, visit), over=not situation.visit)
        if visit and is_told and game.sees_secrets
        else None
    )

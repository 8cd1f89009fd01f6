"""The room that a walking party is in, as the referee knows it and as the characters see it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.play.atlas.dungeons import Floor, ongoing_visit
from bot.play.atlas.rooms import get_room, known_room, room_key
from bot.play.dungeon.events import WaySeen, way_seen
from bot.play.dungeon.rooms import RoomReport, room_foes, room_report, threat_to_party
from bot.play.dungeon.visits import room_as_seen, ways_from
from bot.play.fight.joining import reveal_foes
from bot.play.fight.party import why_fallen
from bot.play.ledger.fights import is_fighting
from bot.play.ledger.losses import still_there
from bot.play.party.lights import burning_lights
from bot.play.party.roster import living
from bot.play.status import status_section
from bot.rules.dungeon.exploring import Light
from bot.rules.dungeon.known import KnownRoom
from bot.rules.dungeon.meetings import Threat, warning_from
from bot.rules.dungeon.plan import Climb
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.dungeon.rooms import Address, Exit, Room
from bot.rules.dungeon.walking import WALKING_FIGURES, Meeting, Walk
from bot.rules.encounters.approach import Surprise
from bot.rules.foes import Foes
from bot.rules.names import fold
from bot.rules.party.characters import Character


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


class CrawlScene(Secret, frozen=True):
    """All that the referee needs to run the room."""

    report: RoomReport
    known: KnownRoom
    walk: Walk
    ways: tuple[WayOut, ...]
    stairs: tuple[Climb, ...]  # to a level that has yet to be rolled, or to the surface
    wanderers: tuple[RoomGroup, ...]
    threat: Threat  # of the wanderers if there are any, or else of the room
    lights: tuple[Light, ...]
    rest_due: bool
    fighting: bool
    may_have_thief: bool

    @property
    def room(self) -> Room:
        return self.report.room

    @property
    def meeting(self) -> Meeting | None:
        """With those who are still there."""
        meeting = self.walk.meeting
        return meeting if meeting and (self.wanderers if meeting.wanderers else self.room.living) else None


class ExitSeen(Struct, frozen=True):
    way: WaySeen
    came_by: bool = False
    locked: bool = False
    warning: str = ""


class SceneSeen(Public, frozen=True):
    """Text to read aloud, and the exits. A room's label and name are left out, since they may say more."""

    creatures: tuple[str, ...]
    feet: int
    surprise: Surprise
    doing: str
    size: str
    sights: tuple[str, ...]
    exits: tuple[ExitSeen, ...]


def party_room(game: Game) -> tuple[Room, Walk] | None:
    visit = ongoing_visit(game)
    room = get_room(game, Floor(visit.dungeon, visit.level), visit.room) if visit and visit.room else None
    return (room, visit.walk) if room and visit and visit.walk else None


def require_room(game: Game, request: InScene | None = None) -> tuple[Room, Walk]:
    if (here := party_room(game)) is None:
        raise Refusal("The party is not walking a dungeon now. Nothing has changed.", hint="/dungeon enter")
    room = here[0]
    if request and (fold(request.dungeon), request.at) != (fold(room.dungeon), room.address):
        raise Refusal(f"The party has moved on, and is in {room.title}. Nothing has changed.", hint="/status")
    return here


def standing(game: Game) -> list[Character]:
    return [each for each in living(game) if not why_fallen(game, each, None)]


def wanderers_left(game: Game, walk: Walk) -> tuple[Foes, ...]:
    met = walk.meeting.wanderers if walk.meeting else ()
    return tuple(foes for foes in met if still_there(game, foes))


def scene_of(game: Game, room: Room, walk: Walk) -> CrawlScene:
    known, party, report = room_as_seen(game, room), standing(game), room_report(game, room)
    wanderers = tuple(
        RoomGroup(each.creature, still_there(game, each), each.hit_dice, hit_points=each.hit_points)
        for each in wanderers_left(game, walk)
        if each.hit_dice
    )
    return CrawlScene(
        report,
        known,
        walk,
        ways=tuple(filter(None, (_way_out(game, room, known, way) for way in ways_from(game, room)))),
        stairs=room.loose_stairs,
        wanderers=wanderers,
        threat=threat_to_party(game, wanderers) if wanderers else report.threat,
        lights=burning_lights(game),
        rest_due=walk.since_rest >= game.book[WALKING_FIGURES].rest_one_in - 1,
        fighting=is_fighting(game),
        may_have_thief=any(each.role == "thief" for each in party) or not any(each.role for each in party),
    )


def _way_out(game: Game, room: Room, known: KnownRoom, way: Exit) -> WayOut | None:
    if (beyond := game.get(room_key(room.dungeon, way.to))) is None:
        return None
    copy, threat = known.exit_to(way.to), threat_to_party(game, tuple(beyond.living.values()))
    return WayOut(
        way,
        way_seen(room, way),
        found=copy is not None,
        known_locked=bool(copy and copy.door == "locked" and way.is_locked),
        explored=bool(copy and copy.walked) or known_room(game, room.dungeon, way.to) is not None,
        beyond=beyond,
        threat=threat,
        warning=warning_from(beyond, game.book) if threat else "",
    )


def as_seen(scene: CrawlScene, *, whole: bool = True) -> SceneSeen:
    """Without `whole`, only the wanderers."""
    room, meeting, bestiary = scene.room, scene.meeting, scene.report.bestiary
    groups = (*scene.wanderers, *(room.in_sight if whole else ()))
    meeting = meeting if groups else None
    seen = SceneSeen(
        tuple(group.in_words(bestiary) for group in groups),
        meeting.feet if meeting else 0,
        meeting.surprise if meeting else Surprise(),
        meeting.story.doing if meeting else "",
        "",
        (),
        (),
    )
    if not whole:
        return seen
    exits = [
        ExitSeen(
            each.seen,
            each.exit.to == scene.walk.came_from,
            each.known_locked,
            "" if each.explored else each.warning,
        )
        for each in scene.ways
        if each.found
    ]
    exits += [ExitSeen(WaySeen("stairs", climb=goes)) for goes in scene.stairs]
    sights = (*room.sights, *filter(None, [room.dressing]))
    return replace(seen, size=room.size, sights=sights, exits=tuple(exits))


@action(referee=True)
def reveal_scene(game: Game, request: RevealScene) -> Outcome:
    room, walk = require_room(game, request)
    reveal_foes(game, (*room_foes(game, room), *wanderers_left(game, walk)))
    seen = as_seen(scene_of(game, room, walk))
    return Outcome(public=None if seen.creatures == request.creatures else seen)


@status_section(12)
def _present_scene(game: Game) -> CrawlScene | None:
    here = party_room(game) if game.is_referee else None
    return scene_of(game, *here) if here else None

"""Which of the moves are the party's own just now, and how a card offers one to its players."""

from collections.abc import Iterable, Iterator
from typing import get_args

from msgspec import Raw, Struct

from bot.engine import Game, Request, Shelf
from bot.engine.actions import NO_REQUEST, store_request
from bot.play import atlas, dungeon, situation
from bot.play.encounters import MEETING, ApproachLair, EvadeEncounter
from bot.play.fight import ROUND, DropBait, Flee, can_drop, fight_just_over
from bot.play.lairs import lair_site, reference
from bot.play.ledger import TakeLoot, unlooted_sites
from bot.play.party import FALLEN, HOME, GoHome, RollCharacter, roster_of, standing
from bot.play.players.homeward import way_home
from bot.play.situation import Errand, GoOn, Move, Moves
from bot.play.talk import CAPTIVES, facing_now, is_for_a_meeting, regard_of
from bot.play.travel import ROAD, Travel, is_open
from bot.play.world import Destination
from bot.rules import DIRECTIONS, Coord
from bot.rules.fight.melee import Bait
from bot.rules.fight.rounds import Fight
from bot.rules.travel import can_enter
from bot.rules.world.jobs import Lead

_AMONG_HOSTS = (dungeon.SearchRoom, dungeon.LootRoom, dungeon.Meddle, dungeon.RestATurn)


class MakeMove(Request, frozen=True):
    """A press on a card: one of the party's moves, made by anyone in it."""

    move: Raw
    turn: int  # how many had been made when it was offered
    answer: Raw = NO_REQUEST  # what to run in its place, if it has asked a question


class MovesMade(Struct, frozen=True, omit_defaults=True):
    """How many moves have been made from a scene's cards.

    It never goes back, so no old card comes to life.
    """

    count: int = 0
    after_fight: int = 0  # the latest that had ended by the last of them


MOVES_MADE = Shelf("moves-made", MovesMade, owner="scene", note=True)


def moves_made(game: Game) -> MovesMade:
    """The count of moves in the caller's scene."""
    return game.get(MOVES_MADE.at(game.scene)) or MovesMade()


def offered(game: Game, moves: Iterable[Move]) -> Iterator[Move]:
    """Moves as a card has them. One that would be the referee's is wrapped, and is then what it is about."""
    turn = moves_made(game).count
    for move in moves:
        yield Move(MakeMove(store_request(move.request), turn), move.as_known()) if move.is_referees else move


def partys_moves(game: Game) -> Moves:
    """What the party may do now by its own choice. None of it turns on anything that it does not know."""
    if situation.fight_in_sight(game):
        return tuple(_ways_out_of(game, own)) if (own := ROUND.present(game)) else ()
    if roster_of(game) and not standing(game):
        to_help = _errands(game) if game.bot_referees else FALLEN.now(game)
        return (*to_help, Move(RollCharacter(), "new"))
    if is_running(game):
        return (Move(GoOn(), urgent=True),)  # to the room behind
    listed = dungeon.CRAWL.now(game) if situation.situation_of(game).visit else tuple(_above_ground(game))
    return tuple(_as_those_met_allow(game, [move for move in (*listed, *way_home(game)) if move.is_partys]))


def is_running(game: Game) -> bool:
    """Whether the party has shaken off a room's monsters, and has yet to get out of their room."""
    visit, fight = situation.situation_of(game).visit, situation.stored_fight(game)
    return bool(visit and visit.walk.fought and fight and fight.was_fled)


def _above_ground(game: Game) -> Iterator[Move]:
    yield from (*MEETING.now(game), *FALLEN.now(game))
    if (fight := fight_just_over(game)) and not (fight.was_fled or fight.was_lost):
        yield from (Move(TakeLoot(site), urgent=True) for site in unlooted_sites(game, fight.seen)[:1])
    yield from (move for move in HOME.now(game) if isinstance(move.request, GoHome))
    yield from _on_the_road(game)
    if situation.party_of(game).at is None:
        yield from CAPTIVES.now(game)
        if (visit := situation.situation_of(game).last_visit) and visit.is_begun:
            yield Move(dungeon.EnterDungeon(dungeon=visit.dungeon))
    yield from _errands(game)


def _errands(game: Game) -> Moves:
    return tuple(move for move in situation.ERRANDS.now(game) if isinstance(move.request, Errand))


def _on_the_road(game: Game) -> Iterator[Move]:
    """The road's moves, each way once. A lost party is offered every way that its map does not bar."""
    road, party, mode = ROAD.now(game), situation.party_of(game), situation.journey_of(game).mode
    urgent = [move.request for move in road if move.urgent and move.known_as not in ("", "onward")]
    steps = [Travel(way, start=party.at) for way in DIRECTIONS] if party.believed else []
    yield from (
        move
        for move in road
        if (move.urgent or move.request not in steps) and (move.urgent or move.request not in urgent)
    )
    if road and (believed := party.believed):
        for way, there in atlas.grid_of(game).neighbours(believed).items():
            here, beyond = (
                each.hex if (each := atlas.known_hex(game, at)) else None for at in (believed, there)
            )
            if can_enter(here, way, beyond, mode, game.book):
                yield Move(Travel(way, start=party.at))


def _as_those_met_allow(game: Game, moves: list[Move]) -> Iterator[Move]:
    """Leave out what creatures stand in the way of.

    Those who let the party by do not let it rifle their room.
    """
    if (facing := facing_now(game)) is None:
        return iter(moves)
    regard, origin = regard_of(game, facing), facing.foes[0].origin
    if regard.lets_leave:
        moves = [move for move in moves if not isinstance(move.request, dungeon.FleeHere | EvadeEncounter)]
    if not regard.lets_by:
        return filter(is_for_a_meeting, moves)
    are_hosts = origin and origin.kind == "room"
    return (move for move in moves if not (are_hosts and isinstance(move.request, _AMONG_HOSTS)))


def _ways_out_of(game: Game, fight: Fight) -> Iterator[Move]:
    can_run = standing(game, fight) or not roster_of(game)
    if can_run and fight.ran_in != fight.round and fight.surprised != "party":
        yield Move(Flee(fight.id))


@ROUND.source(27)
def _flee(game: Game, fight: Fight) -> Iterator[Move]:
    if game.reveals_at_once:
        yield from offered(game, _ways_out_of(game, fight))
        baits = (each for each in get_args(Bait) if fight.ran_in == fight.round and each not in fight.dropped)
        yield from (
            Move(DropBait(fight.id, fight.round, each), each) for each in baits if can_drop(game, each)
        )


@ROAD.source(15)
def _to_lairs_on_the_map(game: Game, at: Coord) -> Iterator[Move]:
    """For players, who have no /lair show: go up to a marked lair, or loot one that they emptied."""
    seeking = situation.journey_of(game).seeking
    lairs = atlas.lairs_in(game, at) if game.reveals_at_once else []
    # A mark is of a plot, and another lair that shares it is still a secret.
    for lair in {each.plot: each for each in sorted(lairs, key=lambda each: (each.found, -each.id))}.values():
        if (known := atlas.known_lair(game, lair)) is None:
            continue
        if not (atlas.is_known_empty(game, lair) or known.cleared or seeking == (at, lair.id)):
            is_named = lair.found and atlas.is_kind_known(game, lair)
            marked = (
                Destination(Lead("menace", at, lair.id), atlas.kind_of(game, lair).many) if is_named else ""
            )
            yield Move(ApproachLair(reference(lair)), marked, known_as=marked)
        elif (
            atlas.is_known_empty(game, lair)
            and (lair.treasure or lair.prisoners)
            and not fight_just_over(game)
        ):
            yield Move(TakeLoot(lair_site(lair)))


@ROAD.source(45)
def _ashore(game: Game, at: Coord) -> Iterator[Move]:
    """For players in a boat, who have no `mode` to type: each way that they could walk."""
    is_afloat = game.reveals_at_once and situation.journey_of(game).mode == "boat"
    return (
        Move(Travel(way, "foot", at)) for way in DIRECTIONS if is_afloat and is_open(game, at, way, "foot")
    )

"""Which of the moves are the party's own just now, and how a card offers one to its players."""

from collections.abc import Iterable, Iterator

from msgspec import Raw, Struct

from bot.engine import Game, Request, Shelf
from bot.engine.actions import NO_REQUEST, store_request
from bot.play import atlas, dungeon, situation
from bot.play.encounters import MEETING, ApproachLair, EvadeEncounter
from bot.play.fight import ROUND, Flee, fight_just_over
from bot.play.lairs import lair_site, reference
from bot.play.ledger import TakeLoot, unlooted_sites
from bot.play.party import FALLEN, HOME, GoHome, RollCharacter, roster_of, standing
from bot.play.situation import Errand, GoOn, Move, Moves
from bot.play.talk import CAPTIVES, facing_now, is_for_a_meeting, regard_of
from bot.play.travel import ROAD
from bot.play.world import TOWN, HookTruth
from bot.rules import Coord
from bot.rules.colour.towns import Lead
from bot.rules.fight.rounds import Fight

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
        return (*FALLEN.now(game), Move(RollCharacter(), "new"))
    now, fight = situation.situation_of(game), situation.stored_fight(game)
    if now.visit and now.visit.walk.fought and fight and fight.was_fled:
        return (Move(GoOn(), urgent=True),)  # to the room behind
    listed = dungeon.CRAWL.now(game) if now.visit else tuple(_above_ground(game))
    return tuple(_as_those_met_allow(game, [move for move in listed if move.is_partys]))


def _above_ground(game: Game) -> Iterator[Move]:
    yield from (*MEETING.now(game), *FALLEN.now(game))
    if (fight := fight_just_over(game)) and not (fight.was_fled or (fight.melee and fight.melee.lost)):
        yield from (Move(TakeLoot(site), urgent=True) for site in unlooted_sites(game, fight.seen)[:1])
    yield from (move for move in HOME.now(game) if isinstance(move.request, GoHome))
    yield from (*TOWN.now(game), *ROAD.now(game))
    if situation.party_of(game).at is None:
        yield from CAPTIVES.now(game)
        if (visit := situation.situation_of(game).last_visit) and visit.is_begun:
            yield Move(dungeon.EnterDungeon(dungeon=visit.dungeon))
    yield from (move for move in situation.ERRANDS.now(game) if isinstance(move.request, Errand))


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
def _flee(game: Game, fight: Fight) -> Iterable[Move]:
    return offered(game, _ways_out_of(game, fight)) if game.reveals_at_once else ()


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
            marked = HookTruth(Lead("menace", at, lair.id), known.label if lair.name else known.label.lower())
            yield Move(ApproachLair(reference(lair)), marked, known_as=marked)
        elif (
            atlas.is_known_empty(game, lair)
            and (lair.treasure or lair.prisoners)
            and not fight_just_over(game)
        ):
            yield Move(TakeLoot(lair_site(lair)))

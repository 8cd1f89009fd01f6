"""The ways that a trip ends: Go home from anywhere, or the loss of the whole party."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, Several, action
from bot.engine.recording import told_of
from bot.play import dungeon, party, situation
from bot.play.atlas import SETTLEMENTS
from bot.play.fight import RoundCard, card_of, fight_just_over
from bot.play.ledger import HELD
from bot.play.situation import Move
from bot.play.status import status_section
from bot.play.travel import ROAD, Travel, TripSeen, can_travel, place_party
from bot.play.world import jobs_in_hand
from bot.rules import Coord
from bot.rules.colour.towns import is_large
from bot.rules.party.haul import Haul
from bot.rules.party.things import thing_in_words


class HeadHome(Request, frozen=True):
    """Walk out, travel to town and share the haul, as far as nothing stops the party."""


class StartAgain(Request, frozen=True):
    """Give the party up for lost, and begin another in town."""


class GatherGoods(Request, frozen=True):
    """Take up what a lost party left here."""


class PartyLost(Public, frozen=True):
    dead: tuple[str, ...]  # who were still alive
    has_left_goods: bool
    fought: RoundCard | None  # its last round


class GoodsGathered(Public, frozen=True):
    gold: int
    things: tuple[str, ...]


class NobodyLeft(Secret, frozen=True):
    moves: situation.Moves


def _homeward(game: Game) -> Coord | None:
    """The town of the party's patron, first of one who owes it. With no job, its last stop of any size."""
    if jobs := jobs_in_hand(game):
        return min(jobs, key=lambda each: each.state != "done").mark.town
    last = party.home_town(game)
    stop = game.get(SETTLEMENTS.at(last)) if last else None
    return last if stop and is_large(stop) else situation.journey_of(game).home or last


def way_home(game: Game) -> situation.Moves:
    """Go home, for a party that is out and that the bot referees."""
    now = situation.situation_of(game)
    if not game.bot_referees or now.place not in ("road", "underground"):
        return ()
    has_way = now.visit or (home := _homeward(game)) is None or can_travel(game, str(home))
    return (Move(HeadHome(), urgent=True),) if has_way else ()


@action(referee=True, party=True, when=situation.AT_PEACE, bulk=True, queues=False)
def head_home(game: Game, request: HeadHome) -> Outcome:
    """Make each move of the way home in turn, and tell only of the last and of what was passed on the way."""
    on_the_way: list[Public | None] = []
    welcome: tuple[Public, ...] = ()
    if situation.situation_of(game).visit:
        room = dungeon.room_here(game)
        out = told_of(game, dungeon.LeaveDungeon(dungeon=room.dungeon, at=room.address))
        if not isinstance(out, dungeon.CameOut):
            return _stopped(out)
        welcome = out.welcome
    home = _homeward(game)
    if home and home != situation.party_of(game).at and not situation.situation_of(game).home:
        trip = told_of(game, Travel(str(home))) if can_travel(game, str(home)) else None
        now = situation.situation_of(game)
        if now.meeting or now.place != "town" or not isinstance(trip, TripSeen):
            return _stopped(trip)
        welcome = trip.sights.welcome
        on_the_way += (each for each in trip.sights.told if isinstance(each, party.Upkeep))
    going = next(
        (move.request for move in party.HOME.now(game) if isinstance(move.request, party.GoHome)), None
    )
    came = told_of(game, replace(going, from_afar=True)) if going else None
    if not isinstance(came, party.CameHome):
        return _stopped(*welcome, *on_the_way)
    town = game.get(SETTLEMENTS.at(home)) if home else None
    outing = replace(
        came.outing, places=tuple(each for each in came.outing.places if not town or each != town.name)
    )
    return _stopped(replace(came, welcome=welcome + came.welcome, outing=outing), *on_the_way)


def _stopped(*told: Public | None) -> Outcome:
    return Outcome(public=Several.of(*told), witnessed=True)


def is_lost(game: Game) -> bool:
    """Whether the party is out, at peace, and has nobody left alive."""
    is_out = situation.situation_of(game).place in ("road", "underground")
    return bool(
        is_out and party.roster_of(game) and not party.living(game) and situation.AT_PEACE.holds(game)
    )


@status_section(38)
def _nobody_left(game: Game) -> NobodyLeft | None:
    return NobodyLeft((Move(StartAgain()),)) if game.reveals_at_once and is_lost(game) else None


@action(referee=True, when=situation.AT_PEACE)
def start_again(game: Game, request: StartAgain) -> Outcome:
    """Have any who lie helpless die, leave the party's goods where it fell, and put the next in town."""
    if party.standing(game):
        raise Refusal("Someone is still standing. Nothing has changed.")
    dying, fight = party.living(game), fight_just_over(game)
    fought = card_of(game, fight) if fight and fight.was_lost else None
    for each in dying:
        party.save_character(game, party.as_dead(game, each))
    for each in (each for each in party.roster_of(game) if each.dead):
        party.save_character(game, party.left_to_the_party(game, each))
    haul, spot = party.haul_of(game), party.goods_lost_here(game)
    if has_goods := bool(haul.gold or haul.all_things):
        game.put(spot, (game.get(spot) or Haul()) + Haul(haul.gold, haul.all_things))
    party.save_haul(game, Haul(homecomings=haul.homecomings + 1, odd_pieces=haul.odd_pieces))
    party.end_outing(game)
    game.delete(party.LIGHTS.at())
    game.delete(party.FOOD.at())
    game.delete(HELD.at())
    if situation.situation_of(game).visit:
        dungeon.note_dangers(game, dungeon.room_here(game))
    situation.come_up(game)
    if home := party.home_town(game):
        place_party(game, home, request)
    situation.change_situation(game, home=True)
    return Outcome(public=PartyLost(tuple(each.name for each in dying), has_goods, fought), witnessed=True)


def _gather(game: Game, _: object) -> Iterator[Move]:
    if game.reveals_at_once and game.get(party.goods_lost_here(game)):
        yield Move(GatherGoods(), urgent=True)


dungeon.CRAWL.source(11)(_gather)
ROAD.source(12)(_gather)


@action(referee=True, party=True, when=situation.AT_PEACE)
def gather_goods(game: Game, request: GatherGoods) -> Outcome:
    """Put the goods that lie here in the haul."""
    if (goods := game.get(spot := party.goods_lost_here(game))) is None:
        raise Refusal("Nothing lies here now. Nothing has changed.")
    game.delete(spot)
    party.save_haul(game, party.haul_of(game) + goods)
    things = tuple(thing_in_words(each, game.book) for each in goods.things)
    return Outcome(public=GoodsGathered(goods.gold, things), witnessed=True)

"""Placing the party, and saying where it is."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.engine.documents import FIRST_PARTY
from bot.play import atlas, situation
from bot.play.party import FOOD, food_of, living, weather_today
from bot.play.status import status_section
from bot.rules import Coord, limits
from bot.rules.atlas.charts import KnownHex
from bot.rules.calendar import date_in_words
from bot.rules.party.haul import MOST_RATIONS, Food
from bot.rules.travel import Party


class SetParty(Request, frozen=True):
    hex: str = ""
    dungeon: str = ""
    level: int | None = None
    size: int | None = None
    speed: int | None = None
    by_roster: bool = False  # forget the size that was given
    rations: int | None = None


class FindBearings(Request, frozen=True):
    """Tell a lost party where it is."""


class KnownPosition(Public, frozen=True):
    """Where the players believe that they are."""

    seen: KnownHex | None
    date: str
    weather: str = ""
    food: Food | None = None
    home: bool = False  # it has gone home, and has not set out again


class TruePosition(Secret, frozen=True):
    """Where the party is, and what it could do there."""

    seen: KnownHex | None
    date: str
    believed: Coord | None
    weather: str
    food: Food | None
    dungeons: tuple[atlas.Dungeon, ...]
    below: bool  # it is underground
    moves: situation.Moves
    home: bool


ROAD = situation.MoveSet(
    "road", lambda game: situation.party_of(game).at if situation.ABOVE_GROUND.holds(game) else None
)


class PartyShown(Secret, frozen=True):
    position: TruePosition
    party: Party
    roster: int
    starting_town: Coord | None


class BearingsFound(Public, frozen=True):
    seen: KnownHex
    mistaken_for: Coord


def starting_town(game: Game) -> Coord | None:
    """For a party that is not on the map: the home of the campaign's first party."""
    if situation.party_of(game).at:
        return None
    with game.as_party(FIRST_PARTY):
        return situation.journey_of(game).home


def known_position(game: Game) -> KnownPosition:
    """The date, weather and food, and the hex that the players believe they are in unless they are below."""
    visit = situation.situation_of(game).visit
    at = None if visit and visit.is_begun else situation.party_of(game).reckoned
    return KnownPosition(
        atlas.known_hex(game, at) if at else None,
        date_in_words(situation.today(game), game.book),
        _weather(game),
        food_of(game),
        situation.situation_of(game).home,
    )


def true_position(game: Game) -> TruePosition:
    """Where the party really is, and its moves there."""
    party, below = situation.party_of(game), situation.situation_of(game).visit is not None
    hex_ = game.get(atlas.HEXES.at(party.at)) if party.at else None
    return TruePosition(
        atlas.hex_as_seen(game, hex_) if hex_ else None,
        date_in_words(situation.today(game), game.book),
        party.believed,
        _weather(game),
        food_of(game),
        tuple(atlas.dungeons_in(game, party.at)) if party.at and not below else (),
        below,
        ROAD.now(game),
        situation.situation_of(game).home,
    )


situation.SCENES["hex"] = lambda game: Outcome(secret=true_position(game))


def _weather(game: Game) -> str:
    outdoors = situation.party_of(game).at and not situation.situation_of(game).visit
    weather = weather_today(game) if outdoors else None
    return weather.weather if weather else ""


def place_party(game: Game, at: Coord, asking: Request) -> None:
    """Put the party above ground in a hex, knowing where it is. It cannot leave a fight that way."""
    atlas.hex_at(game, at, asking=asking)
    if situation.where_now(game) not in (None, at):
        situation.AT_PEACE(game, asking)
    situation.come_up(game)
    situation.change_situation(game, home=False)
    if (party := situation.party_of(game)).at != at:
        game.save(situation.PARTY, party.placed(at))
        journey = situation.journey_of(game)
        game.save(
            situation.JOURNEY, situation.Journey(journey.mode, home=journey.home, last_stop=journey.last_stop)
        )
    learn_position(game)
    atlas.note_place(game)


def learn_position(game: Game) -> None:
    """Tell the party where it is, and put what it really came through and found on the players' map."""
    party = situation.party_of(game)
    for at in (*party.trail, party.at):
        if (hex_ := game.get(atlas.HEXES.at(at))) and (at == party.at or not atlas.is_charted(game, hex_)):
            atlas.reveal_hex(game, hex_)
    for known_lair in party.unplaced_lairs:
        game.save(atlas.KNOWN_LAIRS, known_lair)
    game.save(situation.PARTY, replace(party.oriented(), unplaced_lairs=()))


@action(referee=True, when=anywhere)
def set_party(game: Game, request: SetParty) -> Outcome:
    """Set whichever of the party's place, size, speed and rations were given, and show the party."""
    at = atlas.require_hex(game, request.hex) if request.hex.strip() else None
    if at:
        place_party(game, at, request)
    if request.dungeon.strip() or request.level is not None:
        _put_underground(game, request, at)
    party = before = situation.party_of(game)
    if request.size is not None:
        size = limits.within(request.size, 1, limits.GROUP_SIZE, "The party's size", hint="/party size:6")
        party = replace(party, size=size)
    if request.speed is not None:
        speed = limits.within(request.speed, 1, limits.SPEED, "The speed, in inches,", hint="/party speed:9")
        party = replace(party, speed=speed)
    if request.by_roster:
        party = replace(party, size=None)
    if request.rations is not None:
        game.save(FOOD, Food(limits.within(request.rations, 0, MOST_RATIONS, "The number of rations")))
    if party != before:
        game.save(situation.PARTY, party)
    if visit := situation.situation_of(game).visit:
        party = replace(party, dungeon=visit.dungeon, level=visit.level)
    return Outcome(secret=PartyShown(true_position(game), party, len(living(game)), starting_town(game)))


def _put_underground(game: Game, request: SetParty, at: Coord | None) -> None:
    usual, visit = atlas.party_floor(game), situation.situation_of(game).visit
    name = atlas.open_dungeon(game, request.dungeon, at).name if request.dungeon.strip() else usual.dungeon
    level = (usual.level if name == usual.dungeon else 1) if request.level is None else request.level
    floor = situation.Floor(
        name, limits.within(level, 1, limits.DUNGEON_LEVEL, "The level", hint="/party level:1")
    )
    if situation.where_now(game) and not (visit and visit.floor == floor):
        situation.AT_PEACE(game, request)
    atlas.make_current(game, floor)
    situation.go_down(game, floor)


@action(referee=True, when=anywhere)
def find_bearings(game: Game, request: FindBearings) -> Outcome:
    """Tell a lost party's players where it really is, and mend their map."""
    party = situation.party_of(game)
    if not (party.at and party.believed):
        raise Refusal("The party is not lost. Nothing has changed.")
    learn_position(game)
    game.save(situation.JOURNEY, replace(situation.journey_of(game), astray=None))
    seen = atlas.hex_as_seen(game, atlas.hex_at(game, party.at))
    return Outcome(public=BearingsFound(seen, party.believed), final=True)


@status_section(20, on_card=True)
def _position(game: Game) -> KnownPosition | TruePosition | None:
    if situation.party_of(game).at is None and not game.get(situation.CLOCK.at()):
        return None
    return true_position(game) if game.sees_secrets else known_position(game)

"""Rolling treasure on request, and pointing treasure maps at real hoards."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.play.atlas import LAIRS, ROOMS, grid_of
from bot.play.party import living, party_size
from bot.play.situation import party_of
from bot.rules import Coord, candidates, either, fold, limits
from bot.rules.lairs.lair import Lair
from bot.rules.party.haul import shares_of
from bot.rules.treasure import hoards
from bot.rules.treasure.tables import TYPES
from bot.rules.world.news import NEARBY

_COUNT_NEEDS = "A count goes with a creature, or with coins that each one carries."
_COUNT_HINT = "/treasure type:goblin count:60"

SAMPLE = 40  # documents read from a folder that may hold the whole campaign


class RollTreasure(Request, frozen=True):
    type: str = ""
    level: int | None = None
    count: int | None = None


class Shares(Struct, frozen=True):
    experience: int
    party: int | None
    full_share: int | None = None  # if hirelings get less


class TreasureRolled(Secret, frozen=True):
    rolled_for: str  # such as "type D", "6 ogres" or "dungeon level 3"
    hoard: hoards.Hoard
    shares: Shares


class TreasureFound(Public, frozen=True):
    """A hoard for players. Magic and maps are only counted, since a find does not say what they are."""

    valuables: hoards.Hoard
    items: int
    maps: int
    shares: Shares


@action(referee=True, when=anywhere)
def roll_treasure(game: Game, request: RollTreasure) -> Outcome:
    """Roll a hoard in secret, by type, creature or dungeon level. With none, it is the level last used."""
    party = party_of(game)
    if request.type.strip():
        if request.level is not None:
            raise Refusal("Give a type or a dungeon level, not both.", hint="/treasure type:D")
        rolled_for, hoard = _by_type(game, limits.tidy_name(request.type, "A treasure type"), request.count)
    else:
        rolled_for, hoard = _by_level(game, party.level if request.level is None else request.level, request)
    hoard = with_real_maps(game, hoard, party.at)
    found = as_found(game, hoard)
    return Outcome(secret=TreasureRolled(rolled_for, hoard, found.shares), reveal=found, reroll=True)


def as_found(game: Game, hoard: hoards.Hoard) -> TreasureFound:
    """A hoard as players are told of it, with the party's shares of its experience."""
    experience, party = hoards.experience_for(hoard, game.book), living(game)
    is_uneven = len({each.hireling for each in party}) > 1
    full_share = max(shares_of(experience, party, game.book)[0]) if is_uneven else None
    shares = Shares(experience, party_size(game), full_share)
    valuables = replace(hoard, magic=(), maps=(), unread="")
    return TreasureFound(valuables, len(hoard.magic), len(hoard.maps), shares)


def _by_level(game: Game, level: int | None, request: RollTreasure) -> tuple[str, hoards.Hoard]:
    if request.count is not None:
        raise Refusal(_COUNT_NEEDS, hint=_COUNT_HINT)
    if level is None:
        raise Refusal("Say which treasure type, creature or dungeon level.", hint="/treasure type:D")
    limits.within(level, 1, limits.DUNGEON_LEVEL, "The level", hint="/treasure level:3")
    return f"dungeon level {level}", hoards.room_hoard(level, game.book, game.dice)


def _by_type(game: Game, typed: str, count: int | None) -> tuple[str, hoards.Hoard]:
    if count is not None:
        limits.within(count, 1, limits.GROUP_SIZE, "The count", hint=_COUNT_HINT)
    types, recipe = game.book[TYPES], hoards.read_treasure_formula(typed)
    if (recipe.coins or recipe.types) and all(fold(name) in types for name in recipe.types):
        if count and not any(coins.each for coins in recipe.coins):
            raise Refusal(_COUNT_NEEDS, hint=_COUNT_HINT)
        hoard = hoards.roll_hoard(typed, game.book, game.dice, population=count or 1)
        return f"type {types[fold(typed)].type}" if fold(typed) in types else typed, hoard
    if not candidates(typed, game.bestiary.by_any_name):
        known = either([row.type for row in types.values()][:30])
        raise Refusal(
            f"I know no treasure type or creature called “{typed}”. The types are {known}.",
            hint="/treasure type:1,000 gp + C",
        )
    creature = game.bestiary.find(typed, hint="/treasure type:ogre")
    if not creature.treasure:
        raise Refusal(f"The bestiary gives {creature.many} no treasure.", hint="/treasure type:C")
    count = count or max(1, game.dice.roll(creature.number))
    rolled_for = f"{creature.counted(count)} ({creature.treasure})"
    return rolled_for, hoards.lair_hoard(creature, count, game.book, game.dice)


def with_real_maps(game: Game, hoard: hoards.Hoard, near: Coord | None) -> hoards.Hoard:
    """A new hoard whose maps lead to hoards that are really there, as far as the campaign has any."""
    if not hoard.maps:
        return hoard
    places = next(filter(None, _unfound_hoards(game, near)), [])
    real = [places.pop(game.dice.pick(range(len(places)))) for _ in hoard.maps[: len(places)]]
    return replace(hoard, maps=(*real, *hoard.maps[len(real) :]))


def _unfound_hoards(game: Game, near: Coord | None) -> Iterator[list[str]]:
    """The places that a map could lead to, a few at a time so that little is read.

    Each hex around comes first, then some lairs and rooms from anywhere.
    """
    around = list(grid_of(game).within(near, NEARBY)) if near else []
    first = game.dice.pick(range(len(around))) if around else 0
    for at in around[first:] + around[:first]:
        yield _lair_hoards(game.all(LAIRS.at(at), SAMPLE))
    yield _lair_hoards(game.all(LAIRS.at(), SAMPLE)) + [
        f"room {room.label} on level {room.level} of {room.dungeon}"
        for room in game.all(ROOMS.at(), SAMPLE)
        if room.hoard and not room.entered
    ]


def _lair_hoards(lairs: Iterable[Lair]) -> list[str]:
    return [
        f"the {lair.creature} hoard in hex {lair.at}" for lair in lairs if lair.treasure and not lair.found
    ]

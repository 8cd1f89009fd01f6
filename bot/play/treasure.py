"""Rolling treasure on request, and pointing treasure maps at real hoards."""

from msgspec import Struct
from msgspec.structs import replace

from bot.play.actions import Outcome, Public, Request, Secret, action
from bot.play.atlas import LAIRS, grid_of, party_of
from bot.play.game import Game
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.grid import Coord
from bot.rules.lairs import Lair
from bot.rules.names import candidates, either, fold
from bot.rules.treasure import Hoard, experience_for, lair_hoard, read_recipe, roll_hoard, room_hoard
from bot.rules.treasure_tables import TYPES
from bot.rules.world.rumours import NEARBY

_SAMPLE = 40


class RollTreasure(Request, frozen=True):
    type: str = ""
    level: int | None = None
    count: int | None = None


class Shares(Struct, frozen=True):
    experience: int
    party: int | None


class TreasureRolled(Secret, frozen=True):
    rolled_for: str  # such as "type D", "6 ogres" or "dungeon level 3"
    hoard: Hoard
    shares: Shares


class TreasureFound(Public, frozen=True):
    """Magic and maps are only counted, since a find does not say what they are."""

    valuables: Hoard
    items: int
    maps: int
    shares: Shares


@action(referee=True)
def roll_treasure(game: Game, request: RollTreasure) -> Outcome:
    party = party_of(game)
    if request.type.strip():
        if request.level is not None:
            raise Refusal("Give a type or a dungeon level, not both.", hint="/treasure type:D")
        rolled_for, hoard = _by_type(game, limits.tidy_name(request.type, "A treasure type"), request.count)
    else:
        rolled_for, hoard = _by_level(game, party.level if request.level is None else request.level, request)
    hoard = with_real_maps(game, hoard, party.at)
    shares = Shares(experience_for(hoard, game.book), party.size)
    found = TreasureFound(
        replace(hoard, magic=(), maps=(), unread=""), len(hoard.magic), len(hoard.maps), shares
    )
    return Outcome(secret=TreasureRolled(rolled_for, hoard, shares), reveal=found, reroll=True)


def _by_level(game: Game, level: int | None, request: RollTreasure) -> tuple[str, Hoard]:
    if request.count is not None:
        raise Refusal("A count goes with a creature or a type.", hint="/treasure type:goblin count:60")
    if level is None:
        raise Refusal("Say which treasure type, creature or dungeon level.", hint="/treasure type:D")
    limits.within(level, 1, limits.DUNGEON_LEVEL, "The level", hint="/treasure level:3")
    return f"dungeon level {level}", room_hoard(level, game.book, game.dice)


def _by_type(game: Game, typed: str, count: int | None) -> tuple[str, Hoard]:
    if count is not None:
        limits.within(count, 1, limits.GROUP_SIZE, "The count", hint="/treasure type:goblin count:60")
    types, recipe = game.book[TYPES], read_recipe(typed)
    if (recipe.coins or recipe.types) and all(fold(name) in types for name in recipe.types):
        hoard = roll_hoard(typed, game.book, game.dice, population=count or 1)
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
    return rolled_for, lair_hoard(creature, count, game.book, game.dice)


def lairs_to_tell_of(game: Game, near: Coord | None) -> list[Lair]:
    """The lairs around a hex, or failing those a few from anywhere. The cost is bounded."""
    around = grid_of(game).within(near, NEARBY) if near else ()
    lairs = [lair for at in around for lair in game.all(LAIRS.at(at), _SAMPLE)]
    return lairs or game.all(LAIRS.at(), _SAMPLE)


def with_real_maps(game: Game, hoard: Hoard, near: Coord | None) -> Hoard:
    """A new hoard whose maps lead to hoards that are really there, as far as the campaign has any."""
    if not hoard.maps:
        return hoard
    lairs = [lair for lair in lairs_to_tell_of(game, near) if lair.treasure and not lair.found]
    real: list[str] = []
    while lairs and len(real) < len(hoard.maps):
        lair = lairs.pop(game.dice.pick(range(len(lairs))))
        real.append(f"the {lair.creature} hoard in hex {lair.at}")
    return replace(hoard, maps=(*real, *hoard.maps[len(real) :]))

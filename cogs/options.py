"""What many commands' options share: the range of each kind of number, and naming a hex, dungeon or room.

Discord's client says when a number is past its range. Where a house rule could move a limit, the range is the
widest that it could be, and the actions check again.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from discord import app_commands
from discord.app_commands import Range

from bot.chat import Suggestion, suggests
from bot.chat.text import dotted, plain
from bot.engine import Game, Refusal
from bot.play.atlas import HEXES, all_dungeons, grid_of, named_like
from bot.play.situation import party_of
from bot.rules import Coord, limits, read_coord
from bot.rules.atlas.ground import TERRAINS, Hex
from bot.rules.dungeon.purchase import MOST_POINTS
from bot.rules.dungeon.rooms import LAST_NUMBER
from bot.rules.encounters.matrix import GROUNDS
from bot.rules.party.haul import MOST_RATIONS

Headcount = Range[int, 1, limits.GROUP_SIZE]
HeadcountOrNone = Range[int, 0, limits.GROUP_SIZE]
CreatureNumber = Range[int, 1, 1_000_000]
Damage = Range[int, 1, limits.DAMAGE]
Score = Range[int, 2, 12]
MoraleModifier = Range[int, -100, 100]
TurningModifier = Range[int, -limits.TURNING_MODIFIER, limits.TURNING_MODIFIER]
ReactionModifier = Range[int, -limits.REACTION_MODIFIER, limits.REACTION_MODIFIER]
DiceTotal = Range[int, -1_000_000_000, 1_000_000_000]
CharacterLevel = Range[int, 1, limits.CHARACTER_LEVEL]
LevelOrNone = Range[int, 0, limits.CHARACTER_LEVEL]
DungeonLevel = Range[int, 1, limits.DUNGEON_LEVEL]
RoomCount = Range[int, 1, limits.ROOMS_A_CALL]
RoomNumber = Range[int, 0, LAST_NUMBER]
Points = Range[float, 1, MOST_POINTS]
Turns = Range[int, 1, limits.TURNS_A_CALL]
Radius = Range[int, 0, limits.RADIUS]
Rations = Range[int, 0, MOST_RATIONS]
Speed = Range[int, 1, limits.SPEED]
Days = Range[int, 1, limits.YEARS_A_CALL * 2_400]  # the longest year that a calendar can have


HitPoints = Range[int, 0, limits.HIT_POINTS]
ArmourClass = Range[int, limits.ARMOUR_CLASSES[0], limits.ARMOUR_CLASSES[1]]
Bonus = Range[int, -limits.BONUS, limits.BONUS]
Experience = Range[int, 0, limits.EXPERIENCE]
Gold = Range[int, 0, limits.GOLD]
Percentage = Range[int, -100, 100]


@suggests(referee=False)
def terrain_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    """Suggest the terrains that a hex can have."""
    return TERRAINS


@suggests(referee=False)
def ground_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    """Suggest the grounds for an encounter check: the terrains, a river and a city."""
    return GROUNDS


@suggests(referee=True)
def hex_names(game: Game, typed: app_commands.Namespace) -> Iterator[Suggestion]:
    """Suggest for the `hex` option: what is typed, the party's hex and its neighbours, and named hexes."""
    yield from hex_choices(game, typed.hex or "", nearby=_around_the_party(game))


def hex_choices(game: Game, typed: str, nearby: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """The hex that is typed, if it is whole; then what is `nearby`; then named hexes."""
    with suppress(Refusal):
        at = read_coord(typed)
        as_typed = "" if typed.strip() == str(at) else typed.strip()
        yield str(at), dotted(as_typed, hex_label(game, at))
    yield from nearby
    yield from ((str(each.at), each.name) for each in named_like(game, typed))


def hex_label(game: Game, at: Coord) -> str:
    """A hex's name and ground, to go beside its number in a suggestion."""
    hex_ = game.get(HEXES.at(at))
    return ", ".join(filter(None, [hex_.name, ground_in_words(hex_)])) if hex_ else "unknown"


def ground_in_words(hex_: Hex) -> str:
    """A hex's terrain and any river, such as "woods with a river"."""
    return f"{hex_.terrain} with a river" if hex_.river and hex_.terrain != "water" else hex_.terrain


def hex_title(hex_: Hex) -> str:
    """Such as "0304" or "Owl Tor (0304)", as Markdown."""
    return f"{plain(hex_.name)} ({hex_.at})" if hex_.name else str(hex_.at)


def hex_heading(hex_: Hex) -> str:
    """Such as "Hex 0304" or "Owl Tor (0304)", to begin a sentence."""
    return hex_title(hex_) if hex_.name else f"Hex {hex_.at}"


def _around_the_party(game: Game) -> Iterator[Suggestion]:
    if at := party_of(game).at:
        yield str(at), f"{hex_label(game, at)} · the party is here"
        for way, there in grid_of(game).neighbours(at).items():
            yield str(there), f"{hex_label(game, there)} · {way} of the party"


WHERE = {
    "level": "The dungeon level. Leave it out for the one last used",
    "dungeon": "The dungeon's name. Leave it out for the one last used",
}


@suggests(referee=True)
def dungeon_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    """Suggest the campaign's dungeons, to referees only."""
    return [dungeon.name for dungeon in all_dungeons(game)]


def level_name(dungeon: str, level: int) -> str:
    """Such as "level 2 of Owl Barrow", as Markdown."""
    return f"level {level} of {plain(dungeon)}"

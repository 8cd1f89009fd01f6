"""The characters that each user plays, so that a name and a level are typed once."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Shelf
from bot.rules import limits
from bot.rules.names import fold

_MOST_CHARACTERS = 25


class Character(Struct, frozen=True, omit_defaults=True):
    """A character that a user plays."""

    name: str = ""  # with none, it goes by its player's name
    level: int | None = None  # as a cleric
    silver: bool = True  # their holy symbol


class Characters(Struct, frozen=True):
    """One user's characters."""

    latest_first: tuple[Character, ...] = ()


CHARACTERS = Shelf(
    "user-characters",
    Characters,
    owner="user",
    names=lambda own: [each.name for each in own.latest_first if each.name],
)


def characters_of(game: Game) -> tuple[Character, ...]:
    return (game.get(CHARACTERS.at(game.caller.user)) or Characters()).latest_first


def name_of(game: Game, character: Character) -> str:
    return character.name or game.caller.name


def find_character(game: Game, typed: str, *, cleric: bool, pressed: bool) -> Character:
    """The caller's character of that name, or a new one. With no name, the one that they last played.

    A button names whoever made its message, and so stands for the latest of anyone else who presses it.
    """
    own = characters_of(game)
    if typed.strip():
        name = limits.tidy_name(typed)
        if named := next((each for each in own if fold(name_of(game, each)) == fold(name)), None):
            return named
        if not pressed:
            return Character("" if name == game.caller.name else name)
    return next((each for each in own if each.level or not cleric), Character())


def save_character(game: Game, character: Character) -> None:
    name = fold(name_of(game, character))
    others = [each for each in characters_of(game) if fold(name_of(game, each)) != name]
    game.put(CHARACTERS.at(game.caller.user), Characters((character, *others)[:_MOST_CHARACTERS]))


def with_level_and_symbol(character: Character, level: int | None, symbol: str) -> Character:
    return replace(
        character,
        level=character.level if level is None else level,
        silver=symbol == "silver" if symbol else character.silver,
    )

"""Where characters are kept, and whose they are."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal, Shelf
from bot.play.atlas.documents import party_of
from bot.rules import limits
from bot.rules.characters import Character
from bot.rules.names import fold

_MOST_REMEMBERED = 25
_HIRELINGS_LISTED = 200


class Remembered(Struct, frozen=True):
    """The characters that one user has named to /turn or /ward, and that are on no roster."""

    latest_first: tuple[Character, ...] = ()


def _by_name(character: Character) -> list[str]:
    return [fold(character.name)]


def _beside_namesake(kept: Character, other: Character) -> Character:
    return (
        kept if kept == other else replace(other, name=f"{other.name[: limits.NAME_LENGTH - 10]} the other")
    )


ROSTER = Shelf(
    "character",
    Character,
    owner="party",
    key=_by_name,
    merge=_beside_namesake,
    player=lambda each: each.player,
    names=lambda each: [each.name],
)
REMEMBERED = Shelf(
    "user-characters",
    Remembered,
    owner="user",
    names=lambda own: [each.name for each in own.latest_first if each.name],
)
HIRELINGS = Shelf("hireling", Character, owner="party", key=_by_name, merge=_beside_namesake)
# Kept apart, so that a player who types the same name neither finds nor replaces one.
SECRET_HIRELINGS = Shelf("secret-hireling", Character, key=_by_name)


def roster_of(game: Game) -> list[Character]:
    """Characters, then hirelings, then the dead."""
    return sorted(game.all(ROSTER.at()), key=lambda each: (each.dead, each.hireling))


def living(game: Game) -> list[Character]:
    return [each for each in roster_of(game) if not each.dead]


def party_size(game: Game) -> int | None:
    return party_of(game).size or len(living(game)) or None


def find_listed(game: Game, name: str) -> tuple[int, Character] | None:
    """A character on any party's roster, and that party. No two have the same name."""
    if character := game.get(ROSTER.at(fold(name))):
        return game.party, character
    return next(iter(game.of_every_party(ROSTER.at(fold(name))).items()), None)


def own_listed(game: Game) -> list[Character]:
    """The caller's on this party's roster, the one last played first."""
    found = game.search(ROSTER.at(), f'"player":{game.caller.user}').values()
    return sorted(
        (each for each in found if each.player == game.caller.user), key=lambda each: -each.last_played
    )


def remembered_by(game: Game, user: int) -> tuple[Character, ...]:
    return (game.get(REMEMBERED.at(user)) or Remembered()).latest_first


def name_of(game: Game, character: Character) -> str:
    return character.name or game.caller.name


def find_hireling(game: Game, name: str) -> Character | None:
    """One that the caller may know of, on the roster or not."""
    secret = game.get(SECRET_HIRELINGS.at(fold(name))) if game.is_referee else None
    found = secret or game.get(ROSTER.at(fold(name))) or game.get(HIRELINGS.at(fold(name)))
    if found is None or (found.unrevealed and not game.is_referee):
        return None
    return found if found.listed else replace(found, hireling=True)


def known_hirelings(game: Game) -> list[Character]:
    shelves = (HIRELINGS, SECRET_HIRELINGS) if game.is_referee else (HIRELINGS,)
    remembered = (
        replace(each, hireling=True) for shelf in shelves for each in game.all(shelf.at(), _HIRELINGS_LISTED)
    )
    listed = [each for each in living(game) if each.hireling]
    return listed + [each for each in remembered if game.is_referee or not each.unrevealed]


def check_own(game: Game, character: Character) -> None:
    if character.listed and character.player != game.caller.user and not game.is_referee:
        raise Refusal(
            f"{character.name} is someone else's character. Nothing has changed.", hint="/character list"
        )


def save_character(game: Game, character: Character) -> Character:
    if character.listed:
        return game.save(ROSTER, character)
    if not character.hireling:
        others = forget_remembered(game, game.caller.user, name_of(game, character))
        game.put(REMEMBERED.at(game.caller.user), Remembered((character, *others)[:_MOST_REMEMBERED]))
        return character
    namesake = game.get(HIRELINGS.key_of(character))
    if namesake and namesake.unrevealed:  # as release 1 kept it
        game.delete(HIRELINGS.key_of(namesake))
        game.save(SECRET_HIRELINGS, namesake)
    return game.save(SECRET_HIRELINGS if character.unrevealed else HIRELINGS, character)


def forget_remembered(game: Game, user: int, name: str) -> tuple[Character, ...]:
    """Gives those that are left."""
    nameless = game.caller.name if user == game.caller.user else ""
    before = remembered_by(game, user)
    others = tuple(each for each in before if fold(each.name or nameless) != fold(name))
    if others != before:
        game.put(REMEMBERED.at(user), Remembered(others))
    return others

"""Which character acts when a user gives a name, or none."""

from msgspec import Raw
from msgspec.structs import replace

from bot.engine import Game, Question, Refusal, Request
from bot.engine.actions import NO_REQUEST, store_request
from bot.play.characters.roster import check_own, find_listed, name_of, own_listed, remembered, save_character
from bot.rules import limits
from bot.rules.characters import Character, with_training
from bot.rules.names import fold


class MoveCharacter(Request, frozen=True):
    """Put a character on another party's roster."""

    name: str
    party: int
    then: Raw = NO_REQUEST  # what was first asked


def characters_of(game: Game) -> list[Character]:
    """Those that the caller can play here, the likeliest first."""
    return [*(each for each in own_listed(game) if not each.dead), *remembered(game, game.caller.user)]


def character_to_play(game: Game, typed: str, asking: Request, *, pressed: bool) -> Character | None:
    """The character of that name, or a new one. None if no name was given.

    A button names whoever made its message, and so means no name to anyone else who presses it.
    """
    if not typed.strip():
        return None
    name = limits.tidy_name(typed)
    if own := next((each for each in characters_of(game) if fold(name_of(game, each)) == fold(name)), None):
        return own
    if pressed and not (game.pressed_on and game.pressed_on.user == game.caller.user):
        return None
    if not (character := find_listed(game, name)):
        return None if pressed else Character("" if name == game.caller.name else name)
    check_own(game, character)
    if character.dead:
        raise Refusal(f"{character.name} is dead.", hint=f"/character set name:{character.name} dead:False")
    if character.party != game.party:
        raise ask_to_bring(game, character, asking)
    return character


def usual_character(game: Game) -> Character:
    return next((each for each in characters_of(game) if not each.hireling), Character())


def usual_cleric(game: Game, asking: Request, *, level_given: bool) -> Character:
    """The caller's last cleric. Failing that, one of theirs with no class yet, or a new one."""
    own = [each for each in characters_of(game) if each.can_turn and (each.role or not each.hireling)]
    if cleric := next((each for each in own if each.role or (each.level and not each.listed)), None):
        return cleric
    if classless := next((each for each in own if each.listed), None):
        return classless
    for party in () if level_given else game.parties:
        with game.as_party(party):
            away = next((each for each in own_listed(game) if each.role and each.can_turn), None)
        if away:
            raise ask_to_bring(game, away, asking)
    return Character()


def as_cleric(game: Game, character: Character, level: int | None, symbol: str) -> Character:
    """The character with what /turn was told of them. A level that is on the roster stays as it is."""
    if not character.can_turn:
        raise Refusal(
            f"Only a cleric can turn undead, and {character.name}'s class is {character.role}.",
            hint=f"/character set name:{character.name} class:cleric",
        )
    if level is not None:
        limits.within(level, 1, limits.CHARACTER_LEVEL, "A cleric's level", hint="/turn level:3")
    character = replace(character, silver=symbol == "silver" if symbol else character.silver)
    if character.listed:
        return with_training(character, "cleric", character.level or level, None, game.book)
    return replace(character, level=level or character.level)


def note_played(game: Game, character: Character) -> None:
    """Save a character as the one that its player means by no name."""
    if (
        character.listed
        and character.player == game.caller.user
        and own_listed(game)[0].name != character.name
    ):
        character = replace(character, last_played=game.caller.now)
    save_character(game, character)


def ask_to_bring(game: Game, character: Character, asking: Request | None) -> Question:
    return Question(
        f"{character.name} is with another party, “{game.parties[character.party]}”.",
        {f"Bring {character.name} here": MoveCharacter(character.name, game.party, store_request(asking))},
    )

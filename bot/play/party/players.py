"""Whose a character is, and which one a caller means to play."""

from msgspec import Raw
from msgspec.structs import replace

from bot.engine import Game, Question, Refusal, Request
from bot.engine.actions import NO_REQUEST, store_request
from bot.play.party.roster import (
    find_listed,
    is_at_hand,
    living,
    name_of,
    on_roster,
    own_listed,
    own_living,
    remembered,
    save_character,
)
from bot.rules import fold, limits
from bot.rules.party.characters import Character, with_training
from bot.rules.party.classes import CharacterClass
from bot.rules.party.gear import carried
from bot.rules.party.things import has_trait


class MoveCharacter(Request, frozen=True):
    """Put a character on another party's roster."""

    name: str
    party: int
    then: Raw = NO_REQUEST  # what was first asked


class RollCharacter(Request, frozen=True):
    """/character roll. It is declared here so that whatever needs a character can offer it."""

    role: CharacterClass | None = None
    name: str = ""


class TakeCharacter(Request, frozen=True):
    """Become the player of a character who is free."""

    name: str


def is_free(game: Game, character: Character) -> bool:
    """Whether any player may take a character: they were handed over, or a referee made them."""
    is_offered = character.player in game.referees if character.free is None else character.free
    return is_offered and character.listed and not character.dead


def ways_to_a_character(game: Game) -> dict[str, Request]:
    """The answers for a caller who has nobody to play: each who is free, and rolling one."""
    free = (each for each in living(game) if is_free(game, each) and not each.hireling)
    answers: dict[str, Request] = {
        f"Take {each.name}": TakeCharacter(each.name) for each in free if each.player != game.caller.user
    }
    return answers | {"Roll a new character" if own_listed(game) else "Roll a character": RollCharacter()}


def own_character(game: Game, name: str = "", *, or_dead: bool = False) -> Character:
    """The caller's own character of a name, or else their usual one. Not even a referee has another's."""
    own = sorted(own_listed(game), key=lambda each: (each.dead, each.hireling))
    found = next((each for each in own if not name or each.name == name), None)
    if found is None and name:
        raise Refusal(f"{name} is not your character here. Nothing has changed.", hint="/character list")
    if found is None or (found.dead and not or_dead):
        problem = f"{found.name} is dead." if found else "You have no character here yet."
        raise Question(problem, ways_to_a_character(game))
    return found


def listed_character(game: Game, name: str) -> Character:
    """The character that a button names, if they are still on this roster and the caller may change them."""
    if (character := on_roster(game, name)) is None:
        raise Refusal(f"{name} is not with this party now. Nothing has changed.", hint="/character list")
    check_own(game, character)
    return character


def check_own(game: Game, character: Character) -> None:
    """Refuse a player another's character, or offer them one who is free."""
    if not character.listed or character.player == game.caller.user or game.is_referee:
        return
    if is_free(game, character):
        answers = {f"Take {character.name}": TakeCharacter(character.name)}
        raise Question(f"{character.name} is not your character yet.", answers)
    raise Refusal(
        f"{character.name} is someone else's character. Nothing has changed.", hint="/character list"
    )


def characters_of(game: Game) -> list[Character]:
    """Those that the caller can play here, the likeliest first."""
    return [*own_living(game), *remembered(game, game.caller.user)]


def character_to_play(game: Game, typed: str, asking: Request, *, pressed: bool) -> Character | None:
    """The character of that name, or a new one. None if no name was given.

    A button names whoever made its message, and so means no name to anyone else who presses it.
    """
    if not typed.strip():
        return None
    name = limits.tidy_name(typed)
    own = _own_called(game, name, own_living(game))
    if own := own or _own_called(game, name, remembered(game, game.caller.user)):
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


def _own_called(game: Game, name: str, own: list[Character]) -> Character | None:
    return next((each for each in own if fold(name_of(game, each)) == fold(name)), None)


def usual_character(game: Game) -> Character:
    """The caller's likeliest character that is no hireling, or a new one with no name."""
    _check_not_all_dead(game)
    return next((each for each in characters_of(game) if not each.hireling), Character())


def _check_not_all_dead(game: Game) -> None:
    """Refuse a player whose characters here are all dead. A referee may be rolling for anyone."""
    own = [] if game.is_referee else [each for each in own_listed(game) if not each.hireling]
    if own and all(each.dead for each in own):
        raise Question(f"{own[0].name} is dead.", ways_to_a_character(game))


def usual_cleric(game: Game, asking: Request, *, level_given: bool) -> Character:
    """The caller's last cleric. Failing that, one of theirs with no class yet, or a new one.

    A player who has a character on the roster has no nameless one besides.
    """
    listed = [] if game.is_referee else [each for each in own_listed(game) if not each.hireling]
    own = [each for each in characters_of(game) if each.can_turn and (each.role or not each.hireling)]
    own = [each for each in own if each.name or not listed or any(one.can_turn for one in listed)]
    if cleric := next((each for each in own if each.role or (each.level and not each.listed)), None):
        return cleric
    if classless := next((each for each in own if each.listed), None):
        return classless
    for party in () if level_given else game.parties:
        with game.as_party(party):
            away = next((each for each in own_listed(game) if each.role and each.can_turn), None)
        if away:
            raise ask_to_bring(game, away, asking)
    if dead := next((each for each in listed if each.dead and each.role in (None, "cleric")), None):
        raise Refusal(f"{dead.name} is dead, and cannot turn undead.", hint="/turn cleric:Ada level:1")
    _check_not_all_dead(game)
    return next((each for each in listed if not each.dead), Character())


def as_cleric(game: Game, character: Character, level: int | None, symbol: str) -> Character:
    """The character with what /turn was told of them. A level that is on the roster stays as it is."""
    if not character.can_turn:
        raise Refusal(
            f"Only a cleric can turn undead, and {character.name}'s class is {character.role}.",
            hint="" if game.bot_referees else f"/character set name:{character.name} class:cleric",
        )
    if level is not None:
        limits.within(level, 1, limits.CHARACTER_LEVEL, "A cleric's level", hint="/turn level:3")
    character = replace(character, silver=symbol == "silver" if symbol else character.silver)
    if character.kept:
        if not (crosses := carried(character, "cross", game.book)):
            raise Refusal(f"{character.name} has no cross to turn undead with. A shop sells them.")
        character = replace(character, silver=any(has_trait(each, "silver", game.book) for each in crosses))
    if character.listed:
        return with_training(character, "cleric", level if character.level is None else None, None, game.book)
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
    """A question that offers to move a character from another party, and then runs `asking`."""
    return Question(
        f"{character.name} is with another party, “{game.parties[character.party]}”.",
        {f"Bring {character.name} here": MoveCharacter(character.name, game.party, store_request(asking))},
    )


def check_is_in_party(game: Game) -> None:
    """Offer a character to an onlooker. Under a person, if no player has one, anyone is in the party."""
    if game.bot_referees:
        if not any(each.is_going for each in own_listed(game)):
            raise Refusal(f"{own_character(game).name} is not going with the party.", hint="/play")
    elif any(each.player not in game.referees for each in living(game)) and not (
        game.is_referee or own_living(game)
    ):
        own_character(game)


def check_is_at_hand(game: Game, character: Character) -> None:
    """Refuse a character who is not where the party is. Under the bot, one on no roster is nowhere."""
    if game.bot_referees and not character.listed:
        raise Question("You have no such character with the party.", ways_to_a_character(game))
    if character.away == "coming" and not is_at_hand(game, character):
        raise Refusal(f"{character.name} is on the way, and arrives at the next place with no monsters.")
    if not is_at_hand(game, character):
        raise Refusal(
            f"{character.name} is in town, and not with the party. Nothing has changed.", hint="/play"
        )

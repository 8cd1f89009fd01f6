"""Where characters are kept, whose they are, and which one a caller means to play.

One shelf holds four sorts: those on a party's roster, those that /turn remembers for a user, hirelings that
/morale remembers for a party, and a referee's secret ones.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import starmap

from msgspec import Raw
from msgspec.structs import replace

from bot.engine import Game, Question, Refusal, Request, Shelf
from bot.engine.actions import NO_REQUEST, store_request
from bot.engine.callers import party_record
from bot.engine.hooks import before_commit
from bot.play.situation import party_of
from bot.rules import fold, limits
from bot.rules.party.characters import Character, with_training
from bot.store.reader import Where

_MOST_REMEMBERED = 25

CHARACTERS = Shelf(
    "character",
    Character,
    key=lambda each: [each.id],
    ids=lambda each: {"character": each.id},
    refers=lambda each: party_record(each.party),
    player=lambda each: each.player,
    names=lambda each: [each.name],
)


def _characters(game: Game, **fields: object) -> list[Character]:
    found = game.search(CHARACTERS.at(), *starmap(Where, fields.items())).values()
    return sorted(found, key=lambda each: (fold(each.name), each.id))


def _called(name: str, characters: Iterable[Character]) -> Character | None:
    return next((each for each in characters if fold(each.name) == fold(name)), None)


def roster_of(game: Game) -> list[Character]:
    """The party's roster: characters, then hirelings, then the dead."""
    listed = _characters(game, listed=True, party=game.require_party())
    return sorted(listed, key=lambda each: (each.dead, each.hireling))


def living(game: Game) -> list[Character]:
    """Those on the party's roster who are not dead, hirelings too."""
    return [each for each in roster_of(game) if not each.dead]


def party_size(game: Game) -> int | None:
    """How many are in the party, if /party or the roster says."""
    return party_of(game).size or len(living(game)) or None


def on_roster(game: Game, name: str) -> Character | None:
    """The character of this name on the party's own roster."""
    return _called(name, roster_of(game))


def find_listed(game: Game, name: str) -> Character | None:
    """The character of this name on any party's roster. No two have the same."""
    return on_roster(game, name) or _called(name, _characters(game, listed=True))


def own_listed(game: Game) -> list[Character]:
    """The caller's on this party's roster, the one last played first."""
    own = (each for each in roster_of(game) if each.player == game.caller.user)
    return sorted(own, key=lambda each: -each.last_played)


def remembered(game: Game, user: int | None) -> list[Character]:
    """Those on no roster whom a user, or with None anyone, has named to /turn or /ward, the latest first."""
    found = _characters(game, listed=False, hireling=False, **({"player": user} if user else {}))
    return sorted(found, key=lambda each: -each.last_played)


def name_of(game: Game, character: Character) -> str:
    """A character's name. One that has none goes by the caller's."""
    return character.name or game.caller.name


def known_hirelings(game: Game) -> list[Character]:
    """The party's hirelings, and for those who may know of them the referee's secret ones first."""
    secret = _characters(game, unrevealed=True) if game.sees_secrets else []
    known = _characters(game, hireling=True, unrevealed=False, dead=False, party=game.require_party())
    return secret + sorted(known, key=lambda each: not each.listed)


def find_hireling(game: Game, name: str) -> Character | None:
    """Whoever of this name the caller could check morale for, on the roster or not."""
    hireling = _called(name, known_hirelings(game))
    return hireling if hireling and hireling.unrevealed else on_roster(game, name) or hireling


def check_own(game: Game, character: Character) -> None:
    """Refuse a player another's character."""
    if character.listed and character.player != game.caller.user and not game.is_referee:
        raise Refusal(
            f"{character.name} is someone else's character. Nothing has changed.", hint="/character list"
        )


def save_character(game: Game, character: Character) -> Character:
    """Store a character. A new one joins the caller's party, or is remembered for the caller."""
    if not (character.listed or character.hireling):
        character = _as_latest(game, character)
    elif not (character.id or character.unrevealed):
        character = replace(character, party=game.party)
    return game.save(CHARACTERS, replace(character, id=character.id or game.new_id("character")))


def _as_latest(game: Game, character: Character) -> Character:
    """The character at the head of those remembered for the caller, in the place of any namesake."""
    own, name = remembered(game, game.caller.user), fold(name_of(game, character))
    same = next((each for each in own if each.id == character.id or fold(name_of(game, each)) == name), None)
    for forgotten in [each for each in own if each is not same][_MOST_REMEMBERED - 1 :]:
        game.delete(CHARACTERS.key_of(forgotten))
    played = own[0].last_played + (own[0] is not same) if own else 1
    return replace(character, id=same.id if same else 0, player=game.caller.user, last_played=played)


def bring_characters(game: Game, coming: int, party: int) -> None:
    """Move all of one party's characters to another. A hireling whose name is taken there is told apart."""
    there = _characters(game, party=party, hireling=True, unrevealed=False)
    for each in _characters(game, party=coming):
        name = each.name
        while not each.listed and _called(name, there):
            name = f"{name} the other"
        there.append(game.save(CHARACTERS, replace(each, name=name, party=party)))


@before_commit
def keep_names_apart(game: Game) -> None:
    """Refuse an undo that would bring a character back to a name that another has since taken."""
    if game.undoes and game.has_written_under(CHARACTERS):
        names = Counter(fold(each.name) for each in _characters(game, listed=True))
        if max(names.values(), default=1) > 1:
            raise Refusal("That cannot be undone, because another character has the name now.")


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
    """The caller's likeliest character that is no hireling, or a new one with no name."""
    _check_not_all_dead(game)
    return next((each for each in characters_of(game) if not each.hireling), Character())


def _check_not_all_dead(game: Game) -> None:
    """Refuse a player whose characters here are all dead. A referee may be rolling for anyone."""
    own = [] if game.is_referee else [each for each in own_listed(game) if not each.hireling]
    if own and all(each.dead for each in own):
        raise Refusal(
            f"{own[0].name} is dead. Add another character to play on.", hint="/character add name:Ada"
        )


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
    """A question that offers to move a character from another party, and then runs `asking`."""
    return Question(
        f"{character.name} is with another party, “{game.parties[character.party]}”.",
        {f"Bring {character.name} here": MoveCharacter(character.name, game.party, store_request(asking))},
    )

"""Where characters are kept.

One shelf holds four sorts: those on a party's roster, those that /turn remembers for a user, hirelings that
/morale remembers for a party, and a referee's secret ones.
"""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import starmap

from msgspec.structs import replace

from bot.engine import Game, Refusal, Shelf
from bot.engine.callers import party_record
from bot.engine.hooks import before_commit
from bot.play.situation import AT_PEACE, party_of, situation_of
from bot.rules import fold, limits
from bot.rules.party.characters import Character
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


_EVERYONE, _LISTED = CHARACTERS.at(), Where("listed", True)


def _characters(game: Game, **fields: object) -> list[Character]:
    found = game.search(CHARACTERS.at(), *starmap(Where, fields.items())).values()
    return sorted(found, key=lambda each: (fold(each.name), each.id))


def _called(name: str, characters: Iterable[Character]) -> Character | None:
    return next((each for each in characters if fold(each.name) == fold(name)), None)


def roster_of(game: Game) -> list[Character]:
    """The party's roster: characters, then hirelings, then the dead."""
    return list(_roster(game))


def _roster(game: Game) -> list[Character]:
    return game.derived(_EVERYONE, game.require_party(), partial(_find_roster, game))


def _find_roster(game: Game) -> list[Character]:
    listed = game.search(_EVERYONE, _LISTED, Where("party", game.party)).values()
    return sorted(listed, key=lambda each: (each.dead, each.hireling, fold(each.name), each.id))


def living(game: Game) -> list[Character]:
    """Those who are alive and with the party, hirelings too."""

    def find() -> list[Character]:
        return [each for each in _roster(game) if not (each.dead or each.away)]

    return game.derived(_EVERYONE, ("living", game.party, game.awaits_party), find).copy()


def all_living(game: Game) -> list[Character]:
    """Those on the party's roster who are not dead, with any who stay in town or are on their way."""
    return [each for each in _roster(game) if not each.dead]


def is_at_hand(game: Game, character: Character) -> bool:
    """Whether a character is where the party is. In town, so are those who stay there."""
    return not character.away or (situation_of(game).place == "town" and AT_PEACE.holds(game))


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


def own_living(game: Game) -> list[Character]:
    """Those of `own_listed` who are alive and at hand, hirelings too."""
    return [each for each in own_listed(game) if not each.dead and is_at_hand(game, each)]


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


def why_full(game: Game) -> str:
    """Why the party's roster can take nobody more, or nothing if it can. The dead have room of their own."""
    if len(all_living(game)) >= limits.ROSTER_NAMES:
        return f"A roster can have at most {limits.ROSTER_NAMES} names."
    if len(roster_of(game)) >= limits.ROSTER_NAMES + limits.DEAD_NAMES:
        return "The roster has no room for more of the dead. Take some off it."
    return ""


def check_room(game: Game) -> None:
    """Refuse if the party's roster is full."""
    if why := why_full(game):
        raise Refusal(why, hint="/character remove")

"""Who is going while the bot referees: joining, staying in town, catching up and going home early."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Several, action, anywhere
from bot.play.party.players import own_character
from bot.play.party.roster import CHARACTERS, all_living, living, own_listed, roster_of, save_character
from bot.play.party.shares import Share, pay_off
from bot.play.situation import AT_PEACE, IN_TOWN
from bot.rules.party.characters import Absence, Away, Character
from bot.rules.party.classes import CharacterClass
from bot.rules.refereeing import REFEREEING, read_classes


class Join(Request, frozen=True):
    """Put the caller's characters on the list of who is going, or take them off it."""


class BringNewcomers(Request, frozen=True):
    """Have those who are on their way arrive."""


class SendHome(Request, frozen=True):
    """Have one player's characters and hirelings leave for town, with their share so far."""

    player: int


class Muster(Struct, frozen=True):
    """The names of the living, by where they are."""

    going: tuple[str, ...]
    coming: tuple[str, ...]
    staying: tuple[str, ...]


class Joined(Public, frozen=True):
    names: tuple[str, ...]
    away: Away
    is_full: bool = False  # the party, so they could not


class CaughtUp(Public, frozen=True):
    names: tuple[str, ...]


class WentHome(Public, frozen=True):
    shares: tuple[Share, ...]


def muster_of(game: Game) -> Muster:
    """Who is going, who is on the way, and who stays in town."""

    def names(*away: Away) -> tuple[str, ...]:
        return tuple(each.name for each in all_living(game) if each.away in away)

    return Muster(names(""), names("coming"), names("town", "paper"))


def players_of(characters: Iterable[Character]) -> list[int]:
    """The users who play some characters, each once."""
    return list(dict.fromkeys(each.player for each in characters))


def full_party(game: Game) -> list[CharacterClass]:
    """The classes of the party that someone alone is given."""
    return read_classes(game.book[REFEREEING].full_party)


def places_left(game: Game) -> int:
    """How many more characters could go. Hirelings take no place."""
    going = sum(each.is_going and not each.hireling for each in all_living(game))
    return max(0, game.book[REFEREEING].most_going - going)


def way_in(game: Game) -> Away:
    """Where a newcomer begins: with the party if it is in town, and otherwise on their way to it."""
    return "town" if not places_left(game) else "" if IN_TOWN.holds(game) else "coming"


def is_anyone_mourned(game: Game) -> bool:
    """Whether a player has lost a character, and has not rolled another since."""
    return any(each.dead and each.kept and not (each.hireling or each.replaced) for each in roster_of(game))


def set_away(game: Game, characters: Iterable[Character], away: Away) -> tuple[str, ...]:
    """Say where some characters are, and name them."""
    return tuple(
        save_character(game, replace(each, away=away, absence=Absence())).name for each in characters
    )


def set_out(game: Game) -> Joined | None:
    """Put those of the caller's who are in town on the list, as far as there is room. None if none is."""
    staying = [each for each in own_listed(game) if each.away == "town" and each.kept and not each.dead]
    if not staying:
        return None
    leaders = [each for each in staying if not each.hireling][: places_left(game)]
    if not leaders and not all(each.hireling for each in staying):
        return Joined(tuple(each.name for each in staying), "town", is_full=True)
    away: Away = "" if IN_TOWN.holds(game) else "coming"
    return Joined(set_away(game, [*leaders, *(each for each in staying if each.hireling)], away), away)


@action(referee=False, when=IN_TOWN)
def join(game: Game, request: Join) -> Outcome:
    """Put the caller on the list, or if they are on it take them off, with any share that they are owed."""
    if not game.bot_referees:
        raise Refusal("A person referees now, so everyone on the roster goes. Nothing has changed.")
    if own := [each for each in living(game) if each.player == game.caller.user]:
        _leave_party(game, own)
        return Outcome(public=Joined(tuple(each.name for each in own), "town"))
    if joined := set_out(game):
        return Outcome(public=joined)
    raise Refusal(f"{own_character(game).name}'s sheet is on paper, so they stay in town.", hint="/play")


@action(referee=True, when=anywhere)
def bring_newcomers(game: Game, request: BringNewcomers) -> Outcome:
    """Put everyone who is on their way with the party."""
    coming = [each for each in all_living(game) if each.away == "coming"]
    known = tuple(each.name for each in coming if not game.has_written(CHARACTERS.key_of(each)))
    set_away(game, coming, "")
    return Outcome(public=CaughtUp(known) if known else Several(()))


@action(referee=True, when=AT_PEACE)
def send_home(game: Game, request: SendHome) -> Outcome:
    """Pay off a player's characters, and put them in town."""
    leaving = [each for each in all_living(game) if each.player == request.player and each.is_going]
    return Outcome(public=WentHome(_leave_party(game, leaving)))


def _leave_party(game: Game, characters: Iterable[Character]) -> tuple[Share, ...]:
    """Pay some characters their share so far, and put them in town."""
    ids = {each.id for each in characters}
    shares = pay_off(game, ids)
    set_away(game, [each for each in all_living(game) if each.id in ids], "town")
    return tuple(shares)

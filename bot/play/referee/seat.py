"""What stays with the seat's holder while the bot referees, and taking the table back."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Shelf, action, anywhere
from bot.engine.settings import AT_ONCE, PERSON, REFEREE, REVEAL
from bot.play import party
from bot.play.fight import PLAY_BY_POST
from bot.play.players import ShowSecrets
from bot.play.situation import Move, Moves
from bot.play.status import ShowStatus
from bot.rules import either
from bot.rules.party.characters import Absence
from bot.rules.refereeing import REFEREEING


class Bar(Struct, frozen=True):
    """That a user's presses count for nothing."""


BARRED = Shelf("barred", Bar, owner="user", portable=False)


class ShowSeat(Request, frozen=True):
    """Who holds the seat, and for them what they can do."""


class HandBack(Request, frozen=True):
    """Have the seat's holder referee again."""


class Dismiss(Request, frozen=True):
    """Send a player's characters to town, as soon as no fight is on."""

    player: int
    bar: bool = False


class LiftBar(Request, frozen=True):
    player: int


class SeatShown(Public, frozen=True):
    holders: tuple[int, ...]
    moves: Moves
    by_post: bool


class HandedBack(Public, frozen=True):
    referees: tuple[int, ...]


class Dismissed(Public, frozen=True):
    by: int
    player: int
    barred: bool


class BarLifted(Public, frozen=True):
    player: int


@action(referee=False, when=anywhere, view=True)
def show_seat(game: Game, request: ShowSeat) -> Outcome:
    """Tell the caller who holds the seat. A holder is offered its moves."""
    moves = tuple(_seats_moves(game)) if game.holds_seat and game.bot_referees else ()
    return Outcome(public=SeatShown(game.referees, moves, game.is_on(PLAY_BY_POST)), aside=True)


def _seats_moves(game: Game) -> Iterator[Move]:
    yield from (Move(ShowSecrets()), Move(HandBack()))
    roster = party.roster_of(game)
    for player in (each for each in party.players_of(roster) if each not in game.referees):
        own = [each for each in roster if each.player == player]
        name = own[0].name
        if going := [each.name for each in own if each.is_along and not each.hireling]:
            yield Move(Dismiss(player), either(going, "and"))
        yield Move(LiftBar(player) if game.get(BARRED.at(player)) else Dismiss(player, bar=True), name)


@action(referee=True, seat=True, when=anywhere, bulk=True, queues=False)
def hand_back(game: Game, request: HandBack) -> Outcome:
    """Give the table to whoever holds the seat. Everyone on a roster is with their party again."""
    if not game.bot_referees:
        raise Refusal("A person referees here already. Nothing has changed.")
    game.choose(REFEREE, PERSON)
    if REVEAL.name not in game.chosen_settings:
        game.choose(REVEAL, AT_ONCE)  # so that the players keep their card
    for each in game.parties:
        with game.as_party(each):
            party.set_away(game, [one for one in party.roster_of(game) if one.away], "")
    return Outcome(public=HandedBack(game.referees), final=True, witnessed=True, then=ShowStatus())


@action(referee=True, seat=True, when=anywhere)
def dismiss(game: Game, request: Dismiss) -> Outcome:
    """Count a player as long absent, so that nobody waits for them and their characters go home."""
    if not game.bot_referees or request.player in game.referees:
        raise Refusal("That is not for the seat to do now. Nothing has changed.")
    figures = game.book[REFEREEING]
    for each in (each for each in party.all_living(game) if each.player == request.player):
        gone = Absence(figures.rounds_waited, figures.fights_missed)
        party.save_character(game, replace(each, away="town") if each.away else replace(each, absence=gone))
    if request.bar:
        game.put(BARRED.at(request.player), Bar())
    return Outcome(public=Dismissed(game.caller.user, request.player, request.bar), final=True)


@action(referee=True, seat=True, when=anywhere)
def lift_bar(game: Game, request: LiftBar) -> Outcome:
    """Let a player who was barred play again."""
    game.delete(BARRED.at(request.player))
    return Outcome(public=BarLifted(request.player), final=True)

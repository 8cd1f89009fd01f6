"""Players who are not there: going on without them, and when they are no longer waited for."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Several, action, run_within
from bot.play import fight as fights
from bot.play import party
from bot.play.situation import IN_A_FIGHT, Move, stored_fight
from bot.rules import counted, either
from bot.rules.fight.rounds import Fight
from bot.rules.party.characters import Absence, Character
from bot.rules.refereeing import REFEREEING


class GoOnWithout(Request, frozen=True):
    """A player's word that the round has waited long enough."""

    fight: int


class StrikeForTheAbsent(Request, frozen=True):
    """Have all who have yet to act attack, and count the round as one that their players missed."""

    fight: int


class NotWaitedFor(Public, frozen=True):
    names: tuple[str, ...]


def is_waited_for(game: Game, character: Character) -> bool:
    """Whether a round waits for a character."""
    return character.absence.rounds < game.book[REFEREEING].rounds_waited


def overdue_players(game: Game) -> list[int]:
    """Those who have missed so many fights that their characters go home.

    Any who are down are tended first.
    """
    living = party.living(game)
    overdue = party.players_of(
        each for each in living if each.absence.fights >= game.book[REFEREEING].fights_missed
    )
    return [each for each in overdue if each not in party.players_of(one for one in living if one.left == 0)]


def note_present(game: Game) -> None:
    """Forget what the caller has missed, now that they have pressed something."""
    for each in (each for each in party.own_listed(game) if each.absence != Absence()):
        party.save_character(game, replace(each, absence=Absence()))


@fights.ROUND.source(28)
def _go_on_without(game: Game, fight: Fight) -> Iterator[Move]:
    if game.bot_referees and party.players_of(party.roster_of(game))[1:] and fights.yet_to_act(game, fight):
        yield Move(GoOnWithout(fight.id))


@action(referee=False, when=IN_A_FIGHT)
def go_on_without(game: Game, request: GoOnWithout) -> Outcome:
    """End the wait for the others, once the caller has had their own try and the round is old enough."""
    fight, figures = fights.require_fight(game, request.fight), game.book[REFEREEING]
    if not game.bot_referees:
        raise Refusal("A person referees now, and ends each round. Nothing has changed.")
    if not any(each.away != "town" for each in party.own_listed(game)):
        party.check_is_in_party(game)
    waiting = fights.yet_to_act(game, fight)
    if own := [each.name for each in waiting if each.player == game.caller.user]:
        raise Refusal(f"The round waits for your own {either(own, 'and')} too. Nothing has changed.")
    wait = figures.post_seconds if game.is_on(fights.PLAY_BY_POST) else figures.round_seconds
    if (left := (fight.round_began or fight.touched) + wait - game.caller.now) > 0:
        raise Refusal(f"They have {time_in_words(left)} more to act. Nothing has changed.")
    with game.standing_in():
        return run_within(game, StrikeForTheAbsent(fight.id))


def time_in_words(seconds: float) -> str:
    """A wait in whole seconds, minutes or hours, rounded up."""
    length, unit = next(
        (each for each in ((3600, "hour"), (60, "minute")) if seconds > each[0]), (1, "second")
    )
    return counted(ceil(seconds / length), unit)


@action(referee=True, when=IN_A_FIGHT)
def strike_for_the_absent(game: Game, request: StrikeForTheAbsent) -> Outcome:
    """Make a plain attack for each, which spends nothing. One who cannot strike holds back."""
    absent = fights.yet_to_act(game, fights.require_fight(game, request.fight))
    for each in (each for each in party.living(game) if each.player in party.players_of(absent)):
        was = each.absence
        missed = Absence(was.rounds + 1, was.fights + (was.fight != request.fight), request.fight)
        party.save_character(game, replace(each, absence=missed))
    told: list[Public | None] = []
    while (fight := stored_fight(game)) and (waiting := fights.yet_to_act(game, fight)):
        name = waiting[0].name
        attack = fights.MakeAttack(who=name, fight=fight.id, everyone=True)
        deed = attack if fights.can_strike(game, waiting[0], fight) else fights.HoldBack(fight.id, name)
        told.append(run_within(game, deed).public)
    return Outcome(public=Several.of(*told, NotWaitedFor(tuple(each.name for each in absent))))

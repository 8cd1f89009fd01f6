"""/play, handing the table to the bot, and Fill the party."""

from collections import Counter
from itertools import chain

from msgspec.structs import replace

from bot.engine import (
    FormQuestion,
    Game,
    Outcome,
    Public,
    Question,
    Refusal,
    Request,
    Several,
    action,
    anywhere,
    button,
    run_within,
)
from bot.engine.actions import NO_REQUEST
from bot.engine.callers import LINK
from bot.engine.referees import TakePost, TakeSeat, seat_caller
from bot.engine.settings import BOT, REFEREE
from bot.play import party, situation, town
from bot.play.referee.leads import recap_for
from bot.play.referee.policy import play_on
from bot.play.situation import Move, Moves
from bot.play.status import ShowStatus
from bot.rules.calendar import CALENDAR
from bot.rules.colour.towns import applicants_at
from bot.rules.party.characters import Character
from bot.rules.party.classes import CharacterClass
from bot.rules.refereeing import REFEREEING

_MOST_MONTHS = 600  # whose applicants Fill the party looks through


class Play(Request, frozen=True):
    """/play."""


class LetBotReferee(Request, frozen=True):
    """Hand the table to the bot. In a campaign with no referee, the caller takes the seat."""


class LetBotRefereeThread(LetBotReferee, frozen=True):
    """The same for one thread or forum post, which becomes a campaign of its own."""


class FillParty(Request, frozen=True):
    """Give someone who plays alone their companions."""


class BotReferees(Public, frozen=True):
    on_paper: tuple[str, ...]
    moves: Moves


class NoCharacterYet(Public, frozen=True):
    """The caller has nobody to play, or only someone whose sheet is on paper."""

    on_paper: str
    moves: Moves


class PartyFilled(Public, frozen=True):
    companions: tuple[Character, ...]


@action(referee=False, when=anywhere, bulk=True, queues=False)
def play(game: Game, request: Play) -> Outcome:
    """Show the party's card. Under the bot, the caller is first given a character and a place on the list."""
    if not (game.bot_referees and game.referees):
        return _under_a_person(game)
    own = [each for each in party.own_listed(game) if not (each.dead or each.hireling)]
    if own and not any(each.kept for each in own):
        moves = (Move(party.KeepSheet(own[0].name), own[0]), Move(party.RollCharacter(), "new"))
        return Outcome(public=NoCharacterYet(own[0].name, moves), aside=True)
    recap = recap_for(game)
    entered = party.set_out(game) if own else run_within(game, party.RollCharacter()).public
    return Outcome(public=Several.of(recap, entered), witnessed=True, stands=not own)


def _under_a_person(game: Game) -> Outcome:
    if not game.referees:
        in_forum = game.caller.in_forum
        raise FormQuestion(
            "Nobody referees here yet. Shall I? You would get a character, a town and a dungeon.",
            button(
                "Let the bot referee",
                LetBotRefereeThread() if game.caller.parent else LetBotReferee(),
                style="primary",
            ),
            button("Be the referee", (TakePost if in_forum else TakeSeat)(NO_REQUEST)),
            button("Roll a character", party.RollCharacter()),
        )
    if game.referees == (game.caller.user,):
        answers = {"Let the bot referee": LetBotReferee(), "Show how things stand": ShowStatus()}
        raise Question(
            "You referee here. I can take over, so that you can play, and hand back when you like.", answers
        )
    status = run_within(game, ShowStatus())
    if party.own_living(game) or status.public is None:
        return status
    takes = [Move(each) for each in party.ways_to_a_character(game).values()]
    return replace(status, public=Several((NoCharacterYet("", tuple(takes)), status.public)))


@action(referee=False, when=anywhere, bulk=True)
def let_bot_referee(game: Game, request: LetBotReferee) -> Outcome:
    """Have the bot referee from here on.

    It makes a world if the party is nowhere, and rolls for the caller.
    """
    if game.bot_referees and game.referees:
        return run_within(game, Play())
    if not game.holds_seat:
        seat_caller(game)
    game.choose(REFEREE, BOT)
    for each in game.parties:
        with game.as_party(each):
            party.set_away(game, [one for one in party.living(game) if not one.kept], "paper")
            if (counted := situation.party_of(game)).size:  # it took in people who are on no roster
                game.save(situation.PARTY, replace(counted, size=None))
    on_paper = tuple(each.name for each in party.all_living(game) if each.away == "paper")
    told = BotReferees(on_paper, (Move(party.KeepSheet()),) if on_paper else ())
    has_own = any(not each.dead for each in party.own_listed(game))
    rolled = (
        None if has_own or situation.fight_in_sight(game) else run_within(game, party.RollCharacter()).public
    )
    begun = Several.of(told, rolled)
    return play_on(game, Outcome(public=begun, final=True, witnessed=True, stands=True))


@action(referee=False, when=anywhere, bulk=True, local=True)
def let_bot_referee_thread(game: Game, request: LetBotRefereeThread) -> Outcome:
    """Have the bot referee one thread alone, unless it has since been linked to another campaign."""
    if game.get(LINK.at()):
        raise Refusal("This thread plays another channel's campaign now. Nothing has changed.")
    return let_bot_referee(game, request)


def classes_lacking(game: Game) -> list[CharacterClass]:
    """The companions that Fill the party would bring. None unless one player has the roster to themselves."""
    kept = [each for each in party.all_living(game) if each.kept and not each.hireling]
    players, wanted = party.players_of(each for each in kept if each.is_along), party.full_party(game)
    if not game.bot_referees or len(players) != 1:
        return []
    own = [each for each in kept if each.player in players]
    lacking = list((Counter(wanted) - Counter(each.role for each in own if each.role)).elements())
    return sorted(lacking, key=wanted.index)[: max(0, len(wanted) - len(own))]


@action(referee=False, when=situation.IN_TOWN, bulk=True, queues=False)
def fill_party(game: Game, request: FillParty) -> Outcome:
    """Roll the characters that the caller lacks, and take on hirelings whose first month is paid."""
    party.check_is_in_party(game)
    if not (lacking := classes_lacking(game)):
        raise Refusal("The party is full, or others have joined it. Nothing has changed.")
    before, leader = {each.id for each in party.roster_of(game)}, party.own_character(game)
    for role in lacking:
        run_within(game, party.RollCharacter(role))
    party.save_character(
        game, replace(party.own_character(game, leader.name), last_played=game.caller.now + 1)
    )
    _take_on_hirelings(game)
    companions = (each.as_known() for each in party.all_living(game) if each.id not in before)
    return Outcome(public=PartyFilled(tuple(companions)), stands=True)


def _take_on_hirelings(game: Game) -> None:
    month, settlement = (
        situation.today(game) // game.book[CALENDAR].days_a_month,
        town.town_here(game).settlement,
    )
    months = (applicants_at(settlement, each, game.book) for each in range(month, month + _MOST_MONTHS))
    for applicant in (each for each in chain.from_iterable(months) if each.character.role == "fighter"):
        own = party.own_living(game)
        employers = [each for each in own if not each.hireling and town.has_room_for_a_hireling(game, each)]
        if not employers or sum(each.hireling for each in own) >= game.book[REFEREEING].hirelings:
            return
        if not party.find_listed(game, applicant.character.name):
            party.save_character(game, town.taken_on(game, applicant, employers[0]))

"""A press on the party's card, and handing the party's moves to the players."""

from msgspec.structs import replace

from bot.engine import (
    Confirmable,
    Game,
    Outcome,
    Public,
    Question,
    Refusal,
    Request,
    Several,
    action,
    anywhere,
    confirm,
    run_within,
)
from bot.engine.actions import action_for, load_if_any, load_request, store_request
from bot.engine.cards import TooLate, has_card_withheld, present_card
from bot.engine.recording import revealed_at_once, told_of
from bot.engine.settings import AT_ONCE, REVEAL
from bot.play import dungeon, situation
from bot.play.fight import ROUND, players_view
from bot.play.party import check_is_in_party
from bot.play.players.card import PartyCard
from bot.play.players.moves import MOVES_MADE, MakeMove, MovesMade, moves_made, partys_moves
from bot.play.players.news import Chosen, FightWithNoCard, is_slight
from bot.play.status import ShowStatus
from bot.play.talk import facing_now
from bot.play.travel import FindBearings, TripSeen
from bot.play.world import VisitTown


class LetPlayersLead(Confirmable, frozen=True):
    """Set `reveal:at-once`, and tell the channel."""


class ShowSecrets(Request, frozen=True):
    """The Referee button of a card that no move has brought."""


class PlayersLead(Public, frozen=True):
    has_card: bool


@action(referee=True, when=anywhere, bulk=True, queues=False)
def let_players_lead(game: Game, request: LetPlayersLead) -> Outcome:
    """Give the party's moves to the players, and post its card if it is anywhere yet."""
    if game.reveals_at_once:
        raise Refusal("The players make the party's moves already. Nothing has changed.", hint="/status")
    game.choose(REVEAL, AT_ONCE)
    if isinstance(card := present_card(game), PartyCard) and card.faced:
        warning = "The party's card will show the players what they are facing, revealed or not."
        confirm(request, warning, "Let the players lead", stakes=card.faced)
    return Outcome(public=PlayersLead(card is not None), witnessed=True)


@action(referee=True, when=anywhere, view=True)
def show_secrets(game: Game, request: ShowSecrets) -> Outcome:
    """Show a referee how things really stand, with their own moves."""
    return run_within(game, ShowStatus())


@action(referee=False, when=anywhere, bulk=True, queues=False)
def make_move(game: Game, request: MakeMove) -> Outcome:
    """Make one of the party's moves, and tell everyone what comes of it.

    Only the first press on a card counts. A later one changes nothing, and is shown the present card.
    """
    asked, made = load_request(request.move), moves_made(game)
    if has_card_withheld(game):
        raise Refusal("The referee has something to reveal first. Nothing has changed.")
    if (move := move_meant(game, request)) is None:
        raise TooLate
    check_is_in_party(game)
    ended = situation.stored_fight(game)
    try:
        with game.standing_in():
            outcome = _made(game, load_if_any(request.answer) or asked)
    except Question as question:
        raise _for_the_party(game, question, request) from question
    after_fight = ended.id if ended and ended.seen and not ended.in_sight else made.after_fight
    game.put(MOVES_MADE.at(game.scene), MovesMade(made.count + 1, after_fight))
    told = (outcome.public, _fight_with_no_card(game), Chosen(game.caller.name, move.as_known()))
    return Outcome(
        public=Several.of(*told),
        secret=outcome.secret,
        witnessed=True,
        referees_undo=True,
        stands=not is_slight(outcome.public),
    )


def move_meant(game: Game, request: MakeMove) -> situation.Move | None:
    """The move that a press on a card is for.

    None if another has been made since, or it is no longer open.
    """
    if not game.reveals_at_once or request.turn != moves_made(game).count:
        return None
    asked = load_request(request.move)
    return next((each for each in partys_moves(game) if each.request == asked), None)


def _made(game: Game, request: Request) -> Outcome:
    """Run a move as a referee would, and reveal it.

    A party that comes to a settlement is told of that too.
    """
    outcome = dungeon.ambush(game, request) or run_within(game, request)
    is_arrival = isinstance(outcome.reveal, TripSeen) and outcome.reveal.activity == "travel"
    outcome, party = revealed_at_once(game, outcome), situation.party_of(game)
    if not party.at or situation.situation_of(game).place != "town":
        return outcome
    told = [outcome.public]
    if party.believed:
        told = [run_within(game, FindBearings()).public]  # the journey would end in the wrong hex
    if is_arrival and not facing_now(game) and situation.journey_of(game).last_stop != party.at:
        told.append(told_of(game, VisitTown(party.at)))
    return replace(outcome, public=Several.of(*told))


def _for_the_party(game: Game, question: Question, request: MakeMove) -> Refusal:
    """A move's question, with answers that its presser can give. One for the referee is not passed on."""
    answers: dict[str, Request] = {}
    for label, answer in question.answers.items():
        step = action_for(answer)
        if step.referee and not (step.party or game.is_referee):
            problem = "The referee must rule on that first, by making the move."
            return Refusal(f"{'The map ends there.' if game.bot_referees else problem} Nothing has changed.")
        answers[label] = replace(request, answer=store_request(answer)) if step.party else answer
    return Question(question.message, answers)


def _fight_with_no_card(game: Game) -> Public | None:
    """The groups in sight, for a party with no roster, whose fight has no initiative."""
    fight = situation.fight_in_sight(game)
    return FightWithNoCard(players_view(game, fight), ROUND.now(game)) if fight and not fight.melee else None

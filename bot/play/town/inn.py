"""The inn: rest, hirelings, a round of drinks, and the names of the dead."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Request, action
from bot.play.party import (
    FOOD,
    CharacterSheet,
    Rest,
    after_paying,
    all_living,
    check_room,
    food_of,
    own_character,
    own_listed,
    own_living,
    party_size,
    roster_of,
    save_character,
    sheet_of,
    why_full,
    with_wages,
)
from bot.play.situation import ERRANDS, IN_TOWN, Errand, Move, Moves, MoveSet, today
from bot.play.town.market import Customer, customer_of, on_an_errand, town_here
from bot.play.world import TOWNS, DrawRumour, ForHire, applicants_in, draw_rumour, for_hire_of
from bot.rules import Coord, Refusal, counted, steady_dice
from bot.rules.calendar import CALENDAR, WEEK, time_ago
from bot.rules.colour.towns import Applicant, Inn
from bot.rules.party.characters import Character
from bot.rules.party.classes import gift_of
from bot.rules.party.haul import FOOD_FIGURES, Food
from bot.rules.party.rolling import roll_hireling
from bot.rules.town import TOWN_FIGURES


class OpenInn(Errand, frozen=True, kw_only=True):
    """Look in at the inn."""


class BuyRound(Errand, frozen=True, kw_only=True):
    price: int


class Hire(Request, frozen=True):
    """Take on an applicant. Whoever presses it plays the hireling."""

    at: Coord
    name: str
    who: str = ""  # their employer


class BuyRations(Request, frozen=True):
    """The referee stocks a party that keeps its gold on paper."""


class Grave(Struct, frozen=True):
    character: Character
    when: str


class InnShown(Public, frozen=True):
    town: str
    inn: Inn | None
    customer: Customer | None
    graves: tuple[Grave, ...]  # the latest first
    moves: Moves
    people: tuple[str, ...]


class RoundBought(Public, frozen=True):
    name: str
    price: int
    heard: Public


class Hired(Public, frozen=True):
    who: ForHire
    sheet: CharacterSheet
    employer: str  # who has paid, if anyone


class RationsBought(Public, frozen=True):
    bought: int
    price: int
    rations: int


INN = MoveSet[Character]("inn", lambda game: None)  # for one customer, who may be nobody


@ERRANDS.source(20)
def _inn(game: Game, _: object) -> list[Move]:
    return [Move(OpenInn(), urgent=True)]


def _hirings(game: Game, employer: str = "") -> Iterator[Move]:
    """A move for each of the month's applicants, while the roster has room for one."""
    settlement = town_here(game).settlement
    for each in () if why_full(game) else map(for_hire_of, applicants_in(game, settlement)):
        yield Move(Hire(settlement.at, each.name, employer), each)


@ERRANDS.source(50)
def _hire_or_stock(game: Game, _: object) -> Iterator[Move]:
    yield from _hirings(game)
    if town_here(game).is_on_the_map:
        yield Move(BuyRations())


@INN.source(10)
def _rest_drink_or_hire(game: Game, customer: Character) -> Iterator[Move]:
    day = today(game)
    yield from (
        Move(Rest(day, day + days), words, urgent=True)
        for words, days in {"a night": 1, "a week": WEEK}.items()
    )
    if customer.name:
        yield Move(BuyRound(who=customer.name, price=_price_of_a_round(game)), urgent=True)
    yield from _hirings(game, "" if customer.hireling else customer.name)


@action(referee=False, when=IN_TOWN, view=True)
def open_inn(game: Game, request: OpenInn) -> Outcome:
    """Show the caller the inn. They need no character to look."""
    has_own = request.who or own_living(game)
    customer, settlement = own_character(game, request.who) if has_own else None, town_here(game).settlement
    town, dead = game.get(TOWNS.at(settlement.at)), [each for each in roster_of(game) if each.dead]
    graves = (
        Grave(
            each.as_known(),
            "" if each.died_on is None else time_ago(max(0, today(game) - each.died_on), game.book),
        )
        for each in sorted(dead, key=lambda each: (-(each.died_on or 0), -each.id))
    )
    moves = INN.about(game, customer or Character())
    return Outcome(
        public=InnShown(
            settlement.name,
            town.life.inn if town else None,
            customer_of(game, customer) if customer else None,
            tuple(graves),
            moves,
            town.life.people if town and town.told else (),
        ),
        aside=True,
    )


def _price_of_a_round(game: Game) -> int:
    return max(
        0, steady_dice("drinks", town_here(game).key, today(game)).roll(game.book[TOWN_FIGURES].drinks)
    )


@action(referee=False, when=IN_TOWN, bulk=True, queues=False)
def buy_round(game: Game, request: BuyRound) -> Outcome:
    """Pay for drinks, and tell the party a rumour. Only the referee learns whether it is true."""
    if request.price != _price_of_a_round(game):
        raise Refusal("A round costs something else today. Nothing has changed.", hint="/status")
    buyer = save_character(game, after_paying(on_an_errand(game, request.who), request.price, "a round"))
    try:
        drawn = draw_rumour(game, DrawRumour())
    except Refusal as refusal:
        raise Refusal("Nobody here has news that is worth a drink. Nothing has been spent.") from refusal
    assert drawn.reveal
    bought = RoundBought(buyer.name, request.price, drawn.reveal)
    return Outcome(public=bought, secret=drawn.secret if game.referees else None, referees_undo=True)


@action(referee=False, when=IN_TOWN)
def hire(game: Game, request: Hire) -> Outcome:
    """Put one of the month's applicants on the roster, as the caller's hireling.

    If the bot keeps the employer's sheet, it keeps the hireling's too, and takes their wage.
    """
    if (settlement := town_here(game).settlement).at != request.at:
        raise Refusal("The party is not there now. Nothing has changed.", hint="/status")
    applicants = applicants_in(game, settlement)
    applicant = next((each for each in applicants if each.character.name == request.name), None)
    if applicant is None:
        raise Refusal(f"{request.name} has been hired already, or has moved on.", hint="/character list")
    check_room(game)
    hireling = replace(applicant.character, listed=True, player=game.caller.user)
    own = (
        each
        for each in own_listed(game)
        if not (each.dead or each.hireling) and request.who in ("", each.name)
    )
    employer = next(own, None)
    if employer and employer.kept:
        hireling = _employed(game, applicant, employer)
    sheet = sheet_of(game, save_character(game, hireling))
    return Outcome(
        public=Hired(for_hire_of(applicant), sheet, employer.name if employer and employer.kept else "")
    )


def _employed(game: Game, applicant: Applicant, employer: Character) -> Character:
    if not has_room_for_a_hireling(game, employer):
        most = counted(gift_of(employer.abilities, "cha", game.book).hirelings, "hireling")
        raise Refusal(f"{employer.name}'s Charisma allows {most}. Nothing has changed.")
    save_character(
        game, after_paying(employer, applicant.wage, f"a month of {applicant.character.name}'s pay")
    )
    return taken_on(game, applicant, employer)


def has_room_for_a_hireling(game: Game, employer: Character) -> bool:
    """Whether a character's Charisma allows them one more."""
    most = gift_of(employer.abilities, "cha", game.book).hirelings
    return sum(each.employer == employer.id for each in all_living(game)) < most


def taken_on(game: Game, applicant: Applicant, employer: Character) -> Character:
    """An applicant as a rolled character's hireling, with a kit and a first month's pay. Nothing is saved."""
    hireling = replace(applicant.character, listed=True, player=employer.player, away=employer.away)
    hireling = roll_hireling(hireling, applicant.calling, employer, game.book, game.dice)
    hireling = replace(hireling, employer=employer.id, wage=applicant.wage, free=False)
    return with_wages(hireling, applicant.wage, today(game) + game.book[CALENDAR].days_a_month)


@action(referee=True, when=IN_TOWN)
def buy_rations(game: Game, request: BuyRations) -> Outcome:
    """Add a week's rations for everyone in the party, and say the price. No gold is taken."""
    mouths, food = party_size(game) or 1, game.get(FOOD.at()) or Food()
    game.save(FOOD, Food(food.rations).merged(Food(mouths * WEEK)))
    price = mouths * game.book[FOOD_FIGURES].weeks_price
    return Outcome(public=RationsBought(mouths * WEEK, price, (food_of(game) or food).rations))

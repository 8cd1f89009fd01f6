"""The temple, which casts for a fee and sells a few potions."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, action
from bot.play.magic import Aim, Invocation, why_no_use, work
from bot.play.party import after_buying, after_paying, on_roster, own_character, roster_of, save_character
from bot.play.situation import ERRANDS, IN_TOWN, Errand, Move, Moves, today
from bot.play.town.market import Customer, customer_of, note_sold, times_sold, town_here
from bot.rules import Refusal
from bot.rules.calendar import WEEK
from bot.rules.magic.effects import Effect, effect_called
from bot.rules.magic.spells import with_its_effect
from bot.rules.party.characters import Character
from bot.rules.party.things import MAGIC_ITEMS, Thing
from bot.rules.town import TEMPLE_FEES, TOWN_FIGURES

_POTION = "potion of healing"


class OpenTemple(Errand, frozen=True, kw_only=True):
    """Ask what the temple could do."""


class PayForSpell(Errand, frozen=True, kw_only=True):
    spell: str
    target: str
    fee: int  # as it was offered


class BuyPotion(Errand, frozen=True, kw_only=True):
    price: int


class TempleShown(Public, frozen=True):
    town: str
    customer: Customer
    fees: dict[str, int]
    moves: Moves
    bought: bool
    beyond_help: str  # why the latest of the dead cannot be raised


@ERRANDS.source(30)
def _temple(game: Game, _: object) -> list[Move]:
    return [Move(OpenTemple())] if town_here(game).services.temple else []


def _priest(game: Game) -> int:
    if level := town_here(game).services.temple:
        return level
    raise Refusal("There is no temple here. Nothing has changed.")


def _spells(game: Game) -> dict[str, tuple[Effect, int]]:
    """What this temple's priest can cast on someone, and each fee."""
    rows = (
        (row, effect_called(row.spell, game.book, "cleric"))
        for row in game.book[TEMPLE_FEES]
        if row.priest <= _priest(game)
    )
    return {
        row.spell: (effect, row.fee) for row, effect in rows if effect and effect.reach in ("friend", "self")
    }


def _this_weeks_potions(game: Game) -> str:
    return f"potion, week {today(game) // WEEK}"


def _potions_price(game: Game) -> int | None:
    """The price of a potion, while any of this week's are left."""
    row = game.book[MAGIC_ITEMS].get(_POTION)
    return (
        row.price
        if row and times_sold(game, _this_weeks_potions(game)) < game.book[TOWN_FIGURES].potions
        else None
    )


@action(referee=False, when=IN_TOWN, view=True)
def open_temple(game: Game, request: OpenTemple) -> Outcome:
    """Show the fees, and offer each spell that would do someone good.

    The dead can pay for their own raising.
    """
    return _shown(game, own_character(game, request.who, or_dead=True))


def _shown(game: Game, payer: Character, *, bought: bool = False) -> Outcome:
    spells, price = _spells(game), _potions_price(game)
    moves = (
        [Move(BuyPotion(who=payer.name, price=price), urgent=True)]
        if price is not None and not payer.dead
        else []
    )
    moves += (
        Move(PayForSpell(who=payer.name, spell=spell, target=each.name, fee=fee))
        for spell, (effect, fee) in spells.items()
        for each in roster_of(game)
        if not why_no_use(game, effect, _priest(game), each) and (each.hit_points or not effect.heals)
    )
    dead = sorted((each for each in roster_of(game) if each.dead), key=lambda each: each.died_on or 0)[-1:]
    too_late = (
        why_no_use(game, effect, _priest(game), each)
        for effect, _ in spells.values()
        if effect.does == "raise"
        for each in dead
    )
    fees = {spell: fee for spell, (_, fee) in spells.items()}
    return Outcome(
        public=TempleShown(
            town_here(game).settlement.name,
            customer_of(game, payer),
            fees,
            tuple(moves),
            bought,
            next(too_late, ""),
        ),
        aside=True,
    )


@action(referee=False, when=IN_TOWN)
def pay_for_spell(game: Game, request: PayForSpell) -> Outcome:
    """Have the priest cast a spell on anyone in the party, out of the caller's purse."""
    payer, target = own_character(game, request.who, or_dead=True), on_roster(game, request.target)
    effect, fee = _spells(game).get(request.spell, (None, None))
    if effect is None or target is None or fee != request.fee:
        raise Refusal("The temple does not offer that now. Nothing has changed.")
    if problem := why_no_use(game, effect, _priest(game), target):
        raise Refusal(f"{problem} Nothing is spent.")
    save_character(game, after_paying(payer, request.fee, request.spell))
    worked = work(
        game, "", effect, Invocation(f"The priest casts {request.spell}", "", _priest(game)), Aim(target.name)
    )
    return Outcome(public=replace(worked, note=f"{payer.name} paid {request.fee:,} gp"))


@action(referee=False, when=IN_TOWN)
def buy_potion(game: Game, request: BuyPotion) -> Outcome:
    """Buy one of the week's potions of healing."""
    _priest(game)
    if _potions_price(game) != request.price:
        raise Refusal("The temple has no more potions this week. Nothing has changed.")
    potion = Thing(with_its_effect(_POTION, game.book, game.dice))
    buyer = save_character(
        game, after_buying(own_character(game, request.who), potion, request.price, game.book)
    )
    note_sold(game, _this_weeks_potions(game))
    return _shown(game, buyer, bought=True)

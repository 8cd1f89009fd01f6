"""A caster at the inn puts a spell on a scroll, while the party waits."""

from msgspec.structs import replace

from bot.engine import Confirmable, Game, Outcome, Public, Several, action, confirm, menu
from bot.engine.replies import FormQuestion
from bot.play.party import Rest, after_buying, rest, save_character
from bot.play.situation import IN_TOWN, Errand, Move, today
from bot.play.town.inn import INN
from bot.play.town.market import on_an_errand
from bot.rules import Refusal, counted, sentence
from bot.rules.magic.effects import effect_called
from bot.rules.magic.spells import scroll_of, spells_within_reach
from bot.rules.party.characters import Character
from bot.rules.town import TOWN_FIGURES


class ListScrolls(Errand, frozen=True, kw_only=True):
    """Which spells a caster could scribe."""


class Scribe(Confirmable, frozen=True, kw_only=True):
    who: str
    spell: str


class ScrollScribed(Public, frozen=True):
    name: str
    spell: str
    price: int


@INN.source(30)
def _scribe(game: Game, customer: Character) -> list[Move]:
    return [Move(ListScrolls(who=customer.name))] if spells_within_reach(customer, game.book) else []


@action(referee=False, when=IN_TOWN, view=True)
def list_scrolls(game: Game, request: ListScrolls) -> Outcome:
    """Ask which spell is to go on a scroll, those that the bot can work first."""
    caster, fees = on_an_errand(game, request.who), game.book[TOWN_FIGURES]
    spells = sorted(
        spells_within_reach(caster, game.book).items(),
        key=lambda each: effect_called(each[0], game.book) is None,
    )
    rows = {
        f"{sentence(name)} · {level * fees.scribing:,} gp": Scribe(who=caster.name, spell=name)
        for name, level in spells
    }
    raise FormQuestion(f"Which spell does {caster.name} scribe?", *menu("Scribe…", rows, presses="once"))


@action(referee=False, when=IN_TOWN, bulk=True, queues=False)
def scribe(game: Game, request: Scribe) -> Outcome:
    """Pay for a scroll and pass the days that it takes, after asking."""
    caster, fees, day = on_an_errand(game, request.who), game.book[TOWN_FIGURES], today(game)
    if not (level := spells_within_reach(caster, game.book).get(request.spell)):
        raise Refusal(f"{caster.name} cannot scribe that. Nothing has changed.")
    scroll = scroll_of([request.spell], "cleric" if caster.role == "cleric" else "magic-user")
    price, days = level * fees.scribing, level * fees.scribing_days
    caster = after_buying(caster, scroll, price, game.book)
    confirm(
        request,
        f"That takes {price:,} gp, and the whole party waits {counted(days, 'day')}.",
        "Scribe it",
        stakes=day,
    )
    save_character(game, caster)
    waited = rest(game, Rest(day, day + days))
    assert waited.public
    return replace(waited, public=Several((ScrollScribed(caster.name, request.spell, price), waited.public)))

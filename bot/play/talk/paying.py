"""Paying monsters: out of the haul first, and then out of the purse of whoever offers."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal
from bot.play.party import after_paying, has_food_to_spare, haul_of, own_living, save_character, save_haul
from bot.rules import Creature
from bot.rules.talk.parley import GIFTS, bonus_of


class Payment(Struct, frozen=True):
    """Where some gold came from."""

    from_haul: int = 0
    from_purse: int = 0
    on_paper: int = 0  # the players must take it off their own sheets
    payer: str = ""

    @property
    def gold(self) -> int:
        """All that was paid."""
        return self.from_haul + self.from_purse + self.on_paper


def pay(game: Game, price: int, what: str) -> Payment:
    """Take a price. A rolled character who cannot make it up is refused, and any other keeps it on paper."""
    haul = haul_of(game)
    from_haul = min(haul.gold, price)
    if from_haul:
        save_haul(game, replace(haul, gold=haul.gold - from_haul))
    rest = price - from_haul
    payer = max(
        (each for each in own_living(game) if not each.hireling), key=lambda each: each.gold, default=None
    )
    if not (rest and payer and (payer.kept or payer.gold >= rest)):
        return Payment(from_haul, on_paper=rest)
    if payer.gold < rest:
        raise Refusal(
            f"{what} is {price:,} gp. The haul has {haul.gold:,}, and {payer.name} {payer.gold:,}. "
            "Someone with more can pay. Nothing has changed."
        )
    save_character(game, after_paying(payer, rest, what))
    return Payment(from_haul, rest, payer=payer.name)


def gifts_for(game: Game, creature: Creature) -> dict[int, int]:
    """The gifts that the party could make to a creature, by their rows, with what each adds to the roll."""
    rows = (
        (row, each)
        for row, each in enumerate(game.book[GIFTS])
        if each.gift == "gold" or has_food_to_spare(game)
    )
    return {row: bonus for row, each in rows if (bonus := bonus_of(each, creature, game.book)) is not None}

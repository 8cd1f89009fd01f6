"""The captives that a party has with it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Shelf
from bot.play.ledger.attitudes import note_blood
from bot.play.situation import Passing, as_time_passes
from bot.rules.foes import Foes, Losses

_MOST_GROUPS = 6


class Captives(Struct, frozen=True, omit_defaults=True):
    """Those taken from one group."""

    foes: Foes
    called: str = ""  # the description that players know them by
    questioned: bool = False

    def is_of(self, foes: Foes) -> bool:
        """Whether they were taken from these foes."""
        return (self.foes.creature, self.foes.origin) == (foes.creature, foes.origin)


class Held(Struct, frozen=True):
    groups: tuple[Captives, ...] = ()  # the latest last


HELD = Shelf(
    "captives",
    Held,
    owner="party",
    merge=lambda one, other: Held((one.groups + other.groups)[-_MOST_GROUPS:]),
)


def captives_of(game: Game) -> tuple[Captives, ...]:
    """The party's captives, the latest last."""
    return (game.get(HELD.at()) or Held()).groups


def keep_captives(game: Game, captives: Captives) -> None:
    """Store one group of captives. With none left in it, the party has them no longer."""
    others = [each for each in captives_of(game) if not each.is_of(captives.foes)]
    if groups := (*others, captives) if captives.foes.count > 0 else tuple(others):
        game.put(HELD.at(), Held(groups[-_MOST_GROUPS:]))
    else:
        game.delete(HELD.at())


def note_harm(game: Game, foes: Foes, change: Losses, called: str = "") -> None:
    """Add any captives among some losses to the party's, and have their fellows remember all the harm."""
    note_blood(game, foes, change.killed + change.captured)
    if change.captured:
        held = next((each for each in captives_of(game) if each.is_of(foes)), None)
        held = held or Captives(Foes(foes.creature, 0, foes.origin), called)
        keep_captives(game, replace(held, foes=replace(held.foes, count=held.foes.count + change.captured)))


@as_time_passes(70)
def hand_over_in_town(game: Game, passing: Passing) -> None:
    """Leave any captives with the town, once the party has stayed a night there."""
    if passing.days and passing.is_rest and passing.place == "town" and captives_of(game):
        game.delete(HELD.at())

"""How a fight reaches back to the lair or room that its monsters came from, without knowing either."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from bot.engine import Game, Refusal, Request, Shelf
from bot.rules import limits
from bot.rules.foes import Foes, Origin
from bot.rules.names import fold
from bot.rules.registry import Registry
from bot.rules.words import read_whole_number

Fate = Literal["killed", "fled"]


class StartFight(Request, frozen=True):
    """What a Start fight button asks for. Groups join the fight hidden, unless Reveal has shown them."""

    foes: tuple[Foes, ...]
    revealed: bool = False  # noted from the journal, so that it outlasts a question such as "same fight?"


class Refuge(Struct, frozen=True):
    """Somewhere that broken monsters could run, and that a captive could tell of. For referees only."""

    place: str  # plain text, such as "room 12a" or "their lair, 3 miles north"
    holds: str  # such as "4 ogres"
    way_known: bool = True  # if not, where they go is for the referee to say


class OriginHandler(Struct, frozen=True):
    """How one kind of origin is told of a fight's losses. It must cope with having gone or shrunk.

    `lose` takes off the killed and captured, and `flee` those who ran. A negative number takes either back.
    `refuges` lists the likeliest place first.
    """

    lose: Callable[[Game, Origin, int], None]
    flee: Callable[[Game, Origin, int], None]
    refuges: Callable[[Game, Origin], Sequence[Refuge]]


ORIGIN_HANDLERS = Registry[str, OriginHandler]("origin")


class LossCount(Struct, frozen=True, omit_defaults=True):
    """Two accounts of the same creatures, so the larger stands and neither is added to the other."""

    in_fight: int = 0
    on_paper: int = 0

    @property
    def taken(self) -> int:
        return max(self.in_fight, self.on_paper)


LOSS_COUNTS = Shelf("meeting-tally", LossCount)  # by origin, then fate


def newly_lost(game: Game, origin: Origin, fate: Fate, *, in_fight: int = 0, on_paper: int = 0) -> int:
    """Add to one account, and return how many neither had told of before. A fight can take some back."""
    key = LOSS_COUNTS.at(origin.kind, *origin.path, fate)
    before = game.get(key) or LossCount()
    after = LossCount(max(0, before.in_fight + in_fight), before.on_paper + on_paper)
    if after != before:
        game.put(key, after)
    return after.taken - before.taken


def read_number(typed: str, most: int, what: str) -> int:
    """A box of the Record result form."""
    word = fold(typed)
    if word in ("all", "rest", "the rest"):
        return most
    if word in ("", "none", "no"):
        return 0
    if (number := read_whole_number(typed)) is None:
        raise Refusal(f"I cannot read “{typed[:40]}” as the number {what}. Give 0 to {most:,}, or “all”.")
    return limits.within(number, 0, most, f"The number {what}")

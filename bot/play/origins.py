"""How a fight reaches back to the lair or room that its monsters came from, without knowing either."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from bot.play.actions import Request
from bot.play.game import Game
from bot.rules.foes import Foes, Origin


class StartFight(Request, frozen=True):
    """What a Start fight button asks for. Groups join the fight hidden, unless Reveal has shown them."""

    foes: tuple[Foes, ...]
    revealed: bool = False  # noted from the journal, so that it outlasts a question such as "same fight?"


class Refuge(Struct, frozen=True):
    """Somewhere that broken monsters could run, and that a captive could tell of. For referees only."""

    place: str  # plain text, such as "room 12a" or "their lair, 3 miles north"
    holds: str  # such as "4 ogres"
    way_known: bool = True  # if not, where they go is for the referee to say


class Haunt(Struct, frozen=True):
    """One kind of origin. Each function must cope with an origin that has since gone or shrunk.

    `lose` takes killed or captured creatures off the origin, and `flee` is told how many have run from the
    fight. A negative number takes either back. `refuges` lists the likeliest place first.
    """

    lose: Callable[[Game, Origin, int], None]
    flee: Callable[[Game, Origin, int], None]
    refuges: Callable[[Game, Origin], Sequence[Refuge]]


HAUNTS: dict[str, Haunt] = {}

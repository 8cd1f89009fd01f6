"""The one list of what can be done now. Panels, cards and /status read it, and cogs only label it."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from bot.engine import Game, Outcome, Public, Refusal, Request, action
from bot.engine.actions import action_for
from bot.play.situation.fights import AT_PEACE, When
from bot.play.situation.place import party_of, situation_of
from bot.rules import Coord
from bot.rules.registry import Registry

T = TypeVar("T")


class Move(Struct, frozen=True):
    """A request that would be accepted now."""

    request: Request
    about: Any = ""  # what its label must name
    urgent: bool = False  # the moment calls for it
    ruling: bool = False  # it is the referee's, though its action also serves players
    known_as: Any = ""  # what the party's card may name in place of `about`, which can be a secret

    @property
    def is_referees(self) -> bool:
        """Whether only a referee may make it."""
        return self.ruling or action_for(self.request).referee

    @property
    def is_partys(self) -> bool:
        """Whether players may make it when they make the party's moves."""
        return not self.is_referees or (action_for(self.request).party and not self.ruling)

    def as_known(self) -> "Move":
        """The move with nothing in its label that players may not know."""
        return Move(self.request, self.known_as, self.urgent) if self.is_referees else self


Moves = tuple[Move, ...]
Source = Callable[[Game, T], Iterable[Move]]


class MoveSet(Generic[T]):
    """The moves that concern one sort of thing, such as a room or a fight.

    `present` finds the one that the party has before it, if any.
    """

    def __init__(self, name: str, present: Callable[[Game], T | None]) -> None:
        self.present = present
        self._sources = Registry[int, Source[T]](f"source of the moves of {name}")
        self._in_order: list[Source[T]] = []
        _SETS[name] = self

    def source(self, order: int) -> Callable[[Source[T]], Source[T]]:
        """Add a function that gives some of the set's moves. The way on comes first."""

        def add(source: Source[T]) -> Source[T]:
            self._sources[order] = source
            self._in_order = [each for _, each in sorted(self._sources.items())]
            return source

        return add

    def about(self, game: Game, thing: T | None) -> Moves:
        """The moves that concern a thing, without those whose action the situation would refuse."""
        if thing is None:
            return ()
        moves, allowed = [], dict[object, bool]()
        for source in self._in_order:
            for move in source(game, thing):
                if (when := action_for(move.request).when) not in allowed:
                    allowed[when] = not isinstance(when, When) or when.holds(game)
                if allowed[when]:
                    moves.append(move)
        return tuple(moves)

    def now(self, game: Game) -> Moves:
        """The moves that concern whichever such thing the party has before it."""
        return self.about(game, self.present(game))


class GoOn(Request, frozen=True):
    """Bring back the hex or the room that the party is in."""


class Errand(Request, frozen=True, kw_only=True):
    """Something done in a town, by the caller's character of that name or else their usual one."""

    who: str = ""


_SETS = Registry[str, MoveSet[Any]]("set of moves")
SCENES = Registry[Literal["hex", "room"], Callable[[Game], Outcome]]("scene")
Welcome = Callable[[Game, Coord], Iterable[Public]]
WELCOMES = Registry[int, Welcome]("welcome")  # for a party that comes to a town

# What anyone can do in a town. It is declared here so that whatever brings a party to one can offer it.
ERRANDS = MoveSet("errands", lambda game: situation_of(game).place == "town" or None)


def welcome_in(game: Game, town: Coord | None) -> tuple[Public, ...]:
    """Do all that follows from the party's coming to a settlement, such as being paid, and tell of it."""
    return (
        tuple(told for _, welcome in sorted(WELCOMES.items()) for told in welcome(game, town)) if town else ()
    )


def welcome_here(game: Game) -> tuple[Public, ...]:
    """`welcome_in` the settlement that the party is in, if it is in one and nothing holds it up."""
    situation = situation_of(game)
    is_in = situation.above == "town" and not (situation.visit or situation.meeting)
    return welcome_in(game, party_of(game).at) if is_in else ()


def moves_of(game: Game) -> Moves:
    """Everything that anyone can do now."""
    return tuple(move for each in _SETS.values() for move in each.now(game))


def way_on(game: Game) -> Moves:
    """Go on, if there is a room or a hex to come back to after a fight."""
    situation = situation_of(game)
    has_scene = situation.walking if situation.visit else situation.above != "unplaced"
    return (Move(GoOn()),) if has_scene and AT_PEACE.holds(game) else ()


@action(referee=True, party=True, when=AT_PEACE)
def go_on(game: Game, request: GoOn) -> Outcome:
    """Bring back the party's room if it is underground, or else its hex."""
    situation = situation_of(game)
    if not situation.visit and situation.above == "unplaced":
        raise Refusal("The party is in no hex and no dungeon now. Nothing has changed.", hint="/status")
    return SCENES["room" if situation.visit else "hex"](game)

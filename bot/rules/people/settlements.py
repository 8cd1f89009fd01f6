"""Settlements and castles."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.bestiary import BESTIARY, pick_variety
from bot.rules.dice import Dice
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Terrain
from bot.rules.people import tables
from bot.rules.tables import Rulebook

Role = Literal["master", "retainers", "riders", "men"]
# Where a master is when met: behind the walls, come out from them, or away from home already.
Stance = Literal["within", "comes out", "abroad"]

_FORTS = ("castle", "keep", "tower")
_WALLED = ("town", "city")


class Troop(Struct, frozen=True, array_like=True):
    role: Role
    creature: str
    count: Annotated[int, Meta(ge=0, le=limits.GROUP_SIZE)]


class Castle(Struct, frozen=True, kw_only=True):
    name: str
    master: str  # the master's own name
    character: str
    demand: str
    troops: tuple[Troop, ...]

    @property
    def has_master(self) -> bool:
        return any(troop.count for troop in self.troops if troop.role == "master")


class Settlement(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Travellers see what `in_words` says, and nothing of who holds a castle."""

    at: Coord
    kind: str  # farms, hamlets, villages, town or city; or village, castle, keep, tower or shrine
    count: int = 1
    name: str = ""
    castle: Castle | None = None

    @property
    def creatures(self) -> list[str]:
        return [troop.creature for troop in self.castle.troops] if self.castle else []

    @property
    def has_castle(self) -> bool:
        """True too of a castle from an imported map, whose master is yet to be rolled."""
        return self.castle is not None or self.kind in _FORTS

    @property
    def in_words(self) -> str:
        """Plain text, such as "6 villages around Ashford, with a castle"."""
        kind = f"walled {self.kind}" if self.kind in _WALLED else self.kind
        if self.count > 1 or kind.endswith("s"):
            many = f"{self.count:,} {kind}" if self.count > 1 else kind
            place = f"{many} around {self.name}" if self.name else many
        else:
            place = f"the {kind} of {self.name}" if self.name else f"a {kind}"
        return f"{place}, with a castle" if self.castle and self.kind not in _FORTS else place

    def renamed(self, name: str) -> "Settlement":
        """A place that is nothing but a castle shares its name with it."""
        if self.castle and name and self.kind in _FORTS:
            return replace(self, name=name, castle=replace(self.castle, name=name))
        return replace(self, name=name)


def is_peopled(terrain: Terrain, book: Rulebook, dice: Dice) -> bool:
    return dice.happens(book[tables.CHANCES].get(terrain, "0%"))


def roll_settlement(at: Coord, book: Rulebook, dice: Dice, *, wild: bool) -> Settlement:
    kinds = book[tables.KINDS]
    row = kinds.at(dice.roll(book[tables.FIGURES].wild_dice if wild else kinds.dice))
    count = _number(row.number, dice)
    castle = roll_castle(book, dice) if dice.happens(row.castle) else None
    return Settlement(at=at, kind=row.kind, count=count, name=_place_name(book, dice), castle=castle)


def roll_castle(book: Rulebook, dice: Dice, name: str = "") -> Castle:
    bestiary, words, figures = book[BESTIARY], book[tables.WORDS], book[tables.FIGURES]
    row = book[tables.MASTERS].roll(dice)
    master = bestiary[row.master]
    troops = [Troop("master", master.name, 1)]
    if retinues := [each for each in book[tables.RETAINERS] if bestiary[each.master] == master]:
        retinue = dice.pick(retinues)
        number = _number(retinue.number, dice)
        troops.append(Troop("retainers", pick_variety(bestiary[retinue.creature], book, dice).name, number))
        if retinue.riders:
            troops.append(Troop("riders", bestiary[retinue.riders].name, number))
    troops.append(Troop("men", bestiary[figures.garrison].name, _number(figures.men, dice)))
    return Castle(
        demand=f"{row.demand} or {dice.roll(row.gold):,} gp" if row.gold else row.demand,
        name=name or f"{_place_name(book, dice)} {dice.pick(words['castle'])}",
        master=f"{dice.pick(words['person'])} {dice.pick(words['epithet'])}",
        character=f"{dice.pick(words['manner'])} and {dice.pick(words['quirk'])}",
        troops=tuple(troops),
    )


def roll_sally(book: Rulebook, dice: Dice) -> int:
    """How many hexes from home a master will come out to travellers: -1 for not even in the castle's own."""
    hexes = book[tables.SALLIES].roll(dice).hexes
    return -1 if hexes is None else hexes


def roll_stance(book: Rulebook, dice: Dice, *, night: bool) -> Stance:
    """How a master is met in the castle's own hex."""
    figures = book[tables.FIGURES]
    if not dice.happens(figures.home_by_night if night else figures.home_by_day):
        return "abroad"
    return "comes out" if roll_sally(book, dice) >= 0 else "within"


def _number(formula: str, dice: Dice) -> int:
    return limits.group_size(dice.roll(formula))


def _place_name(book: Rulebook, dice: Dice) -> str:
    words = book[tables.WORDS]
    return dice.pick(words["start"]) + dice.pick(words["end"])

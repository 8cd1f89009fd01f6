"""Settlements and castles, and the tables that they are rolled on."""

from collections.abc import Collection
from itertools import islice
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import BESTIARY, Coord, Dice, Refusal, limits, pick_variety
from bot.rules.atlas.ground import Terrain, TerrainRow
from bot.rules.limits import GroupSize
from bot.rules.tables import ChanceText, DiceText, Rulebook, Table, TableSpec, figures, rolled, rows_as
from bot.rules.wounds import Wounded

WordKind = Literal["start", "end", "castle", "person", "epithet", "manner", "quirk"]
CastleRole = Literal["master", "retainers", "riders", "men"]
# Where a master is when met: behind the walls, come out from them, or away from home already.
Stance = Literal["within", "comes out", "abroad"]

_FORTS = ("castle", "keep", "tower")
_WALLED = ("town", "city")
_MOST_NAMES = 1_000


class PeopleChance(TerrainRow, frozen=True):
    chance: ChanceText


class SettlementRow(Struct, frozen=True):
    kind: str
    number: DiceText = "1"
    castle: ChanceText = "0%"


class PeopleFigures(Struct, frozen=True):
    wild_dice: DiceText
    men: DiceText
    garrison: str
    home_by_day: ChanceText
    home_by_night: ChanceText


class MasterRow(Struct, frozen=True):
    master: str
    demand: str
    gold: DiceText = ""  # what will do in its place


class RetainerRow(Struct, frozen=True):
    master: str
    number: DiceText
    creature: str
    riders: str = ""


class RidingDistance(Struct, frozen=True):
    hexes: Annotated[int, Meta(ge=0, le=4)] | None = None


class WordRow(Struct, frozen=True):
    part: WordKind
    words: str


def _chances(table: Table) -> dict[Terrain, str]:
    return {row.terrain: row.chance for row in rows_as(PeopleChance)(table)}


def _words(table: Table) -> dict[WordKind, list[str]]:
    words: dict[WordKind, list[str]] = {part: [] for part in get_args(WordKind)}
    for row in rows_as(WordRow)(table):
        words[row.part] += filter(None, map(str.strip, row.words.split(",")))
    for part, choices in words.items():
        if not choices:
            raise Refusal(f"The table {table.name} has no words for the part “{part}”.")
    return words


def _check_creatures(_: object, book: Rulebook) -> None:
    named = [book[PEOPLE_FIGURES].garrison, *(row.master for row in book[MASTERS].results)]
    named += [name for row in book[RETAINERS] for name in (row.master, row.creature, row.riders) if name]
    for name in named:
        book[BESTIARY][name]


CHANCES = TableSpec("people-chances", _chances)
KINDS = TableSpec("settlements", rolled(SettlementRow))
PEOPLE_FIGURES = TableSpec("people-figures", figures(PeopleFigures), check=_check_creatures)
MASTERS = TableSpec("castle-masters", rolled(MasterRow), check=_check_creatures)
RETAINERS = TableSpec("castle-retainers", rows_as(RetainerRow), check=_check_creatures)
RIDING_DISTANCES = TableSpec("castle-sallies", rolled(RidingDistance))
WORDS = TableSpec("people-words", _words)


class Troop(Struct, frozen=True, array_like=True):
    """The creatures that have one role in a castle."""

    role: CastleRole
    creature: str
    count: GroupSize
    wounded: Wounded = ()


class Castle(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A castle, its master and its troops."""

    name: str
    master: str  # the master's own name
    character: str
    demand: str
    troops: tuple[Troop, ...]
    looted: bool = False

    @property
    def has_master(self) -> bool:
        """Whether its master is still among its troops."""
        return any(troop.count for troop in self.troops if troop.role == "master")


class Settlement(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The people of a hex. Travellers see what `in_words` says, and not who holds a castle."""

    at: Coord
    kind: str  # farms, hamlets, villages, town or city; or village, castle, keep, tower or shrine
    count: int = 1
    name: str = ""
    castle: Castle | None = None

    @property
    def creatures(self) -> list[str]:
        """The kind of each troop in its castle, if it has one."""
        return [troop.creature for troop in self.castle.troops] if self.castle else []

    @property
    def names(self) -> list[str]:
        """The names that it goes by: its own, and its castle's."""
        return list(filter(None, [self.name, self.castle.name if self.castle else ""]))

    @property
    def has_castle(self) -> bool:
        """Whether it has or is a castle, even one from an imported map whose master is yet to be rolled."""
        return self.castle is not None or self.kind in _FORTS

    @property
    def in_words(self) -> str:
        """What a traveller sees, as plain text: "6 villages around Ashford, with a castle"."""
        kind = f"walled {self.kind}" if self.kind in _WALLED else self.kind
        if self.count > 1 or kind.endswith("s"):
            many = f"{self.count:,} {kind}" if self.count > 1 else kind
            place = f"{many} around {self.name}" if self.name else many
        else:
            place = f"the {kind} of {self.name}" if self.name else f"a {kind}"
        return f"{place}, with a castle" if self.castle and self.kind not in _FORTS else place

    def renamed(self, name: str) -> "Settlement":
        """The settlement under another name. A place that is nothing but a castle shares its name with it."""
        if self.castle and name and self.kind in _FORTS:
            return replace(self, name=name, castle=replace(self.castle, name=name))
        return replace(self, name=name)


def is_peopled(terrain: Terrain, book: Rulebook, dice: Dice) -> bool:
    """Roll whether anyone lives in a hex. A terrain that the table leaves out has nobody."""
    return dice.happens(book[CHANCES].get(terrain, "0%"))


def roll_settlement(
    at: Coord, book: Rulebook, dice: Dice, *, wild: bool, taken: Collection[str] = ()
) -> Settlement:
    """Roll a settlement's kind, number, castle and name. In `wild` country its kind has other dice."""
    kinds = book[KINDS]
    row = kinds.at(dice.roll(book[PEOPLE_FIGURES].wild_dice if wild else kinds.dice))
    count = _number(row.number, dice)
    castle = roll_castle(book, dice, taken=taken) if dice.happens(row.castle) else None
    return Settlement(
        at=at, kind=row.kind, count=count, name=roll_place_name(book, dice, taken), castle=castle
    )


def roll_castle(book: Rulebook, dice: Dice, name: str = "", taken: Collection[str] = ()) -> Castle:
    """Roll a castle with its master, troops and demand. It is named too, unless `name` is given."""
    bestiary, words, figures = book[BESTIARY], book[WORDS], book[PEOPLE_FIGURES]
    row = book[MASTERS].roll(dice)
    master = bestiary[row.master]
    troops = [Troop("master", master.name, 1)]
    if retinues := [each for each in book[RETAINERS] if bestiary[each.master] == master]:
        retinue = dice.pick(retinues)
        number = _number(retinue.number, dice)
        troops.append(Troop("retainers", pick_variety(bestiary[retinue.creature], book, dice).name, number))
        if retinue.riders:
            troops.append(Troop("riders", bestiary[retinue.riders].name, number))
    troops.append(Troop("men", bestiary[figures.garrison].name, _number(figures.men, dice)))
    return Castle(
        demand=f"{row.demand} or {dice.roll(row.gold):,} gp" if row.gold else row.demand,
        name=name or f"{roll_place_name(book, dice, taken)} {dice.pick(words['castle'])}",
        master=f"{dice.pick(words['person'])} {dice.pick(words['epithet'])}",
        character=f"{dice.pick(words['manner'])} and {dice.pick(words['quirk'])}",
        troops=tuple(troops),
    )


def roll_riding_distance(book: Rulebook, dice: Dice) -> int:
    """How many hexes from home a master will come out to travellers: -1 for not even in the castle's own."""
    hexes = book[RIDING_DISTANCES].roll(dice).hexes
    return -1 if hexes is None else hexes


def roll_stance(book: Rulebook, dice: Dice, *, night: bool) -> Stance:
    """Roll how a master is met in the castle's own hex."""
    figures = book[PEOPLE_FIGURES]
    if not dice.happens(figures.home_by_night if night else figures.home_by_day):
        return "abroad"
    return "comes out" if roll_riding_distance(book, dice) >= 0 else "within"


def _number(formula: str, dice: Dice) -> int:
    return limits.group_size(dice.roll(formula))


def roll_place_name(book: Rulebook, dice: Dice, taken: Collection[str] = ()) -> str:
    """Roll a place's name that is not `taken`, unless a house table has no other."""
    starts, ends = book[WORDS]["start"], book[WORDS]["end"]
    name = _joined(dice.pick(starts), dice.pick(ends))
    if name in taken:
        every = (_joined(start, end) for start in starts for end in ends)
        return dice.pick(list(islice((each for each in every if each not in taken), _MOST_NAMES)) or [name])
    return name


def _joined(start: str, end: str) -> str:
    """Join the halves of a name without tripling a letter: Mill and ley make Milley."""
    return start + (end[1:] if start.endswith(end[0] * 2) else end)

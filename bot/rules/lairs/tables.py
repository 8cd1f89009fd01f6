"""The tables that lairs are rolled on, and ways to split a cell and to roll for a wanted result."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, field

from bot.rules import BESTIARY, Dice, Refusal, fold, tables
from bot.rules.atlas.ground import TERRAINS
from bot.rules.formula import ways_of
from bot.rules.notation import read_formula

LairRole = Literal["leaders", "followers", "young", "prisoners"]

T = TypeVar("T")


class LairCount(Struct, frozen=True):
    lairs: Annotated[int, Meta(ge=0, le=20)]


class LairFigures(Struct, frozen=True):
    percent_out: tables.DiceText
    band_miles: tables.DiceText
    band_splits: int
    splits_to_leave: Annotated[int, Meta(ge=1, le=5)]
    percent_wandering: tables.DiceText
    search: tables.ChanceText
    search_once_met: tables.ChanceText


class LairFolkRow(Struct, frozen=True, kw_only=True):
    creatures: str
    role: LairRole
    kind: str = ""
    number: tables.DiceText
    per: Annotated[int, Meta(ge=1)] | None = None


class SitesRow(Struct, frozen=True):
    suits: str = field(name="for")
    sites: str


def split_cell(cell: str, separator: str = ",") -> tuple[str, ...]:
    """The entries of a cell that holds several."""
    if entries := tuple(entry.strip() for entry in cell.split(separator) if entry.strip()):
        return entries
    raise Refusal(f"“{cell}” should list at least one thing.")


def roll_until(table: tables.RolledTable[T], wanted: Callable[[T], object], dice: Dice) -> T:
    """Roll as if again and again until a wanted result comes up, but with one die, so that it always ends."""
    ways = [(total, count) for total, count in _ways(table).items() if wanted(table.at(total))]
    tops = list(accumulate(count for _, count in ways))
    return table.at(ways[bisect_left(tops, dice.die(tops[-1]))][0])


def possible_results(table: tables.RolledTable[T]) -> list[T]:
    """The result for each total that a table's dice can make."""
    return [table.at(total) for total in _ways(table)]


def _ways(table: tables.RolledTable[T]) -> Mapping[int, int]:
    return ways_of(read_formula(table.dice))


def _folk(table: tables.Table) -> Mapping[str, list[LairFolkRow]]:
    by_creature: dict[str, list[LairFolkRow]] = {}
    for row in tables.rows_as(LairFolkRow)(table):
        for creature in split_cell(row.creatures):
            by_creature.setdefault(fold(creature), []).append(row)
    return by_creature


def _sites(table: tables.Table) -> Mapping[str, tuple[str, ...]]:
    return {
        fold(name): split_cell(row.sites, ";")
        for row in tables.rows_as(SitesRow)(table)
        for name in split_cell(row.suits)
    }


def _check_counts(counts: tables.RolledTable[LairCount], book: tables.Rulebook) -> None:
    if not any(row.lairs for row in possible_results(counts)):
        raise Refusal("At least one roll must give a hex a lair.")


def _check_folk(folk: Mapping[str, list[LairFolkRow]], book: tables.Rulebook) -> None:
    for creature, rows in folk.items():
        _check_creature(creature, book)
        for row in rows:
            if row.role in ("leaders", "followers"):
                book[BESTIARY][row.kind]


def _check_sites(sites: Mapping[str, tuple[str, ...]], book: tables.Rulebook) -> None:
    if missing := [terrain for terrain in TERRAINS if terrain not in sites]:
        raise Refusal(f"The table lair-sites needs a row for {missing[0]}.")
    for name in sites.keys() - TERRAINS:
        _check_creature(name, book)


def _check_creature(folded: str, book: tables.Rulebook) -> None:
    if fold(name := book[BESTIARY][folded].name) != folded:
        raise Refusal(f"Write “{folded}” as the bestiary has it: {name}.")


LARGE_HEX_LAIRS = tables.TableSpec("lairs-in-large-hexes", tables.rolled(LairCount), check=_check_counts)
SMALL_HEX_LAIRS = tables.TableSpec("lairs-in-small-hexes", tables.rolled(LairCount), check=_check_counts)
LAIR_FIGURES = tables.TableSpec("lair-figures", tables.figures(LairFigures))
FOLK = tables.TableSpec("lair-folk", _folk, check=_check_folk)
SITES = tables.TableSpec("lair-sites", _sites, check=_check_sites)

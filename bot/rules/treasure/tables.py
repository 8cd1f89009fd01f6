"""The treasure tables, and how their cells are read."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules import Refusal, fold, limits, noun, read_chance
from bot.rules.limits import Positive
from bot.rules.notation import read_formula
from bot.rules.tables import ChanceText, DiceText, Rulebook, Table, TableSpec, figures, rolled, rows_as

MAP = "map"

_CELL = re.compile(r"\s*([0-9]{1,3}\s*%)?\s*(.*)", re.DOTALL)
_DRAW = re.compile(r"\s*([0-9]{1,2}(?=\s))?\s*(.*)", re.DOTALL)


@lru_cache(maxsize=256)
def read_cell(cell: str) -> tuple[str, str]:
    """A cell such as `25% 1d6` as its chance, which is empty if it is certain, and its amount."""
    _, chance, amount, *_ = _CELL.split(cell, 1)
    if chance:
        read_chance(chance)
    return chance or "", amount


def read_draws(amount: str) -> list[str]:
    """The draws of magic in an amount, one by one: `2 any + potion` is any, any and potion."""
    parts = (_DRAW.split(part, 1) for part in amount.split("+"))
    return [fold(part[2]) for part in parts for _ in range(int(part[1] or 1))]


def _check_coins(cell: str) -> None:
    read_formula(read_cell(cell)[1])


def _check_pieces(cell: str) -> None:
    limits.within(read_formula(read_cell(cell)[1]).bounds()[1], 0, limits.DICE, "The most gems or jewelry")


class HoardOdds(Struct, frozen=True, kw_only=True):
    """What a hoard may hold."""

    copper: Annotated[str, _check_coins] = ""
    silver: Annotated[str, _check_coins] = ""
    gold: Annotated[str, _check_coins] = ""
    gems: Annotated[str, _check_pieces] = ""
    jewelry: Annotated[str, _check_pieces] = ""
    magic: Annotated[str, read_cell] = ""


class TreasureType(HoardOdds, frozen=True, kw_only=True):
    type: str


class LevelOdds(HoardOdds, frozen=True, kw_only=True):
    level: Positive


class TreasureFigures(Struct, frozen=True):
    silver_a_gold: Positive
    copper_a_gold: Positive
    experience_a_gold: Annotated[int, Meta(ge=0)]
    finer_gem: ChanceText
    # A house table that was written without these still reads.
    electrum_a_gold: Positive = 2
    gold_a_platinum: Positive = 5


class GemValue(Struct, frozen=True):
    value: Positive
    finer: Positive


class JewelryValue(Struct, frozen=True):
    value: DiceText


class ValueWord(Struct, frozen=True):
    """A name for things that are worth at least `value`."""

    value: int
    name: str
    plural: str = ""

    def for_count(self, count: int) -> str:
        """The name for so many, singular or plural."""
        return noun(count, self.name, self.plural)


class MagicKind(Struct, frozen=True):
    kind: str
    share: Annotated[int, Meta(ge=1, le=100)] = 1
    groups: str = ""


class MagicItem(Struct, frozen=True):
    kind: str
    item: str


def _types(table: Table) -> dict[str, TreasureType]:
    return {fold(row.type): row for row in rows_as(TreasureType)(table)}


def _draws(table: Table) -> dict[str, list[str]]:
    """For each group and kind, the kinds that it can give, repeated by their shares."""
    rows = rows_as(MagicKind)(table)
    draws = {fold(row.kind): [fold(row.kind)] for row in rows}
    for row in rows:
        for group in filter(None, map(fold, row.groups.split(","))):
            draws.setdefault(group, []).extend([fold(row.kind)] * row.share)
    return draws


def _items(table: Table) -> dict[str, list[str]]:
    items: dict[str, list[str]] = {}
    for row in rows_as(MagicItem)(table):
        items.setdefault(fold(row.kind), []).append(row.item)
    return items


def _check_magic(_: object, book: Rulebook) -> None:
    """Refuse unless the four tables that name kinds of magic agree, whichever of them has changed."""
    rows: Iterable[HoardOdds] = (*book[TYPES].values(), *book[LEVEL_ODDS])
    for draw in (draw for row in rows if row.magic for draw in read_draws(read_cell(row.magic)[1])):
        if draw not in book[MAGIC_KINDS]:
            raise Refusal(f"The table treasure-magic-kinds has no kind or group called “{draw}”.")
        for kind in book[MAGIC_KINDS][draw]:
            if kind not in book[MAGIC]:
                raise Refusal(f"The table treasure-magic has no item of the kind “{kind}”.")


TYPES = TableSpec("treasure-types", _types, check=_check_magic)
LEVEL_ODDS = TableSpec("treasure-levels", rows_as(LevelOdds), check=_check_magic)
TREASURE_FIGURES = TableSpec("treasure-figures", figures(TreasureFigures))
GEMS = TableSpec("treasure-gems", rolled(GemValue))
STONES = TableSpec("treasure-stones", rows_as(ValueWord))
JEWELRY = TableSpec("treasure-jewelry", rolled(JewelryValue))
MATERIALS = TableSpec("treasure-materials", rows_as(ValueWord))
FORMS = TableSpec("treasure-forms", rows_as(ValueWord))
MAGIC_KINDS = TableSpec("treasure-magic-kinds", _draws, check=_check_magic)
MAGIC = TableSpec("treasure-magic", _items, check=_check_magic)

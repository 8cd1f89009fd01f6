"""The tables of settlements and castles."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from bot.rules.bestiary import BESTIARY
from bot.rules.errors import Refusal
from bot.rules.hexes.ground import Terrain
from bot.rules.tables import ChanceText, DiceText, Rulebook, Table, TableSpec, figures, grid, rolled

Part = Literal["start", "end", "castle", "person", "epithet", "manner", "quirk"]


class PeopleChance(Struct, frozen=True):
    terrain: Terrain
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


class Sally(Struct, frozen=True):
    hexes: Annotated[int, Meta(ge=0, le=4)] | None = None


class WordRow(Struct, frozen=True):
    part: Part
    words: str


def _chances(table: Table) -> dict[Terrain, str]:
    return {row.terrain: row.chance for row in grid(PeopleChance)(table)}


def _words(table: Table) -> dict[Part, list[str]]:
    words: dict[Part, list[str]] = {part: [] for part in get_args(Part)}
    for row in grid(WordRow)(table):
        words[row.part] += filter(None, map(str.strip, row.words.split(",")))
    for part, choices in words.items():
        if not choices:
            raise Refusal(f"The table {table.name} has no words for the part “{part}”.")
    return words


def _check_creatures(_: object, book: Rulebook) -> None:
    named = [book[FIGURES].garrison, *(row.master for row in book[MASTERS].results)]
    named += [name for row in book[RETAINERS] for name in (row.master, row.creature, row.riders) if name]
    for name in named:
        book[BESTIARY][name]


CHANCES = TableSpec("people-chances", _chances)
KINDS = TableSpec("settlements", rolled(SettlementRow))
FIGURES = TableSpec("people-figures", figures(PeopleFigures), check=_check_creatures)
MASTERS = TableSpec("castle-masters", rolled(MasterRow), check=_check_creatures)
RETAINERS = TableSpec("castle-retainers", grid(RetainerRow), check=_check_creatures)
SALLIES = TableSpec("castle-sallies", rolled(Sally))
WORDS = TableSpec("people-words", _words)

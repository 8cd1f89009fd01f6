"""A referee's own monsters, which are rows of the campaign's bestiary."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.bestiary import Inches, MoraleScore
from bot.rules.fight.attacks import USUAL_DAMAGE
from bot.rules.names import fold
from bot.rules.tables import TableSpec, figures

_ENDINGS = [
    (re.compile(ending), plural)
    for ending, plural in {
        r"(?<=l)f$": "ves",
        r"(?<!\bhu|\bHu)(?<!sha|Sha)man$": "men",
        r"(?<=[^aeiou])y$": "ies",
        r"(?<=ss|ch|sh|us)$|(?<=x)$": "es",
        r"(?<=s)$|(?<=folk)$|(?<=men)$|(?<=dead)$|(?<=\))$": "",
    }.items()
]


class ImportFigures(Struct, frozen=True):
    morale: MoraleScore
    feet_an_inch: Annotated[int, Meta(ge=1)]
    armour_sum: int
    # A house rule that was stored before these were added has none of them.
    rounds_factor: Annotated[int, Meta(ge=1, le=100)] = 3
    close: Inches = 3
    near: Inches = 12
    far: Inches = 36


IMPORT_FIGURES = TableSpec("monster-import", figures(ImportFigures))


def irregular_plural(name: str) -> str:
    """The plural of an English name, or nothing where an s will do."""
    for ending, plural in _ENDINGS:
        if found := ending.search(name):
            return name[: found.start()] + plural
    return ""


def as_spoken(name: str) -> str:
    """A name as an index has it, `Dragon, red`, in the order of speech."""
    kind, _, sort = name.partition(", ")
    return f"{sort} {kind}".strip()


class Doubt(Struct, frozen=True):
    """A figure of an imported monster that was guessed at, or not understood."""

    monster: str
    field: str
    words: str  # the file's own
    reading: str  # what the monster has now, in the bestiary's spelling
    why: str


def doubt_about(cells: Mapping[str, str], field: str, words: str, why: str) -> Doubt:
    """A doubt about one field of a monster whose cells have been read."""
    reading = cells.get(field, "")
    if field == "move":
        others = [f"{way} {cells[way]}" for way in ("fly", "swim") if cells.get(way)]
        reading = ", ".join(filter(None, [reading, *others]))
    elif field == "attacks":
        reading = reading or USUAL_DAMAGE
    return Doubt(cells["name"], field, words, reading, why)


def by_other_names(monsters: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
    """Monsters' cells by name, and by each alias of as many words. `Grey ooze` is one, but `rat` is not."""
    others = {
        fold(alias): cells
        for name, cells in monsters.items()
        for alias in cells.get("aliases", "").split(",")
        if len(alias.split()) == len(name.split())
    }
    return {name: dict(cells) for name, cells in (others | dict(monsters)).items()}

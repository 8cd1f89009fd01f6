"""What a referee should know of the tables that were just imported, and the places that they could serve."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.engine import Game, Refusal
from bot.formats.tables.rolled.alternatives import place_in
from bot.play.tables.catalogue import LISTINGS, MOST_TABLES, call_graph
from bot.play.tables.managing import SetTable
from bot.rules.dice import Dice
from bot.rules.material.creatures_in_text import find_creatures
from bot.rules.material.own_tables import OwnRow, OwnTable, TableRoller, reached_from
from bot.rules.words import either

_ENCOUNTERS = re.compile("encounter|wander|monster", re.IGNORECASE)
_SAMPLE = _MOST_NAMED = 20
_MOST_SEARCHED = 100_000  # characters, in a whole import


class Adviser:
    """Looks over one import's tables, once all of them and its monsters are in."""

    def __init__(self, game: Game) -> None:
        self._game, self._graph = game, call_graph(game)
        listings = game.all(LISTINGS.at(), MOST_TABLES)
        self._keys = {listing.key for listing in listings}
        opened = {listing.name for listing in listings if listing.open}
        self._exposed = reached_from(opened, self._graph) - opened
        self._offered: set[tuple[str, int | None]] = set()
        self._characters_left = _MOST_SEARCHED

    def advise(self, table: OwnTable, notes: list[str], column: str) -> list[SetTable]:
        """Adds to the notes, and gives the requests that have it serve the places that it is named for."""
        if called := self._graph[table.name]:
            notes.append(f"It calls {either(called, 'and')}.")
        missing = [key for key in table.calls() if key not in self._keys and not self._game.bestiary.get(key)]
        if missing:
            notes.append(f"No table is called {either(missing[:5])} yet, so that stays as text.")
        if table.name in self._exposed:
            notes.append("An open table calls it, so players will see its results.")
        if table.needs_modifier:
            notes.append(f"Some rows lie past {table.dice}. The modifier of /table roll reaches them.")
        places = [place for place in place_in(column or table.name) if place not in self._offered]
        found = self._search(table, table.rows[:_SAMPLE])
        is_named = (column and places) or _ENCOUNTERS.search(table.name)
        if not is_named and 4 * sum(found) < max(len(found), 1):
            return []
        found += self._search(table, table.rows[_SAMPLE:])
        rows = (row for row, has_one in zip(table.rows, found, strict=False) if not has_one)
        if bare := [table.numbers(row) for row in rows if not self._calls(table, row)]:
            more = [f"{len(bare) - _MOST_NAMED:,} more"] if len(bare) > _MOST_NAMED else []
            notes.append(f"Rows with no creature that I know: {either(bare[:_MOST_NAMED] + more, 'and')}.")
        if len(found) < len(table.rows):
            notes.append("There was too much to search every row for a creature now.")
        self._offered.update(places)
        return [SetTable(table.name, terrain=terrain, level=level) for terrain, level in places]

    def _calls(self, table: OwnTable, row: OwnRow) -> bool:
        return any(name in self._keys or table.is_called(name) for name in table.calls_in(row))

    def _search(self, table: OwnTable, rows: Sequence[OwnRow]) -> list[bool]:
        """Whether each row has a creature, for as many as there is time for."""
        return [self._has_creature(table, row) for row in rows if self._characters_left > 0]

    def _has_creature(self, table: OwnTable, row: OwnRow) -> bool:
        self._characters_left -= max(len(table.text(row)), 20)
        highest = Dice(lambda sides: sides)
        with suppress(Refusal):
            text = TableRoller(highest, lambda _: None).filled(table, row) if table.endings([row]) else ""
            return find_creatures(text, self._game.bestiary, highest)[1] is not None
        return False

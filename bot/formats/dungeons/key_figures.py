"""The stat blocks that a key gives its monsters, for the bestiary's own reader."""

import re
from collections.abc import Iterable, Iterator

from bot.formats.tables.monsters.labels import Stats, is_monster, split_labels
from bot.formats.tables.monsters.stat_lines import tidy_monster_name
from bot.rules.dungeon.keyed import BRACKETED
from bot.rules.material.row_words import COUNT, COUNTS

_NAMED = re.compile(
    rf"(?:.*(?:[,:;]|\b(?:and|with|are|is|by)\b) )?(?:.*\b(?P<count>[0-9]+|an?|{COUNT}) )?(?P<name>.+)",
    re.IGNORECASE,
)


def with_figures_joined(said: Iterable[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """Clauses, with a monster's figures in brackets after its name, however they were set out."""
    joined: list[tuple[str, bool]] = []
    is_open = False
    for clause, is_aside in said:
        opening, stats = split_labels(clause)
        figures, is_figures = clause[len(opening) :].rstrip(".;"), stats.keys() - {"treasure", "note", "name"}
        if joined and is_figures and not opening and (is_open or stats.keys() & {"ac", "hd"}):
            last = joined[-1][0].rstrip(".;:")
            joined[-1] = f"{last[:-1]}, {figures})." if is_open else f"{last} ({figures}).", joined[-1][1]
            is_open = True
        else:
            is_open = is_monster(stats) and "(" not in opening.rpartition(")")[2]
            joined.append((f"{opening.rstrip(' :,-')} ({figures})." if is_open else clause, is_aside))
    return joined


def stat_blocks_in(clause: str) -> Iterator[tuple[str, Stats]]:
    """Each monster that a clause gives figures for: the words that bring it on, and its name and figures."""
    start = 0
    for found in re.finditer(BRACKETED, clause):
        stats, named = (
            split_labels(found[0][1:-1])[1],
            _NAMED.fullmatch(clause[start : found.start()].strip()[-100:]),
        )
        if named and is_monster(stats):
            words = (
                f"{COUNTS.get((named['count'] or '').lower(), named['count'] or '')} {named['name']}".strip()
            )
            start = found.end()
            yield words, stats | {"name": tidy_monster_name(words)}

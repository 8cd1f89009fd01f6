"""Finds what separates the cells of a text. `csv.Sniffer` fails on titles, prose and dice."""

import csv
import io
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

RowTest = Callable[[list[str]], object]

_SAMPLE_LINES, _SAMPLE_CHARACTERS = 200, 100_000


class Delimiter(NamedTuple):
    """A possible delimiter, and the evidence for it. The greater is the likelier."""

    signs: int  # of a header and rows, if there are enough to trust
    even: int  # how many lines it splits into the same number of cells
    rows: int
    character: str


def detect_delimiter(text: str, is_header: RowTest, is_row: RowTest) -> Delimiter:
    """Each test is given the filled cells of a line."""
    tried = (_try(text[:_SAMPLE_CHARACTERS], each, is_header, is_row) for each in "\t;|,")
    return max(tried, key=lambda delimiter: delimiter[:-1])


def _try(sample: str, character: str, is_header: RowTest, is_row: RowTest) -> Delimiter:
    parsed = csv.reader(io.StringIO(sample), delimiter=character, skipinitialspace=True)
    lines = list(islice((line for line in parsed if "".join(line).strip()), _SAMPLE_LINES))
    split = [[cell.strip() for cell in line if cell.strip()] for line in lines if len(line) > 1]
    rows, headed = sum(bool(is_row(cells)) for cells in split), any(map(is_header, split))
    if not headed and 2 * len(split) <= len(lines) and rows < 2:
        return Delimiter(0, 0, rows, character)
    signs = rows + len(lines) * headed if headed or 2 * rows >= len(split) else 0
    return Delimiter(
        signs, max(Counter(len(line) for line in lines if len(line) > 1).values()), rows, character
    )

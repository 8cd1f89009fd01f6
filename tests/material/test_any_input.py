"""Whatever a file holds, an import gives a result or a refusal."""

import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.shipped import shipped_tables
from bot.formats.tables.files import read_sheets, write_table
from bot.formats.tables.monsters.bestiary import MonsterFile, is_bestiary
from bot.formats.tables.rolled.alternatives import split_alternatives
from bot.formats.tables.rolled.house import read_house_table
from bot.formats.tables.rolled.own import as_exportable, read_own_table, title_of
from bot.rules.bestiary import BESTIARY
from bot.rules.errors import Refusal
from bot.rules.material.creatures_in_text import find_creatures
from bot.rules.material.monsters import IMPORT_FIGURES
from bot.rules.material.own_tables import TableRoller
from bot.rules.tables import Rulebook
from tests.material.support import read, workbook
from tests.support.dice import seeded

BOOK = Rulebook(shipped_tables())
WORDS = (
    "1 2 3 0 00 1-2 3-6 6+ -1 2-Jan 45293 25% 0.5 d6 2d6 d66 1d0 orcs [test] [[1d6]] 7(12) Nil = ' \" # * ²"
)
HEADINGS = ["d6", "Roll", "Result", "Weight", "From", "To", "Name", "HD", "AC", "Move", "NA", "ML", "hostile"]

cells = st.sampled_from([*WORDS.split(), "", "9" * 30]) | st.text(max_size=6)
grids = st.builds(
    lambda header, rows: [header, *rows],
    st.lists(st.sampled_from(HEADINGS), max_size=4),
    st.lists(st.lists(cells, min_size=1, max_size=4), max_size=6),
)
values = cells | st.integers() | st.none() | st.floats() | st.lists(st.integers(-2, 8), max_size=3)
results = st.dictionaries(st.sampled_from(["type", "text", "name", "description", "range", "weight"]), values)


def joined(grid, delimiter):
    return "\n".join(map(delimiter.join, grid))


def damaged(part, start, length, insert):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as whole, zipfile.ZipFile(output, "w") as copy:
        for name in whole.namelist():
            data = whole.read(name)
            at = start % len(data)
            copy.writestr(name, data[:at] + insert + data[at + length :] if part in name else data)
    return output.getvalue()


PAGE_LINES = (
    "# Imp|## d6 Things|---|```|```statblock|^id|> [!note]||- a|  - b|1. c|2 d|Imp|Prose, at length.|"
    "AC 7, HD 2|Imp: AC 15 (m), HD 1/6, MV near (fly)|HD|AC:|name: Imp|hd: 2|Bite: It hurts.|"
    "Att 2 × claw (|NA Wild 1d4|AC\t5\t6|HD\t1"
)
GRID_LINES = ["|d2|Woods|Hills|", "|-|-|", "|1|a|", "|2|`dice: [[a#^b]]`|[c](d)|", "|AC|5|", "|HD|1|2|", "||"]
pages = st.lists(st.sampled_from([*PAGE_LINES.split("|"), *GRID_LINES]) | cells, max_size=12).map("\n".join)
KEYS = ["name", "hd", "ac", "move", "level", "traits", "desc", "system", "items", "type", "value", "results"]
records = st.recursive(
    values,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=12,
)
WORKBOOK = workbook(Sheet1=[["d6", "Result"], ["1-5", "Orc"], [6, "Elf"]])
FILES = {
    "bin": st.binary(),
    "txt": st.text() | st.builds(joined, grids, st.sampled_from([" ", "\t", ". ", " - "])),
    "csv": st.builds(joined, grids, st.sampled_from(",;\t")),
    "md": grids.map(lambda grid: joined([grid[0], ["-", "-"], *grid[1:]], "|")),
    "markdown": pages,
    "": pages,
    "yaml": records.map(yaml.safe_dump) | pages,
    "db": st.dictionaries(st.sampled_from(KEYS), records, min_size=1).map(json.dumps),
    "toml": st.builds(
        lambda grid, dice: (
            f"[t]\ndice = {json.dumps(dice)}\ncolumns = {grid[0]}\nrows = {json.dumps(grid[1:])}"
        ),
        grids,
        cells,
    ),
    "json": st.fixed_dictionaries(
        {"results": st.lists(results, max_size=4)}, optional={"formula": cells}
    ).map(json.dumps),
    "xlsx": st.builds(
        damaged,
        st.sampled_from(["sheet1", "workbook"]),
        st.integers(0),
        st.integers(0, 3),
        st.binary(max_size=3),
    ),
}


@pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")
@pytest.mark.parametrize("suffix", FILES)
@settings(max_examples=100)
@given(st.data())
def test_any_file_gives_a_result_or_a_refusal(suffix, data):
    content = data.draw(FILES[suffix])
    sheets = []
    with suppress(Refusal):
        sheets = read_sheets(content.encode() if isinstance(content, str) else content, suffix)
    for sheet in (each for each in sheets if not each.fault):
        title_of(sheet), is_bestiary(sheet), split_alternatives(sheet)
        with suppress(Refusal):
            assert MonsterFile({}, {}, BOOK[IMPORT_FIGURES]).read(sheet)
        with suppress(Refusal):
            assert read_house_table(sheet, BOOK.shipped["reaction"], [])[0].rows
        try:
            table = read_own_table(sheet, "test", [])
        except Refusal:
            continue
        again = read(write_table(as_exportable(table), "csv", titled=True), "csv")
        assert [(row.low, row.high) for row in again.rows] == [(row.low, row.high) for row in table.rows]
        with suppress(Refusal):
            text = TableRoller(seeded(0), {"test": table}.get).on(table)
            assert find_creatures(text, BOOK[BESTIARY], seeded(0))[0]


@pytest.mark.parametrize(
    ("suffix", "content", "cause"),
    [
        ("md", ("[" * 1_000 + "\n") * 101, "more Markdown"),
        ("md", ("- " * 9 + "a\n") * 20_000, "more Markdown"),
        ("md", "|a|\n|-|\n|b|\n\n" * 101, "at most 100 tables"),
        ("csv", "d2,Result\n1,a\n" * 101, "at most 100 tables"),
        ("md", f"# Imps\nHide: {'thick ' * 300}\n" + "## Imp\nAC 7, HD 1\n" * 3_000, "too much for one file"),
        ("txt", "Imp: AC 7, HD 1\n" * 10_001, "at most 10,000 monsters"),
        ("tsv", ("AC" + "\t1" * 90 + "\nHD" + "\t1" * 90 + "\n") * 5_000, "at most 10,000 monsters"),
        ("yaml", "- " * 500_000, "20 deep"),
        ("yaml", "[" + "a," * 400_000 + "]", "300,000 values"),
        ("yaml", "!!python/name:os.getcwd", "alias or a tag"),
        ("json", "[" * 100_000, "broken"),
        ("json", "[" + "[]," * 150_000 + "[]]", "150,000 lists and objects"),
        ("toml", "rows = [" + "1" * 3_000 + "]", "over 2,000 digits"),
        ("json", json.dumps([{"name": "Imp", "hd": 1}] * 10_001), "at most 10,000 monsters"),
        ("json", json.dumps({"results": [{"text": "<a " * 301}]}), "at most 300 HTML tags"),
        ("json", json.dumps({"results": [{"text": "<b>" * 100}] * 601}), "at most 60,000 HTML tags"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_would_cost_too_much_is_refused_by_its_limit(suffix, content, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheets(content.encode(), suffix)


def test_a_plain_list_loads_neither_parser():
    code = (
        "import sys; from bot.formats.tables.files import read_sheets; read_sheets(b'a\\nb', '');"
        "print(sorted({'yaml', 'markdown_it'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"

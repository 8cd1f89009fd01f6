"""Imports without the chat around them."""

import io

from openpyxl import Workbook

from bot.formats.tables.files import read_sheets
from bot.formats.tables.monsters.bestiary import MonsterFile
from bot.formats.tables.rolled.house import padded
from bot.formats.tables.rolled.own import read_own_table
from bot.play.material.catalogue import OWN_TABLES
from bot.rules import fold
from bot.rules.material.monsters import IMPORT_FIGURES


def read(content, suffix="txt"):
    (sheet,) = read_sheets(content.encode() if isinstance(content, str) else content, suffix)
    return read_own_table(sheet, "test", [])


def summary(content, suffix="txt"):
    table = read(content, suffix)
    return table.dice, [(table.numbers(row), table.text(row)) for row in table.rows]


def monsters_of(book, content, suffix="txt"):
    """A file's monsters by name, as a campaign with no others would keep them, and the doubts about them."""
    shipped = book.shipped["bestiary"]
    known = {fold(row[0]): dict(zip(shipped.columns, row, strict=True)) for row in padded(shipped)}
    (sheet,) = read_sheets(content.encode() if isinstance(content, str) else content, suffix)
    file = MonsterFile(known, known, book[IMPORT_FIGURES])
    read = {cells["name"]: cells for _, cells in file.read(sheet)}
    assert file.left_out == []
    return read, file.doubts


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def upload(content, filename="table.txt"):
    return filename, content.encode() if isinstance(content, str) else content


async def bring(table, content, filename="notes.md"):
    """Imports a file, and holds the reply to what fits a phone."""
    said = await table.referee("table import", file=upload(content, filename))
    assert sum(not line.startswith("-#") for line in said.text.splitlines()) <= 8
    assert len(said.buttons) <= 5
    assert sum("options" in each for each in said.components) <= 1
    return said


def own_tables(table):
    kept = table.game().all(OWN_TABLES.at())
    return {each.name: [each.text(row) for row in each.rows] for each in kept}


async def add(table, name, content):
    said = await table.referee("table import", file=upload(content), name=name)
    assert said.text.startswith("**"), said
    return said

"""Accents are read as they were written, and a heap of them is refused or is harmless."""

import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.text import decode
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.names import fold
from tests.material.support import own_tables

HEAP = "a" + "\u0301\u0316" * 101
ORDINARY = ["Château", unicodedata.normalize("NFD", "Người lùn"), "น้ำที่ผู้เฒ่า" * 50, "👩‍❤️‍👨" * 300, HEAP[:-2]]


@pytest.mark.parametrize("text", ORDINARY, ids=["French", "Vietnamese", "Thai", "emoji", "at the limit"])
def test_ordinary_text_is_unchanged(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("mark", ["\u0301", "\u0f73", "\uff9e"], ids=ascii)
def test_whatever_normalises_into_accents_is_counted(mark):
    with pytest.raises(Refusal, match="Line 2: a letter can have at most 200 combining accents"):
        decode(f"Owl\r\na{mark * 201}".encode())


@pytest.mark.parametrize("command", ["table import", "hex import", "dungeon import"])
async def test_a_heap_of_accents_is_refused_in_any_file(table, command):
    said = await table.referee(command, file=("heap.txt", HEAP.encode()))
    assert "at most 200 combining accents" in said.text


async def test_a_table_that_has_a_heap_by_way_of_escapes_rolls(table):
    await table.referee("table import", file=("heap.json", json.dumps([HEAP, HEAP]).encode()))
    assert own_tables(table) == {"heap": [HEAP, HEAP]}
    assert HEAP in (await table.referee("table roll", table="heap")).text


def test_an_export_keeps_whatever_was_stored():
    assert decode(HEAP.encode(), as_written=True) == HEAP


@given(st.text() | st.text("aế한\u0301\u0316\u0345\u0f73\uff9e\ufdfa"))
def test_folding_a_letter_at_a_time_gives_what_normalising_the_whole_does(name):
    bare = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    assert fold(name) == " ".join(bare.casefold().replace("_", " ").replace("-", " ").split())


def test_folding_looks_no_further_than_a_line():
    assert fold("é" * 1_000_000) == "e" * limits.LINE_LENGTH

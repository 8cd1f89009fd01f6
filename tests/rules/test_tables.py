import pytest
from msgspec.structs import replace

from bot.formats.shipped import check_shipped_tables, shipped_tables
from bot.rules.bestiary import BESTIARY
from bot.rules.encounters.approach import roll_reaction
from bot.rules.errors import Refusal
from bot.rules.tables import SPECS, Rulebook
from tests.support.dice import scripted


def book_with(name, *rows):
    house = replace(shipped_tables()[name], rows=rows)
    return Rulebook(shipped_tables(), {name: house}.get)


def test_every_shipped_table_is_used_and_playable():
    check_shipped_tables()
    assert set(SPECS) == set(shipped_tables())
    for table in shipped_tables().values():
        assert all(len(row) <= len(table.columns) for row in table.rows), table.name


def test_a_house_table_takes_the_place_of_the_shipped_one():
    book = book_with("reaction", ("2-12", "bored"))
    assert roll_reaction(book, scripted(1, 1)).mood.result == "bored"


def test_house_creatures_join_the_shipped_ones():
    bestiary = book_with("bestiary", ("grue", "", "", "", "", "", "3", "", "", "", "9"))[BESTIARY]
    assert (bestiary.find("grues").hd, bestiary.find("ghoul").hd) == ("3", "2")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("2-3", "a"), ("5-12", "b")], "row 2 leaves a gap at 4"),
        ([("2-4", "a"), ("4-12", "b")], "row 2 overlaps at 4"),
        ([("2-11", "a")], "no row covers 12"),
        ([("2-12", "")], "row 1: result is missing"),
        ([("2-12", "a", "maybe")], "hostile cannot be “maybe”"),
    ],
)
def test_a_broken_table_is_refused_with_its_row(rows, cause):
    with pytest.raises(Refusal, match=cause):
        book_with("reaction", *rows).check("reaction")

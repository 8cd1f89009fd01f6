from fractions import Fraction

import pytest
from msgspec.structs import replace

from bot.rules.bestiary import BESTIARY
from bot.rules.encounters.approach import Surprise, chance_to_evade, roll_approach
from bot.rules.encounters.matrix import COLUMNS, LISTS, Matrix, creatures_for
from bot.rules.errors import Refusal
from bot.rules.tables import Rulebook
from tests.support.dice import exact_odds, scripted

CATEGORIES = ("", "human", "humanoid", "non-humanoid", "lycanthrope", "undead", "dragon")
FACES = {
    "open": (16, 2, 1, 1, 0, 0, 0),
    "river": (13, 2, 1, 3, 1, 0, 0),
    "mountain": (10, 2, 3, 3, 1, 0, 1),
    "desert": (13, 3, 1, 2, 0, 0, 1),
    "woods": (13, 2, 2, 1, 2, 0, 0),
    "swamp": (10, 1, 2, 3, 1, 2, 1),
}


def with_house(book, name, **changes):
    table = replace(book.table(name), **changes)
    return Rulebook(book.shipped, {name: table}.get)


@pytest.mark.parametrize("ground", FACES)
def test_the_blackmoor_matrix_face_by_face(book, ground):
    matrix = Matrix.on(ground, book)
    expected = [name for name, faces in zip(CATEGORIES, FACES[ground], strict=True) for _ in range(faces)]
    checks = [matrix.check(scripted(face)) for face in range(1, 21)]
    assert [check.entry for check in checks] == expected
    assert [check.met for check in checks] == [bool(name) for name in expected]
    assert (checks[0].needed, checks[0].chance) == (FACES[ground][0] + 1, 1 - Fraction(FACES[ground][0], 20))


@pytest.mark.parametrize("ground", FACES)
def test_a_forced_encounter_keeps_the_columns_proportions(book, ground):
    nothing, *faces = FACES[ground]
    expected = {name: Fraction(n, 20 - nothing) for name, n in zip(CATEGORIES[1:], faces, strict=True) if n}
    assert exact_odds(Matrix.on(ground, book).entry) == expected


@pytest.mark.parametrize(
    ("ground", "column"), [("hills", "open"), ("wooded hills", "woods"), ("water", "river")]
)
def test_other_ground_borrows_a_column(book, ground, column):
    assert Matrix.on(ground, book).column == column


@pytest.mark.parametrize(
    ("ground", "sixths"),
    [("open", 1), ("woods", 2), ("river", 2), ("desert", 2), ("swamp", 3), ("mountain", 3), ("city", 1)],
)
def test_the_1974_chance_of_an_encounter(book, ground, sixths):
    matrix = Matrix.on(ground, book, original=True)
    assert exact_odds(lambda dice: matrix.check(dice).met)[True] == Fraction(sixths, 6)
    assert matrix.check(scripted(), entered=6).chance == Fraction(sixths, 6)


@pytest.mark.parametrize(
    ("ground", "original", "creature", "chance"),
    [
        ("open", True, "bandit", Fraction(2, 8) * Fraction(3, 12)),
        ("desert", True, "nomad", Fraction(2, 6) * Fraction(3, 6)),
        ("mountain", True, "caveman", Fraction(1, 8) * Fraction(2, 12)),
        ("mountain", True, "hill giant", Fraction(2, 8) * Fraction(1, 12) * Fraction(6, 10)),
        ("river", True, "nixie", Fraction(2, 8) * Fraction(2, 12)),
        ("swamp", True, "vampire", Fraction(2, 8) * Fraction(1, 8)),
        ("woods", True, "werebear", Fraction(2, 8) * Fraction(1, 4)),
        ("city", True, "ghoul", Fraction(2, 4) * Fraction(1, 8)),
        ("water", False, "buccaneer", Fraction(2, 7) * Fraction(3, 6)),
        ("desert", False, "red dragon", Fraction(1, 7) * Fraction(1, 6)),
        ("open", False, "orc", Fraction(1, 4) * Fraction(1, 11)),
    ],
)
def test_the_chance_of_a_creature(book, ground, original, creature, chance):
    matrix = Matrix.on(ground, book, original=original)
    assert exact_odds(lambda dice: matrix.creature(dice).name)[creature] == chance


def test_every_creature_in_every_list_has_a_stat_line(book):
    listed = {name for creatures in book[LISTS].values() for name in creatures}
    for column in COLUMNS:
        for original in (False, True):
            listed |= set(exact_odds(Matrix(book, column, original).creature))
    assert len(listed) > 80
    assert all(book[BESTIARY][getattr(each, "name", each)].hit_dice for each in listed)


def test_humanoids_are_the_giant_list_less_the_troll(book):
    giants = creatures_for("giant type", "open", book)
    assert creatures_for("humanoid", "open", book) == tuple(name for name in giants if name != "troll")


def test_a_house_matrix_may_name_creatures_and_leave_any_cell_blank(book):
    rows = (("1", *["True Trolls"] * 6), ("2-19", *["-"] * 6), ("20", *["Giants"] * 5, "Flyer"))
    house = with_house(book, "encounter-matrix", rows=rows)
    house.check("encounter-matrix")
    matrix = Matrix.on("woods", house)
    check = matrix.check(scripted(1))
    assert (matrix.creature(scripted(), check.entry).name, check.needed) == ("troll", None)
    assert check.chance == Fraction(1, 10)
    assert not matrix.check(scripted(19)).met
    assert matrix.creature(scripted(1), "Giants").name == "hill giant"


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("encounter-matrix", {"rows": (("1-20", *["snark"] * 6),)}, "snark"),
        ("encounter-matrix", {"rows": (("1-20", *["orc"] * 5, ""),)}, "swamp column"),
        ("encounter-matrix", {"columns": ("roll", "open")}, "no column for river"),
        ("encounter-lists", {"rows": (("human", "", "orc"),)}, "humanoid"),
        ("encounters-1974", {"rows": (("open", "1d6", "6", "orc"),)}, "no row for city"),
        ("encounter-columns", {"rows": (("open", "open"),)}, "no row for city"),
        ("lairs-in-large-hexes", {"rows": (("1-6", "0"),)}, "At least one"),
        ("lair-sites", {"rows": (("open", "a hole"),)}, "woods"),
        ("lair-folk", {"rows": (("orc", "leaders", "snark", "1"),)}, "snark"),
    ],
)
def test_a_house_table_that_could_not_be_played_is_refused(book, name, changes, cause):
    with pytest.raises(Refusal, match=cause):
        with_house(book, name, **changes).check(name)


def test_each_side_is_surprised_on_one_or_two_and_then_they_are_close(book):
    for party in range(1, 7):
        for monsters in range(1, 7):
            approach = roll_approach(book, scripted(party, monsters, 3, 3, 3, 3))
            assert approach.surprise == Surprise(party <= 2, monsters <= 2)
            assert approach.yards == (30 if min(party, monsters) <= 2 else 120)


@pytest.mark.parametrize(
    ("size", "chances"),
    [(1, [50, 70, 90]), (3, [50, 70, 90]), (4, [30, 50, 70]), (24, [15, 30, 50]), (25, [5, 20, 35])],
)
def test_the_evasion_table(book, size, chances):
    def chance(count):
        return chance_to_evade(
            book[BESTIARY]["orc"], count, book, size=size, speed=None, surprise=Surprise(), woods=False
        ).chance

    few, some, many = chances
    assert [chance(count) for count in (75, 76, 180, 181)] == [few, some, some, many]


@pytest.mark.parametrize(
    ("size", "speed", "surprise", "woods", "chance"),
    [
        (5, 12, Surprise(monsters=True), False, 60),
        (5, 12, Surprise(), True, 55),
        (5, 24, Surprise(), False, 55),
        (5, 6, Surprise(), False, 5),
        (5, 24, Surprise(party=True), False, 0),
        (5, 24, Surprise(party=True), True, 10),
        (5, 12, Surprise(party=True, monsters=True), False, 30),
        (1, 24, Surprise(monsters=True), True, 100),
        (30, 6, Surprise(), False, 0),
    ],
)
def test_surprise_woods_and_speed_change_the_chance_to_evade(book, size, speed, surprise, woods, chance):
    troll = book[BESTIARY]["troll"]
    assert (
        chance_to_evade(troll, 1, book, size=size, speed=speed, surprise=surprise, woods=woods).chance
        == chance
    )

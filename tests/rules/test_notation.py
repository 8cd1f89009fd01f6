from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.rules.dice import chance_at_least
from bot.rules.errors import Refusal
from bot.rules.formula import mean, odds
from bot.rules.notation import read_formula, read_roll
from tests.support.dice import exact_odds, scripted, seeded


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2D6", "2d6"),
        (" 2 d 6 ", "2d6"),
        ("D20+5+D6", "1d20 + 5 + 1d6"),
        ("2d6+1x10", "2d6 + (1 × 10)"),
        ("(2d6+1)x10", "(2d6 + 1) × 10"),
        ("d%", "1d100"),
        ("d00", "1d100"),
        ("1d6x1,000", "1d6 × 1000"),
        ("2xd6", "2 × 1d6"),
        ("2-12", "2d6"),
        ("30–300", "3d10 × 10"),
        ("2-5", "1d4 + 1"),
        ("5-30", "5d6"),
        ("2-10", "1d9 + 1"),
        ("1d6-1", "1d6 - 1"),
        ("7-1d6", "7 - 1d6"),
        ("1-10d6", "1 - 10d6"),
        ("4d6kh3", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
    ],
)
def test_notation_is_read_as_the_books_mean_it(typed, read):
    assert str(read_formula(typed)) == read


@pytest.mark.parametrize("typed", ["3d6x10", "3d6 × 10", "3d6*10", "3d6 X 10"])
def test_every_multiplication_sign(typed):
    assert scripted(3, 2, 5).roll(typed) == 100


@given(st.integers(0, 400), st.integers(1, 400))
def test_a_range_keeps_its_ends(low, span):
    assert read_formula(f"{low}-{low + span}").bounds() == (low, low + span)


@pytest.mark.parametrize(
    "label", ["morale", "xorn attack", "damage", "kobolds", "**x", "@everyone", "(to hit)"]
)
def test_words_after_the_dice_are_a_label(label):
    roll = read_roll(f"2d6 {label}")
    assert (str(roll.formula), roll.label) == ("2d6", label)


@pytest.mark.parametrize(
    "typed",
    [
        "2d6+",
        "2d",
        "2 d",
        "",
        "d",
        "2d6 3",
        "2d6 d8",
        "2d6!",
        "2d6 +morale",
        "(2d6",
        "2d6)",
        "1d6/0",
        "2d6.5",
    ],
)
def test_a_roll_is_never_half_read(typed):
    with pytest.raises(Refusal):
        read_roll(typed)


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("9999999d999999999", "1,000"),
        ("1d10001", "10,000"),
        ("100#11d6", "1,000"),
        ("(" * 300 + "1d6" + ")" * 300, "200 characters"),
        ("(" * 30 + "1d6" + ")" * 30, "20 deep"),
    ],
)
def test_limits_are_named(typed, limit):
    with pytest.raises(Refusal, match=limit):
        read_roll(typed)


@pytest.mark.parametrize("formula", ["2d6", "4d4kh3", "1d6-1", "1d4x1d3+2", "1d6/2"])
def test_computed_odds_equal_enumerated_ones(formula):
    enumerated = exact_odds(lambda dice: dice.roll(formula))
    assert odds(read_formula(formula)) == enumerated
    assert mean(read_formula(formula)) == sum(total * chance for total, chance in enumerated.items())


def test_chances():
    assert chance_at_least("2d6", 9) == Fraction(10, 36)
    assert exact_odds(lambda dice: dice.happens("2-in-6"))[True] == Fraction(1, 3)
    assert exact_odds(lambda dice: dice.happens("35%"))[True] == Fraction(35, 100)


@pytest.mark.parametrize(("formula", "total"), [("2d6", 13), ("2d6", 1), ("3d6x10", 35)])
def test_an_entered_total_must_be_one_that_the_dice_can_make(formula, total):
    with pytest.raises(Refusal, match="cannot make"):
        scripted().throw(formula, total)


@given(st.text() | st.text("0123456789dD%xX*+-–/()#khl in,", max_size=30))
@example("9" * 200)
@example("1+" * 99 + "1")
def test_any_text_is_rolled_within_its_bounds_or_refused(typed):
    try:
        formula = read_roll(typed).formula
    except Refusal:
        return
    low, high = formula.bounds()
    assert low <= formula.roll(seeded(1).die)[0] <= high

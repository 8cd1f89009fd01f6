from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.rules.dice import chance_at_least
from bot.rules.errors import Refusal
from bot.rules.formula import ways_of
from bot.rules.notation import read_formula, read_roll, read_rolls
from tests.support.dice import exact_odds, scripted, seeded


def odds(formula):
    ways = ways_of(formula)
    every = sum(ways.values())
    return {total: Fraction(count, every) for total, count in ways.items()}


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


@pytest.mark.parametrize(
    "formula",
    [
        "2d6",
        "4d4kh3",
        "1d6-1",
        "1d4x1d3+2",
        "1d6/2",
        "2d4ro1",
        "3d3rr1kh2",
        "3d3ro<=2dh1",
        "5d3kl3",
        "4d3ro1kh1",
        "3d4kh3",
        "3d1kh2",
        "d66",
        "d6 dis",
        "d4 + -2",
    ],
)
def test_computed_odds_equal_enumerated_ones(formula):
    enumerated = exact_odds(lambda dice: dice.roll(formula))
    assert odds(read_formula(formula)) == enumerated


def test_the_odds_of_many_kept_dice_are_exact():
    lowest = Fraction(1, 4) ** 17
    assert chance_at_least("+".join(["17d2ro1kh1"] * 8), 9) == 1 - lowest**8


@pytest.mark.parametrize("formula", ["5d100", "83d6", "250d2", "4d20kh1", "6d6kh3", "1d100x100+1d100"])
def test_large_dice_still_have_odds(formula):
    assert sum(odds(read_formula(formula)).values()) == 1


def test_the_work_of_counting_is_bounded_for_the_whole_formula():
    assert chance_at_least("1d100x100+1d100", 1) == 1
    with pytest.raises(Refusal, match="too many ways"):
        chance_at_least("1d100x100+1d100" + "+1" * 20, 1)


def test_a_total_is_taken_within_the_bounds_of_dice_too_many_to_count():
    assert scripted().throw("1000d6", 3_500).total == 3_500
    with pytest.raises(Refusal, match="from 1000 to 6000"):
        scripted().throw("1000d6", 999)


@pytest.mark.parametrize(
    ("typed", "read"),
    {
        "d20 adv + 3": "2d20kh1 + 3",
        "d20 dis": "2d20kl1",
        "1d20+1d4 with Advantage": "2d20kh1 + 1d4",
        "d20+5 at disadvantage stealth": "2d20kl1 + 5",
        "3d6 r1 + 1d8 + 4": "3d6ro1 + 1d8 + 4",
        "4d6 r2": "4d6ro<=2",
        "4d6 ir2": "4d6rr<=2",
        "4d6rr1kh3": "4d6rr1kh3",
        "10d20 e": "10d20eo",
        "3d6 ie6": "3d6!",
        "3d6e6+1": "3d6! + 1",
        "3d6!! fire": "3d6!",
        "4d6d1": "4d6kh3",
        "4d6 d1": "4d6kh3",
        "4d6pl1": "4d6kh3",
        "4d6dh": "4d6kl3",
        "4d6 drop the lowest": "4d6kh3",
        "4d6 keep highest 3": "4d6kh3",
        "4d6k3x10": "4d6kh3 × 10",
        "1d8 + -2": "1d8 + -2",
        "1d8-(-2)": "1d8 - -2",
        "1d8 + +2": "1d8 + 2",
        "1d8+-1d4": "1d8 + (0 - 1d4)",
        "D66": "(1d6 × 10) + 1d6",
        "1d66": "1d66",
        "２ｄ６＋１": "2d6 + 1",
    }.items(),
)
def test_other_bots_dice_are_read_as_they_mean_them(typed, read):
    assert str(read_roll(typed).formula) == read
    assert read_roll(read).formula == read_roll(typed).formula


@pytest.mark.parametrize(
    ("typed", "cause"),
    {
        "2d6ro<3": "differ",
        "2d6r2": "differ",
        "d6rr<=6": "leave others",
        "d1!": "highest of several",
        "3d6e5": "highest of several",
        "3d6!>4": "highest of several",
        "4d6!kh3": "cannot add",
        "4d6kh3dl1": "cannot add",
        "2d6dl2": "every die",
        "2d6 adv": "one plain die",
        "d20+d20 adv": "one plain die",
        "+d20": "cannot read",
        "6d10 t7": "lost at",
        "5d10 >7": "lost at",
        "10d6 d8": "lost at",
        "3d6 !": "lost at",
        "d20 adv dis": "among its words",
        "d20+3 stealth adv": "among its words",
        "1d8 slashing + 1d6 fire": "among its words",
        "1d8 [fire] + 3": "among its words",
        "d20 str -1": "among its words",
        "d20 plus 3": "among its words",
        "3d6 gold x10": "among its words",
        "d20 and d8": "among its words",
        "d20 ! then 1d8": "among its words",
        "4d6+1 stats kh3": "among its words",
        "8d6 mi2": "among its words",
        "3d6 reroll 1s": "among its words",
        "3d6 exploding": "among its words",
        "600d6, 600d6": "1,000 dice",
        "60#d6, 60#d6": "separate rolls",
    }.items(),
)
def test_dice_that_could_be_misread_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_rolls(typed)


@pytest.mark.parametrize(
    "label",
    [
        *[
            "elves",
            "Eric",
            "Erol",
            "e-mail",
            "each",
            "keep watch",
            "drop torch",
            "dispel",
            "disarm",
            "advance",
        ],
        *[
            "vs AC 5",
            "rooms 3-4",
            "hex 0304",
            "exploding keg",
            "reroll",
            "plate",
            "hit, then run",
            "D&D",
            "OD&D",
        ],
    ],
)
def test_a_label_may_look_a_little_like_an_operator(label):
    roll = read_roll(f"2d6 {label}")
    assert (str(roll.formula), roll.label) == ("2d6", label)


def test_several_rolls_each_have_their_own_label():
    rolls = read_rolls("d20+3 adv ! listen, hard, 1d6x1,000; 2-12 orcs, d20")
    assert [(str(roll.formula), roll.label) for roll in rolls] == [
        ("2d20kh1 + 3", "listen, hard"),
        ("1d6 × 1000", ""),
        ("2d6", "orcs"),
        ("1d20", ""),
    ]


def test_digit_dice_make_only_the_digits_of_a_d6():
    assert set(odds(read_formula("d66"))) == {
        10 * tens + units for tens in range(1, 7) for units in range(1, 7)
    }
    assert read_formula("d666").bounds() == (111, 666)


def test_an_explosion_ends_and_is_no_die_for_a_table():
    assert read_roll("2d6!").formula.roll(scripted(6, 6, 1, 3).die) == (16, "2d6! (6+6+1, 3)")
    assert read_roll("d6 e").formula.total(scripted(6, 6).die) == 12
    assert read_roll("d6!").formula.total(lambda sides: sides) == 126
    for typed in ("2d6!", "d6, d8"):
        with pytest.raises(Refusal):
            read_formula(typed)


def test_chances():
    assert chance_at_least("2d6", 9) == Fraction(10, 36)
    assert exact_odds(lambda dice: dice.happens("2-in-6"))[True] == Fraction(1, 3)
    assert exact_odds(lambda dice: dice.happens("35%"))[True] == Fraction(35, 100)


@pytest.mark.parametrize(("formula", "total"), [("2d6", 13), ("2d6", 1), ("3d6x10", 35)])
def test_an_entered_total_must_be_one_that_the_dice_can_make(formula, total):
    with pytest.raises(Refusal, match="cannot make"):
        scripted().throw(formula, total)


@given(st.text() | st.text("0123456789dD%xX*+-–/()#khl in,!ero<=av;", max_size=30))
@example("9" * 200)
@example("1+" * 99 + "1")
def test_any_text_is_rolled_within_its_bounds_or_refused(typed):
    try:
        formula = read_rolls(typed)[-1].formula
    except Refusal:
        return
    low, high = formula.bounds()
    assert low <= formula.roll(seeded(1).die)[0] <= high

from fractions import Fraction

import pytest
from msgspec.structs import replace

from bot.rules.bestiary import Creature, HitDice
from bot.rules.errors import Refusal
from bot.rules.fight.groups import with_standing
from bot.rules.fight.rounds import next_round, skip_round
from bot.rules.turning.attempts import Cleric, turn, ward
from bot.rules.turning.table import TURNING, TurningOptions, row_for, save_needed
from tests.rules.test_tables import book_with
from tests.support.dice import exact_odds, scripted
from tests.support.fights import fight_of, group_of, streaks

KINDS = ["skeleton", "zombie", "ghoul", "wight", "wraith", "mummy", "spectre", "vampire"]


@pytest.fixture
def turns(book):
    """Turn everything in a fight, checking that exactly the given dice are rolled."""

    def play(fight, level, *faces, who="Cleo", silver=True, **options):
        dice = scripted(*faces)
        attempt = turn(
            fight, fight.present, Cleric(who, level, silver), TurningOptions(**options), book, dice
        )
        assert [face for _, face in dice.rolled] == list(faces)
        return attempt

    return play


@pytest.fixture
def wards(book):
    def play(fight, *faces, who="Tom", **options):
        return ward(fight, fight.present, who, "garlic", TurningOptions(**options), book, scripted(*faces))

    return play


def effects(attempt, what="repelled"):
    return [getattr(result.effect, what) for result in attempt.results]


def test_the_table_steps_one_level_for_each_kind(book):
    ladder = {-2: 11, -1: 9, 0: 7, 1: "T", 2: "T"}
    assert [row.undead for row in book[TURNING]] == KINDS
    for rank, row in enumerate(book[TURNING], 1):
        for level in range(1, 15):
            assert row.at(level) == ladder.get(level - rank, "D" if level > rank else "N")


def test_level_seven_holds_wraiths_mummies_and_a_spectre_at_35_feet(turns):
    fight = fight_of(group_of("wraith", 1), group_of("mummy", 1), group_of("spectre", 1))
    attempt = turns(fight, 7, 3, 4, 6, 6)
    assert [result.need for result in attempt.results] == ["T", "T", 7]
    assert effects(attempt) == [1, 1, 1]
    assert (attempt.fight.attempts[0].feet, attempt.fight.attempts[0].shelters) == (35, True)
    assert effects(turns(fight, 7, 3, 3)) == [1, 1, 0]
    assert turns(fight_of(group_of("wraith", 1)), 6).fight.attempts[0].feet == 10


def test_of_twelve_ghouls_seven_then_four_then_nine_are_repelled(turns):
    fight = turns(fight_of(group_of("ghoul", 12)), 4, 3, 4).fight
    fight = turns(next_round(fight), 4, 2, 2).fight
    (ghouls,) = turns(next_round(fight), 4, 4, 5).fight.groups
    assert (ghouls.fled, streaks(ghouls)) == (4, [1] * 5 + [0] * 3)


@pytest.mark.parametrize(
    ("count", "faces", "repelled"), [(1, (), 1), (2, (), 2), (3, (1, 1), 2), (3, (6, 6), 3)]
)
def test_one_or_two_need_no_count_and_it_never_passes_their_number(turns, count, faces, repelled):
    assert effects(turns(fight_of(group_of("ghoul", count)), 4, *faces)) == [repelled]


def test_a_second_cleric_takes_those_not_yet_held_and_adds_nothing_to_a_streak(turns):
    fight = turns(fight_of(group_of("ghoul", 5)), 4, 1, 2).fight
    (ghouls,) = turns(fight, 4, 2, 2, who="Aldo").fight.groups
    assert [member.held_by for member in ghouls.members] == [(0, 1), (0, 1), (0,), (1,), (1,)]
    assert streaks(ghouls) == [1] * 5


def test_one_failure_does_not_spoil_anothers_success(turns):
    fight = next_round(turns(fight_of(group_of("ghoul", 2)), 4).fight)
    fight = turns(fight, 1, 1, 1, who="Aldo").fight
    assert streaks(turns(fight, 4).fight.groups[0]) == [2, 2]
    assert streaks(next_round(fight).groups[0]) == [0, 0]


def test_a_mixed_count_goes_to_the_weakest_of_the_kinds_that_the_roll_beats(turns):
    fight = fight_of(
        group_of("wight", 4), group_of("ghoul", 4), group_of("skeleton", 3), group_of("wraith", 1)
    )
    attempt = turns(fight, 4, 3, 4, 4, 4)
    assert (effects(attempt), effects(attempt, "destroyed")) == ([1, 4, 0, 0], [0, 0, 3, 0])


def third_round(turns, **marks):
    fight = turns(fight_of(group_of("ghoul", 2, **marks)), 4).fight
    return turns(next_round(turns(next_round(fight), 4).fight), 4).fight


@pytest.mark.parametrize(
    ("marks", "fates"), [({}, (2, 0, 0)), ({"cornered": True}, (0, 2, 0)), ({"near_grave": True}, (0, 0, 2))]
)
def test_the_third_round_running_unless_a_round_was_skipped(turns, marks, fates):
    fight = third_round(turns, **marks)
    (ghouls,) = fight.groups
    assert (ghouls.fled, ghouls.destroyed, ghouls.standing) == fates
    (ghouls,) = skip_round(fight).groups
    assert (ghouls.fled, ghouls.destroyed, streaks(ghouls)) == (0, 0, [1, 1])


def test_an_unknown_number_keeps_streaks_and_can_be_counted_later(turns):
    fight = turns(fight_of(group_of("ghoul", None)), 4, 3, 4).fight
    (ghouls,) = turns(next_round(fight), 4, 2, 2).fight.groups
    assert ghouls.standing is None
    assert streaks(with_standing(ghouls, 5)) == [2, 2, 2, 2, 1]


@pytest.mark.parametrize(
    ("option", "marks", "silver"), [("stronger_save", {"stronger": True}, True), ("symbol_save", {}, False)]
)
def test_each_creature_saves_for_itself_only_under_the_option(turns, option, marks, silver):
    fight = fight_of(group_of("ghoul", 2, **marks))
    assert effects(turns(fight, 4, silver=silver)) == [2]
    assert effects(turns(fight, 4, 16, 15, silver=silver, **{option: True})) == [1]
    assert effects(turns(fight_of(group_of("ghoul", 2)), 4, **{option: True})) == [2]


def test_one_save_serves_for_every_option_and_against_a_d_leaves_it_repelled(turns):
    fight = fight_of(group_of("ghoul", 2, stronger=True))
    for options in ({}, {"stronger_save": True, "symbol_save": True}):
        attempt = turns(fight, 6, 16, 15, silver=False, destruction_save=True, **options)
        assert (effects(attempt), effects(attempt, "destroyed")) == ([1], [1])


def test_monsters_save_by_their_hit_dice(book):
    needed = [
        save_needed(group_of("ghoul", 1, hit_dice=HitDice(hd)), book) for hd in (1, 3, 4, 6, 7, 9, 10, 12, 13)
    ]
    assert needed == [16, 16, 14, 14, 12, 12, 10, 10, 8]


def test_a_ward_works_on_each_vampire_that_fails_its_save(wards):
    attempt = wards(fight_of(group_of("vampire", 2), group_of("ghoul", 3)), 11, 12)
    assert (effects(attempt), attempt.fight.attempts[0].feet) == ([1, 0], 10)


def test_under_level_six_a_vampire_is_warded_outside_the_count(turns):
    fight = fight_of(group_of("vampire", 1), group_of("ghoul", 5))
    assert effects(turns(fight, 5, 1, 1, 11)) == [1, 2]
    assert turns(fight, 6, 1, 1, 1, 1).results[0].need == 11
    assert turns(fight, 5, 1, 1, rule_set="1974").results[0].need == "N"


@pytest.mark.parametrize(("option", "grave", "fled"), [(False, False, 0), (True, False, 1), (True, True, 0)])
def test_three_failed_saves_need_not_be_running(wards, option, grave, fled):
    fight = fight_of(group_of("vampire", 1, near_grave=grave))
    for save in (1, 20, 1, 20, 1):
        fight = next_round(wards(fight, save, three_failures=option).fight)
    assert fight.groups[0].fled == fled


def test_in_1974_they_flee_at_once_or_are_destroyed(turns):
    attempt = turns(fight_of(group_of("ghoul", 9), group_of("skeleton", 2)), 4, 3, 4, rule_set="1974")
    assert (effects(attempt, "fled"), effects(attempt, "destroyed")) == ([5, 0], [0, 2])


def test_bx_counts_hit_dice_lowest_first_and_always_affects_one(turns):
    attempt = turns(fight_of(group_of("wight", 3), group_of("zombie", 2)), 7, 4, 5, rule_set="bx")
    assert effects(attempt, "destroyed") == [1, 2]
    assert effects(turns(fight_of(group_of("mummy", 2)), 7, 1, 1, rule_set="bx"), "fled") == [1]


@pytest.mark.parametrize(
    ("undead", "hd", "row"),
    [("Wight", "9", "wight"), ("hd", "1/2", "skeleton"), ("hd", "2", "zombie"), ("hd", "20", "vampire")],
)
def test_new_undead_turn_as_a_named_kind_or_by_hit_dice(book, undead, hd, row):
    assert row_for(group_of(Creature(name="haunt", hd=hd, morale=12, undead=undead), 1), book).undead == row


@pytest.mark.parametrize(("kind", "level"), [("ghoul", 1), ("ghoul", 2), ("ghoul", 3), ("vampire", 2)])
@pytest.mark.parametrize("modifier", [-2, 0, 1])
def test_the_chance_given_is_the_enumerated_one(book, kind, level, modifier):
    fight = fight_of(group_of(kind, 1))

    def result(dice):
        return turn(
            fight, fight.groups, Cleric("Cleo", level), TurningOptions(), book, dice, modifier
        ).results[0]

    assert (
        exact_odds(lambda dice: result(dice).effect.repelled).get(1, Fraction()) == result(scripted()).chance
    )


def test_a_horde_keeps_few_members(turns):
    fight = fight_of(replace(group_of("ghoul", 10_000), near_grave=True))
    for _ in range(50):
        fight = next_round(turns(fight, 4, 6, 6).fight)
    assert (fight.groups[0].standing, len(fight.groups[0].members)) == (10_000, 12)


def test_a_house_table_with_an_unreadable_cell_is_refused():
    with pytest.raises(Refusal, match="row 1: “X” must be a number, T, D or N"):
        book_with("turning", ("ghoul", "2", "7", "X")).check("turning")

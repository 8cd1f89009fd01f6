"""To hit, saves, experience, and whom the monsters can get at."""

import random
from collections import Counter
from fractions import Fraction
from typing import get_args

import pytest
from msgspec.structs import replace

from bot.rules.bestiary import BESTIARY, Creature, HitDice, read_hit_dice, roll_hit_points
from bot.rules.fight.blows import MonstersTurn
from bot.rules.fight.groups import Member
from bot.rules.fight.melee import catches_up, harm_done, stops_for, with_initiative
from bot.rules.fight.numbers import (
    Peril,
    character_row,
    hits,
    monster_experience,
    monster_numbers,
    monster_save,
    monster_thac0,
)
from bot.rules.fight.rounds import Melee, next_round
from bot.rules.magic.spells import roll_spells, with_its_effect
from bot.rules.party.characters import Character
from bot.rules.treasure.tables import MAGIC
from bot.rules.turning.attempts import Cleric, turn
from bot.rules.turning.table import TurningOptions
from tests.support.dice import exact_odds, scripted, seeded
from tests.support.fights import fight_of, group_of

BANDS = {
    "fighter": {
        (1, 3): "19: 12 13 14 15 16",
        (4, 6): "17: 10 11 12 13 14",
        (7, 9): "14: 8 9 10 10 12",
        (10, 12): "12: 6 7 8 8 10",
    },
    "cleric": {
        (1, 4): "19: 11 12 14 16 15",
        (5, 8): "17: 9 10 12 14 12",
        (9, 12): "14: 6 7 9 11 9",
        (13, 99): "12: 3 5 7 8 7",
    },
    "magic-user": {
        (1, 5): "19: 13 14 13 16 15",
        (6, 10): "17: 11 12 11 14 12",
        (11, 15): "14: 8 9 8 11 8",
        (16, 99): "12: 5 6 5 8 3",
    },
    "thief": {
        (1, 4): "19: 13 14 13 16 15",
        (5, 8): "17: 12 13 11 14 13",
        (9, 12): "14: 10 11 9 12 10",
        (13, 99): "12: 8 9 7 10 8",
    },
}
OWN_BANDS = {
    "1974": {(13, 15): "10: 4 5 5 5 8", (16, 99): "7: 4 5 5 5 8"},
    "bx": {(13, 99): "10: 4 5 6 5 8"},
}
MONSTER_BANDS = {
    "1974": {
        19: "1/2 1-1 1",
        18: "1+1",
        17: "2 2+1 3",
        15: "3+1 4",
        14: "4+1 6",
        13: "6+1 8",
        11: "8+1 10",
        9: "10+1 30",
    },
    "bx": {
        19: "1/2 1",
        18: "1+1 2",
        17: "2+1 3",
        16: "3+1 4",
        15: "4+1 5",
        14: "5+1 6",
        13: "6+1 7",
        12: "7+1 9",
        11: "9+1 11",
        10: "11+1 13",
        9: "13+1 15",
        8: "15+1 17",
        7: "17+1 19",
        6: "19+1 21",
        5: "21+1 40",
    },
}


def in_words(row):
    return f"{row.thac0}: {' '.join(str(row.against(each)) for each in get_args(Peril))}"


def plain_beast(hd, **more):
    return Creature(name="beast", hd=hd, morale=8, **more), read_hit_dice(hd)[0]


def turn_of(book, fight, party, edition="1974", dice=None):
    return MonstersTurn(fight, party, edition, book, dice or seeded(0)).roll(fight.groups)


def party_of_four(**cleo):
    return [
        Character(name, 1, role="fighter", armour=5, **(cleo if name == "Cleo" else {}))
        for name in ("Ada", "Bran", "Cleo", "Odo")
    ]


@pytest.mark.parametrize("edition", ["1974", "bx"])
@pytest.mark.parametrize("role", [*BANDS, "dwarf"])
def test_a_class_hits_and_saves_alike_at_both_ends_of_every_band(book, edition, role):
    bands = BANDS[role] if role in BANDS and role != "fighter" else BANDS["fighter"] | OWN_BANDS[edition]
    for ends, expected in bands.items():
        assert [
            in_words(character_row(Character("", level, role=role), edition, book)) for level in ends
        ] == [expected] * 2


def test_one_with_no_class_is_a_normal_man(book):
    assert in_words(character_row(Character("Tom"), "bx", book)) == "20: 14 15 16 17 18"
    assert in_words(character_row(Character("Tom"), "1974", book)) == "19: 12 13 14 15 16"


@pytest.mark.parametrize("edition", MONSTER_BANDS)
def test_a_monster_hits_alike_at_both_ends_of_every_band(book, edition):
    for thac0, ends in MONSTER_BANDS[edition].items():
        assert {monster_thac0(*plain_beast(hd), edition, book) for hd in ends.split()} == {thac0}, ends


def test_a_monster_saves_as_a_fighter_of_its_hit_dice_unless_it_is_told_otherwise(book):
    for ends, expected in (BANDS["fighter"] | {(13, 15): "10: 4 5 5 5 8"}).items():
        for hd in ends:
            saves = monster_numbers(*plain_beast(str(hd)), "1974", book).saves
            assert " ".join(map(str, saves.values())) == expected.partition(": ")[2]
    assert monster_save(*plain_beast("1", saves_as="cleric 13"), "death", "1974", book) == 3


@pytest.mark.parametrize(
    ("edition", "armour", "chance"),
    [("1974", 5, 7), ("1974", -5, 0), ("bx", -5, 1), ("1974", 20, 20), ("bx", 20, 19)],
)
def test_only_in_bx_does_a_20_always_hit_and_a_1_always_miss(edition, armour, chance):
    odds = exact_odds(lambda dice: hits(dice.roll("d20"), 0, 19, armour, edition))
    assert odds.get(True, 0) == Fraction(chance, 20)


@pytest.mark.parametrize(
    ("hd", "stars", "worth"),
    [
        ("1/2", 0, 5),
        ("1-1", 0, 5),
        ("1", 0, 10),
        ("1+1", 1, 19),
        ("4", 2, 175),
        ("6+3", 1, 650),
        ("7+1", 0, 450),
        ("10", 0, 900),
        ("20", 0, 2_000),
        ("22", 1, 5_000),
    ],
)
def test_what_a_monster_is_worth(book, hd, stars, worth):
    assert monster_experience(*plain_beast(hd, stars=stars), book) == worth


@pytest.mark.parametrize("edition", ["1974", "bx"])
def test_every_shipped_creature_can_fight(book, edition):
    for creature in book[BESTIARY].creatures:
        blows = turn_of(book, fight_of(group_of(creature, 1)), party_of_four(), edition)
        assert bool(blows) == bool(creature.attacks_in(edition)), creature.name
        assert monster_numbers(creature, creature.hit_dice[0], edition, book).experience


def test_the_corrected_figures(book):
    kinds = book[BESTIARY]
    assert (kinds["superhero"].hd, kinds["bandit"].ac) == ("8+2", 6)
    assert [
        (kinds[each].move, kinds[each].swim) for each in ("dragon turtle", "merman", "water elemental")
    ] == [(3, 9), (12, 15), (6, 18)]


@pytest.mark.parametrize(
    ("kind", "weapon", "edition", "harm"),
    [
        ("wight", "plain", "1974", 0),
        ("wight", "silver", "bx", 5),
        ("wraith", "silver", "1974", 2),
        ("mummy", "fire", "1974", 2),
        ("gargoyle", "silver", "1974", 0),
        ("werewolf", "plain", "1974", 0),
        ("djinni", "plain", "1974", 5),
        ("djinni", "plain", "bx", 0),
    ],
)
def test_some_need_silver_or_magic(book, kind, weapon, edition, harm):
    assert harm_done(5, weapon, book[BESTIARY][kind], edition) == harm


def test_hit_points_by_edition_age_and_heads(book):
    def roll(kind, die, *faces):
        return roll_hit_points(book[BESTIARY][kind], HitDice(5), die, book, scripted(*faces))

    assert (roll("lion", 8, 8, 8, 8, 8, 7), roll("white dragon", 0, 4), roll("hydra", 0)) == (39, 20, 30)


def test_a_hydra_loses_a_head_with_each_die_of_hit_points(book):
    hydra = replace(group_of("hydra", 0), members=(Member(1, 30, 13),))
    assert len(turn_of(book, fight_of(hydra), party_of_four())) == 3


@pytest.mark.parametrize(("narrow", "each"), [(False, 3), (True, 1)])
def test_only_so_many_get_at_one_character_and_none_at_the_rear(book, narrow, each):
    fight = replace(fight_of(group_of("orc", 300)), melee=Melee(round=1, initiative=(1, 2), narrow=narrow))
    targets = Counter(blow.target for blow in turn_of(book, fight, party_of_four(rank="rear")))
    assert targets == dict.fromkeys(("Ada", "Bran", "Odo"), each)


def test_the_rear_is_reached_by_surprise_or_when_the_front_is_down(book):
    cleo = party_of_four(rank="rear")[2]
    assert (
        len(turn_of(book, fight_of(group_of("orc", 30, surprised="party")), party_of_four(rank="rear"))) == 12
    )
    assert len(turn_of(book, fight_of(group_of("orc", 30)), [cleo])) == 3


def test_a_dragon_breathes_on_seven_or_more_for_its_hit_points_and_a_save_halves_it(book):
    dragon = replace(group_of("white dragon", 0), members=(Member(1, 21, 6),))
    for edition, damage in {"1974": [10, 21], "bx": [7, 15]}.items():
        blows = turn_of(book, fight_of(dragon), party_of_four()[:2], edition, scripted(3, 4, 15, 14))
        assert [each.damage for each in blows] == damage
    spent = dragon.with_changed(Member(1, 21, breaths=3))
    for group, faces in ((dragon, (3, 3)), (spent, (1, 6))):
        assert {
            each.manner for each in turn_of(book, fight_of(group), party_of_four(), dice=scripted(*faces))
        } == {"blow"}


@pytest.mark.parametrize("seed", range(150))
def test_no_repelled_creature_attacks_whom_it_may_not(book, seed):
    """The test keeps its own list of who has been repelled by whom since the monsters last attacked."""
    pick, dice, party = random.Random(seed), seeded(seed), party_of_four()
    fight = fight_of(
        *(group_of(kind, pick.randint(1, 14), near_grave=True) for kind in ("ghoul", "wight", "spectre"))
    )
    clerics = [Cleric("Cleo", pick.randint(2, 7)), Cleric("Ada", pick.randint(2, 4))]
    barred, attacks = set(), 0
    for _ in range(6):
        fight = with_initiative(fight, book, dice)
        for actor in pick.sample([*clerics, None], 3):
            if actor is None:
                for blow in turn_of(book, fight, party, pick.choice(["1974", "bx"]), dice):
                    assert (blow.group, blow.number, blow.target) not in barred
                    attacks += 1
                fight = replace(fight, melee=replace(fight.melee, monsters_acted=len(fight.attempts)))
                barred.clear()
            elif pick.random() < 0.8:
                fight = turn(fight, fight.present, actor, TurningOptions(), book, dice).fight
                safe = [each.name for each in party] if actor.level >= 7 else [actor.name]
                held = ((group.id, each) for group in fight.groups for each in group.members)
                barred |= {
                    (group, each.number, name)
                    for group, each in held
                    if len(fight.attempts) - 1 in each.held_by
                    for name in safe
                }
        fight = next_round(fight)
    assert attacks


@pytest.mark.parametrize(
    ("kind", "underground", "chance"),
    [("wolf", False, 1), ("wolf", True, Fraction(1, 3)), ("ghoul", False, 0)],
)
def test_only_the_faster_catch_a_party_and_underground_not_always(book, kind, underground, chance):
    assert (
        exact_odds(lambda dice: catches_up(group_of(kind, 2), 9, book, dice, underground=underground)).get(
            True, 0
        )
        == chance
    )


@pytest.mark.parametrize(("kind", "food"), [("wolf", 90), ("ogre", 50), ("bandit", 10)])
def test_food_stops_the_mindless_and_treasure_the_clever(book, kind, food):
    chances = [
        exact_odds(lambda dice, bait=bait: stops_for(group_of(kind, 2), bait, book, dice))[True]
        for bait in ("food", "treasure")
    ]
    assert chances == [Fraction(food, 100), Fraction(100 - food, 100)]


def test_a_caster_has_spells_a_scroll_names_its_own_and_every_item_says_what_it_does(book):
    assert len(roll_spells(book[BESTIARY]["patriarch"], book, seeded(1))) == 5
    assert (
        with_its_effect("scroll of one spell", book, scripted(1, 1, 8))
        == "scroll of one spell: sleep (magic-user)"
    )
    items = [item for kind, listed in book[MAGIC].items() if kind != "map" for item in listed]
    assert all(": " in with_its_effect(item, book, seeded(0)) for item in items)

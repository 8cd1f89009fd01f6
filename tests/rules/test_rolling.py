"""Rolled characters, and what their abilities and things come to."""

from collections import Counter
from typing import get_args

import pytest

from bot.rules.fight.attacks import read_damage
from bot.rules.fight.numbers import needed_to_save, save_bonus
from bot.rules.party.characters import Character, after_gaining, next_level_at, roll_new_hit_points
from bot.rules.party.classes import CLASS_TRAITS, CLASSES, CharacterClass, meets, prime_bonus
from bot.rules.party.gear import armour_of, arms_in_hand, carried, may_use
from bot.rules.party.rolling import class_that_suits, roll_character, with_sheet_kept
from bot.rules.party.things import GOODS, Thing
from tests.party.support import book_of, kept
from tests.support.dice import exact_odds, scripted, seeded

ROLES = get_args(CharacterClass)


@pytest.mark.parametrize("classes", ["1974", "bx"])
def test_a_thousand_characters_are_legal_solvent_and_able_to_fight(classes):
    book, seen = book_of(classes), Counter()
    for seed in range(1_000):
        asked = ROLES[seed % 7] if seed % 2 else None
        new = roll_character(asked, book, seeded(seed))
        goods = [book[GOODS][each.name.replace("-", " ")] for each in new.things]
        spent = sum(
            row.price_in(book) * each.count // row.lot for row, each in zip(goods, new.things, strict=True)
        )
        die, arms = CLASSES.of(book)[new.role].die, arms_in_hand(new, book, shooting=new.rank == "rear")
        assert new.role == (asked or new.role)
        assert all(3 <= each <= 18 for each in new.abilities)
        assert classes == "1974" or meets(new.abilities, book[CLASS_TRAITS][new.role].needs)
        assert (new.gold >= 0, spent + new.gold in range(30, 181, 10)) == (True, True)
        assert all(may_use(new, each, book) for each in goods if each.kind != "gear")
        assert die / 2 <= new.hit_points <= die + 3
        assert (arms.name in [each.name for each in new.things], bool(carried(new, "torch", book))) == (
            True,
            True,
        )
        assert new.role != "cleric" or carried(new, "cross", book)
        assert (new.role, classes) != ("thief", "bx") or carried(new, "tools", book)
        seen[new.role] += asked is None
    assert min(seen.values()) >= 15


@pytest.mark.parametrize(
    ("best", "roles"),
    [(0, {"fighter", "dwarf"}), (1, {"magic-user", "elf"}), (2, {"cleric"}), (3, {"thief", "halfling"})],
)
def test_the_class_suits_the_best_ability(book, best, roles):
    abilities = tuple(15 if place == best else 10 for place in range(6))
    assert set(exact_odds(lambda dice: class_that_suits(abilities, book, dice))) == roles


def test_abilities_are_rolled_in_order_and_low_hit_points_are_raised():
    faces = [face for each in (1, 2, 3, 4, 5, 6) for face in [each] * 3]
    new = roll_character("fighter", book_of("bx"), scripted(*faces, 1, 1, 1, 1))
    assert (new.abilities, new.hit_points, new.gold, new.stake) == ((3, 6, 9, 12, 15, 18), 4, 0, 0)


@pytest.mark.parametrize(
    ("classes", "figures"),
    [("1974", (4, "d6", 0, "d6", 1, 16)), ("bx", (1, "d8+2", 2, "d6", 3, 15))],
)
def test_abilities_reach_armour_blows_and_saves(classes, figures):
    book, odo = (
        book_of(classes),
        kept("fighter", "chain mail", "shield", "sword", "short bow", abilities=(16, 9, 13, 18, 9, 9)),
    )
    sword, bow = arms_in_hand(odo, book), arms_in_hand(odo, book, shooting=True)
    save = needed_to_save(odo, "spells", "1974", book) - save_bonus(odo, "spells", book)
    assert (armour_of(odo, book), sword.damage, sword.hit, bow.damage, bow.hit, save) == figures


@pytest.mark.parametrize(
    ("role", "armour", "weapon"),
    [("fighter", 2, "sword"), ("cleric", 2, "mace"), ("thief", 7, "sword"), ("magic-user", 9, "dagger")],
)
def test_only_what_the_class_may_use_counts(role, armour, weapon):
    book, one = book_of("bx"), kept(role, "plate mail", "leather armour", "shield", "dagger", "mace", "sword")
    assert (armour_of(one, book), arms_in_hand(one, book).name) == (armour, weapon)


def test_a_weapon_for_two_hands_leaves_none_for_a_shield():
    assert armour_of(kept("fighter", "shield", "pole arm"), book_of("bx")) == 9


@pytest.mark.parametrize(
    ("classes", "role", "needed"), [("1974", "dwarf", 10), ("1974", "elf", 12), ("bx", "halfling", 8)]
)
def test_small_folk_save_better(classes, role, needed):
    assert needed_to_save(kept(role), "death", "1974", book_of(classes)) == needed


def test_a_typed_in_character_goes_by_what_was_typed(book):
    paper = Character(
        "Odo", 1, role="dwarf", armour=7, damage="d8", things=(Thing("plate +1"), Thing("sword +1"))
    )
    assert (armour_of(paper, book), arms_in_hand(paper, book)[1:3]) == (7, ("d8", 0))
    assert needed_to_save(paper, "death", "1974", book) == 12


@pytest.mark.parametrize(
    ("classes", "role", "abilities", "percent"),
    [
        ("1974", "fighter", (16, 3, 3, 3, 3, 3), 10),
        ("1974", "cleric", (18, 18, 5, 18, 18, 18), -20),
        ("bx", "thief", (9, 9, 9, 13, 9, 9), 5),
        ("bx", "elf", (12, 18, 9, 9, 9, 9), 0),
        ("bx", "halfling", (13, 9, 9, 13, 9, 9), 10),
    ],
)
def test_the_prime_requisite_adds_to_experience(classes, role, abilities, percent):
    assert prime_bonus(abilities, role, book_of(classes)) == percent


def test_bx_has_its_own_levels_and_a_top_for_those_whose_sheet_is_kept():
    book = book_of("bx")
    assert [next_level_at(kept(role), book) for role in ("dwarf", "elf")] == [2_200, 4_000]
    assert after_gaining(kept("halfling", level=8), 10**6, book).level == 8
    assert after_gaining(Character("Odo", 8, role="halfling"), 10**6, book).level == 9
    risen = kept("fighter", level=2, rolled_for=1, abilities=(9, 9, 9, 9, 18, 9))
    assert set(exact_odds(lambda dice: roll_new_hit_points(risen, book, dice)[0].hit_points - 20)) == set(
        range(4, 12)
    )


@pytest.mark.parametrize(("armour", "damage"), [(9, ""), (7, "d6"), (4, "d8"), (2, "d10"), (-1, "2d6")])
def test_a_sheet_that_is_kept_from_now_on_fights_as_it_did(armour, damage):
    book = book_of("bx")
    paper = Character("Odo", 3, role="fighter", armour=armour, damage=damage and read_damage(damage))
    now = with_sheet_kept(paper, (10,) * 6, book)
    assert (armour_of(now, book), arms_in_hand(now, book).name != "") == (armour, True)
    assert not damage or read_damage(arms_in_hand(now, book).damage) == paper.damage

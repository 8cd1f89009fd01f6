"""Paced treasure, and what a small site holds."""

import pytest

from bot.rules.bestiary import BESTIARY
from bot.rules.dungeon.pacing import gold_due, gold_in, paced, usable_items
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.dungeon.rooms import Room
from bot.rules.dungeon.sites import SITE_CREATURES, Site, creatures_for, held_by, site_groups
from bot.rules.dungeon.walking import hit_dice_in
from bot.rules.treasure.hoards import Hoard
from tests.support.dice import seeded


def level(*golds):
    """Twenty rooms, of which those after the first have these hoards."""
    hoards = [None, *(Hoard(gold=each, value=each) for each in golds), *[None] * 19][:20]
    return [Room(dungeon="D", level=1, label=str(n), hoard=each) for n, each in enumerate(hoards, 1)]


def pace(rooms, book, seed=0, from_above=()):
    orcs = RoomGroup("orc", 3, book[BESTIARY]["orc"].hit_dice[0])
    return paced(rooms, 1, from_above, lambda room: held_by(room, [orcs]), book, seeded(seed))


@pytest.mark.parametrize(
    ("depth", "rooms", "due"),
    [(1, 20, (6_000, 10_000)), (1, 40, (12_000, 20_000)), (1, 5, (1_500, 2_500)), (3, 20, (12_000, 20_000))],
)
def test_a_level_is_due_three_to_five_quarters_of_a_level_for_four_fighters(book, depth, rooms, due):
    assert gold_due(depth, rooms, book) == due


@pytest.mark.parametrize("seed", range(20))
def test_a_shortfall_is_four_guarded_hoards_richer_farther_in_and_one_has_magic_that_works(book, seed):
    rooms, excess = pace(level(), book, seed)
    troves = [room for room in rooms if room.hoard]
    values = [room.hoard.value for room in troves]
    assert (6_000 <= gold_in(rooms) <= 10_000, excess, values) == (True, [], sorted(values))
    assert [bool(room.living) for room in troves] == [True] * 4
    assert (2 <= int(troves[0].label) <= 5, int(troves[-1].label) >= 16) == (True, True)
    (item,) = (each for room in troves for each in room.hoard.magic)
    assert (item.partition(":")[0] in usable_items(book), "potion of flying" in usable_items(book)) == (
        True,
        False,
    )


def test_a_level_that_has_its_due_is_left_alone(book):
    assert pace(level(3_000, 4_000), book) == (level(3_000, 4_000), [])


def test_an_excess_is_sent_on_whole_and_is_guarded_where_it_arrives(book):
    rooms, excess = pace(level(7_000, 8_000), book)
    assert (gold_in(rooms), [each.value for each in excess]) == (7_000, [8_000])
    below, excess = pace(level(), book, from_above=excess)
    assert ([(room.hoard.value, bool(room.living)) for room in below if room.hoard], excess) == (
        [(8_000, True)],
        [],
    )


@pytest.mark.parametrize("strength", [1, 2, 4, 6, 9, 16, 30, 200])
def test_no_room_of_a_site_outweighs_its_party_unless_by_one_creature(book, strength):
    rows = creatures_for(strength, book)
    assert rows
    for row in rows:
        groups = site_groups(Site(row.kind, row.creature, strength), book)
        assert [hit_dice_in([each]) <= strength or each.count == 1 for each in groups] == [True] * 3


def test_every_creature_of_a_site_is_in_the_bestiary(book):
    assert [row.creature for row in book[SITE_CREATURES] if not book[BESTIARY].get(row.creature)] == []

"""A key's monsters, traps, locks and wandering list work, however its file was saved."""

import pytest

from bot.play.atlas import all_dungeons
from tests.dungeon.reading import kinds, read
from tests.dungeon.support import key_of, press
from tests.party.support import roster

NAME = "The Salt Pans"
PLAIN = f"""{NAME}, level 2
1. Gate. A locked door leads to 2.
2. Store. 3 kobolds. Door to 3.
3. Loft. 2 bugbears. 40 gp.
"""
PAGES = {
    "a static site": f"""---
layout: page
title: "{NAME}"
level: 2
---

# {NAME}

- [1. Gate](#1-gate)
- [2. Store](#2-store)

## 1. Gate {{#gate}}
![a plan](gate.png)

A locked door leads to **[2: Store](./2_store.md)**.

## 2. Store
3 [kobolds](../monsters/kobold.html). Door to [the Loft](#3-loft).

## 3. Loft
### 2 Bugbears
40 gp.<br>
""",
    "Obsidian": f"""---
tags: [dungeon]
---
# {NAME} (level 2)
![[plan.png|300]]
## 1. Gate
A locked door leads to [[#2. Store]]. ^gate
## 2. Store
3 [[Kobold|kobolds]]. Door to [[Loft]].
## 3. Loft
==2 [[Bestiary#Bugbear|bugbears]].== 40 gp.
""",
}


async def bring(table, text, level=1):
    said = await table.referee("dungeon import", file=("key.md", text.encode()))
    return said, key_of(table, level, all_dungeons(table.game())[0].name)


@pytest.mark.parametrize("page", PAGES)
async def test_a_page_gives_the_same_dungeon_as_plain_text(table, page):
    _, plain = await bring(table, PLAIN, 2)
    await table.referee.undo()
    _, marked = await bring(table, PAGES[page], 2)
    assert [each.name for each in all_dungeons(table.game())] == [NAME]
    assert [kinds(room) for room in marked.values()] == [{}, {"kobold": 3}, {"bugbear": 2}]
    assert marked == plain


async def test_levels_that_come_one_by_one_make_one_dungeon(table):
    await bring(table, PLAIN)
    _, upper = await bring(table, f"Level 1: {NAME}\n1. Yard. Stairs down.")
    assert ([each.name for each in all_dungeons(table.game())], list(upper)) == ([NAME], ["1"])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Encounter: Rats, Giant (6) Treasure: None.", {"giant rat": 6}),
        ("Beetle, fire (3).", {"fire beetle": 3}),
        ("4 rats (giant).", {"giant rat": 4}),
        ("2 stirges, a bugbear and 3 troglodytes.", {"stirge": 2, "bugbear": 1, "troglodyte": 3}),
        ("3 shadows.", {"shadow": 3}),
        ("Shadows dance on the walls. A noble lies in state. A shadow.", {}),
        ("A flask of fumes (d6 damage, down to 1 hp at worst).", {}),
    ],
)
async def test_a_rooms_monsters_are_those_that_it_names(table, words, expected):
    _, rooms = await bring(table, f"1. Hall. {words}")
    assert (kinds(rooms["1"]), rooms["1"].strangers) == (expected, False)


async def test_a_sort_that_the_bestiary_lacks_is_named_in_the_reply_and_is_no_giant(table):
    said, rooms = await bring(table, "1. Pond. Frogs, Giant (5).")
    assert (kinds(rooms["1"]), "Giant Frogs (5) (room 1)" in said) == ({}, True)


@pytest.mark.parametrize(
    "words",
    [
        "3 mud hags (AC 5 [14]; HD 3; Att 2 × claw (1d4 + poison); ML 9) squat here.",
        "Here are three mud hags (AC 5, HD 3, #AT 2, D 1d4 + poison, ML 9).",
        "3 mud hags.\nAC 5, HD 3, Att 2 × claw (1d4 + poison), ML 9",
        "3 mud hags.\nArmor Class: 14\nHit Dice: 3\nAttacks: 2 claws\nDamage: 1d4 + poison\nMorale: 9",
        "3 mud hags.\n2. Den.\n\nNew monsters\nMud Hag: AC 5, HD 3, Att 2 × claw (1d4 + poison), ML 9",
    ],
)
async def test_a_keys_own_monster_joins_the_bestiary_and_the_room(table, words):
    _, rooms = await bring(table, f"1. Pond. {words}")
    hag = table.game().bestiary["mud hag"]
    assert (hag.ac, hag.hd, hag.attacks, hag.morale) == (5, "3", "2×1d4 poison", 9)
    assert [kinds(room) for room in rooms.values() if room.groups] == [{hag.name: 3}]


async def test_a_key_changes_no_known_monster_and_its_doubts_can_be_corrected(table):
    said, _ = await bring(table, "1. Crypt. 2 ghouls (AC 9, HD 1) and a gloomling (AC 6, HD 2, ML 15).")
    assert (table.game().bestiary["ghoul"].hd, "keep the bestiary's figures" in said) == ("2", True)
    await table.referee.press(said, "Correct", text="gloomling / morale: 12")
    assert table.game().bestiary["gloomling"].morale == 12


@pytest.mark.parametrize(
    "key",
    [
        "1. Cell. A locked secret door to 2.\n2. Safe.",
        "1. Cell. Secret door to 2 (locked).\n2. Safe.",
        "1. Cell. Secret door to 2.\n2. Safe. Locked door to 1.",
    ],
)
async def test_a_secret_door_keeps_its_lock(table, key):
    _, rooms = await bring(table, key)
    assert [way.is_locked for room in rooms.values() for way in room.exits] == [True, True]
    found = await press(table, await table.referee("dungeon enter"), "They find the secret door")
    held = await press(table, found, "to room 2")
    assert "locked" in held.verdict


@pytest.mark.parametrize(
    ("words", "damage", "save"),
    [
        ("Trap: a pit, 1d6 damage.", "1d6", None),
        ("A blade trap, sprung on 2 on 1d6: save vs wands or take 2d4 points of damage.", "2d4", "wands"),
        ("Trap: darts (1d4). ", "1d4", None),
        ("A needle trap, save or die.", "", "death"),
    ],
)
async def test_a_traps_damage_and_save_are_read(table, words, damage, save):
    _, rooms = await bring(table, f"1. Hall. {words}")
    assert (rooms["1"].trap.damage, rooms["1"].trap.save) == (damage, save)


async def test_a_keys_trap_hurts_and_its_words_stay_the_referees(table):
    await table.player("character add", name="Odo", hp=9)
    await bring(table, "1. Hall. Trap: the miser's pit, 1d6 damage. Passage to 2.\n2. Den.")
    sprung = await press(table, await table.referee("dungeon enter"), "to room 2", 1, 4)
    assert roster(table)["Odo"].left == 5
    assert "miser" not in await table.referee.press(sprung, "Reveal")


LISTS = [
    "Wandering monsters\n1. 2 unicorns\n2. 3 unicorns",
    "## Wandering monsters (d6)\n1-3 2 unicorns\n4-6 3 unicorns",
    "Random encounters:\n- 2 unicorns\n- 3 unicorns",
    "## Wandering monsters\nRoll often.\n\n| d2 | Monster |\n|-|-|\n| 1 | 2 unicorns |\n| 2 | 3 unicorns |",
]


@pytest.mark.parametrize("listed", LISTS)
@pytest.mark.parametrize("order", ["{rooms}\n\n{listed}", "Pans\n\n{listed}\n\n{rooms}"])
async def test_a_wandering_list_serves_its_level(table, listed, order):
    _, rooms = await bring(table, order.format(rooms="1. Hall. Door to 2.\n2. Pit. Empty.", listed=listed))
    assert [kinds(room) for room in rooms.values()] == [{}, {}]
    table.dice.queue(6)
    assert "unicorns" in (await table.referee("explore")).verdict


async def test_a_level_that_is_replaced_by_a_key_with_no_list_loses_the_old_one(table):
    await bring(table, f"Pans\n1. Hall.\n{LISTS[0]}")
    asked, _ = await bring(table, "Pans\n1. Yard.")
    await table.referee.press(asked, "Replace them")
    table.dice.queue(6)
    assert "unicorn" not in await table.referee("explore")


def test_a_wandering_list_ends_where_the_rooms_go_on():
    key = read("1. Hall.\n2. Pit.\nWandering monsters\n1. Bats\n2. Rats\n\n## 3. Den")
    assert ([room.label for room in key.rooms], len(key.wanderers)) == (["1", "2", "3"], 2)


def test_an_appendix_is_no_title_and_no_words_of_a_key_are_lost():
    key = read("1. Shrine. A ★ is cut in the floor.\nNew monsters\nMud Hag\nHD 3\nMud Imp\nHD 3")
    assert (key.title, key.story.count("HD 3"), "★" in key.rooms[0].note) == ("", 2, True)

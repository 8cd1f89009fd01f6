"""Doings, wants and leaders: they suit the creature, follow the facts, and change no number."""

import re
from collections import Counter
from typing import get_args

import pytest

from bot.formats.shipped import shipped_tables
from bot.play.atlas.documents import LAIRS
from bot.rules.bestiary import BESTIARY, broad_kind, has_moods
from bot.rules.colour.stories import (
    DOINGS,
    WANTS,
    Surroundings,
    arms_of,
    doing_tests,
    listed,
    roll_leader,
    roll_officers,
    wants_of,
)
from bot.rules.treasure.hoards import Hoard
from bot.rules.world.news import TALES
from tests.lairs.scenes import add_neighbour
from tests.support.dice import seeded
from tests.world.scenes import HERE, SOUTH, add_lair

BLANKS = {
    "toll",
    "who",
    "whom",
    "what",
    "where",
    "when",
    "name",
    "place",
    "one",
    "other",
    "patron",
    "reward",
    "captive",
    "thing",
}


def story_in(said):
    """The lines between the verdict and the stat line."""
    lines = said.text.splitlines()
    return lines[1 : next(n for n, line in enumerate(lines) if line.startswith("AC"))]


def test_every_kind_has_enough_to_say_and_every_creature_something_everywhere(book):
    assert min(len(book[spec]) for spec in DOINGS.values()) >= 30
    assert min(len(book[spec]) for spec in WANTS.values()) >= 20
    assert sum(map(len, book[TALES].values())) >= 25
    for creature in book[BESTIARY].creatures:
        rows, (wants, suits) = book[DOINGS[broad_kind(creature, book)]], wants_of(creature, book)
        for where in set(get_args(Surroundings)) - {"town"}:
            for count in (1, 2, 30):
                assert any(map(doing_tests(creature, count, where)[0], rows)), (creature.name, where)
        assert (sum(map(suits, wants)) >= 20) == has_moods(creature, book), creature.name


def test_the_prose_names_only_real_creatures_and_blanks(book):
    for spec in (*DOINGS.values(), *WANTS.values()):
        assert all(book[BESTIARY].get(name) for row in book[spec] if row.only for name in listed(row.only))
    cells = (cell for table in shipped_tables().values() for row in table.rows for cell in row)
    assert {blank for cell in cells for blank in re.findall(r"\{(\w+)\}", cell)} <= BLANKS


@pytest.mark.parametrize(
    ("monster", "named", "wants", "mood"),
    [
        ("orc", True, True, True),
        ("wolf", False, True, True),
        ("zombie", False, False, False),
        ("gray ooze", False, False, False),
    ],
)
async def test_a_wolf_has_no_name_and_an_ooze_no_errand_or_mood(table, book, monster, named, wants, mood):
    said = await table.referee("encounter", monster=monster)
    story = story_in(said)
    assert bool(roll_leader(book[BESTIARY][monster], book, seeded(0))) == named
    assert (len(story), "reaction" in said) == (1 + wants, mood)
    assert (await table.referee.press(said, "Reveal")).text.splitlines()[1:] == story[:1]


async def test_no_line_comes_more_than_three_times_in_a_hundred_encounters(table):
    lines = Counter()
    for _ in range(100):
        story = story_in(await table.referee("encounter", terrain="open", force=True))
        assert 1 <= len(story) <= 2
        lines.update([story[0].partition(".")[0], *re.findall(r"wants? ([^.]+)", "".join(story[1:]))])
    assert max(lines.values()) <= 3


async def test_colour_takes_no_dice_from_the_game(table):
    plain = await table.add_channel("plain")
    await table.referee("campaign start", where=plain)
    await table.referee("campaign settings", option="colour", value="off", where=plain)
    replies = []
    for where in (table.channel, plain):
        table.dice.random.seed(1)
        replies.append(
            [await table.referee("encounter", hex=f"0{n}04", force=True, where=where) for n in range(9)]
        )
    for coloured, bare in zip(*replies, strict=True):
        assert set(bare.text.splitlines()) <= set(coloured.text.splitlines())
        assert len(coloured.text.splitlines()) <= len(bare.text.splitlines()) + 2
    assert not any(path.startswith("dungeon/") for path in table.snapshot(plain))


async def test_a_raid_explains_those_who_lost_it_and_players_see_only_the_signs(table):
    await table.referee("campaign settings", option="people", value="none")
    await add_lair(table, "troll", 10)
    await add_neighbour(table, "hostile", creature="orc", at=SOUTH, bands=None, hoard=None)
    table.dice.queue(1, 6, 1, 1)
    await table.referee("world advance", days=120)
    assert table.game().all(LAIRS.at(SOUTH))[0].memory.event == "raided"
    said = await table.referee("encounter", hex="0305", monster="orc")
    doing, want = story_in(said)
    assert ("the trolls" in doing, "last month" in doing) == (True, True)
    assert "the trolls in the woods to the north" in want
    assert "troll" not in await table.referee.press(said, "Reveal")


async def test_a_lair_is_the_same_when_next_asked_and_its_prisoner_knows_something_true(table):
    await add_lair(table, "orc", 70, prisoners=5)
    await add_lair(table, "troll", 4, hoard=Hoard(gold=900, value=900))
    before = table.snapshot()
    first, again = [story_in(await table.referee("lair show", lair="0304/1")) for _ in range(2)]
    assert (first, table.snapshot()) == (again, before)
    assert "the trolls nearby" in first[1]
    shown = await table.referee("lair show", lair="0304/1")
    met = await table.referee.press(shown, "Approach")
    assert first[0].partition(". They want")[0] in met
    assert story_in(await table.referee("lair show", lair="0304/1"))[0] in met  # a want that fits their mood
    assert first[1].removeprefix("Held here: ") in await table.referee.press(shown, "Loot")
    assert table.game().get(LAIRS.at(HERE, 1)).prisoners == 0


@pytest.mark.parametrize("count", [20, 99, 137, 300])
def test_a_bands_arms_add_up_and_its_officers_go_by_its_size(book, count):
    bandit = book[BESTIARY]["bandit"]
    assert sum(map(int, re.findall(r"\d+", arms_of(bandit, count, book)))) == count
    officers = roll_officers(bandit, count, book, seeded(count))
    assert sum(map(int, re.findall(r"(\d+) fighter", officers))) == count // 50 + count // 100
    assert ("magic-user" in officers) == (count == 300)

import json

import pytest

from bot.play.situation.fights import FIGHTS
from bot.play.situation.place import PARTY
from bot.rules.travel import Party
from tests.support.fights import add_house_creatures


async def test_a_kill_is_one_press_and_morale_checks_itself(table):
    async with table.arranging() as game:
        game.put(PARTY.at(), Party(speed=12))
    table.dice.queue(1, 2, 3, 4, 5, 6, 3, 3, 3, 4)
    added = await table.referee("fight add", monster="orcs", count=6)
    assert added.private
    assert "hp #1: **1** · #2: **2** · #3: **3**" in added
    first = await table.referee.press(added, "Kill one")
    assert first.verdict == "**1 orc killed. Orcs: morale holds.**"
    assert "First death · 2d6 (3, 3) = 6, needed 6 or less (42%)" in first
    second = await table.referee.press(first, "Kill one")
    assert second.verdict == "**1 orc killed.**"
    third = await table.referee.press(second, "Damage", damage="9", which="#6")
    assert "morale breaks, and they flee" in third
    assert "They can be caught: move 9 against the party's 12." in third
    assert "The fight is over.\n- Orcs · 3 killed, 3 fled" in third
    assert (await table.referee.press(third, "Reveal")).text == "**Orcs: morale breaks, and they flee.**"
    assert "no fight" in await table.referee.is_refused("fight hit")


async def test_a_lone_cornered_creature_surrenders_to_its_wounds(table):
    table.dice.queue(4, 4, 4, 3, 1, 1, 6, 6)
    added = await table.referee("fight add", monster="ogre", count=1)
    assert "1 ogre: cornered" in await table.referee.choose(added, "Cornered")
    assert "Ogre #1 has 15 hit points left. Ogre: morale holds" in await table.referee("fight hit", damage=1)
    assert "morale" not in (await table.referee("fight hit", damage=10)).verdict
    assert "morale breaks, and it surrenders" in await table.referee("fight hit", damage=1)


async def test_a_crypt_with_two_clerics_and_a_vampire(table):
    aldo = await table.add_person("Aldo")
    for monster, count in (("wight", 3), ("skeleton", 2), ("vampire", 1), ("orc", 4)):
        await table.referee("fight add", monster=monster, count=count)
    table.dice.queue(3, 4, 2, 2, 5)
    said = await table.player("turn", level=4)
    assert "Cleo destroys both skeletons, and repels 2 of 3 wights and the vampire." in said
    assert "orc" not in said
    await aldo("turn", undead="wights", level=6, count=3)
    await table.referee("fight set", group="vampire", grave=True)
    table.dice.queue(1, 1, 5)
    await table.player.press(said, "Turn again")
    status = await aldo("status")
    assert "- 3 wights\n" in status
    assert (
        "1 vampire · Cleo holds 1 at 10 ft · 1 repelled two rounds running: once more and it flees" in status
    )
    assert "grave" not in status
    table.dice.queue(1, 1, 5)
    assert "3 rounds running, and still here" in await table.player("turn")
    assert "Skeletons · 2 destroyed" in await table.referee("fight end")
    assert "wight" not in await aldo("status")


async def test_a_groups_own_score_modifier_and_number(table):
    await table.referee("fight add", monster="orc", count=4)
    assert "9 orcs: morale 9, morale modifier -1" in await table.referee(
        "fight set", number=9, score=9, modifier=-1
    )
    said = await table.referee("morale", modifier=-1, roll=7)
    assert "score 9, -2" in said
    assert (
        await table.referee.press(said, "Reveal")
    ).text == "**Orcs: morale holds.**\n-# The roll was entered."
    assert "Orcs: out of the fight.**\nThe fight is over" in await table.referee("fight set", number=0)


async def test_a_second_group_of_a_kind_has_a_name_of_its_own(table):
    await table.referee("fight add", monster="zombie", count=5)
    await table.referee("fight add", monster="zombie", count=3)
    assert await table.referee.suggestions("fight hit", "group") == ["zombies", "zombies 2"]
    assert "**1 zombie** (zombies 2)" in await table.referee("fight hit", group="zombies 2", kills=2)
    assert "**4 zombies**" in await table.referee("fight hit", group="zombis")


async def test_a_referee_can_count_what_a_player_named_or_reinforce_it(table):
    table.dice.queue(1, 1)
    said = await table.player("turn", undead="ghoul", level=4)
    await table.referee("fight add", monster="ghoul", count=2)
    assert "repels both ghouls" in (again := await table.player.press(said, "Turn again"))
    assert "two rounds running" in again
    await table.player("turn", undead="wight", count=2)
    await table.referee("fight add", monster="wight", count=3)
    assert await table.referee.suggestions("fight hit", "group") == ["ghouls", "wights", "wights 2"]


async def test_a_family_is_rolled_and_a_horde_stays_small(table):
    table.dice.queue(7)
    assert "2 stone giants join" in await table.referee("fight add", monster="giant", count=2)
    assert "9,988 more" in await table.referee("fight add", monster="zombie", count=10_000)
    assert "4,000 zombies" in await table.referee("fight hit", group="zombies", kills=6_000)
    assert len(table.snapshot()[FIGHTS.at(table.game().scene).path]) < 3_000


async def test_the_largest_fight_fits_its_messages(table):
    await add_house_creatures(table, {"name": "x" * 80, "hd": 1, "morale": 7})
    for _ in range(20):
        said = await table.referee("fight add", monster="x" * 80, count=30, hidden=True)
    assert (await table.referee.read_all(said)).count("hidden") == 20
    assert "at most 20 groups" in await table.referee.is_refused("fight add", monster="orc", count=1)


async def test_bad_input_says_what_would_work(table):
    await table.referee("fight add", monster="orc", count=3)
    for command, options, words in [
        ("fight hit", {"kills": 4}, "/fight hit kills:3"),
        ("fight hit", {"kills": 0}, "from 1 to 3"),
        ("fight hit", {"damage": -1}, "from 1 to"),
        ("fight hit", {"kills": 1, "damage": 1}, "not both"),
        ("fight hit", {"damage": 1, "which": 4}, "Choose from 1, 2, 3"),
        ("fight hit", {"group": "ogre"}, "Choose orcs"),
        ("fight add", {"monster": "orc", "count": 0}, "from 1 to 10,000"),
        ("fight add", {"monster": "were", "count": 1}, "werewolf"),
        ("fight set", {}, "what to change"),
        ("fight set", {"score": 1}, "from 2 to 12"),
    ]:
        assert words in await table.referee.is_refused(command, **options)
    assert "referee" in await table.player.is_refused("fight hit")


@pytest.mark.parametrize("damage", [(b'"held_by":[0]', b'"held_by":[1]'), (b'"reserve":0', b'"reserve":-1')])
async def test_a_damaged_fight_is_refused_on_import(table, damage):
    await table.player("turn", undead="ghoul", level=4, count=2)
    export = await (await table.referee("campaign export")).file()
    compact = json.dumps(json.loads(export), separators=(",", ":")).encode()
    elsewhere = await table.add_channel("elsewhere")
    await table.referee("campaign start", where=elsewhere)
    file = ("campaign.json", compact.replace(*damage))
    assert "fight/0" in await table.referee.is_refused("campaign import", file=file, where=elsewhere)

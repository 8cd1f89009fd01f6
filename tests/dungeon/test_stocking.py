import re

from bot.play.atlas.dungeons import dungeons_in
from bot.play.material.catalogue import OWN_TABLES, ServedPlace, level_key
from bot.rules.grid import Coord
from bot.rules.material.own_tables import OwnRow, OwnTable
from tests.support.fights import add_house_creatures


async def test_a_room_needs_no_options_and_shows_its_sum(table):
    table.dice.queue(1, 7, 1, 4, 6)
    said = await table.referee("stock room")
    assert said.private
    assert said.text.splitlines() == [
        "**Room 1: 7 orcs**",
        "AC 6 · HD 1 · Move 9 · Morale 6 (8 led) · Att d6 · -1 to hit in daylight",
        "-# boggs: level 1 × 3.5 × 1d10 (7) = 24.5 points, for 7 orcs at 3.5",
        "-# Level 1 of The Dungeon · d6 (1), occupied on 1 or less (17%)",
    ]


async def test_next_room_keeps_the_place_and_method_across_a_restart(table):
    said = await table.referee("stock room", room="12a", level=2, method="arneson", dungeon="Tonisborg")
    await table.restart()
    table.dice.queue(2, 3, 1)
    said = await table.referee.press(said, "Next room")
    assert said.verdict.startswith("**Room 13:")
    assert "arneson: 15 × 1d10 (3) = 45 points" in said
    said = await table.referee("stock room")
    assert said.verdict.startswith("**Room 14:")
    assert "Level 2 of Tonisborg" in said


async def test_reroll_keeps_the_room_and_undo_restores_exactly(table, key):
    before = table.snapshot()
    table.dice.queue(6, 6)
    said = await table.referee("stock room")
    table.dice.queue(1, 7, 1, 4, 6)
    assert (await table.referee.press(said, "Reroll")).verdict == "**Room 1: 7 orcs**"
    assert list(key()) == ["1"]
    await table.referee("undo")
    assert table.snapshot() == before


async def test_settings_change_the_procedure(table):
    chosen = {
        "stocking-method": "1d10x15",
        "monster-costs": "chainmail",
        "occupancy": "tonisborg",
        "wildcard": "off",
        "dungeon-monsters": "any",
        "dressing": "off",
    }
    for option, value in chosen.items():
        await table.referee("campaign settings", option=option, value=value)
    table.dice.queue(1, 10, 4, 1, 6, 2, 6)
    assert "= 150 points, for 2 trolls at 75" in await table.referee("stock room", level=2)
    assert (await table.referee("stock room")).text.startswith("**Room 2: empty**\n-# ")


async def test_too_few_points_place_a_specimen(table):
    table.dice.queue(1, 6)
    said = await table.referee("stock room", points=10.5, monster="Trolls")
    assert said.verdict == "**Room 1: 1 very young troll**"
    assert "10 hp" in said
    assert "10.5 points, too few for a grown troll at 24" in said


async def test_what_else_the_points_would_buy_and_buying_it(table, stock):
    first = await stock(2)
    prices = await table.referee.press(first, "What else?")
    assert all(words in prices for words in ("12 goblins", "4 gnolls", "1 troll"))
    assert "balrog" not in prices
    assert (await table.referee.choose(prices, "goblins")).verdict == "**Room 1 now: 12 goblins**"
    assert "has changed" in await table.referee.press(first, "Start fight")


async def test_the_price_list_has_a_creature_of_bx_only_if_it_is_the_referees_own(table, stock):
    await add_house_creatures(table, {"name": "stirge", "hd": "1", "morale": 9})
    prices = await table.referee.press(await stock(2), "What else?")
    assert "stirges" in prices
    assert "bugbear" not in prices


async def test_stocking_over_a_room_asks_and_keeps_its_note_and_doors(table, stock, key):
    await stock(1), await stock(1)
    await table.referee("room link", room="1", to="2")
    await table.referee("room set", room="1", note="Altar")
    asked = await table.referee.is_refused("stock room", room="01", points=35, monster="gnoll")
    assert "5 gnolls" in (await table.referee.press(asked, "Stock over it")).verdict
    assert (key()["1"].note, len(key()["1"].exits)) == ("Altar", 1)
    await table.referee("room set", room="1", locked=True)
    assert not (await table.referee.is_refused("stock room", room="1")).buttons


async def test_stocking_over_a_level_asks_and_spares_locked_rooms(table, stock, key):
    await stock(1), await stock(2)
    await table.referee("room set", room="1", locked=True)
    before = key()
    asked = await table.referee.is_refused("stock level", level=1, rooms=4)
    assert "2 left as they were" in await table.referee.press(asked, "Only the new rooms")
    assert key().items() >= before.items()
    await table.referee.press(await table.referee("stock level", level=1, rooms=4), "Stock over them")
    assert key()["1"] == before["1"]
    assert key()["2"] != before["2"]


async def test_500_rooms_are_stocked_paged_and_filed(table, key):
    said = await table.referee("stock level", level=5, rooms=500)
    assert "500 rooms" in said.verdict
    assert re.findall(r"^## (\d+):", (await said.file()).decode(), re.MULTILINE) == [
        str(n) for n in range(1, 501)
    ]
    text = await table.referee.read_all(said)
    listed = re.findall(r"^\*\*(\d+)\*\* ", text, re.MULTILINE)
    for low, high in re.findall(r"(\d+)(?:–(\d+))?", re.sub(r"(?m)^(\*\*|-#).*", "", text)):
        listed += range(int(low), int(high or low) + 1)
    assert sorted(map(int, listed)) == list(range(1, 501))
    assert 200 < sum(room.occupied for room in key(5).values()) < 300
    assert (await table.referee.suggestions("room show", "room", "49"))[:2] == ["49", "490"]


async def test_points_now_and_creatures_on_entry(table):
    table.dice.queue(1, 4, 1, 6, 1, 10, 1, 6)
    said = await table.referee("stock level", level=3, rooms=2, first=21, creatures="on entry")
    assert "**21** 42 points to spend on entry" in said
    waiting = await table.referee.choose(said, "21:")
    assert "Reveal" not in waiting.buttons
    table.dice.queue(2)
    assert (await table.referee.press(waiting, "Enter")).verdict.startswith("**Room 21: 6 gnolls")
    assert (await table.referee("room enter", room="22", monster="ogre")).verdict.startswith(
        "**Room 22: 7 ogres"
    )
    assert "6 gnolls" in await table.referee("room enter", room="21")


async def test_dungeons_are_kept_apart_and_a_slip_founds_none(table, key):
    await table.referee("stock level", level=3, rooms=2, dungeon="Tonisborg", hex="3,4")
    assert "Level 1 of Barrow" in await table.referee("stock room", dungeon="Barrow")
    asked = await table.referee.is_refused("stock room", dungeon="Tonisbrog", level=3)
    await table.referee.press(asked, "Use Tonisborg")
    assert list(key(3, "Tonisborg")) == ["1", "2", "3"]
    assert [dungeon.name for dungeon in dungeons_in(table.game(), Coord(3, 4))] == ["Tonisborg"]
    assert await table.referee.suggestions("stock room", "dungeon") == ["Barrow", "Tonisborg"]


async def test_a_special_takes_an_empty_room_on_a_rolled_level(table, stock, key):
    await stock(1, level=4)
    table.dice.queue(6, 6)
    await table.referee("stock room")
    await stock(1, level=1)
    table.dice.queue(2, 1, 2, 1, 2, 3)
    said = await table.referee("stock special")
    assert said.verdict.startswith("**Room 2: 60 orcs")
    assert "Home base of the White Hand orcs" in said
    assert key(4)["2"].groups[0].led
    assert "A special trove" in await table.referee("stock special", kind="trove", level=4)
    assert key(4)["3"].hoard
    assert key(4)["3"].occupied


async def test_a_referees_table_serves_the_level(table):
    rows = (OwnRow(1, 1, ("3 wolves",)), OwnRow(2, 2, ("ogres",)), OwnRow(3, 3, ("A *talking* door",)))
    async with table.arranging() as game:
        game.put(OWN_TABLES.at("mine"), OwnTable(name="mine", dice="1d3", rows=rows))
        game.put(level_key("", 1), ServedPlace("mine", "level 1"))
    for row, words in enumerate(["**Room 1: 3 wolves**\nAC", "for 2 ogres at 15", r"A \*talking\* door"], 1):
        table.dice.queue(1, 10, 1, row, 6)
        assert words in await table.referee("stock room")


async def test_bad_stocking_is_refused(table):
    for command, options, cause in [
        ("stock room", {"level": 0}, "from 1 to 50"),
        ("stock room", {"monster": "jabberwock"}, "no creature"),
        ("stock room", {"points": 0}, "from 1 to"),
        ("stock room", {"points": 1_000_000, "monster": "orc"}, "at most 10,000"),
        ("stock room", {"room": "--"}, "a letter or a number"),
        ("stock level", {"level": 51, "rooms": 5}, "from 1 to 50"),
        ("stock level", {"level": 1, "rooms": 501}, "from 1 to 500"),
        ("stock level", {"level": 1, "rooms": 5, "hex": "north"}, "as a hex"),
        ("stock again", {}, "no emptied room"),
    ]:
        assert cause in await table.referee.is_refused(command, **options)

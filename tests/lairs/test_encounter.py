"""/encounter."""

from bot.play.atlas.documents import HEXES, SETTLEMENTS
from bot.play.atlas.new_hexes import IMPORTED_MAP, ImportedMap
from bot.play.situation.clock import pass_time
from bot.play.situation.place import PARTY
from bot.rules.atlas.settlements import Settlement
from bot.rules.lairs.lair import Band
from bot.rules.travel import Party
from tests.lairs.scenes import AT, add_neighbour, arrange, lairs_of, meet


async def test_the_reply_leads_with_what_how_many_how_far_and_in_what_mood(trolls):
    trolls.dice.queue(17, 80, 3, 3, 2, 3, 3, 4, 2, 2)
    said = await trolls.referee("encounter", hex="3,4")
    assert said.private
    assert said.text.split("\n") == [
        "**4 trolls, 120 yards away: hostile.** No surprise.",
        "AC 4 · HD 6+3 · Move 12 · Morale 10 (8 against fire) · Att d6 · "
        "Regains 3 hp a round · Gets up again unless burnt",
        "A band from a lair of 10: a ruined mill, 2 miles south of here.",
        "-# Hex 0304, hills · 1d20 (17) = 17, needed 17 (20%) · d100 = 80, 50% in lair"
        " · reaction 2d6 (2, 2) = 4",
    ]
    assert said.buttons == ["Reroll", "Reveal", "Start fight", "Evade", "Record result"]
    assert said.choices == ["Show lair", "Talk", "Offer a gift", "Overrule the reaction"]


async def test_a_failed_check_shows_what_was_needed_and_makes_no_lair(table):
    said = await table.referee("encounter", hex="0304", terrain="forest", roll=13)
    assert said.text == "**No encounter.**\nHex 0304, woods · 1d20 = 13 (entered), needed 14 (35%)"
    assert table.game().get(HEXES.at(AT)).lair_count is None


async def test_a_lair_is_still_in_its_hex_after_a_restart_and_is_met_again(table):
    table.dice.queue(1, 3)  # the hex holds one lair, and the humanoids are orcs
    assert "orc" in (await table.referee("encounter", hex="0304", terrain="open", roll=19)).verdict
    (before,) = lairs_of(table)
    await table.restart()
    assert f"{before.population} orcs" in await table.referee("lair list", hex="0304")
    again = await table.referee("encounter", hex="0304", roll=17)
    assert "orc" in again.verdict
    assert "Last met today" in again
    assert [(lair.id, lair.population, lair.bands) for lair in lairs_of(table)] == [
        (before.id, before.population, before.bands)
    ]


async def test_a_later_encounter_picks_among_uncleared_lairs_and_those_not_yet_rolled(table):
    await arrange(table, {"creature": "ogre", "population": 0, "bands": ()}, {}, lair_count=3)
    table.dice.queue(1, sides=2)
    assert "troll" in (await table.referee("encounter", hex="0304", roll=19)).verdict
    table.dice.queue(2, 5)
    assert "gnoll" in (await table.referee("encounter", hex="0304", roll=19)).verdict
    for _ in range(6):
        await table.referee("encounter", hex="0304", force=True)
    assert [lair.creature for lair in lairs_of(table)] == ["ogre", "troll", "gnoll"]


async def test_a_named_creature_uses_its_lair_or_is_given_one_past_the_hexs_number(trolls):
    await trolls.referee("encounter", hex="0304", monster="Trolls")
    await trolls.referee("encounter", hex="0304", monster="dragon")
    await trolls.referee("encounter", hex="0304", monster="dragon")
    troll, dragon = lairs_of(trolls)
    assert (troll.meetings, dragon.meetings) == (1, 2)
    assert dragon.creature.endswith(" dragon")
    assert dragon.hit_dice


async def test_with_no_hex_they_are_wanderers_and_nothing_is_stored(table):
    before = table.snapshot()
    said = await table.referee("encounter", terrain="swamp", force=True)
    assert "Wanderers" in said
    assert said.buttons == ["Reroll", "Reveal", "Start fight", "Evade", "Record result"]
    assert "hill giant" in await table.referee("encounter", monster="hill giant")
    assert table.snapshot() == before


async def test_a_hex_with_no_lairs_left_gives_wanderers(trolls):
    await trolls.referee("lair clear", hex="0304")
    before = trolls.snapshot()
    assert "Wanderers" in await trolls.referee("encounter", hex="0304", force=True)
    assert trolls.snapshot() == before


async def test_with_nothing_to_go_on_it_asks_for_the_ground(table):
    question = await table.referee.is_refused("encounter")
    table.dice.queue(10)
    assert "Swamp · 1d20 (10) = 10, needed 11 (50%)" in await table.referee.press(question, "Swamp")


async def test_it_defaults_to_the_partys_hex_and_a_typed_terrain_changes_only_the_column(trolls):
    async with trolls.arranging() as game:
        game.put(PARTY.at(), Party(at=AT))
    assert "Hex 0304, hills ·" in await trolls.referee("encounter", roll=1)
    said = await trolls.referee("encounter", terrain="river", roll=1)
    assert "hills, checked as river" in said
    assert "needed 14" in said


async def test_an_imported_map_is_asked_about_an_unknown_hex(table):
    async with table.arranging() as game:
        game.put(IMPORTED_MAP.at(), ImportedMap())
    question = await table.referee.is_refused("encounter", hex="0909", monster="ogre")
    assert "Hex 0909, desert" in await table.referee.press(question, "Desert")


async def test_the_1974_tables_are_an_option(table):
    await table.referee("campaign settings", option="encounters", value="1974")
    assert "needed 5 (33%)" in await table.referee("encounter", terrain="woods", roll=4)
    table.dice.queue(2, 3)
    assert "ghoul" in (await table.referee("encounter", terrain="city", roll=6)).verdict
    await table.referee.is_refused("encounter", terrain="woods", roll=7)


async def test_meeting_a_lair_again_says_when_and_what_it_lost(trolls):
    await trolls.referee.press(await meet(trolls), "Record result", killed="3")
    async with trolls.arranging() as game:
        pass_time(game, 12, "search")
    said = await meet(trolls)
    assert said.verdict.startswith("**1 troll,")
    assert "Last met 12 days ago, and lost 3." in said
    assert "Last met today, and lost none." in await meet(trolls)


async def test_a_band_on_a_hostile_lair_goes_home_and_arrives_just_after(table):
    await arrange(table)
    await add_neighbour(table, "hostile", creature="ogre", plot=27, bands=())
    assert "4 more will come home just after this." in await meet(table, at_home=True)
    assert "straggler" in await meet(table)


async def test_a_band_stays_on_a_peaceable_lair(table):
    await arrange(table)
    await add_neighbour(table, "peaceable", creature="ogre", plot=27, bands=())
    assert (await meet(table)).verdict.startswith("**4 trolls")
    assert lairs_of(table)[0].bands == (Band(4, 2, "north", 1),)


async def test_a_castles_master_counts_as_one_more_lair(trolls):
    async with trolls.arranging() as game:
        game.put(SETTLEMENTS.at(AT), Settlement(at=AT, kind="castle", name="Greywall"))
    met = [await trolls.referee("encounter", hex="0304", force=True) for _ in range(10)]
    masters = [said for said in met if "Demands" in said]
    lairs = [said for said in met if "Nearby: the castle of Greywall" in said]
    assert masters
    assert lairs
    assert len(masters) + len(lairs) == len(met)


async def test_reroll_takes_back_the_lair_and_refuses_once_revealed(table):
    first = await table.referee("encounter", hex="0304", force=True)
    (made,) = lairs_of(table)
    await table.referee.press(first, "Show lair")
    second = await table.referee.press(first, "Reroll")
    (remade,) = lairs_of(table)
    assert remade.id != made.id
    await table.referee.press(second, "Reveal")
    before = table.snapshot()
    assert "revealed" in await table.referee.press(second, "Reroll")
    assert table.snapshot() == before


async def test_undo_restores_exactly_and_channels_do_not_mix(trolls):
    before, other = trolls.snapshot(), await trolls.add_channel("other")
    await trolls.referee("campaign start", where=other)
    assert "no lairs" in await trolls.referee("lair list", where=other)
    await meet(trolls)
    await trolls.referee("encounter", hex="0909", force=True)
    await trolls.referee("undo")
    await trolls.referee("undo")
    assert trolls.snapshot() == before


async def test_evasion_asks_the_partys_size_only_if_it_is_unknown(trolls):
    trolls.dice.queue(100, 3, 3)
    said = await trolls.referee("encounter", hex="0304", monster="troll")
    question = await trolls.referee.press(said, "Evade")
    trolls.dice.queue(50)
    tried = await trolls.referee.press(question, "4-9")
    assert tried.text.startswith("**The party gets away.**\nd100 = 50, needed 50 or less (50%)")
    assert (await trolls.referee.press(tried, "Reveal")).text == "**The party gets away.**"
    async with trolls.arranging() as game:
        game.put(PARTY.at(), Party(size=5, speed=6))
    trolls.dice.queue(100, 3, 3)
    said = await trolls.referee("encounter", hex="0304", monster="troll")
    trolls.dice.queue(26)
    assert "cannot get away.**\nd100 = 26, needed 25" in await trolls.referee.press(said, "Evade")


async def test_bad_input_is_refused_and_changes_nothing(table):
    for options, cause in [
        ({"hex": "nowhere"}, "as a hex"),
        ({"hex": "0304", "terrain": "lava"}, "no terrain"),
        ({"hex": "0304", "roll": 21}, "1 to 20"),
        ({"hex": "0304", "roll": 5, "force": True}, "leave out roll"),
        ({"hex": "0304", "monster": "jabberwock"}, "no creature"),
        ({"hex": "0304", "monster": "were"}, "werewolf"),
    ]:
        assert cause in await table.referee.is_refused("encounter", **options)

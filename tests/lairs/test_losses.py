"""Fights and Record result come off a lair's numbers."""

from bot.rules.lairs.lair import Retinue
from bot.rules.treasure.hoards import Hoard
from tests.lairs.scenes import arrange, lairs_of, meet


def numbers(table):
    (lair,) = lairs_of(table)
    return lair.population, [band.size for band in lair.bands]


async def kill(table, kills, **options):
    table.dice.queue(1, 1, sides=6)  # any morale check holds
    await table.referee("fight hit", kills=kills, **options)
    table.dice.by_sides.clear()


async def test_record_result_takes_the_dead_off_and_sends_the_broken_home(trolls):
    met = await meet(trolls)
    said = await trolls.referee.press(met, "Record result", killed="1", fled="rest")
    assert said.text.split("\n") == [
        "**Recorded: 1 troll killed, 3 trolls fled.**",
        "They run for their lair, a ruined mill, 2 miles south (6 trolls).",
        "Lair 0304/1 has 9 trolls left of 10, with 9 at home.",
    ]
    assert numbers(trolls) == (9, [])
    assert "counted already" in await trolls.referee.press(met, "Record result", killed="1")
    assert numbers(trolls) == (9, [])
    await trolls.referee.undo()
    assert numbers(trolls) == (10, [4])


async def test_a_lair_can_be_wiped_out_and_looted(table):
    await arrange(table, {"bands": (), "prisoners": 2, "retinue": Retinue("leaders", "ogre", 2)})
    met = await meet(table, at_home=True)
    assert met.verdict.startswith("**10 trolls with 2 ogres at their lair")
    said = await table.referee.press(met, "Record result", killed="all", looted=True)
    assert said.verdict == "**Recorded: 10 trolls and 2 ogres killed, treasure looted.**"
    assert all(words in said for words in ("is cleared", "2 prisoners freed", "7,777 gp"))
    assert "7,777 gp" in await table.referee.press(said, "Reveal")
    assert "7,777" not in await table.referee("lair show")


async def test_a_result_that_cannot_be_is_refused_and_may_be_given_again(trolls):
    met = await meet(trolls, at_home=True)
    before = trolls.snapshot()
    for form, cause in [
        ({"killed": "7"}, "from 0 to 6"),
        ({"killed": "4", "fled": "3"}, "from 0 to 2"),
        ({"killed": "-1"}, "cannot read"),
        ({"killed": "²"}, "cannot read"),
        ({}, "records nothing"),
    ]:
        assert cause in await trolls.referee.press(met, "Record result", **form)
        assert trolls.snapshot() == before
    await trolls.restart()
    await trolls.referee.press(met, "Record result", killed="6")
    assert numbers(trolls) == (4, [])


async def test_a_fights_losses_come_off_the_band_and_the_broken_run_for_home(trolls):
    fight = await trolls.referee.press(await meet(trolls), "Start fight")
    assert fight.verdict.startswith("**4 trolls")
    await kill(trolls, 1)
    assert numbers(trolls) == (9, [3])
    broken = await trolls.referee("morale", roll=12)
    assert "their lair, a ruined mill, 2 miles south" in broken
    assert numbers(trolls) == (9, [])
    assert "troll" not in trolls.seen_by(trolls.player).lower()


async def test_leaders_fight_beside_their_lair_and_are_lost_from_it(table):
    await arrange(table, {"retinue": Retinue("leaders", "ogre", 2)})
    await table.referee.press(await meet(table, at_home=True), "Start fight")
    await kill(table, 1, group="ogres")
    (lair,) = lairs_of(table)
    assert (lair.population, lair.retinue.count) == (10, 1)


async def test_record_result_after_a_fight_takes_only_what_the_fight_did_not(trolls):
    met = await meet(trolls)
    await trolls.referee.press(met, "Start fight")
    await kill(trolls, 2)
    assert "2 of those had been counted already" in await trolls.referee.press(
        met, "Record result", killed="3"
    )
    assert numbers(trolls) == (7, [1])


async def test_a_fight_after_record_result_has_only_the_survivors(trolls):
    met = await meet(trolls)
    await trolls.referee.press(met, "Record result", killed="2")
    assert "**2 trolls join" in await trolls.referee.press(met, "Start fight")
    assert numbers(trolls) == (8, [2])
    await kill(trolls, 1)
    assert numbers(trolls) == (7, [1])


async def test_each_meeting_has_losses_of_its_own(trolls):
    for _ in range(2):
        await trolls.referee.press(await meet(trolls), "Record result", killed="1")
    assert numbers(trolls) == (8, [2])


async def test_a_fight_shrinks_with_its_lair(trolls):
    await trolls.referee.press(await meet(trolls), "Start fight")
    await trolls.referee("lair set", population=2)
    assert "**2 trolls**" in await trolls.referee("status")
    await kill(trolls, 2)
    assert lairs_of(trolls)[0].cleared


async def test_a_lair_can_be_approached_and_looted_from_its_own_page(table):
    await arrange(table, {"prisoners": 2, "hoard": Hoard(gold=600, value=600, magic=("a cursed sword",))})
    await table.referee("party", size=6)
    shown, again = await table.referee("lair show"), await table.referee("lair show")
    met = await table.referee.press(shown, "Approach")
    assert met.verdict.startswith("**6 trolls at their lair")
    await table.referee.press(met, "Reveal")
    await table.referee.press(met, "Start fight")
    assert "6 trolls" in await table.player("status")
    loot = await table.referee.press(shown, "Loot")
    assert all(words in loot for words in ("600 gp", "2 prisoners freed", "cursed", "100 each for 6"))
    assert "600 gp and 1 unidentified item" in await table.referee.press(loot, "Reveal")
    assert "cursed" not in table.seen_by(table.player)
    assert "already looted" in await table.referee.press(again, "Loot")
    await table.referee("lair clear")
    assert "nobody is at home" in await table.referee.press(again, "Approach")

import re

from bot.play.situation.clock import today


async def test_exploring_stops_at_wanderers_who_can_be_revealed_and_fought(table):
    table.dice.queue(1, 6, 2, 1, 4, 6, 6, 1, 2)
    said = await table.referee("explore", turns=5, level=2)
    assert said.private
    assert said.verdict.startswith("**Wanderers: 4 orcs, 30 ft away")
    assert "d6 (1, 6), monsters on a 6 (17%)" in said
    seen = await table.referee.press(said, "Reveal")
    assert (seen.verdict, "2 turns pass" in seen) == ("**You see 4 orcs, 30 ft away.**", True)
    assert "4 orcs" in await table.referee.press(said, "Start fight")
    await table.referee("fight end")
    table.dice.queue(1, 2, 3)
    assert "3 turns pass, and nothing comes" in await table.referee.press(said, "Go on: 3 turns")


async def test_turns_add_up_to_a_day(table):
    table.dice.queue(*[1] * 144)
    for turns, day in [(100, 0), (43, 0), (1, 1)]:
        await table.referee("explore", turns=turns)
        assert today(table.game()) == day
    assert "from 1 to 144" in await table.referee.is_refused("explore", turns=0)


async def test_anyones_torch_lasts_six_turns(table):
    lit = await table.player("torch", bearer="*Bob")
    assert lit.text == r"**\*Bob lights a torch.** It lasts 6 turns."
    assert not lit.private
    table.dice.queue(*[1] * 6)
    await table.referee("explore", turns=5)
    assert "Bob's torch, 1 turn left" in await table.player("status")
    assert "Bob's torch has burnt out. No light is burning." in await table.referee("explore")
    assert "out already" in await table.player.press(lit, "Put it out")


async def test_a_torch_can_be_put_out_with_no_referee(fresh_table):
    first = await fresh_table.player("torch")
    await fresh_table.player("torch", bearer="Bob")
    said = await fresh_table.player.press(first, "Put it out")
    assert said.text == "**Cleo puts out a torch.**\nStill burning: Bob's torch, 6 turns left"


async def test_a_real_time_torch_lasts_an_hour_and_the_dark_is_checked_every_round(table):
    await table.referee("campaign settings", option="dungeon-time", value="shadowdark")
    lit = await table.player("torch")
    ends = int(re.search(r"<t:(\d+):R>", lit.text)[1])
    assert abs(ends - lit.message.message.created_at.timestamp() - 3_600) <= 2
    assert "unsafe: next check in 1 turn" in await table.referee("explore", turns=2)
    table.dice.queue(6, 5, 4, 3, 2, 6)
    assert "unsafe: d6 (6), monsters on a 1" in await table.referee("explore")
    await table.referee("explore", turns=2, danger="risky")
    assert "risky: d6 (4, 3)" in await table.referee("explore", turns=4)
    await table.wait(3_600)
    assert "The last light has burnt out" in await table.player("status")
    assert "in the dark: d6 (2, 6)" in await table.referee("explore", turns=2)


async def test_torches_burn_down_above_ground_too(table):
    await table.referee("world advance", days=1)
    for _ in range(2):
        await table.player("torch")
    assert "2 torches, 6 turns left" in await table.player("status")
    assert "2 torches have burnt out" in await table.referee("world advance", days=30)
    assert "torch" not in await table.player("status")

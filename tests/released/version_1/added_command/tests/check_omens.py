from fractions import Fraction

from bot.rules.omens import OMENS
from tests.support.dice import exact_odds, scripted


def test_the_rule(book):
    assert book[OMENS].roll(scripted(2)) == "A raven"
    assert exact_odds(book[OMENS].roll)["A raven"] == Fraction(2, 3)


async def test_the_command_and_all_that_comes_with_it(table):
    referee, player = table.referee, table.player
    assert "referee" in await player.is_refused("omen")
    table.dice.queue(1, 6)
    omen = await referee.press(await referee("omen"), "Reroll")
    assert (omen.private, omen.text) == (True, r"**A \*red\* moon**")

    await referee.press(omen, "Heed", words="Blood")
    await referee.press(await referee.choose(omen, "comet"), "Forget it")
    assert "Heeded: A comet" in await player("status")
    await referee("undo")
    assert "Heeded: Blood" in await player("status")
    assert "Blood" in await player("log")
    assert "reads one" in await player("help", topic="omens")

    export = await (await referee("campaign export")).file()
    elsewhere = await table.add_channel("elsewhere")
    await referee("campaign start", where=elsewhere)
    await referee("campaign import", file=("campaign.json", export), where=elsewhere)
    assert table.snapshot(elsewhere) == table.snapshot()

    await referee("table import", file=("omens.txt", b"1-6 A black dog\n"))
    assert "A black dog" in await referee("omen")
    await referee("campaign settings", option="omens", value="off")
    assert "silent" in await referee.is_refused("omen")

"""The inn, hirelings and their pay, and the party's house."""

import re

import pytest

from bot.play.party.haul import haul_of
from bot.play.situation.clock import today
from bot.rules import limits
from tests.fight.support import face
from tests.party.support import errand, from_sheet, give_character, in_town, roster, things_of


async def hire(table, place=0):
    inn = await errand(table.player, "Inn")
    return await table.player.choose(inn, [each for each in inn.choices if each.startswith("Hire")][place])


def hirelings(table):
    return [each for each in roster(table).values() if each.hireling]


async def test_a_player_rests_the_party_once_for_each_press(table):
    await in_town(table)
    await give_character(table.player, "Odo", lost=9)
    inn = await errand(table.player, "Inn")
    answers = [await table.player.press(inn, label) for label in ("Rest a week", "Rest a night")]
    assert ([each.private for each in answers], today(table.game()), roster(table)["Odo"].lost) == (
        [False, True],
        7,
        3,
    )
    stranger = await table.add_person("Bran")
    assert (await stranger.press(await errand(stranger, "Inn"), "Rest a night")).private


async def test_a_rolled_characters_hireling_is_rolled_too_and_is_paid_monthly_or_leaves(table):
    await in_town(table)
    await give_character(table.player, "Odo", gold=100)
    await hire(table)
    (tom,) = hirelings(table)
    assert (tom.kept, bool(tom.things), roster(table)["Odo"].gold, tom.gold) == (
        True,
        True,
        100 - tom.wage,
        tom.wage,
    )
    await table.referee("world advance", days=61)
    assert roster(table)["Odo"].gold == 100 - 3 * tom.wage
    await table.referee("haul", add="a mirror")
    await table.player.press(await table.player.choose(await table.player("haul"), "Mirror"), tom.name)
    await table.player("character set", name="Odo", gold=0)
    assert "leaves" in await table.referee("world advance", days=30)
    assert (hirelings(table), [each.name for each in haul_of(table.game()).stored]) == ([], ["mirror"])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"gold": 0}, "has 0"), ({"gold": 99, "abilities": (9, 9, 9, 9, 9, 3)}, "allows 1 hireling")],
)
async def test_hiring_needs_gold_and_charisma(table, fields, cause):
    await in_town(table)
    await give_character(table.player, "Odo", **fields)
    await hire(table)
    assert cause in await hire(table)
    assert len(hirelings(table)) == bool(fields["gold"])


async def test_nobody_is_offered_for_hire_while_the_roster_is_full(table, monkeypatch):
    async def offers():
        inn = await errand(table.player, "Inn")
        return inn, [each for each in inn.choices if each.startswith("Hire")]

    monkeypatch.setattr(limits, "ROSTER_NAMES", 2)
    await in_town(table)
    await give_character(table.player, "Odo", gold=100)
    earlier, offered = await offers()
    await give_character(table.player, "Bran")
    assert "at most 2 names" in await table.player.choose(earlier, offered[0])
    assert ((await offers())[1], hirelings(table)) == ([], [])
    await table.player("character remove", name="Bran")
    assert (await offers())[1] == offered


async def test_in_bx_a_hirelings_morale_is_by_their_employers_charisma(table):
    await table.referee("campaign settings", option="classes", value="bx")
    await in_town(table)
    await give_character(table.player, "Odo", gold=99, abilities=(9, 9, 9, 9, 9, 16))
    await hire(table)
    assert hirelings(table)[0].score == 9
    assert "morale" not in table.seen_by(table.player).partition("joins the party,")[2]


async def test_a_round_of_drinks_buys_a_rumour_whose_truth_is_the_referees(table):
    await table.referee("world create")
    await give_character(table.player, "Odo", gold=100)
    inn = await errand(table.player, "Inn")
    heard = await table.player.press(inn, label := next(each for each in inn.buttons if "round" in each))
    assert (heard.private, f"{100 - roster(table)['Odo'].gold} gp" in label) == (False, True)
    assert re.search("True|False|Twisted", (await table.referee.press(heard, "Referee")).text)
    assert not re.search("True:|False:|Twisted:", table.seen_by(table.player))


async def test_with_no_news_the_round_is_not_paid_for(table):
    await give_character(table.player, "Odo", gold=100)
    inn = await from_sheet(table.player, "Inn")
    assert (await table.player.press(inn, inn.buttons[2])).private
    assert roster(table)["Odo"].gold == 100


async def test_the_dead_are_remembered_with_what_killed_them(table):
    await in_town(table)
    await give_character(table.player, "Odo", hit_points=1)
    panel, _ = await face(table, "ogre", 1)
    table.dice.queue(20, 3)
    await table.referee.press((await table.referee.press(panel, "Play the round")).earlier[0], "Dead")
    await table.referee("world advance", days=3)
    assert "**Odo** · fighter 1 · killed by an ogre 3 days ago" in await errand(table.player, "Inn")


async def test_a_house_is_bought_once_and_its_strongbox_outlasts_the_party(table):
    await in_town(table)
    await give_character(table.player, "Odo", "fighter", "mirror", gold=2_500)
    asked = [await table.player.choose(await errand(table.player, "Inn"), "Buy a house") for _ in range(2)]
    bought, again = [await table.player.press(each, "Buy it") for each in asked]
    box = await table.player.press(bought, "Strongbox")
    await table.player.press(box, "Put in gold", amount="all")
    await table.player.choose(box, "Mirror")
    await table.player("character set", name="Odo", dead=True)
    await give_character(bran := await table.add_person("Bran"), "Pip")
    box = await bran.press(await errand(bran, "Inn"), "Strongbox")
    await bran.press(box, "Take out gold", amount="400")
    await bran.choose(box, "Mirror")
    assert (again.private, roster(table)["Pip"].gold, things_of(table, "Pip")) == (True, 400, {"mirror": 1})
    assert "has 100 gp" in await bran.press(box, "Take out gold", amount="400")

"""A panel that is edited in place is safe under a thumb."""

import random

import pytest

PUBLIC = {"Reveal", "Bring into sight", "Next round"}


def positions(said):
    return [item["label"] for item in said.message.components[0]["components"] if "label" in item]


async def test_two_taps_are_two_dead_orcs(table):
    await table.referee("fight add", monster="orc", count=8)
    panel = await table.referee("fight add", monster="ogre", count=1, hidden=True)
    table.dice.queue(1, 1)
    after = await table.referee.press(panel, positions(panel)[0])
    assert "**6 orcs** · 2 killed" in await table.referee.press(after, positions(after)[0])
    assert "ogre" not in table.seen_by(table.player)


async def test_a_tap_too_many_falls_on_nobody_else(table):
    await table.referee("fight add", monster="zombie", count=1)
    felled = await table.referee.press(
        await table.referee("fight add", monster="ogre", count=2), "Kill one: zombie"
    )
    assert (positions(felled)[0], "Kill one" in felled.buttons) == ("Kill one", False)
    assert "1 ogre killed" in await table.referee.choose(felled, "Kill one: ogres")


async def test_reroll_keeps_its_position_whatever_is_rolled(table):
    table.dice.queue(1)
    nothing = await table.referee("encounter", terrain="woods")
    table.dice.queue(20)
    something = await table.referee.press(nothing, "Reroll")
    assert "Reveal" in something.buttons
    assert positions(nothing)[0] == positions(something)[0] == "Reroll"


@pytest.mark.parametrize("seed", range(3))
async def test_no_button_moves_and_none_that_is_public_slides_under_the_finger(table, seed):
    pick = random.Random(seed)
    for monster in ("orc", "ogre", "goblin", "wight", "troll"):
        panel = await table.referee(
            "fight add", monster=monster, count=pick.randint(1, 4), hidden=pick.random() < 0.4
        )
    while moves := [
        each
        for each in (*panel.buttons, *panel.choices)
        if each.startswith(("Kill one", "Hide", "In sight", "Corner"))
    ]:
        before, label = positions(panel), pick.choice(moves + [each for each in moves if "Kill" in each] * 4)
        panel = await table.referee.press(panel, label)
        after = positions(panel)
        assert len(after) <= 5
        assert sum("options" in item for item in panel.components) <= 2
        assert all(before.index(each) == after.index(each) for each in set(before) & set(after))
        assert label not in before or after[before.index(label)] not in PUBLIC
    assert "The fight is over" in panel

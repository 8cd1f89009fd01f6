"""Where the players lead, a move that the referee has typed waits for its Reveal."""

from tests.players.support import card, in_the_cellar, lead, put
from tests.world.scenes import place_party


async def test_a_command_with_options_still_waits_for_reveal(inside):
    count = len(inside.posted())
    step = await inside.referee("room enter", room="3")
    assert len(inside.posted()) == count
    await inside.referee.press(step, "Reveal")
    assert "Stairs down" in card(inside).moves


async def test_a_reveal_and_the_card_that_it_brings_say_each_thing_once(inside):
    await put(inside, "2", "ogre", 3)
    inside.dice.queue(6, 6, 1, 1, 1, 1)
    said = await inside.referee.press(await inside.referee("room enter", room="2"), "Reveal")
    assert [said.text.count(each) for each in ("3 ogres", "Puddle 2", "ready to attack")] == [1, 1, 1]
    assert "Fight" in said.buttons


async def test_a_reveal_of_a_journey_names_the_hex_once(table):
    await place_party(table)
    await lead(table)
    said = await table.referee.press(await table.referee("travel", to="north"), "Reveal")
    assert (said.text.count("**The party"), "Referee" in said.buttons) == (1, True)


async def test_the_reveal_of_something_else_does_not_give_away_where_the_party_has_come_to(inside):
    earlier = await inside.referee("room enter", room="2")
    await put(inside, "3", "ogre", 3)
    later = await inside.referee("room enter", room="3")
    said = await inside.referee.press(earlier, "Reveal")
    assert ("ogres" in said, "Fight" in said.buttons) == (False, False)
    assert "Fight" in (await inside.referee.press(later, "Reveal")).buttons


async def test_the_card_waits_for_the_reveal_of_a_place_that_the_referee_typed(table):
    await in_the_cellar(table)
    moved = await table.referee("party", hex="0909")
    waiting = await table.player("status")
    assert ("waits for the referee" in waiting, "North" in waiting.moves) == (True, False)
    await table.referee.press(moved, "Reveal")
    assert "North" in (await table.player("status")).moves


async def test_a_move_that_was_rerolled_is_revealed_with_its_card(table):
    await place_party(table)
    await lead(table)
    said = await table.referee("travel", to="north")
    for _ in range(3):
        said = await table.referee.press(said, "Reroll")
    assert "Referee" in (await table.referee.press(said, "Reveal")).buttons


async def test_after_an_undo_the_reveal_of_the_move_before_brings_the_card(inside):
    meant = await inside.referee("room enter", room="2")
    await inside.referee("room enter", room="3")
    await inside.referee.undo()
    said = await inside.referee.press(meant, "Reveal")
    assert (said.text.count("Puddle 2"), "West door" in said.buttons) == (1, True)

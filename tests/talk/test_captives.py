"""Captives are questioned once, and then released or handed over."""

import pytest

from bot.play.atlas.documents import KNOWN_LAIRS
from bot.play.ledger import captives_of
from bot.play.talk import facing_now, regard_of
from bot.rules.dungeon.rooms import Trap
from tests.dungeon.support import change
from tests.players.support import card, in_the_cellar, meet, move, put
from tests.world.scenes import HERE, add_lair

PIT = Trap("a pit", "", "The floor tips under {who}", "1d6", "stone")


def held(table):
    return [(each.foes.creature, each.foes.count) for each in captives_of(table.game())]


async def capture(table, number):
    """Have the referee record that some of those met were taken."""
    status = await table.referee("status")
    await table.referee.press(status, "Record result", captured=str(number))
    return await table.player("status")


@pytest.fixture
async def inside(table):
    await in_the_cellar(table)
    return table


async def test_those_who_surrender_are_on_the_card_and_tell_one_true_thing(inside):
    await change(inside, "3", trap=PIT)
    await meet(inside, "orc", 3)
    await move(inside, "Fight", 6, 1)
    await inside.referee("fight set", group="orcs", cornered=True)
    await inside.referee.press(await inside.referee("morale", who="orcs", roll=12), "Reveal")
    assert held(inside) == [("orc", 3)]
    said = await inside.player.press(await inside.player("status"), "Question")
    assert ("a pit" in said, "Question" in said.moves) == (True, False)
    assert "Release" not in (await move(inside, "Release")).moves
    assert held(inside) == []


async def test_captives_tell_of_their_friends(inside):
    await put(inside, "3", "orc", 9)
    await meet(inside, "orc", 3)
    assert "9 orcs" in await inside.player.press(await capture(inside, 3), "Question")


async def test_a_beast_is_not_questioned(inside):
    await meet(inside, "wolf", 2)
    moves = (await capture(inside, 2)).moves
    assert ("Release" in moves, "Question" in moves) == (True, False)


async def test_an_undo_gives_captives_back(inside):
    await meet(inside, "orc", 3)
    await capture(inside, 3)
    await inside.referee.undo()
    assert held(inside) == []


async def test_to_release_them_betters_their_fellows_attitude(table):
    await in_the_cellar(table)
    await meet(table, "orc", 3)
    await capture(table, 1)
    assert regard_of(table.game(), facing_now(table.game())).stance == "hostile"
    await table.referee.press(await table.referee("status"), "Release")
    assert regard_of(table.game(), facing_now(table.game())).stance == "uncertain"
    assert "Leave them" in card(table).moves


async def test_outdoors_they_tell_where_home_is_and_in_town_are_handed_over(table):
    lair = await add_lair(table, "orc", 60)
    await table.referee("party", hex=str(HERE))
    for _ in range(20):
        met = await table.referee("encounter", monster="orc")
        if "A band from" in met:
            break
    await table.referee.press(met, "Record result", captured="1")
    told = await table.referee.press(await table.referee("status"), "Question")
    assert ("59 orcs" in told, table.game().get(KNOWN_LAIRS.at(HERE, lair.plot))) == (True, None)
    await table.referee.press(told, "Reveal")
    assert table.game().get(KNOWN_LAIRS.at(HERE, lair.plot))
    await table.referee("hex set", hex=str(HERE), place="village")
    status = await table.referee("status")
    assert "Release" not in status.moves
    await table.referee.press(status, "Hand them over")
    assert held(table) == []


async def test_a_night_in_town_hands_them_over(table):
    await table.referee("world create")
    await table.referee.press(
        await table.referee("encounter", monster="orc", terrain="city"), "Record result", captured="1 orc"
    )
    assert held(table) == [("orc", 1)]
    await table.referee("world advance", days=1)
    assert held(table) == []


async def test_those_taken_out_of_sight_or_under_a_description_keep_their_secret(inside):
    await inside.referee("fight add", monster="troll", count=2, hidden=True)
    await inside.referee("fight set", group="trolls", cornered=True)
    await inside.referee("morale", who="trolls", roll=12)
    assert held(inside) == []
    await inside.referee("fight add", monster="ogre", count=2, description="big shapes")
    await inside.referee("fight set", group="ogres", cornered=True)
    await inside.referee.press(await inside.referee("morale", who="ogres", roll=12), "Reveal")
    await inside.player.press(await inside.player("status"), "Question")
    assert "big shapes" in card(inside)
    assert not any(kind in inside.seen_by(inside.player) for kind in ("troll", "ogre"))

"""Those who are down, the dead, and a party that has lost."""

import pytest

from bot.play.dungeon.crawl import Crawl
from bot.play.fight.state import current_fight
from bot.play.party.haul import haul_of
from bot.rules.dungeon.rooms import Trap
from tests.fight.support import enlist, experience, face, foes, newest_card, panel_now
from tests.party.support import bring_home, roster


@pytest.fixture
async def won(table, odo):
    """The last card of a fight that was won with Mira down."""
    await enlist(await table.add_person("Mira"), "Mira", "magic-user", hp=4)
    await face(table, "zombie", 1)
    await table.referee("character set", name="Mira", hp=0)
    return await table.player("attack", roll=20, damage="8")


def fate(table, name="Mira"):
    return roster(table)[name].left, roster(table)[name].dead


@pytest.mark.parametrize(("face_", "after"), [(9, (1, False)), (8, (0, True))])
async def test_tending_is_a_save_against_death_at_four_better(table, won, face_, after):
    table.dice.queue(face_)
    card = await table.referee.press(won, "Tend")
    assert (fate(table), card.message.id, "Tend" in card.buttons) == (after, won.message.id, False)


async def test_the_fallen_can_be_healed_or_buried_from_status_and_the_card_follows(table, won):
    status = await table.referee("status")
    await table.referee.press(status, "Heal", amount="3")
    assert (fate(table), "3/4 hp" in newest_card(table)) == ((3, False), True)
    assert "already" in await table.referee.press(status, "Dead")
    await table.referee.undo()
    await table.referee.press(await table.referee("status"), "Dead")
    assert (fate(table), roster(table)["Mira"].died_on) == ((0, True), 0)


async def test_another_player_cannot_decide_it(table, won):
    assert (await table.player.press(won, "Dead")).private
    assert fate(table) == (0, False)


async def test_of_several_it_asks_who(table, won):
    await table.referee("character set", name="Odo", hp=0)
    asked = await table.referee.press(await table.referee("status"), "Dead")
    await table.referee.press(asked, "Mira")
    assert (fate(table), fate(table, "Odo")) == ((0, True), (0, False))


async def test_go_home_asks_about_anyone_still_down_and_the_dead_take_no_share(table, odo):
    await enlist(table.player, "Mira", hp=4)
    await table.player("character set", name="Mira", hp=0)
    asked = await bring_home(table, 100)
    assert (asked.private, haul_of(table.game()).gold) == (True, 100)
    await table.referee.press(await table.referee.press(asked, "Dead"), "Go home")
    assert [each.experience for each in roster(table).values()] == [100, 0]


async def test_a_trap_that_fells_someone_offers_their_tending_and_time_does_not_heal_them(table, odo):
    await table.referee.press(await table.referee("room set", room="1", note="Bare"), "Add it to the key")
    await table.referee("dungeon enter")
    async with table.arranging() as game:
        Crawl(game).spring(Trap("a pit", "", "", "30", None))
    assert roster(table)["Odo"].felled_by == "a trap"
    assert "Tend" in (await table.referee("dungeon enter")).buttons
    await table.referee("world advance", days=10)
    assert fate(table, "Odo") == (0, False)


async def test_a_party_that_flees_carries_them(table, odo):
    await enlist(table.player, "Mira", hp=4)
    await face(table, "zombie", 2)
    await table.referee("character set", name="Mira", hp=0)
    ran = await table.referee.choose(await panel_now(table), "Flee")
    assert "carry Mira" in ran
    assert "Tend" in ran.buttons


@pytest.mark.parametrize("word", ["dead", "Killed"])
async def test_the_condition_dead_is_death(table, odo, word):
    await enlist(table.player, "Mira")
    await face(table, "zombie", 3)
    await table.referee("fight set", group="Odo", condition=word)
    await table.referee("fight set", group="zombies #2", condition=word)
    assert (roster(table)["Odo"].dead, foes(table).killed, foes(table).standing) == (True, 1, 2)
    assert "dead" in await table.player.is_refused("attack", who="Odo")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("turn", {"undead": "wight", "level": 9, "count": 3}),
        ("ward", {"item": "garlic"}),
        ("attack", {}),
        ("save", {"against": "death"}),
        ("morale", {"who": "Cleo", "score": 8}),
    ],
)
async def test_the_dead_do_nothing(table, command, options):
    await enlist(table.player, "Cleo", "cleric", level=9)
    await table.player("character set", name="Cleo", dead=True)
    assert "Cleo is dead" in await table.player.is_refused(command, **options)


async def test_a_fighter_on_the_roster_does_not_turn_undead(table):
    await table.player("turn", undead="zombie", level=9, count=1)
    await enlist(table.player, "Odo")
    assert "Only a cleric" in await table.player.is_refused("turn", undead="wight", level=9, count=3)
    assert not (await table.player("turn", undead="wight", level=9, count=3, cleric="Cleo")).private


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("fight set", {"group": "Odo", "condition": "asleep"}),
        ("character set", {"name": "Odo", "hp": 0}),
        ("character set", {"name": "Odo", "dead": True}),
    ],
)
async def test_a_party_with_nobody_left_standing_has_lost(table, odo, command, options):
    asked = await table.referee("room set", room="1", monster="3 orcs", treasure="500 gp")
    room = await table.referee.press(asked, "Add it to the key")
    await table.referee.press(room, "Reveal")
    table.dice.queue(1, 1, 1, 6, 1, sides=6)
    await table.referee.press(room, "Start fight")
    await table.referee(command, **options)
    assert current_fight(table.game()) is None
    assert "The party has fallen" in newest_card(table)
    assert "Loot" not in (await table.referee.press(newest_card(table), "Referee")).moves
    assert (experience(table), "3 orcs" in await table.referee("room show", room="1")) == (0, True)
    await table.referee.undo()
    assert foes(table).standing == 3


async def test_the_round_that_fells_the_last_of_them_ends_it(table):
    await enlist(table.player, "Odo", hp=2)
    panel, _ = await face(table, "ogre", 1)
    table.dice.queue(20, 3)
    (card,) = (await table.referee.press(panel, "Play the round")).earlier
    assert (card.verdict, roster(table)["Odo"].felled_by) == ("**The party has fallen, in round 1.**", "ogre")
    assert "Tend" in card.buttons


async def test_it_goes_on_for_those_on_paper_or_those_who_will_soon_be_up(table, odo):
    await face(table, "ogre", 1)
    await table.referee("fight set", group="Odo", condition="held 2")
    await table.referee("party", size=4)
    await table.referee("character set", name="Odo", hp=0)
    assert current_fight(table.game())

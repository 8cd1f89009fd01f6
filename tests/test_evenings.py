"""Whole evenings, and the seams between their parts."""

import random

import pytest

from bot.play.atlas.documents import LAIRS
from bot.play.fight.state import current_fight
from bot.play.situation.clock import today
from bot.play.situation.place import party_of, situation_of
from tests.dungeon.support import cellar, press, torch_of, visit_of
from tests.party.support import bring_home, roster, thread_with_party

_MOST_PRESSES = 400
_URGENT = ("Light a torch", "Force", "Pick the lock", "Break it", "Kill one", "Start fight", "Loot")


class Night:
    """A referee who types nothing, and presses whatever the moment calls for."""

    def __init__(self, table, said):
        self.table, self.said, self.fights = table, said, 0

    async def press(self, label):
        self.fights += label == "Start fight"
        said = await press(self.table, self.said, label)
        self.said = next((each for each in (said, *said.earlier) if each.private), said)

    async def until(self, is_done, next_move):
        for _ in range(_MOST_PRESSES):
            if is_done():
                return
            moves = self.said.moves if "Damage" in self.said.buttons else self.said.buttons
            urgent = [each for start in _URGENT for each in moves if each.startswith(start)]
            urgent = urgent if situation_of(self.table.game()).walking else []  # on the road, it passes by
            await self.press(urgent[0] if urgent else next_move())
        pytest.fail(f"the party got nowhere: {self.said}")

    def onward(self):
        choices = self.said.choices
        ways = [each for each in choices if " to " in each and not each.startswith(("They", "Go back"))]
        untried = [each for each in ways if not each.endswith(")")]
        return (
            "Go on" if "Go on" in self.said.buttons else (untried or [self.table.dice.random.choice(ways)])[0]
        )


@pytest.mark.parametrize("seed", range(2))
async def test_a_first_night_takes_one_typed_command(fresh_table, seed):
    table = fresh_table
    table.dice.random = random.Random(seed)
    night = Night(table, await table.referee("campaign start"))
    await night.press("Create a world")
    home = party_of(table.game()).at
    await table.player("character add", name="Odo", **{"class": "fighter"}, hp=8, ac=4)
    await press(table, night.said, "Hire")
    await night.until(lambda: today(table.game()) >= 2, lambda: _first(night, "South", "North"))
    await night.until(
        lambda: "Visit" in night.said.moves and party_of(table.game()).at == home,
        lambda: _first(night, "Back to"),
    )
    await night.press("Enter the dungeon")
    await night.until(lambda: len(visit_of(table).entered) >= 10 and night.fights >= 2, night.onward)
    await night.until(
        lambda: not situation_of(table.game()).walking, lambda: _first(night, "Leave the dungeon")
    )
    assert "Go on" not in night.said.moves
    await night.press("Haul")
    await night.press("Go home")
    if "Tend" in night.said.buttons:
        await press(table, await press(table, night.said, "Tend"), "Go home")
    assert (roster(table)["Odo"].experience > 0, torch_of(table), party_of(table.game()).at) == (
        True,
        0,
        home,
    )


def _first(night, *starts):
    return next((each for start in starts for each in night.said.moves if each.startswith(start)), "Go on")


async def test_a_second_party_starts_in_the_first_ones_town(table):
    await table.referee("world create")
    thread = await thread_with_party(table, "Hawks")
    placed = await table.referee.press(await table.referee("party", where=thread), "Start in town")
    assert party_of(table.game(thread)).at == party_of(table.game()).at
    assert {"Visit", "Enter the dungeon"} <= set(placed.buttons)


async def test_the_way_home_is_offered_after_a_stop_elsewhere(table):
    await table.referee("world create", name="Thornwick")
    await table.referee("hex set", hex="5053", terrain="open", place="village")
    await table.referee.press(await table.referee("party", hex="5053"), "Visit")
    ways = [each for each in (await table.referee("party", hex="5052")).choices if each.startswith("Back")]
    assert (len(ways), ways[0]) == (2, "Back to Thornwick")


@pytest.fixture
async def zombies(table):
    await table.referee("lair add", monster="zombie", hex="0505", population=9)
    await table.referee("party", hex="0505")
    met = await table.referee("encounter", monster="zombie")
    await table.referee.press(met, "Reveal")
    return met


@pytest.mark.parametrize("named", [{}, {"undead": "zombies"}])
async def test_revealed_undead_can_be_turned_with_no_fight_started(table, zombies, named):
    before = table.snapshot()
    table.dice.queue(6, 6, sides=6)
    await table.player("turn", level=9, **named)
    (lair,) = table.game().all(LAIRS.at())
    assert lair.population < 9
    await table.referee.undo()
    assert table.snapshot() == before


async def test_those_left_behind_or_never_revealed_are_not_in_sight(table, zombies):
    await table.referee("party", hex="0506")
    await table.referee("encounter", monster="ghoul")
    assert "No undead are in sight" in await table.player("turn", level=3)


async def test_a_character_with_a_class_attacks_at_the_first_level(table):
    await table.player("character add", name="Aldo", **{"class": "cleric"})
    await table.referee("fight add", monster="orc", count=30)
    await table.player("attack")
    assert current_fight(table.game()).has_tried("Aldo")


@pytest.fixture
async def first_room(table):
    await table.referee("dungeon import", file=cellar())
    await table.referee("room set", room="1", monster="3 zombies")
    return await table.referee("dungeon enter")


async def test_one_press_flees_the_first_room_and_the_dungeon(table, first_room):
    table.dice.queue(1, sides=6)
    await table.referee.press(first_room, "Flee")
    assert (situation_of(table.game()).walking, current_fight(table.game())) == (False, None)


async def test_going_home_from_underground_and_stocking_a_room_with_no_door_ask_first(table, first_room):
    await table.referee("haul", add="10 gp")
    before = table.snapshot()
    assert (await table.referee("stock room")).buttons == ["Add it"]
    assert table.snapshot() == before
    question = await bring_home(table, 10)
    assert (question.buttons, situation_of(table.game()).walking) == (["Go home"], True)


async def test_wanderers_from_explore_are_in_the_walk(table, first_room):
    table.dice.queue(6)
    await table.referee("explore")
    assert "Wanderers" in await table.referee("status")


async def test_a_find_gives_a_full_share_when_hirelings_take_less(table):
    for name in ("Odo", "Ida"):
        await table.player("character add", name=name)
    await table.player("character add", name="Tom", hireling=True)
    assert "400 for a full share" in await table.referee("treasure", type="1,000 gp")


async def test_a_fight_left_open_is_ended_in_one_press_on_the_way_to_something_else(table):
    for command, is_done in [
        ("world create", lambda: party_of(table.game()).at),
        ("dungeon enter", lambda: situation_of(table.game()).walking),
    ]:
        await table.referee("fight add", monster="orc", count=3)
        asked = await table.referee.is_refused(command)
        await table.referee.press(asked, "End fight")
        assert is_done()
        assert current_fight(table.game()) is None
        assert "**" not in await table.referee.press(asked, "End fight")

"""Explore walks on through what is bare, by what the party knows."""

import pytest
from msgspec.structs import replace

from bot.rules.dungeon.rooms import Cache, Oddity, Trap
from bot.rules.treasure.hoards import Hoard
from tests.dungeon.support import change, key_of
from tests.players.support import card, put
from tests.referee import support
from tests.referee.support import clear_the_level, place, press, under_the_bot


async def a_row_of_three(table, **middle):
    """Rooms 1, 2 and 3, with no lock between them. The last has the stairs down."""
    await under_the_bot(table)
    await clear_the_level(table)
    for label in "23":
        exits = tuple(replace(way, door="open", state="stuck") for way in key_of(table)[label].exits)
        await change(table, label, exits=exits)
    await change(table, "2", **middle)


@pytest.mark.parametrize(
    ("middle", "stop"),
    [
        ({}, "3"),
        ({"hoard": Hoard(value=9), "cache": Cache("hidden", "under a slab")}, "3"),
        ({"hoard": Hoard(value=9)}, "2"),
        ({"trap": Trap("a pit", "The floor sags")}, "2"),
        ({"oddity": Oddity("A bell", "It rings")}, "2"),
        ({"sign": "A black feather"}, "2"),
    ],
)
async def test_it_stops_at_a_sign_or_a_find_and_not_at_what_is_hidden(table, middle, stop):
    await a_row_of_three(table, **middle)
    await press(table, "Explore")
    assert place(table) == stop


async def test_it_stops_at_a_meeting_and_does_not_walk_back_into_those_that_were_left(table):
    await a_row_of_three(table)
    await put(table, "2", "kobold", 1)
    await press(table, "Explore", *support.NO_SURPRISE, *support.UNCERTAIN)
    assert place(table) == "2"
    assert "Explore" not in (await press(table, "Leave them")).moves


async def test_it_stops_short_of_a_way_with_a_sign_of_danger(table):
    await a_row_of_three(table)
    await put(table, "3", "troll", 2)
    said = await press(table, "Explore")
    assert (place(table), "By the east door" in said, "Explore" in said.moves) == ("2", True, False)


async def test_a_search_finds_the_trap_and_the_card_says_that_it_is_known(table):
    await a_row_of_three(table, trap=Trap("a pit", "The floor sags", "{who} falls in", "d6"))
    await press(table, "Explore")
    assert "a pit" in await press(table, "Search")
    assert "You know that trap" in await table.player("play")
    assert card(table).buttons.index("Search") > card(table).buttons.index("Go home")

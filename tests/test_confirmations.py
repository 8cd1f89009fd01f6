"""A yes is to what was asked about. If more would go by the time that it comes, it is asked again."""

import pytest

from tests.party.support import thread_with_party

KEY = ("key.txt", b"1. Hall. Door to 2.\n2. Den. 3 orcs.")
REPLACING = [
    ("dungeon generate", {"level": 1, "rooms": 6}, "Replace them"),
    ("dungeon import", {"file": KEY, "level": 1}, "Replace them"),
    ("stock level", {"level": 1, "rooms": 3}, "Stock over them"),
    ("stock room", {"level": 1, "room": "2"}, "Stock over it"),
]


@pytest.mark.parametrize(("command", "options", "yes"), REPLACING, ids=[each[0] for each in REPLACING])
@pytest.mark.parametrize("locked", [False, True])
async def test_a_room_written_since_the_question_is_not_lost(table, command, options, yes, locked):
    await table.referee("stock level", level=1, rooms=3)
    asked = await table.referee(command, **options)
    await table.referee("room set", room="2", monster="2 ogres", locked=locked)
    before = table.snapshot()
    again = await table.referee.press(asked, yes)
    assert table.snapshot() == before
    if locked and command != "stock level":
        assert "locked" in again
        assert yes not in again.buttons
    else:
        assert "has changed since" in again
        assert (await table.referee.press(again, yes)).verdict.startswith("**")


async def test_what_was_confirmed_can_be_rerolled(table):
    await table.referee("stock level", level=1, rooms=3)
    made = await table.referee.press(await table.referee("stock level", level=1, rooms=3), "Stock over them")
    assert (await table.referee.press(made, "Reroll")).verdict.startswith("**")


async def test_deleting_names_the_channel_and_every_party_even_a_new_one(table):
    hawks = await thread_with_party(table, "Hawks")
    asked = await table.referee("campaign delete", where=hawks)
    assert all(words in asked for words in (f"<#{table.channel.id}>", "Main party", "Hawks"))
    await thread_with_party(table, "Owls")
    again = await table.referee.press(asked, "Delete it for good")
    assert "Owls" in again
    assert table.snapshot()
    await table.referee.press(again, "Delete it for good")
    assert not table.snapshot()


async def test_an_import_says_what_it_replaces(table):
    export = ("campaign.json", await (await table.referee("campaign export")).file())
    await table.referee("stock level", level=1, rooms=3)
    asked = await table.referee("campaign import", file=export)
    await table.referee("stock room", level=1)
    assert "3 rooms" in asked
    assert "4 rooms" in await table.referee.press(asked, "Replace it")

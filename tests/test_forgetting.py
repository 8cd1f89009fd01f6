"""Anyone can be forgotten, though they have left the server or the channel has gone."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.cli import main
from bot.engine.callers import FORGOTTEN
from tests.party.support import roster, thread_with_party


def everything(table):
    with closing(sqlite3.connect(table.database)) as connection:
        return str(
            [
                connection.execute(f"SELECT * FROM {name}").fetchall()
                for name in ("documents", "journal", "parts")
            ]
        )


async def play_in_two_campaigns_and_alone(table):
    """Gives the one who is to be forgotten, and the second campaign's channel, which they referee."""
    leaver, theirs = await table.add_person("Wilhelmina"), await table.add_channel("theirs")
    await table.player("character add", name="Odo")
    await leaver("turn", undead="ghoul", level=3, count=7)
    await leaver("character add", name="Brunhild")
    await leaver("campaign start", where=theirs)
    await leaver("stock room", level=1, where=theirs)
    await leaver.in_private("stock room", level=1, dungeon="Private Pit")
    return leaver, theirs


async def as_the_host(table, monkeypatch, *arguments):
    monkeypatch.setenv("LAIRKEEPER_DB", str(table.database))
    await table.env.bot.close_store()
    assert await asyncio.to_thread(main, ["forget", *map(str, arguments)]) == 0
    await table.restart()


@pytest.mark.parametrize("by", ["themselves", "the host"])
async def test_a_user_is_forgotten_everywhere(table, monkeypatch, by):
    leaver, theirs = await play_in_two_campaigns_and_alone(table)
    if by == "the host":
        await as_the_host(table, monkeypatch, "--user", leaver.id)
    else:
        asked = await leaver.in_private("campaign forget-me")
        await leaver.press(asked, "Forget me everywhere")
    left = everything(table)
    assert [each for each in (str(leaver.id), "Wilhelmina", "Brunhild", "Private Pit") if each in left] == []
    assert list(roster(table)) == ["Odo"]
    assert table.game(theirs).referees == (FORGOTTEN,)
    assert any(path.startswith("room/") for path in table.snapshot(theirs))
    await table.player.is_refused("campaign start", where=theirs)
    keeper = await table.add_person("Keeper", manages_channels=True)
    await keeper("campaign referee", user=table.player.actor, where=theirs)
    assert table.game(theirs).referees == (table.player.id,)


async def test_in_a_server_only_that_campaign_is_offered(table):
    assert (await table.player("campaign forget-me")).buttons == ["Forget me"]


async def test_the_host_forgets_a_thread_and_then_its_channel(table, monkeypatch):
    await table.referee("stock room", level=1)
    hawks = await thread_with_party(table, "Hawks")
    await table.player("roll", dice="d6", label="in the thread", where=hawks)
    await as_the_host(table, monkeypatch, "--channel", hawks.id)
    assert str(hawks.id) not in everything(table)
    assert "in the thread" not in everything(table)
    assert "Hawks" in table.game().parties.values()
    await as_the_host(table, monkeypatch, "--channel", table.channel.id)
    assert everything(table) == "[[], [], []]"


async def test_the_host_is_told_to_stop_the_bot_first(table, monkeypatch, capsys):
    monkeypatch.setenv("LAIRKEEPER_DB", str(table.database))
    before = everything(table)
    assert await asyncio.to_thread(main, ["forget", "--user", str(table.referee.id)]) == 75
    assert "Stop that one first" in capsys.readouterr().err
    assert everything(table) == before

"""Campaigns that a release left in the middle of play go on, and their log is still of use."""

import shutil
from pathlib import Path

import pytest

from bot.play.atlas.documents import LAIRS
from bot.play.atlas.rooms import ROOMS
from tests.party.support import roster

MID_FIGHT, MID_CRAWL = "version_1/mid_fight.sqlite", "release_2/lairkeeper.sqlite"


@pytest.fixture
def opened(fresh_table, monkeypatch):
    monkeypatch.setattr("tests.support.table.check_components", lambda _: None)  # they are as they were sent

    async def open_database(released):
        table = fresh_table
        table.database = shutil.copy(Path(__file__).parent / released, table.database.with_name("old.db"))
        await table.restart()
        return table

    return open_database


async def recall(person, words):
    return await person.choose(await person("log", search=words), words)


@pytest.mark.parametrize("label", ["Reveal", "Start fight", "Record result"])
async def test_an_old_button_says_so_does_nothing_and_brings_the_present_scene(opened, label):
    table = await opened(MID_FIGHT)
    old, before = await recall(table.referee, "6 ogres"), table.snapshot()
    said = await table.referee.press(old, label)
    assert "before the bot was upgraded" in said.verdict
    assert table.snapshot() == before
    status = await table.referee("status")
    assert (said.private, said.text.partition("\n")[2], said.moves) == (True, status.text, status.moves)


async def test_a_player_who_presses_one_is_shown_no_secret(opened):
    table = await opened("version_1/lairkeeper.sqlite")
    old = await table.player.choose(await table.player("log", search="round 2"), "repels")
    said = await table.player.press(old, "Turn again")
    assert said.text.partition("\n")[2] == (await table.player("status")).text


@pytest.mark.parametrize("released", [MID_FIGHT, MID_CRAWL])
async def test_undo_stops_at_the_upgrade(opened, released):
    table = await opened(released)
    before = table.snapshot()
    await table.referee("hex set", hex="9090", terrain="open")
    await table.referee.undo()
    assert "upgraded" in await table.referee.is_refused("undo")
    assert table.snapshot() == before


async def test_a_fight_of_release_1_goes_on_with_its_books(opened):
    table = await opened(MID_FIGHT)
    await table.referee("campaign settings", option="play-by-post", value="on")
    (lair,) = table.game().all(LAIRS.at())
    await table.referee("fight hit", group="goblins", kills=2)
    assert table.game().all(LAIRS.at())[0].population == lair.population - 2
    await table.referee("fight set", group="orcs", hidden=False)
    await table.referee("morale", who="orcs", score=2)
    assert sum(room.head_count for room in table.game().all(ROOMS.at())) == 6 + 3 + 2


async def test_forget_me_finds_entries_from_before_the_upgrade(opened):
    table = await opened(MID_CRAWL)
    own = [each.name for each in roster(table).values() if each.player == table.player.id]
    await table.player.press(await table.player("campaign forget-me"), "Forget me")
    game = table.game()
    entries = list(game.reader.every_entry(game.campaign))
    left = str([(entry, list(game.reader.changes(entry))) for entry in entries])
    assert own
    assert entries
    assert [each for each in (str(table.player.id), *own) if each in left] == []

"""Campaigns that a release left in the middle of play go on, and their log is still of use."""

import json
import shutil
from pathlib import Path

import pytest

from bot.play.atlas.documents import LAIRS
from bot.play.atlas.dungeons import ROOMS
from bot.play.party.lights import burning_lights
from bot.play.situation.place import party_of, situation_of
from bot.play.world.records import TOWNS
from bot.rules import Coord
from tests.party.support import roster
from tests.world.jobs import come_home, do, jobs_of, take, visit

MID_FIGHT, RELEASE_2 = "version_1/mid_fight.sqlite", "release_2/lairkeeper.sqlite"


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


@pytest.mark.parametrize("released", [MID_FIGHT, RELEASE_2])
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
    table = await opened(RELEASE_2)
    own = [each.name for each in roster(table).values() if each.player == table.player.id]
    await table.player.press(await table.player("campaign forget-me"), "Forget me")
    game = table.game()
    entries = list(game.reader.every_entry(game.campaign))
    left = str([(entry, list(game.reader.changes(entry))) for entry in entries])
    assert own
    assert entries
    assert [each for each in (str(table.player.id), *own) if each in left] == []


@pytest.mark.parametrize("by", ["database", "export"])
async def test_a_crawl_of_release_2_goes_on_where_it_was(opened, fresh_table, by):
    if by == "database":
        table = await opened("release_2/mid_crawl.sqlite")
    else:
        table, export = fresh_table, (Path(__file__).parent / "release_2/mid_crawl.json").read_bytes()
        await table.referee("campaign start")
        await table.referee("campaign import", file=("campaign.json", export))
    game = table.game()
    situation = situation_of(game)
    assert (situation.above, situation.walking, situation.visit.room, situation.visit.turns) == (
        "road",
        True,
        "2",
        1,
    )
    assert (situation.meeting.feet, situation.meeting.surprise.monsters) == (20, True)
    assert ([each.turns for each in burning_lights(game)], party_of(game).level) == ([5], 2)
    assert "skeleton" in await table.player("turn")
    await table.referee("fight end")
    table.dice.queue(1, 1)
    await table.referee.choose(await table.referee("status"), "to room 1")
    assert situation_of(table.game()).visit.room == "1"


async def test_a_towns_hooks_become_jobs_with_the_pay_that_they_named(opened):
    table = await opened(RELEASE_2)
    released = json.loads((Path(__file__).parent / "release_2/campaign.json").read_text("utf-8"))
    hooks = released["documents"]["town/1104"]["hooks"]
    assert [each.pitch for each in jobs_of(table)] == [each["text"] for each in hooks]
    await table.referee("party", hex="1104")
    await table.referee.press(await visit(table), "Reveal")
    _, ghouls, gorgons = table.game().get(TOWNS.at(Coord(11, 4))).jobs[:3]
    assert [(each.who, each.reward) for each in (ghouls, gorgons)] == [("ghouls", 50), ("gorgons", 120)]
    await take(table, gorgons)
    await do(table, gorgons)
    assert (await come_home(table))[1] == 120

"""`lairkeeper demo`, and what one sitting leaves for the next."""

import os
import re
import shutil
import signal
import subprocess
import sys
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.cli import main
from bot.practice import practice_table
from bot.practice.sitting import Viewer, open_sitting
from bot.practice.tour import OPENING, SUGGESTED, TourStep
from tests.practice.support import by_requests, documents
from tests.support.host import ROOT

# The channel, the referee and Cleo, as every practice database since release 1 knows them.
RELEASED_IDS = (1456074448175104003, 1456074448175104004, 1456074448175104005)
# Bram, Dara, Finn and the thread, which stored campaigns and conversations hold too.
LATER_IDS = (1456074452369408000, 1456074452369408003, 1456074452369408004, 1456074452369408001)
UTF_8 = os.environ | {"PYTHONUTF8": "1"}


def demo(database, *options):
    return [sys.executable, "-m", "bot", "demo", "--db", database, *options]


def run_without_a_page(database, capsys):
    """The exit code, output and errors of the command, in this process. A new one takes seconds to start."""
    with ThreadPoolExecutor() as pool:  # it runs an event loop of its own
        code = pool.submit(main, ["demo", "--db", str(database), "--no-serve"]).result(120)
    return code, *capsys.readouterr()


def posts_of(sitting):
    return [post for each in sitting.server.channels for post in sitting.conversation.posts(each.id)]


def test_without_a_page_the_tour_is_printed_and_played_only_once(tmp_path, capsys):
    command = demo(tmp_path / "practice.db", "--no-serve")
    first = subprocess.run(command, capture_output=True, encoding="utf-8", env=UTF_8, timeout=120)
    code, second, errors = run_without_a_page(tmp_path / "practice.db", capsys)
    assert [(first.returncode, first.stderr), (code, errors)] == [(0, ""), (0, "")]
    assert all(step.line in first.stdout for step in (*OPENING, *SUGGESTED))
    greeting, _, conversation = second.partition("\n")
    assert "goes on from last time" in greeting
    assert conversation == first.stdout


@pytest.mark.skipif(os.name == "nt", reason="Ctrl+C is sent as a signal")
def test_the_demo_serves_until_it_is_stopped_and_a_second_is_turned_away(tmp_path, capsys):
    database, no_browser = tmp_path / "practice.db", os.environ | {"BROWSER": "true"}
    with subprocess.Popen(demo(database), stdout=subprocess.PIPE, text=True, env=no_browser) as first:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", first.stdout.readline())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert b"Start afresh" in page.read()
            code, _, errors = run_without_a_page(database, capsys)
            assert code == 75
            assert errors.startswith("Another Lairkeeper is running")
        finally:
            first.send_signal(signal.SIGINT)
        assert first.wait(60) == 0


def test_a_file_that_is_no_database_is_left_alone(tmp_path, capsys):
    (notes := tmp_path / "notes.txt").write_text("The referee's notes. " * 20)
    code, _, errors = run_without_a_page(notes, capsys)
    assert code == 78
    assert "is not a Lairkeeper database" in errors
    assert notes.read_text() == "The referee's notes. " * 20


async def test_the_opening_leaves_no_fight_on(tmp_path):
    async with open_sitting(tmp_path / "practice.db") as sitting:
        await sitting.play(OPENING)
        opened = documents(sitting)
        await sitting.play([TourStep("referee", "/fight add monster:orc count:1")])
        assert any(key.startswith("fight/") for key in documents(sitting))
        assert not any(key.startswith("fight/") for key in opened)


async def test_every_seat_and_the_thread_are_the_same_at_the_next_sitting(tmp_path):
    async with open_sitting(tmp_path / "practice.db") as sitting:
        _, people, channels = sitting.server
        await sitting.send(Viewer(people[2], channels[1]), "/turn undead:ghoul level:3 count:7")
        for person in people:
            await sitting.send(Viewer(person, channels[0]), "/roll dice:1d6 show:me")
        ids, posts = [each.id for each in (*people, *channels)], posts_of(sitting)
    async with open_sitting(tmp_path / "practice.db") as sitting:
        _, people, channels = sitting.server
        assert [each.id for each in (*people, *channels)] == ids
        assert (channels[0].id, people[0].id, people[1].id) == RELEASED_IDS
        assert tuple(each.id for each in (*people[2:], channels[1])) == LATER_IDS
        assert posts_of(sitting) == posts
        for person in people:
            assert sitting.seen_by(Viewer(person, channels[0]))[-1].cause.user == person.id


async def test_release_1s_practice_database_opens_as_it_was_left(tmp_path):
    # Made by release 1's `lairkeeper demo --no-serve`.
    shutil.copy(ROOT / "tests/practice/release_1.sqlite", tmp_path / "practice.db")
    async with by_requests(tmp_path, ()) as (sitting, referee, player):
        assert (sitting.guide.steps, sitting.guide.choices, sitting.guide.is_solo) == (SUGGESTED, (), False)
        assert [each.name for each in sitting.server.people] == ["Referee", "Cleo", "Bram", "Dara", "Finn"]
        assert await referee.messages() == []
        await referee.post("commands", line="/room show room:1 level:3")
        assert "<strong>Room 1" in (await referee.messages())[-1]["html"]
        await player.post("commands", line="/morale who:Tom the torchbearer")
        assert "needed 7 or less" in (await player.messages())[-1]["html"]


async def test_a_new_database_drops_an_old_conversation_and_a_damaged_one_is_passed_over(tmp_path, caplog):
    database = tmp_path / "practice.db"
    async with open_sitting(database) as sitting:
        await sitting.play([*OPENING, TourStep("referee", "/map")])
    database.unlink()
    async with open_sitting(database) as sitting:
        assert posts_of(sitting) == []
        await sitting.play(OPENING)
        game = documents(sitting)
    (saved,) = (tmp_path / "practice.db-conversation").iterdir()
    saved.write_text("[{")
    async with open_sitting(database) as sitting:
        assert (posts_of(sitting), documents(sitting)) == ([], game)
    assert "conversation could not be read" in caplog.text


async def test_the_bare_table_plays_nothing_and_keeps_no_conversation(tmp_path):
    async with practice_table(tmp_path / "test.db") as table:
        assert (table.channel.id, table.referee.id, table.player.id) == RELEASED_IDS
        assert table.channel.history() == []
    assert not any(each.is_dir() for each in tmp_path.iterdir())


def test_the_wheel_holds_the_page_and_nothing_needs_av(tmp_path):
    builder = pytest.importorskip("hatchling.builders.wheel").WheelBuilder(str(ROOT))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        page = {f"bot/practice/static/{file.name}" for file in (ROOT / "bot/practice/static").iterdir()}
        assert page <= set(archive.namelist())
        metadata = archive.read(next(name for name in archive.namelist() if name.endswith("/METADATA")))
    assert not re.search(rb"Requires-Dist: (av\b|simcord\[)", metadata)

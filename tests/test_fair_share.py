"""One user cannot take more than a share of the host's threads, memory or disk."""

import asyncio
import random

import msgspec
import pytest
from msgspec.structs import replace

from bot.engine.fair_share import WorkQueue
from bot.formats.export import write_export
from bot.formats.shipped import shipped_tables
from bot.store.backups import back_up
from bot.store.database import Bounds
from bot.store.space import measure_journal, plan_cuts
from tests.support.campaigns import play_a_little_of_everything
from tests.support.host import open_host
from tests.support.loopback import Upload

MIB = 2**20


def long_table(name="long", rows=2_000):
    return (f"{name}.txt", "\n".join(f"Omen {number} {'of crows ' * 10}" for number in range(rows)).encode())


def journal(table):
    return measure_journal(table.database, table.channel.id)


async def restart_with(table, monkeypatch, **bounds):
    monkeypatch.setattr("bot.client.Bounds", lambda *usual: Bounds(*usual)._replace(**bounds))
    await table.restart()


class Jobs:
    """Heavy jobs that run until they are told to finish."""

    def __init__(self):
        self.queue, self.running, self.said, self.tasks = WorkQueue(), [], {}, {}

    async def start(self, name, user, campaign, alone=False):
        def progress(words):
            self.said[name] = words

        async def job():
            async with (
                self.queue.users_turn(user, progress),
                self.queue.heavy(campaign, progress, alone=alone),
            ):
                self.running.append(name)
                await asyncio.Event().wait()

        self.tasks[name] = asyncio.create_task(job())
        await self._settle()

    async def finish(self, name):
        self.running.remove(name)
        self.tasks[name].cancel()
        await self._settle()

    async def _settle(self):
        for _ in range(10):
            await asyncio.sleep(0)


async def test_heavy_jobs_run_one_for_a_user_or_campaign_and_two_for_the_host():
    jobs = Jobs()
    for name, user, campaign in (
        ("a", 1, 1),
        ("same user", 1, 2),
        ("same campaign", 2, 1),
        ("b", 3, 3),
        ("third", 4, 4),
    ):
        await jobs.start(name, user, campaign)
    assert jobs.running == ["a", "b"]
    assert all(jobs.said[name].startswith("Waiting") for name in ("same user", "same campaign", "third"))
    await jobs.finish("a")
    assert jobs.running == ["b", "third"]
    await jobs.finish("b")
    await jobs.finish("third")
    assert set(jobs.running) == {"same user", "same campaign"}


async def test_the_largest_job_runs_alone_and_is_not_overtaken():
    jobs = Jobs()
    await jobs.start("small", 1, 1)
    await jobs.start("largest", 2, 2, alone=True)
    await jobs.start("later", 3, 3)
    assert jobs.running == ["small"]
    await jobs.finish("small")
    assert jobs.running == ["largest"]
    await jobs.finish("largest")
    assert jobs.running == ["later"]


async def test_play_passes_a_full_queue_of_files_and_a_fifth_file_is_refused(tmp_path):
    async with open_host(tmp_path) as host:
        await host.start()
        discord = host.discord
        await discord.ask("campaign start")
        room = await discord.ask("stock room", level=1)
        discord.uploads_open.clear()
        file = Upload("map.txt", b"0101, woods")
        waiting = [await discord.command("hex import", file=file) for _ in range(4)]
        assert "4 large jobs" in (await discord.ask("campaign export")).text
        assert not (await (await discord.press(room, "Reveal"))).private
        assert "Room 1" in (await discord.ask("log")).text
        assert "Undo" in (await discord.ask("undo")).text
        for command in ("world create", "map", "dungeon enter"):
            assert (await discord.ask(command)).text.startswith("**")
        assert not any(each.answered.is_set() for each in waiting)
        discord.uploads_open.set()
        assert all([(await each).text.startswith("**") for each in waiting])


async def test_an_action_that_reads_much_moves_to_a_thread_with_the_same_result(table, monkeypatch):
    monkeypatch.setattr("bot.engine.fair_share._BYTES", 0)
    turned = await play_a_little_of_everything(table)
    table.dice.queue(6, 6)
    assert "flee" in await table.player.press(turned, "Turn again")
    assert "omens" in await table.referee.suggestions("table roll", "table")


async def test_an_upload_is_not_kept_for_someone_who_is_not_yet_the_referee(fresh_table):
    question = await fresh_table.player(
        "campaign import", file=("noise.json", random.Random(0).randbytes(MIB))
    )
    assert "send the file again" in question
    assert sum(each.size for each in journal(fresh_table)) < 1_000
    assert not (await fresh_table.player.press(question, "Be the referee")).private


async def test_a_journal_stays_small_and_ordinary_play_keeps_its_undos(table, monkeypatch):
    await restart_with(table, monkeypatch, journal_bytes=MIB)
    referee = table.referee
    await referee("table import", file=long_table())
    for _ in range(8):
        await referee("table show", table="long")
        await referee("table remove", table="long")
        await referee.undo()
        assert plan_cuts(journal(table), 2**40).size < MIB
    pages = table.env.bot.store.reader._connection.execute("PRAGMA page_count").fetchone()[0]
    assert pages * 4096 < 3 * MIB  # freed pages are used again
    before = table.snapshot()
    for _ in range(5):
        await referee("stock room", level=1)
        await referee("table show", table="long")
    for _ in range(5):
        await referee.undo()
    assert table.snapshot() == before


async def test_undo_stops_at_a_large_change_whose_data_has_gone(table, monkeypatch):
    await restart_with(table, monkeypatch, journal_bytes=MIB // 16)
    await table.referee("table import", file=long_table())
    await table.referee("stock room", level=1)
    await table.referee.undo()
    assert "room for it" in await table.referee.is_refused("undo")
    assert "long" in await table.referee("log", search="imported")


async def test_the_latest_change_can_be_undone_however_large(table, monkeypatch):
    await restart_with(table, monkeypatch, journal_bytes=MIB // 16)
    before = table.snapshot()
    await table.referee("table import", file=long_table())
    await table.referee("table show", table="long")
    await table.referee.undo()
    assert table.snapshot() == before


async def test_a_full_server_can_play_export_and_make_room(table, monkeypatch):
    await restart_with(table, monkeypatch, server_bytes=MIB)
    referee, other = table.referee, await table.add_channel("other")
    await referee("campaign start", where=other)
    await referee("table import", file=long_table("first", 4_000), where=other)
    await table.restart()
    assert "1 MiB" in await referee.is_refused("table import", file=long_table("second", 6_000))
    assert "**" in await referee("stock room", level=1)
    assert "**" in await table.player("turn", undead="ghoul", level=3, count=7)
    assert "**" in await table.player.in_private("table import", file=long_table("own", 6_000))
    assert "direct messages" in await table.player.in_private("table import", file=long_table("more", 6_000))
    assert (await referee("campaign export", where=other)).attachments
    await referee.press(await referee("campaign delete", where=other), "Delete it for good")
    assert table.snapshot(other) == {}
    assert "**" in await referee("table import", file=long_table("second", 6_000))


async def test_a_backup_leaves_out_freed_space(table, tmp_path):
    await table.referee("table import", file=long_table(rows=10_000))
    await table.referee.press(await table.referee("campaign delete"), "Delete it for good")
    assert back_up(table.database, tmp_path / "backup.db").stat().st_size < table.database.stat().st_size / 10


def house(rows):
    return {"house/reaction": msgspec.json.encode(replace(shipped_tables()["reaction"], rows=rows))}


@pytest.mark.parametrize(
    ("documents", "cause"),
    [
        (lambda: house((("2", "x"),) * 2_000_000), "over 17 MiB"),
        (lambda: house((("2", "x"),) * 1_000_000), "over 8 MiB"),
        (lambda: house((("2", "x"),) * 10_001), "10,000 rows"),
        (lambda: house((("2",) * 1_000,)), "not laid out"),
        (lambda: {f"counter/{n}": b"{}" for n in range(150_000)}, "too many for its size"),
    ],
)
async def test_an_export_that_would_swell_in_memory_is_refused(table, documents, cause):
    file = ("campaign.json.gz", write_export(documents())[1])
    assert cause in await table.referee.is_refused("campaign import", file=file)

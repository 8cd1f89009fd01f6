"""SIGKILL at random moments under load: 20 times, or as many as KILLS in the environment says."""

import asyncio
import json
import os
import random
import sqlite3
from contextlib import closing
from itertools import cycle, product

from bot.chat.dispatcher import APOLOGY
from tests.support.loopback import Upload

KILLS = int(os.environ.get("KILLS", "20"))
CHANNELS = range(1, 9)
MOST_ACTIONS = 200  # in one channel between two kills

FOUR_JOBS = {
    "turn": {"undead": "ghouls", "level": 3, "count": 7},
    "morale": {"who": "orcs"},
    "encounter": {"hex": "0304", "force": True},
    "stock room": {"level": 2},
}
# Large enough to be committed in several parts.
HEXES = [
    f"{column:02}{row:02}, woods, {'Far ' * 15}{column} {row}" for column in range(80) for row in range(80)
]
ROOMS = [
    f"{n}. Cell. 3 orcs. {'Damp-straw-lies-about-' * 41}here. Door to {n % 400 + 1}." for n in range(1, 401)
]
# Each with its options, and how many documents of some kind it makes.
BULK_JOBS = {
    "hex import": ({"file": Upload("map.txt", "\n".join(HEXES).encode())}, "hex", len(HEXES)),
    "dungeon import": ({"file": Upload("key.txt", "\n".join(ROOMS).encode())}, "room", len(ROOMS)),
    "dungeon generate": ({"level": 1, "rooms": 200}, "room", 200),
    "world create": ({}, "hex", 61),
}


async def play(discord, channel, chance):
    for _ in range(MOST_ACTIONS):
        command = chance.choice([*FOUR_JOBS, *FOUR_JOBS, "undo"])
        await discord.ask(command, channel=channel, **FOUR_JOBS.get(command, {}))


async def wait_for_a_large_commit(host, job, channel, *, journalled):
    """Until its parts are being staged, or once it is journalled, applied. A small one has no parts."""
    query = """
        SELECT 1 FROM unapplied_parts WHERE (entry IN (SELECT id FROM journal)) = ?
        UNION ALL SELECT 1 FROM journal WHERE id = ?
    """
    await host.discord.ask("campaign start", channel=channel)
    bulk = await host.discord.command(job, channel=channel, **BULK_JOBS[job][0])
    with closing(sqlite3.connect(host.database)) as watching:
        await host.until(
            lambda: bulk.answered.is_set() or watching.execute(query, (journalled, bulk.id)).fetchall()
        )


def replayed(host):
    """The documents that the journal alone gives, checking that each change starts from the one before."""
    documents = {}
    journal = host.query("SELECT id, campaign, undoes, changes FROM journal ORDER BY position")
    for entry, campaign, undoes, changes in journal:
        for (part,) in [(changes,), *host.query("SELECT changes FROM parts WHERE entry = ?", entry)]:
            for key, before, after in json.loads(part):
                assert undoes or documents.get((campaign, key)) == before
                documents[campaign, key] = after
    return {key: value for key, value in documents.items() if value is not None}


async def test_the_four_jobs_are_answered_and_outlive_a_kill(host, discord):
    answers = [await discord.ask(command, **options) for command, options in FOUR_JOBS.items()]
    assert all(answer.text.startswith("**") for answer in answers)
    documents = host.documents()
    await host.kill()
    await host.start()
    assert host.documents() == documents
    assert "Round 2" in (await (await discord.press(answers[0], "Turn again"))).text
    assert not (await (await discord.press(answers[2], "Reveal"))).private


async def test_no_answered_action_is_lost_and_none_is_half_applied(host, discord):
    chance, bulk_jobs = random.Random(0), {}
    coming = cycle(product((True, False), BULK_JOBS))
    for kill in range(KILLS):
        # New campaigns now and then, so that no journal grows long enough to be trimmed.
        channels = [kill // 10 * 100 + 100 + channel for channel in CHANNELS]
        for channel in channels if kill % 10 == 0 else ():
            await discord.ask("campaign start", channel=channel)
        load = [asyncio.create_task(play(discord, channel, chance)) for channel in channels]
        if kill % 2:
            journalled, job = next(coming)
            bulk_jobs[100_000 + kill] = job
            await wait_for_a_large_commit(host, job, 100_000 + kill, journalled=journalled)
            await asyncio.sleep(chance.uniform(0, 0.01))
        else:
            await discord.ask("roll", dice="d6")
            await asyncio.sleep(chance.uniform(0, 0.25))
        await host.kill()
        for task in load:
            task.cancel()
        assert "ERROR" not in host.output
        await host.start()

    answers = [each for each in discord.exchanges.values() if each.answered.is_set()]
    assert all(answer.text != APOLOGY for answer in answers)
    verdicts = [answer for answer in answers if answer.text.startswith("**")]
    assert len(verdicts) > KILLS
    journal = {entry: json.loads(outcome) for entry, outcome in host.query("SELECT id, outcome FROM journal")}
    for answer in verdicts:
        stored = journal[answer.id].get("public") or journal[answer.id]["secret"]
        assert stored["text"].splitlines()[0] == answer.text.splitlines()[0]
    assert {(campaign, key): json.loads(value) for campaign, key, value in host.documents()} == replayed(host)
    whole = set()
    for campaign, job in bulk_jobs.items():
        _, shelf, count = BULK_JOBS[job]
        query = "SELECT count(*) FROM documents WHERE campaign = ? AND key GLOB ?"
        ((made,),) = host.query(query, campaign, f"{shelf}/*[0-9]")  # a passage has a letter
        assert made in (0, count), job
        whole |= {job} if made else set()
    assert whole == set(BULK_JOBS) or len(bulk_jobs) < len(BULK_JOBS)
    assert (await host.lairkeeper("doctor")).code == 0

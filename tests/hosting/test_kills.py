"""SIGKILL at random moments under load: 20 times, or as many as KILLS in the environment says."""

import asyncio
import json
import os
import random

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
BIG_MAP = Upload("map.txt", "\n".join(HEXES).encode())


async def play(discord, channel, chance):
    for _ in range(MOST_ACTIONS):
        command = chance.choice([*FOUR_JOBS, *FOUR_JOBS, "undo"])
        await discord.ask(command, channel=channel, **FOUR_JOBS.get(command, {}))


async def wait_for_a_large_commit(host, channel, *, journalled):
    """Until its parts are being staged, or once it is journalled, applied."""
    query = "SELECT 1 FROM unapplied_parts WHERE (entry IN (SELECT id FROM journal)) = ?"
    await host.discord.ask("campaign start", channel=channel)
    bulk = await host.discord.command("hex import", channel=channel, file=BIG_MAP)
    await host.until(lambda: bulk.answered.is_set() or host.query(query, journalled))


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
    chance = random.Random(0)
    for kill in range(KILLS):
        # New campaigns now and then, so that no journal grows long enough to be trimmed.
        channels = [kill // 10 * 100 + 100 + channel for channel in CHANNELS]
        for channel in channels if kill % 10 == 0 else ():
            await discord.ask("campaign start", channel=channel)
        load = [asyncio.create_task(play(discord, channel, chance)) for channel in channels]
        if kill % 4 == 3:
            await wait_for_a_large_commit(host, 100_000 + kill, journalled=kill % 8 == 3)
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
    maps = host.query(
        "SELECT count(*) FROM documents WHERE campaign >= 100000 AND key LIKE 'hex/%' GROUP BY campaign"
    )
    assert set(maps) <= {(len(HEXES),)}
    assert (await host.lairkeeper("doctor")).code == 0

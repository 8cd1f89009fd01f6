"""What Discord, the network and the disk do to the real process."""

import asyncio
import os
import resource
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.chat.dispatcher import APOLOGY
from bot.rules import limits
from tests.support.loopback import DROPPED, TOKEN, Exchange, Upload

RATE_LIMITED = (429, {"retry_after": 0.05})
SERVER_ERROR = (502, {})
TOO_LATE = (404, {"code": 10062, "message": "Unknown interaction"})
ARRIVED_ALREADY = (400, {"code": 40060, "message": "Interaction has already been acknowledged."})

ROLL = {"dice": "5#d10000"}  # never the same twice
MAP = Upload("map.txt", b"0101, woods\n0102, hills\n")


def actions(host):
    """How many have been journalled since the campaign was started."""
    return host.query("SELECT count(*) - 1 FROM journal WHERE kind <> 'view'")[0][0]


async def marked_undelivered(host):
    await host.until(lambda: host.query("SELECT id FROM journal WHERE undelivered"))


async def test_a_repeated_event_changes_nothing_even_after_a_restart(host, discord):
    turn = await discord.command("turn", undead="ghouls", level=3, count=7)
    await discord.dispatch(turn.event)
    await turn
    documents = host.documents()
    await host.stop()
    assert turn.callbacks == 1
    await host.start()
    await discord.dispatch(turn.event)
    await discord.ask("status")
    assert (actions(host), host.documents()) == (1, documents)


async def test_twenty_simultaneous_presses_act_once(host, discord):
    hidden = await discord.ask("roll", **ROLL, show="referee")
    presses = [await discord.press(hidden, "Reveal") for _ in range(20)]
    assert sorted([(await press).private for press in presses]) == [False] + [True] * 19
    assert actions(host) == 2


async def test_twenty_simultaneous_changes_lose_none(host, discord):
    stocked = [await discord.command("stock room", level=1) for _ in range(20)]
    assert len({(await room).text for room in stocked}) == 20
    assert host.query("SELECT count(*) FROM documents WHERE key LIKE 'room/%'") == [(20,)]


async def test_a_reply_that_meets_a_429_or_a_5xx_still_arrives_once(host, discord):
    for fault in (RATE_LIMITED, SERVER_ERROR):
        assert "rolls" in (await discord.ask("roll", **ROLL, faults=[fault])).text
    assert actions(host) == 2


async def test_a_refused_reply_is_given_again_and_not_rerolled(host, discord):
    await discord.command("roll", **ROLL, faults=[TOO_LATE] * 2)
    await marked_undelivered(host)
    again = await discord.ask("roll", **ROLL)
    assert actions(host) == 1
    await host.until(lambda: not host.query("SELECT id FROM journal WHERE undelivered"))
    assert (await discord.ask("roll", **ROLL)).text != again.text
    assert "reply-" not in host.output


async def test_a_retry_is_not_rerolled_while_the_first_reply_is_still_being_tried(host, discord):
    first = await discord.command("roll", **ROLL, faults=[SERVER_ERROR] * 5)
    await marked_undelivered(host)
    assert "rolls" in (await discord.ask("roll", **ROLL)).text
    assert first.faults
    assert actions(host) == 1


async def test_an_old_result_that_fails_to_reopen_does_not_stand_in_for_a_new_roll(host, discord):
    receipt = await discord.ask("roll", **ROLL, show="referee", user=99)
    await discord.press(receipt, "Referee", faults=[TOO_LATE] * 2)
    await host.logs("did not take a reply")
    await discord.ask("roll", **ROLL, show="referee", user=99)
    assert actions(host) == 2


async def test_an_answer_follows_a_deferral_whose_receipt_was_lost(discord):
    discord.uploads_open.clear()
    slow = await discord.command("hex import", file=MAP, faults=[SERVER_ERROR, ARRIVED_ALREADY])
    await slow.heard.wait()
    discord.uploads_open.set()
    assert "2 hexes" in (await slow).text
    assert slow.private
    assert slow.callbacks == 2


async def test_a_second_copy_on_the_same_token_is_named_in_the_log(host, discord):
    await discord.command("roll", **ROLL, faults=[ARRIVED_ALREADY])
    await host.logs("Another copy of the bot")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (40005, "too large"),
        (50013, "may not attach"),
        (200000, "AutoMod"),
        (400001, "limited"),
        (20009, "explicit"),
        (12345, "error 12345"),
    ],
)
async def test_a_refused_upload_is_answered_with_its_cause(discord, code, cause):
    await discord.ask("hex import", file=MAP)
    answer = await discord.ask("hex export", faults=[None, (400, {"code": code, "message": "No"})])
    assert cause in answer.text
    assert not answer.files


async def test_a_reply_that_is_refused_altogether_leaves_nothing_thinking(host, discord):
    await discord.ask("hex import", file=MAP)
    await discord.command("hex export", faults=[None, *[(400, {"code": 200000, "message": "No"})] * 2])
    await host.until(lambda: "refused my reply" in discord.landed[-1])


async def test_a_reply_whose_connection_drops_is_sent_again(host, discord):
    await discord.ask("hex import", file=MAP)
    follow_up = await discord.ask("hex export", faults=[None, DROPPED, DROPPED])
    assert b"0102" in follow_up.files[0]
    assert "rolls" in (await discord.ask("roll", **ROLL, faults=[DROPPED, DROPPED])).text
    assert actions(host) == 2


@pytest.fixture
async def card(host, discord):
    for user, name in {21: "Odo", 22: "Ada", 23: "Wat"}.items():
        await discord.ask("character add", user=user, name=name, level=1, **{"class": "fighter"})
    return await (await discord.ask("fight add", monster="zombie", count=9)).follow_up()


async def test_edits_of_one_card_land_in_the_order_that_they_were_played(discord, card):
    late = asyncio.Event()
    first = await discord.press(card, "Attack", user=21, edits=True, faults=[late])
    await first.heard.wait()
    second = await discord.press(card, "Attack", user=22, edits=True)
    await second.heard.wait()
    late.set()
    await first, await second
    assert (discord.landed[-2:], first.rewrote, second.rewrote) == ([first.text, second.text], True, True)


async def test_presses_that_wait_for_the_disk_still_rewrite_the_card_in_order(host, discord, card):
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        for user in range(30, 35):  # each holds the campaign for as long as it waits
            await discord.command("roll", **ROLL, user=user)
        presses = [await discord.press(card, "Attack", user=user, edits=True) for user in (21, 22)]
        await host.until(lambda: discord.landed.count("Working…") == 2)
    first, second = [await each for each in presses]
    cards = [each for each in discord.landed if "Yet to act" in each]
    assert (cards[-2:], first.rewrote, second.rewrote) == ([first.text, second.text], True, True)


async def test_a_group_of_direct_messages_is_refused(host, discord):
    exchange = await discord.command("roll", **ROLL, server=None, channel=7)
    await exchange
    event = exchange.event | {"id": str(exchange.id + 1), "token": "in-a-group", "context": 2}
    in_a_group = discord.exchanges["in-a-group"] = Exchange(event)
    await discord.dispatch(event)
    assert "with me alone" in (await in_a_group).text
    assert actions(host) == 1


async def test_a_dropped_gateway_is_resumed_and_what_was_missed_is_answered_once(host, discord):
    before = await discord.command("roll", **ROLL)
    await discord.drop()
    missed = await discord.command("roll", **ROLL)
    await before, await missed, await discord.ask("roll", **ROLL)
    assert (discord.resumed, len(discord.identified), actions(host)) == (1, 1, 3)


async def test_a_locked_database_gets_an_apology_and_mends_by_itself(host, discord):
    with closing(sqlite3.connect(host.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = await discord.ask("turn", undead="ghouls", level=3, count=7)
        assert (refused.text, refused.private) == (APOLOGY, True)
        assert (await discord.ask("status")).text != APOLOGY
    assert actions(host) == 0
    assert "Round 1" in (await discord.ask("turn", undead="ghouls", level=3, count=7)).text


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_gets_an_apology_with_nothing_half_written_and_mends_by_itself(host, discord):
    hexes = "\n".join(f"{c:02}{r:02}, woods, {'Far ' * 15}{c} {r}" for c in range(80) for r in range(80))
    commands = {
        "hex import": ({"file": Upload("map.txt", hexes.encode())}, 400_000),  # room for only its first part
        "turn": ({"undead": "ghouls", "level": 3, "count": 7}, 0),
    }
    usual = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)
    for command, (options, room) in commands.items():
        documents = host.documents()
        limit = os.stat(f"{host.database}-wal").st_size + room if room else 1  # noqa: PTH116
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (limit, usual[1]))
        refused = await discord.ask(command, **options)
        assert (refused.text, refused.private) == (APOLOGY, True)
        assert host.documents() == documents
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, usual)
        assert (await discord.ask(command, **options)).text.startswith("**")
    assert actions(host) == 2
    assert (await host.lairkeeper("doctor")).code == 0
    assert TOKEN not in host.output


async def test_the_rate_limit_stops_one_user_for_a_moment_and_nobody_else(host, discord):
    discord.pace = 20
    await discord.ask("roll", **ROLL)
    discord.pace = 0.01
    rolls = await asyncio.gather(*(discord.ask("roll", **ROLL) for _ in range(limits.ACTIONS + 4)))
    assert [roll.private for roll in rolls if "Wait a moment" in roll.text] == [True] * 5
    assert actions(host) == limits.ACTIONS
    assert not (await discord.ask("roll", **ROLL, user=99)).private
    discord.pace = limits.ACTIONS_SECONDS
    assert not (await discord.ask("roll", **ROLL)).private


async def test_sigterm_finishes_what_is_in_flight_and_takes_nothing_new(host, discord):
    discord.uploads_open.clear()
    in_flight = await discord.command("hex import", file=MAP)
    await discord.downloading.wait()
    host.process.terminate()
    await host.logs("Stopping")
    turned_away = await discord.ask("roll", **ROLL)
    assert turned_away.private
    assert "restarting" in turned_away.text
    discord.uploads_open.set()
    assert "2 hexes" in (await in_flight).text
    assert (await host.ended()).code == 0
    assert actions(host) == 1


async def test_a_second_signal_does_not_wait(host, discord):
    discord.uploads_open.clear()
    await discord.command("hex import", file=MAP)
    await discord.downloading.wait()
    host.process.terminate()
    await host.logs("Stopping")
    assert (await host.stop()).code == -signal.SIGTERM

"""`lairkeeper run`, from its start to its stop."""

import logging
import signal

import pytest

from bot.host.faults import MAY_PASS, NEEDS_A_PERSON
from bot.host.running import _Redacting
from tests.support.loopback import APPLICATION, TOKEN


async def test_it_syncs_its_commands_prints_its_invite_and_warns_of_nothing(host, discord):
    assert {"roll", "campaign", "undo"} <= {command["name"] for command in discord.commands}
    assert "rolls" in (await discord.ask("roll", dice="d6")).text
    code, output = await host.stop(signal.SIGINT)
    assert code == 0
    assert f"oauth2/authorize?client_id={APPLICATION}&scope=bot+applications.commands&permissions=0" in output
    assert not any(word in output for word in ("WARNING", "ERROR", TOKEN)), output


@pytest.mark.parametrize(
    ("token", "close_code", "cause"),
    [
        ("", None, "DISCORD_TOKEN is not set."),
        ("a.wrong.token", None, "Discord rejected DISCORD_TOKEN."),
        (TOKEN, 4004, "Discord rejected DISCORD_TOKEN."),
        (TOKEN, 4011, "Discord rejected the shard settings."),
    ],
)
async def test_what_a_restart_cannot_mend_gets_two_lines_and_its_own_exit_code(
    host, token, close_code, cause
):
    (host.folder / ".env").write_text(f"DISCORD_TOKEN={token}")
    host.discord.close_code = close_code
    code, output = await host.lairkeeper("run")
    assert code == NEEDS_A_PERSON
    assert output.splitlines()[3 if close_code else 0 : -1] == [cause]
    assert not token or token not in output


async def test_a_second_process_and_a_restore_are_refused_but_a_backup_is_not(host, discord):
    assert (await host.lairkeeper("backup", "copy.db")).output == "Backed up 1 campaign to copy.db\n"
    for command in (["run"], ["restore", "copy.db"]):
        code, output = await host.lairkeeper(*command)
        assert code == MAY_PASS
        assert output.startswith("Another Lairkeeper is running")
    assert len(discord.identified) == 1
    assert "rolls" in (await discord.ask("roll", dice="d6")).text


async def test_each_command_has_an_id_that_outlasts_a_restart(host, discord):
    ids = {command["name"]: command["id"] for command in discord.commands}
    assert len(set(ids.values())) == len(ids) > 1
    await host.stop()
    await host.start()
    assert {command["name"]: command["id"] for command in discord.commands} == ids


async def test_a_host_runs_only_its_own_shards(host):
    await host.start(LAIRKEEPER_SHARD_COUNT="4", LAIRKEEPER_SHARDS="2")
    assert host.discord.identified == [[2, 4]]


def test_no_token_reaches_the_log_even_in_a_traceback():
    error = ValueError(f"Bot {TOKEN} at /webhooks/11/aW50ZXJh-Y3Rpb24/messages/@original")
    record = logging.makeLogRecord(
        {"msg": "sent %s", "args": (TOKEN,), "exc_info": (ValueError, error, None)}
    )
    line = _Redacting(TOKEN).format(record)
    assert line.endswith("sent [token]\nValueError: Bot [token] at /webhooks/11/[token]/messages/@original")

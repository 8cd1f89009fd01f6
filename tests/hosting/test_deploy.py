"""The container's restart loop, run with stand-ins for the bot and for `sleep`."""

import os
import subprocess

import pytest

from bot.host.faults import MAY_PASS, NEEDS_A_PERSON
from tests.support.host import ROOT
from tests.support.loopback import PATIENCE


@pytest.fixture
def entrypoint(tmp_path):
    def start(bot, *arguments):
        for name, script in {"lairkeeper": bot, "sleep": 'echo "slept $1"'}.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o700)
        return subprocess.Popen(
            ["sh", ROOT / "deploy/entrypoint.sh", *arguments],
            cwd=tmp_path,
            env={"PATH": f"{tmp_path}:{os.environ['PATH']}"},
            stdout=subprocess.PIPE,
            text=True,
        )

    return start


def test_the_container_backs_off_and_gives_up_on_a_rejected_token(entrypoint):
    bot = f"echo >> tries; [ $(wc -l < tries) -le 10 ] && exit {MAY_PASS}; exit {NEEDS_A_PERSON}"
    output, _ = entrypoint(bot, "run").communicate(timeout=PATIENCE)
    assert output.split()[1::2] == [*map(str, (5, 10, 20, 40, 80, 160, 320, 640, 900, 900)), "infinity"]


def test_stopping_the_container_waits_for_the_bot(entrypoint, tmp_path):
    bot = "trap 'echo > finished; exit' TERM; echo up; for _ in $(seq 999); do command -p sleep 0.1; done"
    with entrypoint(f"{bot}; exit {NEEDS_A_PERSON}", "run") as container:
        assert container.stdout.readline() == "up\n"
        container.terminate()
        assert container.wait(PATIENCE) == 0
        assert (tmp_path / "finished").exists()


def test_any_other_command_is_run_once(entrypoint):
    with entrypoint('echo "$@"; exit 3', "backup", "a file") as container:
        assert (container.stdout.read(), container.wait(PATIENCE)) == ("backup a file\n", 3)


def test_systemd_knows_the_code_that_needs_a_person():
    assert f"RestartPreventExitStatus={NEEDS_A_PERSON}\n" in (ROOT / "deploy/lairkeeper.service").read_text()

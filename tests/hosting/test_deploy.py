"""The container's restart loop, run with stand-ins for the bot and for `sleep`."""

import os
import re
import shutil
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


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_checkout_with_the_line_endings_of_windows_leaves_the_script_alone(tmp_path):
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    for command in ("init", "add .", "checkout-index --all --prefix=out/"):
        git = ["git", "-c", "core.autocrlf=true", "-c", "core.safecrlf=false", *command.split()]
        subprocess.run(git, cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True)
    assert b"\r" in (tmp_path / "out/.gitattributes").read_bytes()
    assert b"\r" not in (tmp_path / "out/deploy/entrypoint.sh").read_bytes()


def test_the_image_mends_a_script_that_has_them_anyway(tmp_path):
    script = (ROOT / "deploy/entrypoint.sh").read_bytes()
    (tmp_path / "entrypoint.sh").write_bytes(script.replace(b"\n", b"\r\n"))
    recipe = (ROOT / "deploy/Dockerfile").read_text()
    (step,) = re.findall(r"^RUN (.*) > /opt/lairkeeper/entrypoint.sh$", recipe, re.MULTILINE)
    assert subprocess.check_output(["sh", "-c", step], cwd=tmp_path) == script

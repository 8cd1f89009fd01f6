import os

import pytest

from bot.host.config import HOST_SETTINGS
from tests.support.host import open_host

if os.name == "nt":
    collect_ignore = ["test_deploy.py", "test_faults.py", "test_run.py"]  # they send signals


@pytest.fixture
async def host(tmp_path):
    async with open_host(tmp_path) as host:
        yield host


@pytest.fixture
async def discord(host):
    """The loopback server, with the bot connected to it and a referee in channel 1."""
    await host.start()
    await host.discord.ask("campaign start")
    return host.discord


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    """An empty .env in a scratch working folder, for commands that are run in this process."""
    for name in HOST_SETTINGS:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("bot.host.config.data_folder", lambda: tmp_path)
    monkeypatch.setattr("bot.host.config._CHECKOUT", tmp_path)
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").touch()
    return tmp_path / ".env"

import subprocess
import sys
import zipfile

import pytest

from tests.support.host import ROOT

PLAY = """
import asyncio, pathlib
from bot.formats.shipped import tables_folder
from bot.practice import practice_table

async def main():
    async with practice_table(pathlib.Path("scratch.db")) as (_, channel, _, player):
        offer = await player.slash(channel, "play")
        await player.click(offer.response, label="Let the bot referee")
        print(tables_folder(), channel.history()[-1].content.splitlines()[0], sep="\\n")

asyncio.run(main())
"""


def test_the_wheel_plays_by_itself_and_leaves_the_name_tables_alone(tmp_path):
    builder = pytest.importorskip("hatchling.builders.wheel").WheelBuilder(str(ROOT))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
        packages = {name.partition("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert packages == {"bot", "cogs"}
    folder, verdict = subprocess.check_output(
        [sys.executable, "-c", PLAY], cwd=tmp_path, text=True
    ).splitlines()
    assert folder == str(tmp_path / "bot/tables")
    assert verdict.startswith("**I referee")

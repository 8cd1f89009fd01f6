import subprocess
import sys
import zipfile

import pytest

from tests.support.host import ROOT


def test_the_wheel_works_by_itself_and_leaves_the_name_tables_alone(tmp_path):
    builder = pytest.importorskip("hatchling.builders.wheel").WheelBuilder(str(ROOT))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
        packages = {name.partition("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert packages == {"bot", "cogs"}
    start_up = (
        "import asyncio, pathlib, bot.client, bot.formats.shipped\n"
        "async def main():\n"
        "    async with bot.client.Lairkeeper(pathlib.Path('scratch.db')) as client:\n"
        "        await client.open_store()\n"
        "asyncio.run(main())\n"
        "print(bot.formats.shipped.tables_folder())"
    )
    folder = subprocess.check_output([sys.executable, "-c", start_up], cwd=tmp_path, text=True)
    assert folder.strip() == str(tmp_path.resolve() / "bot/tables")

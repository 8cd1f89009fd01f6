import subprocess
import sys

import pytest

from tests.support.host import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_the_benchmark_runs_and_judges_every_row():
    table = subprocess.check_output([sys.executable, "-m", "tests.benchmark", "--quick"], cwd=ROOT, text=True)
    rows = [line for line in table.splitlines() if line.startswith("| ")][1:]
    assert all(row.endswith(("| met |", "| **missed** |", "|  |  |")) for row in rows)  # some have no target
    for measure in (
        "/turn`, median",
        "/attack",
        "/cast",
        "Play the round",
        "bot's round",
        "after a year",
        "/log",
        "A step in a dungeon",
        "50 rooms",
        "at once",
        "memory",
        "hexes",
        "campaigns",
        "parties",
        "radius 10",
        "Longest wait",
        "noise",
        "first trip",
    ):
        assert any(measure in row for row in rows), measure

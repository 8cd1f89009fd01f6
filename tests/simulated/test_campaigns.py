"""A few of the benchmark's campaigns."""

import pytest

from tests.simulated.campaigns import play_campaign
from tests.simulated.players import Cautious, Reckless


@pytest.mark.parametrize("seed", range(3))
async def test_both_play_on_with_no_dead_end_or_secret_and_care_is_repaid(seed):
    cautious, reckless = [await play_campaign(player, seed, trips=3) for player in (Cautious, Reckless)]
    assert (cautious.faults, reckless.faults) == ([], [])
    assert cautious.longest_idle <= 3
    assert sum(each.deaths for each in cautious.trips) < sum(each.deaths for each in reckless.trips)

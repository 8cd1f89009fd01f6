"""Two processes, each with one shard of two and its own database, on one loopback server."""

import pytest

from tests.support.host import open_host

# The server of each channel, where None is a direct message. An id's low 22 bits do not choose its shard.
ON_SHARD_0 = {1: 2 << 22 | 1, 2: 4 << 22, 3: None}
ON_SHARD_1 = {4: 1 << 22, 5: 3 << 22 | 1}
PLACES = ON_SHARD_0 | ON_SHARD_1


@pytest.fixture
async def hosts(host, tmp_path_factory):
    async with open_host(tmp_path_factory.mktemp("second"), discord=host.discord) as second:
        for shard, each in enumerate((host, second)):
            await each.start(LAIRKEEPER_SHARD_COUNT="2", LAIRKEEPER_SHARDS=str(shard))
        for channel, server in PLACES.items():
            await host.discord.ask("campaign start", server=server, channel=channel)
        yield host, second


def campaigns(host):
    return {campaign for (campaign,) in host.query("SELECT campaign FROM journal")}


def turn(discord, channel):
    return discord.command("turn", server=PLACES[channel], channel=channel, undead="ghouls", level=3, count=7)


async def test_each_process_answers_and_stores_only_its_own_servers(hosts):
    discord = hosts[0].discord
    assert discord.identified == [[0, 2], [1, 2]]
    for asked in [await turn(discord, channel) for channel in PLACES]:
        assert "ghouls" in (await asked).text
    assert [campaigns(host) for host in hosts] == [set(ON_SHARD_0), set(ON_SHARD_1)]
    assert {exchange.callbacks for exchange in discord.exchanges.values()} == {1}
    assert not any(word in host.output for host in hosts for word in ("WARNING", "ERROR"))


async def test_a_press_reaches_the_process_that_asked(hosts):
    discord = hosts[0].discord
    questions = {
        channel: await discord.ask("campaign delete", server=PLACES[channel], channel=channel)
        for channel in (3, 4, 5)
    }
    await (await discord.press(questions[3], "Delete it for good"))
    await (await discord.press(questions[4], "Delete it for good"))
    # The same press from a server on the other shard goes to a process that knows nothing of it.
    await (await discord.press(questions[5], "Delete it for good", server=PLACES[1]))
    assert [campaigns(host) for host in hosts] == [{1, 2}, {5}]


async def test_one_process_dying_silences_its_own_servers_and_no_others(hosts):
    first, second = hosts
    await first.kill()
    unheard = [await turn(second.discord, channel) for channel in ON_SHARD_0]
    for channel in ON_SHARD_1:
        assert "ghouls" in (await (await turn(second.discord, channel))).text
    assert not any(exchange.heard.is_set() for exchange in unheard)
    assert campaigns(second) == set(ON_SHARD_1)


async def test_each_shard_resumes_with_what_it_missed(hosts):
    discord = hosts[0].discord
    await discord.drop()
    for missed in [await turn(discord, channel) for channel in PLACES]:
        assert "ghouls" in (await missed).text
    assert (discord.resumed, len(discord.identified)) == (2, 2)
    assert [campaigns(host) for host in hosts] == [set(ON_SHARD_0), set(ON_SHARD_1)]

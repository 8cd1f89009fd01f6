"""What the page is told and what it may ask, with no browser."""

import base64
from datetime import UTC, datetime
from urllib.parse import urlsplit

import discord
from discord import app_commands

from bot.practice.tour import OPENING, SUGGESTED
from bot.practice.web import serve_page
from tests.practice.support import add_command, by_requests, documents

MISTAKES = {
    "hello": "starts with a slash",
    "fight add monster:ogre count:1 hidden:True": "Try /fight add monster:ogre",
    "/": "Pick a command",
    "/moral who:Tom": "Did you mean /morale?",
    "/fight ad monster:ogre": "Did you mean /fight add?",
    "/fight": "/fight end",
    "/xyzzy": "There is no command /xyzzy.",
    "/fight add monster:ogre": "needs count:",
    "/roll dice:1d6 shw:me": "Did you mean show?",
    "/roll dice:1d6 colour:red": "It goes /roll dice: [label:] [show:]",
    "/roll dice:1d6 dice:1d8": "twice",
    "/roll dice:": "Give dice: a value",
    "/roll dice:1d6 show:nobody": "but not “nobody”",
    "/turn level:three": "takes a whole number",
    "/turn ghouls": "needs an option's name",
    "/encounter force:maybe": "True or False",
    "/campaign referee user:Nobody": "@Referee, @Cleo, @Bram, @Dara or @Finn",
    "/table import": "Attach one",
}


async def test_a_mistake_gets_a_hint_and_reaches_nobody(tmp_path):
    async with by_requests(tmp_path) as (_, referee, player):
        before = await referee.messages(), await player.messages()
        for line, hint in MISTAKES.items():
            assert hint in (await referee.post("commands", line=line))["hint"], line
        upload = {"name": "a.txt", "data": ""}
        assert "takes no file" in (await referee.post("commands", line="/status", upload=upload))["hint"]
        upload["data"] = base64.b64encode(bytes(26 * 2**20)).decode()
        assert "25 MiB" in (await referee.post("commands", line="/table import", upload=upload))["hint"]
        assert "could not be read" in (await referee.post("commands", line=3))["hint"]
        assert "is gone" in (await referee.post("messages/1", custom_id="a"))["hint"]
        assert "expired" in (await referee.post("forms", custom_id="a", values={}))["hint"]
        assert (await referee.messages(), await player.messages()) == before


async def test_a_line_is_read_as_discord_or_the_manual_would_print_it(tmp_path):
    readings = {
        "  /ROLL  dice: 2d6 + 1   Label: to hit ": "/roll dice:2d6 + 1 label:to hit",
        "/roll 2d6": "/roll dice:2d6",
        "/roll dice:1d6 label:Beware: traps at 10:30": "/roll dice:1d6 label:Beware: traps at 10:30",
        '/roll label:"my dice:mine" dice:1d6': "/roll label:my dice:mine dice:1d6",
        "/encounter force:yes": "/encounter force:True",
        "/campaign referee user:bram": "/campaign referee user:@Bram",
        "/campaign link channel:practice-table": "/campaign link channel:#practice-table",
    }
    async with by_requests(tmp_path) as (_, referee, _player):
        for line, read in readings.items():
            assert await referee.post("commands", line=line) == {"form": None}
            assert (await referee.messages())[-1]["cause"]["what"] == read


async def test_commands_options_and_values_are_completed(tmp_path):
    async def hire(interaction: discord.Interaction, who: str, days: app_commands.Range[int, 1, 30]):
        await interaction.response.send_message(f"{who} for {days}")

    async def hirelings(interaction: discord.Interaction, typed: str):
        return [app_commands.Choice(name=f"Tom ({interaction.namespace.days} days)", value=f"{typed}m/1")]

    async with by_requests(tmp_path) as (sitting, referee, _):
        await add_command(sitting, app_commands.autocomplete(who=hirelings)(hire))
        everything = list(await referee.completions("/"))
        assert everything[:2] == ["/play", SUGGESTED[0].line.split()[0]]
        assert len(everything) == len(sitting.server.people[0].available_commands(sitting.server.channels[0]))
        assert await referee.completions("/hire") == {"who:": "/hire who:", "days:": "/hire days:"}
        assert await referee.completions("/hir") == {"/hire": "/hire who:"}
        assert await referee.completions("/hire days:3 w") == {"who:": "/hire days:3 who:"}
        assert await referee.completions("/hire days:3 who:to") == {"Tom (3 days)": "/hire days:3 who:tom/1 "}
        assert await referee.completions("/encounter force:t") == {"True": "/encounter force:True "}
        assert "ghoul" in await referee.completions("/turn undead:gho")
        assert "at least 1" in (await referee.post("commands", line="/hire who:a days:0"))["hint"]
        assert "at most 30" in (await referee.post("commands", line="/hire who:a days:31"))["hint"]


async def test_options_private_messages_and_their_files_reach_only_their_own_user(tmp_path):
    async with by_requests(tmp_path, OPENING) as (_, referee, player):
        await referee.post("commands", line="/roll dice:1d6 show:everyone")
        await referee.post("commands", line="/map")
        *_, encounter, roll, secret_map = await referee.messages()
        assert roll["cause"]["what"] == "/roll dice:1d6 show:everyone"
        seen = await player.messages()
        assert seen[-1] == roll | {"cause": {"who": "Referee", "verb": "used", "what": "/roll"}}
        assert not any(message["is_private"] for message in seen)

        button = encounter["components"][0]["components"][0]["custom_id"]
        assert "is gone" in (await player.post(f"messages/{encounter['id']}", custom_id=button))["hint"]
        file = secret_map["files"][0]["url"].partition("/messages/")[2]
        for client, status in ((referee, 200), (player, 400)):
            async with client.session.get(f"{client.path}/messages/{file}") as response:
                assert response.status == status


async def test_another_site_can_neither_play_nor_read(tmp_path):
    async with by_requests(tmp_path) as (sitting, referee, _):
        before = await referee.messages(), documents(sitting)
        host = f"other.example:{urlsplit(referee.address).port}"
        foreign = [
            {"Origin": "https://other.example"},
            {"Origin": "null"},
            {"Origin": "http://127.0.0.1:1"},
            {"Host": host, "Origin": f"http://{host}"},
            {"Host": host},
        ]
        for headers in [*foreign, {}]:
            for url in (f"{referee.path}/commands", f"{referee.address}api/afresh"):
                async with referee.session.post(url, json={"line": "/roll 1d6"}, headers=headers) as response:
                    assert response.status == 403, headers
        for headers in foreign:
            async with referee.session.get(referee.poll, headers=headers) as response:
                assert response.status == 403, headers
        assert (await referee.messages(), documents(sitting)) == before

        async with referee.session.get(referee.address) as response:
            assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
            assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"


async def test_it_listens_on_loopback_and_moves_if_its_port_is_taken(tmp_path):
    async with by_requests(tmp_path) as (sitting, referee, _):
        taken = urlsplit(referee.address)
        async with serve_page(sitting, taken.port) as address:
            assert urlsplit(address).hostname == taken.hostname == "127.0.0.1"
            assert urlsplit(address).port != taken.port


async def test_a_reply_is_dated_when_it_was_asked_for(tmp_path):
    async with by_requests(tmp_path, OPENING) as (_, referee, _player):
        for line in ("/map", "/log", "/world advance", *["/roll dice:1d6"] * 10):
            asked = datetime.now(UTC).replace(microsecond=0)
            await referee.post("commands", line=line)
            assert (
                asked <= datetime.fromisoformat((await referee.messages())[-1]["time"]) <= datetime.now(UTC)
            )

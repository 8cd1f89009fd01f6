"""Holds the manual to the bot. `UPDATE_MANUAL=1` rewrites the parts that are drawn from it."""

import os
import re
from pathlib import Path

from discord import app_commands

from bot.chat.cog import HELP_TOPICS
from bot.engine.settings import SETTINGS
from bot.formats.shipped import shipped_tables
from bot.rules.words import sentence

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def hold(page, name, rows):
    path = ROOT / "docs" / page
    text = path.read_text("utf-8")
    block = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    assert block.search(text)
    current = block.sub(lambda _: "".join(f"{row}\n" for row in rows), text, count=1)
    if os.environ.get("UPDATE_MANUAL"):
        path.write_text(current, "utf-8")
    assert path.read_text("utf-8") == current


def commands_of(table):
    found = (each for each in table.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command))
    return {each.qualified_name: each for each in sorted(found, key=lambda each: each.qualified_name)}


def usage(command):
    options = (
        each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters
    )
    return " ".join([f"/{command.qualified_name}", *options])


async def test_the_reference_lists_every_command_and_option(fresh_table):
    for name, for_referees in {"anyone": False, "referee": True}.items():
        rows = [
            f"| `{usage(command)}` | {sentence(command.description.removeprefix('Referee: '))} |"
            for command in commands_of(fresh_table).values()
            if command.description.startswith("Referee: ") == for_referees
        ]
        hold("commands.md", name, ["| Command | Does |", "|---|---|", *rows])


def test_the_reference_lists_every_setting():
    rows = ["| Option | Values, the default first |", "|---|---|"]
    for setting in sorted(SETTINGS.values(), key=lambda setting: (setting.subject, setting.name)):
        values = "; ".join(f"`{value}` {meaning}" for value, meaning in setting.values.items())
        rows.append(f"| `{setting.name}` | {values} |")
    hold("commands.md", "settings", rows)


def test_the_rules_give_the_standing_of_every_table():
    rows = ["| Standing | Tables |", "|---|---|"]
    for standing in ("sourced", "ruling", "reconstruction"):
        names = sorted(name for name, table in shipped_tables().items() if table.standing == standing)
        rows.append(f"| {standing} | {', '.join(f'`{name}`' for name in names)} |")
    hold("rules/README.md", "tables", rows)


async def test_every_call_that_the_manual_or_help_shows_is_a_real_one(fresh_table):
    commands = commands_of(fresh_table)
    groups = {name.split()[0] for name in commands}
    texts = [*(page.read_text("utf-8") for page in PAGES if page.name != "hosting.md"), *HELP_TOPICS.values()]
    for call in (call for text in texts for call in re.findall(r"`/([a-z][^`]*)`", text)):
        name = next((name for name in commands if f"{call} ".startswith(f"{name} ")), None)
        assert name or call in groups, call
        if name:
            options = {each.display_name for each in commands[name].parameters}
            assert set(re.findall(r"(\w+):", call)) <= options, call


async def test_a_command_is_marked_as_the_referees_just_if_it_refuses_a_player(table):
    samples = {"string": "1", "integer": 1, "attachment": ("a.txt", b"a"), "user": table.player.actor}
    for name, command in commands_of(table).items():
        required = {
            each.display_name: each.choices[0].value if each.choices else samples[each.type.name]
            for each in command.parameters
            if each.required
        }
        refused = "Only this campaign's referee can do that" in await table.player(name, **required)
        assert refused == command.description.startswith("Referee: "), name


def test_every_link_in_the_manual_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"

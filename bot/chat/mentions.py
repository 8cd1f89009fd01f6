"""The groups of commands, and the commands that a reply names, made tappable."""

import re
from collections.abc import Iterable
from typing import Any

from discord import app_commands

GROUPS = {
    "campaign": "This channel's campaign: its referees, settings and data",
    "character": "The party's roster of characters and hirelings",
    "dungeon": "Draw a dungeon, and walk the party through it",
    "fight": "Keep track of a fight",
    "hex": "The hexes of the wilderness map",
    "lair": "The lairs of the wilderness",
    "room": "The rooms of a dungeon",
    "stock": "Stock a dungeon by protection points",
    "table": "Your own tables, monsters and house rules",
    "world": "The world that moves while nobody is looking",
}

_IN_CODE = re.compile(r"(?<!\\)`/([a-z -]+)`")
# What is in quotation marks is the user's own, and a command with options after it is an example to copy.
_IN_PROSE = re.compile(rf"“[^”]*”|(?<!\S)(/(?:(?:{'|'.join(GROUPS)}) )?+[a-z-]++)(?![\w/]| \w+:)")


def in_code(prose: str) -> str:
    """Mark the commands that a refusal names, as a reply's own wording does."""
    return _IN_PROSE.sub(lambda found: f"`{found[1]}`" if found[1] else found[0], prose)


class CommandMentions:
    """Knows the id of each command that needs no options, since a mention can carry none."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}

    def learn(self, tree: app_commands.CommandTree[Any], synced: Iterable[app_commands.AppCommand]) -> None:
        """Note the ids that Discord gave the commands when they were synced."""
        ids = {command.name: command.id for command in synced}
        for command in tree.walk_commands():
            if isinstance(command, app_commands.Command) and not any(
                each.required for each in command.parameters
            ):
                name = command.qualified_name
                self._ids |= {name: ids[root]} if (root := name.partition(" ")[0]) in ids else {}

    def make_tappable(self, text: str) -> str:
        """Turn each command in a code span into a mention, if its id is known."""

        def mention(found: re.Match[str]) -> str:
            return f"</{found[1]}:{self._ids[found[1]]}>" if found[1] in self._ids else found[0]

        return _IN_CODE.sub(mention, text) if "`/" in text else text

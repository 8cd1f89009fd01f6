"""What to offer for a half-typed line: commands, then their options, then each option's values."""

from contextlib import suppress

import simcord
from discord import AppCommandOptionType as OptionType
from msgspec import Struct

from bot.practice.table import SimulatedServer
from bot.practice.tour import OPENING, SUGGESTED
from bot.practice.typed_commands import (
    Mistake,
    SlashCommand,
    TypedOption,
    commands_of,
    find_command,
    fixed_values,
    options_of,
    quoted,
    read_value,
    split_options,
)


class Completion(Struct, frozen=True):
    """One row of the list over the command box, and the whole line that picking it makes."""

    label: str
    line: str
    note: str = ""
    wants_file: bool = False


class Completions(Struct, frozen=True):
    """The list over the command box."""

    rows: list[Completion]
    heading: str = ""
    pick_first: bool = False  # whether Enter takes the first row, since the line is no command yet


async def complete(
    line: str, server: SimulatedServer, person: simcord.MemberActor, channel: simcord.ChannelHandle
) -> Completions:
    commands = commands_of(server)
    found = find_command(line, commands)
    if not found:
        return Completions(_command_rows(line, commands), pick_first=True)
    command, start = found
    declared = options_of(command)
    _, typed = split_options(line, start, command)
    rows = _option_rows(line if line[start:] else f"{line} ", command, typed)
    last = typed[-1] if typed else None
    if not last or last.name not in declared or (last.value and line[-1].isspace()):
        return Completions(rows, f"/{command.qualified_name} · {command.description}")

    option = declared[last.name]
    heading = f"{last.name} · {option.description}"
    if option.type is OptionType.attachment:
        return Completions([Completion("Choose a file…", line, wants_file=True)], heading)
    if option.autocomplete:
        filled = {}
        for name, text, _ in typed[:-1]:
            with suppress(Mistake, KeyError):  # another option may be unfinished
                filled[name] = read_value(declared[name], text, server)
        choices = await person.autocomplete(channel, command.qualified_name, last.name, last.value, **filled)
        values = {choice["name"]: str(choice["value"]) for choice in choices}
    else:
        values = {name: name for name in fixed_values(option, server) if last.value.lower() in name.lower()}
    following = _next_required(command, typed)
    picks = [
        Completion(label, f"{line[: last.start]}{quoted(value)} {following}")
        for label, value in values.items()
    ]
    # After "undead:ghoul le", the last word may be the start of the next option.
    return Completions((rows if " " in last.value else []) + picks, heading)


def _command_rows(line: str, commands: dict[str, SlashCommand]) -> list[Completion]:
    if not line.lstrip().startswith("/"):
        return []
    wanted = " ".join(line.lower().strip().removeprefix("/").split())
    toured = (find_command(step.line, commands) for step in (*SUGGESTED, *OPENING[:1]))
    featured = [found[0].qualified_name for found in toured if found]
    names = dict.fromkeys([*featured, *sorted(commands, key=lambda name: (" " in name, name))])
    matching = sorted(
        (name for name in names if wanted in name), key=lambda name: not name.startswith(wanted)
    )
    return [
        Completion(f"/{name}", f"/{name} {_next_required(commands[name], [])}", commands[name].description)
        for name in matching
    ]


def _option_rows(line: str, command: SlashCommand, typed: list[TypedOption]) -> list[Completion]:
    """The options not yet given whose names start with the line's last word."""
    before, _, word = line.rpartition(" ")
    given = {each.name for each in typed}
    return [
        Completion(f"{name}:", f"{before} {name}:", option.description)
        for name, option in options_of(command).items()
        if name not in given and name.startswith(word.lower())
    ]


def _next_required(command: SlashCommand, typed: list[TypedOption]) -> str:
    given = {each.name for each in typed}
    missing = (name for name, option in options_of(command).items() if option.required and name not in given)
    return next((f"{name}:" for name in missing), "")

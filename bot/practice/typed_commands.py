"""A typed line as a slash command, and what to offer while it is half typed."""

import difflib
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import simcord
from discord import AppCommandOptionType as OptionType
from discord.app_commands import Command, Parameter
from msgspec import Struct

from bot.practice.table import SimulatedServer, bot_of
from bot.practice.tour import FEATURED
from bot.rules import either

SlashCommand = Command[Any, ..., Any]

# A quoted value is passed over whole, so that it may hold what looks like an option.
_OPTION = re.compile(r'(?<!\S)([^\W\d][\w-]*):(?:\s*"([^"]*)"(?!\S))?')
_WORDS = {"true": True, "yes": True, "false": False, "no": False}


class Mistake(Exception):
    """Why the bot was not asked, in words for the person at the page."""


class Upload(Struct, frozen=True):
    """A file that was attached on the page."""

    name: str
    data: bytes


class TypedOption(NamedTuple):
    """One `name:value` of a line, and where in the line its value starts."""

    name: str
    value: str
    start: int


def commands_of(server: SimulatedServer) -> dict[str, SlashCommand]:
    """The bot's slash commands by their full names, such as "hex generate"."""
    found = bot_of(server.env).tree.walk_commands()
    return {each.qualified_name: each for each in found if isinstance(each, Command)}


def options_of(command: SlashCommand) -> dict[str, Parameter]:
    """A command's options, by the names that are typed."""
    return {each.display_name: each for each in command.parameters}


def usage(command: SlashCommand) -> str:
    """How a command is typed, with the options that may be left out in brackets."""
    options = (f"{name}:" if each.required else f"[{name}:]" for name, each in options_of(command).items())
    return " ".join([f"/{command.qualified_name}", *options])


def find_command(line: str, commands: dict[str, SlashCommand]) -> tuple[SlashCommand, int] | None:
    """The command that a line starts with, and where its name ends."""
    for name, command in commands.items():
        if found := re.match(r"\s*/" + r"\s+".join(name.split()) + r"(?!\S)", line, re.IGNORECASE):
            return command, found.end()
    return None


def split_options(line: str, start: int, command: SlashCommand) -> tuple[str, list[TypedOption]]:
    """What stands between the command's name and its first option, and then each option."""
    declared = options_of(command)
    # "Beware: traps" and "https://…" are text, but "levle:3" was meant as an option.
    marks = [
        mark
        for mark in _OPTION.finditer(line, start)
        if mark[1].lower() in declared or re.match(r"[^\s/]", line[mark.end(1) + 1 :])
    ]
    ends = [*(mark.start() for mark in marks), len(line)]
    options = []
    for mark, end in zip(marks, ends[1:], strict=True):
        is_quoted = mark[2] is not None and not line[mark.end() : end].strip()
        value = mark[2] if is_quoted else line[mark.end(1) + 1 : end].strip()
        options.append(TypedOption(mark[1].lower(), value, mark.end(1) + 1))
    return line[start : ends[0]].strip(), options


def quoted(value: str) -> str:
    """A value as it must be typed to be read back whole."""
    return f'"{value}"' if _OPTION.search(value) and '"' not in value else value


def read_command(line: str, upload: Upload | None, server: SimulatedServer) -> tuple[str, dict[str, object]]:
    """A command's name and its options, as an actor takes them."""
    commands = commands_of(server)
    found = find_command(line, commands)
    if not found:
        raise Mistake(_no_such_command(line, commands))
    command, start = found
    declared = options_of(command)
    values: dict[str, object] = {}
    for name, text in _texts(line, start, command).items():
        if declared[name].type is not OptionType.attachment:
            values[name] = read_value(declared[name], text, server)
    if upload:
        wanted = [name for name, each in declared.items() if each.type is OptionType.attachment]
        if not wanted:
            raise Mistake(f"/{command.qualified_name} takes no file. Remove {upload.name} first.")
        values[wanted[0]] = (upload.name, upload.data)
    for name, option in declared.items():
        if option.required and name not in values:
            if option.type is OptionType.attachment:
                raise Mistake(f"/{command.qualified_name} needs a file. Attach one with the + button.")
            raise Mistake(f"/{command.qualified_name} needs {name}: ({option.description}).")
    return command.qualified_name, values


def fixed_values(option: Parameter, server: SimulatedServer) -> dict[str, object]:
    """All that an option can be, by the name that is typed. Empty if it is not a choice among a few."""
    match option.type:
        case OptionType.boolean:
            return {"True": True, "False": False}
        case OptionType.user | OptionType.mentionable:
            return {f"@{person.name}": person for person in server.people}
        case OptionType.channel:
            return {f"#{channel.name}": channel for channel in server.channels}
    return {choice.name: choice.value for choice in option.choices}


def read_value(option: Parameter, text: str, server: SimulatedServer) -> object:
    """What was typed for an option, as the value that Discord would send. A bad one is a `Mistake`."""
    name = option.display_name
    if not text:
        raise Mistake(f"Give {name}: a value, or leave it out.")
    if option.type is OptionType.boolean and text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if values := fixed_values(option, server):
        for label, value in values.items():
            if text.lower() in (label.lower(), label.lower().lstrip("@#"), str(value).lower()):
                return value
        raise Mistake(f"{name}: can be {either(list(values))}, but not “{text}”.")
    return _read_number(option, text) if option.type in (OptionType.integer, OptionType.number) else text


def _texts(line: str, start: int, command: SlashCommand) -> dict[str, str]:
    declared = options_of(command)
    unnamed, options = split_options(line, start, command)
    texts: dict[str, str] = {}
    for name, text, _ in options:
        if name not in declared:
            advice = _did_you_mean(name, declared)
            advice = advice or f"It goes {usage(command)}. Put a value in quotes if it holds a colon."
            raise Mistake(f"/{command.qualified_name} has no option “{name}”. {advice}")
        if name in texts:
            raise Mistake(f"{name}: is there twice.")
        texts[name] = text
    if unnamed:
        # As in Discord, it goes to the first option that must be filled.
        first = next((name for name, each in declared.items() if each.required and name not in texts), None)
        if not first:
            raise Mistake(f"“{unnamed}” needs an option's name before it. It goes {usage(command)}")
        texts[first] = unnamed
    return texts


def _read_number(option: Parameter, text: str) -> float:
    name, whole = option.display_name, option.type is OptionType.integer
    try:
        number = int(text) if whole else float(text)
    except ValueError:
        number = math.nan
    if isinstance(number, float) and not math.isfinite(number):
        raise Mistake(f"{name}: takes a {'whole ' if whole else ''}number, not “{text}”.")
    if option.min_value is not None and number < option.min_value:
        raise Mistake(f"{name}: must be at least {option.min_value:,}.")
    if option.max_value is not None and number > option.max_value:
        raise Mistake(f"{name}: must be at most {option.max_value:,}.")
    return number


def _no_such_command(line: str, commands: dict[str, SlashCommand]) -> str:
    line = line.strip()
    if not line.startswith("/"):
        # Nothing is posted as chat, so a forgotten slash cannot give a secret away.
        meant = find_command(f"/{line}", commands)
        return f"A command starts with a slash. {f'Try /{line}' if meant else 'Type / to see them all.'}"
    words = [word for word in line[1:].lower().split()[:2] if ":" not in word]
    if not words:
        return "Pick a command from the list, or go on typing."
    group = [f"/{name}" for name in commands if name.startswith(f"{words[0]} ")]
    if group and len(words) == 1:
        return f"Choose {either(sorted(group))}."
    known = group or [f"/{name}" for name in commands]
    typed = f"/{' '.join(words)}"
    advice = _did_you_mean(typed, known) or _did_you_mean(f"/{words[0]}", known)
    return f"There is no command {typed}. {advice or 'Type / to see them all.'}"


def _did_you_mean(typed: str, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(typed, list(known), n=1, cutoff=0.7)
    return f"Did you mean {near[0]}?" if near else ""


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
    """The commands, options or values that could finish a half-typed line."""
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
    toured = (find_command(each, commands) for each in FEATURED)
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

"""The `lairkeeper` command."""

import argparse
import asyncio
import io
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.host import upkeep
from bot.host.config import data_folder, load_config
from bot.host.faults import Fault, database_faults, table_faults
from bot.host.running import run

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and give the exit code."""
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        options.command(options)
    except Fault as fault:
        print(fault, file=sys.stderr)
        return fault.code
    except KeyboardInterrupt:
        return 0 if options.command is _demo else _INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lairkeeper", description="Blackmoor's procedures, as a Discord bot."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="connect to Discord").set_defaults(command=lambda _: run(load_config()))

    demo = commands.add_parser("demo", help="try the bot at a practice table, with no Discord account")
    demo.add_argument("--no-serve", action="store_true", help="print the conversation, and serve no page")
    demo.add_argument("--db", type=Path, default=data_folder() / "practice.db", help="the table's database")
    demo.set_defaults(command=_demo)

    doctor = commands.add_parser("doctor", help="check the settings, the tables and the database")
    doctor.set_defaults(command=lambda _: upkeep.doctor(load_config()))

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument(
        "to", nargs="?", type=Path, help="a new file or a folder (default: beside the database)"
    )
    backup.set_defaults(command=lambda options: upkeep.backup(load_config(), options.to))

    restore = commands.add_parser("restore", help="put a backup in the database's place, keeping the old one")
    restore.add_argument("file", type=Path, help="the backup, or - for standard input")
    restore.set_defaults(command=lambda options: upkeep.restore(load_config(), options.file))

    forget = commands.add_parser("forget", help="erase a user or a channel from every campaign, for good")
    whom = forget.add_mutually_exclusive_group(required=True)
    for name in ("user", "channel"):
        whom.add_argument(f"--{name}", type=_discord_id, metavar="ID", help=f"the {name}'s Discord id")
    forget.set_defaults(command=lambda options: upkeep.forget(load_config(), options.user, options.channel))
    return parser


def _discord_id(typed: str) -> int:
    if not (re.fullmatch(r"[1-9][0-9]{0,18}", typed) and int(typed) < 2**63):
        raise argparse.ArgumentTypeError("give the number from Discord's Copy ID, in digits alone")
    return int(typed)


def _demo(options: argparse.Namespace) -> None:
    try:
        from bot.practice.demo import run_demo
    except ModuleNotFoundError as error:
        raise Fault(
            "The practice table needs the demo extra.",
            'In a checkout, run python launch.py demo, or pip install ".[demo]".',
        ) from error
    with table_faults(), database_faults(options.db):
        asyncio.run(run_demo(options.db, serve=not options.no_serve))

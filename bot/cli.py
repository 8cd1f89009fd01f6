"""The `lairkeeper` command."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import discord

from bot.client import Lairkeeper
from bot.config import data_folder, load_config
from bot.rules.errors import Refusal


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        with suppress(KeyboardInterrupt):
            options.command(options)
    except Refusal as refusal:
        print(refusal.message, refusal.hint, sep="\n", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lairkeeper", description="Blackmoor's procedures, as a Discord bot."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="connect to Discord").set_defaults(command=_run)
    demo = commands.add_parser("demo", help="try the bot at a practice table, with no Discord account")
    demo.add_argument("--no-serve", action="store_true", help="stop after the opening")
    demo.add_argument("--db", type=Path, default=data_folder() / "practice.db", help="the table's database")
    demo.set_defaults(command=_demo)
    return parser


def _run(options: argparse.Namespace) -> None:
    config = load_config()
    if not config.token:
        raise Refusal(
            "DISCORD_TOKEN is not set.", hint="Put DISCORD_TOKEN=your-bot-token in a file called .env."
        )
    try:
        Lairkeeper(config.database).run(config.token)
    except discord.LoginFailure as error:
        raise Refusal(
            "Discord rejected DISCORD_TOKEN.", hint="Reset the token and put the new one in .env."
        ) from error


def _demo(options: argparse.Namespace) -> None:
    try:
        from bot.practice import run_demo
    except ModuleNotFoundError as error:
        raise Refusal(
            "The practice table needs the demo extra.",
            hint='In a checkout, run python launch.py demo, or pip install ".[demo]".',
        ) from error
    asyncio.run(run_demo(options.db, serve=not options.no_serve))

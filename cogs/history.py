"""/undo and /log."""

import re

from discord import app_commands

from bot.chat import Interaction, Subject, renders
from bot.chat.text import countdown, dotted, lines, plain, shortened, unmarked
from bot.engine import Reply, button, menu
from bot.engine.reveal import Revealed
from bot.engine.undo import Undo, Undone
from bot.play.log import Log, PlayersLog, RefereesLog, ShowLog

_LOG_LINE_LENGTH = 110
_BOLD_OPENING = re.compile(r"\*\*((?:\\.|[^\\*])+\.)\*\*")
_DISCORD_TAG = re.compile(r"(?<!\\)<(?:(@)|(#)|t:)[^>]*>")


class HistoryCog(Subject):
    @app_commands.command(description="Take back the latest change made here")
    async def undo(self, interaction: Interaction) -> None:
        await self.answer(interaction, Undo())

    @app_commands.command(description="Bring back an earlier result, with its buttons")
    @app_commands.describe(search="Only results that have these words")
    async def log(self, interaction: Interaction, search: str = "") -> None:
        await self.answer(interaction, ShowLog(search))


@renders
def _undone(report: Undone) -> Reply:
    return Reply(f"**Undone:** {plain(_words(report.verdict))}")


@renders
def _revealed(report: Revealed) -> Reply:
    return report.reply


@renders
def _players_log(report: PlayersLog) -> Reply:
    return _log(report.log)


@renders
def _referees_log(report: RefereesLog) -> Reply:
    return _log(report.log)


def _log(log: Log) -> Reply:
    matching = f" with “{plain(log.search)}”" if log.search else ""
    if not log.lines:
        return Reply(f"**Nothing in the log{matching}.**")
    labels = [
        f"{n}. {shortened(_words(line.verdict), _LOG_LINE_LENGTH)}" for n, line in enumerate(log.lines, 1)
    ]
    rows = [
        dotted(
            plain(label),
            countdown(line.at),
            "private" if line.private else "",
            "undone" if line.undone else "",
        )
        for label, line in zip(labels, log.lines, strict=True)
    ]
    buttons = menu(
        "Bring one back", {label: line.recall for label, line in zip(labels, log.lines, strict=True)}
    )
    if log.older:
        buttons.append(button("Older", log.older, in_place=True))
    return Reply(lines(f"**The latest results{matching}**", *rows), tuple(buttons))


def _words(verdict: str) -> str:
    """A verdict's bold opening, or else all of it, as bare words: a menu shows no Markdown or mentions."""
    opening = _BOLD_OPENING.match(verdict)
    return unmarked(_DISCORD_TAG.sub(_in_words, opening[1] if opening else verdict)).rstrip(".")


def _in_words(tag: re.Match[str]) -> str:
    return "someone" if tag[1] else "a channel" if tag[2] else "later"

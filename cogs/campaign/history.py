"""/undo and /log."""

from discord import app_commands
from msgspec.structs import replace

from bot.chat import Interaction, Subject, render, renders
from bot.chat.text import countdown, dotted, lines, plain, shortened
from bot.engine import Reply, button, menu
from bot.engine.recording import Revealed
from bot.engine.replies import headline
from bot.engine.undo import Corrected, Undo, Undone, UndoneInFull
from bot.play.campaign.log import Log, PlayersLog, RefereesLog, ShowLog

_LOG_LINE_LENGTH = 110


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
    return Reply(f"**Undone:** {plain(headline(report.verdict))}")


@renders
def _corrected(report: Corrected) -> Reply:
    return Reply("**The referee has taken something back.**")


@renders
def _undone_in_full(report: UndoneInFull) -> Reply:
    view = render(report.view)
    return replace(view, text=lines(render(report.undone).text, view.text))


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
    # The bracket keeps a line's number apart from a verdict that starts with one.
    labelled = {
        f"({n}) {shortened(headline(line.verdict), _LOG_LINE_LENGTH)}": line
        for n, line in enumerate(log.lines, 1)
    }
    rows = [
        dotted(
            plain(label),
            countdown(line.at),
            "private" if line.private else "",
            "undone" if line.undone else "",
        )
        for label, line in labelled.items()
    ]
    buttons = menu("Bring one back", {label: line.recall for label, line in labelled.items()})
    if log.older:
        buttons.append(button("Older", log.older, in_place=True))
    return Reply(lines(f"**The latest results{matching}**", *rows), tuple(buttons))

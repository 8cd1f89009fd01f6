"""/status."""

from discord import app_commands

from bot.chat import Interaction, Subject, render, renders
from bot.chat.text import mention
from bot.engine import Reply
from bot.engine.callers import FORGOTTEN
from bot.play.status import PlayersStatus, RefereesStatus, ShowStatus
from bot.rules import either
from cogs.situation import is_under_the_bot


class StatusCog(Subject):
    @app_commands.command(description="Where things stand: the fight, the party and the date")
    async def status(self, interaction: Interaction) -> None:
        await self.answer(interaction, ShowStatus())


@renders
def _players_status(report: PlayersStatus) -> Reply:
    return _status(report)


@renders
def _referees_status(report: RefereesStatus) -> Reply:
    return _status(report)


def _status(report: PlayersStatus | RefereesStatus) -> Reply:
    replies, referees = [render(section) for section in report.sections], report.referees
    text = (
        "\n\n".join(reply.text for reply in replies if reply.text)
        or "**Nothing is going on yet.** `/help` shows how to begin."
    )
    if report.by_old_button:
        text = f"**That button is from before the bot was upgraded, so it did nothing.**\n{text}"
    names = either([mention(user) for user in referees], "and")
    seat = f"Refereed by {names}" if referees else "No referee yet: `/campaign start` takes the seat"
    if referees and is_under_the_bot():
        seat = f"The bot referees, and the seat is held by {names}"
    if referees == (FORGOTTEN,):
        seat = "The referee has left. With Manage Channels, `/campaign referee` names another"
    # Two sections may offer one move.
    offered = {(each.label, bytes(each.request)): each for reply in replies for each in reply.buttons}
    buttons = tuple(offered.values())
    return Reply(f"{text}\n-# {seat}", buttons, tuple(file for reply in replies for file in reply.files))

"""/campaign start, referee and link."""

from typing import Any

import discord
from discord import app_commands

from bot.chat import Interaction, Subject, renders
from bot.chat.text import lines, mention
from bot.engine import Reply, button
from bot.engine.referees import SeatTaken
from bot.play.campaign.seat import (
    CampaignStarted,
    ChangeSeat,
    ChannelLinked,
    LinkChannel,
    SeatChange,
    SeatChanged,
    StartCampaign,
)
from bot.play.world import CreateWorld
from bot.rules.words import either

_Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _WhereOnePlays(app_commands.Transformer[Any]):
    """Any channel or thread, but not a category."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = (
            "text",
            "news",
            "voice",
            "stage_voice",
            "forum",
            "media",
            "public_thread",
            "private_thread",
            "news_thread",
        )
        return [discord.ChannelType[name] for name in names]

    async def transform(self, interaction: Interaction, value: _Channel, /) -> _Channel:
        return value


class SeatCog(Subject):
    group = "campaign"

    @app_commands.command(description="Become the referee here. In a thread, start a campaign of its own")
    async def start(self, interaction: Interaction) -> None:
        await self.answer(interaction, StartCampaign())

    @app_commands.command(description="Add or remove a co-referee, or hand over the seat")
    @app_commands.describe(
        user="Who", change="Add them (the default), remove them, or make them the only referee"
    )
    async def referee(self, interaction: Interaction, user: discord.User, change: SeatChange = "add") -> None:
        await self.answer(interaction, ChangeSeat(user.id, change, is_bot=user.bot))

    @app_commands.command(description="Make this channel play another's campaign and fight")
    @app_commands.describe(channel="Where the campaign is. Leave it out to unlink this channel")
    async def link(
        self,
        interaction: Interaction,
        channel: app_commands.Transform[_Channel, _WhereOnePlays] | None = None,
    ) -> None:
        parent = channel.parent_id if isinstance(channel, app_commands.AppCommandThread) else None
        await self.answer(interaction, LinkChannel(channel.id if channel else None, parent))


@renders
def _started(report: CampaignStarted) -> Reply:
    return Reply(
        lines(
            f"**The campaign begins.** {mention(report.referee)} is the referee.",
            "Players: `/character add` joins the party, and `/turn` and `/roll` need no set-up.",
            "Referee: create a world to start in, or go straight to `/encounter` or `/dungeon enter`.",
        ),
        (button("Create a world", CreateWorld(), style="primary"),),
    )


@renders
def _seat_taken(report: SeatTaken) -> Reply:
    return Reply(f"{mention(report.referee)} **is now the referee.**")


@renders
def _seat_changed(report: SeatChanged) -> Reply:
    names = either([mention(user) for user in report.referees], "and")
    verdict = "The referee is now" if len(report.referees) == 1 else "The referees are now"
    return Reply(lines(f"**{verdict}** {names}.", f"Changed by {mention(report.by)}"))


@renders
def _linked(report: ChannelLinked) -> Reply:
    if report.campaign is None:
        return Reply("**This channel is unlinked,** and plays its own campaign again.")
    return Reply(f"**This channel now plays the campaign of** <#{report.campaign}>, and shares its fight.")

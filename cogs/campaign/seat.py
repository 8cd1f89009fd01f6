"""/campaign start, referee, link and settings."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands

from bot.chat import Interaction, Subject, Suggestion, renders, suggests
from bot.chat.text import dotted, lines, mention, small
from bot.engine import Game, Reply, Request, button, menu
from bot.engine.referees import SeatTaken
from bot.engine.settings import SETTINGS
from bot.play.campaign import seat
from bot.play.campaign.seat import ChangeSetting, SettingsPanel, SettingValue, ShowSettings, find_setting
from bot.play.party import RollCharacter
from bot.play.players import LetPlayersLead
from bot.play.situation import Move
from bot.play.world import CreateWorld
from bot.rules import either
from cogs.situation import buttons_for

_Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _WhereOnePlays(app_commands.Transformer[Any]):
    """Any channel or thread, but not a category."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        """Tell Discord that the option is a channel."""
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        """The kinds of channel that the picker offers."""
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
        """Give the channel as Discord sent it, without looking it up."""
        return value


class SeatCog(Subject):
    group = "campaign"

    @app_commands.command(description="Become the referee here. In a thread, start a campaign of its own")
    async def start(self, interaction: Interaction) -> None:
        await self.answer(interaction, seat.StartCampaign())

    @app_commands.command(description="Add or remove a co-referee, or hand over the seat")
    @app_commands.describe(
        user="Who", change="Add them (the default), remove them, or make them the only referee"
    )
    async def referee(
        self, interaction: Interaction, user: discord.User, change: seat.SeatChange = "add"
    ) -> None:
        await self.answer(interaction, seat.ChangeSeat(user.id, change, is_bot=user.bot))

    @app_commands.command(description="Make this channel play another's campaign and fight")
    @app_commands.describe(channel="Where the campaign is. Leave it out to unlink this channel")
    async def link(
        self,
        interaction: Interaction,
        channel: app_commands.Transform[_Channel, _WhereOnePlays] | None = None,
    ) -> None:
        parent = channel.parent_id if isinstance(channel, app_commands.AppCommandThread) else None
        await self.answer(interaction, seat.LinkChannel(channel.id if channel else None, parent))


@renders
def _started(report: seat.CampaignStarted) -> Reply:
    return Reply(
        lines(
            f"**The campaign begins.** {mention(report.referee)} is the referee.",
            "Players: roll a character, or `/character add` your own.  `/turn` and `/roll` need no set-up.",
            "Referee: create a world to start in, or go straight to `/encounter` or `/dungeon enter`.",
        ),
        (
            button("Create a world", CreateWorld(), style="primary"),
            *buttons_for([Move(RollCharacter()), Move(LetPlayersLead())]),
        ),
    )


@renders
def _seat_taken(report: SeatTaken) -> Reply:
    return Reply(f"{mention(report.referee)} **is now the referee.**")


@renders
def _seat_changed(report: seat.SeatChanged) -> Reply:
    names = either([mention(user) for user in report.referees], "and")
    verdict = "The referee is now" if len(report.referees) == 1 else "The referees are now"
    return Reply(lines(f"**{verdict}** {names}.", f"Changed by {mention(report.by)}"))


@renders
def _linked(report: seat.ChannelLinked) -> Reply:
    if report.campaign is None:
        return Reply("**This channel is unlinked,** and plays its own campaign again.")
    return Reply(f"**This channel now plays the campaign of** <#{report.campaign}>, and shares its fight.")


@suggests(referee=False)
def _options(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return [(name, setting.subject) for name, setting in SETTINGS.items()]


@suggests(referee=False)
def _values(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return find_setting(typed.option or "").values.items()


class SettingsCog(Subject):
    group = "campaign"

    @app_commands.command(description="Referee: show or change this campaign's options")
    @app_commands.describe(option="The option to change", value="Its new value")
    @app_commands.autocomplete(option=_options, value=_values)
    async def settings(self, interaction: Interaction, option: str = "", value: str = "") -> None:
        await self.answer(interaction, ChangeSetting(option, value) if option or value else ShowSettings())


@renders
def _panel(report: SettingsPanel) -> Reply:
    page = [each for each in report.options if each.setting.subject == report.subject]
    subjects = sorted({each.setting.subject for each in report.options} - {report.subject})
    picker = menu(
        "Other settings" if page else "Choose a subject",
        {_contents(subject): ShowSettings(subject) for subject in subjects},
        in_place=True,
    )
    if not page:
        chosen = [_shown(each) for each in report.options if each.value != each.setting.default]
        values = {each.setting.name: each.value for each in report.options}
        presets = (
            button(
                name,
                seat.ChoosePreset(name),
                style="primary" if wanted.items() <= values.items() else "secondary",
                in_place=True,
            )
            for name, wanted in seat.PRESETS.items()
        )
        text = lines(
            _change_in_words(None, report.preset) or "**Campaign settings.** Choose whose rules you play.",
            f"Changed: {dotted(*chosen)}" if chosen else "All are at their defaults.",
        )
        return Reply(text, (*presets, *picker))
    title = (
        _change_in_words(report.changed, "")
        or f"**{report.subject} settings.** Bold values differ from the default."
    )
    changes = menu("Change one", _changes(page), in_place=True)
    return Reply(lines(title, *(f"- {_shown(each)}" for each in page)), (*changes, *picker))


@renders
def _rules_changed(report: seat.RulesChanged) -> Reply:
    return Reply(
        lines(_change_in_words(report.changed, report.preset), small(f"Changed by {mention(report.by)}"))
    )


def _change_in_words(changed: SettingValue | None, preset: str) -> str:
    if changed:
        return f"**{changed.setting.name} is now {changed.value}:** {changed.setting.values[changed.value]}."
    return f"**The rules are now {preset}'s.**" if preset else ""


def _contents(subject: str) -> str:
    return f"{subject}: {', '.join(name for name, each in SETTINGS.items() if each.subject == subject)}"


def _shown(option: SettingValue) -> str:
    value = option.value if option.value == option.setting.default else f"**{option.value}**"
    return f"{option.setting.name}: {value}"


def _changes(options: list[SettingValue]) -> dict[str, Request]:
    return {
        f"{option.setting.name} → {value}: {meaning}": ChangeSetting(option.setting.name, value)
        for option in options
        for value, meaning in option.setting.values.items()
        if value != option.value
    }

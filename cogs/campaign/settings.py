"""/campaign settings."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat import Interaction, Subject, Suggestion, renders, suggests
from bot.chat.text import dotted, lines
from bot.engine import Game, Reply, Request, menu
from bot.engine.settings import SETTINGS
from bot.play.campaign.settings import ChangeSetting, SettingsPanel, SettingValue, ShowSettings, find_setting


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
        return Reply(
            lines(
                "**Campaign settings.**",
                f"Changed: {dotted(*chosen)}" if chosen else "All are at their defaults.",
            ),
            tuple(picker),
        )
    title = f"**{report.subject} settings.** Bold values differ from the default."
    if changed := report.changed:
        title = f"**{changed.setting.name} is now {changed.value}:** {changed.setting.values[changed.value]}."
    changes = menu("Change one", _changes(page), in_place=True)
    return Reply(lines(title, *(f"- {_shown(each)}" for each in page)), (*changes, *picker))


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

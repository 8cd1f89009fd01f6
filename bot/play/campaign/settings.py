"""Showing and changing a campaign's settings."""

from msgspec import Struct

from bot.engine import OFF, ON, Game, Outcome, Refusal, Request, Secret, Setting, action, anywhere
from bot.engine.settings import SETTINGS
from bot.rules import names
from bot.rules.words import either

_SYNONYMS = {"yes": ON, "true": ON, "no": OFF, "false": OFF}


class ShowSettings(Request, frozen=True):
    """/campaign settings, with no option."""

    subject: str = ""


class ChangeSetting(Request, frozen=True):
    option: str
    value: str


class SettingValue(Struct, frozen=True):
    setting: Setting
    value: str


class SettingsPanel(Secret, frozen=True):
    options: tuple[SettingValue, ...]
    subject: str  # whose page it is open at, if any
    changed: SettingValue | None = None


def find_setting(typed: str) -> Setting:
    """The setting that a typed name means, or a refusal."""
    return SETTINGS[names.choose(typed, SETTINGS, "option", hint="/campaign settings")]


@action(referee=True, when=anywhere, view=True)
def show_settings(game: Game, request: ShowSettings) -> Outcome:
    """Open the settings panel, at a subject's page if one is asked for."""
    return Outcome(secret=SettingsPanel(_options(game), request.subject))


@action(referee=True, when=anywhere)
def change_setting(game: Game, request: ChangeSetting) -> Outcome:
    """Give a setting the value that was typed, and show its page. Yes and no do for on and off."""
    if not request.option:
        raise Refusal("Say which option to change.", hint="/campaign settings option:player-undo value:off")
    setting = find_setting(request.option)
    if not request.value:
        values = either(list(setting.values))
        raise Refusal(
            f"{setting.name} is {game.setting(setting)}. Give it a value: {values}.",
            hint=f"/campaign settings option:{setting.name} value:{setting.default}",
        )
    typed = _SYNONYMS.get(names.fold(request.value), request.value) if ON in setting.values else request.value
    value = names.choose(typed, setting.values, f"value of {setting.name}")
    game.choose(setting, value)
    return Outcome(secret=SettingsPanel(_options(game), setting.subject, SettingValue(setting, value)))


def _options(game: Game) -> tuple[SettingValue, ...]:
    return tuple(SettingValue(setting, game.setting(setting)) for setting in SETTINGS.values())

"""A campaign's options. Each subject declares its own, and the settings panel lists them all."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from bot.engine.documents import Shelf
from bot.rules.registry import Registry

# The panel gives each subject a menu, and a message holds five.
SettingsMenu = Literal["Table", "Fight", "Wilderness", "Dungeon", "World"]

ON, OFF = "on", "off"


class ChosenSettings(Struct, frozen=True):
    """The options that a campaign has changed from their defaults."""

    chosen: dict[str, str] = {}


CHOSEN_SETTINGS = Shelf("settings", ChosenSettings)


class Setting:
    """One option of a campaign. `values` maps each value to its meaning, and the first is the default."""

    def __init__(self, name: str, *, subject: SettingsMenu, values: Mapping[str, str]) -> None:
        self.name, self.subject, self.values = name, subject, values
        self.default = next(iter(values))
        SETTINGS[name] = self


SETTINGS = Registry[str, Setting]("setting")

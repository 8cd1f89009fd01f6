"""A campaign's options. Each subject declares its own, and the settings panel lists them all."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from msgspec import Struct

from bot.engine.documents import Shelf
from bot.rules.registry import Registry

ON, OFF = "on", "off"


class ChosenSettings(Struct, frozen=True):
    """The options that a campaign has changed from their defaults."""

    chosen: dict[str, str] = {}


CHOSEN_SETTINGS = Shelf("settings", ChosenSettings, usual=True)


class Setting:
    """One option of a campaign. `values` maps each value to its meaning, and the first is the default.

    The panel has a page for each `subject`.
    """

    def __init__(self, name: str, *, subject: str, values: Mapping[str, str]) -> None:
        self.name, self.subject, self.values = name, subject, values
        self.default = next(iter(values))
        SETTINGS[name] = self


SETTINGS = Registry[str, Setting]("setting")

PERSON, BOT = "person", "bot"
REFEREE = Setting(
    "referee",
    subject="Table",
    values={
        PERSON: "whoever holds the seat referees",
        BOT: "the bot referees, and keeps the secrets from all",
    },
)
BY_HAND, AT_ONCE = "by-hand", "at-once"
REVEAL = Setting(
    "reveal",
    subject="Table",
    values={
        BY_HAND: "the referee moves the party, and presses Reveal",
        AT_ONCE: "the players move it, on a public card",
    },
)


_lookup = ContextVar[Callable[[Setting], str]]("settings", default=lambda setting: setting.default)


@contextmanager
def wording_by(lookup: Callable[[Setting], str]) -> Iterator[None]:
    """Have `wording_setting` read one campaign's settings for a while."""
    token = _lookup.set(lookup)
    try:
        yield
    finally:
        _lookup.reset(token)


def wording_setting(setting: Setting) -> str:
    """For a renderer: a setting that says how the campaign writes something, as a locale would."""
    return _lookup.get()(setting)

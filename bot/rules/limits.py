"""Sizes past which a request is refused. They protect the host, and are no part of the game."""

from typing import Annotated

from msgspec import Meta

from bot.rules.errors import Refusal

DICE = 1_000
SIDES = 10_000
EXPLOSIONS = 20  # of one die
ROLL_LENGTH = 200
NAME_LENGTH = 80
NOTE_LENGTH = 2_000
LINE_LENGTH = 10_000  # as much of one line as is searched, since others wait while a pattern runs
GROUP_SIZE = 10_000
REACTION_MODIFIER = 5
TURNING_MODIFIER = 10
CHARACTER_LEVEL = 99
SPEED = 120
TURNS_A_CALL = 144
DAMAGE = 9_999
DAMAGE_LENGTH = 40
HIT_POINTS = 999
ARMOUR_CLASSES = (-10, 30)
BONUS = 20
EXPERIENCE = GOLD = 1_000_000_000
PARTIES = 25
ROSTER_NAMES = 50
DEAD_NAMES = 200
THINGS = 1_000  # in one place
DUNGEON_LEVEL = 50
ROOMS_A_CALL = 500
MAP_HEXES = 20_000
RADIUS = 25
YEARS_A_CALL = 10
TABLE_FILE_BYTES = 2 * 1024 * 1024
TABLE_BYTES = 8 * 1024 * 1024  # the most that a table file can come to as a document
CAMPAIGN_BYTES = 128 * 1024 * 1024  # that can be exported, unless the host imports more
IMPORT_MIB, IMPORT_SETTING = 32, "LAIRKEEPER_EXPORT_MIB"  # and how a host allows more
TABLE_ROWS = 10_000
TABLE_NESTING = 20
ACTIONS = 30
ACTIONS_SECONDS = 10
UNDO_DEPTH = 50
LOG_ENTRIES = 10_000
HEAVY_JOBS = 2  # at once on the whole host, and as many for files
HEAVY_JOBS_A_USER = 4  # running or waiting
JOURNAL_BYTES = 64 * 1024 * 1024
DOCUMENT_BYTES = 1024 * 1024


Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Percent = Annotated[int, Meta(ge=0, le=100)]
GroupSize = Annotated[int, Meta(ge=0, le=GROUP_SIZE)]


def within(value: int, low: int, high: int, what: str, *, hint: str = "") -> int:
    """Return `value`, or refuse it by naming the range. `what` starts a sentence: "The level"."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.", hint=hint)
    return value


def group_size(rolled: int) -> int:
    """A rolled number of creatures, which a referee's dice might have made zero or enormous."""
    return min(max(rolled, 1), GROUP_SIZE)


def tidy_name(text: str, what: str = "A name") -> str:
    """A typed name on one line, or a refusal if it is blank or too long."""
    name = " ".join(text.split())
    if not name:
        raise Refusal(f"{what} cannot be blank.")
    return _no_longer_than(name, NAME_LENGTH, what)


def tidy_note(text: str, what: str = "A note") -> str:
    """A typed note without the space around it, or a refusal if it is too long."""
    return _no_longer_than(text.strip(), NOTE_LENGTH, what)


def _no_longer_than(text: str, limit: int, what: str) -> str:
    if len(text) > limit:
        raise Refusal(f"{what} can have at most {limit:,} characters, and this has {len(text):,}.")
    return text


def over_import_limit(what: str, most_bytes: int) -> Refusal:
    """The refusal of a campaign that would take more memory than the host allows."""
    return Refusal(
        f"{what} is over {most_bytes // 2**20:,} MiB, which is this bot's limit. Nothing has changed. "
        "Its host can allow more.",
        hint=f"{IMPORT_SETTING}={max(CAMPAIGN_BYTES, 2 * most_bytes) // 2**20}",
    )

"""How a campaign of an older format version becomes today's.

Stored campaigns and old exports pass through the same steps. Each new version adds one step here, and one
migration of the same number in `bot/store/migrations`.
"""

from collections.abc import Callable

from bot.formats.versions.version_2 import to_version_2

# Each changes a whole campaign's documents in place: the first from version 1 to version 2.
STEPS: list[Callable[[dict[str, bytes]], None]] = [to_version_2]


def current_version() -> int:
    """The format version that this release writes."""
    return len(STEPS) + 1


def upgrade(documents: dict[str, bytes], version: int) -> None:
    """Bring a campaign's documents to today's format. Raises ValueError for one that is damaged."""
    for step in STEPS[version - 1 :]:
        step(documents)

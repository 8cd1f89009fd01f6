"""How documents of an older format version become today's.

Stored campaigns, the journal's changes and old exports all pass through the same steps. Each new version
adds one step here, and one migration of the same number in `bot/store/migrations`.
"""

from collections.abc import Callable

# The first takes a key and a document's JSON in version 1, and gives that document in version 2.
STEPS: list[Callable[[str, bytes], bytes]] = []


def current_version() -> int:
    return len(STEPS) + 1


def upgrade(key: str, document: bytes, version: int) -> bytes:
    for step in STEPS[version - 1 :]:
        document = step(key, document)
    return document

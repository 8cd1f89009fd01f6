"""A campaign's parties, and which of them each channel plays."""

from msgspec import Struct

from bot.engine.documents import FIRST_PARTY, Key, Shelf
from bot.rules import limits

FIRST_PARTYS_NAME = "Main party"


class PartyName(Struct, frozen=True):
    """That a party exists. The first always does, and has one of these only once it is renamed."""

    id: limits.Count
    name: str


class PartyChannel(Struct, frozen=True):
    """A thread or linked channel that has been given a party."""

    channel: int
    party: int


class Unlinked(Struct, frozen=True):
    """That an import left parties with no channel, so any thread or linked channel may have been theirs."""

    before: int  # a Discord id. Channels with a later one were made since


UNLINKED = Shelf("unlinked", Unlinked, portable=False)
PARTY_NAMES = Shelf("party-name", PartyName, key=lambda each: [each.id], ids=lambda each: {"party": each.id})
PARTY_CHANNELS = Shelf(
    "party-channel",
    PartyChannel,
    key=lambda each: [each.channel],
    refers=lambda each: party_record(each.party),
    portable=False,
)


def party_record(party: int) -> list[Key[PartyName]]:
    """What must exist for anything to be this party's."""
    return [] if party == FIRST_PARTY else [PARTY_NAMES.at(party)]

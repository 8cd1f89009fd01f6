"""Who is asking, and which campaign and party their channel plays."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from bot.engine.documents import FIRST_PARTY, Key, Person, Shelf
from bot.rules import limits
from bot.store.reader import Reader

FORGOTTEN = 0  # holds a forgotten referee's seat, until someone with Manage Channels hands it on


class Caller(Struct, frozen=True, kw_only=True):
    """Who asked, where and when: all that an action may know of its interaction."""

    id: int
    user: int
    name: str
    channel: int
    parent: int | None = None  # a thread's channel
    in_forum: bool = False
    server: int | None = None  # None in a direct message
    manages_channel: bool = False
    now: float  # seconds since 1970
    upload_limit: int = 10 * 1024 * 1024
    import_limit: int = limits.IMPORT_MIB * 2**20  # the host's, on a campaign once it is unpacked


class Seat(Struct, frozen=True):
    """The users who referee a campaign."""

    referees: tuple[int, ...]

    def without(self, person: Person) -> "Seat":
        """The seat without them, but never empty: any player could then take it and read every secret."""
        if person.user not in self.referees:
            return self
        others = tuple(each for each in self.referees if each != person.user)
        return Seat(others or (FORGOTTEN if person.everywhere else person.user,))


class Scene(Struct, frozen=True):
    """A campaign, and where in it a fight is kept. Each thread is a scene; linked channels share one."""

    campaign: int
    id: int  # its channel or thread


SEAT = Shelf("seat", Seat, portable=False, forget=lambda seat, person: seat.without(person), usual=True)
LINK = Shelf("link", Scene, portable=False)


def find_scene(reader: Reader, channel: int, parent: int | None = None) -> Scene:
    """Follow a channel's link, or a thread's parent, to the campaign that is played there."""
    if link := reader.document(channel, LINK.at().path):
        return LINK.decode(link)
    if parent is None or reader.document(channel, SEAT.at().path):
        return Scene(channel, channel)
    return Scene(find_scene(reader, parent).campaign, channel)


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


Get = Callable[[Key[Any]], Any]  # a campaign's document, if it has one


def find_party(get: Get, caller: Caller, scene: Scene) -> tuple[int, int]:
    """The caller's party and scene. A party's own scene has its id, so that its fight is exported."""
    if caller.channel == scene.campaign:
        return FIRST_PARTY, FIRST_PARTY
    for channel in dict.fromkeys((caller.channel, scene.id)):
        if given := get(PARTY_CHANNELS.at(channel)):
            return given.party, given.party
    if scene.id == scene.campaign:
        return FIRST_PARTY, FIRST_PARTY
    parents = get(PARTY_CHANNELS.at(caller.parent)) if caller.parent not in (None, scene.campaign) else None
    return parents.party if parents else FIRST_PARTY, scene.id


def awaits_party(get: Get, caller: Caller, scene: Scene) -> bool:
    """Whether a channel may have lost its party to an import, and so must not be shown the first's."""
    unlinked = None if caller.channel == scene.campaign else get(UNLINKED.at())
    if unlinked is None or caller.channel > unlinked.before:
        return False
    return not any(get(PARTY_CHANNELS.at(each)) for each in (caller.channel, scene.id))

"""Who is asking, and which campaign their channel plays."""

from msgspec import Struct

from bot.engine.documents import Shelf
from bot.store.reader import Reader


class Asker(Struct, frozen=True, kw_only=True):
    """What an action may know of the interaction that asked for it."""

    id: int
    user: int
    name: str
    channel: int
    parent: int | None = None  # a thread's channel
    server: int | None = None  # None in a direct message
    manages_channel: bool = False
    now: float  # seconds since 1970
    upload_limit: int = 10 * 1024 * 1024


class Seat(Struct, frozen=True):
    referees: tuple[int, ...]

    def without(self, user: int) -> "Seat":
        """The only referee stays, since an empty seat would let any player take it and read every secret."""
        return Seat(tuple(each for each in self.referees if each != user) or self.referees)


class Home(Struct, frozen=True):
    """A campaign, and the scene within it. A thread is a scene of its own; linked channels share one."""

    campaign: int
    scene: int


SEAT = Shelf("seat", Seat, portable=False, forget=lambda seat, person: seat.without(person.user))
LINK = Shelf("link", Home, portable=False)


def find_home(reader: Reader, channel: int, parent: int | None = None) -> Home:
    if link := reader.document(channel, LINK.at().path):
        return LINK.decode(link)
    if parent is None or reader.document(channel, SEAT.at().path):
        return Home(channel, channel)
    return Home(find_home(reader, parent).campaign, channel)

"""The losses of one meeting, which may be told twice: by a fight in the bot, and by Record result."""

from typing import Literal

from msgspec import Struct

from bot.play.documents import Shelf
from bot.play.game import Game
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.foes import Origin
from bot.rules.names import fold

Fate = Literal["killed", "fled"]


class Tally(Struct, frozen=True, omit_defaults=True):
    """Two accounts of the same creatures, so the larger stands and neither is added to the other."""

    in_fight: int = 0
    on_paper: int = 0

    @property
    def taken(self) -> int:
        return max(self.in_fight, self.on_paper)


TALLIES = Shelf("meeting-tally", Tally)  # by origin, then fate


def newly_lost(game: Game, origin: Origin, fate: Fate, *, in_fight: int = 0, on_paper: int = 0) -> int:
    """Add to one account, and return how many neither had told of before. A fight can take some back."""
    key = TALLIES.at(origin.kind, *origin.path, fate)
    before = game.get(key) or Tally()
    after = Tally(max(0, before.in_fight + in_fight), before.on_paper + on_paper)
    if after != before:
        game.put(key, after)
    return after.taken - before.taken


def read_number(typed: str, most: int, what: str) -> int:
    """A box of the Record result form."""
    word = fold(typed)
    if word in ("all", "rest", "the rest"):
        return most
    if word in ("", "none", "no"):
        return 0
    digits = typed.strip().replace(",", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise Refusal(f"I cannot read “{typed[:40]}” as the number {what}. Give 0 to {most:,}, or “all”.")
    return limits.within(int(digits), 0, most, f"The number {what}")

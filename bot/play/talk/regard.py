"""Whom the party faces, and how things stand between them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game
from bot.play.dungeon import CRAWL
from bot.play.encounters import MEETING
from bot.play.ledger import attitude_of, still_there
from bot.play.situation import today
from bot.rules.dungeon.walking import Meeting
from bot.rules.foes import Foes
from bot.rules.talk.attitudes import Stance, lets_by, stance_now
from bot.rules.talk.parley import spokesman


class Regard(Struct, frozen=True):
    """How some creatures take the party, which anyone who faces them can tell."""

    stance: Stance | None  # None for the mindless
    lets_by: bool = False
    lets_leave: bool = False
    toll: int = 0  # that they have named, and would still take
    has_spoken: bool = False  # on this trip


def facing_now(game: Game) -> Meeting | None:
    """The party's meeting, with those in sight as its foes, unless it is in a fight."""
    scene = CRAWL.present(game)
    return scene.facing if scene else MEETING.present(game)


def regard_of(game: Game, meeting: Meeting) -> Regard:
    """How those met take the party. Any who have not noticed it, or keep behind walls, let it leave."""
    is_unhindered = meeting.surprise.monsters or not (meeting.feet or meeting.foes[0].shown)
    if spokesman(meeting.foes, game.book) is None:
        return Regard(None, lets_leave=is_unhindered)
    attitude, day = attitude_of(game, meeting.foes, meeting.reaction), today(game)
    stance, passes, parley = (
        stance_now(attitude, day, game.book),
        lets_by(attitude, day, game.book),
        attitude.parley,
    )
    return Regard(
        stance,
        passes,
        passes or is_unhindered or stance in ("uncertain", "friendly"),
        parley.toll if stance == "hostile" and not (passes or attitude.blood) else 0,
        parley.talked or parley.gifted,
    )


def those_left(game: Game, foes: Sequence[Foes]) -> list[Foes]:
    """Some foes in the numbers that are still there. A kind with none is left out."""
    return [replace(each, count=count) for each in foes if (count := still_there(game, each))]

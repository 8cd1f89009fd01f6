"""Coming upon monsters underground: a room's own, or wanderers."""

from msgspec.structs import replace

from bot.engine import Game
from bot.play.atlas import room_story, wanderers_story
from bot.play.dungeon.entering import room_foes
from bot.play.dungeon.stocker import Purchase, Stocker
from bot.play.ledger import attitude_of, first_reaction, regard_party, wanderers_origin
from bot.play.situation import Floor, today
from bot.rules.dungeon.plan import Heading
from bot.rules.dungeon.rooms import Room
from bot.rules.dungeon.walking import Meeting, roll_meeting
from bot.rules.foes import Foes
from bot.rules.talk.attitudes import lets_by


def meet_in_room(game: Game, room: Room, heading: Heading | None, *, heard: bool) -> Meeting:
    """Roll how the party comes upon a room's monsters. Their reaction is rolled only the first time."""
    first = room_foes(game, room)[0]
    kept, width = first_reaction(game, first), room.width(heading)
    meeting = roll_meeting(room.groups, game.book, game.dice, width=width, heard=heard, kept=kept)
    reaction, story = regard_party(game, first, meeting.reaction, room_story(game, room), has_home=True)
    return replace(meeting, reaction=reaction, story=story)


def meet_wanderers(game: Game, floor: Floor, *, heard: bool) -> tuple[Purchase, Meeting | None]:
    """Roll what wanders by on a level, and how it is met. A referee's own table may give no creature."""
    stocker = Stocker(game, floor)
    purchase = stocker.buy(stocker.budget())
    foes = tuple(
        Foes(
            each.creature,
            each.count,
            wanderers_origin(game, index),
            each.hit_dice,
            each.hit_points,
            shown=True,
        )
        for index, each in enumerate(purchase.groups)
        if each.count
    )
    if not foes:
        return purchase, None
    meeting = roll_meeting(purchase.groups, game.book, game.dice, heard=heard)
    story = wanderers_story(game, game.bestiary[foes[0].creature], foes[0].count, "dungeon")
    reaction, story = regard_party(game, foes[0], meeting.reaction, story, has_home=False)
    return purchase, replace(meeting, foes=foes, reaction=reaction, story=story)


def bars_the_way(game: Game, room: Room) -> bool:
    """Whether a room's monsters stop a party that is passing through.

    Those in hiding stop it only for a referee, since a halt would tell the players that they were there.
    """
    foes = [each for each in room_foes(game, room) if each.shown or not game.reveals_at_once]
    return bool(foes) and not lets_by(attitude_of(game, foes, None), today(game), game.book)

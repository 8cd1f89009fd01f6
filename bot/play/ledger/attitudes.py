"""What each room, lair, castle or band remembers of a party."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Game, Shelf
from bot.engine.documents import Key
from bot.play.atlas import fitting_want
from bot.play.ledger.holders import holder_of
from bot.play.party import haul_of
from bot.play.situation import today
from bot.rules import has_moods
from bot.rules.colour.stories import Story
from bot.rules.dungeon.walking import Meeting
from bot.rules.encounters.approach import Reaction
from bot.rules.foes import Foes
from bot.rules.talk.attitudes import Attitude, after_blood, mood_now, on_trip

# By the holder's `home`. Of two parties that rejoin, the one that has done more harm is remembered.
ATTITUDES = Shelf(
    "attitude", Attitude, owner="party", merge=lambda one, other: max(one, other, key=lambda each: each.blood)
)


def _key(game: Game, foes: Foes) -> Key[Attitude] | None:
    return ATTITUDES.at(*holder.home) if (holder := holder_of(game, foes)) else None


def kept_attitude(game: Game, foes: Foes) -> Attitude | None:
    """What some creatures, and all who live with them, remember of the party.

    None if they have not met it.
    """
    return game.get(key) if (key := _key(game, foes)) else None


def attitude_of(game: Game, foes: Sequence[Foes], rolled: Reaction | None) -> Attitude:
    """How those met regard the party on this trip. Any with no memory of it go by the reaction `rolled`."""
    attitude = kept_attitude(game, foes[0]) or Attitude()
    attitude = replace(attitude, first=attitude.first or rolled)
    return on_trip(attitude, haul_of(game).homecomings, today(game), game.book)


def keep_attitude(game: Game, foes: Foes, attitude: Attitude) -> None:
    """Store what some creatures remember of the party."""
    if key := _key(game, foes):
        game.put(key, attitude)


def first_reaction(game: Game, foes: Foes) -> Reaction | None:
    """The reaction that some creatures have rolled to the party already, with their mood as it is now."""
    attitude = kept_attitude(game, foes)
    if not (attitude and attitude.first):
        return None
    return replace(attitude.first, mood=mood_now(attitude, today(game), game.book), kept=True)


def as_regarded(game: Game, meeting: Meeting) -> Meeting:
    """A meeting with its foes' mood as it is now, after any talk or blood."""
    attitude = kept_attitude(game, meeting.foes[0])
    if not (attitude and meeting.reaction):
        return meeting
    mood = mood_now(replace(attitude, first=attitude.first or meeting.reaction), today(game), game.book)
    return replace(meeting, reaction=replace(meeting.reaction, mood=mood))


def regard_party(
    game: Game, foes: Foes, rolled: Reaction | None, story: Story, *, has_home: bool
) -> tuple[Reaction | None, Story]:
    """Settle the mood of those just met, and a want that fits it. Those with a home keep both."""
    creature = game.bestiary.get(foes.creature)
    if rolled is None or creature is None:
        return rolled, story
    kept = (kept_attitude(game, foes) if has_home else None) or Attitude()
    attitude = replace(kept, first=kept.first or rolled)
    mood = mood_now(attitude, today(game), game.book)
    want = fitting_want(game, creature, story.want, kept.want, hostile=mood.hostile, is_new=not kept.first)
    attitude = replace(attitude, want="" if want == story.want else want)
    if has_home and attitude != kept:
        keep_attitude(game, foes, attitude)
    return replace(rolled, mood=mood, kept=rolled.kept or bool(kept.blood)), replace(story, want=want)


def note_blood(game: Game, foes: Foes, count: int) -> None:
    """Have some creatures remember that the party killed or captured more of them, or else fewer."""
    creature = game.bestiary.get(foes.creature)
    if count and creature and has_moods(creature, game.book) and (key := _key(game, foes)):
        attitude = after_blood(game.get(key) or Attitude(), count, today(game))
        if attitude == Attitude():
            game.delete(key)
        else:
            game.put(key, attitude)

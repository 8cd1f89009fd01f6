"""What the party carries, and what it has done since it was last home."""

from collections import Counter
from functools import reduce

from msgspec import Struct

from bot.engine import Game, Refusal, Shelf
from bot.engine.documents import Key
from bot.play.situation import party_of, situation_of, today
from bot.rules import Creature, HitDice, counted, fold, limits
from bot.rules.fight.numbers import monster_experience
from bot.rules.limits import Count
from bot.rules.party.haul import Haul

_MOST_PLACES = 8
_UNSEEN_ONE, _UNSEEN_MANY = "unseen foe", "unseen foes"


class Outing(Struct, frozen=True, omit_defaults=True):
    """Where the party has been, as its players know it."""

    since: Count = 0  # the day that it set out
    hexes: Count = 0
    places: tuple[str, ...] = ()  # the latest that had names
    rooms: Count = 0
    deepest: Count = 0

    def merged(self, other: "Outing") -> "Outing":
        """Two outings as one, from the earlier start. The other's places count as the older."""
        places = tuple(dict.fromkeys(other.places + self.places))[-_MOST_PLACES:]
        return Outing(
            min(self.since, other.since),
            self.hexes + other.hexes,
            places,
            self.rooms + other.rooms,
            max(self.deepest, other.deepest),
        )


class Overcome(Struct, frozen=True):
    """Those killed, captured or routed in one scene. Each has its own, so that none blocks another's undo."""

    counts: dict[str, int] = {}  # by the plural that players know them by
    singulars: dict[str, str] = {}
    experience: Count = 0
    unseen: int = 0  # how many of them players never saw

    def merged(self, other: "Overcome") -> "Overcome":
        """Two tallies added up. A kind whose count comes to nothing is dropped."""
        counts = {
            many: self.counts.get(many, 0) + other.counts.get(many, 0) for many in self.counts | other.counts
        }
        return Overcome(
            {many: count for many, count in counts.items() if count > 0},
            self.singulars | other.singulars,
            max(0, self.experience + other.experience),
            self.unseen + other.unseen,
        )

    def in_words(self) -> list[str]:
        """Each kind with its number, the most numerous first."""
        return [
            counted(count, self.singulars.get(many) or f"of the {many}", many)
            for many, count in Counter(self.counts).most_common()
        ]


HAUL = Shelf("haul", Haul, owner="party", merge=Haul.__add__)
OUTING = Shelf("outing", Outing, owner="party", merge=Outing.merged)
OVERCOME = Shelf("overcome", Overcome, owner="party", merge=Overcome.merged)  # by scene


def haul_of(game: Game) -> Haul:
    """What the party carries, which is an empty haul until it takes something."""
    return game.get(HAUL.at()) or Haul()


def save_haul(game: Game, haul: Haul) -> Haul:
    """Store the party's haul, or refuse one with too many things or too much gold."""
    if len(haul.all_things) > limits.THINGS or max(haul.gold, haul.experience) > limits.GOLD:
        raise Refusal(
            f"A haul can hold at most {limits.THINGS:,} things and {limits.GOLD:,} gp. Go home first.",
            hint="/haul",
        )
    return game.save(HAUL, haul)


def note_hex_crossed(game: Game, name: str) -> None:
    """Count a hex towards the outing, and keep its name if it has one."""
    _add_to_outing(game, Outing(today(game), hexes=1, places=(name,) if name else ()))


def note_room_entered(game: Game, level: int) -> None:
    """Count a room towards the outing, and note its level if it is the deepest yet."""
    _add_to_outing(game, Outing(today(game), rooms=1, deepest=level))


def _add_to_outing(game: Game, more: Outing) -> None:
    game.save(OUTING, more.merged(game.get(OUTING.at()) or Outing(more.since)))


def note_overcome(
    game: Game,
    creature: Creature,
    hit_dice: HitDice,
    count: int,
    description: str = "",
    *,
    unseen: bool = False,
) -> None:
    """Add creatures and their experience to this scene's tally. Less than none takes some back.

    The tally is told to everyone on going home, so it does not name those that players never saw.
    """
    if not count:
        return
    tally = game.get(OVERCOME.at(game.scene)) or Overcome()
    many, one = (description, "") if description else (creature.many, creature.name)
    if count < 0:  # their group may have been hidden or shown since they were counted
        unseen = _UNSEEN_MANY in tally.counts and (unseen or many not in tally.counts)
    if unseen:
        many, one = _UNSEEN_MANY, _UNSEEN_ONE
    experience = count * monster_experience(creature, hit_dice, game.book)
    more = Overcome({many: count}, {many: one}, experience, count if unseen else 0)
    game.put(OVERCOME.at(game.scene), tally.merged(more))


def overcome_so_far(game: Game) -> Overcome:
    """All whom the party has overcome since it was last home, in every scene."""
    return reduce(Overcome.merged, game.search(OVERCOME.at()).values(), Overcome())


def has_just_gained(game: Game) -> bool:
    """Whether this action has had the party overcome anyone or take anything, or has corrected that."""
    return not game.awaits_party and (
        game.has_written(HAUL.at()) or game.has_written(OVERCOME.at(game.scene))
    )


def end_outing(game: Game) -> None:
    """Forget where the party has been and whom it has overcome, once that has been shared or lost."""
    for path in (game.path_of(OUTING.at()), *game.search(OVERCOME.at())):
        game.write(path, None)


LOST_GOODS = Shelf("lost-goods", Haul)  # by the hex or the room where a party was lost


def goods_lost_here(game: Game) -> Key[Haul]:
    """Where the goods of a party that was lost at this spot are kept."""
    visit = situation_of(game).visit
    return (
        LOST_GOODS.at(fold(visit.dungeon), visit.level, fold(visit.room))
        if visit
        else LOST_GOODS.at(party_of(game).at)
    )

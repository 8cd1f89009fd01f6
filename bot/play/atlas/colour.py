"""Whether a campaign wants colour, and the dice and decks that it comes from.

Colour never takes a die from the game, so the same rolls give the same numbers with it or without.
"""

import zlib
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.engine import OFF, ON, Game, Setting
from bot.engine.game import COUNTERS, IdCounter
from bot.play.atlas.dungeons import DUNGEONS
from bot.rules import Creature, Dice, broad_kind, fold, steady_dice
from bot.rules.colour import stories
from bot.rules.dungeon.rooms import Room
from bot.rules.dungeon.themes import doing_in
from bot.rules.words import in_a_sentence

T = TypeVar("T")

COLOUR = Setting(
    "colour",
    subject="World",
    values={ON: "names, errands, landmarks, towns and news", OFF: "only the numbers"},
)

_STRIDE = 1_000_003  # a prime, so that a deck of any size is gone through whole, and not in its written order


def colour_dice(game: Game, *facts: object) -> Dice:
    """Dice that are not the game's, for colour that is rolled once and then told or stored."""
    return steady_dice(game.caller.now, *facts, *game.dice.rolled)


def deal(game: Game, deck: str, rows: Sequence[T], suits: Callable[[T], bool] = lambda _: True) -> T | None:
    """The next row that suits, so that none comes again until the deck has gone round.

    The place in the deck is a counter, which stands in the way of no undo.
    """
    name = f"deck-{deck}"
    last = game.last_id(name) or colour_dice(game, deck).die(1_000)
    for place in range(last + 1, last + 1 + len(rows)):
        if suits(row := rows[place * _STRIDE % len(rows)]):
            game.put(COUNTERS.at(name), IdCounter(place))
            return row
    return None


def next_row(game: Game, deck: str, rows: Sequence[T]) -> T:
    """`deal`, where any row will do."""
    row = deal(game, deck, rows)
    assert row is not None
    return row


def wanderers_story(game: Game, creature: Creature, count: int, where: stories.Surroundings) -> stories.Story:
    """The leader, want and doings of creatures that have no home. Empty if colour is off."""
    if not game.is_on(COLOUR):
        return stories.Story()
    dice = colour_dice(game, creature.name)
    want = deal(game, f"wants-{broad_kind(creature, game.book)}", *stories.wants_of(creature, game.book))
    story = stories.Story(
        leader=stories.roll_leader(creature, game.book, dice), want=want.want if want else ""
    )
    return as_met(game, story, creature, count, where)


def room_story(game: Game, room: Room) -> stories.Story:
    """The story of a room's first group. A room that the referee has written is left to them.

    When first come upon they are busy with what the room has in it, and a dungeon's master is named.
    """
    group = next(iter(room.living.values()))
    if not game.is_on(COLOUR) or room.written or (creature := game.bestiary.get(group.creature)) is None:
        return stories.Story()
    dice = steady_dice(room.dungeon, room.address, room.stocking, group.creature, room.description)
    story = as_met(game, settled_story(game, creature, dice), creature, group.count, "dungeon")
    dungeon = game.get(DUNGEONS.at(fold(room.dungeon))) if room.description else None
    if (
        dungeon
        and (master := dungeon.master)
        and (master.room, master.stocking) == (room.address, room.stocking)
        and 0 in room.living
    ):
        name, doing = in_a_sentence(master.row.name), master.row.doing
        return replace(story, leader=master.row.name, doing=f"This is {name}, {doing[:1].lower()}{doing[1:]}")
    look = dungeon and (dungeon.site.kind if dungeon.site else dungeon.theme)
    kinds = filter(None, (game.bestiary.get(each.creature) for each in room.living.values()))
    doings = (doing_in(room, each, look, game.book) for each in kinds if look and not room.entered)
    return replace(story, doing=next(filter(None, doings), story.doing))


def settled_story(
    game: Game, creature: Creature, dice: Dice, facts: Sequence[stories.Fact] = ()
) -> stories.Story:
    """The leader and the want of those who have a home. Steady dice give the same when next asked."""
    leader = stories.roll_leader(creature, game.book, dice)
    rows, suits = stories.wants_of(creature, game.book)
    wants = next(filter(None, (stories.wants_from(fact, creature, game.book) for fact in facts)), None)
    return stories.Story(
        leader=leader, want=dice.pick(wants or [row.want for row in rows if suits(row)] or [""])
    )


def fitting_want(
    game: Game, creature: Creature, usual: str, kept: str, *, hostile: bool, is_new: bool
) -> str:
    """The want of those just met: the one `kept` from before or their `usual` one, if it fits their mood.

    Those who are new to the party never want the same as the last that it met.
    """
    if not usual:
        return ""
    want, (rows, suits) = kept or usual, stories.wants_of(creature, game.book)

    def fits(each: str) -> bool:
        is_repeat = is_new and _mark(each) == game.last_id("want")
        return stories.suits_temper(each, creature, game.book, hostile=hostile) and not is_repeat

    if not fits(want):
        deck = f"wants-{broad_kind(creature, game.book)}"
        other = None if fits(usual) else deal(game, deck, rows, lambda row: suits(row) and fits(row.want))
        want = other.want if other else usual
    game.put(COUNTERS.at("want"), IdCounter(_mark(want)))
    return want


def _mark(words: str) -> int:
    return zlib.crc32(words.encode()) >> 2


def as_met(
    game: Game,
    story: stories.Story,
    creature: Creature,
    count: int,
    where: stories.Surroundings,
    lately: stories.Fact | None = None,
) -> stories.Story:
    """Add to a story what this many are doing now, which is because of any event `lately`."""
    book, kind = game.book, broad_kind(creature, game.book)
    officers = story.officers or stories.roll_officers(creature, count, book, colour_dice(game, count))
    story = replace(story, arms=stories.arms_of(creature, count, book), officers=officers, alone=count == 1)
    if lately and (
        caused := deal(game, f"doings-{lately.name}", stories.doings_from(lately, creature, book))
    ):
        return replace(story, doing=caused.doing, why=lately.told(caused.why))
    dealt = (
        deal(game, f"doings-{kind}", book[stories.DOINGS[kind]], suits)
        for suits in stories.doing_tests(creature, count, where)
    )
    return replace(story, doing=next((row.doing for row in dealt if row), ""))

"""What the campaign knows of a lair that would explain its creatures."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.engine import Game
from bot.play import atlas
from bot.play.situation import today
from bot.rules import Coord, Dice, broad_kind, steady_dice
from bot.rules.calendar import CALENDAR, time_ago
from bot.rules.colour import stories
from bot.rules.colour.country import COLOUR_FIGURES
from bot.rules.lairs.bands import LairMeeting
from bot.rules.lairs.lair import Lair
from bot.rules.words import roughly
from bot.rules.world.news import whereabouts

_NEARBY = "nearby"


def lair_story(game: Game, lair: Lair, hex_lairs: Sequence[Lair]) -> stories.Story:
    """A lair's leader, officers, want and prisoners.

    It stores nothing, so a lair of any age has one, and it changes only when the facts do.
    """
    if not game.is_on(atlas.COLOUR):
        return stories.Story()
    prisoners = prisoners_of(game, lair, _neighbours(lair, hex_lairs))[1]
    return replace(stories.Story() if lair.cleared else _at_home(game, lair, hex_lairs), prisoners=prisoners)


def story_of_meeting(
    game: Game, lair: Lair, hex_lairs: Sequence[Lair], met: LairMeeting, where: stories.Surroundings
) -> stories.Story:
    """The story of those met from a lair. A band has a leader of its own, and the lair's want.

    `lair` is as it was before this meeting.
    """
    if not game.is_on(atlas.COLOUR):
        return stories.Story()
    story, creature = _at_home(game, lair, hex_lairs), atlas.kind_of(game, lair)
    if met.how not in ("at home", "together"):
        leader = stories.roll_leader(creature, game.book, _dice(lair, "band", met.band.id if met.band else 0))
        story = stories.Story(leader=leader, want=story.want)
    return atlas.as_met(
        game, story, creature, met.count, "lair" if met.how == "at home" else where, _lately(game, lair)
    )


def prisoners_of(game: Game, lair: Lair, neighbours: Sequence[Lair] = ()) -> tuple[list[str], str]:
    """The first few names of a lair's prisoners, and a line on them all."""
    if not lair.prisoners:
        return [], ""
    known = list(_known_to_prisoners(game, lair, neighbours))
    return stories.roll_prisoners(lair.prisoners, known, game.book, _dice(lair, "prisoners"))


def _at_home(game: Game, lair: Lair, hex_lairs: Sequence[Lair]) -> stories.Story:
    """Its leader, their officers and what they want."""
    creature, facts = atlas.kind_of(game, lair), list(_grudge(game, lair))
    if not _dice(lair, "motive").happens(game.book[COLOUR_FIGURES].own_want):
        standing = _standing_facts(game, lair, _neighbours(lair, hex_lairs))
        facts += sorted(standing, key=lambda fact: _dice(lair, fact.name).die(1_000))
    story = atlas.settled_story(game, creature, _dice(lair, "leader"), facts)
    officers = stories.roll_officers(creature, lair.at_home, game.book, _dice(lair, "officers"))
    return replace(story, officers=officers, alone=lair.population == 1)


def _neighbours(lair: Lair, hex_lairs: Sequence[Lair]) -> list[Lair]:
    return [each for each in hex_lairs if each.id != lair.id and each.plot and not each.cleared]


def _dice(lair: Lair, *purpose: object) -> Dice:
    return steady_dice(*purpose, lair.id, lair.at, lair.plot, (lair.founders or lair).creature)


def _lately(game: Game, lair: Lair) -> stories.Fact | None:
    memory = lair.memory
    events: list[tuple[int, str, str]] = [(memory.day, memory.event, f"the {memory.other}")] if memory else []
    events += [(lair.last_met, "mauled", "")] if lair.lost and lair.last_met is not None else []
    day, event, other = max(events, default=(-1, "", ""))
    if event and 0 <= today(game) - day <= game.book[COLOUR_FIGURES].fresh_days:
        return stories.Fact(event, other, when=time_ago(today(game) - day, game.book))
    return None


def _grudge(game: Game, lair: Lair) -> Iterator[stories.Fact]:
    memory = lair.memory
    if (
        memory
        and memory.event in ("raided", "held")
        and 0 <= today(game) - memory.day <= game.book[CALENDAR].days_a_year
    ):
        raiders = game.get(atlas.LAIRS.at(memory.at, memory.lair))
        if raiders and not raiders.cleared:
            yield _about(game, "revenge", raiders, lair)


def _standing_facts(game: Game, lair: Lair, neighbours: Sequence[Lair]) -> Iterator[stories.Fact]:
    for other in neighbours:
        if (mood := atlas.relation_between(game, lair, other)) and mood.hostile:
            yield _about(game, "enemy", other, lair)
            if _is_rich(game, other):
                yield _about(game, "covets", other, lair)
    if lair.prisoners:
        first_named = stories.roll_name(game.book, _dice(lair, "prisoners"))
        yield stories.Fact("ransom", first_named)
    if _is_rich(game, lair):
        yield stories.Fact("hoard")
    yield from (stories.Fact("dungeon", each.in_a_sentence) for each in atlas.dungeons_in(game, lair.at)[:1])
    if broad_kind(atlas.kind_of(game, lair), game.book) == "men" and (listed := game.get(atlas.REALMS.at())):
        yield from (
            stories.Fact("war", each.name, each.affair.enemy)
            for each in listed.realms
            if each.affair and each.affair.enemy
        )


def _known_to_prisoners(game: Game, lair: Lair, neighbours: Sequence[Lair]) -> Iterator[stories.Fact]:
    """What lies beyond their own cell, if they could know of anything there."""
    beyond = [
        _about(game, "neighbours-hoard" if each.treasure else "neighbour", each, lair) for each in neighbours
    ]
    beyond += [
        stories.Fact("dungeon", each.in_a_sentence, _NEARBY) for each in atlas.dungeons_in(game, lair.at)
    ]
    if beyond:
        yield from beyond
    elif lair.treasure and lair.treasure.value:
        yield stories.Fact("own-hoard", f"about {roughly(lair.treasure.value):,} gp")
    elif not lair.cleared:
        yield stories.Fact("captors", atlas.kind_of(game, lair).counted(lair.population))


def _about(game: Game, name: str, other: Lair, own: Lair) -> stories.Fact:
    noun = atlas.kind_of(game, other).noun(other.population)
    who = f"the other {noun}" if other.creature == own.creature else f"the {noun}"
    return stories.Fact(name, who, _where(game, other.at, own.at))


def _where(game: Game, at: Coord, seen_from: Coord) -> str:
    if at == seen_from:
        return _NEARBY
    hex_ = game.get(atlas.HEXES.at(at))
    return whereabouts(at, hex_.terrain if hex_ else None, seen_from, atlas.grid_of(game))


def _is_rich(game: Game, lair: Lair) -> bool:
    return bool(lair.treasure and lair.treasure.value >= game.book[COLOUR_FIGURES].rich_gold)

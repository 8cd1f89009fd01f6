"""The words that fill a tale: as things are, with one of them wrong, or all made up."""

from typing import get_args

from bot.engine import Game
from bot.play.atlas import DUNGEONS, HEXES, LAIRS, Dungeon, grid_of
from bot.play.treasure import SAMPLE
from bot.rules.atlas.ground import TERRAINS
from bot.rules.atlas.settlements import Settlement
from bot.rules.bestiary import VARIETIES
from bot.rules.colour.country import roll_dungeon_name
from bot.rules.dungeon.rooms import Theme
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Lair
from bot.rules.names import fold
from bot.rules.world.news import LairNews
from bot.rules.world.realms import Realm
from bot.rules.world.rumours import NEARBY, whereabouts
from bot.rules.world.tables import REALM_EVENTS, REALM_NAMES, TALES, Topic

RumourSource = Lair | LairNews | Realm | Dungeon | Settlement
Facts = dict[str, str]


def facts_of(game: Game, source: RumourSource, told_at: Coord | None) -> Facts:
    """All that a tale may use. No number, hex or value is among them."""
    match source:
        case Lair():
            return {
                "who": plural_of(game, source.creature),
                "where": where_in_words(game, source.at, told_at),
            }
        case LairNews():
            other = source.whom or source.who
            kinds = {"who": plural_of(game, source.who.creatures), "whom": plural_of(game, other.creatures)}
            return kinds | {"where": where_in_words(game, other.at, told_at)}
        case Realm(affair=affair) if affair:
            return {"who": source.name, "whom": affair.enemy, "what": affair.event}
        case Dungeon(at=at) if at:
            return {"name": source.in_a_sentence, "where": where_in_words(game, at, told_at)}
        case Settlement(castle=castle) if castle:
            trait, where = castle.character.rpartition(" and ")[2], where_in_words(game, source.at, told_at)
            return {"who": castle.master, "place": castle.name, "what": trait, "where": where}
    return {}


def twisted(game: Game, topic: Topic, facts: Facts, told_at: Coord | None) -> Facts:
    """One blank with the wrong creature, direction, enemy or trouble."""
    book, dice = game.book, game.dice
    if topic == "war":
        return {
            "whom": dice.pick(
                [name for name in book[REALM_NAMES] if name not in facts.values()] or ["its heir"]
            )
        }
    if topic == "realm":
        events = [
            row.event
            for row in book[REALM_EVENTS].results
            if row.event not in ("", facts["what"]) and not row.war
        ]
        return {"what": dice.pick(events or ["wonders"])}
    if topic in ("hoard", "lair") and dice.die(2) == 1:
        return {"who": _absent_kind(game, told_at, facts["who"])}
    return {"where": _elsewhere(game, told_at, facts["where"])}


def invented(game: Game, told_at: Coord | None) -> tuple[Topic, Facts]:
    """Of creatures that have no lair nearby, or a dungeon that does not exist."""
    topics: list[Topic] = [topic for topic in ("hoard", "lair", "dungeon") if topic in game.book[TALES]]
    topic, facts = game.dice.pick(topics), {"where": _elsewhere(game, told_at, "")}
    theme = game.dice.pick(get_args(Theme))
    name = roll_dungeon_name(
        theme, lambda name: bool(game.get(DUNGEONS.at(fold(name)))), game.book, game.dice
    )
    return topic, facts | {
        "who": _absent_kind(game, told_at, ""),
        "name": Dungeon(name or "a ruin").in_a_sentence,
    }


def plural_of(game: Game, name: str) -> str:
    creature = game.bestiary.get(name)
    return creature.many if creature else name


def where_in_words(game: Game, at: Coord, told_at: Coord | None) -> str:
    hex_ = game.get(HEXES.at(at))
    return whereabouts(at, hex_.terrain if hex_ else None, told_at, grid_of(game))


def _elsewhere(game: Game, told_at: Coord | None, truly: str) -> str:
    """Somewhere real, in another direction."""
    grid = grid_of(game)
    places = [
        where_in_words(game, at, told_at) for at in (grid.neighbours(told_at).values() if told_at else ())
    ]
    places = places or [whereabouts(Coord(0, 0), terrain, None, grid) for terrain in TERRAINS]
    return game.dice.pick([each for each in places if each.split()[-1:] != truly.split()[-1:]] or places)


def _absent_kind(game: Game, told_at: Coord | None, truly: str) -> str:
    folders = [LAIRS.at(at) for at in grid_of(game).within(told_at, NEARBY)] if told_at else [LAIRS.at()]
    present = {truly} | {
        plural_of(game, lair.creature) for folder in folders for lair in game.all(folder, SAMPLE)
    }
    families = {row.family for row in game.book[VARIETIES]}
    kinds = (
        each for each in game.bestiary.creatures if each.lair and each.most_appearing > 1 and not each.swim
    )
    return game.dice.pick(
        [each.many for each in kinds if each.many not in present and each.name not in families]
        or ["monsters"]
    )

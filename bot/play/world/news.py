"""The world's own date, the news that is kept of it and of its realms, and the words that it is told in."""

from collections.abc import Callable, Sequence
from typing import get_args

from msgspec import Struct

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, Shelf, action, anywhere
from bot.play import atlas
from bot.play.party import home_town
from bot.play.situation import party_of, today
from bot.play.treasure import SAMPLE
from bot.rules import Coord, fold, limits, names, sentence, steady_dice
from bot.rules.atlas.charts import KnownHex
from bot.rules.atlas.ground import TERRAINS
from bot.rules.atlas.settlements import Settlement
from bot.rules.bestiary import VARIETIES
from bot.rules.calendar import CALENDAR, Calendar, date_in_words
from bot.rules.colour.country import roll_dungeon_name
from bot.rules.dungeon.rooms import Theme
from bot.rules.lairs.lair import Lair
from bot.rules.tables import filled_in
from bot.rules.world import news as news_rules
from bot.rules.world.realms import MOST_REALMS, Realm, RealmList, without_realm

_OF_EACH_SORT = 3


class ShowRealms(Request, frozen=True):
    """/world realm, with no name."""


class NameRealm(Request, frozen=True):
    name: str
    remove: bool = False


class RealmsNamed(Secret, frozen=True):
    realms: tuple[Realm, ...]
    added: str = ""
    removed: str = ""


def realms_of(game: Game) -> tuple[Realm, ...]:
    """The campaign's realms, which may be none."""
    return listed.realms if (listed := game.get(atlas.REALMS.at())) else ()


def save_realms(game: Game, realms: tuple[Realm, ...]) -> None:
    """Store the campaign's realms, or delete their document if there are none."""
    if realms:
        game.save(atlas.REALMS, RealmList(realms))
    else:
        game.delete(atlas.REALMS.at())


@action(referee=True, when=anywhere, view=True)
def show_realms(game: Game, request: ShowRealms) -> Outcome:
    """List the realms for the referee, each with its present affair."""
    return Outcome(secret=RealmsNamed(realms_of(game)))


@action(referee=True, when=anywhere)
def name_realm(game: Game, request: NameRealm) -> Outcome:
    """Add a realm of a new name, or remove one, and list them."""
    realms = realms_of(game)
    if not request.name.strip():
        raise Refusal("Say which realm. With no options, this lists them.", hint="/world realm")
    name = limits.tidy_name(request.name, "A realm's name")
    if request.remove:
        name = names.choose(name, (realm.name for realm in realms), "realm", hint="/world realm")
        save_realms(game, realms := without_realm(realms, name))
        return Outcome(secret=RealmsNamed(realms, removed=name))
    if any(fold(realm.name) == fold(name) for realm in realms):
        raise Refusal(f"There is already a realm called {name}.", hint="/world realm")
    if len(realms) == MOST_REALMS:
        hint = f"/world realm name:{realms[0].name} remove:True"
        raise Refusal(f"A campaign can have at most {MOST_REALMS} realms.", hint=hint)
    save_realms(game, realms := (*realms, Realm(name)))
    return Outcome(secret=RealmsNamed(realms, added=name))


RumourSource = Lair | news_rules.LairNews | Realm | atlas.Dungeon | Settlement
Facts = dict[str, str]


def facts_of(game: Game, source: RumourSource, told_at: Coord | None) -> Facts:
    """The words for a tale's blanks, which are all that it may use. No number, hex or value is among them."""
    match source:
        case Lair():
            return {
                "who": plural_of(game, source.creature),
                "where": where_in_words(game, source.at, told_at),
            }
        case news_rules.LairNews():
            other = source.whom or source.who
            kinds = {"who": plural_of(game, source.who.creatures), "whom": plural_of(game, other.creatures)}
            return kinds | {"where": where_in_words(game, other.at, told_at)}
        case Realm(affair=affair) if affair:
            return {"who": source.name, "whom": affair.enemy, "what": affair.event}
        case atlas.Dungeon(at=at) if at:
            return {"name": source.in_a_sentence, "where": where_in_words(game, at, told_at)}
        case Settlement(castle=castle) if castle:
            trait, where = castle.character.rpartition(" and ")[2], where_in_words(game, source.at, told_at)
            return {"who": castle.master, "place": castle.name, "what": trait, "where": where}
    return {}


def twisted(game: Game, topic: news_rules.Topic, facts: Facts, told_at: Coord | None) -> Facts:
    """One blank with the wrong creature, direction, enemy or trouble."""
    book, dice = game.book, game.dice
    if topic == "war":
        return {
            "whom": dice.pick(
                [name for name in book[news_rules.REALM_NAMES] if name not in facts.values()] or ["its heir"]
            )
        }
    if topic == "realm":
        events = [
            row.event
            for row in book[news_rules.REALM_EVENTS].results
            if row.event not in ("", facts["what"]) and not row.war
        ]
        return {"what": dice.pick(events or ["wonders"])}
    if topic in ("hoard", "lair") and dice.die(2) == 1:
        return {"who": _absent_kind(game, told_at, facts["who"])}
    return {"where": _elsewhere(game, told_at, facts["where"])}


def invented(game: Game, told_at: Coord | None) -> tuple[news_rules.Topic, Facts]:
    """A false tale's topic and facts: creatures with no lair nearby, or a dungeon that does not exist."""
    topics: list[news_rules.Topic] = [
        topic for topic in ("hoard", "lair", "dungeon") if topic in game.book[news_rules.TALES]
    ]
    topic, facts = game.dice.pick(topics), {"where": _elsewhere(game, told_at, "")}
    theme = game.dice.pick(get_args(Theme))
    name = roll_dungeon_name(
        theme, lambda name: bool(game.get(atlas.DUNGEONS.at(fold(name)))), game.book, game.dice
    )
    return topic, facts | {
        "who": _absent_kind(game, told_at, ""),
        "name": atlas.Dungeon(name or "a ruin").in_a_sentence,
    }


def plural_of(game: Game, name: str) -> str:
    """A creature's plural, or the name as it is if the bestiary lacks it."""
    creature = game.bestiary.get(name)
    return creature.many if creature else name


def where_in_words(game: Game, at: Coord, told_at: Coord | None) -> str:
    """Where a hex lies, as someone at `told_at` would say it, with no hex number."""
    hex_ = game.get(atlas.HEXES.at(at))
    return news_rules.whereabouts(at, hex_.terrain if hex_ else None, told_at, atlas.grid_of(game))


def _elsewhere(game: Game, told_at: Coord | None, truly: str) -> str:
    """Somewhere real, in another direction."""
    grid = atlas.grid_of(game)
    places = [
        where_in_words(game, at, told_at) for at in (grid.neighbours(told_at).values() if told_at else ())
    ]
    places = places or [news_rules.whereabouts(Coord(0, 0), terrain, None, grid) for terrain in TERRAINS]
    return game.dice.pick([each for each in places if each.split()[-1:] != truly.split()[-1:]] or places)


def _absent_kind(game: Game, told_at: Coord | None, truly: str) -> str:
    folders = (
        [atlas.LAIRS.at(at) for at in atlas.grid_of(game).within(told_at, news_rules.NEARBY)]
        if told_at
        else [atlas.LAIRS.at()]
    )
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


class WorldDate(Struct, frozen=True):
    """The day that the world has been brought up to. The party's own date may be later."""

    day: int = 0


WORLD_DATE = Shelf("world-date", WorldDate)
NEWS = Shelf("world-news", news_rules.News)


class ShowWorldNews(Request, frozen=True):
    """/world news."""


class WorldNews(Secret, frozen=True):
    news: news_rules.News
    calendar: Calendar


def world_day(game: Game) -> int:
    """The day that the world has been brought up to, whatever the party's date."""
    return (game.get(WORLD_DATE.at()) or WorldDate()).day


def days_behind(game: Game) -> int:
    """The days by which the world's date trails the party's, or 0."""
    return max(0, today(game) - world_day(game))


def news_of(game: Game) -> news_rules.News:
    """All the news that is kept, whether or not the party has heard it."""
    return game.get(NEWS.at()) or news_rules.News()


@action(referee=True, when=anywhere, view=True)
def show_world_news(game: Game, request: ShowWorldNews) -> Outcome:
    """Show the referee the news that is kept, with a gazette to reveal."""
    news = news_of(game)
    return Outcome(secret=WorldNews(news, game.book[CALENDAR]), reveal=gazette_of(game, news))


class Gazette(Public, frozen=True):
    date: str
    lines: tuple[str, ...]


def known_places(game: Game) -> list[KnownHex]:
    """The hexes on the players' map, where local news can happen. With colour off there are none."""
    return game.all(atlas.KNOWN_HEXES.at()) if game.is_on(atlas.COLOUR) else []


def something_small(
    game: Game, day: int, places: Sequence[KnownHex], lairs_in: Callable[[Coord], list[Lair]]
) -> news_rules.LocalNews:
    """A month's piece of local news.

    It is of a settlement two months in three, if the party knows any. Signs of monsters are of real ones.
    """
    dice = atlas.colour_dice(game, "news", day)
    towns = [each for each in places if each.dwellings and each.names]
    place = dice.pick(towns if towns and dice.die(3) > 1 else places)
    near = [each for each in lairs_in(place.hex.at) if each.plot and not each.cleared]
    subjects = ["town", "town"] if place in towns else []
    if near:
        subjects.append("lair")
    about = dice.pick(subjects or ["wild"])
    row = atlas.next_row(game, f"news-{about}", game.book[news_rules.LOCAL_NEWS][about])
    name = place.names[-1] if place.names else _stretch_of_country(game, place, towns)
    who = plural_of(game, dice.pick(near).creature) if near else ""
    line = row.news if place.names else row.news.replace("near {place}", "in {place}")
    return news_rules.LocalNews(day, place.hex.at, sentence(filled_in(line, place=name, who=who)))


def _stretch_of_country(game: Game, place: KnownHex, towns: Sequence[KnownHex]) -> str:
    """What folk would call a hex with no name, such as "the woods 10 miles north of Ashmoor"."""
    grid, hex_ = atlas.grid_of(game), place.hex
    town = min(towns, key=lambda each: grid.distance(each.hex.at, hex_.at), default=None)
    if town is None:
        return f"hex {hex_.at}"
    way = atlas.way_in_words(game, hex_.at, town.hex.at)
    return f"{way.partition(' ')[2]} of {town.names[0]}"


def gazette_of(game: Game, news: news_rules.News) -> Gazette | None:
    """The latest news as the party hears it: of its own date, and of places that it knows."""
    told_at, day = party_of(game).reckoned, min(today(game), world_day(game))

    def is_heard(item: news_rules.LairNews | news_rules.LocalNews) -> bool:
        places = (
            [item.at] if isinstance(item, news_rules.LocalNews) else [item.who.at, (item.whom or item.who).at]
        )
        return item.day <= day and (len(game.parties) == 1 or bool(game.get_many(atlas.KNOWN_HEXES, places)))

    news = news_rules.News(
        known=tuple(filter(is_heard, news.known)),
        realms=tuple(item for item in news.realms if item.day <= day),
        local=tuple(filter(is_heard, news.local)),
    )
    heard: list[news_rules.LairNews | news_rules.RealmNews] = [
        *news.realms[:_OF_EACH_SORT],
        *news.known[:_OF_EACH_SORT],
    ]
    used: set[str] = set()
    lines = (
        *(_as_told(game, item, told_at, used) for item in heard),
        *(each.text for each in news.local[:_OF_EACH_SORT]),
    )
    return Gazette(date_in_words(day, game.book), tuple(dict.fromkeys(lines))) if lines else None


def _as_told(
    game: Game, item: news_rules.LairNews | news_rules.RealmNews, told_at: Coord | None, used: set[str]
) -> str:
    """An item as folk tell it, in a form of words that is not yet `used`.

    A far realm's news is of how it is felt at home, and any other gives the way.
    """
    if isinstance(item, news_rules.RealmNews):
        town = atlas.known_hex(game, home) if (home := home_town(game)) else None
        facts = {
            "who": item.realm,
            "whom": item.other,
            "what": item.other,
            "place": town.names[0] if town and town.names else "market",
        }
    else:
        facts = {"who": item.who.creatures} if item.kind == "new master" else facts_of(game, item, told_at)
        at = (item.whom or item.who).at
        facts |= {
            "where": atlas.way_in_words(game, at, told_at) if told_at else where_in_words(game, at, None)
        }
    forms = [row.line for row in game.book[news_rules.GAZETTE][item.kind]]
    used.add(form := steady_dice(item).pick([each for each in forms if each not in used] or forms))
    return sentence(filled_in(form, **facts))

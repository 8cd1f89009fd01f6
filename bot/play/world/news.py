"""The world's own date, the news that is kept of it, and that news as folk would tell it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from bot.engine import Game, Outcome, Public, Request, Secret, Shelf, action
from bot.engine.actions import anywhere
from bot.play.atlas import COLOUR, KNOWN_HEXES, colour_dice, next_row
from bot.play.situation import party_of, today
from bot.play.world.tales import facts_of, plural_of, where_in_words
from bot.rules.atlas.known_map import KnownHex
from bot.rules.calendar import CALENDAR, Calendar, date_in_words
from bot.rules.dice import steady_dice
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Lair
from bot.rules.tables import filled_in
from bot.rules.words import sentence
from bot.rules.world.news import LairNews, LocalNews, News, RealmNews
from bot.rules.world.tables import GAZETTE, LOCAL_NEWS

_OF_EACH_SORT = 3


class WorldDate(Struct, frozen=True):
    """The day that the world has been brought up to. The party's own date may be later."""

    day: int = 0


WORLD_DATE = Shelf("world-date", WorldDate)
NEWS = Shelf("world-news", News)


class ShowWorldNews(Request, frozen=True):
    """/world news."""


class WorldNews(Secret, frozen=True):
    news: News
    calendar: Calendar


def world_day(game: Game) -> int:
    return (game.get(WORLD_DATE.at()) or WorldDate()).day


def days_behind(game: Game) -> int:
    return max(0, today(game) - world_day(game))


def news_of(game: Game) -> News:
    return game.get(NEWS.at()) or News()


@action(referee=True, when=anywhere, view=True)
def show_world_news(game: Game, request: ShowWorldNews) -> Outcome:
    news = news_of(game)
    return Outcome(secret=WorldNews(news, game.book[CALENDAR]), reveal=gazette_of(game, news))


class Gazette(Public, frozen=True):
    date: str
    lines: tuple[str, ...]


def known_places(game: Game) -> list[KnownHex]:
    return game.all(KNOWN_HEXES.at()) if game.is_on(COLOUR) else []


def something_small(
    game: Game, day: int, places: Sequence[KnownHex], lairs_in: Callable[[Coord], list[Lair]]
) -> LocalNews:
    """In a settlement two months in three, if the party knows any. Signs of monsters are of real ones."""
    dice, towns = colour_dice(game, "news", day), [each for each in places if each.dwellings and each.names]
    place = dice.pick(towns if towns and dice.die(3) > 1 else places)
    near = [each for each in lairs_in(place.hex.at) if each.plot and not each.cleared]
    about = dice.pick([*["town"] * 2 * (place in towns), *["lair"] * bool(near)] or ["wild"])
    row = next_row(game, f"news-{about}", game.book[LOCAL_NEWS][about])
    name = place.names[-1] if place.names else f"hex {place.hex.at}"
    who = plural_of(game, dice.pick(near).creature) if near else ""
    return LocalNews(day, place.hex.at, sentence(filled_in(row.news, place=name, who=who)))


def gazette_of(game: Game, news: News) -> Gazette | None:
    """The latest news as the party hears it: of its own date, and of places that it knows."""
    told_at, day = party_of(game).reckoned, min(today(game), world_day(game))

    def is_heard(item: LairNews | LocalNews) -> bool:
        places = [item.at] if isinstance(item, LocalNews) else [item.who.at, (item.whom or item.who).at]
        return item.day <= day and (len(game.parties) == 1 or bool(game.get_many(KNOWN_HEXES, places)))

    news = News(
        known=tuple(filter(is_heard, news.known)),
        realms=tuple(item for item in news.realms if item.day <= day),
        local=tuple(filter(is_heard, news.local)),
    )
    heard: list[LairNews | RealmNews] = [*news.realms[:_OF_EACH_SORT], *news.known[:_OF_EACH_SORT]]
    lines = (
        *(_as_told(game, item, told_at) for item in heard),
        *(each.text for each in news.local[:_OF_EACH_SORT]),
    )
    return Gazette(date_in_words(day, game.book), tuple(dict.fromkeys(lines))) if lines else None


def _as_told(game: Game, item: LairNews | RealmNews, told_at: Coord | None) -> str:
    if isinstance(item, RealmNews):
        facts = {"who": item.realm, "whom": item.other, "what": item.other}
    elif item.kind == "new master":
        facts = {"who": item.who.creatures, "where": where_in_words(game, item.who.at, told_at)}
    else:
        facts = facts_of(game, item, told_at)
    return sentence(filled_in(steady_dice(item).pick(game.book[GAZETTE][item.kind]).line, **facts))

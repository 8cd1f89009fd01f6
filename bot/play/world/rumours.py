"""Drawing a rumour from what is really there, and sometimes getting it wrong."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, Shelf, action, anywhere
from bot.play import atlas
from bot.play.situation import today
from bot.play.treasure import SAMPLE
from bot.play.world.news import RumourSource, facts_of, invented, news_of, realms_of, twisted, world_day
from bot.rules import Coord, fold, sentence
from bot.rules.atlas.settlements import Settlement
from bot.rules.calendar import CALENDAR
from bot.rules.lairs.lair import Lair
from bot.rules.tables import filled_in
from bot.rules.world.news import NEARBY, RUMOUR_TRUTH, TALES, LairNews, Topic
from bot.rules.world.realms import Realm

_MOST_REMEMBERED = 500


class TalesTold(Struct, frozen=True):
    """What has been told of since the rumours last ran out."""

    about: tuple[str, ...] = ()


TALES_TOLD = Shelf("tales-told", TalesTold)


class DrawRumour(Request, frozen=True):
    hex: str = ""


class RevealRumour(Request, frozen=True):
    """What Reveal does for a rumour: it checks that the tale is still true."""

    topic: Topic
    lair: tuple[Coord, int] | None = None
    raid: LairNews | None = None
    realm: Realm | None = None
    dungeon: str = ""
    castle: tuple[Coord, str] | None = None  # and its master


class RumourHeard(Public, frozen=True):
    tale: str


class RumourDrawn(Secret, frozen=True):
    tale: str
    twisted: str  # the blank that it has wrong, if any
    source: RumourSource | None  # None if it is false
    who: str  # a lair's creatures, such as "6 trolls"
    again: DrawRumour


@action(referee=True, when=anywhere, bulk=True, queues=False)
def draw_rumour(game: Game, request: DrawRumour) -> Outcome:
    """Draw a tale that is true, twisted or false, and tell the referee which. With colour off it is true."""
    told_at = atlas.find_hex(game, request.hex)
    sources = {
        topic: each for topic, each in _sources(game, told_at).items() if each and topic in game.book[TALES]
    }
    if not sources:
        raise Refusal(
            "There is nothing to tell of here yet: no lair, dungeon, castle, raid or trouble in a realm.",
            hint=f"/hex populate hex:{told_at or 1010} radius:2",
        )
    truth = game.book[RUMOUR_TRUTH].roll(game.dice).truth if game.is_on(atlas.COLOUR) else "true"
    source, check, wrong = None, None, {}
    if truth == "false":
        topic, facts = invented(game, told_at)
    else:
        topic, source = _untold(game, sources)
        facts, check = facts_of(game, source, told_at), _check_for(topic, source)
        wrong = twisted(game, topic, facts, told_at) if truth == "twisted" else {}
    shape = atlas.next_row(game, f"rumours-{topic}", game.book[TALES][topic])
    tale = sentence(filled_in(shape, **facts | wrong))
    who = game.bestiary[source.creature].counted(source.population) if isinstance(source, Lair) else ""
    drawn = RumourDrawn(tale, "".join(wrong), source, who, request)
    return Outcome(secret=drawn, reveal=RumourHeard(tale), on_reveal=check, reroll=True)


@action(referee=True, when=anywhere)
def reveal_rumour(game: Game, request: RevealRumour) -> Outcome:
    """Refuse to let a rumour be posted if what it tells of is no longer so."""
    if not _is_still_true(game, request):
        raise Refusal("That is no longer so, and has not been posted.", hint="/world rumour")
    return Outcome()


def _untold(game: Game, sources: dict[Topic, Sequence[RumourSource]]) -> tuple[Topic, RumourSource]:
    """Pick something to tell of, and note it. None is told of twice until all the rest have been."""
    told = (game.get(TALES_TOLD.at()) or TalesTold()).about
    fresh: dict[Topic, Sequence[RumourSource]] = {
        topic: [each for each in some if _name(topic, each) not in told] for topic, some in sources.items()
    }
    if not any(fresh.values()):
        spent = {_name(topic, each) for topic, some in sources.items() for each in some}
        told = tuple(name for name in told if name not in spent)
        fresh = sources
    topic = game.dice.pick([topic for topic, some in fresh.items() if some])
    source = game.dice.pick(fresh[topic])
    game.save(TALES_TOLD, TalesTold((*told, _name(topic, source))[-_MOST_REMEMBERED:]))
    return topic, source


def _name(topic: Topic, source: RumourSource) -> str:
    match source:
        case Lair():
            return f"{topic} {source.id}"
        case LairNews():
            return f"{topic} {source.day} {source.who.at} {source.who.creatures}"
        case Realm(name=name, affair=affair) if affair:
            return " ".join([affair.event, *sorted((name, affair.enemy))])
    return f"{topic} {source.name}"


def _check_for(topic: Topic, source: RumourSource) -> RevealRumour:
    match source:
        case Lair():
            return RevealRumour(topic, lair=(source.at, source.id))
        case LairNews():
            return RevealRumour(topic, raid=source)
        case Realm():
            return RevealRumour(topic, realm=source)
        case atlas.Dungeon():
            return RevealRumour(topic, dungeon=source.name)
    return RevealRumour(topic, castle=(source.at, source.castle.master if source.castle else ""))


def _is_still_true(game: Game, rumour: RevealRumour) -> bool:
    if rumour.lair:
        lair = game.get(atlas.LAIRS.at(*rumour.lair))
        has = {"hoard": lair.treasure, "prisoners": lair.prisoners}.get(rumour.topic, True) if lair else None
        return bool(lair and not lair.cleared and has)
    if rumour.realm and (told := rumour.realm.affair):
        affairs = (each.affair for each in realms_of(game) if each.name == rumour.realm.name)
        return any(now and (now.event, now.enemy) == (told.event, told.enemy) for now in affairs)
    if rumour.dungeon:
        return game.get(atlas.DUNGEONS.at(fold(rumour.dungeon))) is not None
    if rumour.castle:
        people = game.get(atlas.SETTLEMENTS.at(rumour.castle[0]))
        return bool(
            people and people.castle and people.castle.has_master and people.castle.master == rumour.castle[1]
        )
    news = news_of(game)
    return rumour.raid in (*news.known, *news.elsewhere)


def _sources(game: Game, told_at: Coord | None) -> dict[Topic, Sequence[RumourSource]]:
    around = list(atlas.grid_of(game).within(told_at, NEARBY)) if told_at else []
    lairs = [lair for at in around for lair in game.all(atlas.LAIRS.at(at), SAMPLE)] or game.all(
        atlas.LAIRS.at(), SAMPLE
    )
    # A tale speaks of creatures in the plural, which would be absurd of a kind that is always alone.
    lairs = [
        lair
        for lair in lairs
        if not lair.cleared and (atlas.kind_of(game, lair).most_appearing > 1 or lair.population > 1)
    ]
    lairs = [lair for lair in lairs if game.bestiary.get(lair.creature)]
    realms, dungeons = realms_of(game), [each for each in atlas.all_dungeons(game) if each.at]
    people: list[Settlement] = game.get_many(atlas.SETTLEMENTS, around)
    return {
        "hoard": _richer(lairs),
        "prisoners": [lair for lair in lairs if lair.prisoners],
        "raid": _raids(game, told_at),
        "war": [realm for realm in realms if realm.affair and realm.affair.enemy],
        "realm": [realm for realm in realms if realm.affair and not realm.affair.enemy],
        "dungeon": [each for each in dungeons if each.at in around] or dungeons[:SAMPLE],
        "lair": [lair for lair in lairs if lair.plot and not (lair.found or lair.looted)],
        "castle": [each for each in people if each.castle and each.castle.has_master],
    }


def _richer(lairs: Sequence[Lair]) -> list[Lair]:
    """The better half of the hoards, since nobody tells tales of a few coppers."""
    worths = [(hoard.value, lair) for lair in lairs if (hoard := lair.treasure)]
    return [lair for _, lair in sorted(worths, key=lambda worth: worth[0])[len(worths) // 2 :]]


def _raids(game: Game, told_at: Coord | None) -> list[LairNews]:
    """The raids of the party's past year, and only the near ones if there are any."""
    news, day = news_of(game), min(today(game), world_day(game))
    since = day - game.book[CALENDAR].days_a_year
    raids = [item for item in (*news.known, *news.elsewhere) if item.loser and since < item.day <= day]
    grid = atlas.grid_of(game)
    return [raid for raid in raids if told_at and grid.distance(told_at, raid.who.at) <= NEARBY] or raids

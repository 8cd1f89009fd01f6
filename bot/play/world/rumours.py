"""Drawing a rumour from what is really there."""

from collections.abc import Sequence

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.play.atlas.documents import HEXES, LAIRS, grid_of
from bot.play.atlas.hex_names import find_hex
from bot.play.treasure import SAMPLE
from bot.play.world.news import news_of, world_day
from bot.play.world.realms import realms_of
from bot.rules.calendar import CALENDAR
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Lair
from bot.rules.world.news import LairNews
from bot.rules.world.realms import Realm
from bot.rules.world.rumours import NEARBY, tell_tale, whereabouts
from bot.rules.world.tables import Topic

RumourSource = Lair | LairNews | Realm


class DrawRumour(Request, frozen=True):
    hex: str = ""


class RevealRumour(Request, frozen=True):
    """What Reveal does for a rumour: it checks that the tale is still true."""

    topic: Topic
    lair: tuple[Coord, int] | None = None
    raid: LairNews | None = None
    realm: Realm | None = None


class RumourHeard(Public, frozen=True):
    tale: str


class RumourDrawn(Secret, frozen=True):
    tale: str
    truth: RumourSource
    who: str = ""  # a lair's creatures, such as "6 trolls"


@action(referee=True)
def draw_rumour(game: Game, request: DrawRumour) -> Outcome:
    told_at = find_hex(game, request.hex)
    topics = [(topic, truths) for topic, truths in _truths(game, told_at).items() if truths]
    if not topics:
        raise Refusal(
            "There is nothing to tell of here yet: no hoard, prisoners, raid or trouble in a realm.",
            hint=f"/hex populate hex:{told_at or 1010} radius:2",
        )
    topic, truths = game.dice.pick(topics)
    truth = game.dice.pick(truths)
    tale = tell_tale(topic, game.book, game.dice, **_facts(game, truth, told_at))
    who = game.bestiary[truth.creature].counted(truth.population) if isinstance(truth, Lair) else ""
    check = RevealRumour(
        topic,
        (truth.at, truth.id) if isinstance(truth, Lair) else None,
        truth if isinstance(truth, LairNews) else None,
        truth if isinstance(truth, Realm) else None,
    )
    return Outcome(
        secret=RumourDrawn(tale, truth, who), reveal=RumourHeard(tale), on_reveal=check, reroll=True
    )


@action(referee=True)
def reveal_rumour(game: Game, request: RevealRumour) -> Outcome:
    if not _is_still_true(game, request):
        raise Refusal("That is no longer so, and has not been posted.", hint="/world rumour")
    return Outcome()


def _is_still_true(game: Game, rumour: RevealRumour) -> bool:
    if rumour.lair:
        lair = game.get(LAIRS.at(*rumour.lair))
        return bool(
            lair and not lair.cleared and (lair.treasure if rumour.topic == "hoard" else lair.prisoners)
        )
    if rumour.realm and (told := rumour.realm.affair):
        affairs = (each.affair for each in realms_of(game) if each.name == rumour.realm.name)
        return any(now and (now.event, now.enemy) == (told.event, told.enemy) for now in affairs)
    news = news_of(game)
    return rumour.raid in (*news.known, *news.elsewhere)


def _truths(game: Game, told_at: Coord | None) -> dict[Topic, Sequence[RumourSource]]:
    around = grid_of(game).within(told_at, NEARBY) if told_at else ()
    lairs = [lair for at in around for lair in game.all(LAIRS.at(at), SAMPLE)] or game.all(LAIRS.at(), SAMPLE)
    lairs = [lair for lair in lairs if not lair.cleared and game.bestiary.get(lair.creature)]
    realms = realms_of(game)
    return {
        "hoard": _richer(lairs),
        "prisoners": [lair for lair in lairs if lair.prisoners],
        "raid": _raids(game, told_at),
        "war": [realm for realm in realms if realm.affair and realm.affair.enemy],
        "realm": [realm for realm in realms if realm.affair and not realm.affair.enemy],
    }


def _richer(lairs: Sequence[Lair]) -> list[Lair]:
    """The better half of the hoards, since nobody tells tales of a few coppers."""
    worths = [(hoard.value, lair) for lair in lairs if (hoard := lair.treasure)]
    return [lair for _, lair in sorted(worths, key=lambda worth: worth[0])[len(worths) // 2 :]]


def _raids(game: Game, told_at: Coord | None) -> list[LairNews]:
    """Those of the past year, and only the near ones if there are any."""
    news, since = news_of(game), world_day(game) - game.book[CALENDAR].days_a_year
    raids = [item for item in (*news.known, *news.elsewhere) if item.loser and item.day > since]
    grid = grid_of(game)
    return [raid for raid in raids if told_at and grid.distance(told_at, raid.who.at) <= NEARBY] or raids


def _facts(game: Game, truth: RumourSource, told_at: Coord | None) -> dict[str, str]:
    """All that a tale may use. No number, hex or value is among them."""

    def where(at: Coord) -> str:
        hex_ = game.get(HEXES.at(at))
        return whereabouts(at, hex_.terrain if hex_ else None, told_at, grid_of(game))

    def kind(name: str) -> str:
        creature = game.bestiary.get(name)
        return creature.many if creature else name

    if isinstance(truth, Lair):
        return {"who": kind(truth.creature), "where": where(truth.at)}
    if isinstance(truth, LairNews):
        victim = truth.whom or truth.who
        return {"who": kind(truth.who.creatures), "whom": kind(victim.creatures), "where": where(victim.at)}
    assert truth.affair
    return {"who": truth.name, "whom": truth.affair.enemy, "what": truth.affair.event}

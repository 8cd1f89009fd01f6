"""The party's card: what the characters perceive where they are, and their moves."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Public, Secret, Several
from bot.engine.cards import CARDS, Card, is_withheld, present_card
from bot.play import atlas, dungeon, situation
from bot.play.creatures import edition_of
from bot.play.encounters import EncounterSeen
from bot.play.fight import ROUND, CharacterView, Chased, RoundCard, card_of, character_view, fight_just_over
from bot.play.party import CameHome, Muster, SeenTo, food_of, light_to_hand, living, muster_of, standing
from bot.play.players import news
from bot.play.players.moves import is_running, moves_made, offered, partys_moves
from bot.play.status import status_section
from bot.play.talk import Regard, Spoken, captives_in_words, facing_now, regard_of, those_left
from bot.play.town import JobTaken
from bot.play.travel import KnownPosition, TripSeen, known_position
from bot.play.world import JobSeen, TownSeen, WorldCreated, jobs_in_hand
from bot.rules import fold
from bot.rules.atlas.charts import Chart
from bot.rules.dungeon.charts import LevelChart
from bot.rules.dungeon.purchase import RoomGroup, count_in_words
from bot.rules.dungeon.walking import Light, Meeting, Threat, weapons_needed
from bot.rules.encounters.approach import Surprise

_HEXES_PICTURED = 2


class RoomAround(Struct, frozen=True):
    """A room as the party sees it, less its monsters."""

    seen: dungeon.SceneSeen
    level: int
    treasure: bool  # lies in plain sight, with nothing else said of it
    lights: tuple[Light, ...]
    rest_due: bool
    trap_known: bool  # the one whose sign can be seen
    searched: bool


class Faced(Struct, frozen=True):
    """Those whom the party has before it."""

    who: tuple[str, ...]  # such as "4 orcs". None are named behind a castle's walls
    lone: bool
    feet: int
    surprise: Surprise
    doing: str
    regard: Regard
    master: bool  # a castle's is with them
    at_home: bool  # in their lair
    threat: Threat
    needs: str  # silver or magic, to hurt them


class PartyCard(Card, frozen=True, kw_only=True):
    """Where the party is, and what it can do there."""

    is_whole: ClassVar[bool] = True

    room: RoomAround | None
    outdoors: KnownPosition | None
    faced: Faced | None
    fought: RoundCard | None  # the end of a fight, until the party next moves
    hurt: tuple[CharacterView, ...]
    captives: tuple[str, ...]
    jobs: tuple[JobSeen, ...]
    muster: Muster | None  # while the bot referees. Those going are named only in town
    lacks: tuple[str, ...]  # that it should buy before it sets out
    moves: situation.Moves
    picture: Chart | LevelChart | None = None
    in_brief: bool = False  # the room was told of just above
    has_answered: bool = False  # and so was how those faced take the party
    is_revealed: bool = False  # a Reveal just above has the place, its ways out and who is there

    @property
    def down(self) -> list[str]:
        """The names of those who are at no hit points, and not dead."""
        characters = self.fought.melee.characters if self.fought else self.hurt
        return [each.name for each in characters if each.left == 0 and not each.dead]

    def pictured(self, game: Game) -> "PartyCard":
        """The card with the players' map of its level, or of the hexes round about."""
        visit, at = situation.situation_of(game).visit, situation.party_of(game).reckoned
        if visit:
            return replace(self, picture=atlas.level_chart(game, visit.floor))
        return replace(self, picture=atlas.overland_chart(game, at, _HEXES_PICTURED)) if at else self

    def without_its_page(self) -> "PartyCard":
        """The card without the place or who is there, unless it is the end of a fight that has brought it."""
        return self if self.fought else replace(self, outdoors=None, is_revealed=True)

    def after(self, told: Public) -> Public:
        """What has happened and the card, with nothing said twice.

        Any deaths come first, and then what the party has come upon.
        """
        reports = list(news.each_of(told))
        card, kinds, is_new = self, set(map(type, reports)), any(map(self._comes_upon, reports))
        if WorldCreated in kinds or (news.Chosen in kinds and not any(map(news.changes_the_map, reports))):
            card = replace(card, picture=None)
        if kinds & {TripSeen, TownSeen, WorldCreated, CameHome, JobTaken}:
            card = replace(card, outdoors=None)
        if JobTaken in kinds:
            card = replace(card, jobs=())
        if news.Chosen in kinds and not (is_new or all(map(news.is_slight, reports))):
            card = replace(card, in_brief=True, has_answered=Spoken in kinds)
        left = (
            news.unsaid(
                each, kinds, in_room=bool(self.room), has_met=bool(self.faced), by_the_bot=bool(self.muster)
            )
            for each in reports
        )
        parts = [card, *filter(None, left)] if is_new and Chased not in kinds else [*filter(None, left), card]
        parts.sort(key=lambda each: (isinstance(each, news.Closing), not isinstance(each, SeenTo)))
        if news.Chosen in kinds or is_new:
            return Several((parts[0], *map(news.ByTheWay, parts[1:])))
        return Several(
            tuple(
                each if isinstance(each, PartyCard | CameHome | SeenTo) else news.Tucked(each)
                for each in parts
            )
        )

    def _comes_upon(self, report: Public) -> bool:
        if isinstance(report, dungeon.StepSeen):
            return bool(report.scene)
        return bool(self.faced) and isinstance(report, TripSeen | EncounterSeen)


class CardOffered(Secret, frozen=True):
    """For a referee's /status: the party's card can be posted again."""


def has_a_place(game: Game) -> bool:
    """Whether players make the party's moves, and it is somewhere that they can make any."""
    if not game.reveals_at_once or situation.fight_in_sight(game):
        return False
    now = situation.situation_of(game)
    if now.visit:
        return now.walking
    return bool(situation.party_of(game).at or (now.last_visit and now.last_visit.is_begun))


PARTYS = situation.MoveSet("party's", lambda game: has_a_place(game) or None)


@PARTYS.source(10)
def _offer(game: Game, _: object) -> Iterator[situation.Move]:
    return offered(game, partys_moves(game))


@CARDS.at(5)
def _partys_card(game: Game) -> PartyCard | None:
    """The party's card, unless a fight has the table. The slain may still have blows to strike."""
    if not has_a_place(game):
        return None
    fight = fight_just_over(game)
    fought = card_of(game, fight) if fight and fight.id != moves_made(game).after_fight else None
    if fought and fought.melee.monsters_yet_to_act:
        return None
    if fought and fought.lost and standing(game):
        fought = None  # someone has since come to the party
    scene, facing = dungeon.CRAWL.present(game), None if is_running(game) else facing_now(game)
    room, outdoors = _in_room(game, scene) if scene else None, None if scene or facing else _outdoors(game)
    faced = _faced(game, facing) if facing else None
    party = (character_view(game, each, None) for each in living(game))
    if scene:
        place: object = scene.room.dungeon, scene.room.address, len(scene.known.exits), len(scene.known.heard)
    else:
        place = situation.party_of(game).reckoned, situation.today(game), situation.situation_of(game).home
    return PartyCard(
        page=str((place, faced and faced.who, bool(fought))),
        room=room,
        outdoors=outdoors,
        faced=faced,
        fought=fought and replace(fought, moves=()),
        hurt=() if fought else tuple(each for each in party if each.left != each.most or each.conditions),
        captives=captives_in_words(game),
        jobs=_jobs_in_mind(game),
        muster=_muster(game, is_held_up=bool(faced)) if game.bot_referees else None,
        lacks=_lacking(game) if game.bot_referees and not faced else (),
        moves=PARTYS.now(game),
    )


def _jobs_in_mind(game: Game) -> tuple[JobSeen, ...]:
    """The party's jobs, but none that is too late, nor underground any that is for another place."""
    visit = situation.situation_of(game).visit
    return tuple(
        each
        for each in jobs_in_hand(game)
        if not game.bot_referees
        or each.state == "done"
        or (each.state != "late" and (not visit or fold(each.place) == fold(visit.dungeon)))
    )


def _muster(game: Game, *, is_held_up: bool) -> Muster:
    muster = muster_of(game)
    return muster if situation.IN_TOWN.holds(game) and not is_held_up else Muster((), muster.coming, ())


def _lacking(game: Game) -> tuple[str, ...]:
    if not (situation.IN_TOWN.holds(game) and (party := living(game))):
        return ()
    food = food_of(game)
    lacks = {"torches": not light_to_hand(game), "rations": food is not None and food.rations < len(party)}
    return tuple(name for name, is_lacking in lacks.items() if is_lacking)


def _outdoors(game: Game) -> KnownPosition:
    """The party's hex and date. Food is told only on the road, or every purchase would bring a new card."""
    position = known_position(game)
    return position if situation.situation_of(game).place == "road" else replace(position, food=None)


def _in_room(game: Game, scene: dungeon.CrawlScene) -> RoomAround:
    room = scene.room
    seen = replace(dungeon.as_seen(scene), creatures=(), feet=0, surprise=Surprise(), doing="")
    seen = replace(seen, strangers=seen.strangers and not game.bot_referees)
    is_told_of = room.cache and room.cache.kept != "hidden"
    in_sight = room.has_treasure and not (
        room.hides_treasure or is_told_of or room.in_sight or room.strangers
    )
    trap_known = bool(room.trap and room.trap.sign and room.trap.name in scene.known.traps)
    return RoomAround(
        seen, room.level, bool(in_sight), scene.lights, scene.rest_due, trap_known, scene.known.searched
    )


def _faced(game: Game, meeting: Meeting) -> Faced:
    foes, regard = those_left(game, meeting.foes), regard_of(game, meeting)
    visit = situation.situation_of(game).visit
    is_fresh = not (regard.has_spoken or (visit and visit.walk.fought))
    groups = [
        RoomGroup(each.creature, each.count, each.hit_dice or game.bestiary[each.creature].hit_dice[0])
        for each in foes
        if each.shown and game.bot_referees  # a person gives the warning in their own words
    ]
    return Faced(
        tuple(count_in_words(each.creature, each.count, game.bestiary) for each in foes if each.shown),
        sum(each.count for each in foes if each.shown) <= 1,
        meeting.feet,
        meeting.surprise if is_fresh else Surprise(),
        meeting.story.doing if is_fresh else "",
        regard,
        not foes[0].shown,
        bool(meeting.site and foes[0].shown),
        dungeon.threat_to_party(game, groups),
        weapons_needed(groups, edition_of(game), game.book),
    )


@status_section(9)
def _the_card(game: Game) -> Public | CardOffered | None:
    card = present_card(game) if game.reveals_at_once else None
    if fight := situation.fight_in_sight(game):
        has_no_card = game.reveals_at_once and not (fight.melee or game.sees_secrets)
        return news.FightWithNoCard(None, ROUND.now(game)) if has_no_card else None
    if card is None or game.sees_secrets:
        return CardOffered() if card and not game.bot_referees else None
    if is_withheld(game, card):
        return news.Withheld()
    game.leave_the_loop()
    return card.pictured(game)

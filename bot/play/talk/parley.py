"""Talk, Offer a gift, paying a toll and Leave them, and the referee's last word on a reaction."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, run_within
from bot.play.dungeon import CRAWL, Crawl, GoThrough, LeaveDungeon
from bot.play.encounters import MEETING
from bot.play.fight import forget_sighting
from bot.play.ledger import attitude_of, keep_attitude
from bot.play.party import drop_food, standing
from bot.play.situation import AT_PEACE, Moves, change_situation, situation_of, today, way_on
from bot.play.talk.moves import LeaveThem, OfferGift, Overrule, PayToll, Talk, WithThem, is_for_a_meeting
from bot.play.talk.paying import Payment, gifts_for, pay
from bot.play.talk.regard import Regard, facing_now, regard_of, those_left
from bot.play.talk.telling import OF_THE_FRIENDLY, speech_of, true_thing
from bot.play.world import let_captive_go
from bot.rules import Creature, sentence
from bot.rules.colour.stories import can_talk
from bot.rules.dungeon.walking import Meeting
from bot.rules.encounters.approach import REACTION, Reaction, Surprise
from bot.rules.party.classes import gift_of
from bot.rules.talk import attitudes
from bot.rules.talk.attitudes import TALK_FIGURES, Attitude
from bot.rules.talk.parley import GIFTS, Occasion, price_for, roll_talk, spokesman


class Spoken(Public, frozen=True, kw_only=True):
    """What comes of words or a gift."""

    them: str  # such as "the orcs"
    lone: bool
    regard: Regard
    speech: str
    telling: str = ""
    is_mapped: bool = False  # what they told
    freed: str = ""  # a captive whom they hand over
    speaker: str = ""
    paid: Payment | None = None
    fed: bool = False


class SpokenInFull(Secret, frozen=True):
    seen: Spoken
    mood: str
    rolled: Reaction | None
    moves: Moves


class Overruled(Secret, frozen=True):
    mood: str
    moves: Moves


class Parting(Public, frozen=True):
    """The party and those that it met go their ways."""

    them: str


class PartingInFull(Secret, frozen=True):
    seen: Parting
    moves: Moves


def _meeting_of(game: Game, request: WithThem) -> Meeting:
    """The meeting that a move was offered in, or a refusal if it is over."""
    facing = facing_now(game)
    if facing and facing.foes[0].origin == request.foes[0].origin:
        return facing
    if request.here or not those_left(game, request.foes):
        raise Refusal("That meeting is over. Nothing has changed.", hint="/status")
    return Meeting(Surprise(), 0, request.reaction, request.foes)


def _parties_to(game: Game, request: WithThem) -> tuple[Meeting, Creature, Attitude]:
    """A move's meeting, the kind that answers for it and their attitude. The mindless are refused."""
    meeting = _meeting_of(game, request)
    if (creature := spokesman(those_left(game, meeting.foes), game.book)) is None:
        raise Refusal("They have no mind to change. Nothing has changed.")
    return meeting, creature, attitude_of(game, meeting.foes, meeting.reaction)


@action(referee=True, party=True, when=AT_PEACE)
def talk(game: Game, request: Talk) -> Outcome:
    """Roll their reaction again with the speaker's Charisma, unless the referee has said what it is."""
    meeting, creature, attitude = _parties_to(game, request)
    if attitude.parley.talked or not can_talk(creature, game.book):
        raise Refusal("They have had their say on this trip. Nothing has changed.")
    speaker, charm = _speaker(game)
    rolled = None
    if not attitude.parley.ruled:
        attitude, rolled = roll_talk(attitude, charm, today(game), game.book, game.dice)
    attitude = replace(attitude, spoken=True, parley=replace(attitude.parley, talked=True, ruled=False))
    return _answer(game, meeting, creature, attitude, rolled, speaker=speaker)


@action(referee=True, party=True, when=AT_PEACE)
def offer_gift(game: Game, request: OfferGift) -> Outcome:
    """Give gold or a day's food for one more roll, which the gift adds to. It asks which."""
    meeting, creature, attitude = _parties_to(game, request)
    if attitude.parley.gifted:
        raise Refusal("They have had a gift on this trip. Nothing has changed.")
    foes, gifts = those_left(game, meeting.foes), dict(enumerate(game.book[GIFTS]))
    bonuses = gifts_for(game, creature)
    prices = {
        row: price_for(foes, gifts[row].gold, game.book) for row in bonuses if gifts[row].gift == "gold"
    }
    if not bonuses:
        raise Refusal("Nothing that the party could give would move them. Nothing has changed.")
    if request.gift is None or request.gift not in bonuses:
        # Of two gifts that come to one price, the better is offered.
        best = {prices.get(row): row for row in sorted(bonuses, key=bonuses.__getitem__)}
        answers: dict[str, Request] = {
            f"{price:,} gp" if price else "A day's food": replace(request, gift=row)
            for price, row in best.items()
        }
        raise Question("What is offered? They keep it, whatever they answer.", answers)
    paid = pay(game, prices[request.gift], "The gift") if request.gift in prices else None
    if paid is None:
        drop_food(game)
    speaker, charm = _speaker(game)
    bonus = bonuses[request.gift] + (charm if can_talk(creature, game.book) else 0)
    attitude, rolled = roll_talk(attitude, bonus, today(game), game.book, game.dice, with_gift=True)
    attitude = replace(attitude, parley=replace(attitude.parley, gifted=True))
    return _answer(game, meeting, creature, attitude, rolled, speaker=speaker, paid=paid, fed=not paid)


@action(referee=True, party=True, when=AT_PEACE)
def pay_toll(game: Game, request: PayToll) -> Outcome:
    """Pay the toll that they named, for which they let the party by for the rest of its trip."""
    meeting, creature, attitude = _parties_to(game, request)
    if regard_of(game, meeting).toll != request.gold:
        raise Refusal("They ask no such toll now. Nothing has changed.", hint="/status")
    paid = pay(game, request.gold, "The toll")
    attitude = replace(attitude, parley=replace(attitude.parley, paid=True))
    return _answer(game, meeting, creature, attitude, None, paid=paid)


def _speaker(game: Game) -> tuple[str, int]:
    """Who speaks, and what their Charisma adds: the best of the caller's characters, or else of anyone's."""
    able = [each for each in standing(game) if not each.hireling]
    own = [each for each in able if each.player == game.caller.user]
    charms = ((each.name, gift_of(each.abilities, "cha", game.book).reaction) for each in own or able)
    return max(charms, key=lambda each: each[1], default=("", 0))


def _answer(
    game: Game,
    meeting: Meeting,
    creature: Creature,
    attitude: Attitude,
    rolled: Reaction | None,
    *,
    speaker: str = "",
    paid: Payment | None = None,
    fed: bool = False,
) -> Outcome:
    """Have them answer as their attitude now is: the hostile name a toll, and the friendly tell something."""
    foes, parley, day = those_left(game, meeting.foes), attitude.parley, today(game)
    stance = attitudes.stance_now(attitude, day, game.book)
    when: Occasion = "paid" if parley.paid and stance != "friendly" else stance
    telling, mapping = "", None
    if when == "hostile" and can_talk(creature, game.book):
        parley = replace(parley, toll=parley.toll or price_for(foes, game.book[TALK_FIGURES].toll, game.book))
    if when == "friendly" and can_talk(creature, game.book) and not parley.told:
        telling, mapping = true_thing(game, foes[0], OF_THE_FRIENDLY)
        parley = replace(parley, told=True)
    keep_attitude(game, foes[0], replace(attitude, parley=parley))
    meeting = _noticed(game, meeting)
    count = sum(each.count for each in foes if each.creature == creature.name)
    regard = regard_of(game, meeting)
    is_at_home = meeting.site or situation_of(game).visit
    seen = Spoken(
        them=_them(game, meeting),
        lone=count == 1,
        regard=regard,
        freed=let_captive_go(game, foes[0].origin) if regard.lets_by and is_at_home else "",
        speech=speech_of(game, creature, when, toll=f"{parley.toll:,}"),
        telling=telling,
        is_mapped=mapping is not None,
        speaker=speaker if can_talk(creature, game.book) else "",
        paid=paid,
        fed=fed,
    )
    mood = attitudes.mood_now(attitude, day, game.book).result
    return Outcome(
        secret=SpokenInFull(seen, mood, rolled, _moves_now(game, meeting)),
        reveal=seen,
        on_reveal=mapping,
        witnessed=True,
    )


def _them(game: Game, meeting: Meeting) -> str:
    """What players call those who answer. A castle's master is not known for what they are."""
    foes = those_left(game, meeting.foes)
    creature = spokesman(foes, game.book) or game.bestiary[foes[0].creature]
    kin = [each for each in foes if each.creature == creature.name]
    return f"the {creature.noun(sum(each.count for each in kin))}" if kin[0].shown else "the castle's master"


def _noticed(game: Game, meeting: Meeting) -> Meeting:
    """A meeting once the party has shown itself, and so has no surprise."""
    if (own := situation_of(game).meeting) and _is_own(game, meeting):
        change_situation(game, meeting=replace(own, surprise=Surprise()))
    return replace(meeting, surprise=Surprise())


def _is_own(game: Game, meeting: Meeting) -> bool:
    facing = facing_now(game)
    return bool(facing and facing.foes[0].origin == meeting.foes[0].origin)


def _moves_now(game: Game, meeting: Meeting) -> Moves:
    """The moves that a meeting is left with, and the way on from it."""
    if not _is_own(game, meeting):
        return MEETING.about(game, meeting)
    underground = (move for move in CRAWL.now(game) if is_for_a_meeting(move))
    return (*MEETING.now(game), *underground, *way_on(game))


@action(referee=True, party=True, when=AT_PEACE)
def leave_them(game: Game, request: LeaveThem) -> Outcome:
    """End a meeting with those who let the party go."""
    meeting = _meeting_of(game, request)
    if not regard_of(game, meeting).lets_leave:
        raise Refusal("They will not let the party walk away. Nothing has changed.", hint="/status")
    parting, visit, origin = Parting(_them(game, meeting)), situation_of(game).visit, meeting.foes[0].origin
    forget_sighting(game, meeting.foes)
    if visit is None:
        change_situation(game, meeting=None)
        return Outcome(secret=PartingInFull(parting, way_on(game)), reveal=parting, witnessed=True)
    crawl = Crawl(game)
    room, back = crawl.room, crawl.walk.came_from
    if origin and origin.kind != "room":
        crawl.meeting = None
        crawl.events.append(parting)
        return crawl.outcome()
    if back and crawl.known.exit_to(back):
        return run_within(game, GoThrough(dungeon=room.dungeon, at=room.address, to=back))
    return run_within(game, LeaveDungeon(dungeon=room.dungeon, at=room.address))


@action(referee=True, when=AT_PEACE)
def overrule(game: Game, request: Overrule) -> Outcome:
    """Say how they regard the party, whatever was rolled. Talk is then open again, and rolls no dice."""
    meeting, _, attitude = _parties_to(game, request)
    moods, day = game.book[REACTION].results, today(game)
    if request.row is None or request.row >= len(moods):
        answers: dict[str, Request] = {
            sentence(each.result): replace(request, row=row) for row, each in enumerate(moods)
        }
        raise Question(
            f"Their mood is: {attitudes.mood_now(attitude, day, game.book).result}. What is it to be?",
            answers,
        )
    parley = replace(attitude.parley, talked=False, toll=0, paid=False, ruled=True)
    keep_attitude(
        game,
        meeting.foes[0],
        replace(attitudes.moved_to(attitude, request.row, day, game.book), parley=parley),
    )
    return Outcome(secret=Overruled(moods[request.row].result, _moves_now(game, meeting)))

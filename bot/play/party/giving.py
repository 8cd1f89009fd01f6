"""Giving things and gold, taking from what the party holds in common, and naming what is unknown."""

from msgspec.structs import replace

from bot.engine import Field, Form, Game, Outcome, Public, Question, Request, action, anywhere, button
from bot.engine.replies import FormQuestion
from bot.play.party.belongings import GOLD, Parcel, loose, parting_with, receiving, thing_called
from bot.play.party.haul import haul_of, save_haul
from bot.play.party.players import check_is_at_hand, listed_character, own_character, ways_to_a_character
from bot.play.party.roster import is_at_hand, living, on_roster, own_living, save_character
from bot.play.situation import Move, Moves
from bot.rules import Refusal, sentence
from bot.rules.party.characters import Character
from bot.rules.party.haul import Haul
from bot.rules.party.things import Thing, Things, by_label, goods_of, with_one_changed

THE_PARTY = "The party"


class ListGifts(Request, frozen=True):
    """What a character could give."""

    name: str


class Give(Request, frozen=True):
    """Give a thing, or gold. With no `to`, it asks who gets it and how many."""

    name: str
    what: str
    to: str | None = None  # empty for the party
    amount: str = ""


class TakeThing(Request, frozen=True):
    """Take one of the party's things, for the caller's character unless another is named."""

    what: str
    who: str = ""


class NameThing(Request, frozen=True):
    """Tell the players what one of a character's things is, or with no name one of the party's."""

    name: str
    what: str
    truth: str = ""  # a referee can tell them apart, and means this one


class GiftsListed(Public, frozen=True):
    name: str
    gifts: dict[str, Give]


class Given(Public, frozen=True):
    """Something has changed hands. An empty name is the party."""

    giver: str
    what: str
    to: str


class ThingNamed(Public, frozen=True):
    was: str
    name: str
    note: str = ""


def has_gold_to_give(game: Game, giver: Character) -> bool:
    """Whether the caller can give from a character's purse."""
    return bool(giver.gold) and giver.player == game.caller.user and not _has_an_heir(giver)


def _has_an_heir(character: Character) -> bool:
    return character.dead and not character.hireling


@action(referee=False, when=anywhere, view=True)
def list_gifts(game: Game, request: ListGifts) -> Outcome:
    """Offer a character's gold, if it is the caller's, and each of their things."""
    giver = listed_character(game, request.name)
    gifts = {f"Gold: {giver.gold:,} gp": Give(giver.name, GOLD)} if has_gold_to_give(game, giver) else {}
    things = sorted(by_label(giver.things, game.book).items(), key=lambda each: each[1].kit == each[1].count)
    gifts |= {labelled_with_number(label, thing): Give(giver.name, label) for label, thing in things}
    if not gifts:
        raise Refusal(f"{giver.name} has nothing to give.")
    return Outcome(public=GiftsListed(giver.name, gifts), aside=True)


def labelled_with_number(label: str, thing: Thing) -> str:
    """A thing's row in a menu."""
    return sentence(label) + (f" ×{thing.count:,}" if thing.count > 1 else "")


@action(referee=False, when=anywhere)
def give(game: Game, request: Give) -> Outcome:
    """Give gold to someone in the party, or a thing to them or to the party. Only its owner opens a purse."""
    giver = (
        own_character(game, request.name, or_dead=True)
        if request.what == GOLD
        else listed_character(game, request.name)
    )
    check_is_at_hand(game, giver)
    if request.what == GOLD and _has_an_heir(giver):
        raise Question(f"{giver.name} is dead, and the purse is for an heir.", ways_to_a_character(game))
    if request.to is None:
        raise _ask_who_gets_it(game, giver, request)
    after, parcel = parting_with(giver, request.what, request.amount, game.book)
    if request.to == giver.name or (request.what == GOLD and not request.to):
        raise Refusal("Choose someone else to give it to. Nothing has changed.")
    if not request.to:
        save_haul(game, haul_of(game) + Haul(stored=parcel.things))
    elif (to := on_roster(game, request.to)) and not to.dead and is_at_hand(game, to):
        save_character(game, receiving(to, parcel))
    else:
        raise Refusal(f"{request.to} is not with the party now. Nothing has changed.")
    save_character(game, after)
    return Outcome(public=Given(giver.name, parcel.in_words(game.book), request.to))


def _ask_who_gets_it(game: Game, giver: Character, request: Give) -> Refusal:
    parting_with(giver, request.what, "1", game.book)  # refused before it asks
    takers = {each.name: each.name for each in living(game) if each.id != giver.id}
    if request.what == GOLD:
        most, label = giver.gold - giver.stake, "Gold pieces"
    else:
        thing = thing_called(giver.things, request.what, giver.name, game.book)
        most, label, takers = thing.count - thing.kit, "How many", takers | {THE_PARTY: ""}
    if not takers:
        return Refusal("There is nobody to give it to.")
    form = (
        Form("Give", (Field("amount", label, f"1 to {most:,}, or all", required=True),)) if most > 1 else None
    )
    answers = (button(label, replace(request, to=to, amount="1"), form=form) for label, to in takers.items())
    return FormQuestion(f"Who gets the {request.what or 'gold'}?", *answers)


def things_to_take(game: Game, who: str = "") -> Moves:
    """A move for each thing that the party holds in common, if anyone is there to take it."""
    things = by_label(haul_of(game).all_things, game.book) if living(game) else {}
    return tuple(
        Move(TakeThing(label, who), labelled_with_number(label, thing)) for label, thing in things.items()
    )


@action(referee=False, when=anywhere)
def take_thing(game: Game, request: TakeThing) -> Outcome:
    """Move a thing from the party to a character: one of them, or a lot of what is sold in lots."""
    haul = haul_of(game)
    thing = thing_called(haul.all_things, request.what, THE_PARTY, game.book)
    takers = living(game) if game.is_referee else own_living(game)
    if len(takers) > 1 and not request.who:
        raise Question(
            f"Who takes the {request.what}?", {each.name: replace(request, who=each.name) for each in takers}
        )
    who = request.who or "".join(each.name for each in takers)
    taker = listed_character(game, who) if who else own_character(game)
    check_is_at_hand(game, taker)
    if taker.dead:
        raise Refusal(f"{taker.name} is dead. Nothing has changed.")
    count = min(thing.count, goods.lot if (goods := goods_of(thing, game.book)) else 1)
    parcel = Parcel(things=(loose(thing, count),))
    save_character(game, receiving(taker, parcel))
    save_haul(game, haul.without(thing, count))
    return Outcome(public=Given("", parcel.in_words(game.book), taker.name))


def truths_of(game: Game, things: Things, name: str = "") -> tuple[tuple[str, NameThing], ...]:
    """For a referee: what each unknown thing really is, and the request that tells the players."""
    labelled = by_label(things, game.book).items()
    return tuple(
        (thing.name, NameThing(name, label, thing.name)) for label, thing in labelled if not thing.is_known
    )


@action(referee=True, when=anywhere)
def name_thing(game: Game, request: NameThing) -> Outcome:
    """Make a thing known to the players, and post what it is."""
    bearer, haul = on_roster(game, request.name), haul_of(game)
    things = [
        each for each in (bearer.things if bearer else haul.all_things) if request.truth in ("", each.name)
    ]
    thing = thing_called(tuple(things), request.what, request.name or THE_PARTY, game.book)
    if thing.is_known:
        raise Refusal("They know what that is already. Nothing has changed.")
    known = replace(thing, seen_as="itself")
    if bearer:
        save_character(game, replace(bearer, things=with_one_changed(bearer.things, thing, known)))
    else:
        save_haul(game, haul.with_changed(thing, known))
    return Outcome(public=ThingNamed(request.what, thing.name))

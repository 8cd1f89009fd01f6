"""The sage, who names items and says where things are. All that the sage tells is true of the campaign."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Shelf, action
from bot.play.atlas import (
    DUNGEONS,
    ROOMS,
    Dungeon,
    all_dungeons,
    grid_of,
    known_hex,
    known_lair,
    lairs_in,
    put_on_map,
    way_in_words,
)
from bot.play.party import (
    THE_PARTY,
    NameThing,
    ThingNamed,
    after_paying,
    haul_of,
    name_thing,
    save_character,
    thing_called,
)
from bot.play.situation import ERRANDS, IN_TOWN, Errand, Move, Moves
from bot.play.town.market import Customer, customer_of, on_an_errand, town_here
from bot.play.world import plural_of
from bot.rules import Coord, Refusal, fold
from bot.rules.dungeon.rooms import Room, key_order
from bot.rules.lairs.lair import Lair
from bot.rules.party.characters import Character
from bot.rules.party.things import Thing, by_label, magic_of
from bot.rules.town import TOWN_FIGURES
from bot.rules.world.news import NEARBY

Query = Literal["dungeon", "hoard", "magic"]
_MOST_TOLD, _MOST_ROOMS = 500, 500


class SageTold(Struct, frozen=True):
    """What a party has paid to hear of, so that it never pays for that again."""

    marks: tuple[str, ...] = ()


SAGE_TOLD = Shelf(
    "sage-told",
    SageTold,
    owner="party",
    merge=lambda one, other: SageTold((one.marks + other.marks)[-_MOST_TOLD:]),
)


class OpenSage(Errand, frozen=True, kw_only=True):
    """Ask what the sage could tell."""


class HaveNamed(Errand, frozen=True, kw_only=True):
    """Have one of the customer's unknown things named, or one of the party's."""

    what: str
    of_the_party: bool = False


class AskSage(Errand, frozen=True, kw_only=True):
    about: Query


class SageShown(Public, frozen=True):
    town: str
    customer: Customer
    moves: Moves


class SageSaid(Public, frozen=True):
    """Where something is."""

    about: Query
    what: str  # a dungeon's name, or what a magic item looks like
    keepers: str
    where: str
    payer: str
    fee: int
    is_mapped: bool


class _Lead(NamedTuple):
    mark: str
    what: str
    place: Lair | Dungeon | Room


@ERRANDS.source(40)
def _sage(game: Game, _: object) -> list[Move]:
    return [Move(OpenSage())] if town_here(game).services.sage else []


def _customer(game: Game, request: Errand) -> Character:
    if not town_here(game).services.sage:
        raise Refusal("There is no sage here. Nothing has changed.")
    return on_an_errand(game, request.who)


def _can_be_named(thing: Thing) -> bool:
    """Whether a thing is unknown. A find in the referee's own words is theirs to read out."""
    return thing.seen_as in ("unidentified item", "map")


@action(referee=False, when=IN_TOWN, view=True)
def open_sage(game: Game, request: OpenSage) -> Outcome:
    """Offer to name each unknown thing, and the questions that can be asked."""
    customer, fees = _customer(game, request), game.book[TOWN_FIGURES]
    moves = [
        Move(HaveNamed(who=customer.name, what=label, of_the_party=is_partys), fees.naming)
        for is_partys, things in ((False, customer.things), (True, haul_of(game).all_things))
        for label, thing in by_label(things, game.book).items()
        if _can_be_named(thing)
    ]
    moves += (Move(AskSage(who=customer.name, about=each), fees.asking) for each in get_args(Query))
    return Outcome(
        public=SageShown(town_here(game).settlement.name, customer_of(game, customer), tuple(moves)),
        aside=True,
    )


@action(referee=False, when=IN_TOWN)
def have_named(game: Game, request: HaveNamed) -> Outcome:
    """Pay to learn what a thing is, with none of the risk of using it."""
    payer, fee = _customer(game, request), game.book[TOWN_FIGURES].naming
    things, whose = (
        (haul_of(game).all_things, THE_PARTY) if request.of_the_party else (payer.things, payer.name)
    )
    if not _can_be_named(thing_called(things, request.what, whose, game.book)):
        raise Refusal("The sage can tell you no more of that. Nothing is spent.")
    save_character(game, after_paying(payer, fee, "naming it"))
    named = name_thing(game, NameThing("" if request.of_the_party else payer.name, request.what)).public
    assert isinstance(named, ThingNamed)
    return Outcome(public=replace(named, note=f"{payer.name} paid the sage {fee:,} gp"), referees_undo=True)


@action(referee=False, when=IN_TOWN, bulk=True, queues=False)
def ask_sage(game: Game, request: AskSage) -> Outcome:
    """Pay to be told of the nearest such thing that the party does not know of, and mark it on their map."""
    fee, town = game.book[TOWN_FIGURES].asking, town_here(game)
    payer, told = (
        after_paying(_customer(game, request), fee, "an answer"),
        (game.get(SAGE_TOLD.at()) or SageTold()).marks,
    )
    leads = _leads(game, request.about, town.settlement.at) if town.is_on_the_map else iter(())
    if (lead := next((each for each in leads if each.mark not in told), None)) is None:
        raise Refusal("The sage knows of none hereabouts that you do not, and takes no fee.")
    save_character(game, payer)
    game.save(SAGE_TOLD, SageTold((*told, lead.mark)[-_MOST_TOLD:]))
    keepers, where = _tell_of(game, lead.place, town.settlement.at)
    said = SageSaid(
        request.about, lead.what, keepers, where, payer.name, fee, not isinstance(lead.place, Room)
    )
    return Outcome(public=said, referees_undo=True)


def _leads(game: Game, about: Query, town: Coord) -> Iterator[_Lead]:
    """What there is to tell of, the nearest first. The referee's locked and written places are left out."""
    grid = grid_of(game)
    around = sorted(grid.within(town, NEARBY), key=lambda at: (grid.distance(town, at), at))
    dungeons = sorted(
        (each for each in all_dungeons(game) if each.at in around),
        key=lambda each: around.index(each.at or town),
    )
    if about == "dungeon":
        unknown = (
            each
            for each in dungeons
            if each.at and not ((known := known_hex(game, each.at)) and known.dungeon)
        )
        yield from (_Lead(f"dungeon {each.at}", _name_of(each), each) for each in unknown)
        return
    for at in around:
        rooms = (
            room
            for each in dungeons
            if each.at == at == town
            for room in game.all(ROOMS.at(fold(each.name)), _MOST_ROOMS)
        )
        places: list[Room | Lair] = [
            *sorted(
                (each for each in rooms if not (each.entered or each.written or each.locked)), key=key_order
            )
        ]
        places += (
            each for each in lairs_in(game, at) if each.plot and not (each.locked or known_lair(game, each))
        )
        yield from filter(None, (_lead_to(game, about, each) for each in places))


def _lead_to(game: Game, about: Query, place: Room | Lair) -> _Lead | None:
    hoard = place.hoard if isinstance(place, Room) else place.treasure
    mark = (
        f"{about} {place.dungeon} {place.level} {place.label}"
        if isinstance(place, Room)
        else f"{about} lair {place.id}"
    )
    if hoard and about == "magic" and hoard.magic:
        item = magic_of(Thing(hoard.magic[0], "unidentified item"), game.book)
        return _Lead(mark, item.looks if item else "item", place)
    return (
        _Lead(mark, "", place)
        if hoard and about == "hoard" and hoard.value >= game.book[TOWN_FIGURES].rich
        else None
    )


def _tell_of(game: Game, place: Lair | Dungeon | Room, town: Coord) -> tuple[str, str]:
    """Who keeps a place and where it is, in words. One in the wilds goes on the players' map."""
    if isinstance(place, Room):
        dungeon = game.get(DUNGEONS.at(fold(place.dungeon))) or Dungeon(place.dungeon)
        keepers = [plural_of(game, each.creature) for each in place.living.values()]
        return "".join(
            keepers[:1]
        ), f"on level {place.level} of {_name_of(dungeon)}, in {place.size or 'a room'}"
    assert place.at
    put_on_map(game, place)
    where = way_in_words(game, place.at, town)
    return plural_of(game, place.creature) if isinstance(place, Lair) and not place.cleared else "", where


def _name_of(dungeon: Dungeon) -> str:
    """What folk call a dungeon. A name that the referee typed may be a secret."""
    return dungeon.in_a_sentence if dungeon.entrance else "a dungeon"

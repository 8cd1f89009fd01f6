"""Stopping in a settlement: its inn and people, its hooks, and who is for hire there."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, Shelf, action, anywhere
from bot.play import atlas, situation
from bot.play.dungeon import threat_to_party
from bot.play.encounters import ApproachLair
from bot.play.party import find_listed
from bot.play.travel import ROAD, Travel, can_travel
from bot.play.world.hooks import lair_of, still_holds, with_new_hooks
from bot.rules import Coord, fold
from bot.rules.atlas.settlements import Settlement
from bot.rules.calendar import CALENDAR
from bot.rules.colour import towns
from bot.rules.colour.stories import roll_name
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.dungeon.walking import Threat


class Town(Struct, frozen=True):
    """A settlement's life and hooks. They are kept from the first visit, to be the same at the next."""

    at: Coord
    life: towns.TownLife
    hooks: tuple[towns.Hook, ...] = ()


TOWNS = Shelf("town", Town, key=lambda town: [town.at], refers=lambda town: [atlas.HEXES.at(town.at)])


class VisitTown(Request, frozen=True):
    at: Coord
    posted: bool = False  # the players have just been told of it


class RevealTown(Request, frozen=True):
    """What Reveal does for a settlement: it tells the hooks that hold now, and maps their dungeons."""

    at: Coord


class ForHire(Struct, frozen=True):
    """An applicant, without their morale."""

    name: str
    calling: str
    trait: str
    wage: int


class TownSeen(Public, frozen=True):
    at: Coord
    place: str
    life: towns.TownLife
    hooks: tuple[str, ...]
    for_hire: tuple[ForHire, ...]
    moves: situation.Moves  # the players'


class HookTruth(Struct, frozen=True):
    lead: towns.Lead
    what: str  # such as "7 trolls"
    threat: Threat = ""


class TownInFull(Secret, frozen=True):
    seen: TownSeen
    truths: tuple[HookTruth, ...]
    posted: bool
    moves: situation.Moves


TOWN = situation.MoveSet("town", lambda game: game.get(TOWNS.at(at)) if (at := ROAD.present(game)) else None)


@ROAD.source(30)
def _visit(game: Game, at: Coord) -> list[situation.Move]:
    is_new = situation.journey_of(game).last_stop != at
    return [situation.Move(VisitTown(at), urgent=is_new)] if game.get(atlas.SETTLEMENTS.at(at)) else []


@TOWN.source(10)
def _follow_hooks(game: Game, town: Town) -> Iterator[situation.Move]:
    for lead in (hook.lead for hook in town.hooks if still_holds(game, hook.lead)):
        truth, lair = _really_there(game, lead), lair_of(game, lead)
        told = HookTruth(lead, atlas.kind_of(game, lair).many if lair else lead.dungeon)
        if lead.at == town.at and lead.lair:
            yield situation.Move(ApproachLair(f"{town.at}/{lead.lair}"), truth, known_as=told)
        elif lead.at != town.at and can_travel(game, str(lead.at)):
            yield situation.Move(Travel(str(lead.at), start=town.at, seeking=lead.lair), truth, known_as=told)


@action(referee=True, party=True, when=anywhere, bulk=True, queues=False)
def visit_town(game: Game, request: VisitTown) -> Outcome:
    """Show the referee a settlement and where its hooks really lead, with its moves if the party is there."""
    town = _town(game, request.at)
    seen, is_here = _seen(game, town), ROAD.present(game) == town.at
    truths = tuple(_really_there(game, hook.lead) for hook in town.hooks)
    in_full = TownInFull(seen, truths, request.posted, (*TOWN.now(game), *ROAD.now(game)) if is_here else ())
    if request.posted:
        return Outcome(secret=in_full)
    return Outcome(secret=in_full, reveal=seen, on_reveal=RevealTown(town.at), witnessed=is_here)


@action(referee=True, when=anywhere)
def reveal_town(game: Game, request: RevealTown) -> Outcome:
    """Post a settlement as it is now, and not as it was when the referee looked."""
    return Outcome(public=tell_of_town(game, request.at))


def tell_of_town(game: Game, at: Coord) -> TownSeen:
    """A settlement as the players see it. Its hooks' dungeons go on their map, unless they are lost."""
    town = _town(game, at)
    for lead in (hook.lead for hook in town.hooks if not situation.party_of(game).believed):
        dungeon = game.get(atlas.DUNGEONS.at(fold(lead.dungeon))) if lead.dungeon else None
        hex_ = game.get(atlas.HEXES.at(lead.at))
        if dungeon and hex_:
            atlas.reveal_hex(game, hex_)
            atlas.chart_dungeon(game, dungeon)
    return _seen(game, town)


def _settlement(game: Game, at: Coord) -> Settlement:
    if settlement := game.get(atlas.SETTLEMENTS.at(at)):
        return settlement
    raise Refusal(f"Nobody lives in hex {at} now.", hint=f"/hex set hex:{at} place:village")


def applicants_in(game: Game, settlement: Settlement) -> list[towns.Applicant]:
    """Those who are for hire in a settlement this month, and are on no roster."""
    applicants = towns.applicants_at(
        settlement, situation.today(game) // game.book[CALENDAR].days_a_month, game.book
    )
    return [each for each in applicants if not find_listed(game, each.character.name)]


def for_hire_of(applicant: towns.Applicant) -> ForHire:
    """An applicant as players know them."""
    return ForHire(applicant.character.name, applicant.calling, applicant.trait, applicant.wage)


def _town(game: Game, at: Coord) -> Town:
    settlement = _settlement(game, at)
    if situation.party_of(game).at == at:
        situation.forget_heading(game)
        journey = situation.journey_of(game)
        game.save(situation.JOURNEY, replace(journey, home=journey.home or at, last_stop=at))
    town = game.get(TOWNS.at(at)) or Town(at, _roll_life(game, settlement))
    return game.save(TOWNS, replace(town, hooks=with_new_hooks(game, settlement, town.hooks)))


def _roll_life(game: Game, settlement: Settlement) -> towns.TownLife:
    book, dice = game.book, atlas.colour_dice(game, settlement.at)
    folk = [
        atlas.next_row(game, "townsfolk", book[towns.TOWNSFOLK])
        for _ in range(2 if towns.is_large(settlement) else 1)
    ]
    people = tuple(f"{roll_name(book, dice)}, {row.trade}, {row.matter}" for row in folk)
    return towns.TownLife(
        atlas.next_row(game, "sights", book[towns.TOWN_SIGHTS]),
        atlas.next_row(game, "inns", book[towns.INNS]),
        people,
    )


def _really_there(game: Game, lead: towns.Lead) -> HookTruth:
    if (lair := lair_of(game, lead)) is None:
        return HookTruth(lead, lead.dungeon)
    creature = atlas.kind_of(game, lair)
    group = RoomGroup(lair.creature, lair.population, lair.hit_dice or creature.hit_dice[0])
    return HookTruth(lead, creature.counted(lair.population), threat_to_party(game, [group]))


def _seen(game: Game, town: Town) -> TownSeen:
    settlement = _settlement(game, town.at)
    for_hire = tuple(map(for_hire_of, applicants_in(game, settlement)))
    errands = situation.ERRANDS.now(game) if town.at == situation.party_of(game).reckoned else ()
    return TownSeen(
        town.at,
        settlement.in_words,
        town.life,
        tuple(each.text for each in town.hooks),
        for_hire,
        errands,
    )

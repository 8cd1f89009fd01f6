"""The encounter check, for /encounter and for each hex of a journey."""

from msgspec.structs import replace

from bot.engine.game import Game
from bot.play.atlas.documents import LAIRS, today
from bot.play.encounters.castles import master_about, meet_master
from bot.play.encounters.reports import (
    CastleEncounter,
    Checked,
    Encounter,
    Group,
    Happening,
    NoEncounter,
    Occasion,
    Residents,
)
from bot.play.lairs.founding import counted_hex, kind_of, lairs_in, matrix_for, new_lair, unrolled
from bot.play.lairs.relations import with_bands_placed
from bot.play.lairs.searching import MarkLairFound
from bot.play.people import Household, people_at
from bot.play.tables.serving import draw_for_hex
from bot.rules.bestiary import VARIETIES, Creature, pick_variety
from bot.rules.encounters.approach import roll_approach
from bot.rules.encounters.tables import Ground, says_nothing
from bot.rules.hexes.ground import Hex
from bot.rules.lairs.bands import Met, number_wandering, regrouped, who_is_met, within_earshot
from bot.rules.lairs.lair import Lair, Retinue, roll_hit_dice, roll_retinue
from bot.rules.reaction import roll_reaction


def check_for_encounter(
    game: Game,
    place: Hex | None,
    ground: Ground,
    *,
    entered: int | None = None,
    force: bool = False,
    night: bool = False,
) -> Checked:
    """Check in a stored hex, or in none. `ground` is the hex's terrain, or "river" for a party in a boat."""
    check = None if force else matrix_for(game, ground).check(game.dice, entered)
    if check and not check.met:
        return Checked(NoEncounter(Occasion(place, ground, check)))
    drawn = draw_for_hex(game, place.at if place else None, "water" if ground == "river" else ground)
    occasion = Occasion(place, ground, check, drawn)
    if drawn and not drawn.creature:
        return Checked(NoEncounter(occasion) if says_nothing(drawn.text) else Happening(occasion, drawn))
    if place is None:
        return _meet_wanderers(game, occasion, *_newcomer(game, occasion))
    return _meet_one_of_the_hex(game, occasion, counted_hex(game, place, inhabited=True), night=night)


def meet_creature(game: Game, place: Hex | None, ground: Ground, creature: Creature) -> Checked:
    """An encounter with a named creature, founding a lair for it if the hex has none of its kind."""
    occasion = Occasion(place, ground, None)
    if place is None:
        return _meet_wanderers(game, occasion, pick_variety(creature, game.book, game.dice), None)
    place, lairs = counted_hex(game, place, inhabited=True), lairs_in(game, place.at)
    kinds = {creature.name, *(row.creature for row in game.book[VARIETIES] if row.family == creature.name)}
    own = [lair for lair in lairs if lair.creature in kinds and not lair.cleared]
    return _meet_lair(game, occasion, game.dice.pick(own) if own else new_lair(game, place, creature), lairs)


def meet_at_home(game: Game, place: Hex, lair: Lair) -> Checked:
    return _meet_lair(
        game, Occasion(place, place.terrain, None), lair, lairs_in(game, place.at), at_home=True
    )


def meet_at_castle(game: Game, place: Hex, household: Household) -> Checked:
    met = meet_master(game, household, place.at)
    return Checked(CastleEncounter(Occasion(place, place.terrain, None), met), met.seen)


def _meet_one_of_the_hex(game: Game, occasion: Occasion, place: Hex, *, night: bool) -> Checked:
    occasion = replace(occasion, people=people_at(game, place))
    lairs = lairs_in(game, place.at)
    vacancies = unrolled(place, lairs)
    if vacancies and not lairs:
        return _meet_lair(game, occasion, new_lair(game, place, *_newcomer(game, occasion)), lairs)
    master = master_about(game, place)
    residents: list[Lair | Household | None] = [lair for lair in lairs if not lair.cleared]
    if not (residents or vacancies or (master and master.at == place.at)):
        residents = [None]
    # None stands for a lair that has no creature yet, or in a hex with no lairs left for wanderers.
    picked = game.dice.pick([*residents, *[None] * vacancies, *([master] if master else [])])
    if isinstance(picked, Household):
        met = meet_master(game, picked, place.at, night=night)
        return Checked(CastleEncounter(replace(occasion, drawn=None), met), met.seen)
    if picked:
        return _meet_lair(game, replace(occasion, drawn=None), picked, lairs)
    if vacancies:
        return _meet_lair(game, occasion, new_lair(game, place, *_newcomer(game, occasion)), lairs)
    return _meet_wanderers(game, occasion, *_newcomer(game, occasion))


def _newcomer(game: Game, occasion: Occasion) -> tuple[Creature, int | None]:
    """The creature that the check brought, with its number if the referee's own table gave one."""
    if occasion.drawn and occasion.drawn.creature:
        creature = pick_variety(game.bestiary[occasion.drawn.creature], game.book, game.dice)
        return creature, occasion.drawn.count
    entry = occasion.check.entry if occasion.check else ""
    return matrix_for(game, occasion.ground).creature(game.dice, entry), None


def _meet_wanderers(game: Game, occasion: Occasion, creature: Creature, count: int | None) -> Checked:
    count = count or number_wandering(creature, game.book, game.dice)
    wanderers = Group(creature, count, roll_hit_dice(creature, game.dice))
    retinue = _as_groups(game, roll_retinue(creature, count, game.book, game.dice))
    return _face(game, occasion, (wanderers, *retinue), None)


def _meet_lair(
    game: Game, occasion: Occasion, lair: Lair, hex_lairs: list[Lair], *, at_home: bool = False
) -> Checked:
    before = with_bands_placed(game, regrouped(lair), hex_lairs)
    creature, day = kind_of(game, lair), today(game)
    met = Met("at home", before.at_home) if at_home else who_is_met(before, creature, game.dice)
    lair = game.save(LAIRS, replace(before, last_met=day, meetings=before.meetings + 1, lost=0))
    days_since = None if before.last_met is None else day - before.last_met
    residents = Residents(lair, met, within_earshot(lair, met), days_since, before.lost)
    retinue = _as_groups(game, lair.retinue if met.how in ("at home", "together") else None)
    return _face(game, occasion, (Group(creature, met.count, lair.hit_dice), *retinue), residents)


def _face(game: Game, occasion: Occasion, groups: tuple[Group, ...], residents: Residents | None) -> Checked:
    approach, reaction = roll_approach(game.book, game.dice), roll_reaction(game.book, game.dice)
    encounter = Encounter(occasion, groups, approach, reaction, residents)
    lair = encounter.lair_reached
    return Checked(encounter, encounter.seen, MarkLairFound(lair.at, lair.id) if lair else None)


def _as_groups(game: Game, retinue: Retinue | None) -> tuple[Group, ...]:
    if retinue and retinue.count and (creature := game.bestiary.get(retinue.creature)):
        return (Group(creature, retinue.count),)
    return ()

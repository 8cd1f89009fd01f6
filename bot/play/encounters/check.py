"""The encounter check, for /encounter and for each hex of a journey."""

from msgspec.structs import replace

from bot.engine import Game, Outcome
from bot.play import atlas
from bot.play.encounters import reports
from bot.play.encounters.castles import master_about, meet_master
from bot.play.fight import RevealFoes
from bot.play.lairs import lair_origin, matrix_for, new_lair, story_of_meeting, with_lair_count
from bot.play.ledger import first_reaction, outdoor_origin, regard_party
from bot.play.material import roll_for_hex, row_for_players
from bot.play.situation import today
from bot.rules import limits
from bot.rules.atlas.ground import Hex
from bot.rules.bestiary import VARIETIES, Creature, has_moods, pick_variety
from bot.rules.colour.country import COLOUR_FIGURES, PASSERS_BY
from bot.rules.colour.stories import Story, Surroundings
from bot.rules.dungeon.walking import Meeting
from bot.rules.encounters.approach import roll_approach, roll_reaction
from bot.rules.encounters.matrix import Ground, says_nothing
from bot.rules.foes import Foes
from bot.rules.lairs import bands
from bot.rules.lairs.lair import Lair, Retinue, roll_hit_dice, roll_retinue
from bot.rules.world.jobs import JOB_FIGURES


def check_for_encounter(
    game: Game,
    hex_: Hex | None,
    ground: Ground,
    *,
    entered: int | None = None,
    force: bool = False,
    night: bool = False,
) -> Outcome:
    """Check in a stored hex, or in none. `ground` is the hex's terrain, or "river" for a party in a boat."""
    check = None if force else matrix_for(game, ground).check(game.dice, entered)
    if check and (not check.met or (hex_ and hex_.haven == "town" and ground != "city")):
        folk = _passers_by(game, hex_, surely=check.met) if check.met or not night else ""
        nothing = reports.NoEncounter(reports.CheckContext(hex_, ground, check), folk)
        return Outcome(secret=nothing, reveal=reports.FolkSeen(folk) if folk else None, reroll=True)
    drawn = roll_for_hex(game, hex_.at if hex_ and ground != "city" else None, ground)
    context = reports.CheckContext(hex_, ground, check, drawn)
    if drawn and not drawn.creature:
        if says_nothing(drawn.text):
            return Outcome(secret=reports.NoEncounter(context), reroll=True)
        seen = reports.HappeningSeen(text) if (text := row_for_players(game, drawn)) else None
        return Outcome(secret=reports.Happening(context, drawn), reveal=seen, reroll=True)
    # A hex's lairs are not met in its streets, nor in place of what a table gives for its river.
    if hex_ is None or ground == "city" or (ground == "river" and drawn):
        return _meet_wanderers(game, context, *_newcomer(game, context))
    return _meet_one_of_the_hex(game, context, with_lair_count(game, hex_, inhabited=True), night=night)


def meet_creature(game: Game, hex_: Hex | None, ground: Ground, creature: Creature) -> Outcome:
    """An encounter with a named creature, founding a lair for it if the hex has none of its kind."""
    context = reports.CheckContext(hex_, ground, None)
    if hex_ is None or ground == "city":
        return _meet_wanderers(game, context, pick_variety(creature, game.book, game.dice), None)
    hex_, lairs = with_lair_count(game, hex_, inhabited=True), atlas.lairs_in(game, hex_.at)
    kinds = {creature.name, *(row.creature for row in game.book[VARIETIES] if row.family == creature.name)}
    own = [lair for lair in lairs if lair.creature in kinds and not lair.cleared]
    return _meet_lair(game, context, game.dice.pick(own) if own else new_lair(game, hex_, creature), lairs)


def meet_at_home(game: Game, hex_: Hex, lair: Lair) -> Outcome:
    """An encounter with those who are in a lair, with no check and no roll for who is met."""
    context = reports.CheckContext(hex_, hex_.terrain, None)
    return _meet_lair(game, context, lair, atlas.lairs_in(game, hex_.at), at_home=True)


def _meet_one_of_the_hex(game: Game, context: reports.CheckContext, hex_: Hex, *, night: bool) -> Outcome:
    context = replace(context, people=atlas.people_at(game, hex_))
    lairs = atlas.lairs_in(game, hex_.at)
    vacancies = atlas.empty_lair_slots(hex_, lairs)
    if vacancies and not lairs:
        return _meet_new_lair(game, context, hex_, lairs)
    master = master_about(game, hex_)
    residents: list[Lair | atlas.Household | None] = [lair for lair in lairs if not lair.cleared]
    if not (residents or vacancies or (master and master.at == hex_.at)):
        residents = [None]
    # None stands for a lair that has no creature yet, or in a hex with no lairs left for wanderers.
    picked = game.dice.pick([*residents, *[None] * vacancies, *([master] if master else [])])
    if isinstance(picked, atlas.Household):
        return meet_master(game, replace(context, drawn=None), picked, night=night)
    if picked:
        return _meet_lair(game, replace(context, drawn=None), picked, lairs)
    if vacancies:
        return _meet_new_lair(game, context, hex_, lairs)
    return _meet_wanderers(game, context, *_newcomer(game, context))


def _newcomer(game: Game, context: reports.CheckContext) -> tuple[Creature, int | None]:
    """The creature that the check brought, with its number if the referee's own table gave one."""
    if context.drawn and context.drawn.creature:
        creature = pick_variety(game.bestiary[context.drawn.creature], game.book, game.dice)
        return creature, context.drawn.count
    entry = context.check.entry if context.check else ""
    return matrix_for(game, context.ground).creature(game.dice, entry), None


def _meet_new_lair(game: Game, context: reports.CheckContext, hex_: Hex, lairs: list[Lair]) -> Outcome:
    creature, count = _newcomer(game, context)
    return _meet_lair(game, context, new_lair(game, hex_, creature, count), lairs, whole=count is not None)


def _meet_wanderers(
    game: Game, context: reports.CheckContext, creature: Creature, count: int | None
) -> Outcome:
    count = count or min(
        bands.number_wandering(creature, game.book, game.dice),
        _most_met(game, context, creature.most_appearing),
    )
    wanderers = atlas.Company(creature, count, roll_hit_dice(creature, game.dice))
    retinue = _as_groups(game, roll_retinue(creature, count, game.book, game.dice))
    story = atlas.wanderers_story(game, creature, count, _surroundings(context))
    return _face(game, context, (wanderers, *retinue), None, story)


def _meet_lair(
    game: Game,
    context: reports.CheckContext,
    lair: Lair,
    hex_lairs: list[Lair],
    *,
    at_home: bool = False,
    whole: bool = False,
) -> Outcome:
    """Meet some of a lair's creatures, and note the meeting on the lair.

    `whole` is for the number in a referee's own row: all are met, and none go out until afterwards.
    """
    before = lair if whole else atlas.with_bands_placed(game, bands.with_survivors_home(lair), hex_lairs)
    creature, day = atlas.kind_of(game, lair), today(game)
    met = (
        bands.LairMeeting("at home", before.at_home)
        if at_home
        else bands.who_is_met(before, creature, game.dice)
    )
    if not (at_home or whole):
        met = bands.cut_down(met, _most_met(game, context, before.population))
    lair = game.save(
        atlas.LAIRS, replace(before, last_met=day, met_by=game.party, meetings=before.meetings + 1, lost=0)
    )
    days_since = None if before.last_met is None else day - before.last_met
    residents = reports.HomeLair(
        atlas.as_party_knows(game, lair), met, bands.within_earshot(lair, met), days_since, before.lost
    )
    retinue = _as_groups(game, lair.retinue if met.how in ("at home", "together") else None)
    story = story_of_meeting(game, before, hex_lairs, met, _surroundings(context))
    return _face(
        game, context, (atlas.Company(creature, met.count, lair.hit_dice), *retinue), residents, story
    )


def _face(
    game: Game,
    context: reports.CheckContext,
    groups: tuple[atlas.Company, ...],
    home: reports.HomeLair | None,
    story: Story,
) -> Outcome:
    approach = roll_approach(game.book, game.dice)
    led = len(groups) > 1 or (home is not None and home.met.how == "at home")
    foes = tuple(
        Foes(
            group.creature.name,
            group.count,
            lair_origin(home.lair, home.met, retinue=index > 0)
            if home
            else outdoor_origin(game, index, context.hex.at if context.hex else None),
            group.hit_dice,
            led=led,
            shown=True,
        )
        for index, group in enumerate(groups)
    )
    reaction = (home and first_reaction(game, foes[0])) or roll_reaction(game.book, game.dice)
    mood = reaction if has_moods(groups[0].creature, game.book) else None
    mood, story = regard_party(game, foes[0], mood, story, has_home=home is not None)
    encounter = reports.Encounter(context, groups, approach, mood, foes, story, home)
    site = foes[0] if encounter.lair_reached else None
    meeting = Meeting(approach.surprise, approach.yards * 3, mood, foes, story, context.ground, site)
    encounter = replace(encounter, moves=reports.note_meeting(game, context, meeting))
    return Outcome(secret=encounter, reveal=encounter.seen, on_reveal=RevealFoes(foes), reroll=True)


def _most_met(game: Game, context: reports.CheckContext, population: int) -> int:
    """How many of a population a check can bring. Next to a created world's home it is only a few."""
    if context.check and context.hex and context.hex.haven:
        return max(1, population * game.book[JOB_FIGURES].haven_percent // 100)
    return limits.GROUP_SIZE


def _surroundings(context: reports.CheckContext) -> Surroundings:
    return "water" if context.ground in ("water", "river") else "town" if context.ground == "city" else "land"


def _passers_by(game: Game, hex_: Hex | None, *, surely: bool) -> str:
    if not (hex_ and game.is_on(atlas.COLOUR) and game.get(atlas.SETTLEMENTS.at(hex_.at))):
        return ""
    passes = surely or atlas.colour_dice(game, "folk", hex_.at).happens(game.book[COLOUR_FIGURES].passers_by)
    return atlas.next_row(game, "folk", game.book[PASSERS_BY]) if passes else ""


def _as_groups(game: Game, retinue: Retinue | None) -> tuple[atlas.Company, ...]:
    if retinue and retinue.count and (creature := game.bestiary.get(retinue.creature)):
        return (atlas.Company(creature, retinue.count),)
    return ()

"""/encounter and /reaction, and how they read."""

from collections.abc import Iterator

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, renders
from bot.chat.text import as_sentences, dotted, lines, percent, plain, small
from bot.engine import Reply
from bot.play.encounters import actions, reports
from bot.play.encounters.castles import CastleEncounter, CastleLeft, MasterSeen
from bot.play.fight import StartFight
from bot.rules import counted, either, noun, opposite, sentence
from bot.rules.encounters.approach import Reaction, Surprise
from bot.rules.encounters.matrix import EncounterCheck
from cogs.atlas.wording import castle_lines, character_of, master_of
from cogs.creatures import creature_names, stat_line
from cogs.lairs.wording import belongings, last_met_line, show_lair_button, story_lines
from cogs.options import DiceTotal, ReactionModifier, ground_names, hex_heading, hex_names
from cogs.situation import buttons_for, labels

help_topic(
    "encounters",
    """
**Wilderness encounters**, for the referee
`/encounter` checks the party's hex. `hex:0304` checks another, and `terrain:woods` alone needs no map.
`force:True` skips the check, `monster:troll` names what is met, and `roll:17` takes your own die.
What is met in a hex lairs there from then on, and can be met again.
**Reveal** posts only what is seen. **Reroll** takes the new lair back too.
**Start fight** carries the group over; for a fight on paper, **Record result** takes off its losses.
-# The Blackmoor matrix here is a reconstruction, with D. H. Boggs's categories. To use the real one, \
`/table export` encounter-matrix, type in its creatures and import it. \
`/campaign settings` offers the 1974 tables.
""",
    to="Check for an encounter",
)


class EncounterCog(Subject):
    @app_commands.command(description="Referee: check for a wilderness encounter")
    @app_commands.describe(
        hex="Such as 0304; by default, the party's",
        terrain="The ground to check on; by default, the hex's",
        roll="What your own die showed for the check",
        force="Skip the check: something is met",
        monster="Skip the check: this is what is met",
    )
    @app_commands.autocomplete(hex=hex_names, terrain=ground_names, monster=creature_names)
    async def encounter(
        self,
        interaction: Interaction,
        hex: str = "",
        terrain: str = "",
        roll: DiceTotal | None = None,
        force: bool = False,
        monster: str = "",
    ) -> None:
        await self.answer(interaction, actions.CheckForEncounter(hex, terrain, roll, force, monster))

    @app_commands.command(description="Referee: roll how creatures take to the party")
    @app_commands.describe(
        modifier="Added to the roll; plus is friendlier", roll="The total of your real 2d6"
    )
    async def reaction(
        self, interaction: Interaction, modifier: ReactionModifier = 0, roll: DiceTotal | None = None
    ) -> None:
        await self.answer(interaction, actions.RollReaction(modifier, roll))


@renders
def _rolled(report: actions.ReactionRolled) -> Reply:
    reaction = report.reaction
    working = reaction.throw.with_modifier(reaction.modifier)
    return Reply(f"**Reaction: {plain(reaction.mood.result)}.**\n{working}")


@renders
def _shown(report: actions.MoodShown) -> Reply:
    return Reply(f"**Reaction: {plain(report.mood)}.**")


@renders
def _no_encounter(report: reports.NoEncounter) -> Reply:
    return Reply(lines("**No encounter.**", folk_line(report.folk), check_line(report.context)))


@renders
def _folk_seen(report: reports.FolkSeen) -> Reply:
    return Reply(f"**{folk_line(report.folk)}**")


def folk_line(folk: str) -> str:
    """A sentence on ordinary people who pass by, or nothing if none do."""
    return folk and f"The party passes {plain(folk)}."


@renders
def _happening(report: reports.Happening) -> Reply:
    return Reply(lines(f"**{plain(' '.join(report.drawn.text.split()))}**", check_line(report.context)))


@renders
def _happening_seen(report: reports.HappeningSeen) -> Reply:
    return Reply(f"**{plain(' '.join(report.text.split()))}**")


@renders
def _encounter(report: reports.Encounter) -> Reply:
    approach, (first, *retinue) = report.approach, report.groups
    who = plain(" with ".join(map(str, report.groups)))
    is_alone = first.count == 1 and not retinue
    where = "" if report.lair_reached is None else " at home" if is_alone else " at their lair"
    nearby = f"Nearby: {plain(people.in_words)}" if (people := report.context.people) else None
    mood = f": {plain(report.reaction.mood.result)}" if report.reaction else ""
    show_lair = [show_lair_button(report.residents.lair)] if report.residents else []
    return Reply(
        lines(
            f"**{who}{where}, {approach.yards:,} yards away{mood}.** "
            + surprise_for_referee(approach.surprise),
            story_lines(report.story),
            stat_line(first.creature, first.hit_dice),
            *(f"{plain(sentence(each.creature.many))}: {stat_line(each.creature)}" for each in retinue),
            f"Your table says: {plain(drawn.text)}" if (drawn := report.context.drawn) else None,
            _home_lines(report.residents) if report.residents else "Wanderers, with no lair here.",
            belongings(report.lair_reached) if report.lair_reached else None,
            small(nearby, check_line(report.context), *_dice(report)),
        ),
        (*buttons_for(report.moves), *show_lair),
    )


@renders
def _sighting(report: reports.EncounterSeen) -> Reply:
    where = f" Their lair is here: {plain(report.site)}." if report.site else ""
    who = plain(" with ".join(report.groups))
    verdict = f"**{who}, {report.yards:,} yards away.**{surprise_for_players(report.surprise)}{where}"
    return Reply(lines(verdict, as_sentences([report.doing, report.arms])))


@renders
def _evasion_tried(report: actions.EvasionTried) -> Reply:
    chance = report.evasion.chance
    needed = f"d100 = {report.roll}, needed {chance} or less ({chance}%)" if chance else "No chance"
    return Reply(lines(_evasion(escaped=report.escaped), dotted(needed, ", ".join(report.evasion.working))))


@renders
def _evasion_seen(report: actions.EvasionSeen) -> Reply:
    return Reply(_evasion(escaped=report.escaped))


def _evasion(*, escaped: bool) -> str:
    return "**The party gets away.**" if escaped else "**The party cannot get away.**"


def surprise_for_players(surprise: Surprise) -> str:
    """Who is surprised, for players, to follow another sentence. Empty if nobody is."""
    if surprise.party:
        return " Both sides are taken by surprise." if surprise.monsters else " You are taken by surprise."
    return " You have not been noticed." if surprise.monsters else ""


def surprise_for_referee(surprise: Surprise) -> str:
    """Who is surprised, as a sentence even if nobody is."""
    if surprise.party:
        return "Both sides are surprised." if surprise.monsters else "The party is surprised."
    return "The party has surprise." if surprise.monsters else "No surprise."


def _home_lines(residents: reports.HomeLair) -> str:
    lair, met = residents.lair, residents.met
    name = f"{plain(lair.name)}, a lair" if lair.name else "a lair"
    home = f"{name} of {lair.population:,}"
    site = plain(lair.site)
    if met.band:
        way = f"{counted(met.band.miles or 0, 'mile')} {opposite(met.band.direction)} of here"
        whence = f"A band from {home}: {site}, {way}."
    elif met.how == "at home":
        away = lair.population - met.count
        whence = f"{sentence(home)}: {site}." + (f" {away:,} out." if away else "")
    elif met.how == "straggler":
        whence = f"{noun(met.count, 'A straggler', 'Stragglers')} from {home}: {site}."
    else:
        whence = (
            f"Away from {name}: {site}."
            if lair.plot
            else "Their kind keeps no lair, but these live in this hex."
        )
    arrival = "in earshot" if met.band else "will come home just after this"
    coming = f"{residents.coming:,} more {arrival}." if residents.coming else ""
    before = last_met_line(residents.days_since, residents.lost) if residents.days_since is not None else ""
    return " ".join(filter(None, [whence, coming, before, lair.note and f"Note: {plain(lair.note)}"]))


def check_line(context: reports.CheckContext) -> str:
    """Where a check was made, how its die fell, and which of the referee's tables it drew on."""
    hex_, ground, check, drawn = context.hex, context.ground, context.check, context.drawn
    if hex_ is None:
        where = sentence(ground)
    else:
        checked_as = f", checked as {ground}" if ground != hex_.terrain else ""
        where = f"{hex_heading(hex_)}, {hex_.terrain}{checked_as}"
    return dotted(
        where,
        _check(check) if check else None,
        f"from your table {plain(drawn.table)}" if drawn else None,
    )


def _check(check: EncounterCheck) -> str:
    if check.needed is None:
        return f"{check.throw}, with a {percent(check.chance)} chance"
    return f"{check.throw}, needed {check.needed} ({percent(check.chance)})"


def _dice(report: reports.Encounter) -> Iterator[str]:
    if report.residents and (roll := report.residents.met.in_lair_roll):
        yield f"d100 = {roll}, {report.groups[0].creature.lair}% in lair"
    if report.reaction:
        yield _reaction(report.reaction)


def _reaction(reaction: Reaction) -> str:
    return "they remember the party" if reaction.kept else f"reaction {reaction.throw}"


@renders
def _castle_encounter(report: CastleEncounter) -> Reply:
    household = report.household
    master, castle = master_of(household), plain(household.castle.name)
    mood = plain(report.reaction.mood.result)
    if report.approach:
        who = f"{master}{_with(report.seen)}"
        surprise = surprise_for_referee(report.approach.surprise)
        verdict = f"**{who}, {report.approach.yards:,} yards away: {mood}.** {surprise}"
        where = (
            f"{counted(report.hexes_off, 'hex', 'hexes')} off in {household.at}"
            if report.hexes_off
            else "in this hex"
        )
        whence = f"{'Abroad from' if report.stance == 'abroad' else 'Comes out from'} {castle}, {where}."
    else:
        verdict, whence = f"**{master}, stays behind the walls of {castle}: {mood}.**", ""
    return Reply(
        lines(
            verdict,
            whence,
            character_of(household),
            *(f"{plain(sentence(str(each)))}: {stat_line(each.creature)}" for each in report.present),
            small(check_line(report.context), _reaction(report.reaction)),
        ),
        tuple(buttons_for(report.moves)),
    )


@renders
def _master_seen(report: MasterSeen) -> Reply:
    if not (approach := report.approach):
        return Reply("**A castle, with its gate shut and men on its walls.**")
    who = f"Someone of rank under a banner{_with(report)}"
    return Reply(f"**{who}, {approach.yards:,} yards away.**{surprise_for_players(approach.surprise)}")


@renders
def _castle_left(report: CastleLeft) -> Reply:
    return Reply(castle_lines(report.household))


def _with(seen: MasterSeen) -> str:
    return f", with {plain(either(seen.followers, 'and'))}" if seen.followers else ""


@renders
def _facing(report: reports.Facing) -> Reply:
    return Reply(
        f"**The party has met {plain(either(report.who, 'and'))}.**", tuple(buttons_for(report.moves))
    )


labels(StartFight, "Start fight", presses="any")
labels(actions.EvadeEncounter, "Evade")
labels(actions.ApproachLair, lambda _, lair: f"To the lair of {lair.what}, nearby" if lair else "Approach")

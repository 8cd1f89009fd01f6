"""/world, and how a new world and its settlements read."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, render, renders, suggests
from bot.chat.rendering import folded
from bot.chat.text import as_sentences, dotted, lines, plain, small
from bot.engine import Game, Reply, button
from bot.engine.replies import MORE_MOVES
from bot.engine.settings import BY_HAND, REVEAL, wording_setting
from bot.play.atlas import Dungeon, PlayersMap, ShowMap
from bot.play.dungeon import EnterDungeon
from bot.play.encounters import ApproachLair
from bot.play.lairs import reference
from bot.play.party import ShowHaul
from bot.play.players import LetPlayersLead
from bot.play.situation import Errand, Move
from bot.play.travel import Travel
from bot.play.world import towns
from bot.play.world.advance import AdvanceWorld, CatchUpWorld
from bot.play.world.creating import CreateWorld, WorldCreated
from bot.play.world.jobs import Destination, MarkJob
from bot.play.world.news import NameRealm, RealmsNamed, RumourSource, ShowRealms, ShowWorldNews, realms_of
from bot.play.world.rumours import DrawRumour, RumourDrawn, RumourHeard
from bot.rules import counted, either, sentence
from bot.rules.atlas.settlements import Settlement
from bot.rules.lairs.lair import Lair
from bot.rules.world.realms import Realm
from cogs.options import Days, hex_names
from cogs.situation import buttons_for, labels, menu_for
from cogs.treasure import hoard_line
from cogs.world.jobs import job_line
from cogs.world.news import news_line

_TWISTS = {"who": "creature", "where": "place", "whom": "enemy", "what": "event"}

help_topic(
    "world",
    """
**The living world** (referees)
`/world create` rolls a region with a home town, jobs and dungeons. **Visit** opens any settlement.
Nothing changes offstage until you ask, and one `/undo` takes it all back.
`/world advance` catches up with the date. `days:90` passes that long, and the party rests for any new days.
Lairs recover each month and raid each season. Each spring they are resettled, grow and migrate.
A locked lair never changes.
`/world news` has what the digest left out. **Reveal** on either posts a gazette.
`/world realm name:Ten` names a realm, whose famines and wars go on by the season.
`/world rumour` draws a tale, ready to **Reveal**, and tells you whether it is true.
-# Months, seasons and spring migrations follow “Private Worlds”. Every number is a reconstruction.
""",
    to="Create a world, hear rumours or pass time",
)


@suggests(referee=True)
def _realm_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return [realm.name for realm in realms_of(game)]


class WorldCog(Subject):
    group = "world"

    @app_commands.command(description="Referee: roll a region to start in, with a home town and three jobs")
    @app_commands.describe(name="The home town's name. Leave it out to roll one")
    async def create(self, interaction: Interaction, name: str = "") -> None:
        await self.answer(interaction, CreateWorld(name))

    @app_commands.command(description="Referee: let time pass for lairs and realms")
    @app_commands.describe(days="How many days; left out, the world catches up with the date")
    async def advance(self, interaction: Interaction, days: Days | None = None) -> None:
        await self.answer(interaction, CatchUpWorld() if days is None else AdvanceWorld(days))

    @app_commands.command(description="Referee: what has happened offstage")
    async def news(self, interaction: Interaction) -> None:
        await self.answer(interaction, ShowWorldNews())

    @app_commands.command(description="Referee: name a realm, remove one, or list them")
    @app_commands.describe(name="The realm; left out, they are listed", remove="Take it out of the campaign")
    @app_commands.autocomplete(name=_realm_names)
    async def realm(self, interaction: Interaction, name: str = "", remove: bool = False) -> None:
        await self.answer(interaction, NameRealm(name, remove) if name or remove else ShowRealms())

    @app_commands.command(description="Referee: draw a tale from what is really there")
    @app_commands.describe(hex="Where it is told; left out, the party's hex")
    @app_commands.autocomplete(hex=hex_names)
    async def rumour(self, interaction: Interaction, hex: str = "") -> None:
        await self.answer(interaction, DrawRumour(hex))


@renders
def _realms_named(report: RealmsNamed) -> Reply:
    if report.added:
        verdict = f"**{plain(report.added)} is now a realm.** It rolls for an event each season."
    elif report.removed:
        verdict = f"**{plain(report.removed)} is no longer a realm.**"
    elif report.realms:
        verdict = f"**{counted(len(report.realms), 'realm')}**"
    else:
        verdict = "**No realms yet.** `/world realm name:Ten` names one."
    return Reply(lines(verdict, *(f"- {realm_line(realm)}" for realm in report.realms)))


@renders
def _rumour_drawn(report: RumourDrawn) -> Reply:
    truth = "False: there is nothing in it."
    if report.source:
        wrong = (
            f"Twisted: it has the wrong {_TWISTS[report.twisted]}. The truth" if report.twisted else "True"
        )
        truth = f"{wrong}: {_really(report.source, report.who)}"
    again = button("Rumour", report.again, presses="any")
    return Reply(lines(f"**A rumour:** {plain(report.tale)}", truth), (again,))


def _really(source: RumourSource, who: str) -> str:
    match source:
        case Lair():
            return dotted(
                f"{plain(who)} at lair {reference(source)}",
                counted(source.prisoners, "prisoner") if source.prisoners else None,
                hoard_line(source.treasure) if source.treasure else None,
            )
        case Realm():
            return realm_line(source)
        case Dungeon():
            return f"{plain(source.name)} is in {source.at}"
        case Settlement():
            return f"{plain(source.names[-1])} is in {source.at}"
    return news_line(source)


@renders
def _rumour_heard(report: RumourHeard) -> Reply:
    return Reply(f"**A rumour:** {plain(report.tale)}")


def realm_line(realm: Realm) -> str:
    """A realm on one line: its name, any overlord, and its war or trouble."""
    name = f"{realm.name}, subject to {realm.overlord}" if realm.overlord else realm.name
    if not (affair := realm.affair):
        return plain(f"{name}: quiet")
    state = f"at war with {affair.enemy}" if affair.enemy else affair.event
    return plain(f"{name}: {state}, for {counted(affair.seasons, 'more season')}")


@renders
def _town_seen(report: towns.TownSeen) -> Reply:
    hiring = (move for move in report.moves if isinstance(move.about, towns.ForHire))
    return Reply(_town(report), (*buttons_for(report.moves, Errand), *menu_for("Hire…", hiring)))


@renders
def _town_in_full(report: towns.TownInFull) -> Reply:
    seen, at = report.seen, report.seen.at
    buttons = [button("Rumour", DrawRumour(str(at)), presses="any"), button("Map", ShowMap(), presses="any")]
    text = _where_jobs_lead(report.truths) if report.posted else _town(seen, report.truths)
    if not report.moves:
        return folded(Reply(text, tuple(buttons)))
    moves = report.moves
    ways = (
        each
        for each in moves
        if isinstance(each.about, Destination) or not (each.urgent or isinstance(each.about, Settlement))
    )
    buttons = [*buttons_for(moves, EnterDungeon), *buttons, button("Haul", ShowHaul(), presses="any")]
    if report.posted and wording_setting(REVEAL) == BY_HAND:
        buttons += buttons_for([Move(LetPlayersLead())])
    menus = (
        *menu_for("Travel…", ways, Travel, ApproachLair),
        *menu_for(MORE_MOVES, seen.moves),
        *menu_for(MORE_MOVES, moves, MarkJob),
    )
    return folded(Reply(text, (*buttons, *menus)))


@renders
def _world_created(report: WorldCreated) -> Reply:
    town = render(report.town)
    return Reply(town.text, town.buttons, render(PlayersMap(report.chart, {})).files)


def _town(town: towns.TownSeen, truths: tuple[Destination, ...] = ()) -> str:
    """A town on a phone's screen.

    With the `truths` of its jobs it is the referee's, and has its people too.
    """
    life, for_hire = town.life, [f"{plain(each.name)} ({plain(each.calling)})" for each in town.for_hire]
    notes = [f" *({_truth(each)})*" for each in truths] or [""] * len(town.jobs)
    return lines(
        f"**{plain(sentence(town.place))}.** {as_sentences([life.sight, life.bustle])}",
        as_sentences([town.trouble]),
        *(f"- {job_line(job)}{note}" for job, note in zip(town.jobs, notes, strict=True)),
        as_sentences([life.inn.note, *life.people]) if truths else None,
        small(f"Inn: {plain(life.inn.name)}", f"For hire: {either(for_hire, 'and')}" if for_hire else None),
    )


def _where_jobs_lead(truths: tuple[Destination, ...]) -> str:
    return lines("**Where the jobs lead**", *(f"- {_truth(each)}" for each in truths))


def _truth(truth: Destination) -> str:
    return ", ".join(filter(None, (plain(truth.what), str(truth.lead.at), truth.threat)))


labels(towns.VisitTown, "Visit", presses="any")

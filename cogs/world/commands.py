"""/world."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, renders, suggests
from bot.chat.text import dotted, lines, plain
from bot.engine import Game, Reply
from bot.play.lairs.finding import reference
from bot.play.world.advance import AdvanceWorld
from bot.play.world.news import ShowWorldNews
from bot.play.world.realms import NameRealm, RealmsNamed, ShowRealms, realms_of
from bot.play.world.rumours import DrawRumour, RumourDrawn, RumourHeard
from bot.rules.lairs.lair import Lair
from bot.rules.words import counted
from bot.rules.world.realms import Realm
from cogs.hex_names import hex_names
from cogs.ranges import Days
from cogs.treasure import hoard_line
from cogs.world.news import news_line

help_topic(
    "world",
    """
**The living world** (referees)
Nothing changes offstage until you ask, and one `/undo` takes it all back.
`/world advance` catches up with the date. With `days:90` it passes that long, and moves the date if need be.
Lairs recover each month and raid each season. Each spring they are resettled, grow and migrate.
A locked lair never changes.
`/world news` has what the digest left out.
`/world realm name:Ten` names a realm, whose famines and wars go on by the season.
`/world rumour` draws a true tale, ready to **Reveal**.
-# Months, seasons and spring migrations follow “Private Worlds”. Every number is a reconstruction.
""",
)


@suggests(referee=True)
def _realm_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return [realm.name for realm in realms_of(game)]


class WorldCog(Subject):
    group = "world"

    @app_commands.command(description="Referee: let time pass for lairs and realms")
    @app_commands.describe(days="How many days; left out, the world catches up with the date")
    async def advance(self, interaction: Interaction, days: Days | None = None) -> None:
        await self.answer(interaction, AdvanceWorld(days))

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
    truth = report.truth
    if isinstance(truth, Lair):
        facts = dotted(
            f"{plain(report.who)} at lair {reference(truth)}",
            counted(truth.prisoners, "prisoner") if truth.prisoners else None,
            hoard_line(truth.treasure) if truth.treasure else None,
        )
    else:
        facts = realm_line(truth) if isinstance(truth, Realm) else news_line(truth)
    return Reply(lines(f"**A rumour:** {plain(report.tale)}", f"The truth: {facts}"))


@renders
def _rumour_heard(report: RumourHeard) -> Reply:
    return Reply(f"**A rumour:** {plain(report.tale)}")


def realm_line(realm: Realm) -> str:
    name = f"{realm.name}, subject to {realm.overlord}" if realm.overlord else realm.name
    if not (affair := realm.affair):
        return plain(f"{name}: quiet")
    state = f"at war with {affair.enemy}" if affair.enemy else affair.event
    return plain(f"{name}: {state}, for {counted(affair.seasons, 'more season')}")

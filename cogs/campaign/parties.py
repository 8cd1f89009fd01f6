"""/campaign party, and what a referee is told when parties cross."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, renders, suggests
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Field, Form, Game, Reply, button, menu
from bot.engine.documents import FIRST_PARTY
from bot.play.campaign import parties, rejoining
from bot.rules import counted, either
from cogs.travel.party import start_buttons

help_topic(
    "parties",
    """
**An open table** (referees)
In a thread or linked channel, `/campaign party name:Hawks` gives it a party of its own.
It has its own place, date, fight, lights, roster, haul and map, over the same lairs and dungeons.
The same name typed elsewhere puts that channel with it. `/campaign party` lists, renames and rejoins them.
What was played first happened first. You are told when a party meets its own future, and can **Skip ahead**.
When two parties meet, you can **Share maps**.
-# All of this is our ruling.
""",
    to="Run more than one party",
)


@suggests(referee=True)
def _party_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return game.parties.values()


class PartiesCog(Subject):
    group = "campaign"

    @app_commands.command(
        description="Referee: give this thread or linked channel a party of its own, or list them"
    )
    @app_commands.describe(name="A new party's, or that of one to put this channel with")
    @app_commands.autocomplete(name=_party_names)
    async def party(self, interaction: Interaction, name: str = "") -> None:
        await self.answer(interaction, parties.ChooseParty(name) if name.strip() else parties.ListParties())


def party_command(name: str) -> str:
    """The command that gives a channel this party, in a code span to copy."""
    return f"`/campaign party name:{name.replace('`', '')}`"


@renders
def _party_chosen(report: parties.PartyChosen) -> Reply:
    verdict = (
        f"**A new party sets out: {plain(report.name)}.**"
        if report.new
        else f"**This channel now plays {plain(report.name)}.**"
    )
    return Reply(
        lines(
            verdict,
            f"It is {report.date}.",
            "-# `/character add` joins its roster, and `/party` puts it on the map" if report.new else None,
        ),
        start_buttons(report.starting_town),
    )


@renders
def _party_renamed(report: parties.PartyRenamed) -> Reply:
    return Reply(f"**The party is now called {plain(report.name)}.** It was {plain(report.was)}.")


@renders
def _party_played(report: parties.PartyPlayed) -> Reply:
    return Reply(f"**{plain(report.name)}**")


@renders
def _parties_listed(report: parties.PartiesListed) -> Reply:
    here = next(each for each in report.parties if each.id == report.here)
    others = [each for each in report.parties if each is not here]
    text = lines(
        f"**{counted(len(report.parties), 'party', 'parties')}.** This channel plays {plain(here.name)}.",
        *map(_party_lines, report.parties),
        None if others else "-# In a thread or linked channel, `/campaign party name:Hawks` starts another",
    )
    form = Form("Rename the party", (Field("name", "Name", required=True, text=here.name),))
    buttons = [button("Rename", parties.RenameParty(), presses="any", form=form)]
    if here.id != FIRST_PARTY:
        buttons.append(button("Disband", rejoining.DisbandParty(here.id), presses="any"))
    shares = {f"Share maps with {each.name}": rejoining.ShareMaps(each.id) for each in others}
    rejoins = {f"Rejoin {each.name}": rejoining.RejoinParty(each.id) for each in others}
    return Reply(text, (*buttons, *menu("Share maps", shares), *menu("Rejoin", rejoins)))


def _party_lines(party: parties.ListedParty) -> str:
    floor = party.floor and f"level {party.floor.level} of {plain(party.floor.dungeon)}"
    channels = (
        " ".join(f"<#{each}>" for each in party.channels) or f"no channel until {party_command(party.name)}"
    )
    return lines(
        dotted(f"**{plain(party.name)}**", floor or (party.at and f"hex {party.at}"), party.date),
        small(
            channels,
            f"{party.strong} strong" if party.strong else None,
            f"{party.gold:,} gp" if party.gold else None,
        ),
    )


@renders
def _maps_shared(report: rejoining.MapsShared) -> Reply:
    return Reply(
        f"**{plain(either(report.names, 'and'))} share their maps.** `/map` shows all that either knows."
    )


@renders
def _parties_rejoined(report: rejoining.PartiesRejoined) -> Reply:
    gone, name = plain(report.gone), plain(report.name)
    verdict = f"**Disbanded: {gone}.**" if report.disbanded else f"**{gone} and {name} are one party.**"
    return Reply(lines(verdict, f"The roster, haul and map are with {name}. It is {report.date}."))


@renders
def _parties_meet(report: rejoining.PartiesMeet) -> Reply:
    where = "on this level" if report.underground else "in this hex"
    text = f"Also {where}: **{plain(either(list(report.others.values()), 'and'))}**."
    if len(report.others) == 1:
        return Reply(text, (button("Share maps", rejoining.ShareMaps(*report.others)),))
    shares = {name: rejoining.ShareMaps(party) for party, name in report.others.items()}
    return Reply(text, tuple(menu("Share maps with…", shares)))


@renders
def _future_met(report: rejoining.FutureMet) -> Reply:
    days = counted(report.skip.until - report.skip.since, "day")
    cause = f"{plain(report.party)} left it" if report.party else "the world will have it"
    return Reply(
        f"This is as {cause}, **{days} in this party's future**.", (button("Skip ahead", report.skip),)
    )

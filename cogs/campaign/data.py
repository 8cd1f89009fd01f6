"""/campaign export, with its gazetteer, and import, delete and forget-me."""

import gzip
from collections.abc import Iterator
from itertools import groupby

import discord
from discord import app_commands

from bot.chat import Interaction, Subject, download, help_topic, renders
from bot.chat.text import dotted, lines, markdown_file, mention, plain
from bot.engine import File, Reply
from bot.play.campaign import erasure, transfer
from bot.rules import counted, limits, sentence
from cogs.atlas.wording import castle_lines
from cogs.campaign.parties import party_command
from cogs.dungeon.levels import room_section
from cogs.lairs.wording import belongings, lair_line
from cogs.options import ground_in_words, hex_title
from cogs.party.wording import character_line
from cogs.world.commands import realm_line

_LARGEST_PLAIN_GAZETTEER = 4 * 1024 * 1024

help_topic(
    "campaign",
    """
**Your campaign and your data**
A channel is a campaign. Its threads share it, each with a fight of its own.
`/campaign party` gives a thread a party of its own.
`/campaign link` joins another channel to it.
`/campaign referee` adds a co-referee or hands over the seat.
`/campaign export` gives a file that `/campaign import` reads in any channel, and a gazetteer to read.
The bot keeps what it is asked and what it answers, with your Discord id. It cannot read your chat.
`/campaign forget-me` erases that for you: everywhere, if you type it in a direct message.
`/campaign delete` erases it for everyone.
""",
    to="Change settings, referees or stored data",
)


class DataCog(Subject):
    group = "campaign"

    @app_commands.command(description="Referee: the whole campaign as a file, and a gazetteer to read")
    async def export(self, interaction: Interaction) -> None:
        await self.answer(interaction, transfer.ExportCampaign())

    @app_commands.command(name="import", description="Referee: load a campaign that was exported")
    @app_commands.describe(file="The .json or .json.gz file from /campaign export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        async def request() -> transfer.ImportCampaign:
            if file.size > (most := interaction.client.export_mib * 2**20):
                raise limits.over_import_limit("That file", most)
            return transfer.ImportCampaign(await download(file, most))

        await self.answer(interaction, request)

    @app_commands.command(description="Referee: delete this campaign for good. Asks first")
    async def delete(self, interaction: Interaction) -> None:
        await self.answer(interaction, erasure.DeleteCampaign())

    @app_commands.command(
        name="forget-me", description="Erase what this campaign holds about you. Asks first"
    )
    async def forget_me(self, interaction: Interaction) -> None:
        await self.answer(interaction, erasure.ForgetMe())


@renders
def _exported(report: transfer.CampaignExported) -> Reply:
    name, gazetteer = "gazetteer.md", markdown_file(_sections(report.gazetteer)).encode()
    if len(gazetteer) > _LARGEST_PLAIN_GAZETTEER:
        name, gazetteer = f"{name}.gz", gzip.compress(gazetteer, 6)
    export = File(f"campaign.{report.extension}", report.data, "The whole campaign, for /campaign import")
    return Reply(
        lines(
            f"**The campaign is exported:** {report.contents}.",
            f"`/campaign import` reads `{export.name}` in any channel. Both files hold every secret.",
            "After an import, `/campaign party` with a party's name gives it a channel again."
            if report.contents.parties > 1
            else None,
            f"To import it, a bot's host must set `{limits.IMPORT_SETTING}` to {report.needs_mib} or more."
            if report.needs_mib
            else None,
        ),
        files=(export, File(name, gazetteer, "The campaign's places, to read")),
    )


@renders
def _imported(report: transfer.CampaignImported) -> Reply:
    reattach = [
        f"- To play {plain(name)}, type {party_command(name)} in a thread or linked channel."
        for name in report.unattached
    ]
    verdict = f"**The campaign is imported:** {report.contents}."
    return Reply(
        lines(verdict, *(f"- {plain(note)}" for note in report.notes), *reattach, "-# `/undo` takes it back")
    )


@renders
def _deleted(report: erasure.CampaignDeleted) -> Reply:
    return Reply(
        lines("**This campaign is deleted,** and its log with it.", f"Deleted by {mention(report.by)}")
    )


@renders
def _forgotten_everywhere(report: erasure.ForgottenEverywhere) -> Reply:
    return Reply("**Every campaign on this bot has forgotten you.** Messages already in Discord stay.")


@renders
def _forgotten(report: erasure.Forgotten) -> Reply:
    if report.left_seat:
        return Reply(f"{mention(report.left_seat)} **is forgotten, and no longer a referee.**")
    seat = "You are its only referee, so your id stays until `/campaign referee` hands on the seat."
    return Reply(
        lines(
            "**This campaign has forgotten you.**",
            dotted(
                "Your characters are gone", f"{counted(report.entries, 'log entry', 'log entries')} erased"
            ),
            seat if report.still_referee else None,
        )
    )


def _sections(gazetteer: transfer.Gazetteer) -> Iterator[str]:
    yield "# Gazetteer"
    yield "For the referee's eyes."
    for party, roster in gazetteer.parties:
        yield f"## {plain(party.name)}"
        yield f"It is {party.date}." + (f" The party is in hex {party.at}." if party.at else "")
        yield from map(character_line, roster)
    if gazetteer.realms:
        yield "## Realms"
        yield from map(realm_line, gazetteer.realms)
    if gazetteer.hexes:
        yield "## The wilderness"
    for entry in gazetteer.hexes:
        yield from _hex(entry)
    for dungeon, rooms in gazetteer.dungeons:
        yield f"## {sentence(plain(dungeon.name))}" + (f", in hex {dungeon.at}" if dungeon.at else "")
        for level, level_rooms in groupby(rooms, key=lambda room: room.level):
            yield f"### Level {level}"
            yield from (f"#### {room_section(room, gazetteer.bestiary)}" for room in level_rooms)


def _hex(entry: transfer.GazetteerHex) -> Iterator[str]:
    yield f"### {hex_title(entry.hex)}: {ground_in_words(entry.hex)}" + (
        ", revealed" if entry.hex.revealed else ""
    )
    yield plain(entry.hex.note)
    if entry.settlement:
        yield f"{sentence(plain(entry.settlement.in_words))}."
    if entry.household:
        yield castle_lines(entry.household)
    for each in entry.lairs:
        held = f". {belongings(each.lair)}" if each.lair.plot else ""
        yield f"**Lair** {lair_line(each.lair, each.creature)}{held}"
        yield plain(each.lair.note)

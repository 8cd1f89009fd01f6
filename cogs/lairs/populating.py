"""/hex populate."""

from collections.abc import Iterator

from discord import app_commands

from bot.chat.cog import Interaction, Subject
from bot.chat.rendering import renders
from bot.chat.text import lines, plain
from bot.engine.replies import Reply
from bot.play.lairs.populating import Populace, Populated, PopulateHexes
from bot.rules.words import counted
from cogs.hex_names import ground, hex_heading, hex_names, hex_title
from cogs.lairs.showing import lair_menu
from cogs.lairs.wording import inhabitants, lair_line


class PopulateCog(Subject):
    group = "hex"

    @app_commands.command(description="Referee: roll all the lairs and people of a hex, or of an area")
    @app_commands.describe(hex="Such as 0304", radius="How many hexes around it to populate too")
    @app_commands.autocomplete(hex=hex_names)
    async def populate(self, interaction: Interaction, hex: str, radius: int = 0) -> None:
        await self.answer(interaction, PopulateHexes(hex, radius))


@renders
def _populated(report: Populated) -> Reply:
    hexes = report.hexes
    lairs = [each for populace in hexes for each in populace.lairs]
    new = sum(populace.new for populace in hexes)
    held = counted(len(lairs), "lair") if lairs else "no lairs"
    held += "" if new == len(lairs) else f", {new or 'none'} of them new"
    if len(hexes) == 1:
        place, people = hexes[0].place, hexes[0].people
        verdict = f"**{hex_heading(place)}, {ground(place)}, has {held}.**"
        body = [lair_line(each.lair, each.creature) for each in lairs]
        body += [f"People: {plain(people.in_words)}"] if people else []
    else:
        settlements = counted(sum(bool(populace.people) for populace in hexes), "settlement")
        verdict = f"**{len(hexes):,} hexes have {held}, and {settlements}.**"
        body = [line for populace in hexes for line in _hex_line(populace)]
    skipped = (
        f"-# Left out: {counted(report.skipped, 'hex', 'hexes')} not on your map." if report.skipped else ""
    )
    return Reply(lines(verdict, *body, skipped), lair_menu(lairs))


def _hex_line(populace: Populace) -> Iterator[str]:
    held = [inhabitants(each.lair, each.creature) for each in populace.lairs]
    held += [plain(populace.people.in_words)] if populace.people else []
    if held:
        yield f"{hex_title(populace.place)}, {populace.place.terrain}: {' · '.join(held)}"

"""/lair, and /hex populate."""

from collections.abc import Iterator

from discord import app_commands

from bot.chat import Interaction, Subject, Suggestion, help_topic, renders, suggests
from bot.chat.text import lines, plain
from bot.engine import Game, Reply
from bot.play.atlas import as_party_knows, kind_of
from bot.play.lairs.editing import AddLair, ClearLair, Populated, PopulatedHex, PopulateHexes, SetLair
from bot.play.lairs.finding import lairs_to_offer, reference
from bot.play.lairs.showing import ListLairs, ShowLair
from bot.rules import counted, unmarked
from cogs.creatures import creature_names
from cogs.lairs.wording import inhabitants, lair_line, lair_menu
from cogs.options import Headcount, Radius, ground_in_words, hex_heading, hex_names, hex_title

_LAIR = "Its creature, its name, or a reference such as 0304/7"
_HEX = "Where to look; by default, the party's hex and then everywhere"
_NAME = "What the lair is called; - for nothing"
_NOTE = "For referees only; - for nothing"

help_topic(
    "lairs",
    """
**Lairs**, for the referee
A hex gains its lairs as they are met, or all at once with `/hex populate`.
`/lair list` lists the campaign's, or one hex's. `/lair show lair:trolls` gives one in full: \
its bands, leaders, prisoners, hoard and neighbours. \
**Approach** meets those at home, and **Loot** takes the hoard.
`/lair add` places one of your own, `/lair set` changes one, and `/lair clear` empties one.
With `locked:True`, passing time leaves a lair alone. Players' maps show it once it is found: \
the party has seen it, fought at it or looted it, or you set `found:True`.
-# Numbers and bands follow Nagora's Corner on Arneson. Sites, leaders, young and prisoners are our rulings.
""",
    to="Look into a lair",
)


@suggests(referee=True)
def lair_names(game: Game, typed: app_commands.Namespace) -> Iterator[Suggestion]:
    """Suggest lairs by reference, those of the hex in question first."""
    for lair in lairs_to_offer(game, typed.lair or "", typed.hex or ""):
        line = lair_line(as_party_knows(game, lair), kind_of(game, lair))
        yield reference(lair), unmarked(line).partition(" · ")[2]


class LairCog(Subject):
    group = "lair"

    @app_commands.command(
        name="list", description="Referee: list the lairs of a hex, or of the whole campaign"
    )
    @app_commands.describe(hex="Such as 0304; leave it out for every lair")
    @app_commands.autocomplete(hex=hex_names)
    async def list_lairs(self, interaction: Interaction, hex: str = "") -> None:
        await self.answer(interaction, ListLairs(hex))

    @app_commands.command(description="Referee: show a lair in full")
    @app_commands.describe(lair=_LAIR, hex=_HEX)
    @app_commands.autocomplete(lair=lair_names, hex=hex_names)
    async def show(self, interaction: Interaction, lair: str = "", hex: str = "") -> None:
        await self.answer(interaction, ShowLair(lair, hex))

    @app_commands.command(description="Referee: give a creature a lair in a hex")
    @app_commands.describe(
        monster="Who lives there",
        hex="Such as 0304; by default, the party's",
        population="How many; by default, its number appearing",
        name="What the lair is called",
        note="For referees only",
    )
    @app_commands.autocomplete(monster=creature_names, hex=hex_names)
    async def add(
        self,
        interaction: Interaction,
        monster: str,
        hex: str = "",
        population: Headcount | None = None,
        name: str = "",
        note: str = "",
    ) -> None:
        await self.answer(interaction, AddLair(monster, hex, population, name, note))

    @app_commands.command(name="set", description="Referee: change a lair")
    @app_commands.describe(
        lair=_LAIR,
        hex=_HEX,
        population="How many live there now",
        name=_NAME,
        note=_NOTE,
        site="What the place is, such as a ruined mill",
        found="True puts it on the players' map, as it is called now; False takes it off",
        locked="Whether passing time leaves it alone",
        looted="Whether its hoard has been taken",
    )
    @app_commands.autocomplete(lair=lair_names, hex=hex_names)
    async def set_lair(
        self,
        interaction: Interaction,
        lair: str = "",
        hex: str = "",
        population: Headcount | None = None,
        name: str = "",
        note: str = "",
        site: str = "",
        found: bool | None = None,
        locked: bool | None = None,
        looted: bool | None = None,
    ) -> None:
        await self.answer(
            interaction, SetLair(lair, hex, population, name, note, site, found, locked, looted)
        )

    @app_commands.command(description="Referee: mark a lair as emptied of its creatures")
    @app_commands.describe(lair=_LAIR, hex=_HEX)
    @app_commands.autocomplete(lair=lair_names, hex=hex_names)
    async def clear(self, interaction: Interaction, lair: str = "", hex: str = "") -> None:
        await self.answer(interaction, ClearLair(lair, hex))


class PopulateCog(Subject):
    group = "hex"

    @app_commands.command(description="Referee: roll all the lairs and people of a hex, or of an area")
    @app_commands.describe(hex="Such as 0304", radius="How many hexes around it to populate too")
    @app_commands.autocomplete(hex=hex_names)
    async def populate(self, interaction: Interaction, hex: str, radius: Radius = 0) -> None:
        await self.answer(interaction, PopulateHexes(hex, radius))


@renders
def _populated(report: Populated) -> Reply:
    hexes = report.hexes
    lairs = [each for populace in hexes for each in populace.lairs]
    new = sum(populace.new for populace in hexes)
    held = counted(len(lairs), "lair") if lairs else "no lairs"
    held += "" if new == len(lairs) else f", {new or 'none'} of them new"
    if len(hexes) == 1:
        hex_, people = hexes[0].hex, hexes[0].people
        verdict = f"**{hex_heading(hex_)}, {ground_in_words(hex_)}, has {held}.**"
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


def _hex_line(populace: PopulatedHex) -> Iterator[str]:
    held = [inhabitants(each.lair, each.creature) for each in populace.lairs]
    held += [plain(populace.people.in_words)] if populace.people else []
    if held:
        yield f"{hex_title(populace.hex)}, {populace.hex.terrain}: {' · '.join(held)}"

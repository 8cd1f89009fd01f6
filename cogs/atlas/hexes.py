"""/hex generate, show, list, set and reveal."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, suggests
from bot.engine import Game
from bot.play.atlas.documents import ERASE
from bot.play.atlas.hexes import DUNGEON, NO_PLACE, GenerateHexes, ListHexes, RevealHexes, SetHex, ShowHex
from bot.rules.atlas.ground import PLACES
from cogs.places import hex_names, terrain_names
from cogs.ranges import Radius

_HEX = "A number such as 0304, or a name. By default, where the party is"

help_topic(
    "hexes",
    """
**The hex map**
Hexes are numbered column then row: `0304`, `03.04` and `3,4` are the same. A hex's name works too.
A hex is rolled when first needed, and then kept. `/hex generate` rolls a stretch ahead of time.
`/hex show` and `/hex list` say what is there. `/hex set` changes terrain, river, name, note or place.
Players know the hexes that the party has entered, and those that you `/hex reveal`.
`/hex import` reads Text Mapper, or lines of `hex, terrain, name`. `/hex export` writes Text Mapper.
`/campaign settings` has the size of a hex, and regions, which make forests and ranges.
-# The terrain roll is Blackmoor's. Rivers are a reconstruction, and regions are our own.
""",
    to="Make or import a hex map",
)


@suggests(referee=False)
def _places(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return [*PLACES, DUNGEON, NO_PLACE]


class HexesCog(Subject):
    group = "hex"

    @app_commands.command(description="Referee: roll the unknown hexes around one")
    @app_commands.describe(hex="The middle hex, such as 1010", radius="How many hexes out, from 0 to 25")
    @app_commands.autocomplete(hex=hex_names)
    async def generate(self, interaction: Interaction, hex: str, radius: Radius) -> None:
        await self.answer(interaction, GenerateHexes(hex, radius))

    @app_commands.command(description="Referee: all that is in a hex")
    @app_commands.describe(hex=_HEX)
    @app_commands.autocomplete(hex=hex_names)
    async def show(self, interaction: Interaction, hex: str = "") -> None:
        await self.answer(interaction, ShowHex(hex))

    @app_commands.command(name="list", description="Referee: every known hex, a line each")
    @app_commands.describe(search="Only those with these words, such as swamp, river, castle or a name")
    async def list_(self, interaction: Interaction, search: str = "") -> None:
        await self.answer(interaction, ListHexes(search))

    @app_commands.command(name="set", description="Referee: change a hex, or add one to the map")
    @app_commands.describe(
        hex=_HEX,
        terrain="Its terrain",
        river="Whether it has a river, which joins up with those next to it",
        name=f"Players learn it with the hex. {ERASE} takes it away",
        note=f"For referees only. {ERASE} takes it away",
        place="A village, town, castle, dungeon or the like",
    )
    @app_commands.autocomplete(hex=hex_names, terrain=terrain_names, place=_places)
    async def set_(
        self,
        interaction: Interaction,
        hex: str = "",
        terrain: str = "",
        river: bool | None = None,
        name: str = "",
        note: str = "",
        place: str = "",
    ) -> None:
        await self.answer(interaction, SetHex(hex, terrain, river, name, note, place))

    @app_commands.command(description="Referee: put hexes on the players' map, for good")
    @app_commands.describe(hex=_HEX, radius="Also the known hexes this far around it")
    @app_commands.autocomplete(hex=hex_names)
    async def reveal(self, interaction: Interaction, hex: str = "", radius: Radius = 0) -> None:
        await self.answer(interaction, RevealHexes(hex, radius))

"""/travel."""

from collections.abc import Iterator

from discord import app_commands

from bot.chat.cog import Interaction, Subject, help_topic, suggests
from bot.chat.suggestions import Suggestion
from bot.engine.game import Game
from bot.play.atlas.documents import grid_of, party_of
from bot.play.travel.moves import Travel
from bot.rules.grid import DIRECTIONS
from bot.rules.travel.going import Mode
from bot.rules.travel.routes import read_bearing
from cogs.hex_names import hex_choices, hex_label

help_topic(
    "travel",
    """
**Travel**
`/travel to:ne` goes one hex, `to:3 north` three, and `to:0812` or `to:Owl Tor` all the way there.
No side of a hex faces east or west, so those zigzag along the row. `mode` is remembered.
The date moves, and the party stops at an encounter. **Go on**, **Camp** and **Search** come next.
Each hex entered goes on the players' map by itself. **Reveal** tells them of the journey and what they see.
`/party` shows where the party is, or puts it somewhere.
`/campaign settings` has `travel-checks` and `getting-lost`. A lost party's players see only where it \
believes it is, until you press **Find bearings**.
-# Getting lost is the 1974 game's. Hills, smaller hexes, camping and searching are our rulings.
""",
)


@suggests(referee=True)
def _destinations(game: Game, typed: app_commands.Namespace) -> Iterator[Suggestion]:
    to = (typed.to or "").strip()
    if bearing := read_bearing(to):
        way, count = bearing
        value = way if count == 1 else f"{count} {way}"
        if to.lower() != value:
            yield f"{to} · {value}", value
    yield from hex_choices(game, to, _ways(game))


def _ways(game: Game) -> Iterator[Suggestion]:
    at = party_of(game).at
    if at is None:
        yield from DIRECTIONS
    else:
        for way, there in grid_of(game).neighbours(at).items():
            yield f"{way} · {there} · {hex_label(game, there)}", way
    yield from ("east", "west", ("camp until morning", "camp"), ("search this hex for a day", "search"))


class TravelCog(Subject):
    @app_commands.command(description="Referee: move the party overland, stopping at any encounter")
    @app_commands.describe(
        to="A direction such as ne or 3 north, a hex such as 0304, a hex's name, camp or search",
        mode="As last time, if left out. At first, on foot",
    )
    @app_commands.autocomplete(to=_destinations)
    async def travel(self, interaction: Interaction, to: str, mode: Mode | None = None) -> None:
        await self.answer(interaction, Travel(to, mode))

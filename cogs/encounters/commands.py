"""/encounter and /reaction."""

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, renders
from bot.chat.text import plain
from bot.engine import Reply
from bot.play.encounters.actions import CheckForEncounter, MoodShown, ReactionRolled, RollReaction
from cogs.creatures import creature_names
from cogs.places import ground_names, hex_names
from cogs.ranges import DiceTotal, ReactionModifier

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
        await self.answer(interaction, CheckForEncounter(hex, terrain, roll, force, monster))


class ReactionCog(Subject):
    @app_commands.command(description="Referee: roll how creatures take to the party")
    @app_commands.describe(
        modifier="Added to the roll; plus is friendlier", roll="The total of your real 2d6"
    )
    async def reaction(
        self, interaction: Interaction, modifier: ReactionModifier = 0, roll: DiceTotal | None = None
    ) -> None:
        await self.answer(interaction, RollReaction(modifier, roll))


@renders
def _rolled(report: ReactionRolled) -> Reply:
    reaction = report.reaction
    working = reaction.throw.with_modifier(reaction.modifier)
    return Reply(f"**Reaction: {plain(reaction.mood.result)}.**\n{working}")


@renders
def _shown(report: MoodShown) -> Reply:
    return Reply(f"**Reaction: {plain(report.mood)}.**")

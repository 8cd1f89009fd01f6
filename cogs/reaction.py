"""/reaction."""

from discord import app_commands

from bot.chat import Interaction, Subject, renders
from bot.chat.text import plain
from bot.engine import Reply
from bot.play.reaction import MoodShown, ReactionRolled, RollReaction
from cogs.ranges import DiceTotal, ReactionModifier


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

"""/reaction."""

from discord import app_commands

from bot.chat.cog import Interaction, Subject
from bot.chat.rendering import renders
from bot.chat.text import plain
from bot.engine.replies import Reply
from bot.play.reaction import MoodShown, ReactionRolled, RollReaction
from cogs.throws import with_modifier


class ReactionCog(Subject):
    @app_commands.command(description="Referee: roll how creatures take to the party")
    @app_commands.describe(
        modifier="Added to the roll; plus is friendlier", roll="The total of your real 2d6"
    )
    async def reaction(self, interaction: Interaction, modifier: int = 0, roll: int | None = None) -> None:
        await self.answer(interaction, RollReaction(modifier, roll))


@renders
def _rolled(report: ReactionRolled) -> Reply:
    reaction = report.reaction
    working = with_modifier(reaction.throw, reaction.modifier)
    return Reply(f"**Reaction: {plain(reaction.mood.result)}.**\n{working}")


@renders
def _shown(report: MoodShown) -> Reply:
    return Reply(f"**Reaction: {plain(report.mood)}.**")

from discord import app_commands

from bot.chat.cog import Interaction, Subject, help_topic
from bot.chat.rendering import renders
from bot.chat.text import plain
from bot.play.omens import HeedOmen, Omen, OmenHeeded, ReadOmen
from bot.play.replies import Field, Form, Reply, button, menu

help_topic("omens", "**Omens**\n`/omen` reads one.")


class OmensCog(Subject):
    @app_commands.command(description="Read the omens")
    async def omen(self, interaction: Interaction) -> None:
        await self.answer(interaction, ReadOmen())


@renders
def _omen(report: Omen) -> Reply:
    heed = button("Heed", HeedOmen(report.words), form=Form("Heed", (Field("words", "In your words"),)))
    return Reply(f"**{plain(report.words)}**", (heed, *menu("Or", {"Heed a comet": HeedOmen("A comet")})))


@renders
def _heeded(report: OmenHeeded) -> Reply:
    return Reply(f"**Heeded: {plain(report.words)}**")

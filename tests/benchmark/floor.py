"""The floor: a bare discord.py bot whose command makes one durable insert and replies, once or twice."""

import os

import aiosqlite
import discord


class Floor(discord.Client):
    async def setup_hook(self):
        database = await aiosqlite.connect(os.environ["LAIRKEEPER_DB"], isolation_level=None)
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE notes (channel, text)"
        )
        tree = discord.app_commands.CommandTree(self)

        @tree.command()
        async def note(interaction: discord.Interaction, text: str, twice: bool = False):
            await database.execute("INSERT INTO notes VALUES (?, ?)", (interaction.channel_id, text))
            await interaction.response.send_message("**Noted.**")
            if twice:
                await interaction.followup.send("**Noted again.**", ephemeral=True)

        await tree.sync()


if __name__ == "__main__":
    Floor(intents=discord.Intents(guilds=True), max_messages=None).run(
        os.environ["DISCORD_TOKEN"], log_handler=None
    )

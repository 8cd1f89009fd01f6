"""Parties to play with, and ways to look at them."""

from bot.play.party.roster import roster_of


async def thread_with_party(table, name):
    thread = await table.add_thread(name)
    said = await table.referee("campaign party", name=name, where=thread)
    if "New party" in said.buttons:
        await table.referee.press(said, "New party")
    return thread


def roster(table, where=None):
    return {each.name: each for each in roster_of(table.game(where))}


async def bring_home(table, gold, where=None):
    return await table.referee.press(await table.referee("haul", add=f"{gold} gp", where=where), "Go home")

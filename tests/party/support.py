"""Parties to play with, and ways to look at them."""

from bot.formats.shipped import shipped_tables
from bot.play.party.roster import roster_of, save_character
from bot.rules.party.characters import Character
from bot.rules.party.things import Thing
from bot.rules.tables import Rulebook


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


def book_of(classes):
    return Rulebook(shipped_tables(), chosen={"classes": classes}.get)


def kept(role="fighter", *things, **fields):
    """A rolled character of middling abilities, who has been on a trip. A thing may be just its name."""
    things = tuple(each if isinstance(each, Thing) else Thing(each) for each in things)
    usual = {
        "level": 1,
        "role": role,
        "abilities": (10,) * 6,
        "hit_points": 20,
        "listed": True,
        "free": False,
    }
    return Character(things=things, **usual | fields)


async def give_character(person, name, role="fighter", *things, where=None, **fields):
    async with person.table.arranging(where) as game:
        save_character(game, kept(role, *things, name=name, player=person.id, **fields))


def things_of(table, name):
    return {each.name: each.count for each in roster(table)[name].things}


def unknown(name):
    return Thing(name, "unidentified item")


async def from_sheet(person, label, row=None, name=None, **form):
    """Press a button on one's own sheet, and then pick a row of the menu that it brings."""
    said = await person.press(
        await person("character show", **({"name": name} if name else {})), label, **form
    )
    return await person.choose(said, row) if row else said


async def in_town(table, kind="town"):
    await table.referee("hex set", hex="0505", terrain="open", place=kind)
    await table.referee("party", hex="0505")


async def errand(person, label):
    return await person.press(await person("status"), label)

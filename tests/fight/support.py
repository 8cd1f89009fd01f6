"""Characters and fights to swing in."""

import re

from msgspec.structs import replace

from bot.engine.cards import NEWEST_CARDS, _digest, present_card
from bot.play.party.haul import overcome_so_far
from bot.play.situation.fights import FIGHTS, stored_fight


async def enlist(person, name, role="fighter", **figures):
    await person("character add", name=name, **{"class": role, "level": 1, "hp": 20, "ac": 4} | figures)


async def face(table, monster, count, *, initiative=(6, 1), hit_points=8, **options):
    """Start a fight with a roster in it, or add to one. Gives the referee's panel and the card."""
    card = await table.referee("fight add", monster=monster, count=count, **options)
    async with table.arranging() as game:
        fight = stored_fight(game)
        group = fight.groups[-1]
        members = tuple(replace(each, hit_points=hit_points) for each in group.members)
        fight = fight.with_groups(replace(group, members=members, hit_points=hit_points))
        game.put(FIGHTS.at(game.scene), replace(fight, melee=replace(fight.melee, initiative=initiative)))
        # As if the card had been posted so.
        newest, digest = game.get(NEWEST_CARDS.at(game.scene)), _digest(present_card(game))
        shown = digest if newest.shown == newest.latest else newest.shown
        game.put(NEWEST_CARDS.at(game.scene), replace(newest, shown=shown, latest=digest))
    if "description" in options:
        return card, await table.referee.press(card, "Reveal")
    return card.earlier[0], card


def foes(table, index=0):
    return stored_fight(table.game()).groups[index]


async def panel_now(table):
    return await table.referee.press(await table.referee("status"), "Run the fight")


async def monsters_attack(table, *faces):
    """Gives the public post."""
    table.dice.queue(*faces, sides=20)
    rolled = await table.referee.press(await panel_now(table), "Monsters attack")
    table.dice.by_sides.clear()
    return (await table.referee.press(rolled, "Apply")).earlier[0]


async def next_round(table, initiative=(6, 1)):
    table.dice.queue(*initiative)
    return await table.referee("fight round")


def newest_card(table):
    """The last public message that is a fight's card, as it reads now."""
    return next(
        each for each in reversed(table.posted()) if re.search(r"\*\*Round \d|, in round \d", each.text)
    )


def tried(table):
    return [each.who for each in stored_fight(table.game()).attempts]


def experience(table):
    return overcome_so_far(table.game()).experience


async def seat_four(table, **figures):
    """Four players, each with a character. The first is a cleric."""
    people = [table.player, *[await table.add_person(name) for name in ("Bran", "Wat", "Ada")]]
    roles = {"Cleo": "cleric", "Odo": "fighter", "Pip": "thief", "Ilse": "elf"}
    for person, (name, role) in zip(people, roles.items(), strict=True):
        await enlist(person, name, role, **figures)
    return dict(zip(roles, people, strict=True))

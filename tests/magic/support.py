"""Casters, and the spells that they have ready."""

from msgspec.structs import replace

from bot.play.atlas.dungeons import ROOMS
from bot.play.party.health import conditions_of
from bot.play.party.roster import save_character
from bot.play.situation.clock import days_passed, pass_time
from bot.play.situation.fights import stored_fight
from bot.rules.dungeon.rooms import Address, Exit
from bot.rules.magic.spells import spells_left
from tests.party.support import give_character, roster


async def caster(table, *spells, role="magic-user", level=12, name="Ilse", things=(), **fields):
    await give_character(table.player, name, role, *things, level=level, spells=spells, **fields)


def conditions(table, name):
    game = table.game()
    return {each.word: each for each in conditions_of(game, roster(table)[name], stored_fight(game))}


def turns_left(table, name, word):
    return round((conditions(table, name)[word].until - days_passed(table.game())) * 144)


def left(table, name="Ilse"):
    return spells_left(roster(table)[name], table.game().book)


async def change(table, name, **fields):
    async with table.arranging() as game:
        save_character(game, replace(roster(table)[name], **fields))


async def pass_turns(table, turns):
    async with table.arranging() as game:
        pass_time(game, turns / 144, "explore")


async def in_a_cellar(table, door="open", **first):
    """The party is in room 1. North is room 2 with orcs, and east room 3 with skeletons."""
    for label, monster in {"1": "none", "2": "3 orcs", "3": "4 skeletons", "4": "none"}.items():
        await table.referee.press(
            await table.referee("room set", room=label, monster=monster, note="A cellar"), "Add it to the key"
        )
    async with table.arranging() as game:
        rooms = {each.label: each for each in game.all(ROOMS.at())}
        ways = {"2": ("north", door), "3": ("east", "open"), "4": ("west", "secret")}
        exits = tuple(
            Exit(Address(1, to), kind, heading=heading, state="opened" if kind == "open" else "untried")
            for to, (heading, kind) in ways.items()
        )
        game.save(ROOMS, replace(rooms["1"], exits=exits, **first))
        for way in exits:
            game.save(
                ROOMS, replace(rooms[way.to.label], exits=(replace(way, to=Address(1, "1"), heading=None),))
            )
    await table.referee("haul", add="6 torches")
    return await table.referee("dungeon enter")


def room(table, label="1"):
    return next(each for each in table.game().all(ROOMS.at()) if each.label == label)

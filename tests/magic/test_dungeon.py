"""The thief's rolls, and the effects of traps and oddities."""

import pytest
from msgspec.structs import replace

from bot.formats.shipped import shipped_tables
from bot.play.atlas.dungeons import ROOMS
from bot.play.dungeon.crawl import Crawl
from bot.play.party.haul import haul_of
from bot.play.party.lights import is_dark
from bot.rules.dungeon.features import ODDITIES
from bot.rules.dungeon.rooms import Cache, Trap
from bot.rules.dungeon.walking import chance_to_hear
from bot.rules.magic.effects import EFFECTS
from bot.rules.tables import Rulebook, filled_in
from bot.rules.treasure.hoards import Hoard
from tests.fight.support import face, foes
from tests.magic.support import conditions, in_a_cellar, room
from tests.party.support import give_character, kept, roster

CHEST = {"hoard": Hoard(gold=9, value=9)}
NEEDLE = Trap("a needle", effect="A needle pricks {who}", damage="3")


async def test_a_thief_rolls_for_a_lock_once_for_each_level(table):
    await give_character(table.player, "Pip", "thief")
    held = await table.referee.choose(await in_a_cellar(table, "locked"), "to room 2")
    table.dice.queue(16)
    failed = await table.referee.press(held, "Pick the lock")
    assert (
        room(table).exits[0].is_locked,
        "Pick the lock" in failed.moves,
        "Break it down" in failed.moves,
    ) == (True, False, True)
    await table.player("character set", name="Pip", level=2)
    table.dice.queue(20)
    await table.referee.press(await table.referee("status"), "Pick the lock")
    assert not room(table).exits[0].is_locked


@pytest.mark.parametrize(("things", "offered"), [((), False), (("thieves' tools",), True)])
async def test_in_bx_a_rolled_thief_needs_tools(table, things, offered):
    await table.referee("campaign settings", option="classes", value="bx")
    await give_character(table.player, "Pip", "thief", *things)
    held = await table.referee.choose(await in_a_cellar(table, "locked"), "to room 2")
    assert ("Pick the lock" in held.moves) == offered


@pytest.mark.parametrize(("faces", "lost"), [((10,), 0), ((11, 1), 3)])
async def test_a_thief_rolls_for_a_trap_on_treasure(table, faces, lost):
    await give_character(table.player, "Pip", "thief")
    entered = await in_a_cellar(table, cache=Cache("trapped", "in a box", NEEDLE), **CHEST)
    table.dice.queue(*faces)
    await table.referee.press(entered, "Loot")
    assert (roster(table)["Pip"].lost, haul_of(table.game()).gold) == (lost, 9)


@pytest.mark.parametrize(("face_", "smashed"), [(15, False), (16, True)])
async def test_a_chest_that_the_thief_cannot_pick_is_smashed(table, face_, smashed):
    await give_character(table.player, "Pip", "thief")
    entered = await in_a_cellar(table, cache=Cache("locked", "in a box"), **CHEST)
    table.dice.queue(face_, 1)
    assert ("smashed" in await table.referee.press(entered, "Loot")) == smashed


@pytest.mark.parametrize(("level", "chance"), [(1, "2-in-6"), (3, "3-in-6"), (20, "5-in-6")])
def test_a_thief_hears_better(book, level, chance):
    assert chance_to_hear([kept("fighter"), kept("thief", level=level)], book) == chance


@pytest.mark.parametrize(("surprised", "wounds"), [(True, 6), (False, 0)])
async def test_a_thief_strikes_from_behind_in_a_round_of_surprise(table, surprised, wounds):
    await give_character(table.player, "Pip", "thief", "dagger")
    panel, _ = await face(table, "ogre", 2, hit_points=30)
    if surprised:
        await table.referee.choose(panel, "The monsters are surprised")
    table.dice.queue(10, 3)
    await table.player("attack")
    assert foes(table).members[0].wounds == wounds


def oddity(start):
    return next(each for each in Rulebook(shipped_tables())[ODDITIES] if each.thing.startswith(start))


async def test_whoever_meddles_bears_the_result_once(table):
    for name in ("Odo", "Ada"):
        await give_character(table.player, name, lost=9)
    entered = await in_a_cellar(table, oddity=oddity("A copper cup"))
    table.dice.queue(4)
    meddled = await table.referee.press(await table.referee.press(entered, "Meddle"), "Ada")
    assert ([each.lost for each in roster(table).values()], "Meddle" in meddled.moves) == ([5, 9], False)
    assert "Ada drains the cup" in await table.referee.press(meddled, "Reveal")


async def test_every_row_for_an_oddity_is_for_a_shipped_one_and_works(table):
    await give_character(table.player, "Odo", lost=9)
    await in_a_cellar(table)
    book = table.game().book
    rows = [each[""] for each in book[EFFECTS].values() if each[""].told]
    assert {each.name for each in rows} <= {each.thing for each in book[ODDITIES]}
    for row in rows:
        async with table.arranging() as game:
            game.save(ROOMS, replace(room(table), oddity=oddity(row.name), meddled=False))
        said = await table.referee.press(await table.referee("status"), "Meddle")
        assert (filled_in(row.told, who="Odo") in said, "referee's to rule" in said) == (True, False)
        await table.referee.undo()


async def test_an_oddity_that_a_house_rule_has_reworded_is_the_referees(table):
    await give_character(table.player, "Odo")
    entered = await in_a_cellar(table, oddity=replace(oddity("A copper cup"), meddling="It is poison"))
    assert "Meddle" not in entered.moves


@pytest.mark.parametrize("name", ["a drenching", "a falling net"])
async def test_a_trap_does_what_its_row_says_the_referees_own_too(table, name):
    await table.referee(
        "table import", file=("effects.csv", b"effect,condition,length\na falling net,webbed,2")
    )
    await give_character(table.player, "Odo", "fighter", "torch")
    await in_a_cellar(table)
    async with table.arranging() as game:
        Crawl(game).spring(Trap(name))
    assert (is_dark(table.game()), list(conditions(table, "Odo"))) == (
        (True, []) if "drench" in name else (False, ["webbed"])
    )

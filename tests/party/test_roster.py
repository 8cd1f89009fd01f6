"""/character, and the commands that use it."""

import pytest

from bot.play.fight.state import current_fight
from bot.play.party.roster import party_size
from tests.party.support import bring_home, roster


async def test_a_name_alone_puts_a_player_on_the_roster_and_in_the_partys_size(table):
    assert not (await table.player("character add", name="Odo")).private
    await table.player("character add", name="Tom", hireling=True)
    assert (roster(table)["Odo"].player, party_size(table.game())) == (table.player.id, 2)
    await table.player("character set", name="Tom", dead=True)
    assert party_size(table.game()) == 1
    await table.referee("party", size=6)
    assert party_size(table.game()) == 6


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("character add", {"name": "ODO"}, "taken"),
        ("character add", {"name": "Ada", "level": -1}, "level"),
        ("character add", {"name": "Ada", "hp": 0}, "Hit points"),
        ("character add", {"name": "Ada", "damage": "a lot"}, "a lot"),
        ("character add", {"name": "--"}, "a letter"),
        ("character set", {"name": "Odo", "hp": 1}, "someone else's"),
        ("character remove", {"name": "Odo"}, "someone else's"),
        ("turn", {"cleric": "Odo", "undead": "ghoul", "level": 1}, "someone else's"),
    ],
)
async def test_a_mistake_is_refused_and_changes_nothing(table, command, options, cause):
    await table.player("character add", name="Odo")
    other = await table.add_person("Bran")
    assert cause in await other.is_refused(command, **options)


async def test_the_referee_can_change_anyones_character_and_it_stays_theirs(table):
    await table.player("character add", name="Odo", hp=8)
    await table.referee("character set", name="odo", hp=3)
    odo = roster(table)["Odo"]
    assert (odo.hit_points, odo.lost, odo.player) == (8, 5, table.player.id)


async def test_a_mistyped_maximum_can_be_lowered(table):
    await table.player("character add", name="Odo", hp=80)
    await table.player.press(await table.player("character set", name="Odo", hp=8), "Make 8 the maximum")
    assert (roster(table)["Odo"].hit_points, roster(table)["Odo"].lost) == (8, 0)


async def test_turn_uses_the_rosters_cleric_and_not_its_fighter(table):
    await table.player("character add", name="Anselm", level=3, **{"class": "cleric"})
    await table.player("character add", name="Odo", **{"class": "fighter"})
    assert "Anselm" in (await table.player("turn", undead="ghoul", count=2)).verdict
    assert "Only a cleric" in await table.player.is_refused("turn", cleric="Odo")


async def test_those_whom_turn_and_morale_remember_count_only_once_they_are_added(table):
    await table.player("turn", undead="ghoul", level=3, cleric="Anselm", symbol="wooden")
    await table.player("morale", who="Tom", score=8)
    assert party_size(table.game()) is None
    assert await table.player.suggestions("character add", "name") == ["Anselm", "Tom"]
    await table.player("character add", name="Anselm")
    await table.player("character add", name="Tom")
    anselm, tom = roster(table).values()
    assert (anselm.role, anselm.level, anselm.experience, anselm.silver) == ("cleric", 3, 3_000, False)
    assert (tom.hireling, tom.score) == (True, 8)
    assert "breaks" in (await table.player("morale", who="Tom", roll=9)).verdict


async def test_a_name_or_score_that_morale_keeps_secret_never_appears(table):
    await table.referee("morale", who="Grishnak the chief", score=9)
    await table.player("character add", name="Tom", hireling=True)
    await table.referee.press(await table.referee("character set", name="Tom", morale=11), "Reveal")
    await table.player("character list")
    await table.player("character set", name="Tom", hp=4)
    assert await table.player.suggestions("character add", "name") == []
    assert "Grishnak" not in table.seen_by(table.player)
    assert "morale 11" not in table.seen_by(table.player)
    assert "morale 11" in await table.referee("character list")


async def test_a_character_follows_their_player_to_another_party_when_asked(table, hawks):
    await table.player("character add", name="Anselm", level=3, **{"class": "cleric"})
    asked = await table.player.is_refused("turn", undead="ghoul", count=2, where=hawks)
    turned = await table.player.press(asked, "Bring Anselm here")
    assert "Anselm" in turned.verdict
    assert (roster(table), list(roster(table, hawks))) == ({}, ["Anselm"])
    assert current_fight(table.game(hawks)).attempts


async def test_only_its_player_or_a_referee_moves_a_character(table, hawks):
    added = await table.player("character add", name="Odo")
    other = await table.add_person("Bran")
    assert "someone else's" in await other.press(added, "Hawks")
    await table.referee.press(added, "Hawks")
    assert list(roster(table, hawks)) == ["Odo"]


async def test_forget_me_reaches_every_partys_roster(table, hawks):
    other = await table.add_person("Bran")
    await other("character add", name="Wat", where=hawks)
    await table.player("character add", name="Odo")
    await table.player("character add", name="Ælfgifu", where=hawks)
    await bring_home(table, 100, hawks)
    asked = await table.player("campaign forget-me")
    await table.player.press(asked, asked.buttons[0])
    assert (roster(table), list(roster(table, hawks))) == ({}, ["Wat"])
    assert "Ælfgifu" not in await other("log", where=hawks)
    assert not any(str(table.player.id) in each for each in table.snapshot().values())


async def test_names_stay_text(table):
    await table.player("character add", name="**@everyone** `x`")
    assert "**@everyone**" not in await table.player("character list")
    assert "**@everyone**" not in await bring_home(table, 10)


async def test_a_level_typed_to_turn_serves_that_try_and_changes_the_sheet_only_if_asked(table):
    await table.player("character add", name="Ada", level=4, **{"class": "cleric"})
    await table.player("character set", name="Ada", experience=11_000)
    sheet = roster(table)["Ada"]
    said = await table.player("turn", undead="ghoul", level=3)
    assert "Rolled as level 3" in said
    assert roster(table)["Ada"] == sheet
    await table.player.press(said, "Make Ada level 3")
    assert roster(table)["Ada"].level == 3


async def test_turn_fills_in_a_level_and_a_symbol_that_the_sheet_lacks(table):
    await table.player("character add", name="Ada")
    await table.player("turn", undead="ghoul", level=3, symbol="silver")
    assert (roster(table)["Ada"].level, roster(table)["Ada"].silver) == (3, True)

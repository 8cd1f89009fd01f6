"""Players act, and the referee rules."""

import pytest

from bot.play.atlas.known_map import known_lair
from bot.play.party.roster import find_hireling
from bot.play.situation.fights import stored_fight
from tests.lairs.scenes import arrange, lairs_of
from tests.support.fights import add_house_creatures


def groups(table):
    return {group.creature.name: group for group in stored_fight(table.game()).groups}


@pytest.mark.parametrize(
    "options", [{}, {"who": "orcs"}, {"who": "orcs", "roll": 10}, {"who": "orcs", "score": 2}]
)
async def test_a_players_check_changes_and_tells_nothing_of_a_referees_group(table, options):
    answers = set()
    for score in (3, 11):
        await table.referee("fight add", monster="orc", count=6)
        await table.referee("fight set", score=score)
        answers.add((await table.player.is_refused("morale", **options)).text)
        await table.referee("fight end")
    assert len(answers) == 1


async def test_with_no_referee_anyone_checks_morale_and_starts_anew(fresh_table):
    await fresh_table.player("turn", undead="ghoul", level=1, count=6, roll=2)
    await fresh_table.player.press(await fresh_table.player("turn", count=5, roll=2), "New fight")
    assert "they flee" in await fresh_table.player("morale", who="ghouls", roll=12)


async def test_a_group_that_a_player_named_is_the_referees_once_they_take_it_up(table):
    await table.player("turn", undead="ghoul", level=1, count=6, roll=2)
    assert "holds" in await table.player("morale", roll=2)
    await table.referee("fight set", score=10)
    assert "referee's to check" in await table.player.is_refused("morale", roll=2)


async def test_a_player_cannot_probe_or_replace_a_score_that_the_referee_gave(table):
    await table.referee("morale", who="Wat", score=5)
    for options in ({"roll": 6}, {"score": 12}):
        assert "only they can give" in await table.player.is_refused("morale", who="Wat", **options)
    await table.referee("morale", who="the troll chief", score=9)
    assert "needed 3" in await table.player("morale", who="the troll chief", score=3)
    assert "needed 9" in await table.referee("morale", who="the troll chief")


async def test_only_a_referee_ends_a_fight_that_holds_theirs(table):
    await table.player("turn", undead="ghoul", level=1, count=6, roll=2)
    offered = await table.player("turn", count=5, roll=2)
    await table.referee("fight add", monster="wight", count=2)
    assert "Only the referee can end" in await table.player.press(offered, "New fight")
    assert "New fight" not in (await table.player("turn", undead="wights", count=3)).buttons
    await table.wait(13 * 3600)
    assert (await table.player("turn")).buttons == ["Same fight"]
    assert groups(table)["wight"].standing == 2


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("morale", {"who": "wights"}),
        ("morale", {"who": "pale figures", "score": 11}),
        ("morale", {"roll": 3}),
        ("morale", {"who": "Tom", "temperament": "brave"}),
        ("turn", {"undead": "wights", "level": 3}),
        ("ward", {"undead": "wight", "item": "garlic"}),
    ],
)
async def test_a_referees_command_that_names_a_secret_is_private_until_revealed(table, command, options):
    await table.referee("fight add", monster="wight", count=2, description="pale figures")
    said = await table.referee(command, **options)
    assert (said.private, said.earlier) == (True, [])
    assert not (await table.referee.press(said, "Reveal")).private
    assert "wight" not in table.seen_by(table.player).lower()


async def test_one_that_names_none_is_public(table):
    await table.referee("fight add", monster="wight", count=2, description="pale figures")
    assert not (await table.referee("turn", undead="pale figures", level=3, roll=2)).private
    assert not (await table.referee("morale", who="pale figures")).private


async def test_only_the_group_meant_comes_into_sight(table):
    await table.referee("fight add", monster="ogre", count=1, hidden=True)
    panel = await table.referee("fight add", monster="troll", count=1, hidden=True)
    wounded = await table.referee("fight hit", group="troll", damage=1)
    assert ("morale" in wounded, "Reveal" in wounded.buttons) == (True, False)
    await table.referee.press(await table.referee.press(panel, "Bring into sight"), "Ogre")
    assert "You face 1 ogre." in table.seen_by(table.player)
    assert "troll" not in table.seen_by(table.player).lower()


async def test_a_secret_monsters_exact_name_is_as_unknown_as_any(table):
    async def answers():
        asked = [
            ("turn", {"undead": "grue", "level": 3}),
            ("morale", {"who": "grues"}),
            ("ward", {"undead": "grue", "item": "salt"}),
        ]
        return [(await table.player(command, **options)).text for command, options in asked]

    without = await answers()
    await add_house_creatures(table, {"name": "grue", "hd": 3, "morale": 12, "undead": "hd", "banes": "salt"})
    assert await answers() == without
    assert (await table.player("morale", who="grues", score=8)).verdict.startswith("**Grues:")
    assert not find_hireling(table.game(), "grues").unrevealed


async def test_a_search_shows_a_lone_creatures_lair_and_not_who_lives_there(table):
    await table.referee("campaign settings", option="people", value="none")
    await arrange(table, {"creature": "necromancer", "population": 1, "bands": ()})
    await table.referee("party", hex="0304")
    table.dice.queue(1, 1)
    seen = await table.referee.press(await table.referee("travel", to="search"), "Reveal")
    assert seen.verdict == "**You find a lair: a ruined mill.**"
    assert known_lair(table.game(), lairs_of(table)[0]).label == "Lair"


async def test_a_hidden_group_keeps_no_fight_going_for_the_players(table):
    first = await table.player("turn", undead="skeleton", level=1, count=1, roll=2)
    await table.referee("fight add", monster="ogre", count=1, hidden=True)
    await table.player("turn", level=5)
    assert "Round 1" in await table.player("turn", undead="ghoul", count=9, roll=2)
    assert "That fight is over" in await table.player.press(first, "Turn again")
    assert groups(table)["ogre"].hidden

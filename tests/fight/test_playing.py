"""Play the round, and each player's try."""

import pytest

from bot.play.fight.fighters import monsters_are_owed, yet_to_act
from bot.play.situation.fights import stored_fight
from bot.rules.fight.melee import monsters_go_first
from tests.fight.support import enlist, experience, face, foes, newest_card, seat_four, tried
from tests.lairs.scenes import arrange, lairs_of, meet
from tests.party.support import roster


def check_all_agree(table, lair_had):
    card, fight, game = newest_card(table), stored_fight(table.game()), table.game()
    ghouls = fight.groups[0]
    for each in roster(table).values():
        assert f"**{each.name}** {each.left}/{each.hit_points} hp" in card or not (
            fight.in_sight or each.lost
        )
    assert f"**{ghouls.standing} ghoul" in card if ghouls.standing else "in round" in card.text
    waiting = card.text.partition("Yet to act: ")[2].partition(".")[0]
    assert [name for name in roster(table) if name in waiting] == [
        each.name for each in yet_to_act(game, fight)
    ]
    assert experience(table) == 25 * (ghouls.lost + ghouls.fled)
    assert lairs_of(table)[0].population == lair_had - ghouls.lost


@pytest.mark.parametrize("seed", range(3))
async def test_four_fight_six_ghouls_with_a_press_each_a_round_and_all_the_books_agree(table, seed):
    people = await seat_four(table, level=2, hp=30, ac=3)
    await arrange(table, {"creature": "ghoul", "population": 6, "strength": 6, "bands": ()})
    met = await meet(table, monster="ghoul", at_home=True)
    await table.referee.press(met, "Reveal")
    table.dice.random.seed(seed)
    (panel,), presses = (await table.referee.press(met, "Start fight")).earlier, 0
    opened = monsters_go_first(stored_fight(table.game()))  # and so their blows come before the first round's
    while (fight := stored_fight(table.game())).in_sight:
        is_first = monsters_go_first(fight) and monsters_are_owed(fight)
        for name, person in () if is_first else people.items():
            if name in [each.name for each in yet_to_act(table.game(), stored_fight(table.game()))]:
                card = newest_card(table)
                assert (await person.press(card, "Attack")).message.id == card.message.id
                check_all_agree(table, 6)
        if stored_fight(table.game()).in_sight:
            panel, presses = await table.referee.press(panel, "Play the round"), presses + 1
            assert (panel.private, [each.private for each in panel.earlier]) == (True, [False])
            check_all_agree(table, 6)
    assert 0 < presses <= fight.round + opened
    assert experience(table) == 150 or fight.melee.lost


async def test_one_press_ends_a_round_and_the_monsters_strike_again_if_they_win_the_next(table, odo):
    panel, _ = await face(table, "ogre", 1, hit_points=30)
    before = table.snapshot()
    table.dice.queue(20, 3, 1, 6, 20, 4)
    (card,) = (await table.referee.press(panel, "Play the round")).earlier
    assert (card.verdict, roster(table)["Odo"].left) == ("**Round 2: the monsters go first.**", 9)
    assert "ogre hits Odo for 5.\n> The ogre hits Odo for 6." in await table.player.press(card, "Attack")
    assert "is for round 1" in await table.referee.press(panel, "Play the round")
    await table.referee.undo()
    await table.referee.undo()
    assert table.snapshot() == before


async def test_when_the_monsters_open_the_fight_the_party_still_has_its_turn(table, odo):
    panel, _ = await face(table, "ogre", 1, initiative=(1, 6))
    table.dice.queue(20, 3)
    await table.referee.press(panel, "Play the round")
    assert (stored_fight(table.game()).round, roster(table)["Odo"].left) == (1, 15)
    assert "Yet to act: Odo." in newest_card(table)


async def test_blows_that_the_referee_has_seen_are_those_that_the_round_lands(table, odo):
    panel, _ = await face(table, "ogre", 1)
    table.dice.queue(20, 6)
    await table.referee.press(panel, "Monsters attack")
    table.dice.queue(6, 1)
    await table.referee.press(panel, "Play the round")
    assert (stored_fight(table.game()).round, roster(table)["Odo"].left) == (2, 12)


@pytest.mark.parametrize(("answer", "round_", "left"), [("Apply", 1, 12), ("Drop them", 2, 20)])
async def test_next_round_asks_before_it_drops_blows_that_were_rolled(table, odo, answer, round_, left):
    panel, _ = await face(table, "ogre", 1)
    table.dice.queue(20, 6)
    await table.referee.press(panel, "Monsters attack")
    await table.referee.press(await table.referee.press(panel, "Next round"), answer)
    assert (stored_fight(table.game()).round, roster(table)["Odo"].left) == (round_, left)


async def test_the_players_can_roll_their_own_initiative(table, odo):
    await face(table, "ogre", 1)
    assert "from 1 to 6" in await table.referee.is_refused("fight round", party=7)
    table.dice.queue(1, 2)
    await table.referee("fight round", party=5)
    assert stored_fight(table.game()).melee.initiative == (5, 2)


async def test_missing_figures_are_asked_for_once_by_the_round_too(table):
    await table.player("character add", name="Odo")
    panel, _ = await face(table, "orc", 2)
    panel = await table.referee.press(await table.referee.press(panel, "Play the round"), "Go on without")
    assert stored_fight(table.game()).round == 2
    await table.player("attack", roll=2)
    await table.referee.press(panel, "Play the round")
    assert stored_fight(table.game()).round == 3


async def test_a_cleric_has_one_try_until_the_referee_ends_the_round(table, odo):
    bran = await table.add_person("Bran")
    await enlist(bran, "Cleo", "cleric", level=5)
    _, card = await face(table, "ghoul", 4)
    answers = [await bran.press(card, "Turn undead") for _ in range(3)]
    assert [each.private for each in answers] == [False, True, True]
    assert (stored_fight(table.game()).round, foes(table).standing) == (1, 4)


async def test_a_rout_waits_until_everyone_has_had_their_try(table):
    people = await seat_four(table)
    await face(table, "giant rat", 10, hit_points=1)
    for name, person in people.items():
        assert foes(table).fled == 0
        table.dice.queue(*((20, 1, 6, 6) if name == "Ilse" else (20, 1)))
        card = await person.press(newest_card(table), "Attack")
    assert (foes(table).killed, foes(table).fled, "morale breaks" in card) == (4, 6, True)


@pytest.mark.parametrize("label", ["Play the round", "Monsters attack", "Next round"])
async def test_or_until_the_monsters_would_act(table, label):
    people = await seat_four(table)
    panel, _ = await face(table, "giant rat", 10, hit_points=1)
    await people["Odo"]("attack", roll=20)
    table.dice.queue(6, 6)
    await table.referee.press(panel, label)
    assert (foes(table).fled, sum(each.lost for each in roster(table).values())) == (9, 0)
    assert "morale breaks" in newest_card(table)


async def test_a_player_with_two_characters_chooses_who_attacks(table, odo):
    await enlist(table.player, "Cleo", "cleric")
    _, card = await face(table, "ghoul", 4, hit_points=40)
    asked = await table.player.press(card, "Attack")
    assert (asked.private, tried(table)) == (True, [])
    await table.player.press(await table.player.press(asked, "Odo"), "Turn undead")
    assert tried(table) == ["Odo", "Cleo"]


async def test_hirelings_strike_with_their_employer_unless_they_hold_back(table, odo):
    for name in ("Tom", "Wat"):
        await table.player("character add", name=name, hireling=True)
    await table.player("character set", name="Wat", rank="rear")
    await face(table, "ogre", 2, hit_points=50)
    _, card = await face(table, "troll", 2, hit_points=50)
    card = await table.player.choose(card, "Attack: trolls")
    assert [(each.who, each.strike.target) for each in stored_fight(table.game()).attempts] == [
        ("Odo", "troll"),
        ("Tom", "troll"),
    ]
    assert "Yet to act: the monsters." in card


async def test_all_attack_is_one_press_for_all_of_a_players_own(table, odo):
    await enlist(table.player, "Cleo", "cleric")
    await table.player("character add", name="Tom", hireling=True)
    await enlist(await table.add_person("Bran"), "Bran")
    _, card = await face(table, "ogre", 3, hit_points=50)
    await table.player.press(card, "All attack")
    assert sorted(tried(table)) == ["Cleo", "Odo", "Tom"]
    assert (await table.player.press(card, "All attack")).private


async def test_attack_is_one_press_for_a_character_with_only_a_name(table):
    await table.player("character add", name="Odo")
    _, card = await face(table, "ogre", 3)
    await table.player.press(card, "Attack")
    assert tried(table) == ["Odo"]


@pytest.mark.parametrize("typed", ["2 healing", "heal 2", "1d1+1 heal", "cure 2", "healing 2", "2 hp healed"])
async def test_healing_heals_however_it_is_put(table, odo, typed):
    await table.player("character set", name="Odo", hp=10)
    panel, _ = await face(table, "ogre", 1)
    await table.referee.press(panel, "Damage", group=["Odo"], damage=typed)
    assert roster(table)["Odo"].left == 12


@pytest.mark.parametrize(("answer", "left"), [("It befalls 2 of them", 4), ("There are only 2", 2)])
async def test_a_number_beside_a_condition_is_asked_about(table, answer, left):
    await table.referee("fight add", monster="zombie", count=4)
    await table.referee.press(await table.referee("fight set", condition="asleep", number=2), answer)
    assert (foes(table).standing, foes(table).helpless) == (left, 2)


@pytest.mark.parametrize("typed", ["shadow", "huge", "the huge shadow"])
async def test_a_group_is_found_by_a_word_of_its_description(table, odo, typed):
    await face(table, "orc", 2)
    await face(table, "troll", 1, description="a huge shadow")
    await table.player("attack", target=typed, roll=20)
    assert stored_fight(table.game()).attempts[0].strike.target == "a huge shadow"


@pytest.mark.parametrize(("typed", "peril"), [("poison", "death"), ("paralysis", "stone")])
async def test_a_save_can_be_named_for_what_it_is_against(table, odo, typed, peril):
    assert f"against {peril}" in await table.player("save", against=typed)


async def test_a_roll_that_may_have_meant_six_rolls_says_how(table):
    assert "6#3d6" in await table.player("roll", dice="6x3d6")
    assert "#" not in await table.player("roll", dice="3d6x10")

"""A round as the referee runs it, and as the channel sees it."""

import re

import pytest

from bot.play.fight.state import current_fight
from bot.play.fight.views import panel_of
from bot.play.party.haul import overcome_so_far
from bot.play.situation.clock import pass_time
from bot.play.situation.fights import stored_fight
from bot.play.situation.place import situation_of
from bot.rules.calendar import CALENDAR
from tests.fight.support import enlist, face, foes, monsters_attack, next_round, panel_now
from tests.lairs.scenes import arrange, meet
from tests.party.support import roster


def left(table, name="Odo"):
    return roster(table)[name].left


async def test_a_group_that_only_turns_and_kills_sees_none_of_it(table):
    panel = await table.referee("fight add", monster="ghoul", count=7)
    await table.player("turn", level=3)
    await table.referee.press(await table.referee.press(panel, "Kill one"), "Next round")
    await table.player("turn")
    assert stored_fight(table.game()).melee is None
    assert not re.search("Attack|first|Yet to act", table.seen_by(table.player))


async def test_the_card_tells_what_fell_and_an_old_one_is_left_as_it_was(table, odo):
    _, old = await face(table, "zombie", 4)
    await table.referee("fight add", monster="troll", count=1, hidden=True)
    assert "Yet to act: the monsters." in await table.player("attack", roll=20, damage="8")
    card = await next_round(table, (2, 5))
    assert ("monsters go first" in card, "Last round: 1 zombie killed" in card) == (True, True)
    assert "**3 zombies** · bloodied" in card
    assert (await table.player.press(old, "Attack")).message.id not in (old.message.id, card.message.id)
    assert "troll" not in table.seen_by(table.player)


async def test_blows_count_only_once_applied_and_only_once_and_can_be_undone(table, odo):
    panel, _ = await face(table, "ogre", 2)
    before, seen = table.snapshot(), table.seen_by(table.player)
    table.dice.queue(10, 3, 9)
    rolled = await table.referee.press(panel, "Monsters attack")
    assert (table.snapshot(), table.seen_by(table.player)) == (before, seen)
    await table.referee.press(rolled, "Apply")
    await table.referee.press(rolled, "Apply")
    assert "have attacked" in await table.referee.press(panel, "Monsters attack")
    assert left(table) == 15
    await table.referee.undo()
    assert table.snapshot() == before


async def test_what_is_held_off_after_the_roll_does_not_land(table):
    await enlist(table.player, "Cleo", "cleric", level=4)
    panel, _ = await face(table, "zombie", 2)
    table.dice.queue(20, 6, 20, 6)
    rolled = await table.referee.press(panel, "Monsters attack")
    await table.player("turn")
    await table.referee.press(rolled, "Apply")
    assert left(table, "Cleo") == 20


async def test_a_turn_after_the_monsters_attack_protects_through_their_next_and_no_further(table):
    await enlist(table.player, "Cleo", "cleric", level=4)
    await face(table, "zombie", 2)
    await monsters_attack(table, 1, 1)
    await table.player("turn")
    assert "2 still held off by Cleo" in await next_round(table)
    assert "No monster can get at anyone" in await monsters_attack(table)
    await next_round(table)
    await monsters_attack(table, 20, 20)
    assert left(table, "Cleo") < 20


async def test_a_radius_shelters_the_party_unless_the_referee_says_not(table, odo):
    await enlist(table.player, "Cleo", "cleric", level=7)
    panel, _ = await face(table, "spectre", 1)
    await table.player("turn", roll=12)
    rolled = await table.referee.press(panel, "Monsters attack")
    assert "No monster" in rolled
    table.dice.queue(20, 4)
    await table.referee.press(await table.referee.choose(rolled, "not inside"), "Apply")
    assert (left(table), left(table, "Cleo")) == (16, 20)


@pytest.mark.parametrize(("initiative", "strikes"), [((3, 3), True), ((4, 3), False)])
async def test_on_a_tie_the_slain_still_strike(table, odo, initiative, strikes):
    await face(table, "orc", 1, initiative=initiative)
    end = await table.player("attack", roll=20, damage="8")
    panel = await table.referee.press(end, "Referee")
    assert ("Monsters attack" in panel.choices) == strikes
    if strikes:
        table.dice.queue(20, 5)
        await table.referee.press(await table.referee.choose(panel, "Monsters attack"), "Apply")
        assert left(table) == 15


@pytest.mark.parametrize("options", [{}, {"party": 6}, None])
async def test_their_last_blows_are_one_press_or_the_usual_command(table, odo, options):
    await face(table, "orc", 1, initiative=(3, 3))
    panel = await table.referee.press(await table.player("attack", roll=20, damage="8"), "Referee")
    assert "Play the round" in panel.buttons
    table.dice.queue(20, 5)
    await (
        table.referee.press(panel, "Play the round")
        if options is None
        else table.referee("fight round", **options)
    )
    assert left(table) == 15


async def test_surprise_from_an_encounter_gives_a_free_round(table, odo):
    await arrange(table)
    for _ in range(40):
        if "The party is surprised" in (met := await meet(table)):
            break
    await table.referee.press(met, "Reveal")
    assert "the party is surprised" in await table.referee.press(met, "Start fight")
    assert "surprised" in await table.player.is_refused("attack")
    await next_round(table)
    assert not (await table.player("attack")).private


async def test_paralysis_is_saved_against_spares_elves_and_wears_off_with_time(table, odo):
    await enlist(table.player, "Ilse", "elf")
    await face(table, "ghoul", 2)
    table.dice.queue(2, sides=2)
    await monsters_attack(table, 20, 13, 20)
    assert [[each.word for each in one.conditions] for one in roster(table).values()] == [[], ["paralysed"]]
    assert "paralysed" in await table.player.is_refused("attack", who="Odo")
    await next_round(table)
    await monsters_attack(table, 20, 20)
    assert [each.who for each in stored_fight(table.game()).melee.onslaughts[-1].harms] == ["Ilse"]
    await table.referee("fight end")
    await table.player.is_refused("attack", who="Odo")
    async with table.arranging() as game:
        pass_time(game, 8 / game.book[CALENDAR].turns_a_day, "search")
    assert not (await table.player("attack", who="Odo")).private


async def test_poison_fells_but_does_not_kill_and_the_hirelings_morale_is_offered(table, odo):
    await table.player("character add", name="Tom", hireling=True, hp=4, ac=7)
    await table.player("character set", name="Tom", rank="rear", morale=7)
    await face(table, "wyvern", 1)
    post = await monsters_attack(table, 20, 11)
    assert (left(table), roster(table)["Odo"].dead) == (0, False)
    assert "Tom: morale" in await table.referee.choose(post, "morale: Tom")


async def test_with_no_roster_the_blows_give_the_armour_class_that_they_hit(table):
    panel = await table.referee("fight add", monster="wight", count=2)
    table.dice.queue(14, 5, 3)
    rolled = await table.referee.choose(panel, "Monsters attack")
    assert "A wight: **AC 3** for 5 · drains 1 level\n- 1 miss" in rolled
    await table.referee.press(rolled, "Apply")
    assert "**AC 3**" in table.seen_by(table.player)


async def test_missing_figures_are_asked_for_once(table):
    await table.player("character add", name="Odo")
    await table.player("character add", name="Tom")
    panel, _ = await face(table, "orc", 2)
    asked = await table.referee.press(panel, "Monsters attack")
    assert "cannot read" in await table.referee.press(
        asked, "Give them", **{"figures#0": "8", "figures#1": "3, 9"}
    )
    rolled = await table.referee.press(asked, "Give them", **{"figures#0": "8 hp, AC 4", "figures#1": "3 9"})
    assert "Apply" in rolled.buttons
    assert [(each.hit_points, each.armour) for each in roster(table).values()] == [(8, 4), (3, 9)]


async def test_a_fireball_with_saves_for_half(table, odo):
    await face(table, "zombie", 3)
    panel, _ = await face(table, "ogre", 1, hit_points=30)
    table.dice.queue(15, 16, 1, 14, sides=20)
    await table.referee.press(panel, "Damage", group=["All in sight"], damage="12", save=["Against spells"])
    assert (foes(table).killed, [each.left for each in foes(table).members]) == (2, [2])
    assert foes(table, 1).members[0].left == 24


async def test_any_creature_can_be_hit_or_healed_by_number(table):
    panel = await table.referee("fight add", monster="ogre", count=30)
    assert "#27: " in await table.referee("fight hit", damage=3, which=27)
    await table.referee.press(panel, "Damage", damage="-2", which="27")
    await table.referee.press(panel, "Damage", damage="1", which="2, 29-30")
    assert {each.number: each.wounds for each in foes(table).members if each.wounds} == dict.fromkeys(
        (2, 27, 29, 30), 1
    )
    await table.referee.is_refused("fight hit", damage=3, which=31)


async def test_the_helpless_count_towards_half_down_and_are_left_behind(table):
    await table.referee("fight add", monster="orc", count=6)
    assert "morale" not in (await table.referee("fight set", group="orcs #1-2", condition="sleeping")).verdict
    table.dice.queue(6, 6)
    await table.referee("fight set", group="orcs #3", condition="asleep")
    assert (foes(table).fled, [each.number for each in foes(table).members]) == (3, [1, 2, 3])


async def test_a_condition_lasts_its_rounds_on_monsters_and_characters(table, odo):
    await face(table, "zombie", 2)
    await table.referee("fight set", group="zombies", condition="held for 2 rounds")
    await table.referee("fight set", group="Odo", condition="blind 1")
    card = await next_round(table)
    assert ("2 held" in card, "blind" in card) == (True, False)
    assert "held" not in await next_round(table)
    await table.referee.is_refused("fight set", group="Odo", condition="3")


async def test_a_troll_regenerates_from_the_third_round_but_not_from_fire(table, odo):
    panel, _ = await face(table, "troll", 2, hit_points=40)
    await table.referee.press(panel, "Damage", group=["trolls"], damage="5", which="1")
    await table.referee.press(panel, "Damage", group=["trolls"], damage="4 fire", which="1")
    wounds = []
    for _ in range(5):
        await next_round(table)
        wounds.append(foes(table).members[0].wounds)
    assert wounds == [9, 9, 6, 4, 4]


async def test_a_fleeing_party_outruns_the_slow_and_can_drop_food_for_the_rest(table, odo):
    await face(table, "zombie", 2)
    panel, _ = await face(table, "wolf", 3)
    caught = await table.referee.choose(panel, "Flee")
    assert [each.creature.name for each in current_fight(table.game()).present] == ["wolf"]
    table.dice.queue(90)
    assert "gets away" in await table.player.press(caught, "Drop food")
    assert (current_fight(table.game()), overcome_so_far(table.game()).experience) == (None, 0)


async def test_the_broken_come_back_with_friends_in_one_press(table, odo):
    await table.referee("stock room", room="2", monster="ogre", points=15)
    await table.referee("room set", room="2", treasure="A crown")
    room = await table.referee("stock room", room="1", monster="orc", points=11)
    await table.referee.press(room, "Reveal")
    await table.referee.press(room, "Start fight")
    await table.referee("morale", who="orcs", score=2)
    panel = await panel_now(table)
    assert re.search("1 ogre and 3 orcs could be here in [2-8] rounds", panel.text)
    assert "**1 ogre**" in await table.referee.choose(panel, "Reinforcements")
    assert [each.standing for each in current_fight(table.game()).in_sight] == [1, 3]
    assert "Loot" not in (await table.referee("fight end")).buttons
    assert situation_of(table.game()).visit.room == "1"


async def test_forget_me_reaches_last_rounds_attempts(table):
    await table.player("turn", undead="zombie", count=3, level=4, cleric="Ælfgifu")
    await table.referee("fight round")
    asked = await table.player("campaign forget-me")
    await table.player.press(asked, asked.buttons[0])
    assert not any("Ælfgifu" in each for each in table.snapshot().values())


async def test_each_blow_has_its_own_save_whichever_creature_dies_before_apply(table, odo):
    panel, _ = await face(table, "ghoul", 3)
    table.dice.queue(20, 1, 20, 1, 1, sides=20)
    rolled = await table.referee.press(panel, "Monsters attack")
    table.dice.queue(1, 1)
    await table.referee("fight hit", damage=8, which=1)
    await table.referee.press(rolled, "Apply")
    assert "paralysed" in await table.player("character list")


async def test_no_blow_falls_on_one_who_has_fallen_since_it_was_rolled(table, odo):
    panel, _ = await face(table, "ogre", 1)
    table.dice.queue(20)
    rolled = await table.referee.press(panel, "Monsters attack")
    await table.referee("fight set", group="Odo", condition="hold person")
    await table.referee.press(rolled, "Apply")
    assert left(table) == 20


async def test_a_party_that_runs_is_offered_no_loot(table, odo):
    await table.referee("stock room", room="1", monster="zombie", points=11)
    room = await table.referee("room set", room="1", treasure="500 gp")
    await table.referee.press(room, "Reveal")
    await table.referee.choose((await table.referee.press(room, "Start fight")).earlier[0], "Flee")
    assert panel_of(table.game(), stored_fight(table.game())).unlooted == ()
    assert "3 zombies" in await table.referee("room show", room="1")


async def test_the_helpless_are_taken_captive_when_the_fight_ends(table, odo):
    await face(table, "orc", 3)
    await table.referee("fight set", group="orcs", condition="asleep")
    assert "3 orcs captured" in await table.referee.press(await table.referee("fight end"), "Reveal")
    assert overcome_so_far(table.game()).experience == 30


@pytest.mark.parametrize(
    ("typed", "wounds"), [("7 fire damage", 0), ("7 cold", 7), ("7 hp", 7), ("1d1+6 lightning", 7)]
)
async def test_damage_can_say_its_kind_and_fire_does_nothing_to_the_fire_proof(table, typed, wounds):
    await table.referee.press(
        await table.referee("fight add", monster="fire giant", count=2), "Damage", damage=typed
    )
    assert foes(table).members[0].wounds == wounds


@pytest.mark.parametrize(
    ("count", "description", "words", "struck"),
    [
        (1, "a pale count", "a pale count", "A pale count hits"),
        (3, "pale figures", "1 of the pale figures", "The pale figures hit"),
    ],
)
async def test_a_description_reads_as_english_and_hides_the_kind(
    table, odo, count, description, words, struck
):
    await face(table, "zombie", count, description=description)
    assert f"> {struck} Odo for" in await monsters_attack(table, 20, 1, 1)
    await table.player("attack", roll=20, damage="9")
    await (next_round(table) if count > 1 else table.player("status"))
    assert f"{words} killed" in table.seen_by(table.player)
    assert "zombie" not in table.seen_by(table.player)

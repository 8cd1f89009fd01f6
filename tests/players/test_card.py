"""The party's card: what it shows, who may press it, and what stays the referee's."""

from bot.play.dungeon.events import WaySeen
from bot.play.dungeon.scene import ExitSeen
from bot.play.fight.state import current_fight
from bot.play.party.lights import burning_lights
from bot.play.situation.place import party_of, situation_of
from bot.rules import Coord
from bot.rules.dungeon.rooms import Cache, Trap
from bot.rules.treasure.hoards import Hoard
from cogs.dungeon.events import ways_out
from tests.dungeon.support import cellar, change, key_of, visit_of
from tests.party.support import give_character, roster
from tests.players.support import card, gold, in_the_cellar, lead, meet, move, put
from tests.world.scenes import HERE, add_lair, place_party

PIT = Trap("a pit", "", "The floor tips under {who}", "1d6", "stone")
HOARD = Hoard(gold=90, value=90)


async def test_one_press_at_the_start_hands_the_moves_to_the_players(fresh_table):
    table = fresh_table
    started = await table.referee("campaign start")
    assert (await table.player.press(started, "Let the players lead")).private
    assert not table.game().reveals_at_once
    await table.referee.press(started, "Let the players lead")
    await table.referee.press(started, "Create a world")
    assert {"Enter the dungeon", "Shop", "Inn", "Referee"} <= set(card(table).buttons)
    assert len(card(table).attachments) == 1


async def test_a_new_world_offers_it_too_and_the_card_comes_at_once(table):
    panel = await table.referee("world create")
    assert "Enter the dungeon" not in card(table).moves
    await table.referee.press(panel, "Let the players lead")
    await move(table, "Enter the dungeon")
    assert visit_of(table).level == 1


async def test_by_hand_there_is_no_card_and_players_move_nothing(table):
    await table.referee("dungeon import", file=cellar())
    before = len(table.posted())
    step = await table.referee("dungeon enter")
    await table.referee.press(step, "Search")
    assert len(table.posted()) == before
    assert (await table.player("status")).moves == []


async def test_a_new_room_is_a_new_message_with_the_map_and_names_who_pressed(inside):
    first = card(inside)
    said = await move(inside, "East door")
    assert (visit_of(inside).room, said.private, len(said.attachments)) == ("2", False, 1)
    assert said.message.id != first.message.id
    assert "Puddle 2." in said
    assert f"{inside.player.actor.name}: East door" in said


async def test_a_slight_move_rewrites_the_card_and_a_find_stays_in_the_channel(inside):
    count = len(inside.posted())
    await move(inside, "Listen")
    assert len(inside.posted()) == count
    await change(inside, "1", hoard=HOARD)
    await inside.referee.press(await inside.referee("status"), "Post the party's card")
    await move(inside, "Loot")
    await move(inside, "Listen")
    assert gold(inside) == 90
    assert "90 gp" in inside.posted()[-2]


async def test_the_secrets_of_a_move_are_behind_referee(inside):
    await change(inside, "2", trap=PIT, note="The key is in the ashes")
    said = await move(inside, "East door")
    assert "referee" in await inside.player.press(said, "Referee")
    secret = await inside.referee.press(said, "Referee")
    assert secret.private
    assert "a pit" in secret
    assert not any(
        words in inside.seen_by(inside.player) for words in ("a pit", "ashes", "to room", "Room 2")
    )


async def test_a_referees_own_press_is_told_at_once_and_their_panel_follows(inside):
    panel = await inside.referee.choose(await inside.referee("status"), "to room 2")
    assert (panel.private, "Reveal" in panel.moves) == (True, False)
    assert "Puddle 2." in card(inside)
    await move(inside, "West door (the way back)")
    assert visit_of(inside).room == "1"


async def test_a_player_is_pointed_to_the_card_from_a_referees_command(inside):
    assert "/status" in await inside.player.is_refused("travel", to="north")


async def test_an_onlooker_is_offered_a_character_and_moves_nothing(inside):
    stranger, before = await inside.add_person("Ann"), inside.snapshot()
    asked = await move(inside, "East door", by=stranger)
    assert (asked.private, asked.buttons, inside.snapshot()) == (True, ["Roll a character"], before)
    room = card(inside)
    await stranger.press(asked, "Roll a character")
    await stranger.press(room, "East door")
    assert visit_of(inside).room == "2"


async def test_with_sheets_on_paper_anyone_may_press_and_a_fight_is_told(table):
    await table.referee("dungeon import", file=cellar())
    await put(table, "1", "orc", 3)
    await lead(table)
    await table.referee("dungeon enter")
    said = await move(table, "Fight")
    assert [each.standing for each in current_fight(table.game()).in_sight] == [3]
    assert "3 orcs" in said


async def test_the_next_torch_is_lit_unasked_and_with_none_the_party_is_asked(inside):
    for _ in range(7):
        inside.dice.by_sides[6].clear()
        inside.dice.queue(1, 1, sides=6)
        await move(inside, "Rest")
    assert (sum(each.turns for each in burning_lights(inside.game())), visit_of(inside).turns) == (5, 7)
    await inside.referee("character set", name="Odo", hp=20)
    async with inside.arranging() as game:
        game.write("lights", None)
        game.write(f"character/{roster(inside)['Odo'].id}", None)
    await give_character(inside.player, "Tom")
    asked = await inside.player.press(await inside.player("status"), "East door")
    assert (asked.private, asked.buttons, visit_of(inside).room) == (True, ["Go on in the dark"], "1")
    await inside.player.press(asked, "Go on in the dark")
    assert visit_of(inside).room == "2"


async def test_hidden_treasure_is_offered_only_once_found(inside):
    await change(inside, "2", hoard=HOARD, cache=Cache("hidden", "under a flagstone"))
    assert "Loot" not in (await move(inside, "East door")).moves
    await move(inside, "Search", 1)
    await move(inside, "Loot")
    assert gold(inside) == 90


async def test_treasure_in_the_referees_words_is_taken_and_left_to_them_to_tell(inside):
    await change(inside, "2", prize="The crown of the eel king")
    await move(inside, "East door")
    await move(inside, "Loot")
    assert not key_of(inside)["2"].has_treasure
    assert "eel king" not in inside.seen_by(inside.player)


async def test_monsters_in_hiding_show_nothing_until_the_party_lingers(inside):
    said = await meet(inside, "orc", 3, hidden=("orc",), hoard=HOARD)
    assert ("orcs" in said, {"Fight", "Talk", "Flee"} & set(said.moves)) == (False, set())
    said = await move(inside, "Loot")
    assert ("3 orcs" in said.verdict, gold(inside), "Fight" in said.buttons) == (True, 0, True)


async def test_monsters_bar_every_move_but_those_that_deal_with_them(inside):
    said = await meet(inside, "orc", 3, (2, 2), hoard=HOARD)
    assert said.moves == ["Talk", "Offer a gift", "Fight", "Flee", "Referee"]


async def test_the_last_blow_brings_the_partys_card_with_the_loot(inside):
    await meet(inside, "orc", 1, (2, 2), hoard=HOARD)
    await move(inside, "Fight", 6, 1)
    inside.dice.queue(20, sides=20)
    inside.dice.queue(6, sides=6)
    said = await move(inside, "Attack")
    assert "1 orc killed" in said
    assert said.buttons[0] == "Loot"
    assert "killed" not in await move(inside, "Loot")


async def test_the_party_flees_a_fight_once_a_round_and_ends_in_the_room_behind(inside):
    await meet(inside, "wolf", 2, (2, 2))
    await move(inside, "Fight", 6, 1)
    chased = await move(inside, "Flee", 1)
    assert current_fight(inside.game()).in_sight
    assert "Flee" not in chased.moves
    await inside.referee("fight end")
    await put(inside, "2", "zombie", 2)
    await inside.player.press(await inside.player("status"), "Flee")
    assert (current_fight(inside.game()), visit_of(inside).room) == (None, "1")
    assert "Puddle 1." in card(inside)


async def test_a_party_that_is_all_down_can_only_see_to_its_fallen(inside):
    await inside.player("character set", name="Odo", hp=0)
    assert {"Tend", "Dead", "Roll a new character"} == set(card(inside).buttons) - {"Referee"}


async def test_a_referees_private_change_by_a_press_brings_a_true_card(inside):
    await meet(inside, "orc", 3, (2, 2))
    await move(inside, "Fight", 6, 1)
    inside.dice.queue(1, 1)  # their morale holds
    await inside.referee.press(
        await inside.referee.press(await inside.referee("status"), "Run the fight"), "Kill one"
    )
    assert "**2 orcs**" in card(inside)


async def test_a_dungeon_on_no_map_can_be_left_and_entered_again(inside):
    await move(inside, "East door")
    await move(inside, "Leave the dungeon")
    assert visit_of(inside) is None
    await move(inside, "Enter the dungeon")
    await move(inside, "Leave the dungeon")
    await move(inside, "Go home")
    assert situation_of(inside.game()).home


async def test_a_dungeon_that_the_referee_placed_is_not_offered_until_the_party_has_been_down_it(table):
    await add_lair(table, "orc", 9)
    await table.referee("party", hex=str(HERE), dungeon="The Secret Vault")
    await table.referee("party", hex=str(HERE))
    await lead(table)
    assert not [each for each in (await table.player("status")).moves if "Enter" in each or "lair" in each]
    await table.referee("dungeon enter")
    await table.referee.press(await table.referee("party", hex=str(HERE)), "Reveal")
    assert "Enter the dungeon" in (await table.player("status")).moves
    assert "Secret Vault" not in table.seen_by(table.player)


async def test_the_edge_of_an_imported_map_is_the_referees_to_rule_on(table):
    await table.referee("hex import", file=("map.csv", b"hex,terrain\n0304,woods\n0305,hills\n"))
    await table.referee("party", hex="0304")
    await lead(table)
    refused = await table.player.press(await table.player("status"), "North")
    assert (refused.private, refused.moves, str(party_of(table.game()).at)) == (True, [], "0304")


async def test_status_is_the_way_back_in_after_a_restart(inside):
    await meet(inside, "orc", 3)
    await inside.restart()
    status = await inside.player("status")
    assert (status.private, len(status.attachments), status.moves) == (True, 1, card(inside).moves)
    assert not (await inside.player.press(status, "Leave them")).private
    assert visit_of(inside).room == "1"


async def test_by_hand_a_players_status_has_only_the_monsters_that_were_revealed(table):
    await table.referee("dungeon import", file=cellar())
    await put(table, "1", "orc", 3)
    step = await table.referee("dungeon enter")
    assert "orcs" not in await table.player("status")
    await table.referee.press(step, "Reveal")
    assert "3 orcs" in await table.player("status")


async def test_a_side_thread_is_not_sent_the_card(inside):
    await move(inside, "East door")
    thread = await inside.add_thread("chatter")
    assert "Search" not in (await inside.player("roll", dice="d6", where=thread)).moves


async def test_a_newcomer_in_town_brings_no_new_card(table):
    await table.player("character roll")
    await table.referee.press(await table.referee("world create"), "Let the players lead")
    assert "Enter the dungeon" not in (await (await table.add_person("Ann"))("character roll")).moves


async def test_to_attack_those_who_are_met_starts_the_fight(table):
    await in_the_cellar(table)
    await meet(table, "orc", 3)
    await table.player("attack")
    fight = current_fight(table.game())
    assert (fight.in_sight[0].creature.name, bool(fight.melee)) == ("orc", True)


async def test_treasure_dropped_in_flight_comes_out_of_the_haul_once(table):
    await in_the_cellar(table)
    await table.referee("haul", add="400 gp")
    await meet(table, "wolf", 1)
    await move(table, "Fight", 6, 1)
    chased = await move(table, "Flee", 1)
    assert "Drop food" not in chased.moves, "it has none"
    await table.player.press(chased, "Drop treasure")
    await table.player.press(chased, "Drop treasure")
    assert gold(table) == 300


async def test_a_lost_party_is_offered_the_ways_that_its_own_map_allows(table):
    await add_lair(table, "orc", 9)
    await table.referee("hex set", hex="0305", terrain="water")
    await table.referee("party", hex=str(HERE))
    await place_party(table, at=HERE, believed=Coord(7, 7))
    await lead(table)
    assert "South" in (await table.player("status")).moves


async def test_those_recorded_as_killed_are_owed_no_last_blow(table):
    await in_the_cellar(table)
    await meet(table, "orc", 3)
    panel = await table.referee("status")
    await move(table, "Fight", 1, 6)
    await table.referee.press(panel, "Record result", killed="all")
    assert "Search" in (await table.player("status")).moves


def test_a_sign_names_the_door_as_its_button_does():
    door = WaySeen(opening="door")
    exits = [
        ExitSeen(door, came_by, False, sign, came_by, False)
        for came_by, sign in ((True, ""), (False, ""), (False, "bones"))
    ]
    assert "By door 2: bones." in ways_out(exits)
    assert "By the door: bones." in ways_out(exits[::2])

"""Four players lead, and the referee types nothing and presses little."""

import pytest
from msgspec.structs import replace

from bot.play.atlas.dungeons import DUNGEONS, ROOMS
from bot.play.fight.state import current_fight
from bot.play.situation.place import party_of, situation_of
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.dungeon.rooms import Trap
from bot.rules.party.things import Thing
from bot.rules.treasure.hoards import Hoard
from tests.dungeon.support import key_of, visit_of
from tests.party.support import give_character, roster
from tests.players.support import card, gold, lead, move

PIT = Trap("a pit", "", "The floor tips under {who}", "1d6", "stone")
_MOST_PRESSES = 120


@pytest.fixture
async def players(table):
    players = [table.player, *[await table.add_person(name) for name in ("Ann", "Bo", "Cy")]]
    for player, name in zip(players, ("Odo", "Ada", "Tom", "Wat"), strict=True):
        await give_character(
            player, name, "fighter", "sword", "plate mail", Thing("torch", count=3), hit_points=40
        )
    return players


async def fight_it_out(table, players):
    """Each player attacks, and the referee plays the round. Gives the referee's presses."""
    presses, panel = 0, None
    while current_fight(table.game()):
        for player in players:
            if current_fight(table.game()) and "Attack" in card(table).moves:
                await move(table, "Attack", by=player)
        if not any(each in card(table).moves for each in ("Loot", "Passage")):
            presses += 1 + (panel is None)
            panel = panel or await table.referee.press(card(table), "Referee")
            panel = await table.referee.press(panel, "Play the round")
    return presses


async def test_ten_rooms_with_a_parley_a_trap_a_fight_and_loot(table, players):
    key = "\n".join(f"{number}. Room {number}. Bare walls." for number in range(1, 11))
    await table.referee("dungeon import", file=("halls.txt", key.encode()))
    name = table.game().all(DUNGEONS.at())[0].name
    async with table.arranging() as game:
        rooms = key_of(table, dungeon=name)
        orc, hobgoblin = (game.bestiary[each].hit_dice[0] for each in ("orc", "hobgoblin"))
        game.save(ROOMS, replace(rooms["3"], groups=(RoomGroup("orc", 4, orc),)))
        game.save(ROOMS, replace(rooms["5"], trap=PIT))
        game.save(
            ROOMS,
            replace(
                rooms["8"], groups=(RoomGroup("hobgoblin", 5, hobgoblin),), hoard=Hoard(gold=300, value=300)
            ),
        )
    await lead(table)
    await table.referee("dungeon enter")
    referees, made = 0, []
    for turn in range(_MOST_PRESSES):
        here, room = card(table), visit_of(table).room
        if room == "10":
            break
        wanted = ("Talk", "Passage") if room == "3" else ("Fight",) if room == "8" else ()
        label = next(
            each for each in (*wanted, "Loot", "Leave them", "Fight", "Passage") if each in here.buttons
        )
        # Orcs that are friendly, a trap that springs, and no wanderers.
        table.dice.by_sides.clear()
        table.dice.queue(*(6, 6) if label == "Talk" else () if label == "Fight" else (1,) * 2, sides=6)
        made.append(label)
        await move(table, label, by=players[turn % 4])
        referees += await fight_it_out(table, players)
    assert len(visit_of(table).entered) == 10
    assert {"Talk", "Fight", "Loot"} <= set(made)
    assert any("The floor tips" in each for each in table.posted())
    assert (gold(table), key_of(table, dungeon=name)["3"].head_count) == (300, 4)
    assert referees <= 12


async def test_six_hexes_and_home_again(table, players):
    await table.referee.press(await table.referee("world create"), "Let the players lead")
    await table.referee("haul", add="400 gp")
    home, hexes = party_of(table.game()).at, set()
    for turn in range(_MOST_PRESSES):
        here = card(table)
        hexes.add(party_of(table.game()).at)
        if situation_of(table.game()).home:
            break
        is_far = len(hexes - {home}) >= 6
        ways = [each for each in ("South", "South-east", "North-east") if each in here.choices]
        back = [each for each in here.choices if each.startswith("Back to")][:1]
        is_home = is_far and party_of(table.game()).at == home
        label = next(iter(["Go home"] if is_home else back if is_far else ways))
        table.dice.by_sides.clear()
        table.dice.queue(*[1] * 20, sides=20)  # no encounter
        await move(table, label, by=players[turn % 4])
    assert (party_of(table.game()).at, len(hexes) >= 7) == (home, True)
    assert [each.gold for each in roster(table).values()] == [100] * 4

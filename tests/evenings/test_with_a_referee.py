"""An evening that the players lead in a referee's own dungeon, and one of the four procedures alone."""

import shutil
from pathlib import Path

from msgspec.structs import replace

from bot.engine.cards import present_card
from bot.play.party import living, roster_of, save_character
from bot.play.situation import today
from tests.evenings.support import Evening
from tests.simulated.players import Screen

SALT_PANS = """# The Salt Pans (level 1)
1. Gate. Brine drips from the lintel. Door to 2.
2. Store. Sacks have burst along one wall. 3 kobolds. 40 gp. Doors to 3 and 4.
3. Boiling house. A cold iron pan fills the floor.
4. Loft. Rakes hang from the beams. 4 goblins. 120 gp. Door to 5.
5. Counting room. A ledger lies open on a stool. 60 gp.
"""
ONWARD = ("Tend", "Loot", "Fight", "Force", r"Door( [0-9])?$", "Back to an", "Go home", "Leave the dungeon")
RELEASE_2S_MOVES = {
    *("Reroll", "Reveal", "Start fight", "Evade", "Record result", "Show lair", "Next room", "What else?"),
    *("Turn again", "Next round", "A round was skipped", "Referee"),
}
RELEASE_2 = Path(__file__).parents[1] / "released/release_2"


async def test_a_referee_types_three_commands_and_four_players_make_most_of_the_presses(fresh_table):
    table, referee = fresh_table, fresh_table.referee
    players = [table.player, *[await table.add_person(name) for name in ("Bram", "Dara", "Finn")]]
    evening = Evening(table, *players)
    start = await evening.type(referee, "campaign start")
    await evening.press(referee, "B/X", await evening.type(referee, "campaign settings"))
    await evening.press(referee, "Let the players lead", start)
    for player in players:
        await evening.press(player, "Roll a character", start)
    async with table.arranging() as game:  # they charge at everything, and must live to see the end
        for each in living(game):
            save_character(game, replace(each, hit_points=40))
    key = await evening.type(referee, "dungeon import", file=("pans.md", SALT_PANS.encode()))
    await evening.press(referee, "Enter the dungeon", key)

    panel = None
    for turn in range(100):
        card = Screen(evening.card.text, evening.card.moves)
        if "comes home" in card:
            break
        if evening.is_fighting:
            await evening.fight_a_round()
            if evening.is_fighting or "yet to strike" in evening.card:
                panel = panel or await evening.press(referee, "Referee")
                if "Run the fight" in panel.buttons:
                    panel = await evening.press(referee, "Run the fight", panel)
                panel = await evening.press(referee, "Play the round", panel)
            continue
        panel = None
        await evening.press(players[turn % 4], card.find(*ONWARD))
    assert {"Fight", "Play the round", "Loot", "Go home"} <= set(evening.labels)
    assert "treasure worth 40 gp" in evening.told
    assert all(each.experience for each in living(table.game()))
    assert table.game().chosen_settings["classes"] == "bx"
    assert evening.typed == {referee: 3}
    assert evening.pressed[referee] * 3 < evening.pressed.total()


async def test_a_campaign_of_release_2_on_paper_meets_nothing_that_it_did_not_ask_for(fresh_table):
    table, referee, player = fresh_table, fresh_table.referee, fresh_table.player
    table.database = shutil.copy(RELEASE_2 / "on_paper.sqlite", table.database.with_name("old.db"))
    await table.restart()
    heard = []
    turned = await player.press(await player("turn", undead="ghoul", level=3, count=7), "New fight")
    for _ in range(3):
        met = await referee("encounter", hex="0304", force=True)
        room = await referee("stock room", level=1, monster="any")
        heard += [met, await referee.press(met, "Reveal"), room, await referee.press(room, "Reveal")]
        heard += [await referee("morale", who="orcs"), await player("morale", who="Tom"), turned]
        turned = await player("turn", undead="wight", level=3, count=2)
    assert all(said.verdict.startswith("**") and not said.earlier for said in heard), "nothing is asked"
    assert {move for said in heard for move in said.moves} <= RELEASE_2S_MOVES
    game = table.game()
    assert (roster_of(game), game.chosen_settings, today(game), present_card(game)) == ([], {}, 0, None)

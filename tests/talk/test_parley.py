"""Talk, gifts, tolls and Leave them. A reaction of 7 is uncertain, and adds nothing to the next roll."""

from itertools import pairwise

import pytest

from bot.play.atlas.documents import KNOWN_HEXES, KNOWN_LAIRS
from bot.play.atlas.maps import level_chart
from bot.play.party.supplies import food_of
from bot.play.situation.place import party_of, situation_of
from bot.play.talk import facing_now, regard_of
from bot.rules.colour.stories import WANTS
from bot.rules.dungeon.rooms import Cache, Trap
from bot.rules.party.things import Thing
from bot.rules.treasure.hoards import Hoard
from tests.dungeon.support import cellar, change, key_of, visit_of
from tests.party.support import give_character, roster
from tests.players.support import card, gold, in_the_cellar, meet, move, put
from tests.world.scenes import HERE, add_lair

PIT = Trap("a pit", "", "The floor tips under {who}", "1d6", "stone")
FRIENDLY, UNCERTAIN, HOSTILE, ATTACKS = (6, 6), (3, 4), (2, 2), (1, 1)


@pytest.fixture
async def inside(table):
    await in_the_cellar(table, gold=50)
    return table


def regard(table):
    return regard_of(table.game(), facing_now(table.game()))


async def come_again(table):
    """Leave room 2, and walk back in with no surprise and no wanderers."""
    back = "Leave them" if "Leave them" in card(table).moves else "West door (the way back)"
    table.dice.queue(1, sides=6)
    await move(table, back)
    table.dice.by_sides.clear()
    table.dice.queue(*[5] * 5, sides=6)
    said = await move(table, "East door (the way back)")
    table.dice.by_sides.clear()
    return said


@pytest.mark.parametrize(
    ("roll", "offered"),
    [
        (FRIENDLY, {"East door", "West door (the way back)", "Fight", "Listen", "Leave the dungeon"}),
        (UNCERTAIN, {"Offer a gift", "Fight", "Leave them"}),
        (HOSTILE, {"Pay 15 gp", "Offer a gift", "Fight", "Flee"}),
        (ATTACKS, {"Offer a gift", "Fight", "Flee"}),
    ],
)
async def test_what_each_answer_leaves_the_party(inside, roll, offered):
    await meet(inside, "orc", 3, hoard=Hoard(gold=9, value=9))
    assert set((await move(inside, "Talk", *roll)).moves) - {"Referee"} == offered


async def test_the_speakers_charisma_counts(table):
    await in_the_cellar(table, abilities=(10, 10, 10, 10, 10, 18))
    await meet(table, "orc", 3)
    said = await move(table, "Talk", *UNCERTAIN)
    assert regard(table).lets_by
    assert "Odo speaks" in said


async def test_an_attitude_is_rolled_once_and_talk_is_once_a_trip(inside):
    await meet(inside, "orc", 3)
    await move(inside, "Talk", *UNCERTAIN)
    assert "Talk" not in (await come_again(inside)).moves
    assert regard(inside).stance == "uncertain"
    await move(inside, "Leave them")
    inside.dice.queue(*[1] * 3, sides=6)  # no wanderers
    await move(inside, "Leave the dungeon")
    await move(inside, "Go home")
    await move(inside, "Enter the dungeon")
    inside.dice.by_sides.clear()
    assert "Talk" in (await move(inside, "East door (explored)", 6, 6, 1, 1)).moves


async def test_the_friendly_let_the_party_by_again_with_no_more_talk(inside):
    await meet(inside, "orc", 3)
    await move(inside, "Talk", *FRIENDLY)
    assert "East door" in (await come_again(inside)).moves


@pytest.mark.parametrize(("haul", "left", "purse"), [(0, 0, 35), (10, 0, 45), (40, 25, 50)])
async def test_a_toll_comes_from_the_haul_and_then_from_the_pressers_purse(inside, haul, left, purse):
    if haul:
        await inside.referee("haul", add=f"{haul} gp")
    await meet(inside, "orc", 3)
    await move(inside, "Talk", *HOSTILE)
    await move(inside, "Pay 15 gp")
    assert (gold(inside), roster(inside)["Odo"].gold, regard(inside).lets_by) == (left, purse, True)


async def test_a_toll_that_cannot_be_made_up_takes_nothing(inside):
    await give_character(ann := await inside.add_person("Ann"), "Ada", gold=2)
    await inside.referee("haul", add="10 gp")
    await meet(inside, "orc", 3)
    await move(inside, "Talk", *HOSTILE)
    before = inside.snapshot()
    assert (await move(inside, "Pay 15 gp", by=ann)).private
    assert inside.snapshot() == before


async def test_a_typed_in_character_pays_on_paper(inside):
    await (ann := await inside.add_person("Ann"))("character add", name="Ada", hp=5)
    await inside.player.press(await inside.player("status"), "Listen")
    await meet(inside, "orc", 3)
    await move(inside, "Talk", *HOSTILE)
    assert "own sheets" in await move(inside, "Pay 15 gp", by=ann)
    assert (roster(inside)["Odo"].gold, regard(inside).lets_by) == (50, True)


async def test_a_gift_buys_one_more_roll_and_adds_to_it(inside):
    await meet(inside, "orc", 4)
    await move(inside, "Talk", *UNCERTAIN)
    asked = await move(inside, "Offer a gift")
    assert (asked.private, asked.buttons) == (True, ["5 gp", "12 gp"]), "it has no food"
    inside.dice.queue(3, 3)
    await inside.player.press(asked, "12 gp")
    assert (roster(inside)["Odo"].gold, regard(inside).lets_by) == (38, True)


async def test_beasts_do_not_talk_and_take_only_food(table):
    await give_character(table.player, "Ada", "fighter", Thing("rations", count=9))
    await in_the_cellar(table)
    assert "Talk" not in (await meet(table, "wolf", 2)).moves
    asked = await move(table, "Offer a gift")
    assert asked.buttons == ["A day's food"]
    table.dice.queue(3, 3)
    await table.player.press(asked, "A day's food")
    assert (food_of(table.game()).rations, regard(table).lets_by) == (7, True)


async def test_the_mindless_can_only_be_fought_fled_or_slipped_away_from(inside):
    assert (await meet(inside, "skeleton", 3, None)).moves == ["Fight", "Flee", "Referee"]
    await inside.referee.undo()
    assert (await meet(inside, "skeleton", 3, None, unnoticed=True)).moves == [
        "Fight",
        "Leave them",
        "Referee",
    ]


async def test_blood_is_remembered_by_the_whole_room_and_a_corrected_kill_is_not(inside):
    await meet(inside, "orc", 3)
    await move(inside, "Talk", *FRIENDLY)
    await move(inside, "Fight", 6, 1)
    inside.dice.queue(1, 1)  # their morale holds
    panel = await inside.referee("fight hit", group="orcs", kills=1)
    ended = await inside.referee("fight end")
    assert (regard(inside).stance, regard(inside).lets_by) == ("hostile", False), (panel, ended)
    await inside.referee.undo()
    await inside.referee.undo()
    await inside.referee("fight end")
    assert regard(inside).lets_by


async def test_the_referee_overrules_and_talk_then_rolls_nothing(inside):
    await meet(inside, "orc", 3)
    said = await move(inside, "Talk", *ATTACKS)
    asked = await inside.referee.press(await inside.referee.press(said, "Referee"), "Overrule the reaction")
    await inside.referee.press(asked, "Friendly")
    inside.dice.queue(1, 1)
    await inside.player.press(card(inside), "Talk")
    assert (regard(inside).lets_by, list(inside.dice.faces)) == (True, [1, 1])


async def test_what_they_tell_of_a_trap_is_true_goes_on_the_map_and_saves_the_party(inside):
    await change(inside, "3", trap=PIT)
    await meet(inside, "orc", 3)
    said = await move(inside, "Talk", *FRIENDLY)
    assert ("a pit" in said, "east door" in said, len(said.attachments)) == (True, True, 1)
    marked = [each.space for each in level_chart(inside.game(), visit_of(inside).floor).rooms if each.trap]
    assert marked == [key_of(inside)["3"].space]
    assert "a pit" in await inside.referee.press(await inside.referee("room enter", room="3"), "Reveal")


async def test_a_hoard_that_is_told_of_needs_no_search(inside):
    await change(inside, "1", hoard=Hoard(gold=70, value=70), cache=Cache("hidden", "under a flagstone"))
    await meet(inside, "orc", 3)
    assert "under a flagstone" in await move(inside, "Talk", *FRIENDLY)
    await move(inside, "West door (the way back)")
    await move(inside, "Loot")
    assert gold(inside) == 70


async def test_they_tell_nothing_of_a_locked_room_or_of_one_behind_a_secret_door(inside):
    await change(inside, "3", trap=PIT, locked=True)
    await change(inside, "4", trap=PIT)
    await meet(inside, "orc", 3)
    assert "a pit" not in await move(inside, "Talk", *FRIENDLY)


async def test_outdoors_they_put_a_real_lair_on_the_map(table):
    trolls = await add_lair(table, "troll", 4, hoard=Hoard(gold=900, value=900))
    await table.referee("party", hex=str(HERE))
    met = await table.referee("encounter", monster="orc")
    table.dice.queue(*FRIENDLY)
    await table.referee.press(await table.referee.press(met, "Overrule the reaction"), "Friendly")
    spoken = await table.referee.press(met, "Talk")
    assert (spoken.private, "4 trolls" in spoken) == (True, True)
    assert not table.game().get(KNOWN_LAIRS.at(HERE, trolls.plot))
    assert "troll" not in table.seen_by(table.player)
    assert "4 trolls" in await table.referee.press(spoken, "Reveal")
    assert table.game().get(KNOWN_LAIRS.at(HERE, trolls.plot)).label == "Trolls"
    assert table.game().get(KNOWN_HEXES.at(HERE))


async def test_a_lair_keeps_its_attitude_from_one_meeting_to_the_next(table):
    await add_lair(table, "orc", 40)
    await table.referee("party", hex=str(HERE))
    moods = {
        (await table.referee("encounter", monster="orc")).verdict.partition("away: ")[2].partition(".")[0]
        for _ in range(8)
    }
    assert len(moods) == 1
    assert f"party: {moods.pop()}" in await table.referee("lair show")


async def test_talk_needs_no_party_and_no_map(table):
    met = await table.referee("encounter", monster="orc", terrain="woods")
    assert "Leave them" not in met.moves
    table.dice.queue(*FRIENDLY)
    assert (await table.referee.press(met, "Talk")).verdict.startswith("**The orc")
    assert "had their say" in await table.referee.press(met, "Talk")
    assert (situation_of(table.game()).meeting, party_of(table.game()).at) == (None, None)


async def test_by_hand_an_old_panel_cannot_talk_to_those_left_behind(table):
    await table.referee("dungeon import", file=cellar())
    await put(table, "1", "orc", 3)
    step = await table.referee("dungeon enter")
    await table.referee("room enter", room="3")
    before = table.snapshot()
    assert "over" in await table.referee.press(step, "Talk")
    assert table.snapshot() == before


async def test_what_they_want_fits_their_mood_and_is_not_what_the_last_wanted(table, book):
    tempers, met = {row.want: row.mood for row in book[WANTS["humanoids"]]}, []
    for number in range(40):
        asked = await table.referee("room enter", room=str(number * 2 + 1), monster="orc")
        await table.referee.press(asked, "Stock it and go in")
        meeting = situation_of(table.game()).meeting
        met.append((meeting.reaction.mood.hostile, meeting.story.want))
    assert {hostile for hostile, _ in met} == {True, False}
    assert all(tempers[want] != ("mild" if hostile else "hostile") for hostile, want in met)
    assert all(one[1] != other[1] for one, other in pairwise(met))

"""Several people press one card, or an old one."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.engine.journal import Press
from tests.dungeon.support import key_of, visit_of
from tests.party.support import give_character
from tests.players.support import card, in_the_cellar, meet, move


@pytest.fixture
async def ann(table):
    await give_character(ann := await table.add_person("Ann"), "Ada")
    await in_the_cellar(table)
    return ann


async def at_the_same_moment(table, presses):
    """Each person's press on the newest card, straight to the engine. SimCord takes one at a time."""
    ids = {each["label"]: each["custom_id"] for each in card(table).components if "label" in each}
    caller = table.game().caller
    return await asyncio.gather(
        *(
            table.env.bot.engine.perform(
                replace(caller, id=table.env.backend.snowflake(), user=person.id), press_of(ids[label])
            )
            for person, label in presses.items()
        )
    )


def press_of(custom_id):
    _, entry, part, _, index = custom_id.split(":")
    return Press(int(entry), part, int(index))


async def test_two_exits_pressed_at_the_same_moment_move_the_party_once(table, ann):
    await move(table, "Search", 1, 1)  # which finds the secret door
    answers = await at_the_same_moment(table, {table.player: "East door", ann: "North secret door"})
    assert sorted(each.private for each in answers) == [False, True]
    assert [each.label for each in visit_of(table).entered] == ["1", visit_of(table).room]
    assert all(f"Puddle {visit_of(table).room}." in each.reply.text for each in answers)


async def test_two_searches_pressed_at_the_same_moment_spend_one_turn(table, ann):
    table.dice.queue(6, 1)
    await at_the_same_moment(table, {table.player: "Search", ann: "Search"})
    assert visit_of(table).turns == 1


async def test_an_old_card_does_nothing_even_when_the_party_is_back_in_its_room(table, ann):
    first = card(table)
    await move(table, "East door")
    await move(table, "West door (the way back)")
    before, count = table.snapshot(), len(table.posted())
    late = await ann.press(first, "East door")
    assert (late.private, table.snapshot(), len(table.posted())) == (True, before, count)
    table.dice.queue(1)
    await ann.press(late, "East door (the way back)")
    assert visit_of(table).room == "2"


async def test_an_answer_to_a_question_is_as_late_as_its_card(table, ann):
    await meet(table, "orc", 3)
    asked = await move(table, "Offer a gift")
    await move(table, "Leave them", by=ann)
    before = table.snapshot()
    assert (await table.player.press(asked, "5 gp")).private
    assert table.snapshot() == before


async def test_an_attack_on_a_fight_that_is_over_is_answered_with_the_partys_card(table, ann):
    await meet(table, "orc", 1, (2, 2))
    fighting = await move(table, "Fight", 6, 1)
    await table.referee.press(await table.referee("fight hit", group="orc", kills=1), "Reveal")
    before, count = table.snapshot(), len(table.posted())
    late = await ann.press(fighting, "Attack")
    assert (late.private, table.snapshot(), len(table.posted())) == (True, before, count)
    await ann.press(late, "West door (the way back)")
    assert visit_of(table).room == "1"


async def test_a_card_is_dead_once_the_referee_has_changed_what_it_offers(table, ann):
    here = card(table)
    changed = await table.referee("room set", room="1", monster="3 orcs")
    early = await ann.press(here, "East door")
    assert (visit_of(table).room, early.private, early.moves) == ("1", True, [])
    assert "orc" not in f"{await ann('status')} {table.seen_by(ann)}".replace("torch", "")
    await table.referee.press(changed, "Reveal")
    late = await ann.press(here, "East door")
    assert (visit_of(table).room, late.private, "Fight" in late.buttons) == ("1", True, True)


async def test_a_card_is_dead_once_the_referee_takes_the_moves_back(table, ann):
    await table.referee("campaign settings", option="reveal", value="by-hand")
    refused = await move(table, "East door")
    assert (visit_of(table).room, refused.private, refused.moves) == ("1", True, [])


async def test_only_the_referee_undoes_a_move_and_the_card_comes_back(table, ann):
    before = table.snapshot()
    undone = await move(table, "East door", by=ann)
    assert "Only a referee" in await ann.is_refused("undo")
    await table.referee.undo()
    assert (table.snapshot(), key_of(table)["2"].entered) == (before, False)
    assert "Puddle 1." in card(table)
    assert (await ann.press(undone, "Search")).private
    await move(table, "East door", by=ann)
    assert visit_of(table).room == "2"

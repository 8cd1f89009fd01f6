"""The first choice, and what is offered after it, with no browser."""

import pytest

from bot.play.situation import fight_in_sight
from bot.practice.sitting import Viewer, open_sitting
from bot.practice.tour import FIRST_TRIP, SUGGESTED, game_of
from bot.practice.typed_commands import Mistake
from tests.support.dice import Script


def seats(sitting):
    _, people, channels = sitting.server
    return [Viewer(person, channels[0]) for person in people]


def buttons(sitting, viewer):
    """The labels and ids of the buttons on the newest message that has any, and that message."""
    post = next(each for each in reversed(sitting.seen_by(viewer)) if each.components)
    items = (item for row in post.components for item in row["components"])
    return {item["label"]: item["custom_id"] for item in items if "label" in item}, post


async def press(sitting, viewer, label):
    ids, post = buttons(sitting, viewer)
    await sitting.press(viewer, str(post.id), ids[label])


async def under_the_bot(sitting):
    _, cleo, *_ = seats(sitting)
    await sitting.take_shortcut(cleo.person, "Play")
    return cleo


def offered(sitting):
    guide = sitting.guide
    return [each.title for each in (*guide.choices, *guide.steps)]


@pytest.mark.parametrize("seed", range(3))
async def test_a_referee_is_in_a_fight_at_the_third_press(tmp_path, seed):
    async with open_sitting(tmp_path / "practice.db", Script(seed=seed)) as sitting:
        referee, *_ = seats(sitting)
        await sitting.take_shortcut(referee.person, "Referee")
        await press(sitting, referee, "Reveal")
        await press(sitting, referee, "Start fight")
        assert fight_in_sight(game_of(sitting.server))


@pytest.mark.parametrize("seed", range(3))
async def test_a_player_is_in_a_fight_within_five_presses(tmp_path, seed):
    async with open_sitting(tmp_path / "practice.db", Script(seed=seed)) as sitting:
        cleo = await under_the_bot(sitting)
        assert sitting.guide.advice == FIRST_TRIP
        await press(sitting, cleo, "Fill the party")
        await press(sitting, cleo, "Enter the dungeon")
        if not fight_in_sight(game_of(sitting.server)):
            await press(sitting, cleo, "Fight")
        assert fight_in_sight(game_of(sitting.server))
        assert ("All attack" in buttons(sitting, cleo)[0], sitting.guide.advice) == (True, "")


async def test_each_choice_outlasts_a_restart_and_cannot_be_made_twice(tmp_path):
    for title, is_solo, steps in [("Play", True, ()), ("Referee", False, SUGGESTED)]:
        database = tmp_path / f"{title}.db"
        async with open_sitting(database) as sitting:
            assert sitting.seen_by(seats(sitting)[0]) == []
        async with open_sitting(database) as sitting:
            assert offered(sitting) == ["Play", "Referee"]
            await sitting.take_shortcut(seats(sitting)[is_solo].person, title)
            guide = sitting.guide
        async with open_sitting(database) as sitting:
            assert sitting.guide == guide
            assert (guide.is_solo, guide.steps, guide.choices) == (is_solo, steps, ())
            with pytest.raises(Mistake, match="no longer offered"):
                await sitting.take_shortcut(seats(sitting)[0].person, "Referee")


async def test_the_guide_follows_whoever_referees(tmp_path):
    async with open_sitting(tmp_path / "practice.db", Script(seed=0)) as sitting:
        referee, cleo, *_ = seats(sitting)
        await sitting.send(cleo, "/roll dice:1d6")
        assert offered(sitting) == ["Play", "Referee"]
        await sitting.send(referee, "/campaign start")
        assert (sitting.guide.is_solo, sitting.guide.steps) == (False, SUGGESTED)
        await sitting.send(referee, "/play")
        await press(sitting, referee, "Let the bot referee")
        assert (sitting.guide.is_solo, offered(sitting)) == (True, [])
        assert sitting.guide.holder == str(referee.person.id)

        await sitting.start_afresh()
        await sitting.send(cleo, "/campaign start")
        assert (sitting.guide.is_solo, offered(sitting)) == (True, [])

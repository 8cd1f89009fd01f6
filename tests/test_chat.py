"""The path that every interaction takes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat import delivery
from bot.chat.cog import HELP_TOPICS
from bot.chat.delivery import pages
from bot.chat.rendering import folded
from bot.chat.text import plain
from bot.engine import Reply, button, menu
from bot.engine.actions import load_request
from bot.play.status import ShowStatus


def characters(node):
    own = sum(len(str(node.get(field, ""))) for field in ("name", "description", "value"))
    return own + sum(characters(child) for child in (*node.get("options", ()), *node.get("choices", ())))


def nodes(node):
    yield node
    for child in node.get("options", ()):
        yield from nodes(child)


async def test_the_command_tree_fits_discords_limits(fresh_table):
    tree = fresh_table.env.bot.tree
    for command in (command.to_dict(tree) for command in tree.get_commands()):
        assert characters(command) <= 8000
        for node in nodes(command):
            assert 1 < len(node["description"]) <= 100, node["name"]
            assert not node["description"].endswith("…"), node["name"]
            assert max(len(node.get("options", ())), len(node.get("choices", ()))) <= 25


async def test_every_help_topic_is_one_private_message(table):
    for topic in HELP_TOPICS:
        said = await table.player("help", topic=topic)
        assert said.private
        assert said.verdict == HELP_TOPICS[topic].splitlines()[0]
        assert topic == "sources" or not said.buttons
    assert "Reconstructions" in await table.player.choose(await table.player("help"), "come from")


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("ward", "turning"),
        ("undo", "undo"),
        ("/undo", "undo"),
        ("how do I go home", "haul"),
        ("rations", "travel"),
        ("secret door", "delving"),
        ("moral", "morale"),
        ("lairz", "lairs"),
    ],
)
async def test_help_finds_a_topic_by_a_command_a_wish_or_a_near_name(table, typed, topic):
    assert (await table.player("help", topic=typed)).verdict == HELP_TOPICS[topic].splitlines()[0]


def test_a_long_result_is_folded_and_loses_nothing():
    reply = folded(Reply("\n".join([*map(str, range(12)), "-# dice"])), keep_last=1)
    assert reply.text.splitlines() == [*"0123456", "11", "-# 4 more lines under **In full**", "-# dice"]
    assert load_request(reply.buttons[0].request).text.count("\n") == 12


def test_buttons_and_menus_past_the_limit_join_one_menu():
    buttons = [button(str(n), ShowStatus()) for n in range(7)]
    menus = [each for prompt in ("Go…", "Share?") for each in menu(prompt, {"a": ShowStatus()})]
    fitted = Reply("", (*buttons, *menus)).within_limits().buttons
    assert [(each.menu, each.label) for each in fitted[5:]] == [
        ("Go…", "a"),
        *[("More moves", label) for label in ("5", "6", "Share: a")],
    ]


async def test_a_form_opens_from_a_menu_and_the_same_choice_can_be_made_again(table):
    await table.referee("stock room", points=45, monster="ogre")
    said = await table.referee("dungeon enter")
    for killed in ("1", "2"):
        assert f"{killed} ogre" in await table.referee.choose(said, "Record result", killed=killed)


async def test_slow_work_is_deferred_and_its_answer_keeps_its_own_visibility(table, monkeypatch):
    monkeypatch.setattr(delivery, "_DEFER_SECONDS", 0)
    hidden = await table.referee("roll", dice="d6", label="hidden", show="referee")
    assert (await table.referee("log")).private
    await table.referee.is_refused("undo")
    assert "hidden" not in table.seen_by(table.player)
    assert "final" not in table.seen_by(table.player)
    assert not (await table.referee.press(hidden, "Reveal")).private
    assert "hidden" in table.seen_by(table.player)
    assert "Done." not in table.seen_by(table.referee)


@pytest.mark.logs_error
async def test_an_unexpected_error_is_logged_and_gets_a_private_apology(table):
    table.dice.queue(7)
    assert "Sorry" in await table.player.is_refused("roll", dice="d6")


async def test_the_thirty_first_action_in_ten_seconds_is_refused(table):
    results = [await table.player.actor.slash(table.channel, "roll", dice="d6") for _ in range(31)]
    assert [result.response.ephemeral for result in results] == [False] * 30 + [True]
    await table.wait(10)
    assert not (await table.player("roll", dice="d6")).private


@given(st.lists(st.tuples(st.sampled_from(["a", "word ", "🐉", r"\*"]), st.integers(0, 3000)), max_size=6))
def test_paging_loses_nothing(runs):
    body = "\n".join(piece * length for piece, length in runs)
    texts = pages(f"Heading\n{body}")
    assert all(len(text.encode("utf-16-le")) <= 4000 for text in texts)
    shown = [line for text in texts for line in text.split("\n")[1:] if not line.startswith("-# Page")]
    assert "".join(shown) == body.replace("\n", "")


@pytest.mark.parametrize(
    ("typed", "escaped"),
    [
        ("# Big", r"\# Big"),
        ("-# small", r"\-# small"),
        ("1. one", r"1\. one"),
        ("[a](b)", r"\[a\](b)"),
        ("2-12", "2-12"),
    ],
)
def test_users_text_is_escaped(typed, escaped):
    assert plain(typed) == escaped

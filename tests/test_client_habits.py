"""What Discord's client and portal do, which a simulator does not."""

import re

import discord
from discord import app_commands

from bot.engine.engine import Engine
from bot.play.material.catalogue import OWN_TABLES
from bot.play.status import ShowStatus
from tests.support.campaigns import play_a_little_of_everything


def options_of(table):
    commands = (each for each in table.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command))
    return [(command.qualified_name, option) for command in commands for option in command.parameters]


async def test_every_label_that_autocomplete_offers_is_read_as_its_value(table, monkeypatch):
    await play_a_little_of_everything(table)
    await table.referee("fight add", monster="orc", count=3)
    asked, labels = [], 0
    perform = Engine.perform

    async def note(engine, caller, request, progress):
        asked.append(await request() if callable(request) else request)
        return await perform(engine, caller, ShowStatus(), progress)

    monkeypatch.setattr(Engine, "perform", note)
    samples = {"string": "1", "integer": 1, "attachment": ("a.txt", b"a")}
    for command, option in options_of(table):
        if not option.autocomplete or command == "table paste":
            continue
        filled = {"option": "turning"} if option.name == "value" else {}
        choices = await table.referee.actor.autocomplete(
            table.channel, command, option.display_name, "", **filled
        )
        required = {
            each.display_name: samples[each.type.name] for each in option.command.parameters if each.required
        }
        for choice in [each for each in choices if each["name"] != each["value"]][:2]:
            for text in (choice["name"], choice["value"]):
                table.tick()
                await table.referee.actor.slash(
                    table.channel, command, **required | filled | {option.display_name: text}
                )
            assert asked[-1] == asked[-2], command
            labels += 1
    assert labels > 50


async def test_a_name_that_only_looks_like_a_label_is_kept(table):
    await table.referee("table import", file=("a.txt", b"A raven\nA wolf"), name="omens · bad")
    assert [each.name for each in table.game().all(OWN_TABLES.at())] == ["omens · bad"]


async def test_a_menu_can_send_the_same_choice_twice(table):
    await table.player("roll", dice="d6", label="luck")
    log = await table.player("log")
    for _ in range(2):
        assert "luck" in (await table.player.choose(log, "luck")).verdict


async def test_a_form_in_a_menu_can_be_had_again_after_it_is_cancelled(table):
    await table.referee("stock room", level=1, room="1", monster="orc", points=40)
    met = await table.referee("dungeon enter")
    assert (await table.referee.choose(met, "Record result", cancel=True)).buttons == ["Record result"]
    assert "Recorded" in await table.referee.choose(met, "Record result", killed="1")


async def test_mentions_and_emoji_are_printed_as_words_and_a_link_stays_one(table):
    label = f"<@{table.player.id}> <#{table.channel.id}> <:orc:12> https://example.com/a_b_c"
    said = await table.player("roll", dice="d6", label=label)
    assert said.verdict.endswith("for @Cleo #practice-table :orc: <https://example.com/a_b_c>")


async def test_commands_are_for_server_installs_only(table):
    tree = table.env.bot.tree
    assert {tuple(each.to_dict(tree)["integration_types"]) for each in tree.get_commands()} == {(0,)}


async def test_every_number_has_a_range_and_no_category_can_be_linked(table):
    for command, option in options_of(table):
        if option.type.name in ("integer", "number"):
            assert None not in (option.min_value, option.max_value), (command, option.name)
        if option.type.name == "channel":
            assert option.channel_types
            assert discord.ChannelType.category not in option.channel_types


async def test_taking_the_seat_in_a_forum_takes_one_post(fresh_table):
    table, backend = fresh_table, fresh_table.env.backend
    forum = table.env.guild.create_forum_channel("games")
    for name in ("Monday", "Friday"):
        backend.create_thread(forum.id, name, table.referee.id)
    await table.env.settle()
    monday, friday = forum.threads
    for person, post in ((table.referee, monday), (table.player, friday)):
        question = await person("stock room", level=1, where=post)
        assert question.buttons == ["Be the referee"]
        assert "Room 1" in await person.press(question, "Be the referee")
    assert "Only this campaign's referee" in await table.player("stock room", level=1, where=monday)


async def test_replies_in_a_direct_message_stay(table):
    assert not (await table.player.in_private("stock room", level=1)).private
    assert not (await table.player.in_private("roll", dice="nonsense")).private


async def test_a_command_named_in_a_reply_is_tappable_unless_it_needs_options(table):
    refusal = await table.referee("campaign import", file=("a.txt", b"1-3 Orc"))
    assert re.search(r"</campaign export:[0-9]+>", refusal.markup)
    assert "`/table import`" in refusal.markup
    typed = await table.player("roll", dice="d6", label="`/status`")
    assert "</status" not in typed.markup

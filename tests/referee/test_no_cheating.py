"""Under the bot nothing takes a player's own numbers, and only an announced look shows a secret."""

import msgspec
import pytest

from bot.chat import render
from bot.engine import Game, Refusal
from bot.engine.actions import action_for
from bot.engine.callers import Scene
from bot.engine.preparing import Submission, prepare
from bot.engine.replies import decode_record
from bot.play.status import ShowStatus
from tests.dungeon.support import change
from tests.party.support import give_character, roster
from tests.players.support import card, in_the_cellar, put
from tests.referee import support
from tests.referee.support import along, hand_over, place, press, under_the_bot
from tests.situation.test_every_action import SHIPPED, request

SECRETS = ("basilisk", "butler")
# Every field of a player's request that holds a number is here, or is one that its action `trusts`.
NOT_THEIR_OWN = {
    *(
        "fight",
        "round",
        "group",
        "groups",
        "target",
        "turn",
        "entry",
        "seen",
        "light",
        "mark",
        "at",
        "who",
    ),  # which
    *("user", "player", "party", "channel", "parent"),  # who and where
    *("price", "fee", "since", "until"),  # as a button offered them
    *("level", "radius", "number", "before", "rows"),  # what to show
}


async def with_secrets(table):
    await in_the_cellar(table)
    await put(table, "3", "basilisk", 2, note="The butler did it")
    await table.referee("room show", room="3")
    await hand_over(table)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("attack", {"roll": 20}),
        ("attack", {"modifier": 5}),
        ("attack", {"damage": "10d6"}),
        ("attack", {"weapon": "magic"}),
        ("save", {"against": "death", "roll": 20}),
        ("turn", {"level": 9}),
        ("turn", {"roll": 12}),
        ("turn", {"undead": "skeleton", "count": 30}),
        ("ward", {"item": "garlic", "roll": 1}),
        ("morale", {"roll": 12}),
        ("morale", {"who": "Tom", "score": 12}),
        ("torch", {"turns": 99}),
        ("character add", {"name": "Zog", "level": 9}),
        *(
            ("character set", {"name": "Odo", each: 9})
            for each in ("level", "hp", "gold", "experience", "ac")
        ),
        ("character set", {"name": "Odo", "dead": False}),
        ("character remove", {"name": "Odo"}),
        ("haul", {"add": "900 gp"}),
        ("roll", {"dice": "d6", "show": "referee"}),
        ("fight hit", {"kills": 12}),
        ("fight end", {}),
    ],
)
async def test_nobody_gives_their_own_numbers_not_even_the_seats_holder(table, command, options):
    await under_the_bot(table)
    await give_character(table.player, "Ada", "cleric", "wooden cross", "garlic")
    await support.in_a_long_fight(table)
    for person in (table.player, table.referee):
        await person.is_refused(command, **options)


def test_every_number_that_a_player_can_send_is_accounted_for():
    loose = []
    for kind in SHIPPED:
        action = action_for(msgspec.json.decode(request(kind), type=kind))
        numbers = {each.name for each in msgspec.structs.fields(kind) if "int" in str(each.type)}
        if not action.referee and action.trusts is not True:
            loose += [
                f"{kind.__name__}.{name}" for name in numbers - {*(action.trusts or ()), *NOT_THEIR_OWN}
            ]
    assert sorted(loose) == [
        "RollTable.modifier",
        "RollTable.roll",
    ]  # which only reads out an open table's row


@pytest.mark.parametrize("who", ["player", "referee"])
async def test_no_action_shows_or_logs_a_secret(table, who):
    await with_secrets(table)
    base = table.game()
    caller = msgspec.structs.replace(base.caller, id=7, user=getattr(table, who).id)
    scene, told = Scene(base.campaign, base.campaign), {}
    for kind in SHIPPED:
        asked = msgspec.json.decode(request(kind), type=kind)
        if who == "referee" and action_for(asked).seat:
            continue
        try:
            made = prepare(
                Game(base.reader, caller, scene, base.dice),
                Submission(caller, scene, asked, None, print),
                render,
            )
        except Refusal as refusal:
            told[kind] = refusal.message
            continue
        told[kind] = made.message.reply.text
        assert made.message.part == "public", kind
        assert not (made.entry and decode_record(made.entry.outcome).secret), kind
    assert [kind for kind, text in told.items() if any(each in text for each in SECRETS)] == []
    assert "Puddle 1." in told[ShowStatus]


async def test_the_log_autocomplete_and_old_panels_tell_the_seats_holder_nothing(table):
    await in_the_cellar(table)
    await put(table, "3", "basilisk", 2, note="The butler did it")
    panel = await table.referee("room show", room="3")
    await hand_over(table)
    assert "basilisk" not in await table.referee("log")
    assert not (await table.referee("log", search="butler")).choices
    assert await table.referee.suggestions("room show", "room") == []
    assert not (await table.referee.press(panel, panel.buttons[0])).moves
    assert "basilisk" not in await table.referee("status")
    assert await (await table.referee("map")).file() == await (await table.player("map")).file()


@pytest.mark.parametrize(
    ("command", "options"),
    [("room show", {"room": "3"}), ("map", {"view": "referee"}), ("campaign export", {})],
)
async def test_a_look_is_warned_of_and_announced_and_is_only_the_holders(table, command, options):
    await with_secrets(table)
    assert not (await table.player.is_refused(command, **options)).moves
    warned = await table.referee.is_refused(command, **options)
    assert "looked" not in card(table)
    shown = await table.referee.press(warned, "Look all the same")
    assert (shown.private, bool(shown.attachments) or "basilisk" in shown) == (True, True)
    assert "has looked behind the screen" in card(table)
    assert not any(each in table.seen_by(table.player) for each in SECRETS)
    assert "Look all the same" in (await table.referee(command, **options)).buttons


async def test_undo_takes_back_only_what_rolled_no_dice_and_showed_nothing_new(table):
    first = await under_the_bot(table)
    await table.player("character set", name="Odo", rank="rear")
    await table.player.undo()
    assert roster(table)["Odo"].rank == "front"
    await table.player.press(first, "East door")
    for person in (table.player, table.referee):
        await person.is_refused("undo")
    await table.player("character roll")
    await table.player.is_refused("undo")
    assert (place(table), len(along(table))) == ("2", 2)


async def test_the_seats_holder_keeps_the_settings_and_can_delete_but_not_import(table):
    await under_the_bot(table)
    await change(table, "2", note="The butler did it")
    await table.player.is_refused("campaign settings")
    await table.referee.press(await table.referee("campaign settings"), "B/X")
    assert (table.game().chosen_settings["combat"], "B/X" in card(table)) == ("bx", True)
    await table.referee.is_refused("campaign import", file=("campaign.json", b"{}"))
    await table.player.is_refused("campaign delete")
    await table.referee.press(await table.referee("campaign delete"), "Delete it for good")
    assert table.snapshot() == {}


async def test_starting_gold_cannot_be_farmed_nor_a_character_rolled_again(fresh_table):
    table = fresh_table
    await support.from_nothing(table)
    await table.player("character roll", name="Mule")
    await table.player("play")
    await support.past_the_sentries(table)
    await press(table, "Go home")
    assert roster(table)["Mule"].stake == roster(table)["Mule"].gold
    assert "no rolling again" in await table.player.is_refused("character remove", name="Mule")


@pytest.mark.parametrize("spell", ["sleep", "knock", "hold portal"])
async def test_no_spell_is_spent_on_a_ruling_that_nobody_will_give(fresh_table, spell):
    await support.from_nothing(fresh_table)
    await give_character(
        fresh_table.player, "Ilse", "magic-user", level=3, spells=("sleep", "hold portal", "knock")
    )
    assert not (await fresh_table.player.is_refused("cast", spell=spell, who="Ilse")).moves


async def test_a_name_that_is_nobodys_spends_nobodys_try(table):
    await under_the_bot(table)
    await support.in_a_long_fight(table)
    await table.player.is_refused("attack", who="zombie")
    assert "The seat" in card(table).choices

"""Every action, tried in every situation."""

import msgspec
import pytest
from msgspec import inspect

from bot.chat import render
from bot.engine import Game, Outcome, Refusal, Request, action, run_within
from bot.engine.actions import REQUESTS, action_for, load_request
from bot.engine.callers import Scene
from bot.engine.journal import Recall
from bot.engine.preparing import Submission, prepare
from bot.play.situation.fights import When
from bot.play.situation.place import situation_of

PLACES = {
    "unplaced": [],
    "town": [("hex set", {"hex": "0505", "terrain": "open", "place": "village"}), ("party", {"hex": "0505"})],
    "road": [("hex set", {"hex": "0505", "terrain": "open"}), ("party", {"hex": "0505"})],
    "underground": [("stock level", {"level": 1, "rooms": 3}), ("dungeon enter", {})],
}
FIGHTS = {
    "none": [],
    "on": [("fight add", {"monster": "orc", "count": 3, "hidden": True})],
    "in sight": [("fight add", {"monster": "orc", "count": 3})],
}
SHIPPED = [each for each in REQUESTS.values() if each is not Recall]


def example(info):
    """The plainest value of a type, as JSON would have it."""
    match info:
        case inspect.StructType():
            tag = {info.tag_field: info.tag} if info.tag_field else {}
            fields = {each.encode_name: example(each.type) for each in info.fields if each.required}
            return list(fields.values()) if info.array_like else tag | fields
        case inspect.NamedTupleType():
            return [example(each.type) for each in info.fields if each.required]
        case inspect.UnionType():
            return example(info.types[0])
        case inspect.LiteralType():
            return info.values[0]
        case inspect.Metadata():
            return example(info.type)
    plainest = {
        inspect.IntType: 1,
        inspect.StrType: "orc",
        inspect.BoolType: False,
        inspect.BytesType: "",
        inspect.RawType: {"action": "ShowStatus"},
    }
    return plainest.get(type(info), [])


def test_every_shipped_action_says_when_it_may_run():
    assert [
        each.__name__
        for each in SHIPPED
        if action_for(msgspec.json.decode(request(each), type=each)).when is None
    ] == []


def request(kind):
    return msgspec.json.encode(example(inspect.type_info(kind)))


@pytest.mark.parametrize("fight", FIGHTS)
@pytest.mark.parametrize("place", PLACES)
async def test_an_action_runs_only_where_it_says_and_breaks_nowhere(fresh_table, place, fight):
    table = fresh_table
    for command, options in [
        ("campaign start", {}),
        ("campaign settings", {"option": "people", "value": "none"}),
        *PLACES[place],
        *FIGHTS[fight],
    ]:
        await table.referee(command, **options)
    assert situation_of(table.game()).place == place
    for kind in SHIPPED:
        asked, game = load_request(request(kind)), table.game()
        when, job = (
            action_for(asked).when,
            Submission(game.caller, Scene(game.campaign, game.campaign), asked, None, str),
        )
        allowed = not isinstance(when, When) or (
            place in (when.places or PLACES)
            and fight
            in {"any": FIGHTS, "none": ["none", "on"], "on": ["on", "in sight"], "in sight": ["in sight"]}[
                when.fight
            ]
        )
        try:
            answer = prepare(game, job, render).message.reply.text
        except Refusal as refusal:
            answer = refusal.message
        if not allowed:
            assert not game.changes(), kind
            assert any(cause in answer for cause in ("The party is not", "in a fight", "no fight")), (
                kind,
                answer,
            )


async def test_an_action_that_does_not_say_runs_anywhere(table):
    class Whistle(Request, frozen=True):
        pass

    @action(referee=False)
    def whistle(game: Game, request: Whistle) -> Outcome:
        return Outcome(aside=True)

    try:
        await table.referee("dungeon enter")
        await table.referee("fight add", monster="orc", count=3)
        assert run_within(table.game(), Whistle()).aside
    finally:
        del REQUESTS["Whistle"]


async def test_what_may_be_done_and_what_may_be_seen_are_asked_apart(table, monkeypatch):
    await table.referee("room set", room="1", monster="2 orcs")
    await table.referee("dungeon enter")
    monkeypatch.setattr(Game, "sees_secrets", False)
    assert table.game().is_referee
    for command in ("status", "log", "haul", "character list"):
        assert "orcs" not in await table.referee(command)

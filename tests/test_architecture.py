"""Holds docs/architecture.md to the code, and the code to what that page promises."""

import ast
import gc
import re
import tomllib
from collections import Counter
from importlib import import_module

import pytest
from discord import app_commands
from msgspec import Struct

from bot.client import Lairkeeper, load_subjects
from bot.engine import Game, Outcome, Shelf, action
from bot.engine.documents import SHELVES
from bot.play.roll import Roll
from bot.rules.registry import Registry
from tests.test_manual import ROOT, hold

PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")
SOURCES = [path for folder in ("bot", "cogs") for path in (ROOT / folder).rglob("*.py")]


def rows_under(heading):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ")][1:]


def test_the_page_gives_the_order_of_subjects_that_is_held():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    (layers,) = (each["layers"] for each in contracts if each.get("containers") == ["bot.play"])
    rows = (", ".join(f"`{name}`" for name in layer.split(" | ")) for layer in layers)
    hold("architecture.md", "subjects", [f"{number}. {row}" for number, row in enumerate(rows, 1)])


def test_the_page_lists_every_extension_point_and_where_it_is():
    source = "".join(path.read_text("utf-8") for path in SOURCES)
    registries = set(re.findall(r'Registry\[.*\]\("(.+)"\)', source)) - {"shipped table"}
    assert {row[0] for row in rows_under("Extension points")} == registries
    for _, declare, _, module in rows_under("Extension points"):
        assert hasattr(import_module(module.strip("`")), re.match(r"`@?(\w+)", declare)[1])


@pytest.mark.parametrize("heading", ["One press", "One `/turn`"])
def test_the_files_and_classes_that_the_page_follows_exist(heading):
    source = "".join(path.read_text("utf-8") for path in SOURCES)
    for file, does in rows_under(heading):
        assert (ROOT / file.strip("`")).is_file()
        assert all(f"class {name}" in source for name in re.findall(r"`([A-Z]\w+)`", does))


def test_no_two_classes_share_a_name():
    nodes = (node for path in SOURCES for node in ast.parse(path.read_text("utf-8")).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef) and node.name[0] != "_")
    assert [name for name, count in names.items() if count > 1] == []


def test_every_registry_refuses_a_duplicate():
    gc.unfreeze()  # or it would not list what was loaded first
    registries = [each for each in gc.get_objects() if type(each) is Registry]
    gc.freeze()
    assert len(registries) >= 8
    for registry in filter(None, registries):
        key, first = next(iter(registry.items()))
        with pytest.raises(ValueError, match="declared twice"):
            registry[key] = object()
        assert registry[key] is first


def test_a_second_action_for_a_tag_is_refused():
    def roll_again(game: Game, request: Roll) -> Outcome:
        return Outcome()

    with pytest.raises(ValueError, match="'Roll' is declared twice"):
        action(referee=False)(roll_again)


async def test_a_second_command_of_a_name_is_refused(tmp_path, monkeypatch):
    class SecondRoll:
        group = ""

        def get_app_commands(self):
            return [app_commands.Group(name="roll", description="Again")]

    subjects = [*load_subjects(), SecondRoll]
    monkeypatch.setattr("bot.client.load_subjects", lambda: subjects)
    async with Lairkeeper(tmp_path / "test.db") as bot:
        with pytest.raises(ValueError, match="'roll' is declared twice"):
            await bot.setup_hook()


class Diary(Struct):
    title: str
    readers: list[int]


async def test_a_new_shelf_gets_import_checks_and_forget_me_from_its_declaration(table):
    def without(diary, person):
        return Diary(diary.title, [each for each in diary.readers if each != person.user])

    diaries = Shelf("diary", Diary, key=lambda diary: [diary.title], forget=without)
    drafts = Shelf("draft", Diary, owner="user", refers=lambda draft: [diaries.at(draft.title)])
    try:
        async with table.arranging() as game:
            game.put(drafts.at(table.player.id), game.save(diaries, Diary("spring", [1, table.player.id])))
        export = await (await table.referee("campaign export")).file()
        for old, new, cause in [
            (b"diary/spring", b"diary/autumn", "belongs at diary/spring"),
            (b'"diary/spring":{"title":"spring"', b'"diary/fall":{"title":"fall"', "needs diary/spring"),
            (b"draft/", b"draft/x", "belongs to no user"),
        ]:
            file = ("campaign.json", export.replace(old, new))
            assert cause in await table.referee.is_refused("campaign import", file=file)

        await table.player.press(await table.player("campaign forget-me"), "Forget me")
        assert table.game().all(drafts.at()) == []
        assert table.game().all(diaries.at()) == [Diary("spring", [1])]
    finally:
        del SHELVES["diary"], SHELVES["draft"]


def test_a_subject_is_imported_by_others_only_as_a_whole():
    def reaching_in(path):
        own = path.relative_to(ROOT).with_suffix("").parts[2 if "play" in path.parts else 1]
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("bot.play."):
                subject, *inner = node.module.split(".")[2:]
                if inner and subject != own:
                    yield f"{path.name}: {node.module}"

    assert [found for path in SOURCES for found in reaching_in(path)] == []

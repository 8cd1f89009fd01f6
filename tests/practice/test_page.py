"""A newcomer's visit, in a real browser."""

import io
import json
from urllib.parse import urlsplit

from PIL import Image
from playwright.async_api import expect

from bot.practice.tour import OPENING, SUGGESTED, TourStep
from tests.practice.support import (
    IN_A_BROWSER,
    PHONE,
    Pane,
    at_the_page,
    documents,
    offer,
    served,
    sit_as,
    tab_to,
)
from tests.support.browser import load, stop_polling

pytestmark = IN_A_BROWSER


async def test_reveal_carries_a_secret_from_one_pane_to_the_one_beside_it(page, tmp_path):
    async with at_the_page(page, tmp_path, OPENING) as (_, referee, player):
        left, right = await referee.root.bounding_box(), await player.root.bounding_box()
        assert left["y"] == right["y"]
        assert left["x"] + left["width"] <= right["x"]
        await expect(referee.newest).to_contain_text("Only you can see this")
        await expect(player.messages).to_have_count(1)

        await referee.press("Reveal")
        await expect(player.messages).to_have_count(2)
        await expect(player.newest).to_be_in_viewport(ratio=1)
        await expect(player.log).not_to_contain_text("Only you can see this")

        fetched = await page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
        assert {urlsplit(url).netloc for url in fetched} == {urlsplit(page.url).netloc}


async def test_each_suggestion_plays_from_its_seat_and_its_reply_is_in_view(page, tmp_path):
    async with at_the_page(page, tmp_path, OPENING) as (_, referee, player):
        for step in SUGGESTED:
            pane = referee if step.seat == "referee" else player
            await pane.tap(page.get_by_role("button", name=step.title))
            await expect(pane.newest.locator(".cause")).to_contain_text(step.line)
            await expect(pane.newest.locator(".text strong").first).to_be_in_viewport(ratio=1)
            await expect(page.locator("#advice")).to_have_text(step.advice)
        assert {"/turn", "/morale", "/encounter", "/stock"} <= {step.line.split()[0] for step in SUGGESTED}

        await referee.log.hover()
        await page.mouse.wheel(0, -5_000)
        await expect(referee.messages.first).to_be_in_viewport()
        await player.send("/roll dice:2d6")
        await expect(referee.newest).to_contain_text("Cleo used /roll")
        await expect(referee.newest).to_be_in_viewport(ratio=1)


async def test_a_double_click_is_one_press(page, tmp_path):
    async with at_the_page(page, tmp_path) as (_, _referee, player):
        await page.get_by_role("button", name=SUGGESTED[1].title).dblclick(delay=100)
        await expect(player.newest).to_contain_text(SUGGESTED[1].line)
        await player.send("/roll dice:1d6")
        await expect(player.newest).to_contain_text("/roll")
        await expect(player.messages).to_have_count(3)


async def test_a_mistake_gets_a_hint_and_stays_in_the_box(page, tmp_path):
    async with at_the_page(page, tmp_path) as (_, referee, player):
        await referee.send("/fight add monster:ogre count:1 hiden:True")
        await expect(referee.hint).to_contain_text("Did you mean hidden?")
        await expect(referee.box).to_have_value("/fight add monster:ogre count:1 hiden:True")

        await referee.send("/fight add monster:ogre count:1 hidden:True")
        await expect(referee.newest).to_contain_text("ogre")
        await expect(referee.hint).to_be_empty()
        await expect(player.log).not_to_contain_text("ogre")


async def test_a_second_player_and_a_thread_can_be_chosen_and_outlast_a_reload(page, tmp_path):
    async with at_the_page(page, tmp_path, OPENING) as (_, referee, player):
        await page.get_by_label("Channel").select_option(index=1)
        await expect(referee.messages).to_have_count(0)
        await player.send("/roll dice:1d6 show:me")
        await expect(player.messages).to_have_count(1)

        player = await sit_as(page, "Bram")
        await player.send("/roll dice:1d8")
        await expect(player.messages).to_have_count(1)
        await expect(referee.newest).to_contain_text("Bram used /roll")

        await load(page)
        await expect(player.root).to_be_visible()
        await expect(player.messages).to_contain_text(["Bram used /roll dice:1d8"])
        await page.get_by_label("Channel").select_option(index=0)
        await expect(referee.messages).to_have_count(len(OPENING))


async def test_files_go_up_and_down_and_a_map_opens_at_full_size(page, tmp_path):
    async with at_the_page(page, tmp_path, OPENING) as (_, referee, _player):
        await referee.box.fill("/table import file:")
        async with page.expect_file_chooser() as choosing:
            await referee.completions.get_by_text("Choose a file").click()
        file = {"name": "omens.txt", "mimeType": "text/plain", "buffer": b"1 A raven\n2 A raven\n"}
        await (await choosing.value).set_files(file)
        await referee.box.press("Enter")
        await expect(referee.newest).to_contain_text("/table import file:omens.txt")
        await referee.send("/table roll table:omens")
        await expect(referee.newest.locator(".cause")).to_contain_text("/table roll")
        await expect(referee.newest).to_contain_text("A raven")

        await referee.send("/campaign export")
        async with page.expect_download() as downloading:
            await referee.log.get_by_role("link", name=".json").click()
        download = await downloading.value
        assert download.suggested_filename.endswith(".json")
        assert "A raven" in str(json.loads((await download.path()).read_bytes()))

        await referee.send("/map")
        await referee.log.get_by_role("img").click()
        picture = page.get_by_role("dialog").get_by_role("img")
        await picture.evaluate("image => image.decode()")
        drawn = await page.request.get(await picture.evaluate("image => image.src"))
        box = await picture.bounding_box()
        assert (box["width"], box["height"]) == Image.open(io.BytesIO(await drawn.body())).size
        await page.get_by_role("button", name="Fit to screen").click()
        await expect(picture).to_be_in_viewport(ratio=0.99)


async def test_a_restart_brings_back_the_conversation_with_its_buttons_and_pictures(page, tmp_path):
    referee, player = Pane(page, "referee"), Pane(page, "player")
    async with served(tmp_path, OPENING) as (sitting, address):
        await page.set_viewport_size({"width": 1280, "height": 800})
        await load(page, address)
        await player.send("/turn undead:ghoul level:3 count:7")
        await referee.send("/map")
        await expect(referee.log.get_by_role("img")).to_be_visible()
        before = [await referee.messages.all_inner_texts(), await player.messages.all_inner_texts()]
        game = documents(sitting)
    await player.box.fill("/")  # sooner than the next poll
    await expect(page.locator("#stopped")).to_be_visible()

    async with served(tmp_path, port=urlsplit(address).port) as (sitting, _):
        await expect(page.locator("#stopped")).to_be_hidden()  # at its next poll
        await load(page)
        assert [
            await referee.messages.all_inner_texts(),
            await player.messages.all_inner_texts(),
        ] == before
        assert documents(sitting) == game
        assert await referee.log.get_by_role("img").evaluate("it => it.decode().then(() => it.naturalWidth)")

        await player.press("Turn again")
        await expect(player.log).to_contain_text("Round 2")
        told = await player.messages.count()
        await referee.press("Reveal")
        await expect(player.messages).to_have_count(told + 1)
        await stop_polling(page)


async def test_starting_afresh_asks_first_and_keeps_a_copy(page, tmp_path):
    async with at_the_page(page, tmp_path, OPENING) as (sitting, referee, player):
        await player.send("/turn undead:ghoul level:3 count:7")
        played = documents(sitting)
        await page.get_by_role("button", name="Start afresh").click()
        await page.keyboard.press("Enter")  # Cancel has the focus
        await expect(page.get_by_role("dialog")).to_have_count(0)
        assert documents(sitting) == played

        await page.get_by_role("button", name="Start afresh").click()
        await player.tap(page.get_by_role("dialog").get_by_role("button", name="Start afresh"))
        await expect(page.locator(".message")).to_have_count(0)
        await expect(offer(page, "Play")).to_be_focused()
        await referee.tap(offer(page, "Referee"))
        await expect(player.messages).to_have_count(1)
        await expect(referee.messages).to_have_count(len(OPENING))
        assert "Cleo" in str(played)
        assert "Cleo" not in str(documents(sitting))
        assert len(list((tmp_path / "backups").iterdir())) == 1
        await referee.press("Reveal")
        await expect(player.messages).to_have_count(2)


async def test_it_works_by_keyboard(page, tmp_path):
    async with at_the_page(page, tmp_path, OPENING) as (_, referee, player):
        await tab_to(referee.root.get_by_role("button", name="Skip to the command box"))
        await page.keyboard.press("Enter")
        await tab_to(referee.newest.get_by_role("button", name="Reveal"), "Shift+Tab")
        await page.keyboard.press("Enter")
        await expect(player.messages).to_have_count(2)

        await tab_to(player.box)
        for typed, offered, keys in [
            ("/tur", "/turn", ["Enter"]),
            ("un", "undead:", ["Tab"]),
            ("wig", "wight", ["ArrowDown", "Enter"]),
        ]:
            await page.keyboard.insert_text(typed)
            await expect(player.completions).to_have_text([offered])
            for key in keys:
                await page.keyboard.press(key)
        await page.keyboard.type("level:5 count:2\n")
        await expect(player.newest).to_contain_text("Cleo used /turn undead:wight level:5 count:2")


async def test_on_a_phone_the_panes_are_tabs_and_nothing_overflows(page, tmp_path):
    async with at_the_page(page, tmp_path, OPENING, **PHONE) as (sitting, referee, player):
        await expect(player.root).to_be_hidden()
        await referee.press("Reveal")
        await page.locator("#tabs .unread").first.click()
        await expect(referee.root).to_be_hidden()
        await expect(player.messages).to_have_count(2)

        wordy = TourStep("player", f"/roll dice:1d6 label:{'w' * 70}")
        await sitting.play([wordy] * 4)
        await player.send(wordy.line)
        await expect(player.messages).to_have_count(7)
        await page.locator("#tabs").get_by_text("Referee").click()
        for control in (referee.newest, referee.box, page.locator("#afresh"), page.locator("#channel")):
            await expect(control).to_be_in_viewport(ratio=0.99)
        for wide in (page.locator("html"), referee.log):
            assert await wide.evaluate("it => it.scrollWidth") <= 390


async def test_a_users_text_stays_text(page, tmp_path):
    hostile = "<img src=x onerror=alert(1)> **b** [a](javascript:1) &lt; <b>"
    async with at_the_page(page, tmp_path) as (_, referee, player):
        await player.send(f"/roll dice:1d6 label:{hostile}")
        for shown in (player.newest.locator(".cause"), referee.newest.locator(".text")):
            await expect(shown).to_contain_text(hostile)
        await player.send(f"/morale who:{hostile} score:7")
        await player.box.fill("/morale who:")
        await expect(player.completions.first).to_contain_text("<img src=x")
        await player.send(f"/turn level:{hostile}")
        await expect(player.hint).to_contain_text(hostile)
        await expect(page.locator("main img, main a")).to_have_count(0)

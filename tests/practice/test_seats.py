"""The referee and four players, on a phone and on a wide screen."""

import re

import discord
import pytest
from discord import ui
from playwright.async_api import expect

from bot.practice.tour import SUGGESTED
from tests.practice.support import IN_A_BROWSER, add_command, at_the_page, sit_as, tab_of

pytestmark = IN_A_BROWSER

PLAYERS = ["Cleo", "Bram", "Dara", "Finn"]
EVERYONE = ["Referee", *PLAYERS]
PHONE = {"width": 390, "height": 740}

# Each element's contrast with what is behind it, for one of its colours. The canvas does the blending.
CONTRASTS = """(elements, property) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((each) => each / 255)
      .map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (it) => {
    if (it.parentElement) behind(it.parentElement);
    return paint(getComputedStyle(it).backgroundColor);
  };
  return elements.map((it) => {
    const pair = [behind(it), paint(getComputedStyle(it)[property])];
    return [it.outerHTML.slice(0, 80), Math.max(...pair) / Math.min(...pair)];
  });
}"""


async def expect_on_screen(page, *names):
    await expect(page.locator(".pane:visible h2")).to_have_text([f"{name}'s view" for name in names])
    await expect(page.locator("#tabs [aria-pressed=true]")).to_have_text(list(names))


async def test_on_a_phone_each_seat_is_one_tap_away_and_acts_as_its_own_person(browser, tmp_path):
    async with at_the_page(browser, tmp_path, **PHONE) as (_, page, referee, _player):
        await expect(page.locator("#tabs button:visible")).to_have_text(EVERYONE)
        for name in reversed(EVERYONE):
            pane = await sit_as(page, name)
            await expect_on_screen(page, name)
            await pane.send("/roll dice:1d6 show:everyone")
            await expect(referee.newest).to_contain_text(f"{name} used /roll")
            await expect(pane.newest).to_be_in_viewport(ratio=0.99)


async def test_on_a_phone_nothing_is_cut_off_and_every_control_fits_a_finger(browser, tmp_path):
    async with at_the_page(browser, tmp_path, **PHONE) as (_, page, referee, _player):
        await referee.press("Reveal")
        await expect(page.locator("#tabs .unread")).to_have_text(PLAYERS)
        assert len({(await tab_of(page, name).bounding_box())["y"] for name in EVERYONE}) == 1
        for control in await page.locator(":is(button, select, input):not(.skip, .mention):visible").all():
            box = await control.bounding_box()
            assert min(box["width"], box["height"]) >= 44, control
            assert 0 <= box["x"] <= PHONE["width"] - box["width"], control
        too_wide = "all => all.filter(it => it.scrollWidth > it.clientWidth + 1).map(it => it.outerHTML)"
        assert await page.locator("html, body :visible").evaluate_all(too_wide) == []


async def test_the_steps_can_be_hidden_to_make_room_and_stay_so(browser, tmp_path):
    async with at_the_page(browser, tmp_path, **PHONE) as (_, page, referee, _player):
        before = await referee.log.bounding_box()
        await page.get_by_role("button", name="Steps", expanded=True).click()
        assert (await referee.log.bounding_box())["height"] > before["height"]
        await page.reload()
        await page.get_by_role("button", name="Steps", expanded=False).click()
        await expect(page.locator("#steps")).to_be_visible()


async def test_on_a_wide_screen_the_chosen_player_sits_beside_the_referee(browser, tmp_path):
    async with at_the_page(browser, tmp_path) as (_, page, referee, _player):
        await expect(page.locator("#tabs button:visible")).to_have_text(PLAYERS)
        left = await referee.root.bounding_box()
        for name in PLAYERS:
            pane = await sit_as(page, name)
            await expect_on_screen(page, "Referee", name)
            assert await referee.root.bounding_box() == left
            assert (await pane.root.bounding_box())["x"] >= left["x"] + left["width"]

        await pane.tap(page.get_by_role("button", name=SUGGESTED[0].title))
        await expect(referee.newest).to_contain_text("Finn used")
        await referee.tap(page.get_by_role("button", name=SUGGESTED[2].title))
        await page.reload()
        await expect_on_screen(page, "Referee", "Finn")


async def test_a_public_edit_is_seen_from_every_seat_and_a_private_reply_from_one(browser, tmp_path):
    async def joined(interaction):
        await interaction.response.edit_message(content=f"{interaction.user.name} is in.")
        await interaction.followup.send("The password is eel.", ephemeral=True)

    async def muster(interaction: discord.Interaction):
        join = ui.Button(label="Join")
        join.callback = joined
        await interaction.response.send_message("Who is in?", view=ui.View(timeout=None).add_item(join))

    async with at_the_page(browser, tmp_path, **PHONE) as (sitting, page, referee, _player):
        await add_command(sitting, muster)
        await referee.send("/muster")
        await (await sit_as(page, "Dara")).press("Join")
        for name in EVERYONE:
            pane = await sit_as(page, name)
            await expect(pane.messages.filter(has_text="Dara is in.")).to_be_in_viewport()
            await expect(pane.log).not_to_contain_text("Who is in?")
            await expect(pane.messages.filter(has_text="password")).to_have_count(int(name == "Dara"))


async def test_a_seat_is_marked_until_its_new_messages_have_been_on_screen(browser, tmp_path):
    async with at_the_page(browser, tmp_path, **PHONE) as (_, page, referee, _player):
        marked = page.locator("#tabs .unread")
        await referee.tap(page.get_by_role("button", name=SUGGESTED[2].title))  # a private result
        await expect(marked).to_have_count(0)
        await referee.press("Reveal")
        await expect(marked).to_have_text(PLAYERS)
        await expect(tab_of(page, "Finn")).to_have_accessible_name(re.compile("new messages"))

        dara = await sit_as(page, "Dara")
        await dara.send("/roll dice:1d6")
        await expect(marked).to_have_text(["Referee", "Cleo", "Bram", "Finn"])
        await page.set_viewport_size({"width": 1280, "height": 800})
        await expect_on_screen(page, "Referee", "Dara")
        await expect(marked).to_have_text(["Cleo", "Bram", "Finn"])
        await page.get_by_label("Channel").select_option(index=1)
        await expect(marked).to_have_count(0)


async def test_a_half_typed_command_stays_with_its_seat(browser, tmp_path):
    async with at_the_page(browser, tmp_path) as (_, page, _referee, cleo):
        await cleo.box.fill("/roll dice:2d")
        await expect((await sit_as(page, "Finn")).box).to_be_empty()
        await expect((await sit_as(page, "Cleo")).box).to_have_value("/roll dice:2d")


@pytest.mark.parametrize(("width", "beside"), [(390, []), (1280, ["Referee"])])
async def test_seats_are_changed_by_keyboard(browser, tmp_path, width, beside):
    async with at_the_page(browser, tmp_path, width=width) as (_, page, _referee, _player):
        await page.locator("#steps button").last.focus()
        if not beside:
            await page.keyboard.press("Tab")  # the referee's tab
        for name, key in zip(PLAYERS, ["Enter", "Space"] * 2, strict=True):
            await page.keyboard.press("Tab")
            await page.keyboard.press(key)
            await expect_on_screen(page, *beside, name)
            await expect(tab_of(page, name)).to_be_focused()


@pytest.mark.parametrize("width", [390, 1280])
async def test_text_and_controls_meet_wcag_aa_contrast(browser, tmp_path, width):
    async with at_the_page(browser, tmp_path, width=width) as (_, page, _referee, _player):
        for name in ("Finn", "Referee") if width == PHONE["width"] else ("Finn",):
            await sit_as(page, name)
            for selector, colour, least in [
                ("body :visible", "color", 4.5),
                (":is(.box, .quiet, select, #tabs [aria-pressed=true]):visible", "borderBottomColor", 3),
            ]:
                found = await page.locator(selector).evaluate_all(CONTRASTS, colour)
                assert found
                assert [each for each in found if each[1] < least] == []

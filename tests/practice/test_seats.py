"""The referee and four players, on a phone and on a wide screen."""

import re

import discord
import pytest
from discord import ui
from playwright.async_api import expect

from bot.practice.tour import OPENING, SUGGESTED
from tests.practice.support import (
    IN_A_BROWSER,
    PHONE,
    add_command,
    at_the_page,
    expect_to_fit_a_phone,
    sit_as,
    tab_of,
)
from tests.support.browser import load

pytestmark = IN_A_BROWSER

PLAYERS = ["Cleo", "Bram", "Dara", "Finn"]
EVERYONE = ["Referee", *PLAYERS]


async def expect_on_screen(page, *names):
    await expect(page.locator(".pane:visible h2")).to_have_text([f"{name}'s view" for name in names])
    await expect(page.locator("#tabs [aria-pressed=true]")).to_have_text(list(names))


async def test_on_a_phone_each_seat_is_one_tap_away_and_acts_as_its_own_person(page, tmp_path):
    async with at_the_page(page, tmp_path, **PHONE) as (_, referee, _player):
        await expect(page.locator("#tabs button:visible")).to_have_text(EVERYONE)
        for name in reversed(EVERYONE):
            pane = await sit_as(page, name)
            await expect_on_screen(page, name)
            await pane.send("/roll dice:1d6 show:everyone")
            await expect(referee.newest).to_contain_text(f"{name} used /roll")
            await expect(pane.newest).to_be_in_viewport(ratio=0.99)


async def test_on_a_phone_everything_fits_and_the_steps_can_be_hidden_to_make_room(page, tmp_path):
    async with at_the_page(page, tmp_path, OPENING, **PHONE) as (_, referee, _player):
        await referee.press("Reveal")
        await expect(page.locator("#tabs .unread")).to_have_text(PLAYERS)
        assert len({(await tab_of(page, name).bounding_box())["y"] for name in EVERYONE}) == 1
        await expect_to_fit_a_phone(page)

        before = await referee.log.bounding_box()
        await page.get_by_role("button", name="Steps", expanded=True).click()
        assert (await referee.log.bounding_box())["height"] > before["height"]
        await load(page)
        await page.get_by_role("button", name="Steps", expanded=False).click()
        await expect(page.locator("#steps")).to_be_visible()


async def test_on_a_wide_screen_the_chosen_player_is_beside_the_referee_with_their_own_box(page, tmp_path):
    async with at_the_page(page, tmp_path, OPENING) as (_, referee, cleo):
        await cleo.box.fill("/roll dice:2d")
        await expect(page.locator("#tabs button:visible")).to_have_text(PLAYERS)
        left = await referee.root.bounding_box()
        for name in PLAYERS:
            pane = await sit_as(page, name)
            await expect_on_screen(page, "Referee", name)
            assert await referee.root.bounding_box() == left
            assert (await pane.root.bounding_box())["x"] >= left["x"] + left["width"]
            await expect(pane.box).to_have_value("/roll dice:2d" if name == "Cleo" else "")
        await expect(cleo.box).to_have_value("/roll dice:2d")

        await pane.tap(page.get_by_role("button", name=SUGGESTED[0].title))
        await expect(referee.newest).to_contain_text("Finn used")
        await referee.tap(page.get_by_role("button", name=SUGGESTED[2].title))
        await load(page)
        await expect_on_screen(page, "Referee", "Finn")


async def test_a_public_edit_is_seen_from_every_seat_and_a_private_reply_from_one(page, tmp_path):
    async def joined(interaction):
        await interaction.response.edit_message(content=f"{interaction.user.name} is in.")
        await interaction.followup.send("The password is eel.", ephemeral=True)

    async def muster(interaction: discord.Interaction):
        join = ui.Button(label="Join")
        join.callback = joined
        await interaction.response.send_message("Who is in?", view=ui.View(timeout=None).add_item(join))

    async with at_the_page(page, tmp_path, **PHONE) as (sitting, referee, _player):
        await add_command(sitting, muster)
        await referee.send("/muster")
        await (await sit_as(page, "Dara")).press("Join")
        for name in EVERYONE:
            pane = await sit_as(page, name)
            await expect(pane.messages.filter(has_text="Dara is in.")).to_be_in_viewport()
            await expect(pane.log).not_to_contain_text("Who is in?")
            await expect(pane.messages.filter(has_text="password")).to_have_count(int(name == "Dara"))


async def test_a_seat_is_marked_until_its_new_messages_have_been_on_screen(page, tmp_path):
    async with at_the_page(page, tmp_path, OPENING, **PHONE) as (_, referee, _player):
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


@pytest.mark.parametrize(("width", "beside"), [(390, []), (1280, ["Referee"])])
async def test_seats_are_changed_by_keyboard(page, tmp_path, width, beside):
    async with at_the_page(page, tmp_path, width=width) as (_, _referee, _player):
        await page.locator("#steps button").last.focus()
        if not beside:
            await page.keyboard.press("Tab")  # the referee's tab
        for name, key in zip(PLAYERS, ["Enter", "Space"] * 2, strict=True):
            await page.keyboard.press("Tab")
            await page.keyboard.press(key)
            await expect_on_screen(page, *beside, name)
            await expect(tab_of(page, name)).to_be_focused()

"""From the empty channel into a fight, and how a message fits on a phone."""

import io

import discord
from discord import ui
from PIL import Image
from playwright.async_api import expect

from bot.practice.tour import OPENING, SUGGESTED
from tests.practice.support import (
    IN_A_BROWSER,
    PHONE,
    add_command,
    at_the_page,
    expect_to_fit_a_phone,
    offer,
    tab_to,
    until_answered,
)
from tests.support.browser import load

pytestmark = IN_A_BROWSER


async def expect_in_view(message):
    """A message's first line and all of its buttons."""
    await expect(message.locator(".text p").first).to_be_in_viewport(ratio=0.99)
    await expect(message.locator(".controls")).to_be_in_viewport(ratio=0.99)


async def test_a_player_on_a_phone_has_the_screen_and_a_fight_at_the_fourth_press(page, tmp_path):
    async with at_the_page(page, tmp_path, (), **PHONE) as (_, _referee, player):
        await expect(page.locator(".message")).to_have_count(0)
        await expect_to_fit_a_phone(page)
        await player.tap(offer(page, "Play"))
        await expect(player.newest.get_by_role("img")).to_be_in_viewport(ratio=0.99)
        await expect_in_view(player.newest)
        await expect_to_fit_a_phone(page)

        for label in ("Fill the party", "Enter the dungeon", "Fight"):
            await player.press(label)
        await expect(player.newest).to_contain_text("Round 1")
        await expect(player.newest.get_by_role("button", name="All attack")).to_be_in_viewport(ratio=1)
        await load(page)
        await expect_in_view(player.newest)
        assert (await player.log.bounding_box())["height"] > 0.85 * PHONE["height"]
        await page.get_by_role("button", name="Table menu").click()
        await expect(page.get_by_role("button", name="Start afresh")).to_be_in_viewport(ratio=1)


async def test_the_keyboard_alone_leads_from_the_choice_into_a_fight(page, tmp_path):
    async def expect_focus_on(label):
        await expect(player.newest.get_by_role("button", name=label, exact=True)).to_be_focused()
        await expect(page.locator(":focus-visible")).to_be_in_viewport(ratio=1)
        await until_answered(page)

    async with at_the_page(page, tmp_path, ()) as (_, referee, player):
        await tab_to(offer(page, "Play"))
        await page.keyboard.down("Enter")
        await expect_focus_on("Fill the party")
        await page.keyboard.down("Enter")  # still held, which must press nothing
        await page.keyboard.up("Enter")
        assert await page.locator(".pane[aria-busy=true]").count() == 0
        await expect(player.messages).to_have_count(2)
        await expect(referee.root).to_be_hidden()
        assert (await player.root.bounding_box())["width"] > 900

        await page.keyboard.press("Space")
        await expect_focus_on("Enter the dungeon")
        await page.keyboard.press("Enter")
        await tab_to(player.newest.get_by_role("button", name="Fight", exact=True))
        await page.keyboard.press("Enter")
        await expect_focus_on("All attack")
        await expect(player.newest).to_contain_text("Round 1")

        await tab_to(player.newest.get_by_role("button", name="More moves"))
        await page.keyboard.press("Enter")
        await page.keyboard.press("Escape")
        await expect_focus_on("More moves")
        await page.keyboard.press("Enter")
        await tab_to(page.get_by_role("dialog").get_by_role("button", name="Hold back"), "ArrowDown")
        await page.keyboard.press("Enter")
        await expect(page.locator(".message:last-child .row :focus-visible")).to_be_in_viewport(ratio=1)
        await expect(player.log).to_contain_text("hold back")


async def test_typing_needs_no_choice_and_the_referees_choice_plays_the_opening(page, tmp_path):
    async with at_the_page(page, tmp_path, ()) as (_, referee, player):
        await player.send("/roll dice:2d6")
        await expect(referee.newest).to_contain_text("Cleo used /roll")
        await expect(player.box).to_be_focused()
        await expect(page.locator("#steps")).to_be_hidden()

        await referee.tap(offer(page, "Referee"))
        await expect(referee.messages).to_have_count(1 + len(OPENING))
        await expect(referee.newest.get_by_role("button", name="Reveal")).to_be_focused()
        await expect(page.locator(".offer b")).to_have_text([step.title for step in SUGGESTED])


async def test_the_focus_goes_on_from_a_form_and_from_a_message_that_is_deleted(page, tmp_path):
    class Name(ui.Modal, title="Name"):
        name = ui.Label(text="Name", component=ui.TextInput())

        async def on_submit(self, interaction):
            await interaction.response.send_message("Named.", view=button_for("Dismiss", dismiss))

    def button_for(label, callback):
        button = ui.Button(label=label)
        button.callback = callback
        return ui.View(timeout=None).add_item(button)

    async def ask(interaction):
        await interaction.response.send_modal(Name())

    async def dismiss(interaction):
        await interaction.response.defer()
        await interaction.delete_original_response()

    async def christen(interaction: discord.Interaction):
        await interaction.response.send_message("Nameless.", view=button_for("Name it", ask))

    async with at_the_page(page, tmp_path) as (sitting, _referee, player):
        await add_command(sitting, christen)
        await player.send("/christen")
        asking = player.log.get_by_role("button", name="Name it")
        await tab_to(asking, "Shift+Tab")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("dialog").get_by_label("Name")).to_be_focused()
        await page.keyboard.type("Tom\n")
        await expect(player.newest.get_by_role("button", name="Dismiss")).to_be_focused()
        await page.keyboard.press("Enter")
        await expect(asking).to_be_focused()


async def test_a_picture_shrinks_to_keep_the_buttons_in_view_and_a_long_message_shows_its_start(
    page, tmp_path
):
    async def tale(interaction: discord.Interaction, lines: int):
        Image.new("RGB", (600, 900)).save(picture := io.BytesIO(), "PNG")
        await interaction.response.send_message(
            "\n".join(f"Line {number}." for number in range(lines)),
            file=discord.File(io.BytesIO(picture.getvalue()), "tall.png"),
            view=ui.View(timeout=None).add_item(ui.Button(label="Go on")),
        )

    async def height_with(lines):
        await referee.send(f"/tale lines:{lines}")
        await expect(referee.newest.locator(".text p")).to_have_count(lines)
        await referee.newest.get_by_role("img").evaluate(
            "it => it.decode().then(() => new Promise(requestAnimationFrame))"
        )
        return (await referee.newest.get_by_role("img").bounding_box())["height"]

    async with at_the_page(page, tmp_path, **PHONE) as (sitting, referee, _player):
        await add_command(sitting, tale)
        short, longer = await height_with(1), await height_with(10)
        await expect_in_view(referee.newest)
        assert short > longer > await height_with(60) > 0
        await expect(referee.newest.locator(".text p").first).to_be_in_viewport(ratio=0.99)

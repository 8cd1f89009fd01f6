"""WCAG AA contrast, from the page's computed styles: at rest, under the pointer and with the focus."""

import io
from pathlib import Path

import discord
from discord import ui
from playwright.async_api import expect

from bot.practice.tour import TourStep
from tests.practice.support import IN_A_BROWSER, add_command, at_the_page, offer, tab_of

pytestmark = IN_A_BROWSER

WIDTHS = (390, 1280)
MEASURE = Path(__file__).with_name("contrast.js").read_text("utf-8")


async def expect_contrast(page):
    """At both widths, beginning with the one that the window has."""
    for width in sorted(WIDTHS, key=lambda each: each != page.viewport_size["width"]):
        await page.set_viewport_size({"width": width, "height": 800})
        measured = await page.evaluate(MEASURE)
        assert {"text", "edge", "hovered text", "hovered edge", "focused ring"} <= set(measured["kinds"])
        assert measured["faults"] == []


class EveryField(ui.Modal, title="Every field"):
    name = ui.Label(text="Name", description="In full", component=ui.TextInput(placeholder="Tom"))
    tale = ui.Label(text="Tale", component=ui.TextInput(style=discord.TextStyle.long))
    drink = ui.Label(text="Drink", component=ui.Select(options=[discord.SelectOption(label="Ale")]))
    paid = ui.Label(text="Paid", component=ui.Checkbox(default=True))
    deed = ui.Label(text="Deed", component=ui.FileUpload())


async def sampler(interaction: discord.Interaction, private: bool):
    view = ui.View(timeout=None)
    for style in ("primary", "secondary", "success", "danger"):
        view.add_item(ui.Button(label=style, style=discord.ButtonStyle[style]))
    view.add_item(
        ui.Select(placeholder="Menu", options=[discord.SelectOption(label="Ale", description="Brown")])
    )
    await interaction.response.send_message(
        "# Head\n**Bold** `code` <t:0:R> </roll:1> <https://example.com>\n> Said\n- Listed\n"
        f"-# Small {interaction.user.mention} `code` </roll:1>\n```\nblock\n```",
        file=discord.File(io.BytesIO(b"notes"), "notes.txt"),
        view=view,
        ephemeral=private,
    )


async def form(interaction: discord.Interaction):
    await interaction.response.send_modal(EveryField())


async def test_the_choice_and_solo_play_meet_wcag_aa(page, tmp_path):
    async with at_the_page(page, tmp_path, ()) as (_, _referee, player):
        await expect_contrast(page)
        await player.tap(offer(page, "Play"))
        await expect_contrast(page)
        await player.newest.get_by_role("img").click()
        await expect_contrast(page)


async def test_the_referees_table_with_its_messages_hints_and_dialogs_meets_wcag_aa(page, tmp_path):
    async with at_the_page(page, tmp_path) as (sitting, referee, player):
        await add_command(sitting, sampler, form)
        await sitting.play(
            TourStep(seat, f"/sampler private:{private}")
            for seat in ("referee", "player")
            for private in (True, False)
        )
        await player.tap(offer(page, "Check morale"))
        await player.root.locator("[type=file]").set_input_files(__file__)
        await player.send("/rol dice:1d6")
        await expect(player.hint).not_to_be_empty()
        await page.locator("#stopped").evaluate("it => it.style.setProperty('display', 'block', 'important')")
        await expect_contrast(page)
        await player.root.locator(".attached").click()

        await tab_of(page, "Referee").dispatch_event("click")  # a phone shows only the current seat
        await referee.box.fill("/roll ")
        await expect(referee.completions.first).to_have_text("dice:")
        await referee.box.press("ArrowDown")
        await expect_contrast(page)
        await referee.box.press("Escape")

        for opener in (referee.log.get_by_role("button", name="Menu").last, page.locator("#afresh")):
            await opener.click()
            await expect_contrast(page)
            await page.keyboard.press("Escape")
        await referee.send("/form")
        await page.locator("dialog .hint").evaluate("it => it.textContent = 'A hint'")
        await expect_contrast(page)

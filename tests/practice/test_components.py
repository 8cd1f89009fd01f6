"""The page knows Discord and not the game, so it can show commands that these tests make up."""

import asyncio
import time

import discord
from discord import ui
from playwright.async_api import expect

from tests.practice.support import IN_A_BROWSER, add_command, at_the_page

pytestmark = IN_A_BROWSER


def view_of(item, callback):
    item.callback = callback
    return ui.View(timeout=None).add_item(item)


async def test_a_form_sends_every_kind_of_field(page, tmp_path):
    class Order(ui.Modal, title="Order"):
        name = ui.Label(text="Name", component=ui.TextInput(default="Tom"))
        drink = ui.Label(
            text="Drink", component=ui.Select(options=[discord.SelectOption(label="Ale", value="a")])
        )
        paid = ui.Label(text="Paid", component=ui.Checkbox())
        sides = ui.Label(
            text="Sides",
            component=ui.CheckboxGroup(
                options=[
                    discord.CheckboxGroupOption(label=each, value=each[0]) for each in ("Bread", "Cheese")
                ],
                max_values=2,
            ),
        )
        size = ui.Label(
            text="Size",
            component=ui.RadioGroup(
                options=[discord.RadioGroupOption(label=each, value=each[0]) for each in ("Half", "Quart")]
            ),
        )

        async def on_submit(self, interaction):
            answers.extend(each.component.value for each in (self.name, self.paid, self.size))
            answers.extend(each.component.values for each in (self.drink, self.sides))
            await interaction.response.send_message("Coming up.")

    async def order(interaction: discord.Interaction):
        await interaction.response.send_modal(Order())

    answers = []
    async with at_the_page(page, tmp_path) as (sitting, _, player):
        await add_command(sitting, order)
        await player.send("/order")
        form = page.get_by_role("dialog", name="Order")
        await form.get_by_role("button", name="Submit").click()
        await expect(form.locator("select:invalid")).to_be_focused()

        await form.get_by_label("Drink").select_option(label="Ale")
        for label in ("Paid", "Bread", "Cheese", "Quart"):
            await form.get_by_label(label).check()
        await form.get_by_role("button", name="Submit").click()
        await expect(player.newest).to_contain_text("Coming up.")
        await expect(form).to_have_count(0)
        assert answers == ["Tom", True, "Q", ["a"], ["B", "C"]]


async def test_the_bots_own_form_is_filled_in(page, tmp_path):
    async with at_the_page(page, tmp_path) as (_, referee, _player):
        await referee.send("/table paste name:omens")
        await page.get_by_role("dialog").locator("textarea").fill("1 A raven\n2 A raven")
        await referee.tap(page.get_by_role("button", name="Submit"))
        await referee.send("/table roll table:omens")
        await expect(referee.newest.locator(".cause")).to_contain_text("/table roll")
        await expect(referee.newest).to_contain_text("A raven")


async def test_a_menu_edits_its_message_for_everyone_and_keeps_the_focus(page, tmp_path):
    async def chosen(interaction):
        await interaction.response.edit_message(content=f"Heading {interaction.data['values'][0]}.")

    async def compass(interaction: discord.Interaction):
        options = [discord.SelectOption(label=each.title(), value=each) for each in ("north", "south")]
        view = view_of(ui.Select(placeholder="Which way?", options=options), chosen)
        await interaction.response.send_message("Standing still.", view=view)

    async with at_the_page(page, tmp_path) as (sitting, referee, player):
        await add_command(sitting, compass)
        await player.send("/compass")
        menu = player.newest.get_by_role("button", name="Which way?")
        await menu.press("Enter")
        await page.keyboard.press("ArrowDown")
        await page.keyboard.press("Enter")
        for pane in (player, referee):
            await expect(pane.newest.locator(".text")).to_have_text("Heading south.")
        await expect(player.messages).to_have_count(2)
        await expect(menu).to_be_focused()


async def test_a_slow_reply_thinks_in_private_and_follows_up_in_public(page, tmp_path):
    async def ponder(interaction: discord.Interaction):
        await interaction.response.defer(ephemeral=True, thinking=True)
        await ready.wait()
        await interaction.edit_original_response(content="Done.")
        await interaction.followup.send("The answer.")
        await interaction.delete_original_response()

    ready = asyncio.Event()
    async with at_the_page(page, tmp_path) as (sitting, referee, player):
        await add_command(sitting, ponder)
        await player.box.fill("/ponder")
        await player.box.press("Enter")
        await expect(player.newest).to_contain_text("Lairkeeper is thinking…")
        await expect(referee.log).not_to_contain_text("/ponder")
        ready.set()
        for pane in (player, referee):
            await expect(pane.newest.locator(".text")).to_have_text("The answer.")
        await expect(player.messages).to_have_count(2)


async def test_mentions_and_times_are_worded_and_a_command_can_be_tapped(page, tmp_path):
    async def notice(interaction: discord.Interaction):
        await interaction.response.send_message(
            f"{interaction.user.mention} in {interaction.channel.mention}, "
            f"<t:{int(time.time()) - 2 * 86_400}:R>: </fight end:1>"
        )

    async with at_the_page(page, tmp_path) as (sitting, referee, player):
        await add_command(sitting, notice)
        await player.send("/notice")
        text = referee.newest.locator(".text")
        await expect(text).to_have_text("@Cleo in #practice-table, 2 days ago: /fight end")
        await text.get_by_role("button", name="/fight end").click()
        await expect(referee.box).to_have_value("/fight end ")
        await expect(referee.box).to_be_focused()

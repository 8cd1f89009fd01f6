"""The practice table's page in a real browser."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
import simcord
from playwright.async_api import async_playwright, expect

from bot.practice.sitting import Sitting
from bot.practice.table import SimulatedServer
from bot.practice.web import serve_page

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_PATIENCE_MS = 60_000
# The screenshot is of the messages, so they get the whole height.
_AROUND_THE_MESSAGES = "body > :not(main), .pane:not(.current), .pane > header"

expect.set_options(timeout=_PATIENCE_MS)
needs_browser = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed"
)


@asynccontextmanager
async def open_browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def open_page(browser, address, width=1280, height=800):
    """The page, once its messages have loaded. An error in its scripts fails the test."""
    async with await browser.new_context(
        viewport={"width": width, "height": height}, locale="en-GB"
    ) as context:
        page, errors = await context.new_page(), []
        page.set_default_timeout(_PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(address)
        await until_loaded(page)
        yield page
        assert not errors


async def until_loaded(page):
    """Wait until every seat has its messages."""
    await expect(page.locator(".pane.current")).to_be_attached()
    await expect(page.locator(".log:not([aria-busy=false])")).to_have_count(0)


@asynccontextmanager
async def browse(table, person, width=900, height=900, *, where=None):
    """A page on a test's table, or on `where=`. This person's pane is `.pane.current`."""
    seat = "referee" if person.id == table.referee.id else f"player&player={person.id}"
    async with (
        serve_page(Sitting(_server_of(table), table.database, table.dice)) as address,
        open_browser() as browser,
        open_page(
            browser, f"{address}#tab={seat}&channel={(where or table.channel).id}", width, height
        ) as page,
    ):
        yield page


async def screenshot(table, person, path, width=900, height=900, *, where=None):
    """The newest messages as one person sees them. A phone is 390 wide."""
    async with browse(table, person, width, height, where=where) as page:
        await page.locator(_AROUND_THE_MESSAGES).evaluate_all("all => all.forEach(it => it.hidden = true)")
        await page.evaluate("Promise.all([...document.images].map(image => image.decode()))")
        await page.screenshot(path=path)


def _server_of(table):
    """With every person and channel that the test has added."""
    env, guild, referee = table.env, table.env.guild, table.referee.actor
    not_players = (referee.id, env.backend.bot_user.id, guild.owner.id)
    users = (env.backend.get_user(each) for each in guild.member_ids() if each not in not_players)
    players = [simcord.MemberActor(env, guild, simcord.UserHandle(env, user)) for user in users]
    channels = {each.id: each for channel in guild.channels.values() for each in (channel, *channel.threads)}
    return SimulatedServer(env, [referee, *players], list(channels.values()))

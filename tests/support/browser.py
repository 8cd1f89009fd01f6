"""The practice table's page in a real browser."""

import os
import shutil
from contextlib import asynccontextmanager, nullcontext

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
# These halve what a page costs to load. The features are toolbars, page caches and calls home.
_LEAN = [
    "--disable-gpu",
    "--single-process",
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,"
    "BackForwardCache,ProactivelySwapBrowsingInstance,RenderDocument,"
    "AimEnabled,AutofillServerCommunication,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,Translate",
]
_PATIENCE_MS = 60_000
_UNTIL = """([selector, patience]) => new Promise((resolve, reject) => {
  const deadline = Date.now() + patience;
  const look = () => {
    if (document.querySelector(selector)) resolve();
    else if (Date.now() > deadline) reject(new Error(`Nothing came to match ${selector}`));
    else setTimeout(look, 10);
  };
  look();
})"""
# The screenshot is of the messages, so they get the whole height.
_AROUND_THE_MESSAGES = "body > :not(main), .pane:not(.current), .pane > header"

expect.set_options(timeout=_PATIENCE_MS)
needs_browser = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed"
)


@asynccontextmanager
async def open_tab():
    """A browser with one tab. A second tab costs more than most tests do, so they take turns in it."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=[*_OFFLINE, *_LEAN])
        try:
            page = await browser.new_page(locale="en-GB", reduced_motion="reduce")
            page.set_default_timeout(_PATIENCE_MS)
            yield page
        finally:
            await browser.close()


@asynccontextmanager
async def visit(page, address, width=1280, height=800):
    """Show the page in a tab, once its messages have loaded. An error in its scripts fails the test."""
    errors = []

    def note(error):
        errors.append(error)

    page.on("pageerror", note)
    try:
        if page.viewport_size != (size := {"width": width, "height": height}):
            await page.set_viewport_size(size)
        await load(page, address)
        yield page
        assert not errors
    finally:
        page.remove_listener("pageerror", note)
        await stop_polling(page)


async def stop_polling(page):
    """Keep a page from asking a port that another test may be given. Leaving it would cost far more."""
    await page.evaluate("for (let timer = setTimeout(() => {}); timer; timer--) clearInterval(timer)")


async def load(page, address=None):
    """Go to an address, or reload, and wait for every seat's messages. They come after the load event."""
    await (page.goto(address) if address else page.reload())
    await until(page, "#panes:has(.current):not(:has(.log:not([aria-busy=false])))")


async def until(page, selector):
    """Wait for a CSS selector to match. It costs less than an `expect` that has to try again."""
    await page.evaluate(_UNTIL, [selector, _PATIENCE_MS])


@asynccontextmanager
async def browse(table, person, width=900, height=900, *, where=None, tab=None):
    """A page on a test's table, or on `where=`, in `tab=` or a new browser. Their pane is `.pane.current`."""
    seat = "referee" if person.id == table.referee.id else f"player&player={person.id}"
    async with (
        serve_page(Sitting(_server_of(table), table.database, table.dice)) as address,
        nullcontext(tab) if tab else open_tab() as page,
        visit(page, f"{address}#tab={seat}&channel={(where or table.channel).id}", width, height),
    ):
        yield page


async def screenshot(table, person, path, width=900, height=900, *, where=None, tab=None):
    """The newest messages as one person sees them. A phone is 390 wide."""
    async with browse(table, person, width, height, where=where, tab=tab) as page:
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

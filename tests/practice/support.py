"""A served sitting, and the ways to use it: from a pane of the page, or by the page's own requests."""

from contextlib import asynccontextmanager

import aiohttp
import pytest
from playwright.async_api import expect

from bot.practice.sitting import open_sitting
from bot.practice.web import serve_page
from tests.support.browser import needs_browser, open_page
from tests.support.dice import Script

# A module's tests share one browser, and so one event loop.
IN_A_BROWSER = [needs_browser, pytest.mark.asyncio(loop_scope="module")]


class Pane:
    """One seat's part of the page. Each action returns once it has been answered."""

    def __init__(self, page, seat):
        self.page, self.root = page, page.locator(f"#{seat}")
        self.box = self.root.locator(".box input")
        self.hint = self.root.locator(".hint")
        self.log = self.root.get_by_role("log", include_hidden=True)
        self.messages = self.root.locator(".message")
        self.newest = self.messages.last
        self.completions = self.root.locator("[role=option] b")

    async def send(self, line):
        await self._uncovered()
        await self.box.fill(line)
        async with self.page.expect_response("**/commands"):
            await self.box.press("Enter")

    async def press(self, label):
        await self.tap(self.log.get_by_role("button", name=label, exact=True).last)

    async def tap(self, control):
        async with self.page.expect_response(lambda response: response.request.method == "POST"):
            await control.click()
        await expect(self.page.locator(".pane[aria-busy=true]")).to_have_count(0)

    async def _uncovered(self):
        """Wait for a form to close, which it does a moment after its answer. Until then, keys go to it."""
        await expect(self.page.locator("dialog[open]")).to_have_count(0)


def tab_of(page, name):
    return page.locator("#tabs button", has_text=name)


async def sit_as(page, name):
    """Tap a person's tab, and give their pane."""
    await tab_of(page, name).click()
    return Pane(page, await tab_of(page, name).get_attribute("aria-controls"))


class Client:
    """Makes the page's requests as one person."""

    def __init__(self, session, address, person, channel):
        self.session, self.address = session, address
        self.path = f"{address}api/{person.id}/{channel.id}"

    async def post(self, action, **body):
        headers = {"Origin": self.address.rstrip("/")}
        async with self.session.post(f"{self.path}/{action}", json=body, headers=headers) as response:
            return await response.json()

    async def messages(self):
        async with self.session.get(f"{self.path}/messages") as response:
            return await response.json()

    async def completions(self, line):
        return {row["label"]: row["line"] for row in (await self.post("completions", line=line))["rows"]}


@asynccontextmanager
async def served(folder, port=0):
    async with (
        open_sitting(folder / "practice.db", Script(seed=0)) as sitting,
        serve_page(sitting, port) as address,
    ):
        yield sitting, address


@asynccontextmanager
async def at_the_page(browser, folder, **size):
    async with served(folder) as (sitting, address), open_page(browser, address, **size) as page:
        yield sitting, page, Pane(page, "referee"), Pane(page, "player")


@asynccontextmanager
async def by_requests(folder):
    async with served(folder) as (sitting, address), aiohttp.ClientSession() as session:
        _, people, channels = sitting.server
        yield sitting, *(Client(session, address, person, channels[0]) for person in people[:2])


def documents(sitting):
    """All that the campaign holds."""
    query = "SELECT key, value FROM documents"
    return dict(sitting.server.env.bot.store.reader._connection.execute(query))


async def add_command(sitting, callback):
    """Give the bot a command that the page has never heard of."""
    env = sitting.server.env
    env.bot.tree.command(description="Made by a test")(callback)
    await env.bot.tree.sync()
    await env.settle()

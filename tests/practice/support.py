"""A served sitting, and the ways to use it: from a pane of the page, or by the page's own requests."""

from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.practice.sitting import open_sitting
from bot.practice.tour import OPENING
from bot.practice.web import serve_page
from tests.support.browser import needs_browser, until, visit
from tests.support.dice import Script

# The tests share one browser tab, and so one event loop.
IN_A_BROWSER = [needs_browser, pytest.mark.asyncio(loop_scope="session")]
PHONE = {"width": 390, "height": 740}
# The referee has the seat, and nothing else has happened.
SEATED = OPENING[:1]
_PUT_IN_BOX = """([seat, line]) => {
  const box = document.querySelector(`#${seat} .box input`);
  box.focus();
  if (box !== document.activeElement) throw new Error(`${seat} is not on screen`);
  box.value = line;
}"""


class Pane:
    """One seat's part of the page. Each action returns once it has been answered."""

    def __init__(self, page, seat):
        self.page, self.seat, self.root = page, seat, page.locator(f"#{seat}")
        self.box = self.root.locator(".box input")
        self.hint = self.root.locator(".hint")
        self.log = self.root.get_by_role("log", include_hidden=True)
        self.messages = self.root.locator(".message")
        self.newest = self.messages.last
        self.completions = self.root.locator("[role=option] b")

    async def send(self, line):
        """Send a line that is put in the box whole, so that no completions are fetched for it."""
        await self._uncovered()
        await self.page.evaluate(_PUT_IN_BOX, [self.seat, line])
        async with self.page.expect_response("**/commands"):
            await self.page.keyboard.press("Enter")

    async def press(self, label):
        await self.tap(self.log.get_by_role("button", name=label, exact=True).last)

    async def tap(self, control):
        async with self.page.expect_response(lambda response: response.request.method == "POST"):
            await control.click()
        await until_answered(self.page)

    async def _uncovered(self):
        """Wait for a form to close, which it does a moment after its answer. Until then, keys go to it."""
        await until(self.page, "body:not(:has(dialog[open]))")


async def until_answered(page):
    """Wait for a press to end. A poll can show its answer sooner, while the page still ignores presses."""
    await until(page, "body:not(:has(.pane[aria-busy=true]))")


def tab_of(page, name):
    return page.locator("#tabs button", has_text=name)


async def sit_as(page, name):
    """Tap a person's tab, and give their pane."""
    await tab_of(page, name).click()
    return Pane(page, await tab_of(page, name).get_attribute("aria-controls"))


def offer(page, title):
    """A choice, a shortcut or a step."""
    return page.locator(".offer", has=page.get_by_text(title, exact=True))


async def tab_to(control, key="Tab"):
    """Press a key until a control has the focus."""
    await until_answered(control.page)
    handle = await control.element_handle()
    for _ in range(40):
        if await handle.evaluate("it => it === document.activeElement"):
            return
        await control.page.keyboard.press(key)
    raise AssertionError(f"{key} never reached {control}")


async def expect_to_fit_a_phone(page):
    """Every control is big enough for a finger, and nothing is cut off at the side."""
    controls = page.locator(":is(button, select, input):not(.skip, .mention):visible")
    boxes = await controls.evaluate_all("all => all.map(it => [it.outerHTML, it.getBoundingClientRect()])")
    assert boxes
    for control, box in boxes:
        assert min(box["width"], box["height"]) >= 44, control
        assert 0 <= box["x"] <= PHONE["width"] - box["width"], control
    too_wide = "all => all.filter(it => it.scrollWidth > it.clientWidth + 1).map(it => it.outerHTML)"
    assert await page.locator("html, body :visible").evaluate_all(too_wide) == []


class Client:
    """Makes the page's requests as one person."""

    def __init__(self, session, address, person, channel):
        self.session, self.address = session, address
        self.path = f"{address}api/{person.id}/{channel.id}"
        self.person, self.poll = str(person.id), f"{address}api/channels/{channel.id}"

    async def post(self, action, **body):
        headers = {"Origin": self.address.rstrip("/")}
        async with self.session.post(f"{self.path}/{action}", json=body, headers=headers) as response:
            return await response.json()

    async def messages(self):
        async with self.session.get(self.poll) as response:
            return (await response.json())["messages"][self.person]

    async def completions(self, line):
        return {row["label"]: row["line"] for row in (await self.post("completions", line=line))["rows"]}


@asynccontextmanager
async def served(folder, played=(), port=0):
    async with (
        open_sitting(folder / "practice.db", Script(seed=0)) as sitting,
        serve_page(sitting, port) as address,
    ):
        await sitting.play(played)
        yield sitting, address


@asynccontextmanager
async def at_the_page(page, folder, played=SEATED, **size):
    async with served(folder, played) as (sitting, address), visit(page, address, **size):
        yield sitting, Pane(page, "referee"), Pane(page, "player")


@asynccontextmanager
async def by_requests(folder, played=SEATED):
    async with served(folder, played) as (sitting, address), aiohttp.ClientSession() as session:
        _, people, channels = sitting.server
        yield sitting, *(Client(session, address, person, channels[0]) for person in people[:2])


def documents(sitting):
    """All that the campaign holds."""
    query = "SELECT key, value FROM documents"
    return dict(sitting.server.env.bot.store.reader._connection.execute(query))


async def add_command(sitting, *callbacks):
    """Give the bot commands that the page has never heard of."""
    env = sitting.server.env
    for callback in callbacks:
        env.bot.tree.command(description="Made by a test")(callback)
    await env.bot.tree.sync()
    await env.settle()

"""The practice table in a real browser."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]

needs_browser = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed"
)


@asynccontextmanager
async def browse(table, person, width=900, height=900):
    """A page that shows the table's channel from one person's seat."""
    async with (
        table.env.preview(table.channel, viewers=[person.actor], layout="channel") as preview,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        try:
            page = await browser.new_page(viewport={"width": width, "height": height})
            page.set_default_timeout(90_000)
            await page.goto(preview.url)
            await page.locator("#channel-composer-input").wait_for()
            yield page
        finally:
            await browser.close()


async def screenshot(table, person, path, width=900, height=900):
    """The newest messages as one person sees them. A phone is 390 wide."""
    async with browse(table, person, width, height) as page:
        await page.wait_for_timeout(1_500)
        await page.locator("#channel-timeline").evaluate(
            "timeline => timeline.scrollTop = timeline.scrollHeight"
        )
        await page.locator("#channel-layout").screenshot(path=path)

"""Any test's table can be shown in the page."""

from PIL import Image
from playwright.async_api import expect

from tests.practice.support import IN_A_BROWSER
from tests.support.browser import browse, screenshot
from tests.support.table import open_table

pytestmark = IN_A_BROWSER


async def test_any_tests_table_can_be_looked_at(page, tmp_path):
    async with open_table(tmp_path / "test.db") as table:
        guest, thread = await table.add_person("Dunstan"), await table.add_thread("crypt")
        await guest("roll", dice="2d6", show="me", where=thread)
        async with browse(table, guest, where=thread, tab=page):
            shown = page.locator(".pane.current .message")
            await expect(shown).to_contain_text(["Dunstan used /roll dice:2d6"])
        await screenshot(table, table.referee, tmp_path / "phone.png", 390, 600, tab=page)
    assert Image.open(tmp_path / "phone.png").size == (390, 600)


async def test_a_table_with_more_than_four_players_can_be_looked_at(page, tmp_path):
    async with open_table(tmp_path / "test.db") as table:
        *_, last = [await table.add_person(f"Hireling {number}") for number in range(6)]
        await last("roll", dice="2d6", show="me")
        async with browse(table, last, 390, tab=page):
            await expect(page.locator(".pane.current .message")).to_contain_text(["Hireling 5 used /roll"])
            assert await page.locator("html").evaluate("it => it.scrollWidth") == 390

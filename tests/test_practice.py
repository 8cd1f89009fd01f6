"""The practice table, from the command line and in a browser."""

import re
import subprocess
import sys

from playwright.async_api import expect

from tests.support.browser import browse, needs_browser


def test_the_demo_plays_its_opening_and_remembers_its_campaign(tmp_path):
    def sitting():
        command = [sys.executable, "-m", "bot", "demo", "--no-serve", "--db", tmp_path / "practice.db"]
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=120, check=True
        )
        assert not done.stderr
        return done.stdout

    first, second = sitting(), sitting()
    for words in (
        "Cleo: /turn",
        "Cleo: /morale",
        "Referee: /encounter",
        "Referee: /stock room",
        "[Turn again]",
    ):
        assert words in first
    assert "This campaign has 1 lair" in second
    assert "Round 2" in second


@needs_browser
async def test_typing_turn_in_the_browser_shows_the_verdict(table):
    table.dice.queue(4, 5, 2, 2)
    async with browse(table, table.player) as page:
        await page.locator("#channel-composer-input").press_sequentially("/turn")
        await page.get_by_role("option", name="/turn").first.click()
        for option, value in {"undead": "ghoul", "level": "3", "count": "7"}.items():
            await page.locator(".command-ghost").click()
            await page.get_by_role("option", name=re.compile(f"^{option}")).click()
            await page.locator(f".command-option-input[data-option={option}]").fill(value)
        await page.locator("#send-message").click()
        verdict = page.locator("#channel-message-list").get_by_text("Cleo repels 4 of 7 ghouls.")
        await expect(verdict).to_be_visible(timeout=60_000)

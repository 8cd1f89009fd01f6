"""`lairkeeper demo`: the practice table in a browser, or its tour in the terminal."""

import asyncio
import re
import threading
import webbrowser
from pathlib import Path

from bot.practice.conversation import Post
from bot.practice.sitting import Sitting, open_sitting
from bot.practice.tour import WITHOUT_A_PAGE
from bot.practice.web import serve_page
from bot.rules import unmarked

# The same at every sitting, so that a page left open finds the table again.
_PORT = 1974


async def run_demo(database: Path, *, serve: bool) -> None:
    """Open the practice table, and either serve its page until stopped or print its conversation."""
    async with open_sitting(database) as sitting:
        if not sitting.is_new:
            print(f"The campaign in {database} goes on from last time.")
        if serve:
            await _serve_until_stopped(sitting)
            return
        if sitting.is_new:
            await sitting.play(WITHOUT_A_PAGE)
        _print_conversation(sitting)


async def _serve_until_stopped(sitting: Sitting) -> None:
    async with serve_page(sitting, _PORT) as address:
        print(f"The practice table is at {address}\nCtrl+C here stops it.")
        # Some browsers return only when they are closed, and Ctrl+C must not wait for that.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await asyncio.Event().wait()


def _print_conversation(sitting: Sitting) -> None:
    names = {person.id: person.name for person in sitting.server.people}
    for post in sitting.conversation.posts(sitting.server.channels[0].id):
        print(_as_text(post, names), end="\n\n")


def _as_text(post: Post, names: dict[int, str]) -> str:
    assert post.cause  # the bot only ever answers
    who = names[post.cause.user]
    text = re.sub(r"<@([0-9]+)>", lambda mention: names.get(int(mention[1]), "someone"), post.text)
    text = re.sub(r"<(/[\w -]+):[0-9]+>", r"\1", text)
    items = (item for row in post.components for item in row["components"])
    lines = [
        *(unmarked(line.removeprefix("-# ")) for line in text.splitlines()),
        " ".join(f"[{item['label']}]" for item in items if "label" in item),
        *(f"(attached: {file.name})" for file in post.files),
        f"(only {who} sees this)" if post.is_private else "",
    ]
    return "\n    ".join([f"{who}: {post.cause.private}", *filter(None, lines)])

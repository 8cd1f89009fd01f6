"""Moves that need a scene around them: a fight that is under way, and a party in a dungeon.

Each scene gives one move after another, as its name and its exchange.
"""

import asyncio
import random

from tests.benchmark.bench import succeed
from tests.support.loopback import PATIENCE, REFEREE

_ROUNDS_A_FIGHT = 5  # too few to kill the zombies
_PLAYER = 2
_FIGHTERS = ("Odo", "Wat", "Ida", "Tom")
_ZOMBIES = {"monster": "zombie", "count": 8}
BOTS_ROUND = "A press that plays the bot's round"


async def press(host, answer, label, user=REFEREE):
    assert label in answer.buttons | answer.choices, f"{label}: {answer.text} {list(answer.buttons)}"
    use = host.discord.press if label in answer.buttons else host.discord.choose
    after = await (await use(answer, label, user=user))
    assert after.text.startswith("**"), f"{label}: {after.text}\n{host.output}"
    return after


def _living(host, channel):
    query = "SELECT value ->> 'name' FROM documents WHERE campaign = ? AND key LIKE 'character/%'"
    return [name for (name,) in host.query(f"{query} AND value ->> 'dead' IS NOT 1", channel)]


async def _heal(host, channel):
    """So that no fight can bring anyone down."""
    for name in _living(host, channel):
        await succeed(host, "character set", channel=channel, name=name, hp=999)


async def _add_zombies(host, channel):
    """Gives the referee's panel. The card that follows it is waited for, or it would delay the next move."""
    joined = await succeed(host, "fight add", channel=channel, **_ZOMBIES)
    await asyncio.wait_for(joined.followed.wait(), PATIENCE)
    return joined


async def fighting(host, channel):
    """An attack and Play the round, again and again against eight zombies."""
    player = {"channel": channel, "user": _PLAYER}
    for name in _FIGHTERS:
        await succeed(host, "character add", name=name, level=2, ac=5, **{"class": "fighter"}, **player)
    while True:
        await _heal(host, channel)
        panel = await _add_zombies(host, channel)
        for _ in range(_ROUNDS_A_FIGHT):
            yield "`/attack`", (card := await succeed(host, "attack", who=_FIGHTERS[0], **player))
            if "Attack" not in card.buttons:
                break  # with any hirelings' help, they have won
            panel = await (await press(host, panel, "Play the round")).follow_up()  # the card comes first
            yield "Play the round", panel
        await host.discord.ask("fight end", channel=channel)


async def casting(host, channel):
    """A spell in each of many fights with eight zombies, by one of a party of at least four."""
    player = {"channel": channel, "user": _PLAYER}
    for name in ("Ada", *_FIGHTERS[len(_living(host, channel)) + 1 :]):
        await succeed(host, "character add", name=name, level=5, ac=9, **{"class": "magic-user"}, **player)
    await _heal(host, channel)
    while True:
        await _add_zombies(host, channel)
        yield "`/cast`", await succeed(host, "cast", spell="protection from evil", who="Ada", **player)
        await succeed(host, "fight end", channel=channel)


async def fighting_under_the_bot(host, channel):
    """All attack, by the one player, which the zombies answer. A person sets each fight up."""
    seat = {"channel": channel, "option": "referee"}
    for _ in range(len(_living(host, channel)), len(_FIGHTERS)):
        await succeed(host, "character roll", channel=channel, user=_PLAYER)
    while True:
        await _heal(host, channel)
        await _add_zombies(host, channel)
        await succeed(host, "campaign settings", value="bot", **seat)
        card = await succeed(host, "play", channel=channel, user=_PLAYER)
        for _ in range(_ROUNDS_A_FIGHT):
            card = await press(host, card, "All attack", _PLAYER)
            if "All attack" not in card.buttons:
                break
            yield BOTS_ROUND, card
        await succeed(host, "campaign settings", value="person", **seat)
        await host.discord.ask("fight end", channel=channel)


async def walking(host, channel):
    """The party takes any exit of a level of 20 rooms, and gets past whatever stops it."""
    said = await succeed(host, "dungeon enter", channel=channel)
    while True:
        stopped = [each for each in ("Light a torch", "Force", "Pick the lock") if each in said.buttons]
        exits = [each for each in said.choices if each.startswith(("North", "East", "South", "West"))]
        said = await press(host, said, stopped[0] if stopped else random.choice(exits))
        yield "A step in a dungeon", said


SCENES = (fighting_under_the_bot, fighting, casting, walking)

"""Moves that need a scene around them: a fight that is under way, and a party in a dungeon."""

import random

from tests.benchmark.bench import succeed

_ROUNDS_A_FIGHT = 5  # too few to kill the zombies
_PLAYER = 2
_FIGHTERS = ("Odo", "Wat", "Ida", "Tom")
PLAY_THE_ROUND = "Play the round"  # it sends the card, and then the referee's panel


async def press(host, answer, label):
    use = host.discord.press if label in answer.buttons else host.discord.choose
    after = await (await use(answer, label))
    assert after.text.startswith("**"), f"{label}: {after.text}\n{host.output}"
    return after


async def fighting(host, channel):
    """Gives each move's name and seconds, round after round of four characters against eight zombies."""
    await succeed(host, "campaign start", channel=channel)
    for name in _FIGHTERS:
        figures = {"class": "fighter", "level": 2, "hp": 999, "ac": 5}
        await succeed(host, "character add", channel=channel, user=_PLAYER, name=name, **figures)
    while True:
        panel = await succeed(host, "fight add", channel=channel, monster="zombie", count=8)
        for _ in range(_ROUNDS_A_FIGHT):
            yield "`/attack`", (await succeed(host, "attack", channel=channel, user=_PLAYER)).seconds
            panel = await (await press(host, panel, "Play the round")).follow_up()
            yield PLAY_THE_ROUND, panel.seconds
        await succeed(host, "fight end", channel=channel)
        for name in _FIGHTERS:  # or in a long run one would go down
            await succeed(host, "character set", channel=channel, user=_PLAYER, name=name, hp=999)


async def walking(host, channel):
    """Likewise for a party that takes any exit of its level, and gets past whatever stops it."""
    await succeed(host, "campaign start", channel=channel)
    said = await succeed(host, "dungeon enter", channel=channel)
    while True:
        stopped = [each for each in ("Light a torch", "Force", "Pick the lock") if each in said.buttons]
        exits = [each for each in said.choices if each.startswith(("North", "East", "South", "West"))]
        said = await press(host, said, stopped[0] if stopped else random.choice(exits))
        yield "A step in a dungeon", said.seconds

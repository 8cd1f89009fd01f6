"""/help. Each subject adds its own topic."""

import re
from collections import Counter
from collections.abc import Iterable

from discord import app_commands

from bot.chat import Interaction, Subject, Suggestion, help_topic, renders, suggests
from bot.chat.cog import HELP_TOPICS, HELP_WISHES
from bot.chat.text import lines
from bot.engine import Game, Reply, menu
from bot.engine.replies import MENU_CHOICES
from bot.play.campaign.log import Help, ShowHelp
from bot.rules import counted, limits, names
from bot.rules.tables import Standing, Table

_START = """
**What do you want to do?**
With no set-up: `/turn` undead, check `/morale`, roll an `/encounter` or `/stock room`.
Or start a game, in one of three ways:
1. `/play`, and the bot referees, for you alone or the whole channel.
2. `/campaign start`, then **Let the players lead**: they move the party, and you play the monsters.
3. `/campaign start`, then **Create a world** or use your own, and referee it all.
-# `/status` shows where you were, and `/undo` takes back a slip.
""".strip()

_OVERVIEWS = ("players", "referees")
_FILLERS = {"a", "an", "can", "do", "how", "i", "is", "my", "of", "the", "to", "want", "what"}
_STANDINGS: dict[Standing, str] = {
    "sourced": "**Sourced,** at second hand",
    "ruling": "**Rulings,** ours where the sources are silent or disagree",
    "reconstruction": "**Reconstructions,** ours in place of a table that we could not get",
}

help_topic(
    "players",
    """
**For players**
`/play` puts you in the party and shows its card, and the rest is buttons. The bot can be the referee.
`/character show` is your sheet, and `/map` shows what you have seen.
With a paper sheet, `/turn undead:ghoul level:3 count:7` turns undead, and `/attack` rolls to hit.
`/ward item:garlic` holds off a vampire, and `/morale who:Tom score:8` checks a hireling.
`/roll dice:2d6` rolls anything, and `/torch` lights one.
`/status` shows where you are, and `/undo` takes back your own latest action.
""",
    to="Play: the short version",
)
help_topic(
    "referees",
    """
**For referees**
`/campaign start` takes the seat. Your results are private: **Reveal** posts what the characters perceive.
`/world create` gives a town, jobs and a map, and from there it is all buttons.
Outdoors: `/travel`, `/encounter` and `/map`.
Underground: `/dungeon enter`, or `/stock level` for a map of your own.
In a fight: **Start fight** or `/fight add`, then **Play the round** or a press for each kill.
A private message vanishes when Discord reloads. `/log` brings it back, buttons and all.
`/campaign settings` has every option, and `/undo` takes back a slip.
""",
    to="Referee: the short version",
)
help_topic(
    "undo",
    """
**Taking something back**
`/undo` reverses the last change here, and says which it was. Players undo only their own.
It asks first if the change was someone else's, or if players have been shown something since.
**Reroll** rolls a private result again, until it is revealed.
`/log` brings back a vanished message with its buttons, and `/status` the present scene.
""",
    to="Undo a mistake, or find a lost message",
)
help_topic(
    "sources",
    """
**Where the rules come from**
Dave Arneson's Blackmoor and the 1974 game, as read by D. H. Boggs (Hidden in Shadows), Justin Alexander \
(The Alexandrian), Nagora's Corner, “Private Worlds” and DM David. Morale and reactions are B/X's.
""",
    to="Know where the rules come from",
)


@suggests(referee=False)
def _topics(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return sorted(HELP_WISHES.items())


class HelpCog(Subject):
    @app_commands.command(description="How to use Lairkeeper")
    @app_commands.describe(topic="What you want to do, or the name of a command or a button")
    @app_commands.autocomplete(topic=_topics)
    async def help(self, interaction: Interaction, topic: str = "") -> None:
        await self.answer(interaction, ShowHelp(topic))


@renders
def _help(report: Help) -> Reply:
    topic = report.topic.strip() and _topic_meant(report.topic)
    text = HELP_TOPICS.get(topic, _START)
    if topic == "sources":
        text = lines(text, *_standings(report.tables))
    in_order = sorted(HELP_WISHES, key=lambda name: (name not in _OVERVIEWS, HELP_WISHES[name]))
    wishes = {HELP_WISHES[name]: ShowHelp(name) for name in in_order[:MENU_CHOICES]}
    return Reply(text, tuple(menu("I want to…", wishes, in_place=True)))


def _topic_meant(typed: str) -> str:
    """The one of that name, or else the one that says most about those words, or else a near name."""
    words = [
        word for word in re.findall(r"\w+", names.fold(typed[: limits.NAME_LENGTH])) if word not in _FILLERS
    ]

    def mentions(name: str) -> int:
        text = f"{f'{name} {HELP_WISHES[name]} ' * 5}{HELP_TOPICS[name]}"
        return sum(len(re.findall(rf"\b{word}", text, re.IGNORECASE)) for word in words)

    best = max(sorted(HELP_TOPICS, key=lambda name: name in _OVERVIEWS), key=mentions)
    if names.fold(typed) not in HELP_TOPICS and mentions(best):
        return best
    return names.choose(typed, HELP_TOPICS, "topic", hint="/help")


def _standings(tables: tuple[Table, ...]) -> list[str]:
    counts = Counter(table.standing for table in tables)
    rows = [f"{heading}: {counted(counts[standing], 'table')}" for standing, heading in _STANDINGS.items()]
    return [*rows, "`/table show` gives any table with its source and standing."]

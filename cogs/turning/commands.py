"""The commands, and what they suggest."""

from collections.abc import Iterable
from typing import Literal

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, suggests
from bot.engine import Game
from bot.play.fight import current_fight, group_labels, listed_bestiary
from bot.play.turning.attempts import TurnUndead, WardOff, known_banes
from bot.play.turning.targets import TargetChoice
from cogs.party.characters import own_characters
from cogs.ranges import CharacterLevel, DiceTotal, Headcount, TurningModifier

help_topic(
    "turning",
    """
**Turning undead**
`/turn undead:ghoul level:3 count:7` once, then **Turn again** each round. Your level is remembered.
Repelled undead stay 10 ft from you, and from level 7 further, which shelters your friends.
Repelled three rounds running, they flee; if cornered, they are destroyed.
Trying again begins the next round. If one went by without a try, press **A round was skipped**.
`/ward item:garlic` lets anyone hold off a vampire that fails its save. So do a mirror, a cross and silver.
`cleric:` names a second character. `/campaign settings` has the 1974 and B/X rules, and the optional saves.
-# Twin Cities turning is D. H. Boggs's reading. How streaks and mixed groups work is our ruling.
""",
    to="Turn undead, or ward off a vampire",
)


@suggests(referee=False)
def _undead(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    fight = current_fight(game)
    seen = fight.in_sight if fight else []
    faced = [group for group in seen if group.description or group.creature.undead or group.creature.banes]
    there = {group.creature.name for group in faced if not group.description}
    kinds = [each.name for each in listed_bestiary(game).creatures if each.undead and each.name not in there]
    return [*group_labels(faced).values(), *kinds]


@suggests(referee=False)
def _items(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return known_banes(game)


class TurningCog(Subject):
    @app_commands.command(description="Turn undead")
    @app_commands.describe(
        undead="Which kind or group. Left out, everything that you can see",
        level="Your cleric's level, which is remembered",
        count="How many there are, if you know",
        cleric="Your cleric's name, if you play several",
        symbol="What your holy symbol is made of, which is remembered",
        modifier="Added to the roll",
        roll="The total of your real 2d6",
    )
    @app_commands.autocomplete(undead=_undead, cleric=own_characters)
    async def turn(
        self,
        interaction: Interaction,
        undead: str = "",
        level: CharacterLevel | None = None,
        count: Headcount | None = None,
        cleric: str = "",
        symbol: Literal["silver", "wooden", "other"] | None = None,
        modifier: TurningModifier = 0,
        roll: DiceTotal | None = None,
    ) -> None:
        request = TurnUndead(TargetChoice(undead.strip(), count), level, cleric, symbol or "", modifier, roll)
        await self.answer(interaction, request)

    @app_commands.command(description="Hold off a vampire with garlic, a mirror, a cross or silver")
    @app_commands.describe(
        item="What you hold up",
        undead="Which kind or group. Left out, everything that you can see",
        who="Your character's name, if you play several",
        roll="The vampire's save, on a real d20",
    )
    @app_commands.autocomplete(item=_items, undead=_undead, who=own_characters)
    async def ward(
        self,
        interaction: Interaction,
        item: str,
        undead: str = "",
        who: str = "",
        roll: DiceTotal | None = None,
    ) -> None:
        await self.answer(interaction, WardOff(TargetChoice(undead.strip()), item, who, roll))

"""/fight, and the groups that it suggests."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, suggests
from bot.engine import Game
from bot.play.fight.damage import HitGroup
from bot.play.fight.joining import AddToFight
from bot.play.fight.playing import PlayRound
from bot.play.fight.rounds import CallRound
from bot.play.fight.rulings import EditGroup
from bot.play.fight.state import current_fight, known_groups
from bot.play.fight.views import group_labels
from bot.play.situation import EndFight
from cogs.creatures import creature_names
from cogs.options import CreatureNumber, Damage, DiceTotal, Headcount, HeadcountOrNone, MoraleModifier, Score

_GROUP = "Which group, if there are several"

help_topic(
    "fights",
    """
**Running a fight**
**Start fight** on an encounter or a room adds its monsters, in sight if you have pressed **Reveal**.
`/fight add monster:ghoul count:7` adds a group in sight; `description:pale figures` keeps its kind secret.
Press **Kill one** or **Damage**. Morale checks itself, and losses come off the lair or room.
With a roster, **Play the round** rolls the monsters' blows, their morale and the next initiative.
**Damage** also takes dice, `all`, a save, healing and conditions.
`/monster name:medusa` gives a whole stat block.
`/fight set` marks a group as hidden, cornered, stronger or near its grave, and corrects its number.
`/status` brings the buttons back. Each thread has a fight of its own, which ends with its last monster.
""",
    to="Run a fight",
)


@suggests(referee=True)
def _groups(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return group_labels(known_groups(game, current_fight(game))).values()


class FightCog(Subject):
    group = "fight"

    @app_commands.command(description="Referee: add a group of monsters to the fight")
    @app_commands.describe(
        monster="What they are",
        count="How many",
        description="What players know them as, such as “pale figures”",
        hidden="Keep them from the players altogether",
    )
    @app_commands.autocomplete(monster=creature_names)
    async def add(
        self,
        interaction: Interaction,
        monster: str,
        count: Headcount,
        description: str = "",
        hidden: bool = False,
    ) -> None:
        await self.answer(interaction, AddToFight(monster, count, description, hidden))

    @app_commands.command(name="set", description="Referee: change what is known of a group")
    @app_commands.describe(
        group=_GROUP,
        number="How many are standing; 0 takes them out of the fight",
        description="What players know them as; “none” shows their kind",
        hidden="Players cannot see, turn or learn of them",
        cornered="They surrender, or are destroyed, rather than flee",
        stronger="Stronger than their kind, for the optional save",
        grave="Within 50 ft of the grave: repelled, but never put to flight",
        score="Their morale score, 2 to 12",
        modifier="Added to each of their morale checks",
        condition="Such as asleep, or held 3; none lifts them. The group can be orcs #2, or a character",
    )
    @app_commands.autocomplete(group=_groups)
    async def mark(
        self,
        interaction: Interaction,
        group: str = "",
        number: HeadcountOrNone | None = None,
        description: str | None = None,
        hidden: bool | None = None,
        cornered: bool | None = None,
        stronger: bool | None = None,
        grave: bool | None = None,
        score: Score | None = None,
        modifier: MoraleModifier | None = None,
        condition: str | None = None,
    ) -> None:
        request = EditGroup(
            group, number, description, hidden, cornered, stronger, grave, score, modifier, condition
        )
        await self.answer(interaction, request)

    @app_commands.command(description="Referee: record kills or damage, and check morale if it falls due")
    @app_commands.describe(
        group=_GROUP,
        kills="How many were killed; by default, one",
        damage="Damage to one creature",
        which="That creature's number; by default, the wounded one or the first not held off",
    )
    @app_commands.autocomplete(group=_groups)
    async def hit(
        self,
        interaction: Interaction,
        group: str = "",
        kills: Headcount | None = None,
        damage: Damage | None = None,
        which: CreatureNumber | None = None,
    ) -> None:
        await self.answer(interaction, HitGroup(group, kills, damage, which))

    @app_commands.command(description="Referee: begin the next round")
    @app_commands.describe(party="The players' own initiative die. With it, this is Play the round")
    async def round(self, interaction: Interaction, party: DiceTotal | None = None) -> None:
        await self.answer(interaction, CallRound() if party is None else PlayRound(initiative=party))

    @app_commands.command(description="Referee: end the fight")
    async def end(self, interaction: Interaction) -> None:
        await self.answer(interaction, EndFight())

"""/character, and the names that it and other commands suggest."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, suggests
from bot.engine import Game
from bot.play.party import characters
from bot.play.party.players import RollCharacter, characters_of
from bot.play.party.roster import living, name_of, own_listed, roster_of
from bot.play.party.sheet import ShowSheet
from bot.rules.party.characters import Rank
from bot.rules.party.classes import CharacterClass
from cogs.options import ArmourClass, Bonus, Experience, Gold, HitPoints, LevelOrNone, Percentage, Score

help_topic(
    "characters",
    """
**Characters**
`/character roll` gives you a whole one, equipped. `/character show` is the sheet, with **Give** and **Use**.
`/character add name:Odo` joins with a sheet that you keep yourself. Only the name is needed.
`/character set` gives a class, level, hit points, gold and the rest, or says that someone is dead.
`/character add name:Tom hireling:True` takes on a hireling, who gets half a share.
`/character list` shows the party. **Hand over**, on a sheet, lets another player take it.
-# Levels are the 1974 game's, or B/X's by `/campaign settings`. Kits and new hit points are our rulings.
""",
    to="Keep a character or a hireling",
)

_DESCRIPTIONS = {
    "role": "Their class",
    "level": "Experience starts at the least for it",
    "ac": "Armour class",
    "damage": "Of their usual weapon, such as d6+1",
    "bonus": "To hit",
    "hireling": "A hireling takes half a share",
}


@suggests(referee=False)
def _unlisted(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return characters.unlisted_names(game)


@suggests(referee=False)
def _own(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return [
        *(each.name for each in (roster_of if game.is_referee else own_listed)(game)),
        *characters.unlisted_names(game),
    ]


@suggests(referee=False)
def own_characters(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    """Suggest the characters that the caller can play here."""
    others = [each.name for each in living(game)] if game.is_referee else []
    return dict.fromkeys([*(name_of(game, each) for each in characters_of(game)), *others])


@suggests(referee=False)
def roster_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    """Suggest everyone on the party's roster."""
    return [each.name for each in roster_of(game)]


class CharacterCog(Subject):
    group = "character"

    @app_commands.command(description="Roll a whole character, armed and equipped")
    @app_commands.describe(role="Left out, one that suits their abilities", name="Left out, one is rolled")
    @app_commands.rename(role="class")
    async def roll(
        self, interaction: Interaction, role: CharacterClass | None = None, name: str = ""
    ) -> None:
        await self.answer(interaction, RollCharacter(role, name))

    @app_commands.command(description="A character's sheet")
    @app_commands.describe(name="Who. Left out, your own")
    @app_commands.autocomplete(name=roster_names)
    async def show(self, interaction: Interaction, name: str = "") -> None:
        await self.answer(interaction, ShowSheet(name))

    @app_commands.command(description="Put a character or a hireling on the party's roster")
    @app_commands.describe(name="All that is needed", hp="Hit points", **_DESCRIPTIONS)
    @app_commands.rename(role="class")
    @app_commands.autocomplete(name=_unlisted)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        role: CharacterClass | None = None,
        level: LevelOrNone | None = None,
        hp: HitPoints | None = None,
        ac: ArmourClass | None = None,
        damage: str = "",
        bonus: Bonus | None = None,
        hireling: bool | None = None,
    ) -> None:
        request = characters.AddCharacter(
            name=name,
            role=role,
            level=level,
            hit_points=hp,
            armour=ac,
            damage=damage,
            bonus=bonus,
            hireling=hireling,
        )
        await self.answer(interaction, request)

    @app_commands.command(name="set", description="Change one of your characters, or as referee anyone's")
    @app_commands.describe(
        name="Who",
        hp="Hit points now. More than their most raises that",
        rank="Where they stand in a fight",
        experience="Their total, which their level then follows",
        morale="A hireling's score, from 2 to 12",
        save="Added to their saving throws",
        dead="The dead stay on the roster, and take no share",
        gold="All that is in their purse",
        xp_bonus="A percentage that is added to the experience that they earn",
        **_DESCRIPTIONS,
    )
    @app_commands.rename(role="class", xp_bonus="xp-bonus")
    @app_commands.autocomplete(name=_own)
    async def set_(
        self,
        interaction: Interaction,
        name: str,
        role: CharacterClass | None = None,
        level: LevelOrNone | None = None,
        hp: HitPoints | None = None,
        ac: ArmourClass | None = None,
        damage: str = "",
        bonus: Bonus | None = None,
        hireling: bool | None = None,
        rank: Rank | None = None,
        experience: Experience | None = None,
        morale: Score | None = None,
        save: Bonus | None = None,
        dead: bool | None = None,
        gold: Gold | None = None,
        xp_bonus: Percentage | None = None,
    ) -> None:
        request = characters.SetCharacter(
            name=name,
            role=role,
            level=level,
            hit_points=hp,
            armour=ac,
            damage=damage,
            bonus=bonus,
            hireling=hireling,
            rank=rank,
            experience=experience,
            score=morale,
            save_bonus=save,
            dead=dead,
            gold=gold,
            xp_bonus=xp_bonus,
        )
        await self.answer(interaction, request)

    @app_commands.command(name="list", description="The party's roster")
    async def list_(self, interaction: Interaction) -> None:
        await self.answer(interaction, characters.ListCharacters())

    @app_commands.command(description="Take a character or a hireling off the roster")
    @app_commands.describe(name="Who")
    @app_commands.autocomplete(name=_own)
    async def remove(self, interaction: Interaction, name: str) -> None:
        await self.answer(interaction, characters.RemoveCharacter(name))

"""/character, and the names that it and other commands suggest."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, suggests
from bot.engine import Game
from bot.play.party import characters
from bot.play.party.roster import characters_of, living, name_of, own_listed, roster_of
from bot.rules.party.characters import CharacterClass, Rank
from cogs.options import ArmourClass, Bonus, CharacterLevel, Experience, HitPoints, Score

help_topic(
    "characters",
    """
**The roster**
`/character add name:Odo` puts you on it. Only the name is needed, and you never have to.
`/character set` gives a class, level, hit points and the rest, or says that someone is dead.
`/character add name:Tom hireling:True` takes on a hireling, who gets half a share.
`/character list` shows the party. `/turn` and `/morale` use what it knows.
Players keep their own characters, and the referee anyone's. Those on the roster share the `/haul`.
-# Levels are the 1974 game's. The thief's are B/X's, and how new hit points are rolled is our ruling.
""",
    to="Keep a character or a hireling",
)

_DESCRIPTIONS = {
    "role": "A dwarf, elf or halfling rises as a fighter does",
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


class CharacterCog(Subject):
    group = "character"

    @app_commands.command(description="Put a character or a hireling on the party's roster")
    @app_commands.describe(name="All that is needed", hp="Hit points", **_DESCRIPTIONS)
    @app_commands.rename(role="class")
    @app_commands.autocomplete(name=_unlisted)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        role: CharacterClass | None = None,
        level: CharacterLevel | None = None,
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
        **_DESCRIPTIONS,
    )
    @app_commands.rename(role="class")
    @app_commands.autocomplete(name=_own)
    async def set_(
        self,
        interaction: Interaction,
        name: str,
        role: CharacterClass | None = None,
        level: CharacterLevel | None = None,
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

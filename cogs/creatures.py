"""How creatures are offered and described, in every subject."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat import suggests
from bot.chat.text import dotted, plain
from bot.engine import Game
from bot.rules.bestiary import Creature
from bot.rules.hit_dice import HitDice


@suggests(referee=True)
def creature_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    """For referees only, since a campaign's own creatures are among them."""
    return sorted(creature.name for creature in game.bestiary.creatures)


def stat_line(creature: Creature, hit_dice: HitDice | None = None) -> str:
    """`AC 6 · HD 2 · Move 9 · Morale 9`. Pass `hit_dice` once a range of them has been rolled.

    A note such as "Morale 8 against fire." goes in brackets after the score.
    """
    note = plain(creature.note)
    special = note.removeprefix("Morale ").removesuffix(".") if note.startswith("Morale ") else ""
    others = ", ".join(filter(None, (f"{creature.led} led" if creature.led else "", special)))
    return dotted(
        None if creature.ac is None else f"AC {creature.ac}",
        f"HD {hit_dice or plain(creature.hd)}",
        f"Move {creature.move}" + (f"/{creature.fly} flying" if creature.fly else ""),
        f"Morale {creature.morale}" + (f" ({others})" if others else ""),
        None if special else note,
    )

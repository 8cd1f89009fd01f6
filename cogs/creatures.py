"""/monster, and how creatures are offered and described in every subject."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

from discord import app_commands

from bot.chat import Interaction, Subject, renders, suggests
from bot.chat.text import dotted, lines, plain, shortened, small
from bot.engine import Game, Reply
from bot.engine.settings import wording_setting
from bot.play.creatures import ARMOUR, COMBAT, ShowMonster, StatBlock
from bot.rules import Creature, HitDice, either, limits, sentence
from bot.rules.fight.attacks import FIREPROOF, NO_ATTACKS, Attack, Edition, read_harms, read_regeneration
from bot.rules.fight.numbers import damage_at_size, other_way_up

_ALIGNMENTS = {"L": "lawful", "N": "neutral", "C": "chaotic"}
_STAT_LINES_KEPT = 128
_LONGEST_REMINDER = 120


@suggests(referee=True)
def creature_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    """For referees only, since a campaign's own creatures are among them."""
    return sorted(creature.name for creature in game.bestiary.creatures)


class MonsterCog(Subject):
    @app_commands.command(description="Referee: a monster's whole stat block")
    @app_commands.describe(name="Which")
    @app_commands.autocomplete(name=creature_names)
    async def monster(self, interaction: Interaction, name: str) -> None:
        await self.answer(interaction, ShowMonster(name))


def armour_class(armour: int) -> str:
    """An armour class as this campaign writes it."""
    return f"AC {other_way_up(armour) if _is_ascending() else armour}"


def stat_line(creature: Creature, hit_dice: HitDice | None = None) -> str:
    """`AC 6 · HD 2 · Move 9 · Morale 9 · Att d6`, and the one thing that a referee must not forget.

    Pass `hit_dice` once a range of them has been rolled.
    """
    return _stat_line(creature, hit_dice, _edition(), _is_ascending())


@lru_cache(_STAT_LINES_KEPT)
def _stat_line(creature: Creature, hit_dice: HitDice | None, *_settings: object) -> str:
    """A fight's panel repeats its stat lines at every press, so the latest are kept."""
    reminders = (*_rules_applied(creature)[:1], first_special(creature))
    return dotted(
        _figures(creature, hit_dice),
        f"Att {_attacks(creature, hit_dice)}",
        *reminders,
    )


def first_special(creature: Creature) -> str:
    """The special that goes on a creature's stat line, cut short."""
    return shortened(next(iter(_specials(creature)), ""), _LONGEST_REMINDER)


def armour_hit(best: int) -> str:
    """The best armour class that a blow would hit, in words."""
    return "any AC" if best <= limits.ARMOUR_CLASSES[0] else armour_class(best)


def spells_line(spells: tuple[str, ...]) -> str:
    """The spells that a caster has ready, or nothing."""
    return plain(f"Spells: {'; '.join(spells)}") if spells else ""


@renders
def _stat_block(report: StatBlock) -> Reply:
    creature, least, most = report.creature, report.least, report.most
    saves = (f"{peril} {_span(needed, most.saves[peril])}" for peril, needed in least.saves.items())
    to_hit = f"THAC0 {_span(least.thac0, most.thac0)}"
    if _is_ascending():
        to_hit = f"{_span(other_way_up(least.thac0), other_way_up(most.thac0), '+')} to hit"
    return Reply(
        lines(
            f"**{plain(sentence(creature.name))}**",
            _figures(creature, None),
            dotted(f"Attacks: {_attacks(creature, None)}", to_hit),
            f"Saves: {', '.join(saves)}",
            " ".join(f"{each.rstrip('.')}." for each in (*_rules_applied(creature), *_specials(creature))),
            spells_line(report.spells),
            small(
                f"{_span(least.experience, most.experience)} XP",
                f"appearing {plain(creature.number)}",
                f"{creature.lair}% in lair" if creature.lair else None,
                creature.treasure and f"treasure {plain(creature.treasure)}",
                either([word for letter, word in _ALIGNMENTS.items() if letter in creature.alignment]),
                creature.wits,
                creature.undead and "can be turned",
                creature.banes and f"warded off by {plain(creature.banes)}",
                creature.standing,
            ),
        )
    )


def _is_ascending() -> bool:
    return wording_setting(ARMOUR) == "ascending"


def _edition() -> Edition:
    return cast("Edition", wording_setting(COMBAT))


def _span(least: int, most: int, sign: str = "") -> str:
    return " to ".join(dict.fromkeys(f"{each:{sign},}" for each in (least, most)))


def _morale_note(creature: Creature) -> str:
    """A note such as "Morale 8 against fire." goes in brackets after the score."""
    note = creature.note
    return plain(note.removeprefix("Morale ").removesuffix(".")) if note.startswith("Morale ") else ""


def _figures(creature: Creature, hit_dice: HitDice | None) -> str:
    others = ", ".join(filter(None, (f"{creature.led} led" if creature.led else "", _morale_note(creature))))
    paces = {"": creature.move, " flying": creature.fly, " swimming": creature.swim}
    return dotted(
        None if creature.ac is None else armour_class(creature.ac),
        f"HD {hit_dice or plain(creature.hd)}",
        f"Move {'/'.join(f'{pace}{how}' for how, pace in paces.items() if pace) or 0}",
        f"Morale {creature.morale}" + (f" ({others})" if others else ""),
    )


def _attacks(creature: Creature, hit_dice: HitDice | None) -> str:
    return plain(
        ", ".join(_attack(each, creature, hit_dice) for each in creature.attacks_in(_edition())) or NO_ATTACKS
    )


def _attack(attack: Attack, creature: Creature, hit_dice: HitDice | None) -> str:
    damage = damage_at_size(attack, creature, hit_dice) if hit_dice else either(attack.damage)
    does = " + ".join(filter(None, (damage, attack.effect)))
    if attack.manner != "blow":
        return f"{attack.manner} ({does or 'its hit points'})"
    return (
        f"{does} a head" if attack.times is None else f"{attack.times}×{does}" if attack.times > 1 else does
    )


def _rules_applied(creature: Creature) -> list[str]:
    """The specials that the bot sees to by itself."""
    harms = read_harms(creature.hurt_by, _edition())
    weapons = either([f"{weapon} (half)" if half else weapon for weapon, half in harms.items()])
    points, after = read_regeneration(creature.regains or "0")
    rules = {
        f"Hurt only by {weapons}": harms,
        "Fire does it no harm": FIREPROOF in creature.hurt_by,
        f"Regains {points} hp a round": points,
        f"That starts {after} rounds after it is hurt": after > 1,
        f"Casts as a {plain(creature.casts)}": creature.casts,
    }
    return [words for words, applies in rules.items() if applies]


def _specials(creature: Creature) -> list[str]:
    """Those that are left to the referee, the most pressing first."""
    specials = (*creature.special.split(";"), "" if _morale_note(creature) else creature.note)
    return [plain(sentence(each.strip())) for each in specials if each.strip()]

"""/attack and /save, and how they, a chase, and damage or conditions read."""

from collections.abc import Iterable, Sequence
from itertools import starmap

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, render, renders, suggests
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Game, Reply, button
from bot.play.fight.attacks import AttackMade, AttackTold, MakeAttack
from bot.play.fight.doses import GroupAffected
from bot.play.fight.effects import EffectInFull, EffectSeen
from bot.play.fight.fleeing import Chased
from bot.play.fight.rulings import TryAllowed
from bot.play.fight.saves import MakeSave, SaveMade
from bot.play.fight.state import current_fight
from bot.play.fight.swings import Swing
from bot.play.fight.views import group_labels
from bot.rules import either, noun, sentence
from bot.rules.fight.attacks import Weapon
from bot.rules.fight.numbers import PERILS
from bot.rules.fight.rounds import Strike
from cogs.creatures import armour_hit
from cogs.fight.card import health_of, struck_one
from cogs.fight.panel import with_panel
from cogs.fight.players_view import some_of, with_article, with_definite_article
from cogs.morale import after_break, chase_buttons, morale_verdict, morale_working
from cogs.options import Bonus, DiceTotal
from cogs.party.characters import own_characters
from cogs.party.fallen import save_in_words
from cogs.situation import buttons_for

_MOST_TOLD_IN_FULL = 3

_WHO = "Your character's name, if you play several"

help_topic(
    "attacks",
    """
**Attacks and saves**
**Attack** on the round's card, or `/attack`, rolls to hit and damage. Your hirelings strike with you.
**All attack** does so for every character that you play.
`/attack target:wight weapon:silver damage:d8` picks a group, and remembers the weapon and its dice.
An attack, a turn or a ward is your one try of a round. The referee begins the next.
`/save against:breath` rolls a saving throw. The bot rolls those that monsters' blows call for.
At 0 hit points you are down. After the fight, **Tend** rolls whether you wake or die.
-# The numbers are the 1974 game's; `/campaign settings` has B/X's, and ascending armour class.
""",
    to="Attack, or save",
)


@suggests(referee=False)
def _targets(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    fight = current_fight(game)
    return group_labels(fight.in_sight if fight else []).values()


class CombatCog(Subject):
    @app_commands.command(description="Roll to hit and for damage")
    @app_commands.describe(
        target="Which group. Left out, the one that you last attacked",
        who=_WHO,
        damage="Your weapon's dice, which are remembered, or what your real dice made",
        modifier="Added to this roll to hit",
        roll="Your real d20",
        weapon="What it is, which is remembered",
    )
    @app_commands.autocomplete(target=_targets, who=own_characters)
    async def attack(
        self,
        interaction: Interaction,
        target: str = "",
        who: str = "",
        damage: str = "",
        modifier: Bonus = 0,
        roll: DiceTotal | None = None,
        weapon: Weapon | None = None,
    ) -> None:
        await self.answer(interaction, MakeAttack(target.strip(), who, damage, modifier, roll, weapon))

    @app_commands.command(description="Roll a saving throw")
    @app_commands.describe(
        against="Poison is a save against death, and paralysis one against stone",
        who=_WHO,
        modifier="Added to the roll",
        roll="Your real d20",
    )
    @app_commands.choices(against=[app_commands.Choice(name=name, value=name) for name in PERILS])
    @app_commands.autocomplete(who=own_characters)
    async def save(
        self,
        interaction: Interaction,
        against: str,
        who: str = "",
        modifier: Bonus = 0,
        roll: DiceTotal | None = None,
    ) -> None:
        await self.answer(interaction, MakeSave(against, who, modifier, roll))


@renders
def _attack_made(report: AttackMade) -> Reply:
    if len(report.strikes) > _MOST_TOLD_IN_FULL:
        return _volley(report.strikes)
    told = [(_strike(swing, strike), _dice(swing, hit=strike.hit)) for swing, strike in report.strikes]
    return Reply(lines(f"**{' '.join(verdict for verdict, _ in told)}**", small(*(dice for _, dice in told))))


def _volley(strikes: Sequence[tuple[Swing, Strike]]) -> Reply:
    """Many attacks in brief: the kills, the other hits, and then the misses together."""
    hits = sorted(
        ((swing, strike) for swing, strike in strikes if strike.hit), key=lambda each: not each[1].felled
    )
    missed = [plain(swing.who) for swing, strike in strikes if not strike.hit]
    misses = f"{either(missed, 'and')} {noun(len(missed), 'misses', 'miss')}." if missed else ""
    verdict = " ".join(starmap(_strike, hits))
    rolls = ", ".join(f"{plain(swing.who)} {swing.to_hit.total}" for swing, _ in strikes)
    in_the_dark = "in the dark" if any(swing.in_the_dark for swing, _ in strikes) else None
    return Reply(
        lines(
            f"**{verdict}** {misses}".strip() if hits else f"**{misses}**",
            small(f"d20: {rolls}", in_the_dark),
        )
    )


def _strike(swing: Swing, strike: Strike) -> str:
    who, whom = plain(swing.who), struck_one(strike)
    if not strike.hit:
        return f"{who} misses {whom}."
    if not strike.damage:
        return f"{who} hits {whom}, and does it no harm."
    return f"{who} {'kills' if strike.felled else 'hits'} {whom}, for {strike.damage:,}."


@renders
def _attack_told(report: AttackTold) -> Reply:
    at = f", against {plain(with_definite_article(report.target))}" if report.target else ""
    told = (
        f"**{plain(swing.who)} {_hits(swing, best)}{at}.** {_dice(swing, hit=best is not None)}"
        for swing, best in report.swings
    )
    buttons = (
        button("Apply", report.apply, style="primary")
        if report.apply
        else button("Attack again", MakeAttack(), style="primary", presses="once each"),
    )
    return Reply(
        lines(*told, small("It counts once the referee applies it") if report.apply else None), buttons
    )


def _hits(swing: Swing, best_armour: int | None) -> str:
    return (
        "misses"
        if best_armour is None
        else f"hits {armour_hit(best_armour)} for {max(swing.damage.total, 1):,}"
    )


def _dice(swing: Swing, *, hit: bool) -> str:
    return dotted(
        swing.to_hit.with_modifier(swing.modifier)
        + (", in the dark" if swing.in_the_dark else "")
        + (", from behind" if swing.from_behind else ""),
        str(swing.damage) if hit and "d" in swing.damage.working else None,
        None if swing.weapon == "plain" else plain(swing.wielded) or swing.weapon,
    )


@renders
def _save_made(report: SaveMade) -> Reply:
    result = "saves" if report.save.made else "fails to save"
    return Reply(
        lines(f"**{plain(report.who)} {result} against {report.against}.**", save_in_words(report.save))
    )


@renders
def _try_allowed(report: TryAllowed) -> Reply:
    return Reply(f"**{plain(report.who)} may act again this round.**")


@renders
def _chased(report: Chased) -> Reply:
    chasing, left = (
        either([with_article(each) for each in groups], "and")
        for groups in (report.chasing, report.shaken_off)
    )
    text = lines(
        f"**The party is still chased by {chasing}.**" if chasing and report.dropped else None,
        f"**The party runs, and is caught by {chasing}.**" if chasing and not report.dropped else None,
        None if chasing else "**The party gets away.**",
        left and (f"The {report.dropped} stops {left}." if report.dropped else f"You shake off {left}."),
        (report.fallen and f"You carry {plain(either(report.fallen, 'and'))}.") or None,
        small(
            f"The party's move is {report.speed}",
            f"{report.gold:,} gp is gone from the haul" if report.gold else None,
            "The referee takes what was dropped off the `/haul`"
            if report.dropped == "treasure" and not report.gold
            else None,
        ),
    )
    return Reply(text, tuple(buttons_for(report.moves)))


@renders
def _effect_seen(report: EffectSeen) -> Reply:
    checks = (render(each.morale).verdict for each in report.groups if each.morale)
    return Reply(lines(_effect_lines(report), *checks, small(str(report.throw)) if report.throw else None))


@renders
def _effect_in_full(report: EffectInFull) -> Reply:
    checks = (
        lines(f"**{morale_verdict(each)}**", morale_working(each), after_break(each))
        for each in report.morale
    )
    text = lines(_effect_lines(report.effect), *checks, small(str(report.throw)) if report.throw else None)
    if report.panel is None:
        return Reply(text)
    felled = any(each.group.standing == 0 for each in report.effect.groups)
    return with_panel(
        text,
        report.panel,
        [chase for each in report.morale[:1] for chase in chase_buttons(each)],
        felled=felled,
    )


def _effect_lines(effect: EffectSeen) -> str:
    results = [
        *(_on_a_group(each, effect) for each in effect.groups),
        *(
            dotted(
                plain(character.name),
                f"{'saves' if save.made else 'fails'} ({save_in_words(save)})" if save else None,
                health_of(character),
            )
            for character, save in effect.characters
        ),
    ]
    damage = (
        f"{effect.damage:,} damage"
        if effect.damage > 0
        else f"{-effect.damage:,} healed"
        if effect.damage
        else ""
    )
    condition = "conditions lifted" if effect.condition == "none" else plain(effect.condition)
    condition += " and so helpless" if effect.helpless and effect.condition != "helpless" else ""
    what = sentence(
        ", ".join(filter(None, (damage, condition, effect.save and f"a save against {effect.save}")))
    )
    return (
        f"**{what}:** {results[0]}"
        if len(results) == 1
        else lines(f"**{what}.**", *(f"- {each}" for each in results))
    )


def _on_a_group(affected: GroupAffected, effect: EffectSeen) -> str:
    group = affected.group
    return ", ".join(
        filter(
            None,
            (
                some_of(affected.caught, group.one, group.many),
                effect.save and f"{affected.saved:,} saved",
                f"{affected.killed:,} killed" if effect.damage > 0 or affected.killed else "",
            ),
        )
    )

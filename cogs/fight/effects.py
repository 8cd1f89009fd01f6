"""How damage, healing, a save or a condition for many at once reads."""

from bot.chat import render, renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Reply
from bot.play.fight.effects import EffectInFull, EffectSeen, GroupAffected
from bot.rules.fight.numbers import SavingThrow
from bot.rules.words import sentence
from cogs.fight.card import health_of
from cogs.fight.panel import with_panel
from cogs.fight.players_view import some_of
from cogs.morale import after_break, chase_buttons, morale_verdict, morale_working


def save_in_words(save: SavingThrow) -> str:
    return f"{save.throw.with_modifier(save.modifier)}, needed {save.needed}"


@renders
def _effect_seen(report: EffectSeen) -> Reply:
    checks = (render(each.morale).verdict for each in report.groups if each.morale)
    return Reply(lines(_effect_lines(report), *checks))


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
                f"{affected.killed:,} killed" if effect.damage > 0 else "",
            ),
        )
    )

"""/cast, and how a spell, a potion or any other effect reads."""

from collections.abc import Iterable, Sequence

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, render, renders, suggests
from bot.chat.text import lines, plain, small
from bot.engine import Game, Reply, menu
from bot.play.fight import GroupAffected, group_labels
from bot.play.magic.aiming import aims_with_lone_ones, seen_fight
from bot.play.magic.casting import (
    Cast,
    ChooseCast,
    PrepareSpell,
    ShowSpells,
    SpellsShown,
    castable,
    spells_known,
)
from bot.play.magic.using import UseThing
from bot.play.magic.working import ApplyEffect, MagicFound, Touched, Worked
from bot.play.party import living, own_living
from bot.rules import counted, either, first_few, fold, noun, sentence, tallied
from bot.rules.magic.effects import Dose, effect_called
from bot.rules.party.characters import Character, level_or_first
from cogs.fight.card import health_of
from cogs.fight.players_view import some_of, with_article
from cogs.party.characters import own_characters
from cogs.party.fallen import save_in_words
from cogs.party.sheet import truth_line
from cogs.situation import buttons_for, labels

help_topic(
    "magic",
    """
**Spells and magic items**
Press **Cast** on the card or your sheet, or type `/cast spell:sleep`. In a fight it is your try of the round.
Spells come back after a night outside the dungeon. **Spells**, on the sheet, chooses them.
A typed-in caster's are not counted. A spell that I cannot work is left to the referee.
**Use**, on the sheet, drinks a potion, reads a scroll or aims a wand, and so finds out an unknown one.
The **Sage** names one safely, and the **Temple** cures and raises for a fee.
-# The spells' numbers are the 1974 game's and B/X's. How many a blast reaches, and what items do, are ours.
""",
    to="Cast a spell, or use a magic item",
)


def _casters_meant(game: Game, typed: app_commands.Namespace) -> list[Character]:
    own = own_living(game) or (living(game) if game.is_referee else [])
    return [each for each in living(game) if fold(each.name) == fold(typed.who or "")] or own or [Character()]


@suggests(referee=False)
def _spells(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    casters = _casters_meant(game, typed)
    uncounted = (name for each in casters if not each.kept for name in spells_known(game, each))
    return dict.fromkeys([*(name for each in casters for name in castable(game, each)), *uncounted])


@suggests(referee=False)
def _targets(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    caster = _casters_meant(game, typed)[0]
    effect = effect_called(typed.spell or "", game.book, caster.role)
    if effect:
        return aims_with_lone_ones(game, effect, level_or_first(caster))
    fight = seen_fight(game)
    return [*group_labels(fight.in_sight if fight else []).values(), *(each.name for each in living(game))]


class MagicCog(Subject):
    @app_commands.command(description="Cast a spell")
    @app_commands.describe(
        spell="Which",
        target="A group or a character. Left out, the only one that it suits",
        who="The caster, if you play several",
    )
    @app_commands.autocomplete(spell=_spells, target=_targets, who=own_characters)
    async def cast(self, interaction: Interaction, spell: str, target: str = "", who: str = "") -> None:
        await self.answer(interaction, Cast(spell=spell, target=target.strip(), who=who))


@renders
def _worked(report: Worked) -> Reply:
    dose, is_stated = report.dose, report.is_referees and not report.characters
    results = [
        "It misses." if report.missed else "",
        *(_on_a_group(each, dose) for each in report.groups),
        *_on_characters(report.characters, dose),
        render(report.place).text.replace("**", "") if report.place else "",
        f"It {'heals' if dose.damage < 0 else 'does'} {abs(dose.damage):,}."
        if is_stated and dose.damage
        else "",
        f"{'That' if is_stated else 'The rest'} is the referee's to rule." if report.is_referees else "",
    ]
    has_dice = dose.throw and "d" in dose.throw.working and not report.missed
    text = lines(
        f"**{plain(sentence(report.headline))}.**"
        + ("" if report.found_out else f" {' '.join(filter(None, results))}".rstrip()),
        truth_line(report.found_out),
        " ".join(filter(None, results)) if report.found_out else None,
        small(
            str(report.to_hit) if report.to_hit else None,
            str(dose.throw) if has_dice else None,
            *(
                f"{plain(each.character.name)}: {save_in_words(each.save)}"
                for each in report.characters
                if each.save
            ),
            plain(report.note),
            "It counts once the referee applies it" if report.moves else None,
        ),
    )
    return Reply(text, tuple(buttons_for(report.moves)))


def _on_a_group(affected: GroupAffected, dose: Dose) -> str:
    group, struck = affected.group, affected.caught - affected.saved

    def some(count: int) -> str:
        return with_article(group) if group.standing == 1 else some_of(count, group.one, group.many)

    saved = f"{affected.saved:,} {noun(affected.saved, 'saves', 'save')}" if affected.saved else ""
    if not affected.caught:
        return f"It does nothing to {with_article(group)}."
    if dose.damage > 0:
        died = f"{affected.killed:,} {noun(affected.killed, 'dies', 'die')}" if affected.killed else ""
        if affected.killed == affected.caught:
            return f"It does {dose.damage:,}, and kills {some(affected.killed)}."
        fates = ", and ".join(filter(None, (saved, died)))
        return f"It does {dose.damage:,} to {some(affected.caught)}{f': {fates}' if fates else ''}."
    if not struck:
        return f"{sentence(some(affected.saved))} {noun(affected.saved, 'saves', 'save')}."
    fate = f"{noun(struck, 'is', 'are')} {plain(dose.condition.word) if dose.condition else 'touched'}"
    if affected.killed:
        fate = noun(struck, "dies", "die")
    elif dose.does in ("charm", "rout"):
        fate = noun(struck, "flees", "flee") if dose.does == "rout" else f"{fate}, and will fight you no more"
    return f"{sentence(some(struck))} {fate}{f', and {saved}' if saved else ''}."


def _on_characters(touched: Sequence[Touched], dose: Dose) -> list[str]:
    if len(touched) > 1 and dose.condition and all(each.took_hold and not each.damage for each in touched):
        return [f"Everyone is {_condition(dose)}."]
    return [_on_a_character(each, dose) for each in touched]


def _condition(dose: Dose) -> str:
    length = (
        counted(dose.rounds, "round") if dose.rounds else counted(dose.turns, "turn") if dose.turns else ""
    )
    return plain(dose.condition.word if dose.condition else "") + (
        f" for {length}" if length and dose.turns < 100 else ""
    )


def _on_a_character(touched: Touched, dose: Dose) -> str:
    character, name = touched.character, plain(touched.character.name)
    if dose.does == "raise":
        return f"{name} lives again: {health_of(character)}."
    fates = [
        "saves" if touched.save and touched.save.made else "",
        f"is no longer {plain(either(touched.lifted))}" if touched.lifted else "",
        f"takes {touched.damage:,}"
        if touched.damage > 0
        else f"regains {-touched.damage:,}"
        if touched.damage
        else "",
        f"is {_condition(dose)}" if touched.took_hold and not (touched.damage or dose.fells) else "",
        "falls" if dose.fells and touched.took_hold else "",
    ]
    health = health_of(character) if touched.damage or (dose.fells and touched.took_hold) else ""
    fate = either(list(filter(None, fates)), "and") or "is as before"
    return f"{name} {fate}: {health}." if health else f"{name} {fate}."


@renders
def _magic_found(report: MagicFound) -> Reply:
    alike = tallied(report.things)
    return Reply(
        f"These glow: {plain(first_few(alike, 20))}." if alike else "Nothing that the party has is magic."
    )


@renders
def _spells_shown(report: SpellsShown) -> Reply:
    name = plain(report.name)
    text = lines(
        f"**{name} has {plain(report.left) or 'no spell left today'}.**",
        None if report.at_once else f"Tomorrow: {plain(report.tomorrow)}.",
        small("A choice takes the place of the first of its level"),
    )
    choices = {
        sentence(spell) + ("" if works else " (the referee rules it)"): PrepareSpell(report.name, spell)
        for spell, works in report.listed.items()
    }
    levels = {
        f"Level {level}": ShowSpells(report.name, level)
        for level in range(1, report.levels + 1)
        if level != report.level
    }
    prompt = f"Choose a spell of level {report.level}"
    return Reply(text, (*menu(prompt, choices, in_place=True), *menu("Another level", levels, in_place=True)))


labels(ChooseCast, "Cast", presses="any")
labels(ShowSpells, "Spells", presses="any")
labels(UseThing, "{}")
labels(ApplyEffect, "Apply", style="primary")

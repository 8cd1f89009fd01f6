"""/turn and /ward, and how they read."""

from collections.abc import Iterable
from typing import Literal

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, renders, suggests
from bot.chat.text import dotted, lines, percent, plain, small
from bot.engine import Button, Game, Reply, button
from bot.engine.replies import Presses
from bot.play import fight as fights
from bot.play.party import SetCharacter
from bot.play.turning import attempts
from bot.play.turning.attempts import WardOff
from bot.play.turning.targets import Miscount, NoneLeft, NoneRemain, TargetChoice
from bot.rules import counted, either, sentence
from bot.rules.turning.attempts import GroupResult
from cogs.fight.players_view import streak_note, with_article
from cogs.options import CharacterLevel, DiceTotal, Headcount, TurningModifier
from cogs.party.characters import own_characters
from cogs.situation import buttons_for, labels

_SAVES_SHOWN = 12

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
    fight = fights.current_fight(game)
    seen = fight.in_sight if fight else []
    faced = [group for group in seen if group.description or attempts.can_be_faced(group.creature)]
    there = {group.creature.name for group in faced if not group.description}
    kinds = [
        each.name for each in fights.listed_bestiary(game).creatures if each.undead and each.name not in there
    ]
    return [*fights.group_labels(faced).values(), *kinds]


@suggests(referee=False)
def _items(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return attempts.known_banes(game)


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
        request = attempts.TurnUndead(
            TargetChoice(undead.strip(), count), level, cleric, symbol or "", modifier, roll
        )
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
        await self.answer(interaction, attempts.WardOff(TargetChoice(undead.strip()), item, who, roll))


@renders
def _attempt_made(report: attempts.AttemptMade) -> Reply:
    attempt, miscount = report.attempt, report.miscount
    guess = f"{plain(attempt.made.who)} had already tried, so a new round began" if report.began_round else ""
    text = lines(
        _attempt_lines(attempt),
        _miscount(miscount) if miscount else "",
        "Do any remain? If so, carry on." if _in_doubt(attempt) else "",
        "" if report.any_in_sight else "None are left in sight.",
        _small_print(attempt, guess),
    )
    return Reply(text, tuple(_buttons(report)))


@renders
def _attempt_in_full(report: attempts.AttemptInFull) -> Reply:
    text = lines(_attempt_lines(report.attempt), _small_print(report.attempt))
    return Reply(text, (button("Run the fight", fights.ShowFight()),))


@renders
def _none_left(report: NoneLeft) -> Reply:
    return Reply(f"**No {plain(either(report.names))} remain.**")


def _miscount(miscount: Miscount) -> str:
    question = " Is it a new fight?" if miscount.new_fight else ""
    return f"I count {miscount.tracked:,} here, not {miscount.typed:,}.{question}"


def _buttons(report: attempts.AttemptMade) -> list[Button]:
    attempt, buttons = report.attempt, []
    if report.again:
        label = "Ward again" if attempt.item else "Turn again"
        presses: Presses = "any" if report.referee_ends_rounds else "once each"
        buttons.append(button(label, report.again, style="primary", presses=presses))
    if doubtful := _in_doubt(attempt):
        buttons.append(button("None remain", NoneRemain(report.fight, doubtful)))
    buttons += buttons_for(report.moves, fights.NextRound)
    if report.guessed and not report.referee_ends_rounds:
        buttons.append(button("A round was skipped", fights.RoundWasSkipped(report.fight, attempt.round)))
    if report.miscount and report.miscount.new_fight:
        buttons.append(button("New fight", report.miscount.new_fight))
    if attempt.sheets_level:
        change = SetCharacter(name=attempt.made.who, level=attempt.level)
        buttons.append(button(f"Make {attempt.made.who} level {attempt.level}", change))
    if report.offer_panel:
        buttons.append(button("Referee", fights.ShowFight()))
    return buttons


def _in_doubt(attempt: attempts.AttemptView) -> tuple[int, ...]:
    """Groups of unknown number that have just lost some."""
    return tuple(
        each.group.id
        for each in attempt.results
        if each.before is None and (each.effect.fled or each.effect.destroyed or each.effect.cornered)
    )


def _attempt_lines(attempt: attempts.AttemptView) -> str:
    several = len(attempt.results) > 1
    facts = [dotted(_need(each, attempt), _saves(each), streak_note(each.group)) for each in attempt.results]
    named = [
        f"- {sentence(_name(each))}: {fact or 'unaffected'}"
        for each, fact in zip(attempt.results, facts, strict=True)
        if fact or not any(_effects_by_verb(each).values())
    ]
    throw = _throw(attempt)
    if not several and throw and isinstance(attempt.results[0].need, int):
        throw, facts = f"{throw}, {facts[0]}", []
    return lines(
        f"**{_verdict(attempt)}.** {_distance(attempt)}".rstrip(),
        dotted(f"Round {attempt.round}", throw, *(() if several else facts)),
        *(named if several else ()),
        small(f"Rolled as level {attempt.level}. The sheet still says {attempt.sheets_level}")
        if attempt.sheets_level
        else None,
    )


def _name(result: GroupResult[fights.GroupView]) -> str:
    return plain(result.group.one if result.before == 1 else result.group.many)


def _small_print(attempt: attempts.AttemptView, note: str = "") -> str:
    unit = "Hit Dice" if attempt.by_hit_dice else "affected"
    return small(f"{attempt.count} {unit}" if attempt.count else "", note)


def _verdict(attempt: attempts.AttemptView) -> str:
    who, item = plain(attempt.made.who), plain(attempt.item)
    using = f" with {'a ' if item in ('mirror', 'cross') else ''}{item}" if item else ""
    struck = [
        (verb, _some(each, count))
        for each in attempt.results
        for verb, count in _effects_by_verb(each).items()
        if count
    ]
    if not struck:
        them = either(
            [
                with_article(each.group, lone=len(each.effect.saves) == 1 and not each.before)
                for each in attempt.results
            ],
            "and",
        )
        if all(each.need == "N" for each in attempt.results):
            return f"{who} has no effect on {them}{using}"
        return f"{who} fails to {'ward off' if item else 'turn'} {them}{using}"
    deeds = [
        f"{verb} {either([whom for done, whom in struck if done == verb], 'and')}"
        for verb in sorted({verb for verb, _ in struck})
    ]
    endings = [ending for each in attempt.results for ending in _endings(each, several=len(struck) > 1)]
    return f"{who} {', and '.join(deeds)}{using}" + (f", and {either(endings, 'and')}" if endings else "")


def _effects_by_verb(result: GroupResult[fights.GroupView]) -> dict[str, int]:
    effect = result.effect
    return {
        "destroys": effect.destroyed,
        "repels": effect.repelled,
        "turns": 0 if effect.repelled else effect.fled,
    }


def _some(result: GroupResult[fights.GroupView], count: int) -> str:
    group = result.group
    if result.before is None:
        return f"up to {count:,} {plain(group.many)}" if count > 1 else f"one {plain(group.one)}"
    if result.before == 1:
        return with_article(group, lone=True)
    if count < result.before:
        return f"{count:,} of {result.before:,} {plain(group.many)}"
    return f"{'both' if count == 2 else f'all {count:,}'} {plain(group.many)}"


def _endings(result: GroupResult[fights.GroupView], *, several: bool) -> list[str]:
    effect, group = result.effect, result.group
    leaving = effect.fled or effect.cornered
    if not leaving:
        return []
    if several:
        who = plain(counted(leaving, group.one, group.many))
    elif effect.repelled in (0, leaving):
        who = "it" if leaving == 1 else "they"
    else:
        who = f"up to {leaving:,}" if result.before is None and leaving > 1 else f"{leaving:,}"
    if effect.cornered:
        return [f"{who} {'is' if leaving == 1 else 'are'} cornered and destroyed"]
    return [f"{who} {'flees' if leaving == 1 else 'flee'}"]


def _distance(attempt: attempts.AttemptView) -> str:
    effects = [each.effect for each in attempt.results]
    held = sum(effect.repelled - effect.fled - effect.cornered for effect in effects if effect.repelled)
    if not held:
        return ""
    if _in_doubt(attempt):
        subject = "Any held off stay"
    elif any(effect.fled or effect.cornered or effect.destroyed for effect in effects):
        subject = "The one held off stays" if held == 1 else "Those held off stay"
    else:
        subject = "It stays" if held == 1 else "They stay"
    made = attempt.made
    others = "which shelters everyone within" if made.shelters else "but can attack anyone else"
    return f"{subject} {made.feet} ft from {plain(made.who)} this round, {others}."


def _throw(attempt: attempts.AttemptView) -> str:
    throw, modifier = attempt.throw, attempt.modifier
    if throw is None:
        unseen = attempt.save_entered and not any(each.effect.saves for each in attempt.results)
        return "the save was entered" if unseen else ""
    return throw.with_modifier(modifier)


def _need(result: GroupResult[fights.GroupView], attempt: attempts.AttemptView) -> str:
    level = attempt.level
    at_level = f" at level {level}" if len(attempt.results) == 1 else ""  # said of each kind, it is clutter
    match result.need:
        case int(needed):
            return f"needed {needed} ({percent(result.chance or 0)})"
        case "T" | "D":
            return f"no roll needed{at_level}"
        case "N" if level:
            return f"beyond a cleric of level {level}"
        case "ward" if level:
            return f"only a ward{at_level}"
    return ""


def _saves(result: GroupResult[fights.GroupView]) -> str:
    saves, needed = result.effect.saves, result.effect.save_needed
    if not saves:
        return ""
    odds = (
        f" ({percent(result.chance)} to fail)" if result.need == "ward" and result.chance is not None else ""
    )
    if len(saves) == 1:
        return f"its save: {saves[0]}, needed {needed}{odds}"
    made = sum(save.total >= needed for save in saves)
    totals = ", ".join(f"{save.total}{' entered' if save.entered else ''}" for save in saves[:_SAVES_SHOWN])
    more = "…" if len(saves) > _SAVES_SHOWN else ""
    return f"{made:,} of {len(saves):,} saved ({totals}{more}), needing {needed}{odds}"


labels(WardOff, lambda request, _: f"Hold up the {request.item}")

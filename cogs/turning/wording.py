"""How a turn or a ward reads."""

from bot.chat import renders
from bot.chat.text import dotted, lines, percent, plain, small
from bot.engine import Button, Reply, button
from bot.engine.replies import Presses
from bot.play.fight import GroupView, NextRound, RoundWasSkipped, ShowFight
from bot.play.party import SetCharacter
from bot.play.turning.attempts import AttemptInFull, AttemptMade, AttemptView
from bot.play.turning.targets import Miscount, NoneLeft, NoneRemain
from bot.rules.turning.attempts import GroupResult
from bot.rules.words import counted, either, sentence
from cogs.fight.players_view import streak_note, with_article
from cogs.situation import buttons_for

_SAVES_SHOWN = 12


@renders
def _attempt_made(report: AttemptMade) -> Reply:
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
def _attempt_in_full(report: AttemptInFull) -> Reply:
    text = lines(_attempt_lines(report.attempt), _small_print(report.attempt))
    return Reply(text, (button("Run the fight", ShowFight()),))


@renders
def _none_left(report: NoneLeft) -> Reply:
    return Reply(f"**No {plain(either(report.names))} remain.**")


def _miscount(miscount: Miscount) -> str:
    question = " Is it a new fight?" if miscount.new_fight else ""
    return f"I count {miscount.tracked:,} here, not {miscount.typed:,}.{question}"


def _buttons(report: AttemptMade) -> list[Button]:
    attempt, buttons = report.attempt, []
    if report.again:
        label = "Ward again" if attempt.item else "Turn again"
        presses: Presses = "any" if report.referee_ends_rounds else "once each"
        buttons.append(button(label, report.again, style="primary", presses=presses))
    if doubtful := _in_doubt(attempt):
        buttons.append(button("None remain", NoneRemain(report.fight, doubtful)))
    buttons += buttons_for(report.moves, NextRound)
    if report.guessed and not report.referee_ends_rounds:
        buttons.append(button("A round was skipped", RoundWasSkipped(report.fight, attempt.round)))
    if report.miscount and report.miscount.new_fight:
        buttons.append(button("New fight", report.miscount.new_fight))
    if attempt.sheets_level:
        change = SetCharacter(name=attempt.made.who, level=attempt.level)
        buttons.append(button(f"Make {attempt.made.who} level {attempt.level}", change))
    if report.offer_panel:
        buttons.append(button("Referee", ShowFight()))
    return buttons


def _in_doubt(attempt: AttemptView) -> tuple[int, ...]:
    """Groups of unknown number that have just lost some."""
    return tuple(
        each.group.id
        for each in attempt.results
        if each.before is None and (each.effect.fled or each.effect.destroyed or each.effect.cornered)
    )


def _attempt_lines(attempt: AttemptView) -> str:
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


def _name(result: GroupResult[GroupView]) -> str:
    return plain(result.group.one if result.before == 1 else result.group.many)


def _small_print(attempt: AttemptView, note: str = "") -> str:
    unit = "Hit Dice" if attempt.by_hit_dice else "affected"
    return small(f"{attempt.count} {unit}" if attempt.count else "", note)


def _verdict(attempt: AttemptView) -> str:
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


def _effects_by_verb(result: GroupResult[GroupView]) -> dict[str, int]:
    effect = result.effect
    return {
        "destroys": effect.destroyed,
        "repels": effect.repelled,
        "turns": 0 if effect.repelled else effect.fled,
    }


def _some(result: GroupResult[GroupView], count: int) -> str:
    group = result.group
    if result.before is None:
        return f"up to {count:,} {plain(group.many)}" if count > 1 else f"one {plain(group.one)}"
    if result.before == 1:
        return with_article(group, lone=True)
    if count < result.before:
        return f"{count:,} of {result.before:,} {plain(group.many)}"
    return f"{'both' if count == 2 else f'all {count:,}'} {plain(group.many)}"


def _endings(result: GroupResult[GroupView], *, several: bool) -> list[str]:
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


def _distance(attempt: AttemptView) -> str:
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


def _throw(attempt: AttemptView) -> str:
    throw, modifier = attempt.throw, attempt.modifier
    if throw is None:
        unseen = attempt.save_entered and not any(each.effect.saves for each in attempt.results)
        return "the save was entered" if unseen else ""
    return throw.with_modifier(modifier)


def _need(result: GroupResult[GroupView], attempt: AttemptView) -> str:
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


def _saves(result: GroupResult[GroupView]) -> str:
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

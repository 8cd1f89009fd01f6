"""How a turn or a ward reads."""

from bot.chat.rendering import renders
from bot.chat.text import dotted, lines, percent, plain
from bot.engine.replies import Button, Reply, button
from bot.play.fight.rounds import NextRound, RoundWasSkipped
from bot.play.fight.sights import ShowFight
from bot.play.turning.aiming import NoneLeft, NoneRemain
from bot.play.turning.reports import Account, Faced, Tried, TriedInFull
from bot.rules.words import counted, either, sentence
from cogs.fight.sights import streak_note, the
from cogs.throws import with_modifier

_SAVES_SHOWN = 12


@renders
def _tried(report: Tried) -> Reply:
    account, miscount = report.account, report.miscount
    guess = f"{plain(account.made.who)} had already tried, so a new round began" if report.began_round else ""
    text = lines(
        _account(account),
        f"I count {miscount.tracked:,} here, not {miscount.typed:,}. Is it a new fight?" if miscount else "",
        "Do any remain? If so, carry on." if _in_doubt(account) else "",
        "" if report.any_in_sight else "None are left in sight.",
        _small_print(account, guess),
    )
    return Reply(text, tuple(_buttons(report)))


@renders
def _tried_in_full(report: TriedInFull) -> Reply:
    text = lines(_account(report.account), _small_print(report.account))
    return Reply(text, (button("Run the fight", ShowFight()),))


@renders
def _none_left(report: NoneLeft) -> Reply:
    return Reply(f"**No {plain(either(report.names))} remain.**")


def _buttons(report: Tried) -> list[Button]:
    account, buttons = report.account, []
    if report.again:
        label = "Ward again" if account.gesture.item else "Turn again"
        buttons.append(button(label, report.again, style="primary", presses="once each"))
    if doubtful := _in_doubt(account):
        buttons.append(button("None remain", NoneRemain(report.fight, doubtful)))
    if report.any_in_sight:
        buttons.append(button("Next round", NextRound(report.fight, account.round)))
    if report.guessed:
        buttons.append(button("A round was skipped", RoundWasSkipped(report.fight, account.round)))
    if report.miscount:
        buttons.append(button("New fight", report.miscount.new_fight))
    if report.offer_panel:
        buttons.append(button("Referee", ShowFight()))
    return buttons


def _in_doubt(account: Account) -> tuple[int, ...]:
    """Groups of unknown number that have just lost some."""
    return tuple(
        each.sight.id
        for each in account.faced
        if each.before is None and (each.effect.fled or each.effect.destroyed or each.effect.cornered)
    )


def _account(account: Account) -> str:
    several = len(account.faced) > 1
    facts = [dotted(_need(each, account), _saves(each), streak_note(each.sight)) for each in account.faced]
    named = [
        f"- {sentence(_name(each))}: {fact or 'unaffected'}"
        for each, fact in zip(account.faced, facts, strict=True)
        if fact or not any(_deeds(each).values())
    ]
    throw = _throw(account)
    if not several and throw and isinstance(account.faced[0].need, int):
        throw, facts = f"{throw}, {facts[0]}", []
    return lines(
        f"**{_verdict(account)}.** {_distance(account)}".rstrip(),
        dotted(f"Round {account.round}", throw, *(() if several else facts)),
        *(named if several else ()),
    )


def _name(faced: Faced) -> str:
    return plain(faced.sight.one if faced.before == 1 else faced.sight.many)


def _small_print(account: Account, note: str = "") -> str:
    unit = "Hit Dice" if account.gesture.by_hit_dice else "affected"
    text = dotted(f"{account.count} {unit}" if account.count else "", note)
    return text and f"-# {text}"


def _verdict(account: Account) -> str:
    who, item = plain(account.made.who), plain(account.gesture.item)
    using = f" with {'a ' if item in ('mirror', 'cross') else ''}{item}" if item else ""
    struck = [
        (verb, _some(each, count)) for each in account.faced for verb, count in _deeds(each).items() if count
    ]
    if not struck:
        them = either(
            [the(each.sight, lone=len(each.effect.saves) == 1 and not each.before) for each in account.faced],
            "and",
        )
        if all(each.need == "N" for each in account.faced):
            return f"{who} has no effect on {them}{using}"
        return f"{who} fails to {'ward off' if item else 'turn'} {them}{using}"
    deeds = [
        f"{verb} {either([whom for done, whom in struck if done == verb], 'and')}"
        for verb in sorted({verb for verb, _ in struck})
    ]
    endings = [ending for each in account.faced for ending in _endings(each, several=len(struck) > 1)]
    return f"{who} {', and '.join(deeds)}{using}" + (f", and {either(endings, 'and')}" if endings else "")


def _deeds(faced: Faced) -> dict[str, int]:
    effect = faced.effect
    return {
        "destroys": effect.destroyed,
        "repels": effect.repelled,
        "turns": 0 if effect.repelled else effect.fled,
    }


def _some(faced: Faced, count: int) -> str:
    sight = faced.sight
    if faced.before is None:
        return f"up to {count:,} {plain(sight.many)}" if count > 1 else f"one {plain(sight.one)}"
    if faced.before == 1:
        return the(sight, lone=True)
    if count < faced.before:
        return f"{count:,} of {faced.before:,} {plain(sight.many)}"
    return f"{'both' if count == 2 else f'all {count:,}'} {plain(sight.many)}"


def _endings(faced: Faced, *, several: bool) -> list[str]:
    effect, sight = faced.effect, faced.sight
    leaving = effect.fled or effect.cornered
    if not leaving:
        return []
    if several:
        who = plain(counted(leaving, sight.one, sight.many))
    elif effect.repelled in (0, leaving):
        who = "it" if leaving == 1 else "they"
    else:
        who = f"up to {leaving:,}" if faced.before is None and leaving > 1 else f"{leaving:,}"
    if effect.cornered:
        return [f"{who} {'is' if leaving == 1 else 'are'} cornered and destroyed"]
    return [f"{who} {'flees' if leaving == 1 else 'flee'}"]


def _distance(account: Account) -> str:
    effects = [each.effect for each in account.faced]
    held = sum(effect.repelled - effect.fled - effect.cornered for effect in effects if effect.repelled)
    if not held:
        return ""
    if _in_doubt(account):
        subject = "Any held off stay"
    elif any(effect.fled or effect.cornered or effect.destroyed for effect in effects):
        subject = "The one held off stays" if held == 1 else "Those held off stay"
    else:
        subject = "It stays" if held == 1 else "They stay"
    made = account.made
    others = "which shelters everyone within" if made.shelters else "but can attack anyone else"
    return f"{subject} {made.feet} ft from {plain(made.who)} this round, {others}."


def _throw(account: Account) -> str:
    throw, modifier = account.throw, account.gesture.modifier
    if throw is None:
        unseen = account.gesture.entered and not any(each.effect.saves for each in account.faced)
        return "the save was entered" if unseen else ""
    return with_modifier(throw, modifier)


def _need(faced: Faced, account: Account) -> str:
    level = account.gesture.level
    at_level = f" at level {level}" if len(account.faced) == 1 else ""  # said of each kind, it is clutter
    match faced.need:
        case int(needed):
            return f"needed {needed} ({percent(faced.chance or 0)})"
        case "T" | "D":
            return f"no roll needed{at_level}"
        case "N" if level:
            return f"beyond a cleric of level {level}"
        case "ward" if level:
            return f"only a ward{at_level}"
    return ""


def _saves(faced: Faced) -> str:
    saves, needed = faced.effect.saves, faced.effect.save_needed
    if not saves:
        return ""
    odds = f" ({percent(faced.chance)} to fail)" if faced.need == "ward" and faced.chance is not None else ""
    if len(saves) == 1:
        return f"its save: {saves[0]}, needed {needed}{odds}"
    made = sum(save.total >= needed for save in saves)
    totals = ", ".join(f"{save.total}{' entered' if save.entered else ''}" for save in saves[:_SAVES_SHOWN])
    more = "…" if len(saves) > _SAVES_SHOWN else ""
    return f"{made:,} of {len(saves):,} saved ({totals}{more}), needing {needed}{odds}"

"""How a character's attack or save reads, and a party's flight."""

from typing import get_args

from bot.chat import render, renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Reply, button
from bot.engine.replies import Presses
from bot.play.combat.attacks import AttackMade, AttackTold, MakeAttack, SaveMade, Swing
from bot.play.combat.fleeing import Chased, DropBait
from bot.play.combat.rulings import TryAllowed
from bot.rules.combat.pursuit import Bait
from bot.rules.words import either
from cogs.creatures import armour_hit
from cogs.fight.card import struck_one
from cogs.fight.effects import save_in_words
from cogs.fight.players_view import with_article, with_definite_article


@renders
def _attack_made(report: AttackMade) -> Reply:
    swing, strike = report.swing, report.strike
    who, whom = plain(swing.who), struck_one(strike)
    if not strike.hit:
        verdict = f"{who} misses {whom}."
    elif not strike.damage:
        verdict = f"{who} hits {whom}, and does it no harm."
    else:
        verdict = f"{who} {'kills' if strike.felled else 'hits'} {whom}, for {strike.damage:,}."
    presses: Presses = "any" if report.referee_ends_rounds else "once each"
    again = (button("Attack again", report.again, style="primary", presses=presses),) if report.again else ()
    morale = render(report.morale).verdict if report.morale else None
    return Reply(lines(f"**{verdict}** {_dice(swing, hit=strike.hit)}", morale), again)


@renders
def _attack_told(report: AttackTold) -> Reply:
    swing, at = (
        report.swing,
        f", against {plain(with_definite_article(report.target))}" if report.target else "",
    )
    if report.best_armour is None:
        verdict = f"{plain(swing.who)} misses{at}."
    else:
        armour, damage = armour_hit(report.best_armour), max(swing.damage.total, 1)
        verdict = f"{plain(swing.who)} hits {armour} for {damage:,}{at}."
    buttons = (
        button("Apply", report.apply, style="primary")
        if report.apply
        else button("Attack again", MakeAttack(), style="primary", presses="once each"),
    )
    note = small("It counts once the referee applies it") if report.apply else None
    return Reply(lines(f"**{verdict}** {_dice(swing, hit=report.best_armour is not None)}", note), buttons)


def _dice(swing: Swing, *, hit: bool) -> str:
    return dotted(
        swing.to_hit.with_modifier(swing.modifier) + (", in the dark" if swing.in_the_dark else ""),
        str(swing.damage) if hit and "d" in swing.damage.working else None,
        None if swing.weapon == "plain" else swing.weapon,
    )


@renders
def _save_made(report: SaveMade) -> Reply:
    result = "saves" if report.save.made else "fails to save"
    return Reply(
        lines(f"**{plain(report.who)} {result} against {report.against}.**", save_in_words(report.save))
    )


@renders
def _try_allowed(report: TryAllowed) -> Reply:
    return Reply(
        f"**{plain(report.who)} may act again this round.**",
        (button("Attack again", report.attack, style="primary", presses="any"),),
    )


@renders
def _chased(report: Chased) -> Reply:
    chasing, left = (
        either([with_article(each) for each in groups], "and")
        for groups in (report.chasing, report.shaken_off)
    )
    baits = get_args(Bait) if chasing and not report.dropped else ()
    text = lines(
        f"**The party is still chased by {chasing}.**" if chasing and report.dropped else None,
        f"**The party runs, and is caught by {chasing}.**" if chasing and not report.dropped else None,
        None if chasing else "**The party gets away.**",
        left and (f"The {report.dropped} stops {left}." if report.dropped else f"It shakes off {left}."),
        (report.fallen and f"Carry or leave: {plain(either(report.fallen, 'and'))}.") or None,
        small(
            f"At move {report.speed}",
            "The referee takes what was dropped off the `/haul`" if report.dropped == "treasure" else None,
        ),
    )
    buttons = (button(f"Drop {bait}", DropBait(report.fight, report.round, bait)) for bait in baits)
    return Reply(text, tuple(buttons))

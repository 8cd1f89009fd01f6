"""How the public card of a round reads, and the characters on it."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.chat import render, renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Button, Reply, button
from bot.play.fight.attacks import MakeAttack
from bot.play.fight.card import Fallen, InMelee, RoundCard
from bot.play.fight.fighters import CharacterView, MeleeView
from bot.play.fight.fleeing import DropBait
from bot.play.fight.rounds import NextRound
from bot.play.fight.views import GroupView, ShowFight
from bot.play.turning import TurnUndead
from bot.rules import either, sentence
from bot.rules.fight.rounds import Attempt, Strike
from cogs.fight import players_view
from cogs.situation import buttons_for, labels, menu_for


def who_goes_first(melee: MeleeView) -> str:
    """The order of a round as a clause, such as "the party goes first". Surprise overrules initiative."""
    party, monsters = melee.initiative
    if melee.surprised:
        return "the party is surprised" if melee.surprised == "party" else "the monsters are surprised"
    return (
        "both sides act at once"
        if party == monsters
        else f"the {'party goes' if party > monsters else 'monsters go'} first"
    )


def yet_to_act(melee: MeleeView) -> str:
    """A sentence that names whoever has still to act this round, or says that everyone has."""
    waiting = [plain(name) for name in melee.yet_to_act]
    if melee.monsters_yet_to_act:
        waiting.append("the monsters")
    return f"Yet to act: {either(waiting, 'and')}." if waiting else "Everyone has acted."


def health_of(character: CharacterView) -> str:
    """A character's hit points and conditions, such as `3/8 hp · paralysed`."""
    return dotted(
        f"{character.left}/{character.most} hp" if character.most else None,
        "**down**" if character.left == 0 else None,
        *(f"**{plain(each)}**" for each in character.conditions),
    )


def struck_one(strike: Strike) -> str:
    """Whom an attack was at, such as "an orc" or "one of the pale figures"."""
    name = strike.target
    if strike.one_of_many:
        return f"one of {plain(players_view.with_definite_article(name))}"
    return plain(players_view.with_indefinite_article(name))


def conditions_note(group: GroupView) -> str:
    """A group's conditions and how many have each, such as "2 asleep"."""
    return dotted(
        *(plain(word if group.standing == 1 else f"{count:,} {word}") for word, count in group.conditions)
    )


@renders
def _card(report: RoundCard) -> Reply:
    melee, fallen = report.melee, [_fallen(each) for each in report.fallen]
    if not report.groups:
        hurt = [each for each in melee.characters if each.left != each.most or each.conditions]
        return Reply(
            lines(
                f"**The fight is over, in round {report.round}.**",
                *(f"- {each}" for each in fallen if each),
                *(f"- {plain(each.name)} {health_of(each)}" for each in hurt),
                "The slain have yet to strike." if melee.monsters_yet_to_act else None,
            ),
            (button("Referee", ShowFight(), lasting=True),),
        )
    down = [plain(each.name) for each in melee.characters if each.fell_last_round]
    fell = list(filter(None, [*fallen, f"{either(down, 'and')} fell" if down else ""]))
    party, monsters = melee.initiative
    return Reply(
        lines(
            f"**Round {report.round}: {who_goes_first(melee)}.**",
            *(f"- {_group_line(group, state)}" for group, state in report.groups),
            *(
                f"- {dotted(f'**{plain(each.name)}** {health_of(each)}'.strip(), _deed(each.deed))}"
                for each in melee.characters
            ),
            yet_to_act(melee),
            f"Last round: {'; '.join(fell)}." if fell else None,
            None if melee.surprised else small(f"Initiative {party} to {monsters}"),
        ),
        tuple(_buttons(report)),
    )


@renders
def _in_melee(report: InMelee) -> Reply:
    news, card = render(report.news), _card(report.card)
    if report.whole or not report.card.groups:
        # The card's own buttons stand in for Attack again and Turn again.
        others = (
            each
            for each in news.buttons
            if each.style != "primary" and each.label not in ("Referee", "Next round")
        )
        return Reply(lines(news.text, card.text), (*card.buttons, *others))
    text, _, print_ = news.text.partition("\n-# ")
    return Reply(lines(text, yet_to_act(report.card.melee), small(print_)), news.buttons)


def _buttons(card: RoundCard) -> Iterator[Button]:
    """A card's buttons. Those of a deed go on working after an undo, and tell it which card to rewrite."""
    deeds = [
        replace(move, request=replace(move.request, card=card.round))
        for move in card.moves
        if isinstance(move.request, MakeAttack | TurnUndead)
    ]
    at_anyone = buttons_for(move for move in deeds if not move.about)
    yield from (replace(each, presses="any", lasting=True) for each in at_anyone)
    if any(each.deed for each in card.melee.characters) or not card.melee.monsters_yet_to_act:
        yield from buttons_for(card.moves, NextRound)
    yield button("Referee", ShowFight(), lasting=True)
    for row in menu_for("Pick a target", (move for move in deeds if move.about)):
        yield replace(row, lasting=True)


def _group_line(group: GroupView, state: str) -> str:
    lingering = (f"{count:,} still held off by {plain(made.who)}" for made, count in group.still_held)
    return dotted(
        f"**{sentence(players_view.with_number(group))}**",
        state,
        "cornered" if group.cornered else None,
        conditions_note(group),
        players_view.held_note(group),
        *lingering,
    )


def _deed(attempt: Attempt | None) -> str:
    if attempt is None:
        return ""
    if (strike := attempt.strike) is None:
        return "faced the undead"
    if strike.waiting:
        return "attacked, and waits for the referee"
    if not strike.hit:
        return f"missed ({strike.face})"
    result = "killed" if strike.felled else "hit" if strike.damage else "could not harm"
    return f"{result} {struck_one(strike)}" + (f" for {strike.damage:,}" if result == "hit" else "")


def _fallen(fallen: Fallen) -> str:
    group, losses = fallen.group, fallen.losses
    fates = [
        (count, fate)
        for fate, count in {"killed": losses.killed, "fled": losses.fled, "captured": losses.captured}.items()
        if count > 0
    ]
    if not fates:
        return ""
    (count, fate), *others = fates
    return ", ".join(
        [
            f"{players_view.some_of(count, group.one, group.many)} {fate}",
            *(f"{count:,} {fate}" for count, fate in others),
        ]
    )


labels(MakeAttack, lambda _, target: f"Attack: {target}" if target else "Attack", style="primary")
labels(TurnUndead, "Turn undead", presses="once each")
labels(NextRound, "Next round")
labels(DropBait, "Drop {}")

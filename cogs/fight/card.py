"""How the public card of a round reads, and the characters on it."""

from msgspec.structs import replace

from bot.chat import renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Button, Reply
from bot.engine.replies import MORE_MOVES, MOST_BUTTONS
from bot.play.fight.attacks import HeldBack, HoldBack, MakeAttack
from bot.play.fight.card import Fallen, RoundCard
from bot.play.fight.fighters import CharacterView, MeleeView
from bot.play.fight.fleeing import DropBait
from bot.play.fight.rounds import CaptivesTaken, NextRound, TakeCaptives
from bot.play.fight.views import GroupView, ShowFight
from bot.play.morale import CheckMorale
from bot.play.party import ListUses
from bot.play.situation import Move
from bot.play.turning import TurnUndead
from bot.rules import either, noun, sentence
from bot.rules.fight.rounds import Attempt, Onslaught, Strike
from cogs.fight import players_view
from cogs.situation import buttons_for, labels, menu_for, referees_button

_MOST_NAMED = 4  # when none has acted. A longer list would only repeat the lines above it
_WELL, _HURT, _BADLY_HURT, _FALLEN, _DEAD, _UNKNOWN = "🟢", "🟡", "🔴", "❌", "💀", "⚪"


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
    is_everyone = _MOST_NAMED < len(melee.yet_to_act) == sum(not each.fallen for each in melee.characters)
    waiting = ["the party"] if is_everyone else [plain(name) for name in melee.yet_to_act]
    if melee.monsters_yet_to_act and waiting and melee.initiative[0] < melee.initiative[1]:
        return f"Yet to act: first the monsters, and then {either(waiting, 'and')}."
    if melee.monsters_yet_to_act:
        waiting.append("the monsters")
    return f"Yet to act: {either(waiting, 'and')}." if waiting else "Everyone has acted."


def health_of(character: CharacterView) -> str:
    """A character's hit points and conditions, such as `3/8 hp · paralysed`."""
    if character.dead:
        return "**dead**"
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
    told = onslaught_lines(report)
    if not report.groups:
        hurt = [each for each in melee.characters if each.left != each.most or each.conditions or each.dead]
        verdict = "The party has fallen" if report.lost else "The fight is over"
        text = lines(
            f"**{verdict}, in round {report.round}.**",
            *told,
            *(f"- {each}" for each in fallen if each),
            *map(character_line, hurt),
            "The slain have yet to strike." if melee.monsters_yet_to_act else None,
        )
        return Reply(text, _buttons(report))
    down = [plain(each.name) for each in melee.characters if each.fell_last_round]
    fell = list(filter(None, [*fallen, f"{either(down, 'and')} fell" if down else ""]))
    party, monsters = melee.initiative
    return Reply(
        lines(
            f"**Round {report.round}: {who_goes_first(melee)}.**",
            *told,
            *(f"- {_group_line(group, state)}" for group, state in report.groups),
            *(dotted(character_line(each), _deed(each.deed)) for each in melee.characters),
            yet_to_act(melee),
            small(
                None if melee.surprised else f"Initiative {party} to {monsters}",
                f"Last round: {'; '.join(fell)}" if fell else None,
            ),
        ),
        _buttons(report),
    )


@renders
def _captives_taken(report: CaptivesTaken) -> Reply:
    return Reply(f"**They are bound,** on {plain(report.by)}'s word.")


@renders
def _held_back(report: HeldBack) -> Reply:
    return Reply(f"**{plain(either(report.names, 'and'))} {noun(len(report.names), 'holds', 'hold')} back.**")


def character_line(character: CharacterView) -> str:
    """A character's sign, name and health."""
    return f"{_sign(character)} **{plain(character.name)}** {health_of(character)}".strip()


def _sign(character: CharacterView) -> str:
    """How a character stands, at a glance. The words beside it say the same."""
    if character.dead:
        return _DEAD
    if character.fallen:
        return _FALLEN
    if character.left is None or character.most is None:
        return _UNKNOWN
    return (
        _WELL
        if character.left == character.most
        else _HURT
        if character.left * 2 > character.most
        else _BADLY_HURT
    )


def onslaught_lines(card: RoundCard) -> list[str]:
    """A line for each of the monsters' attacks that a card tells of."""
    return [f"> {_onslaught(each, card.round)}" for each in card.onslaughts]


def _onslaught(onslaught: Onslaught, now: int) -> str:
    """The monsters' attack as a sentence, such as "The ghouls hit Odo for 5 (saves) and Ada for 2."."""
    who = plain(players_view.with_definite_article(onslaught.by or "monsters"))
    harms = [
        plain(each.who)
        + (f" for {each.damage:,}" if each.damage else "")
        + (f" ({plain(', '.join(each.notes))})" if each.notes else "")
        for each in onslaught.harms
    ]
    hit, miss = ("hits", "misses") if onslaught.lone else ("hit", "miss")
    if onslaught.spell:
        miss = f"{'casts' if onslaught.lone else 'cast'} {plain(onslaught.spell)}"
        hit = f"{miss} at"
    told = f"{who} {hit} {either(harms, 'and')}." if harms else f"{who} {miss}."
    return sentence(told) if onslaught.round == now else f"Round {onslaught.round} ends: {told}"


def _buttons(card: RoundCard) -> tuple[Button, ...]:
    """A card's buttons. They go on working after an undo, since each asks how things are now."""
    binding, deeds, others, ending, targets, more = (list[Move]() for _ in range(6))
    for move in card.moves:
        match move.request:
            case MakeAttack() | TurnUndead():
                (targets if move.about else deeds).append(move)
            case TakeCaptives():
                binding.append(move)
            case NextRound():
                ending.append(move)
            case CheckMorale() | ListUses() | HoldBack():
                more.append(move)
            case _:
                others.append(move)
    referees = referees_button(ShowFight())
    buttons = [
        replace(each, presses="any", lasting=True, menu=each.menu if place <= MOST_BUTTONS else MORE_MOVES)
        for place, each in enumerate(buttons_for(binding + deeds + others), 1 + len(referees))
    ]
    if ending and (any(each.deed for each in card.melee.characters) or not card.melee.monsters_yet_to_act):
        buttons += buttons_for(ending)
    rows = menu_for("Pick a target", targets) + menu_for(MORE_MOVES, more) if targets or more else []
    return (*buttons, *referees, *(replace(row, lasting=True, in_place=False) for row in rows))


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
        return plain(attempt.deed) or "faced the undead"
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


def _attack(request: MakeAttack, target: str) -> str:
    return ("All attack" if request.everyone else "Attack") + (f": {target}" if target else "")


labels(MakeAttack, _attack, style="primary")
labels(TurnUndead, "Turn undead", presses="once each")
labels(TakeCaptives, "Bind them", style="primary")
labels(NextRound, "Next round")
labels(HoldBack, "Hold back")
labels(DropBait, "Drop {}")

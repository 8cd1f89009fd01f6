"""How a character's sheet reads, and giving, taking and handing over."""

import re
from collections.abc import Iterable
from typing import get_args

from msgspec.structs import replace

from bot.chat import renders
from bot.chat.text import dotted, lines, mention, plain, small
from bot.engine import Button, Field, Form, Reply, menu
from bot.engine.replies import MORE_MOVES
from bot.play.party.characters import SetCharacter
from bot.play.party.giving import GiftsListed, Given, ListGifts, NameThing, TakeThing, ThingNamed
from bot.play.party.lights import LightTorch
from bot.play.party.newcomers import CharacterReady, HandedOver, HandOver, Inherit, Inherited, KeepSheet
from bot.play.party.players import RollCharacter, TakeCharacter
from bot.play.party.sheet import CharacterSheet, ListUses, SheetInFull, ShowSheet, TakenUp, TakeUp, UsesListed
from bot.rules import either, first_few, sentence
from bot.rules.party.characters import Character
from bot.rules.party.classes import ABILITIES, CharacterClass
from cogs.creatures import armour_class
from cogs.party.wording import bequest_line, calling_of, hit_points_button
from cogs.situation import buttons_for, is_under_the_bot, labels, menu_for

_THINGS_SHOWN = 20
_ENTRANCES = {"coming": "sets out to join the party", "town": "waits in town, since the party is full"}


def fighting_line(sheet: CharacterSheet) -> str:
    """A character's hit points, armour class and blow on one line."""
    character, arms = sheet.character, sheet.arms
    most, weapon = character.hit_points, arms.name or ("fists" if character.kept else "damage")
    return dotted(
        f"{character.left}/{most} hp" if most else None,
        None if character.armour is None else armour_class(character.armour),
        (f"{plain(weapon)} {plain(arms.damage)}" + (f", {arms.hit:+} to hit" if arms.hit else ""))
        if character.kept or character.damage
        else None,
        "rear rank" if character.rank == "rear" else None,
        *(f"**{plain(each.word)}**" for each in character.conditions),
    )


def carrying_line(sheet: CharacterSheet) -> str:
    """A character's purse and things on one line."""
    return dotted(f"**{sheet.character.gold:,} gp**", plain(first_few(sheet.things, _THINGS_SHOWN)))


def _body(sheet: CharacterSheet) -> str:
    scores = zip(ABILITIES, sheet.character.abilities or (), strict=False)
    return lines(
        fighting_line(sheet),
        dotted(*(f"{name.title()}\u00a0{score}" for name, score in scores)),
        carrying_line(sheet),
        None if sheet.spells is None else f"Spells: {plain(sheet.spells) or 'none left'}",
    )


def _in_brief(sheet: CharacterSheet) -> str:
    return dotted(fighting_line(sheet), sheet.spells and f"casts {plain(sheet.spells)}")


@renders
def _sheet(report: CharacterSheet) -> Reply:
    character = report.character
    towards = f" of {report.next_level:,}" if report.next_level else ""
    experience = f"{character.experience:,}{towards} XP" + (
        f" ({report.xp_bonus:+}%)" if report.xp_bonus else ""
    )
    text = lines(
        dotted(f"**{plain(character.name)}**", calling_of(character), experience),
        _body(report),
        small(
            f"Saves: {', '.join(f'{peril} {needed}' for peril, needed in report.saves.items())}",
            f"paid {character.wage:,} gp a month" if character.wage else None,
            None if character.kept else "The rest is on paper",
        ),
    )
    owed = [hit_points_button([character.name])] if character.rolled_for and report.moves else []
    buttons = buttons_for(move for move in report.moves if move.urgent)
    return Reply(
        text, (*owed, *buttons, *menu_for(MORE_MOVES, (move for move in report.moves if not move.urgent)))
    )


@renders
def _sheet_in_full(report: SheetInFull) -> Reply:
    sheet = _sheet(report.sheet)
    truths = "; ".join(f"{request.what} is {name.partition(': ')[0]}" for name, request in report.truths)
    return Reply(
        lines(sheet.text, small(f"Only you know: {plain(truths)}")),
        (*sheet.buttons, *truths_menu(report.truths)),
    )


def truths_menu(truths: Iterable[tuple[str, NameThing]]) -> list[Button]:
    """A referee's menu for telling the players what a thing is."""
    rows = {f"{sentence(request.what)}: {name}": request for name, request in truths}
    return menu("Tell them what it is", rows, presses="once")


@renders
def _ready(report: CharacterReady) -> Reply:
    character = report.sheet.character
    name, calling = plain(character.name), calling_of(character)
    verdicts = {
        "rolled": f"**{name} {_ENTRANCES.get(character.away, 'joins the party')}:** {calling}.",
        "taken": f"**{name} is now played by** {mention(report.player)}.",
        "kept": f"**{name}'s sheet is kept here from now on.**",
    }
    buttons = (
        replace(each, presses="any") if each.presses == "once" else each
        for each in buttons_for(report.sheet.moves)
    )
    # Under the bot the party's card follows in the same message, and the rest is under Sheet.
    body = _in_brief(report.sheet) if is_under_the_bot() else _body(report.sheet)
    return Reply(lines(verdicts[report.how], body, bequest_line(report.bequest)), tuple(buttons))


@renders
def _inherited(report: Inherited) -> Reply:
    return Reply(f"**{plain(report.name)} inherits.** {bequest_line(report.bequest)}")


@renders
def _handed_over(report: HandedOver) -> Reply:
    return Reply(
        f"**{plain(report.name)} is free for any player to take.**", tuple(buttons_for(report.moves))
    )


@renders
def _uses_listed(report: UsesListed) -> Reply:
    rows = (
        replace(row, label=f"{name}: {row.label}") if len(report.moves) > 1 else row
        for name, moves in report.moves.items()
        for row in menu_for("Use…", moves, presses="once")
    )
    return Reply(f"**What does {plain(either(list(report.moves)))} use?**", tuple(rows))


@renders
def _taken_up(report: TakenUp) -> Reply:
    return Reply(
        lines(
            f"**{plain(report.sheet.character.name)} takes up the {plain(report.what)}.**",
            truth_line(report.found_out),
            "It is cursed, and cannot be put down." if report.cursed else None,
            small(fighting_line(report.sheet)),
        )
    )


def truth_line(name: str) -> str:
    """What a thing has turned out to be, and what it does. Nothing for no name."""
    what, _, does = name.partition(": ")
    return f"**{plain(sentence(what))}**{f': {plain(does)}' if does else ''}." if name else ""


@renders
def _gifts_listed(report: GiftsListed) -> Reply:
    return Reply(f"**What does {plain(report.name)} give?**", tuple(menu("Give…", report.gifts)))


def with_its_article(what: str) -> str:
    """Some gold or a thing for a sentence, such as "20 gp", "a key" or "the rope"."""
    return plain(what if re.match(r"[0-9]|(?:an?|the|some) ", what, re.IGNORECASE) else f"the {what}")


@renders
def _given(report: Given) -> Reply:
    giver, what, to = plain(report.giver), with_its_article(report.what), plain(report.to)
    return Reply(f"**{giver} gives {to or 'the party'} {what}.**" if giver else f"**{to} takes {what}.**")


@renders
def _thing_named(report: ThingNamed) -> Reply:
    return Reply(
        lines(f"**The {plain(report.was)} is named.** {truth_line(report.name)}", small(plain(report.note)))
    )


def _sheet_form(request: KeepSheet, character: Character) -> Form | None:
    if is_under_the_bot():
        return None  # which rolls the abilities itself
    abilities = Field("abilities", "Str, Int, Wis, Dex, Con, Cha", "13 9 8 11 12 10. Blank rolls them")
    role = Field("role", "Class", required=True, text="fighter", choices=get_args(CharacterClass))
    return Form("Keep my sheet here", (abilities,) if character.role else (role, abilities))


labels(
    RollCharacter, lambda _, new: "Roll a new character" if new else "Roll a character", presses="once each"
)
labels(ShowSheet, "Sheet", presses="any")
labels(ListGifts, "Give", presses="any")
labels(ListUses, lambda request, _: "Use" if request.name else "Use something", presses="any")
labels(Inherit, lambda request, _: f"Inherit from {request.dead}")
labels(HandOver, "Hand over")
labels(KeepSheet, "Keep my sheet here", presses="any", form=_sheet_form)
labels(TakeCharacter, lambda request, _: f"Take {request.name}", style="primary")
labels(TakeThing, "Take: {}")
labels(TakeUp, lambda request, _: f"Take up the {request.what}")
labels(LightTorch, lambda request, _: f"Light a {request.kind}")
labels(SetCharacter, lambda request, _: f"Stand in the {request.rank} rank")

"""Which character attacks or saves, and asking once for what the roster lacks."""

import re
from collections.abc import Sequence
from typing import cast, get_args

from msgspec import Raw
from msgspec.structs import replace

from bot.engine import Field, Form, Game, Outcome, Refusal, Request, action, button, run_within
from bot.engine.actions import anywhere, load_request, store_request
from bot.engine.replies import FormQuestion
from bot.play.fight.party import why_unable
from bot.play.party import (
    AddCharacter,
    SetCharacter,
    ask_to_bring,
    character_to_play,
    characters_of,
    find_listed,
    name_of,
    own_listed,
    usual_character,
)
from bot.rules import limits, names
from bot.rules.fight.rounds import Fight
from bot.rules.party.characters import Character, CharacterClass
from bot.rules.words import either

_BOXES_A_FORM = 5
_FIGURES = re.compile(r"(?:hp ?)?([0-9]{1,4})(?: ?hp)?[ ,;/]+(?:ac ?)?(-?[0-9]{1,2})(?: ?ac)?", re.IGNORECASE)


class SayWho(Request, frozen=True):
    """From a form: a character's class and level, and then what they were first asked to do."""

    then: Raw
    name: str
    role: str = ""
    level: str = ""
    hit_points: str = ""
    armour: str = ""


class GiveFigures(Request, frozen=True):
    """From a form: a line of hit points and armour class for each name."""

    then: Raw
    names: tuple[str, ...]
    figures: str = ""


def acting_character(game: Game, typed: str, asking: Request, fight: Fight | None) -> Character:
    """With no name, the caller's next that can act. One that /turn remembers is a cleric."""
    character = character_to_play(game, typed, asking, pressed=False) or _next_to_act(game, asking, fight)
    if character.listed and (character.hireling or character.role):
        return character
    if character.level and not character.listed:
        return replace(character, name=name_of(game, character), role="cleric")
    raise _ask_who(game, character, asking)


def _next_to_act(game: Game, asking: Request, fight: Fight | None) -> Character:
    own = sorted((each for each in characters_of(game) if each.listed), key=lambda each: each.hireling)
    ready = (
        each for each in own if fight and not (fight.has_tried(each.name) or why_unable(game, each, fight))
    )
    if own:
        return next(ready, own[0])
    for party in game.parties:
        with game.as_party(party):
            away = next((each for each in own_listed(game) if not each.dead), None)
        if away:
            raise ask_to_bring(game, away, asking)
    if dead := next(iter(own_listed(game)), None):
        raise Refusal(
            f"{dead.name} is dead. Add another character to play on.", hint="/character add name:Ada"
        )
    return usual_character(game)


def _ask_who(game: Game, character: Character, asking: Request) -> FormQuestion:
    name, level = name_of(game, character), character.level or 1
    fields = [
        Field(
            "role", "Class", required=True, text=character.role or "fighter", choices=get_args(CharacterClass)
        ),
        Field("level", "Level", required=True, text=str(level)),
        *([] if character.hit_points else [Field("hit_points", "Hit points, for the bot to keep", "8")]),
        *(
            [Field("armour", "Armour class, for monsters to roll against")]
            if character.armour is None
            else []
        ),
    ]
    if not character.listed:
        fields.insert(0, Field("name", "Character's name", required=True, text=name))
    form = Form("Your character", tuple(fields))
    return FormQuestion(
        f"I do not know {name}'s class and level. Give them once, and I will remember.",
        button("Give class and level", SayWho(store_request(asking), name), style="primary", form=form),
        hint=f"/character {'set' if character.listed else 'add'} name:{name} class:fighter level:{level}",
    )


@action(referee=False, when=anywhere)
def say_who(game: Game, request: SayWho) -> Outcome:
    name = limits.tidy_name(request.name)
    describe = SetCharacter if find_listed(game, name) else AddCharacter
    described = describe(
        name=name,
        role=cast(
            "CharacterClass", names.choose(request.role or "fighter", get_args(CharacterClass), "class")
        ),
        level=_number(request.level or "1", "a level"),
        hit_points=_number(request.hit_points, "hit points"),
        armour=_number(request.armour, "an armour class"),
    )
    run_within(game, described)
    return run_within(game, load_request(request.then, {"who": name}))


def _number(typed: str, what: str) -> int | None:
    if not typed.strip():
        return None
    if not (found := re.fullmatch(r"(?:hp|ac)? ?(-?[0-9]{1,9}) ?(?:hp)?", typed.strip().lower())):
        raise Refusal(f"I cannot read “{typed[:40]}” as {what}. Give a whole number.")
    return int(found[1])


def ask_for_figures(lacking: Sequence[Character], asking: Request, without: Request) -> FormQuestion:
    asked = tuple(each.name for each in lacking[:_BOXES_A_FORM])
    boxes = (
        Field(f"figures#{index}", f"{name}: hit points, then AC", "8, 4", required=True)
        for index, name in enumerate(asked)
    )
    return FormQuestion(
        f"I lack hit points or an armour class for {either(asked, 'and')}.",
        button(
            "Give them",
            GiveFigures(store_request(asking), asked),
            style="primary",
            form=Form("Hit points and armour class", tuple(boxes)),
        ),
        button("Go on without", without),
    )


@action(referee=True, when=anywhere)
def give_figures(game: Game, request: GiveFigures) -> Outcome:
    for name, typed in zip(request.names, request.figures.splitlines(), strict=False):
        if not (found := _FIGURES.fullmatch(typed.strip())):
            raise Refusal(
                f"I cannot read “{typed[:40]}” for {name}. Give hit points and then armour class: 8, 4"
            )
        run_within(game, SetCharacter(name=name, hit_points=int(found[1]), armour=int(found[2])))
    return run_within(game, load_request(request.then))

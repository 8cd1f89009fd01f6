"""Who is on each side of a fight, with what numbers, and who has had their try."""

import re
from collections.abc import Sequence
from typing import cast, get_args

from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.engine import Field, Form, Game, Outcome, Refusal, Request, action, button, run_within
from bot.engine.actions import anywhere, load_request, store_request
from bot.engine.replies import FormQuestion
from bot.play.fight.state import referee_ends_rounds
from bot.play.party import (
    CHARACTERS,
    AddCharacter,
    SetCharacter,
    ask_to_bring,
    character_to_play,
    check_is_at_hand,
    conditions_of,
    find_listed,
    living,
    name_of,
    on_roster,
    own_character,
    own_living,
    roster_of,
    usual_character,
    ways_to_a_character,
    why_fallen,
    with_time_left,
)
from bot.play.situation import days_passed
from bot.rules import either, fold, limits, names
from bot.rules.fight.groups import Surprised
from bot.rules.fight.melee import is_simultaneous
from bot.rules.fight.rounds import Attempt, Fight
from bot.rules.party.characters import Character
from bot.rules.party.classes import CharacterClass
from bot.rules.party.gear import can_shoot

_BOXES_A_FORM = 5
_FIGURES = re.compile(r"(?:hp ?)?([0-9]{1,4})(?: ?hp)?[ ,;/]+(?:ac ?)?(-?[0-9]{1,2})(?: ?ac)?", re.IGNORECASE)


class CharacterView(Struct, frozen=True):
    """One character in a fight, as everyone knows them."""

    name: str
    left: int | None
    most: int | None
    conditions: tuple[str, ...]
    deed: Attempt | None  # this round's latest
    fell_last_round: bool
    fallen: bool  # down or helpless
    dead: bool


class MeleeView(Struct, frozen=True):
    """Where a round stands."""

    initiative: tuple[int, int]
    surprised: Surprised
    characters: tuple[CharacterView, ...]
    yet_to_act: tuple[str, ...]
    monsters_yet_to_act: bool
    referee_ends_rounds: bool


def why_unable(game: Game, character: Character, fight: Fight | None) -> str:
    """Why a character cannot act, if so. One who fell this round still can, if both sides act at once."""
    if (
        fight
        and is_simultaneous(fight)
        and character.fell_in == (fight.id, fight.round)
        and not character.dead
    ):
        return ""
    return why_fallen(game, character, fight)


def check_able(game: Game, character: Character, fight: Fight | None) -> None:
    """Refuse if a character cannot act, and say what would let them."""
    check_is_at_hand(game, character)
    if why := why_unable(game, character, fight):
        remedy = "/character set name:{} hp:1" if why == "down" else "/fight set group:{} condition:none"
        until = (
            "healed"
            if why == "down"
            else "it wears off or is lifted"
            if game.bot_referees
            else "it wears off or the referee lifts it"
        )
        hint = "" if game.is_player else remedy.format(character.name)
        raise Refusal(f"{character.name} is {why}, and cannot act until {until}.", hint=hint)


def character_view(game: Game, character: Character, fight: Fight | None) -> CharacterView:
    """A character's hit points, conditions and latest deed, as everyone may see them."""
    name, now = fold(character.name), (fight.id, fight.round) if fight else (0, 0)
    deeds = [each for each in fight.attempts if fold(each.who) == name] if fight and fight.attempts else ()
    shown = [each for each in conditions_of(game, character, fight) if not each.unseen]
    return CharacterView(
        character.name,
        character.left,
        character.hit_points,
        tuple(with_time_left(game, each, *now) for each in shown) if shown else (),
        deeds[-1] if deeds else None,
        bool(fight and character.fell_in == (fight.id, fight.round - 1)),
        bool(why_fallen(game, character, fight)),
        character.dead,
    )


def has_try_left(game: Game, character: Character, fight: Fight) -> bool:
    """Whether a character can act, and has not yet this round."""
    return not (fight.has_tried(character.name) or why_unable(game, character, fight))


def yet_to_act(game: Game, fight: Fight) -> list[Character]:
    """Those whom the round waits for. A hireling in the rear rank is holding back, unless they can shoot."""
    party = living(game) if fight.in_sight and fight.surprised != "party" else []
    return [
        each
        for each in party
        if has_try_left(game, each, fight)
        and not (each.hireling and each.rank == "rear" and not (each.kept and can_shoot(each, game.book)))
    ]


def monsters_are_owed(fight: Fight) -> bool:
    """Whether any monster in sight has its attack of this round still to make."""
    if (fight.melee and fight.melee.monsters_acted is not None) or fight.surprised == "monsters":
        return False
    return any(group.slain or group.helpless != group.standing for group in fight.seen)


def melee_view(game: Game, fight: Fight) -> MeleeView | None:
    """The round's initiative, its characters and who has yet to act. None until the fight is a melee."""
    if fight.melee is None:
        return None
    # The panel and the card both ask. The fight is kept with its view, so that no other can take its id.
    asked = ("melee", id(fight), game.party, days_passed(game), game.referees)
    return game.derived(CHARACTERS.at(), asked, lambda: (fight, _melee_view(game, fight)))[1]


def _melee_view(game: Game, fight: Fight) -> MeleeView:
    assert fight.melee
    party = living(game)
    dead = [each for each in roster_of(game) if each.dead and each.fell_in and each.fell_in[0] == fight.id]
    return MeleeView(
        fight.melee.initiative,
        fight.surprised,
        tuple(character_view(game, each, fight) for each in (*party, *dead)),
        tuple(each.name for each in yet_to_act(game, fight)),
        monsters_are_owed(fight) and bool(game.referees),
        referee_ends_rounds(game, fight),
    )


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
    """The character who acts: the one named, or else the caller's next that can.

    It asks for the class and level of one who is not on the roster. One that /turn remembers is a cleric.
    """
    character = character_to_play(game, typed, asking, pressed=False) or _next_to_act(game, asking, fight)
    if character.listed:
        return character
    if game.bot_referees:
        return own_character(game, typed.strip()[: limits.NAME_LENGTH])
    if character.level:
        return replace(character, name=name_of(game, character), role="cleric")
    raise _ask_who(game, character, asking)


def _next_to_act(game: Game, asking: Request, fight: Fight | None) -> Character:
    own = sorted(own_living(game), key=lambda each: each.hireling)
    ready = (each for each in own if fight and has_try_left(game, each, fight))
    if own:
        return next(ready, own[0])
    for party in game.parties:
        with game.as_party(party):
            away = next(iter(own_living(game)), None)
        if away:
            raise ask_to_bring(game, away, asking)
    return usual_character(game)


def _ask_who(game: Game, character: Character, asking: Request) -> FormQuestion:
    name = name_of(game, character)
    fields = (
        Field("name", "Character's name", required=True, text=name),
        Field("role", "Class", required=True, text="fighter", choices=get_args(CharacterClass)),
        Field("level", "Level", required=True, text="1"),
        Field("hit_points", "Hit points, for the bot to keep", "8"),
        Field("armour", "Armour class, for monsters to roll against"),
    )
    form = Form("Your character", fields)
    return FormQuestion(
        f"I do not know {name}'s class and level. Give them once, and I will remember. Or play someone else.",
        button("Give class and level", SayWho(store_request(asking), name), style="primary", form=form),
        *(button(label, answer) for label, answer in ways_to_a_character(game).items()),
        hint=f"/character add name:{name} class:fighter level:1",
    )


@action(referee=False, when=anywhere)
def say_who(game: Game, request: SayWho) -> Outcome:
    """Put a character's class and level on the roster, and then do what they were first asked to."""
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
    """The question that asks for characters' hit points and armour class, as many as one form holds."""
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
    """Put the typed hit points and armour classes on the roster, and then do what was first asked."""
    for name, typed in zip(request.names, request.figures.splitlines(), strict=False):
        if not (found := _FIGURES.fullmatch(typed.strip())):
            raise Refusal(
                f"I cannot read “{typed[:40]}” for {name}. Give hit points and then armour class: 8, 4"
            )
        run_within(game, SetCharacter(name=name, hit_points=int(found[1]), armour=int(found[2])))
    return run_within(game, load_request(request.then))


def on_the_roster(game: Game, character: Character) -> Character:
    """A character who is about to act, put on the roster if they were only remembered."""
    if not character.listed:
        run_within(game, AddCharacter(name=character.name))
    return on_roster(game, character.name) or character

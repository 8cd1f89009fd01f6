"""How a player comes by a character: rolling one, taking one, or having the bot keep a sheet."""

import re
from collections.abc import Iterator
from itertools import chain, count
from typing import Literal, cast, get_args

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Request, action, anywhere
from bot.play.party.belongings import Bequest, as_heir, dead_with_gold
from bot.play.party.characters import unused_name
from bot.play.party.going import full_party, is_anyone_mourned, way_in
from bot.play.party.players import RollCharacter, TakeCharacter, is_free, listed_character, own_character
from bot.play.party.roster import all_living, check_room, find_listed, own_listed, save_character
from bot.play.party.sheet import SHEET, CharacterSheet, ShowSheet, sheet_of
from bot.play.situation import ERRANDS, Move, Moves, MoveSet
from bot.rules import Refusal, counted, names, steady_dice
from bot.rules.party.characters import Character, level_or_first, roll_new_hit_points, with_training
from bot.rules.party.classes import ABILITIES, Abilities, CharacterClass
from bot.rules.party.rolling import roll_abilities, roll_character, roll_characters_name, with_sheet_kept

_MOST_NAMES_TRIED = 50


class HandOver(Request, frozen=True):
    """Let any player take a character."""

    name: str


class KeepSheet(Request, frozen=True):
    """From a form: have the bot keep a typed-in character's sheet."""

    name: str = ""  # with none, the presser's own
    abilities: str = ""
    role: str = ""


class Inherit(Request, frozen=True):
    name: str
    dead: str


class Inherited(Public, frozen=True):
    name: str
    bequest: Bequest | None


class CharacterReady(Public, frozen=True):
    """A character has been rolled or taken, or their sheet is now kept here."""

    how: Literal["rolled", "taken", "kept"]
    player: int
    sheet: CharacterSheet
    bequest: Bequest | None


class HandedOver(Public, frozen=True):
    name: str
    moves: Moves


READY = MoveSet[Character]("newcomer", lambda game: None)  # on the public message, and so for anyone to press


@READY.source(15)
@SHEET.source(40)
def _inherit(game: Game, character: Character) -> Iterator[Move]:
    if character.player == game.caller.user and not (character.dead or character.hireling):
        yield from (Move(Inherit(character.name, each.name)) for each in dead_with_gold(game))


@READY.source(20)
def _look_or_roll(game: Game, character: Character) -> Iterator[Move]:
    if game.bot_referees:
        return  # the card follows, with these
    yield Move(ShowSheet(character.name))
    yield from (move for move in ERRANDS.about(game, True) if move.urgent)
    yield Move(RollCharacter())


@SHEET.source(30)
def _hand_over_or_keep(game: Game, character: Character) -> Iterator[Move]:
    if not character.dead:
        yield Move(HandOver(character.name), urgent=True)
    if not (character.dead or character.kept):
        yield Move(KeepSheet(character.name), character, urgent=True)


@action(referee=False, when=anywhere)
def roll_new_character(game: Game, request: RollCharacter) -> Outcome:
    """Roll a whole character for the caller, and put them on the roster."""
    name = unused_name(game, request.name) if request.name.strip() else ""
    check_room(game)
    if game.bot_referees:
        _make_way_for_another(game)
    character = roll_character(request.role, game.book, game.dice)
    character = replace(
        character,
        name=name or _rolled_name(game, character),
        player=game.caller.user,
        last_played=game.caller.now,
        free=None if game.is_referee else False,
        away=way_in(game) if game.bot_referees else "",
    )
    return _ready(game, "rolled", *as_heir(game, character))


def _make_way_for_another(game: Game) -> None:
    """Refuse a player who has a whole party already, and count the newcomer against any of their dead."""
    own, most = [each for each in own_listed(game) if each.kept and not each.hireling], len(full_party(game))
    if sum(not each.dead for each in own) >= most:
        raise Refusal(
            f"You have {counted(most, 'character')}, which is the most while I referee.", hint="/play"
        )
    lost = [each for each in own if each.dead and not each.replaced]
    if game.pressed_on and not lost and any(not each.dead for each in own) and is_anyone_mourned(game):
        raise Refusal(
            "That is for a player who has lost a character. You still have yours.", hint="/character roll"
        )
    for each in lost[:1]:
        save_character(game, replace(each, replaced=True))


def _rolled_name(game: Game, character: Character) -> str:
    """A name that nobody has. One word will do for a card, until all those are taken."""
    dice = steady_dice("name", character.abilities, character.gold)
    rolled = [roll_characters_name(character.role, game.book, dice) for _ in range(_MOST_NAMES_TRIED)]
    rolled.sort(key=lambda name: " " in name)
    numbered = (f"{rolled[0]} {number}" for number in count(2))
    return next(name for name in chain(rolled, numbered) if not find_listed(game, name))


def _ready(
    game: Game, how: Literal["rolled", "taken", "kept"], character: Character, bequest: Bequest | None = None
) -> Outcome:
    character = save_character(game, character)
    sheet = replace(sheet_of(game, character), moves=READY.about(game, character))
    return Outcome(public=CharacterReady(how, character.player, sheet, bequest), stands=True)


@action(referee=False, when=anywhere)
def hand_over(game: Game, request: HandOver) -> Outcome:
    """Offer a character to the table. They stay their player's until someone takes them."""
    character = save_character(game, replace(listed_character(game, request.name), free=True))
    return Outcome(public=HandedOver(character.name, (Move(TakeCharacter(character.name)),)))


@action(referee=False, when=anywhere)
def take_character(game: Game, request: TakeCharacter) -> Outcome:
    """Make a free character the caller's, with any hirelings that they pay."""
    character = find_listed(game, request.name)
    if character is None or not is_free(game, character):
        raise Refusal(f"{request.name} is not free to take now. Nothing has changed.", hint="/character list")
    with game.as_party(character.party):
        for hireling in (each for each in all_living(game) if each.employer == character.id):
            save_character(game, replace(hireling, player=game.caller.user))
    taken = replace(character, player=game.caller.user, last_played=game.caller.now, free=False)
    return _ready(game, "taken", taken)


@action(referee=False, when=anywhere)
def inherit(game: Game, request: Inherit) -> Outcome:
    """Pass on a purse that no new character has had unasked, as a typed-in character's."""
    dead = [each for each in dead_with_gold(game) if each.name == request.dead]
    if not dead:
        raise Refusal(f"{request.dead} has left you nothing. Nothing has changed.")
    heir, bequest = as_heir(game, own_character(game, request.name), dead)
    return Outcome(public=Inherited(save_character(game, heir).name, bequest))


@action(referee=False, trusts=("abilities",), when=anywhere)
def keep_sheet(game: Game, request: KeepSheet) -> Outcome:
    """Give a typed-in character abilities and a kit, so that from now on the bot counts for them."""
    on_paper = (each.name for each in own_listed(game) if not (each.kept or each.dead))
    character, book = (
        listed_character(game, request.name or next(on_paper, "") or own_character(game).name),
        game.book,
    )
    if character.kept:
        raise Refusal(f"I keep {character.name}'s sheet already. Nothing has changed.")
    if request.role:
        role = cast("CharacterClass", names.choose(request.role, get_args(CharacterClass), "class"))
        character = with_training(character, role, None, None, book)
    abilities = _read_abilities(request.abilities) or roll_abilities(character.role, book, game.dice)
    character = with_sheet_kept(character, abilities, book)
    if character.role:
        character = replace(character, level=level_or_first(character))
    if character.hit_points is None:
        character = roll_new_hit_points(
            replace(character, role=character.role or "fighter"), book, game.dice
        )[0]
    if character.away:
        character = replace(character, away="" if character.away == "paper" else way_in(game))
    return _ready(game, "kept", character)


def _read_abilities(typed: str) -> Abilities | None:
    """Six scores in order, or each after its ability's name in any order. None if nothing was typed."""
    if not typed.strip():
        return None
    named = dict(re.findall(rf"\b({'|'.join(ABILITIES)})[a-z]*\W*([0-9]{{1,3}})", typed.lower()))
    scores = [
        int(each)
        for each in ([named[name] for name in ABILITIES if name in named] or re.findall("[0-9]{1,3}", typed))
    ]
    if len(scores) != len(ABILITIES) or not all(3 <= each <= 18 for each in scores):
        raise Refusal(
            "Give six scores from 3 to 18, in the order Str, Int, Wis, Dex, Con, Cha. Or leave it blank, "
            "to roll them."
        )
    return cast("Abilities", tuple(scores))

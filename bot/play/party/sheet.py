"""A character's sheet, and what its player can do from it."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Request, Secret, action, anywhere
from bot.play.creatures import edition_of
from bot.play.party.belongings import thing_called
from bot.play.party.characters import SetCharacter
from bot.play.party.giving import ListGifts, NameThing, has_gold_to_give, things_to_take, truths_of
from bot.play.party.health import as_shown, why_fallen
from bot.play.party.lights import LightTorch
from bot.play.party.players import RollCharacter, TakeCharacter, is_free, listed_character, own_character
from bot.play.party.roster import own_living, roster_of, save_character
from bot.play.situation import ERRANDS, Errand, Move, Moves, MoveSet, fight_in_sight
from bot.rules import Refusal, fold, names
from bot.rules.dungeon.walking import LightKind
from bot.rules.fight.numbers import Peril, needed_to_save, save_bonus
from bot.rules.magic.spells import prepared, spells_in_words, spells_left
from bot.rules.party.characters import Character, experience_bonus, next_level_at
from bot.rules.party.gear import Arms, arms_in_hand, can_shoot, carried, is_stuck, may_use, slot_of, worn
from bot.rules.party.things import (
    Thing,
    by_label,
    goods_of,
    known_name,
    magic_of,
    thing_in_words,
    with_one_changed,
)
from bot.rules.tables import Rulebook


class ShowSheet(Request, frozen=True):
    """/character show."""

    name: str = ""


class ListUses(Request, frozen=True):
    """Which of a character's things can be used. With no name, those of all the caller's."""

    name: str = ""


class TakeUp(Request, frozen=True):
    """Choose a weapon, armour or ring over a character's others. An unknown one is found out."""

    name: str
    what: str


class CharacterSheet(Public, frozen=True):
    """All that players know of a character, and the moves that the caller has for them."""

    character: Character
    next_level: int | None
    xp_bonus: int
    arms: Arms
    saves: dict[Peril, int]
    things: tuple[str, ...]
    spells: str | None  # that are left. None for one who has none counted
    moves: Moves = ()


class SheetInFull(Secret, frozen=True):
    sheet: CharacterSheet
    truths: tuple[tuple[str, NameThing], ...]  # of each unknown thing


class UsesListed(Public, frozen=True):
    moves: dict[str, Moves]  # by character


class TakenUp(Public, frozen=True):
    sheet: CharacterSheet
    what: str
    found_out: str  # its true name and what it does, if it was unknown
    cursed: bool


# Both are about one character, and so are no part of the party's list.
SHEET = MoveSet[Character]("sheet", lambda game: None)
USES = MoveSet[Character]("uses", lambda game: None)


def sheet_of(game: Game, character: Character) -> CharacterSheet:
    """A character's sheet as players know it, with no moves."""
    book, edition = game.book, edition_of(game)
    return CharacterSheet(
        as_shown(game, character),
        next_level_at(character, book),
        experience_bonus(character, book),
        arms_in_hand(character, book, shooting=character.rank == "rear" and can_shoot(character, book)),
        {
            each: needed_to_save(character, each, edition, book) - save_bonus(character, each, book)
            for each in get_args(Peril)
        },
        tuple(thing_in_words(each, book) for each in character.things),
        spells_in_words(spells_left(character, book))
        if character.kept and prepared(character, (), book)
        else None,
    )


@action(referee=False, when=anywhere, view=True)
def show_sheet(game: Game, request: ShowSheet) -> Outcome:
    """Show anyone's sheet to the caller alone, or with no name their own.

    A referee also sees what is unknown.
    """
    if request.name.strip():
        named = {fold(each.name): each for each in roster_of(game)}
        character = names.match(request.name, named, "character in this party", hint="/character list")
    else:
        character = own_character(game, or_dead=True)
    is_theirs = game.is_referee or character.player == game.caller.user
    moves = SHEET.about(game, character) if is_theirs else ()
    taking = (Move(TakeCharacter(character.name)),) if is_free(game, character) else ()
    sheet = replace(sheet_of(game, character), moves=(*moves, *taking))
    if game.sees_secrets and (truths := truths_of(game, character.things, character.name)):
        return Outcome(secret=SheetInFull(sheet, truths))
    return Outcome(public=sheet, aside=True)


@SHEET.source(10)
def _give_or_use(game: Game, character: Character) -> Iterator[Move]:
    if character.things or has_gold_to_give(game, character):
        yield Move(ListGifts(character.name), urgent=True)
    if not character.dead and USES.about(game, character):
        yield Move(ListUses(character.name), urgent=True)


@SHEET.source(50)
def _in_the_party(game: Game, character: Character) -> Iterator[Move]:
    if character.dead:
        yield Move(RollCharacter(), "new", urgent=True)
        return
    errands = (move for move in ERRANDS.about(game, True) if isinstance(move.request, Errand))
    yield from (
        replace(move, request=replace(move.request, who=character.name))
        for move in errands
        if character.player == game.caller.user
    )
    yield Move(SetCharacter(name=character.name, rank="front" if character.rank == "rear" else "rear"))
    yield from things_to_take(game, character.name)


@action(referee=False, when=anywhere, view=True)
def list_uses(game: Game, request: ListUses) -> Outcome:
    """Offer each thing that a character could use now."""
    first = listed_character(game, request.name) if request.name else own_character(game)
    users = [first] if request.name else own_living(game)
    if moves := {each.name: uses for each in users if (uses := USES.about(game, each))}:
        return Outcome(public=UsesListed(moves), aside=True)
    raise Refusal(f"{first.name} has nothing to use now.", hint="/character show")


@USES.source(30)
def _light(game: Game, character: Character) -> Iterator[Move]:
    kinds = (kind for kind in get_args(LightKind) if carried(character, kind, game.book))
    return (Move(LightTorch(character.name, kind=kind)) for kind in kinds)


@USES.source(40)
def _take_up(game: Game, character: Character) -> Iterator[Move]:
    book = game.book
    in_hand = arms_in_hand(character, book, shooting=character.rank == "rear").name
    for label, thing in by_label(character.things, book).items():
        is_in_use = label == in_hand or thing in worn(character, book)
        if _place_of(thing, book) and (not thing.is_known or (character.kept and not is_in_use)):
            yield Move(TakeUp(character.name, label))


def _place_of(thing: Thing, book: Rulebook) -> str | None:
    item = magic_of(thing, book)
    return slot_of(goods_of(thing, book)) or ("finger" if item and item.looks == "ring" else None)


def taking_up(character: Character, thing: Thing, book: Rulebook) -> Character:
    """A character who has chosen one of their things for its place. Any figure that was typed for it goes."""
    place = _place_of(thing, book)
    rivals = [
        each for each in character.things if _place_of(each, book) == place != "finger" and each != thing
    ]
    if stuck := next((each for each in rivals if is_stuck(each, book)), None):
        raise Refusal(
            f"The {known_name(stuck, book)} will not leave {character.name} until its curse is lifted."
        )
    things = with_one_changed(character.things, thing, replace(thing, chosen=True, seen_as="itself"))
    character = replace(
        character, things=tuple(replace(each, chosen=False) if each in rivals else each for each in things)
    )
    return going_by_gear(character, thing, book)


def going_by_gear(character: Character, thing: Thing, book: Rulebook) -> Character:
    """A character whose sheet the bot keeps, without a typed figure that a new weapon or armour replaces."""
    slot = slot_of(goods_of(thing, book)) if character.kept else None
    return (
        replace(character, damage="")
        if slot == "hand"
        else replace(character, armour=None)
        if slot in ("body", "shield")
        else character
    )


def check_may_use(character: Character, thing: Thing, book: Rulebook) -> None:
    """Refuse a weapon or armour that a character's class does not allow, if the bot keeps their sheet."""
    if character.kept and (goods := goods_of(thing, book)) and not may_use(character, goods, book):
        raise Refusal(
            f"{character.name}'s class is {character.role}, which cannot use the {goods.item}. "
            "Nothing has changed."
        )


@action(referee=False, when=anywhere)
def take_up(game: Game, request: TakeUp) -> Outcome:
    """Wield or wear a thing. That tells what it is, and a cursed one then cannot be put down."""
    character, book = listed_character(game, request.name), game.book
    thing = thing_called(character.things, request.what, character.name, book)
    if why := why_fallen(game, character, fight_in_sight(game)):
        raise Refusal(f"{character.name} is {why}. Nothing has changed.")
    check_may_use(character, thing, book)
    character, item = save_character(game, taking_up(character, thing, book)), magic_of(thing, book)
    taken = TakenUp(
        sheet_of(game, character),
        request.what,
        "" if thing.is_known else thing.name,
        bool(item and item.cursed),
    )
    return Outcome(public=taken, referees_undo=not thing.is_known)

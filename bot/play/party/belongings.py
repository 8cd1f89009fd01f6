"""Gold and things changing hands: paying, parting with something, drawing supplies and inheriting."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game
from bot.play.party.haul import HAUL, haul_of, save_haul
from bot.play.party.roster import living, own_listed, save_character
from bot.rules import Refusal, either, fold, limits, read_whole_number, sentence
from bot.rules.party.characters import Character
from bot.rules.party.classes import CHARACTER_FIGURES
from bot.rules.party.gear import carried, is_stuck
from bot.rules.party.haul import Haul
from bot.rules.party.things import (
    Thing,
    Things,
    by_label,
    has_trait,
    known_name,
    thing_in_words,
    with_things,
    without,
)
from bot.rules.tables import Rulebook

GOLD = ""  # in place of a thing's label


class Parcel(NamedTuple):
    """Some gold or a thing, on its way from one holder to another."""

    gold: int = 0
    things: Things = ()

    def in_words(self, book: Rulebook) -> str:
        """What players would call it."""
        return either([thing_in_words(each, book) for each in self.things] or [f"{self.gold:,} gp"], "and")


class Bequest(Struct, frozen=True):
    """What an heir has had, and from whom."""

    gold: int
    names: tuple[str, ...]


def after_paying(character: Character, price: int, what: str) -> Character:
    """A character with a price taken from their purse, starting gold first. It refuses one who is short."""
    if price > character.gold:
        raise Refusal(
            f"{sentence(what)} costs {price:,} gp, and {character.name} has {character.gold:,}. "
            "Nothing has changed."
        )
    return replace(character, gold=character.gold - price, stake=max(0, character.stake - price))


def after_buying(character: Character, thing: Thing, price: int, book: Rulebook) -> Character:
    """A character who has paid for a thing. If that took starting gold, it is starting kit."""
    paid = after_paying(character, price, thing_in_words(thing, book))
    if price <= character.gold - character.stake:
        return receiving(replace(paid, stake=character.stake), Parcel(things=(thing,)))
    return receiving(paid, Parcel(things=(replace(thing, kit=thing.count),)))


def receiving(character: Character, parcel: Parcel) -> Character:
    """A character with a parcel added to what they have."""
    things = with_things(character.things, *parcel.things)
    if len(things) > limits.THINGS or character.gold + parcel.gold > limits.GOLD:
        raise Refusal(f"{character.name} can carry no more. Nothing has changed.")
    return replace(character, gold=character.gold + parcel.gold, things=things)


def thing_called(things: Things, label: str, whose: str, book: Rulebook) -> Thing:
    """The thing that a button names, or a refusal if it has gone.

    Players cannot tell two unknown potions apart, so once they have been renumbered any will do.
    """
    labelled = by_label(things, book)
    alike = (
        each
        for each in reversed(things)
        if not each.is_known and known_name(each, book) == label.rstrip(" 0123456789")
    )
    if thing := labelled.get(label) or next(alike, None):
        return thing
    raise Refusal(f"{whose} has no {label} now. Nothing has changed.")


def read_amount(typed: str, most: int, whose: str, what: str) -> int:
    """A typed number of gold pieces or things, where `all` is as many as there are."""
    words = fold(typed).removesuffix("gp").strip() if "-" not in typed else ""
    if (amount := most if words == "all" else read_whole_number(words)) is None:
        raise Refusal(f"I cannot read “{typed[:40]}” as a number. Give a whole one, or “all”.")
    if not 0 < amount <= most:
        raise Refusal(
            f"{whose} has {most:,} {what}, so give a number from 1 to that. Nothing has changed."
            if most
            else f"{whose} has no {what}."
        )
    return amount


def parting_with(character: Character, label: str, amount: str, book: Rulebook) -> tuple[Character, Parcel]:
    """A character without some of their gold or of a thing, and that.

    What they may not part with is refused.
    """
    name, until = character.name, "" if character.hireling else " before a first trip"
    if label == GOLD:
        if character.kept and character.hireling:
            raise Refusal(f"{name} is a hireling, and keeps their own pay. Nothing has changed.")
        gold = read_amount(amount, character.gold, name, "gp")
        if gold > character.gold - character.stake:
            raise Refusal(
                f"{name} cannot part with starting gold{until}, and {character.stake:,} gp is that. "
                "Nothing has changed."
            )
        return replace(character, gold=character.gold - gold), Parcel(gold)
    thing = thing_called(character.things, label, name, book)
    count = read_amount(amount or "1", thing.count, name, "of those")
    if is_stuck(thing, book):
        raise Refusal(f"The {label} will not leave {name} until its curse is lifted.")
    if count > thing.count - thing.kit:
        raise Refusal(f"{name} cannot part with starting kit{until}. Nothing has changed.")
    return replace(character, things=without(character.things, thing, count)), Parcel(
        things=(loose(thing, count),)
    )


def loose(thing: Thing, count: int) -> Thing:
    """Some of a thing as they leave their bearer."""
    return replace(thing, count=count, kit=0, chosen=False)


def left_to_the_party(game: Game, character: Character) -> Character:
    """A character who has died or gone, without the things that the party then keeps: all but their kit."""
    if found := tuple(
        loose(each, each.count - each.kit) for each in character.things if each.count > each.kit
    ):
        game.save(HAUL, haul_of(game) + Haul(stored=found))
    return replace(
        character, things=tuple(replace(each, count=each.kit) for each in character.things if each.kit)
    )


def dead_with_gold(game: Game) -> list[Character]:
    """The caller's dead who have something to leave. Starting gold is not passed on."""
    return [each for each in own_listed(game) if each.dead and not each.hireling and each.gold > each.stake]


def as_heir(
    game: Game, character: Character, dead: Sequence[Character] = ()
) -> tuple[Character, Bequest | None]:
    """A character with the purses of some dead, less the tax.

    With none given, of the caller's rolled ones.
    """
    dead = dead or [each for each in dead_with_gold(game) if each.kept]
    if character.hireling or not dead:
        return character, None
    for each in dead:
        save_character(game, replace(each, gold=each.stake))
    gold = sum(each.gold - each.stake for each in dead)
    gold -= gold * game.book[CHARACTER_FIGURES].heirs_tax // 100
    return receiving(character, Parcel(gold)), Bequest(gold, tuple(each.name for each in dead))


def supply_of(game: Game, trait: str) -> int:
    """How many torches, flasks or rations the party can draw on. A typed-in character's are never counted."""
    held = (
        *haul_of(game).all_things,
        *(thing for each in living(game) if each.kept for thing in each.things),
    )
    return sum(each.count for each in held if has_trait(each, trait, game.book))


def draw_supplies(game: Game, trait: str, count: int) -> None:
    """Use up some supplies: what the party holds in common, and then from whoever has the most."""
    while count > 0 and (
        thing := next((each for each in haul_of(game).all_things if has_trait(each, trait, game.book)), None)
    ):
        save_haul(game, haul_of(game).without(thing, min(count, thing.count)))
        count -= thing.count
    bearers = {each.id: each for each in living(game) if each.kept and count > 0}
    held = {number: carried(each, trait, game.book) for number, each in bearers.items()}
    drawn = {}
    while count > 0 and (lots := [(thing, number) for number, things in held.items() for thing in things]):
        thing, number = max(lots, key=lambda each: each[0].count)
        taken, bearer = min(thing.count, ceil(count / len(lots))), bearers[number]
        drawn[number] = bearers[number] = replace(
            bearer, things=without(bearer.things, thing, taken, used=True)
        )
        held[number] = carried(bearers[number], trait, game.book)
        count -= taken
    for each in drawn.values():
        save_character(game, each)

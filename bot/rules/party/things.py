"""Things that are carried: a shop's goods, magic items and anything else, and what players know them as."""

import re
from collections import Counter
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules.boons import NO_BOON, Boon, read_boon
from bot.rules.fight.attacks import read_damage
from bot.rules.limits import Count, Positive
from bot.rules.names import fold, without_article
from bot.rules.party.classes import class_rules
from bot.rules.tables import Rulebook, Table, TableSpec, once_a_book, rows_as
from bot.rules.words import counted, noun

SeenAs = Literal["itself", "unidentified item", "map", "other find"]
GoodsKind = Literal["weapons", "armour", "gear"]
_PLUS = re.compile(r"(cursed )?(?:magic )?(.+?) ?([+]|(?<= )-)([1-9])")
_CHARGES = {"potion": 1, "scroll": 1, "wand": 20, "staff": 0, "ring": 0}  # of an item that has no row


class Thing(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Something that is not counted in gold, and what players know it as."""

    name: str  # a magic item's has a colon, and then what it does
    seen_as: SeenAs = "itself"
    count: Positive = 1
    kit: Count = 0  # how many of them are starting kit
    chosen: bool = False  # over its bearer's others. A cursed one that is cannot be put down
    spent: Count = 0  # charges

    @property
    def is_known(self) -> bool:
        """Whether the players know what it is."""
        return self.seen_as == "itself"


Things = tuple[Thing, ...]


@lru_cache(maxsize=256)
def _read_traits(cell: str) -> list[str]:
    return cell.lower().replace(" ", "").split(",")


class Goods(Struct, frozen=True, kw_only=True):
    """One row of the shop's table."""

    item: str
    plural: str = ""
    kind: GoodsKind
    price: Count | None = None
    price_bx: Count | None = None
    lot: Annotated[int, Meta(ge=1, le=1000)] = 1
    damage_bx: Annotated[str, read_damage] = ""
    armour: int | None = None
    traits: str = ""
    village: bool = False
    aliases: str = ""

    def has(self, trait: str) -> bool:
        """Whether its row lists a trait."""
        return trait in _read_traits(self.traits)

    def price_in(self, book: Rulebook) -> int | None:
        """What a lot costs under the campaign's rules. None if it is not sold."""
        return self.price_bx if class_rules(book) == "bx" else self.price

    def a_lot(self) -> Thing:
        """As many as are sold at once."""
        return Thing(self.item, count=self.lot)


def _read_against(cell: str) -> tuple[str, Boon]:
    creature, _, bonus = cell.rpartition(":")
    return fold(creature), read_boon(bonus)


class ItemRow(Struct, frozen=True):
    """How one kind of magic item looks, and is carried."""

    item: str
    looks: str = "item"
    bonus: Annotated[str, read_boon] = ""
    against: Annotated[str, _read_against] = ""
    charges: Count = 0  # with none, it is never spent
    users: str = ""
    cursed: bool = False
    price: Count = 0

    def bonus_against(self, creature: str) -> Boon:
        """What it adds against one kind of creature, beyond its usual bonus."""
        kind, boon = _read_against(self.against)
        return boon if kind and kind in fold(creature).split() else NO_BOON


def _by_any_name(table: Table) -> dict[str, Goods]:
    rows = rows_as(Goods)(table)
    others = {
        fold(name): row
        for row in rows
        for name in (noun(2, row.item, row.plural), *row.aliases.split(","))
        if name
    }
    return {fold(row.item): row for row in rows} | {
        name: row for name, row in others.items() if all(name != fold(each.item) for each in rows)
    }


GOODS = TableSpec("shop-goods", _by_any_name)
MAGIC_ITEMS = TableSpec("magic-items", lambda table: {fold(row.item): row for row in rows_as(ItemRow)(table)})


def all_goods(book: Rulebook) -> list[Goods]:
    """The rows of the shop's table, in order."""
    return list(dict.fromkeys(book[GOODS].values()))


@once_a_book
def magic_of(thing: Thing, book: Rulebook) -> ItemRow | None:
    """What magic item a thing is, by its row or else by its name. None for any other thing."""
    name = thing.name.partition(": ")[0]
    if thing.seen_as in ("map", "other find"):
        return None
    if goods := book[GOODS].get(key := without_article(name)):
        return None if thing.is_known else ItemRow(name, goods.item)
    if row := book[MAGIC_ITEMS].get(key):
        return row
    if (found := _PLUS.fullmatch(name.lower())) and (goods := book[GOODS].get(without_article(found[2]))):
        plus = found[3] + found[4]
        bonus = f"armour {plus}" if goods.kind == "armour" else f"hit {plus}, damage {plus}"
        return ItemRow(name, goods.item, bonus, cursed=bool(found[1]) or found[3] == "-")
    if (looks := key.partition(" of ")[0]) in _CHARGES and looks != key:
        return ItemRow(name, looks, charges=_CHARGES[looks])
    return None if thing.is_known else ItemRow(name)


@once_a_book
def goods_of(thing: Thing, book: Rulebook) -> Goods | None:
    """The shop's row for a thing, or for what a magic item looks like."""
    if thing.is_known and (goods := book[GOODS].get(fold(thing.name))):
        return goods
    return book[GOODS].get(fold(item.looks)) if (item := magic_of(thing, book)) else None


def has_trait(thing: Thing, trait: str, book: Rulebook) -> bool:
    """Whether a thing is goods with a trait, such as food."""
    return bool((goods := goods_of(thing, book)) and goods.has(trait))


def known_name(thing: Thing, book: Rulebook) -> str:
    """What players call one of a thing, such as "sword +1" or "unknown potion"."""
    if (item := magic_of(thing, book)) is None:
        return thing.name if thing.is_known else thing.seen_as
    name, _, words = thing.name.partition(": ")
    if not thing.is_known:
        return f"unknown {item.looks}"
    return (
        f"scroll of {words.rpartition(' (')[0]}"
        if re.fullmatch(r"scroll of \w+ spells?", name) and words
        else name
    )


def thing_in_words(thing: Thing, book: Rulebook) -> str:
    """A thing as players know it, with its number: "6 torches", or "potion of healing ×2"."""
    name = known_name(thing, book)
    if thing.count == 1:
        return name
    goods = book[GOODS].get(fold(name))
    return counted(thing.count, goods.item, goods.plural) if goods else f"{name} ×{thing.count:,}"


def by_label(things: Things, book: Rulebook) -> dict[str, Thing]:
    """Things by what players call them. Of two that go by one name, the second is numbered.

    A request names a thing in this way, and so holds no secret.
    """
    seen, labelled = Counter[str](), {}
    for thing in things:
        seen[name := known_name(thing, book)] += 1
        labelled[name if seen[name] == 1 else f"{name} {seen[name]}"] = thing
    return labelled


def with_things(things: Things, *more: Thing) -> Things:
    """Add some things. Unknown ones are never counted together, which would tell that they are alike."""
    held = list(things)
    for new in more:
        alike = (each for each in held if each.is_known and (each.name, each.spent) == (new.name, new.spent))
        if new.is_known and (same := next(alike, None)):
            held[held.index(same)] = replace(
                same, count=same.count + new.count, kit=same.kit + new.kit, chosen=same.chosen or new.chosen
            )
        else:
            held.append(new)
    return tuple(held)


def with_one_changed(things: Things, old: Thing, new: Thing | None) -> Things:
    """Put one thing in another's place, or with None take it out."""
    place = things.index(old)
    return (*things[:place], *([new] if new else []), *things[place + 1 :])


def without(things: Things, thing: Thing, count: int = 1, *, used: bool = False) -> Things:
    """Take some of a thing out. Starting kit is the first to be `used`, and the last to be parted with."""
    left = thing.count - count
    kit = max(0, thing.kit - count) if used else min(thing.kit, left)
    return with_one_changed(things, thing, replace(thing, count=left, kit=kit) if left > 0 else None)

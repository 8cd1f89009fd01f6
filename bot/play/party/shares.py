"""Who shares a haul, and what each one's share comes to."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game
from bot.play.party.haul import OVERCOME, Overcome, haul_of, overcome_so_far, save_haul
from bot.play.party.roster import roster_of, save_character
from bot.rules.party.characters import Character, after_gaining, experience_bonus, level_or_first
from bot.rules.party.haul import Haul, shares_of
from bot.rules.treasure.hoards import Hoard, experience_for


class Share(Struct, frozen=True):
    """One character's part of a haul, and what it makes of them."""

    name: str
    gold: int
    experience: int  # their total afterwards
    wasted: int  # past the most that one trip can give
    new_level: int | None
    classless: bool
    for_deeds: int  # of the party's experience for monsters and awards, before any bonus


def sharers_of(game: Game) -> list[Character]:
    """Those with the party, unless the referee has ticked others."""
    return [each for each in roster_of(game) if haul_of(game).sharing.get(each.id, each.is_along)]


def share_out(game: Game, haul: Haul, sharers: list[Character]) -> tuple[list[tuple[Character, Share]], int]:
    """Each sharer with their gold and experience, and how many odd pieces there were."""
    shared, book = [], game.book
    purses, odd = shares_of(haul.gold, sharers, book, haul.odd_pieces)
    for_deeds, _ = shares_of(
        overcome_so_far(game).experience + haul.experience, sharers, book, haul.odd_pieces + odd
    )
    for before, gold, deeds in zip(sharers, purses, for_deeds, strict=True):
        earned = (
            (experience_for(Hoard(value=gold), book) + deeds) * (100 + experience_bonus(before, book)) // 100
        )
        after = replace(after_gaining(before, earned, book), gold=before.gold + gold)
        wasted = before.experience + earned - after.experience
        new_level = after.level if level_or_first(after) > level_or_first(before) else None
        classless = not (after.role or after.wage)
        shared.append(
            (
                after,
                Share(after.name, gold, after.experience, wasted, new_level, classless, deeds),
            )
        )
    return shared, odd


def pay_off(game: Game, leaving: Collection[int]) -> list[Share]:
    """Give those with some ids their share so far, and leave the rest of the haul to the others."""
    haul = haul_of(game)
    paid = [
        (after, share) for after, share in share_out(game, haul, sharers_of(game))[0] if after.id in leaving
    ]
    for character, _ in paid:
        save_character(game, character)
    for_deeds = sum(share.for_deeds for _, share in paid)
    awarded = min(haul.experience, for_deeds)
    save_haul(game, haul + Haul(-sum(share.gold for _, share in paid), experience=-awarded))
    tally = game.get(OVERCOME.at(game.scene)) or Overcome()
    game.put(OVERCOME.at(game.scene), tally.merged(Overcome(experience=awarded - for_deeds)))
    return [share for _, share in paid]

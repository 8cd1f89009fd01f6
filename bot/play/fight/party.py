"""The characters' side of a fight: who is standing, and who has yet to act."""

from collections.abc import Iterable
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal
from bot.play.fight.state import referee_ends_rounds
from bot.play.party import living, with_time_left
from bot.play.situation import days_passed
from bot.rules.conditions import Condition, Conditions, with_condition
from bot.rules.fight.groups import Surprised
from bot.rules.fight.melee import is_simultaneous
from bot.rules.fight.rounds import Attempt, Fight
from bot.rules.names import fold
from bot.rules.party.characters import Character


class CharacterView(Struct, frozen=True):
    """One character in a fight, as everyone knows them."""

    name: str
    left: int | None
    most: int | None
    conditions: tuple[str, ...]
    deed: Attempt | None  # this round's latest
    fell_last_round: bool


class MeleeView(Struct, frozen=True):
    """Where a round stands."""

    initiative: tuple[int, int]
    surprised: Surprised
    characters: tuple[CharacterView, ...]
    yet_to_act: tuple[str, ...]
    monsters_yet_to_act: bool
    referee_ends_rounds: bool


def conditions_of(game: Game, character: Character, fight: Fight | None) -> Conditions:
    if not character.conditions:
        return ()
    now = (fight.id, fight.round) if fight else (0, 0)
    return tuple(each for each in character.conditions if each.holds(*now, days_passed(game)))


def why_fallen(game: Game, character: Character, fight: Fight | None) -> str:
    """Such as "down" or "paralysed". Empty for one who is on their feet."""
    helpless = (each.word for each in conditions_of(game, character, fight) if each.helpless)
    return "down" if character.left == 0 else next(helpless, "")


def why_unable(game: Game, character: Character, fight: Fight | None) -> str:
    if fight and is_simultaneous(fight) and character.fell_in == (fight.id, fight.round):
        return ""
    return why_fallen(game, character, fight)


def check_able(game: Game, character: Character, fight: Fight | None) -> None:
    if why := why_unable(game, character, fight):
        remedy = "/character set name:{} hp:1" if why == "down" else "/fight set group:{} condition:none"
        until = "healed" if why == "down" else "it wears off or the referee lifts it"
        hint = "" if game.is_player else remedy.format(character.name)
        raise Refusal(f"{character.name} is {why}, and cannot act until {until}.", hint=hint)


def after_harm(
    game: Game,
    fight: Fight | None,
    character: Character,
    damage: int,
    conditions: Iterable[Condition | None] = (),
) -> Character:
    """The caller saves them. None among the conditions lifts all that they have."""
    held = reduce(with_condition, conditions, conditions_of(game, character, fight))
    after = replace(character.after_damage(damage), conditions=held)
    falls = fight and why_fallen(game, after, fight) and not why_fallen(game, character, fight)
    return replace(after, fell_in=(fight.id, fight.round)) if fight and falls else after


def character_view(game: Game, character: Character, fight: Fight | None) -> CharacterView:
    deeds = [each for each in (fight.attempts if fight else ()) if fold(each.who) == fold(character.name)]
    now = (fight.id, fight.round) if fight else (0, 0)
    return CharacterView(
        character.name,
        character.left,
        character.hit_points,
        tuple(with_time_left(game, each, *now) for each in conditions_of(game, character, fight)),
        deeds[-1] if deeds else None,
        bool(fight and character.fell_in == (fight.id, fight.round - 1)),
    )


def melee_view(game: Game, fight: Fight) -> MeleeView | None:
    if fight.melee is None:
        return None
    party = living(game)
    able = party if fight.in_sight and fight.surprised != "party" else []
    owed = any(group.slain or group.helpless != group.standing for group in fight.seen)
    return MeleeView(
        fight.melee.initiative,
        fight.surprised,
        tuple(character_view(game, each, fight) for each in party),
        tuple(
            each.name for each in able if not (fight.has_tried(each.name) or why_unable(game, each, fight))
        ),
        owed and fight.melee.monsters_acted is None and fight.surprised != "monsters" and bool(game.referees),
        referee_ends_rounds(game, fight),
    )

"""Using a thing that has an effect, and so finding out what an unknown one is."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine import Game, Outcome, action, anywhere
from bot.play.fight import ROUND, check_able
from bot.play.magic.aiming import Aim, Aimed, seen_fight
from bot.play.magic.working import Invocation, Worked, as_a_try, with_note
from bot.play.party import (
    USES,
    ListUses,
    labelled_with_number,
    listed_character,
    loose,
    save_character,
    standing,
    thing_called,
)
from bot.play.situation import Move
from bot.rules import Refusal, counted
from bot.rules.fight.rounds import Fight
from bot.rules.magic.effects import MAGIC_FIGURES, effect_called
from bot.rules.magic.spells import effect_of_thing, scroll_without, spells_in, spells_of
from bot.rules.party.characters import Character
from bot.rules.party.gear import slot_of
from bot.rules.party.things import ItemRow, Thing, by_label, goods_of, magic_of, with_things, without


class UseThing(Aimed, frozen=True, kw_only=True):
    what: str
    spell: str = ""  # from a scroll


def _is_usable(game: Game, thing: Thing) -> bool:
    """Whether to offer a thing. For an unknown one that goes by its looks alone."""
    book, item = game.book, magic_of(thing, game.book)
    if slot_of(goods_of(thing, book)) or (
        item and item.looks == "ring" and (item.bonus or not thing.is_known)
    ):
        return False  # those are taken up
    if item or thing.seen_as == "map":
        return True
    effect = effect_of_thing(thing, book)
    return bool(effect and (seen_fight(game) or not effect.is_hostile))


@USES.source(10)
def _use_things(game: Game, character: Character) -> Iterator[Move]:
    for label, thing in by_label(character.things, game.book).items():
        if _is_usable(game, thing):
            spells = dict.fromkeys(spells_in(thing, game.book) if thing.is_known else ())
            for spell in spells if len(spells) > 1 else [""]:
                words = f"Read {spell}, from the {label}" if spell else labelled_with_number(label, thing)
                yield Move(UseThing(who=character.name, what=label, spell=spell), words)


@ROUND.source(26)
def _use_in_a_fight(game: Game, fight: Fight) -> Iterator[Move]:
    if fight.melee and any(
        _is_usable(game, thing) for each in standing(game, fight) for thing in each.things
    ):
        yield Move(ListUses())


@action(referee=False, when=anywhere)
def use_thing(game: Game, request: UseThing) -> Outcome:
    """Use a thing, and spend it or one of its charges.

    An unknown potion is drunk, and a curse strikes. Any other unknown thing is only found out, at no cost.
    """
    user, book = listed_character(game, request.who), game.book
    thing = thing_called(user.things, request.what, user.name, book)
    check_able(game, user, seen_fight(game))
    if not _is_usable(game, thing):
        raise Refusal(f"The {request.what} is of no use now. Nothing is spent.")
    item, known = magic_of(thing, book) or ItemRow(thing.name, charges=1), replace(thing, seen_as="itself")
    if not thing.is_known and item.looks != "potion" and not item.cursed:
        save_character(game, replace(user, things=with_things(without(user.things, thing), known)))
        return Outcome(
            public=Worked(headline=f"{user.name} studies the {request.what}", found_out=thing.name),
            referees_undo=True,
        )
    spells = spells_in(known, book)
    spell = request.spell if request.spell in spells else "".join(spells[:1])
    _check_may_use(game, user, item, spell if item.looks == "scroll" else "")
    effect = effect_called(spell, book) if spell else effect_of_thing(known, book)
    user, note = _after_spending(user, thing, item, spell)
    verb, did = {"potion": ("drinks", "drank"), "scroll": ("reads", "read")}.get(
        item.looks, ("throws", "threw") if effect and effect.save == "hit" else ("uses", "used")
    )
    verb = "uses" if thing.is_known and effect and effect.reach == "friend" else verb
    what = f"{spell} from a scroll" if spell and item.looks == "scroll" else f"the {request.what}"
    invocation = Invocation(
        f"{user.name} {verb} {what}",
        f"{did} {what}",
        book[MAGIC_FIGURES].item_level,
        is_spell=item.looks != "potion",
    )
    # An unknown thing must not ask for a target, which would tell what it is.
    own = Aim(user.name) if not thing.is_known and effect and not effect.is_hostile else None
    request = request if thing.is_known or own else replace(request, anyway=True)
    outcome = as_a_try(game, save_character(game, user), effect, invocation, request, own)
    is_stated = not spell and (effect is None or effect.does == "referee")
    return with_note(outcome, note, thing.name if is_stated or not thing.is_known else "")


def _check_may_use(game: Game, user: Character, item: ItemRow, spell: str) -> None:
    """Refuse a wand, a staff or a scroll's spell that is not for a rolled character's class."""
    users = [each.strip() for each in item.users.split(",") if each.strip()]
    if user.kept and (
        (users and user.role not in users) or (spell and spell not in spells_of(user.role, game.book))
    ):
        raise Refusal(
            f"{user.name}'s class is {user.role or 'none'}, which cannot use that. Nothing is spent."
        )


def _after_spending(user: Character, thing: Thing, item: ItemRow, spell: str) -> tuple[Character, str]:
    """A character after one use of a thing, which is then known, and a word on what is left of it."""
    one, left = (
        replace(loose(thing, 1), seen_as="itself", kit=min(1, thing.kit)),
        item.charges - thing.spent - 1,
    )
    if not item.charges:
        rest, note = [one], ""
    elif left > 0:
        rest, note = [replace(one, spent=thing.spent + 1)], f"{counted(left, 'charge')} left"
    else:
        rest = [replace(each, kit=one.kit) for each in [scroll_without(thing, spell)] if each]
        note = "That was its last charge" if item.charges > 1 else ""
    return replace(user, things=with_things(without(user.things, thing, used=True), *rest)), note

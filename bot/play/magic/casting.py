"""/cast, and choosing tomorrow's spells."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Request, action, anywhere, menu, run_within
from bot.engine.replies import FormQuestion
from bot.play.fight import ROUND, acting_character, check_able, has_try_left, on_the_roster
from bot.play.magic.aiming import Aim, Aimed, aims_with_lone_ones, seen_fight
from bot.play.magic.working import Invocation, as_a_try, with_note
from bot.play.party import (
    FALLEN,
    SHEET,
    Upkeep,
    all_living,
    listed_character,
    living,
    own_character,
    own_living,
    save_character,
    standing,
)
from bot.play.situation import AT_PEACE, IN_TOWN, Move, Passing, as_time_passes
from bot.rules import Refusal, candidates, either, fold, names, sentence
from bot.rules.fight.rounds import Fight
from bot.rules.magic.effects import effect_called
from bot.rules.magic.spells import (
    has_spells,
    prepared,
    slots_of,
    spells_in_words,
    spells_left,
    spells_of,
    spells_within_reach,
)
from bot.rules.party.characters import Character, level_or_first


class Cast(Aimed, frozen=True, kw_only=True):
    """/cast."""

    spell: str


class ChooseCast(Request, frozen=True):
    """The Cast button: cast the caller's only spell, or offer those that they could cast."""

    who: str = ""


class ShowSpells(Request, frozen=True):
    """Tomorrow's spells, with the list of one level to choose from."""

    name: str
    level: int = 1


class PrepareSpell(Request, frozen=True):
    """Choose a spell for tomorrow, in the place of that level's first."""

    name: str
    spell: str


class SpellsShown(Public, frozen=True):
    name: str
    left: str
    tomorrow: str
    at_once: bool  # a choice is today's too
    level: int
    levels: int
    listed: dict[str, bool]  # whether the bot can work each


def castable(game: Game, character: Character) -> list[str]:
    """The spells to offer: those that a character has left, or if typed in all that their level allows."""
    if character.dead:
        return []
    if character.kept:
        return list(dict.fromkeys(spells_left(character, game.book)))
    return list(spells_within_reach(character, game.book))


def spells_known(game: Game, character: Character) -> dict[str, int]:
    """Every spell of a character's class. One of no stated class is taken at their word."""
    roles = [character.role] if character.role or character.kept else ["cleric", "magic-user"]
    return {name: level for role in roles for name, level in spells_of(role, game.book).items()}


def _casters(game: Game) -> list[Character]:
    """The caller's characters who could cast now. A referee with none of their own has everyone's."""
    fight, own = seen_fight(game), own_living(game)
    able = [each for each in own or (living(game) if game.is_referee else []) if castable(game, each)]
    return [each for each in able if not fight or has_try_left(game, each, fight)] or able


@action(referee=False, when=anywhere)
def cast_spell(game: Game, request: Cast) -> Outcome:
    """Cast a spell. It is spent if the bot keeps the caster's sheet, and stated if the bot cannot work it."""
    caster = _caster_of(game, request)
    if not (known := spells_known(game, caster)):
        raise Refusal(
            f"{caster.name}'s class is {caster.role or 'none'}, which casts no spells.",
            hint="/character show",
        )
    spell = names.choose(
        request.spell, known, f"{caster.role} spell" if caster.role else "spell", hint="/cast spell:light"
    )
    check_able(game, caster, seen_fight(game))
    left = spells_left(caster, game.book)
    if caster.kept:
        if spell not in left:
            has = (
                f"has only {spells_in_words(left)}"
                if left
                else "has no spell left"
                if caster.spent
                else "has no spells at this level"
            )
            raise Refusal(
                f"{caster.name} {has}. Spells come back after a night's rest outside the dungeon.",
                hint="/character show",
            )
        caster = save_character(game, replace(caster, spent=(*caster.spent, spell)))
        left.remove(spell)
    invocation = Invocation(f"{caster.name} casts {spell}", f"cast {spell}", max(1, level_or_first(caster)))
    outcome = as_a_try(
        game, caster, effect_called(spell, game.book, caster.role), invocation, replace(request, spell=spell)
    )
    return with_note(
        outcome, f"{caster.name} has {spells_in_words(left) or 'no spell'} left" if caster.kept else ""
    )


def _caster_of(game: Game, request: Cast) -> Character:
    """The character named, or else the caller's first who has the spell ready, or who knows it."""
    own = [] if request.who.strip() else [each for each in own_living(game) if each.role]
    casters = [] if request.who.strip() else _casters(game)
    ready = ((each, castable(game, each)) for each in casters)
    knowing = ((each, list(spells_known(game, each))) for each in (*casters, *own))
    having = (
        each
        for each, spells in chain(ready, knowing)
        if candidates(request.spell, {fold(name): name for name in spells})
    )
    if caster := next(having, casters[0] if casters else None):
        return caster
    return on_the_roster(game, acting_character(game, request.who, request, seen_fight(game)))


@action(referee=False, when=anywhere)
def choose_cast(game: Game, request: ChooseCast) -> Outcome:
    """Cast at once if there is just one spell to cast and its target is plain, or else offer each."""
    casters = [listed_character(game, request.who)] if request.who else _casters(game)
    if not any(castable(game, each) for each in casters):
        name = (casters[0] if casters else own_character(game)).name
        raise Refusal(f"{name} has no spell to cast now.", hint="/character show")
    rows: list[tuple[bool, str, Cast]] = []
    for caster in casters:
        for spell in castable(game, caster):
            effect = effect_called(spell, game.book, caster.role)
            aims = aims_with_lone_ones(game, effect, max(1, level_or_first(caster)))
            is_idle = not (effect and aims) or bool(effect and effect.at_peace and seen_fight(game))
            for label, aim in (aims or {"": Aim()}).items():
                words = ": ".join(filter(None, (caster.name if casters[1:] else "", sentence(spell), label)))
                rows.append(
                    (is_idle, words, Cast(who=caster.name, spell=spell, target=aim.target, alone=aim.alone))
                )
    if len(rows) == 1 and game.pressed_on and all(each.player == game.caller.user for each in casters):
        return run_within(game, rows[0][2])
    rows.sort(key=lambda row: row[0])
    whose = either([each.name for each in casters])
    raise FormQuestion(
        f"What does {whose} cast?", *menu("Cast…", {words: cast for _, words, cast in rows}, presses="once")
    )


@ROUND.source(25)
def _cast_in_a_fight(game: Game, fight: Fight) -> Iterator[Move]:
    able = standing(game, fight) if fight.melee and fight.surprised != "party" else ()
    if any(castable(game, each) for each in able if has_spells(each.role, game.book)):
        yield Move(ChooseCast())


@FALLEN.source(20)
def _cure_the_fallen(game: Game, fallen: Sequence[Character]) -> Iterator[Move]:
    effects = (effect_called(spell, game.book) for each in standing(game) for spell in castable(game, each))
    if AT_PEACE.holds(game) and any(each and each.heals for each in effects):
        yield Move(ChooseCast())


@SHEET.source(20)
def _spells(game: Game, character: Character) -> Iterator[Move]:
    if character.kept and not character.dead and prepared(character, (), game.book):
        yield Move(ShowSpells(character.name), urgent=True)


@SHEET.source(35)
def _cast(game: Game, character: Character) -> Iterator[Move]:
    if castable(game, character):
        yield Move(ChooseCast(character.name), urgent=True)


@action(referee=False, when=anywhere, view=True)
def show_spells(game: Game, request: ShowSpells) -> Outcome:
    """Show a caster their spells for today and tomorrow, and one level's list."""
    return _shown(game, listed_character(game, request.name), request.level)


@action(referee=False, when=anywhere)
def prepare_spell(game: Game, request: PrepareSpell) -> Outcome:
    """Choose one of tomorrow's spells. In town, with none cast yet, it is today's as well."""
    caster = listed_character(game, request.name)
    if not (level := spells_within_reach(caster, game.book).get(request.spell)):
        raise Refusal(f"{caster.name} cannot have {request.spell} ready. Nothing has changed.")
    chosen = tuple(
        prepared(
            caster,
            (*prepared(caster, caster.next_spells or caster.spells, game.book), request.spell),
            game.book,
        )
    )
    caster = (
        replace(caster, spells=chosen, next_spells=())
        if _is_fresh(game, caster)
        else replace(caster, next_spells=chosen)
    )
    return _shown(game, save_character(game, caster), level)


def _is_fresh(game: Game, caster: Character) -> bool:
    return not caster.spent and IN_TOWN.holds(game)


def _shown(game: Game, caster: Character, level: int) -> Outcome:
    book = game.book
    listed = {
        name: effect_called(name, book) is not None
        for name, its in spells_of(caster.role, book).items()
        if its == level
    }
    shown = SpellsShown(
        caster.name,
        spells_in_words(spells_left(caster, book)),
        spells_in_words(prepared(caster, caster.next_spells or caster.spells, book)),
        _is_fresh(game, caster),
        level,
        len(slots_of(caster.role, level_or_first(caster), book)),
        dict(sorted(listed.items(), key=lambda each: not each[1])),
    )
    return Outcome(public=shown, aside=True)


@as_time_passes(50)
def regain_spells(game: Game, passing: Passing) -> None:
    """Give casters their spells back with each morning outside the dungeon."""
    if passing.days and passing.place != "underground":
        casters = [each for each in all_living(game) if each.spent or each.next_spells]
        for each in casters:
            save_character(
                game, replace(each, spells=each.next_spells or each.spells, next_spells=(), spent=())
            )
        if casters:
            passing.told.append(Upkeep(refreshed=tuple(each.name for each in casters)))

"""/character: adding to the roster, changing it and reading it."""

from itertools import chain
from typing import Literal

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, run_within
from bot.engine.actions import anywhere, load_if_any
from bot.play.atlas import party_title
from bot.play.creatures import descending
from bot.play.party import roster as rosters
from bot.play.party.belongings import Bequest, as_heir, left_to_the_party
from bot.play.party.health import as_changed, as_shown
from bot.play.party.players import MoveCharacter, ask_to_bring, check_own, is_free
from bot.play.party.roster import check_room
from bot.play.situation import IN_TOWN, fight_in_sight
from bot.rules import Throw, limits
from bot.rules.fight.attacks import read_damage
from bot.rules.names import choose, fold
from bot.rules.party import characters
from bot.rules.party.classes import CharacterClass

RosterChange = Literal["joins", "changed", "leaves", "moved"]

_ADD_HINT = "/character add name:Odo"


class DescribeCharacter(Request, frozen=True, kw_only=True):
    """What /character add and set have in common. What is left out stays as it is."""

    name: str
    role: CharacterClass | None = None
    level: int | None = None
    hit_points: int | None = None
    armour: int | None = None
    damage: str = ""
    bonus: int | None = None
    hireling: bool | None = None


class AddCharacter(DescribeCharacter, frozen=True, kw_only=True):
    """/character add."""


class SetCharacter(DescribeCharacter, frozen=True, kw_only=True):
    """/character set."""

    rank: characters.Rank | None = None
    experience: int | None = None
    score: int | None = None
    save_bonus: int | None = None
    dead: bool | None = None
    unhurt: bool = False  # the hit points that they have are all that they can have
    most: int | None = None  # hit points, when unhurt
    gold: int | None = None
    xp_bonus: int | None = None


_FIGURES = tuple(each for each in SetCharacter.__struct_fields__ if each not in ("name", "rank"))


class RemoveCharacter(Request, frozen=True):
    name: str


class ListCharacters(Request, frozen=True):
    """/character list."""


class RollHitPoints(Request, frozen=True):
    """Roll hit points for new levels: a player's own, or everyone's for a referee."""

    names: tuple[str, ...]


class CharacterShown(Public, frozen=True):
    """One character after a change, without a score that is the referee's."""

    character: characters.Character
    change: RosterChange
    next_level: int | None
    party: str  # its name, if there are several
    others: dict[int, str]  # the parties that they could move to
    hit_points_typed: bool
    fewer: int | None = None  # the hit points that would suit a level that has just been lowered
    bequest: Bequest | None = None
    left_things: bool = False  # to the party


class CharacterInFull(Secret, frozen=True):
    shown: CharacterShown


class RosterShown(Public, frozen=True):
    party: str
    roster: tuple[characters.Character, ...]
    unlisted: tuple[str, ...]  # that the caller could add


class RosterInFull(Secret, frozen=True):
    shown: RosterShown


class HitPointsRolled(Public, frozen=True):
    rolled: tuple[tuple[characters.Character, Throw], ...]


@action(referee=False, trusts=True, when=anywhere)
def add_character(game: Game, request: AddCharacter) -> Outcome:
    """Put a new or remembered character on the roster, under a name that no party has yet."""
    name = unused_name(game, request.name)
    if request.hit_points is not None:
        limits.within(request.hit_points, 1, limits.HIT_POINTS, "Hit points")
    new = _enlisted(game, name, request.role) or characters.Character(
        name, listed=True, player=game.caller.user
    )
    check_room(game)
    new = _described(
        game, replace(new, last_played=game.caller.now, free=None if game.is_referee else False), request
    )
    new, bequest = (new, None) if game.is_referee else as_heir(game, new)
    return Outcome(public=replace(_shown(game, rosters.save_character(game, new), "joins"), bequest=bequest))


@action(referee=False, trusts=_FIGURES, when=anywhere)
def set_character(game: Game, request: SetCharacter) -> Outcome:
    """Change a character that the caller may change. A referee who gives a score is answered in private."""
    before = _find(game, request.name, request.role)
    check_own(game, before)
    with game.as_party(before.party):
        if not rosters.on_roster(game, before.name):
            check_room(game)
        character = _with_standing(game, _described(game, before, request), request)
        character = rosters.save_character(game, as_changed(game, fight_in_sight(game), before, character))
        shown = _shown(game, character, "changed", hit_points_typed=request.hit_points is not None)
    if request.hit_points is None and (
        level := characters.level_or_first(character)
    ) < characters.level_or_first(before):
        fewer = characters.hit_points_at(before, level, game.book)
        shown = replace(shown, fewer=fewer if fewer != character.hit_points else None)
    # Anyone can read the options of a command that is answered in public.
    if request.score and game.is_referee:
        in_full = CharacterInFull(replace(shown, character=_with_score(game, character)))
        return Outcome(secret=in_full, reveal=shown)
    return Outcome(public=shown)


@action(referee=False, when=anywhere)
def remove_character(game: Game, request: RemoveCharacter) -> Outcome:
    """Delete a character, whose things stay with their party. A player can remove only their own."""
    character = _find(game, request.name, None)
    check_own(game, character)
    _check_may_leave(game, character)
    if (
        game.bot_referees
        and character.kept
        and not (character.dead or character.hireling or character.experience)
    ):
        raise Refusal(
            f"There is no rolling again while I referee. {character.name} can retire after a first trip."
        )
    with game.as_party(character.party):
        game.delete(rosters.CHARACTERS.key_of(gone := left_to_the_party(game, character)))
        return Outcome(
            public=replace(_shown(game, character, "leaves"), left_things=gone.things != character.things)
        )


@action(referee=False, when=anywhere)
def move_character(game: Game, request: MoveCharacter) -> Outcome:
    """Move a character and those that they pay to another party, and then do whatever was first asked."""
    character = rosters.find_listed(game, request.name)
    if character is None or request.party not in game.parties:
        raise Refusal("That character or party has gone. Nothing has changed.", hint="/character list")
    check_own(game, character)
    _check_may_leave(game, character)
    if character.party == request.party:
        raise Refusal(f"{character.name} is with that party already. Nothing has changed.")
    with game.as_party(character.party):
        hirelings = [each for each in rosters.living(game) if each.employer == character.id]
    with game.as_party(request.party):
        for each in hirelings:
            rosters.save_character(game, replace(each, party=request.party))
        check_room(game)
        moved = rosters.save_character(
            game, replace(character, party=request.party, last_played=game.caller.now)
        )
        outcome = Outcome(public=_shown(game, moved, "moved"))
    return run_within(game, then) if (then := load_if_any(request.then)) else outcome


def _check_may_leave(game: Game, character: characters.Character) -> None:
    with game.as_party(character.party):
        if game.bot_referees and character.is_along and not IN_TOWN.holds(game):
            raise Refusal(f"{character.name} can leave the party only in town. Nothing has changed.")


@action(referee=False, when=anywhere, view=True)
def list_characters(game: Game, request: ListCharacters) -> Outcome:
    """Show the roster to the caller alone. A player's leaves out the referee's morale scores."""
    roster = rosters.roster_of(game)
    shown = RosterShown(
        party_title(game), tuple(as_shown(game, each) for each in roster), tuple(unlisted_names(game))
    )
    if game.sees_secrets:
        return Outcome(
            secret=RosterInFull(replace(shown, roster=tuple(_with_score(game, each) for each in roster)))
        )
    return Outcome(public=shown, aside=True)


@action(referee=False, when=anywhere)
def roll_hit_points(game: Game, request: RollHitPoints) -> Outcome:
    """Roll the hit points that new levels owe, for those named whom the caller may roll for."""
    owed = [
        each
        for name in request.names
        if (each := rosters.on_roster(game, name)) and each.rolled_for and each.role and not each.dead
    ]
    own = [each for each in owed if game.is_referee or each.player == game.caller.user]
    if not own:
        raise Refusal(
            "None of your characters has hit points to roll." if owed else "They have been rolled already."
        )
    rolled = [characters.roll_new_hit_points(each, game.book, game.dice) for each in own]
    return Outcome(
        public=HitPointsRolled(
            tuple((as_shown(game, rosters.save_character(game, each)), throw) for each, throw in rolled)
        )
    )


def unused_name(game: Game, typed: str) -> str:
    """A typed name for a new character, or a refusal if any party has it already."""
    name = limits.tidy_name(typed)
    if not fold(name):
        raise Refusal("A name needs a letter or a number in it.", hint=_ADD_HINT)
    if namesake := rosters.find_listed(game, name):
        if namesake.party != game.party and (game.is_referee or namesake.player == game.caller.user):
            raise ask_to_bring(game, namesake, None)
        if is_free(game, namesake):
            check_own(game, namesake)
        raise Refusal(f"The name {namesake.name} is taken. Nothing has changed.", hint="/character list")
    return name


def unlisted_names(game: Game) -> list[str]:
    """Those whom /turn and /morale remember, and the caller could put on the roster."""
    own = [rosters.name_of(game, each) for each in rosters.remembered(game, game.caller.user)]
    others = [each.name for each in rosters.remembered(game, None) if each.name] if game.is_referee else []
    hirelings = [
        each.name
        for each in rosters.known_hirelings(game)
        if not (each.listed or each.unrevealed) and (game.sees_secrets or each.open_score)
    ]
    return list(dict.fromkeys([*own, *others, *hirelings]))


def _find(game: Game, typed: str, role: CharacterClass | None) -> characters.Character:
    name = limits.tidy_name(typed)
    if found := rosters.find_listed(game, name) or _enlisted(game, name, role):
        return found
    known = [*(each.name for each in rosters.roster_of(game)), *unlisted_names(game)]
    hint = "/character list" if game.bot_referees else f"/character add name:{name}"
    return _find(game, choose(name, known, "character", hint=hint), role)


def _enlisted(game: Game, name: str, role: CharacterClass | None) -> characters.Character | None:
    """Whoever of this name is only remembered, made ready for the roster."""
    named = (each for each in rosters.remembered(game, None) if each.name)
    for each in chain(rosters.remembered(game, game.caller.user), named):
        if fold(rosters.name_of(game, each)) == fold(name):
            listed = replace(each, name=each.name or name, listed=True, party=game.party)
            check_own(game, listed)
            return (
                characters.with_training(listed, role or "cleric", None, None, game.book)
                if each.level
                else listed
            )
    for each in rosters.known_hirelings(game):
        if fold(each.name) == fold(name) and not each.unrevealed:
            return replace(each, listed=True, player=game.caller.user)
    return None


def _described(
    game: Game, character: characters.Character, request: DescribeCharacter
) -> characters.Character:
    experience = request.experience if isinstance(request, SetCharacter) else None
    level = _checked(request.level, 0, limits.CHARACTER_LEVEL, "The level")
    experience = _checked(experience, 0, limits.EXPERIENCE, "Experience")
    character = _with_given(
        characters.with_training(character, request.role, level, experience, game.book),
        armour=None if request.armour is None else descending(game, request.armour),
        damage=read_damage(request.damage) if request.damage.strip() else None,
        bonus=_checked(request.bonus, -limits.BONUS, limits.BONUS, "The bonus to hit"),
        hireling=request.hireling,
    )
    if (now := _checked(request.hit_points, 0, limits.HIT_POINTS, "Hit points")) is None:
        return character
    most = max(character.hit_points or 1, now)
    rolled_for = character.rolled_for if most == character.hit_points else None
    return replace(character, hit_points=most, lost=most - now, rolled_for=rolled_for)


def _with_standing(
    game: Game, character: characters.Character, request: SetCharacter
) -> characters.Character:
    if request.score is not None:
        if character.score and not character.open_score and game.is_player:
            raise Refusal(f"{character.name}'s morale is the referee's to set.")
        character = replace(
            character, score=limits.within(request.score, 2, 12, "Morale"), open_score=not game.is_referee
        )
    if request.unhurt and character.hit_points:
        character = replace(character, hit_points=max(1, character.hit_points - character.lost), lost=0)
    if request.most:
        character = replace(
            character, hit_points=request.most, lost=max(0, request.most - (character.left or 0))
        )
    if (gold := _checked(request.gold, 0, limits.GOLD, "The gold")) is not None:
        character = replace(character, gold=gold, stake=min(character.stake, gold))
    character = _with_given(
        character, xp_bonus=_checked(request.xp_bonus, -100, 100, "The bonus to experience")
    )
    save_bonus = _checked(request.save_bonus, -limits.BONUS, limits.BONUS, "The save bonus")
    return _with_given(character, rank=request.rank, save_bonus=save_bonus, dead=request.dead)


def _checked(value: int | None, low: int, high: int, what: str) -> int | None:
    return None if value is None else limits.within(value, low, high, what)


def _with_given(character: characters.Character, **fields: object) -> characters.Character:
    return replace(character, **{name: value for name, value in fields.items() if value is not None})


def _shown(
    game: Game, character: characters.Character, change: RosterChange, *, hit_points_typed: bool = False
) -> CharacterShown:
    others = {party: name for party, name in game.parties.items() if party != game.party}
    next_level = characters.next_level_at(character, game.book)
    return CharacterShown(
        as_shown(game, character), change, next_level, party_title(game), others, hit_points_typed
    )


def _with_score(game: Game, character: characters.Character) -> characters.Character:
    return replace(as_shown(game, character), score=character.score)

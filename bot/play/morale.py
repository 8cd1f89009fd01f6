"""/morale: who is checking, and who may hear of it."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Request, action, anywhere
from bot.engine.journal import Recall
from bot.play import fight as fights
from bot.play.party import check_own, find_hireling, known_hirelings, roster_of, save_character, standing
from bot.play.situation import Move
from bot.rules import Creature, limits, names, pick_variety
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Fight
from bot.rules.morale import TEMPERAMENTS, MoraleCheck, check_morale
from bot.rules.party.characters import Character
from bot.rules.party.gear import boon_of


class CheckMorale(Request, frozen=True):
    """/morale."""

    who: str | int = ""  # from a button, a group's id
    score: int | None = None
    modifier: int = 0
    roll: int | None = None
    temperament: str = ""


@action(referee=False, trusts=("score", "modifier", "roll", "temperament"), when=anywhere)
def ask_morale(game: Game, request: CheckMorale) -> Outcome:
    """Check morale for a group in the fight, a hireling, a kind of creature or a bare score."""
    request = _validated(game, request)
    who = request.who
    if who == "" and request.score:
        return _outcome(game, request, _result("", _roll(game, request, request.score)))
    fight = fights.current_fight(game)
    groups = fights.known_groups(game, fight)
    if isinstance(who, int) or not who:
        if fight and groups:
            return _check_in_fight(
                game, request, fight, fights.one_group(game, fight, who, hint=fights.MORALE_HINT)
            )
        if who or fights.morale_rules(game) == "bx":
            raise Refusal(
                "No group is here to check. Name a kind of creature, or give a score.",
                hint=fights.MORALE_HINT,
            )
        return _outcome(game, request, _result("", _roll(game, request, 0)))
    hireling = find_hireling(game, who)
    # With a score any name will do, so "Gob" is not taken for the goblins.
    if fight and (found := fights.groups_called(game, groups, who, exactly=bool(request.score or hireling))):
        return _check_in_fight(game, request, fight, found[0])
    if hireling:
        return _check_hireling(game, request, hireling)
    if creature := fights.kind_called(game, who, exactly=bool(request.score)):
        return _check_kind(game, request, creature)
    return _check_stranger(game, request, who)


def _validated(game: Game, request: CheckMorale) -> CheckMorale:
    score = None if request.score is None else fights.valid_score(request.score)
    if request.temperament:
        if score:
            raise Refusal("Give a score or a temperament, not both.", hint=fights.MORALE_HINT)
        scores = {each.temperament: each.score for each in game.book[TEMPERAMENTS]}
        score = scores[names.choose(request.temperament, scores, "temperament", hint=fights.MORALE_HINT)]
    fights.valid_modifier(game, request.modifier)
    who = request.who
    if isinstance(who, str):
        who = limits.tidy_name(who) if names.fold(who) else ""
    return replace(request, who=who, score=score)


def _check_in_fight(game: Game, request: CheckMorale, fight: Fight, group: FightGroup) -> Outcome:
    if game.is_player and group.is_referees:
        label = fights.group_labels(fight.in_sight)[group.id]
        raise Refusal(f"Morale for the {label} is the referee's to check. It falls due as they take losses.")
    if request.score and not game.is_player:
        group = replace(group, score=request.score, adopted=group.declared and game.is_referee)
    after, result = fights.check_group(
        game, group, score=request.score, modifier=request.modifier, entered=request.roll
    )
    result = fights.with_flight(game, result, fights.save_fight(game, fight.with_groups(after)))
    typed = request.who if isinstance(request.who, str) else ""
    true_kind = bool(typed and group.description) and not names.candidates(
        typed, {names.fold(group.description): 0}
    )
    return _outcome(game, request, result, unrevealed=group.hidden or (game.is_referee and true_kind))


def _check_kind(game: Game, request: CheckMorale, kind: Creature) -> Outcome:
    creature = pick_variety(kind, game.book, game.dice)
    check = _roll(game, request, request.score or creature.morale)
    chase = None if check.holds else fights.chase_of(game, creature)
    result = replace(_result(kind.many, check), who=creature.many, chase=chase)
    # They are not in sight, so a referee may be asking about an encounter that players know nothing of.
    return _outcome(game, request, result, unrevealed=game.is_referee)


def _check_stranger(game: Game, request: CheckMorale, name: str) -> Outcome:
    unrevealed = game.is_referee and _tells_of_a_monster(game, name)
    if request.score:
        stranger = Character(
            name, score=request.score, open_score=not game.is_referee, unrevealed=unrevealed, hireling=True
        )
        return _check_hireling(game, request, stranger)
    if fights.morale_rules(game) != "bx":
        return _outcome(game, request, _result(name, _roll(game, request, 0)), unrevealed=unrevealed)
    hirelings = {names.fold(each.name): each for each in known_hirelings(game)}
    known = {key: each.name for key, each in fights.listed_bestiary(game).names_for(name).items()}
    known |= {key: each.name for key, each in hirelings.items()}
    meant = names.match(name, known, "creature or hireling", hint=f"/morale who:{name} score:8")
    return _check_hireling(game, request, hirelings[names.fold(meant)])


def _tells_of_a_monster(game: Game, name: str) -> bool:
    words = names.fold(name).replace("'", " ").split()
    # Three letters are a name such as Wat, and not the start of "water elemental".
    misspelt = len(name) > 3 and names.candidates(name, game.bestiary.by_any_name)
    return bool(misspelt) or any(map(game.bestiary.get, words))


def _check_hireling(game: Game, request: CheckMorale, hireling: Character) -> Outcome:
    if hireling.dead:
        raise Refusal(f"{hireling.name} is dead.")
    by_score = fights.morale_rules(game) == "bx"
    secret_score = game.is_player and hireling.score and not hireling.open_score and by_score
    if secret_score and (request.score or request.roll is not None):
        raise Refusal(
            f"{hireling.name}'s score is the referee's, so only they can give a score or a roll.",
            hint=f"/morale who:{hireling.name}",
        )
    if request.score:
        check_own(game, hireling)
        hireling = save_character(
            game, replace(hireling, score=request.score, open_score=not game.is_referee)
        )
    if by_score and not hireling.score:
        raise Refusal(
            f"I do not know {hireling.name}'s morale. Give a score once, and I will remember.",
            hint=f"/morale who:{hireling.name} score:8",
        )
    request = replace(request, modifier=request.modifier + boon_of(hireling, game.book).morale)
    result = _result(hireling.name, _roll(game, request, hireling.score or 0))
    return _outcome(game, request, result, unrevealed=hireling.unrevealed, open_score=hireling.open_score)


def _roll(game: Game, request: CheckMorale, score: int) -> MoraleCheck:
    return check_morale(
        score, fights.morale_rules(game), game.book, game.dice, request.modifier, request.roll
    )


def _result(who: str, check: MoraleCheck) -> fights.MoraleResult:
    return fights.MoraleResult(
        fights.MoraleVerdict(who, check.holds, entered=bool(check.throw and check.throw.entered)), who, check
    )


def _outcome(
    game: Game,
    request: CheckMorale,
    result: fights.MoraleResult,
    *,
    unrevealed: bool = False,
    open_score: bool = False,
) -> Outcome:
    """Who hears what: the verdict is public once its subject is, and the dice only if the score is too."""
    if game.caller.server is None:  # in a direct message there is nobody to keep it from
        return Outcome(secret=fights.MoraleInFull(result))
    if unrevealed:
        return Outcome(secret=fights.MoraleInFull(result), reveal=result.verdict)
    check, verdict = result.check, replace(result.verdict, entered=request.roll is not None)
    open_score = open_score or check.score is None or bool(request.score and not game.is_referee)
    if not game.referees or (open_score and check.modifier in (0, request.modifier)):
        verdict = replace(verdict, check=check)
    if not game.referees or (verdict.check and result.group is None):
        return Outcome(public=verdict)
    typed_numbers = request.score or request.modifier or request.roll is not None
    if game.is_referee and typed_numbers and not verdict.check:
        # Anyone can read the options of a command that is answered in public.
        return Outcome(secret=fights.MoraleInFull(result), reveal=verdict)
    # After a break the referee has things to decide, and should not have to ask what they are.
    then = Recall(game.caller.id, "secret") if game.sees_secrets and verdict.then else None
    return Outcome(public=verdict, secret=fights.MoraleInFull(result), then=then)


@fights.FIGHT.source(15)
def _check_any_group(game: Game, panel: fights.FightPanel) -> Iterator[Move]:
    return (Move(CheckMorale(row.group.id), row.label, ruling=True) for row in panel.present)


@fights.ROUND.source(40)
def _check_hirelings(game: Game, fight: Fight) -> Iterator[Move]:
    """The morale of each hireling who has just seen someone fall."""
    rounds = ((fight.id, fight.round), (fight.id, fight.round - 1))
    if fight.melee and not game.bot_referees and any(each.fell_in in rounds for each in roster_of(game)):
        yield from (
            Move(CheckMorale(each.name), each.name)
            for each in standing(game, fight)
            if each.hireling and (each.score or fights.morale_rules(game) != "bx")
        )

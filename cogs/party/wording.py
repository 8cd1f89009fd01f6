"""How a character, a roster and the party's upkeep read."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.chat import render, renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Button, Public, Reply, button, menu
from bot.play.party import characters
from bot.play.party.belongings import Bequest
from bot.play.party.players import MoveCharacter, RollCharacter
from bot.play.party.supplies import Upkeep
from bot.play.situation import Move
from bot.rules import counted, either, sentence
from bot.rules.party.characters import Character, level_or_first
from cogs.creatures import armour_class
from cogs.situation import buttons_for

_UNLISTED_SHOWN = 10
_DEAD_SHOWN = 3


def character_line(character: Character) -> str:
    """A character on one line: name, class and level, then hit points and other figures."""
    return dotted(f"**{plain(character.name)}**", calling_of(character), *_figures(character))


def hit_points_button(names: Iterable[str]) -> Button:
    """A button that rolls these characters' new hit points. Each player can press it for their own."""
    return button("Roll hit points", characters.RollHitPoints(tuple(names)), presses="any", style="primary")


def calling_of(character: Character) -> str:
    """A character's class and level, and whether they are a hireling or dead."""
    role = character.role or ("" if character.level is None else "level")
    return dotted(
        "dead" if character.dead else None,
        "hireling" if character.hireling else None,
        role if character.level is None else f"{role} {character.level}",
    )


def _figures(character: Character) -> list[str | None]:
    most = character.hit_points
    return [
        (f"{most - character.lost}/{most} hp" if character.lost else f"{most} hp") if most else None,
        *(f"**{plain(each.word)}**" for each in character.conditions),
        None if character.armour is None else armour_class(character.armour),
        f"morale {character.score}" if character.score else None,
        f"{character.experience:,} XP" if character.experience else None,
        f"{character.gold:,} gp" if character.gold else None,
    ]


@renders
def _character_shown(report: characters.CharacterShown) -> Reply:
    character, party = report.character, plain(report.party) or "the party"
    name = plain(character.name)
    if report.change == "leaves":
        purse = f", with {character.gold:,} gp" if character.gold else ""
        return Reply(
            lines(
                f"**{name} is off the roster{purse}.**",
                small(
                    "Their things stay in the `/haul`" if report.left_things else None,
                    "`/undo` brings them back",
                ),
            )
        )
    joins = f"**{name} joins {party}{' as a hireling' if character.hireling else ''}.**"
    changed = f"**{name} is dead.**" if character.dead else character_line(character)
    facts = dotted(calling_of(replace(character, hireling=False)), *_figures(character))
    return Reply(
        lines(
            changed if report.change == "changed" else lines(joins, sentence(facts)),
            bequest_line(report.bequest),
            small(
                character.damage and f"damage {plain(character.damage)}",
                f"{character.bonus:+} to hit" if character.bonus else None,
                f"{character.save_bonus:+} to saves" if character.save_bonus else None,
                f"{character.xp_bonus:+}% experience" if character.xp_bonus else None,
                "rear rank" if character.rank == "rear" else None,
                f"level {level_or_first(character) + 1} at {report.next_level:,} XP"
                if report.next_level and not character.dead
                else None,
            ),
        ),
        tuple(_buttons(report)),
    )


def _buttons(report: characters.CharacterShown) -> Iterator[Button]:
    character = report.character
    if character.rolled_for:
        yield hit_points_button([character.name])
    if report.hit_points_typed and character.hit_points and 0 < character.lost < character.hit_points:
        yield button(
            f"Make {character.hit_points - character.lost} the maximum",
            characters.SetCharacter(name=character.name, unhurt=True),
        )
    if report.fewer:
        fewer = characters.SetCharacter(name=character.name, most=report.fewer)
        yield button(f"Drop to {counted(report.fewer, 'hit point')}", fewer)
    if character.dead and not character.hireling:
        yield from buttons_for([Move(RollCharacter(), "new")])
    yield from menu(
        "Move to another party",
        {name: MoveCharacter(character.name, party) for party, name in report.others.items()},
    )


@renders
def _character_in_full(report: characters.CharacterInFull) -> Reply:
    return _character_shown(report.shown)


@renders
def _roster_shown(report: characters.RosterShown) -> Reply:
    strong, unlisted = sum(not each.dead for each in report.roster), report.unlisted[:_UNLISTED_SHOWN]
    title = plain(report.party) or "The party"
    owed = [each.name for each in report.roster if each.rolled_for and not each.dead]
    dead = [plain(each.name) for each in report.roster if each.dead][_DEAD_SHOWN:]
    return Reply(
        lines(
            f"**{title}: {strong} strong**"
            if report.roster
            else "**The roster is empty.** `/character roll` or `/character add name:Odo` joins it.",
            *(f"- {character_line(each)}" for each in report.roster[: strong + _DEAD_SHOWN]),
            small(f"Also dead: {either(dead, 'and')}") if dead else None,
            small(f"Remembered, and not on the roster: {plain(either(unlisted, 'and'))}")
            if unlisted
            else None,
        ),
        (hit_points_button(owed),) if owed else (),
    )


@renders
def _roster_in_full(report: characters.RosterInFull) -> Reply:
    return _roster_shown(report.shown)


@renders
def _hit_points_rolled(report: characters.HitPointsRolled) -> Reply:
    return Reply(
        lines(
            *(
                f"**{plain(each.name)} has {counted(each.hit_points or 0, 'hit point')}** at level "
                f"{each.level} · {throw}"
                for each, throw in report.rolled
            )
        )
    )


@renders
def _upkeep(report: Upkeep) -> Reply:
    return Reply(
        dotted(
            *(f"{plain(name)} is no longer {plain(word)}" for name, word in report.recovered),
            _hunger(report) if report.hungry else None,
            *(f"{plain(each.name)} heals to {each.left}/{each.hit_points} hp" for each in report.healed),
            f"Spells are back for {plain(either(report.refreshed, 'and'))}" if report.refreshed else None,
            *(f"{plain(name)} is paid {wages:,} gp" for name, wages in report.paid),
            *(f"{plain(name)} is not paid, and leaves" for name in report.unpaid),
        )
    )


def _hunger(upkeep: Upkeep) -> str:
    days = counted(upkeep.hungry, "day")
    return (
        f"Hungry for {days}, so nobody heals"
        if upkeep.all_hungry
        else f"Rolled characters have gone {days} without food, and do not heal"
    )


def upkeep_line(told: Iterable[Public]) -> str:
    """What some time has done to the party, on one line."""
    return dotted(*(render(each).text.replace("**", "").rstrip(".") for each in told))


def bequest_line(bequest: Bequest | None) -> str:
    """What an heir has inherited, or nothing."""
    return (
        f"Heir to {plain(either(bequest.names, 'and'))}: {bequest.gold:,} gp, after tax." if bequest else ""
    )

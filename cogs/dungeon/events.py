"""How a crawl reads to the players: what befalls them, and what they see."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.chat import render, renders
from bot.chat.text import as_sentences, lines, plain, small
from bot.engine import Reply
from bot.play.dungeon.crawl import StepSeen
from bot.play.dungeon.events import (
    CrawlNews,
    DoorHolds,
    LockGives,
    LockHolds,
    MindsFelt,
    PrizeTaken,
    RoomSearched,
    SoundsHeard,
    TrapRemoved,
    TrapSprung,
    TurnsPass,
)
from bot.play.dungeon.moving import CameOut
from bot.play.dungeon.scene import ExitSeen, SceneSeen, Underground
from bot.play.dungeon.walking_on import BareRoomsPassed
from bot.rules import counted, either, sentence, tallied
from bot.rules.words import in_a_sentence
from cogs.dungeon.wording import nobody_seen
from cogs.encounters import surprise_for_players
from cogs.fight.card import health_of
from cogs.options import level_name
from cogs.party.fallen import save_in_words

NOTHING_TO_SEE = "**You look around.**"  # the verdict of a bare room, if nothing else has happened
_NEWS = {
    "rested": "The party rests for a turn.",
    "ran": "The party runs, and gets away.",
    "lit": "A torch is lit.",
    "lantern": "The lantern is filled and lit.",
    "dark": "Nobody has a light.",
    "ambush": "They were hiding here.",
}


def told(texts: list[str]) -> str:
    """Several happenings as one reply, in which only the first is bold."""
    first, *rest = [text for text in texts if text] or [""]
    rest = [text.removeprefix(NOTHING_TO_SEE).lstrip() for text in rest]
    return lines(first, *(text.replace("**", "", 2) if text.startswith("**") else text for text in rest))


@renders
def _step_seen(report: StepSeen) -> Reply:
    events = [render(each).text for each in report.events]
    happening = report.happening and f"**{plain(' '.join(report.happening.split()))}**"
    return Reply(told([render(report.scene).text if report.scene else "", happening, *events]))


@renders
def _scene_seen(report: SceneSeen) -> Reply:
    sights = as_sentences(
        [report.doing, report.size if report.creatures or report.strangers else "", *report.sights]
    )
    if report.creatures:
        away = f", {report.feet:,} ft away" if report.feet else ""
        who = f"**You see {plain(either(report.creatures, 'and'))}{away}.**"
        verdict = who + surprise_for_players(report.surprise)
    else:
        is_bare = report.size and not report.strangers
        verdict = (
            f"**{sentence(report.size)}.**"
            if is_bare
            else nobody_seen(report.sights, strangers=report.strangers)
        )
    return Reply(lines(verdict, sights, ways_out(report.exits)))


def ways_out(exits: Sequence[ExitSeen]) -> str:
    """A line of a room's exits, and one of any signs of danger beyond them."""
    ways = tallied(map(_exit_seen, exits))
    named = list(zip(_named_as_on_buttons(exits), exits, strict=True))
    warnings = [f"By {name}: {each.warning}" for name, each in named if each.warning]
    warnings += (f"You left monsters beyond {name}" for name, each in named if each.held)
    return lines(f"Ways out: {', '.join(ways)}." if ways else None, as_sentences(warnings))


def _named_as_on_buttons(exits: Sequence[ExitSeen]) -> Iterator[str]:
    """Such as "the north door", or "door 2" where several look alike."""
    looks = [(each.way.name, each.came_by, each.locked, each.walked) for each in exits]
    for place, look in enumerate(looks, 1):
        yield f"{look[0]} {looks[:place].count(look)}" if looks.count(look) > 1 else f"the {look[0]}"


def _exit_seen(seen: ExitSeen) -> str:
    return seen.way.name + (" (the way you came)" if seen.came_by else " (locked)" if seen.locked else "")


@renders
def _prize_taken(report: PrizeTaken) -> Reply:
    if not report.gold:
        return Reply("**The party takes the treasure.** The referee will say what it is.")
    more = " The referee will say what else there is." if report.has_more else ""
    return Reply(f"**The party takes treasure worth {report.gold:,} gp.**{more}")


@renders
def _bare_rooms_passed(report: BareRoomsPassed) -> Reply:
    return Reply(small(f"By way of {counted(report.count, 'bare room')}"))


@renders
def _door_holds(report: DoorHolds) -> Reply:
    state = "locked" if report.locked else "down" if report.way.opening == "portcullis" else "stuck"
    return Reply(f"**The {report.way.name} {'are' if report.way.climb else 'is'} {state}.**")


@renders
def _lock_gives(report: LockGives) -> Reply:
    way, behind = report.way, report.way and report.behind and report.way.heading
    what = f"the {(replace(way, heading=None) if behind else way).name}" if way else "the lock"
    said = {
        "force": f"{what} gives {'at last, with a din' if report.noisy else 'at the first heave'}",
        "key": f"the key fits {what}",
        "thief": f"{'the lock of ' if report.way else ''}{what} is picked",
        "axe": f"{what} is smashed, and the noise carries",
        "spell": f"{what} springs open",
    }
    return Reply(f"**{sentence(said[report.by])}.**" + (f" It is {behind} of you now." if behind else ""))


@renders
def _lock_holds(report: LockHolds) -> Reply:
    lock = f"the lock of the {report.way.name}" if report.way else "the lock"
    return Reply(f"**{plain(report.thief)} cannot pick {lock}.**")


@renders
def _trap_removed(report: TrapRemoved) -> Reply:
    return Reply(f"**{plain(report.thief)} finds {plain(report.trap)}, and makes it safe.**")


@renders
def _minds_felt(report: MindsFelt) -> Reply:
    ways = either([f"the {each.name}" for each in report.ways], "and")
    return Reply(
        f"**Something thinks beyond {ways}.**" if ways else "**Nothing thinks beyond any door here.**"
    )


@renders
def _trap_sprung(report: TrapSprung) -> Reply:
    victim, save = report.victim, report.save
    if victim is None:
        escape = f", unless they save against {report.against}" if report.against else ""
        harm = f"{report.damage:,} damage{escape}." if report.damage else ""
    elif report.damage:
        health = health_of(victim)
        harm = f"{plain(victim.name)} takes {report.damage:,} damage{f': {health}' if health else ''}."
    else:
        harm = f"{plain(victim.name)} saves, and is unhurt." if save and save.made else ""
    if victim and report.condition and not report.damage:
        harm = f"{plain(victim.name)} is {plain(report.condition)}."
    working = f"-# Save against {report.against}: {save_in_words(save)}" if save else None
    return Reply(lines(f"**{as_sentences([report.effect])}** {harm}".strip(), working))


@renders
def _room_searched(report: RoomSearched) -> Reply:
    found = [*(each.as_found for each in report.doors), *map(plain, report.things)]
    return Reply(
        f"**Found: {'; '.join(found)}.**"
        if found
        else "**It finds nothing.**"
        if report.by_magic
        else "**The search finds nothing.**"
    )


@renders
def _sounds_heard(report: SoundsHeard) -> Reply:
    heard = [f"**Beyond the {way.name} you hear {plain(sound)}.**" for way, sound in report.sounds]
    return Reply(told(heard) or "**You hear nothing.**")


@renders
def _news(report: CrawlNews) -> Reply:
    return Reply(f"**{_NEWS[report.what]}**")


@renders
def _turns_pass(report: TurnsPass) -> Reply:
    return Reply(f"**{turns_pass(report.turns)}.**")


def turns_pass(turns: int) -> str:
    """The time gone by as a clause, such as "3 turns pass"."""
    return "A turn passes" if turns == 1 else f"{turns:,} turns pass"


@renders
def _underground(report: Underground) -> Reply:
    if (shown := report.shown) is None:
        return Reply(f"**The party is underground, in {plain(report.dungeon)}.**")
    room = as_sentences(
        [shown.size, *shown.sights, f"{counted(shown.ways, 'way')} out" if shown.ways else ""]
    )
    return Reply(
        lines(
            f"**The party is underground, on {level_name(report.dungeon, shown.level)}.**",
            room and f"Last seen: {room}",
        )
    )


@renders
def _came_out(report: CameOut) -> Reply:
    welcome = (render(each).text for each in report.welcome)
    return Reply(lines(f"**The party comes up out of {plain(in_a_sentence(report.dungeon))}.**", *welcome))

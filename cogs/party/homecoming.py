"""/haul, and how a homecoming reads."""

from collections.abc import Sequence

from discord import app_commands
from msgspec.structs import replace

from bot.chat import Interaction, Subject, help_topic, render, renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Button, Field, Form, Reply, button, menu
from bot.engine.replies import MORE_MOVES, MOST_BUTTONS, greyed_out
from bot.play.party import homecoming
from bot.play.party.giving import TakeThing
from bot.play.party.resting import Rest, Rested, RestedInFull
from bot.play.situation import Errand, Moves
from bot.rules import counted, either, limits, sentence
from bot.rules.party.prizes import Prize
from bot.rules.party.things import Things
from cogs.party.sheet import truths_menu
from cogs.party.wording import hit_points_button, upkeep_line
from cogs.situation import buttons_for, labels, menu_for

_LISTED = 6

help_topic(
    "haul",
    """
**The haul, and going home**
**Loot** puts a room's, lair's, castle's or `/treasure`'s hoard in the haul. `/haul` shows it to anyone.
The referee can `/haul add:300 gp`, or add `4 garnets (25 gp each)`, `600 xp` or `a silver key`.
**Go home** pays it into the purses of the living, or of those ticked under **Who shares**.
Anyone can **Take** a thing. What nobody takes stays with the party.
A gold piece is an experience point, and monsters overcome add more. One trip gives at most one level.
-# Gold for experience is the 1974 game's, and monsters' worth B/X's. A hireling's half share is our ruling.
""",
    to="Bring treasure home, and gain levels",
)


class HaulCog(Subject):
    @app_commands.command(description="What the party carries, to be shared when it goes home")
    @app_commands.describe(add="For the referee: 300 gp, -50 gp, 600 xp, or an item")
    async def haul(self, interaction: Interaction, add: str = "") -> None:
        await self.answer(interaction, homecoming.AddToHaul(add) if add.strip() else homecoming.ShowHaul())


def _some(things: Sequence[str]) -> str:
    rest = [f"{len(things) - _LISTED:,} more"] if len(things) > _LISTED + 1 else things[_LISTED:]
    return plain(either([*things[:_LISTED], *rest], "and"))


def _haul_verdict(party: str, gold: int, *, has_things: bool) -> str:
    whose = f"The haul of {plain(party)}" if party else "The haul"
    return f"**{whose}: {gold:,} gp.**" if gold or has_things else f"**{whose} is empty.**"


def _overcame(who: Sequence[str], experience: int) -> str:
    return f"Overcame {_some(who)}, for {experience:,} XP." if who else ""


def _each_of(gold: int, size: int | None) -> str:
    if not (gold and size):
        return ""
    each, over = divmod(gold, size)
    return f"Shares: {each:,} gp each for {size:,}{f', and {over:,} over' if over else ''}."


def _take_menu(moves: Moves) -> list[Button]:
    return menu_for("Take something", moves, TakeThing)


def _awarded(experience: int) -> str:
    return f"Awarded: {experience:,} XP." if experience else ""


@renders
def _haul_seen(report: homecoming.HaulSeen) -> Reply:
    has_more = report.things or report.stored or report.awarded or report.has_overcome
    text = lines(
        _haul_verdict(report.party, report.gold, has_things=bool(has_more)),
        f"Also: {plain(either(report.things, 'and'))}." if report.things else None,
        _awarded(report.awarded),
        "There is experience for those overcome, to be shared at home." if report.has_overcome else None,
        f"The party keeps: {plain(either(report.stored, 'and'))}." if report.stored else None,
    )
    return Reply(text, tuple(_take_menu(report.moves)))


def _true_names(things: Things) -> str:
    return plain(
        "; ".join(
            each.name.partition(": ")[0] + (f" ×{each.count:,}" if each.count > 1 else "") for each in things
        )
    )


def _added(prize: Prize) -> str:
    """What was read in a referee's words, so that a misreading is seen."""
    sums = [
        f"{amount:+,} {unit}" for amount, unit in ((prize.gold, "gp"), (prize.experience, "XP")) if amount
    ]
    things = [counted(len(prize.things), "thing")] if prize.things else []
    return f"Just now: {either([*sums, *things], 'and')}"


@renders
def _haul_in_full(report: homecoming.HaulInFull) -> Reply:
    haul, sharing = report.haul, [each.name for each in report.shares]
    shares = [
        f"{each.name} {each.gold:,}{f' (level {each.new_level})' if each.new_level else ''}"
        for each in report.shares
    ]
    left_out = [name for name in report.roster if name not in sharing]
    go_home = buttons_for(report.moves, homecoming.GoHome)
    text = lines(
        _haul_verdict(
            report.party,
            haul.gold,
            has_things=bool(haul.all_things or haul.experience or report.overcome.counts),
        ),
        f"Also: {_true_names(haul.things)}." if haul.things else None,
        f"The party keeps: {_true_names(haul.stored)}." if haul.stored else None,
        _awarded(haul.experience),
        _overcame(report.overcome.in_words(), report.overcome.experience),
        f"Shares: {plain(dotted(*shares))}"
        if shares and haul.gold
        else _each_of(haul.gold, None if report.roster else report.size),
        small(_added(report.added)) if report.added else None,
        small(f"No share for {_some(left_out)}") if left_out else None,
        None if go_home else "-# **Loot** adds to it, and so does `/haul add:300 gp`",
    )
    ticks = Field(
        "sharing",
        "Each takes a share, and a hireling half",
        text="\n".join(sharing),
        choices=report.roster[: limits.ROSTER_NAMES],
        several=True,
    )
    who = button(
        "Who shares",
        homecoming.ChooseSharers(),
        presses="any",
        in_place=True,
        form=Form("Who shares", (ticks,)),
    )
    (go,) = go_home or [greyed_out("Go home")]
    drops = {each.name: homecoming.DropFromHaul(each) for each in haul.all_things}
    handing = (
        *_take_menu(report.moves),
        *(replace(row, label=f"Tell them: {row.label}") for row in truths_menu(report.truths)),
    )
    menus = (
        *menu("Drop something", drops, in_place=True),
        *(replace(row, menu=MORE_MOVES) for row in handing),
    )
    return Reply(text, (go, *([who] if report.roster else []), *menus))


@renders
def _came_home(report: homecoming.CameHome) -> Reply:
    haul, outing = report.haul, report.outing
    gold = f" with {haul.gold:,} gp" if haul.gold else ""
    classless = [each.name for each in report.shares if each.classless and each.experience]
    text = lines(
        f"**{plain(haul.party)}: home{gold}.**" if haul.party else f"**The party comes home{gold}.**",
        *(render(each).text for each in report.welcome),
        *(f"- {_share_line(each)}" for each in report.shares if report.experience),
        None if report.shares else _each_of(haul.gold, report.size),
        f"That is {report.experience:,} experience." if report.experience and not report.shares else None,
        f"Also brought back: {_some(haul.things)}." if haul.things else None,
        f"By way of {_some(outing.places)}." if outing.places else None,
        _overcame(report.overcome, report.for_monsters),
        small(
            sentence(report.date),
            f"{counted(report.days, 'day')} out" if report.days else None,
            counted(outing.hexes, "hex", "hexes") if outing.hexes else None,
            f"{counted(outing.rooms, 'room')}, down to level {outing.deepest}" if outing.rooms else None,
        ),
        "-# One trip gives at most one level" if any(each.wasted for each in report.shares) else None,
        small(f"No level is earned without a class: `/character set` gives one to {_some(classless)}")
        if classless
        else None,
    )
    risen = [each.name for each in report.shares if each.new_level]
    errands = [move for move in report.moves if isinstance(move.request, Errand)]
    buttons = [
        *([hit_points_button(risen)] if risen else []),
        *buttons_for(move for move in errands if move.urgent),
        *buttons_for(report.moves, Rest),
    ]
    more = [
        replace(each, menu=MORE_MOVES) for each in buttons[MOST_BUTTONS - 1 :]
    ]  # leaving room for Referee
    more += menu_for(MORE_MOVES, (move for move in errands if not move.urgent))
    return Reply(text, (*buttons[: MOST_BUTTONS - 1], *_take_menu(report.moves), *more))


def _share_line(share: homecoming.Share) -> str:
    return dotted(
        f"{plain(share.name)}: {share.gold:,} gp",
        f"now {share.experience:,} XP",
        f"**level {share.new_level}**" if share.new_level else None,
        f"{share.wasted:,} XP lost" if share.wasted else None,
    )


@renders
def _things_brought_home(report: homecoming.ThingsBroughtHome) -> Reply:
    truths = (f"- {sentence(plain(request.what))}: {plain(name)}" for name, request in report.truths)
    return Reply(lines("**What the party has brought home:**", *truths), tuple(truths_menu(report.truths)))


@renders
def _rested(report: Rested) -> Reply:
    days = counted(report.days, "day")
    verdict = f"The party moves on {days}" if report.skipped else f"The party rests for {days}"
    return Reply(lines(f"**{verdict}.** It is {report.date}.", upkeep_line(report.told)))


@renders
def _rested_in_full(report: RestedInFull) -> Reply:
    world = render(report.world) if report.world else Reply("")
    return Reply(lines(_rested(report.rested).text, world.text), world.buttons)


labels(homecoming.GoHome, "Go home", style="primary")
labels(Rest, "Rest {}")
labels(homecoming.ShowHaul, "The haul", presses="any")

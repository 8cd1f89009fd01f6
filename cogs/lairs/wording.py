"""How a lair reads to a referee, the story of any creatures met, and what players see of a search."""

from collections.abc import Iterator, Sequence

from bot.chat import renders
from bot.chat.text import as_sentences, dotted, lines, plain
from bot.engine import Button, Reply, button, menu
from bot.engine.replies import MENU_CHOICES
from bot.play.atlas import ListedLair, Neighbour
from bot.play.encounters import ApproachLair
from bot.play.lairs.editing import PopulateHexes, SetLair
from bot.play.lairs.finding import LairSighted, Searched, reference
from bot.play.lairs.holder import LairLeft, LootLair
from bot.play.lairs.showing import LairInFull, LairList, LairNeighbours, ShowLair, ShowLairNeighbours
from bot.rules import Creature, counted, sentence, unmarked
from bot.rules.colour.stories import Story
from bot.rules.lairs.lair import Band, Lair
from cogs.creatures import stat_line
from cogs.treasure import hoard_line, hoard_lines, hoard_worth


def lair_line(lair: Lair, creature: Creature) -> str:
    """A lair in a list, such as `0304/7 · Grimfang: 4 trolls of 6, a cave · found`."""
    return dotted(
        reference(lair),
        ", ".join(filter(None, [inhabitants(lair, creature), plain(lair.site)])),
        "met" if lair.last_met is not None and not lair.found else None,
        *lair_marks(lair),
    )


def inhabitants(lair: Lair, creature: Creature) -> str:
    """A lair's name and who is left in it, such as `Grimfang: 4 trolls of 6`."""
    who = f"{creature.many}, cleared" if lair.cleared else creature.counted(lair.population)
    of = f" of {lair.strength:,}" if 0 < lair.population < lair.strength else ""
    return plain(f"{lair.name}: {who}{of}" if lair.name else f"{who}{of}")


def lair_marks(lair: Lair) -> list[str]:
    """Whichever of "found", "looted" and "locked" are true of a lair."""
    states = {"found": lair.found, "looted": lair.looted, "locked": lair.locked}
    return [word for word, holds in states.items() if holds]


def dependants(lair: Lair) -> str:
    """A lair's young and prisoners, counted on one line."""
    return dotted(
        f"{lair.young:,} young" if lair.young and not lair.cleared else None,
        counted(lair.prisoners, "prisoner") if lair.prisoners else None,
    )


def belongings(lair: Lair) -> str:
    """What a party at the lair may come upon, in a line."""
    hoard = (
        f"Hoard: {hoard_line(lair.treasure)}" if lair.treasure else "Looted" if lair.looted else "No hoard"
    )
    return dotted(dependants(lair), hoard)


def last_met_line(days_since: int, lost: int) -> str:
    """When a lair was last met and how many it lost. Another party may have met it at a later date."""
    days = counted(abs(days_since), "day")
    when = f"{days} ago" if days_since > 0 else f"by another party {days} from now" if days_since else "today"
    return f"Last met {when}, and lost {f'{lost:,}' if lost else 'none'}."


def story_lines(story: Story) -> str:
    """A story for the referee: what they are doing, who leads, what they want and whom they hold."""
    doing = f"{story.doing}: {story.why}" if story.why else story.doing
    about = (*_who_and_want(story), story.officers and f"among them: {story.officers}")
    held = story.prisoners and f"held here: {story.prisoners}"
    if doing:
        return lines(as_sentences([doing, story.arms]), as_sentences([*about, held]))
    return lines(as_sentences(about), as_sentences([held]))


def _who_and_want(story: Story) -> list[str]:
    leader, want = story.leader, story.want
    if not story.alone:
        return [leader and f"led by {leader}", want and f"they want {want}"]
    if leader and want:
        comma = "," if "," in leader else ""
        return [f"{leader}{comma} wants {want}"]
    return [leader and f"this is {leader}", want and f"it wants {want}"]


def show_lair_button(lair: Lair) -> Button:
    """A button that shows this lair in full, as often as it is pressed."""
    return button("Show lair", ShowLair(reference(lair)), presses="any")


def lair_menu(lairs: Sequence[ListedLair]) -> tuple[Button, ...]:
    """A way into each lair of a list that is short enough."""
    if len(lairs) > MENU_CHOICES:
        return ()
    choices = {
        unmarked(lair_line(each.lair, each.creature)): ShowLair(reference(each.lair)) for each in lairs
    }
    return tuple(menu("Show a lair", choices))


def show_players_button(lair: Lair) -> Button:
    """A button that brings the lair's mark on the players' map up to date."""
    return button("Update players' map", SetLair(reference(lair), found=True))


@renders
def _lair_in_full(report: LairInFull) -> Reply:
    lair, creature = report.lair, report.creature
    change = f"Lair {report.change}. " if report.change else ""
    site = f", {plain(lair.site)}" if lair.site else ""
    facts = dotted(
        f"Lair {reference(lair)}",
        f"plot {lair.plot}" if lair.plot else "no site or hoard",
        None if lair.cleared else f"ranges {counted(creature.speed, 'mile')}",
        f"mood towards the party: {plain(report.mood)}" if report.mood else None,
        *lair_marks(lair),
        "not found" if lair.plot and not lair.found else None,
        "the players' map has it as it was" if report.outdated else None,
    )
    return Reply(
        lines(
            f"**{change}{sentence(inhabitants(lair, creature))}{site}, in hex {lair.at}.**",
            story_lines(report.story),
            *(() if lair.cleared else _living(report)),
            None if report.days_since is None else last_met_line(report.days_since, lair.lost),
            lair.note and f"Note: {plain(lair.note)}",
            _hoard(lair),
            f"-# {facts}",
        ),
        (*_buttons(lair), *([show_players_button(lair)] if report.outdated else [])),
    )


def _buttons(lair: Lair) -> Iterator[Button]:
    if lair.plot and not lair.cleared:
        yield button("Approach", ApproachLair(reference(lair)))
    if lair.treasure or lair.prisoners:
        yield button("Loot", LootLair(lair=reference(lair)))
    if not lair.cleared:
        yield button("Neighbours", ShowLairNeighbours(reference(lair)), presses="any")


def _living(report: LairInFull) -> Iterator[str]:
    lair = report.lair
    yield stat_line(report.creature, lair.hit_dice)
    retinue = f"{lair.retinue.role}: {plain(report.retinue)}" if lair.retinue and report.retinue else None
    yield ("At home: " if lair.plot else "Together: ") + dotted(
        f"{lair.at_home:,}", retinue, dependants(lair)
    )
    if lair.bands:
        yield f"Out: {dotted(*map(_band, lair.bands))}"
    if report.fighting or report.wounded:
        counts = {"in a fight now": report.fighting, "wounded": report.wounded}
        yield "Of those: " + dotted(*(f"{count:,} {state}" for state, count in counts.items() if count))
    if report.neighbours:
        yield f"In this hex: {dotted(*map(_neighbour, report.neighbours))}"


def _band(band: Band) -> str:
    if band.miles is None:
        return f"{band.size:,} over a day {band.direction}"
    if band.miles == 0:
        return f"{band.size:,} on their way home"
    return f"{band.size:,} at {counted(band.miles, 'mile')} {band.direction}"


def _hoard(lair: Lair) -> str:
    if hoard := lair.treasure:
        return lines(f"**Hoard:** {hoard_worth(hoard) or 'nothing rolled'}", hoard_lines(hoard))
    return "No hoard." if lair.plot and not lair.looted else ""


def _neighbour(neighbour: Neighbour) -> str:
    return f"{plain(neighbour.who)} ({plain(neighbour.mood.result)})"


@renders
def _lair_neighbours(report: LairNeighbours) -> Reply:
    neighbours, whose = report.neighbours, inhabitants(report.of.lair, report.of.creature)
    if not neighbours:
        return Reply(f"**No known lair shares a range with {whose}.** `/hex populate` rolls those around.")
    hostile = sum(each.mood.hostile for each in neighbours)
    verdict = f"**{counted(len(neighbours), 'neighbour')} of {whose}, {hostile or 'none'} hostile.**"
    return Reply(lines(verdict, *(dotted(reference(each.lair), _neighbour(each)) for each in neighbours)))


@renders
def _lair_list(report: LairList) -> Reply:
    held = counted(len(report.lairs), "lair") if report.lairs else "no lairs"
    body = [lair_line(each.lair, each.creature) for each in report.lairs]
    if report.at is None:
        advice = "" if body else " `/encounter` in a hex makes one, and `/hex populate` makes many."
        return Reply(lines(f"**This campaign has {held}.**{advice}", *body), lair_menu(report.lairs))
    if report.unrolled == 0:
        return Reply(lines(f"**Hex {report.at} has {held}.**", *body), lair_menu(report.lairs))
    rest = f"{report.unrolled} more not yet met." if report.unrolled else "Its number of lairs is not rolled."
    return Reply(
        lines(f"**Hex {report.at} has {held} so far.** {rest}", *body),
        (button("Populate", PopulateHexes(str(report.at))), *lair_menu(report.lairs)),
    )


@renders
def _lair_left(report: LairLeft) -> Reply:
    lair = report.lair
    beside = f" and {plain(report.retinue)}" if report.retinue else ""
    living = plain(report.creature.counted(lair.population))
    left = f"has {living} left of {lair.strength:,}, with {lair.at_home:,} at home{beside}"
    text = f"Lair {reference(lair)} {'is cleared' if lair.cleared else left}."
    return Reply(text, (show_lair_button(lair), *([show_players_button(lair)] if report.outdated else [])))


@renders
def _searched(report: Searched) -> Reply:
    lair, chance = report.lair, f"a {plain(report.chance)} chance"
    if not (lair and report.creature):
        why = f"There was {chance}." if report.chance else f"Hex {report.at} has no lair left to find."
        return Reply(lines("**The search finds no lair.**", why))
    odds = f"There was {chance}. " if report.chance else ""
    if lair.cleared:
        found = f"**The party finds an empty lair: {plain(lair.site)}.**"
        return Reply(lines(found, f"{odds}Reveal marks it as found."), (show_lair_button(lair),))
    found = f"**The search finds a lair: {inhabitants(lair, report.creature)}, {plain(lair.site)}.**"
    text = lines(found, f"{odds}Reveal marks it as found, and Approach meets those at home.")
    return Reply(text, (button("Approach", ApproachLair(reference(lair))), show_lair_button(lair)))


@renders
def _lair_sighted(report: LairSighted) -> Reply:
    whose = f" of {plain(report.who)}" if report.who else ""
    return Reply(f"**You find {'an empty' if report.empty else 'a'} lair{whose}: {plain(report.site)}.**")

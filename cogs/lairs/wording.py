"""The phrases that describe a lair to a referee, in every subject."""

from bot.chat.text import as_sentences, dotted, lines, plain
from bot.engine import Button, button
from bot.play.lairs.finding import reference
from bot.play.lairs.showing import ShowLair
from bot.rules.bestiary import Creature
from bot.rules.colour.stories import Story
from bot.rules.lairs.lair import Lair
from bot.rules.words import counted
from cogs.treasure import hoard_line


def lair_line(lair: Lair, creature: Creature) -> str:
    """`0304/7 · Grimfang: 4 trolls of 6, a cave · found`"""
    return dotted(
        reference(lair),
        ", ".join(filter(None, [inhabitants(lair, creature), plain(lair.site)])),
        "met" if lair.last_met is not None and not lair.found else None,
        *lair_marks(lair),
    )


def inhabitants(lair: Lair, creature: Creature) -> str:
    """`Grimfang: 4 trolls of 6`"""
    who = f"{creature.many}, cleared" if lair.cleared else creature.counted(lair.population)
    of = f" of {lair.strength:,}" if 0 < lair.population < lair.strength else ""
    return plain(f"{lair.name}: {who}{of}" if lair.name else f"{who}{of}")


def lair_marks(lair: Lair) -> list[str]:
    states = {"found": lair.found, "looted": lair.looted, "locked": lair.locked}
    return [word for word, holds in states.items() if holds]


def dependants(lair: Lair) -> str:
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
    days = counted(abs(days_since), "day")
    when = f"{days} ago" if days_since > 0 else f"by another party {days} from now" if days_since else "today"
    return f"Last met {when}, and lost {f'{lost:,}' if lost else 'none'}."


def story_lines(story: Story) -> str:
    doing = f"{story.doing}: {story.why}" if story.why else story.doing
    about = (
        *_who_and_want(story),
        story.officers and f"among them: {story.officers}",
    )
    held = story.prisoners and f"held here: {story.prisoners}"
    if doing:
        return lines(as_sentences([doing, story.arms]), as_sentences([*about, held]))
    return lines(as_sentences(about), as_sentences([held]))


def _who_and_want(story: Story) -> list[str]:
    leader, want = story.leader, story.want
    if not story.alone:
        return [leader and f"led by {leader}", want and f"they want {want}"]
    if leader and want:
        return [f"{leader}{',' * (',' in leader)} wants {want}"]
    return [leader and f"this is {leader}", want and f"it wants {want}"]


def show_lair_button(lair: Lair) -> Button:
    return button("Show lair", ShowLair(reference(lair)), presses="any")

"""How a job reads: on a town's card, in hand, and when it ends."""

from collections.abc import Iterable

from bot.chat import help_topic, render, renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Reply
from bot.engine.replies import MORE_MOVES
from bot.play.world.jobs import JobDone, JobEnded, JobMarked, JobSeen, JobsInHand, MarkJob
from bot.play.world.masters import TownFreed
from bot.rules import sentence
from cogs.situation import labels, menu_for

help_topic(
    "jobs",
    """
**Jobs**
**Jobs**, in a town, has three. Two are a fair match for your party, and the third may be anything.
**Take the job** marks your map, and the way there is then one move.
It is done when the place is cleared, the captive freed, the thing looted or the level reached.
Do it by its last day, and come back: the patron pays into the haul.
The referee can mark one done or dropped, from `/status` or **Visit**.
-# Jobs, their pay and their small sites are our rulings.
""",
    to="Take a job",
)

_DANGERS = {"": "a fair match", "dangerous": "**dangerous**", "deadly": "**deadly**"}
_HEADINGS = {"done": "Job done", "late": "Too late"}
_ENDINGS = {
    "forestalled": "Another party has done it first",
    "late": "Its last day has gone by",
    "void": "It is no longer wanted",
}


def task_of(job: JobSeen) -> str:
    """What is to be done, as plain text, such as "Drive the goblins from Gallows Mill"."""
    if job.task == "dungeon":
        return f"Reach level {job.level} of {job.place}" if job.level > 1 else f"Go down {job.place}"
    if job.task == "menace":
        return f"Drive the {job.who} from {job.place or 'their lair'}"
    them = f"the {job.who} at {job.place}" if job.place else f"the {job.who}"
    if job.task == "prisoners":
        return f"Free {job.sought or 'the prisoners'} from {them}"
    return f"Fetch {job.sought or 'the hoard'} from {them}"


def danger_of(job: JobSeen) -> str:
    """How dangerous a job is, and what weapons it needs."""
    return _DANGERS[job.danger] + (f" (needs {job.needs} weapons)" if job.needs else "")


def _payer(job: JobSeen) -> str:
    return plain(job.patron) or "The patron"


def job_line(job: JobSeen) -> str:
    """A job on one line: what, how dangerous and for how much, and then where, for whom and by when."""
    task = f"**{plain(task_of(job))}:**"
    if job.state == "done":
        return f"{task} done. {_payer(job)} has {job.reward:,} gp waiting."
    terms = (sentence(job.where), job.patron and f"for {job.patron}", f"by {_day(job)}")
    return f"{task} {danger_of(job)}, {job.reward:,} gp. {plain(', '.join(filter(None, terms)))}."


def in_hand_lines(jobs: Iterable[JobSeen]) -> str:
    """The party's jobs beside something else: one that is done on a line, and the rest in small print."""
    return lines(*map(_in_hand_line, jobs))


def _in_hand_line(job: JobSeen) -> str | None:
    if job.state == "done":
        freed = f"{plain(job.sought)} is free. " if job.task == "prisoners" and job.sought else ""
        return f"**Job done:** {freed}{_payer(job)} has {job.reward:,} gp waiting."
    if job.state == "late":
        return small(f"Too late: {plain(task_of(job))}")
    if job.is_unfinished and job.task == "menace":
        return f"The job is not done: there are more {plain(job.who)} here."
    if job.is_unfinished and not job.place:
        aim = f"{'free' if job.task == 'prisoners' else 'find'} {job.sought or 'what you came for'}"
        return f"To {plain(aim)}, loot their lair."
    return small(f"Job: {plain(task_of(job))}" + (f", by {_day(job)}" if job.is_pressing else ""))


def _day(job: JobSeen) -> str:
    return job.due.partition(",")[0]


@renders
def _ended(report: JobEnded) -> Reply:
    job = report.job
    if report.how == "paid":
        deed = (
            {"prisoners": f"freeing {job.sought}", "hoard": job.sought}.get(job.task) if job.sought else None
        )
        return Reply(
            f"**{_payer(job)} pays {job.reward:,} gp into the haul,** for {plain(deed or 'a job done')}."
        )
    return Reply(f"**A job is lost:** {plain(task_of(job))}. {_ENDINGS[report.how]}.")


@renders
def _in_hand(report: JobsInHand) -> Reply:
    rows = (
        f"**{_HEADINGS.get(each.state, 'Job')}:** "
        + dotted(
            plain(task_of(each)), f"{each.reward:,} gp", None if each.state == "done" else f"by {each.due}"
        )
        for each in report.jobs
    )
    return Reply(lines(*rows), tuple(menu_for(MORE_MOVES, report.moves)))


@renders
def _done(report: JobDone) -> Reply:
    return Reply(small(*(f"Job done: {plain(task_of(each))}" for each in report.jobs)))


@renders
def _marked(report: JobMarked) -> Reply:
    verdict = f"**A job is {'done' if report.done else 'dropped'}:** {plain(task_of(report.job))}."
    return Reply(lines(verdict, *(render(each).text for each in report.welcome)))


@renders
def _freed(report: TownFreed) -> Reply:
    verdict = f"**{plain(sentence(report.master))} has fallen, and the town gives {report.bounty:,} gp.**"
    threat = f"{plain(report.threat)}, {plain(report.where)}"
    coming = (
        f"But all is not well. {plain(report.trouble)} Look to {threat}."
        if report.trouble
        else f"Now folk fear {threat}."
    )
    return Reply(lines(f"{verdict} {plain(report.relief)}", coming if report.threat else None))


labels(MarkJob, lambda request, job: f"{'Done' if request.done else 'Drop'}: {task_of(job)}", tucked=True)

"""How a town's board of jobs reads."""

from bot.chat import renders
from bot.chat.text import lines, plain, small
from bot.engine import Reply
from bot.play.town.board import HearNews, JobShown, JobTaken, OpenJobs, TakeJob
from bot.rules import sentence
from cogs.situation import buttons_for, labels, menu_for
from cogs.world.jobs import danger_of, job_line, task_of


@renders
def _shown(report: JobShown) -> Reply:
    job = report.job
    state = {"offered": None, "taken": "The party has taken it", "done": "The party has done it already"}[
        job.state
    ]
    text = lines(
        f"**{plain(task_of(job))}: {job.reward:,} gp.**",
        f"> {plain(' '.join(filter(None, (job.pitch, job.fared))))}",
        None if job.state == "done" else f"{plain(sentence(job.where))}. It is {danger_of(job)}.",
        small(state, f"Last day: {job.due}"),
    )
    return Reply(text, (*buttons_for(report.moves, TakeJob), *menu_for("Other jobs", report.moves, OpenJobs)))


@renders
def _taken(report: JobTaken) -> Reply:
    return Reply(
        lines(
            f"**{plain(report.by)} takes a job for the party.**",
            job_line(report.job),
            "-# It is on the party's map",
        )
    )


labels(
    OpenJobs,
    lambda _, job: f"{job.reward:,} gp: {task_of(job)}" if job else "Jobs",
    presses="any",
    in_place=True,
)
labels(TakeJob, "Take the job", style="primary", presses="any")
labels(HearNews, "News", presses="any")

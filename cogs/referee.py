"""/play, and what the bot says as referee."""

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, renders
from bot.chat.text import lines, mention, plain, small
from bot.engine import OFF, ON, Reply, button
from bot.engine.referees import Looked
from bot.play.campaign import ChangeSetting, ShowSettings
from bot.play.fight import PLAY_BY_POST
from bot.play.players import ShowSecrets
from bot.play.referee import seat, starting
from bot.play.referee.absent import GoOnWithout, NotWaitedFor
from bot.play.referee.by_post import Awaited, Proposed
from bot.play.referee.leads import NextLead, Recap
from bot.play.referee.policy import TheyAttack
from bot.rules import counted, either
from cogs.party.wording import calling_of
from cogs.players.controls import label_of
from cogs.situation import buttons_for, labels, menu_for
from cogs.world.jobs import danger_of, task_of

help_topic(
    "play",
    """
**Playing with no referee**
`/play`, then **Let the bot referee**. You get a world, a character and a town.
A friend types `/play` and is in.
Alone? **Fill the party**. Then take a job from **Jobs**, or **Enter the dungeon**.
**Explore** walks on to the next thing that matters. Heed the signs, and **Flee** from what is deadly.
Gold brought back by **Go home** is experience. `/play` brings the card back at any time.
**The seat**, under More moves, has the settings, play by post and handing the table to a person.
""",
    to="Play tonight, with no referee",
)


class PlayCog(Subject):
    @app_commands.command(
        description="Play: join the party and see its card. With no referee, the bot can be one"
    )
    async def play(self, interaction: Interaction) -> None:
        await self.answer(interaction, starting.Play())


def _names(names: tuple[str, ...]) -> str:
    return plain(either(names, "and"))


def _mentions(users: tuple[int, ...]) -> str:
    return either([mention(each) for each in users], "and")


@renders
def _bot_referees(report: starting.BotReferees) -> Reply:
    paper = f"On paper, and so in town until their sheet is kept here: {_names(report.on_paper)}."
    return Reply(
        lines(
            "**I referee from here on.** Anyone can join with `/play`.", paper if report.on_paper else None
        ),
        tuple(buttons_for(report.moves)),
    )


@renders
def _no_character_yet(report: starting.NoCharacterYet) -> Reply:
    if report.on_paper:
        text = (
            f"**{plain(report.on_paper)}'s sheet is on paper,** and I can referee only for those that I keep."
        )
    else:
        text = "**You have no character here.** Roll one, or `/character add` a sheet of your own."
    return Reply(text, tuple(buttons_for(report.moves)))


@renders
def _party_filled(report: starting.PartyFilled) -> Reply:
    rows = (
        f"- **{plain(each.name)}**: {calling_of(each)}, {each.hit_points} hp" for each in report.companions
    )
    return Reply(lines("**You have company,** and you play them all.", *rows))


@renders
def _they_attack(report: TheyAttack) -> Reply:
    return Reply("**You are attacked!**")


@renders
def _not_waited_for(report: NotWaitedFor) -> Reply:
    return Reply(small(f"Not waited for: {_names(report.names)}"))


@renders
def _awaited(report: Awaited) -> Reply:
    return Reply(f"Your turn, {_mentions(report.users)}.")


@renders
def _proposed(report: Proposed) -> Reply:
    label, by = label_of(report.move), plain(report.by)
    return Reply(
        lines(
            f"**{by} proposes: {plain(label)}.** {_mentions(report.others)}: press it to agree, "
            "or choose another on the card.",
            small(
                "By post, a fight or one player's second move running needs two of you",
                f"With no answer, {by} can press it in {report.wait}",
            ),
        ),
        (button(label, report.press, style="primary", presses="any"),),
    )


@renders
def _lead(report: NextLead) -> Reply:
    if (job := report.job) is None:
        return Reply(
            f"Next: there is more to find in {plain(report.dungeon)}."
            if report.dungeon
            else "Next: ask at the inn."
        )
    if job.state == "done":
        return Reply(
            f"Next: go back to {plain(job.patron) or 'your patron'}, who has {job.reward:,} gp for you."
        )
    terms = f", {danger_of(job)}, for {job.reward:,} gp. See **Jobs**" if job.state == "offered" else ""
    return Reply(f"Next: {plain(task_of(job))}{terms}.")


@renders
def _recap(report: Recap) -> Reply:
    out = (
        "in town"
        if report.days_out is None
        else f"{counted(report.days_out, 'day')} out"
        if report.days_out
        else "out"
    )
    haul = f", with {report.gold:,} gp in the haul" if report.gold else ""
    own = (f"{plain(each.name)} has {each.left}/{each.hit_points} hp" for each in report.own)
    return Reply(
        lines(
            f"**Welcome back.** It is {report.date}, and the party is {out}{haul}.",
            f"{either(list(own), 'and') or 'Nobody of yours is left alive'}.",
            _lead(report.lead).text,
        )
    )


@renders
def _seat_shown(report: seat.SeatShown) -> Reply:
    text = f"**The seat is held by** {_mentions(report.holders)}, for settings, export and delete."
    if not report.moves:
        return Reply(text)
    pace = ChangeSetting(PLAY_BY_POST.name, OFF if report.by_post else ON, alone=True)
    buttons = (
        button("Play live" if report.by_post else "Play by post", pace),
        button("Settings", ShowSettings(), presses="any"),
        *buttons_for(report.moves, ShowSecrets, seat.HandBack),
        *menu_for("A player…", report.moves, seat.Dismiss, seat.LiftBar),
    )
    return Reply(text, buttons)


@renders
def _looked(report: Looked) -> Reply:
    return Reply(f"{mention(report.user)} **has looked behind the screen.**")


@renders
def _handed_back(report: seat.HandedBack) -> Reply:
    return Reply(f"**A person referees again:** {_mentions(report.referees)}, who now sees the secrets.")


@renders
def _dismissed(report: seat.Dismissed) -> Reply:
    deed = "bars" if report.barred else "sends home the characters of"
    return Reply(f"{mention(report.by)} **{deed}** {mention(report.player)}.")


@renders
def _bar_lifted(report: seat.BarLifted) -> Reply:
    return Reply(f"{mention(report.player)} **may play again,** with `/play`.")


labels(starting.FillParty, "Fill the party")
labels(GoOnWithout, "Go on without them")
labels(seat.ShowSeat, "The seat", presses="any", tucked=True)
labels(ShowSecrets, "Look behind the screen", presses="any")
labels(seat.HandBack, "Referee it myself")
labels(seat.Dismiss, lambda request, who: f"Bar {who}'s player" if request.bar else f"Send {who} to town")
labels(seat.LiftBar, "Let {}'s player back")

"""How the party's card reads, and where its buttons go."""

from collections.abc import Iterator

from msgspec.structs import astuple, replace

from bot.chat import help_topic, render, renders
from bot.chat.text import as_sentences, dotted, lines, plain, small
from bot.engine import File, Reply, button
from bot.engine.cards import ShowCard
from bot.engine.replies import MORE_MOVES
from bot.play.atlas import PlayersMap
from bot.play.fight import DropBait
from bot.play.party import Muster
from bot.play.players.card import CardOffered, Faced, PartyCard, RoomAround
from bot.play.players.moves import MakeMove
from bot.play.players.news import ByTheWay, Chosen, FightWithNoCard, Tucked, Withheld
from bot.play.players.pressing import LetPlayersLead, PlayersLead
from bot.play.turning import TurnUndead
from bot.rules import either, noun, sentence
from bot.rules.atlas.charts import Chart
from bot.rules.dungeon.charts import LevelChart
from cogs.atlas.maps import level_picture
from cogs.dungeon.events import NOTHING_TO_SEE, told, ways_out
from cogs.encounters import surprise_for_players
from cogs.fight.card import character_line
from cogs.party.lights import lights_in_words
from cogs.players.controls import controls_of, label_of
from cogs.situation import buttons_for, labels
from cogs.talk import captives_line
from cogs.world.jobs import in_hand_lines

help_topic(
    "card",
    """
**The party's card**
With **Let the players lead**, or `/campaign settings` `reveal:at-once`, the players make the party's moves.
The card shows what your characters see. Anyone in the party can press it, and the first press wins.
`/status` brings it back, at any time.
The referee's secrets and rulings are behind **Referee**. They play the monsters, and can `/undo` any move.
""",
    to="Let the players make the party's moves",
)

_BEARINGS = {"attacks": "ready to attack", "hostile": "hostile", "uncertain": "wary", "friendly": "peaceable"}
_FEET_A_YARD = 3


@renders
def _card(report: PartyCard) -> Reply:
    room, faced = report.room, None if report.fought and report.fought.lost else report.faced
    parts = [
        render(report.fought).text if report.fought else "",
        _faced(report, faced) if faced else "",
        _room(report, room, faced) if room else "",
        render(report.outdoors).text if report.outdoors else "",
    ]
    text = lines(
        told(parts),
        " ".join(map(character_line, report.hurt)),
        _about_the_down(report),
        _muster(report.muster) if report.muster else None,
        f"You are short of {either(report.lacks, 'and')}: see **Shop**." if report.lacks else None,
        captives_line(report.captives),
        in_hand_lines(report.jobs),
        small(*_clock(room)) if room else None,
    )
    return Reply(text, tuple(controls_of(report)), _picture(report.picture) if report.picture else ())


def _about_the_down(card: PartyCard) -> str:
    if not card.down:
        return ""
    if card.muster:
        down = either([plain(name) for name in card.down], "and")
        return f"Unless cured first, {down} must save against death when you move."
    return small("**Tend** rolls your own character's save against death")


def _muster(muster: Muster) -> str:
    going, coming, staying = (plain(either(each, "and")) for each in astuple(muster))
    return lines(
        f"Going: {going}." if going else None,
        small(coming and f"On the way: {coming}", staying and f"Staying in town: {staying}"),
    )


def _picture(chart: Chart | LevelChart) -> tuple[File, ...]:
    return (level_picture(chart),) if isinstance(chart, LevelChart) else render(PlayersMap(chart, {})).files


def _room(card: PartyCard, room: RoomAround, faced: Faced | None) -> str:
    seen, treasure = room.seen, "There is treasure here." if room.treasure else ""
    ways = ways_out(seen.exits) if not faced or faced.regard.lets_by else None
    if card.is_revealed:
        return treasure
    if card.in_brief or card.fought:
        return lines(treasure, ways)
    if seen.strangers:
        verdict, sights = "**Something is here.** The referee will say what.", [seen.size, *seen.sights]
    else:
        verdict, sights = (
            f"**{sentence(seen.size)}.**" if seen.size else "" if faced else NOTHING_TO_SEE,
            [*seen.sights],
        )
    trap = "You know that trap, and keep clear of it" if room.trap_known else ""
    return lines(f"{verdict} {as_sentences([*sights, trap, treasure])}".strip(), ways)


def _faced(card: PartyCard, faced: Faced) -> str:
    if card.has_answered:
        return _odds(faced)
    who = plain(either([*(["someone of rank"] if faced.master else []), *faced.who], "and"))
    count = 1 if faced.lone and not faced.master else 2
    if faced.regard.lets_by:
        return f"**{sentence(who)} {noun(count if faced.who else 1, 'lets', 'let')} you by.**"
    if card.is_revealed:
        return lines(_bearing(faced, count), _odds(faced))
    if not (faced.who or faced.feet):
        verdict = "**A castle, with its gate shut and men on its walls.**"
    else:
        home = f" at {noun(count, 'its', 'their')} lair" if faced.at_home else ""
        away = f"{faced.feet:,} ft" if card.room else f"{faced.feet // _FEET_A_YARD:,} yards"
        verdict = f"**You see {who}{home}{f', {away} away' if faced.feet else ''}.**"
    return lines(
        f"{verdict}{surprise_for_players(faced.surprise)} {_bearing(faced, count)}".strip(),
        _odds(faced),
        as_sentences([faced.doing]),
    )


def _bearing(faced: Faced, count: int) -> str:
    regard, they = faced.regard, noun(count, "It", "They")
    if regard.toll:
        return f"{they} {noun(count, 'wants', 'want')} {regard.toll:,} gp to let you by."
    if faced.surprise.monsters:
        return ""
    if regard.stance:
        return f"{they} {noun(count, 'looks', 'look')} {_BEARINGS[regard.stance]}."
    return f"{they} cannot be reasoned with."


def _odds(faced: Faced) -> str:
    needs = f", and need {faced.needs} weapons" if faced.needs else ""
    return f"A fight would be **{faced.threat}**{needs}." if faced.threat and not faced.regard.lets_by else ""


def _clock(room: RoomAround) -> Iterator[str]:
    yield f"Level {room.level}"
    yield dotted(
        lights_in_words(room.lights) or "no light is burning", "a rest is due" if room.rest_due else None
    )


@renders
def _chosen(report: Chosen) -> Reply:
    return Reply(small(f"{plain(report.by)}: {plain(label_of(report.move))}"))


@renders
def _by_the_way(report: ByTheWay) -> Reply:
    reply = render(report.report)
    return replace(reply, text=reply.text.replace("**", "", 2) if reply.text.startswith("**") else reply.text)


@renders
def _tucked(report: Tucked) -> Reply:
    reply = render(report.report)
    return replace(
        reply, buttons=tuple(replace(each, menu=each.menu or MORE_MOVES) for each in reply.buttons)
    )


@renders
def _withheld(report: Withheld) -> Reply:
    return Reply("The party's card waits for the referee to reveal something, or is in another channel.")


@renders
def _fight_with_no_card(report: FightWithNoCard) -> Reply:
    return Reply(
        render(report.view).text if report.view else "",
        tuple(buttons_for(report.moves, TurnUndead, MakeMove, DropBait)),
    )


@renders
def _players_lead(report: PlayersLead) -> Reply:
    verdict = "**The players now make the party's moves.**"
    if report.has_card:
        return Reply(f"{verdict} Anyone in the party can press, and the first press wins.")
    return Reply(f"{verdict} Its card comes once the referee creates a world, or types `/dungeon enter`.")


@renders
def _card_offered(report: CardOffered) -> Reply:
    return Reply("", (replace(button("Post the party's card", ShowCard(), presses="any"), menu=MORE_MOVES),))


labels(LetPlayersLead, "Let the players lead", presses="any")

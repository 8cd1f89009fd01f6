"""/party, and the party's place in /status."""

from discord import app_commands

from bot.chat import Interaction, Subject, renders
from bot.chat.text import dotted, lines, plain, small
from bot.engine import Button, Reply, button
from bot.play.travel.party import BearingsFound, KnownPosition, PartyShown, SetParty, TruePosition
from bot.rules import Coord, counted, sentence
from cogs.atlas.wording import dungeon_line, people_line, place_in_words
from cogs.options import DungeonLevel, Headcount, Rations, Speed, dungeon_names, hex_names
from cogs.situation import is_under_the_bot
from cogs.travel.journeys import conditions, lost_line, travel_buttons


class PartyCog(Subject):
    @app_commands.command(
        description="Referee: where the party is, which other commands then take for granted"
    )
    @app_commands.describe(
        hex="Put the party in this hex, which goes on the players' map",
        dungeon="The dungeon that it is in. Given with a hex, the dungeon lies there",
        level="The dungeon level",
        size="How many are in the party, if the roster does not say",
        speed="Its move in inches, such as 9, for evasion and pursuit",
        rations="Its food, in days for one person. Once given, it is eaten outside a settlement",
    )
    @app_commands.autocomplete(hex=hex_names, dungeon=dungeon_names)
    async def party(
        self,
        interaction: Interaction,
        hex: str = "",
        dungeon: str = "",
        level: DungeonLevel | None = None,
        size: Headcount | None = None,
        speed: Speed | None = None,
        rations: Rations | None = None,
    ) -> None:
        await self.answer(interaction, SetParty(hex, dungeon, level, size, speed, rations=rations))


def start_buttons(home: Coord | None) -> tuple[Button, ...]:
    """A button that puts the party in the home town, if there is one to start in."""
    return (button("Start in town", SetParty(str(home)), style="primary"),) if home else ()


@renders
def _party_shown(report: PartyShown) -> Reply:
    party, position = report.party, report.position
    facts = dotted(
        "underground" if position.below else None,
        plain(party.dungeon),
        f"level {party.level}" if party.level else None,
        f"{size:,} strong" if (size := party.size or report.roster) else None,
        f"move {party.speed}" if party.speed else None,
        counted(position.food.rations, "ration") if position.food and party.at is None else None,
    )
    differs = report.roster and party.size not in (None, report.roster)
    recount = (button(f"Use the roster's {report.roster}", SetParty(by_roster=True)),) if differs else ()
    if party.at is None:
        verdict = f"**The party: {facts}.**" if facts else "**The party is not on the map yet.**"
        home = report.starting_town
        note = f"-# `/party hex:{home or 1010}` puts it on the hex map."
        return Reply(lines(verdict, note), (*recount, *start_buttons(home)))
    return Reply(
        lines(_true_position(position).text, sentence(facts)), (*recount, *travel_buttons(position.moves))
    )


@renders
def _true_position(report: TruePosition) -> Reply:
    text = lines(_position(report), *map(dungeon_line, report.dungeons), lost_line(report))
    return Reply(text, travel_buttons(report.moves))


@renders
def _known_position(report: KnownPosition) -> Reply:
    return Reply(_position(report))


@renders
def _bearings_found(report: BearingsFound) -> Reply:
    return Reply(
        lines(
            f"**The party finds its bearings. It is in {place_in_words(report.seen.hex)}.**",
            people_line(report.seen.people),
            f"It believed that it was in {report.mistaken_for}. `/map` shows the way that it really came.",
        )
    )


def _position(position: KnownPosition | TruePosition) -> str:
    date = conditions(position)
    if (seen := position.seen) is None:
        return f"**It is {date}.**"
    if isinstance(position, TruePosition) and position.below:
        return lines(f"**It is {date}.**", f"Above ground is {place_in_words(seen.hex)}.")
    if seen.dwellings and is_under_the_bot():
        return lines(f"**{people_line(seen.people)}**", small(sentence(date), f"hex {seen.hex.at}"))
    if position.home and not seen.people:
        return lines(
            "**The party is at home.**",
            f"It will set out again from {place_in_words(seen.hex)}.",
            sentence(date),
        )
    return lines(f"**The party is in {place_in_words(seen.hex)}.**", people_line(seen.people), sentence(date))

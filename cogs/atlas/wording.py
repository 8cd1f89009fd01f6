"""How hexes read."""

from bot.chat import renders
from bot.chat.text import dotted, lines, plain, shortened, small
from bot.engine import Reply, button
from bot.play.atlas import hexes
from bot.play.atlas.dungeons import Dungeon
from bot.play.atlas.maps import ShowMap
from bot.play.atlas.people import Household
from bot.play.dungeon import EnterDungeon
from bot.play.encounters import ApproachCastle
from bot.play.lairs import PopulateHexes
from bot.play.situation import Move
from bot.play.world import VisitTown
from bot.rules import counted, either, sentence
from bot.rules.atlas.ground import Hex
from cogs.lairs.wording import lair_line, lair_menu
from cogs.options import ground_in_words, hex_heading, hex_title
from cogs.situation import buttons_for

_NOTE_IN_A_LIST = 60


def hex_count(count: int) -> str:
    """Such as "1 hex" or "37 hexes"."""
    return counted(count, "hex", "hexes")


def place_in_words(hex_: Hex) -> str:
    """A hex with its ground, such as "Owl Tor (0304), hills"."""
    return f"{hex_title(hex_)}, {ground_in_words(hex_).replace('open', 'open country')}"


def census_lines(census: hexes.Census) -> str:
    """A line of counts by terrain, and one for rivers and people."""
    return lines(
        dotted(*(f"{count:,} {terrain}" for terrain, count in census.terrains)),
        dotted(
            f"{census.rivers:,} with a river" if census.rivers else None,
            f"{census.settlements:,} with people" if census.settlements else None,
        ),
    )


def dungeon_line(dungeon: Dungeon) -> str:
    """A dungeon's name, with what is seen of its entrance if that was rolled."""
    return plain(
        f"Dungeon: {dungeon.name}, {dungeon.entrance}" if dungeon.entrance else f"Dungeon: {dungeon.name}"
    )


def people_line(people: str) -> str:
    """A hex's people as a sentence, or nothing if it has none."""
    return people and f"{plain(sentence(people))}."


@renders
def _hexes_rolled(report: hexes.HexesRolled) -> Reply:
    if not report.rolled.hexes:
        return Reply(f"**Every hex within {report.radius} of {report.centre} is on the map already.**")
    return Reply(
        lines(
            f"**Rolled {hex_count(report.rolled.hexes)} around {report.centre}.**",
            census_lines(report.rolled),
            f"Kept the {hex_count(report.kept)} already known." if report.kept else None,
            "-# Players see a hex once the party enters it, or you `/hex reveal` it.",
        ),
        (
            button("Map", ShowMap(str(report.centre), max(report.radius, 1)), presses="any"),
            button("Populate", PopulateHexes(str(report.centre), report.radius)),
        ),
    )


@renders
def _hex_changed(report: hexes.HexChanged) -> Reply:
    return _hex(report.shown, " is now")


@renders
def _hex_shown(report: hexes.HexShown) -> Reply:
    return _hex(report, " is")


def _hex(report: hexes.HexShown, verb: str) -> Reply:
    hex_ = report.hex
    lost_here = report.party_here and report.party_lost
    text = lines(
        f"**{hex_heading(hex_)}{verb} {ground_in_words(hex_)}.**",
        f"The river crosses to the {either(hex_.river_sides, 'and')}." if hex_.river_sides else None,
        people_line(report.settlement.in_words) if report.settlement else None,
        castle_lines(report.household) if report.household else None,
        hex_.landmark and f"Landmark: {plain(hex_.landmark)}",
        *map(dungeon_line, report.dungeons),
        *(f"Lair {lair_line(each.lair, each.creature)}" for each in report.lairs),
        _lairs_to_come(report),
        hex_.note and f"Note: {plain(hex_.note)}",
        small(
            _as_charted(report),
            f"the party is here{', lost' if lost_here else ''}" if report.party_here else None,
        ),
    )
    buttons = list(lair_menu(report.lairs))
    if report.may_visit:
        buttons += buttons_for([Move(VisitTown(hex_.at))])
    buttons += buttons_for(report.moves, EnterDungeon)
    if report.household and report.household.castle.has_master:
        buttons.append(button("Approach the castle", ApproachCastle(hex_.at)))
    if (report.outdated or not hex_.revealed) and not lost_here:
        buttons.append(button("Reveal", hexes.RevealHexes(str(hex_.at)), style="primary"))
    return Reply(text, tuple(buttons))


def _as_charted(report: hexes.HexShown) -> str:
    if report.outdated:
        return "The players' map has it as it was, until you press Reveal"
    return "On the players' map" if report.hex.revealed else "Not on the players' map"


def _lairs_to_come(report: hexes.HexShown) -> str | None:
    if report.unrolled_lairs:
        return f"{counted(report.unrolled_lairs, 'lair')} yet to be met."
    if report.lairs:
        return None
    return "Its lairs are not rolled yet." if report.unrolled_lairs is None else "No lairs."


@renders
def _hexes_revealed(report: hexes.HexesRevealed) -> Reply:
    seen = report.seen
    if seen and report.count == 1:
        return Reply(lines(f"**Now on the map: {place_in_words(seen.hex)}.**", people_line(seen.people)))
    around = hex_title(seen.hex) if seen else report.centre
    return Reply(f"**Now on the map: {hex_count(report.count)} around {around}.**\n-# `/map` shows them.")


@renders
def _hex_list(report: hexes.HexList) -> Reply:
    matching = f" with “{plain(report.search)}”" if report.search else ""
    if not report.lines:
        help_ = None if report.search else "`/hex generate` rolls some, and `/hex import` reads your own map."
        return Reply(lines(f"**No hexes{matching}.**", help_))
    return Reply(lines(f"**{hex_count(len(report.lines))}{matching}**", *map(_hex_line, report.lines)))


def _hex_line(line: hexes.HexLine) -> str:
    hex_ = line.hex
    return dotted(
        f"**{hex_.at}** {ground_in_words(hex_)}",
        plain(hex_.name),
        plain(line.people),
        counted(line.lairs, "lair") if line.lairs else None,
        "revealed" if hex_.revealed else None,
        plain(shortened(" ".join(hex_.note.split()), _NOTE_IN_A_LIST)),
    )


def castle_lines(household: Household) -> str:
    """For referees: who holds a castle, with what, and what they want."""
    castle = household.castle
    if not castle.has_master:
        return f"{plain(castle.name)} has lost its master, and holds {forces_of(household)}."
    return lines(
        f"{plain(castle.name)} is held by {master_of(household)}, with {forces_of(household)}.",
        character_of(household),
    )


def master_of(household: Household) -> str:
    """A castle's master by name and rank, as Markdown."""
    ranks = (each.creature.name for each in household.companies if each.role == "master")
    return plain(", ".join([household.castle.master, *ranks]))


def forces_of(household: Household) -> str:
    """All in a castle but its master, as a phrase, or "no men"."""
    forces = [str(each) for each in household.companies if each.role != "master"]
    return plain(either(forces, "and")) or "no men"


def character_of(household: Household) -> str:
    """What a castle's master is like and demands, in two sentences."""
    castle = household.castle
    return f"{plain(sentence(castle.character))}. Demands {plain(castle.demand)}."

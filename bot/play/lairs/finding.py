"""How a hex gets its lairs, how one is found, and which one a referee means."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, Setting, action, anywhere
from bot.play import atlas
from bot.play.material import roll_for_hex
from bot.play.treasure import with_real_maps
from bot.rules import Coord, Creature, limits, names, read_coord
from bot.rules.atlas.ground import Hex
from bot.rules.encounters.matrix import Ground, Matrix
from bot.rules.lairs.lair import Lair, roll_lair, roll_lair_count
from bot.rules.lairs.tables import LAIR_FIGURES

_DRAWS_FOR_A_CREATURE = 10

_REFERENCE = re.compile(r"([0-9.,]{3,7})\s*/\s*([0-9]{1,9})")
_HEX_NUMBER = re.compile(r"[0-9]{4}|[0-9]{1,3}[.,][0-9]{1,3}")
_MOST_OFFERED = 10
_MOST_SUGGESTED = 200


class AboutLair(Request, frozen=True):
    """What every request that names a lair begins with."""

    lair: str = ""
    hex: str = ""


def reference(lair: Lair) -> str:
    """What a lair is called for short, such as `0304/7`."""
    return f"{lair.at}/{lair.id}"


def find_lair(game: Game, request: AboutLair) -> Lair:
    """A lair by its reference, name or creature, or the only one in a hex.

    With no hex, the party's is tried and then the whole campaign.
    """
    typed, typed_hex = request.lair.strip()[: limits.NAME_LENGTH], request.hex
    if exact := _REFERENCE.fullmatch(typed):
        if lair := game.get(atlas.LAIRS.at(read_coord(exact[1]), int(exact[2]))):
            return lair
        raise Refusal(f"There is no lair {typed}.", hint="/lair list")
    if _HEX_NUMBER.fullmatch(typed) and not typed_hex.strip():
        typed, typed_hex = "", typed
    at = atlas.find_hex(game, typed_hex)
    found = _matching(game, typed, atlas.lairs_in(game, at)) if at else []
    if not found and not typed_hex.strip():
        at, found = None, _matching(game, typed, game.all(atlas.LAIRS.at()))
    found = [lair for lair in found if not lair.cleared] or found
    if len(found) == 1:
        return found[0]
    where = f"Hex {at}" if at else "This campaign"
    if not found:
        raise Refusal(f"{where} has no lair {f'matching “{typed}”' if typed else 'yet'}.", hint="/lair list")
    if len(found) > _MOST_OFFERED:
        raise Refusal(
            f"That could be any of {len(found):,} lairs. Give a hex too, or pick one as you type.",
            hint=f"/lair show lair:{reference(found[0])}",
        )
    raise Question(
        "Which lair?", {_label(game, lair): replace(request, lair=reference(lair)) for lair in found}
    )


def lairs_to_offer(game: Game, typed: str, typed_hex: str) -> list[Lair]:
    """For autocomplete: the lairs of the hex in question, then unless it was typed some from anywhere."""
    with suppress(Refusal):
        begun = _HEX_NUMBER.match(typed.strip())
        typed_hex = begun[0] if begun else typed_hex.strip()
        here = atlas.lairs_in(game, at) if (at := atlas.find_hex(game, typed_hex)) else []
        return here if typed_hex else here + game.all(atlas.LAIRS.at(), _MOST_SUGGESTED)
    return []


def _matching(game: Game, typed: str, lairs: list[Lair]) -> list[Lair]:
    if not typed:
        return lairs
    by_word: dict[str, list[Lair]] = {}
    for lair in lairs:
        kind = atlas.kind_of(game, lair)
        for word in {names.fold(each) for each in (lair.name, kind.name, kind.many, str(lair.id)) if each}:
            by_word.setdefault(word, []).append(lair)
    if typed.isdecimal():
        return by_word.get(typed, [])
    return list({lair.id: lair for each in names.candidates(typed, by_word) for lair in each}.values())


def _label(game: Game, lair: Lair) -> str:
    return f"{reference(lair)} · {lair.name or atlas.kind_of(game, lair).counted(lair.population)}"


ENCOUNTERS = Setting(
    "encounters",
    subject="Wilderness",
    values={"blackmoor": "encounters by the Blackmoor matrix", "1974": "encounters by the 1974 tables"},
)


def with_lair_count(game: Game, hex_: Hex, *, inhabited: bool) -> Hex:
    """The hex with its number of lairs, which is rolled the first time and then kept."""
    if hex_.lair_count is None:
        count = roll_lair_count(atlas.hex_miles(game), game.book, game.dice, inhabited=inhabited)
        game.save(atlas.HEXES, hex_ := replace(hex_, lair_count=count))
    return hex_


def new_lair(game: Game, hex_: Hex, creature: Creature, population: int | None = None) -> Lair:
    """Found a lair, whatever the hex's number. The caller keeps it."""
    lair = roll_lair(game.new_id("lair"), hex_, creature, game.book, game.dice, population)
    return replace(lair, hoard=with_real_maps(game, lair.hoard, hex_.at)) if lair.hoard else lair


def fill_hex(game: Game, hex_: Hex, lairs: Sequence[Lair]) -> list[Lair]:
    """Found and keep every lair that a hex lacks, given those that it has. Returns the new ones."""
    hex_ = with_lair_count(game, hex_, inhabited=bool(lairs))
    return [
        game.save(atlas.LAIRS, new_lair(game, hex_, *roll_resident(game, hex_)))
        for _ in range(atlas.empty_lair_slots(hex_, lairs))
    ]


def matrix_for(game: Game, ground: Ground) -> Matrix:
    """The encounter matrix for some ground: Blackmoor's or the 1974 game's, as the campaign has chosen."""
    return Matrix.on(ground, game.book, original=game.setting(ENCOUNTERS) == "1974")


def roll_resident(game: Game, hex_: Hex) -> tuple[Creature, int | None]:
    """A creature to live in a hex, with its number if the referee's own table gives one."""
    # A table may hold events as well as creatures, or nothing but events.
    for _ in range(_DRAWS_FOR_A_CREATURE):
        drawn = roll_for_hex(game, hex_.at, hex_.terrain)
        if drawn is None:
            break
        if drawn.creature:
            return game.bestiary[drawn.creature], drawn.count
    return matrix_for(game, hex_.terrain).creature(game.dice), None


class LairSighted(Public, frozen=True):
    site: str
    who: str  # such as "orcs" or "the wizard"; empty if nobody is to be seen
    empty: bool


class RevealSearch(Request, frozen=True):
    """What Reveal does for a lair that a search has found."""

    at: Coord
    lair: int
    seen: LairSighted


class Searched(Secret, frozen=True):
    """What a day's search came to. The lair counts as found once that is revealed."""

    at: Coord
    chance: str  # empty if there was nothing to find
    lair: Lair | None = None
    creature: Creature | None = None


def search_hex(game: Game, hex_: Hex) -> Outcome:
    """Look for an unfound lair, rolling any that the hex lacks. Those already met are tracked first."""
    lairs = atlas.lairs_in(game, hex_.at)
    lairs += fill_hex(game, hex_, lairs)
    hidden = [lair for lair in lairs if lair.plot and not atlas.as_party_knows(game, lair).found]
    if not hidden:
        return Outcome(secret=Searched(hex_.at, ""))
    tracked = [lair for lair in hidden if lair.last_met is not None]
    rules = game.book[LAIR_FIGURES]
    chance = rules.search_once_met if tracked else rules.search
    if not game.dice.happens(chance):
        return Outcome(secret=Searched(hex_.at, chance))
    return lair_found(game, game.dice.pick(tracked or hidden), chance)


def lair_found(game: Game, lair: Lair, chance: str) -> Outcome:
    """The party comes to a lair, by a search that had this chance or by knowing the way."""
    searched, seen = Searched(lair.at, chance, lair, atlas.kind_of(game, lair)), _sighted(game, lair)
    return Outcome(secret=searched, reveal=seen, on_reveal=RevealSearch(lair.at, lair.id, seen))


def _sighted(game: Game, lair: Lair) -> LairSighted:
    kind = atlas.kind_of(game, lair)
    who = kind.many if lair.population > 1 else f"the {kind.name}"
    return LairSighted(
        lair.site, who if atlas.is_kind_known(game, lair) and not lair.cleared else "", lair.cleared
    )


@action(referee=True, when=anywhere)
def reveal_search(game: Game, request: RevealSearch) -> Outcome:
    """Mark a lair as found. It gives a new report only if the lair looks different since the search."""
    lair = game.get(atlas.LAIRS.at(request.at, request.lair))
    if lair is None:
        raise Refusal("That lair has changed hands since the search, so there is nothing to reveal.")
    atlas.note_party_at(game, lair)
    seen = _sighted(game, lair)
    return Outcome(public=None if seen == request.seen else seen)

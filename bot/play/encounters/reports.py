"""What an encounter check can come to."""

from msgspec import Struct

from bot.engine.actions import Public, Request, Secret
from bot.play.encounters.castles import MasterMet
from bot.play.lairs.losses import origin_of
from bot.play.tables.serving import Drawn
from bot.rules.bestiary import Creature
from bot.rules.encounters.approach import Approach, Surprise
from bot.rules.encounters.matrix import Check
from bot.rules.encounters.tables import Ground
from bot.rules.foes import Foes
from bot.rules.hexes.ground import Hex
from bot.rules.hit_dice import HitDice
from bot.rules.lairs.bands import Met
from bot.rules.lairs.lair import Lair
from bot.rules.people.settlements import Settlement
from bot.rules.reaction import Reaction


class Occasion(Struct, frozen=True):
    """Where a check was made, and how it went."""

    place: Hex | None
    ground: Ground
    check: Check | None  # None if it was skipped
    drawn: Drawn | None = None  # what the referee's own table gave
    people: Settlement | None = None


class Group(Struct, frozen=True):
    creature: Creature
    count: int
    hit_dice: HitDice | None = None

    def __str__(self) -> str:
        return self.creature.counted(self.count)


class Residents(Struct, frozen=True):
    """The lair that those met belong to."""

    lair: Lair
    met: Met
    coming: int  # how many more are within earshot
    days_since: int | None  # None at a first meeting
    lost: int  # killed since then


class NoEncounter(Secret, frozen=True):
    occasion: Occasion


class Happening(Secret, frozen=True):
    """A row of the referee's own table that names no creature."""

    occasion: Occasion
    drawn: Drawn


class Sighting(Public, frozen=True):
    groups: tuple[str, ...]  # such as "4 trolls"
    yards: int
    surprise: Surprise
    site: str  # empty unless the party is at their lair


class Encounter(Secret, frozen=True):
    occasion: Occasion
    groups: tuple[Group, ...]  # those met, then their retinue if it is with them
    approach: Approach
    reaction: Reaction
    residents: Residents | None = None  # None for wanderers

    @property
    def lair_reached(self) -> Lair | None:
        return self.residents.lair if self.residents and self.residents.met.how == "at home" else None

    @property
    def foes(self) -> tuple[Foes, ...]:
        home, led = self.residents, len(self.groups) > 1 or self.lair_reached is not None
        origins = [origin_of(home.lair, home.met), origin_of(home.lair, None)] if home else [None, None]
        return tuple(
            Foes(group.creature.name, group.count, origin, group.hit_dice, led=led, shown=True)
            for group, origin in zip(self.groups, origins, strict=False)
        )

    @property
    def seen(self) -> Sighting:
        site = self.lair_reached.site if self.lair_reached else ""
        return Sighting(tuple(map(str, self.groups)), self.approach.yards, self.approach.surprise, site)


class CastleEncounter(Secret, frozen=True):
    occasion: Occasion
    master: MasterMet


class Checked(Struct, frozen=True):
    """A check's report, with what an outcome that holds it should offer to reveal."""

    report: Secret
    reveal: Public | None = None
    on_reveal: Request | None = None

    @property
    def met(self) -> bool:
        return not isinstance(self.report, NoEncounter)

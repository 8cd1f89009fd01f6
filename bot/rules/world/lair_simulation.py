"""Lairs through the months: recovery, raids, resettlement, growth and migration."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import Coord, Dice, Grid, limits
from bot.rules.atlas.ground import Hex
from bot.rules.bestiary import BESTIARY, Creature, average_hit_points
from bot.rules.lairs.bands import percent_of
from bot.rules.lairs.lair import Lair, LairEvent, LairMemory, roll_lair, with_population
from bot.rules.tables import Rulebook
from bot.rules.world.news import RAID_LOSSES, WORLD_FIGURES, LairNews, LairNewsKind, NewsGroup


class SimulationContext(Struct, frozen=True):
    """What the simulation needs from its campaign."""

    book: Rulebook
    dice: Dice
    grid: Grid
    are_hostile: Callable[[Lair, Lair], bool]
    roll_resident: Callable[[Hex], tuple[Creature, int | None]]  # a kind, and its number if that is given
    new_lair_id: Callable[[], int]


class LairSimulation:
    """Passes time for every lair, in order of hex and id, so the same dice make the same world."""

    def __init__(self, hexes: Iterable[Hex], lairs: Iterable[Lair], context: SimulationContext) -> None:
        self.news: list[LairNews] = []
        self.tally: Counter[str] = Counter()
        self._hexes = {hex_.at: hex_ for hex_ in hexes}
        self._lairs: dict[Coord, dict[int, Lair]] = {}
        for lair in sorted(lairs, key=lambda lair: (lair.at, lair.id)):
            self._lairs.setdefault(lair.at, {})[lair.id] = lair
        self._context, self._book, self._dice = context, context.book, context.dice
        self._rules, self._bestiary = context.book[WORLD_FIGURES], context.book[BESTIARY]

    def lairs(self) -> list[Lair]:
        """Every lair as it is now, cleared or not."""
        return [lair for lairs in self._lairs.values() for lair in lairs.values()]

    def pass_month(self, day: int) -> None:
        """Let each living lair that is under strength recover some of its number."""
        for lair in self.lairs():
            if 0 < lair.population < lair.strength and self._rules.recovery and self._may_change(lair, day):
                regained = max(1, percent_of(lair.strength, self._rules.recovery))
                self._save(with_population(lair, min(lair.strength, lair.population + regained)))

    def pass_season(self, day: int) -> None:
        """Give each living lair its chance to raid a hostile neighbour."""
        for lair in self._living(day):
            if self._dice.happens(self._rules.raid) and (victim := self._find_victim(lair, day)):
                self._raid(lair, victim, day)

    def pass_spring(self, day: int) -> None:
        """Give vacant lairs a chance of newcomers. Then the living grow, and the crowded send some away."""
        for lair in self.lairs():
            if lair.cleared and self._is_vacant(lair, day):
                self._resettle(lair, day)
        for lair in self._living(day):
            self._grow(lair, day)

    def note_increase(self, before: Lair, day: int) -> None:
        """Make one item of news of all recovery and growth since `before`, if the party knows the lair."""
        now = self._lairs[before.at].get(before.id)
        if now and now.population > before.population and _is_known(before):
            self.news.append(LairNews(day, "increase", self._group(before), None, now.population, True))

    def _find_victim(self, raider: Lair, day: int) -> Lair | None:
        near = self._context.grid.within(raider.at, self._rules.raid_reach)
        others = [
            lair for at in near for lair in self.lairs_in(at) if lair.id != raider.id and not lair.cleared
        ]
        # Trying them in a random order works out only the relations that are needed.
        for other in self._dice.shuffled(others):
            if self._may_change(other, day) and self._context.are_hostile(raider, other):
                return other
        return None

    def _raid(self, raider: Lair, victim: Lair, day: int) -> None:
        won = self._might(raider) > self._might(victim)
        loser = victim if won else raider
        lost = percent_of(loser.population, self._book[RAID_LOSSES].roll(self._dice).percent)
        self._tell(day, "raid" if won else "raid repulsed", raider, victim, lost)
        raider, victim = (
            self._remembering(raider, day, "plundered" if won else "beaten", victim),
            self._remembering(victim, day, "raided" if won else "held", raider),
        )
        loser = victim if won else raider
        if lost == loser.population:
            self.tally["wiped out"] += 1
            self._save(replace(with_population(loser, 0), retinue=None, young=0, prisoners=0))
        elif lost:
            self._save(with_population(loser, loser.population - lost))

    def _remembering(self, lair: Lair, day: int, event: LairEvent, other: Lair) -> Lair:
        memory = LairMemory(day, event, self._group(other).creatures, other.at, other.id)
        self._save(lair := replace(lair, memory=memory))
        return lair

    def _might(self, lair: Lair) -> float:
        hit_dice = lair.hit_dice or self._bestiary[lair.creature].hit_dice[0]
        total = lair.population * average_hit_points(hit_dice, self._book)
        if lair.retinue and (retainer := self._bestiary.get(lair.retinue.creature)):
            total += lair.retinue.count * average_hit_points(retainer.hit_dice[0], self._book)
        return total * self._dice.roll(self._rules.raid_luck)

    def _resettle(self, vacant: Lair, day: int) -> None:
        exposed = any(map(self._breeds, self._context.grid.neighbours(vacant.at).values()))
        chance = self._rules.resettled if exposed else self._rules.resettled_in_quiet
        if self._dice.happens(chance):
            newcomers = self._move_in(vacant, day, *self._context.roll_resident(self._hexes[vacant.at]))
            self._tell(day, "resettled", newcomers, vacant)

    def _breeds(self, at: Coord) -> bool:
        """Whether a hex holds a lair, or might: one whose lairs are not all rolled is unknown land."""
        hex_, lairs = self._hexes.get(at), self.lairs_in(at)
        if hex_ is None or hex_.lair_count is None or hex_.lair_count > len(lairs):
            return True
        return any(not lair.cleared for lair in lairs)

    def _grow(self, lair: Lair, day: int) -> None:
        creature = self._bestiary[lair.creature]
        born = percent_of(lair.population, max(0, self._dice.roll(self._rules.growth)))
        population, strength = min(lair.population + born, limits.GROUP_SIZE), lair.strength
        if population > max(1, creature.most_appearing):
            leaving = max(1, population * self._rules.migrating // 100)
            strength = population = population - leaving
            self._migrate(lair, creature, leaving, day)
        if population != lair.population:
            self._save(replace(with_population(lair, population), strength=max(strength, population)))

    def _migrate(self, home: Lair, creature: Creature, number: int, day: int) -> None:
        there = self._dice.pick(list(self._context.grid.neighbours(home.at).values()))
        if vacant := next((lair for lair in self.lairs_in(there) if self._is_vacant(lair, day)), None):
            self._tell(day, "migration", home, self._move_in(vacant, day, creature, number), also=vacant)

    def _move_in(self, vacant: Lair, day: int, creature: Creature, number: int | None) -> Lair:
        """Settle newcomers as a new lair in the old place, with whatever hoard was left there."""
        lair_id, hex_ = self._context.new_lair_id(), self._hexes[vacant.at]
        lair = roll_lair(lair_id, hex_, creature, self._book, self._dice, number)
        lair = replace(lair, name=vacant.name, note=vacant.note)
        if lair.plot and vacant.plot:
            lair = replace(lair, plot=vacant.plot, site=vacant.site, hoard=vacant.treasure or lair.hoard)
        del self._lairs[vacant.at][vacant.id]
        return self._remembering(lair, day, "arrived", vacant)

    def _is_vacant(self, lair: Lair, day: int) -> bool:
        """Whether a lair is cleared and may be filled.

        Filling it must not take its hex past its number, as one that the referee added could.
        """
        hex_ = self._hexes.get(lair.at)
        if not (hex_ and lair.cleared and _is_unwatched(lair, day)):
            return False
        return (
            hex_.lair_count is None
            or sum(not each.cleared for each in self.lairs_in(lair.at)) < hex_.lair_count
        )

    def _living(self, day: int) -> Iterator[Lair]:
        """The living lairs that may change, each as it is when its turn comes, after any earlier raid."""
        for listed in self.lairs():
            lair = self._lairs[listed.at].get(listed.id)
            if lair and not lair.cleared and self._may_change(lair, day):
                yield lair

    def _may_change(self, lair: Lair, day: int) -> bool:
        return _is_unwatched(lair, day) and self._bestiary.get(lair.creature) is not None

    def lairs_in(self, at: Coord) -> list[Lair]:
        """The lairs of one hex as they are now, cleared or not."""
        return list(self._lairs.get(at, {}).values())

    def _save(self, lair: Lair) -> None:
        self._lairs[lair.at][lair.id] = lair

    def _tell(
        self, day: int, kind: LairNewsKind, who: Lair, whom: Lair, number: int = 0, also: Lair | None = None
    ) -> None:
        known = any(
            _is_known(lair) or (lair.at in self._hexes and self._hexes[lair.at].revealed)
            for lair in (who, whom, also or who)
        )
        self.tally[kind] += 1
        self.news.append(LairNews(day, kind, self._group(who), self._group(whom), number, known))

    def _group(self, lair: Lair) -> NewsGroup:
        creature = self._bestiary.get(lair.creature)
        name = creature.noun(lair.population) if creature else lair.creature
        return NewsGroup(name, lair.population, lair.at)


def _is_unwatched(lair: Lair, day: int) -> bool:
    """Whether a lair is not locked, and was last met before this day if at all.

    A world that is catching up leaves alone what the party has seen since.
    """
    return not lair.locked and (lair.last_met is None or lair.last_met < day)


def _is_known(lair: Lair) -> bool:
    return lair.found or lair.last_met is not None

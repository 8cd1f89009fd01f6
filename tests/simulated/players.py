"""Two ways to play. Each is shown a message's words and labels, as a person would be, and nothing else."""

import re

from bot.formats.shipped import shipped_tables
from bot.rules.dungeon.features import ROOM_TRAPS
from bot.rules.tables import Rulebook

# A reader knows a trap's sign when they see one.
TRAP_SIGNS = [row.sign for row in Rulebook(shipped_tables())[ROOM_TRAPS] if row.sign]
_MOST_PRESSES_A_TRIP = 120
_MOST_PURCHASES = 4


class Screen:
    def __init__(self, text, labels):
        self.text, self.labels = text, labels

    def find(self, *patterns):
        """The first label that one of some patterns starts, taking the patterns in turn."""
        return next((label for each in patterns for label in self.labels if re.match(each, label)), None)

    def count(self, *signs):
        return sum(map(self.text.count, signs))

    @property
    def has_trap_sign(self):
        return bool(self.count(*TRAP_SIGNS)) and "You know that trap" not in self.text

    def __contains__(self, words):
        return words in self.text


class Player:
    """What both do alike. `choose` gives a label, or None to put a private message away."""

    def __init__(self):
        self.homecoming, self.home, self.lacking = "", "", ""
        self.goal, self.shunned = None, set()  # the way to a job's place, and those that came to nothing
        self.set_out()

    def set_out(self):
        self.done, self.presses, self.purchases, self.is_leaving = set(), 0, 0, False

    def choose(self, screen):
        self.presses += 1
        if screen.count("comes home", "party is lost") and screen.text != self.homecoming:
            self.homecoming = screen.text
            self.shunned.update([] if "comes home with" in screen else [self.goal])
            self.goal = None
            self.set_out()
        if screen.find("Take the job", r"[0-9,]+ gp: "):
            self.shunned.clear()  # a new job may be at an old place
            return self.at_the_board(screen)
        if screen.find("Flee|Bind them|Hold back") and "**Round " in screen:
            return screen.find("Bind them", "Drop food") or self.in_a_fight(screen)
        if not screen.find("The seat"):
            return self.answer(screen)
        if screen.find("Fight$", "Leave them") and not screen.find("Go home"):
            return self.on_meeting(screen)
        if screen.find("Join$"):
            return self.in_town(screen)
        self.is_leaving |= self.has_had_enough(screen) or self.presses > _MOST_PRESSES_A_TRIP
        cure = self.once(screen, "Cast") if "Unless cured" in screen else None
        found = cure or screen.find("Loot", "Gather", "Question", "Release")
        return found or (None if self.is_leaving else self.go_on(screen)) or self.go_home(screen)

    def go_home(self, screen):
        self.is_leaving = True
        return screen.find("Go home", "Leave the dungeon", "North", "South")

    def once(self, screen, pattern):
        """A label, unless one like it has been pressed since the party last came home."""
        label = None if pattern in self.done else screen.find(pattern)
        self.done.update([pattern] if label else [])
        return label

    def in_town(self, screen):
        """Recover, find work and buy what the card says is short, then set out.

        Any other settlement is only a stop on the way.
        """
        self.home = self.home or re.search(r"town of ([^.]+)", screen.text)[1]
        if back := screen.find(f"(?:Travel: )?Back to {self.home}"):
            onward = None if self.is_leaving or self.has_had_enough(screen) else self.way_in(screen)
            return screen.find("Loot") or onward or back
        short = re.search(r"short of (rations|torches)", screen.text)
        self.lacking = f"[0-9]+ {short[1]}" if short else ""
        return (
            self.once(screen, "Roll hit points")
            or screen.find(
                "Loot", "Go home", "Fill the party", "Roll a ", "Gather", "Hand .* over", *self.rests
            )
            or (None if self.way_to_a_job(screen) else self.once(screen, "Jobs"))
            or (self.go_shopping(screen) if short else None)
            or self.way_to_a_job(screen)
            or screen.find("Enter ", "Approach", "(?:Travel: )?To ")
        )

    def go_shopping(self, screen):
        """To the shop for one more lot, but not for ever, since the purse may be empty."""
        self.done.discard(self.lacking)
        self.purchases += 1
        return screen.find("Shop") if self.purchases <= _MOST_PURCHASES else None

    def answer(self, screen):
        """Buy what is lacking at the shop, pick a spell from a menu, or give a question its first answer."""
        if screen.find("Weapons"):
            return self.once(screen, self.lacking) if self.lacking else None
        return (
            screen.find(".*Sleep", ".*Cure", ".*Magic missile", ".*Charm", "Hold back", "Who.*", ".*")
            if "?" in screen or "rear rank" in screen
            else None
        )

    def past_a_lock(self, screen):
        """With nothing left to explore, any way that is only locked and has no sign."""
        locked = None if "By the " in screen else screen.find(r".*\(locked\)")
        return screen.find("Force", "Pick", "Break", "Axe") or locked

    def way_to_a_job(self, screen):
        ways = [each for each in screen.labels if re.match("(?:Travel: )?To ", each)]
        names = {each.removeprefix("Travel: "): each for each in ways}
        if self.goal not in names and screen.find("Join$"):
            self.goal = None  # its job has run out
        self.goal = self.goal or next((name for name in names if name not in self.shunned), None)
        return names.get(self.goal)

    def way_in(self, screen):
        """On to the job's place, and into it once."""
        onward = self.way_to_a_job(screen) if self.goal else None
        return onward or self.once(screen, "Approach") or self.once(screen, "Enter ")


class Cautious(Player):
    """Takes fair jobs, heeds signs, fights only at fair odds, and goes home once it has been hurt."""

    rests = ("Rest a",)

    def at_the_board(self, screen):
        if "a fair match" in screen and screen.find("Take the job"):
            return "Take the job"
        others = [each for each in screen.labels if " gp: " in each and each not in self.done]
        self.done.update(others[:1])
        return next(iter(others), None)

    def in_a_fight(self, screen):
        fallen, standing = screen.count("❌", "💀"), screen.count("🟢", "🟡", "🔴")
        if "deadly" in self.done or (fallen >= 2 and "reeling" not in screen) or standing <= 2:
            tried = f"Flee {screen.text.partition('**Round ')[2][:3]}"
            if tried not in self.done and screen.find("Flee"):
                self.done.add(tried)
                self.is_leaving = True
                return "Flee"
        is_crowd = re.search(r"- \*\*(?:[3-9]|[0-9]{2,}) ", screen.text)
        spell = self.once(screen, "Cast") if is_crowd and not screen.find("Turn undead") else None
        return screen.find("Turn undead") or spell or screen.find("All attack", "Attack")

    def on_meeting(self, screen):
        if self.is_leaving and "Go home" in screen and " ft away" in screen:
            if "turned back" in self.done:  # they hold the only way out
                return screen.find("Talk", "Fight")
            self.done.add("turned back")
        is_outdoors = " yards away" in screen and " lair, " not in screen
        if screen.count("**dangerous**", "**deadly**") or is_outdoors or self.is_leaving:
            self.done.update(["deadly"] if "**deadly**" in screen else [])
            self.is_leaving |= " lair, " in screen
            return screen.find("Leave them", "Flee", "Talk", "Fight")
        self.done.discard("deadly")
        return screen.find("Fight", "Leave them")

    def has_had_enough(self, screen):
        return bool(
            screen.count("❌", "💀", " dies", "no light is burning")
            or screen.count("🔴") >= 2
            or "Job done" in screen
        )

    def go_on(self, screen):
        self.done.discard("deadly")
        if screen.has_trap_sign and screen.find("Search"):
            return "Search"
        return screen.find("Explore") or self.past_a_lock(screen) or self.way_in(screen)


class Reckless(Player):
    """Takes the richest job, ignores signs, fights everything to the end, and never rests."""

    rests = ()

    def at_the_board(self, screen):
        def gold(words):
            return int(re.search(r"([0-9,]+) gp", words)[1].replace(",", ""))

        richest = max((each for each in screen.labels if " gp: " in each), key=gold, default=None)
        return richest if richest and gold(richest) > gold(screen.text) else screen.find("Take the job")

    def in_a_fight(self, screen):
        is_hopeless = re.search(r"\*\*Round [3-9][0-9]", screen.text)
        return screen.find(*(["Flee"] if is_hopeless else []), "All attack", "Attack")

    def on_meeting(self, screen):
        return screen.find("Fight", "Leave them")

    def has_had_enough(self, screen):
        return "Job done" in screen

    def go_on(self, screen):
        signed = re.search(r"By the ([a-z -]+):", screen.text)
        toward = signed and self.once(screen, f"(?i){signed[1]}")
        return (
            screen.find("Meddle", "Stairs down", "Force", "Break")
            or toward
            or screen.find("Explore")
            or self.past_a_lock(screen)
            or self.way_in(screen)
        )

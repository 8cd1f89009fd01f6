"""Which interactions are let in: none twice, not too many from one user, and none while stopping."""

from collections import OrderedDict, deque

from bot.rules import limits
from bot.rules.errors import Refusal

_IDS_REMEMBERED = 4_096


class InteractionLimiter:
    """Turns away repeated interactions, and users who go too fast."""

    def __init__(self) -> None:
        self.closed = False
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def is_repeat(self, interaction_id: int) -> bool:
        """Discord can send an event twice. The journal catches a repeat that comes after a restart."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _IDS_REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def admit(self, user: int, now: float) -> None:
        if self.closed:
            raise Refusal("I am restarting, so nothing was done. Try again in a minute.")
        horizon = now - limits.ACTIONS_SECONDS
        while self._recent and next(iter(self._recent.values()))[-1] <= horizon:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(user, deque(maxlen=limits.ACTIONS))
        if len(times) == limits.ACTIONS and times[0] > horizon:
            raise Refusal(
                f"That is more than {limits.ACTIONS} actions in {limits.ACTIONS_SECONDS} seconds. "
                "Wait a moment and try again."
            )
        times.append(now)
        self._recent.move_to_end(user)

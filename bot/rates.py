"""Token buckets, for the limits of every channel."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from bot.recent import Recent


class Rate(NamedTuple):
    what: str
    burst: int
    per_second: float


UPLOADS = Rate("files", 10, 1 / 30)


class Buckets:
    def __init__(self, clock: Callable[[], float], enforced: bool) -> None:
        self._clock = clock
        self._enforced = enforced
        self._levels: defaultdict[Rate, Recent[tuple[float, float]]] = defaultdict(Recent)

    def wait(self, rate: Rate, key: str) -> float:
        """Seconds until one more is allowed, so 0 if it is now."""
        return max(0, 1 - self._left(rate, key)) / rate.per_second if self._enforced else 0

    def spend(self, rate: Rate, key: str) -> None:
        if self._enforced:
            self._levels[rate].set(key, (self._left(rate, key) - 1, self._clock()))

    def _left(self, rate: Rate, key: str) -> float:
        now = self._clock()
        left, then = self._levels[rate].get(key, (rate.burst, now))
        return min(rate.burst, left + max(0, now - then) * rate.per_second)

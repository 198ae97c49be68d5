"""Rate limits, counted by each replica."""

import math
import time

from goldnote.errors import RateLimited


class Rate:
    """A token bucket for each caller, which holds ten seconds' worth."""

    def __init__(self, per_second: float, what: str) -> None:
        self._interval = 1 / per_second
        self._what = what
        self._paid_until: dict[str, float] = {}

    def take(self, who: str) -> None:
        now = time.monotonic()
        if len(self._paid_until) > 100_000:
            self._paid_until = {k: until for k, until in self._paid_until.items() if until > now}
        until = max(self._paid_until.get(who, now), now) + self._interval
        if until > now + 10:
            raise RateLimited(
                f"More than {1 / self._interval:g} {self._what} a second. Slow down.",
                retry_after=math.ceil(until - now - 10),
            )
        self._paid_until[who] = until

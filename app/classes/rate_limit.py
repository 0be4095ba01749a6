"""A limit on wrong guesses or on new classes: a burst is allowed, and then one every so often."""

from typing import NamedTuple


class RateLimit(NamedTuple):
    guesser: str
    burst: int
    seconds_each: float  # how long one try counts against the guesser

    def latest(self, now: float) -> float:
        """When a whole burst would stop counting. A later time was stored by a faster clock."""
        return now + self.burst * self.seconds_each

    def seconds_to_wait(self, forgiven_at: float, now: float) -> float:
        """`forgiven_at` is when no try will count any more. Zero or less means no wait."""
        return forgiven_at - self.latest(now) + self.seconds_each

"""A limit on wrong guesses at a secret: a burst is allowed, and then one every so often."""

from typing import NamedTuple


class RateLimit(NamedTuple):
    guesser: str
    burst: int
    seconds_each: float  # how long one wrong guess counts against the guesser

    def seconds_to_wait(self, forgiven_at: float, now: float) -> float:
        """`forgiven_at` is when no wrong guess will count any more. Zero or less means no wait."""
        return forgiven_at - now - (self.burst - 1) * self.seconds_each

"""Limits on wrong guesses and on new classes. The database counts, so all workers share them."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.db.database import Database
from app.db.schema import guesses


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


class OverLimit(Exception):
    pass


def seconds_to_wait(db: Database, limits: Sequence[RateLimit]) -> float:
    """Zero or less means no wait."""
    now = time.time()
    with db.read() as connection:
        stored = {limit: _forgiven_at(connection, limit, now) for limit in limits}
    if ahead := [limit for limit, at in stored.items() if at > limit.latest(now)]:
        with db.write() as connection:
            for limit in ahead:
                _pull_back(connection, limit, now)
                stored[limit] = limit.latest(now)
    return max(limit.seconds_to_wait(at, now) for limit, at in stored.items())


def _forgiven_at(connection: Connection, limit: RateLimit, now: float) -> float:
    return connection.scalar(select(guesses.c.forgiven_at).filter_by(guesser=limit.guesser)) or now


def _pull_back(connection: Connection, limit: RateLimit, now: float) -> None:
    """A clock that has been set back must not lengthen the wait."""
    is_ahead = (guesses.c.guesser == limit.guesser) & (guesses.c.forgiven_at > limit.latest(now))
    connection.execute(guesses.update().where(is_ahead).values(forgiven_at=limit.latest(now)))


def add_wrong_guess(db: Database, limits: Sequence[RateLimit]) -> None:
    db.transact(lambda connection: [count(connection, limit) for limit in limits])


def count(connection: Connection, limit: RateLimit) -> bool:
    """Count one try, and say whether it is within the limit."""
    now = time.time()
    connection.execute(guesses.delete().where(guesses.c.forgiven_at < now))
    extend = guesses.update().values(forgiven_at=guesses.c.forgiven_at + limit.seconds_each)
    if not connection.execute(extend.filter_by(guesser=limit.guesser)).rowcount:
        row = {"guesser": limit.guesser, "forgiven_at": now + limit.seconds_each}
        connection.execute(guesses.insert(), row)
    return _forgiven_at(connection, limit, now) <= limit.latest(now) + 0.001  # for rounding

"""Limit wrong guesses at a secret. Each takes a while to be forgiven, and only so many may wait."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.store.database import Database
from app.store.schema import guesses


class Allowance(NamedTuple):
    guesser: str
    burst: int
    seconds_each: float


def wait(db: Database, allowances: Sequence[Allowance]) -> float:
    """The seconds until another guess is allowed. Zero or less means now."""
    query = select(guesses).where(guesses.c.guesser.in_([each.guesser for each in allowances]))
    with db.read() as connection:
        forgiven: dict[str, float] = {
            row.guesser: row.forgiven_at for row in connection.execute(query)
        }
    now = time.time()
    return max(
        forgiven.get(each.guesser, now) - now - (each.burst - 1) * each.seconds_each
        for each in allowances
    )


def count_wrong(db: Database, allowances: Sequence[Allowance]) -> None:
    def count(connection: Connection) -> None:
        now = time.time()
        connection.execute(guesses.delete().where(guesses.c.forgiven_at < now))
        for guesser, _, seconds in allowances:
            later = guesses.update().values(forgiven_at=guesses.c.forgiven_at + seconds)
            if not connection.execute(later.where(guesses.c.guesser == guesser)).rowcount:
                connection.execute(
                    guesses.insert().values(guesser=guesser, forgiven_at=now + seconds)
                )

    db.transact(count)

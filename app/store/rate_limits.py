"""Keep count of wrong guesses, in the database, so that every worker shares the count."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection, select

from app.classes.rate_limit import RateLimit
from app.store.database import Database
from app.store.schema import guesses


def forgiven_at(db: Database, limits: Sequence[RateLimit]) -> dict[str, float]:
    """For each guesser with wrong guesses, when the last of them stops counting."""
    query = select(guesses).where(guesses.c.guesser.in_([limit.guesser for limit in limits]))
    with db.read() as connection:
        return {row.guesser: row.forgiven_at for row in connection.execute(query)}


def add_wrong_guess(db: Database, limits: Sequence[RateLimit]) -> None:
    def add(connection: Connection) -> None:
        now = time.time()
        connection.execute(guesses.delete().where(guesses.c.forgiven_at < now))
        for guesser, _, seconds in limits:
            extend = guesses.update().values(forgiven_at=guesses.c.forgiven_at + seconds)
            if not connection.execute(extend.where(guesses.c.guesser == guesser)).rowcount:
                row = {"guesser": guesser, "forgiven_at": now + seconds}
                connection.execute(guesses.insert(), row)

    db.transact(add)

"""Slow down the guessing of codes and passwords, without locking a lecture hall out."""

from math import ceil

from flask import request

from app.classes.codes import digest
from app.engine.activity import Refused
from app.store import rate_limits as guesses
from app.store.rate_limits import Allowance
from app.views.http.identity import db, visitor


class TooManyGuesses(Refused):
    pass


def _address() -> str:
    return digest(request.remote_addr or "")[:24]


def at_codes() -> list[Allowance]:
    # A whole class may share one address, and a guesser can always drop a cookie.
    return [Allowance(f"code {visitor().id}", 10, 6), Allowance(f"code {_address()}", 600, 1)]


def at_password() -> list[Allowance]:
    return [Allowance(f"password {_address()}", 10, 30)]


def require_allowance(allowances: list[Allowance]) -> None:
    if (seconds := guesses.wait(db(), allowances)) > 0:
        raise TooManyGuesses(f"Too many wrong tries. Try again in {ceil(seconds)} s.")


def wrong(allowances: list[Allowance], message: str) -> Refused:
    guesses.count_wrong(db(), allowances)
    return Refused(message)


def status_for(refusal: Refused) -> int:
    return 429 if isinstance(refusal, TooManyGuesses) else 400

"""Codes that people read aloud and type: a course's join code and a student's resume code."""

import hmac
import secrets

from app.engine.edit import Refused
from app.i18n import _
from app.parsing.characters import plain

# No character here looks like another: no 0/O, 1/I/L, 2/Z, 5/S, 6/G, 8/B or U/V.
ALPHABET = "ACDEFHJKMNPRTWXY3479"
JOIN_LENGTH, RESUME_LENGTH = 6, 12


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def derived_code(secret: str, *purpose: str) -> str:
    """A resume code that is the same each time, so that a repeated request makes no second one."""
    number = int.from_bytes(hmac.digest(secret.encode(), repr(purpose).encode(), "sha256"))
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(RESUME_LENGTH))


def derived_key(secret: str, salt: str) -> str:
    """A staff key that is the same each time, so that a repeated request makes no second one."""
    return hmac.digest(secret.encode(), f"staff {salt}".encode(), "sha256")[:16].hex()


def grouped(code: str) -> str:
    size = 3 if len(code) == JOIN_LENGTH else 4
    return "-".join(code[start : start + size] for start in range(0, len(code), size))


def read_code(text: str) -> str:
    """A join code or a resume code, whatever its case, spaces and hyphens."""
    code = plain(text[:200]).replace(" ", "").replace("-", "").strip('".').upper()
    if not code:
        raise Refused(_("Type the code."))
    if len(code) not in (JOIN_LENGTH, RESUME_LENGTH):
        raise Refused(
            _(
                "A join code has %(join)s characters and a resume code %(resume)s. "
                "That is %(typed)s.",
                join=JOIN_LENGTH,
                resume=RESUME_LENGTH,
                typed=len(code),
            )
        )
    if stray := [char for char in code if char not in ALPHABET]:
        raise Refused(_("No code contains “%(character)s”. Look at it again.", character=stray[0]))
    return code

"""Our own words that are stored in English, and are shown in the reader's language."""

import re
from collections.abc import Iterable

from app.i18n import N_, Np_, lazy

INSTRUCTOR, OWNER = N_("Instructor"), N_("Owner")
STAFF_MEMBER = N_("Staff member %(number)s")
_STAFF_NAMES = (OWNER, N_("Assistants"), STAFF_MEMBER)

LECTURE, HOMEWORK = Np_("kind of assignment", "Lecture"), Np_("kind of assignment", "Homework")
NTH_LECTURE, NTH_HOMEWORK = N_("Lecture %(number)s"), N_("Homework %(number)s")


def recognised(stored: str, among: Iterable[str]) -> str:
    """The message whose English this is, with its values. Anyone else's words stay as they are."""
    for message in among:
        if "%(" not in message:
            if message == stored:
                return message
        elif found := re.fullmatch(_pattern(message), stored):
            return N_(message, **found.groupdict())
    return stored


def _pattern(message: str) -> str:
    escaped = re.escape(message).replace(r"%\(number\)s", r"(?P<number>\d+)")
    return re.sub(r"%\\\((\w+)\\\)s", r"(?P<\1>.+)", escaped)


def staff_name(stored: str) -> str:
    return recognised(stored, _STAFF_NAMES)


def assignment_title(stored: str, others: Iterable[str]) -> str:
    """A copy's title ends in a number, as in “Check before (2)”."""
    ours = (LECTURE, HOMEWORK, NTH_LECTURE, NTH_HOMEWORK, *others)
    first = re.sub(r" \(\d+\)$", "", stored)
    title = recognised(first, ours)
    return stored if title is first else lazy("{}{}".format, title, stored.removeprefix(first))

"""Our own words that are stored in English, and are shown in the reader's language."""

import re
from collections.abc import Iterable

from app.engine.idea import Idea
from app.i18n import N_, Np_, lazy
from app.learn.ideas.pages import CHECK_TITLES

INSTRUCTOR, OWNER = N_("Instructor"), N_("Owner")
STAFF_MEMBER = N_("Staff member %(number)s")
_STAFF_NAMES = (OWNER, N_("Assistants"), STAFF_MEMBER)

LECTURE, HOMEWORK = Np_("kind of assignment", "Lecture"), Np_("kind of assignment", "Homework")
NTH_LECTURE, NTH_HOMEWORK = N_("Lecture %(number)s"), N_("Homework %(number)s")
_TITLES = (
    *(LECTURE, HOMEWORK, NTH_LECTURE, NTH_HOMEWORK),
    *CHECK_TITLES.values(),
    *(lazy(getattr, each, "label") for each in Idea),
)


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


def assignment_title(stored: str) -> str:
    """A copy's title ends in a number, as in “Check before (2)”."""
    first = re.sub(r" \(\d+\)$", "", stored)
    title = recognised(first, _TITLES)
    return stored if title is first else lazy("{}{}".format, title, stored.removeprefix(first))

"""The levels from which staff choose when they mark a written answer."""

from typing import NamedTuple

from app.classes.homework.points import read_percent
from app.workshop.authored.reading import Entries, Reader
from app.workshop.guide import CONCLUSION

LEVEL_IDS = ("good", "partly", "not-yet", "fourth", "fifth")  # a mark stores one of these
MAX_NAME, MAX_MEANING = 30, 160


class Level(NamedTuple):
    id: str
    name: str
    percent: int  # of the page's points
    meaning: str


Rubric = tuple[Level, ...]


def _three_levels(good: str, partly: str, not_yet: str) -> Rubric:
    return (
        Level("good", "Good", 100, good),
        Level("partly", "Partly right", 50, partly),
        Level("not-yet", "Not yet", 0, not_yet),
    )


_FOR_THE_CONCLUSION = _three_levels(
    "All four parts are right. What was observed is kept apart from what was assumed.",
    "At least two parts are right, but something is missing or mixed up.",
    "Most parts are missing, or do not answer their question.",
)
_FOR_A_QUESTION = _three_levels(
    "It answers the question clearly.",
    "It answers a part of the question.",
    "It does not answer the question.",
)


def default_rubric(page: str) -> Rubric:
    return _FOR_THE_CONCLUSION if page == CONCLUSION.id else _FOR_A_QUESTION


def rubric_entries(rubric: Rubric) -> dict[str, str]:
    return {
        f"{part}-{level.id}": str(getattr(level, part))
        for level in rubric
        for part in ("name", "percent", "meaning")
    }


def read_rubric(entries: Entries) -> Rubric:
    """Raises Invalid. A level whose entries are all empty is left out."""
    reader, levels = Reader(entries), []
    for id in LEVEL_IDS:
        name, percent, meaning = (f"{part}-{id}" for part in ("name", "percent", "meaning"))
        if any(entries.get(each, "").strip() for each in (name, percent, meaning)):
            levels.append(
                Level(
                    id,
                    reader.words(name, "name", MAX_NAME),
                    reader.value(percent, read_percent) or 0,
                    reader.words(meaning, "description", MAX_MEANING, optional=True),
                )
            )
    if len(levels) < 2:
        reader.errors.setdefault("levels", "A rubric needs at least two levels.")
    reader.require_no_errors()
    return tuple(levels)

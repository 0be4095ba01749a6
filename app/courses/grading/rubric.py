"""The levels from which staff choose when they mark a written answer."""

from collections.abc import Mapping
from secrets import token_hex
from typing import NamedTuple

from app.courses.grading.points import read_percent
from app.engine.entries import Entries, Reader
from app.engine.submission import Submission
from app.i18n import ENGLISH, N_, Np_, _, in_every_language, using
from app.learn.guide import CONCLUSION
from app.parsing.words import TYPE_A_NAME, folded

ROWS = range(1, 6)  # of the form
MAX_NAME, MAX_MEANING = 30, 160
PARTS = ("name", "percent", "meaning")
ROW_ENTRIES = {row: [f"{part}-{row}" for part in PARTS] for row in ROWS}


class Level(NamedTuple):
    id: str  # which a mark stores
    name: str
    percent: int  # of the page's points
    meaning: str

    @property
    def label(self) -> str:
        return in_own_words(self.name)

    @property
    def description(self) -> str:
        return in_own_words(self.meaning)


Rubric = tuple[Level, ...]


def _three_levels(good: str, partly: str, not_yet: str) -> Rubric:
    return (
        Level("good", Np_("a mark for a written answer", "Good"), 100, good),
        Level("partly", Np_("a mark for a written answer", "Partly right"), 50, partly),
        Level("not-yet", Np_("a mark for a written answer", "Not yet"), 0, not_yet),
    )


_FOR_THE_CONCLUSION = _three_levels(
    N_("All four parts are right, and the assumption is stated."),
    N_("At least two parts are right, but something is missing or mixed up."),
    N_("Most parts are missing, or do not answer their question."),
)
_FOR_A_QUESTION = _three_levels(
    N_("It answers the question clearly."),
    N_("It answers a part of the question."),
    N_("It does not answer the question."),
)
_BUILT_IN_WORDS = {
    text: text for it in (*_FOR_THE_CONCLUSION, *_FOR_A_QUESTION) for text in (it.name, it.meaning)
}


def in_own_words(text: str) -> str:
    """In the reader's language, unless an instructor wrote it. Our words are stored in English."""
    return str(_BUILT_IN_WORDS.get(text, text))


def default_rubric(page: str) -> Rubric:
    return _FOR_THE_CONCLUSION if page == CONCLUSION.id else _FOR_A_QUESTION


def rubric_entries(rubric: Rubric) -> dict[str, str]:
    with using(ENGLISH):
        return {
            f"{part}-{row}": str(getattr(level, part))
            for row, level in zip(ROWS, rubric, strict=False)
            for part in PARTS
        }


def with_stored_words(sent: Submission, stored: Entries) -> Submission:
    """Our words that the form showed in translation are no change."""
    shown = (it for it in (sent.opened_with or stored).values() if it in _BUILT_IN_WORDS)
    english = {each: it for it in shown for each in in_every_language(_BUILT_IN_WORDS[it])}
    return sent._replace(typed={name: english.get(it, it) for name, it in sent.typed.items()})


def changed_rubric(sent: Submission, before: Rubric) -> Rubric:
    """Raises Invalid."""
    stored = rubric_entries(before)
    if sent.is_repeat(stored, lambda entries: rubric_entries(read_rubric(entries, before))):
        return before
    after = read_rubric(sent.over(stored), before)
    sent.require_no_conflict(stored, rubric_entries(after), ROW_ENTRIES.values(), _wording)
    return after


def _wording(_name: str, text: str) -> str:
    return in_own_words(text)


def read_rubric(entries: Entries, before: Rubric) -> Rubric:
    """A row whose entries are all empty is left out."""
    reader, levels = Reader(entries), {}
    for row, (name, percent, meaning) in ROW_ENTRIES.items():
        if any(map(reader.has, (name, percent, meaning))):
            levels[row] = level = Level(
                "",
                reader.words(name, MAX_NAME, TYPE_A_NAME),
                reader.value(percent, read_percent) or 0,
                reader.words(meaning, MAX_MEANING),
            )
            if [folded(each.name) for each in levels.values()].count(folded(level.name)) > 1:
                reader.errors.setdefault(name, _("An earlier level has this name."))
    if len(levels) < 2:
        reader.errors.setdefault("levels", _("A rubric needs at least two levels."))
    reader.require_no_errors()
    return _with_ids(levels, before)


def _with_ids(levels: Mapping[int, Level], before: Rubric) -> Rubric:
    """Marks follow a level's name to any row.

    A new name is a renaming only in a row that keeps its percent, and whose old name is gone.
    """
    names = {folded(level.name) for level in levels.values()}
    by_name = {folded(level.name): level.id for level in before}
    gone = {
        (row, it.percent): it.id for row, it in enumerate(before, 1) if folded(it.name) not in names
    }
    return tuple(
        level._replace(
            id=by_name.get(folded(level.name)) or gone.get((row, level.percent)) or token_hex(4)
        )
        for row, level in levels.items()
    )

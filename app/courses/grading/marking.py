"""The entries of the form in which staff mark a written answer."""

from app.courses.grading.rubric import Rubric
from app.courses.grading.writing import Mark, read_comment
from app.engine.entries import Entries, Reader
from app.engine.submission import Conflict, Submission
from app.i18n import _
from app.parsing.characters import printable
from app.parsing.numerals import Unreadable

# A text's time is not compared with the clock, which may have been set back since.
_LATEST_TIME = 32_000_000_000  # in the year 2984


def mark_entries(mark: Mark) -> Entries:
    return {"level": mark.value, "comment": mark.comment}


def changed_mark(sent: Submission, rubric: Rubric, before: Mark) -> Mark:
    """Raises Invalid. Pressing the same level again marks the text as it is now."""
    stored, typed, names = mark_entries(before), sent.typed, {it.id: it.label for it in rubric}
    reader, mark = Reader({**typed, **sent.over(stored)}), before
    if "comment" in sent.changes(stored):
        mark = mark._replace(comment=reader.value("comment", read_comment) or "")
    if "level" in typed:
        written_at = reader.value("written_at", _read_time) or 0
        mark = Mark(
            typed["level"], printable(typed.get("text_id", ""))[:64], written_at, mark.comment
        )
        if reader.errors.pop("written_at", ""):
            reader.errors["level"] = _("That form is damaged. Choose the mark again here.")
        elif mark.value and mark.value not in names:
            reader.errors["level"] = _("The rubric no longer has that level. Choose another.")
    reader.require_no_errors()

    errors: dict[str, str] = {}
    try:
        sent.require_no_conflict(stored, mark_entries(mark))
    except Conflict as conflict:
        errors |= conflict.errors
    if before.value not in ((sent.opened_with or stored).get("level"), mark.value):
        errors["level"] = _marked_since(names.get(before.value))
    if errors:
        raise Conflict(errors, stored)
    return mark


def _marked_since(level: str | None) -> str:
    if not level:
        return _(
            "The mark was taken away after you opened this answer. To give your mark, "
            "choose it again."
        )
    return _(
        "This answer was marked “%(level)s” after you opened it. To replace that "
        "mark, choose yours again.",
        level=level,
    )


def _read_time(text: str) -> float:
    try:
        if 0 <= (time := float(text)) <= _LATEST_TIME:
            return time
    except ValueError:
        pass
    raise Unreadable(_("That is no time."))

"""The gradebook's table."""

from fractions import Fraction
from functools import cache
from html import escape
from typing import ClassVar

from markupsafe import Markup

from app.courses.course import Enrollment
from app.courses.grading.gradebook import Column, Gradebook
from app.courses.grading.scoring import ScoreSummary
from app.display.points import mean, write_points
from app.i18n import Np_, _, pgettext

# Translators: One letter that stands for “late” in a cell of the gradebook.
LATE_SIGN = Np_("the sign for late work", "L")


def _cell(summary: ScoreSummary) -> str:
    notes = (
        (summary.awaits_mark, "to-mark", "?", _("to be marked")),
        (summary.is_late, "late", str(LATE_SIGN), pgettext("a student's homework", "late")),
        (summary.is_overridden, "set", "*", _("set by the staff")),
    )
    signs = "".join(
        f'<abbr class="{name}" title="{escape(words)}">{escape(sign)}</abbr>'
        for applies, name, sign, words in notes
        if applies
    )
    return f"<td>{write_points(summary.points)}{signs}</td>"


class GradebookView:
    template: ClassVar[str] = "courses/grading/_gradebook.html"
    late_sign: ClassVar[str] = LATE_SIGN

    def __init__(self, book: Gradebook) -> None:
        self.book, self._cell = book, cache(_cell)

    def mean(self, column: Column) -> Fraction:
        return mean(column.points.values())

    def rows(self, students_url: str) -> Markup:
        """A template is too slow for 1,000 students with 20 scores each."""
        waiting = self.book.waiting
        rows = (self._row(it, escape(students_url), it.id in waiting) for it in self.book.students)
        return Markup("".join(rows))

    def _row(self, student: Enrollment, url: str, is_waiting: bool) -> str:
        book, number, note = self.book, student.number, ""
        if (entry := book.roster.entry_of.get(student.id)) and entry.name != student.name:
            note = f'<small class="listed"><bdi>{escape(entry.label)}</bdi></small>'
        if is_waiting or (book.roster.layout and not entry):
            words = _("waits for your decision") if is_waiting else _("no place on the list yet")
            note = f' <span class="tag warning">{escape(words)}</span>{note}'
        cells = [
            self._cell(book.summaries[each.id][student.id]) if each.is_in_total else "<td>–</td>"
            for each in book.columns
        ]
        # Translators: Short for “number”: the one that a student got on joining.
        numbered = escape(_("no. %(number)s", number=number))
        return (
            f'<tr id="student-{number}"><th scope="row">'
            f'<a href="{url}/{number}"><bdi>{escape(student.name)}</bdi></a> '
            f"<small>{numbered}</small>{note}</th>"
            f'<td class="total">{write_points(book.total.points[student.id])}</td>'
            f"{''.join(cells)}</tr>"
        )

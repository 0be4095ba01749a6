"""Every student's score in every assignment that has points, and their total."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.courses.assignment import Assignment
from app.courses.course import Course, Enrollment
from app.courses.grading.import_file import FileColumn, Target, write_file
from app.courses.grading.scoring import ScoreSummary
from app.courses.roster.entry import Layout
from app.courses.roster.roster import Roster
from app.digests import fingerprint
from app.display.points import add_up, plain_points
from app.display.spreadsheet import Row, as_name, as_text
from app.engine.entries import Entries, Reader
from app.i18n import N_, _, language, languages
from app.parsing.numerals import Unreadable
from app.parsing.words import sorting_key

TOTAL_COLUMN = "total"

Summaries = Mapping[str, Mapping[str, ScoreSummary]]  # by assignment, and then by enrollment


class Column(NamedTuple):
    id: str
    title: str
    possible: Fraction
    points: Mapping[str, Fraction]  # by enrollment
    unmarked: Collection[str]  # the enrollments whose score is not final, as it waits for a mark
    is_linked: bool = False  # whether a platform takes its scores
    is_usual: bool = False  # whether the file has it, unless the instructor chooses otherwise
    is_in_total: bool = True


def graded(assignments: Sequence[Assignment]) -> list[Assignment]:
    return [each for each in assignments if each.policy.is_on]


def is_in_total(assignment: Assignment, scores: Mapping[str, ScoreSummary], now: float) -> bool:
    """What students have had no chance to do must not lower their share of the total."""
    return not assignment.is_hidden(now) or any(each.is_given for each in scores.values())


class Gradebook:
    def __init__(
        self,
        course: Course,
        assignments: Sequence[Assignment],
        roster: Roster,
        summaries: Summaries,
        linked: Collection[str],
        now: float,
    ) -> None:
        self.assignments, self.roster, self.summaries = graded(assignments), roster, summaries
        self._language = languages().get(course.language) or language.get()
        self.students = sorted(roster.students, key=lambda each: sorting_key(each.name))
        begun = [it.id for it in self.assignments if is_in_total(it, summaries[it.id], now)]
        usual = [id for id in begun if id not in linked] or begun
        self.columns = [
            Column(
                it.id,
                it.title,
                it.possible,
                {each.id: summaries[it.id][each.id].points for each in self.students},
                {each.id for each in self.students if summaries[it.id][each.id].awaits_mark},
                it.id in linked,
                it.id in usual,
                it.id in begun,
            )
            for it in self.assignments
        ]
        counted = [each for each in self.columns if each.is_in_total]
        self.total = Column(
            TOTAL_COLUMN,
            N_("Total of %(course)s", course=course.title),
            sum((each.possible for each in counted), Fraction()),
            {it.id: add_up([each.points[it.id] for each in counted]) for it in self.students},
            {id for each in counted for id in each.unmarked},
        )

    @cached_property
    def waiting(self) -> set[str]:
        """Those who claim or hold a place, but get no row until the staff have decided."""
        roster = self.roster
        claimants = (claim.student.id for claim in (*roster.waiting, *roster.disputes))
        return {*claimants, *roster.entry_of} - roster.sure_entry_of.keys()

    def rows(self) -> Iterator[Row]:
        """This file is for people. It has every student, with or without a place on the list."""
        columns = [it for it in self.columns if it.is_in_total] + [
            self.total._replace(title="Total")
        ]
        yield [
            "Number",
            "Name",
            "Listed name",
            "Listed id",
            "Waiting for a place",
            *(as_name(it.title) for it in columns),
        ]
        for student in self.roster.students:
            entry = self.roster.sure_entry_of.get(student.id)
            yield [
                student.number,
                as_name(student.name),
                as_name(entry.name) if entry else "",
                as_text(entry.first_id) if entry else "",
                "yes" if student.id in self.waiting else "no",
                *(Decimal(plain_points(each.points[student.id])) for each in columns),
            ]

    @property
    def file_columns(self) -> list[Column]:
        """Those that the file for Canvas or Moodle can have."""
        columns = [each for each in self.columns if each.possible]
        return [*columns, self.total] if len(columns) > 1 and self.total.possible else columns

    def target(self, column: Column) -> Target:
        assert self.roster.layout
        return Target(self.roster.layout, column.title, column.is_linked, self._language)

    def import_file(self, layout: Layout, entries: Entries) -> bytes:
        """Raises Invalid. Entries that choose no columns at all ask for the usual ones."""
        reader, chosen = Reader(entries), list[FileColumn]()
        for column in self.file_columns:
            if reader.has(f"with-{column.id}") if reader.has("chosen") else column.is_usual:
                chosen += self._file_column(column, entries, reader, [it.heading for it in chosen])
        if not chosen and not reader.errors:
            reader.errors["chosen"] = _("Choose at least one column that has points.")
        wants_zeros = reader.has("zeros") and self.roster.unclaimed
        if wants_zeros and not self._may_give_zeros(entries.get("guests")):
            reader.errors["zeros"] = _(
                "No file was made, because a student who has worked could get a 0. "
                "Settle their places first, or give no zeros."
            )
        reader.require_no_errors()
        return write_file(layout, self.roster.entries, chosen)

    def _file_column(
        self, column: Column, entries: Entries, reader: Reader, taken: Collection[str]
    ) -> Iterator[FileColumn]:
        target, name = self.target(column), f"column-{column.id}"
        heading = entries.get(name, target.usual_column)
        if heading and heading not in target.columns:
            reader.errors[name] = _("That assignment cannot be chosen now. Choose again.")
        elif heading in taken:
            reader.errors[name] = _("An earlier column goes to this assignment too.")
        else:
            try:
                out_of = target.out_of(
                    heading, entries.get(f"out_of-{column.id}", ""), column.possible
                )
            except Unreadable as cause:
                reader.errors[f"out_of-{column.id}"] = str(cause)
            else:
                shares = self._shares(column, with_zeros=reader.has("zeros"))
                yield FileColumn(heading or target.new_heading(taken), out_of, shares)

    def _shares(self, column: Column, with_zeros: bool) -> dict[str, Fraction]:
        """A place that nobody has claimed may get none. Nor does a score that is not final."""
        zeros = {it.id: Fraction() for it in self.roster.unclaimed} if with_zeros else {}
        return zeros | {
            entry.id: column.points[student.id] / column.possible
            for student in self.roster.students
            if (entry := self.roster.sure_entry_of.get(student.id))
            and student.id not in column.unmarked
        }

    @property
    def has_writing(self) -> bool:
        return any(page.written_parts for it in self.assignments for page in it.plan.scored_pages)

    def _has_work(self, student: Enrollment) -> bool:
        summaries = (self.summaries[each.id][student.id] for each in self.assignments)
        return any(each.points or each.awaits_mark for each in summaries)

    @cached_property
    def unplaced(self) -> list[Enrollment]:
        """Those whose work reaches no place. Any unclaimed one may be theirs, whatever its name."""
        sure = self.roster.sure_entry_of
        return [it for it in self.students if it.id not in sure and self._has_work(it)]

    @property
    def guests_stamp(self) -> str:
        """With it, the instructor says that just these students are not on the list.

        It is empty if one of them holds or claims a place, because that needs a decision.
        """
        on_list = {*self.roster.entry_of, *(claim.student.id for claim in self.roster.waiting)}
        ids = sorted(each.id for each in self.unplaced)
        return fingerprint(repr(ids)) if on_list.isdisjoint(ids) else ""

    def _may_give_zeros(self, guests: str | None) -> bool:
        return not self.unplaced or bool(guests and guests == self.guests_stamp)

"""What a class has written on one page, and its marks."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from app.courses.assignment import Assignment, Member
from app.courses.grading.rubric import Level
from app.courses.grading.times import in_short
from app.courses.grading.writing import NO_MARK, Mark, Writing
from app.i18n import _, ngettext, with_percent_sign
from app.learn.guide.conclusion import CONCLUSION_PARTS, Conclusion


class Written(NamedTuple):
    student: Member
    writing: Writing
    mark: Mark
    level: Level | None
    needs_marking: bool

    @property
    def has_changed(self) -> bool:
        return bool(self.level) and self.mark.text_id != self.writing.text_id


class WritingView:
    template: ClassVar[str] = "courses/grading/_writing.html"

    def __init__(
        self,
        assignment: Assignment,
        pages: Sequence[str],
        page: str,  # empty if the plan asks for no writing
        students: Sequence[Member],
        writings: Mapping[str, Writing],
        marks: Mapping[tuple[str, str], Mark],
    ) -> None:
        self.pages = [assignment.plan.page(id) for id in pages]
        self.page = assignment.plan.by_id.get(page)
        self.size = len(students)
        self._policy = policy = assignment.policy
        self.rubric = policy.rubric(page)
        self.points = policy.points.get(page) if policy.is_on else None
        is_conclusion = page == Conclusion.id
        self.examples = {it.question: it.example for it in CONCLUSION_PARTS if is_conclusion}
        self.written = []
        for student in students:
            if writing := writings.get(student.id):
                mark = marks.get((student.id, page), NO_MARK)
                level = policy.level(page, mark.value)
                needs_marking = policy.needs_marking(page, writing, mark, student.extension)
                self.written.append(Written(student, writing, mark, level, needs_marking))

    @property
    def left(self) -> int:
        return sum(each.needs_marking for each in self.written)

    def of_student(self, number: int) -> Written | None:
        return next((each for each in self.written if each.student.number == number), None)

    def next_to_mark(self, after: int = 0) -> Written | None:
        """It goes round to the start, for those that were skipped."""
        others = (it for it in self.written if it.needs_marking and it.student.number != after)
        return min(others, key=lambda it: it.student.number < after, default=None)

    def neighbour(self, number: int, step: int) -> Written | None:
        beyond = (it for it in self.written[::step] if (it.student.number - number) * step > 0)
        return next(beyond, None)

    def _percent_kept(self, written: Written) -> int:
        return self._policy.percent_at(written.writing.written_at, written.student.extension)

    def points_for(self, written: Written, level: Level) -> Fraction:
        return (self.points or Fraction()) * level.percent * self._percent_kept(written) / 10_000

    def lateness(self, written: Written) -> str:
        at, extension = written.writing.written_at, written.student.extension
        if written.writing.has_late_changes:
            return _("The student has changed this text since, too late for the changes to count.")
        if not self.points or not (days := self._policy.days_late(at, extension)):
            return ""
        return ngettext(
            "This text was last changed on %(time)s, which is %(num)s day late. "
            "It keeps %(percent)s of its points.",
            "This text was last changed on %(time)s, which is %(num)s days late. "
            "It keeps %(percent)s of its points.",
            days,
            time=in_short(at, self._policy.zone),
            percent=with_percent_sign(str(self._percent_kept(written))),
        )

"""What a merge would give, and what it must ask first."""

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from app.courses.assignment import Member
from app.courses.grading.rubric import Level
from app.courses.grading.scoring import TOTAL
from app.courses.grading.times import in_full
from app.courses.grading.writing import NO_MARK, Writing
from app.courses.roster.merging import FROM_WORK, CourseOutcome, Outcome
from app.display.points import write_points
from app.i18n import _, sentences


class PointsRow(NamedTuple):
    page: str
    name: str
    points: Sequence[Fraction]  # of the two students, and then after the merge
    are_set: Sequence[bool]  # by the instructor
    is_open: bool  # whether it waits for a reply

    @property
    def is_lower(self) -> bool:
        return self.points[-1] < max(self.points)


class KeptText(NamedTuple):
    page: str
    writing: Writing
    level: Level | None
    days_late: int
    is_marked_text: bool  # and not one that has taken its place


class AssignmentMerge:
    def __init__(self, outcome: Outcome) -> None:
        self.merge, self._after, self.title = outcome.merge, outcome.after, outcome.assignment.title
        self.kept, self.duplicate = (each.student for each in self.merge.both)
        self.names = outcome.assignment.pages_ever
        self.replies = {it.name: self.merge.reply(it) for it in self.merge.conflicts}
        self.note = self._after.override.note
        self._policy, self._scores = outcome.assignment.policy, outcome.scores
        self.has_scores = self._policy.is_on
        self.possible = self._scores[0].possible
        self._open = {it.page for it in self.merge.conflicts if not self.replies[it.name]}

    @property
    def rows(self) -> list[PointsRow]:
        """Those of the pages where anyone has points, and then the whole score."""
        rows = [
            PointsRow(
                (id := pages[0].page.id),
                self.names[id],
                [each.points for each in pages],
                [each.override is not None for each in pages],
                id in self._open,
            )
            for pages in zip(*(each.pages for each in self._scores), strict=True)
        ]
        total = PointsRow(
            TOTAL,
            _("The whole score"),
            [each.points for each in self._scores],
            [each.override is not None for each in self._scores],
            bool(self._open),
        )
        return [*(it for it in rows if any(it.points) or any(it.are_set)), total]

    def points_before(self, page: str) -> list[tuple[Member, Fraction]]:
        """Each student's points on the page, or in all. A page without points has none."""
        found = []
        for student, score in zip((self.kept, self.duplicate), self._scores, strict=False):
            points = {TOTAL: score.points} | {each.page.id: each.points for each in score.pages}
            found += [(student, points[page])] if page in points else []
        return found

    @property
    def texts(self) -> list[KeptText]:
        policy, extension, texts = self._policy, self.merge.extension, []
        for page, writing in self._after.writings.items():
            if page not in self._open:
                mark = self._after.marks.get(page, NO_MARK)
                level = policy.level(page, mark.value)
                days_late = policy.days_late(writing.written_at, extension)
                is_marked_text = mark.text_id == writing.text_id
                texts.append(KeptText(page, writing, level, days_late, is_marked_text))
        return texts

    @property
    def extension(self) -> str:
        return in_full(due, self._policy.zone) if (due := self.merge.extension) else ""

    @property
    def points(self) -> Fraction:
        return self._scores[-1].points


class MergeView:
    from_work: ClassVar[str] = FROM_WORK

    def __init__(self, outcome: CourseOutcome) -> None:
        self.kept, self.duplicate = outcome.kept, outcome.duplicate
        self.stamp, self.is_decided = outcome.stamp, outcome.is_decided
        self.parts = [AssignmentMerge(each) for each in outcome.outcomes]
        self.replies = {name: it for part in self.parts for name, it in part.replies.items()}

    @property
    def report(self) -> str:
        name, number = self.duplicate.name, self.duplicate.number
        parts = [
            _(
                "The work of %(name)s, number %(number)s, now belongs to this student.",
                name=name,
                number=number,
            )
        ]
        for part in (each for each in self.parts if each.has_scores):
            score = {"points": write_points(part.points), "possible": write_points(part.possible)}
            parts.append(
                _(
                    "Their score in %(title)s is %(points)s of %(possible)s.",
                    title=part.title,
                    **score,
                )
            )
        return sentences(*parts)

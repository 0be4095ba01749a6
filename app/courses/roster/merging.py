"""What counts when two students turn out to be one, and what only the instructor can decide."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.courses.assignment import Assignment, Member, ending_of
from app.courses.course import Enrollment
from app.courses.grading.rubric import Level
from app.courses.grading.scoring import TOTAL, Override, Score, StudentRecord, score
from app.courses.grading.settings import Adjustments
from app.courses.grading.writing import NO_MARK, Mark, Writing
from app.courses.plans.plan import Plan
from app.digests import fingerprint

FROM_WORK = "work"  # in place of a student's number, as a reply to a PointsConflict


def with_every_page(assignment: Assignment) -> Assignment:
    """A page that is dropped, or has no points, may count later."""
    plan = Plan(tuple(replace(page, dropped=False) for page in assignment.plan.pages_ever))
    points = {**plan.suggested_points, **assignment.policy.points}
    return replace(assignment, plan=plan, policy=replace(assignment.policy, points=points))


class PointsConflict(NamedTuple):
    """An override would take the place of points that the other student has."""

    page: str  # or TOTAL
    overrides: Mapping[Member, Fraction]
    ending: str  # of the assignment's id

    @property
    def name(self) -> str:
        return f"points-{self.page or 'total'}{self.ending}"

    @property
    def options(self) -> list[str]:
        return [*(str(student.number) for student in self.overrides), FROM_WORK]


class Text(NamedTuple):
    """One student's text, with its empty parts taken from the other's if that is no later."""

    student: Member
    writing: Writing
    takes_parts: bool
    level: Level | None
    days_late: int


class TextConflict(NamedTuple):
    page: str
    texts: Sequence[Text]
    ending: str

    @property
    def name(self) -> str:
        return f"text-{self.page}{self.ending}"

    @property
    def is_one_text(self) -> bool:
        return all(it.writing.parts == self.texts[0].writing.parts for it in self.texts)

    @property
    def options(self) -> list[str]:
        return [str(text.student.number) for text in self.texts]


@dataclass(frozen=True)
class Merge:
    """`assignment` has every page. A conflict that has no reply is settled by its first option."""

    assignment: Assignment
    kept: StudentRecord
    duplicate: StudentRecord
    replies: Mapping[str, str]

    @property
    def both(self) -> tuple[StudentRecord, StudentRecord]:
        return self.kept, self.duplicate

    @property
    def extension(self) -> float | None:
        return max(each.student.extension or 0 for each in self.both) or None

    @cached_property
    def scores(self) -> list[Score]:
        """Each student's own, as it is with the longer of their extensions."""
        plan, policy = self.assignment.plan, self.assignment.policy
        extended = (
            replace(it, student=it.student._replace(extension=self.extension)) for it in self.both
        )
        return [score(plan, policy, record) for record in extended]

    @cached_property
    def points_conflicts(self) -> dict[str, PointsConflict]:
        found = {}
        for page in (*self.assignment.pages_ever, TOTAL):
            overrides = self._overrides(page)
            if len(set(overrides.values())) > 1 or self._hides_points(page, overrides):
                found[page] = PointsConflict(page, overrides, ending_of(self.assignment.id))
        return found

    def _overrides(self, page: str) -> dict[Member, Fraction]:
        overridden = (each for each in self.both if page in each.override.points)
        return {each.student: each.override.points[page] for each in overridden}

    def _hides_points(self, page: str, overrides: Mapping[Member, Fraction]) -> bool:
        """A whole score that was set for one student says nothing about the other's work."""
        if len(overrides) != 1:
            return False
        other = self.scores[self.kept.student in overrides]
        if page == TOTAL:
            return other.is_given or other.awaits_mark
        [points] = overrides.values()
        pages = (it for it in other.pages if it.page.id == page)
        return any((it.possible if it.awaits_mark else it.points) > points for it in pages)

    @cached_property
    def _texts(self) -> dict[str, list[Text]]:
        """By page, with the earlier first."""
        pages = (
            id for id in self.assignment.pages_ever if any(id in it.writings for it in self.both)
        )
        return {
            id: sorted(self._texts_on(id), key=lambda it: it.writing.written_at) for id in pages
        }

    def _texts_on(self, page: str) -> Iterator[Text]:
        policy = self.assignment.policy
        for own, other in (self.both, self.both[::-1]):
            if not (writing := own.writings.get(page)):
                continue
            others = other.writings.get(page, writing)
            late, others_late = (
                policy.days_late(it.written_at, self.extension) for it in (writing, others)
            )
            if takes_parts := others_late <= late:
                parts = {
                    name: text if text.strip() else others.parts[name]
                    for name, text in writing.parts.items()
                }
                writing = writing._replace(parts=parts)
            level = policy.level(page, own.marks.get(page, NO_MARK).value)
            yield Text(own.student, writing, takes_parts, level, late)

    @cached_property
    def text_conflicts(self) -> dict[str, TextConflict]:
        return {
            page: TextConflict(page, [first, *later], ending_of(self.assignment.id))
            for page, (first, *later) in self._texts.items()
            if any(
                it.writing.parts != first.writing.parts
                or it.writing.has_late_changes
                or (it.level and first.level and it.level != first.level)
                for it in later
            )
        }

    @property
    def conflicts(self) -> list[TextConflict | PointsConflict]:
        return [*self.text_conflicts.values(), *self.points_conflicts.values()]

    def reply(self, conflict: TextConflict | PointsConflict) -> str:
        reply = self.replies.get(conflict.name, "")
        return reply if reply in conflict.options else ""

    @property
    def is_decided(self) -> bool:
        return all(map(self.reply, self.conflicts))

    def text(self, page: str) -> Text | None:
        """The one that stays, if either student has written on the page."""
        texts, conflict = self._texts.get(page, ()), self.text_conflicts.get(page)
        chosen = (it for it in texts if conflict and str(it.student.number) == self.reply(conflict))
        return next(chosen, texts[0] if texts else None)

    def mark(self, page: str, writing: Writing | None) -> Mark:
        """A text that was chosen keeps its own mark. Otherwise the better mark stays."""
        text, share_of = self.text(page), self.assignment.policy.share_of_mark
        marks = {each.student: each.marks.get(page, NO_MARK) for each in self.both}
        comment = _joined((each.comment for each in marks.values()), "\n\n")
        if page in self.text_conflicts and text and text.level:
            marks = {text.student: marks[text.student]}
        dated = [_dated_by(writing, each) for each in marks.values()]
        best = max(dated, key=lambda it: (share_of(page, it, self.extension), bool(it.value)))
        return best._replace(comment=comment)

    @property
    def adjustments(self) -> Adjustments:
        points = {**self.duplicate.override.points, **self.kept.override.points}
        for page, conflict in self.points_conflicts.items():
            if (reply := self.reply(conflict)) == FROM_WORK:
                del points[page]
            for student, chosen in conflict.overrides.items():
                if str(student.number) == reply:
                    points[page] = chosen
        note = _joined((each.override.note for each in self.both), " / ")
        return Adjustments(Override(points, note), self.extension)


def _dated_by(writing: Writing | None, mark: Mark) -> Mark:
    """The text that was marked on one device may have been written earlier on the other."""
    if writing and writing.text_id == mark.text_id:
        return mark._replace(written_at=min(mark.written_at, writing.written_at))
    return mark


def _joined(texts: Iterable[str], separator: str) -> str:
    return separator.join(dict.fromkeys(filter(None, texts)))


class Outcome(NamedTuple):
    """What a merge gives in one assignment, whose plan and points are as they really are."""

    assignment: Assignment
    merge: Merge
    after: StudentRecord

    @property
    def scores(self) -> list[Score]:
        """Those of the student who stays and of the other, and then the merged one."""
        plan, policy = self.assignment.plan, self.assignment.policy
        return [score(plan, policy, each) for each in (*self.merge.both, self.after)]

    @property
    def stamp(self) -> str:
        """It changes if the instructor would be shown or asked anything else."""
        points = [(it.points, [page.points for page in it.pages]) for it in self.scores]
        merge, after = self.merge, self.after
        asked = [(each.name, merge.reply(each)) for each in merge.conflicts]
        texts = [[it.parts for it in each.writings.values()] for each in (*merge.both, after)]
        return fingerprint(repr((points, asked, texts, merge.adjustments, after.marks)))


class CourseOutcome(NamedTuple):
    """What a merge gives, or would give, in each assignment in which the duplicate has anything."""

    kept: Enrollment
    duplicate: Enrollment
    outcomes: Sequence[Outcome]

    @property
    def is_decided(self) -> bool:
        return all(each.merge.is_decided for each in self.outcomes)

    @property
    def stamp(self) -> str:
        return fingerprint(repr([(each.assignment.id, each.stamp) for each in self.outcomes]))

"""The learning report's page, and one student's answers as evidence."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from app.courses.assignment import Assignment, Kind, member_id
from app.courses.course import Enrollment
from app.courses.grading.times import day_of
from app.courses.learning.checks import IdeaChange
from app.courses.learning.mistakes import FirstTries, Repeated, in_words, repeated_mistakes
from app.courses.learning.report import Report, Suggestion
from app.engine.grading import Verdict
from app.engine.idea import Idea
from app.engine.problem_id import describe_problem
from app.engine.record import Entry
from app.learn.ideas.pages import AFTER, BEFORE
from app.learn.practice.rules import page_of

STUDENTS_SHOWN = 10  # in each list, until all are asked for
SHADES = 5


class IdeaRow(NamedTuple):
    idea: Idea
    change: IdeaChange | None
    to_suggest: int
    suggestion: Suggestion | None


class Cell(NamedTuple):
    share: Fraction
    asked: int

    @property
    def shade(self) -> int:
        return min(int(self.share * SHADES), SHADES - 1)


class LearningView:
    in_words = staticmethod(in_words)

    def __init__(self, report: Report, zone: str, shows_all: bool) -> None:
        self.report, self.comparison, self._zone = report, report.comparison, zone
        self.titles = {each.id: each.title for each in report.assignments}
        self.rows = [
            IdeaRow(
                it, self.comparison.of(it), len(report.to_suggest(it)), report.suggestions.get(it)
            )
            for it in Idea
        ]
        limit = None if shows_all else STUDENTS_SHOWN
        self.repeaters, self.absent = report.repeaters[:limit], report.absent[:limit]
        self.is_cut_short = (self.repeaters, self.absent) != (report.repeaters, report.absent)
        self.still_repeating = sum(not each.mistakes[0].is_overcome for each in report.repeaters)
        pages = {page for each in report.assignments for page in each.pages}
        self.has_checks = {BEFORE, AFTER} <= pages

    @property
    def hardest(self) -> Idea | None:
        """The idea whose commonest mistake is the commonest of all."""
        counts = {
            it.idea: it.change.mistake[1] for it in self.rows if it.change and it.change.mistake
        }
        return max(counts, key=counts.__getitem__, default=None)

    @property
    def weeks(self) -> list[Assignment]:
        """The assignments that have asked about any idea."""
        scheduled = (each for each in self.report.assignments if each.kind != Kind.PRACTICE)
        return [each for each in scheduled if any(self.cell(idea, each) for idea in Idea)]

    def cell(self, idea: Idea, assignment: Assignment) -> Cell | None:
        found = self.report.first_tries.share_right(idea, assignment.id)
        return Cell._make(found) if found else None

    def day(self, at: float) -> str:
        return day_of(at, self._zone)


class Evidence(NamedTuple):
    assignment: Assignment
    page: str  # an id
    day: str
    context: str
    prompt: str
    given: str
    right: str  # empty if the student no longer has these numbers
    verdict: str
    has_mistake: bool


class StudentMistakes:
    """Each repeated mistake with its answers, and any right first tries at its idea since then."""

    in_words = staticmethod(in_words)

    def __init__(
        self,
        student: Enrollment,
        assignments: Sequence[Assignment],
        answers: Mapping[str, Sequence[Entry]],
        first_tries: FirstTries,
    ) -> None:
        self.student, self._assignments, self._answers = student, assignments, answers
        made = {
            id: [(student.id, it.mistakes, it.idea, it.at) for it in each]
            for id, each in answers.items()
        }
        self.repeated = first_tries.ranked(student.id, repeated_mistakes(made).get(student.id, ()))

    def evidence(self, repeated: Repeated) -> list[Evidence]:
        found = [
            (entry, assignment)
            for assignment in self._assignments
            for entry in self._answers[assignment.id]
            if repeated.mistake in entry.mistake_ids
            or (
                entry.verdict == Verdict.CORRECT
                and entry.idea == repeated.idea
                and entry.at > repeated.last_at
            )
        ]
        return [self._shown(*each, repeated) for each in sorted(found, key=lambda each: each[0].at)]

    def _shown(self, entry: Entry, assignment: Assignment, repeated: Repeated) -> Evidence:
        activity = assignment.activity(entry.activity, member_id(self.student.id, assignment.id))
        asked = activity.room_questions.get(entry.question)
        question = asked.question if asked else None
        is_same = bool(question and question.problem_id == entry.problem)
        return Evidence(
            assignment,
            page_of(entry.activity),
            day_of(entry.at, assignment.course.zone),
            asked.context
            if asked and is_same and asked.context
            else describe_problem(entry.problem),
            asked.prompt if asked else entry.question,
            asked.wording(entry.typed) if asked else entry.typed,
            asked.solution if asked and is_same else "",
            entry.verdict,
            repeated.mistake in entry.mistake_ids,
        )

"""The learning report's page, and one student's answers as evidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.courses.assignment import Assignment, member_id, on_schedule
from app.courses.course import Enrollment
from app.courses.grading.times import day_of
from app.courses.learning.checks import RIGHT, IdeaChange
from app.courses.learning.mistakes import Repeated, in_words
from app.courses.learning.report import Report, Suggestion
from app.display.numbers import fixed
from app.engine.grading import Verdict
from app.engine.idea import Idea
from app.engine.problem_id import describe_problem
from app.engine.record import Entry
from app.i18n import _
from app.learn.ideas.pages import AFTER, BEFORE, check_page
from app.learn.ideas.problems import UNKNOWN
from app.learn.practice.rules import page_of
from app.parsing.words import sorting_key

TO_TEACH_AGAIN = 2  # ideas, at most
STUDENTS_SHOWN = 8  # in each list, until all are asked for
SHADES = 5


class IdeaRow(NamedTuple):
    idea: Idea
    change: IdeaChange | None
    to_suggest: int
    suggestion: Suggestion | None
    was_asked: bool  # whether anyone has answered a question on it


def _row(report: Report, idea: Idea) -> IdeaRow:
    change, to_suggest = report.comparison.of(idea), report.to_suggest(idea)
    was_asked = report.first_tries.was_asked(idea)
    return IdeaRow(idea, change, len(to_suggest), report.suggestions.get(idea), was_asked)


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
        self.rows = [_row(report, idea) for idea in Idea]
        limit = None if shows_all else STUDENTS_SHOWN
        self.repeaters, self.absent = report.repeaters[:limit], report.absent[:limit]
        self.is_cut_short = (self.repeaters, self.absent) != (report.repeaters, report.absent)
        self.still_repeating = sum(not each.mistakes[0].is_overcome for each in report.repeaters)
        pages = {page for each in report.assignments for page in each.pages}
        self.has_checks = {BEFORE, AFTER} <= pages

    @property
    def mean_ideas(self) -> list[str]:
        """How many ideas a student had right, in each check that is compared."""
        changes = [row.change for row in self.rows if row.change]
        shares = ([it.before for it in changes], [it.after for it in changes])
        return [fixed(float(sum(filter(None, it))), 1) for it in shares if it[0] is not None]

    @cached_property
    def hardest(self) -> list[Idea]:
        """The ideas that the fewest had right, of those that anyone missed. A tie is not broken."""
        shares = {row.idea: row.change.latest for row in self.rows if row.change}
        ideas = sorted(shares, key=shares.__getitem__)
        easier = min((shares[idea] for idea in ideas[TO_TEACH_AGAIN:]), default=1)
        return [idea for idea in ideas if shares[idea] < easier]

    @property
    def weeks(self) -> list[Assignment]:
        """The assignments that have asked about any idea."""
        scheduled = on_schedule(self.report.assignments)
        return [each for each in scheduled if any(self.cell(idea, each) for idea in Idea)]

    def cell(self, idea: Idea, assignment: Assignment) -> Cell | None:
        found = self.report.first_tries.share_right(idea, assignment.id)
        return Cell._make(found) if found else None

    def day(self, at: float) -> str:
        return day_of(at, self._zone)


# The page of the guide that teaches each idea.
_TAUGHT_ON = dict.fromkeys((Idea.POSITIVE_RESULT, Idea.POSITIVE_SHARE, Idea.OLD_FORECAST), "1") | {
    Idea.BLIND_TEST: "3",
    Idea.IMPOSSIBLE_COUNT: "4",
    Idea.WEAK_TEST: "wrap-up",
    Idea.FIT: "wrap-up",
}


class IdeaView:
    """One idea: its questions, who gave which kind of answer, and who would get practice."""

    def __init__(self, report: Report, idea: Idea) -> None:
        self.report, self.comparison = report, report.comparison
        self.row, self.taught_on = _row(report, idea), _TAUGHT_ON[idea]
        page = AFTER if self.row.change and self.row.change.after is not None else BEFORE
        self.questions = [it for it in check_page(page, "").fixed_questions if it.idea == idea]
        self._students = sorted(report.students, key=lambda each: sorting_key(each.name))
        to_suggest = report.to_suggest(idea)
        self.to_suggest = [each for each in self._students if each.id in to_suggest]

    @property
    def groups(self) -> list[tuple[str, list[Enrollment]]]:
        """Those who missed it, by what they did. The largest group comes first."""
        results, found = self.comparison.latest_results(self.row.idea), defaultdict(list)
        for student in self._students:
            if (result := results.get(student.id)) and result.outcome != RIGHT:
                other = _("Did not know") if result.outcome == UNKNOWN else _("Gave another answer")
                for words in sorted(map(in_words, result.mistakes)) or [other]:
                    found[words].append(student)
        return sorted(found.items(), key=lambda group: -len(group[1]))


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
        self, report: Report, student: Enrollment, answers: Mapping[str, Sequence[Entry]]
    ) -> None:
        self.student, self._assignments = student, report.assignments
        self.repeated, self._answers = report.repeated.get(self.student.id, ()), answers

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
        is_same = bool(asked and (not question or question.problem_id in ("", entry.problem)))
        return Evidence(
            assignment,
            page_of(entry.activity),
            day_of(entry.at, assignment.course.zone),
            asked.context
            if asked and is_same and asked.context
            else describe_problem(entry.problem),
            asked.prompt if asked else entry.question,
            asked.wording(entry.typed) if asked and is_same else entry.typed,
            asked.solution if asked and is_same else "",
            entry.verdict,
            repeated.mistake in entry.mistake_ids,
        )

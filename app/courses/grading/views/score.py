"""One student's assignment: their score, what is left, and when it is due."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from app.courses.assignment import Participation
from app.courses.grading import rules
from app.courses.grading.rubric import Level
from app.courses.grading.scoring import PageScore, Score, StudentRecord, score
from app.courses.grading.times import in_full, in_short, time_left
from app.courses.grading.writing import NO_MARK
from app.i18n import _, with_percent_sign


class PageLine(NamedTuple):
    score: PageScore
    reasons: Sequence[str]
    comment: str
    can_open: bool

    @property
    def verdict(self) -> str:
        """A tick means that nothing is left to do, to wait for, or to improve."""
        level = self.score.level
        if self.score.awaits_mark:
            return "waiting"
        if level and level.percent < 100:
            return "close" if level.percent else "wrong"
        return "empty" if self.score.left else "correct"


class Feedback(NamedTuple):
    """What a marker made of a student's writing."""

    level: Level | None
    comment: str


class Deadline:
    """An assignment's times, as they are for one student now."""

    def __init__(self, participation: Participation, now: float) -> None:
        self.participation, self.now = participation, now
        self.assignment, self.student = participation
        self.policy = self.assignment.policy
        self._due = self.policy.due_with(self.student.extension)

    @property
    def due(self) -> str:
        return in_full(self._due, self.policy.zone) if self._due else ""

    @property
    def due_in_short(self) -> str:
        return in_short(self._due, self.policy.zone) if self._due else ""

    @property
    def has_extension(self) -> bool:
        return self._due != self.policy.due

    @property
    def is_past_due(self) -> bool:
        return bool(self.policy.days_late(self.now, self.student.extension))

    @property
    def time_left(self) -> str:
        return time_left(self._due - self.now) if self._due and not self.is_past_due else ""

    @property
    def late_warning(self) -> str:
        """What work would earn if it were done now. Empty while it would lose nothing."""
        if (percent := self._percent_now) == 100:
            return ""
        if not percent:
            return _("Late work earns nothing.")
        return _("Late work now earns %(percent)s.", percent=with_percent_sign(str(percent)))

    @property
    def late_writing_warning(self) -> str:
        if (percent := self._percent_now) == 100:
            return ""
        if not percent:
            return _(
                "What you write now earns nothing. Your earlier text is the one that is marked."
            )
        return _(
            "If you write anything now, the whole text can earn only %(percent)s.",
            percent=with_percent_sign(str(percent)),
        )

    @property
    def _percent_now(self) -> int:
        return self.policy.percent_at(self.now, self.student.extension)


class ScoreView(Deadline):
    def __init__(self, participation: Participation, record: StudentRecord, now: float) -> None:
        super().__init__(participation, now)
        self.record = record
        self.score: Score = score(self.assignment.plan, self.policy, record)

    @cached_property
    def lines(self) -> list[PageLine]:
        return [
            PageLine(
                each,
                list(rules.reasons(each)),
                self.record.marks.get(each.page.id, NO_MARK).comment,
                self.participation.can_see(each.page.id),
            )
            for each in self.score.pages
        ]

    @cached_property
    def marked_page(self) -> str:
        """The first that has a mark or a comment."""
        return next((it.score.page.id for it in self.lines if it.score.level or it.comment), "")

    @property
    def next_page(self) -> PageScore | None:
        return next((it.score for it in self.lines if it.score.left and it.can_open), None)

    @property
    def rules(self) -> list[str]:
        return list(rules.rules(self.assignment.plan, self.policy))

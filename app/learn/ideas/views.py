"""The sheets of a check, and of practice on one idea."""

from functools import cached_property
from typing import NamedTuple

from app.engine.grading import Verdict
from app.engine.question import Check, ChoiceQuestion
from app.engine.snapshot import AuditState
from app.learn.ideas.pages import MERGED, CheckPage, IdeaPractice
from app.learn.ideas.problems import UNKNOWN
from app.web.activity.questions import QuestionView
from app.web.activity.sheet import Sheet, shows


class Reviewed(NamedTuple):
    question: ChoiceQuestion
    given: str
    verdict: Verdict


@shows(CheckPage)
class CheckSheet(Sheet[None]):
    """Nothing in it depends on a verdict until the check has closed for everyone."""

    whole_template = "learn/ideas/check.html"
    reset_label = ""
    is_alike_for_all = False
    activity: CheckPage

    @property
    def is_closed(self) -> bool:
        return bool(self.context.pacing.over)

    @property
    def shows_answers(self) -> bool:
        return self.is_closed and not self.context.pacing.keeps_answers_secret

    @cached_property
    def _left(self) -> list[str]:
        return [
            it for it in self.activity.names if not self.activity.given(self.snapshot.state, it)
        ]

    @property
    def asking(self) -> QuestionView | None:
        if self.is_closed or not self._left:
            return None
        name = self._left[0]
        question, draft = self.activity.question_named(name), self.snapshot.state.text[name]
        return QuestionView(question, draft, Check(name, Verdict.EMPTY))

    @property
    def number(self) -> int:
        return self.activity.names.index(self._left[0]) + 1

    @property
    def view_id(self) -> str:
        return "closed" if self.is_closed else next(iter(self._left), "finished")

    @property
    def review(self) -> list[Reviewed]:
        """A question that was not answered stays hidden, because the check may open again."""
        state, checks = self.snapshot.state, self.snapshot.checks
        given = ((it, self.activity.given(state, it.name)) for it in self.activity.fixed_questions)
        return [
            Reviewed(
                it,
                it.text_of(answer),
                Verdict.EMPTY if answer == UNKNOWN else checks[it.name].verdict,
            )
            for it, answer in given
            if answer not in ("", MERGED) and self.shows_answers
        ]

    @property
    def merged(self) -> int:
        state = self.snapshot.state
        return sum(self.activity.given(state, it) == MERGED for it in self.activity.names)

    @property
    def right(self) -> int:
        return sum(each.verdict is Verdict.CORRECT for each in self.review)

    def _judged_state(self) -> AuditState:
        return AuditState.of(self.snapshot.complete, ())


@shows(IdeaPractice)
class IdeaPracticeSheet(Sheet[None]):
    whole_template = "learn/ideas/practice.html"
    reset_label = ""
    is_alike_for_all = False
    unknown = UNKNOWN

    def _judged_state(self) -> AuditState:
        answered = (each for each in self.snapshot.checks.values() if each.answer != UNKNOWN)
        return AuditState.of(self.snapshot.complete, answered)

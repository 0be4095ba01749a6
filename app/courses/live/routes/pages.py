"""An assignment's pages in order, as one member has them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial

from app.courses.assignment import Assignment, Participation
from app.courses.live.queries.work import ClassLearner
from app.courses.reports import queries as results
from app.learn.practice.rules import PRACTICE, PROBLEMS_TO_SOLVE, is_problem_id
from app.learn.teachable import AnyTeachable
from app.web.activity.sequence import PageSequence
from app.web.context import db


@dataclass(frozen=True, kw_only=True)
class ClassPages(PageSequence[AnyTeachable]):
    assignment: Assignment

    @classmethod
    def of(cls, participation: Participation, root_url: str, held_to: str = "") -> "ClassPages":
        assignment, learner = participation.assignment, ClassLearner.of(participation)
        activity = partial(assignment.activity, learner=learner.id)
        return cls(learner, assignment.pages, activity, root_url, held_to, assignment=assignment)

    def last_votes(self) -> Mapping[str, str]:
        return results.last_votes(db(), self.assignment, self.learner.id)

    def credited(self) -> Collection[str]:
        credited = {*super().credited(), *self.last_votes()}
        has_practised = sum(map(is_problem_id, credited)) >= PROBLEMS_TO_SOLVE
        return credited | {PRACTICE} if has_practised else credited

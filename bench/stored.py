"""Fill a database with a class that has been at work."""

from collections.abc import Sequence

from app.core.mixture import solve
from app.courses.assignment import Kind
from app.courses.codes import RESUME_LENGTH, new_code
from app.courses.grading.policy import GradingPolicy
from app.courses.live.queries.work import ClassLearner
from app.courses.plans.ready import READY_PLANS, WHOLE_GUIDE
from app.courses.queries import assignments, members
from app.courses.roster.queries import enrollments
from app.courses.routes.staff_keys import new_key
from app.courses.schedule import queries as schedule
from app.courses.schedule.new import NewAssignment, NewCourse
from app.db.database import Database
from app.engine.activity import AnyActivity
from app.engine.edit import Edit
from app.learn.guide.steps import STEPS
from app.learn.practice.rules import PRACTICE, practice_problem
from app.web.activity import queries as workspaces

USUAL_ATTEMPTS = 4  # by each student on each step


class StoredClass:
    """By default it is homework with practice, which is the kind that reads the most."""

    def __init__(
        self, db: Database, size: int, attempts: int = USUAL_ATTEMPTS, is_homework: bool = True
    ) -> None:
        self.db, self.key, self._edits = db, new_key(), 0
        plan = READY_PLANS[WHOLE_GUIDE].plan.with_page(PRACTICE)
        homework = GradingPolicy(is_on=is_homework, points=plan.suggested_points)
        kind = Kind.HOMEWORK if is_homework else Kind.LECTURE
        first = NewAssignment("Stored", kind, plan, homework).opened()
        course = schedule.create(db, NewCourse("Stored", [first]), schedule.Owner(self.key))
        [self.assignment] = assignments.of_course(db, course.id)
        self.codes = [new_code(RESUME_LENGTH) for _ in range(size)]
        self.learners = [self._enroll(code) for code in self.codes]
        for learner in self.learners:
            for step in STEPS:
                self.edit(learner, step, [f"t={n}/{attempts * 2}" for n in range(attempts)])

    def _enroll(self, code: str) -> ClassLearner:
        enrollments.enroll(self.db, self.assignment.id, "", code)
        return ClassLearner.of(members.with_code(self.db, code, "").participation)

    def edit(self, learner: ClassLearner, activity: AnyActivity, changes: Sequence[str]) -> None:
        edits = []
        for change in changes:
            self._edits += 1
            edits.append(Edit("b", self._edits, 0, *change.split("=", 1)))
        assert not workspaces.submit(self.db, learner, activity, edits).refusals

    def practise(self, learner: ClassLearner, problems: int) -> None:
        for seed in range(1, problems + 1):
            problem = practice_problem(seed)
            solution = solve(problem.story.problem)
            answers = [f"class={solution.kind}", f"t={solution.t}"]
            self.edit(learner, problem, [*answers, f"posterior={solution.posterior}", "check="])

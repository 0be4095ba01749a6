"""The printed worksheet, and its answer key. The worksheet's view holds no answers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from app.classes import plan
from app.classes.classroom import Classroom
from app.core.mixture import HALF, Answer, Problem, solve
from app.engine.activity import AnyActivity
from app.engine.question import ChoiceQuestion, Question
from app.views.render.board_picture import ROWS, in_tickets
from app.workshop.audit import describe
from app.workshop.derivation import Line, derive
from app.workshop.exercise import Exercise
from app.workshop.guide import CONCLUSION_PARTS, Conclusion
from app.workshop.steps import Step


class PaperProblem(NamedTuple):
    givens: str
    r: Fraction
    blanks: dict[str, Answer | None]
    caption: str
    rows: dict[str, list[str]]  # tickets by state
    derivation: list[Line]


class PaperQuestion(NamedTuple):
    prompt: str
    options: list[str]  # to tick
    solution: str


class PaperPage(NamedTuple):
    name: str
    title: str
    problem: PaperProblem | None
    questions: list[PaperQuestion]
    instruction: str  # for the written parts
    written_parts: dict[str, str]


def _blank_problem(problem: Problem) -> PaperProblem:
    blanks = dict.fromkeys(("How many mixtures fit?", "t", "P(S|+)"))
    rows = {state: ["", ""] for state in ROWS}
    return PaperProblem(describe(problem), problem.r, blanks, "", rows, [])


def _solved_problem(problem: Problem) -> PaperProblem:
    blank, solution = _blank_problem(problem), solve(problem)
    answers = (solution.kind, solution.t, solution.posterior)
    solved = blank._replace(
        blanks=dict(zip(blank.blanks, answers, strict=True)), derivation=derive(problem)[1:]
    )
    if solution.residual:
        return solved._replace(caption="No table fits")
    t, caption = (solution.t, "") if isinstance(solution.t, Fraction) else (HALF, "One of many")
    table = problem.channel.table(t)
    rows = {
        state: [in_tickets(table.total((cell,))) for cell in cells] for state, cells in ROWS.items()
    }
    return solved._replace(caption=caption, rows=rows)


@dataclass(frozen=True)
class PaperView:
    classroom: Classroom
    is_key: bool

    @property
    def title(self) -> str:
        return "Answer key" if self.is_key else "Worksheet"

    @property
    def pages(self) -> list[PaperPage]:
        activities = map(self.classroom.activity, plan.same_for_all(self.classroom.assigned))
        return [self._page(activity) for activity in activities if activity.takes_answers]

    def _page(self, activity: AnyActivity) -> PaperPage:
        problem = None
        if isinstance(activity, Step | Exercise):
            problem = (_solved_problem if self.is_key else _blank_problem)(activity.problem)
        parts = CONCLUSION_PARTS if isinstance(activity, Conclusion) else ()
        return PaperPage(
            self.classroom.pages[activity.id],
            activity.title,
            problem,
            [self._question(question) for question in activity.fixed_questions],
            activity.instruction,
            {part.title: part.example if self.is_key else part.prompt for part in parts},
        )

    def _question(self, question: Question) -> PaperQuestion:
        if self.is_key:
            return PaperQuestion(question.prompt, [], question.solution)
        options = question.options if isinstance(question, ChoiceQuestion) else ()
        return PaperQuestion(question.prompt, [option.text for option in options], "")

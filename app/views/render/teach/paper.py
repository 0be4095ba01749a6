"""The printed worksheet, and its answer key. The worksheet's view holds no answers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from app.classes.plans.pages import Page
from app.classes.plans.plan import Plan
from app.classes.questions import RoomQuestion, room_questions
from app.core.mixture import HALF, Answer, solve
from app.labs import LABS
from app.views.render.pictures.tickets import ROWS, state_label
from app.views.render.teach.versions import Version, version_of
from app.workshop.audit import questions
from app.workshop.authored.question import OwnQuestion
from app.workshop.authored.scenario import OwnScenario, ScenarioPage, accuracy
from app.workshop.board import BoardActivity
from app.workshop.derivation import Line, derive
from app.workshop.fields import ANSWERS
from app.workshop.guide.conclusion import CONCLUSION_PARTS, Conclusion
from app.workshop.story import Story

_BOARD_ANSWERS = {field.name for field in ANSWERS}


class PaperProblem(NamedTuple):
    givens: str
    story: Story
    blanks: dict[str, Answer | None]
    caption: str
    rows: dict[str, list[str]]  # counts by state
    derivation: list[Line]
    accuracy: str = ""


class PaperQuestion(NamedTuple):
    context: str
    prompt: str
    options: list[str]  # to tick
    solution: str
    is_written: bool


class PaperPage(NamedTuple):
    name: str
    title: str
    story: str  # an instructor's own
    note: str
    predictions: list[PaperQuestion]  # they come before the problem that settles them
    problem: PaperProblem | None
    questions: list[PaperQuestion]
    instruction: str  # for the written parts
    written_parts: dict[str, str]
    versions: list[Version]  # on the key of a scenario that varies


def _blank_problem(story: Story) -> PaperProblem:
    kind, t, posterior = (each.prompt for each in questions(story))
    blanks = dict.fromkeys((kind, f"{t} t =", f"{posterior} P(S|+) ="))
    rows = {state_label(story, state, with_symbol=True): ["", ""] for state in ROWS}
    givens = story.say("a = {a}, b = {b}, r = {r}", r=story.notation.write(story.problem.r))
    return PaperProblem(givens, story, blanks, "", rows, [])


def _solved_problem(story: Story) -> PaperProblem:
    blank, solution = _blank_problem(story), solve(story.problem)
    answers = (solution.kind, solution.t, solution.posterior)
    solved = blank._replace(
        blanks=dict(zip(blank.blanks, answers, strict=True)), derivation=derive(story)[1:]
    )
    if solution.residual:
        return solved._replace(caption="No table fits")
    t, caption = (solution.t, "") if isinstance(solution.t, Fraction) else (HALF, "One of many")
    table = story.problem.channel.table(t)
    counts = ([story.count_in(table, (cell,)) for cell in cells] for cells in ROWS.values())
    return solved._replace(caption=caption, rows=dict(zip(blank.rows, counts, strict=True)))


@dataclass(frozen=True)
class PaperView:
    plan: Plan
    is_key: bool

    @property
    def title(self) -> str:
        return "Answer key" if self.is_key else "Worksheet"

    @property
    def pages(self) -> list[PaperPage]:
        return [self._page(page) for page in self.plan.pages if _can_be_printed(page)]

    @property
    def left_out(self) -> list[str]:
        pages = (page for page in self.plan.pages if page.activity().takes_answers)
        return [page.name for page in pages if not _can_be_printed(page)]

    def _page(self, page: Page) -> PaperPage:
        activity, problem = page.activity(), None
        asked = list(room_questions(activity).values())
        if isinstance(activity, BoardActivity):
            problem = (_solved_problem if self.is_key else _blank_problem)(activity.story)
            if isinstance(activity, ScenarioPage):
                problem = problem._replace(accuracy=accuracy(activity.story))
            # The problem asks the first three, and a quick guess at it is of no use on paper.
            asked = [it for it in asked if it.name not in _BOARD_ANSWERS and not it.opens_its_page]
        own = page.content if isinstance(page.content, OwnScenario) else None
        parts = CONCLUSION_PARTS if isinstance(activity, Conclusion) else ()
        return PaperPage(
            page.name,
            "" if isinstance(page.content, OwnQuestion) else page.title,
            own.story if own else "",
            "On screen, each student has other numbers." if page.differs_by_student else "",
            [self._question(each) for each in asked if each.is_prediction],
            problem,
            [self._question(each) for each in asked if not each.is_prediction],
            activity.instruction,
            {part.title: part.example if self.is_key else part.prompt for part in parts},
            [version_of(each) for each in own.versions]
            if own and self.is_key and own.numbers.varies
            else [],
        )

    def _question(self, asked: RoomQuestion) -> PaperQuestion:
        lead = "The answer:" if asked.has_answer else "There is no set answer."
        return PaperQuestion(
            asked.context,
            asked.prompt,
            list(asked.options.values()),
            f"{lead} {asked.solution}" if self.is_key else "",
            is_written=asked.question is None,
        )


def _can_be_printed(page: Page) -> bool:
    """A scenario that varies is printed with the numbers that the projector shows."""
    is_personal = page.differs_by_student and not isinstance(page.content, OwnScenario)
    return page.activity().takes_answers and not is_personal and page.id not in LABS

"""A page as it is printed on the worksheet, which holds no answers, or on the key."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import HALF, Answer, solve
from app.i18n import _, pgettext, sentences
from app.learn.board.audit import questions
from app.learn.board.derivation import Line, derive
from app.learn.board.fields import ANSWERS
from app.learn.board.pictures.tickets import ROWS, state_label
from app.learn.story import Story
from app.learn.teachable import AnyTeachable, RoomQuestion

_BOARD_ANSWERS = {field.name for field in ANSWERS}


class PaperProblem(NamedTuple):
    givens: str
    story: Story
    blanks: dict[str, Answer | None]
    caption: str
    rows: dict[str, list[str]]  # counts by state
    derivation: list[Line]


class PaperQuestion(NamedTuple):
    context: str
    prompt: str
    options: list[str]  # to tick
    solution: str
    is_written: bool


class PaperPage(NamedTuple):
    name: str
    title: str
    predictions: list[PaperQuestion]  # they come before the problem that settles them
    problem: PaperProblem | None
    questions: list[PaperQuestion]
    instruction: str  # for the written parts
    # The rest is for the kind of page to fill in.
    story: str = ""
    accuracy: str = ""
    note: str = ""
    written_parts: Mapping[str, str] = {}
    versions: Sequence[Mapping[str, str]] = ()


def _blank_problem(story: Story) -> PaperProblem:
    kind, t, posterior = (each.prompt for each in questions(story))
    blanks = dict.fromkeys((kind, f"{t} t =", f"{posterior} P(S|+) ="))
    rows = {state_label(story, state, with_symbol=True): ["", ""] for state in ROWS}
    a, b, r = map(story.notation.write, (*story.problem.channel, story.problem.r))
    # Translators: If your decimals have commas, put semicolons between these.
    givens = _("a = %(a)s, b = %(b)s, r = %(r)s", a=a, b=b, r=r)
    return PaperProblem(givens, story, blanks, "", rows, [])


def _solved_problem(story: Story) -> PaperProblem:
    blank, solution = _blank_problem(story), solve(story.problem)
    answers = (solution.kind, solution.t, solution.posterior)
    solved = blank._replace(
        blanks=dict(zip(blank.blanks, answers, strict=True)), derivation=derive(story)[1:]
    )
    if solution.residual:
        return solved._replace(caption=_("No table fits"))
    t, caption = (
        (solution.t, "")
        if isinstance(solution.t, Fraction)
        else (HALF, pgettext("tables", "One of many"))
    )
    table = story.problem.channel.table(t)
    counts = ([story.count_in(table, (cell,)) for cell in cells] for cells in ROWS.values())
    return solved._replace(caption=caption, rows=dict(zip(blank.rows, counts, strict=True)))


def _question(asked: RoomQuestion, is_key: bool) -> PaperQuestion:
    if asked.has_answer:
        solution = _("The answer: %(answer)s", answer=asked.solution)
    else:
        solution = sentences(_("There is no set answer."), asked.solution)
    return PaperQuestion(
        asked.context,
        asked.prompt,
        list(asked.options.values()),
        solution if is_key else "",
        is_written=asked.question is None,
    )


def printed(activity: AnyTeachable, name: str, title: str, is_key: bool) -> PaperPage:
    asked, problem = list(activity.room_questions.values()), None
    if story := activity.set_problem:
        problem = _solved_problem(story) if is_key else _blank_problem(story)
        # The problem asks the first three, and a quick guess at it is of no use on paper.
        asked = [it for it in asked if it.name not in _BOARD_ANSWERS and not it.opens_its_page]
    predictions = [_question(each, is_key) for each in asked if each.is_prediction]
    others = [_question(each, is_key) for each in asked if not each.is_prediction]
    return PaperPage(name, title, predictions, problem, others, activity.instruction)

"""The lesson's examples and check questions. Its prose is in templates/lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from app.core.mixture import HALF, PRESETS, Channel, Problem
from app.engine.activity import Activity, State, Task
from app.engine.question import Check, Choice, Mistake, Option, Question, Typed, WrongRule
from app.workshop import audit
from app.workshop import panels as explore
from app.workshop.board import WORKED_EXAMPLE
from app.workshop.guide import INTERVAL, INVARIANCE, NUDGE, sensitivity_question
from app.workshop.mistakes import A_FOR_POSTERIOR, R_FOR_T
from app.workshop.steps import BLIND, MISSED, REVERSED, SILENT

# No two wrong rules agree here, as they do in the worked example.
FRESH = Problem(Channel(Fraction(3, 4), HALF), Fraction(19, 32))
TOO_HIGH = Problem(PRESETS["separated"], Fraction(7, 8))
ONE_BRANCH = Mistake(
    "one branch only", "the S branch alone", "N reports + as well. Add its branch."
)


def _branches() -> Typed:
    channel, t = PRESETS["separated"], Fraction(3, 4)
    table = channel.table(t)
    return Typed(
        "branches",
        f"With a = {channel.a}, b = {channel.b} and t = {t}, what share of reports is +?",
        table.positive,
        "r",
        hint="Multiply along each branch that ends in +, then add the two.",
        why=f"S gives {table.s_pos} and N gives {table.n_pos}.",
        rules=[WrongRule(ONE_BRANCH, table.s_pos)],
    )


def _ask(name: str, problem: Problem, answer: str, wording: str) -> Typed:
    """One of the audit's own questions, so that it recognises the same mistakes."""
    question = next(q for q in audit.questions(problem) if q.name == answer)
    return replace(question, name=name, prompt=f"With {problem}, {wording}")


QUESTIONS: Sequence[Question] = (
    _branches(),
    Choice(
        "which",
        "One part has just been flagged. Which number says how likely it is to be scratched?",
        "posterior",
        (
            Option("a", "a = P(+|S)", mistake=A_FOR_POSTERIOR),
            Option(
                "t", "t = P(S)", "That is the chance before the report. It leaves the + unused."
            ),
            Option("r", "r = P(+)", R_FOR_T.advice),
            Option("posterior", "P(S|+)"),
        ),
        why="It starts from what you know, the +, and asks about the state.",
    ),
    _ask("inverse", FRESH, "t", "what is t?"),
    _ask("forecast", FRESH, "posterior", "what is P(S|+)?"),
    _ask("reach", TOO_HIGH, "t", "what is t? Give a number or a keyword."),
    _ask("silence", SILENT, "posterior", "what is P(S|+)? Give a number or a keyword."),
    sensitivity_question("weak"),
    INTERVAL,
    INVARIANCE,
)


class Lesson(Activity):
    id = "lesson"
    title = "Label shift, in 32 tickets"
    sheet = "lesson/lesson"
    opening = dict.fromkeys((question.name for question in QUESTIONS), "")
    examples: Mapping[str, Problem] = {
        "worked": WORKED_EXAMPLE,
        "reversed": REVERSED,
        "between": Problem(PRESETS["separated"], Fraction(13, 32)),
        "blind": BLIND,
        "missed": MISSED,
        "silent": SILENT,
        "weak": Problem(PRESETS["weak"], WORKED_EXAMPLE.r),
        "drifted": Problem(Channel(Fraction(5, 8), Fraction(1, 8)), WORKED_EXAMPLE.r),
    }
    nudge = NUDGE
    responses = (explore.respond(WORKED_EXAMPLE, NUDGE), explore.respond(examples["weak"], NUDGE))

    def questions(self, state: State) -> Sequence[Question]:
        return QUESTIONS

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        return [Task(name, check.passed) for name, check in checks.items()]

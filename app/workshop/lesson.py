"""The lesson's examples and check questions. Its prose is in templates/lesson."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from app.core.mixture import HALF, PRESETS, Channel, Problem
from app.engine.activity import TextActivity
from app.engine.mistake import WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.engine.snapshot import Snapshot, Task
from app.workshop.audit import describe, questions
from app.workshop.fields import WORKED_EXAMPLE
from app.workshop.guide import INTERVAL, INVARIANCE, sensitivity_question
from app.workshop.mistakes import A_FOR_POSTERIOR, ONE_BRANCH, R_FOR_T
from app.workshop.steps import BLIND, BLIND_NO_FIT, REVERSED, SILENT

EXAMPLES = {
    "worked": WORKED_EXAMPLE,
    "reversed": REVERSED,
    "between": Problem(PRESETS["separated"], Fraction(13, 32)),
    "blind": BLIND,
    "no_fit": BLIND_NO_FIT,
    "silent": SILENT,
    "weak": Problem(PRESETS["weak"], WORKED_EXAMPLE.r),
    "drifted": Problem(Channel(Fraction(5, 8), Fraction(1, 8)), WORKED_EXAMPLE.r),
}
# In the worked example several wrong rules give the same number. Here each gives its own.
_DISTINCT = Problem(Channel(Fraction(3, 4), HALF), Fraction(19, 32))
_TOO_HIGH = Problem(PRESETS["separated"], Fraction(7, 8))


def _branches() -> TypedQuestion:
    channel, t = PRESETS["separated"], Fraction(3, 4)
    table = channel.table(t)
    return TypedQuestion(
        "branches",
        f"With a = {channel.a}, b = {channel.b} and t = {t}, what share of reports is +?",
        table.positive,
        "r",
        hint="Multiply along each branch that ends in +, then add the two.",
        why=f"S gives {table.s_pos} and N gives {table.n_pos}.",
        rules=[WrongRule(ONE_BRANCH, table.s_pos)],
    )


# Those taken from the audit recognise the same mistakes as the board does.
_QUESTIONS = (
    _branches(),
    ChoiceQuestion(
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
    replace(
        questions(_DISTINCT).t, name="inverse", prompt=f"With {describe(_DISTINCT)}, what is t?"
    ),
    replace(
        questions(_DISTINCT).posterior,
        name="forecast",
        prompt=f"With {describe(_DISTINCT)}, what is P(S|+)?",
    ),
    replace(
        questions(_TOO_HIGH).t,
        name="reach",
        prompt=f"With {describe(_TOO_HIGH)}, what is t? Give a number or a keyword.",
    ),
    replace(
        questions(SILENT).posterior,
        name="silence",
        prompt=f"With {describe(SILENT)}, what is P(S|+)? Give a number or a keyword.",
    ),
    sensitivity_question("weak"),
    INTERVAL,
    INVARIANCE,
)


class Lesson(TextActivity):
    id = "lesson"
    title = "Label shift, in 32 tickets"
    fixed_questions = _QUESTIONS

    def tasks(self, snapshot: Snapshot[None]) -> Iterable[Task]:
        return [
            Task(each.name, each.prompt, snapshot.checks[each.name].passed) for each in _QUESTIONS
        ]


LESSON = Lesson()

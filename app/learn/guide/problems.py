"""The problems of the five steps, and what a student predicts in step 2."""

from fractions import Fraction

from app.core.mixture import HALF, PRESETS, Channel, Problem
from app.engine.prediction import Prediction
from app.engine.question import ChoiceQuestion, Option
from app.engine.state import State
from app.learn.scenarios import INSPECTION
from app.learn.story import FACTORY, Story

WORKED = FACTORY
REVERSED = Story(Problem(PRESETS["reversed"], WORKED.problem.r), INSPECTION)
BLIND = Story(Problem(PRESETS["blind"], HALF), INSPECTION)
BLIND_NO_FIT = Story(Problem(PRESETS["blind"], Fraction(3, 8)), INSPECTION)
SILENT = Story(Problem(PRESETS["silent"], Fraction(0)), INSPECTION)
DUSTY = Story(Problem(Channel(Fraction(5, 8), Fraction(1, 8)), WORKED.problem.r), INSPECTION)
SOURCE_TABLE = WORKED.problem.channel.table(HALF)


_RISES = REVERSED.answers.t > WORKED.answers.t
DIRECTION = Prediction(
    ChoiceQuestion(
        "prediction",
        "When the two rates swap, the base rate will…",
        "rise" if _RISES else "fall",
        (Option("rise", "rise"), Option("stay", "stay the same"), Option("fall", "fall")),
        why="A reversed camera seldom flags scratched parts, so few flags mean many scratches.",
        prediction=True,
        context=f"{WORKED.text} "
        "Now suppose that its two rates swap, and that the count stays the same.",
    )
)


def recall(state: State) -> str:
    """The prediction beside the result. It is never called wrong."""
    result = f"The base rate has {'risen' if _RISES else 'fallen'}."
    predicted = DIRECTION.wording(state)
    return f"{result} You predicted that it would {predicted}." if predicted else result

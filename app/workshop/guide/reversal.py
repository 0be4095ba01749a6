"""What a student predicts in step 2, before the camera is reversed."""

from app.engine.prediction import Prediction
from app.engine.question import ChoiceQuestion, Option
from app.engine.state import State
from app.workshop.guide.problems import REVERSED, WORKED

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

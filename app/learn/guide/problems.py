"""The problems of the five steps, and what a student predicts in step 2."""

from fractions import Fraction

from app.core.mixture import HALF, PRESETS, Channel, Problem
from app.engine.prediction import Prediction
from app.engine.question import ChoiceQuestion, Option
from app.engine.state import State
from app.i18n import N_, Np_, _, lazy, sentences
from app.learn.scenarios import INSPECTION
from app.learn.story import FACTORY, Story

WORKED = FACTORY
REVERSED = Story(Problem(PRESETS["reversed"], WORKED.problem.r), INSPECTION)
BLIND = Story(Problem(PRESETS["blind"], HALF), INSPECTION)
BLIND_NO_FIT = Story(Problem(PRESETS["blind"], Fraction(3, 8)), INSPECTION)
SILENT = Story(Problem(PRESETS["silent"], Fraction(0)), INSPECTION)
DUSTY = Story(Problem(Channel(Fraction(5, 8), Fraction(1, 8)), WORKED.problem.r), INSPECTION)
SOURCE_TABLE = WORKED.problem.channel.table(HALF)
WORKED_TEXT = lazy(getattr, WORKED, "text")


def flags(story: Story) -> str:
    """The observed count. It is small and whole, so it is the same in every language."""
    return story.count(story.problem.r)


def rates(story: Story) -> dict[str, Fraction]:
    return story.problem.channel._asdict()


_RISES = REVERSED.answers.t > WORKED.answers.t
DIRECTION = Prediction(
    ChoiceQuestion(
        "prediction",
        N_("When the two rates swap, the base rate will…"),
        "rise" if _RISES else "fall",
        (
            Option("rise", Np_("the base rate will…", "rise")),
            Option("stay", Np_("the base rate will…", "stay the same")),
            Option("fall", Np_("the base rate will…", "fall")),
        ),
        why=N_("A reversed camera seldom flags scratched parts, so few flags mean many scratches."),
        prediction=True,
        context=lazy(
            sentences,
            WORKED_TEXT,
            N_("Now suppose that its two rates swap, and that the count stays the same."),
        ),
    )
)
_PREDICTED = {
    # Translators: “It” is the base rate, here and in the next two.
    "rise": N_("You predicted that it would rise."),
    "stay": N_("You predicted that it would stay the same."),
    "fall": N_("You predicted that it would fall."),
}


def recall(state: State) -> str:
    """The prediction beside the result. It is never called wrong."""
    result = _("The base rate has risen.") if _RISES else _("The base rate has fallen.")
    return sentences(result, _PREDICTED.get(DIRECTION.made(state)))

"""The tasks of the lab on learners and weights."""

from collections.abc import Sequence

from app.engine.mistake import Mistake
from app.engine.question import ChoiceQuestion, Option
from app.labs.common.task import Goal, LabTask
from app.labs.learners.model import LEARNERS, Trial

_WEIGHTS_ALWAYS_MATTER = Mistake(
    "weights-always-matter",
    "weights taken to move every learner",
    "true only while some loss is left",
    "A weight scales a point's loss. Ask what happens once every loss can be made zero.",
)
# tests/labs/learners checks each answer against the real fits, for every setting.
_MOVES = ChoiceQuestion(
    "moves",
    "Predict: with straight log odds, what will the weights mostly move?",
    "intercept",
    (
        Option("intercept", "The intercept"),
        Option("slopes", "The direction of the slopes", "The boundary slides. Does it turn?"),
        Option("nothing", "Nothing", "Compare the two boundaries."),
    ),
    why="So the ranking, and with it the Neyman–Pearson rule, hardly changes.",
    prediction=True,
)
_BENT = ChoiceQuestion(
    "bent",
    "Predict: with bent log odds, will the weights change the logit's ranking more, or less?",
    "more",
    (Option("more", "More"), Option("less", "Less", "Compare the pairs that swap order.")),
    why="No line is right, and the weights decide where the line is least wrong.",
    prediction=True,
)
_MARGIN = ChoiceQuestion(
    "margin",
    "Predict: which will ignore the weights?",
    "hard",
    (
        Option("hard", "The hard-margin SVM"),
        Option("soft", "The soft-margin SVM", "Its points pay for entering the margin, by weight."),
        Option("neither", "Neither", mistake=_WEIGHTS_ALWAYS_MATTER),
    ),
    why="No point violates its margin, so there is no loss to weight.",
    prediction=True,
)
_TRAINING = ChoiceQuestion(
    "training",
    "Predict: after the first few epochs, the weights' effect will…",
    "fade",
    (
        Option("grow", "grow", mistake=_WEIGHTS_ALWAYS_MATTER),
        Option("fade", "fade, though less so with L2"),
        Option("vanish", "fade, and faster with L2", "L2 keeps the losses from reaching zero."),
    ),
    why="On data that it can separate, a network drifts toward one boundary whatever the weights.",
    prediction=True,
)


def tasks(trial: Trial) -> Sequence[LabTask]:
    def fit(learner: str, straight: bool = True) -> Goal:
        name = LEARNERS[learner]
        text = f"Fit the {name}" if straight else f"Fit the {name} to bent log odds"
        met = (trial.learner, trial.straight) == (learner, straight)
        return Goal(f"fit-{learner}", text, met, solution="Choose it above the picture.")

    return [
        LabTask(
            "right-model",
            "When the model is right",
            "Two overlapping clouds of one shape give straight log odds.",
            [_MOVES, fit("probit"), fit("lda")],
            (
                "Look at the two boundaries. Did one slide, turn, or stay?",
                "Class weights add one constant to the true log odds.",
            ),
        ),
        LabTask(
            "wrong-model",
            "When the model is wrong",
            "Set “Log odds” to bent, and the two clouds take different shapes.",
            [_BENT, fit("logit", straight=False)],
            (
                "Compare the ranking plot for straight and for bent log odds.",
                "A line cannot fit everywhere, and the weights say where it must try hardest.",
            ),
        ),
        LabTask(
            "margins",
            "Hard and soft margins",
            "Choose an SVM. It is fitted to other points, which a line can separate.",
            [_MARGIN, fit("hard"), fit("soft")],
            (
                "Which points does each SVM pay for?",
                "A weight scales a point's loss, and a hard margin leaves no loss.",
            ),
        ),
        LabTask(
            "network",
            "A network, over time",
            "Choose a network. Two that start alike are trained on the SVMs' points.",
            [_TRAINING, fit("network"), fit("network-l2")],
            (
                "Read the training curve from its peak to its right-hand end.",
                "As the losses near zero, so does what the weights can change. L2 stops that.",
            ),
        ),
    ]

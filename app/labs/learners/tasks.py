"""Which learners notice the weights? The fits themselves are made in `app.fitting`."""

from collections.abc import Sequence
from typing import NamedTuple

from app.engine.question import Choice, Mistake, Option
from app.labs.common.lab import Assignment, Goal, Lab, Values

LEARNERS = {
    "logit": "logit",
    "probit": "probit",
    "lda": "LDA",
    "hard": "hard-margin SVM",
    "soft": "soft-margin SVM",
    "network": "network",
    "network-l2": "network with L2",
}
OVERLAPPING = ("logit", "probit", "lda")


class Trial(NamedTuple):
    """A balanced source, and a target with `ratio` zeros for each one."""

    learner: str
    ratio: int
    seed: int
    straight: bool

    @property
    def overlapping(self) -> bool:
        return self.learner in OVERLAPPING

    @property
    def job(self) -> tuple[str | int | bool, ...]:
        return ("compare", *self)


_WEIGHTS_ALWAYS_MATTER = Mistake(
    "weights taken to move every learner",
    "true only while some loss is left",
    "A weight scales a point's loss. Ask what happens once every loss can be made zero.",
)
# tests/labs/test_learners.py holds each answer to the real fits, for every setting.
_MOVES = Choice(
    "moves",
    "Predict: with straight log odds, what will the weights mostly move?",
    "intercept",
    (
        Option("intercept", "The intercept"),
        Option("slopes", "The direction of the slopes", "The boundary slides. Does it turn?"),
        Option("nothing", "Nothing", "Compare the two boundaries."),
    ),
    why="So the ranking, and with it the Neyman–Pearson rule, hardly changes.",
)
_BENT = Choice(
    "bent",
    "Predict: with bent log odds, will the weights change the logit's ranking more, or less?",
    "more",
    (Option("more", "More"), Option("less", "Less", "Compare the pairs that swap order.")),
    why="No line is right, and the weights decide where the line is least wrong.",
)
_MARGIN = Choice(
    "margin",
    "Predict: which will ignore the weights?",
    "hard",
    (
        Option("hard", "The hard-margin SVM"),
        Option("soft", "The soft-margin SVM", "Its points pay for entering the margin, by weight."),
        Option("neither", "Neither", mistake=_WEIGHTS_ALWAYS_MATTER),
    ),
    why="No point violates its margin, so there is no loss to weight.",
)
_TRAINING = Choice(
    "training",
    "Predict: after the first few epochs, the weights' effect will…",
    "fade",
    (
        Option("grow", "grow", mistake=_WEIGHTS_ALWAYS_MATTER),
        Option("fade", "fade, though less so with L2"),
        Option("vanish", "fade, and faster with L2", "L2 keeps the losses from reaching zero."),
    ),
    why="On data that it can separate, a network drifts toward one boundary whatever the weights.",
)


class Learners(Lab[Trial]):
    id = "labs/learners"
    title = "Which learners notice the weights?"
    blurb = "Fit six kinds of model with and without importance weights, and see what moves."
    task = "The source is balanced, and in the target y = 1 is rare. Fit with weights and without."
    chosen = {
        "learner": LEARNERS,
        "ratio": {"9": "9 to 1", "3": "3 to 1"},
        "shape": {"straight": "straight", "bent": "bent"},
        "seed": {str(seed): f"sample {seed}" for seed in (1, 2, 3)},
    }
    terms = {
        "weights": "each class counts as much as it does in the target",
        "logit, probit, LDA": "three ways to fit a straight boundary with probabilities",
        "SVM": "fits the widest empty strip; a soft one lets points in, at a price",
        "epoch, L2": "one pass of training, and a penalty on large coefficients",
        "Neyman–Pearson rule": "flag the top-ranked fifth of the target",
    }
    takeaway = (
        "Weights move a right model's intercept, a wrong model's ranking, and a soft margin. A "
        "learner that separates its data barely notices them. Where the ranking holds, so does "
        "the Neyman–Pearson rule."
    )

    def experiment(self, values: Values) -> Trial:
        straight = values["shape"] == "straight" or values["learner"] not in OVERLAPPING
        return Trial(values["learner"], int(values["ratio"]), int(values["seed"]), straight)

    def assignments(self, trial: Trial) -> Sequence[Assignment]:
        def fit(learner: str, straight: bool = True) -> Goal:
            text = f"Fit the {LEARNERS[learner]}" + ("" if straight else " to bent log odds")
            met = (trial.learner, trial.straight) == (learner, straight)
            return Goal(f"fit-{learner}", text, met, solution="Choose it above the picture.")

        return [
            Assignment(
                "When the model is right",
                "Two overlapping clouds of one shape give straight log odds.",
                [_MOVES, fit("probit"), fit("lda")],
                (
                    "Look at the two boundaries. Did one slide, turn, or stay?",
                    "Class weights add one constant to the true log odds.",
                ),
            ),
            Assignment(
                "When the model is wrong",
                "Set “Log odds” to bent, and the two clouds take different shapes.",
                [_BENT, fit("logit", straight=False)],
                (
                    "Compare the ranking plot for straight and for bent log odds.",
                    "A line cannot fit everywhere, and the weights say where it must try hardest.",
                ),
            ),
            Assignment(
                "Hard and soft margins",
                "Choose an SVM. It is fitted to other points, which a line can separate.",
                [_MARGIN, fit("hard"), fit("soft")],
                (
                    "Which points does each SVM pay for?",
                    "A weight scales a point's loss, and a hard margin leaves no loss.",
                ),
            ),
            Assignment(
                "A network, over time",
                "Choose a network. Two that start alike are trained on the SVMs' points.",
                [_TRAINING, fit("network"), fit("network-l2")],
                (
                    "Read the training curve from its peak to its right-hand end.",
                    "As the losses near zero, so does what the weights can change. L2 stops that.",
                ),
            ),
        ]

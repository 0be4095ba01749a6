"""The lab on scores, from its first beat to its last."""

from fractions import Fraction

from app.display.numbers import Notation, percent, roughly
from app.engine.mistake import Mistake
from app.engine.question import Option
from app.i18n import N_, _
from app.learn.labs.common.beat import LabBeat, LabTask, last_beat
from app.learn.labs.common.lab import About, Lab
from app.learn.labs.common.questions import choice, typed, wrong
from app.learn.labs.scores import fields, model
from app.learn.labs.scores.fields import CONFIDENCE, CUTOFF, METHOD, NINES, STEPS, T
from app.learn.labs.scores.model import OF_N, OF_S, Scoring

_ABOUT = About(
    N_("From a flag to a score"),
    N_("A camera gives each part a score. Choose where to flag, and then do without a flag."),
    N_("Choose a cut-off for a camera's scores. Then find the base rate with no cut-off at all."),
    N_(
        "The ROC curve belongs to the camera, but the best cut-off depends on the base rate. EM "
        "finds the base rate from the scores, if you calibrate them first."
    ),
)
_ONE_SCORE = Mistake(
    "one-score-only",
    N_("only the cut-off's own score counted"),
    N_("This may be the share with a score of exactly 3."),
    N_("The parts with higher scores are flagged too."),
)
_RATE_AS_FORECAST = Mistake(
    "score-rate-as-forecast",
    N_("a score's rate taken as its forecast"),
    N_("This may be the share of the scratched parts that get this score."),
    N_("Start from all the parts that have this score, scratched or normal."),
)

_CUTOFF = [
    LabBeat(
        "cut",
        N_("A camera that gives scores"),
        N_(
            "It gives each part a score from 1 to 6, and you choose the lowest score to flag. Drag "
            "the handle up the curve, until you flag 90%% of the scratched parts."
        ),
        picture="curve",
        start={CUTOFF: "6"},
        controls=[CUTOFF],
        goal=lambda it: it.channel.a == Fraction(9, 10),
        feedback=lambda it: (
            _("You miss too many scratched parts. Move the handle up the curve.")
            if it.channel.a < Fraction(9, 10)
            else _("That is more than 90%%, and it flags many normal parts. Go back down.")
        ),
        explanation=N_(
            "That lowest score is the cut-off. Each cut-off is one point, and the line through "
            "them is called the ROC curve."
        ),
        hints=[N_("Add up the scratched parts that are to the right of the dashed line.")],
        solution=N_("Flag scores of 4 and above."),
    ),
    LabBeat(
        "wrong-flags",
        N_("The price of a lower cut-off"),
        N_("Now you flag scores of 3 and above. What share of the normal parts do you flag?"),
        picture="tested",
        start={CUTOFF: "3"},
        question=lambda it: typed(
            it.channel.b,
            "b",
            hint=_("Look at the normal parts to the right of the dashed line."),
            why=_("You catch more scratched parts, and you pay with more wrong flags."),
            rules=wrong({_ONE_SCORE: Fraction(OF_N[2], 100)}),
            write=Notation.PERCENTS.write,
        ),
        hints=[N_("Add up the normal parts with scores 3, 4, 5 and 6. There are 100 in all.")],
    ),
    LabBeat(
        "shape",
        N_("A better factory"),
        N_(
            "Predict: scratches become rare, and the camera stays the same. What does the curve do?"
        ),
        picture="factory",
        prediction=choice(
            "same",
            Option("up", N_("It rises")),
            Option("same", N_("It stays")),
            Option("down", N_("It falls")),
        ),
    ),
    LabBeat(
        "rare",
        N_("Make scratches rare"),
        N_("Drag the slider, until 5%% of the parts or fewer are scratched. Watch the curve."),
        picture="factory",
        controls=[T],
        goal=lambda it: it.t <= Fraction(1, 20),
        explanation=N_(
            "The bars change, but the curve does not. The camera still flags 90%% of the scratched "
            "parts, and 12%% of the normal parts."
        ),
        optional=True,
    ),
]


def _too_many(it: Scoring) -> str:
    return _(
        "Another cut-off makes fewer mistakes: %(count)s fewer.", count=roughly(it.extra_mistakes)
    )


_BEST = [
    LabBeat(
        "fewest",
        N_("Which cut-off is best?"),
        N_(
            "Half of these parts are scratched. A miss and a wrong flag each count as one mistake. "
            "Drag the handle to the cut-off with the fewest mistakes."
        ),
        picture="factory",
        start={CUTOFF: "2"},
        controls=[CUTOFF],
        goal=lambda it: not it.extra_mistakes,
        feedback=_too_many,
        explanation=N_("It is best to flag a score if most of its parts are scratched."),
        hints=[N_("At each score, compare the scratched parts with the normal parts.")],
        solution=N_("Flag scores of 4 and above."),
    ),
    LabBeat(
        "moves",
        N_("And when scratches are rare?"),
        N_("Predict: next month only 5%% are scratched. Where is the best cut-off then?"),
        picture="factory",
        prediction=choice(
            "higher",
            Option("lower", N_("Below 4")),
            Option("same", N_("Still at 4")),
            Option("higher", N_("Above 4")),
        ),
    ),
    LabBeat(
        "fewest-rare",
        N_("Find the best cut-off again"),
        N_("Now 5%% of the parts are scratched. Drag the handle to the fewest mistakes."),
        picture="factory",
        start={T: "5%"},
        controls=[CUTOFF],
        goal=lambda it: not it.extra_mistakes,
        feedback=_too_many,
        explanation=N_(
            "The camera is the same, but most parts with a score of 4 or 5 are now normal."
        ),
        hints=[N_("At which scores are there more scratched parts than normal parts?")],
        solution=N_("Flag only the score of 6."),
    ),
    LabBeat(
        "follows",
        N_("Watch the best cut-off move"),
        N_(
            "The dashed line now shows the best cut-off. Drag the slider, until that cut-off is 3 "
            "or lower."
        ),
        picture="best",
        start={T: "5%"},
        controls=[T],
        goal=lambda it: it.best_cutoff <= 3,
        explanation=N_(
            "The share of scratched parts is the base rate. When it rises, the best cut-off "
            "falls. So in a new factory you need that rate first."
        ),
        optional=True,
    ),
]

_EM = [
    LabBeat(
        "forecast",
        N_("A forecast from a score"),
        N_(
            "Suppose that half of all parts are scratched, as here. One part has a score of 4. "
            "What is the chance that it is scratched?"
        ),
        picture="tested",
        question=lambda _it: typed(
            model.forecast(4),
            hint=_("Look only at the two bars for a score of 4."),
            why=_("That is its forecast. It needs no cut-off, but it does need the base rate."),
            rules=wrong({_RATE_AS_FORECAST: Fraction(OF_S[3], 100)}),
            write=Notation.PERCENTS.write,
        ),
        hints=[N_("How many parts have a score of 4, and how many of those are scratched?")],
    ),
    LabBeat(
        "added",
        N_("How many new parts are scratched?"),
        N_(
            "Guess that half are. Then 74.1%% of the 96 parts with a score of 4 count as "
            "scratched, which is 71. The six scores give 8 + 15 + 44 + 71 + 102 + 66 = 306 parts. "
            "So 30.6%% is a better guess."
        ),
        picture="em",
    ),
    LabBeat(
        "stepped",
        N_("Guess again, and again"),
        N_(
            "With a lower guess, fewer parts of each score count as scratched. The new total is "
            "the next guess. Drag the slider until the guess settles."
        ),
        picture="em",
        controls=[STEPS],
        goal=lambda it: percent(it.guess) == percent(it.last_guess),
        feedback=N_("The guess is still moving, so take another step."),
        explanation=N_(
            "The guess has settled at 20%%, which is the true base rate. This method is called EM."
        ),
        hints=[N_("Go on until the guess and the total say the same.")],
        solution=N_("Take 8 steps or more."),
    ),
    LabBeat(
        "bold",
        N_("A camera that is too sure"),
        N_(
            "Predict: another camera gives its own forecast with each score. It is too sure, and "
            "says 89%% where 74%% is right. Where will EM end with that camera?"
        ),
        picture="em_to_the_end",
        prediction=choice(
            "elsewhere",
            Option("same", N_("At 20%% again")),
            Option("elsewhere", N_("At a wrong rate")),
            Option("never", N_("It never ends")),
        ),
    ),
    LabBeat(
        "broken",
        N_("Break EM"),
        N_("Drag the slider, to make the forecasts far too sure."),
        picture="em_to_the_end",
        controls=[CONFIDENCE],
        goal=lambda it: it.confidence == 2,
        explanation=lambda it: _(
            "EM settles just as before, but at %(end)s. It believes whatever the forecasts say.",
            end=percent(it.last_guess),
        ),
        hints=[N_("Go all the way to the right.")],
        solution=N_("Choose “far too sure”."),
    ),
    LabBeat(
        "cure",
        N_("What repairs it?"),
        N_("The forecasts are far too sure, and EM ends at the wrong rate. What would help?"),
        picture="em_to_the_end",
        start={CONFIDENCE: "2"},
        question=choice(
            "calibrate",
            Option("steps", N_("More steps"), N_("The guess has already stopped moving.")),
            Option(
                "parts",
                N_("More new parts"),
                N_("Each score would keep its share, so EM would end at the same rate."),
            ),
            Option("calibrate", N_("Checking the forecasts on parts with labels")),
            why=N_("Then you can correct them, which is called calibration."),
        ),
        hints=[N_("Which of these could show you that the forecasts are wrong?")],
    ),
]

_DIGITS = [
    LabBeat(
        "misread",
        N_("A real classifier"),
        N_(
            "It reads handwritten digits, and a cross marks each mistake. Drag the slider, until "
            "60%% or more of the new images are nines."
        ),
        picture="digits",
        start={NINES: "10"},
        controls=[NINES],
        goal=lambda it: it.nines >= 60,
        explanation=N_(
            "It misreads many nines. So if you just count its answers, you find too few nines."
        ),
        optional=True,
    ),
    LabBeat(
        "closest",
        N_("Three ways to find the mix"),
        N_(
            "Predict which comes closest. You can count the classifier's answers, or correct those "
            "counts with its error rates. Or you can calibrate its forecasts, such as “70%% a "
            "nine”, and run EM."
        ),
        picture="digits",
        prediction=choice(model.WHOLE_SCORES, *map(Option, METHOD.labels, METHOD.labels.values())),
    ),
    LabBeat(
        "compared",
        N_("Try all three"),
        N_("Drag the lower slider to “calibrated EM”, and watch the error on the way."),
        picture="digits",
        controls=[METHOD, NINES],
        goal=lambda it: it.method == model.WHOLE_SCORES,
        explanation=N_("Calibrated EM usually comes closest. The upper slider tries other mixes."),
        hints=[N_("The slider has three stops. Go to the last one.")],
        solution=N_("Choose “calibrated EM”."),
    ),
    LabBeat(
        "why",
        N_("Why is EM better?"),
        N_("Corrected counts and EM use the same images. Why do the forecasts bring EM closer?"),
        picture="digits",
        start={METHOD: model.WHOLE_SCORES},
        question=choice(
            "sure",
            Option(
                "labels",
                N_("They use the new images' labels"),
                N_("No method sees the labels of the new images."),
            ),
            Option("sure", N_("They say how sure each answer is")),
            Option(
                "trained",
                N_("The classifier is trained again"),
                N_("The classifier is the same for all three."),
            ),
            why=N_("A count treats a doubtful 9 like a clear one, and so throws information away."),
        ),
        hints=[N_("What is lost when you keep only the digit with the highest forecast?")],
    ),
    LabBeat(
        "notebook",
        N_("Go on in Python"),
        N_(
            "This notebook works out the lab's numbers, with the mix that you choose here. Then "
            "you can put in a classifier of your own."
        ),
        picture="digits",
        start={METHOD: model.WHOLE_SCORES},
        controls=[NINES, METHOD],
    ),
    last_beat("curve", {}),
]

SCORES = Lab(
    "labs/scores",
    _ABOUT,
    fields.APPARATUS,
    LabTask("cutoff", N_("Choose a cut-off"), _CUTOFF),
    LabTask("best", N_("The best cut-off moves"), _BEST),
    LabTask("em", N_("Step through EM"), _EM),
    LabTask("digits", N_("A real classifier"), _DIGITS),
)

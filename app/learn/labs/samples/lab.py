"""The lab on samples, from its first beat to its last."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from app.display.numbers import as_percent, roughly
from app.engine.idea import Idea
from app.engine.mistake import Mistake
from app.engine.question import Option
from app.estimation.calculator import SANTA_CLARA
from app.i18n import N_, Np_, _
from app.learn.board.mistakes import CLAMPED, R_FOR_T, SENSITIVITY_AS_INTERVAL
from app.learn.labs.common.beat import LabBeat, LabTask, last_beat
from app.learn.labs.common.lab import About, Lab
from app.learn.labs.common.questions import choice, typed, wrong
from app.learn.labs.samples import fields
from app.learn.labs.samples.fields import DRAWS, DRIFT, FACTORY, INTERVAL, KNOWN_B, LABELS, SIZE, A
from app.learn.labs.samples.model import DRIFTS, FEW, LARGE, NEAR, Samples

_ABOUT = About(
    N_("Samples are not populations"),
    N_("See how far luck moves an estimate, and what more data cannot fix. Then use your own."),
    N_("Real records give a count, and not an exact share. How far off can the estimate be?"),
    N_(
        "An interval covers the luck of the sample, and nothing else. It trusts the camera's two "
        "rates, and only parts that are checked by hand can test those."
    ),
)
_CLAMPED = replace(
    CLAMPED,
    looks_like=N_("This may be an answer that was moved up to 0."),
    advice=N_("That would hide how far off the sample is. Give it as it comes out."),
)
_FLAGS_FOR_RATE = replace(
    R_FOR_T,
    looks_like=N_("This may be the share that is flagged."),
    advice=N_("Some flags are false alarms, and some scratches are missed."),
)
_MORE_DATA = Mistake(
    "more-data",
    N_("more data taken to cure a wrong channel"),
    N_("This may be true only if the channel is right."),
    N_("More reports pin r down, and the wrong a and b turn it into the wrong t."),
)


def _blind(samples: Samples) -> str:
    if samples.sampling.channel.blind:
        return N_("The camera flags both kinds of part equally often, so there is no estimate.")
    return ""


def _never_outside(samples: Samples) -> str:
    if not _blind(samples) and not samples.sampling.at_most.drawn_outside:
        return N_("With these numbers, none of 1,000 samples gives an impossible estimate.")
    return _blind(samples)


_DRAW = [
    LabBeat(
        "enlarged",
        N_("You see only a sample"),
        lambda it: _(
            "In this factory %(share)s of the parts are scratched. You estimate that share from a "
            "camera's flags, and correct for its mistakes. Drag the sample size to 200 or more.",
            share=as_percent(it.sampling.t),
        ),
        picture="one_sample",
        controls=[SIZE],
        given=FACTORY,
        obstacle=_blind,
        goal=lambda it: it.sampling.size >= LARGE,
        feedback=N_("Watch the estimate on the line as you drag."),
        explanation=N_("A larger sample usually comes closer to the truth."),
        optional=True,
    ),
    LabBeat(
        "negative",
        N_("Back to small samples"),
        N_(
            "Predict: the camera works as it should. Can a small sample give an impossible "
            "estimate, such as one below 0%%?"
        ),
        picture="one_sample",
        given=FACTORY,
        obstacle=_never_outside,
        prediction=choice("yes", Option("yes", N_("Yes")), Option("no", N_("No"))),
    ),
    LabBeat(
        "strayed",
        N_("Draw many samples"),
        N_("Drag the slider, and let the estimates pile up, until one is outside 0%% to 100%%."),
        picture="piling",
        controls=[DRAWS],
        given=FACTORY,
        also=[SIZE],
        obstacle=_never_outside,
        goal=lambda it: it.sampling.drawn_outside > 0,
        feedback=N_("So far every estimate is between 0%% and 100%%."),
        explanation=N_("Nothing is broken. Luck alone gave too few flags, or too many."),
        hints=[N_("It does not happen in every sample, so draw many.")],
        solution=N_("Draw 1,000 samples."),
    ),
    LabBeat(
        "estimate",
        N_("Work one out"),
        N_(
            "The camera flags 3/4 of the scratched parts, and 1/4 of the normal ones. It flags 6 "
            "of 32. What is the estimate of the share scratched?"
        ),
        picture="few_flags",
        question=lambda it: typed(
            it.sampling.estimate(FEW),
            "t",
            hint=_(
                "8 flags would mean 0%%, and 24 would mean 100%%. Where does 6 lie on that scale?"
            ),
            idea=Idea.POSITIVE_SHARE,
            why=_("It is (6 − 8)/(24 − 8). An estimate can be negative by luck alone."),
            rules=wrong({_CLAMPED: Fraction(0), _FLAGS_FOR_RATE: Fraction(FEW, it.sampling.size)}),
            probability=False,
            is_share=True,
        ),
        hints=[
            N_("The share flagged is 6/32. Normal parts alone would give 1/4."),
            N_("The estimate is (r − b)/(a − b), with r = 6/32, a = 3/4 and b = 1/4."),
        ],
    ),
]


def _gap(samples: Samples) -> Fraction:
    a, b = samples.sampling.channel
    return abs(a - b)


def _weak_rate(samples: Samples) -> str:
    b = samples.sampling.channel.b
    return as_percent(b + NEAR if b + NEAR <= 1 else b - NEAR)


_STAYS = N_("The multiplier depends only on the camera. Watch it as you drag.")
_with_intervals = partial(LabBeat, given=[*FACTORY, *INTERVAL])
_INTERVAL = [
    _with_intervals(
        "widens",
        N_("How sure can you be?"),
        N_(
            "Predict: each line is one sample's confidence interval. What will a weaker camera do "
            "to the lines?"
        ),
        picture="weakening",
        obstacle=lambda it: N_("This camera is already very weak.") if _gap(it) <= NEAR else "",
        prediction=choice(
            "longer",
            Option("shorter", N_("Shorten them")),
            Option("same", Np_("what a change does", "Nothing")),
            Option("longer", N_("Stretch them")),
        ),
    ),
    _with_intervals(
        "weakened",
        N_("Weaken the camera"),
        lambda it: _(
            "It flags %(share)s of the normal parts. Drag the slider, until its rate for scratched "
            "parts is within 10 points of that.",
            share=as_percent(it.sampling.channel.b),
        ),
        picture="weakening",
        controls=[A],
        also=[SIZE],
        goal=lambda it: 0 < _gap(it) <= NEAR,
        feedback=lambda it: (
            _("The two rates are %(gap)s points apart.", gap=roughly(100 * _gap(it)))
            if _gap(it)
            else _("Now the two rates are equal. Move one step away.")
        ),
        explanation=lambda it: _(
            "Any luck in the flags is now multiplied by %(factor)s in the estimate.",
            factor=roughly(1 / _gap(it)),
        ),
        hints=[N_("The two rates must differ, but by 10 points or less.")],
        solution=lambda it: _("Flag %(share)s of the scratched parts.", share=_weak_rate(it)),
    ),
    _with_intervals(
        "which",
        N_("What does more data fix?"),
        N_(
            "Drag the sample size up. What gets smaller: the width of the intervals, or the number "
            "that errors are multiplied by?"
        ),
        picture="enlarging",
        controls=[SIZE],
        obstacle=_blind,
        question=choice(
            "interval",
            Option("interval", N_("The width")),
            Option("sensitivity", N_("The multiplier"), _STAYS),
            Option(
                "both", Np_("the width and the multiplier", "Both"), _STAYS, SENSITIVITY_AS_INTERVAL
            ),
            why=N_(
                "The multiplier depends only on the camera's two rates, so no sample can shrink it."
            ),
            idea=Idea.WEAK_TEST,
        ),
        hints=[N_("Read both numbers with a sample of 32, and again with one of 1,000.")],
    ),
]

_TOO_LITTLE = N_("With these numbers, the dust changes too little to be seen.")


def _dust_cannot_work(samples: Samples) -> str:
    (a, b), t = samples.sampling.channel, samples.sampling.t
    if a <= b:
        return N_(
            "This screen needs a camera that flags scratched parts more often than normal ones."
        )
    return N_("This screen needs a factory that has some normal parts.") if t == 1 else ""


def _no_dust(samples: Samples) -> str:
    if samples.sampling.drift:
        return _dust_cannot_work(samples)
    return N_("The lens is clean, and this screen needs a dusty one.")


def _never_misled(samples: Samples) -> str:
    return _no_dust(samples) or ("" if samples.sampling.at_largest.is_misled else _TOO_LITTLE)


_dusty = partial(_with_intervals, picture="intervals", start={DRIFT: "yes"})
_DRIFT = [
    _with_intervals(
        "dusty",
        N_("Dust settles on the lens"),
        N_("Dust makes the camera flag more normal parts, and nobody notices. Add some dust."),
        picture="intervals",
        controls=[DRIFT],
        also=[SIZE],
        obstacle=_dust_cannot_work,
        goal=lambda it: it.sampling.drift >= DRIFTS["yes"],
        feedback=N_("Go to “some” or further, and watch which way the lines move."),
        explanation=N_(
            "On average the estimates move up, because they trust the camera's old rates."
        ),
        optional=True,
    ),
    _dusty(
        "cure",
        N_("Will more data help?"),
        N_(
            "Predict: the lens has some dust, and you do not know it. If you take larger samples, "
            "will more of the intervals hold the truth?"
        ),
        obstacle=_never_misled,
        prediction=choice(
            "lower",
            Option(
                "restore",
                Np_("intervals that will hold the truth", "More will"),
                mistake=_MORE_DATA,
            ),
            Option("lower", Np_("intervals that will hold the truth", "Fewer will")),
        ),
    ),
    _dusty(
        "misled",
        N_("Take larger samples"),
        N_("Drag the sample size up, until fewer than half of these intervals hold the truth."),
        controls=[SIZE],
        also=[DRIFT],
        obstacle=_never_misled,
        goal=lambda it: it.sampling.is_misled,
        feedback=N_("More than half of them still hold it."),
        explanation=N_("The intervals shrink around the wrong value."),
        hints=[N_("The intervals must get shorter than the error that the dust causes.")],
        solution=N_("Take samples of 10,000."),
    ),
    _dusty(
        "exposed",
        N_("Check some parts by hand"),
        N_("That measures the camera's rates again. Drag the slider until the dust shows."),
        picture="checking",
        controls=[LABELS],
        also=[DRIFT],
        obstacle=lambda it: _no_dust(it) or ("" if it.sampling.at_most.shows_dust else _TOO_LITTLE),
        goal=lambda it: it.sampling.shows_dust,
        feedback=lambda it: (
            _("These parts do not show the dust yet. Check more of them.")
            if it.sampling.labelled
            else _("No part has been checked yet.")
        ),
        explanation=N_("The normal parts are flagged more often than the old rate allows."),
        hints=[
            N_("Dust changes the rate for normal parts. Its interval must leave out the old rate.")
        ],
        solution=N_("Check 2,000 parts."),
    ),
]

_santa_clara = partial(
    LabBeat,
    picture="survey",
    start={
        fields.RATES: "known",
        fields.KNOWN_A: str(SANTA_CLARA.channel.a),
        KNOWN_B: str(SANTA_CLARA.channel.b),
    },
)
_CALCULATOR = [
    LabBeat(
        "halves",
        N_("A real survey, from 2020"),
        N_(
            "Predict: in Santa Clara, 50 of 3,330 people tested positive for COVID-19 antibodies. "
            "If the false alarm rate is 1%% and not about 0.5%%, what happens to the estimate?"
        ),
        picture="survey",
        prediction=choice(
            "halves",
            Option("same", N_("It hardly moves")),
            Option("halves", N_("It halves")),
            Option("zero", N_("It falls to 0")),
        ),
    ),
    _santa_clara(
        "known",
        N_("Set the false alarm rate yourself"),
        N_(
            "Drag the slider to 1%%, about twice what was measured in Santa Clara. "
            "The interval now takes the test's rates as exact."
        ),
        controls=[KNOWN_B],
        goal=lambda it: it.survey.channel.b == Fraction(1, 100),
        feedback=lambda it: _(
            "The false alarm rate is now %(share)s.", share=as_percent(it.survey.channel.b)
        ),
        explanation=N_("False alarms now explain more of the positives, so fewer are left over."),
        hints=[N_("The slider is under the picture, and shows its value on the left.")],
        solution=N_("Set the false alarm rate to 1%%."),
    ),
    _santa_clara(
        "false-alarms",
        N_("Could they all be false?"),
        N_(
            "If nobody in Santa Clara had antibodies, what false alarm rate would give all 50 "
            "positives among 3,330 people?"
        ),
        controls=[KNOWN_B],
        question=lambda it: typed(
            it.survey.reports.rate,
            "b",
            hint=_("If nobody has antibodies, every positive is a false alarm."),
            why=_("When a condition is rare, a small error in this rate changes everything."),
        ),
        hints=[
            N_("If nobody has antibodies, where does every positive come from?"),
            N_("Divide 50 by 3,330."),
        ],
    ),
    LabBeat(
        "own-counts",
        N_("Use your own counts"),
        N_(
            "The page “Your data” does this for a survey of your own. "
            "It asks for the test's sensitivity, which is the share of true cases that it finds. "
            "It also asks for the specificity, which is 100%% minus the false alarm rate."
        ),
        picture="survey",
        given=fields.CALCULATOR,
    ),
    last_beat("intervals", {SIZE: "100"}),
]

SAMPLES = Lab(
    "labs/samples",
    _ABOUT,
    fields.APPARATUS,
    LabTask("draw", N_("Draw samples"), _DRAW),
    LabTask("interval", N_("Weaken the camera"), _INTERVAL),
    LabTask("drift", N_("Let the camera drift"), _DRIFT),
    LabTask("calculator", N_("Read a real survey"), _CALCULATOR),
)

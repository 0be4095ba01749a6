"""The lab on case-control studies, from its first beat to its last."""

from fractions import Fraction
from functools import partial
from math import log

from app.core.population import odds
from app.display.numbers import Notation, as_percent, fixed, plural_count, roughly
from app.engine.idea import Idea
from app.engine.mistake import Mistake
from app.engine.problem_id import ProblemKind
from app.engine.question import Option, TypedQuestion
from app.i18n import N_, _, ngettext
from app.learn.labs.case_control.fields import (
    APPARATUS,
    ASSUMED,
    CASE_SHARE,
    DIVISOR,
    RATIO,
    SHAPE,
    ZONE,
)
from app.learn.labs.case_control.model import DOLL_HILL, Measures, Study
from app.learn.labs.common.beat import LabBeat, LabTask, last_beat
from app.learn.labs.common.lab import About, Lab
from app.learn.labs.common.questions import choice, typed, wrong

_ABOUT = About(
    N_("Case-control studies"),
    N_("A study collects extra sick people on purpose. See what that changes, and repair it."),
    N_("Sick people are scarce, so a study collects extra. Which of its numbers still hold?"),
    N_(
        "Choosing people by their outcome multiplies all the odds by one number. The odds ratio "
        "survives, and so does the slope of a logit that is right. Risks need the true share sick."
    ),
)
_STUDY = ProblemKind("study", N_("{shape}, {controls} per case"))
_number = partial(typed, probability=False, write=Notation.DECIMALS.write)

_UPSIDE_DOWN = Mistake(
    "ratio-upside-down",
    N_("ratio upside down"),
    N_("This may be the right ratio, upside down."),
    N_("Check which of the two numbers you divide by."),
)
_RISK_KEPT = Mistake(
    "sample-risk-kept",
    N_("sample's risk taken for the population's"),
    N_("This may be true of the study only."),
    N_("The researchers chose how many cases to collect."),
)
_RISK_RATIO = Mistake(
    "risk-ratio-for-odds-ratio",
    N_("risk ratio for odds ratio"),
    N_("This may be the risk ratio."),
    N_("Odds divide the cases by the controls, and not by everyone."),
)
_SHARES_FOR_ODDS = Mistake(
    "shares-for-odds",
    N_("shares divided, not odds"),
    N_("This may be a ratio of shares."),
    N_("Compare the sick with the healthy, and not with everyone."),
)
_OFFSET_FOR_FACTOR = Mistake(
    "offset-for-factor",
    N_("the offset given for k"),
    N_("This may be the offset, which is how far the line slides."),
    N_("You are asked for k itself. The offset is −ln k."),
)


def _healthy_for_each_ill(study: Study, zone: int) -> str:
    return roughly(1 / odds(study.target.risks[zone]))


def _same_mix(study: Study) -> str:
    if study.factor == 1:
        return N_("This study has the town's own mix, so all its numbers are already right.")
    return ""


def _no_bend(study: Study) -> str:
    if study.shape == "straight":
        return N_("This screen needs a town whose dots bend, and here they are in line.")
    return _same_mix(study)


_in_town = partial(LabBeat, given=[SHAPE])
_RATIO = [
    _in_town(
        "found-zone",
        N_("A town with a smoky factory"),
        lambda it: _(
            "Zone 4 gets the most smoke. Drag the line to the zone that has 1 sick person for "
            "every %(healthy)s healthy.",
            healthy=_healthy_for_each_ill(it, 2),
        ),
        picture="town",
        controls=[ZONE],
        goal=lambda it: it.zone == 2,
        feedback=lambda it: ngettext(
            "Zone %(zone)s has 1 sick person for every %(healthy)s healthy.",
            "Zone %(zone)s has 1 sick person for every %(healthy)s healthy.",
            plural_count(1 / odds(it.target.risks[it.zone])),
            zone=it.zone + 1,
            healthy=_healthy_for_each_ill(it, it.zone),
        ),
        explanation=lambda it: _(
            "We say that the odds of illness there are 1 to %(healthy)s.",
            healthy=_healthy_for_each_ill(it, 2),
        ),
        optional=True,
    ),
    _in_town(
        "survivor",
        N_("A study cannot visit everyone"),
        N_(
            "Predict: with far fewer healthy people in the study, which of these will stay the "
            "same?"
        ),
        picture="everyone",
        prediction=choice(
            "odds ratio",
            Option("risk", N_("The percent sick in zone 4"), mistake=_RISK_KEPT),
            Option("risk ratio", N_("Zone 4's percent sick ÷ zone 1's")),
            Option("odds ratio", N_("Zone 4's odds ÷ zone 1's")),
        ),
    ),
    _in_town(
        "matched",
        N_("Take one control for each case"),
        N_(
            "The sick are called cases, and the healthy are controls. Drag the slider to 1, and "
            "watch each zone's odds."
        ),
        picture="sampling",
        controls=[RATIO],
        goal=lambda it: it.controls == 1,
        feedback=lambda it: _(
            "The study now has %(ratio)s controls for each case.", ratio=roughly(it.controls)
        ),
        explanation=N_("All four dots rose by the same step, so this odds ratio stays."),
        hints=[N_("The slider sets how many healthy people are taken for each sick one.")],
        solution=N_("Set the controls for each case to 1."),
    ),
    _in_town(
        "slope",
        N_("Does the line keep its slope?"),
        N_(
            "A logit fits a straight line to the dots. Try both towns. When does the study keep "
            "the slope?"
        ),
        picture="slopes",
        start={RATIO: "1"},
        controls=[SHAPE],
        also=[RATIO],
        obstacle=_same_mix,
        question=choice(
            "straight",
            Option("always", N_("Always"), N_("Compare the two slopes in the bent town.")),
            Option("straight", N_("Only if the dots are in line")),
            why=N_(
                "No line fits bent dots. The study has other people, so its best line is different."
            ),
        ),
        hints=[N_("Compare the two slopes under the picture, in each town.")],
    ),
]


def _about_offset(study: Study) -> str:
    offset, gap = fixed(-log(study.divisor), 2), fixed(abs(log(study.factor / study.divisor)), 2)
    if study.divisor < study.factor:
        return _(
            "An offset of %(offset)s leaves the rings %(gap)s too high.", offset=offset, gap=gap
        )
    return _("An offset of %(offset)s leaves the rings %(gap)s too low.", offset=offset, gap=gap)


def _factor(study: Study) -> TypedQuestion:
    mistaken = {_UPSIDE_DOWN: 1 / study.factor, _SHARES_FOR_ODDS: 1 / study.weights[0]}
    offsets = (wrong({_OFFSET_FOR_FACTOR: Fraction(sign * study.offset)})[0] for sign in (1, -1))
    return _number(
        study.factor,
        "k",
        hint=_("The picture shows where your number takes the study."),
        why=_(
            "So the line must slide by −ln k, which is %(offset)s.", offset=fixed(-study.offset, 3)
        ),
        rules=[*wrong(mistaken), *offsets],
        problem_id=_STUDY.id(shape=study.shape, controls=study.controls),
    )


_repair = partial(
    LabBeat, start={SHAPE: "curved", RATIO: "1"}, given=[RATIO, SHAPE], obstacle=_same_mix
)
_OFFSET = [
    _repair(
        "slides",
        N_("Can the study be repaired?"),
        N_("Predict: this town's dots bend. Can you slide the study's line onto the town's?"),
        picture="lines",
        obstacle=_no_bend,
        prediction=choice(
            "no", Option("yes", N_("Yes, exactly")), Option("no", N_("No, not quite"))
        ),
    ),
    _repair(
        "slid",
        N_("Slide the line"),
        N_(
            "Drag the handle until the rings land on the town's dots. "
            "This slide is called an offset."
        ),
        picture="sliding",
        controls=[DIVISOR],
        obstacle=_no_bend,
        goal=lambda it: it.divisor == it.factor,
        feedback=_about_offset,
        explanation=N_(
            "The rings land on the dots, but the dashed line misses the town's line. "
            "Sliding cannot turn a line."
        ),
        optional=True,
    ),
    _repair(
        "factor",
        N_("How far must it slide?"),
        lambda it: _(
            "The town's odds are %(sick)s to %(healthy)s. The study's are 1 to %(controls)s. By "
            "what number k did the study multiply the odds?",
            sick=it.target.population.class_sizes[1],
            healthy=it.target.population.class_sizes[0],
            controls=it.controls,
        ),
        picture="typed_offset",
        question=_factor,
        hints=[
            N_("Write each of the two odds as a fraction: the sick over the healthy."),
            N_("Divide the study's odds by the town's."),
        ],
    ),
]


def _shares(study: Study, label: int) -> dict[str, str]:
    tables = {"town": study.target.population, "study": study.sample.population}
    return {name: as_percent(it.class_sizes[label] / it.total) for name, it in tables.items()}


def _weight(study: Study, label: int) -> TypedQuestion:
    return _number(
        study.weights[1 - label],
        "w",
        hint=_("Their share of the study, times the weight, must be their share of the town."),
        why=_(
            "It is the town's share divided by the study's. This is called an importance weight."
        ),
        rules=wrong({_UPSIDE_DOWN: 1 / study.weights[1 - label]}),
        problem_id=_STUDY.id(shape=study.shape, controls=study.controls),
    )


_DIVIDE_SHARES = N_("Divide their share of the town by their share of the study.")
_WEIGHTS = [
    _repair(
        "refits",
        N_("Another repair: weights"),
        N_(
            "Predict: if you give the cases another weight and fit again, can you get the town's "
            "line?"
        ),
        picture="lines",
        obstacle=_no_bend,
        prediction=choice(
            "yes", Option("yes", N_("Yes, exactly")), Option("no", N_("No, not quite"))
        ),
    ),
    _repair(
        "weighted",
        N_("Give the cases their true weight"),
        N_("Drag the handle, until the cases count for as much as they do in the town."),
        picture="weighing",
        controls=[CASE_SHARE],
        obstacle=_no_bend,
        goal=lambda it: it.case_share == it.target.population.prevalence,
        feedback=lambda it: _(
            "The cases now count for %(share)s. In the town they are %(town)s.",
            share=as_percent(it.case_share),
            town=_shares(it, 1)["town"],
        ),
        explanation=N_(
            "The line is fitted again, so its slope comes back too. An offset could not do that."
        ),
        optional=True,
    ),
    _repair(
        "cases",
        N_("The weight of a case"),
        lambda it: _(
            "The cases are %(study)s of the study, and %(town)s of the town. Everyone gets a "
            "weight, and the total stays the same. What is a case's weight?",
            **_shares(it, 1),
        ),
        picture="typed_weight",
        question=partial(_weight, label=1),
        hints=[N_("Does the study have too many cases, or too few?"), _DIVIDE_SHARES],
    ),
    _repair(
        "controls",
        N_("The weight of a control"),
        lambda it: _(
            "The controls are %(study)s of the study, and %(town)s of the town. The total still "
            "stays the same. What is a control's weight?",
            **_shares(it, 0),
        ),
        picture="typed_weight",
        question=partial(_weight, label=0),
        hints=[N_("Does the study have too many controls, or too few?"), _DIVIDE_SHARES],
    ),
]

_SMOKERS = Measures(DOLL_HILL)
_REAL_STUDY = [
    LabBeat(
        "smoking",
        N_("A real study, from 1950"),
        N_(
            "Divide the odds of lung cancer among smokers by the odds among non-smokers. Give one "
            "decimal place."
        ),
        picture="smokers",
        question=lambda it: _number(
            _SMOKERS.odds_ratio,
            "OR",
            places=1,
            hint=_("Divide cases by controls for the smokers, and then for the non-smokers."),
            why=_("This is the study's odds ratio."),
            rules=wrong({_RISK_RATIO: _SMOKERS.risk_ratio, _UPSIDE_DOWN: 1 / _SMOKERS.odds_ratio}),
        ),
        hints=[N_("The smokers' odds are 647/622."), N_("Divide 647/622 by 2/27.")],
    ),
    LabBeat(
        "rarer",
        N_("Outside the hospital"),
        N_(
            "Predict: half the men in the study were sick. Outside it, few are. What is different "
            "there?"
        ),
        picture="smokers",
        prediction=choice(
            "risk",
            Option("risk", N_("A smoker's risk")),
            Option("ratio", N_("The odds ratio")),
            Option("both", N_("Both")),
        ),
    ),
    LabBeat(
        "assumed-rare",
        N_("Make the illness rare"),
        N_("Drag the slider, until 1%% of all men, or fewer, have lung cancer."),
        picture="assuming",
        controls=[ASSUMED],
        given=[ASSUMED],
        goal=lambda it: it.assumed <= Fraction(1, 100),
        feedback=lambda it: _(
            "You now suppose that %(share)s of all men are sick.", share=as_percent(it.assumed)
        ),
        explanation=N_(
            "The risks shrink, but the odds ratio stays. For a rare illness, it is close to the "
            "risk ratio."
        ),
        optional=True,
    ),
    LabBeat(
        "risk",
        N_("What can the study not tell you?"),
        N_("About half of the smokers in the study had lung cancer. Is that a smoker's real risk?"),
        picture="assuming",
        controls=[ASSUMED],
        given=[ASSUMED],
        question=choice(
            "no",
            Option("yes", N_("Yes, the study says so"), mistake=_RISK_KEPT),
            Option("no", N_("No, the study cannot say")),
            why=N_("For a risk you also need to know how common the illness is."),
            idea=Idea.OLD_FORECAST,
        ),
        hints=[N_("Who decided that half of the men in the study would be sick?")],
    ),
    last_beat("sampling", {RATIO: "1"}),
]

CASE_CONTROL = Lab(
    "labs/case-control",
    _ABOUT,
    APPARATUS,
    LabTask("ratio", N_("Change the ratio"), _RATIO),
    LabTask("offset", N_("Repair by an offset"), _OFFSET),
    LabTask("weights", N_("Repair by weights"), _WEIGHTS),
    LabTask("real-study", N_("Read a real study"), _REAL_STUDY),
)

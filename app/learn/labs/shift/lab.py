"""The lab on kinds of shift, from its first beat to its last."""

from functools import partial

from app.core.mixture import HALF
from app.display.numbers import as_percent
from app.engine.mistake import Mistake
from app.engine.question import Option
from app.i18n import N_, _
from app.learn.labs.common.beat import LabBeat, LabTask, last_beat
from app.learn.labs.common.lab import About, Lab
from app.learn.labs.common.questions import choice, typed, wrong
from app.learn.labs.shift.fields import APPARATUS, CAUSES, MISRECORDED, REACH, SEEK, SURVEY, TOWN
from app.learn.labs.shift.model import MYSTERIES, TENTH, Survey
from app.learn.labs.shift.mysteries import mystery

_ABOUT = About(
    N_("Name the shift"),
    N_("A survey can go wrong in three ways. Make each one, and see what stays the same."),
    N_("A survey (the source) differs from its town (the target). What do they share?"),
    N_(
        "Each kind of shift keeps something the same. All three keep the groups in the same order, "
        "and that weakest kind is called CSPD."
    ),
)
_ETA_KEPT = Mistake(
    "eta-kept",
    N_("η taken to survive sampling by outcome"),
    N_("This may be what covariate shift would keep."),
    N_("More yeses in every group raise the share of yes in every group."),
)
_ONE_WAY = Mistake(
    "flipped-one-way",
    N_("labels flipped one way only"),
    N_("This may be the yeses that are recorded rightly."),
    N_("Some noes are recorded as yes too."),
)
_HOW_IT_STANDS = {
    "outcome": N_("This is outcome shift: those who say yes have the same ages as in the town."),
    "drift": N_("This is posterior drift: the groups have kept their sizes."),
    "covariate": N_("This is covariate shift: each group has kept its share of yes."),
    "several": N_("More than one of the three kinds of shift still holds."),
    "cspd": N_("Only the order of the groups is still the same."),
    "none": N_("Nothing is the same now, not even the order of the groups."),
    "unknown": N_("A group or an answer has nobody in it, so one of the tests cannot tell."),
}


def _how_it_stands(survey: Survey) -> str:
    if survey.pair.p == survey.pair.q:
        return _("The survey is still just like the town.")
    return _HOW_IT_STANDS[survey.pair.kind]


def _odd_town(survey: Survey) -> str:
    if survey.has_plain_town:
        return ""
    return N_(
        "This screen needs a town in which each group has both answers, and no two groups have "
        "the same share of yes."
    )


def _no_sliders(survey: Survey) -> str:
    if survey.is_typed:
        return N_("The survey's table has been typed, so the sliders no longer describe it.")
    return _odd_town(survey)


_about_town = partial(LabBeat, picture="town", given=TOWN, obstacle=_odd_town)
_with_sliders = partial(LabBeat, picture="compared", given=TOWN, also=SURVEY, obstacle=_no_sliders)

_SAMPLE = [
    _with_sliders(
        "reached",
        N_("A survey of a town"),
        N_(
            "It asks “Do you use reading glasses?”. It visits homes in the daytime, so it meets "
            "many old people. Drag the slider until it has 3 times as many people aged 60+."
        ),
        picture="totals",
        controls=[REACH],
        goal=lambda it: it.causes.reach == 3,
        feedback=lambda it: (
            _("So far the survey is a perfect copy of the town.")
            if it.causes.reach == 1
            else _("Move the slider to 3 times.")
        ),
        explanation=N_(
            "The survey now has too many old people. Yet each age group, taken alone, has kept "
            "its share of yes."
        ),
        optional=True,
    ),
    _about_town(
        "survivor",
        N_("A survey in an optician's shop"),
        N_(
            "Predict: if the survey looks for extra people with glasses, what will stay as in the "
            "town?"
        ),
        prediction=choice(
            "outcome",
            Option("covariate", N_("Each group's share of yes"), mistake=_ETA_KEPT),
            Option("drift", N_("The sizes of the age groups")),
            Option("outcome", N_("The ages of those who say yes")),
        ),
    ),
    _with_sliders(
        "made-outcome",
        N_("Look for the yeses"),
        N_(
            "Drag the slider, so that the survey finds extra people with glasses in every group. "
            "The four boxes under the bars say what changes."
        ),
        controls=[SEEK],
        goal=lambda it: it.causes.seek > 1,
        feedback=lambda it: (
            _("That finds fewer people with glasses, and you want more.")
            if it.causes.seek < 1
            else _how_it_stands(it)
        ),
        explanation=N_("Every bar of yeses grew by the same factor. This is called outcome shift."),
        hints=[N_("Move the slider to the right."), N_("Any value above 1 will do.")],
        solution=N_("Find 3 times as many yeses."),
    ),
]

_FLIP = [
    _about_town(
        "flipped",
        N_("A careless clerk"),
        lambda it: _(
            "Predict: %(share)s of people aged 60+ say yes. If 1 answer in 10 is written down "
            "wrongly, what share is recorded as yes?",
            share=as_percent(it.oldest_say_yes),
        ),
        prediction=lambda it: typed(
            it.oldest_say_yes * (1 - 2 * TENTH) + TENTH,
            "η",
            rules=wrong({_ONE_WAY: it.oldest_say_yes * (1 - TENTH)}),
        ),
        guesses=(70, 75, 80, 85),
    ),
    _with_sliders(
        "made-drift",
        N_("Record some answers wrongly"),
        N_("Drag the slider to 10%%. Some yeses become noes, and some noes become yeses."),
        controls=[MISRECORDED],
        goal=lambda it: it.causes.misrecorded == TENTH,
        feedback=lambda it: _("Set it to 10%%.") if it.causes.misrecorded else _how_it_stands(it),
        explanation=lambda it: _(
            "In the oldest group, %(share)s are now recorded as yes. The groups keep their sizes "
            "and their order. This is called posterior drift.",
            share=as_percent(it.pair.q.eta(3)),
        ),
        hints=[N_("One answer in 10 is 10%%."), N_("That is the slider's second stop.")],
        solution=N_("Record 10%% of the answers wrongly."),
    ),
]


def _about_two_faults(survey: Survey) -> str:
    if survey.causes.misrecorded >= HALF:
        return _("That is more than a few wrong answers. Stay under 50%%.")
    if survey.causes.reach < 1:
        return _("That meets fewer old people, and you want more.")
    return _how_it_stands(survey)


def _about_order(survey: Survey) -> str:
    if survey.pair.shifts.cspd.fails and not survey.pair.has_swap:
        return _("Two groups now have the same percent. Go a little further.")
    return _how_it_stands(survey)


_COMBINE = [
    _with_sliders(
        "made-covariate",
        N_("Keep each group's share of yes"),
        N_("Change the survey, but leave the percent above each bar as it is."),
        controls=CAUSES,
        goal=lambda it: it.pair.kind == "covariate",
        feedback=_how_it_stands,
        explanation=N_("Each group has kept its share of yes. This is called covariate shift."),
        hints=[
            N_("Which fault changes only how many people a group has?"),
            N_("Move the first slider, and leave the other two where they began."),
        ],
        solution=N_("Meet 3 times as many of the oldest people, with no other fault."),
    ),
    _about_town(
        "two-faults",
        N_("Two faults at once"),
        N_(
            "Predict: the survey meets too many old people, and also records a few answers "
            "wrongly. What will stay the same?"
        ),
        prediction=choice(
            "order",
            Option("sizes", N_("The sizes of the age groups")),
            Option("order", N_("The order of the percents")),
            Option("nothing", N_("Nothing at all")),
        ),
    ),
    _with_sliders(
        "made-cspd",
        N_("Use two sliders"),
        N_("Meet more old people, and record a few answers wrongly. Watch the four boxes."),
        controls=[REACH, MISRECORDED],
        goal=lambda it: it.causes.reach > 1 and 0 < it.causes.misrecorded < HALF,
        feedback=_about_two_faults,
        explanation=N_("Only the order is left. This weakest kind of shift is called CSPD."),
        hints=[
            N_("Each fault alone keeps something more."),
            N_("Put each slider one step to the right of where it began."),
        ],
        solution=N_("Meet 3 times as many of the oldest, and record 10%% of the answers wrongly."),
    ),
    _about_town(
        "made-none",
        N_("Now break the order"),
        N_("Drag the top of a bar of yeses in the survey, until two percents change places."),
        picture="single_bars",
        controls=SURVEY,
        goal=lambda it: it.pair.has_swap and it.pair.kind == "none",
        feedback=_about_order,
        explanation=N_("Now none of the four kinds holds, so no method can trust this survey."),
        hints=[N_("Find the group with the highest percent in the town, and lower its yeses.")],
        solution=N_("Take the yeses of the group that has the highest percent down to 0."),
    ),
    _with_sliders(
        "symbols",
        N_("The usual names"),
        N_(
            "The town is the target, and the survey is the source. A group's share of yes is η. "
            "The line φ joins each η in the target to its η in the source. CSPD means that this "
            "line only goes up."
        ),
        picture="link_between",
        controls=[MISRECORDED],
        start={MISRECORDED: "1/5"},
        obstacle=None,
    ),
]

_NAME_PAIRS = [*map(mystery, MYSTERIES), last_beat("compared", {SEEK: "3"})]

SHIFT = Lab(
    "labs/shift",
    _ABOUT,
    APPARATUS,
    LabTask("sample", N_("Sample by outcome"), _SAMPLE),
    LabTask("flip", N_("Flip the labels"), _FLIP),
    LabTask("combine", N_("Combine, then break"), _COMBINE),
    LabTask("name-pairs", N_("Name six mystery pairs"), _NAME_PAIRS),
)

"""Whole courses that an instructor can start from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.courses.plans.kinds.question.rules import CHOICE, OwnQuestion
from app.courses.plans.kinds.scenario.numbers import OBSERVED, PREVALENCE, Numbers
from app.courses.plans.kinds.scenario.rules import OwnScenario
from app.courses.plans.plan import Outline
from app.courses.plans.ready import (
    EXAMPLE_SCENARIOS,
    MORE_DATA,
    PEOPLE,
    RARER,
    RESULTS,
    STILL_UNCLEAR,
    copy_outline,
)
from app.courses.schedule import new
from app.courses.schedule.new import NewAssignment, check
from app.courses.stored_words import NTH_HOMEWORK
from app.engine.idea import Idea
from app.i18n import N_, _, pgettext
from app.learn.diagnosis.case import Topic
from app.learn.diagnosis.pages import practice_id
from app.learn.ideas.pages import AFTER, BEFORE, practice_page
from app.learn.scenarios import TEST


class ReadyCourse(NamedTuple):
    name: str
    summary: str
    assignments: Callable[[], Sequence[NewAssignment]]


_STEPS = [f"guide/{number}" for number in range(1, 6)]


def _lecture(title: str, outline: Outline) -> NewAssignment:
    return new.lecture(title, copy_outline(outline))


def _homework(title: str, outline: Outline) -> NewAssignment:
    return new.homework(title, copy_outline(outline))


def _three_weeks() -> list[NewAssignment]:
    return [
        check(BEFORE),
        _lecture(
            _("1. Tests and Bayes' rule"),
            [
                "lesson/refresher",
                "lesson/questions",
                EXAMPLE_SCENARIOS["screening"],
                RARER,
                STILL_UNCLEAR,
            ],
        ),
        _homework(
            N_(NTH_HOMEWORK, number=1),
            [
                *map(practice_page, (Idea.POSITIVE_RESULT, Idea.OLD_FORECAST)),
                EXAMPLE_SCENARIOS["spam"],
            ],
        ),
        _lecture(_("2. Finding the base rate"), ["guide", *_STEPS[:3], MORE_DATA, *_STEPS[3:]]),
        _homework(
            N_(NTH_HOMEWORK, number=2),
            ["guide/unseen", OwnScenario(), "practice", "guide/conclusion"],
        ),
        _lecture(
            _("3. How far can you trust it?"), ["guide/wrap-up", "labs/samples", "labs/scores"]
        ),
        check(AFTER),
    ]


def _health_sciences() -> list[NewAssignment]:
    """The numbers are invented, but are of the size that such tests have."""
    screening = OwnScenario(
        _("Breast screening"),
        _("A screening programme offers a mammogram to women who have no symptoms."),
        pgettext("the cases, in 24 characters", "women"),
        pgettext("the detector, in 24 characters", "mammogram"),
        pgettext("women's state, in 24 characters", "sick"),
        pgettext("women's state, in 24 characters", "healthy"),
        *RESULTS,
        Numbers("80%", "90%", "88%", "94%", "1%", "3%", PREVALENCE),
        Topic.PREDICTIVE_VALUES,
    )
    throat = OwnScenario(
        _("A sore throat"),
        _("A doctor uses a rapid swab to look for an infection in patients with a sore throat."),
        pgettext("the cases, in 24 characters", "patients"),
        pgettext("the detector, in 24 characters", "swab"),
        pgettext("people's state, in 24 characters", "infected"),
        pgettext("people's state, in 24 characters", "uninfected"),
        *RESULTS,
        Numbers("80%", "90%", "92%", "96%", "15%", "30%", PREVALENCE),
        Topic.LIKELIHOOD_RATIOS,
    )
    donors = replace(
        throat,
        title=_("Blood donors"),
        story=_(
            "A blood bank tests each donor for a virus, and checks a positive with a new test."
        ),
        cases=pgettext("the cases, in 24 characters", "donors"),
        detector=TEST,
        numbers=Numbers("90%", "98%", "90%", "96%", "1%", "3%", PREVALENCE),
        topic=Topic.SECOND_TEST,
    )
    survey = replace(
        donors,
        title=_("An antibody survey"),
        story=_("A city tests a sample of its people, to learn how many have been infected."),
        cases=PEOPLE,
        numbers=Numbers("80%", "90%", "92%", "96%", "10%", "16%", OBSERVED),
        topic=None,
    )
    carried_over = OwnQuestion(
        CHOICE,
        _(
            "A swab was studied in a hospital, and works just as well in your village. Which of "
            "its numbers can you use there?"
        ),
        (
            _("The positive predictive value"),
            _("The post-test probability"),
            _("The likelihood ratio"),
        ),
        right_option="C",
        explanation=_("The other two depend on the prevalence, which differs in the village."),
        idea=Idea.OLD_FORECAST,
    )
    same_test = OwnQuestion(
        CHOICE,
        _(
            "A harmless antibody causes all of a test's false alarms. A donor is positive, and "
            "then positive again with the same test. How much does the second result tell you?"
        ),
        (_("As much as the first"), _("More than the first"), _("Almost nothing")),
        right_option="C",
        explanation=_("The antibody is still there, so the two mistakes are not independent."),
    )
    values, ratios, second = map(practice_id, Topic)
    return [
        check(BEFORE),
        _lecture(
            _("1. What a result means"),
            ["start", screening, RARER, "lesson/questions", STILL_UNCLEAR],
        ),
        _homework(N_(NTH_HOMEWORK, number=1), [values, practice_page(Idea.OLD_FORECAST)]),
        _lecture(
            _("2. Likelihood ratios and second tests"),
            [throat, carried_over, donors, same_test, STILL_UNCLEAR],
        ),
        _homework(N_(NTH_HOMEWORK, number=2), [ratios, second]),
        _lecture(
            _("3. Finding the prevalence"),
            ["guide", _STEPS[0], survey, *_STEPS[2:4], "guide/wrap-up", "labs/scores"],
        ),
        _homework(N_(NTH_HOMEWORK, number=3), [survey, "labs/samples"]),
        check(AFTER),
    ]


def _machine_learning() -> list[NewAssignment]:
    precision = replace(
        EXAMPLE_SCENARIOS["fraud"],
        title=_("Precision after deployment"),
        story=_(
            "A fraud classifier was tested on balanced data, and now sees real payments. Its "
            "recall is the sensitivity, and its precision is the positive predictive value."
        ),
        detector=pgettext("the detector, in 24 characters", "classifier"),
        positive=RESULTS[0],
        negative=RESULTS[1],
        numbers=Numbers("80%", "90%", "90%", "96%", "1%", "4%", PREVALENCE),
        topic=Topic.PREDICTIVE_VALUES,
    )
    spam = replace(
        EXAMPLE_SCENARIOS["spam"],
        numbers=Numbers("75%", "90%", "90%", "97%", "20%", "40%", PREVALENCE),
    )
    return [
        check(BEFORE),
        _lecture(
            _("1. Label shift"),
            [precision, "guide", *_STEPS[:3], MORE_DATA, _STEPS[3], "guide/wrap-up"],
        ),
        _homework(N_(NTH_HOMEWORK, number=1), [spam, "practice", "labs/shift"]),
        _lecture(_("2. Correcting a classifier"), ["labs/states", "labs/scores", STILL_UNCLEAR]),
        _homework(N_(NTH_HOMEWORK, number=2), ["labs/decisions", "labs/learners", "labs/samples"]),
        check(AFTER),
    ]


READY_COURSES: Mapping[str, ReadyCourse] = {
    "three-weeks": ReadyCourse(
        N_("Three weeks"),
        N_("Three lectures and two pieces of homework, with a check before and a check after."),
        _three_weeks,
    ),
    "health-sciences": ReadyCourse(
        N_("Health sciences, three weeks"),
        N_("Predictive values, likelihood ratios, a second test, and then the true prevalence."),
        _health_sciences,
    ),
    "machine-learning": ReadyCourse(
        N_("Machine learning, two weeks"),
        N_("Precision after a shift, estimating the class mix, and correcting a classifier."),
        _machine_learning,
    ),
    "empty": ReadyCourse(
        N_("An empty course"), N_("Add your own assignments, or load a course file."), list
    ),
}

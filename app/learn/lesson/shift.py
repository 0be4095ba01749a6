"""The second lesson: the settings of its figures, and its check questions.

Its prose is in templates/learn/lesson/shift.
"""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from app.engine.field import Field, NumberSetting
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.i18n import N_, Np_
from app.learn.labs.decisions.model import EXAMPLE, TARGET
from app.learn.labs.decisions.rules import Costs
from app.learn.lesson.checks import LessonWithChecks
from app.parsing.answers import read_probability
from app.parsing.counts import read_count, read_factor
from app.parsing.numerals import Unreadable


def _read_inner_share(text: str, quantity: str) -> Fraction:
    if (share := read_probability(text, quantity)) in (0, 1):
        raise Unreadable(N_("The records need parcels of both kinds. Stay between 0 and 1."))
    return share


def _read_parcels(text: str, quantity: str) -> Fraction:
    if (count := read_count(text, quantity)) > TARGET.total:
        raise Unreadable(N_("There are only 1,000 parcels."))
    return Fraction(count)


def _share(name: str, default: str) -> NumberSetting[Fraction]:
    return NumberSetting(name, default, read_probability, shared=False)


def _factor(name: str, default: str) -> NumberSetting[Fraction]:
    return NumberSetting(name, default, read_factor, shared=False)


TOWN_SAYS_YES = _share("town", "9/10")
REACH, MISRECORDED, SEEK = _factor("reach", "3"), _share("misrecorded", "1/5"), _factor("seek", "3")
BOTH_REACH, BOTH_MISRECORDED = _factor("both-reach", "3"), _share("both-misrecorded", "1/5")
BUDGET = NumberSetting("budget", "200", _read_parcels, shared=False)
MISS_COST, CONTROLS = _factor("miss", "2"), _factor("controls", "1")
RECORDED_DAMAGE = NumberSetting("records", "1/2", _read_inner_share, shared=False)

SECTIONS = {
    "fixed": N_("Something must stay the same"),
    "kinds": N_("Four kinds of shift"),
    "budget": N_("Deciding with a budget"),
    "costs": N_("Deciding with costs"),
    "conclusions": N_("Three conclusions"),
}


_QUESTIONS = (
    ChoiceQuestion(
        "no-assumption",
        N_("In the survey, 26%% say yes. If you assume nothing, what share of the town says yes?"),
        "any",
        (
            Option("same", N_("26%%"), N_("That assumes that the survey is like the town.")),
            Option(
                "near",
                N_("Somewhere near 26%%"),
                N_("That assumes that the survey is nearly like the town."),
            ),
            Option("any", N_("Any share from 0%% to 100%%")),
        ),
        why=N_("With no assumption, the same survey fits every town."),
    ),
    ChoiceQuestion(
        "kind",
        N_(
            "A hospital studies all of its sick patients, and one in ten of the healthy people "
            "nearby. Which kind of shift is that?"
        ),
        "outcome",
        (
            Option(
                "covariate",
                N_("Covariate shift"),
                N_("That would keep each group's share of sick people."),
            ),
            Option("drift", N_("Posterior drift"), N_("That would keep the sizes of the groups.")),
            Option("outcome", N_("Outcome shift")),
        ),
        why=N_(
            "People are chosen by their outcome, so the sick keep their ages, and so do the "
            "healthy."
        ),
    ),
    TypedQuestion(
        "found",
        N_("You have time to open 300 parcels. How many damaged parcels does the best rule find?"),
        replace(EXAMPLE, budget=Fraction(3, 10)).transferred.detection * TARGET.class_sizes[1],
        hint=N_("Drag the slider above to 300 parcels."),
        why=N_("You open all of group A and all of group B."),
        probability=False,
        context=N_(
            "Groups A to D have 100, 200, 300 and 400 parcels, of which 80, 100, 60 and 20 are "
            "damaged."
        ),
    ),
    TypedQuestion(
        "line",
        N_(
            "Opening a good parcel costs 1, and missing a damaged one costs 3. Above what share "
            "of damaged parcels is a group worth opening?"
        ),
        Costs(Fraction(1), Fraction(3)).threshold,
        hint=N_("Divide the cost of a wasted opening by the sum of the two costs."),
        why=N_("The more a miss costs, the lower the line."),
    ),
    ChoiceQuestion(
        "survivor",
        N_(
            "Last year's records have the right order, and the wrong shares. Which rule can you "
            "still take from them?"
        ),
        "budget",
        (
            Option("budget", N_("Open the riskiest 200")),
            Option(
                "costs",
                N_("Open each group with more than 1/3 damaged"),
                N_("That needs the shares themselves, and the records have them wrong."),
            ),
            Option(
                "both",
                Np_("rules", "Both"),
                N_("A fixed line needs the shares themselves, and not only their order."),
            ),
        ),
        why=N_("A budget rule takes only the order from the records."),
    ),
)


class ShiftLesson(LessonWithChecks):
    id = "lesson/shift"
    title = N_("What survives a shift")
    instruction = N_(
        "You learn in one place, and must decide in another. What can you still trust?"
    )
    fixed_questions = _QUESTIONS

    def own_fields(self) -> Iterable[Field]:
        causes = (REACH, MISRECORDED, SEEK, BOTH_REACH, BOTH_MISRECORDED)
        decisions = (BUDGET, MISS_COST, RECORDED_DAMAGE)
        return (*super().own_fields(), TOWN_SAYS_YES, *causes, *decisions, CONTROLS)


SHIFT_LESSON = ShiftLesson()

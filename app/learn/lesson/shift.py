"""The second lesson: the settings of its figures, and its check questions.

Its prose is in templates/learn/lesson/shift.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from app.engine.field import Field, NumberSetting
from app.engine.question import Option, Question
from app.i18n import N_, _, cache_per_language
from app.learn.labs.common.questions import choice, typed
from app.learn.labs.decisions.model import EXAMPLE, TARGET
from app.learn.labs.decisions.rules import Costs
from app.learn.lesson.checks import LessonWithChecks
from app.parsing.answers import read_probability
from app.parsing.counts import read_count, read_factor
from app.parsing.numerals import Unreadable


def _read_inner_share(text: str, quantity: str) -> Fraction:
    if (share := read_probability(text, quantity)) in (0, 1):
        raise Unreadable(_("The records need parcels of both kinds. Stay between 0 and 1."))
    return share


def _read_parcels(text: str, quantity: str) -> Fraction:
    if (count := read_count(text, quantity)) > TARGET.total:
        raise Unreadable(_("There are only 1,000 parcels."))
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


@cache_per_language(8)
def _questions() -> list[Question]:
    anything = choice(
        "any",
        Option("same", N_("26%%"), N_("That assumes that the survey is like the town.")),
        Option(
            "near",
            N_("Somewhere near 26%%"),
            N_("That assumes that the survey is nearly like the town."),
        ),
        Option("any", N_("Any share from 0%% to 100%%")),
        why=N_("With no assumption, the same survey fits every town."),
    )
    kind = choice(
        "outcome",
        Option(
            "covariate",
            N_("Covariate shift"),
            N_("That would keep each group's share of ill people."),
        ),
        Option("drift", N_("Posterior drift"), N_("That would keep the sizes of the groups.")),
        Option("outcome", N_("Outcome shift")),
        why=N_(
            "People are chosen by their outcome, so the ill keep their ages, and so do the healthy."
        ),
    )
    survivor = choice(
        "budget",
        Option("budget", N_("Open the riskiest 200")),
        Option(
            "costs",
            N_("Open each group with more than 1/3 damaged"),
            N_("That needs the shares themselves, and the records have them wrong."),
        ),
        Option(
            "both",
            N_("Both"),
            N_("A fixed line needs the shares themselves, and not only their order."),
        ),
        why=N_("A budget rule takes only the order from the records."),
    )
    found = replace(EXAMPLE, budget=Fraction(3, 10)).transferred.detection * TARGET.class_sizes[1]
    asked: dict[str, tuple[str, Question]] = {
        "no-assumption": (
            _(
                "In the survey, 26%% say yes. "
                "If you assume nothing, what share of the town says yes?"
            ),
            anything(None),
        ),
        "kind": (
            _(
                "A hospital studies all of its ill patients, and one in ten of the healthy people "
                "nearby. Which kind of shift is that?"
            ),
            kind(None),
        ),
        "found": (
            _(
                "You have time to open 300 parcels. "
                "How many damaged parcels does the best rule find?"
            ),
            typed(
                found,
                hint=_("Drag the slider above to 300 parcels."),
                why=_("You open all of group A and all of group B."),
                probability=False,
                context=_(
                    "Groups A to D have 100, 200, 300 and 400 parcels, of which 80, 100, 60 and 20 "
                    "are damaged."
                ),
            ),
        ),
        "line": (
            _(
                "Opening a good parcel costs 1, and missing a damaged one costs 3. "
                "Above what share of damaged parcels is a group worth opening?"
            ),
            typed(
                Costs(Fraction(1), Fraction(3)).threshold,
                hint=_("Divide the cost of a wasted opening by the sum of the two costs."),
                why=_("The more a miss costs, the lower the line."),
            ),
        ),
        "survivor": (
            _(
                "Last year's records have the right order, and the wrong shares. "
                "Which rule can you still take from them?"
            ),
            survivor(None),
        ),
    }
    return [replace(it, name=name, prompt=prompt) for name, (prompt, it) in asked.items()]


class ShiftLesson(LessonWithChecks):
    id = "lesson/shift"
    title = "What survives a shift"
    instruction = "You learn in one place, and must decide in another. What can you still trust?"

    @property
    def fixed_questions(self) -> Sequence[Question]:  # type: ignore[override]
        return _questions()

    def own_fields(self) -> Iterable[Field]:
        causes = (REACH, MISRECORDED, SEEK, BOTH_REACH, BOTH_MISRECORDED)
        decisions = (BUDGET, MISS_COST, RECORDED_DAMAGE)
        return (*super().own_fields(), TOWN_SAYS_YES, *causes, *decisions, CONTROLS)


SHIFT_LESSON = ShiftLesson()

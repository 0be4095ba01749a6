"""The four kinds of shift, and the findings of their tests, in words."""

from app.core.population import Population
from app.core.shifts import Finding, Reason
from app.display.numbers import number
from app.i18n import N_, _, with_commas
from app.learn.labs.shift.model import AGES

KINDS = {
    "covariate": N_("Covariate shift"),
    "drift": N_("Posterior drift"),
    "cspd": N_("CSPD"),
    "outcome": N_("Outcome shift"),
}
_WHERE = {
    Reason.ETA_DIFFERS: N_(
        "It fails. The share of yes in the group %(ages)s is %(town)s in the town and %(survey)s "
        "in the survey."
    ),
    Reason.MASS_DIFFERS: N_(
        "It fails. The group %(ages)s is %(town)s of the town and %(survey)s of the survey."
    ),
}
_SPREAD = (
    N_(
        "It fails. "
        "The group %(ages)s has %(town)s of the town's noes, and %(survey)s of the survey's."
    ),
    N_(
        "It fails. "
        "The group %(ages)s has %(town)s of the town's yeses, and %(survey)s of the survey's."
    ),
)
_CLASS_EMPTY = (
    N_("It cannot be tested, because nobody in one of the tables says no."),
    N_("It cannot be tested, because nobody in one of the tables says yes."),
)


def explain(finding: Finding, town: Population, survey: Population) -> str:
    ages, x, y = [AGES[x] for x in finding.levels], next(iter(finding.levels), 0), finding.label
    match finding.reason:
        case Reason.NO_DIFFERENCE if ages:
            # Translators: “It” is a kind of shift, here and in “It fails”.
            return _("It holds. These empty groups are left out: %(ages)s.", ages=with_commas(ages))
        case Reason.NO_DIFFERENCE:
            return _("It holds.")
        case Reason.ETA_DIFFERS | Reason.MASS_DIFFERS:
            share = Population.eta if finding.reason is Reason.ETA_DIFFERS else Population.mass
            shares = {"town": number(share(town, x)), "survey": number(share(survey, x))}
            return _(_WHERE[finding.reason], ages=ages[0], **shares)
        case Reason.SPREAD_DIFFERS:
            shares = {"town": number(town.given(x, y)), "survey": number(survey.given(x, y))}
            return _(_SPREAD[y], ages=ages[0], **shares)
        case Reason.ORDER_DIFFERS:
            return _(
                "It fails. The groups %(one)s and %(other)s are not in the same order in the two "
                "tables.",
                one=ages[0],
                other=ages[1],
            )
        case Reason.POPULATION_EMPTY:
            return _("It cannot be tested, because one of the tables is empty.")
        case Reason.LEVEL_EMPTY:
            return _(
                "It cannot be tested, because the group %(ages)s is in only one table.",
                ages=ages[0],
            )
        case Reason.CLASS_EMPTY:
            return _CLASS_EMPTY[y]

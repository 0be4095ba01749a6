"""The first and the last task: build the Neyman–Pearson rule, and find what breaks it."""

from functools import partial

from app.engine.question import Option
from app.i18n import N_, _, ngettext, with_commas
from app.learn.labs.common.beat import LabBeat, last_beat
from app.learn.labs.common.questions import choice
from app.learn.labs.decisions.fields import (
    BUDGET,
    MISLABELLED,
    OPEN,
    ORDER,
    OWN_RULE,
    REORDER,
    SOURCE,
)
from app.learn.labs.decisions.model import Decision
from app.learn.labs.decisions.words import found, parcel_count, parcels


def _nothing_to_decide(decision: Decision) -> str:
    if 0 < decision.budget < 1:
        return ""
    return N_("If you open no parcels, or all of them, the order makes no difference.")


def _about_time(decision: Decision) -> str:
    left = decision.budget - decision.own.flagged
    if left < 0:
        return _("That is %(count)s too many.", count=parcels(-left))
    return _("You can open %(count)s more.", count=parcels(left))


def _about_rule(decision: Decision) -> str:
    if decision.own.flagged == decision.budget:
        return _("Your time is used up, but a group with a higher mark is not fully open.")
    if decision.own.rule == decision.spent_on_source.rule:
        return _("That would use up the time on the parcels in the records. Count today's parcels.")
    return _about_time(decision)


_beat = partial(LabBeat, given=[BUDGET, SOURCE], obstacle=_nothing_to_decide)

SPEND = [
    _beat(
        "spent",
        N_("You cannot open every parcel"),
        lambda it: _(
            "They come from four senders, A to D. The lower part of each bar is damaged. You have "
            "time to open %(count)s. Drag the line to use all of your time.",
            count=parcels(it.budget),
        ),
        picture="spending",
        given=[BUDGET],
        controls=OWN_RULE,
        moves=[OPEN],
        also=[ORDER],
        goal=lambda it: it.own.flagged == it.budget,
        feedback=_about_time,
        explanation=lambda it: _(
            "You find %(found)s. Would another order find more?", found=found(it.own)
        ),
        optional=True,
    ),
    _beat(
        "immune",
        N_("You have only last year's records"),
        N_(
            "Predict: suppose that you know only the black marks, last year's records. They "
            "are all wrong. If you open the highest marks first, how many will you find?"
        ),
        picture="records",
        prediction=choice(
            "same",
            Option("fewer", N_("Fewer than if I saw the damage")),
            Option("same", N_("As many as if I saw the damage")),
        ),
    ),
    _beat(
        "built",
        N_("Open the riskiest first"),
        lambda it: ngettext(
            "Drag the handles under the groups, so that the highest marks come first. Then drag "
            "the line to open %(count)s parcel.",
            "Drag the handles under the groups, so that the highest marks come first. Then drag "
            "the line to open %(count)s parcels.",
            parcel_count(it.budget),
            count=parcels(it.budget),
        ),
        picture="ordering",
        controls=OWN_RULE,
        moves=[OPEN, REORDER],
        also=[ORDER],
        goal=lambda it: it.own.rule == it.transferred.rule,
        feedback=_about_rule,
        explanation=N_("The records' numbers are wrong, but their order is right."),
        hints=[
            N_("The group with the highest mark goes on the left."),
            N_("When a whole group will not fit in your time, open part of it."),
        ],
        solution=lambda it: _(
            "Open the groups by falling mark until the time is used up. From A to D, the shares "
            "opened are %(shares)s.",
            shares=with_commas(reversed(it.transferred.rule)),
        ),
    ),
    _beat(
        "objective",
        N_("This is the Neyman–Pearson rule"),
        N_(
            "Its objective is to find as much of the damage as possible, while opening at most a "
            "share α of the parcels. The share found is called detection. The share opened is "
            "called discovery."
        ),
        picture="budget_curve",
        controls=[BUDGET],
        obstacle=None,
    ),
    _beat(
        "todays-mix",
        N_("Count today's parcels"),
        lambda it: _(
            "The records also hold too many parcels from the risky senders. If you planned your "
            "time from them, you would open %(opened)s and find %(found)s. So take only the order "
            "from the records, and count today's parcels.",
            opened=parcels(it.spent_on_source.flagged),
            found=found(it.spent_on_source),
        ),
        picture="both_budgets",
    ),
]

BREAK = [
    _beat(
        "breaks",
        N_("Can anything hurt a budget rule?"),
        N_(
            "Predict: a clerk records some of group A's damaged parcels as fine. "
            "When do you find fewer?"
        ),
        picture="following",
        prediction=choice(
            "order",
            Option("any", N_("From the first wrong record")),
            Option("order", N_("Only after the order changes")),
            Option("never", N_("Never")),
        ),
    ),
    _beat(
        "broken",
        N_("Spoil the records"),
        N_("Drag the slider until you find fewer damaged parcels. The rule follows the marks."),
        picture="following",
        controls=[MISLABELLED],
        goal=lambda it: it.transferred.detection < it.oracle.detection,
        feedback=lambda it: (
            _("The order has not changed, so you still find as many as you could.")
            if it.shifts.cspd.holds
            else _(
                "The order has changed, but with this budget you open the same parcels. Go further."
            )
        ),
        explanation=lambda it: _(
            "You could have found %(found)s. The records no longer have the right order, so CSPD "
            "fails.",
            found=found(it.oracle),
        ),
        hints=[
            N_("Watch group A's mark as you drag."),
            N_("A's mark must fall below that of a group that you do not fully open."),
        ],
        solution=N_("Record all of group A's damaged parcels as fine. It then comes last."),
    ),
    last_beat("following", {}),
]

"""The two tasks on costs: copy the best threshold to the records, and then repair it."""

from functools import partial

from app.display.numbers import Notation, as_percent, roughly
from app.engine.mistake import Mistake
from app.engine.problem_id import ProblemKind
from app.engine.question import Option
from app.i18n import N_, Np_, _
from app.learn.labs.common.beat import LabBeat
from app.learn.labs.common.questions import choice, typed, wrong
from app.learn.labs.decisions.fields import (
    COSTS,
    MISLABELLED,
    OWN_THRESHOLD,
    SOURCE,
    TRIAL_THRESHOLD,
)
from app.learn.labs.decisions.model import Decision
from app.learn.labs.decisions.words import euros

_COSTS = ProblemKind("costs", "a₀ = {a0}, a₁ = {a1}")
_COPIED_RULE = ProblemKind("copied-rule", N_("a₀ = {a0}, a₁ = {a1}, flagging {rule}"))

_COSTS_SWAPPED = Mistake(
    "costs-swapped",
    N_("costs swapped"),
    N_("This may be the line for the two costs swapped."),
    N_("The more a miss costs, the lower the line should be."),
)
_WHOLE_LOSS = Mistake(
    "whole-loss",
    N_("whole loss for the extra"),
    N_("This may be the whole cost."),
    N_("Subtract the cheapest rule's cost."),
)
_ORDER_ENOUGH = Mistake(
    "order-enough-for-costs",
    N_("order taken to be enough for costs"),
    N_("This may be true of a budget, but not of costs."),
    N_("The order does not tell you where to stop."),
)


def _prices(decision: Decision) -> dict[str, str]:
    return {"waste": roughly(decision.costs.false_alarm), "miss": roughly(decision.costs.miss)}


_on_today = partial(
    LabBeat, picture="true_threshold", controls=[TRIAL_THRESHOLD], given=[*COSTS, TRIAL_THRESHOLD]
)
_on_records = partial(LabBeat, given=[*COSTS, SOURCE])

COPY = [
    _on_today(
        "cheapest",
        N_("Now there is no limit, only costs"),
        lambda it: _(
            "In euros, opening a good parcel costs %(waste)s, and missing a damaged one costs "
            "%(miss)s. You open the groups above the line. Drag it to the lowest cost.",
            **_prices(it),
        ),
        goal=lambda it: it.trial_rule.loss == it.cheapest.loss,
        feedback=lambda it: _(
            "You can still save %(euros)s.", euros=euros(it.trial_rule.loss - it.cheapest.loss)
        ),
        explanation=N_("No rule is cheaper."),
        optional=True,
    ),
    _on_today(
        "threshold",
        N_("Where exactly is the line?"),
        lambda it: _(
            "A wasted opening costs %(waste)s, and a miss costs %(miss)s. At what share of damaged "
            "parcels do opening and not opening cost the same?",
            **_prices(it),
        ),
        question=lambda it: typed(
            it.costs.threshold,
            "η",
            hint=_("If you open a group, its good parcels cost you. If not, its damaged ones do."),
            why=_("Above that share, opening is cheaper."),
            rules=wrong({_COSTS_SWAPPED: 1 - it.costs.threshold}),
            problem_id=_COSTS.id(a0=it.costs.false_alarm, a1=it.costs.miss),
        ),
        hints=[
            N_("Imagine a small group, and try different numbers of damaged parcels in it."),
            N_("Divide the cost of a wasted opening by the sum of the two costs."),
        ],
    ),
    _on_records(
        "copies",
        N_("Back to last year's records"),
        N_("Predict: you use the same line on last year's records. What happens to the cost?"),
        picture="records_by_risk",
        prediction=choice(
            lambda it: "more" if it.regret else "same",
            Option("same", N_("It stays lowest")),
            Option("more", N_("It goes up")),
        ),
    ),
    _on_records(
        "copied",
        N_("Copy the line to the records"),
        lambda it: _(
            "Drag the line to %(share)s. You open the groups whose mark is above it.",
            share=as_percent(it.copied_line),
        ),
        picture="own_threshold",
        controls=[OWN_THRESHOLD],
        goal=lambda it: it.own_threshold == it.copied_line,
        feedback=lambda it: _("The line is at %(share)s.", share=as_percent(it.own_threshold)),
        explanation=lambda it: (
            _("The records' shares are wrong, so the line picks the wrong groups.")
            if it.regret
            else _("Here the line happens to cost no more than the cheapest rule.")
        ),
        optional=True,
    ),
    _on_records(
        "regret",
        N_("What did the records cost you?"),
        N_(
            "On average, how much more does the copied line cost for each of the 1,000 parcels? "
            "Answer in euros."
        ),
        picture="copied",
        also=[MISLABELLED],
        question=lambda it: typed(
            it.regret,
            hint=_("Subtract the lowest cost from this one, and divide by 1,000."),
            why=_("That is %(euros)s in all.", euros=euros(it.regret)),
            rules=wrong({_WHOLE_LOSS: it.copied.loss}),
            probability=False,
            write=Notation.DECIMALS.write,
            problem_id=_COPIED_RULE.id(
                a0=it.costs.false_alarm, a1=it.costs.miss, rule=" ".join(map(str, it.copied.rule))
            ),
        ),
        hints=[
            N_("Both costs are written under the picture."),
            N_("Divide their difference by 1,000."),
        ],
    ),
]


def _no_loss(decision: Decision) -> str:
    if decision.regret:
        return ""
    return N_("With these costs and records, the copied line happens to be right.")


def _about_cheapest(decision: Decision) -> str:
    if not (exact := decision.corrected_threshold):
        return _("No rule is cheaper.")
    return _(
        "No rule is cheaper. Correcting the odds, as in lab 3, gives %(share)s.",
        share=as_percent(exact),
    )


_with_own_line = partial(
    LabBeat,
    picture="own_threshold",
    start={OWN_THRESHOLD: "1/3"},
    controls=[OWN_THRESHOLD],
    given=[*COSTS, SOURCE, OWN_THRESHOLD],
)

REPAIR = [
    _on_records(
        "direction",
        N_("Can the line be repaired?"),
        N_("Predict: which way must the line move, to bring the cost back down?"),
        picture="copied",
        obstacle=_no_loss,
        prediction=choice(
            lambda it: "up" if it.copied.flagged > it.cheapest.flagged else "down",
            Option("up", Np_("which way a line moves", "Up")),
            Option("down", Np_("which way a line moves", "Down")),
        ),
    ),
    _with_own_line(
        "repaired",
        N_("Move the line to the lowest cost"),
        N_("You still open the groups whose mark is above the line."),
        obstacle=_no_loss,
        goal=lambda it: it.own_threshold_rule.loss == it.cheapest.loss,
        feedback=lambda it: _(
            "This costs %(euros)s more than the cheapest rule.",
            euros=euros(it.own_threshold_rule.loss - it.cheapest.loss),
        ),
        explanation=_about_cheapest,
        hints=[
            N_("Which groups are really worth opening? Look at the damaged part of each bar."),
            N_("Put the line just under the marks of those groups."),
        ],
        solution=N_("Put it between the marks of the groups to open and those of the rest."),
    ),
    _with_own_line(
        "needs",
        N_("What did you need for that?"),
        N_(
            "Suppose that you never see the damage. You know only that the records have the right "
            "order. Could you find the cheapest line?"
        ),
        question=choice(
            "no",
            Option("yes", N_("Yes, the order is enough"), mistake=_ORDER_ENOUGH),
            Option("no", N_("No, I need to know more")),
            why=N_(
                "You need to know how the records changed the shares, and not only that they kept "
                "order."
            ),
        ),
        hints=[N_("The cheapest line is found by watching the true cost. What does that need?")],
    ),
    _on_records(
        "exchange-rate",
        N_("Another point on the same curve"),
        lambda it: _(
            "Finding damage saves money, and opening parcels costs money. So the cheapest rule has "
            "the highest detection − c × discovery. Here c is %(rate)s. It depends on how common "
            "damage really is, and the records do not say.",
            rate=roughly(it.costs.exchange_rate(it.target)),
        ),
        picture="cost_curve",
    ),
]

"""The two tasks on costs: copy the best threshold to the records, and then repair it."""

from fractions import Fraction

from app.display.numbers import Notation, as_percent, roughly
from app.engine.mistake import Mistake, WrongRule
from app.engine.problem_id import ProblemKind
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.learn.labs.common.beats import Ask, Explain, Goal, LabBeat, Obstacle, Predict
from app.learn.labs.common.handles import steps
from app.learn.labs.common.task import LabTask, prediction
from app.learn.labs.decisions.fields import (
    FALSE_ALARM_COST,
    MISLABELLED,
    MISS_COST,
    OWN_THRESHOLD,
    SOURCE,
    TRIAL_THRESHOLD,
)
from app.learn.labs.decisions.model import Decision
from app.learn.labs.decisions.words import euros

COPY_TASK = "copy-threshold"
REPAIR_TASK = "repair-threshold"

_SETTINGS = (FALSE_ALARM_COST, MISS_COST, OWN_THRESHOLD, MISLABELLED, SOURCE)
_COSTS = ProblemKind("costs", "a₀ = {a0}, a₁ = {a1}")
_COPIED_RULE = ProblemKind("copied-rule", "a₀ = {a0}, a₁ = {a1}, flagging {rule}")

_SPOILED = Obstacle(
    "The clerk's mistakes have mixed up the order of the records.",
    "Undo the clerk's mistakes",
    {MISLABELLED: "0"},
)
_NO_LOSS = Obstacle(
    "With these costs and records, the copied line happens to be right.",
    "Use the first costs and records",
    {field: field.default for field in (FALSE_ALARM_COST, MISS_COST, SOURCE, MISLABELLED)},
)
_COSTS_SWAPPED = Mistake(
    "costs-swapped",
    "costs swapped",
    "the line for the two costs swapped",
    "The more a miss costs, the lower the line should be.",
)
_WHOLE_LOSS = Mistake(
    "whole-loss", "whole loss for the extra", "the whole cost", "Subtract the cheapest rule's."
)
_ORDER_ENOUGH = Mistake(
    "order-enough-for-costs",
    "order taken to be enough for costs",
    "true of a budget, but not of costs",
    "The order does not tell you where to stop.",
)
_NEEDS = ChoiceQuestion(
    "needs",
    "Suppose that you never see the orange bars. You know only that the records have the right "
    "order. Could you place this line?",
    "no",
    (
        Option("yes", "Yes, the order is enough", mistake=_ORDER_ENOUGH),
        Option("no", "No, I need to know more"),
    ),
    why="You need to know how the records changed the shares, and not only that they kept order.",
)


def _copied_line(decision: Decision) -> Fraction:
    return decision.costs.threshold.limit_denominator(100_000)


def threshold_stops(decision: Decision) -> list[Fraction]:
    """For the line on the records. The copied line takes the place of a stop that is too near."""
    copied = _copied_line(decision)
    return [copied, *(each for each in steps(20) if each in (0, 1) or abs(each - copied) > 0.025)]


def _find_cheapest(decision: Decision) -> Goal:
    a0, a1 = map(roughly, decision.costs)
    extra = decision.above(decision.trial_threshold, decision.target).loss - decision.cheapest.loss
    return Goal(
        "cheapest",
        "Now there is no limit, only costs",
        f"In euros, opening a good parcel costs {a0}, and missing a damaged one costs {a1}. You "
        "open the groups above the line. Drag it to the lowest cost.",
        picture="true_threshold",
        met=not extra,
        feedback=f"You can still save {euros(extra)}.",
        explanation="No rule is cheaper.",
        start={TRIAL_THRESHOLD: TRIAL_THRESHOLD.default},
        optional=True,
    )


def _ask_threshold(decision: Decision) -> Ask:
    a0, a1 = decision.costs
    question = TypedQuestion(
        "threshold",
        f"A wasted opening costs {roughly(a0)}, and a miss costs {roughly(a1)}. At what share of "
        "damaged parcels do opening and not opening cost the same?",
        decision.costs.threshold,
        "η",
        hint="If you open a group, its good parcels cost you. If not, its damaged ones do.",
        why="Above that share, opening is cheaper.",
        rules=[WrongRule(_COSTS_SWAPPED, 1 - decision.costs.threshold)],
        problem_id=_COSTS.id(a0=a0, a1=a1),
    )
    hints = (
        "Imagine a small group, and try different numbers of damaged parcels in it.",
        "Divide the cost of a wasted opening by the sum of the two costs.",
    )
    return Ask(question, "Where exactly is the line?", picture="true_threshold", hints=hints)


def _ask_regret(decision: Decision) -> Ask:
    a0, a1 = decision.costs
    question = TypedQuestion(
        "regret",
        "On average, how much more does the copied line cost for each of the 1,000 parcels?",
        decision.regret,
        hint="Subtract the lowest cost from this one, and divide by 1,000.",
        why=f"That is {euros(decision.regret)} in all.",
        rules=[WrongRule(_WHOLE_LOSS, decision.copied.loss)],
        probability=False,
        write=Notation.DECIMALS.write,
        problem_id=_COPIED_RULE.id(a0=a0, a1=a1, rule=" ".join(map(str, decision.copied.rule))),
    )
    hints = ("Both costs are written under the picture.", "Divide their difference by 1,000.")
    return Ask(question, "What did the records cost you?", picture="copied", hints=hints)


def copy_task(decision: Decision) -> LabTask:
    line = _copied_line(decision)
    guess = prediction(
        "copies",
        "Predict: you use the same line on last year's records. What happens to the cost?",
        "more" if decision.regret else "same",
        same="It stays lowest",
        more="It goes up",
    )
    copy = Goal(
        "copied",
        "Copy the line to the records",
        f"Drag the line to {as_percent(line)}. You open the groups whose mark is above it.",
        picture="own_threshold",
        met=decision.own_threshold == line,
        feedback=f"The line is at {as_percent(decision.own_threshold)}.",
        explanation="The records' shares are wrong, so the line picks the wrong groups."
        if decision.regret
        else "Here the line happens to pick the same groups.",
        start={OWN_THRESHOLD: OWN_THRESHOLD.default},
        optional=True,
    )
    beats: list[LabBeat] = [
        _find_cheapest(decision),
        _ask_threshold(decision),
        Predict(guess, "Back to last year's records", picture="records"),
        copy,
        _ask_regret(decision),
    ]
    settings = [*_SETTINGS, TRIAL_THRESHOLD]
    title = "Copy a cost threshold"
    return LabTask(COPY_TASK, title, beats, picture="own_threshold", settings=settings)


def _why_no_repair(decision: Decision) -> Obstacle | None:
    if decision.mislabelled:
        rules = (decision.above(each, decision.source) for each in threshold_stops(decision))
        if not decision.shifts.cspd.holds or all(it.loss > decision.cheapest.loss for it in rules):
            return _SPOILED
    return None if decision.regret else _NO_LOSS


def repair_task(decision: Decision) -> LabTask:
    obstacle = _why_no_repair(decision)
    guess = prediction(
        "direction",
        "Predict: which way must the line move, to bring the cost back down?",
        "up" if decision.copied.flagged > decision.cheapest.flagged else "down",
        up="Up",
        down="Down",
    )
    extra = decision.own_threshold_rule.loss - decision.cheapest.loss
    exact = decision.corrected_threshold
    by_odds = f" Correcting the odds, as in lab 3, gives {as_percent(exact)}." if exact else ""
    repair = Goal(
        "repaired",
        "Move the line to the lowest cost",
        "You still open the groups whose mark is above the line.",
        picture="own_threshold",
        met=not extra and not obstacle,
        feedback=f"This costs {euros(extra)} more than the cheapest rule.",
        explanation=f"No rule is cheaper.{by_odds}",
        start={OWN_THRESHOLD: str(_copied_line(decision))},
        obstacle=obstacle,
        hints=(
            "Which groups are really worth opening? Look at the orange bars.",
            "Put the line just under the marks of those groups.",
        ),
        solution=f"Put it between the marks of the groups to open and those of the rest.{by_odds}",
    )
    rate = decision.costs.exchange_rate(decision.target)
    trade = Explain(
        "exchange-rate",
        "The same curve, another stop",
        "Finding damage saves money, and opening parcels costs money. So the cheapest rule has the "
        f"highest detection − c × discovery. Here c is {roughly(rate)}. It depends on how common "
        "damage really is, and the records do not say.",
        picture="cost_curve",
    )
    hints = ("You found the line by watching the true cost. What did that need?",)
    beats: list[LabBeat] = [
        Predict(guess, "Can the line be repaired?", picture="copied"),
        repair,
        Ask(_NEEDS, "What did you need for that?", picture="own_threshold", hints=hints),
        trade,
    ]
    title = "Repair the threshold"
    return LabTask(REPAIR_TASK, title, beats, picture="own_threshold", settings=_SETTINGS)

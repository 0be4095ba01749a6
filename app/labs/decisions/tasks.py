"""The tasks of the lab on budgets and costs."""

from collections.abc import Sequence

from app.engine.mistake import Mistake, WrongRule
from app.engine.problem_id import ProblemKind
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.labs.common.task import Goal, LabTask
from app.labs.decisions.model import Decision

BUDGET_TASK = "budget"
COPY_TASK = "copy-threshold"
REPAIR_TASK = "repair-threshold"
BREAK_TASK = "break-link"

# The page keeps some results hidden until these have been met.
BUILT, REGRET = "built", "regret"

_COSTS = ProblemKind("costs", "a₀ = {a0}, a₁ = {a1}")
_COPIED_RULE = ProblemKind("copied-rule", "a₀ = {a0}, a₁ = {a1}, flagging {rule}")

_COSTS_SWAPPED = Mistake(
    "costs-swapped",
    "costs swapped",
    "a₁/(a₀ + a₁)",
    "Dearer misses should lower the bar for flagging.",
)
_WHOLE_LOSS = Mistake(
    "whole-loss", "whole loss for the extra", "the whole loss", "Subtract the best rule's."
)
_ORDER_ENOUGH = Mistake(
    "order-enough-for-costs",
    "order taken to be enough for costs",
    "true of a budget, but not of costs",
    "A cost threshold is a value of η, and the order does not give values.",
)
_NEEDS = ChoiceQuestion(
    "needs",
    "If you knew only that CSPD holds, and had no target labels, could you find that threshold?",
    "no",
    (
        Option("yes", "Yes: the order is enough", mistake=_ORDER_ENOUGH),
        Option("no", "No: it is φ of the threshold, and φ is unknown"),
    ),
    why="Under outcome shift with π known, φ multiplies the odds by a known constant.",
)
_BREAKS = ChoiceQuestion(
    "breaks",
    "Predict: when will the budget rule start to suffer?",
    "order",
    (
        Option("any", "With the first wrong label", "Try a tenth. The rule uses only the order."),
        Option("order", "Once the order of η changes"),
        Option("never", "Never", "Spoil half of them, and look at the curve."),
    ),
    why="Until then φ is still increasing.",
    prediction=True,
)


def _build(decision: Decision) -> Goal:
    best = decision.transferred.rule
    return Goal(
        BUILT,
        "Spend the budget in the source's order",
        decision.own.rule == best and 0 < decision.budget < 1,
        _build_feedback(decision),
        f"g = ({', '.join(map(str, best))}).",
    )


def _build_feedback(decision: Decision) -> str:
    own, budget = decision.own, decision.budget
    if not 0 < budget < 1:
        return "With none or all flagged there is nothing to decide. Set α inside (0, 1)."
    if own.rule == decision.transferred.rule:
        if own.detection == decision.oracle.detection:
            return f"It detects {own.detection}, just as the rule that knows the target does."
        return f"It detects {own.detection}, less than it could."
    if own.rule == decision.spent_on_source.rule:
        return "This spends the budget on the source's mix of x. Spend it on the target's."
    if own.flagged > budget:
        return f"You flag {own.flagged} of the target, over the budget of {budget}."
    if own.flagged < budget:
        return f"You flag {own.flagged} of the target, under the budget of {budget}."
    return "The budget is spent, but not in falling order of η, with ties treated alike."


def _repair(decision: Decision) -> Goal:
    extra_loss = decision.own_threshold_rule.loss - decision.cheapest.loss
    exact = decision.corrected_threshold
    by_odds = [f"Correcting the odds gives {exact}."] if exact else []
    if extra_loss:
        feedback = [f"Yours loses {extra_loss} more than the best."]
    else:
        feedback = ["No rule loses less.", *by_odds]
    solution = ["Put it between the source's η at the levels that the best rule parts.", *by_odds]
    return Goal(
        "repaired",
        "Move your threshold to the least loss",
        not extra_loss,
        " ".join(feedback),
        " ".join(solution),
    )


def _threshold_question(decision: Decision) -> TypedQuestion:
    return TypedQuestion(
        "threshold",
        "Above what η is it cheaper to flag a case than to pass it?",
        decision.costs.threshold,
        "η",
        hint="Flagging costs a₀·(1 − η), and passing a₁·η.",
        why="That is a₀/(a₀ + a₁).",
        rules=[WrongRule(_COSTS_SWAPPED, 1 - decision.costs.threshold)],
        problem_id=_COSTS.id(a0=decision.costs.false_alarm, a1=decision.costs.miss),
    )


def _regret_question(decision: Decision) -> TypedQuestion:
    a0, a1 = decision.costs
    return TypedQuestion(
        REGRET,
        "Use that threshold on the source's η instead. How much greater is the loss per case?",
        decision.regret,
        hint="Find the levels at which the two rules differ, and compare their two losses.",
        why=f"It loses {decision.copied.loss}, and the best rule {decision.cheapest.loss}.",
        rules=[WrongRule(_WHOLE_LOSS, decision.copied.loss)],
        probability=False,
        problem_id=_COPIED_RULE.id(a0=a0, a1=a1, rule=" ".join(map(str, decision.copied.rule))),
    )


def _break(decision: Decision) -> Goal:
    return Goal(
        "broken",
        "Make the transferred rule detect less",
        decision.transferred.detection < decision.oracle.detection,
        f"It detects {decision.transferred.detection}, and could have {decision.oracle.detection}.",
        "With α = 1/5, mislabel half. Level 4 then ranks below level 3.",
    )


def _why_no_repair(decision: Decision) -> str:
    if not decision.shifts.cspd.holds:
        return "The source's order is broken. Mislabel none."
    if not decision.regret:
        return "With these costs the copy happens to be right. Change them."
    return ""


def tasks(decision: Decision) -> Sequence[LabTask]:
    return [
        LabTask(
            BUDGET_TASK,
            "Spend a budget",
            "You may flag a share α of the target. Type g, the share flagged at each level.",
            [_build(decision)],
            (
                "Flag the greatest η first. When a level will not fit, flag part of it.",
                "A rule flags the sum of g times the target's mass. Make that α.",
            ),
        ),
        LabTask(
            COPY_TASK,
            "Copy a cost threshold",
            "Now a false alarm costs a₀, and a miss costs a₁.",
            [_threshold_question(decision), _regret_question(decision)],
            (
                "Flag a case when the expected cost of passing it is the greater.",
                "Solve a₁·η = a₀·(1 − η). Then compare losses where the rules differ.",
            ),
        ),
        LabTask(
            REPAIR_TASK,
            "Repair the threshold",
            "Flag the levels whose η in the source is above a threshold of your own.",
            [_repair(decision), _NEEDS],
            (
                "Which levels does the cheapest rule flag? What are their η in the source?",
                "Any threshold between the last level passed and the first flagged will do.",
            ),
            _why_no_repair(decision),
        ),
        LabTask(
            BREAK_TASK,
            "Break the link",
            "Back to the budget. The source mislabels some of the ones at level 4 only.",
            [_BREAKS, _break(decision)],
            (
                "Watch the source's η at level 4 as you mislabel more of it.",
                "The rule changes when that η falls to level 3's.",
            ),
        ),
    ]

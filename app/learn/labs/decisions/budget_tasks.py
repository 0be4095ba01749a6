"""The two tasks on a budget: build the Neyman–Pearson rule, and find what breaks it."""

from app.engine.question import ChoiceQuestion, Option
from app.learn.labs.common.beats import Explain, Goal, LabBeat, Obstacle, Predict
from app.learn.labs.common.task import LabTask, prediction
from app.learn.labs.decisions import rules
from app.learn.labs.decisions.fields import BUDGET, MISLABELLED, OWN_RULE, SOURCE
from app.learn.labs.decisions.model import Decision
from app.learn.labs.decisions.words import found, parcels

BUDGET_TASK = "budget"
BREAK_TASK = "break-link"
BUILT = "built"  # the page keeps the best rule hidden until this goal has been met

_NOTHING_TO_DECIDE = Obstacle(
    "If you open no parcels, or all of them, the order makes no difference.",
    "Open a fifth of them",
    {BUDGET: BUDGET.default},
)
_TIED = Obstacle(
    "Two groups are tied in the records, so each needs the same share, which you must type.",
    "Use records with no tie",
    {MISLABELLED: "0"},
)
_IMMUNE = prediction(
    "immune",
    "Predict: in real life you cannot see the orange. You see the records' marks, which are "
    "all too high. If you open the highest marks first, how many will you find?",
    "same",
    fewer="Fewer than if I saw the orange",
    same="As many as if I saw the orange",
)
_BREAKS = ChoiceQuestion(
    "breaks",
    "Predict: a clerk records some of group A's damaged parcels as fine. When do you find fewer?",
    "order",
    (
        Option("any", "From the first wrong record"),
        Option("order", "Once the order changes"),
        Option("never", "Never"),
    ),
    prediction=True,
)


def _budget_feedback(decision: Decision) -> str:
    left = decision.budget - decision.own.flagged
    if left < 0:
        return f"That is {parcels(-left)} too many."
    return f"You can open {parcels(left)} more."


def _spend(decision: Decision) -> Goal:
    return Goal(
        "spent",
        f"You have time to open {parcels(decision.budget)} parcels",
        "They come from four senders, A to D. Orange parcels are damaged. Drag the line to use "
        "all of your time.",
        picture="spending",
        met=decision.own.flagged == decision.budget > 0,
        feedback=_budget_feedback(decision),
        explanation=f"You find {found(decision.own)}. Would another order find more?",
        obstacle=None if decision.budget else _NOTHING_TO_DECIDE,
        optional=True,
    )


def _build_feedback(decision: Decision) -> str:
    own = decision.own
    if own.rule == decision.spent_on_source.rule and own.flagged != decision.budget:
        return "That would use up the time on the parcels in the records. Count today's parcels."
    if own.flagged != decision.budget:
        return _budget_feedback(decision)
    return "Your time is used up, but a group with a higher mark is still closed."


def _build(decision: Decision) -> Goal:
    best, is_choice = decision.transferred, 0 < decision.budget < 1
    has_tie = len(rules.ranking(decision.source)) < len(decision.source.levels)
    if best.detection == decision.oracle.detection:
        explanation = "The records' numbers are wrong, but their order is right."
    else:
        explanation = f"The best order would find {found(decision.oracle)}."
    return Goal(
        BUILT,
        "Open the riskiest first",
        "Drag the handles under the groups, so that the highest marks come first. Then open "
        f"{parcels(decision.budget)} parcels.",
        picture="ordering",
        met=decision.own.rule == best.rule and is_choice,
        feedback=_build_feedback(decision),
        explanation=explanation,
        obstacle=_NOTHING_TO_DECIDE if not is_choice else _TIED if has_tie else None,
        hints=(
            "The group with the highest mark goes on the left.",
            "When a whole group will not fit in your time, open part of it.",
        ),
        solution="Open the groups by falling mark until the time is used up. From D to A, the "
        f"shares opened are g = ({', '.join(map(str, best.rule))}).",
    )


def budget_task(decision: Decision) -> LabTask:
    objective = Explain(
        "objective",
        "This is the Neyman–Pearson rule",
        "Its objective is to find as much of the damage as possible, while opening at most a share "
        "α of the parcels. The share found is called detection. The share opened is called "
        "discovery.",
        picture="budget_curve",
    )
    wrong = decision.spent_on_source
    todays_mix = Explain(
        "todays-mix",
        "Count today's parcels",
        "The records also hold too many parcels from the risky senders. If you planned your time "
        f"from them, you would open {parcels(wrong.flagged)} and find {found(wrong)}. So take only "
        "the order from the records, and count today's parcels.",
        picture="both_budgets",
    )
    beats: list[LabBeat] = [
        _spend(decision),
        Predict(_IMMUNE, "You have only last year's records", picture="records"),
        _build(decision),
        objective,
        todays_mix,
    ]
    settings = [BUDGET, *OWN_RULE, MISLABELLED, SOURCE]
    return LabTask(BUDGET_TASK, "Spend a budget", beats, picture="ordering", settings=settings)


def _break_feedback(decision: Decision) -> str:
    if decision.shifts.cspd.holds:
        return "The order has not changed, so you still find as many as you could."
    return "The order has changed, but with this budget you open the same parcels. Go further."


def break_task(decision: Decision) -> LabTask:
    spoil = Goal(
        "broken",
        "Spoil the records",
        "Drag the slider until you find fewer damaged parcels. The rule follows the marks.",
        picture="spoiling",
        met=decision.transferred.detection < decision.oracle.detection,
        feedback=_break_feedback(decision),
        explanation=f"You could have found {found(decision.oracle)}. The records no longer have "
        "the right order, so CSPD fails.",
        start={MISLABELLED: "0"},
        obstacle=None if 0 < decision.budget < 1 else _NOTHING_TO_DECIDE,
        hints=(
            "Watch group A's mark as you drag.",
            "A's mark must fall below that of a group that you do not fully open.",
        ),
        solution="Record all of group A's damaged parcels as fine. It then comes last.",
    )
    beats: list[LabBeat] = [
        Predict(_BREAKS, "Can anything hurt a budget rule?", picture="following"),
        spoil,
    ]
    settings = [BUDGET, MISLABELLED, SOURCE]
    return LabTask(BREAK_TASK, "Break the link", beats, picture="spoiling", settings=settings)

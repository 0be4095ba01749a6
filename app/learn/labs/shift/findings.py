"""The findings of the tests of shift, in words."""

from app.core.population import Population
from app.core.shifts import Finding, Reason, eta_order

_ORDER_WORDS = {1: "above", 0: "level with", -1: "below"}


def explain(finding: Finding, p: Population, q: Population) -> str:
    """Why the finding is as it is, for the target p and the source q. It may need no words."""
    x, y = next(iter(finding.levels), 0), finding.label
    match finding.reason:
        case Reason.NO_DIFFERENCE:
            empty = ", ".join(str(level + 1) for level in finding.levels)
            return f"Empty in both, and left out: level {empty}." if empty else ""
        case Reason.ETA_DIFFERS:
            return f"At level {x + 1}, η is {p.eta(x)} in the target and {q.eta(x)} in the source."
        case Reason.ORDER_DIFFERS:
            in_p, in_q = (_ORDER_WORDS[eta_order(each, *finding.levels)] for each in (p, q))
            return (
                f"η at level {x + 1} is {in_p} η at level {finding.levels[1] + 1} in the target, "
                f"but {in_q} it in the source."
            )
        case Reason.MASS_DIFFERS:
            return f"Level {x + 1} is {p.mass(x)} of the target and {q.mass(x)} of the source."
        case Reason.SPREAD_DIFFERS:
            return (
                f"Of those with y = {y}, {p.given(x, y)} are at level {x + 1} in the target and "
                f"{q.given(x, y)} in the source."
            )
        case Reason.POPULATION_EMPTY:
            return "The source is empty." if p.total else "The target is empty."
        case Reason.LEVEL_EMPTY:
            side = "source" if p.amount(x) else "target"
            return f"Level {x + 1} has no mass in the {side}, so it has no η there to compare."
        case Reason.CLASS_EMPTY:
            return _class_empty(y, p, q)


def _class_empty(y: int, p: Population, q: Population) -> str:
    if any(p.labelled(y)):
        return f"Nobody has y = {y} in the source."
    if any(q.labelled(y)):
        return f"Nobody has y = {y} in the target."
    return f"Nobody has y = {y} in the target or the source."

"""The parcels as bars. A bar's width is its group's size, and its orange part is damaged."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate

from app.core.population import Population
from app.display.chart import Chart, bare_axis
from app.display.handle import Handle
from app.display.numbers import as_percent, whole_percent
from app.engine.field import Field
from app.learn.labs.common.handles import steps, values
from app.learn.labs.decisions import words
from app.learn.labs.decisions.fields import OPEN, REORDER
from app.learn.labs.decisions.model import GROUPS, TARGET, Decision, letters_of
from app.learn.labs.decisions.rules import Rule

_GAP = Fraction(1, 400)
_ORDER_HANDLES_AT = -0.22
_PLACES = ("first", "second", "third", "last")


def _sides(order: Sequence[int]) -> dict[int, tuple[Fraction, Fraction]]:
    rights = accumulate(TARGET.mass(x) for x in order)
    return {x: (right - TARGET.mass(x), right) for x, right in zip(order, rights, strict=True)}


def _summary(
    order: Sequence[int], rule: Rule, records: Population | None, shows_inside: bool
) -> str:
    def group(x: int) -> str:
        facts = [f"group {GROUPS[x]} has {TARGET.amount(x)} parcels"]
        facts += [f"{as_percent(TARGET.eta(x))} damaged"] if shows_inside else []
        facts += [f"{as_percent(records.eta(x))} damaged in the records"] if records else []
        return ", ".join([*facts, f"{as_percent(rule[x])} opened"])

    return f"From the left: {'; '.join(map(group, order))}."


def bars(
    order: Sequence[int],
    rule: Rule,
    records: Population | None = None,
    *,
    shows_inside: bool = True,
    bottom: float = 0,
) -> Chart:
    """What the rule opens is bright. The rest is pale, or grey if one cannot see inside it."""
    chart = Chart(_summary(order, rule, records, shows_inside), bare_axis(), bare_axis(bottom, 1))
    marks = []
    for x, (start, end) in _sides(order).items():
        left, right, eta = start + _GAP, end - _GAP, TARGET.eta(x)
        edge = left + rule[x] * (right - left)
        chart.boxes([((left, 0), (edge, eta))], "second", "damaged")
        chart.boxes([((left, eta), (edge, 1))], "first pale", "fine")
        if shows_inside:
            chart.boxes([((edge, 0), (right, eta))], "second pale")
            chart.boxes([((edge, eta), (right, 1))], "first faint")
        else:
            chart.boxes([((edge, 0), (right, 1))], "grey faint", "closed")
        middle, height = (start + end) / 2, (records or TARGET).eta(x)
        chart.text((middle, 0), f"{GROUPS[x]}: {TARGET.amount(x)}", "below small")
        side = "below" if height > 0.95 else "above"
        chart.text((left + _GAP, height), whole_percent(height), f"{side} start")
        marks.append([(left, height), (right, height)])
    if records:
        chart.lines(marks, "ink thick", "the records")
    return chart


def add_budget_line(chart: Chart, decision: Decision) -> None:
    opened = decision.own.flagged
    listed = [each for each in steps(20) if not 0 < abs(each - decision.budget) < 0.02]
    shares = values([*listed, decision.budget], opened, lambda it: f"{words.parcels(it)} parcels")
    height = round(100 - chart.y.position(0), 1)
    chart.handle(OPEN.name, "Parcels opened", shares, opened, lambda x: (x, 1), line=height)


def with_order_handles(decision: Decision) -> Chart:
    order = decision.own_order
    chart = bars(order, decision.own.rule, decision.source, shows_inside=False, bottom=-0.3)
    for x in sorted(order):
        others = [each for each in order if each != x]
        orders = ([*others[:place], x, *others[place:]] for place in range(len(order)))
        stops = tuple(
            chart.stop(
                f"{REORDER.name}={letters_of(each)}",
                place,
                (sum(_sides(each)[x]) / 2, _ORDER_HANDLES_AT),
            )
            for each, place in zip(orders, _PLACES, strict=True)
        )
        label = f"Place of group {GROUPS[x]}"
        chart.handles.append(Handle(f"group-{GROUPS[x]}", label, stops, order.index(x)))
    return chart


def add_threshold(
    chart: Chart, field: Field, listed: Iterable[Fraction], current: Fraction
) -> None:
    shares = values(listed, current)
    label = "Open the groups above"
    chart.handle(field.name, label, shares, current, lambda y: (1, y), line=100)

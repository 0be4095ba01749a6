"""The parcels as bars. A bar's width is its group's size, and its orange part is damaged."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate

from app.core.population import Population
from app.display.chart import Chart, bare_axis
from app.display.figure import Figure
from app.display.handle import Handle
from app.display.numbers import as_percent, percent, whole_percent
from app.engine.field import Field
from app.i18n import Np_, _, pgettext, sentences
from app.learn.labs.common.handles import steps, values
from app.learn.labs.decisions import words
from app.learn.labs.decisions.fields import OPEN, REORDER
from app.learn.labs.decisions.model import GROUPS, TARGET, Decision, letters_of, riskiest_first
from app.learn.labs.decisions.rules import Rule

_GAP = Fraction(1, 400)
_ORDER_HANDLES_AT = -0.22
_PLACES = (
    Np_("a group's place in a row", "first"),
    Np_("a group's place in a row", "second"),
    Np_("a group's place in a row", "third"),
    Np_("a group's place in a row", "last"),
)


def _sides(order: Sequence[int]) -> dict[int, tuple[Fraction, Fraction]]:
    rights = accumulate(TARGET.mass(x) for x in order)
    return {x: (right - TARGET.mass(x), right) for x, right in zip(order, rights, strict=True)}


def _summary(
    order: Sequence[int], rule: Rule, records: Population | None, shows_inside: bool
) -> str:
    lines = []
    for x in order:
        size = {"group": GROUPS[x], "size": TARGET.amount(x), "share": as_percent(rule[x])}
        lines.append(_("Group %(group)s has %(size)s parcels, and you open %(share)s.", **size))
        if shows_inside:
            # Translators: “It” is a group of parcels.
            lines.append(_("%(share)s of it is damaged.", share=as_percent(TARGET.eta(x))))
        if records:
            lines.append(
                # Translators: A group's mark is a line on its bar, and not a grade.
                _("Its mark in the records is %(share)s.", share=as_percent(records.eta(x)))
            )
    return sentences(*lines)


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
    marks, rounded = [], [whole_percent((records or TARGET).eta(x)) for x in order]
    for x, (start, end) in _sides(order).items():
        left, right, eta = start + _GAP, end - _GAP, TARGET.eta(x)
        edge = left + rule[x] * (right - left)
        chart.boxes([((left, 0), (edge, eta))], "second", pgettext("parcels", "damaged"))
        chart.boxes([((left, eta), (edge, 1))], "first pale", pgettext("parcels", "fine"))
        if shows_inside:
            chart.boxes([((edge, 0), (right, eta))], "second pale")
            chart.boxes([((edge, eta), (right, 1))], "first faint")
        else:
            chart.boxes([((edge, 0), (right, 1))], "grey faint", pgettext("parcels", "closed"))
        middle, height = (start + end) / 2, (records or TARGET).eta(x)
        chart.text((middle, 0), f"{GROUPS[x]}: {TARGET.amount(x)}", "below small")
        side = "below" if height > 0.95 else "above"
        # Two marks that round alike get a decimal, so that their order can be read.
        label = whole_percent(height)
        label = percent(float(height)) if rounded.count(label) > 1 else label
        chart.text((left + _GAP, height), label, f"{side} start")
        marks.append([(left, height), (right, height)])
    if records:
        chart.lines(marks, "ink thick", _("the records"))
    return chart


def add_budget_line(chart: Chart, decision: Decision) -> None:
    opened = decision.own.flagged
    listed = [each for each in steps(20) if not 0 < abs(each - decision.budget) < 0.02]
    shares = values([*listed, decision.budget], opened, words.in_parcels)
    height = round(100 - chart.y.position(0), 1)
    chart.handle(OPEN.name, _("Parcels opened"), shares, opened, lambda x: (x, 1), line=height)


def with_order_handles(decision: Decision) -> Chart:
    order = decision.own_order
    chart = bars(order, decision.own.rule, decision.source, shows_inside=False, bottom=-0.3)
    for x in sorted(order):
        others = [each for each in order if each != x]
        orders = ([*others[:place], x, *others[place:]] for place in range(len(order)))
        stops = tuple(
            chart.stop(
                f"{REORDER.name}={letters_of(each)}",
                str(place),
                (sum(_sides(each)[x]) / 2, _ORDER_HANDLES_AT),
            )
            for each, place in zip(orders, _PLACES, strict=True)
        )
        label = _("Place of group %(group)s", group=GROUPS[x])
        chart.handles.append(Handle(f"group-{GROUPS[x]}", label, stops, order.index(x)))
    return chart


def add_threshold(
    chart: Chart, field: Field, listed: Iterable[Fraction], current: Fraction
) -> None:
    shares = values(listed, current)
    label = pgettext("a handle's name, before a share", "Open the groups above")
    chart.handle(field.name, label, shares, current, lambda y: (1, y), line=100)


def figure(chart: Chart, caption: str, style: str = "foot-1") -> Figure:
    return Figure(_("Today's 1,000 parcels"), [chart], caption, style=style)


def following_records(decision: Decision) -> Figure:
    """The Neyman–Pearson rule, with its order taken from the records."""
    result = decision.transferred
    chart = bars(riskiest_first(decision.source), result.rule, decision.source)
    return figure(chart, words.finding(result))


def copied_threshold(decision: Decision) -> Figure:
    chart = bars(riskiest_first(decision.source), decision.copied.rule, decision.source)
    chart.horizontal(decision.costs.threshold, "ink dashed", _("the copied line"))
    caption = _(
        "This costs %(cost)s. The lowest cost is %(lowest)s.",
        cost=words.euros(decision.copied.loss),
        lowest=words.euros(decision.cheapest.loss),
    )
    return figure(chart, caption)

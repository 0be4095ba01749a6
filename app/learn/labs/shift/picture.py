"""A town and its survey as stacked bars, and the link between their shares of yes."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from app.core.population import Population
from app.display.chart import Chart, bare_axis, percent_axis
from app.display.figure import Fact, Figure
from app.display.handle import Handle, Value
from app.display.numbers import as_percent, plural_count, roughly, whole_percent
from app.display.text import read_out
from app.engine.field import Field
from app.i18n import _, ngettext, pgettext, sentences
from app.learn.labs.common.handles import Wording, fractions, number_slider, steps
from app.learn.labs.shift.fields import SURVEY_CELLS
from app.learn.labs.shift.model import AGES, Causes, Pair

_FACTORS = fractions("1/4 1/2 1 2 3 4 5")
_HALF_BAR = Fraction(2, 5)
_ROOM_FOR_LABEL = Fraction(8, 7)


def _tallest(table: Population) -> Fraction:
    return max(table.amount(x) for x in table.levels)


def _top(pair: Pair) -> Fraction:
    """There is room above the town's bars, so that the scale holds still for small changes."""
    return max(_tallest(pair.p) * Fraction(9, 8), _tallest(pair.q)) or Fraction(1)


def _yeses(count: Fraction) -> str:
    # Translators: How many say yes. It stands under a narrow bar, so keep it to 7 letters.
    return ngettext("%(count)s yes", "%(count)s yes", plural_count(count), count=roughly(count))


def _noes(count: Fraction) -> str:
    # Translators: How many say no. It stands under a narrow bar, so keep it to 7 letters.
    return ngettext("%(count)s no", "%(count)s no", plural_count(count), count=roughly(count))


def _bars(
    table: Population,
    heading: str,
    top: Fraction,
    *,
    with_counts: bool = False,
    labels_at: Fraction | None = None,
) -> Chart:
    groups = (
        _(
            "In the group %(ages)s, %(yes)s say yes and %(no)s say no.",
            ages=AGES[x],
            yes=roughly(table.ones[x]),
            no=roughly(table.zeros[x]),
        )
        for x in table.levels
    )
    chart = Chart(
        sentences(read_out(heading), *groups),
        bare_axis(-0.5, 3.5),
        bare_axis(0, float(top * _ROOM_FOR_LABEL)),
        heading,
    )
    sides = [(x, x - _HALF_BAR, x + _HALF_BAR) for x in table.levels]
    yeses = [((left, 0), (right, table.ones[x])) for x, left, right in sides]
    noes = [((left, table.ones[x]), (right, table.amount(x))) for x, left, right in sides]
    chart.boxes(yeses, "second", _("says yes"))
    chart.boxes(noes, "first pale", _("says no"))
    for x in table.levels:
        if table.amount(x):
            chart.text(
                (x, labels_at or table.amount(x)), whole_percent(table.eta(x)), "above second"
            )
        if with_counts:
            chart.text((x, 0), _yeses(table.ones[x]), "below small second")
            chart.text((x, 0), _noes(table.zeros[x]), "below-2 small first")
        else:
            chart.text((x, 0), AGES[x], "below small")
    return chart


def side_by_side(pair: Pair, *, with_counts: bool = False) -> list[Chart]:
    tables = {_("The town"): pair.p, _("The survey"): pair.q}
    return [
        _bars(table, name, _top(pair), with_counts=with_counts) for name, table in tables.items()
    ]


def with_bar_handles(pair: Pair) -> list[Chart]:
    """Any bar can rise far enough to pass its neighbour, and no handle covers a percent."""
    top = max(_tallest(pair.p) * Fraction(13, 10), _top(pair))
    tables = {_("The town"): pair.p, _("The survey"): pair.q}
    town, survey = (_bars(it, name, top, labels_at=top) for name, it in tables.items())
    step = ceil(top / 52)
    for x in pair.q.levels:
        most = max(int(top - pair.q.zeros[x]), step)
        counts = (*map(Fraction, range(0, most + 1, step)), pair.q.ones[x])
        survey.handle(
            SURVEY_CELLS[1, x].name,
            _("Yeses aged %(ages)s in the survey", ages=AGES[x]),
            {count: Value(str(count), _yeses(count)) for count in counts},
            pair.q.ones[x],
            lambda count, x=x: (x, count),  # type: ignore[misc]
        )
    return [town, survey]


def _fact(name: str, holds: bool, fails: bool) -> Fact:
    if holds or fails:
        return Fact(
            name,
            pgettext("one of four narrow boxes: the finding, for any gender and number", "same")
            if holds
            else pgettext(
                "one of four narrow boxes: the finding, for any gender and number", "changed"
            ),
            holds,
        )
    return Fact(
        name,
        pgettext("one of four narrow boxes: the finding, for any gender and number", "cannot tell"),
        None,
    )


def bars(pair: Pair) -> Figure:
    return Figure(_("Who uses reading glasses, by age"), side_by_side(pair), "", style="foot-1")


def compared(pair: Pair) -> Figure:
    """The bars, and under them what stays the same."""
    (covariate, _drift, cspd, outcome), p, q = pair.shifts, pair.p, pair.q
    same = [p.mass(x) == q.mass(x) for x in p.levels] if p.total and q.total else []
    facts = [
        _fact(
            pgettext("one of four narrow boxes: what is compared", "Shares of yes"),
            covariate.holds,
            covariate.fails,
        ),
        _fact(
            pgettext("one of four narrow boxes: what is compared", "Group sizes"),
            bool(same) and all(same),
            not all(same),
        ),
        _fact(
            pgettext("one of four narrow boxes: what is compared", "Ages by answer"),
            outcome.holds,
            outcome.fails,
        ),
        _fact(
            pgettext("one of four narrow boxes: what is compared", "Order"), cspd.holds, cspd.fails
        ),
    ]
    return replace(bars(pair), facts=facts)


def totals(pair: Pair) -> Figure:
    if not pair.p.total or not pair.q.total:
        return replace(bars(pair), caption=_("One of the two tables has nobody in it."))
    caption = _(
        "In the town %(town)s say yes, and in the survey %(survey)s.",
        town=as_percent(pair.p.prevalence),
        survey=as_percent(pair.q.prevalence),
    )
    return replace(bars(pair), caption=caption)


def link(pair: Pair) -> Figure:
    caption = _("A group has nobody in it, so CSPD cannot be tested.")
    if pair.shifts.cspd.holds:
        caption = _("This line only goes up, so CSPD holds.")
    elif pair.shifts.cspd.fails:
        caption = _("The groups are not in the same order on the two axes, so CSPD fails.")
    points = (
        _("φ takes %(target)s to %(source)s.", target=as_percent(p), source=as_percent(q))
        for _x, p, q in pair.link
    )
    across, up = percent_axis(_("η in the target")), percent_axis(_("η in the source"))
    chart = Chart(sentences(caption, *points), across, up)
    chart.line([(0, 0), (1, 1)], "grey dashed", _("no change"))
    if pair.link:
        chart.line([(p, q) for _x, p, q in pair.link], "first thick", "φ")
    for x, p, q in pair.link:
        chart.dot((p, q), "first", text=AGES[x])
    return Figure(_("Each group's share of yes"), [chart], caption)


def _times(factor: Fraction) -> str:
    return _("as in the town") if factor == 1 else _("%(factor)s times", factor=roughly(factor))


def sliders(causes: Causes, **fields: Field) -> list[Handle]:
    """For each cause that is named, a slider that sets the given field."""
    reach, misrecorded, seek = causes
    scales: dict[str, tuple[str, list[Fraction], Fraction, Wording]] = {
        # Translators: Beside a slider, so at most 22 letters.
        "reach": (_("People aged 60+"), _FACTORS, reach, _times),
        # Translators: Beside a slider, so at most 22 letters.
        "misrecorded": (_("Recorded wrongly"), steps(10), misrecorded, as_percent),
        # Translators: Beside a slider, so at most 22 letters.
        "seek": (_("Yeses found"), _FACTORS, seek, _times),
    }
    return [number_slider(field, *scales[cause]) for cause, field in fields.items()]

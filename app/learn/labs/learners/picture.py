"""What the weights moved."""

from cmath import phase
from math import degrees

from app.display.chart import Axis, Chart
from app.display.handle import Handle
from app.display.numbers import percent
from app.i18n import N_, _, ngettext, pgettext, sentences
from app.learn.labs.learners.data import CENTRE, REACH, Points, first_parts
from app.learn.labs.learners.fields import OWN_LINE
from app.learn.labs.learners.model import LINE_PLACES, Comparison, Sorting, Trial

_TILT = CENTRE[1] / CENTRE[0]
_CLOUDS = {
    "straight": N_("The good and the faulty parts form two round clouds, which overlap."),
    "bent": N_("The two clouds cross. Good parts vary most in length, and faulty parts in width."),
    "separable": N_(
        "The good and the faulty parts form two round clouds, with a gap between them."
    ),
    "moons": N_("The good and the faulty parts form two crescents, which hook into each other."),
}


def _plane(summary: str, across: tuple[float, float], up: tuple[float, float]) -> Chart:
    return Chart(
        summary, Axis(_("a part's length"), *across, []), Axis(_("a part's width"), *up, [])
    )


def _add_parts(chart: Chart, good: Points, faulty: Points) -> None:
    chart.scatter(good, "first part square", pgettext("parts", "good"))
    chart.scatter(faulty, "second part", pgettext("parts", "faulty"))


def own_line(sorting: Sorting) -> Chart:
    good, faulty = first_parts(sorting.trial.seed)
    line, side = sorting.own_line, (-REACH, REACH)
    wrong, size = sorting.mistakes(line), len(good) + len(faulty)
    summary = _(
        "This line puts %(wrong)s of the %(all)s parts on the wrong side.", wrong=wrong, all=size
    )
    chart = _plane(summary, side, side)
    chart.details = _CLOUDS["straight"]
    top, bottom = min(REACH, (line + REACH) / _TILT), max(-REACH, (line - REACH) / _TILT)
    ends = [(line - _TILT * height, height) for height in (top, bottom)]
    corners = [(REACH, bottom), (REACH, REACH), (ends[0][0], REACH)]
    chart.area([*ends, *corners], "second faint", pgettext("parts", "thrown away"))
    _add_parts(chart, good, faulty)
    chart.line(ends, "ink thick")
    stops = []
    for at in LINE_PLACES:
        spoken = ngettext("%(num)s mistake", "%(num)s mistakes", sorting.mistakes(at))
        stops.append(chart.stop(f"{OWN_LINE.name}={at}", spoken, (at, 0)))
    index = LINE_PLACES.index(line)
    chart.handles.append(Handle(OWN_LINE.name, _("Your boundary"), tuple(stops), index))
    return chart


def _turn(fit: Comparison) -> str:
    """For straight boundaries, by the directions in which their scores rise."""
    before, after = (complex(*each.coefficients[1:]) for each in (fit.plain, fit.weighted))
    if not (before and after):
        return ""
    return _("The line has turned by %(angle)s°.", angle=round(abs(degrees(phase(after / before)))))


def in_words(trial: Trial, fit: Comparison, *, with_weights: bool) -> str:
    is_straight = bool(fit.plain.coefficients)
    shape = (
        _("The boundary is straight.") if is_straight else _("The boundary need not be straight.")
    )
    lines = [_CLOUDS[trial.kind], shape]
    if with_weights and fit.disagreement and fit.weighted.says_one < fit.plain.says_one:
        lines.append(_("With weights it has moved, so that fewer parts are called faulty."))
    return sentences(*lines)


def unweighted(fit: Comparison) -> Chart:
    chart = _plane(_("The boundary that the machine draws without weights."), *fit.sides)
    _add_parts(chart, fit.zeros, fit.ones)
    chart.lines(
        fit.plain.boundary, "grey thick", pgettext("a fit with them, or with none", "no weights")
    )
    return chart


def boundaries(fit: Comparison) -> Chart:
    share = percent(fit.disagreement, 0)
    summary = _("The two disagree on %(share)s of the picture, which is shaded.", share=share)
    summary = sentences(summary, _turn(fit))
    if not fit.weighted.region:
        summary = _(
            "With weights it calls every part good, so it has no line. The two disagree on "
            "%(share)s of the picture, which is shaded.",
            share=share,
        )
    elif not fit.disagreement:
        summary = _("The two agree everywhere in the picture.")
    chart = _plane(summary, *fit.sides)
    # With the even-odd rule, the two regions together fill just where they differ.
    chart.areas([*fit.plain.region, *fit.weighted.region], "difference")
    _add_parts(chart, fit.zeros, fit.ones)
    chart.lines(
        fit.plain.boundary, "grey thick", pgettext("a fit with them, or with none", "no weights")
    )
    chart.lines(
        fit.weighted.boundary, "ink dashed", pgettext("a fit with them, or with none", "weights")
    )
    return chart


def rules(fit: Comparison) -> Chart:
    summary = _(
        "The two rules treat %(share)s of the parts differently.", share=percent(fit.reflagged)
    )
    chart = _plane(summary, *fit.sides)
    _add_parts(chart, fit.zeros, fit.ones)
    chart.lines(
        fit.plain.rule, "grey thick", pgettext("a fit with them, or with none", "no weights")
    )
    chart.lines(
        fit.weighted.rule, "ink dashed", pgettext("a fit with them, or with none", "weights")
    )
    return chart

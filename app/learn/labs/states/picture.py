"""Three states drawn in a triangle, and any number of them drawn as bars."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction

from app.core.mixture import Keyword
from app.display.chart import Chart, Point, bare_axis
from app.display.handle import Handle, Stop
from app.display.numbers import whole_percent
from app.display.text import read_out, shortened
from app.engine.command import setup_edit
from app.engine.field import Field
from app.estimation.linear import Vector
from app.estimation.many_states import BlackBox
from app.i18n import _, cache_per_language, sentences, with_commas

_LONGEST_LABEL = 12  # letters
_CORNERS: list[Point] = [(0, 0), (1, 0), (Fraction(1, 2), 1)]


def _label(name: str) -> str:
    return shortened(name, _LONGEST_LABEL)


def _in_triangle(shares: Sequence[Fraction]) -> Point:
    return shares[1] + shares[2] / 2, shares[2]


def in_words(shares: Sequence[Fraction], names: Sequence[str]) -> str:
    listed = zip(shares, names, strict=True)
    return with_commas(
        # Translators: One item of a mix, such as “45% apples” or “20% digit 3”.
        _("%(share)s %(state)s", share=whole_percent(share), state=_label(name))
        for share, name in listed
    )


def finding(box: BlackBox, names: Sequence[str]) -> str:
    if box.kind is Keyword.UNIQUE:
        return _("One mix fits: %(mix)s.", mix=in_words(box.corners[0], names))
    if box.kind is Keyword.INCOMPATIBLE:
        return _("No mix fits.")
    low, high = map(whole_percent, box.ranges[-1])
    return _(
        "Many mixes fit, with %(low)s to %(high)s for “%(state)s”.",
        low=low,
        high=high,
        state=_label(names[-1]),
    )


def _outline(summary: str) -> Chart:
    chart = Chart(summary, bare_axis(), bare_axis())
    chart.line([*_CORNERS, _CORNERS[0]], "grey thin")
    return chart


def triangle(box: BlackBox, names: Sequence[str]) -> Chart:
    """Every mix of three reports is a point. The states' columns span those that can occur."""
    columns = (
        _("Reports for “%(state)s” alone: %(mix)s.", state=name, mix=in_words(column, names))
        for name, column in zip(names, box.columns, strict=True)
    )
    shape = "" if box.invertible else _("The inner triangle is flat.")
    chart = _outline(sentences(shape, *columns))
    for corner, name, side in zip(
        _CORNERS, names, ("below-handle start", "below-handle end", "above-handle"), strict=True
    ):
        # Translators: At a triangle's corner, where every report names this state. Keep it short.
        chart.text(corner, _("all reports: %(state)s", state=_label(name)), f"{side} small")
    region = [_in_triangle(column) for column in box.columns]
    chart.area(region, "first pale", _("possible reports"))
    chart.line([*region, region[0]], "first thick")
    # The first two names stand outside the region, if there is room.
    sides = (
        "end" if region[0][0] > 0.12 else "start",
        "start" if region[1][0] < 0.88 else "end",
        "",
    )
    has_room = max(x for x, _y in region) - min(x for x, _y in region) > 0.3
    for name, point, side in zip(names, region, sides, strict=True):
        chart.dot(point, "first")
        if has_room:
            level = "above" if point[1] < 0.85 else "below"
            chart.text(point, _label(name), f"{level}-handle {side} first")
    ring = "second hollow large" if has_room else "second hollow"
    chart.dot(_in_triangle(box.reports), ring, _("today's reports"))
    chart.dot(_in_triangle(box.reports), "second")
    return chart


def point_handle(
    label: str, cells: tuple[Field, ...], current: Vector, names: tuple[str, ...], steps: int
) -> Handle:
    """A point that is dragged about the triangle, to set three cells that add up to 1."""
    points, stops = _grid(cells, names, steps)
    index = bisect_left(points, current[::-1], key=lambda shares: shares[::-1])
    if current not in points[index : index + 1]:
        stops = (*stops[:index], _stop(cells, names, current), *stops[index:])
    return Handle(cells[0].name, label, stops, index, is_planar=True)


@cache_per_language(16)
def _grid(
    cells: tuple[Field, ...], names: tuple[str, ...], steps: int
) -> tuple[list[Vector], tuple[Stop, ...]]:
    """In the order of the last share, and then of the middle one."""
    points: list[Vector] = [
        (Fraction(steps - b - c, steps), Fraction(b, steps), Fraction(c, steps))
        for c in range(steps + 1)
        for b in range(steps + 1 - c)
    ]
    return points, tuple(_stop(cells, names, shares) for shares in points)


def _stop(cells: Sequence[Field], names: Sequence[str], shares: Vector) -> Stop:
    edit = setup_edit(dict(zip(cells, map(str, shares), strict=True)))
    return _outline("").stop(edit, in_words(shares, names), _in_triangle(shares))


def mixes(named: Mapping[str, tuple[str, Sequence[Fraction]]], names: Sequence[str]) -> Chart:
    """A group of bars for each state. `named` gives each mix's style and its shares."""
    every = [share for _style, shares in named.values() for share in shares]
    lines = (
        _("%(label)s: %(value)s", label=name, value=in_words(shares, names))
        for name, (_style, shares) in named.items()
    )
    chart = Chart(
        read_out(*lines),
        bare_axis(-0.5, len(names) - 0.5),
        bare_axis(float(min(Fraction(0), *every)), 1.15 * float(max(every))),
    )
    width = 0.84 / len(named)
    for place, (name, (style, shares)) in enumerate(named.items()):
        lefts = [x - 0.42 + place * width for x in range(len(names))]
        bars = list(zip(lefts, shares, strict=True))
        chart.boxes(
            [((left, 0), (left + width, share)) for left, share in bars], f"{style} bars", name
        )
        for left, share in bars:
            chart.text(
                (left + width / 2, max(share, Fraction(0))), whole_percent(share), "above small"
            )
    for x, name in enumerate(names):
        chart.text((x, chart.y.low), _label(name), "below small")
    return chart

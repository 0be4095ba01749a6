"""Three states, drawn in a triangle."""

from collections.abc import Sequence
from fractions import Fraction

from app.display.chart import Axis, Chart, Point
from app.display.numbers import number
from app.estimation.many_states import BlackBox


def _in_triangle(shares: Sequence[Fraction]) -> Point:
    return shares[1] + shares[2] / 2, shares[2]


def triangle(box: BlackBox, names: Sequence[str]) -> Chart:
    """Every mix of three reports is a point. The states' columns span those that can occur."""
    seen = ", ".join(map(number, box.reports))
    if box.corners:
        summary = f"The observed ({seen}) lies in the reachable region."
    else:
        summary = f"The observed ({seen}) lies outside the reachable region."
    chart = Chart(summary, Axis("", 0, 1, []), Axis("", 0, 1, []))
    corners: list[Point] = [(0, 0), (1, 0), (Fraction(1, 2), 1)]
    region = [_in_triangle(column) for column in box.columns]
    chart.line([*corners, corners[0]], "grey thin", "every mix of reports")
    chart.area(region, "faint", "reachable")
    chart.line([*region, region[0]], "first")
    for name, point in zip(names, region, strict=True):
        chart.dot(point, "first under" if point[1] < 0.5 else "first", text=name[:12])
    chart.add_to_legend("dot first", "one state alone")
    chart.dot(_in_triangle(box.reports), "second hollow", "observed")
    return chart

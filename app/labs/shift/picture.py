"""The link from the target's η to the source's."""

from app.display.chart import Chart, unit_axis
from app.display.numbers import number
from app.labs.shift.model import Pair


def link(pair: Pair) -> Chart:
    points = "; ".join(f"{number(p)} to {number(q)}" for _, p, q in pair.link)
    summary = f"φ takes {points}." if points else "No level has mass in both tables."
    chart = Chart(summary, unit_axis("η in the target"), unit_axis("η in the source"))
    chart.line([(0, 0), (1, 1)], "grey dashed", "no change")
    if pair.link:
        chart.line([(p, q) for _, p, q in pair.link], "first thick", "φ")
    for x, p, q in pair.link:
        chart.dot((p, q), "first", text=str(x + 1))
    return chart

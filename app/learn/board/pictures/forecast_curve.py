"""The curve of P(S|+) against the base rate, with a point to drag along it."""

from fractions import Fraction

from app.core.mixture import solve
from app.display.chart import Chart, Point, percent_axis
from app.display.numbers import as_percent
from app.i18n import _
from app.learn.board.fields import WHAT_IF
from app.learn.board.pictures.stops import percent_values
from app.learn.scenarios import ON_BOARD, phrase
from app.learn.story import Story

_NO_FORECAST = phrase(
    ON_BOARD, "With a base rate of %(base_rate)s, nothing is {positive}, so there is no forecast."
)
_READING = phrase(
    ON_BOARD,
    "If %(base_rate)s of all {cases} are {s}, then %(forecast)s of the {positive} ones are.",
    own="If %(base_rate)s of all cases are {s}, then %(forecast)s of the {positive} {cases} are.",
)


def forecast_curve(story: Story, what_if: Fraction) -> Chart:
    channel = story.problem.channel
    forecasts = {t: channel.table(t).posterior for t in sorted(percent_values(what_if))}
    points: dict[Fraction, Point] = {
        t: (t, each) for t, each in forecasts.items() if isinstance(each, Fraction)
    }
    chart = Chart(
        _reading(story, what_if), percent_axis(_("base rate")), percent_axis(_("forecast, P(S|+)"))
    )
    if not points:
        return chart
    chart.line(points.values(), "second thick")
    solution = solve(story.problem)
    if isinstance(solution.t, Fraction) and isinstance(solution.posterior, Fraction):
        chart.dot((solution.t, solution.posterior), "second", _("the base rate in this example"))
    chart.line([(what_if, 0), points.get(what_if, (what_if, 0))], "ink thin")
    values = percent_values(what_if)
    chart.handle(WHAT_IF.name, _("Base rate"), values, what_if, lambda t: points.get(t, (t, 0)))
    return chart


def _reading(story: Story, t: Fraction) -> str:
    forecast = story.problem.channel.table(t).posterior
    if not isinstance(forecast, Fraction):
        return story.say(_NO_FORECAST, base_rate=as_percent(t))
    return story.say(_READING, base_rate=as_percent(t), forecast=as_percent(forecast))

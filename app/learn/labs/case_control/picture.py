"""A town's people by zone, their odds on a logarithmic scale, and Doll and Hill's table."""

from fractions import Fraction
from math import ceil, floor, log

from app.core.mixture import nearest_whole
from app.core.population import ONE, Population
from app.display.chart import Axis, Chart, Point, bare_axis
from app.display.handle import Value
from app.display.numbers import as_percent, fixed, roughly, whole_percent
from app.learn.labs.case_control.fields import CASE_SHARE, DIVISOR, ZONE
from app.learn.labs.case_control.logistic import log_odds
from app.learn.labs.case_control.model import DOLL_HILL, Measures, Study
from app.learn.labs.common.handles import fractions, steps, values

PEOPLE_IN_A_DOT = 10
_IN_A_ROW = 4
_ROWS = 10
_LINE_ENDS = (0.7, 4.3)
_HANDLE_AT = 2.5
_DIVISORS = fractions("1/3 1/2 2/3 1 3/2 2 3 4 6")


def _place(zone: int, dot: int) -> Point:
    return zone + (dot % _IN_A_ROW - 1.5) / 5, dot // _IN_A_ROW + 0.5


def people(
    town: Population, taken: tuple[Fraction, Fraction] = (ONE, ONE), heading: str = ""
) -> Chart:
    """`taken` is the share of the cases and of the controls that are lit."""
    zones = "; ".join(
        f"zone {x + 1}, {roughly(town.ones[x] * taken[0])} ill and "
        f"{roughly(town.zeros[x] * taken[1])} healthy"
        for x in town.levels
    )
    chart = Chart(f"In {zones}.", bare_axis(-0.5, 3.5), bare_axis(0, _ROWS), heading)
    dots: dict[tuple[int, bool], list[Point]] = {
        (y, lit): [] for y in (1, 0) for lit in (True, False)
    }
    for x in town.levels:
        first = 0
        for y, share in zip((1, 0), taken, strict=True):
            count = int(town.labelled(y)[x] / PEOPLE_IN_A_DOT)
            for n in range(count):
                dots[y, n < nearest_whole(count * share)].append(_place(x, first + n))
            first += count
        chart.text((x, 0), f"zone {x + 1}", "below small")
    for y, colour, name in ((1, "second", "ill"), (0, "first", "healthy")):
        chart.scatter(dots[y, True], f"{colour} resident", name)
        chart.scatter(dots[y, False], f"{colour} resident left-out")
    return chart


def town_with_pointer(study: Study) -> Chart:
    town = study.target.population
    chart = people(town)
    for x in town.levels:
        chart.text((x, 0), f"{town.ones[x]} ill", "below-2 small second")
        chart.text((x, 0), f"{town.zeros[x]} healthy", "below-3 small first")
    zones = {Fraction(x): Value(*each) for x, each in enumerate(ZONE.labels.items())}
    chart.handle(ZONE.name, "Zone", zones, Fraction(study.zone), lambda x: (x, _ROWS), line=100)
    return chart


def _odds_axis(heights: list[float]) -> Axis:
    """Each tick multiplies the odds by 3, or by a power of 3. It holds still for usual studies."""
    low, high = min(-4, floor(min(heights) / log(3))), max(3, ceil(max(heights) / log(3)))
    step = ceil((high - low) / 5)
    powers = range(step * ceil(low / step), high + 1, step)

    def written(power: int) -> str:
        side = f"{3 ** abs(power)}" if abs(power) < 7 else f"{3 ** abs(power):.0e}"
        return f"1:{side}" if power < 0 else f"{side}:1"

    return Axis(
        "odds, on a log scale",
        low * log(3),
        high * log(3),
        [(n * log(3), written(n)) for n in powers],
    )


def odds_lines(study: Study, repaired: Measures | None = None, *, with_fits: bool = True) -> Chart:
    series = [(study.target, "ink", "town"), (study.sample, "good", "study")]
    series += [(repaired, "second", "your repair")] if repaired else []
    levels = [x + 1 for x in study.target.population.levels]
    heights = [log_odds(risk) for measures, _, _ in series for risk in measures.risks]
    heights += [measures.line.at(x) for measures, _, _ in series for x in _LINE_ENDS]
    chart = Chart(
        f"The study's odds are {roughly(study.factor)} times the town's, in every zone.",
        Axis("zone", *_LINE_ENDS, [(x, str(x)) for x in levels]),
        _odds_axis(heights),
    )
    for measures, colour, name in series:
        is_repair = measures is repaired
        dots = [(x, log_odds(risk)) for x, risk in zip(levels, measures.risks, strict=True)]
        line = [(x, measures.line.at(x)) for x in _LINE_ENDS] if with_fits else dots
        chart.line(line, f"{colour} dashed" if is_repair else colour, name)
        for dot in dots:
            chart.dot(dot, f"{colour} hollow" if is_repair else colour)
    return chart


def add_offset_handle(chart: Chart, study: Study, divisor: Fraction) -> None:
    """The exact repair is one of its stops, and takes the place of any that lie too near it."""
    listed = [each for each in _DIVISORS if each == 1 or abs(log(each / study.factor)) > 0.2]

    def spoken(divisor: Fraction) -> str:
        return f"an offset of {fixed(-log(divisor), 2)}"

    def place(divisor: Fraction) -> Point:
        return _HANDLE_AT, study.sample.line.at(_HANDLE_AT) - log(divisor)

    # The handle's values are turned over, so that the Up key moves the line up.
    stops = {1 / k: value for k, value in values([*listed, study.factor], divisor, spoken).items()}
    chart.handle(DIVISOR.name, "Offset", stops, 1 / divisor, lambda inverse: place(1 / inverse))


def slopes(study: Study, repaired: Measures | None = None) -> str:
    town, sample = (fixed(each.line.slope, 4) for each in (study.target, study.sample))
    yours = f" Yours is {fixed(repaired.line.slope, 4)}." if repaired else ""
    return f"The town's slope is {town}, and the study's is {sample}.{yours}"


def case_shares(study: Study, weighted: Fraction | None, *, is_movable: bool = False) -> Chart:
    bars = {"town": study.target.population.prevalence, "study": study.sample.population.prevalence}
    bars |= {"yours": weighted} if weighted else {}
    summary = ", ".join(f"{name} {as_percent(share)}" for name, share in bars.items())
    chart = Chart(
        f"The cases' share: {summary}.", bare_axis(-0.5, 2.5), bare_axis(), "The cases' share"
    )
    for x, (name, share) in enumerate(bars.items()):
        chart.boxes([((x - 0.4, 0), (x + 0.4, share))], "second")
        chart.boxes([((x - 0.4, share), (x + 0.4, 1))], "first pale")
        chart.text((x, 1), whole_percent(share), "below")
        chart.text((x, 0), name, "below small")
    if weighted and is_movable:
        listed = [each for each in steps(20)[1:-1] if abs(each - bars["town"]) > Fraction(1, 30)]
        shares = values([*listed, bars["town"]], weighted)
        chart.handle(CASE_SHARE.name, "The cases' share", shares, weighted, lambda y: (2, y))
    return chart


def smokers(table: Population, *, with_counts: bool) -> Chart:
    """Each bar is one group of men, split by whether they have lung cancer."""
    risks = Measures(table).risks
    chart = Chart(
        f"{as_percent(risks[0])} of non-smokers are ill, and {as_percent(risks[1])} of smokers.",
        bare_axis(),
        bare_axis(0, 2),
    )
    for x, name in enumerate(("Non-smokers", "Smokers")):
        counted = f"{DOLL_HILL.ones[x]} cases and {DOLL_HILL.zeros[x]} controls"
        finding = counted if with_counts else f"{as_percent(risks[x])} are ill"
        chart.text((0, x + 0.62), f"{name}: {finding}", "above start")
        chart.boxes([((0, x + 0.1), (risks[x], x + 0.6))], "second", "lung cancer")
        chart.boxes([((risks[x], x + 0.1), (1, x + 0.6))], "first pale", "no lung cancer")
    return chart

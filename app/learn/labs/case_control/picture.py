"""A town's people by zone, their odds on a logarithmic scale, and Doll and Hill's table."""

from fractions import Fraction
from math import ceil, floor, log

from app.core.mixture import HALF, nearest_whole
from app.core.population import ONE, Population, odds
from app.display.chart import Axis, Chart, Point, bare_axis
from app.display.figure import Figure
from app.display.handle import Value
from app.display.numbers import as_percent, fixed, roughly, whole_percent
from app.display.text import read_out
from app.engine.field import Field
from app.i18n import N_, _, pgettext, sentences, with_commas
from app.learn.labs.case_control.fields import CASE_SHARE, DIVISOR, ZONE
from app.learn.labs.case_control.logistic import log_odds
from app.learn.labs.case_control.model import Measures, Study
from app.learn.labs.common.handles import fractions, number_slider, steps, values

TOWN_TITLE = N_("1,000 people. One dot is 10 of them.")
PEOPLE_IN_A_DOT = 10
_RATIOS = fractions("1/4 1/2 1 3/2 2 3 4")
_IN_A_ROW = 4
_ROWS = 10
_LINE_ENDS = (0.7, 4.3)
_HANDLE_AT = 2.5
_DIVISORS = fractions("1/3 1/2 2/3 1 3/2 2 3 4 6")


def zone_name(level: int) -> str:
    return _("zone %(number)s", number=level + 1)


def _place(zone: int, dot: int) -> Point:
    return zone + (dot % _IN_A_ROW - 1.5) / 5, dot // _IN_A_ROW + 0.5


def people(
    town: Population, taken: tuple[Fraction, Fraction] = (ONE, ONE), heading: str = ""
) -> Chart:
    """`taken` is the share of the cases and of the controls that are lit."""
    sentence = N_("Zone %(zone)s has %(sick)s sick and %(healthy)s healthy.")
    if taken != (ONE, ONE):
        sentence = N_("From zone %(zone)s, the study takes %(sick)s sick and %(healthy)s healthy.")
    zones = (
        _(
            sentence,
            zone=x + 1,
            sick=roughly(town.ones[x] * taken[0]),
            healthy=roughly(town.zeros[x] * taken[1]),
        )
        for x in town.levels
    )
    chart = Chart(sentences(*zones), bare_axis(-0.5, 3.5), bare_axis(0, _ROWS), heading)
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
        chart.text((x, 0), zone_name(x), "below small")
    for y, colour, name in (
        (1, "second", pgettext("people", "sick")),
        (0, "first", pgettext("people", "healthy")),
    ):
        chart.scatter(dots[y, True], f"{colour} resident", name)
        chart.scatter(dots[y, False], f"{colour} resident left-out")
    return chart


def town_with_pointer(study: Study) -> Chart:
    town = study.target.population
    chart = people(town)
    for x in town.levels:
        chart.text(
            (x, 0),
            pgettext("people, under a narrow column", "%(count)s sick", count=town.ones[x]),
            "below-2 small second",
        )
        chart.text(
            (x, 0),
            pgettext("people, under a narrow column", "%(count)s healthy", count=town.zeros[x]),
            "below-3 small first",
        )
    zones = {Fraction(x): Value(str(x + 1), zone_name(x)) for x in town.levels}
    chart.handle(ZONE.name, _("Zone"), zones, Fraction(study.zone), lambda x: (x, _ROWS), line=100)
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
        _("odds, on a log scale"),
        low * log(3),
        high * log(3),
        [(n * log(3), written(n)) for n in powers],
    )


def _rings_against_dots(study: Study, repaired: Measures) -> str:
    """A repair multiplies the odds of every zone alike, so one zone gives the distance."""
    ring, dot = repaired.risks[0], study.target.risks[0]
    gap = fixed(abs(log_odds(ring) - log_odds(dot)), 2)
    if ring == dot:
        return _("The rings, which are the repaired study, lie on the town's dots.")
    if ring > dot:
        return _(
            "The rings, which are the repaired study, lie %(gap)s above the town's dots.", gap=gap
        )
    return _("The rings, which are the repaired study, lie %(gap)s below the town's dots.", gap=gap)


def _spoken_odds(risk: Fraction) -> str:
    sick, healthy = (odds(risk), ONE) if risk > HALF else (ONE, 1 / odds(risk))
    return pgettext(
        "odds, such as 1 to 3",
        "%(sick)s to %(healthy)s",
        sick=roughly(sick),
        healthy=roughly(healthy),
    )


def _odds_in_words(study: Study, repaired: Measures | None, *, with_fits: bool) -> str:
    if with_fits:
        rings = _rings_against_dots(study, repaired) if repaired else ""
        return sentences(rings, slopes(study, repaired))
    zones = (
        _(
            "Zone %(zone)s is %(risk)s sick in the town, at odds of %(odds)s. In the study it is "
            "%(study_risk)s sick, at odds of %(study_odds)s.",
            zone=x + 1,
            risk=whole_percent(study.target.risks[x]),
            odds=_spoken_odds(study.target.risks[x]),
            study_risk=whole_percent(study.sample.risks[x]),
            study_odds=_spoken_odds(study.sample.risks[x]),
        )
        for x in (0, len(study.target.risks) - 1)
    )
    return sentences(*zones)


def odds_lines(study: Study, repaired: Measures | None = None, *, with_fits: bool = True) -> Chart:
    series = [
        (study.target, "ink", pgettext("noun, in a legend", "town")),
        (study.sample, "good", pgettext("noun, in a legend", "study")),
    ]
    series += [(repaired, "second", _("your repair"))] if repaired else []
    levels = [x + 1 for x in study.target.population.levels]
    heights = [log_odds(risk) for measures, _, _ in series for risk in measures.risks]
    heights += [measures.line.at(x) for measures, _, _ in series for x in _LINE_ENDS]
    is_straight = study.shape == "straight"
    shape = _("The town's dots are in line.") if is_straight else _("The town's dots bend.")
    gap = _("In every zone, the study's odds are %(k)s times the town's.", k=roughly(study.factor))
    if with_fits and study.factor != 1:  # beside this chart, k is asked for
        gap = _("In every zone, the study's dot is the same distance from the town's.")
    chart = Chart(
        sentences(shape, gap),
        Axis(_("zone"), *_LINE_ENDS, [(x, str(x)) for x in levels]),
        _odds_axis(heights),
        details=_odds_in_words(study, repaired, with_fits=with_fits),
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
        return _("an offset of %(offset)s", offset=fixed(-log(divisor), 2))

    def place(divisor: Fraction) -> Point:
        return _HANDLE_AT, study.sample.line.at(_HANDLE_AT) - log(divisor)

    # The handle's values are turned over, so that the Up key moves the line up.
    stops = {1 / k: value for k, value in values([*listed, study.factor], divisor, spoken).items()}
    chart.handle(
        DIVISOR.name,
        pgettext("glossary", "Offset"),
        stops,
        1 / divisor,
        lambda inverse: place(1 / inverse),
    )


def slopes(study: Study, repaired: Measures | None = None) -> str:
    town, sample = (fixed(each.line.slope, 4) for each in (study.target, study.sample))
    both = _("The town's slope is %(town)s, and the study's is %(study)s.", town=town, study=sample)
    # Translators: Your line's slope.
    yours = _("Yours is %(slope)s.", slope=fixed(repaired.line.slope, 4)) if repaired else ""
    return sentences(both, yours)


def case_shares(study: Study, weighted: Fraction | None) -> Chart:
    town, heading = study.target.population.prevalence, _("The cases' share")
    bars = {
        pgettext("noun, in a legend", "town"): town,
        pgettext("noun, in a legend", "study"): study.sample.population.prevalence,
    }
    bars |= {pgettext("your share, under a narrow bar", "yours"): weighted} if weighted else {}
    spoken = with_commas(
        _("%(label)s: %(value)s", label=name, value=as_percent(it)) for name, it in bars.items()
    )
    chart = Chart(read_out(heading, spoken), bare_axis(-0.5, 2.5), bare_axis(), heading)
    for x, (name, share) in enumerate(bars.items()):
        chart.boxes([((x - 0.4, 0), (x + 0.4, share))], "second")
        chart.boxes([((x - 0.4, share), (x + 0.4, 1))], "first pale")
        chart.text((x, 1), whole_percent(share), "below")
        chart.text((x, 0), name, "below small")
    if weighted:
        listed = [each for each in steps(20)[1:-1] if abs(each - town) > Fraction(1, 30)]
        shares = values([*listed, town], weighted)
        chart.handle(CASE_SHARE.name, heading, shares, weighted, lambda y: (2, y))
    return chart


def smokers(table: Population, *, with_counts: bool) -> Chart:
    """Each bar is one group of men, split by whether they have lung cancer."""
    chart, lines = Chart("", bare_axis(), bare_axis(0, 2)), []
    for x, name in enumerate((_("Non-smokers"), _("Smokers"))):
        risk, counts = table.eta(x), {"cases": table.ones[x], "controls": table.zeros[x]}
        if with_counts:
            lines.append(
                _("%(men)s: %(cases)s cases and %(controls)s controls", men=name, **counts)
            )
        else:
            lines.append(_("%(men)s: %(share)s are sick", men=name, share=as_percent(risk)))
        chart.text((0, x + 0.62), lines[-1], "above start")
        chart.boxes([((0, x + 0.1), (risk, x + 0.6))], "second", _("lung cancer"))
        chart.boxes([((risk, x + 0.1), (1, x + 0.6))], "first pale", _("no lung cancer"))
    chart.summary = read_out(*lines)
    return chart


def sampled(study: Study, ratio: Field) -> Figure:
    """Who is in the study, beside each zone's odds. Its slider sets the given field."""
    charts = [
        # Translators: Above dots for people. The bright ones are in the study.
        people(study.target.population, study.shares_taken, _("Bright: in the study")),
        odds_lines(study, with_fits=False),
    ]
    caption = _(
        "In the study, zone 4 has %(risk)s times the percent sick of zone 1, and %(odds)s times "
        "the odds.",
        risk=roughly(study.sample.risk_ratio),
        odds=roughly(study.sample.odds_ratio),
    )
    # Translators: Beside a slider, so at most 22 letters.
    slider = number_slider(ratio, _("Controls per case"), _RATIOS, study.controls, roughly)
    return Figure(TOWN_TITLE, charts, caption, style="foot-1", sliders=[slider])

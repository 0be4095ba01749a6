"""The second lesson's sheet. Its figures are the labs' own, each with a handle."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar, NamedTuple

from app.core.mixture import HALF
from app.core.population import REFERENCE, Population
from app.display.controls import Input
from app.display.figure import Figure
from app.display.numbers import as_percent, roughly
from app.engine.field import NumberSetting, Values
from app.i18n import _, sentences
from app.learn.labs.case_control.model import Study
from app.learn.labs.case_control.picture import sampled
from app.learn.labs.common.handles import fractions, number_slider, steps
from app.learn.labs.decisions import parcels, words
from app.learn.labs.decisions.model import EXAMPLE, TARGET
from app.learn.labs.decisions.picture import costs
from app.learn.labs.shift import picture as surveys
from app.learn.labs.shift.model import Causes, Pair
from app.learn.labs.views import GLOSSARY
from app.learn.lesson import shift as lesson
from app.web.activity.sheet import Sheet, shows
from app.web.glossary import Glossary

Setting = NumberSetting[Fraction]


def _any_town(share: Fraction) -> Figure:
    sizes = [REFERENCE.amount(x) for x in REFERENCE.levels]
    town = Population.of((n * share for n in sizes), (n * (1 - share) for n in sizes))
    slider = number_slider(lesson.TOWN_SAYS_YES, _("Yes in the town"), steps(10), share)
    return replace(surveys.totals(Pair(town, REFERENCE)), sliders=[slider])


def _survey(causes: Causes, **settings: Setting) -> Figure:
    figure = surveys.compared(Pair(REFERENCE, causes.survey_of(REFERENCE)))
    return replace(figure, sliders=surveys.sliders(causes, **settings))


def _covariate(reach: Fraction) -> Figure:
    return _survey(Causes(reach=reach), reach=lesson.REACH)


def _drift(misrecorded: Fraction) -> Figure:
    return _survey(Causes(misrecorded=misrecorded), misrecorded=lesson.MISRECORDED)


def _outcome(seek: Fraction) -> Figure:
    return _survey(Causes(seek=seek), seek=lesson.SEEK)


def _cspd(reach: Fraction, misrecorded: Fraction) -> Figure:
    causes = Causes(reach, misrecorded)
    return _survey(causes, reach=lesson.BOTH_REACH, misrecorded=lesson.BOTH_MISRECORDED)


def _budget(count: Fraction) -> Figure:
    decision = replace(EXAMPLE, budget=count / TARGET.total)
    figure = parcels.following_records(decision)
    best = _("No rule finds more than %(found)s.", found=words.found(decision.oracle))
    listed = [share * TARGET.total for share in steps(20)]
    slider = number_slider(lesson.BUDGET, _("Parcels opened"), listed, count, roughly)
    return replace(figure, caption=sentences(figure.caption, best), sliders=[slider])


def _price(miss: Fraction) -> Figure:
    decision = replace(EXAMPLE, costs=EXAMPLE.costs._replace(miss=miss))
    figure = costs(decision, with_copied_line=False)
    line = _("It opens the groups above %(share)s.", share=as_percent(decision.costs.threshold))
    listed = fractions("1/2 2/3 3/2 2 3 5 9 24")
    slider = number_slider(lesson.MISS_COST, _("Cost of a miss"), listed, miss, roughly)
    return replace(figure, caption=sentences(figure.caption, line), sliders=[slider])


def _copied(share: Fraction) -> Figure:
    figure = parcels.copied_threshold(replace(EXAMPLE, source=TARGET.sampled(share)))
    listed = [TARGET.prevalence, *steps(10)[1:-1]]
    slider = number_slider(lesson.RECORDED_DAMAGE, _("Damage in records"), listed, share)
    return replace(figure, sliders=[slider])


def _slope(controls: Fraction) -> Figure:
    return sampled(Study("straight", controls, HALF), lesson.CONTROLS)


_FIGURES: dict[str, tuple[Callable[..., Figure], list[Setting]]] = {
    "any-town": (_any_town, [lesson.TOWN_SAYS_YES]),
    "covariate": (_covariate, [lesson.REACH]),
    "drift": (_drift, [lesson.MISRECORDED]),
    "outcome": (_outcome, [lesson.SEEK]),
    "cspd": (_cspd, [lesson.BOTH_REACH, lesson.BOTH_MISRECORDED]),
    "budget": (_budget, [lesson.BUDGET]),
    "price": (_price, [lesson.MISS_COST]),
    "copied": (_copied, [lesson.RECORDED_DAMAGE]),
    "slope": (_slope, [lesson.CONTROLS]),
}


class MovingFigure(NamedTuple):
    """It holds only values, so an edit draws again just the figure that it changes."""

    name: str
    values: tuple[Fraction, ...]
    inputs: tuple[Input, ...]  # the typed field of each slider

    def drawn(self) -> Figure:
        return _FIGURES[self.name][0](*self.values)


@shows(lesson.ShiftLesson)
class ShiftLessonSheet(Sheet[Values]):
    whole_template = "learn/lesson/shift.html"
    reset_label = ""
    glossary: ClassVar[Glossary] = GLOSSARY
    sections = lesson.SECTIONS

    def figure(self, name: str) -> MovingFigure:
        values, settings = self.snapshot.model, _FIGURES[name][1]
        inputs = (Input.of(it.name, values.text, values.errors) for it in settings)
        return MovingFigure(name, tuple(values[it] for it in settings), tuple(inputs))

    @property
    def planned_from_records(self) -> dict[str, str]:
        result = EXAMPLE.spent_on_source
        return {
            "opened": words.parcels(result.flagged),
            "found": words.found(result),
            "best": words.found(EXAMPLE.oracle),
        }

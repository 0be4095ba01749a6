"""The second lesson's sheet. Its figures are the labs' own, each with a handle."""

from dataclasses import replace
from fractions import Fraction
from typing import ClassVar, NamedTuple

from app.core.mixture import HALF
from app.core.population import REFERENCE, Population
from app.display.controls import Input
from app.display.figure import Figure
from app.display.handle import Handle
from app.display.numbers import as_percent, roughly
from app.engine.field import NumberSetting, Values
from app.i18n import _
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


class MovingFigure(NamedTuple):
    id: str
    figure: Figure
    inputs: list[tuple[Input, str]]  # the typed field of each slider, with its label


@shows(lesson.ShiftLesson)
class ShiftLessonSheet(Sheet[Values]):
    whole_template = "learn/lesson/shift.html"
    progress_wording = "{done} of {total} checks done."
    reset_label = ""
    glossary: ClassVar[Glossary] = GLOSSARY
    sections = lesson.SECTIONS

    def _moving(self, figure: Figure, *sliders: Handle) -> MovingFigure:
        values = self.snapshot.model
        inputs = [(Input.of(it.id, values.text, values.errors), it.label) for it in sliders]
        return MovingFigure(f"figure-{sliders[0].id}", replace(figure, sliders=sliders), inputs)

    @property
    def any_town(self) -> MovingFigure:
        share = self.snapshot.model[lesson.TOWN_SAYS_YES]
        sizes = [REFERENCE.amount(x) for x in REFERENCE.levels]
        town = Population.of((n * share for n in sizes), (n * (1 - share) for n in sizes))
        slider = number_slider(lesson.TOWN_SAYS_YES, _("Yes in the town"), steps(10), share)
        return self._moving(surveys.totals(Pair(town, REFERENCE)), slider)

    def _survey(self, **settings: Setting) -> MovingFigure:
        """The keywords name the causes that act."""
        causes = Causes(**{name: self.snapshot.model[it] for name, it in settings.items()})
        figure = surveys.compared(Pair(REFERENCE, causes.survey_of(REFERENCE)))
        return self._moving(figure, *surveys.sliders(causes, **settings))

    @property
    def covariate(self) -> MovingFigure:
        return self._survey(reach=lesson.REACH)

    @property
    def drift(self) -> MovingFigure:
        return self._survey(misrecorded=lesson.MISRECORDED)

    @property
    def outcome(self) -> MovingFigure:
        return self._survey(seek=lesson.SEEK)

    @property
    def cspd(self) -> MovingFigure:
        return self._survey(reach=lesson.BOTH_REACH, misrecorded=lesson.BOTH_MISRECORDED)

    @property
    def budget(self) -> MovingFigure:
        decision = replace(EXAMPLE, budget=self.snapshot.model[lesson.BUDGET])
        figure = parcels.following_records(decision)
        best = _("No rule finds more than %(found)s.", found=words.found(decision.oracle))
        label = _("Share opened")
        slider = number_slider(lesson.BUDGET, label, steps(20), decision.budget, words.in_parcels)
        return self._moving(replace(figure, caption=f"{figure.caption} {best}"), slider)

    @property
    def planned_from_records(self) -> dict[str, str]:
        result = EXAMPLE.spent_on_source
        return {
            "opened": words.parcels(result.flagged),
            "found": words.found(result),
            "best": words.found(EXAMPLE.oracle),
        }

    @property
    def price(self) -> MovingFigure:
        miss = self.snapshot.model[lesson.MISS_COST]
        decision = replace(EXAMPLE, costs=EXAMPLE.costs._replace(miss=miss))
        figure = costs(decision, with_copied_line=False)
        line = _("It opens the groups above %(share)s.", share=as_percent(decision.costs.threshold))
        listed = fractions("1/2 2/3 3/2 2 3 5 9 24")
        slider = number_slider(lesson.MISS_COST, _("Cost of a miss"), listed, miss, roughly)
        return self._moving(replace(figure, caption=f"{figure.caption} {line}"), slider)

    @property
    def copied(self) -> MovingFigure:
        share = self.snapshot.model[lesson.RECORDED_DAMAGE]
        figure = parcels.copied_threshold(replace(EXAMPLE, source=TARGET.sampled(share)))
        listed = [TARGET.prevalence, *steps(10)[1:-1]]
        slider = number_slider(lesson.RECORDED_DAMAGE, _("Damage in records"), listed, share)
        return self._moving(figure, slider)

    @property
    def slope(self) -> MovingFigure:
        study = Study("straight", self.snapshot.model[lesson.CONTROLS], HALF)
        figure = sampled(study, lesson.CONTROLS)
        return self._moving(figure, *figure.sliders)

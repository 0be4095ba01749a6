"""The form for a test and a survey, and its result."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import url_for

from app.display.controls import Choices
from app.estimate import survey_form
from app.estimate.survey_report import SurveyReport
from app.estimate.views.result import TakeAway, level_choices, take_away_of
from app.estimation.calculator import SANTA_CLARA
from app.i18n import N_, _
from app.web.entries import FormEntries

_TAKEN_AS_EXACT = N_(
    "Your fractions were taken as exact. If they are counts from a study, choose “I have counts "
    "from known cases”."
)


@dataclass(frozen=True)
class SurveyPage:
    form: FormEntries
    report: SurveyReport | None

    @property
    def rates(self) -> Choices:
        options = (
            (survey_form.KNOWN, _("I take them as known")),
            (survey_form.COUNTED, _("I have counts from known cases")),
        )
        is_counted = survey_form.is_counted(
            *(self.form.input(it).text for it in ("rates", "method"))
        )
        return Choices("rates", options, options[is_counted][0])

    @property
    def methods(self) -> Choices:
        return Choices(
            "method", tuple(survey_form.METHODS_BY_ID.items()), self.form.input("method").text
        )

    @property
    def levels(self) -> Choices:
        return level_choices(self.form)

    @property
    def example_url(self) -> str:
        query: dict[str, Any] = survey_form.entries_of(SANTA_CLARA)
        return url_for("estimate.survey.show", **query)

    @property
    def is_example(self) -> bool:
        survey = self.report.survey if self.report else None
        return (
            survey is not None
            and survey.reports == SANTA_CLARA.reports
            and survey.rates == SANTA_CLARA.rates
        )

    @property
    def cautions(self) -> list[str]:
        if not self.report:
            return []
        return [*self.report.cautions, *([_TAKEN_AS_EXACT] if self._may_be_counts else [])]

    @property
    def _may_be_counts(self) -> bool:
        """Whether a rate that is taken as known was typed as so many out of so many."""
        texts = (self.form.input(name).text for name in ("sensitivity", "specificity"))
        is_known = self.rates.chosen == survey_form.KNOWN
        return is_known and any(map(survey_form.is_a_ratio, texts))

    @cached_property
    def take_away(self) -> TakeAway | None:
        if not self.report:
            return None
        query = survey_form.entries_of(self.report.survey)
        return take_away_of(self.report, "estimate.survey.file", query)

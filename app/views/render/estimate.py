"""What the estimate's pages show."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from flask import request, url_for

from app.analysis import count_grid, survey_form
from app.analysis.classifier_report import ClassifierReport
from app.analysis.figure import ComparisonFigure
from app.analysis.options import DEFAULT_LEVEL, LEVELS
from app.analysis.report import Report
from app.analysis.survey_report import SurveyReport
from app.display.controls import Choices, Input
from app.estimation.bootstrap import DEFAULT_SEED
from app.labs.samples.model import SANTA_CLARA
from app.parsing import predictions
from app.parsing.answers import read_probability
from app.parsing.class_names import FEWEST_CLASSES, MOST_CLASSES
from app.parsing.count_table import CountTable, Reading
from app.parsing.questions import Question, Unanswered
from app.views.render.entries import FormEntries
from app.views.render.navigation import Link
from app.workshop.authored.reading import Invalid

NARROW_GRID = 4  # classes that fit in half of a laptop's screen
ERRORS_SHOWN = 3
_TAKEN_AS_EXACT = (
    "Your fractions were taken as exact. If they are counts from a study, choose “I have counts "
    "from known cases”."
)
_EXAMPLE_PASTE = {
    "matrix": (
        "Predicted  cat  dog  fox\nActual\n"
        "cat         80   15    5\ndog         10   70   20\nfox          4    6   90"
    ),
    "reports": "fox    560\ndog    290\ncat    150",
}


def estimate_links() -> list[Link]:
    tabs = {
        "A test and a survey": "survey.show",
        "A classifier: paste": "classifier.paste",
        "A classifier: files": "classifier.files",
        "A classifier: counts": "classifier.show",
    }
    return [
        Link(text, url_for(f"estimate.{name}"), request.endpoint == f"estimate.{name}")
        for text, name in tabs.items()
    ]


class TakeAway(NamedTuple):
    """A report, with its figure and the addresses of its files."""

    report: Report
    figure: ComparisonFigure
    svg_url: str
    csv_url: str


def _take_away(report: Report, endpoint: str, query: Mapping[str, Any]) -> TakeAway:
    svg, csv = (url_for(endpoint, format=each, **query) for each in ("svg", "csv"))
    return TakeAway(report, ComparisonFigure(report), svg, csv)


def _levels(form: FormEntries) -> Choices:
    return Choices("level", tuple(LEVELS.items()), form.input("level").text or DEFAULT_LEVEL)


@dataclass(frozen=True)
class SurveyPage:
    form: FormEntries
    report: SurveyReport | None

    @property
    def rates(self) -> Choices:
        options = (
            (survey_form.KNOWN, "I take them as known"),
            (survey_form.COUNTED, "I have counts from known cases"),
        )
        is_counted = self.form.input("rates").text == survey_form.COUNTED
        return Choices("rates", options, options[is_counted][0])

    @property
    def methods(self) -> Choices:
        return Choices(
            "method", tuple(survey_form.METHODS_BY_ID.items()), self.form.input("method").text
        )

    @property
    def levels(self) -> Choices:
        return _levels(self.form)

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
    def warnings(self) -> list[str]:
        if not self.report:
            return []
        fractions = _TAKEN_AS_EXACT if self._may_be_counts else ""
        others = (self.report.likely_slip, self._rounding, fractions)
        return [*self.report.survey.warnings, *filter(None, others)]

    @property
    def _may_be_counts(self) -> bool:
        """Whether a rate that is taken as known was typed as so many out of so many."""
        texts = (self.form.input(name).text for name in ("sensitivity", "specificity"))
        is_known = self.rates.chosen == survey_form.KNOWN
        return is_known and any("/" in text or " of " in text for text in texts)

    @property
    def _rounding(self) -> str:
        """A share was typed, and it is not a whole number of cases."""
        text = self.form.input("positives").text
        if not (self.report and survey_form.is_share(text)):
            return ""
        reports = self.report.survey.reports
        if read_probability(text, "positives") == reports.rate:
            return ""
        return (
            f"Your share of {reports.size:,} is not a whole number, so it was rounded to "
            f"{reports.hits:,} positives. Type the count if you have it."
        )

    @cached_property
    def take_away(self) -> TakeAway | None:
        if not self.report:
            return None
        query = survey_form.entries_of(self.report.survey)
        return _take_away(self.report, "estimate.survey.file", query)


class Cell(NamedTuple):
    id: str
    input: Input
    label: str


class GridRow(NamedTuple):
    name: Cell
    counts: list[Cell]


@dataclass(frozen=True)
class GridView:
    table: CountTable
    form: FormEntries  # the level and the seed, and the errors of every entry

    def _cell(self, id: str, name: str, text: str, label: str) -> Cell:
        return Cell(id, Input(name, text, self.form.errors.get(id, "")), label)

    @property
    def names(self) -> Sequence[str]:
        return self.table.names

    @property
    def rows(self) -> list[GridRow]:
        return [
            GridRow(
                self._cell(count_grid.name_id(j), count_grid.NAME, state, f"Name of class {j + 1}"),
                [
                    self._cell(
                        count_grid.count_id(j, i),
                        count_grid.COUNT,
                        self.table.by_state[j][i],
                        count_grid.count_label(state, report),
                    )
                    for i, report in enumerate(self.names)
                ],
            )
            for j, state in enumerate(self.names)
        ]

    @property
    def deployment(self) -> list[Cell]:
        return [
            self._cell(count_grid.new_id(i), count_grid.NEW, text, count_grid.new_label(report))
            for i, (report, text) in enumerate(zip(self.names, self.table.deployment, strict=True))
        ]

    @property
    def reading_aid(self) -> str:
        """One cell in words, by which to see that the matrix is the right way round."""
        if len(self.names) < FEWEST_CLASSES or not self.table.by_state[0][1].isdecimal():
            return ""
        return (
            f"For example, the number of labelled cases that are truly “{self.names[0]}” but were "
            f"predicted as “{self.names[1]}” is {self.table.by_state[0][1]}."
        )

    @property
    def messages(self) -> list[str]:
        errors = [text for id, text in self.form.errors.items() if id != "seed"]
        more = ["Other cells are marked too."] if errors[ERRORS_SHOWN:] else []
        return [*errors[:ERRORS_SHOWN], *more]

    @property
    def levels(self) -> Choices:
        return _levels(self.form)

    @property
    def seed(self) -> Input:
        seed = self.form.input("seed")
        return seed._replace(text=seed.text or str(DEFAULT_SEED))

    @property
    def is_wide(self) -> bool:
        return len(self.names) > NARROW_GRID

    @property
    def can_add(self) -> bool:
        return len(self.names) < MOST_CLASSES

    @property
    def can_remove(self) -> bool:
        return len(self.names) > FEWEST_CLASSES


@dataclass(frozen=True)
class ClassifierPage:
    grid: GridView
    report: ClassifierReport | None

    @cached_property
    def take_away(self) -> TakeAway | None:
        if not self.report:
            return None
        found = self.report.estimate
        query = {
            **count_grid.lists_of(count_grid.table_of(found.names, found.counts)),
            "level": self.grid.levels.chosen,
            "seed": found.seed,
        }
        return _take_away(self.report, "estimate.classifier.file", query)


@dataclass(frozen=True)
class ReadingPage:
    """A paste or two files, and how they were read. An `awaited` entry is not at fault yet."""

    entries: Mapping[str, str]
    reading: Reading | None
    questions: Sequence[Question]
    awaited: Collection[str] = ()
    most_bytes = predictions.MAX_BYTES
    most_megabytes = predictions.MAX_BYTES // 1024**2
    most_lines = predictions.MAX_LINES
    most_classes = MOST_CLASSES

    @property
    def form(self) -> FormEntries:
        _, _, entry, error = self.reading or Reading(None)
        is_fault = error and not isinstance(error, Unanswered) and entry not in self.awaited
        return FormEntries(self.entries, {entry: str(error)} if is_fault else {})

    @property
    def notes(self) -> Sequence[str]:
        return self.reading.notes if self.reading else ()

    @property
    def next_step(self) -> str:
        """What the page is waiting for, once it has been given something to read."""
        if not (self.reading and self.reading.error):
            return ""
        if isinstance(self.reading.error, Unanswered):
            return "Answer the highlighted question in step 1, so that nothing has to be guessed."
        if self.reading.table:
            return (
                "The counts for the new cases are missing. Give them in step 1, or type them here."
            )
        return "Your data could not be read. The reason is shown in step 1."

    @cached_property
    def grid(self) -> GridView | None:
        if not (self.reading and (table := self.reading.table)):
            return None
        if isinstance(self.reading.error, Unanswered):
            return None
        errors: Mapping[str, str] = {}
        try:
            count_grid.read_counts(table)
        except Invalid as invalid:
            unread = map(count_grid.new_id, range(len(table.names) if self.reading.error else 0))
            errors = {id: invalid.errors[id] for id in set(invalid.errors) - set(unread)}
        return GridView(table, FormEntries({}, dict(sorted(errors.items()))))

    @property
    def example_url(self) -> str:
        query: dict[str, Any] = _EXAMPLE_PASTE
        return url_for("estimate.classifier.paste", **query)

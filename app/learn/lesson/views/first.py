"""The lesson's sheet: its chapters, and the numbers and figures that they use."""

from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import HALF, POSITIVES, S_ROW, Channel, Problem, Table
from app.display.chart import Chart
from app.display.controls import Button, Input
from app.display.handle import Handle, slider
from app.display.numbers import Notation
from app.engine.field import Values
from app.i18n import N_, Np_, _, pgettext
from app.learn.board.derivation import inverse_equation
from app.learn.board.fields import WHAT_IF
from app.learn.board.pictures.forecast_curve import forecast_curve
from app.learn.board.pictures.forward_line import error_growth, forward_line
from app.learn.board.pictures.population import Population
from app.learn.board.pictures.stops import PERCENT_SCALE, even_values, percent_values
from app.learn.board.pictures.tickets import CountTable, Share, forecast
from app.learn.guide.problems import SOURCE_TABLE, WORKED
from app.learn.lesson import rules as lesson
from app.learn.lesson.rules import Lesson, LessonSection
from app.learn.story import STORIES, Story
from app.web.activity.sheet import Sheet, shows

_CHANNEL = WORKED.problem.channel
_TABLE = _CHANNEL.table(WORKED.answers.t)
_SCREENING = STORIES["screening"]


class Equivalent(NamedTuple):
    """One quantity, as each field names it."""

    symbol: str
    share: Share
    medicine: str
    machine_learning: str


@shows(Lesson)
class LessonSheet(Sheet[Values]):
    whole_template = "learn/lesson/lesson.html"
    chapters = lesson.CHAPTERS
    examples = lesson.EXAMPLES
    table = CountTable(WORKED, _TABLE, shows_shares=False)
    source_forecast = SOURCE_TABLE.posterior
    inverse_equation = inverse_equation(WORKED)
    a_share = Share(_CHANNEL.a, ("s_pos",), S_ROW)
    equivalents = (
        Equivalent("a", a_share, N_("sensitivity"), N_("recall, true positive rate")),
        Equivalent(
            "b",
            Share(_CHANNEL.b, ("n_pos",), ("n_pos", "n_neg")),
            N_("1 − specificity"),
            N_("false positive rate"),
        ),
        Equivalent("t", Share(_TABLE.s, S_ROW), N_("true prevalence"), N_("class prior")),
        Equivalent(
            "r",
            Share(_TABLE.positive, POSITIVES),
            N_("apparent prevalence"),
            N_("predicted positive rate"),
        ),
        Equivalent(
            "P(S|+)",
            forecast(_TABLE),
            N_("positive predictive value"),
            Np_("machine learning", "precision"),
        ),
    )

    def setting(self, name: str) -> Input:
        return Input.of(name, self.snapshot.model.text, self.snapshot.model.errors)

    @property
    def tree(self) -> Table:
        return _CHANNEL.table(self.snapshot.model[lesson.TREE_T])

    @property
    def tree_handle(self) -> Handle:
        t = self.snapshot.model[lesson.TREE_T]
        return slider(
            lesson.TREE_T.name,
            pgettext("the share of the parts", "Scratched"),
            even_values(8, t),
            t,
        )

    @property
    def among_buttons(self) -> list[Button]:
        chosen = self.snapshot.model[lesson.AMONG]
        return [
            Button(f"{lesson.AMONG.name}={value}", label, value == chosen)
            for value, label in lesson.AMONG.labels.items()
        ]

    @property
    def is_among_flagged(self) -> bool:
        return self.snapshot.model[lesson.AMONG] != lesson.AMONG.default

    @property
    def among(self) -> Share:
        return forecast(_TABLE) if self.is_among_flagged else self.a_share

    @property
    def line(self) -> Chart:
        r = self.snapshot.model[lesson.LINE_R]
        chart = forward_line(Story(Problem(_CHANNEL, r)))
        chart.handle(lesson.LINE_R.name, _("Observed r"), even_values(16, r), r, lambda r: (0.9, r))
        return chart

    @property
    def population(self) -> Population:
        table = _SCREENING.problem.channel.table(self.snapshot.model[lesson.SCREENING_T])
        return Population(_SCREENING, table, shows_observed=False)

    @property
    def population_handle(self) -> Handle:
        t = self.snapshot.model[lesson.SCREENING_T]
        return slider(
            lesson.SCREENING_T.name,
            pgettext("the share of the people", "Sick"),
            percent_values(t),
            t,
            PERCENT_SCALE,
        )

    @property
    def curve(self) -> Chart:
        return forecast_curve(_SCREENING, self.snapshot.model[WHAT_IF])

    @property
    def edges(self) -> Chart:
        a, r = self.snapshot.model[lesson.EDGE_A], self.snapshot.model[lesson.EDGE_R]
        chart = forward_line(Story(Problem(Channel(a, HALF), r)))
        chart.handle(lesson.EDGE_R.name, _("Observed r"), even_values(8, r), r, lambda r: (0.12, r))
        chart.handle(lesson.EDGE_A.name, _("The rate a"), even_values(8, a), a, lambda a: (1, a))
        return chart

    @property
    def slope(self) -> Chart:
        a: Fraction = self.snapshot.model[lesson.SLOPE_A]
        chart, values = error_growth(a), even_values(20, a, Notation.PERCENTS, first=10)
        chart.handle(lesson.SLOPE_A.name, _("The rate a"), values, a, lambda a: (1, a))
        return chart


@shows(LessonSection)
class LessonSectionSheet(LessonSheet):
    whole_template = "learn/lesson/section.html"
    reset_label = ""

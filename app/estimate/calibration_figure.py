"""Lay out the picture of the scores' calibration. Its lengths are SVG units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.display.numbers import percent
from app.estimate.score_report import ScoreReport
from app.estimation.mix import Reliability
from app.i18n import _, thousands

LEFT, TOP, WIDTH, HEIGHT = 48, 34, 296, 200
SMALLEST_DOT, LARGEST_DOT = 3, 8


class Dot(NamedTuple):
    x: float
    y: float
    radius: float


@dataclass(frozen=True)
class CalibrationFigure:
    report: ScoreReport

    def x(self, share: float) -> float:
        return round(LEFT + WIDTH * share, 1)

    def y(self, share: float) -> float:
        return round(TOP + HEIGHT * (1 - share), 1)

    @property
    def _series(self) -> dict[str, Sequence[Reliability]]:
        findings = self.report.findings
        # Translators: a classifier's scores, before and after they are calibrated.
        return {_("As given"): findings.as_given, _("Calibrated"): findings.calibrated}

    @property
    def series(self) -> dict[str, list[Dot]]:
        """A dot's area grows with its cases."""
        most = max((it.cases for points in self._series.values() for it in points), default=1)
        return {
            name: [
                Dot(
                    self.x(x),
                    self.y(y),
                    round(max(LARGEST_DOT * (cases / most) ** 0.5, SMALLEST_DOT), 1),
                )
                for x, y, cases in points
            ]
            for name, points in self._series.items()
        }

    @property
    def rows(self) -> list[tuple[str, str, str, str]]:
        return [
            (name, percent(x, 0), percent(y, 0), thousands(cases))
            for name, points in self._series.items()
            for x, y, cases in points
        ]

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return [(share, percent(share, 0)) for share in (0, 0.25, 0.5, 0.75, 1)]

    @property
    def titles(self) -> tuple[str, str]:
        """Of the horizontal axis, and of the vertical one."""
        names = self.report.estimate.names
        if len(names) == 2:
            name = names[1][:20]
            return _("Probability given to “%(name)s”", name=name), _("Truly “%(name)s”", name=name)
        # Translators: the titles of two axes, with room for about 45 letters.
        return _("Probability given to the predicted class"), _("Predictions that were right")

"""What the lab on many states shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from flask import url_for

from app.display.figure import Figure
from app.display.table import Row, Table
from app.estimation.many_states import BlackBox
from app.i18n import N_, Np_, _, pgettext, sentences
from app.learn.labs.common.handles import choice_slider
from app.learn.labs.common.views import Labels, LabView, Picture
from app.learn.labs.states import fields, picture, results
from app.learn.labs.states.jobs import classify_digits
from app.learn.labs.states.model import FEW_APPLES, FRUIT, Digits, ManyStates
from app.web.jobs import JobStatus
from app.web.navigation import Link

Mixes = dict[str, tuple[str, Sequence[Fraction]]]  # by name, each with its style
_FRUIT = {name: name for name in FRUIT}  # from the stored English to the message


class StatesView(LabView[ManyStates]):
    labels: ClassVar[Labels] = {
        fields.SIZE: N_("States"),
        fields.CELLS_HOLD: Np_("a label, and the choices that follow it: cells", "Cells hold"),
        fields.TEST: Np_("a label, and the choices that follow it: tests", "Test"),
        fields.DIGITS_METHOD: Np_(
            "a label, and the choices that follow it: counts", "Its counts are"
        ),
    }

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(_FRUIT.get(name, name) for name in self.experiment.names)

    def _solved(self, box: BlackBox) -> Figure:
        """Only three states fit in a triangle, so any other number is drawn as bars."""
        names = self.names
        finding = "" if self.beat.prediction else picture.finding(box, names)
        if len(names) == 3:
            title = _("Reports: %(mix)s", mix=picture.in_words(box.reports, names))
            return Figure(title, [picture.triangle(box, names)], finding, style="triangle")
        mixes: Mixes = {pgettext("noun, in a legend", "reports"): ("grey", box.reports)}
        mixes |= {_("a mix that fits"): ("second", box.corners[0])} if box.corners else {}
        chart = picture.mixes(mixes, names)
        return Figure(_("The reports, and the mix"), [chart], finding, style="foot-1")

    def triangle(self) -> Figure:
        box, counts, names = self.experiment.box, self.experiment.counts, self.names
        figure = self._solved(box)
        if counts and counts.warning and figure.caption:
            luck = _("But this could be luck.")
            return replace(figure, caption=sentences(figure.caption, luck))
        if len(names) == 3 and not counts:
            alone = _("Reports for “%(state)s” alone", state=names[2])
            figure.charts[0].handles += [
                picture.point_handle(
                    _("Today's reports"), tuple(fields.TODAY[:3]), box.reports, names, 20
                ),
                picture.point_handle(
                    alone, tuple(fields.COLUMNS[2][:3]), box.columns[2], names, 10
                ),
            ]
        return figure

    def first_camera(self) -> Figure:
        return replace(self.triangle(), title=_("The first camera, which works well"))

    def guessing(self) -> Figure:
        slider = choice_slider(
            fields.TEST,
            pgettext("a label, and the choices that follow it: tests", "Test"),
            self.text(fields.TEST),
        )
        return replace(self._solved(self.experiment.guessing.box), sliders=[slider])

    @property
    def _old_and_new(self) -> Mixes:
        return {
            pgettext("the mix that the camera learned from", "learned from"): (
                "grey",
                FEW_APPLES.source,
            ),
            _("today"): ("second", FEW_APPLES.corners[0]),
        }

    def old_and_new(self) -> Figure:
        chart = picture.mixes(self._old_and_new, self.names)
        return Figure(_("Two mixes of fruit"), [chart], "", style="foot-1")

    def prepare(self) -> JobStatus[Digits]:
        return self.jobs.run(classify_digits) if self.beat.picture == "digits" else JobStatus()

    def _mixes_of(self, digits: Digits) -> Mixes:
        box = digits.counts.box
        if self.experiment.digits_corrected and box.raw:
            return {
                _("the truth"): ("grey", digits.truth),
                pgettext("a label, and the choices that follow it: counts", "corrected"): (
                    "second",
                    box.raw,
                ),
            }
        return {_("the truth"): ("grey", digits.truth), _("its reports"): ("second", box.reports)}

    def digits(self) -> Picture:
        if not (digits := (job := self.prepare()).result):
            return JobStatus(failed=job.failed)
        method = fields.DIGITS_METHOD
        return Figure(
            _("1,000 new images of handwritten digits"),
            [picture.mixes(self._mixes_of(digits), _names_of(digits))],
            "",
            style="foot-1",
            sliders=[
                choice_slider(
                    method,
                    pgettext("a label, and the choices that follow it: counts", "Its counts are"),
                    self.text(method),
                )
            ],
        )

    def link(self) -> Link | None:
        if fields.PASTE[0] not in self.beat.fields:
            return None
        pasted: dict[str, Any] = {it.name: self.text(it) for it in fields.PASTE if self.text(it)}
        text = _("Use your own data")
        if pasted:
            text = _("Open your pasted counts")
        return Link(text, url_for("estimate.classifier.paste", **pasted))

    def tables_to_type_in(self) -> Iterable[Table]:
        if fields.SIZE not in self.beat.fields:
            return []
        size = len(self.names)
        columns = (*fields.COLUMNS[:size], fields.TODAY)
        rows: list[Row] = [
            (results.reported_as(name), [self.input(cells[i]) for cells in columns])
            for i, name in enumerate(self.names)
        ]
        if self.text(fields.CELLS_HOLD) == "rates":
            rows.append(
                (
                    pgettext("the mix that the camera learned from", "learned from"),
                    [*map(self.input, fields.SOURCE_MIX[:size]), ""],
                )
            )
        return [Table(_("The reports for each true state"), (*self.names, _("today")), rows)]

    def tables(self) -> Iterable[Table]:
        box, counts, names = self.experiment.box, self.experiment.counts, self.names
        match self.beat.picture:
            case "old_and_new":
                yield _shares(_("Two mixes of fruit"), self._old_and_new, names)
            case "guessing":
                counts = self.experiment.guessing
                yield from (
                    results.of_counts(counts, names),
                    results.solution(counts.box, counts, names),
                )
            case "digits" if digits := self.prepare().result:
                yield from self._of_digits(digits)
            case "first_camera":
                says = map(results.reported_as, names)
                rows = list(map(results.in_percents, says, zip(*box.columns, strict=True)))
                yield Table(_("The reports for each true state"), names, rows)
            case _ if not self.beat.prediction:
                yield results.solution(box, counts, names)
                yield from results.matrices(box, names) if self.beat.is_only_read else ()

    def _of_digits(self, digits: Digits) -> Iterable[Table]:
        names, counts = _names_of(digits), digits.counts
        yield _shares(_("The new mix of digits"), self._mixes_of(digits), names)
        source = _(
            "The classifier is naive Bayes on the ink in every other row of an image, and is weak "
            "on purpose. It was trained on %(trained)s images, and tested on %(tested)s others. "
            "Today's are drawn with replacement from the last %(last)s, so the standard errors "
            "understate their noise. The data are the UCI handwritten digits of E. Alpaydin, as "
            "shipped with scikit-learn.",
            trained=digits.training_size,
            tested=digits.labelled_size,
            last=digits.deployment_size,
        )
        yield results.of_counts(counts, names)._replace(note=source)
        if self.experiment.digits_corrected:
            yield results.solution(counts.box, counts, names)


def _names_of(digits: Digits) -> list[str]:
    return [_("digit %(digit)s", digit=digit) for digit in digits.digits]


def _shares(caption: str, mixes: Mixes, names: Sequence[str]) -> Table:
    return Table(caption, names, [results.in_percents(it, mixes[it][1]) for it in mixes])

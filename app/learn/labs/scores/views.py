"""What the lab on scores shows."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from flask import url_for

from app.core.mixture import HALF
from app.display.figure import Figure
from app.display.handle import Handle
from app.display.numbers import as_percent, fixed, percent, roughly
from app.display.table import Table, number_cell, percent_cell
from app.engine.field import ChoiceSetting
from app.i18n import ENGLISH, N_, Np_, _, language, pgettext, sentences
from app.learn.labs.common.handles import choice_slider, fractions, number_slider
from app.learn.labs.common.views import Labels, LabView, Picture
from app.learn.labs.scores import fields, model, picture
from app.learn.labs.scores.jobs import score_digits
from app.learn.labs.scores.model import CHANNELS, PARTS, SCORES, Digits, Scoring
from app.web.jobs import JobStatus
from app.web.navigation import Link

RATES = fractions("1/20 1/10 1/5 7/20 1/2 13/20 4/5 19/20")
_SCORE_HEADINGS = [str(score) for score in SCORES]


class ScoresView(LabView[Scoring]):
    labels: ClassVar[Labels] = {
        fields.CUTOFF: N_("Cut-off"),
        # Translators: Beside a slider, so at most 22 letters.
        fields.T: N_("Scratched parts"),
        fields.STEPS: Np_("a step of EM", "Steps"),
        fields.CONFIDENCE: Np_(
            "a label, and the choices that follow it: forecasts", "Its forecasts are"
        ),
        # Translators: Beside a slider, so at most 22 letters.
        fields.NINES: N_("Share of nines"),
        fields.METHOD: N_("Method"),
    }

    def _sliders(self, *settings: ChoiceSetting) -> list[Handle]:
        return [choice_slider(it, self.labels[it], self.text(it)) for it in settings]

    def tested(self) -> Figure:
        """The labelled parts alone."""
        cutoff = self.experiment.cutoff if fields.CUTOFF in self.beat.start else None
        return Figure(
            _("100 scratched parts and 100 normal parts"), [picture.parts(HALF, 200, cutoff)], ""
        )

    def curve(self) -> Figure:
        cutoff, (a, b) = self.experiment.cutoff, self.experiment.channel
        shares = _(
            "That is %(scratched)s of the scratched parts, and %(normal)s of the normal parts.",
            scratched=as_percent(a),
            normal=as_percent(b),
        )
        caption = sentences(picture.flagging(cutoff), shares)
        charts = [picture.parts(HALF, 200, cutoff), picture.roc_curve(cutoff)]
        return Figure(_("100 scratched parts and 100 normal parts"), charts, caption, style="side")

    def _factory(self, cutoff: int) -> Figure:
        t = self.experiment.t
        missed, false = (PARTS * it for it in model.mistakes(cutoff, t))
        caption = _(
            "Misses: %(missed)s. Wrong flags: %(false)s. All mistakes: %(all)s.",
            missed=roughly(missed),
            false=roughly(false),
            all=roughly(missed + false),
        )
        return Figure(
            _("2,000 parts, of which %(share)s are scratched", share=as_percent(t)),
            [picture.parts(t, PARTS, cutoff), picture.roc_curve(cutoff)],
            caption,
            style="side",
            sliders=[number_slider(fields.T, self.labels[fields.T], RATES, t)],
        )

    def factory(self) -> Figure:
        return self._factory(self.experiment.cutoff)

    def best(self) -> Figure:
        cutoff = self.experiment.best_cutoff
        return replace(self._factory(cutoff), caption=picture.best_flagging(cutoff))

    def em(self) -> Figure:
        it = self.experiment
        caption = _(
            "At a guess of %(guess)s, a score of 4 has a forecast of %(forecast)s. The total is "
            "%(count)s scratched parts.",
            forecast=percent(model.forecasts(it.guess, it.confidence)[3]),
            guess=percent(it.guess),
            count=round(sum(model.NEW_PARTS) * model.guesses(it.confidence)[it.steps + 1]),
        )
        charts = [
            picture.new_parts(it.guess, it.confidence),
            picture.em_steps(it.confidence, it.steps, shows_truth=False),
        ]
        title = _("1,000 new parts with no labels")
        return Figure(title, charts, caption, style="side", sliders=self._sliders(fields.STEPS))

    def em_to_the_end(self) -> Figure:
        it = self.experiment
        caption = _(
            "The bars show step 0, where a score of 4 has a forecast of %(forecast)s. After many "
            "more steps than are drawn, EM ends at %(end)s.",
            forecast=percent(model.forecasts(model.FIRST_GUESS, it.confidence)[3], 0),
            end=percent(it.last_guess),
        )
        charts = [
            picture.new_parts(model.FIRST_GUESS, it.confidence),
            picture.em_steps(it.confidence, model.MOST_STEPS, shows_truth=True),
        ]
        title = _("The honest camera, which you have used so far")
        if it.confidence != 1:
            title = _("Another camera, and the same 1,000 parts")
        return Figure(
            title, charts, caption, style="side", sliders=self._sliders(fields.CONFIDENCE)
        )

    def prepare(self) -> JobStatus[Digits]:
        return self.jobs.run(score_digits) if self.beat.picture == "digits" else JobStatus()

    def digits(self) -> Picture:
        if not (digits := (job := self.prepare()).result):
            return JobStatus(failed=job.failed)
        method, batch = self.experiment.method, digits.batches[self.experiment.nines]
        caption = _(
            "The estimate for nines is %(found)s, and the truth is %(true)s. The whole mix's "
            "error is %(error)s.",
            found=percent(batch.estimates[method][9]),
            true=percent(batch.truth[9], 0),
            error=percent(batch.error(method)),
        )
        return Figure(
            _("10 of 900 new images, and how each was read"),
            [
                picture.images(batch.images),
                picture.digit_mix(batch, method, fields.METHOD.labels[method]),
            ],
            caption,
            style="with-images",
            sliders=self._sliders(fields.NINES, fields.METHOD),
        )

    def link(self) -> Link | None:
        if self.beat.picture != "digits" or not self.beat.is_only_read:
            return None
        url = url_for("labs.notebook", nines=self.experiment.nines)
        if language.get() is ENGLISH:
            return Link(_("Download the notebook"), url)
        return Link(_("Download the notebook (in English)"), url)

    def tables(self) -> Iterable[Table]:
        match self.beat.picture:
            case "tested":
                yield _parts(HALF, 200)
            case "curve":
                yield from (_parts(HALF, 200), _cutoffs(None))
            case "factory" | "best":
                yield _parts(self.experiment.t, PARTS)
                yield from () if self.beat.prediction else [_cutoffs(self.experiment.t)]
            case "em" | "em_to_the_end":
                yield from self._of_em()
            case "digits" if digits := self.prepare().result:
                yield self._of_digits(digits)

    def _of_em(self) -> Iterable[Table]:
        it, is_stepped = self.experiment, self.beat.picture == "em"
        guess = it.guess if is_stepped else model.FIRST_GUESS
        counted = model.counted_as_scratched(guess, it.confidence)
        rows = [
            (_("new parts"), list(map(str, model.NEW_PARTS))),
            (
                pgettext("noun", "forecast"),
                list(map(percent, model.forecasts(guess, it.confidence))),
            ),
            (_("counted as scratched"), [fixed(count, 1) for count in counted]),
        ]
        yield Table(_("The new parts, by their score"), _SCORE_HEADINGS, rows)
        shown = [n for n in map(int, fields.STEPS.labels) if n <= it.steps or not is_stepped]
        shown += [] if is_stepped else [model.STEPS_TO_THE_END]
        guesses = [
            (_("step %(number)s", number=n), [percent(model.guesses(it.confidence)[n], 2)])
            for n in shown
        ]
        note = _(
            "The camera's log odds are multiplied by %(factor)s.", factor=roughly(it.confidence)
        )
        yield Table(_("The guesses"), (), guesses, "" if it.confidence == 1 else note)

    def _of_digits(self, digits: Digits) -> Table:
        method, batch = self.experiment.method, digits.batches[self.experiment.nines]
        columns = {
            _("the truth"): list(map(percent, batch.truth)),
            fields.METHOD.labels[method]: list(map(percent, batch.estimates[method])),
        }
        if method == model.WHOLE_SCORES:
            columns[_("95%% interval")] = [
                _("%(low)s to %(high)s", low=percent(low), high=percent(high))
                for low, high in batch.intervals
            ]
        note = _(
            "The error adds up the gaps between the two columns, and halves that sum. The "
            "classifier is naive Bayes on all 64 pixels. One set of %(trained)s images trained it, "
            "and a second set of %(tested)s showed its mistakes. The new images are drawn again "
            "and again from a third set of %(last)s, so they are noisier than 900 different "
            "images. The data are the UCI handwritten digits of E. Alpaydin, as shipped with "
            "scikit-learn.",
            **dict(zip(("trained", "tested", "last"), digits.sizes, strict=True)),
        )
        rows = [
            (_("digit %(digit)s", digit=digit), cells)
            for digit, cells in enumerate(zip(*columns.values(), strict=True))
        ]
        return Table(_("The new mix of digits"), list(columns), rows, note)


def _parts(t: Fraction, count: int) -> Table:
    counts = zip(*model.parts_by_score(t, count), strict=True)
    names = (pgettext("parts", "scratched"), pgettext("parts", "normal"))
    rows = [(name, list(map(number_cell, row))) for name, row in zip(names, counts, strict=True)]
    return Table(_("The parts, by their score"), _SCORE_HEADINGS, rows)


def _cutoffs(t: Fraction | None) -> Table:
    rows = [
        (
            picture.flag_rule(cutoff),
            [
                *map(percent_cell, channel),
                *([] if t is None else [number_cell(model.count_of_mistakes(cutoff, t))]),
            ],
        )
        for cutoff, channel in CHANNELS.items()
    ]
    columns = [_("scratched flagged"), _("normal flagged"), *([] if t is None else [_("mistakes")])]
    note = _(
        "The area under the curve is %(area)s. A camera that only guesses would follow the "
        "diagonal, whose area is 0.5.",
        area=roughly(model.AREA),
    )
    return Table(_("Each cut-off"), columns, rows, note)

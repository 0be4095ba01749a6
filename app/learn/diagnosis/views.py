"""The pictures of a forward problem. They hide a count that would give an answer away."""

from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from flask import request

from app.core.mixture import NEGATIVES, POSITIVES, Answer, Cells, Channel, Table
from app.display.figure import Figure, Meter, Node, Reading
from app.display.numbers import as_percent
from app.i18n import _, thousands
from app.learn.diagnosis.case import Case, Topic, as_chance, exactly
from app.learn.diagnosis.pages import GUESS, DiagnosisPage
from app.learn.diagnosis.questions import (
    NEGATIVE_RATIO,
    POSITIVE_RATIO,
    POSITIVE_VALUE,
    PREVALENCE,
    Part,
)
from app.learn.labs.common.views import LabView
from app.learn.labs.views import view_class
from app.learn.labs.views.sheet import LabSheet
from app.learn.scenarios import IN_DIAGNOSIS, phrase
from app.web.glossary import WORKSHOP, Glossary
from app.web.navigation import Link

_UNKNOWN = "?"
_POSITIVE_RATES = (
    phrase(
        IN_DIAGNOSIS,
        "Share of the {s_cases} that is called {positive}",
        own="Share of the {s_cases} that is {positive}",
    ),
    phrase(
        IN_DIAGNOSIS,
        "Share of the {n_cases} that is called {positive}",
        own="Share of the {n_cases} that is {positive}",
    ),
)
_NEGATIVE_RATES = (
    phrase(
        IN_DIAGNOSIS,
        "Share of the {s_cases} that is called {negative}",
        own="Share of the {s_cases} that is {negative}",
    ),
    phrase(
        IN_DIAGNOSIS,
        "Share of the {n_cases} that is called {negative}",
        own="Share of the {n_cases} that is {negative}",
    ),
)


def _branches(
    case: Case, table: Table, shown: Cells, asked: Cells, rates: tuple[str, str], with_counts: bool
) -> list[Node]:
    words, (a, b) = case.words, case.diagnosis.channel

    def leaf(cell: str, rate: Fraction, name: str) -> Node:
        amount = case.amount(table.total((cell,))) if cell in shown else _UNKNOWN
        return Node(exactly(rate), amount, name, f"{cell} {'asked-about' if cell in asked else ''}")

    def state(name: str, rate: str, positive: Fraction) -> Node:
        amount = case.amount(getattr(table, name)) if with_counts else _UNKNOWN
        leaves = [
            leaf(f"{name}_pos", positive, words.word("positive")),
            leaf(f"{name}_neg", 1 - positive, words.word("negative")),
        ]
        return Node(rate, amount, words.word(name), f"{name}_pos", leaves)

    return [state("s", rates[0], a), state("n", rates[1], b)]


def first_tree(case: Case, shown: Cells = (), asked: Cells = (), *, knows_t: bool) -> Figure:
    t = case.diagnosis.t
    rates = (as_percent(t), as_percent(1 - t)) if knows_t else (_UNKNOWN, _UNKNOWN)
    branches = _branches(case, case.diagnosis.table, shown, asked, rates, knows_t)
    root = Node("", thousands(case.size), case.words.word("cases"), branches=branches)
    return Figure(case.givens, [], "", tree=root)


def _meter(heading: str, chance: Answer) -> list[Meter]:
    if not isinstance(chance, Fraction):
        return []
    return [Meter(Reading(chance, as_chance(chance)), heading=heading)]


class CaseView(LabView[Case]):
    lab: DiagnosisPage

    def _has_found(self, part: Part) -> bool:
        beat = self.lab.beat_for(part, self.experiment)
        return beat is None or beat.is_done(self.snapshot)

    @property
    def _is_filled_in(self) -> bool:
        snapshot = self.snapshot
        return self.beat.is_done(snapshot) or snapshot.solution_shown or bool(snapshot.hints_shown)

    def _first(self, asked: Cells) -> Figure:
        """The counts of the positives stay, once they have been used."""
        earned = POSITIVES if self._has_found(POSITIVE_VALUE) else ()
        shown = (*earned, *(asked if self._is_filled_in else ()))
        return first_tree(self.experiment, shown, asked, knows_t=self._has_found(PREVALENCE))

    def _with_ratio(self, figure: Figure, part: Part) -> Figure:
        if self.experiment.topic is not Topic.LIKELIHOOD_RATIOS or not self._has_found(part):
            return figure
        ratio = part.question(self.experiment).written_truth
        return replace(figure, caption=_("The likelihood ratio is %(ratio)s.", ratio=ratio))

    def first_test(self) -> Figure:
        return self._first(())

    def positives(self) -> Figure:
        return self._with_ratio(self._first(POSITIVES), POSITIVE_RATIO)

    def negatives(self) -> Figure:
        return self._with_ratio(self._first(NEGATIVES), NEGATIVE_RATIO)

    def _second(self, asked: Cells) -> Figure:
        case, shown = self.experiment, asked if self._is_filled_in else ()
        second, is_known = case.diagnosis.retested(), bool(shown) or self._has_found(POSITIVE_VALUE)
        amount = case.amount(case.diagnosis.table.positive) if is_known else _UNKNOWN
        name = case.say(
            phrase(
                IN_DIAGNOSIS, "{positive} in the first test", own="“{positive}” in the first test"
            )
        )
        branches = _branches(case, second, shown, asked, ("", ""), is_known)
        return Figure(case.givens, [], "", tree=Node("", amount, name, branches=branches))

    def second_positives(self) -> Figure:
        return self._second(POSITIVES)

    def second_negatives(self) -> Figure:
        return self._second(NEGATIVES)

    def _rates(self, headings: tuple[str, str], rates: Channel) -> Figure:
        case = self.experiment
        meters = [
            Meter(Reading(rate, exactly(rate)), heading=case.say(heading), state=state)
            for heading, rate, state in zip(headings, rates, "sn", strict=True)
        ]
        return Figure(case.givens, [], "", meters=meters)

    def positive_rates(self) -> Figure:
        return self._rates(_POSITIVE_RATES, self.experiment.diagnosis.channel)

    def negative_rates(self) -> Figure:
        a, b = self.experiment.diagnosis.channel
        return self._rates(_NEGATIVE_RATES, Channel(1 - a, 1 - b))

    def results(self) -> Figure:
        if not self.snapshot.complete:
            return self.first_test()
        case, diagnosis = self.experiment, self.experiment.diagnosis
        heading = case.say(
            phrase(IN_DIAGNOSIS, "After one {positive} result", own="After one “{positive}” result")
        )
        after_one = [
            it._replace(guess=self._guess()) for it in _meter(heading, diagnosis.positive_value)
        ]
        if case.topic is Topic.SECOND_TEST:
            copied = diagnosis.retested(Fraction(1)).posterior
            meters = [
                *after_one,
                *_meter(_("After two, from independent tests"), diagnosis.after_two_positives),
                *_meter(_("After two, if the test repeats its own mistakes"), copied),
            ]
        else:
            meters = [*_meter(_("Before the test"), diagnosis.t), *after_one]
        return Figure(
            case.say(phrase(IN_DIAGNOSIS, "The share that is {s}")), [], "", meters=meters
        )

    def _guess(self) -> Reading | None:
        beat = self.lab.beat_with_id.get(GUESS)
        if not beat or not (made := beat.bet(self.snapshot).made(self.snapshot.state)):
            return None
        return Reading(Fraction(made), _("You said %(guess)s", guess=as_percent(Fraction(made))))


view_class.register(DiagnosisPage, lambda _page: CaseView)


class DiagnosisSheet(LabSheet):
    glossary: ClassVar[Glossary] = WORKSHOP
    has_numbers = False  # the picture is made of them
    in_percents = True
    reset_label = ""

    def _link_from_the_end(self) -> Link:
        return Link(_("Three more problems"), request.script_root + request.path.rpartition("/")[0])

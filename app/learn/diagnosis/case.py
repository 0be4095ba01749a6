"""One forward problem, as a student is told it."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from app.core.diagnosis import Diagnosis
from app.core.mixture import Answer, Problem
from app.display.numbers import Notation, as_percent, whole_count
from app.i18n import N_, _
from app.learn.scenarios import Scenario
from app.learn.story import Story

exactly = Notation.PERCENTS.write


class Topic(StrEnum):
    """What is asked. The values are stored, and are in addresses and plan files."""

    PREDICTIVE_VALUES = "predictive-values"
    LIKELIHOOD_RATIOS = "likelihood-ratios"
    SECOND_TEST = "second-test"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    Topic.PREDICTIVE_VALUES: N_("Predictive values"),
    Topic.LIKELIHOOD_RATIOS: N_("Likelihood ratios"),
    Topic.SECOND_TEST: N_("A second test"),
}


def as_chance(answer: Answer) -> str:
    return as_percent(answer) if isinstance(answer, Fraction) else answer


class Case(NamedTuple):
    words: Scenario
    diagnosis: Diagnosis
    topic: Topic
    tells_prevalence: bool = True  # or else the positive share, from which it must be found

    @property
    def size(self) -> int:
        return self.diagnosis.population_size(self.topic is Topic.SECOND_TEST)

    @property
    def inverse(self) -> Story:
        """The problem of finding the prevalence from the positive share."""
        problem = Problem(self.diagnosis.channel, self.diagnosis.table.positive)
        return Story(problem, self.words, Notation.PERCENTS)

    def amount(self, share: Fraction) -> str:
        return whole_count(share * self.size)

    def say(self, message: str, **values: object) -> str:
        """For a text that is marked with `N_`. It may use the scenario's words by name."""
        return _(message, **self.words._asdict(), **values)

    @property
    def givens(self) -> str:
        (a, b), t = self.diagnosis
        rates = {"sensitivity": exactly(a), "specificity": exactly(1 - b)}
        if self.tells_prevalence:
            return _(
                "Sensitivity %(sensitivity)s, specificity %(specificity)s, prevalence %(t)s.",
                t=exactly(t),
                **rates,
            )
        return _(
            "Sensitivity %(sensitivity)s, specificity %(specificity)s, positive share %(r)s.",
            r=exactly(self.diagnosis.table.positive),
            **rates,
        )

    @property
    def statement(self) -> str:
        (a, b), t = self.diagnosis
        rates = N_(
            "The %(detector)s has a sensitivity of %(a)s, which is the share of %(s_cases)s that "
            "it calls %(positive)s. Its specificity is %(specificity)s, which is the share of "
            "%(n_cases)s that it calls %(negative)s."
        )
        if self.tells_prevalence:
            rate, text = (
                t,
                N_(
                    "The prevalence, or base rate, is %(rate)s: that share of the %(cases)s is "
                    "%(s)s."
                ),
            )
        else:
            rate = self.diagnosis.table.positive
            text = N_("It called %(rate)s of all the %(cases)s %(positive)s.")
        first = self.say(rates, a=exactly(a), specificity=exactly(1 - b))
        return f"{first} {self.say(text, rate=exactly(rate))}"

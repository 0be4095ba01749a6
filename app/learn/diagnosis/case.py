"""One forward problem, as a student is told it."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from app.core.diagnosis import Diagnosis
from app.core.mixture import Answer, Problem
from app.display.numbers import Notation, as_percent, whole_count
from app.engine.keywords import in_words
from app.i18n import N_, _, sentences
from app.learn.scenarios import IN_DIAGNOSIS, Scenario, phrase
from app.learn.story import Story

exactly = Notation.PERCENTS.write
_RATES = phrase(
    IN_DIAGNOSIS,
    "The {detector} has a sensitivity of %(sensitivity)s, which is the share of {s_cases} that it "
    "calls {positive}. Its specificity is %(specificity)s, which is the share of "
    "{n_cases} that it calls {negative}.",
    own="The test has a sensitivity of %(sensitivity)s, which is the share of {s_cases} that "
    "it calls “{positive}”. Its specificity is %(specificity)s, which is the share of {n_cases} "
    "that it calls “{negative}”.",
)
_PREVALENCE = phrase(
    IN_DIAGNOSIS, "The prevalence, or base rate, is %(rate)s: that share of the {cases} is {s}."
)
_OBSERVED = phrase(
    IN_DIAGNOSIS,
    "It called %(rate)s of all the {cases} {positive}.",
    own="It called %(rate)s of all the cases “{positive}”.",
)


class Topic(StrEnum):
    """What is asked. The values are stored, and are in addresses and plan files."""

    PREDICTIVE_VALUES = "predictive-values"
    LIKELIHOOD_RATIOS = "likelihood-ratios"
    SECOND_TEST = "second-test"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Topic.PREDICTIVE_VALUES: N_("Predictive values"),
    Topic.LIKELIHOOD_RATIOS: N_("Likelihood ratios"),
    Topic.SECOND_TEST: N_("A second test"),
}


def as_chance(answer: Answer) -> str:
    return as_percent(answer) if isinstance(answer, Fraction) else in_words(answer)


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

    def say(self, text: str, **values: object) -> str:
        return self.words.say(text, **values)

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
        rates = self.say(_RATES, sensitivity=exactly(a), specificity=exactly(1 - b))
        if self.tells_prevalence:
            known = self.say(_PREVALENCE, rate=exactly(t))
        else:
            known = self.say(_OBSERVED, rate=exactly(self.diagnosis.table.positive))
        return sentences(self.words.legend, rates, known)

"""A problem as a student is told it: in a scenario's words, and counted in whole cases."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.mixture import (
    TICKETS,
    Cells,
    Channel,
    Problem,
    Table,
    nearest_whole,
    population_size,
    solve,
    whole_counts,
)
from app.display.numbers import Notation, about, mixed_number, whole_count
from app.i18n import lazy, sentences, thousands
from app.learn.scenarios import (
    FRAUD,
    INSPECTION,
    ON_BOARD,
    PLAIN,
    SCREENING,
    SPAM,
    Scenario,
    phrase,
)

WORKED_EXAMPLE = Problem(Channel(Fraction(3, 4), Fraction(1, 4)), Fraction(3, 8))


class Answers(NamedTuple):
    t: Fraction
    posterior: Fraction


# By a and b, where they are 0 or 1.
_RATES = {
    (None, None): phrase(
        ON_BOARD, "The {detector} flags %(a)s of {s_cases} and %(b)s of {n_cases}."
    ),
    (None, 0): phrase(ON_BOARD, "The {detector} flags %(a)s of {s_cases} and no {n_cases}."),
    (None, 1): phrase(ON_BOARD, "The {detector} flags %(a)s of {s_cases} and all {n_cases}."),
    (0, None): phrase(ON_BOARD, "The {detector} flags no {s_cases} and %(b)s of {n_cases}."),
    (0, 0): phrase(ON_BOARD, "The {detector} flags no {s_cases} and no {n_cases}."),
    (0, 1): phrase(ON_BOARD, "The {detector} flags no {s_cases} and all {n_cases}."),
    (1, None): phrase(ON_BOARD, "The {detector} flags all {s_cases} and %(b)s of {n_cases}."),
    (1, 0): phrase(ON_BOARD, "The {detector} flags all {s_cases} and no {n_cases}."),
    (1, 1): phrase(ON_BOARD, "The {detector} flags all {s_cases} and all {n_cases}."),
}
_OBSERVED_COUNT = phrase(ON_BOARD, "The {detector} flagged %(flagged)s of %(size)s {cases}.")
_OBSERVED_SHARE = phrase(ON_BOARD, "The {detector} flagged %(share)s of all {cases}.")
# Translators: A label in a picture, with room for about 26 letters. The amount is a number.
_OBSERVED_LABEL = phrase(ON_BOARD, "the {detector} flagged %(amount)s", own="observed: %(amount)s")
_FORECAST = phrase(
    ON_BOARD,
    "How likely is a flagged {case} to be {s}?",
    own="What share of the {positive} {cases} is {s}?",
)
_UNDER_ONE_FLAG = phrase(
    ON_BOARD,
    "Of the %(flagged)s flags, the {s_cases} give %(count)s.",
    own="Of the %(flagged)s “{positive}” results, the {s_cases} give %(count)s.",
)
_OF_ROUNDED_FLAGS = phrase(
    ON_BOARD,
    "The {s_cases} give %(count)s of %(flagged)s flags.",
    own="The {s_cases} give %(count)s of %(flagged)s “{positive}” results.",
)
_OF_THE_FLAGS = phrase(
    ON_BOARD,
    "The {s_cases} give %(count)s of the %(flagged)s flags.",
    own="The {s_cases} give %(count)s of the %(flagged)s “{positive}” results.",
)


@dataclass(frozen=True)
class Story:
    problem: Problem
    scenario: Scenario = PLAIN
    notation: Notation = Notation.FRACTIONS
    is_drawn: bool = True  # the API draws no picture

    @classmethod
    def in_percents(cls, scenario: Scenario, a: int, b: int, t: Fraction | int) -> "Story":
        """From the two rates and the true base rate, each as a percentage."""
        channel = Channel(Fraction(a, 100), Fraction(b, 100))
        return cls(Problem(channel, channel.forward(Fraction(t, 100))), scenario, Notation.PERCENTS)

    @classmethod
    def of_values(cls, problem: Problem, scenario: Scenario = PLAIN) -> "Story":
        """Where the typed text is not known. Numbers beyond the tickets read best as percents."""
        fits_tickets = population_size(problem) == TICKETS
        return cls(problem, scenario, Notation.FRACTIONS if fits_tickets else Notation.PERCENTS)

    @property
    def answers(self) -> Answers:
        """Only for a problem that has a number for each."""
        solution = solve(self.problem)
        assert isinstance(solution.t, Fraction)
        assert isinstance(solution.posterior, Fraction)
        return Answers(solution.t, solution.posterior)

    @cached_property
    def size(self) -> int:
        return population_size(self.problem)

    @property
    def has_tickets(self) -> bool:
        return self.size == TICKETS

    @property
    def is_in_percents(self) -> bool:
        return self.notation is Notation.PERCENTS

    def count(self, share: Fraction) -> str:
        """How many of the cases a share is. Only a ticket can be split."""
        return (mixed_number if self.has_tickets else whole_count)(share * self.size)

    def count_in(self, table: Table, cells: Cells) -> str:
        """The same for some cells of a table, rounded so that all its counts add up."""
        share = table.total(cells)
        cases = share * self.size
        if self.has_tickets or cases.denominator == 1 or cases < 1:
            return self.count(share)
        return about(thousands(int(whole_counts(table, self.size).total(cells))))

    def share_in_picture(self, part: Cells, whole: Cells) -> Fraction | None:
        """What the solution's rounded counts give."""
        t = solve(self.problem).t
        if self.has_tickets or not self.is_drawn or not isinstance(t, Fraction):
            return None
        counts = whole_counts(self.problem.channel.table(t), self.size)
        return counts.total(part) / counts.total(whole) if counts.total(part) else None

    def count_off(self, table: Table) -> str:
        """How far a table's flagged count is from the observed one. Empty if it is only slight."""
        gap = table.positive - self.problem.r
        if self.has_tickets or (gap * self.size).denominator == 1:
            return self.count(gap)
        observed = nearest_whole(self.problem.r * self.size)
        cases = abs(whole_counts(table, self.size).positive - observed)
        return about(thousands(int(cases))) if cases and abs(gap) * self.size > 1 else ""

    def say(self, text: str, **values: object) -> str:
        """The text may also use the observed count, `flagged`, and the number of cases, `size`."""
        return self.scenario.say(text, **self._counts | values)

    @cached_property
    def _counts(self) -> dict[str, str]:
        return {"flagged": lazy(self.count, self.problem.r), "size": lazy(thousands, self.size)}

    def later(self, text: str) -> str:
        """The same, for anything that students share."""
        return lazy(self.say, text)

    @property
    def rates(self) -> str:
        a, b = (int(rate) if rate in (0, 1) else None for rate in self.problem.channel)
        rates = dict(zip("ab", map(self.notation.write, self.problem.channel), strict=True))
        return self.scenario.say(_RATES[a, b], **rates)

    @property
    def observation(self) -> str:
        if (self.problem.r * self.size).denominator == 1:
            return self.say(_OBSERVED_COUNT)
        return self.say(_OBSERVED_SHARE, share=self.notation.write(self.problem.r))

    def observed_label(self, amount: str) -> str:
        """What a picture writes beside the line at the observed count."""
        return self.scenario.say(_OBSERVED_LABEL, amount=amount)

    @property
    def forecast_question(self) -> str:
        return self.scenario.say(_FORECAST)

    @property
    def forecast_in_counts(self) -> str:
        """Only for a problem that has a number for each answer."""
        count = self.count_in(self.problem.channel.table(self.answers.t), ("s_pos",))
        if self.has_tickets and self.answers.posterior * self.problem.r * self.size < 1:
            return self.say(_UNDER_ONE_FLAG, count=count)
        is_rounded = (self.problem.r * self.size).denominator > 1
        return self.say(_OF_ROUNDED_FLAGS if is_rounded else _OF_THE_FLAGS, count=count)

    @property
    def text(self) -> str:
        return sentences(self.rates, self.observation)


FACTORY = Story(WORKED_EXAMPLE, INSPECTION)
# The numbers are invented, but are of the size that each field meets.
REAL_LIFE = (
    Story.in_percents(SCREENING, a=95, b=5, t=1),
    Story.in_percents(SPAM, a=80, b=5, t=40),
    Story.in_percents(FRAUD, a=90, b=1, t=Fraction(1, 10)),
)
STORIES = {story.scenario.id: story for story in (FACTORY, *REAL_LIFE)}

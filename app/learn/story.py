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
from app.display.numbers import Notation, mixed_number, whole_count
from app.learn.scenarios import FRAUD, INSPECTION, PLAIN, SCREENING, SPAM, Scenario

WORKED_EXAMPLE = Problem(Channel(Fraction(3, 4), Fraction(1, 4)), Fraction(3, 8))


class Answers(NamedTuple):
    t: Fraction
    posterior: Fraction


class _Sentences(NamedTuple):
    rates: str
    observed_count: str
    observed_share: str
    observed_label: str
    forecast_question: str


_WITH_FLAGS = _Sentences(
    "The {detector} flags {a} {s_cases} and {b} {n_cases}.",
    "The {detector} flagged {flagged} of {size} {cases}.",
    "The {detector} flagged {r} of all {cases}.",
    "the {detector} flagged {amount}",
    "How likely is a flagged {case} to be {s}?",
)
_WITH_ANY_REPORT = _Sentences(
    "The {detector} reports {a} {s_cases} and {b} {n_cases} as {positive}.",
    "The {detector} reported {flagged} of {size} {cases} as {positive}.",
    "The {detector} reported {r} of all {cases} as {positive}.",
    "observed: {amount}",
    "What share of the {positive} {cases} is {s}?",
)


@dataclass(frozen=True)
class Story:
    problem: Problem
    scenario: Scenario = PLAIN
    notation: Notation = Notation.FRACTIONS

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
        return f"about {int(whole_counts(table, self.size).total(cells)):,}"

    def share_in_picture(self, part: Cells, whole: Cells) -> Fraction | None:
        """What the solution's rounded counts give. The API's stories, in fractions, draw none."""
        t = solve(self.problem).t
        if self.has_tickets or self.notation is Notation.FRACTIONS or not isinstance(t, Fraction):
            return None
        counts = whole_counts(self.problem.channel.table(t), self.size)
        return counts.total(part) / counts.total(whole) if counts.total(part) else None

    def count_off(self, table: Table) -> str:
        """How far a table's flagged count is from the observed one, as both are written."""
        gap = table.positive - self.problem.r
        if self.has_tickets or (gap * self.size).denominator == 1:
            return self.count(gap)
        observed = nearest_whole(self.problem.r * self.size)
        cases = abs(whole_counts(table, self.size).positive - observed)
        return f"about {int(cases):,}" if cases and abs(gap) * self.size > 1 else "slightly"

    def say(self, sentence: str, **values: object) -> str:
        (a, b), r = self.problem
        rates = {"a": self.notation.write(a), "b": self.notation.write(b)}
        counts = {"flagged": self.count(r), "size": f"{self.size:,}"}
        return self.scenario.say(sentence, **rates, **counts, **values)

    @property
    def _sentences(self) -> _Sentences:
        return _WITH_FLAGS if self.scenario.speaks_of_flags else _WITH_ANY_REPORT

    @property
    def rates(self) -> str:
        extremes = {Fraction(0): "no", Fraction(1): "all"}
        a, b = (
            extremes.get(rate, f"{self.notation.write(rate)} of") for rate in self.problem.channel
        )
        return self.scenario.say(self._sentences.rates, a=a, b=b)

    @property
    def observation(self) -> str:
        if (self.problem.r * self.size).denominator == 1:
            return self.say(self._sentences.observed_count)
        return self.say(self._sentences.observed_share, r=self.notation.write(self.problem.r))

    def observed_label(self, amount: str) -> str:
        """What a picture writes beside the line at the observed count."""
        return self.scenario.say(self._sentences.observed_label, amount=amount)

    @property
    def forecast_question(self) -> str:
        return self.scenario.say(self._sentences.forecast_question)

    @property
    def forecast_in_counts(self) -> str:
        """Only for a problem that has a number for each answer."""
        count = self.count_in(self.problem.channel.table(self.answers.t), ("s_pos",))
        if self.has_tickets and self.answers.posterior * self.problem.r * self.size < 1:
            return self.say("Of the {flagged} {flags}, the {s_cases} give {count}.", count=count)
        if (self.problem.r * self.size).denominator > 1:
            return self.say("The {s_cases} give {count} of {flagged} {flags}.", count=count)
        return self.say("The {s_cases} give {count} of the {flagged} {flags}.", count=count)

    @property
    def text(self) -> str:
        return f"{self.rates} {self.observation}"


FACTORY = Story(WORKED_EXAMPLE, INSPECTION)
# The numbers are invented, but are of the size that each field meets.
REAL_LIFE = (
    Story.in_percents(SCREENING, a=95, b=5, t=1),
    Story.in_percents(SPAM, a=80, b=5, t=40),
    Story.in_percents(FRAUD, a=90, b=1, t=Fraction(1, 10)),
)
STORIES = {story.scenario.id: story for story in (FACTORY, *REAL_LIFE)}

"""The story's settings, and the town that they make."""

from fractions import Fraction
from typing import NamedTuple

from app.core.diagnosis import Diagnosis
from app.core.mixture import PRESETS, Channel, Table
from app.engine.field import ChoiceSetting, NumberSetting, Values
from app.i18n import N_
from app.learn.labs.common.experiments import Apparatus
from app.parsing.answers import read_probability
from app.parsing.counts import read_count
from app.parsing.numerals import Unreadable

PEOPLE = 2000  # the fewest who give whole counts at every whole percent
_TESTS = {"good": Channel(Fraction(95, 100), Fraction(5, 100)), "coin": PRESETS["blind"]}


def _read_people(text: str, quantity: str) -> int:
    if (count := read_count(text, quantity)) > PEOPLE:
        raise Unreadable(N_("The town has only 2,000 people."))
    return count


SICK = NumberSetting("sick", "20", _read_people)
REPEATS = NumberSetting("repeats", "0", read_probability)
# No beat lets a student change these two.
TEST = ChoiceSetting("test", {name: name for name in _TESTS}, shared=False)
COUNTED = NumberSetting("counted", "0", _read_people, shared=False)


class Town(NamedTuple):
    test: Channel
    sick: int
    repeats: Fraction  # the chance that a second test copies the first
    counted: int  # the positive results that a town reports

    @property
    def diagnosis(self) -> Diagnosis:
        return Diagnosis(self.test, Fraction(self.sick, PEOPLE))

    @property
    def counts(self) -> Table:
        return Table(*(PEOPLE * share for share in self.diagnosis.table))

    @property
    def second_counts(self) -> Table:
        """Of the people whose first result was positive."""
        return Table(*(PEOPLE * share for share in self.diagnosis.retested(self.repeats)))

    @property
    def chance(self) -> Fraction:
        """That a positive person is sick. Both tests give false alarms, so someone is positive."""
        return self.counts.s_pos / self.counts.positive

    @property
    def second_chance(self) -> Fraction:
        return self.second_counts.s_pos / self.second_counts.positive

    @property
    def surplus(self) -> Fraction:
        return self.counts.positive - self.counted

    @property
    def really_sick(self) -> Fraction:
        """The number that gives the town's own count, where exactly one does."""
        t = self.test.inverse(Fraction(self.counted, PEOPLE))
        assert t is not None
        return t * PEOPLE


def _town(values: Values) -> Town:
    return Town(_TESTS[values[TEST]], values[SICK], values[REPEATS], values[COUNTED])


APPARATUS = Apparatus((SICK, REPEATS, TEST, COUNTED), _town)

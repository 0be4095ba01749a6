"""The mistakes that a student makes in more than one assignment, and who still needs each idea."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from app.engine.idea import Idea
from app.engine.mistake import mistake_name
from app.i18n import N_, _
from app.learn.board import mistakes as known

# The mistake that each idea corrects. Any other belongs to the idea of the question that it was on.
_IDEAS = {
    known.A_FOR_POSTERIOR.id: Idea.POSITIVE_RESULT,
    known.R_FOR_T.id: Idea.POSITIVE_SHARE,
    known.SOURCE_POSTERIOR.id: Idea.OLD_FORECAST,
    known.BLIND_HALF.id: Idea.BLIND_TEST,
    known.CLAMPED.id: Idea.IMPOSSIBLE_COUNT,
    known.SENSITIVITY_AS_INTERVAL.id: Idea.WEAK_TEST,
    known.FIT_AS_PROOF.id: Idea.FIT,
}
_IN_WORDS = {
    known.A_FOR_POSTERIOR.id: N_("Gave the sensitivity for the predictive value"),
    known.R_FOR_T.id: N_("Gave the positive share for the base rate"),
    known.SOURCE_POSTERIOR.id: N_("Copied the old forecast"),
    known.BLIND_HALF.id: N_("Answered one half for a blind test"),
    known.CLAMPED.id: N_("Rounded an impossible answer to none or all"),
    known.SENSITIVITY_AS_INTERVAL.id: N_("Read a “what if” as a confidence interval"),
    known.FIT_AS_PROOF.id: N_("Took a fit as proof"),
    known.T_FOR_POSTERIOR.id: N_("Gave the base rate for the predictive value"),
    known.R_FOR_POSTERIOR.id: N_("Gave the positive share for the predictive value"),
    known.DIFFERENCE.id: N_("Gave the difference of the two rates for the predictive value"),
    known.JOINT.id: N_("Counted the true positives out of all cases"),
    known.UNSCALED.id: N_("Only subtracted the false positive rate"),
    known.NO_FALSE_POSITIVES.id: N_("Left out the false positives"),
    known.SOURCE_FRACTION.id: N_("Kept the old base rate"),
    known.OTHER_STATE.id: N_("Gave the share of the other state"),
    known.ONE_WITNESS.id: N_("Gave one answer where many fit"),
    known.SWAPPED.id: N_("Mixed up many answers and none"),
    known.DELTA_R_FOR_DELTA_T.id: N_("Did not magnify the change in the observed share"),
    known.DELTA_R_MULTIPLIED.id: N_("Made the change in the observed share smaller"),
}


def words_by_name() -> dict[str, str]:
    return {mistake_name(id): words for id, words in _IN_WORDS.items()}


def in_words(mistake: str) -> str:
    if mistake in _IN_WORDS:
        return str(_IN_WORDS[mistake])
    return _("Made the mistake “%(name)s”", name=mistake_name(mistake))


Times = Mapping[str, float]  # by student, when they last answered in a certain way
Made = tuple[str, str, Times]  # an answer's mistakes, with spaces between their ids, and its idea
Tried = tuple[str, bool, Times]  # an idea, and whether every first try at it was right


class Repeated(NamedTuple):
    mistake: str
    idea: str  # it may be empty
    assignments: Sequence[str]  # ids, in the order of the schedule
    last_at: float
    is_overcome: bool  # whether they have since had the idea right in a whole assignment

    @property
    def urgency(self) -> tuple[object, ...]:
        is_main = self.mistake in _IDEAS
        return not self.is_overcome, len(self.assignments), is_main, self.last_at, self.mistake


class FirstTries:
    """How each idea went at the first try, in each assignment that asked about it."""

    def __init__(self, tried: Mapping[str, Iterable[Tried]]) -> None:
        self._counts: Counter[tuple[str, str, bool]] = Counter()
        self._latest: dict[str, dict[str, tuple[float, bool]]] = defaultdict(dict)
        for assignment, rows in tried.items():
            for idea, is_right, times in rows:
                self._counts[idea, assignment, is_right] += len(times)
                latest = self._latest[idea]
                for student, at in times.items():
                    if student not in latest or latest[student][0] < at:
                        latest[student] = at, is_right

    def share_right(self, idea: str, assignment: str) -> tuple[Fraction, int] | None:
        """Of the students who were asked there, and how many those are."""
        right, missed = (self._counts[idea, assignment, it] for it in (True, False))
        return (Fraction(right, right + missed), right + missed) if right + missed else None

    def was_asked(self, idea: str) -> bool:
        return bool(self._latest[idea])

    def who_needs(self, idea: str) -> set[str]:
        """Those who missed it in the last assignment in which they were asked about it."""
        return {student for student, (_at, is_right) in self._latest[idea].items() if not is_right}

    def is_right_since(self, student: str, idea: str, time: float) -> bool:
        at, is_right = self._latest[idea].get(student, (0, False))
        return is_right and at > time


def repeated_mistakes(
    made: Mapping[str, Iterable[Made]], first_tries: FirstTries
) -> dict[str, list[Repeated]]:
    """By student, the most urgent first. `made` is by assignment."""
    by_mistake = defaultdict(list)
    for assignment, rows in made.items():
        for ids, idea, times in rows:
            for id in ids.split():
                by_mistake[id].append((assignment, _IDEAS.get(id, idea), times))
    found = defaultdict(list)
    for id, groups in by_mistake.items():
        where: dict[str, dict[str, None]] = defaultdict(dict)
        last: dict[str, tuple[float, str]] = {}
        for assignment, idea, times in groups:
            for student, at in times.items():
                where[student][assignment] = None
                if student not in last or last[student][0] < at:
                    last[student] = at, idea
        for student, (at, idea) in last.items():
            if len(where[student]) > 1:
                is_overcome = first_tries.is_right_since(student, idea, at)
                found[student].append(Repeated(id, idea, [*where[student]], at, is_overcome))
    return {id: sorted(it, key=lambda each: each.urgency, reverse=True) for id, it in found.items()}

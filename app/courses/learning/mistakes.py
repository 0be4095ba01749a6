"""The mistakes that a student makes in more than one assignment, and who still needs each idea."""

from collections import defaultdict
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
    known.DELTA_R_FOR_DELTA_T.id: N_("Did not magnify the change in the count"),
    known.DELTA_R_MULTIPLIED.id: N_("Made the change in the count smaller"),
}


def in_words(mistake: str) -> str:
    if mistake in _IN_WORDS:
        return _(_IN_WORDS[mistake])
    return _("Made the mistake “%(name)s”", name=mistake_name(mistake))


# Both are plain tuples, because a large course has 100,000 of each.
# A student, their mistakes' ids, the question's idea, and the time of the last such answer.
Made = tuple[str, str, str, float]
# A student, an idea, their first tries at it, how many were right, and the time of the last.
Tried = tuple[str, str, int, int, float]


class Repeated(NamedTuple):
    mistake: str
    idea: str  # it may be empty
    assignments: Sequence[str]  # ids, in the order of the schedule
    last_at: float
    is_overcome: bool = False  # whether they have since had the idea right in a whole assignment

    @property
    def urgency(self) -> tuple[object, ...]:
        is_main = self.mistake in _IDEAS
        return not self.is_overcome, len(self.assignments), is_main, self.last_at, self.mistake


def repeated_mistakes(made: Mapping[str, Iterable[Made]]) -> dict[str, list[Repeated]]:
    """By student. `made` is by assignment."""
    where: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    last: dict[tuple[str, str], tuple[float, str]] = {}
    for assignment, rows in made.items():
        for student, ids, idea, at in rows:
            for id in ids.split():
                where[key := (student, id)][assignment] = None
                last[key] = max(last.get(key, (at, idea)), (at, idea))
    found = defaultdict(list)
    for (student, id), assignments in where.items():
        if len(assignments) > 1:
            at, idea = last[student, id]
            found[student].append(Repeated(id, _IDEAS.get(id, idea), list(assignments), at))
    return found


class FirstTries:
    """How each idea went at the first try, in each assignment that asked about it."""

    def __init__(self, tried: Mapping[str, Iterable[Tried]]) -> None:
        self._counts: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])
        self._latest: dict[str, dict[str, tuple[float, bool]]] = defaultdict(dict)
        for assignment, rows in tried.items():
            for student, idea, tries, right, at in rows:
                counts, latest = self._counts[idea, assignment], self._latest[idea]
                counts[0] += 1
                counts[1] += right == tries
                if student not in latest or latest[student][0] < at:
                    latest[student] = at, right == tries

    def share_right(self, idea: str, assignment: str) -> tuple[Fraction, int] | None:
        """Of the students who were asked there, and how many those are."""
        asked, right = self._counts.get((idea, assignment), (0, 0))
        return (Fraction(right, asked), asked) if asked else None

    def who_needs(self, idea: str) -> set[str]:
        """Those who missed it in the last assignment in which they were asked about it."""
        return {student for student, (_at, is_right) in self._latest[idea].items() if not is_right}

    def ranked(self, student: str, repeated: Iterable[Repeated]) -> list[Repeated]:
        def is_overcome(each: Repeated) -> bool:
            at, is_right = self._latest[each.idea].get(student, (0, False))
            return is_right and at > each.last_at

        marked = (each._replace(is_overcome=is_overcome(each)) for each in repeated)
        return sorted(marked, key=lambda each: each.urgency, reverse=True)

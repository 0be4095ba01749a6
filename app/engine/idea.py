"""The ideas that a course teaches. A question names its idea, and the record keeps that."""

from enum import StrEnum

from app.i18n import N_


class Idea(StrEnum):
    """The values are stored."""

    POSITIVE_RESULT = "positive-result"
    POSITIVE_SHARE = "positive-share"
    OLD_FORECAST = "old-forecast"
    BLIND_TEST = "blind-test"
    IMPOSSIBLE_COUNT = "impossible-count"
    WEAK_TEST = "weak-test"
    FIT = "fit"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Idea.POSITIVE_RESULT: N_("A positive result depends on the base rate"),
    Idea.POSITIVE_SHARE: N_("The positive share is not the base rate"),
    Idea.OLD_FORECAST: N_("An old forecast does not carry over"),
    Idea.BLIND_TEST: N_("A blind test allows many answers"),
    Idea.IMPOSSIBLE_COUNT: N_("An impossible count has no answer"),
    Idea.WEAK_TEST: N_("A weak test magnifies an error"),
    Idea.FIT: N_("A fit does not prove that the test is unchanged"),
}

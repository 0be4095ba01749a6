"""The pages on which students write, and the marks that staff give to what they wrote."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from app.classes.codes import fingerprint
from app.engine.activity import AnyActivity
from app.workshop.authored.question import ANSWER, QuestionPage
from app.workshop.guide.conclusion import CONCLUSION_PARTS, Conclusion

# The keys are stored.
MARKS = {"good": "Good", "partly": "Partly right", "not-yet": "Not yet"}


class Mark(NamedTuple):
    value: str
    text_id: str  # of the text that the marker saw, which the student may change later


NO_MARK = Mark("", "")


def written_parts(activity: AnyActivity) -> Mapping[str, str]:
    """The question of each field that a person must read, by its name. Most pages have none."""
    if isinstance(activity, Conclusion):
        return {part.field.name: part.question for part in CONCLUSION_PARTS}
    is_written = isinstance(activity, QuestionPage) and activity.question is None
    return {ANSWER: "Answer"} if is_written else {}


def text_id(parts: Iterable[str]) -> str:
    return fingerprint(repr(list(parts)))

"""The pages on which students write, and the marks that staff give to what they wrote."""

from typing import NamedTuple

from app.digests import fingerprint
from app.i18n import _
from app.parsing.characters import printable
from app.parsing.numerals import Unreadable
from app.parsing.words import too_long

MAX_COMMENT = 1000


class Mark(NamedTuple):
    value: str  # the id of a level of the rubric, or empty if there is only a comment
    text_id: str  # of the text that the marker saw, which the student may change later
    written_at: float = 0  # when the student had last changed that text
    comment: str = ""


NO_MARK = Mark("", "")


class Writing(NamedTuple):
    """What one student has written on one page."""

    parts: dict[str, str]  # by question
    written_at: float
    has_late_changes: bool = False  # which are left out of `parts`, because they earn nothing
    # A short text can be given in two places. Whichever counts, the marker reads both.
    voted: str = ""
    on_page: str = ""

    @property
    def text_id(self) -> str:
        return fingerprint(repr(list(self.parts.values())))

    @property
    def to_read(self) -> dict[str, str]:
        """The text that counts, and then the student's other one."""
        vote, page, counted = self.voted, self.on_page, "".join(self.parts.values()).strip()
        if not vote or not page or vote == page:
            return self.parts
        if counted == page:
            return {
                _("Their latest answer, on the page"): page,
                _("Earlier, in a vote in class"): vote,
            }
        return {_("Their latest answer, a vote in class"): counted, _("Earlier, on the page"): page}


def read_comment(text: str) -> str:
    """A marker's words to a student. They may have several lines."""
    comment = printable(text.replace("\r\n", "\n")).strip()
    if len(comment) > MAX_COMMENT:
        raise Unreadable(too_long(comment, MAX_COMMENT))
    return comment

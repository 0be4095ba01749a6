"""What an instructor's pacing allows on one page. It refuses work only while `over` says why."""

from typing import NamedTuple

from app.engine.edit import Refused
from app.engine.field import HINT, Field
from app.i18n import _, sentences


class Pacing(NamedTuple):
    closed: str = ""  # why the student is not meant to work on the page now, if they are not
    solutions_allowed: bool = True
    hidden: str = ""  # why the page cannot be seen now, although it is not closed
    hides_verdicts: bool = False
    over: str = ""  # why no edits are taken, as when a check has closed
    keeps_answers_secret: bool = False  # while anyone can still answer the check

    def require_may_open(self, field: Field) -> None:
        """Help that cannot be shown is refused, so that it is not recorded as seen."""
        if (why := self.closed or self.hidden) and (field.spoiler or field is HINT):
            raise Refused(sentences(why, _("Hints and solutions cannot be opened for now.")))
        if field.spoiler and not self.solutions_allowed:
            raise Refused(_("Your instructor is withholding solutions for now."))


SELF_PACED = Pacing()

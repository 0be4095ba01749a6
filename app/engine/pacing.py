"""What an instructor's pacing allows on one page. It never stops work from being kept."""

from typing import NamedTuple

from app.engine.errors import Refused
from app.engine.field import HINT, Field


class Pacing(NamedTuple):
    closed: str = ""  # why work on the page is not judged now, if it is not
    solutions_allowed: bool = True
    hidden: str = ""  # why the page cannot be seen now, although its work is judged

    def require_may_open(self, field: Field) -> None:
        """Help that cannot be shown is refused, so that it is not recorded as seen."""
        if (why := self.closed or self.hidden) and (field.spoiler or field is HINT):
            raise Refused(f"{why} Hints and solutions cannot be opened for now.")
        if field.spoiler and not self.solutions_allowed:
            raise Refused("Your instructor is withholding solutions for now.")


SELF_PACED = Pacing()

"""One student's page, as their instructor watches it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, cast

from app.courses.assignment import Member
from app.courses.live.tallies import prompt_of
from app.courses.reports.progress import mistakes_label, question_label
from app.engine.record import HINT_EVENT, Entry
from app.i18n import _
from app.learn.teachable import AnyTeachable, RoomQuestion
from app.web.activity.sheet import AnySheet
from app.web.navigation import PageLink


class LogLine(NamedTuple):
    """An attempt or a vote, or else a hint or a reveal, which has only a label."""

    label: str
    typed: str = ""
    verdict: str = ""
    mistakes: str = ""


def _log_line(entry: Entry, asked: RoomQuestion | None) -> LogLine:
    if entry.is_answer:
        label = question_label(prompt_of(entry.question, asked, differs=True), entry.other_problem)
        typed = asked.wording(entry.typed) if asked else entry.typed
        return LogLine(label, typed, entry.verdict, mistakes_label(entry))
    if entry.verdict == HINT_EVENT:
        return LogLine(_("hint %(number)s", number=entry.answer))
    return LogLine(_("solution revealed"))


@dataclass(frozen=True)
class StudentView:
    template: ClassVar[str] = "courses/live/_student.html"

    student: Member
    sheet: AnySheet
    links: Sequence[PageLink]
    entries: Sequence[Entry]

    @property
    def log(self) -> list[LogLine]:
        asked = cast(AnyTeachable, self.sheet.activity).room_questions
        return [_log_line(entry, asked.get(entry.question)) for entry in self.entries]

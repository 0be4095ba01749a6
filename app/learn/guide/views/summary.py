"""The sheet that gathers a student's work on every page of a sequence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.engine.pacing import Pacing
from app.engine.record import Entry, Record
from app.engine.workspace import Workspace
from app.i18n import Np_, _, pgettext
from app.learn.summary import Line, PageWork
from app.learn.teachable import AnyTeachable
from app.web.activity.sheet import Sheet, SheetContext

_DONE = Np_("a page's status", "done")


class Section(NamedTuple):
    """One page's work."""

    name: str
    title: str
    status: str
    problem: str
    lines: Sequence[Line]
    takeaway: str


def _status(record: Record, pacing: Pacing) -> str:
    if pacing.hides_verdicts:
        return pgettext("a page's status", "saved")
    if record.revealed:
        return pgettext("a page's status", "solution revealed")
    return _DONE if record.credited else pgettext("a page's status", "in progress")


class SummarySheet(Sheet[None]):
    whole_template = "learn/guide/summary.html"
    is_alike_for_all = False
    reset_label = ""

    def __init__(
        self,
        context: SheetContext,
        work: Mapping[str, tuple[AnyTeachable, Workspace]],  # by the page's name
        entries: Sequence[Entry],
        votes: Mapping[str, str],  # by page
    ) -> None:
        super().__init__(context)
        self.sections: list[Section] = []
        self.not_started: list[str] = []
        for name, (page, each) in work.items():
            asked = page.room_questions.values() if page.id in votes else ()
            # A vote has no verdict, because the answer may not have been revealed.
            votes_cast = [Line(_("Your last vote"), it.wording(votes[page.id])) for it in asked]
            if each.revision:
                self.sections.append(
                    self._section(name, page, PageWork(each, entries, context.pacing), votes_cast)
                )
            elif votes_cast:
                self.sections.append(Section(name, page.title, _DONE, "", votes_cast, ""))
            else:
                self.not_started.append(name)

    def _section(
        self, name: str, activity: AnyTeachable, shown: PageWork, votes: Sequence[Line]
    ) -> Section:
        pacing = self.context.pacing
        earned = shown.record.credited or (shown.record.revealed and pacing.solutions_allowed)
        return Section(
            name,
            activity.title,
            _DONE if votes else _status(shown.record, pacing),
            activity.set_problem.text if activity.set_problem else "",
            [*activity.summary(shown), *votes],
            activity.takeaway if earned else "",
        )

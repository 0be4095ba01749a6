"""Make one workspace for each page out of those of two students who are being merged."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Row, select

from app.courses.grading.queries.writings import Draft, drafts_of
from app.courses.roster.merging import Merge, Text
from app.db.schema import events, workspaces
from app.engine.grading import Verdict
from app.engine.record import HINT_EVENT, Record
from app.engine.workspace import Workspace
from app.learn.practice.rules import page_of
from app.web.activity.rows import row_from

Copies = Sequence[Row[Any]]  # one or two workspaces of one activity


def merge_workspaces(connection: Connection, merge: Merge) -> None:
    """The events must have been moved already."""
    kept, duplicate = (each.student.id for each in merge.both)
    by_activity = defaultdict(list)
    for learner in (kept, duplicate):
        for row in connection.execute(select(workspaces).filter_by(learner=learner)):
            by_activity[row.activity].append(row)
    for activity, copies in by_activity.items():
        key = {"learner": kept, "activity": activity}
        values = _shown_work(merge, activity, copies) | key
        kind = merge.assignment.plan.page(page_of(activity)).kind
        values["state"] = {
            **values["state"],
            **kind.kept_in_merge(values["state"], copies[-1].state),
        }
        record = _merged_record(connection, copies, key)
        values |= vars(record) | {"tasks_done": " ".join(sorted(record.tasks_done))}
        values["revision"] = max(each.revision for each in copies) + 1
        values["journal"] = values["journal"] | _merged_journal(copies, values)
        connection.execute(workspaces.delete().filter_by(**key))
        connection.execute(workspaces.insert(), values)


def _shown_work(merge: Merge, activity: str, copies: Copies) -> dict[str, Any]:
    """It is the copy with the text that stays, or else the one on which more has been done."""
    assignment, kept, text = merge.assignment, merge.kept.student.id, merge.text(activity)
    usable = copies
    if text:
        usable = [each for each in copies if each.learner == text.student.id]
    elif page_of(activity) == activity and assignment.plan.page(activity).kind.differs_by_student:
        # The duplicate's credit moves, but their answers would be wrong for the other's numbers.
        usable = [each for each in copies if each.learner == kept]
    if not usable:
        blank = row_from(Workspace.opening(assignment.activity(activity, kept)))
        return copies[0]._asdict() | blank | {"answered": None, "drafts": None}
    shown = max(usable, key=lambda each: len(each.tasks_done.split()))
    return shown._asdict() | (_filled_in(merge, text, shown, copies) if text else {})


def _filled_in(merge: Merge, text: Text, shown: Row[Any], copies: Copies) -> dict[str, Any]:
    """At each time, the parts that only the other copy had by then are added to the shown one."""
    names = merge.assignment.plan.page(shown.activity).written_parts
    if not text.takes_parts or len(names) == 1:
        return {}
    histories = [drafts_of(each) for each in sorted(copies, key=lambda it: it is not shown)]

    def text_at(time: float) -> dict[str, str]:
        latest = [next((it for at, it in reversed(each) if at <= time), {}) for each in histories]
        return {
            name: next((it[name] for it in latest if it.get(name, "").strip()), "")
            for name in names
        }

    def lateness(draft: Draft) -> list[int]:
        days_late = merge.assignment.policy.days_late
        return [days_late(draft[0], each) for each in (None, merge.extension)]

    versions = [(at, text_at(at)) for at in sorted({at for it in histories for at, _ in it})]
    # A text has the time when it first read that way, and each day keeps only its last text.
    changes = [next(same) for _, same in groupby(versions, key=lambda it: it[1])]
    *drafts, (answered, parts) = [list(day)[-1] for _, day in groupby(changes, key=lateness)]
    return {"state": shown.state | parts, "answered": answered, "drafts": drafts or None}


def _merged_journal(copies: Copies, merged: Mapping[str, Any]) -> dict[str, Any]:
    """An open page meets a conflict only on a field whose text the merge has replaced."""
    # Two copies count their revisions apart, so neither's can be compared with what a page saw.
    writers = dict(copies[0].journal["writers"]) if len(copies) == 1 else {}
    for name, text in merged["state"].items():
        holders = [each for each in copies if each.state.get(name) == text]
        tabs = (it.journal["writers"][name][1] for it in holders if name in it.journal["writers"])
        if len(holders) < len(copies):
            writers[name] = (merged["revision"], next(tabs, ""))
    is_unchanged = [each.state for each in copies] == [merged["state"]]
    return {
        # Undo must not put one copy's old text in place of the other's.
        "history": merged["journal"]["history"] if is_unchanged else [],
        "writers": writers,
        "tabs": {tab: number for it in copies for tab, number in it.journal["tabs"].items()},
        "refusals": [each for it in copies for each in it.journal["refusals"]],
        "link": None,
    }


def _merged_record(connection: Connection, copies: Copies, key: dict[str, str]) -> Record:
    counted = select(events.c.verdict).filter_by(**key, other_problem=False)
    verdicts = connection.scalars(counted).all()
    return Record(
        credited=any(each.credited for each in copies),
        revealed=any(each.revealed for each in copies),
        hints=verdicts.count(HINT_EVENT),
        attempts=verdicts.count(Verdict.CORRECT) + verdicts.count(Verdict.WRONG),
        wrong=verdicts.count(Verdict.WRONG),
        tasks_done=frozenset(id for each in copies for id in each.tasks_done.split()),
    )

"""What an assignment adds to the saving of its members' work."""

import time
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam

from app.courses.assignment import Participation, member_id
from app.courses.grading.queries import summaries, writings
from app.courses.grading.queries.scores import BEAR_ON_TASKS
from app.courses.queries import members
from app.courses.reports import queries as results
from app.courses.reports.progress import STUCK_AFTER_SECONDS
from app.db import schema
from app.db.database import Database, Unavailable
from app.engine.activity import AnyActivity
from app.learn.practice.rules import PRACTICE
from app.web.activity.queries import Learner, Pending, Saving

_THIS_MEMBER = schema.members.c.id == bindparam("member_id")
_WORKED_IN_PAUSE = schema.members.update().where(_THIS_MEMBER).values(worked_in_pause=True)
# Seconds. It is less than a dashboard waits, because a poll and an edit may cross.
_MAY_SEEM_IDLE_AFTER = STUCK_AFTER_SECONDS / 2


class ClassLearner(Learner):
    assignment_id: str

    @classmethod
    def of(cls, participation: Participation) -> "ClassLearner":
        assignment, member = participation
        merged = (member_id(id, assignment.id) for id in member.merged_ids.split())
        return cls(member.id, assignment.id, tuple(merged))

    def is_private(self, pending: Pending) -> bool:
        """Most edits only move a marker or a handle, and need not wait for the course's lock.

        A removal or a merge deletes or changes the row, so the check of its revision is enough.
        """
        in_pause = pending.pacing.hides_verdicts
        return super().is_private(pending) and not in_pause and not _is_news(pending)

    def saving(self, connection: Connection, first_try: Pending) -> Saving:
        participation = members.lock_participation(connection, self.assignment_id, self.id)
        pacing = participation.pacing(first_try.workspace.activity.id)
        return _ClassSaving(connection, self, pacing, participation)


def _is_news(pending: Pending) -> bool:
    """Whether a dashboard may show it."""
    was_idle = time.time() - pending.workspace.updated > _MAY_SEEM_IDLE_AFTER
    return pending.changes_the_record or pending.has_new_answer or was_idle


def _may_score(pending: Pending) -> bool:
    """Outside practice, an attempt counts only through the task that it finishes."""
    is_practice = pending.workspace.activity.page_id == PRACTICE
    return any(is_practice or it.event.verdict in BEAR_ON_TASKS for it in pending.applied.events)


@dataclass
class _ClassSaving(Saving):
    participation: Participation
    in_score: bool = False

    def after_commit(self, db: Database) -> None:
        """The gradebook then finds the score ready, and so does the student's own page."""
        if self.in_score:
            with suppress(Unavailable):
                summaries.of_member(db, self.participation)

    def time_of_answer(self, activity: AnyActivity) -> float:
        return results.time_of_new_answer(self.connection, self.participation, activity.id)

    def write(self, pending: Pending) -> None:
        connection, (assignment, member) = self.connection, self.participation
        if assignment.policy.is_on and pending.has_new_answer:
            writings.keep_draft(connection, self.participation, pending.workspace.activity.page_id)
        super().write(pending)
        # The member's row is locked after the workspace's, or else two tabs could deadlock.
        if _is_news(pending):
            page = assignment.plan.by_id.get(pending.workspace.activity.page_id)
            has_written = pending.has_new_answer and page and page.written_parts
            self.in_score = assignment.policy.is_on and bool(has_written or _may_score(pending))
            members.note_change(connection, member.id, in_score=self.in_score, is_work=True)
        if self.participation.is_paused and not member.worked_in_pause:
            connection.execute(_WORKED_IN_PAUSE, {"member_id": member.id})

"""Change a class's plan, without ever changing the meaning of work that has been done."""

from collections.abc import Callable

from sqlalchemy import Connection, exists, select

from app.courses.assignment import Assignment
from app.courses.lti.queries import score_queue
from app.courses.plans.kinds.question.rules import ANSWER
from app.courses.plans.page import Page
from app.courses.plans.plan import Plan
from app.courses.queries import assignments
from app.courses.reports.queries import by_students
from app.db.database import Database
from app.db.schema import ballots, events, workspaces
from app.engine.edit import Refused
from app.i18n import N_, _

_PAGE_COLUMNS = {
    workspaces: workspaces.c.activity,
    events: events.c.activity,
    ballots: ballots.c.page,
}


def change(db: Database, assignment_id: str, change: Callable[[Plan], Plan]) -> Assignment:
    with db.write() as connection:
        before = assignments.lock(connection, assignment_id)
        return _save(connection, before, change(before.plan))


def rewrite(
    db: Database, assignment_id: str, id: str, change: Callable[[Plan, bool], Plan]
) -> Plan:
    """`change` is also told whether students have answered that page, or are being asked to."""
    with db.write() as connection:
        before = assignments.lock(connection, assignment_id)
        is_in_use = _is_asked(before, id) or _has_work(connection, before, id)
        return _save(connection, before, change(before.plan, is_in_use)).plan


def _save(connection: Connection, before: Assignment, plan: Plan) -> Assignment:
    after = before.with_plan(plan)
    for page in before.plan.pages_ever:
        now = plan.by_id.get(page.id)
        if now is None or not now.is_rewording_of(page):
            _start_over(connection, after, page, is_deleted=now is None)
        elif now.kind.tested_idea != page.kind.tested_idea:
            answers = events.update().filter_by(
                assignment_id=after.id, activity=page.id, question=ANSWER
            )
            connection.execute(answers.values(idea=now.kind.tested_idea))
    assignments.save(connection, after)
    score_queue.assignment_changed(connection, after.id)
    return after


def _is_asked(assignment: Assignment, page: str) -> bool:
    return bool(assignment.stage) and assignment.showing == page


def _start_over(
    connection: Connection, assignment: Assignment, page: Page, is_deleted: bool
) -> None:
    """The instructor's own trials of the page are discarded. Students' work never is."""
    if _has_work(connection, assignment, page.id):
        if is_deleted:
            message = N_("Students have worked on %(page)s, so it cannot be deleted.")
        else:
            message = N_("Students have worked on %(page)s, so only its wording can change.")
        raise Refused(_(message, page=page.name))
    if _is_asked(assignment, page.id):
        raise Refused(
            _("The room is answering %(page)s, so only its wording can change.", page=page.name)
        )
    for table, column in _PAGE_COLUMNS.items():
        connection.execute(
            table.delete().where(table.c.assignment_id == assignment.id, column == page.id)
        )


def has_work(db: Database, assignment: Assignment, page: str) -> bool:
    with db.read() as connection:
        return _has_work(connection, assignment, page)


def _has_work(connection: Connection, assignment: Assignment, page: str) -> bool:
    return any(
        connection.scalar(select(exists().where(by_students(table, assignment), column == page)))
        for table, column in _PAGE_COLUMNS.items()
    )

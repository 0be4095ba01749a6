"""Merge two students who are one person, so that the work of both counts for the one who stays."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, Table, select

from app.classes.classroom import Classroom, Member
from app.classes.homework.scored_pages import EarnedBy, suggested_points
from app.classes.homework.scoring import StudentRecord, score
from app.classes.plans.pages import page_of
from app.classes.plans.plan import Plan
from app.classes.writing import NO_MARK, written_parts
from app.engine.errors import Refused
from app.engine.grading import Verdict
from app.engine.record import HINT_EVENT, Record
from app.engine.workspace import Workspace
from app.store import classes, members, places, score_queue, scores, writings
from app.store.database import Database
from app.store.schema import (
    ballots,
    events,
    extra_codes,
    lti_students,
    marks,
    overrides,
    respondents,
    workspaces,
)
from app.store.schema import members as member_rows
from app.store.workspace_rows import row_from

Records = dict[str, StudentRecord]  # by student


def merge(db: Database, class_id: str, duplicate_id: str, kept_id: str) -> None:
    with db.write() as connection:
        classroom = _with_every_page(classes.lock(connection, class_id))
        _, duplicate = members.lock_enrollment(connection, class_id, duplicate_id)
        _, kept = members.lock_enrollment(connection, class_id, kept_id)
        kept = _move_identity(connection, class_id, duplicate, kept)
        duplicate = duplicate._replace(extension=kept.extension)
        before = scores.read_records(connection, classroom, [duplicate, kept])
        _move_events(connection, duplicate.id, kept.id)
        for row in connection.execute(select(workspaces).filter_by(learner=duplicate.id)).all():
            _move_workspace(connection, classroom, row, kept.id, before)
        _drop_worse_marks(connection, classroom, before[kept.id], before[duplicate.id])
        for table in (ballots, respondents, marks, overrides):
            _move_unless_present(connection, table, class_id, duplicate.id, kept.id)
        members.delete(connection, class_id, duplicate.id)
        _keep_points(connection, classroom, kept, before)
        members.note_change(connection, kept.id)
        score_queue.student_changed(connection, kept.id)


def _with_every_page(classroom: Classroom) -> Classroom:
    """A page that is dropped, or has no points, may count later."""
    plan = Plan(tuple(replace(page, dropped=False) for page in classroom.plan.pages_ever))
    assignment = replace(classroom.assignment, points=suggested_points(plan))
    return replace(classroom, plan=plan, assignment=assignment)


def _keep_points(
    connection: Connection, classroom: Classroom, kept: Member, before: Records
) -> None:
    """One student's slip or solution can spoil the other's success, once the records are one."""

    def shares(record: StudentRecord) -> dict[str, Fraction]:
        found = score(classroom.plan, classroom.assignment, record)
        return {
            each.page.id: each.share for each in found.pages if each.earned_by is not EarnedBy.MARK
        }

    now = scores.read_records(connection, classroom, [kept])[kept.id]
    earlier = [shares(each) for each in before.values()]
    best = {page: max(each[page] for each in earlier) for page in earlier[0]}
    lost = {page: best[page] for page, share in shares(now).items() if share < best[page]}
    stored = {page: str(share) for page, share in (now.kept_shares | lost).items()}
    connection.execute(
        member_rows.update().filter_by(id=kept.id).values(kept_shares=stored or None)
    )


def _move_identity(
    connection: Connection, class_id: str, duplicate: Member, kept: Member
) -> Member:
    """Every device and every launch of the duplicate then opens the student who stays."""
    both = lti_students.c.learner.in_((duplicate.id, kept.id))
    accounts = select(lti_students.c.issuer, lti_students.c.user_id).where(both).distinct()
    if len(connection.execute(accounts).all()) > 1:
        raise Refused("These two came from different accounts of your course, so they stay apart.")
    if place := places.held_by(connection, duplicate.id):
        if places.held_by(connection, kept.id):
            raise Refused("Each of these two has a place on the list. Release the wrong one first.")
        places.set_holder(connection, class_id, place.id, kept.id)
    for table in (lti_students, extra_codes):
        connection.execute(table.update().filter_by(learner=duplicate.id).values(learner=kept.id))
    if resume_hash := members.resume_hash(connection, duplicate.id):
        members.add_extra_code(connection, class_id, kept.id, resume_hash)
    extension = max(duplicate.extension or 0, kept.extension or 0) or None
    connection.execute(member_rows.update().filter_by(id=kept.id).values(extension=extension))
    return kept._replace(extension=extension)


def _move_events(connection: Connection, duplicate: str, kept: str) -> None:
    """The two records become one, in the order of time. Of two equal events the earlier stays."""
    both = events.c.learner.in_((duplicate, kept))
    answers: dict[tuple[str, ...], set[str]] = {}
    repeats, later = [], []
    for row in connection.execute(select(events).where(both).order_by(events.c.at, events.c.id)):
        earlier = answers.setdefault((row.activity, row.problem, row.question), set())
        if row.answer in earlier:
            repeats.append(row.id)
        elif earlier and row.first:
            later.append(row.id)
        earlier.add(row.answer)
    connection.execute(events.delete().where(events.c.id.in_(repeats)))
    connection.execute(events.update().where(events.c.id.in_(later)).values(first=False))
    connection.execute(events.update().filter_by(learner=duplicate).values(learner=kept))


def _move_workspace(
    connection: Connection, classroom: Classroom, row: Row[Any], kept: str, before: Records
) -> None:
    key = {"learner": kept, "activity": row.activity}
    own = connection.execute(select(workspaces).filter_by(**key)).first()
    both = [each for each in (own, row) if each]
    shown = max(both, key=lambda each: _worth(classroom, each, before[each.learner]))
    values = shown._asdict()
    if shown is row and _has_other_numbers(classroom, row):
        blank = Workspace(classroom.activity(row.activity, kept).snapshot())
        values = own._asdict() if own else values | row_from(blank)
    if other := next((each for each in both if each is not shown), None):
        values |= _filled_in(classroom, shown, other)
    if shown is row and row.activity in before[row.learner].marks:
        connection.execute(marks.delete().filter_by(learner=kept, page=row.activity))
    record = _merged_record(connection, both, key)
    values |= key | vars(record) | {"tasks_done": " ".join(sorted(record.tasks_done))}
    values["revision"] = max(each.revision for each in both) + 1
    connection.execute(workspaces.delete().filter_by(**key))
    connection.execute(workspaces.insert(), values)


def _filled_in(classroom: Classroom, shown: Row[Any], other: Row[Any]) -> dict[str, object]:
    """At each time, the parts that only the other copy had by then are added to the shown one."""
    if not (names := written_parts(classroom.activity(shown.activity))):
        return {}
    copies = [writings.drafts_of(each) for each in (shown, other)]

    def text_at(time: float) -> dict[str, str]:
        latest = [next((it for at, it in reversed(copy) if at <= time), {}) for copy in copies]
        return {
            name: next((it[name] for it in latest if it.get(name, "").strip()), "")
            for name in names
        }

    *drafts, (answered, text) = [
        (at, text_at(at)) for at in sorted({at for it in copies for at, _ in it})
    ]
    return {"state": shown.state | text, "answered": answered, "drafts": drafts}


def _worth(
    classroom: Classroom, row: Row[Any], record: StudentRecord
) -> tuple[Fraction | int, ...]:
    """Of two copies of a page, the one stays that earns more, can earn more, or has more on it."""
    page, assignment, extension = row.activity, classroom.assignment, record.student.extension
    writing = record.writings.get(page)
    return (
        assignment.share_of_mark(page, record.marks.get(page, NO_MARK), extension),
        assignment.percent_at(writing.written_at, extension) if writing else -1,
        sum(map(len, writing.parts.values())) if writing else 0,
        len(row.tasks_done.split()),
    )


def _drop_worse_marks(
    connection: Connection, classroom: Classroom, kept: StudentRecord, duplicate: StudentRecord
) -> None:
    share_of = partial(classroom.assignment.share_of_mark, extension=kept.student.extension)
    for page, mark in duplicate.marks.items():
        if share_of(page, mark) > share_of(page, kept.marks.get(page, NO_MARK)):
            connection.execute(marks.delete().filter_by(learner=kept.student.id, page=page))


def _has_other_numbers(classroom: Classroom, row: Row[Any]) -> bool:
    """The credit for such a page moves, but its answers would be wrong for the other student."""
    is_page = page_of(row.activity) == row.activity
    return is_page and classroom.plan.page(row.activity).differs_by_student


def _merged_record(connection: Connection, both: list[Row[Any]], key: dict[str, str]) -> Record:
    counted = select(events.c.verdict).filter_by(**key, other_problem=False)
    verdicts = connection.scalars(counted).all()
    return Record(
        credited=any(each.credited for each in both),
        revealed=any(each.revealed for each in both),
        hints=verdicts.count(HINT_EVENT),
        attempts=verdicts.count(Verdict.CORRECT) + verdicts.count(Verdict.WRONG),
        wrong=verdicts.count(Verdict.WRONG),
        tasks_done=frozenset(id for each in both for id in each.tasks_done.split()),
    )


def _move_unless_present(
    connection: Connection, table: Table, class_id: str, duplicate: str, kept: str
) -> None:
    """Where both students have a row, that of the student who stays is kept."""
    own = select(table).filter_by(class_id=class_id, learner=duplicate)
    for row in connection.execute(own).mappings().all():
        key = {column.name: row[column.name] for column in table.primary_key}
        if not connection.execute(select(table).filter_by(**key | {"learner": kept})).first():
            connection.execute(table.update().filter_by(**key).values(learner=kept))

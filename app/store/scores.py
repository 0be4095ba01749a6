"""Read the records from which scores are worked out."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from sqlalchemy import ColumnElement, Table, select

from app.classes.classroom import Classroom, Member
from app.classes.homework.scored_pages import EarnedBy, scored_pages
from app.classes.homework.scoring import Override, Score, StudentRecord, score
from app.classes.plans.pages import PRACTICE
from app.classes.writing import Mark
from app.engine.record import DONE_EVENT, HINT_EVENT, REVEAL_EVENT, Entry
from app.store import results
from app.store.database import Database
from app.store.marks import MARK_COLUMNS
from app.store.practice import IS_PRACTICE_RESULT
from app.store.schema import ballots, events, marks, overrides, workspaces

_BEARS_ON_TASKS = events.c.verdict.in_((DONE_EVENT, HINT_EVENT, REVEAL_EVENT))


def of_student(db: Database, classroom: Classroom, student: Member) -> Score:
    return of_students(db, classroom, [student])[student.id]


def of_students(db: Database, classroom: Classroom, students: Sequence[Member]) -> dict[str, Score]:
    return {
        id: score(classroom.plan, classroom.assignment, record)
        for id, record in records(db, classroom, students).items()
    }


def records(
    db: Database, classroom: Classroom, students: Sequence[Member]
) -> dict[str, StudentRecord]:
    found = {student.id: StudentRecord(student) for student in students}
    pages = list(classroom.assignment.points)

    def rows(table: Table, names: Sequence[str], *conditions: ColumnElement[bool]) -> list[Any]:
        query = select(*(table.c[name] for name in names)).where(*conditions)
        # For one student, the index that starts with the learner is much the quicker.
        if len(students) == 1 and table in (events, workspaces):
            query = query.where(table.c.learner == students[0].id)
        else:
            query = query.where(table.c.class_id == classroom.id, table.c.learner.in_(found))
        return list(connection.execute(query.order_by(events.c.id) if table is events else query))

    with db.read() as connection:
        # Tasks are read before their events, so that no task seems to have been done at no time.
        on_pages = workspaces.c.activity.in_(pages)
        for row in rows(workspaces, ("learner", "activity", "tasks_done", "credited"), on_pages):
            found[row.learner].tasks_done[row.activity] = row.tasks_done.split()
            if row.credited:
                found[row.learner].credited.add(row.activity)
        for row in rows(events, Entry._fields, events.c.activity.in_(pages), _BEARS_ON_TASKS):
            found[row.learner].entries.setdefault(row.activity, []).append(Entry._make(row))
        for row in rows(events, Entry._fields, IS_PRACTICE_RESULT) if PRACTICE in pages else ():
            found[row.learner].practice.append(Entry._make(row))
        on_questions = ballots.c.page.in_(classroom.plan.own_questions)
        for learner, page, at in rows(ballots, ("learner", "page", "at"), on_questions):
            votes = found[learner].first_votes
            votes[page] = min(at, votes.get(page, at))
        for learner, page, *mark in rows(marks, ("learner", "page", *MARK_COLUMNS)):
            found[learner].marks[page] = Mark(*mark)
        for learner, points, note in rows(overrides, ("learner", "points", "note")):
            exact = {page: Fraction(text) for page, text in points.items()}
            found[learner].override = Override(exact, note)
    _add_writings(db, classroom, found)
    return found


def _add_writings(db: Database, classroom: Classroom, found: dict[str, StudentRecord]) -> None:
    only = next(iter(found)) if len(found) == 1 else ""
    for each in scored_pages(classroom.plan):
        if found and each.earned_by is EarnedBy.MARK:
            for learner, writing in results.writings(db, classroom, each.page.id, only).items():
                if learner in found:
                    found[learner].writings[each.page.id] = writing

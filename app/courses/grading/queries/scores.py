"""Read the records from which scores are worked out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, select

from app.courses.assignment import Assignment, Member
from app.courses.grading.queries import writings
from app.courses.grading.queries.marks import MARK_COLUMNS
from app.courses.grading.scoring import Override, Score, ScoreSummary, StudentRecord, score
from app.courses.grading.writing import Mark
from app.courses.plans.page import EarnedBy
from app.db.database import Database
from app.db.schema import ballots, events, marks, members, overrides
from app.engine.grading import Verdict
from app.engine.record import DONE_EVENT, HINT_EVENT, REVEAL_EVENT, Entry
from app.learn.ideas.problems import UNKNOWN
from app.learn.practice import queries as practice
from app.learn.practice.queries import IS_PRACTICE_RESULT
from app.learn.practice.rules import PRACTICE, History

BEAR_ON_TASKS = (DONE_EVENT, HINT_EVENT, REVEAL_EVENT)
_BEARS_ON_TASKS = events.c.verdict.in_(BEAR_ON_TASKS)
_IS_GUESS = (events.c.verdict == Verdict.WRONG) & (events.c.answer != UNKNOWN)


def of_student(db: Database, assignment: Assignment, student: Member) -> Score:
    return of_students(db, assignment, [student])[student.id]


def of_students(
    db: Database, assignment: Assignment, students: Sequence[Member]
) -> dict[str, Score]:
    with db.read() as connection:
        records = read_records(connection, assignment, students)
    return {id: score(assignment.plan, assignment.policy, it) for id, it in records.items()}


def summaries(
    db: Database, assignment: Assignment, students: Sequence[Member]
) -> dict[str, ScoreSummary]:
    return {id: it.summary for id, it in of_students(db, assignment, students).items()}


def record_to_show(db: Database, assignment: Assignment, student: Member) -> StudentRecord:
    """Every page of homework shows the score, so this does not go through all past practice."""
    with db.read() as connection:
        record = _Reader(connection, assignment, [student]).read_all_but_practice()[student.id]
    if PRACTICE in assignment.policy.points:
        record.mastery_times = practice.history(db, student.id).mastery_times
    return record


def read_records(
    connection: Connection, assignment: Assignment, students: Sequence[Member]
) -> dict[str, StudentRecord]:
    reader = _Reader(connection, assignment, students)
    if PRACTICE in assignment.policy.points:
        reader.read_practice()
    return reader.read_all_but_practice()


class _Reader:
    def __init__(
        self, connection: Connection, assignment: Assignment, students: Sequence[Member]
    ) -> None:
        self.connection, self.assignment, self.students = connection, assignment, students
        self.found = {student.id: StudentRecord(student) for student in students}
        self.pages = list(assignment.policy.points)

    def read_all_but_practice(self) -> dict[str, StudentRecord]:
        self.read_tasks()
        self.read_votes_and_writing()
        self.read_decisions_of_staff()
        return self.found

    def _rows(
        self, table: Table, names: Sequence[str], *conditions: ColumnElement[bool]
    ) -> list[Any]:
        query = select(*(table.c[name] for name in names))
        query = query.where(table.c.learner.in_(self.found), *conditions)
        if table.primary_key.contains_column(table.c.assignment_id):  # so that its index is used
            query = query.filter_by(assignment_id=self.assignment.id)
        if table is events:
            query = query.order_by(events.c.id)
        return list(self.connection.execute(query).all())

    def read_tasks(self) -> None:
        counts = events.c.activity.in_(self.pages) & _BEARS_ON_TASKS
        if costly := [it.id for it in self.assignment.plan.pages if it.kind.guesses_cost]:
            counts |= events.c.activity.in_(costly) & _IS_GUESS
        for entry in map(Entry._make, self._rows(events, Entry._fields, counts)):
            self.found[entry.learner].entries.setdefault(entry.activity, []).append(entry)

    def read_practice(self) -> None:
        results = defaultdict(list)
        for entry in map(Entry._make, self._rows(events, Entry._fields, IS_PRACTICE_RESULT)):
            results[entry.learner].append(entry)
        for learner, entries in results.items():
            self.found[learner].mastery_times = History(learner, entries).mastery_times

    def read_votes_and_writing(self) -> None:
        cast = (
            ballots.c.page.in_(self.assignment.plan.own_questions),
            ballots.c.from_page.is_(None),
        )
        for learner, page, at in self._rows(ballots, ("learner", "page", "at"), *cast):
            votes = self.found[learner].first_votes
            votes[page] = min(at, votes.get(page, at))
        written = (
            it.id for it in self.assignment.plan.scored_pages if it.earned_by is EarnedBy.MARK
        )
        for page in written:
            for learner, writing in writings.read(
                self.connection, self.assignment, page, self.students
            ).items():
                self.found[learner].writings[page] = writing

    def read_decisions_of_staff(self) -> None:
        for learner, page, *mark in self._rows(marks, ("learner", "page", *MARK_COLUMNS)):
            self.found[learner].marks[page] = Mark(*mark)
        for learner, points, note in self._rows(overrides, ("learner", "points", "note")):
            self.found[learner].override = Override(_exact(points), note)
        merged = select(members.c.id, members.c.kept_shares).where(members.c.id.in_(self.found))
        for learner, shares in self.connection.execute(merged):
            self.found[learner].kept_shares = _exact(shares or {})


def _exact(stored: Mapping[str, str]) -> dict[str, Fraction]:
    return {page: Fraction(text) for page, text in stored.items()}

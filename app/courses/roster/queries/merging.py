"""Merge two students who are one person, so that the work of both counts for the one who stays."""

from collections.abc import Mapping
from fractions import Fraction

from sqlalchemy import Connection, select

from app.courses.assignment import Assignment, Kind, Member, Participation, member_id
from app.courses.course import Enrollment, NotEnrolled, StaffMember
from app.courses.grading.history import Change, What, changes_between
from app.courses.grading.queries import history, marks, policies, scores
from app.courses.grading.scoring import Score, StudentRecord, score
from app.courses.grading.settings import Adjustments
from app.courses.plans.page import EarnedBy
from app.courses.queries import courses, members
from app.courses.roster.merging import CourseOutcome, Merge, Outcome, with_every_page
from app.courses.roster.queries import enrollments, entries, resume_codes
from app.courses.roster.queries.merged_workspaces import merge_workspaces
from app.db import schema
from app.db.database import Database
from app.db.schema import ballots, events, lti_students, respondents
from app.db.schema import members as member_rows
from app.engine.edit import Refused
from app.i18n import _


class Unconfirmed(Exception):
    """Nothing has been merged, because the instructor has not agreed to this outcome."""

    def __init__(self, outcome: CourseOutcome) -> None:
        self.outcome = outcome


def merge(
    db: Database,
    course_id: str,
    numbers: tuple[int, int],
    by: StaffMember,
    replies: Mapping[str, str],
    stamp: str,
) -> CourseOutcome:
    """The first student stays. Unless the outcome has that stamp, the merge is rolled back.

    So a preview cannot be wrong.
    """
    for student in enrollments.students(db, course_id, number=numbers[0]):
        for assignment, member in members.of_enrollment(db, student.id):
            for page in assignment.plan.pages_ever:
                page.activity(member.id)  # a scenario's versions must not be drawn under the lock
    with db.write() as connection:
        courses.lock(connection, course_id)
        found = [enrollments.read_students(connection, course_id, number=it) for it in numbers]
        if not all(found):
            raise NotEnrolled
        [kept], [duplicate] = found
        _move_identity(connection, course_id, duplicate, kept)
        theirs, outcomes = members.read_of_enrollment(connection, duplicate.id), []
        for assignment, other in theirs:
            own, has_anything = _move_membership(connection, assignment, other, kept)
            if has_anything or len(theirs) == 1:
                outcomes.append(_merge_work(connection, assignment, own, other, replies))
                _record(connection, outcomes[-1], by)
        connection.execute(schema.enrollments.delete().filter_by(id=duplicate.id))
        outcome = CourseOutcome(kept, duplicate, outcomes)
        if not outcome.is_decided or outcome.stamp != stamp:
            raise Unconfirmed(outcome)
    return outcome


def _merge_work(
    connection: Connection,
    assignment: Assignment,
    kept: Member,
    duplicate: Member,
    replies: Mapping[str, str],
) -> Outcome:
    everything = with_every_page(assignment)
    before = scores.read_records(connection, everything, [kept, duplicate])
    merge = Merge(everything, before[kept.id], before[duplicate.id], replies)
    return Outcome(assignment, merge, _carry_out(connection, merge))


def _record(connection: Connection, outcome: Outcome, by: StaffMember) -> None:
    kept, duplicate = (each.student for each in outcome.merge.both)
    before, after = (f"{each.name} ({each.number})" for each in (duplicate, kept))
    changes = [Change(What.MERGE, "", before, after)]
    own = Adjustments(outcome.merge.kept.override, kept.extension)
    changes += changes_between(own, outcome.merge.adjustments, outcome.assignment.course.zone)
    history.add(connection, Participation(outcome.assignment, kept), by, changes)


def _carry_out(connection: Connection, merge: Merge) -> StudentRecord:
    assignment, kept, duplicate = merge.assignment, merge.kept.student, merge.duplicate.student
    _move_events(connection, duplicate.id, kept.id, assignment.kind == Kind.CHECK)
    merge_workspaces(connection, merge)
    _move_votes(connection, merge)
    connection.execute(member_rows.delete().filter_by(id=duplicate.id))
    policies.save_adjustments(connection, assignment.id, kept.id, merge.adjustments)

    kept = kept._replace(extension=merge.extension)
    after = scores.read_records(connection, assignment, [kept])[kept.id]
    for page in sorted({*merge.kept.marks, *merge.duplicate.marks}):
        key = {"assignment_id": assignment.id, "page": page, "learner": kept.id}
        marks.save(connection, key, merge.mark(page, after.writings.get(page)))
    _keep_shares(connection, merge, after)
    return scores.read_records(connection, assignment, [kept])[kept.id]


def _keep_shares(connection: Connection, merge: Merge, after: StudentRecord) -> None:
    """One student's slip or solution can spoil the other's success, once the records are one."""

    def shares(found: Score) -> dict[str, Fraction]:
        return {it.page.id: it.share for it in found.pages if it.earned_by is not EarnedBy.MARK}

    earlier = [shares(each) for each in merge.scores]
    now = shares(score(merge.assignment.plan, merge.assignment.policy, after))
    best = {page: max(each[page] for each in earlier) for page in now}
    lost = {page: best[page] for page, share in now.items() if share < best[page]}
    stored = {page: str(share) for page, share in (after.kept_shares | lost).items()}
    this_student = member_rows.update().filter_by(id=after.student.id)
    connection.execute(this_student.values(kept_shares=stored or None))


def _move_identity(
    connection: Connection, course_id: str, duplicate: Enrollment, kept: Enrollment
) -> None:
    """Every device, open page and launch of the duplicate then works as the student who stays."""
    if duplicate.person and kept.person:
        raise Refused(
            _("These two came from different accounts of your course site, so they stay apart.")
        )
    own, other = (entries.held_by(connection, each.id) for each in (kept, duplicate))
    if own and other:
        raise Refused(_("Each of these two has a place on the list. Release the wrong one first."))
    joined = {
        "person": kept.person or duplicate.person,
        "signed_keys": kept.signed_keys or duplicate.signed_keys,
        "claim": "" if own else kept.claim or duplicate.claim,
        "merged_ids": " ".join(f"{kept.merged_ids} {duplicate.id} {duplicate.merged_ids}".split()),
    }
    rows = schema.enrollments.update()
    connection.execute(rows.filter_by(id=duplicate.id).values(person=None))
    connection.execute(rows.filter_by(id=kept.id).values(joined))
    if other:
        entries.set_holder(connection, course_id, other.id, kept.id)
    codes = schema.resume_codes.update().filter_by(enrollment_id=duplicate.id)
    connection.execute(codes.values(enrollment_id=kept.id))
    if joined["person"]:
        resume_codes.let_expire(connection, kept.id)


def _move_membership(
    connection: Connection, assignment: Assignment, duplicate: Member, kept: Enrollment
) -> tuple[Member, bool]:
    """Gives the member who stays, and whether the duplicate has anything else to merge."""
    id = member_id(kept.id, assignment.id)
    both = select(member_rows).where(member_rows.c.id.in_((id, duplicate.id)))
    rows = {row.id: row._asdict() for row in connection.execute(both)}
    if id not in rows:  # practice that was suggested only to the duplicate
        members.insert(connection, [(kept.id, assignment.id)])
    for table in (lti_students, schema.grade_changes):
        connection.execute(table.update().filter_by(learner=duplicate.id).values(learner=id))
    latest = {
        name: max((row[name] for row in rows.values() if row[name] is not None), default=None)
        for name in ("worked_at", "launched_at", "worked_in_pause", "score_version")
    }
    connection.execute(member_rows.update().filter_by(id=id).values(latest))
    # The version must be new to the open pages of both, so that they ask for the merged work.
    members.note_change(connection, id, in_score=True)
    has_anything = bool(rows[duplicate.id]["worked_at"] or duplicate.score_version)
    return members.lock_participation(connection, assignment.id, id).member, has_anything


def _move_events(connection: Connection, duplicate: str, kept: str, is_one_attempt: bool) -> None:
    """The two records become one, in the order of time. Of two equal events the earlier stays."""
    both = events.c.learner.in_((duplicate, kept))
    answers: dict[tuple[str, ...], set[str]] = {}
    repeats, later, asked = [], [], set[str]()
    for row in connection.execute(select(events).where(both).order_by(events.c.at, events.c.id)):
        earlier = answers.setdefault((row.activity, row.problem, row.question), set())
        if row.answer in earlier:
            repeats.append(row.id)
        elif row.first and (earlier or (is_one_attempt and row.question in asked)):
            later.append(row.id)
        earlier.add(row.answer)
        asked.add(row.question)
    connection.execute(events.delete().where(events.c.id.in_(repeats)))
    connection.execute(events.update().where(events.c.id.in_(later)).values(first=False))
    connection.execute(events.update().filter_by(learner=duplicate).values(learner=kept))


def _move_votes(connection: Connection, merge: Merge) -> None:
    """Of two votes in one round the first stays. A text that was not kept loses its votes."""
    ids = [each.student.id for each in merge.both]
    for table in (ballots, respondents):
        both = (table.c.assignment_id == merge.assignment.id) & table.c.learner.in_(ids)
        rows = [row._asdict() for row in connection.execute(select(table).where(both))]
        if table is ballots:
            rows = [it for it in rows if _is_kept(merge, it["page"], it["learner"])]
            rows.sort(key=lambda it: (bool(it["from_page"]), it["at"]), reverse=True)
        moved = (row | {"learner": ids[0]} for row in rows)
        by_key = {tuple(row[it.name] for it in table.primary_key): row for row in moved}
        connection.execute(table.delete().where(both))
        if by_key:
            connection.execute(table.insert(), list(by_key.values()))


def _is_kept(merge: Merge, page: str, learner: str) -> bool:
    text = merge.text(page)
    return not text or text.student.id == learner

"""Merge two students who are one person, so that the work of both counts for the one who stays."""

from collections.abc import Mapping
from fractions import Fraction

from sqlalchemy import Connection, select

from app.courses.assignment import Assignment, Member
from app.courses.grading.queries import marks, policies, scores
from app.courses.grading.scoring import Score, StudentRecord, score
from app.courses.plans.page import EarnedBy
from app.courses.queries import classes
from app.courses.roster.merging import Merge, Outcome, with_every_page
from app.courses.roster.queries import entries, members
from app.courses.roster.queries.merged_workspaces import merge_workspaces
from app.db.database import Database
from app.db.schema import ballots, events, extra_codes, lti_students, respondents
from app.db.schema import members as member_rows
from app.engine.edit import Refused


class Unconfirmed(Exception):
    """Nothing has been merged, because the instructor has not agreed to this outcome."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


def merge(
    db: Database,
    assignment: Assignment,
    duplicate_id: str,
    kept_id: str,
    replies: Mapping[str, str],
    stamp: str,
) -> Outcome:
    """Unless its outcome has that stamp, the merge is rolled back. So a preview cannot be wrong."""
    for page in assignment.plan.pages_ever:
        page.activity(kept_id)  # a scenario's versions must not be drawn under the write lock
    with db.write() as connection:
        assignment = classes.lock(connection, assignment.id)
        everything = with_every_page(assignment)
        students = [
            members.lock_participation(connection, assignment.id, id).member
            for id in (kept_id, duplicate_id)
        ]
        before = scores.read_records(connection, everything, students)
        merge = Merge(everything, before[kept_id], before[duplicate_id], replies)
        outcome = Outcome(assignment, merge, _carry_out(connection, merge))
        if not merge.is_decided or outcome.stamp != stamp:
            raise Unconfirmed(outcome)
    return outcome


def _carry_out(connection: Connection, merge: Merge) -> StudentRecord:
    assignment, kept, duplicate = merge.assignment, merge.kept.student, merge.duplicate.student
    _move_identity(connection, assignment.id, duplicate, kept)
    _move_events(connection, duplicate.id, kept.id)
    merge_workspaces(connection, merge)
    _move_votes(connection, merge)
    members.delete(connection, assignment.id, duplicate.id)
    policies.save_adjustments(connection, assignment.id, kept.id, merge.adjustments)

    kept = kept._replace(extension=merge.extension)
    after = scores.read_records(connection, assignment, [kept])[kept.id]
    for page in sorted({*merge.kept.marks, *merge.duplicate.marks}):
        key = {"class_id": assignment.id, "page": page, "learner": kept.id}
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


def _move_identity(connection: Connection, class_id: str, duplicate: Member, kept: Member) -> None:
    """Every device, open page and launch of the duplicate then works as the student who stays."""
    both = lti_students.c.learner.in_((duplicate.id, kept.id))
    accounts = select(lti_students.c.issuer, lti_students.c.user_id).where(both).distinct()
    if len(connection.execute(accounts).all()) > 1:
        raise Refused("These two came from different accounts of your course, so they stay apart.")
    if entry := entries.held_by(connection, duplicate.id):
        if entries.held_by(connection, kept.id):
            raise Refused("Each of these two has a place on the list. Release the wrong one first.")
        entries.set_holder(connection, class_id, entry.id, kept.id)
    for table in (lti_students, extra_codes):
        connection.execute(table.update().filter_by(learner=duplicate.id).values(learner=kept.id))
    if resume_hash := members.resume_hash(connection, duplicate.id):
        members.add_extra_code(connection, class_id, kept.id, resume_hash)
    joined = {
        "merged_ids": " ".join(f"{kept.merged_ids} {duplicate.id} {duplicate.merged_ids}".split()),
        # It must be new to the open pages of both, so that they ask for the merged work.
        "score_version": max(kept.score_version, duplicate.score_version) + 1,
        "worked_in_pause": kept.worked_in_pause or duplicate.worked_in_pause,
    }
    connection.execute(member_rows.update().filter_by(id=kept.id).values(joined))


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


def _move_votes(connection: Connection, merge: Merge) -> None:
    """Of two votes in one round the first stays. A text that was not kept loses its votes."""
    ids = [each.student.id for each in merge.both]
    for table in (ballots, respondents):
        both = (table.c.class_id == merge.assignment.id) & table.c.learner.in_(ids)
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

"""Cast and count the votes on a question that is put to the room."""

import time
from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, Table, select

from app.courses.assignment import Assignment, Participation
from app.courses.live.votes import Ballot, Stage, Vote, answers_so_far, current_vote, pages_to_read
from app.courses.queries import assignments, members
from app.courses.reports import queries as results
from app.db.database import Database
from app.db.schema import ballots, votes


def _of_question(
    assignment_id: str, page: str, question: str, table: Table = ballots
) -> ColumnElement[bool]:
    return (
        (table.c.assignment_id == assignment_id)
        & (table.c.page == page)
        & (table.c.question == question)
    )


def advance(connection: Connection, assignment: Assignment, vote: Vote, is_new: bool) -> Stage:
    """Take the vote to its stage, and give the stage that it is then at.

    Once its answer has been revealed, no round opens again. A rehearsal without votes is forgotten.
    """
    key = (assignment.id, vote.page, vote.question.name)
    cast = _of_question(*key) & results.by_students(ballots, assignment)
    voters = set(connection.scalars(select(ballots.c.learner).where(cast)))
    stored = connection.scalar(select(votes.c.reached).where(_of_question(*key, votes)))
    reached = Stage(stored) if stored and voters else Stage.FIRST_VOTE
    if reached is Stage.FIRST_VOTE and is_new:
        _count_answers_on_page(connection, assignment, vote, voters)
    connection.execute(votes.delete().where(_of_question(*key, votes)))
    row = dict(zip(("assignment_id", "page", "question"), key, strict=True))
    connection.execute(
        votes.insert(), row | {"reached": max(reached, vote.stage, key=list(Stage).index)}
    )
    return Stage.REVEAL if reached is Stage.REVEAL and vote.round else vote.stage


def _count_answers_on_page(
    connection: Connection, assignment: Assignment, vote: Vote, voters: Collection[str]
) -> None:
    """What a student has already answered on the page becomes their first vote."""
    if assignment.plan.page(vote.page).kind.differs_by_student:
        return
    entries = results.read_entries(connection, assignment, pages_to_read(vote))
    # Starting a vote must not turn half of a number into a guess.
    guess = vote.question.name if vote.question.is_prediction else ""
    texts = results.read_texts(connection, assignment, vote.page, without_draft_of=guess)
    rows = [
        Ballot(learner, vote.page, vote.question.name, 1, typed, time.time(), True)._asdict()
        | {"assignment_id": assignment.id}
        for learner, typed in answers_so_far(vote.question, entries, texts).items()
        if learner not in voters
    ]
    if rows:
        connection.execute(ballots.insert(), rows)
        members.note_change_to_all(connection, assignment.id, in_score=False)


def start_again(db: Database, assignment_id: str, vote_id: str) -> None:
    """Discard the ballots of this vote, if it is the one that is being revealed."""
    with db.write() as connection:
        assignment = assignments.lock(connection, assignment_id)
        vote = current_vote(assignment)
        if not vote or vote.id != vote_id or not vote.is_revealed:
            return
        for table in (ballots, votes):
            this_vote = _of_question(assignment_id, vote.page, vote.question.name, table)
            connection.execute(table.delete().where(this_vote))
        assignments.save(connection, replace(assignment, stage=Stage.FIRST_VOTE))
        members.note_change_to_all(connection, assignment_id, in_score=True)


def cast(db: Database, participation: Participation, vote: Vote, typed: str) -> bool:
    """Replace the member's vote in the open round. False if that round has closed by now."""
    assignment_id, learner = participation.assignment.id, participation.member.id
    earlier = _of_question(assignment_id, vote.page, vote.question.name) & (
        ballots.c.learner == learner
    )

    def days_late(at: float) -> int:
        return participation.assignment.policy.days_late(at, participation.member.extension)

    def write(connection: Connection) -> bool:
        now = current_vote(
            members.lock_participation(connection, assignment_id, learner).assignment
        )
        if not now or not now.round or now.id != vote.id or not participation.is_asked:
            return False
        this_round = earlier & (ballots.c.round == vote.round)
        first = connection.scalar(select(ballots.c.at).where(this_round).filter_by(from_page=None))
        cast_at = results.time_of_new_answer(connection, participation, vote.page)
        # A vote that was in time stays so if it is changed after the due time.
        at = min(cast_at, first or cast_at, key=days_late)
        connection.execute(ballots.delete().where(this_round))
        ballot = Ballot(learner, vote.page, vote.question.name, vote.round, typed, at)
        connection.execute(ballots.insert(), ballot._asdict() | {"assignment_id": assignment_id})
        has_points = bool(participation.assignment.policy.points.get(vote.page))
        members.note_change(connection, learner, in_score=has_points, is_work=True)
        return True

    return db.transact(write)


def own(db: Database, participation: Participation, page: str, question: str) -> dict[int, str]:
    """The member's vote in each round in which they have voted."""
    query = select(ballots.c.round, ballots.c.typed).where(
        _of_question(participation.assignment.id, page, question),
        ballots.c.learner == participation.member.id,
    )
    with db.read() as connection:
        return {row.round: row.typed for row in connection.execute(query)}


def is_from_page(db: Database, participation: Participation, page: str, question: str) -> bool:
    """Whether the member's first vote is only the answer that they gave on the page."""
    query = select(ballots.c.round).where(
        _of_question(participation.assignment.id, page, question),
        ballots.c.learner == participation.member.id,
        ballots.c.from_page,
    )
    with db.read() as connection:
        return connection.scalar(query) is not None


def of_students(db: Database, assignment: Assignment, page: str = "") -> list[Ballot]:
    """Oldest first."""
    query = select(*results.BALLOT_COLUMNS).where(results.by_students(ballots, assignment))
    if page:
        query = query.where(ballots.c.page == page)
    with db.read() as connection:
        return list(map(Ballot._make, connection.execute(query.order_by(ballots.c.at)).all()))

"""Cast and count the votes on a question that is put to the room."""

import time

from sqlalchemy import ColumnElement, Connection, select

from app.classes.classroom import Classroom, Enrollment
from app.classes.votes import Ballot, Vote, answers_so_far, current_vote
from app.store import members, results
from app.store.database import Database
from app.store.schema import ballots

_COLUMNS = [ballots.c[name] for name in Ballot._fields]


def _of_question(class_id: str, page: str, question: str) -> ColumnElement[bool]:
    is_question = (ballots.c.page == page) & (ballots.c.question == question)
    return (ballots.c.class_id == class_id) & is_question


def start(connection: Connection, classroom: Classroom, vote: Vote) -> None:
    """What students have already answered on the page becomes their first vote.

    That stops with the second vote, because later answers come after the discussion.
    """
    name = vote.question.name
    cast = _of_question(classroom.id, vote.page, name) & results.by_students(ballots, classroom)
    earlier = connection.execute(select(ballots.c.learner, ballots.c.round).where(cast)).all()
    if classroom.plan.page(vote.page).differs_by_student or any(it.round > 1 for it in earlier):
        return
    voters = {each.learner for each in earlier}
    if vote.question.question:
        answers = answers_so_far(
            vote.question, results.read_entries(connection, classroom, vote.page)
        )
    else:
        texts = results.read_texts(connection, classroom, vote.page)
        answers = {learner: " ".join(text[name].split()) for learner, text in texts.items()}
    rows = [
        Ballot(learner, vote.page, name, 1, typed, time.time())._asdict()
        | {"class_id": classroom.id}
        for learner, typed in answers.items()
        if typed and learner not in voters
    ]
    if rows:
        connection.execute(ballots.insert(), rows)


def cast(db: Database, enrollment: Enrollment, vote: Vote, typed: str) -> bool:
    """Replace the member's vote in the open round. False if that round has closed by now."""
    class_id, learner = enrollment.classroom.id, enrollment.member.id
    ballot = Ballot(learner, vote.page, vote.question.name, vote.round, typed, time.time())
    earlier = _of_question(class_id, ballot.page, ballot.question) & (ballots.c.learner == learner)

    def write(connection: Connection) -> bool:
        now = current_vote(members.lock_enrollment(connection, class_id, learner).classroom)
        if not now or not now.round or now.id != vote.id:
            return False
        connection.execute(ballots.delete().where(earlier, ballots.c.round == ballot.round))
        connection.execute(ballots.insert(), ballot._asdict() | {"class_id": class_id})
        return True

    return db.transact(write)


def own(db: Database, enrollment: Enrollment, page: str, question: str) -> dict[int, str]:
    """The member's vote in each round in which they have voted."""
    query = select(ballots.c.round, ballots.c.typed).where(
        _of_question(enrollment.classroom.id, page, question),
        ballots.c.learner == enrollment.member.id,
    )
    with db.read() as connection:
        return {row.round: row.typed for row in connection.execute(query)}


def of_students(db: Database, classroom: Classroom, page: str = "") -> list[Ballot]:
    """Oldest first."""
    query = select(*_COLUMNS).where(results.by_students(ballots, classroom))
    if page:
        query = query.where(ballots.c.page == page)
    with db.read() as connection:
        return list(map(Ballot._make, connection.execute(query.order_by(ballots.c.at)).all()))

"""Count randomized replies. Nothing that is stored links a reply to a student."""

from sqlalchemy import ColumnElement, Connection, select

from app.courses.assignment import Participation
from app.courses.course import Role
from app.courses.live.votes import SurveyStage, current_survey
from app.courses.queries import members
from app.db.database import Database
from app.db.schema import respondents, surveys
from app.learn.labs.response.room import FEWEST_REPLIES, Replies


def _this(assignment_id: str, question: str) -> ColumnElement[bool]:
    return (surveys.c.assignment_id == assignment_id) & (surveys.c.question == question)


def _replies(connection: Connection, assignment_id: str, question: str) -> Replies | None:
    query = select(*(surveys.c[name] for name in Replies._fields)).where(
        _this(assignment_id, question)
    )
    row = connection.execute(query).first()
    return Replies._make(row) if row else None


def replies(db: Database, assignment_id: str, question: str) -> Replies:
    with db.read() as connection:
        return _replies(connection, assignment_id, question) or Replies()


def start(connection: Connection, assignment_id: str, question: str) -> None:
    if _replies(connection, assignment_id, question) is None:
        row = Replies()._asdict() | {"assignment_id": assignment_id, "question": question}
        connection.execute(surveys.insert(), row)


def close_if_enough(connection: Connection, assignment_id: str, question: str) -> None:
    """It never opens again, because the change in the totals would show a latecomer's reply."""
    is_enough = surveys.c.total >= FEWEST_REPLIES
    connection.execute(
        surveys.update().where(_this(assignment_id, question), is_enough).values(closed=True)
    )


def _respondent(participation: Participation, question: str) -> dict[str, str]:
    return {
        "assignment_id": participation.assignment.id,
        "question": question,
        "learner": participation.member.id,
    }


def _has_replied(connection: Connection, respondent: dict[str, str]) -> bool:
    return connection.execute(select(respondents).filter_by(**respondent)).first() is not None


def has_replied(db: Database, participation: Participation, question: str) -> bool:
    with db.read() as connection:
        return _has_replied(connection, _respondent(participation, question))


def reply(db: Database, participation: Participation, question: str, says_yes: bool) -> bool:
    """Count the member's first reply. False if they have none, and it is too late for one."""
    assignment_id, respondent = participation.assignment.id, _respondent(participation, question)

    def write(connection: Connection) -> bool:
        assignment, member = members.lock_participation(
            connection, assignment_id, participation.member.id
        )
        if _has_replied(connection, respondent):
            return True
        is_asked = current_survey(assignment) == question and assignment.stage == SurveyStage.ASK
        if not is_asked or (_replies(connection, assignment_id, question) or Replies()).closed:
            return False
        connection.execute(respondents.insert(), respondent)
        if member.role == Role.STUDENT:
            totals = {"yes": surveys.c.yes + int(says_yes), "total": surveys.c.total + 1}
            connection.execute(
                surveys.update().where(_this(assignment_id, question)).values(totals)
            )
        return True

    return db.transact(write)

"""Apply one of the instructor's controls, together with what follows from it."""

import time
from dataclasses import replace

from sqlalchemy import Connection

from app.courses.assignment import Assignment, State
from app.courses.live.controls import apply_control
from app.courses.live.queries import surveys, votes
from app.courses.live.votes import SurveyStage, current_survey, current_vote
from app.courses.queries import assignments, courses
from app.db.database import Database
from app.db.schema import members


def apply(db: Database, assignment_id: str, control: str) -> Assignment:
    with db.write() as connection:
        before = assignments.lock(connection, assignment_id)
        _apply(connection, before, control)
        after = assignments.lock(connection, assignment_id)
    if before.stage == SurveyStage.ASK or before.course.live_lecture != after.course.live_lecture:
        db.truncate_log()  # it holds the commit of each reply to a survey, which names the student
    return after


def _apply(connection: Connection, before: Assignment, control: str) -> None:
    after = apply_control(before, control, time.time())
    if after.is_live and (other := before.course.live_lecture or before.id) != before.id:
        _apply(connection, assignments.lock(connection, other), f"state={State.ENDED}")
    if vote := current_vote(after):
        is_same_question = (before.showing, before.question) == (after.showing, after.question)
        is_new = not (before.stage and is_same_question)
        after = replace(after, stage=votes.advance(connection, after, vote, is_new))
    assignments.save(connection, after)
    if after.course != before.course:
        courses.save(connection, after.course)
    if before.paused and not after.paused:
        waiting = members.update().filter_by(assignment_id=after.id, worked_in_pause=True)
        connection.execute(waiting.values(worked_in_pause=False))
    if survey := current_survey(after):
        surveys.start(connection, after.id, survey)
    if after.stage == SurveyStage.COUNT:
        surveys.close_if_enough(connection, after.id, survey)

"""Apply one of the instructor's controls, together with what follows from it."""

import time
from dataclasses import replace

from app.courses.assignment import Assignment
from app.courses.live.controls import apply_control
from app.courses.live.queries import surveys, votes
from app.courses.live.votes import SurveyStage, current_survey, current_vote
from app.courses.queries import classes
from app.db.database import Database
from app.db.schema import members


def apply(db: Database, class_id: str, control: str) -> Assignment:
    with db.write() as connection:
        before = classes.lock(connection, class_id)
        after = apply_control(before, control, time.time())
        if vote := current_vote(after):
            is_same_question = (before.showing, before.question) == (after.showing, after.question)
            is_new = not (before.stage and is_same_question)
            after = replace(after, stage=votes.advance(connection, after, vote, is_new))
        classes.save(connection, after)
        if before.paused and not after.paused:
            waiting = members.update().filter_by(class_id=class_id, worked_in_pause=True)
            connection.execute(waiting.values(worked_in_pause=False))
        if survey := current_survey(after):
            surveys.start(connection, class_id, survey)
        if after.stage == SurveyStage.COUNT:
            surveys.close_if_enough(connection, class_id, survey)
    if before.stage == SurveyStage.ASK:
        db.truncate_log()  # it holds each reply's commit, which names the student
    return after

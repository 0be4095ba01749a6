"""Apply one of the instructor's controls, together with what follows from it."""

import time

from app.classes.classroom import Classroom
from app.classes.controls import apply_control
from app.classes.votes import SurveyStage, current_survey, current_vote
from app.store import classes, surveys, votes, workspaces
from app.store.database import Database


def apply(db: Database, class_id: str, control: str) -> Classroom:
    with db.write() as connection:
        before = classes.lock(connection, class_id)
        after = apply_control(before, control, time.time())
        classes.save(connection, after)
        was, vote = current_vote(before), current_vote(after)
        if vote and not (was and (was.page, was.question.name) == (vote.page, vote.question.name)):
            votes.start(connection, after, vote)
        if survey := current_survey(after):
            surveys.start(connection, class_id, survey)
        if after.stage == SurveyStage.COUNT:
            surveys.close_if_enough(connection, class_id, survey)
    # The control may have opened a page, and then the work that was waiting for it is recorded.
    workspaces.record_deferred(db, after)
    return after

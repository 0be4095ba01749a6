"""A student's own score in one assignment."""

import time

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from app.courses.assignment import Participation
from app.courses.grading.queries import scores
from app.courses.grading.views.score import ScoreView
from app.courses.live.routes.bar import needs_entry
from app.courses.lti.queries import score_queue
from app.courses.routes.signed_in import current_seat, require_participation, route
from app.i18n import _
from app.web.context import db


def load_score(participation: Participation) -> ScoreView:
    assignment, member = participation
    return ScoreView(participation, scores.record_to_show(db(), assignment, member), time.time())


@route("/score")
def score() -> ResponseReturnValue:
    participation = require_participation()
    assignment, member = participation
    if participation.is_waiting or current_seat().code.hides_scores:
        return redirect(url_for(".course"))  # which says why
    if not assignment.policy.is_on:
        flash(_("This has no points, so there is no score."))
        return redirect(url_for(".start"))
    if member.worked_in_pause:
        flash(_("Your work is saved and counted. You can see your score when the pause is over."))
        return redirect(url_for(".start"))
    return render_template(
        "courses/grading/own_score.html",
        view=load_score(participation),
        needs_entry=needs_entry(participation),
        delivery=score_queue.statuses(db(), assignment.id, member.id).get(member.id),
    )

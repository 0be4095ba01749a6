"""A student's score, and the claim of a place on the list by one who has joined already."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from app.courses.live.routes.bar import load_score, needs_entry
from app.courses.lti.queries import score_queue
from app.courses.roster.queries import entries
from app.courses.roster.routes.claims import ClaimForm
from app.courses.routes.signed_in import require_participation
from app.courses.views.membership import Membership
from app.web.context import db

blueprint = Blueprint("homework", __name__, url_prefix="/class")


@blueprint.get("/score")
def score() -> ResponseReturnValue:
    participation = require_participation()
    assignment, member = participation
    if not assignment.policy.is_on:
        flash("This class has no homework, so there is no score.")
        return redirect(url_for("work.home"))
    if member.worked_in_pause and not participation.is_waiting_for_homework:
        flash("Your work is saved and counted. You can see your score when the pause is over.")
        return redirect(url_for("work.home"))
    return render_template(
        "courses/grading/own_score.html",
        view=load_score(participation),
        membership=Membership(participation, session["resume"]),
        needs_entry=needs_entry(participation),
        delivery=score_queue.statuses(db(), assignment.id, member.id).get(member.id),
    )


@blueprint.route("/place", methods=["GET", "POST"])
def entry() -> ResponseReturnValue:
    participation, form = require_participation(), ClaimForm(request.form)
    assignment, member = participation
    if not needs_entry(participation):
        return redirect(url_for("work.membership"), 303)

    def claim(key: str) -> None:
        entries.claim_after_joining(db(), assignment.id, member.id, key)

    if request.method == "POST" and form.attempt(assignment, member.name, claim):
        flash("You have claimed your place on the class list.")
        return redirect(url_for("work.home"), 303)
    return form.page(assignment, joining=None)

"""A student's page while the instructor is asking the room: a ballot, or the coin's survey."""

import secrets

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.courses.assignment import Assignment, Participation
from app.courses.live.queries import surveys, votes
from app.courses.live.queries.work import ClassLearner
from app.courses.live.views.ballot import BallotView, SurveyView, Unsent
from app.courses.live.votes import ROUNDS, Vote, current_survey, current_vote
from app.courses.routes.signed_in import require_participation, route
from app.engine.beat import BEAT
from app.engine.edit import Edit, Refused
from app.i18n import N_, _
from app.learn.labs.response import room
from app.parsing.characters import printable
from app.web import polling
from app.web.activity import edits
from app.web.activity import queries as workspaces
from app.web.context import db, is_htmx, jobs
from app.web.identity import owner_mark
from app.web.polling import LivePart

_TOO_LATE = N_("Your last answer arrived after the voting had closed, so it was not counted.")


@route("/vote", "GET", "POST")
def vote() -> ResponseReturnValue:
    participation, unsent = require_participation(), Unsent()
    if request.method == "POST":
        edits.require_owner(ClassLearner.of(participation))
        unsent = (
            _take_reply(participation) if "reply" in request.form else _take_ballot(participation)
        )
        participation = require_participation()
    if not participation.is_asked:
        if unsent.error:
            flash(str(unsent.error))
        home = url_for("work.start", page=request.args.get("page"))
        return ("", 204, {"HX-Redirect": home}) if is_htmx() else redirect(home, 303)
    stamp = _stamp(participation.assignment)
    if request.method != "POST" and is_htmx() and request.args.get("stamp") == stamp:
        return "", 204
    return render_template(
        "web/_live.html" if is_htmx() else "courses/live/vote.html",
        live=LivePart(_view(participation, unsent), stamp),
        assignment_id=participation.assignment.id,
        owner=owner_mark(participation.member.id),
    )


def _stamp(assignment: Assignment) -> str:
    """It leaves out the student's own vote, so that a poll needs no second query."""
    vote = current_vote(assignment)
    fits = jobs().finished if vote and vote.question.lab else 0
    asked = (assignment.showing, assignment.question, assignment.stage)
    return polling.stamp_of((asked, assignment.plan, fits))


def _view(participation: Participation, unsent: Unsent) -> BallotView | SurveyView:
    assignment = participation.assignment
    if vote := current_vote(assignment):
        own = votes.own(db(), participation, vote.page, vote.question.name)
        may_earn_points = vote.round == 1 and vote.page in assignment.plan.own_questions
        must_confirm = may_earn_points and votes.is_from_page(
            db(), participation, vote.page, vote.question.name
        )
        return BallotView(vote, own, unsent, jobs(), must_confirm)
    question = current_survey(assignment)
    return SurveyView(
        assignment,
        surveys.replies(db(), assignment.id, question).closed,
        surveys.has_replied(db(), participation, question),
        unsent,
    )


def _take_reply(participation: Participation) -> Unsent:
    question, reply = request.form.get("asked", ""), request.form["reply"]
    if reply not in ("yes", "no") or question not in room.QUESTIONS:
        return Unsent(error=_("That is not a reply to this question."))
    is_counted = surveys.reply(db(), participation, question, reply == "yes")
    return Unsent() if is_counted else Unsent(error=_TOO_LATE)


def _take_ballot(participation: Participation) -> Unsent:
    text = request.form.get("choice") or request.form.get("answer", "")
    vote = current_vote(participation.assignment)
    if vote and vote.id == request.form.get("asked"):
        try:
            typed = vote.question.read(text)
        except Refused as cause:
            return Unsent(text, str(cause))
        if votes.cast(db(), participation, vote, typed):
            _guess_on_its_page(participation, vote, typed)
            return Unsent()
    return Unsent() if _was_counted(participation, text) else Unsent(error=_TOO_LATE)


def _was_counted(participation: Participation, text: str) -> bool:
    """Whether a ballot that is too late only repeats one that was in time."""
    stage, page, question = [*printable(request.form.get("asked", "")).split(" "), "", ""][:3]
    counted = votes.own(db(), participation, page, question).get(ROUNDS.get(stage, 0))
    return counted == " ".join(text.split())


def _guess_on_its_page(participation: Participation, vote: Vote, typed: str) -> None:
    assignment = participation.assignment
    is_first_guess = vote.question.is_guess and vote.round == 1
    if not is_first_guess or assignment.plan.page(vote.page).kind.differs_by_student:
        return
    learner, activity = ClassLearner.of(participation), assignment.activity(vote.page)
    work, tab = workspaces.load(db(), learner, activity), secrets.token_hex(6)
    guess = Edit(tab, 1, work.revision, vote.question.name, typed)
    # Back on the page, the student should not be asked for the guess again.
    after_guess = [beat.answer for beat in activity.beats].index(vote.question.name) + 1
    place = max(after_guess, activity.beats.index(activity.shown_beat(work.snapshot)))
    go_on = Edit(tab, 2, work.revision, BEAT, activity.beats[place].id)
    workspaces.submit(db(), learner, activity, [guess, go_on], participation.pacing(vote.page))

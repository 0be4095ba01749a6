"""Which practice problem a learner gets, alone or in a class."""

from flask import request

from app.engine.pacing import SELF_PACED, Pacing
from app.engine.shown import shown_record
from app.store import practice, workspaces
from app.store.workspaces import Learner
from app.views.http.context import db
from app.workshop.practice import PracticeProblem, is_over, practice_problem, seed_of


def next_problem(learner: Learner) -> PracticeProblem:
    """The address may name the problem that it comes `after`, or a `skill` to practise."""
    salt = f"{learner.id} {request.args.get('after', '')}"
    chosen = request.args.get("skill", "")
    return practice_problem(practice.history(db(), learner.id).next_seed(salt, chosen))


def unfinished_or_next(learner: Learner, pacing: Pacing = SELF_PACED) -> PracticeProblem:
    if latest := practice.latest(db(), learner):
        problem = practice_problem(seed_of(latest))
        if not is_over(shown_record(workspaces.load(db(), learner, problem), pacing)):
            return problem
    return next_problem(learner)


def asked_for(learner: Learner, pacing: Pacing = SELF_PACED) -> PracticeProblem:
    """A class has one address for both ways of asking."""
    return next_problem(learner) if request.args else unfinished_or_next(learner, pacing)

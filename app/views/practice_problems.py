"""Which practice problem a learner gets, alone or in a class."""

from flask import request

from app.store import practice, workspaces
from app.store.workspaces import Learner
from app.views.http.context import db
from app.workshop.practice import PracticeProblem, is_over, practice_problem, seed_of


def next_problem(learner: Learner) -> PracticeProblem:
    """The address may name the problem that it comes `after`, or a `skill` to practise."""
    salt = f"{learner.id} {request.args.get('after', '')}"
    chosen = request.args.get("skill", "")
    return practice_problem(practice.history(db(), learner.id).next_seed(salt, chosen))


def unfinished_or_next(learner: Learner) -> PracticeProblem:
    if latest := practice.latest(db(), learner):
        problem = practice_problem(seed_of(latest))
        if not is_over(workspaces.load(db(), learner, problem).record):
            return problem
    return next_problem(learner)


def asked_for(learner: Learner) -> PracticeProblem:
    """A class has one address for both ways of asking."""
    return next_problem(learner) if request.args else unfinished_or_next(learner)

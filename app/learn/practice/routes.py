"""Practice: a problem for every seed, and the way to the next one."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.engine.pacing import SELF_PACED, Pacing
from app.engine.shown import shown_record
from app.learn.generator import ALL_SEEDS
from app.learn.practice import queries
from app.learn.practice.rules import PRACTICE, PracticeProblem, is_over, practice_problem, seed_of
from app.learn.practice.views import ClassPracticeSheet, PracticeSheet
from app.web.activity import queries as workspaces
from app.web.activity.queries import Learner
from app.web.activity.routes import ActivityView
from app.web.activity.sheet import AnySheet, SheetContext, make_sheet
from app.web.context import db
from app.web.identity import visitor

blueprint = Blueprint("practice", __name__)


@blueprint.get("/practice")
def resume() -> ResponseReturnValue:
    return redirect(url_for(".show", seed=unfinished_or_next(visitor()).seed))


@blueprint.get("/practice/next")
def another() -> ResponseReturnValue:
    return redirect(url_for(".show", seed=next_problem(visitor()).seed))


@blueprint.route(f"/practice/<int(max={ALL_SEEDS - 1}):seed>", methods=["GET", "POST"])
def show(seed: int) -> ResponseReturnValue:
    return ActivityView(visitor(), practice_problem(seed)).serve()


def next_problem(learner: Learner) -> PracticeProblem:
    """The address may name the problem that it comes `after`, or a `skill` to practise."""
    salt = f"{learner.id} {request.args.get('after', '')}"
    chosen = request.args.get("skill", "")
    return practice_problem(queries.history(db(), learner.id).next_seed(salt, chosen))


def unfinished_or_next(learner: Learner, pacing: Pacing = SELF_PACED) -> PracticeProblem:
    if latest := queries.latest(db(), learner.id):
        problem = practice_problem(seed_of(latest))
        if not is_over(shown_record(workspaces.load(db(), learner, problem), pacing)):
            return problem
    return next_problem(learner)


def asked_for(learner: Learner, pacing: Pacing = SELF_PACED) -> PracticeProblem:
    """A class has one address for both ways of asking."""
    return next_problem(learner) if request.args else unfinished_or_next(learner, pacing)


@make_sheet.register
def _sheet(_problem: PracticeProblem, context: SheetContext) -> AnySheet:
    history = queries.history(db(), context.learner.id)
    if not context.sequence:
        return PracticeSheet(context, history, url_for("practice.another"))
    solved = queries.problems_solved(db(), context.learner.id)
    return ClassPracticeSheet(context, history, f"{context.sequence.root_url}/{PRACTICE}", solved)

"""The guided exercise."""

from functools import partial
from typing import cast

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from app.learn.guide import OPENING, PAGES, TITLE, Summary, guide_page
from app.learn.guide.opening import GUESS, guess_in_time
from app.learn.guide.steps import WorkedStep
from app.learn.guide.views import pages  # noqa: F401 (it registers their sheets)
from app.learn.guide.views.steps import WorkedSheet
from app.learn.guide.views.summary import SummarySheet
from app.learn.teachable import AnyTeachable
from app.web.activity import queries as workspaces
from app.web.activity.routes import ActivityView
from app.web.activity.sequence import PageSequence
from app.web.activity.sheet import AnySheet, SheetContext, make_sheet
from app.web.context import db
from app.web.identity import visitor

blueprint = Blueprint("guide", __name__)


def _guide() -> PageSequence[AnyTeachable]:
    learner = visitor()
    return PageSequence(
        learner, PAGES, partial(guide_page, learner=learner.id), request.script_root, title=TITLE
    )


@blueprint.route("/guide", methods=["GET", "POST"])
@blueprint.route("/guide/<page>", methods=["GET", "POST"])
def show(page: str = "") -> ResponseReturnValue:
    id = f"guide/{page}".rstrip("/")
    if id not in PAGES:
        abort(404)
    sequence = _guide()
    return ActivityView(sequence.learner, sequence.activity(id), sequence).serve()


@make_sheet.register
def _worked_sheet(_step: WorkedStep, context: SheetContext) -> AnySheet:
    def opening_guess() -> str:
        current = workspaces.load(db(), context.learner, OPENING).snapshot.state[GUESS.field]
        return current and guess_in_time(current, workspaces.entries(db(), context.learner))

    return WorkedSheet(context, opening_guess)


@make_sheet.register
def _summary_sheet(_summary: Summary, context: SheetContext) -> AnySheet:
    sequence = cast(PageSequence[AnyTeachable], context.sequence or _guide())
    listed = {name: sequence.activity(id) for id, name in sequence.names.items()}
    work = {
        name: (page, workspaces.load(db(), context.learner, page))
        for name, page in listed.items()
        if page.takes_answers and page.id == page.page_id
    }
    entries = workspaces.entries(db(), context.learner)
    return SummarySheet(context, work, entries, sequence.last_votes())

"""The labs."""

import json

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.i18n import _, with_commas
from app.learn.labs import LABS
from app.learn.labs.common.lab import Lab
from app.learn.labs.scores.fields import NINES
from app.learn.labs.scores.notebook import notebook as scores_notebook
from app.learn.labs.views.index import lab_path
from app.learn.labs.views.sheet import LabSheet
from app.web.activity import queries as workspaces
from app.web.activity.routes import ActivityView
from app.web.activity.sheet import make_sheet
from app.web.context import db, jobs
from app.web.identity import visitor

blueprint = Blueprint("labs", __name__)


@blueprint.get("/labs")
def index() -> ResponseReturnValue:
    stages = lab_path(workspaces.worked_on(db(), visitor()), jobs())
    return render_template("learn/labs/index.html", stages=stages)


@blueprint.get("/labs/scores.ipynb")
def notebook() -> ResponseReturnValue:
    nines = request.args.get(NINES.name, NINES.default)
    if nines not in NINES.labels:
        abort(
            400,
            _(
                "The share of nines must be one of these: %(shares)s.",
                shares=with_commas(NINES.labels),
            ),
        )
    reply = Response(
        json.dumps(scores_notebook(int(nines)), indent=1), mimetype="application/x-ipynb+json"
    )
    reply.headers.set("Content-Disposition", "attachment", filename="scores.ipynb")
    return reply


@blueprint.route("/labs/<name>", methods=["GET", "POST"])
def show(name: str) -> ResponseReturnValue:
    lab = LABS.get(f"labs/{name}") or abort(404)
    return ActivityView(visitor(), lab).serve()


make_sheet.register(Lab, lambda _, context: LabSheet(context, jobs()))

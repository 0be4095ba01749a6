"""The routes that are no page: restoring a lost cookie, and the server's health."""

import re

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from app.db.database import Unavailable
from app.i18n import _
from app.web.activity import queries as workspaces
from app.web.context import db
from app.web.identity import owner_mark, remember, visitor

blueprint = Blueprint("cookie", __name__)


@blueprint.get("/cookie")
def token() -> ResponseReturnValue:
    return {"token": generate_csrf()}


@blueprint.post("/cookie")
def restore() -> ResponseReturnValue:
    """A page that is still open gives the visitor back, unless the browser has other work now."""
    secret = request.form.get("visitor", "")
    if not re.fullmatch(r"[\w-]{22}", secret, re.ASCII):
        abort(400, _("The visitor's secret is malformed."))
    if not workspaces.latest(db(), visitor()):
        remember("learner", secret)
    return {"owner": owner_mark(visitor().id)}


@blueprint.get("/health")
def health() -> ResponseReturnValue:
    try:
        db().check()
    except Unavailable:
        return {"status": "database unavailable"}, 503
    return {"status": "ok"}

"""What a page's script needs when the browser's cookie is no longer the one that it began with."""

import re

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from app.store import workspaces
from app.views.http.context import db
from app.views.http.identity import owner_mark, remember, visitor

blueprint = Blueprint("cookie", __name__)


@blueprint.get("/cookie")
def token() -> ResponseReturnValue:
    return {"token": generate_csrf()}


@blueprint.post("/cookie")
def restore() -> ResponseReturnValue:
    """A page that is still open gives the visitor back, unless the browser has other work now."""
    secret = request.form.get("visitor", "")
    if not re.fullmatch(r"[\w-]{22}", secret, re.ASCII):
        abort(400, "The visitor's secret is malformed.")
    if not workspaces.latest(db(), visitor()):
        remember("learner", secret)
    return {"owner": owner_mark(visitor().id)}

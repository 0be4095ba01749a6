"""For a monitor or a load balancer: whether this server can save work."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.store.database import Unavailable
from app.views.http.context import db

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
def show() -> ResponseReturnValue:
    try:
        db().check()
    except Unavailable:
        return {"status": "database unavailable"}, 503
    return {"status": "ok"}

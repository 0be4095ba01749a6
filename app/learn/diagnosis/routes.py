"""Practice with diagnostic tests: three problems for every seed."""

from itertools import count

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from app.learn.diagnosis.case import Topic
from app.learn.diagnosis.pages import DiagnosisPage, practice_id, practice_page
from app.learn.diagnosis.views import DiagnosisSheet
from app.learn.generator import ALL_SEEDS, seed_for
from app.web.activity import queries as workspaces
from app.web.activity.routes import ActivityView
from app.web.activity.sheet import make_sheet
from app.web.context import db, jobs
from app.web.identity import visitor

blueprint = Blueprint("diagnosis", __name__)
_TOPIC = f"/diagnosis/<any({', '.join(repr(str(topic)) for topic in Topic)}):topic>"


@blueprint.get(_TOPIC)
def resume(topic: str) -> ResponseReturnValue:
    learner = visitor()
    done, prefix = workspaces.credited(db(), learner), practice_id(Topic(topic))
    seed = next(it for it in count(seed_for(learner.id)) if f"{prefix}/{it}" not in done)
    return redirect(url_for(".show", topic=topic, seed=seed))


@blueprint.route(f"{_TOPIC}/<int(max={ALL_SEEDS - 1}):seed>", methods=["GET", "POST"])
def show(topic: str, seed: int) -> ResponseReturnValue:
    return ActivityView(visitor(), seeded_page(topic, seed)).serve()


def seeded_page(topic: str, seed: int) -> DiagnosisPage:
    return practice_page(Topic(topic), f"{practice_id(Topic(topic))}/{seed}")


make_sheet.register(DiagnosisPage, lambda _, context: DiagnosisSheet(context, jobs()))

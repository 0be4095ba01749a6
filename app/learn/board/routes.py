"""The free board, and its audit as JSON."""

from fractions import Fraction

from flask import Blueprint, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from app.core.mixture import Channel, Problem, solve
from app.learn.board.audit import audit
from app.learn.board.board import FREE_BOARD
from app.learn.board.views import sheets  # noqa: F401 (it registers them)
from app.learn.start.story import START
from app.learn.start.views import door
from app.learn.story import Story
from app.parsing.answers import read_probability
from app.parsing.numerals import Unreadable
from app.web.activity.routes import ActivityView
from app.web.activity.sheet import ActivityPage
from app.web.identity import visitor

blueprint = Blueprint("board", __name__)


class _FrontPage(ActivityView):
    def render_page(self, page: ActivityPage) -> str:
        is_new = not (page.sheet.revision or ActivityView(self.learner, START).load().revision)
        return render_template("learn/start/board.html", page=page, door=door() if is_new else None)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return _FrontPage(visitor(), FREE_BOARD).serve()


api = Blueprint("api", __name__)


def _text(name: str) -> str:
    if len(set(request.args.getlist(name))) > 1:
        abort(400, f"{name}: Given more than once, with different values.")
    return request.args.get(name, "")


def _probability(name: str) -> Fraction:
    try:
        return read_probability(_text(name), name)
    except Unreadable as cause:
        abort(400, f"{name}: {cause}")


@api.get("/api/audit")
def audit_as_json() -> Response:
    problem = Problem(Channel(_probability("a"), _probability("b")), _probability("r"))
    candidate = _probability("candidate") if _text("candidate").strip() else None
    solution = solve(problem)
    story = Story(problem, is_drawn=False)
    result = audit(story, candidate, _text("class"), _text("t"), _text("posterior"))
    cells = None if candidate is None else problem.channel.table(candidate)._asdict()
    return jsonify(
        solution={
            "class": solution.kind,
            "t": str(solution.t),
            "posterior": str(solution.posterior),
            "residual": str(solution.residual),
            "raw_inverse": None if solution.raw_inverse is None else str(solution.raw_inverse),
        },
        table=cells and {name: str(share) for name, share in cells.items()},
        checks={check.name: check.verdict for check in result},
        messages={check.name: check.message for check in result},
        passed=result.passed,
    )

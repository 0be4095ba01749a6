"""The frame holds the settings, so these requests read no cookie and store nothing."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from flask import Blueprint, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer
from lxml import html
from markupsafe import Markup
from werkzeug.routing import RequestRedirect

from app.engine.activity import AnyActivity
from app.engine.beat import BEAT, IN_BEATS
from app.engine.command import LINK
from app.engine.edit import Refused
from app.engine.snapshot import Snapshot
from app.engine.state import State
from app.engine.workspace import Workspace
from app.i18n import _
from app.learn import guide
from app.learn.board.board import FREE_BOARD
from app.learn.board.fields import AMOUNTS
from app.learn.diagnosis.routes import seeded_page
from app.learn.examples.rules import EXAMPLES
from app.learn.generator import realistic_seed_for
from app.learn.guide.steps import STEPS
from app.learn.labs import LABS
from app.learn.lesson.rules import LESSON
from app.learn.lesson.shift import SHIFT_LESSON
from app.learn.practice.rules import practice_problem
from app.learn.start.story import START
from app.web.activity.queries import Learner
from app.web.activity.receipt import Receipt
from app.web.activity.routes import ActivityView
from app.web.activity.share_links import link_query
from app.web.activity.sheet import PICTURE
from app.web.embed import Frame
from app.web.security import from_other_sites

blueprint = Blueprint("embed", __name__)

# A picture with neither of these has only the feedback to say where its handle is.
_SAYS_ITS_VALUE = ".//*[@class='figure-caption' or @class='figure-slider'] | .//figcaption"
_NOBODY = Learner("embedded")
_PAGES: Sequence[AnyActivity] = [
    START,
    guide.OPENING,
    *STEPS,
    guide.WRAP_UP,
    *EXAMPLES.values(),
    LESSON,
    SHIFT_LESSON,
    *LABS.values(),
]
_AT_ADDRESS = {"": FREE_BOARD, "examples": next(iter(EXAMPLES.values()))} | {
    it.id: it for it in _PAGES
}
_SEEDED: Mapping[str, Callable[..., AnyActivity]] = {
    "practice.show": practice_problem,
    "practice.resume": partial(practice_problem, realistic_seed_for("")),
    "diagnosis.show": seeded_page,
    "diagnosis.resume": partial(seeded_page, seed=0),
}


def _no_picture() -> str:
    return _("There is no picture to embed at this address.")


def _activity_at(address: str) -> AnyActivity:
    if address in _AT_ADDRESS:
        return _AT_ADDRESS[address]
    try:
        endpoint, arguments = current_app.url_map.bind("").match(f"/{address}")
    except RequestRedirect:
        abort(404, _no_picture())
    return _SEEDED[endpoint](**arguments) if endpoint in _SEEDED else abort(404, _no_picture())


def _opened(activity: AnyActivity) -> Snapshot[Any]:
    """At the beat that the address names, or else at the first that has something to move."""
    snapshot, query = activity.snapshot(), link_query(activity)
    if query:
        return activity.apply(snapshot, LINK, query)
    if not activity.beats:
        return snapshot
    beat = next((each for each in activity.beats if each.has_controls), activity.beats[0])
    return activity.apply(snapshot, BEAT, request.args.get(BEAT, beat.id))


def _edited(activity: AnyActivity, state: State) -> Snapshot[Any]:
    snapshot = activity.snapshot(state)
    name, _sign, value = (request.form.get("preview") or request.form.get("edit", "")).partition(
        "="
    )
    if name and name != AMOUNTS.name and not activity.can_preview(name):
        raise Refused(_("Only the picture's own settings can be changed here."))
    return activity.apply(snapshot, name, value) if name else snapshot


@blueprint.route("/embed", methods=["GET", "POST"], strict_slashes=False)
@blueprint.route("/embed/<path:address>", methods=["GET", "POST"])
@from_other_sites
def show(address: str = "") -> ResponseReturnValue:
    activity = _activity_at(address)
    signer = URLSafeSerializer(str(current_app.secret_key), salt=f"embed {activity.id}")
    try:
        if request.method == "POST":
            name, changed = signer.loads(request.form.get("state", ""))
            snapshot = _edited(activity, activity.opening.updated(State(**changed)))
        else:
            name, snapshot = request.args.get(PICTURE, ""), _opened(activity)
    except BadData:
        abort(400, _("This picture is out of date. Reload the page."))
    except Refused as cause:
        abort(400, str(cause))
    view = ActivityView(_NOBODY, activity, layout=IN_BEATS, offers_link=False)
    sheet = view.sheet(Workspace(activity, snapshot), Receipt())
    changed = vars(snapshot.state.part(snapshot.state.changes_since(activity.opening)))
    return Frame(
        activity.title,
        _cut_out(render_template("web/activity/_sheet.html", sheet=sheet), name),
        f"{request.script_root}/{address}",
        signer.dumps([name, changed]),
        sheet.view_id,
        sheet.own_script,
    ).serve()


def _cut_out(sheet: str, name: str) -> Markup:
    """Taking it from the whole sheet means that no page needs a second template."""
    wanted = "//*[@id=concat('picture-', $name)]" if name else "//*[@data-picture]"
    if not (
        found := html.fromstring(sheet).xpath(wanted, name="".join(filter(str.isprintable, name)))
    ):
        abort(404, _no_picture())
    picture = found[0]
    picture.set("data-picture", "")
    if not picture.xpath(_SAYS_ITS_VALUE):
        picture.extend(picture.xpath("//*[@id='feedback']"))
    return Markup(html.tostring(picture, encoding="unicode", with_tail=False))

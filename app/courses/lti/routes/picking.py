"""Deep linking: an instructor picks assignments from inside the platform, which then links them."""

from hmac import compare_digest

from flask import Blueprint, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.courses.codes import derived_key
from app.courses.lti.errors import BadLaunch
from app.courses.lti.login import NOT_FROM_A_COURSE, NOT_REGISTERED
from app.courses.lti.platforms import Launch, origin
from app.courses.lti.queries import launches, platforms
from app.courses.lti.routes.set_up import SetUp
from app.digests import digest
from app.i18n import _
from app.parsing.characters import printable
from app.web.context import db, settings
from app.web.security import IN_ANY_FRAME, from_other_sites, in_any_frame

blueprint = Blueprint("picking", __name__)


def _ticket(state: str) -> str:
    """The state has been in addresses and logs. This is only ever in the page's own form."""
    return derived_key(current_app.config["SECRET_KEY"], f"picking {state}")


def own_root() -> str:
    return settings().public_url or request.url_root.rstrip("/")


@blueprint.route("/pick", methods=["GET", "POST"])
@from_other_sites
def pick() -> ResponseReturnValue:
    state = printable(request.form.get("state", ""))
    if not compare_digest(
        digest(printable(request.form.get("ticket", ""))), digest(_ticket(state))
    ):
        raise BadLaunch(NOT_FROM_A_COURSE, 400)
    if not (launch := launches.accepted(db(), state)):
        raise BadLaunch(_("This launch has expired."))
    return offer(launch, state)


def offer(launch: Launch, state: str) -> ResponseReturnValue:
    from app.courses.lti.deep_linking import signed_reply
    from app.courses.lti.keys import own_keys

    if not launch.picking or not (platform := platforms.with_id(db(), launch.platform)):
        raise BadLaunch(NOT_REGISTERED, 403)
    hidden = {"state": state, "ticket": _ticket(state)}
    steps = SetUp(launch, _ticket(state), url_for("lti.picking.pick"), hidden, IN_ANY_FRAME)
    picked = steps.assignments(steps.course(), launch.picking["accept_multiple"])
    address = launch.picking["deep_link_return_url"]
    page = render_template(
        "courses/lti/picked.html",
        picked=picked,
        address=address,
        token=signed_reply(platform, own_keys(db()), launch, f"{own_root()}/lti/launch", picked),
    )
    # Canvas takes the reply at one address, and may redirect to another of the school's.
    return page, in_any_frame(posts_to=f"https: {origin(address)}")

"""The routes that a learning platform calls, up to the point where a launch is verified.

The platform's requests come from another site, so they carry none of our cookies, and must not
touch the session. A verified launch is redirected to `arrive`, which does get the cookies.
"""

import secrets
from urllib.parse import urlencode

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.courses import lti
from app.courses.lti import login as logins
from app.courses.lti.errors import BadLaunch, PlatformFailed
from app.courses.lti.platforms import LAUNCH_SECONDS
from app.courses.lti.queries import launches, platforms
from app.courses.lti.routes import picking
from app.courses.lti.sender import ScoreSender
from app.courses.routes.handover import LOGIN_PREFIX, unfinished_logins
from app.digests import digest, fingerprint
from app.i18n import _
from app.parsing.characters import printable
from app.web.context import db
from app.web.cookies import set_cookie
from app.web.security import IN_ANY_FRAME, from_other_sites

blueprint = Blueprint("lti", __name__, url_prefix="/lti")


@blueprint.before_request
def _require_extra() -> None:
    if not lti.is_installed():
        raise BadLaunch(lti.NOT_INSTALLED, 404)


@blueprint.errorhandler(BadLaunch)
def _refuse(refusal: BadLaunch) -> ResponseReturnValue:
    return (
        render_template("courses/lti/refused.html", message=refusal),
        refusal.status,
        IN_ANY_FRAME,
    )


@blueprint.get("/keys")
def keys() -> ResponseReturnValue:
    from app.courses.lti.keys import own_keys

    return {"keys": own_keys(db()).get_jwks()}


@blueprint.route("/login", methods=["GET", "POST"])
@from_other_sites
def login() -> ResponseReturnValue:
    asked = {name: request.values[name] for name in logins.PARAMETERS if name in request.values}
    platform = logins.platform_for_login(platforms.registered(db()), asked)
    # Picking must stay in the platform's own dialog, and needs no cookie.
    is_picking = request.values.get("target_link_uri", "").endswith("/lti/pick")
    if request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame") and not is_picking:
        address = f"{url_for('.login')}?{urlencode(asked)}"
        return render_template("courses/lti/new_tab.html", address=address), IN_ANY_FRAME
    # The platform sees only the state. The secret behind it ties the launch to this browser.
    person = fingerprint(ascii((platform.id, asked["login_hint"])))
    secret = f"{person}.{secrets.token_urlsafe(16)}"
    state, root = digest(secret), picking.own_root()
    key = current_app.config["SECRET_KEY"]
    set_cookie(login_cookie(state), secret, LAUNCH_SECONDS)
    return redirect(logins.authentication_url(platform, asked, f"{root}/lti/launch", state, key))


def login_cookie(state: str) -> str:
    """Each login has its own, so that two tabs can launch at once."""
    return f"{LOGIN_PREFIX}{digest(state)[:12]}"


def end_logins_of_others(secret: str) -> None:
    for name, other in unfinished_logins().items():
        if other.partition(".")[0] != secret.partition(".")[0]:
            set_cookie(name, "", 0)


@blueprint.route("/launch", methods=["GET", "POST"])
@from_other_sites
def launch() -> ResponseReturnValue:
    from app.courses.lti.tokens import verify

    if error := request.form.get("error"):
        reason = printable(error)[:80]
        raise BadLaunch(
            _("Your course site refused to sign you in: “%(reason)s”.", reason=reason), 400
        )
    token, state = request.form.get("id_token"), request.form.get("state")
    if not token or not state:
        raise BadLaunch(logins.NOT_FROM_A_COURSE, 400)
    try:
        verified = verify(
            platforms.registered(db()), token, state, current_app.config["SECRET_KEY"]
        )
    except PlatformFailed as cause:
        page = render_template("courses/lti/try_again.html", cause=cause, token=token, state=state)
        return page, 503, IN_ANY_FRAME
    if not launches.accept(db(), state, verified):
        raise BadLaunch(_("This launch has been used already, and each one works only once."))
    if verified.picking:
        return picking.offer(verified, state)
    score_sender().start()
    return redirect(url_for(".arrival.arrive", state=state), 303)


def score_sender() -> ScoreSender:
    sender: ScoreSender = current_app.extensions["scores"]
    return sender

"""The first leg of a launch, which sends the browser to the platform for a signed token."""

import hmac
import time
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from app.courses.lti.errors import BadLaunch
from app.courses.lti.platforms import LOGIN_SECONDS, Platform
from app.i18n import N_, _

PARAMETERS = ("iss", "login_hint", "lti_message_hint", "client_id", "lti_deployment_id")
NOT_FROM_A_COURSE = N_("This address is only for links from a course site.")
NOT_REGISTERED = N_(
    "This server does not know the course site that sent you here. "
    "The server's operator must register it first, with “baserate lti add”."
)


def platform_for_login(registered: Sequence[Platform], asked: Mapping[str, str]) -> Platform:
    if not asked.get("iss") or not asked.get("login_hint"):
        raise BadLaunch(NOT_FROM_A_COURSE, 400)
    found = [
        each
        for each in registered
        if each.issuer == asked["iss"] and asked.get("client_id", "") in ("", each.client_id)
    ]
    if len(found) > 1:
        found = [each for each in found if asked.get("lti_deployment_id") in each.deployments]
    if len(found) != 1:
        raise BadLaunch(NOT_REGISTERED, 403)
    return found[0]


def authentication_url(
    platform: Platform, asked: Mapping[str, str], launch_url: str, state: str, secret_key: str
) -> str:
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": state,
        "nonce": _nonce(platform, state, str(int(time.time())), secret_key),
        **{name: asked[name] for name in ("login_hint", "lti_message_hint") if asked.get(name)},
    }
    return platform.auth_url + ("&" if "?" in platform.auth_url else "?") + urlencode(query)


def _nonce(platform: Platform, state: str, issued: str, secret_key: str) -> str:
    """It is signed and not stored, so that a login, which anyone can ask for, writes nothing."""
    signed = ascii(("nonce", platform.id, state, issued)).encode()
    return f"{issued}.{hmac.digest(secret_key.encode(), signed, 'sha256').hex()}"


def require_own_nonce(nonce: str, platform: Platform, state: str, secret_key: str) -> None:
    issued = nonce.partition(".")[0]
    if not (
        nonce.isascii() and hmac.compare_digest(nonce, _nonce(platform, state, issued, secret_key))
    ):
        raise BadLaunch(_("This launch does not answer a login that this server began."))
    if abs(time.time() - int(issued)) > LOGIN_SECONDS:  # the clock may have been set back
        raise BadLaunch(_("This launch has expired."))

"""Verify a launch's signed token, and read what it says."""

from collections.abc import Mapping, Sequence
from time import monotonic
from typing import Any

import jwt
from pylti1p3.contrib.flask.message_launch import FlaskMessageLaunch
from pylti1p3.contrib.flask.request import FlaskRequest
from pylti1p3.exception import LtiException
from pylti1p3.tool_config.dict import ToolConfDict

from app.courses.lti import keys
from app.courses.lti.claims import read_launch
from app.courses.lti.errors import BadLaunch
from app.courses.lti.login import NOT_REGISTERED, require_own_nonce
from app.courses.lti.platforms import Launch, Platform
from app.i18n import N_, _

# A platform's clock may be a little ahead. Our own nonce limits how old a token can be.
_CHECKS = {"require": ["exp"], "verify_aud": False, "verify_iat": False, "verify_nbf": False}
_MISADDRESSED = N_("This launch was meant for another tool.")


class _WrongSignature(Exception):
    pass


def verify(registered: Sequence[Platform], token: str, state: str, secret_key: str) -> Launch:
    """Raises BadLaunch, or PlatformFailed if the platform's keys cannot be had.

    The library would accept the same token again, so the caller must use up the state.
    """
    try:
        claims = jwt.decode(token, options={"verify_signature": False})
    except (jwt.InvalidTokenError, UnicodeError, RecursionError) as cause:
        raise BadLaunch(_("This launch has no readable token."), 400) from cause
    platform = _addressee(registered, claims)
    require_own_nonce(str(claims.get("nonce")), platform, state, secret_key)
    message = _signed_message(platform, token)
    try:
        message.validate_deployment()
    except LtiException as cause:
        raise BadLaunch(
            _(
                "This launch comes from a deployment of the course site that is not registered. "
                "The server's operator can add it with “baserate lti add”."
            ),
            403,
        ) from cause
    try:
        message.validate_message()
        if not message.is_resource_launch() and not message.is_deep_link_launch():
            raise BadLaunch(_("This tool only opens from an ordinary link or assignment."), 400)
        return read_launch(platform, claims)
    except (LtiException, AttributeError, LookupError, TypeError) as cause:
        raise BadLaunch(_("This launch lacks something that LTI 1.3 requires."), 400) from cause


def _addressee(registered: Sequence[Platform], claims: Mapping[str, Any]) -> Platform:
    of_issuer = [each for each in registered if each.issuer == claims.get("iss")]
    if not of_issuer:
        raise BadLaunch(NOT_REGISTERED, 403)
    for each in of_issuer:
        is_for_us = claims.get("aud") in (each.client_id, [each.client_id])
        if is_for_us and claims.get("azp", each.client_id) == each.client_id:
            return each
    raise BadLaunch(_MISADDRESSED, 403)


def _signed_message(platform: Platform, token: str) -> FlaskMessageLaunch:
    """A platform may change its keys at any time, so a wrong signature gets a second look."""
    known, began = keys.BY_ADDRESS[platform.keys_url], monotonic()
    try:
        return _check_signature(platform, token, known.current(platform, began))
    except _WrongSignature:
        newest = known.newer_than(platform, began)
    try:
        return _check_signature(platform, token, newest)
    except _WrongSignature as cause:
        known.pause()
        raise BadLaunch(
            _("This launch was not signed by the course site that it names.")
        ) from cause


def _check_signature(platform: Platform, token: str, public: keys.Keys) -> FlaskMessageLaunch:
    registration: Any = {
        "client_id": platform.client_id,
        "deployment_ids": list(platform.deployments),
        "auth_login_url": platform.auth_url,
        "auth_token_url": platform.token_url,
        "key_set": {"keys": public},
    }
    # The library gets no cookies and no session, because the state and the nonce are ours.
    request = FlaskRequest({}, {}, {"id_token": token}, request_is_secure=True)
    message = FlaskMessageLaunch(request, ToolConfDict({platform.issuer: registration}))
    message.set_auto_validation(False).set_jwt_verify_options(_CHECKS)  # type: ignore[arg-type]
    try:
        message.validate_jwt_format().validate_registration().validate_jwt_signature()
    except (LtiException, jwt.PyJWTError) as cause:
        if isinstance(cause.__cause__, jwt.ExpiredSignatureError | jwt.MissingRequiredClaimError):
            raise BadLaunch(_("This launch has expired.")) from cause
        raise _WrongSignature from cause
    return message

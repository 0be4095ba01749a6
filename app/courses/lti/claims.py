"""Read the claims of a token that has been verified."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from app.courses.course import MAX_NAME, MAX_TITLE
from app.courses.lti import ORIGIN_PARAMETER, POINTS_PARAMETER, RESULT_SCOPE, SCORE_SCOPE
from app.courses.lti.errors import BadLaunch
from app.courses.lti.platforms import CourseRole, Launch, Platform, origin
from app.courses.roster.entry import claim_key
from app.digests import digest
from app.i18n import _
from app.parsing.characters import printable

_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_IN_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
_DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
_PICKING_MESSAGE = "LtiDeepLinkingRequest"
MAX_USER_ID = 255


def read_launch(platform: Platform, claims: Mapping[str, Any]) -> Launch:
    picking = _picking(claims) if claims[f"{_CLAIM}message_type"] == _PICKING_MESSAGE else None
    link, course = (
        {"id": ""} if picking else claims[f"{_CLAIM}resource_link"],
        claims.get(f"{_CLAIM}context") or {},
    )
    if picking and not course.get("id"):
        raise BadLaunch(_("Assignments can be picked only from inside a course."), 400)
    grades, person = claims.get(_GRADES) or {}, claims.get(f"{_CLAIM}lis") or {}
    if (user_id := str(claims["sub"])) != printable(user_id)[:MAX_USER_ID]:
        raise BadLaunch(_("This launch names its user in a way that LTI 1.3 does not allow."), 400)
    name = claims.get("name") or f"{_text(claims, 'given_name')} {_text(claims, 'family_name')}"
    ids = (_text(claims, "email"), _text(person, "person_sourcedid"))
    titles = (_text(course, "label") or _text(course, "title"), _text(link, "title"))
    scopes, product = grades.get("scope") or (), claims.get(f"{_CLAIM}tool_platform") or {}
    deployment = (platform.id, claims[f"{_CLAIM}deployment_id"])
    custom = claims.get(f"{_CLAIM}custom") or {}
    # Canvas would accept each score, and scale it to 0. It sends a number or a text.
    has_no_points = bool(re.fullmatch(r"0(\.0*)?", str(custom.get(POINTS_PARAMETER))))
    return Launch(
        platform.id,
        platform.issuer,
        digest(ascii((*deployment, str(link["id"]))))[:24],
        ": ".join(filter(None, titles))[:MAX_TITLE].strip(),
        user_id,
        _role(claims[f"{_CLAIM}roles"]),
        _words(name)[:MAX_NAME].strip(),
        [key for key in map(claim_key, ids) if key],
        _text(grades, "lineitem") if SCORE_SCOPE in scopes and not has_no_points else "",
        digest(ascii((*deployment, str(course.get("id") or link["id"]))))[:24],
        RESULT_SCOPE in scopes and _text(product, "product_family_code") == "canvas",
        _text(custom, ORIGIN_PARAMETER),
        picking,
        has_no_points,
    )


def _picking(claims: Mapping[str, Any]) -> dict[str, Any]:
    asked = claims[_DEEP_LINKING]
    if not origin(url := asked["deep_link_return_url"]):
        raise BadLaunch(
            _("The course site's address for the picked assignments does not use HTTPS."), 400
        )
    return {
        "deep_link_return_url": url,
        "data": asked.get("data"),
        "accept_multiple": asked.get("accept_multiple") in (True, "true"),
        "deployment": claims[f"{_CLAIM}deployment_id"],
    }


def _words(value: object) -> str:
    return " ".join(printable(value).split()) if isinstance(value, str) else ""


def _text(claim: Mapping[str, Any], name: str) -> str:
    return _words(claim.get(name))


def _role(roles: Collection[str]) -> CourseRole:
    """Only a role in the course counts. A professor may be a student of another course."""
    held = {role.removeprefix(_IN_COURSE).removeprefix("#") for role in roles}
    is_learner = any(role == "Learner" or role.startswith("/Learner#") for role in held)
    # Canvas gives an assistant the role of instructor as well.
    if any(role.startswith("/Instructor#TeachingAssistant") for role in held):
        return CourseRole.STUDENT if is_learner else CourseRole.ASSISTANT
    if held & {"Instructor", "Administrator"}:
        return CourseRole.INSTRUCTOR
    if _TEST_USER in roles:
        return CourseRole.TEST_STUDENT
    return CourseRole.STUDENT if is_learner else CourseRole.OTHER

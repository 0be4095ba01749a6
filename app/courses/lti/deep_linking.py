"""The signed reply that gives a platform the assignments that an instructor has picked."""

from collections.abc import Sequence
from typing import Any

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem
from pylti1p3.registration import Registration

from app.courses.assignment import Assignment
from app.courses.lti import ORIGIN_PARAMETER
from app.courses.lti.platforms import Launch, Platform


def signed_reply(
    platform: Platform,
    own_keys: Registration,
    launch: Launch,
    url: str,
    picked: Sequence[Assignment],
) -> str:
    settings: Any = launch.picking
    own_keys.set_issuer(platform.issuer).set_client_id(platform.client_id)
    reply = DeepLink(own_keys, settings["deployment"], settings)
    claims = reply.get_message_jwt([_resource(each, url) for each in picked])
    return str(reply.encode_jwt({name: it for name, it in claims.items() if it is not None}))


def _resource(assignment: Assignment, url: str) -> DeepLinkResource:
    """It names the origin, so that it still leads somewhere in next term's copy of both courses."""
    title = str(assignment.title)  # as the instructor saw it
    resource = DeepLinkResource().set_url(url).set_title(title)
    resource.set_custom_params({ORIGIN_PARAMETER: assignment.origin})
    if assignment.policy.is_on and (points := assignment.possible):
        resource.set_lineitem(LineItem().set_score_maximum(float(points)).set_label(title))
    return resource

"""Just enough of a learning platform to launch from. Its keys are served on loopback."""

import json
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from sqlalchemy import literal, select

from app.courses.lti.platforms import Platform
from app.courses.lti.queries import launches, platforms
from app.db import schema
from bench.routes.site import Site

_KEY = rsa.generate_private_key(public_exponent=65537, key_size=2048)
_SPEC = "https://purl.imsglobal.org/spec"
LOGIN = "/lti/login iss=bench&login_hint={n}"


class _Keys(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        key = jwt.algorithms.RSAAlgorithm.to_jwk(_KEY.public_key(), as_dict=True)
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps({"keys": [key | {"kid": "1", "alg": "RS256"}]}).encode())


@cache
def _address() -> str:
    server = HTTPServer(("127.0.0.1", 0), _Keys)
    Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def register(site: Site) -> None:
    platforms.add(site.db, Platform("bench", "tool", ["1"], *[_address()] * 3))


def message(site: Site, role: str = "Learner", is_picking: bool = False) -> dict:
    """What the platform posts after a login."""
    register(site)
    site.visitor = site.browser()
    asked = dict(parse_qsl(urlsplit(site.send(f"GET {LOGIN}").location).query))
    claims = {
        "message_type": "LtiDeepLinkingRequest" if is_picking else "LtiResourceLinkRequest",
        "roles": [f"http://purl.imsglobal.org/vocab/lis/v2/membership#{role}"],
        **{"version": "1.3.0", "deployment_id": "1", "target_link_uri": asked["redirect_uri"]},
        **{"context": {"id": "1"}, "resource_link": {"id": "1"}},
    }
    claims = {f"{_SPEC}/lti/claim/{name}": it for name, it in claims.items()}
    claims[f"{_SPEC}/lti-dl/claim/deep_linking_settings"] = {
        "deep_link_return_url": _address(),
        "accept_types": ["ltiResourceLink"],
        "accept_presentation_document_targets": ["window"],
    }
    claims |= {"iss": "bench", "aud": "tool", "nonce": asked["nonce"], "exp": time.time() + 600}
    claims["sub"] = f"student {site.names['n']}" if role == "Learner" else role
    site.names["state"] = asked["state"]
    return {"id_token": jwt.encode(claims, _KEY, "RS256", {"kid": "1"}), "state": asked["state"]}


def unconnected(site: Site) -> None:
    """The instructor has launched, has chosen the course, and has yet to choose the assignment."""
    for link in launches.links_of(site.db, site.names["week"]):
        launches.disconnect(site.db, site.names["week"], link.id)
    site.send("POST /lti/launch", **message(site, "Instructor"))
    site.send("POST /lti/continue?state={state} link={key}")


def connected(site: Site) -> dict:
    """Every student has launched the link, and has had a score sent."""
    if not launches.links_of(site.db, site.names["week"]):
        unconnected(site)
        site.do("POST /lti/continue?state={state} assignment={week}")
        [link], members = launches.links_of(site.db, site.names["week"]), schema.members.c
        row = {"link": link.id, "status": "sent", "sent": "1 of 2", "problem": ""}
        row |= dict.fromkeys(("version", "leased_until", "tried_at", "tries"), 0)
        row = {name: literal(it) for name, it in row.items()}
        row |= {
            "assignment_id": members.assignment_id,
            "user_id": members.id,
            "learner": members.id,
        }
        rows = select(*row.values()).where(members.assignment_id == link.assignment_id)
        with site.db.write() as connection:
            connection.execute(schema.lti_students.delete())
            connection.execute(
                schema.lti_students.insert().from_select(row, rows.where(members.worked_at > 0))
            )
    return {"link": launches.links_of(site.db, site.names["week"])[0].id}

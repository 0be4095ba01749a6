"""A learning platform on loopback, whose LTI is Open edX's. Run it as a process of its own.

Open edX's code makes every login and launch, gives and checks access tokens, and validates
scores. It is AGPL, so nothing imports this file. The rest is a course page, the rules for scores
that Moodle's and Canvas's source show, and switches that make the platform misbehave.
"""

import json
import logging
import secrets
import time
from datetime import datetime
from html import escape

import django
from cryptography.hazmat.primitives.asymmetric import rsa
from django.conf import settings
from flask import Flask, Response, abort, redirect, request
from werkzeug.serving import make_server

settings.configure(
    PLATFORM_NAME="A test platform",
    USE_TZ=True,
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "lti_consumer"],
)
django.setup()

from lti_consumer.data import Lti1p3LaunchData  # noqa: E402
from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer  # noqa: E402
from lti_consumer.lti_1p3.exceptions import Lti1p3Exception  # noqa: E402
from lti_consumer.lti_1p3.extensions.rest_framework.serializers import (  # noqa: E402
    LtiAgsScoreSerializer,
)
from lti_consumer.utils import get_data_from_cache  # noqa: E402

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
RESULT_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
LONGEST_FAULT = 20  # seconds
app = Flask(__name__)
state = {}


def new_key():
    """Not as PEM, which Open edX would parse and check again in every request."""
    return {"key": rsa.generate_private_key(65537, 2048), "key_id": secrets.token_hex(4)}


FIRST_KEY = new_key()


def consumer():
    root, tool = request.url_root.rstrip("/"), state["tool"]
    platform = LtiAdvantageConsumer(
        iss=root,
        lti_oidc_url=f"{tool}/lti/login",
        lti_launch_url=f"{tool}/lti/launch",
        client_id="workshop",
        deployment_id="1",
        rsa_key=state["key"],
        rsa_key_id=state["key_id"],
        redirect_uris=[f"{tool}/lti/launch"],
        tool_keyset_url=f"{root}/tool-keys" if state.get("tool_keys") else f"{tool}/lti/keys",
    )
    platform.enable_deep_linking(f"{tool}/lti/pick", f"{root}/picked")
    return platform


@app.post("/control")
def control():
    changes = request.json
    if changes.pop("reset", False):
        state.clear()
        state.update(faults={}, calls=[], scores=[], grades={}, results={}, picked=[], **FIRST_KEY)
    if changes.pop("rotate", False):
        state.update(new_key())
    for user, points in changes.pop("teacher_gives", {}).items():
        state["grades"][user] = points
        state["results"][user] = {"resultScore": points, "resultMaximum": state["canvas_points"]}
    state.update(changes)
    return {name: state[name] for name in ("calls", "scores", "grades", "key_id", "picked")}


@app.get("/tool-keys")
def tool_keys():
    """The keys of a tool that is a test client, and so has no address to fetch them from."""
    return state["tool_keys"]


@app.before_request
def misbehave():
    if request.endpoint not in ("keys", "token", "score", "results"):
        return None
    state["calls"].append(request.endpoint)
    match state["faults"].get(request.endpoint):
        case int(status):
            return {"error": "The platform was told to fail."}, status
        case [int(status), str(reason)]:  # as Moodle refuses
            return Response("[]", f"{status} {reason}", mimetype="application/json")
        case "hang":
            _hang(request.endpoint)
            abort(504)
        case "trickle":
            return Response(time.sleep(0.1) or b" " for _ in range(10 * LONGEST_FAULT))
        case "redirect":
            return redirect("/tool-keys", 307)
    return None


def _hang(endpoint):
    deadline, fault = time.monotonic() + LONGEST_FAULT, state["faults"][endpoint]
    while state["faults"].get(endpoint) == fault and time.monotonic() < deadline:
        time.sleep(0.05)


@app.get("/course")
def course():
    """The link, opened in a frame or in the whole window."""
    asked = request.args
    launch = Lti1p3LaunchData(
        user_id=asked["user"],
        user_role=asked["role"],
        config_id="workshop",
        resource_link_id=asked.get("link", "homework-1"),
        name=asked.get("name"),
        email=asked.get("email"),
        message_type="LtiDeepLinkingRequest" if "pick" in asked else "LtiResourceLinkRequest",
    )
    login = consumer().prepare_preflight_url(launch)
    if "frame" not in asked:
        return redirect(login)
    return (
        f'<h1>Statistics 201</h1><iframe src="{escape(login)}" width="900" height="500"></iframe>'
    )


@app.get("/auth")
def auth():
    launch, platform = get_data_from_cache(request.args["lti_message_hint"]), consumer()
    platform.set_user_data(launch.user_id, launch.user_role, launch.name, launch.email)
    platform.set_resource_link_claim(launch.resource_link_id, title="Base rates")
    platform.set_context_claim(state.get("course", "course-1"), context_label="STAT 201")
    items = state.get("items") or f"{request.url_root}lineitems"
    platform.enable_ags(items, f"{items}/{launch.resource_link_id}/lineitem?type_id=7")
    if "canvas_points" in state:
        product = {"product_family_code": "canvas"}
        platform.set_extra_claim(
            {"https://purl.imsglobal.org/spec/lti/claim/tool_platform": product}
        )
    for item in state["picked"]:
        if item["title"] == launch.resource_link_id:
            platform.set_dl_content_launch_parameters(item["url"], item["custom"])
    platform.set_extra_claim(state.get("claims", {}))
    message = platform.generate_launch_request(request.args)
    if "lifetime" in state:
        claims = platform.key_handler.validate_and_decode(message["id_token"])
        message["id_token"] = platform.key_handler.encode_and_sign(claims, state["lifetime"])
    inputs = (f'<input type="hidden" name="{n}" value="{escape(v)}">' for n, v in message.items())
    return (
        f'<form method="post" action="{escape(platform.launch_url)}">{"".join(inputs)}</form>'
        "<script>document.forms[0].submit()</script>"
    )


@app.post("/picked")
def picked():
    """Each item becomes a link, whose id is its title."""
    state["picked"] += consumer().check_and_decode_deep_linking_token(request.form["JWT"])
    return "<h1>The links are added</h1>"


@app.get("/keys")
def keys():
    return consumer().get_public_keyset()


@app.post("/token")
def token():
    try:
        return consumer().access_token(request.form)
    except Lti1p3Exception as error:
        return {"error": repr(error)}, 400


def require_scope(scope):
    try:
        assert consumer().check_token(request.authorization.token, [scope])
    except Exception:
        abort(401)


@app.get("/lineitems/<link>/lineitem/results")
def results(link):
    require_scope(RESULT_SCOPE)
    result = state["results"].get(request.args["user_id"])
    return [{name: it for name, it in result.items() if it is not None}] if result else []


def grade_as_canvas_does(sent):
    """Its flag keeps any grade, whoever gave it. The result changes even then."""
    user, share = sent["userId"], sent["scoreGiven"] / sent["scoreMaximum"]
    keeps = sent.get(CANVAS_SUBMISSION, {}).get("prioritize_non_tool_grade")
    if not keeps or state["grades"].get(user) is None:
        state["grades"][user] = round(share * state["canvas_points"], 2)
    result = {"resultScore": sent["scoreGiven"], "resultMaximum": sent["scoreMaximum"]}
    state["results"][user] = result


@app.post("/api/lti/courses/1/line_items/<link>/scores")
@app.post("/lineitems/<link>/lineitem/scores")
def score(link):
    require_scope(SCORE_SCOPE)
    sent = json.loads(request.data)
    checked = LtiAgsScoreSerializer(data=sent)
    if request.mimetype != "application/vnd.ims.lis.v1.score+json" or not checked.is_valid():
        abort(400)
    if request.args.get("type_id") != "7":
        abort(403)
    second = int(checked.validated_data["timestamp"].timestamp())
    own = (it for it in state["scores"] if (it["link"], it["userId"]) == (link, sent["userId"]))
    if any(earlier["second"] >= second for earlier in own):
        return Response("[]", "409 Refusing score with an earlier timestamp")
    if "canvas_points" in state:
        if datetime.fromisoformat(sent["submission"]["submittedAt"]).timestamp() > time.time() + 60:
            return {"errors": {"message": "The submitted_at timestamp is in the future."}}, 400
        grade_as_canvas_does(sent)
    if sent["gradingProgress"] == "FullyGraded":
        state["scores"].append(sent | {"link": link, "second": second})
    if state["faults"].get("score") == "lose the reply":
        _hang("score")
    return ""


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    print(server.port, flush=True)
    server.serve_forever()

import json
import re

import pytest
from click.testing import CliRunner

from app.cli import main
from app.courses.lti.platforms import Platform

ROOT = "https://lms.example.edu"
OPTIONS = {"issuer": ROOT, "client-id": "17", "deployment": "1"}
OPTIONS |= {f"{name}-url": f"{ROOT}/{name}" for name in ("auth", "token", "keys")}


@pytest.fixture
def lti(tmp_path, database_url):
    """These commands call no platform."""

    def lti(command, options=()):
        arguments = [f"--{name}={value}" for name, value in dict(options).items()]
        return CliRunner(env={"DATABASE_URL": database_url}).invoke(
            main, ["lti", command, f"--data-dir={tmp_path}", *arguments]
        )

    return lti


def test_a_platform_is_added_listed_and_removed(lti):
    assert "No platform is registered" in lti("list").output
    assert lti("add", OPTIONS).exit_code == 0
    lti("add", OPTIONS | {"deployment": "2"})
    lti("add", OPTIONS | {"client-id": "18"})
    assert re.findall(r"Deployments: +(.*)", lti("list").output) == ["1 2", "1"]
    assert "several client ids" in lti("remove", {"issuer": ROOT}).output
    assert lti("remove", {"issuer": ROOT, "client-id": "17"}).exit_code == 0
    assert re.findall(r"Client id: +(.*)", lti("list").output) == ["18"]
    assert lti("remove", {"issuer": ROOT, "client-id": "17"}).exit_code == 1


def test_it_prints_what_to_paste_with_the_servers_own_address(lti):
    root = "https://stats.example.edu/base-rates"
    output = lti("add", OPTIONS | {"public-url": f"{root}/"}).output
    canvas = json.loads(output[output.index("{") : output.rindex("}") + 1])
    addresses = [
        canvas[name] for name in ("oidc_initiation_url", "target_link_uri", "public_jwk_url")
    ]
    assert addresses == [f"{root}/lti/{name}" for name in ("login", "launch", "keys")]
    assert all(address in output.partition("For Moodle")[2] for address in addresses)


def test_the_set_up_asks_for_what_places_and_right_grades_need(lti):
    canvas, _, moodle = lti("list").output.partition("For Moodle")
    assert all(words in canvas for words in ("as Points", "scope/result.readonly"))
    assert all(words in moodle for words in ("launcher's email", "Show in activity chooser"))


@pytest.mark.parametrize("name", ["issuer", "auth-url", "token-url", "keys-url", "service-url"])
def test_plain_http_is_refused_except_on_loopback(lti, name):
    refused = lti("add", OPTIONS | {name: "http://lms.example.edu/x"})
    assert (refused.exit_code, f"--{name}" in refused.output) == (2, True)
    assert "No platform" in lti("list").output
    assert lti("add", OPTIONS | {name: "http://127.0.0.1:8001/x"}).exit_code == 0


@pytest.mark.parametrize(
    ("url", "is_owned"),
    [
        ("https://LMS.example.edu:443/lineitems/1?type_id=2", True),
        ("http://lms.example.edu/x", False),
        ("https://lms.example.edu:8443/x", False),
        ("https://lms.example.edu.other.example/x", False),
        ("https://lms.example.edu@other.example/x", False),
        ("https://other.example\\@lms.example.edu/x", False),
        ("https://[/x", False),
        ("", False),
    ],
)
def test_a_platform_owns_only_its_registered_hosts(url, is_owned):
    assert Platform("an issuer", "17", ["1"], *[f"{ROOT}/x"] * 3).owns(url) == is_owned

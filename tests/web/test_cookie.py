import time

import pytest

from tests.markup import Page
from tests.support import Browser


@pytest.fixture
def cookie(app, student):
    """That of a visitor who has typed something."""
    student.edit("/", "t=mine")
    found = student.client.get_cookie(app.config["SESSION_COOKIE_NAME"])
    return f"{found.key}={found.value}"


def open_with(app, header):
    return app.test_client(use_cookies=False).get("/", environ_overrides={"HTTP_COOKIE": header})


@pytest.mark.parametrize("seconds", [-3, -86400, 500 * 86400])
def test_a_cookie_is_read_whatever_the_clock_says(student, cookie, monkeypatch, seconds):
    then = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: then)
    assert student.edit("/", "posterior=1/2").value("t") == "mine"


@pytest.mark.parametrize(
    "header",
    [
        "city=Z\xc3\xbcrich; {cookie}",
        'note="unmatched; {cookie}; other="x"',
        "{name}=from.another.path; {cookie}",
        "a=1,{cookie}",
    ],
)
def test_a_cookie_is_found_among_odd_neighbours(app, cookie, header):
    reply = open_with(app, header.format(cookie=cookie, name=cookie.partition("=")[0]))
    assert Page(reply).value("t") == "mine"


@pytest.mark.parametrize("spoil", [lambda cookie: cookie[:-5], lambda cookie: ""])
def test_a_cookie_that_cannot_be_read_is_not_overwritten(app, cookie, spoil):
    second = open_with(app, spoil(cookie)).headers["Set-Cookie"].partition(";")[0]
    assert second.partition("=")[0] != cookie.partition("=")[0]
    assert "Set-Cookie" not in open_with(app, f"{spoil(cookie)}; {second}").headers
    assert Page(open_with(app, f"{second}; {cookie}")).value("t") == "mine"


def test_an_open_page_restores_a_lost_cookie_but_not_over_newer_work(app, student, cookie):
    secret = student.open("/").select_one("#activity")["data-visitor"]
    emptied, busy = Browser(app), Browser(app)
    busy.edit("/", "t=newer")
    for browser in (emptied, busy):
        browser.client.post("/cookie", data={"csrf_token": browser.token, "visitor": secret})
    assert [browser.open("/").value("t") for browser in (emptied, busy)] == ["mine", "newer"]

"""The limit on making courses."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.courses.routes import guess_limits
from tests.support import Browser, everything_stored


@pytest.fixture
def three_at_once(monkeypatch):
    monkeypatch.setattr(guess_limits, "CLASSES_AT_ONCE", 3)


def create(app, address="192.0.2.1", **form):
    """Each class comes from a new browser, so only the address can be counted."""
    browser = Browser(app)
    form = {"csrf_token": browser.token, "title": "Mine", **form}
    reply = browser.client.post("/teach", data=form, environ_base={"REMOTE_ADDR": address})
    return reply.status_code


def set_clock(monkeypatch, at):
    monkeypatch.setattr(time, "time", lambda: at)


def test_an_address_makes_100_classes_and_then_one_in_five_minutes(app, db, monkeypatch):
    set_clock(monkeypatch, now := time.time())
    assert [create(app) for _ in range(102)] == [303] * 100 + [429] * 2
    assert (len(everything_stored(db)["courses"]), create(app, "192.0.2.2")) == (100, 303)
    set_clock(monkeypatch, now + 301)
    assert [create(app), create(app)] == [303, 429]


def test_a_refusal_says_how_long_to_wait_and_keeps_the_title(student, three_at_once):
    *_, page = [student.post("/teach", {"title": title}) for title in "ABCD"]
    assert (page.status, page.value("title")) == (429, "D")
    assert "Try again in 5 min" in page.words("#note-title")


def test_a_double_press_and_a_refused_form_do_not_count(student, db, three_at_once):
    form = student.open("/teach")
    for title in ("A", "A", " ", "B", "B", "C", "C", "A"):
        assert student.submit(form, "/teach", title=title).status == (400 if title == " " else 200)
    assert sorted(row.title for row in everything_stored(db)["courses"]) == ["A", "B", "C"]


def test_requests_that_arrive_together_do_not_pass_the_limit(app, three_at_once):
    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(create, [app] * 8)) == [303] * 3 + [429] * 5


def test_one_ipv6_network_counts_as_one_address(app, three_at_once):
    assert [create(app, f"2001:db8::{n}") for n in range(4)] == [303] * 3 + [429]
    assert create(app, "2001:db8:0:1::1") == 303
    assert {create(app, f"::ffff:192.0.2.{n}") for n in range(4)} == {303}


def test_the_password_lifts_the_limit(make_app, monkeypatch, three_at_once):
    monkeypatch.setenv("BASERATE_PASSWORD", "chalk")
    app = make_app()
    assert {create(app, password="chalk") for _ in range(5)} == {303}


def test_a_clock_that_is_set_back_does_not_lengthen_the_wait(app, monkeypatch, three_at_once):
    assert [create(app) for _ in range(4)] == [303] * 3 + [429]
    set_clock(monkeypatch, earlier := time.time() - 7200)
    assert create(app) == 429
    set_clock(monkeypatch, earlier + 301)
    assert [create(app), create(app)] == [303, 429]

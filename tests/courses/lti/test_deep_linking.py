"""An instructor picks assignments from inside the platform, where no cookie arrives."""

import pytest
import requests

from tests.courses.lti.lms import Instructor, post_launch
from tests.markup import Page
from tests.support import Browser


@pytest.fixture
def pick(app, lms):
    lms.connect(app)

    def pick(*forms, user="professor", role="instructor"):
        """Gives the last page."""
        page = lms.launch(Browser(app), user, role, pick="")
        for form in forms:
            if "assignment" in form:
                ids = {
                    it.words("bdi"): it.select_one("input")["value"]
                    for it in page.select("#pick label")
                }
                form = {"assignment": [ids[title] for title in form["assignment"]]}
            proof = {name: page.value(name) for name in ("state", "ticket")}
            reply = app.test_client().post("/lti/pick", data=proof | form)
            assert "Set-Cookie" not in reply.headers
            assert "frame-ancestors" not in reply.headers["Content-Security-Policy"]
            page = Page(reply)
        return page

    return pick


def send_back(page):
    address = page.select_one("form")["action"]
    requests.post(address, {"JWT": page.value("JWT")}, timeout=10).raise_for_status()


THREE_WEEKS = {"title": "Spring", "start": "three-weeks"}


@pytest.mark.own_language  # it reads the titles in a signed token
def test_picked_links_have_their_points_and_need_no_setting_up(app, lms, pick):
    send_back(pick(THREE_WEEKS, {"assignment": ["Check before", "Homework 1"]}))
    check, homework = lms.set()["picked"]
    professor = Instructor(app)
    professor.root = lms.launch(professor, "professor", "instructor", link="Homework 1").path
    points = professor.look("/homework").words("#state").split()[2]
    assert (homework["lineItem"]["scoreMaximum"], "lineItem" in check) == (int(points), False)
    professor.at("Check before").set("state=open")
    assert "Question 1 of 8" in lms.launch(Browser(app), "s1", link="Check before").text


@pytest.mark.own_language  # it reads the titles in a signed token
def test_a_copied_link_opens_next_terms_copy_and_never_last_terms_work(app, lms, pick):
    send_back(pick(THREE_WEEKS, {"assignment": ["Homework 1"]}))
    [item], professor = lms.set()["picked"], Instructor(app)
    old = lms.launch(professor, "professor", "instructor", link="Homework 1").path
    lms.set(course="autumn", picked=[item | {"title": "Copied"}])
    assert lms.launch(Browser(app), "s1", link="Copied").status == 409
    page = lms.set_up(
        professor, {"title": "Autumn", "start": old.split("/")[2][:12]}, link="Copied"
    )
    assert (page.value("title"), page.words("h1"), old in page.path) == (
        "Homework 1",
        "Autumn",
        False,
    )


def test_only_an_owner_or_a_co_teacher_can_pick(app, lms, pick):
    assert pick(user="s1", role="student").status == 409
    pick(THREE_WEEKS)
    for user, role, status in (("s1", "student", 409), ("t1", "staff", 403)):
        page = pick(user=user, role=role)
        assert (page.status, "Homework 1" in page.text) == (status, False)


def test_the_state_alone_picks_nothing_and_signs_nobody_in(app, lms, pick):
    browser = Browser(app)
    message = lms.message(browser, "professor", "instructor", pick="")
    post_launch(browser, message)
    assert Browser(app).post("/lti/pick", {"state": message["state"], **THREE_WEEKS}).status == 400
    assert browser.open(f"/lti/continue?state={message['state']}").status == 401


def test_a_course_that_was_made_here_is_chosen_by_its_link(lms, pick, teacher):
    assert pick({"link": teacher.invite("assistant")}).status == 400
    page = pick({"link": teacher.look("/manage").words("[data-instructor-link]")})
    assert page.words("#pick bdi") == "Statistics 201"

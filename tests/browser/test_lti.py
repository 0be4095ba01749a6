"""Launch, work and grade return, in Chromium, against Open edX's LTI."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, by_mouse, field, meets_the_standards
from tests.support import Server


@pytest.fixture
def server(tmp_path, lms):
    with Server(tmp_path / "data") as server:
        lms.connect_server(server)
        yield server


@pytest.mark.whole_page
def test_launch_work_and_grade_return(visit, lms):
    professor = visit("/teach")
    professor.fill("[name=title]", "An earlier class")
    professor.keyboard.press("Enter")
    professor.wait_for_selector("[data-join-code]")
    professor.goto(lms.course("professor", "instructor"))
    expect(professor.locator("[name=title]")).to_have_value("STAT 201: Base rates")
    meets_the_standards(professor)
    professor.get_by_role("button", name="Create it").dblclick()
    expect(professor.locator("#state")).to_contain_text("has 82 points")
    professor.get_by_role("link", name="Canvas and Moodle").click()

    course = visit(lms.course("s1", name="Zoë", frame=""))
    with course.context.expect_page() as opened:
        course.frame_locator("iframe").get_by_role("link", name="Continue in a new tab").click()
    student = opened.value
    student.wait_for_url("**/class/guide")
    student.goto("/class/guide/wrap-up")
    by_mouse(student, "separated=1/4", "weak=1/2")
    expect(student.locator("#homework")).to_contain_text("Your score: 5 of 82")
    lms.wait_for({"s1": 5})
    expect(professor.locator("tbody")).to_contain_text("5 of 82. It was sent")
    meets_the_standards(professor)

    phone = visit(lms.course("s1"), viewport=PHONE)
    expect(field(phone, "weak")).to_have_value("1/2")
    by_mouse(phone, "interval=no", "invariance=no")
    lms.wait_for({"s1": 10})

    # The platform's post came without our cookie, and must not have replaced it.
    professor.goto("/teach")
    expect(professor.locator(".links li")).to_have_count(2)


def test_a_refused_launch_says_why_even_in_a_frame(visit, lms):
    page = visit(lms.course("s1"))
    expect(page.locator("#reason")).to_contain_text("has not set this link up")
    meets_the_standards(page)
    page.goto(lms.course("s1", frame=""))
    page.locator("iframe").evaluate("frame => (frame.src = frame.src.replace('=workshop', '=x'))")
    expect(page.frame_locator("iframe").locator("#reason")).to_contain_text("does not know")


def test_a_students_launch_closes_the_instructors_pages(visit, lms):
    page = visit(lms.course("professor", "instructor"))
    page.get_by_role("button", name="Create it").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("button", name="Make a new link of my own").click()
    link, tab = page.text_content("[data-instructor-link]"), page.context.new_page()
    tab.goto(page.url)
    page.goto(lms.course("s1"))
    page.wait_for_url("**/class/guide")
    page.go_back()
    for each in (page, tab):
        expect(each.get_by_text("not signed in to this course")).to_be_visible()
        assert link not in each.content()


def test_assignments_are_picked_inside_the_platforms_frame(visit, lms):
    page = visit(lms.course("professor", "instructor", pick="", frame=""))
    dialog = page.frame_locator("iframe")
    dialog.locator("[value=three-weeks]").check()
    dialog.get_by_role("button", name="Create it").click()
    for title in ("Homework 1", "Homework 2"):
        dialog.get_by_label(title).check()
    dialog.get_by_role("button", name="Continue").click()
    dialog.get_by_role("button", name="Add them").click()
    expect(dialog.locator("h1")).to_have_text("The links are added")
    page.goto(lms.course("professor", "instructor", link="Homework 2"))
    expect(page.locator("#assignment-title")).to_have_text("Homework 2")

"""Signing out on a shared computer, with other tabs, Back and unsent edits."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import LAPTOP, PHONE, by_mouse, field, join, meets_the_standards, teach

STEP = "/class/guide/1"


def confirm(page):
    page.get_by_label("I have saved").check()
    page.get_by_role("button", name="Sign out").click()


def another_tab(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_students_pages_do_not_outlast_the_sign_out(visit, viewport):
    student = join(visit, teach(visit)[1], "Sam", viewport=viewport)
    tabs = [another_tab(student, path) for path in (STEP, "/class/seat")]
    student.get_by_role("link", name="Sign out").click()
    code = student.inner_text("[data-resume-code]")
    meets_the_standards(student)
    confirm(student)
    expect(student.get_by_text("You are signed out")).to_be_visible()
    student.go_back()
    expect(student.locator("[data-resume-code]")).to_have_count(0)
    student.go_back()
    for page in (student, *tabs):
        page.wait_for_url("**/join")
        assert not any(it in page.content() for it in ("Sam", code, code.replace("-", "")))


def test_nothing_that_was_typed_outlasts_the_sign_out(visit):
    student = join(visit, teach(visit)[1], "Sam")
    tab = another_tab(student, "/estimate/paste")
    tab.locator("textarea").first.fill("PRIVATE,1")
    tab.reload()
    expect(tab.locator("textarea").first).to_have_value("PRIVATE,1")
    student.get_by_role("link", name="Sign out").click()
    confirm(student)
    expect(student.get_by_text("You are signed out")).to_be_visible()
    expect(tab.locator("textarea").first).to_have_value("")
    assert "PRIVATE" not in tab.evaluate("JSON.stringify(sessionStorage)")
    student.evaluate("history.go(2 - history.length)")
    student.wait_for_function(
        "!document.querySelector('.banner') && document.readyState == 'complete'"
    )
    expect(student.locator("[name=name]")).to_have_value("")


def test_an_instructors_pages_do_not_outlast_the_sign_out(visit):
    teacher, _ = teach(visit)
    links = another_tab(teacher, f"{teacher.url}/manage")
    link = links.text_content("[data-instructor-link]")
    teacher.get_by_role("link", name="Sign out").click()
    assert teacher.text_content("[data-staff-link]") == link
    meets_the_standards(teacher)
    confirm(teacher)
    expect(links.get_by_text("not signed in to this course")).to_be_visible()
    assert link not in links.content()


def leave_an_edit_unsent(visit):
    code = teach(visit)[1]
    student = join(visit, code, "Sam")
    student.goto(STEP)
    student.context.route(
        f"**{STEP}", lambda it: it.abort() if it.request.method == "POST" else it.continue_()
    )
    field(student, "t").fill("1/7")
    student.get_by_role("link", name="Sign out").click()
    expect(student.locator("#unsent")).to_contain_text("Step 1")
    return student, code


@pytest.mark.whole_page
def test_the_sign_out_page_sends_what_is_unsent(visit):
    student, _ = leave_an_edit_unsent(visit)
    resume_code = student.inner_text("[data-resume-code]")
    student.context.unroute_all()
    expect(student.locator("#unsent")).to_be_hidden()
    confirm(student)
    elsewhere = visit(f"/join?page=guide/1#{resume_code}")
    expect(field(elsewhere, "t")).to_have_value("1/7")


@pytest.mark.whole_page
def test_an_edit_that_stays_unsent_is_asked_about_and_waits_for_its_student(visit):
    page, code = leave_an_edit_unsent(visit)
    resume_code = page.inner_text("[data-resume-code]")
    meets_the_standards(page)
    confirm(page)
    expect(page.get_by_label("without saving")).to_be_focused()
    page.get_by_label("without saving").check()
    confirm(page)
    page.wait_for_url("**/join")
    page.context.unroute_all()
    page.fill("[name=code]", code)
    page.fill("[name=name]", "Kim")
    page.keyboard.press("Enter")
    page.wait_for_url("**/class/**")
    page.goto(STEP)
    by_mouse(page, "posterior=1/2")
    expect(field(page, "t")).to_have_value("")
    page.goto(f"/join?page=guide/1#{resume_code}")
    expect(field(page, "t")).to_have_value("1/7")

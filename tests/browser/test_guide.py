"""The guide on whole boards. test_beats.py goes through it as a newcomer does."""

import pytest
from playwright.sync_api import expect

from app.learn.guide import PAGES
from tests.browser.driving import (
    audit_is,
    by_keyboard,
    by_mouse,
    field,
    meets_the_standards,
    tab_to,
)
from tests.walkthrough import GUIDE


@pytest.mark.parametrize("work", [by_mouse, by_keyboard])
@pytest.mark.whole_page
def test_the_five_steps_and_the_wrap_up(visit, work):
    page = visit("/guide/1")
    for step, edits in GUIDE.items():
        page.wait_for_url(f"**/{step}")
        expect(page.locator("#takeaway")).to_have_count(0)
        work(page, *edits)
        audit_is(page, "pass")
        expect(page.locator("#takeaway")).to_be_in_viewport()
        onward = page.locator("[rel=next]")
        if work is by_mouse:
            onward.click()
        else:
            tab_to(page, onward)
            page.keyboard.press("Enter")
    expect(page.locator(".page-links .credited")).to_have_count(len(GUIDE))


@pytest.mark.whole_page
def test_words_typed_just_before_next_are_in_the_summary(visit):
    page = visit("/guide/conclusion")
    field(page, "assumption").fill("The camera\nstayed the same.")
    page.locator("[rel=next]").click()
    expect(page.locator(".summary")).to_contain_text("The camera stayed the same.")


@pytest.mark.whole_page
def test_arrowing_past_an_option_is_not_an_attempt(visit):
    page = visit("/guide/4")
    sent = []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    tab_to(page, field(page, "class").first)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    audit_is(page, "fail")
    assert [body.rpartition("=")[2] for body in sent if ".class=" in body] == ["incompatible"]


@pytest.mark.parametrize("id", PAGES)
@pytest.mark.whole_page
def test_each_page_meets_the_standards(visit, id):
    page = visit(f"/{id}")
    if id in GUIDE:
        by_mouse(page, "hint=1", "solution=open", *GUIDE[id])
    meets_the_standards(page)

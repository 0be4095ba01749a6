"""Other languages in a real browser: the switch, the room that they need, and input methods."""

import pytest
from playwright.sync_api import expect

from app.i18n import languages
from app.learn.guide import UNSEEN
from tests.browser.driving import (
    PHONE,
    by_touch,
    cut_off,
    field,
    judged,
    marker,
    meets_the_standards,
    teach,
)
from tests.browser.guide_walk import WALK, go_on, is_in_view_together, own_problem
from tests.browser.test_labs import fitted
from tests.lab_beats import BEATS, STORY
from tests.learn.labs.screen import LabStudent
from tests.support import Browser

# The keywords as a student would type them.
TYPED = {
    "es-ES": {"not identified": "no identificado", "undefined": "indefinido", "2 of 8": "2 de 8"},
    "zh-CN": {"not identified": "不可识别", "undefined": "无定义", "2 of 8": "8分之2"},
}


def typed_in(locale, edit):
    name, _, text = edit.partition("=")
    is_typed = name in ("t", "posterior") and text in TYPED[locale]
    return f"{name}={TYPED[locale][text]}" if is_typed else edit


@pytest.mark.parametrize("locale", TYPED)
def test_the_whole_guide_on_a_phone_with_nothing_cut_off(visit, locale):
    page = visit("/guide", viewport=PHONE, has_touch=True, locale=locale)
    assert page.locator("html").get_attribute("lang")[:2] == locale[:2]
    for id, beats in WALK.items():
        page.wait_for_url(f"**/{id}")
        for edits in own_problem(page) if id == UNSEEN else beats:
            for edit in (None, *edits):
                if edit:
                    by_touch(page, typed_in(locale, edit))
                is_in_view_together(page)
                assert cut_off(page) == [], (page.url, edit)
            go_on(page, by_touch)
    done = page.locator(".summary .tag").all_inner_texts()
    assert (len(done), len(set(done)), cut_off(page)) == (len(WALK), 1, [])


EDIT = """value => {
  const button = Object.assign(document.createElement("button"), {name: "edit", value});
  document.getElementById("activity").appendChild(button).click();
  button.remove();
}"""


@pytest.mark.parametrize("id", ["start", *BEATS])
def test_nothing_is_cut_off_on_any_beat_of_the_story_or_a_lab(visit, app, id):
    """A student in English finds each action's edit, because the actions name stops in English."""
    english = LabStudent(Browser(app), id)
    pages = [visit(f"/{id}", viewport=PHONE, locale=locale) for locale in TYPED]
    for beat, actions in BEATS.get(id, STORY).items():
        for action in (f"beat={beat}", *actions):
            english.edit(edit := english.screen.edit_for(action))
            for page in pages:
                page.evaluate(EDIT, edit)
                fitted(page)
                assert cut_off(page) == [], action


def test_text_that_is_cut_off_would_be_noticed(visit):
    page = visit("/guide/1", viewport=PHONE)
    page.locator("#undo").evaluate(
        "e => { e.textContent = 'Wide '.repeat(30); e.style.whiteSpace = 'nowrap' }"
    )
    assert any("Wide" in each for each in cut_off(page))


def switch_to_spanish(page):
    page.click(".languages summary")
    page.click(".languages [lang=es]")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    page.wait_for_load_state()


@pytest.mark.parametrize("is_refused", [False, True])
def test_the_switch_keeps_what_was_typed_into_a_form_and_leaves_no_copy(visit, is_refused):
    page = visit("/join")
    page.fill("[name=code]", "WRONG")
    page.fill("[name=name]", "María")
    if is_refused:
        page.keyboard.press("Enter")
        page.wait_for_selector("[aria-invalid=true]")
    switch_to_spanish(page)
    assert [page.input_value(f"[name={it}]") for it in ("code", "name")] == ["WRONG", "María"]
    assert "María" not in page.evaluate("JSON.stringify(sessionStorage)")
    expect(page.locator(".banner")).to_have_count(1 if is_refused else 0)


def test_the_switch_after_a_refusal_carries_no_other_form_and_no_confirmation(visit):
    page, _code = teach(visit)
    page.goto(page.get_attribute("a[href$='/manage']", "href"))
    page.fill("#course [name=zone]", "Mars/X")
    page.keyboard.press("Enter")
    page.wait_for_selector("[aria-invalid=true]")
    page.check("[name=sure]")
    switch_to_spanish(page)
    expect(page.locator("#course [name=zone]")).to_have_value("Mars/X")
    expect(page.locator(".banner")).to_contain_text("cuando envíes el formulario")
    expect(page.locator("[name=sure]")).not_to_be_checked()
    expect(page.locator("main details[open]")).to_have_count(0)


def test_the_switch_does_not_hide_a_colleagues_change_to_the_form(visit):
    page, _code = teach(visit)
    colleague = page.context.new_page()
    for each, title in ((page, "Mine"), (colleague, "Theirs")):
        each.goto(page.get_attribute("a[href$='/manage']", "href"))
        each.fill("#course [name=title]", title)
    page.check("#course [value=zh-Hans]")
    colleague.click("#course button")
    colleague.wait_for_selector(".banner")
    switch_to_spanish(page)
    expect(page.locator("#course [value=zh-Hans]")).to_be_checked()
    page.click("#course button")
    expect(page.locator("#note-title")).to_contain_text("Theirs")
    expect(page.locator("#course [name=title]")).to_have_value("Mine")


def test_the_switch_carries_no_text_into_a_form_about_something_else(visit):
    page = visit("/join")
    page.locator("form").first.evaluate(
        "form => form.insertAdjacentHTML('afterbegin', '<input type=hidden name=student value=7>')"
    )
    page.fill("[name=name]", "María")
    switch_to_spanish(page)
    assert page.input_value("[name=name]") == ""


def test_the_switch_keeps_a_half_typed_answer_and_back_does_not_undo_it(visit):
    page = visit("/labs?lang=zh", viewport=PHONE, whole_page=True)
    page.goto("/")
    field(page, "t").fill("1/")
    page.click(".menu summary")
    page.click(".languages summary")
    page.click(".languages [lang=es]")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(field(page, "t")).to_have_value("1/")
    page.go_back()
    page.wait_for_url("**/labs")
    expect(page.locator("html")).to_have_attribute("lang", "es")


@pytest.mark.parametrize("locale", TYPED)
def test_a_page_meets_the_standards(visit, locale):
    page = visit("/guide/1", locale=locale)
    meets_the_standards(page)
    page.click(".languages summary")
    assert page.locator(".languages a:visible").count() == len(languages())


def test_scripts_speak_the_pages_language_and_replies_keep_it(visit):
    page = visit("/", locale="es-ES", whole_page=True)
    page.context.new_page().goto("/learn?lang=zh")
    marker(page, 1).click()
    judged(page)
    expect(page.locator("#undo")).to_have_text("Deshacer")
    page.context.set_offline(True)
    marker(page, 2).click()
    expect(page.locator("#notice")).to_contain_text("servidor")


def compose(page, text):
    page.keys = getattr(page, "keys", None) or page.context.new_cdp_session(page)
    end = len(text)
    page.keys.send(
        "Input.imeSetComposition", {"text": text, "selectionStart": end, "selectionEnd": end}
    )


def bodies_sent_by(page):
    sent = []
    page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    return sent


def test_half_composed_text_is_not_sent_and_a_reply_does_not_break_it(visit):
    page = visit("/", locale="zh-CN", whole_page=True)
    sent, other_tab = bodies_sent_by(page), page.context.new_page()
    other_tab.goto("/")
    field(page, "t").focus()
    compose(page, "buke")
    marker(other_tab, 1).click()
    expect(marker(page, 1)).to_have_attribute("data-place", "N")
    expect(field(page, "t")).to_have_value("buke")
    compose(page, "bukeshibie")
    page.keyboard.insert_text("不可识别")
    judged(page)
    expect(page.locator("#note-t")).to_have_attribute("data-verdict", "wrong")
    expect(field(page, "t")).to_have_value("不可识别")
    assert [body for body in sent if "buke" in body] == []


def test_a_delayed_preview_does_not_carry_half_composed_text(visit):
    page, _ = teach(visit)
    page.goto(f"{page.url}/scenarios/new")
    sent = bodies_sent_by(page)
    page.focus("[name=title]")
    with page.expect_response(lambda reply: "title=Flu" in (reply.request.post_data or "")):
        page.keyboard.insert_text("Flu")
        compose(page, "liugan")
    assert [body for body in sent if "liugan" in body] == []

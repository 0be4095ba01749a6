import pytest

from app.i18n import ENGLISH, languages, using
from app.learn.guide.steps import STEPS

pytestmark = pytest.mark.own_language


def typed(page):
    return page.select_one("#field-t")["value"]


def test_a_keyword_button_fills_in_the_readers_word_and_stores_the_english(student):
    student.open("/guide/4?lang=zh-Hans")
    button = student.edit("/guide/4", "layout=whole").select_one("[id='press-t=incompatible']")
    assert button["value"] == "t=不相容"
    assert typed(student.edit("/guide/4", "t=无定义")) == "无定义"
    assert typed(student.open("/guide/4?lang=en")) == "undefined"
    assert typed(student.open("/guide/4?lang=es")) == "indefinido"


@pytest.mark.parametrize("word", ["undefined", "indefinido"])
def test_a_keyword_is_not_replaced_while_it_is_being_typed(student, word):
    student.open("/guide/4?lang=es")
    assert typed(student.edit("/guide/4", f"t={word}", kind="typing")) == word


def test_a_plain_form_that_sends_back_a_translated_keyword_changes_nothing(student):
    student.open("/guide/4?lang=es")
    page = student.edit("/guide/4", "t=undefined")
    revision = page.select_one("#sheet")["data-revision"]
    page = student.submit(student.open("/guide/4"), "/guide/4", t="indefinido")
    assert page.select_one("#sheet")["data-revision"] == revision


def test_the_opening_tasks_are_kept_for_each_language():
    with using(languages()["es"]):
        spanish = STEPS[0].opening_tasks
        assert STEPS[0].opening_tasks is spanish
    with using(ENGLISH):
        assert STEPS[0].opening_tasks is not spanish

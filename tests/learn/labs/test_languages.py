import pytest

from app.i18n import ENGLISH, Language

pytestmark = pytest.mark.own_language

COMMA = Language("comma", "Comma", ",", "\N{NARROW NO-BREAK SPACE}", "{}_%")


@pytest.fixture
def speak(monkeypatch):
    return lambda language: monkeypatch.setattr("app.web.language.DEFAULT", language)


@pytest.mark.parametrize(
    ("name", "beat", "handle", "english", "local"),
    [
        ("learners", "fit-soft", None, "1,000,000", "1\u202f000\u202f000"),
        ("learners", "fit-soft", None, "0.05", "0,05"),
        ("samples", "known", "own-b", "0.25%", "0,25_%"),
        ("states", "outside", "mu1", "5% apples, 5% bananas, 90% cherries", "5_% apples"),
    ],
)
def test_a_choice_is_said_in_each_language_and_stores_the_same(
    lab, speak, name, beat, handle, english, local
):
    def choices(language):
        speak(language)
        screen = lab(name, beat).screen
        options = {it.text: it["value"] for it in screen.page.select("#numbers option")}
        return screen.stops[handle] if handle else options

    first, second = choices(ENGLISH), choices(COMMA)
    assert english in first
    assert any(local in text for text in second)
    assert list(first.values()) == list(second.values())


def test_a_guess_is_shown_in_the_language_and_stored_in_english(lab, speak):
    speak(COMMA)
    assert lab("shift", "flipped").screen.page.select_one('[value="flipped=70%"]').text == "70_%"


def test_the_link_says_that_the_notebook_is_in_english_only_in_another_language(lab, speak):
    assert "English" not in lab("scores", "notebook").screen.page.words("#leads-to")
    speak(COMMA)
    assert "in English" in lab("scores", "notebook").screen.page.words("#leads-to")

import pickle
from fractions import Fraction

import pytest
from markupsafe import escape

from app.display.numbers import as_percent, decimal, rounded, whole_count
from app.i18n import N_, _, all_of, cache_per_language, languages, lazy, sentences, thousands, using


def spoken(tag):
    return using(languages()[tag])


def test_a_message_is_english_until_it_is_written_out():
    with spoken("zh-Hans"):
        message = N_("Error %(status)s", status=N_("Menu"))
    with spoken("es"):
        written = {str(message), f"{message}", f"{message:>1}", str(escape(message)), _(message)}
        assert written == {"Error Menú"}
        assert message == "Error Menu"
    assert str(message) == "Error Menu"


def test_a_message_can_be_sent_to_another_process():
    copy = pickle.loads(pickle.dumps(lazy(as_percent, Fraction(1, 8))))
    with spoken("es"):
        assert (copy, str(copy)) == ("12.5%", "12,5\N{NO-BREAK SPACE}%")


def test_a_cache_keeps_one_result_for_each_language():
    calls = []

    @cache_per_language(8)
    def word():
        calls.append(_("Menu"))
        return calls[-1]

    with spoken("es"):
        assert word() == word() == "Menú"
    assert (word(), calls) == ("Menu", ["Menú", "Menu"])


@pytest.mark.parametrize(
    ("tag", "written"),
    [
        ("en", "1,000 | 12,345 | 1,234,567 | 0.25 | −0.333"),
        ("es", "1000 | 12\u202f345 | 1\u202f234\u202f567 | 0,25 | −0,333"),
        ("zh-Hans", "1,000 | 12,345 | 1,234,567 | 0.25 | −0.333"),
    ],
)
def test_numbers_have_the_languages_marks_but_never_a_point_for_thousands(tag, written):
    with spoken(tag):
        counts = thousands(1000), thousands(12345), whole_count(Fraction(1234567))
        assert " | ".join((*counts, decimal(0.25), rounded(Fraction(-1, 3)))) == written


@pytest.mark.parametrize(
    ("tag", "listed"), [("en", "A, B and C"), ("es", "A, B y C"), ("zh-Hans", "A、B 和 C")]
)
def test_a_list_is_joined_as_the_language_does_it(tag, listed):
    with spoken(tag):
        assert (all_of("ABC"), all_of("A"), all_of("")) == (listed, "A", "")


def test_chinese_sentences_have_no_space_between_them():
    assert sentences("One.", "", "Two?", "三。", "四。") == "One. Two? 三。四。"

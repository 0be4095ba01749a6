"""The pages follow the reader's language. Ids, addresses and files for programs do not."""

from base64 import b64decode
from dataclasses import replace
from fractions import Fraction
from functools import partial
from unicodedata import normalize
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest

from app.estimation.many_states import ConfusionCounts
from app.i18n import ENGLISH, Language, using
from app.parsing.numerals import Unreadable
from tests.estimate.reading.pasted.pasting import answering, read
from tests.estimate.test_pages import COWS, GRID, cells, classifier, survey
from tests.markup import Page

pytestmark = pytest.mark.own_language

COMMA = Language("comma", "Comma", ",", "\N{NARROW NO-BREAK SPACE}", "{}\N{NO-BREAK SPACE}%")
MATRIX = "\ta\tb\na\t80\t20\nb\t5\t95"
SCORES = [0.21, 0.92, 0.31, 0.59, 0.62, 0.77, 0.13, 0.44]
LABELLED = "actual;score\n" + "\n".join(f"{'ab'[n % 2]};{it}" for n, it in enumerate(SCORES))
NEW = "score\n0.73\n0.32\n0.38\n0.16\n0.71"


@pytest.fixture
def foreign(pseudo):
    """Its words are in full-width letters, and its numbers are as in Spanish."""
    return replace(COMMA, locale="foreign", catalogue=pseudo.catalogue)


@pytest.fixture
def speak(monkeypatch):
    return partial(monkeypatch.setattr, "app.web.language.DEFAULT")


@pytest.fixture
def paste(app):
    def paste(matrix, reports, **form):
        data = {"matrix": matrix, "reports": reports, "rows": "states", **form}
        return Page(app.test_client().post("/estimate/files", data=data))

    return paste


@pytest.mark.parametrize(
    ("matrix", "reports"),
    [
        ("80 20\n5 95", "1,700\n2,300"),
        ("TN=40, FP=5, FN=10, TP=45", "300 700"),
        ("80 20\n5 95", "spam 700\nham 300"),
        (LABELLED.replace("0.92", "12.92"), NEW),
    ],
)
def test_an_answer_survives_a_switch_of_language(paste, speak, foreign, matrix, reports):
    english = paste(matrix, reports)
    name = english.select("#questions .open input")[0]["name"]
    speak(foreign)
    asked = paste(matrix, reports)
    assert asked.select("#questions .open input")[0]["name"] == name
    assert asked.words("#questions .open legend") != english.words("#questions .open legend")
    assert not paste(matrix, reports, **{name: "0"}).select("#questions .open")


def test_the_process_that_reads_cases_writes_in_the_pages_language(paste, speak, foreign):
    speak(foreign)
    notes = paste(LABELLED, NEW).words("#notes")
    assert "counted" not in notes
    assert "Cases counted: 8" in normalize("NFKC", notes)


def test_a_shared_warning_is_read_in_each_language(foreign):
    counts = ConfusionCounts(((5, 5), (5, 5)), (3, 7))
    with using(foreign):
        assert "singular" not in str(counts.warning)
    assert "singular" in str(counts.warning)


@pytest.mark.parametrize("result", [partial(survey, sensitivity="96.125%"), classifier])
def test_the_figure_is_translated_and_the_table_is_not(student, speak, foreign, result):
    def files(language):
        speak(language)
        page = result(student)
        addresses = [page.select_one(it)["href"] for it in ("#save-table", "#save-figure")]
        return addresses, *(student.client.get(it).text for it in addresses)

    (addresses, table, figure), (*same, translated) = files(ENGLISH), files(foreign)
    assert same == [addresses, table]
    assert "with its 95%" in figure
    assert "with its 95%" not in translated
    assert ".0%" not in translated


def test_the_table_of_scores_is_the_same_in_every_language(paste, speak, foreign):
    def table(language):
        speak(language)
        return b64decode(paste(LABELLED, NEW).select_one("#save-table")["href"].partition(",")[2])

    assert table(foreign) == table(ENGLISH)


def test_a_figure_has_room_for_a_long_chinese_name(student):
    query = urlencode(GRID | {"name": ["猫" * 40, "狗"]}, doseq=True)
    figure = ElementTree.fromstring(student.client.get(f"/estimate/classifier.svg?{query}").data)
    assert int(figure.get("width")) > 40 * 15


def test_a_translated_methods_paragraph_keeps_its_citations(student, speak, foreign):
    speak(foreign)
    methods = survey(student).words("#methods")
    assert "We assumed" not in methods
    assert "(Rogan ａｎｄ Gladen, 1978)" in methods
    assert "Rogan, W. J. and Gladen, B. (1978)" in methods


@pytest.mark.parametrize(
    "typed",
    [
        {"positives": "0,3", "sensitivity": "0,96", "specificity": "89,0 %"},
        {"positives": "３０％", "n": "１５０", "sensitivity": "０．９６", "specificity": "0。89"},
        {"positives": "3\u202f000", "n": "10\u202f000"},
    ],
)
def test_a_survey_can_be_typed_with_any_languages_marks(student, speak, typed):
    speak(COMMA)
    assert survey(student, **typed).words("#prevalence") == "22,4 %"


def test_a_rate_in_a_link_is_read_back_where_decimals_have_a_comma(student, speak):
    speak(COMMA)
    address = survey(student, sensitivity="96,125 %").select_one("#save-table")["href"]
    rows = {it["quantity"]: it["estimate"] for it in student.download(address)}
    assert Fraction(rows["Sensitivity"]) == Fraction("0.96125")
    assert rows["Tested"] == COWS["n"]


@pytest.mark.parametrize(
    ("matrix", "reports", "names"),
    [
        ("，猫，狗\n猫，８０，２０\n狗，５，９５", "狗：７００，猫：３００。", ["猫", "狗"]),
        ("【【80，20】，【5，95】】", "300、700", ["Class 1", "Class 2"]),
        (MATRIX, "b（700）\na（300）", ["a", "b"]),
        ("猫（小）\t80\t20\n狗、狐\t5\t95", "300 700", ["猫（小）", "狗、狐"]),
    ],
)
def test_full_width_marks_are_read_and_names_keep_theirs(paste, matrix, reports, names):
    page = paste(matrix, reports)
    assert cells(page, "count") == ["80", "20", "5", "95"]
    assert (cells(page, "name"), cells(page, "new")) == (names, ["300", "700"])


@pytest.mark.parametrize("marks", [{".": ","}, {".": "。", ";": "，"}])
def test_a_few_scores_can_be_pasted_with_any_languages_marks(paste, speak, marks):
    speak(COMMA)
    typed = (text.translate(str.maketrans(marks)) for text in (LABELLED, NEW))
    assert paste(*typed).words("#shares") == paste(LABELLED, NEW).words("#shares")


@pytest.mark.parametrize(("choice", "new"), [("decimals", (30, 70)), ("thousands", (30000, 70000))])
def test_a_comma_that_may_mark_decimals_is_asked_about(choice, new):
    with using(COMMA):
        found = answering(partial(read, MATRIX, "a 30,000\nb 70,000", "states"), choice)
    assert found.deployment == new


def test_shares_with_a_decimal_comma_are_not_taken_for_cells():
    with using(COMMA), pytest.raises(Unreadable, match="These are rates"):
        answering(partial(read, "80 20\n5 95", "0,1\n0,9", "states"), "decimals")


@pytest.mark.parametrize("reports", ["a: 30, b: 69,5", "a 3 mil\nb 7 mil", "a 3 万\nb 7 万"])
def test_no_part_of_a_count_is_dropped(reports):
    with pytest.raises(Unreadable):
        read(MATRIX, reports)

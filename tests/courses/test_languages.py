"""One course, read in two languages. The second has full-width letters."""

import unicodedata
from fractions import Fraction

import pytest

from app import i18n
from app.courses.grading.policy import DEFAULT_POLICY
from app.courses.live.histogram import Given, histogram
from app.courses.lti.errors import Problem, problem_in_words
from app.courses.lti.platforms import Delivery, Link, Queued
from app.courses.lti.views import PlatformView
from app.courses.queries import assignments, staff
from app.engine.question import TypedQuestion
from app.i18n import N_, using
from tests.authored import NUMBER, TEXT

pytestmark = pytest.mark.own_language


@pytest.fixture(autouse=True)
def _offered(monkeypatch, pseudo):
    monkeypatch.setattr("app.i18n.messages.languages", lambda: i18n.languages() | {"en-US": pseudo})
    monkeypatch.setattr("app.web.language.languages", lambda: i18n.languages() | {"en-US": pseudo})


def switch(browser, tag="en-US"):
    browser.client.set_cookie("lang", tag)


def is_translation(shown, english):
    return shown != english and unicodedata.normalize("NFKC", shown) == english


def test_two_of_the_staff_each_watch_the_dashboard_in_their_own_language(teacher):
    teacher.do("/questions/new", **NUMBER)
    teacher.admit("Sam")
    other = teacher.assistant()
    switch(other)
    shown = '[id="column-questions/1"], #student-1 td, #tasks li span'
    first, english, again = (
        it.look("?page=questions/1").words(shown) for it in (other, teacher, other)
    )
    assert "Question 1" in english
    assert first == again
    assert is_translation(first, english)
    assert not any(letter.isascii() and letter.isalpha() for letter in first)


def test_a_suggested_title_is_stored_in_english_and_follows_the_reader(teacher, db):
    switch(teacher)
    teacher.fill_in(teacher.look("/schedule/homework"), "#add")
    teacher.do("/schedule/copy", assignment=list(teacher.schedule().values())[1])
    own, *ours = teacher.schedule()
    stored = [each.title for each in assignments.of_course(db, teacher.id)]
    assert stored == [own, "Homework 1", "Homework 1 (2)"]
    assert all(map(is_translation, ours, stored[1:]))


def test_forms_that_are_saved_unchanged_keep_our_words_in_english(teacher, db):
    check = teacher.add("check", "Check before", "checks/before")
    switch(teacher)
    settings, manage = check.look("/homework"), teacher.look("/manage")
    assert is_translation(settings.value("title"), "Check before")
    assert is_translation(manage.value("own_name"), "Owner")
    assert check.fill_in(settings, 'form[action$="/homework"]').status == 200
    assert teacher.fill_in(manage, 'form[action$="/staff/name"]').status == 200
    assert assignments.with_id(db, check.id).title == "Check before"
    assert [each.name for each in staff.of_course(db, teacher.id)] == ["Owner"]


def test_the_files_and_the_exports_headings_are_the_same_in_every_language(teacher):
    teacher.do("/questions/new", **NUMBER)
    teacher.add("check", "Check before", "checks/before")
    teacher.admit("Sam")
    paths = [f"{teacher.root}/{it}" for it in ("plan.json", "course.json", "learning.csv")]
    english = [teacher.client.get(path).data for path in paths]
    switch(teacher)
    assert [teacher.client.get(path).data for path in paths] == english


@pytest.mark.parametrize("tag", ["en", "es"])
def test_an_own_question_takes_decimal_commas_and_is_saved_again_unchanged(teacher, db, tag):
    switch(teacher, "es")
    teacher.do("/questions/new", **NUMBER | {"right_number": "0,25", "tolerance": "0,01"})
    before = assignments.with_id(db, teacher.id).plan
    question = before.activity("questions/1").question
    assert [question.judge(it).verdict for it in ("0.26", "0,27")] == ["correct", "wrong"]
    switch(teacher, tag)
    assert teacher.fill_in(teacher.look("/questions/1"), "#editor").status == 200
    assert assignments.with_id(db, teacher.id).plan.stored == before.stored


def test_a_keyword_has_one_bar_in_the_readers_language_however_it_was_typed(pseudo):
    with using(pseudo):
        typed = ["not identified", "Not Identified", "ｎｏｔ ｉｄｅｎｔｉｆｉｅｄ"]
        question = TypedQuestion("t", "?", Fraction(1, 4))
        [bar] = histogram(question, [[Given(text, "wrong") for text in typed]])
    assert is_translation(bar.label, "not identified")
    assert bar.counts == (3,)


@pytest.mark.parametrize("problem", [it for name, it in vars(Problem).items() if name.isupper()])
def test_a_stored_problem_with_a_platform_is_shown_in_the_readers_language(pseudo, problem):
    stored = problem % {"host": "1.2:3", "answer": "500: “100% (1)”"}
    with using(pseudo):
        shown = str(problem_in_words(stored))
        assert shown == str(
            N_(problem, host="1.2:3", answer="500: “100% (1)”") if "%(" in problem else problem
        )
        assert str(problem_in_words("A 100% older wording.")) == "A 100% older wording."
    assert is_translation(shown, stored)


def test_a_score_that_was_sent_is_shown_with_the_readers_decimal_mark(teacher, db, pseudo):
    teacher.admit("Sam")
    [student], link = teacher.stored(db)[1], Link("link", "", teacher.id, "", "", False)
    sent = Queued(
        "link", "", "", student.id, Delivery.SENT, 0, None, 0, 0, "7.5 of 10, finished", ""
    )
    view = PlatformView(DEFAULT_POLICY, True, [link], {student.id: student}, [sent])
    with using(pseudo):
        assert view.rows(link)[0].detail.startswith("7﹒5 ｏｆ 10, ｆｉｎｉｓｈｅｄ.")


@pytest.mark.parametrize(
    ("tag", "prompt", "right", "status"),
    [
        ("es", "¿Cuántas están sanas?", "8.910", 400),
        ("en", "De 10.000 personas, ¿cuántas están sanas?", "8.910 personas", 400),
        ("es", "¿Cuántas están sanas?", "8910", 200),
        ("es", "¿Cuál es la razón?", "8,9100", 200),
        ("en", "What is the ratio?", "8.910", 200),
    ],
)
def test_a_point_that_may_be_for_thousands_is_no_right_answer(teacher, tag, prompt, right, status):
    switch(teacher, tag)
    page = teacher.do("/questions/new", **NUMBER | {"prompt": prompt, "right_number": right})
    assert (page.status, "8.910" in page.words("#note-right_number")) == (status, status == 400)


def test_a_plan_file_with_three_decimals_loads_in_any_language(teacher):
    teacher.do("/questions/new", **NUMBER | {"right_number": "1.125"})
    data = teacher.client.get(f"{teacher.root}/plan.json").data
    switch(teacher, "es")
    assert teacher.load_plan(data).status == 200


def test_a_written_answer_that_is_a_keyword_stays_as_it_was_written(teacher):
    teacher.do("/questions/new", **TEXT)
    student = teacher.admit("Sam")
    student.edit("/class/questions/1", "answer=indefinido")
    switch(student, "zh")
    assert student.open("/class/questions/1").value("answer") == "indefinido"
    assert "indefinido" in teacher.download(f"{teacher.root}/students.csv")[0].values()


@pytest.mark.parametrize("title", ["Check before (2)", "Week %(n)s of %(n)s", "%(topic)s, 10%"])
def test_any_title_is_the_same_after_its_form_is_saved_in_spanish(teacher, db, title):
    homework = teacher.add("homework", title, "guide")
    switch(teacher, "es")
    assert homework.fill_in(homework.look("/homework"), "#settings").status == 200
    assert assignments.with_id(db, homework.id).title == title


def test_no_two_titles_read_the_same_in_any_language(teacher):
    teacher.add("homework", "Tarea 1", "guide")
    teacher.do("/schedule/homework", title="Homework 1", start="guide")
    switch(teacher, "es")
    assert list(teacher.schedule())[1:] == ["Tarea 1", "Tarea 1 (2)"]

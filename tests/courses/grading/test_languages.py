"""What a language may change in grading, and what it must not."""

from fractions import Fraction

import pytest

from app import i18n
from app.courses.grading.points import read_percent, read_points
from app.courses.grading.times import day_of, in_full, in_short, read_time, read_zone, time_left
from app.db.schema import assignments, grade_changes, members, overrides
from app.display.points import in_points
from app.i18n import Language, using
from app.parsing.numerals import Unreadable
from tests.courses.grading.test_marking import PAGE, REPORT, mark
from tests.support import list_file
from tests.walkthrough import GUIDE

pytestmark = pytest.mark.own_language

SPANISH, CHINESE = Language("es_AR", "", ",", " "), Language("zh_Hans_SG", "")
GOOD = "Ｇｏｏｄ"
FILES = ("students", "attempts", "votes", "scores", "grades", "changes", "learning")


@pytest.fixture
def switch(monkeypatch, pseudo):
    """To a language with other words, other dates and a decimal comma, or back to English."""
    other = Language("es_CL", "Other", ",", " ", "{} %", pseudo.catalogue)
    for module in ("app.web.language", "app.i18n.messages"):
        monkeypatch.setattr(f"{module}.languages", lambda: i18n.languages() | {"es-CL": other})
    return lambda browser, tag="es-CL": browser.open(f"/join?lang={tag}")


@pytest.fixture
def zoe(teacher):
    teacher.set_homework(zone="Europe/Madrid", due="2090-03-01T12:00", **{"points-guide/1": "2.5"})
    teacher.use_list(list_file("canvas"))
    zoe = teacher.admit("Zoe", student_id="12345")
    zoe.edit("/class/guide/1", *GUIDE["guide/1"])
    zoe.edit(REPORT, "source=asdf")
    mark(teacher, 1, level="good")
    teacher.do("/scores/1", extension="2090-03-04T09:30", **{"points-guide/2": "1.25"})
    return zoe


def stored(db, *tables):
    with db.read() as connection:
        return [connection.execute(table.select()).all() for table in tables]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        (SPANISH, ["jueves, 4 de marzo de 2027", "Madrid", "4 mar", "3 días"]),
        (CHINESE, ["2027年3月4日星期四", "马德里", "3月4日", "3天"]),
    ],
)
def test_a_time_has_its_month_as_a_word_and_is_on_the_courses_clock(language, words):
    at = read_time("2027-03-04T00:30", zone := "Europe/Madrid")
    assert day_of(at, zone) == "4 March"
    with using(language):
        written = " ".join((in_full(at, zone), in_short(at, zone), time_left(3.9 * 86400)))
        assert "March" not in day_of(at, zone)
    assert [it for it in [*words, "00:30"] if it not in written] == []


@pytest.mark.parametrize(
    ("language", "city", "zone"),
    [(SPANISH, "londres", "Europe/London"), (CHINESE, "上海", "Asia/Shanghai")],
)
def test_a_zone_is_found_by_its_citys_name_in_the_readers_language(language, city, zone):
    with using(language):
        assert read_zone(city) == zone


def test_only_exactly_one_point_is_singular():
    with using(SPANISH):
        written = [in_points(Fraction(it)) for it in ("1", "1.5", "0.5")]
    assert written == ["1 point", "1,5 points", "0,5 points"]


def test_a_decimal_comma_is_read_and_a_point_between_thousands_is_not_taken_for_one():
    with using(SPANISH):
        assert (read_points("2,5"), read_points("2.5"), read_percent("5,0 %")) == (2.5, 2.5, 5)
        with pytest.raises(Unreadable, match="whole number"):
            read_percent("2,5")
        with pytest.raises(Unreadable, match="two things"):
            read_points("1.000")


def test_every_export_is_the_same_in_every_language(teacher, zoe, switch):
    zoe.edit("/class/guide/2", *GUIDE["guide/2"])
    teacher.add("homework", "Week 2", "20").set("state=open")

    def files():
        paths = [f"{it}.csv" for it in FILES]
        replies = [teacher.client.get(f"{teacher.root}/{path}") for path in paths]
        return [(it.headers["Content-Disposition"], it.data) for it in replies]

    switch(teacher)
    assert "2,5" in teacher.look("/scores/1").text
    translated = files()
    switch(teacher, "en")
    assert translated == files()


@pytest.mark.parametrize("saved_in", ["es-CL", "en"])
@pytest.mark.parametrize(
    ("path", "form", "name", "shown"),
    [
        ("/homework", "#settings", "points-guide/1", "2,5"),
        ("/scores/1", "#adjustments", "points-guide/2", "1,25"),
        (f"/writing/rubric{PAGE}", "form.homework", "name-1", GOOD),
    ],
)
@pytest.mark.usefixtures("zoe")
def test_a_form_that_is_saved_unchanged_changes_nothing(
    teacher, db, switch, saved_in, path, form, name, shown
):
    switch(teacher)
    page, before = teacher.look(path), stored(db, assignments, overrides, grade_changes)
    assert page.value(name) == shown
    switch(teacher, saved_in)
    assert teacher.fill_in(page, form).status == 200
    assert stored(db, assignments, overrides, grade_changes) == before


@pytest.mark.usefixtures("zoe")
def test_points_that_were_only_shown_with_a_comma_leave_a_colleagues_change(teacher, switch):
    colleague = teacher.colleague("co-teacher")
    switch(teacher)
    page = teacher.look("/homework")
    colleague.fill_in(
        colleague.open(f"{teacher.root}/homework"), "#settings", **{"points-guide/1": "3"}
    )
    saved = teacher.fill_in(page, "#settings", **{"points-guide/2": "7,5"})
    assert [saved.value(f"points-guide/{n}") for n in (1, 2)] == ["3", "7,5"]


def test_a_title_that_we_gave_stays_ours_when_its_form_is_saved(teacher, db, switch):
    teacher.set_homework(title="Homework 1")
    switch(teacher)
    page, before = teacher.look("/homework"), stored(db, assignments)
    assert page.value("title") == "Ｈｏｍｅｗｏｒｋ 1"
    teacher.fill_in(page, "#settings")
    assert stored(db, assignments) == before
    switch(teacher, "en")
    assert teacher.fill_in(page, "#settings", title="Week 1").status == 200


def test_a_changed_rubric_keeps_its_other_words_in_each_readers_language(teacher, zoe, switch):
    switch(teacher)
    page = teacher.look(f"/writing/rubric{PAGE}")
    teacher.fill_in(page, "form.homework", **{"percent-1": "90"})
    assert "The mark is Good" in zoe.open("/class/score").text
    switch(zoe)
    assert all(GOOD in zoe.open(path).text for path in ("/class/score", REPORT))


@pytest.mark.usefixtures("zoe")
def test_the_history_is_stored_in_english_and_read_in_any_language(teacher, db, switch):
    switch(teacher)
    mark(teacher, 1, level="partly")
    teacher.do("/scores/1", **{"points-guide/2": "0,75"})
    teacher.look("/grades")
    history = teacher.look("/scores/1").words("#history")
    assert all(it in history for it in (GOOD, "1,25 → 0,75", "4 de marzo de 2090"))
    assert GOOD[0] not in (rows := repr(stored(db, grade_changes, members, assignments)))
    assert "'1.25', '0.75'" in rows

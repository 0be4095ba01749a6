"""The room as the data, in the lab on randomized response."""

import pytest
from scipy.stats import binomtest
from sqlalchemy import select

from app.db.schema import metadata
from tests.support import HTMX


@pytest.fixture
def teacher(teacher):
    teacher.do("/plan", add="labs/response")
    teacher.set("survey=ask asleep")
    return teacher


def reply(student, text):
    return student.post("/class/vote", {"asked": "asleep", "reply": text}, HTMX)


def replies(teacher, yes, no):
    for text in ["yes"] * yes + ["no"] * no:
        reply(teacher.admit("Sam"), text)


def test_the_projector_recovers_the_rate_with_its_interval(teacher):
    replies(teacher, 8, 12)
    assert not teacher.look("/projector").select("#estimate, #picture")
    teacher.set("survey=count asleep")
    words = teacher.look("/projector").words("#estimate")
    low, high = (2 * end - 0.5 for end in binomtest(8, 20).proportion_ci())
    assert "8 of 20 replies were yes" in words
    assert "gives 30% for the share" in words
    assert f"from {low:.0%} to {high:.0%}".replace("-", "−") in words


def test_an_estimate_outside_the_range_is_not_clamped(teacher):
    replies(teacher, 1, 9)
    teacher.set("survey=count asleep")
    assert "gives −30% for the share" in teacher.look("/projector").words("#estimate")


def test_nothing_is_shown_until_ten_replies_are_in(teacher):
    replies(teacher, 7, 2)
    teacher.do("/preview")
    reply(teacher, "yes")
    teacher.set("survey=count asleep")
    page = teacher.look("/projector")
    assert "too few replies" in page.words("#stage")
    assert not page.select("#estimate, #picture")
    teacher.set("survey=ask asleep")
    replies(teacher, 0, 1)
    teacher.set("survey=count asleep")
    assert "7 of 10 replies" in teacher.look("/projector").words("#estimate")


def test_a_total_that_has_been_shown_never_changes(teacher):
    replies(teacher, 5, 5)
    teacher.set("survey=count asleep", "survey=ask asleep")
    assert "was not counted" in reply(teacher.admit("Late"), "yes").words("#note-reply")
    teacher.do("/students/1/remove", sure="on")
    assert "5 of 10 replies" in teacher.look("/projector").words("#estimate")


def test_a_student_is_counted_once(teacher):
    student = teacher.admit("Sam")
    for text in ("yes", "yes", "no"):
        assert "has arrived" in reply(student, text).words("#counted")
    assert teacher.look("/projector").words("#progress") == "1 of 1 have replied"


def test_a_student_who_has_replied_is_sent_to_the_projector_at_the_count(teacher):
    student = teacher.admit("Sam")
    assert "projector" not in reply(student, "yes").words("#own-reply")
    teacher.set("survey=count asleep")
    assert "Look at the projector" in student.open("/class").words("#own-reply")


def test_all_that_is_stored_is_the_same_whoever_said_yes(db, teacher):
    first, second = teacher.admit("First"), teacher.admit("Second")

    def stored_after(*texts):
        with db.write() as connection:
            connection.execute(metadata.tables["respondents"].delete())
            connection.execute(metadata.tables["surveys"].update().values(yes=0, total=0))
        for student, text in zip((first, second), texts, strict=True):
            reply(student, text)
        with db.read() as connection:
            return [connection.execute(select(table)).all() for table in metadata.sorted_tables]

    assert stored_after("yes", "no") == stored_after("no", "yes") != stored_after("no", "no")


def test_the_log_of_single_replies_is_emptied_when_the_asking_ends(db, teacher):
    if not db.file:
        pytest.skip("PostgreSQL keeps its own log")
    replies(teacher, 1, 1)
    log = db.file.with_name(f"{db.file.name}-wal")
    assert log.stat().st_size
    teacher.set("vote=")
    assert not log.stat().st_size

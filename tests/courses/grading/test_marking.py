from datetime import UTC, datetime

import pytest

from app.db.schema import workspaces
from tests.authored import TEXT

PAGE, REPORT = "?page=guide/conclusion", "/class/guide/conclusion"
PARTS = ("source", "marginal", "mixture", "assumption")


@pytest.fixture
def writers(teacher):
    teacher.set_homework()
    students = [teacher.admit(name) for name in ("Sam", "Kim", "Alex")]
    for student in students:
        student.edit(REPORT, *(f"{part}=asdf" for part in PARTS))
    return students


def mark(teacher, number, page=None, marker=None, **pressed):
    """Send the marking form, from an earlier page if one is given."""
    marker = marker or teacher
    page = page or marker.open(f"{teacher.root}/writing/{number}{PAGE}")
    return marker.submit(page, PAGE, **{"comment": page.value("comment")} | pressed)


def test_four_times_asdf_earns_nothing_by_itself(teacher, writers):
    assert writers[0].score() == "0 of 82"
    assert "waiting to be marked" in writers[0].open("/class/score").text
    assert "3 students" in teacher.look("/scores").words("#to-mark")


def test_a_mark_leads_to_the_next_answer_that_needs_one(teacher, writers):
    paths = [mark(teacher, number, level="good").path for number in (2, 3, 1)]
    assert paths == [f"{teacher.root}/writing{end}" for end in ("/3", "/1", "")]


def test_only_the_writer_sees_an_assistants_mark_and_comment(teacher, writers):
    mark(teacher, 1, marker=teacher.assistant(), level="partly", comment="<i>Say</i>\r\nmore.")
    assert writers[0].score() == "5 of 82"
    for path in (REPORT, "/class/score"):
        assert "<i>Say</i>\nmore." in writers[0].open(path).text
        assert "Say</i>" not in writers[1].open(path).text
    assert teacher.export("students")[0]["Conclusion: mark"] == "Partly right"
    mark(teacher, 1, level="")
    assert (writers[0].score(), "more." in writers[0].open(REPORT).words("#marked")) == (
        "0 of 82",
        True,
    )


def test_moving_on_saves_a_comment_and_does_not_undo_another_marker(teacher, writers):
    stale = teacher.look(f"/writing/1{PAGE}")
    mark(teacher, 1, marker=teacher.assistant(), level="good", comment="Well put.")
    assert mark(teacher, 1, stale, go="next").path.endswith("/writing/2")
    mark(teacher, 2, go="previous", comment="Not marked yet.")
    assert (writers[0].score(), "Well put." in writers[0].open(REPORT).text) == ("10 of 82", True)
    assert "Not marked yet." in writers[1].open(REPORT).words("#marked")


def test_a_comment_that_is_too_long_is_given_back(teacher, writers):
    page = mark(teacher, 1, level="good", comment="x" * 1001)
    assert (page.status, len(page.value("comment")), writers[0].score()) == (400, 1001, "0 of 82")


def test_a_text_that_changes_under_the_marker_needs_marking_again(teacher, writers):
    seen = teacher.look(f"/writing/1{PAGE}")
    writers[0].edit(REPORT, "source=Something else")
    mark(teacher, 1, seen, level="partly")
    assert teacher.look(f"/writing/1{PAGE}").select("#changed")
    assert "left to mark is 3" in teacher.look(f"/writing{PAGE}").words(".lead")
    assert writers[0].score() == "5 of 82"
    assert "new text is waiting" in writers[0].open("/class/score").text
    teacher.set_homework(zone="UTC", due="2020-01-01T12:00")  # now the new text can earn nothing
    assert "left to mark is 2" in teacher.look(f"/writing{PAGE}").words(".lead")


def test_writing_is_late_only_if_its_text_changed_after_the_due_time(teacher, writers, db):
    with db.write() as connection:
        connection.execute(workspaces.update().values(answered=1))
    teacher.set_homework(zone="UTC", due="2020-01-01T12:00", late_rule="once", late_percent="20")
    assert writers[0].open(REPORT).select("#late-writing")
    writers[0].edit(REPORT, "beat=mixture", "source=asdf")
    writers[1].edit(REPORT, "source=A change")
    assert "keeps 80%" in teacher.look(f"/writing/2{PAGE}").words("#lateness")
    for number in (1, 2, 3):
        mark(teacher, number, level="good")
    writers[2].edit(REPORT, "source=A change after the mark")
    assert [each.score() for each in writers] == ["10 of 82", "8 of 82", "10 of 82"]


def test_a_late_change_never_spoils_the_text_that_was_written_in_time(teacher, writers, db):
    with db.write() as connection:
        connection.execute(workspaces.update().values(answered=1))
    teacher.set_homework(zone="UTC", due="2020-01-01T12:00")
    writers[0].edit(REPORT, "source=Too late", "marginal=")
    writers[0].edit(REPORT, "source=Still too late")
    assert teacher.look(f"/writing/1{PAGE}").words(".written").startswith("asdf asdf asdf asdf")
    mark(teacher, 1, level="partly")
    assert writers[0].score() == "5 of 82"
    teacher.set_homework(late_rule="once", late_percent="60")
    assert "left to mark is 2" in teacher.look(f"/writing{PAGE}").words(".lead")  # 4 is less than 5
    writers[1].edit(REPORT, "source=asdf ", "undo")
    mark(teacher, 2, level="good")
    assert writers[1].score() == "10 of 82"
    teacher.do("/scores/1", extension="2090-01-01T12:00")
    assert "Still too late" in teacher.look(f"/writing/1{PAGE}").text


def test_a_text_that_was_a_little_late_survives_a_change_that_is_much_later(teacher, writers, db):
    due = datetime(2020, 1, 1, 12, tzinfo=UTC).timestamp()
    with db.write() as connection:
        connection.execute(workspaces.update().values(answered=due + 12 * 3600))
    teacher.set_homework(zone="UTC", due="2020-01-01T12:00", late_rule="daily", late_days="3")
    writers[0].edit(REPORT, "source=Years later")
    mark(teacher, 1, level="good")
    assert writers[0].score() == "9 of 82"
    teacher.do("/scores/1", extension="2020-01-03T12:00")
    assert writers[0].score() == "10 of 82"


def test_a_text_that_was_given_as_a_vote_is_marked_too(teacher):
    teacher.do("/questions/new", **TEXT)
    teacher.set_homework()
    sam = teacher.admit("Sam")
    teacher.set("vote=first questions/1 answer")
    sam.vote("The residual")
    page = teacher.look("/writing/1?page=questions/1")
    assert (page.words(".written"), sam.score()) == ("The residual", "0 of 84")
    teacher.submit(page, "questions/1", level="good")
    assert sam.score() == "2 of 84"


def save_rubric(teacher, *levels):
    form = {}
    for row, (name, percent) in enumerate(levels, 1):
        form |= {f"name-{row}": name, f"percent-{row}": percent}
    return teacher.do(f"/writing/rubric{PAGE}", **form)


def test_marks_follow_their_levels_name_to_another_row(teacher, writers):
    for number, level in enumerate(("good", "partly", "not-yet"), 1):
        mark(teacher, number, level=level)
    for _ in range(2):
        save_rubric(
            teacher, ("Excellent", 100), ("Good", 80), ("Partly right", "60%"), ("Not yet", 0)
        )
        assert [each.score() for each in writers] == ["8 of 82", "6 of 82", "0 of 82"]


def test_a_level_that_is_in_use_can_be_renamed_but_not_removed_or_replaced(teacher, writers):
    mark(teacher, 1, level="partly")
    stale = teacher.look(f"/writing/2{PAGE}")
    assert "must stay" in save_rubric(teacher, ("Good", 100), ("None", 0)).words("#note-levels")
    assert "has this name" in save_rubric(teacher, ("Good", 100), ("good", 50)).text
    assert save_rubric(teacher, ("Good", 100), ("=Nearly", 50)).status == 200
    assert (writers[0].score(), teacher.export("students")[0]["Conclusion: mark"]) == (
        "5 of 82",
        "'=Nearly",
    )
    assert "no longer has that level" in mark(teacher, 2, stale, level="not-yet").text


def test_a_mark_never_lands_on_another_page(teacher, writers):
    teacher.do("/questions/new", **TEXT)
    stale = teacher.look(f"/writing/1{PAGE}")
    teacher.do("/plan", drop="guide/conclusion")
    page = mark(teacher, 1, stale, level="good", comment="My words")
    assert (page.status, "My words" in page.text) == (404, True)


def test_a_mark_is_hidden_with_the_score_from_someone_who_works_in_a_pause(teacher, writers):
    mark(teacher, 1, level="good")
    teacher.set("paused=on")
    writers[0].edit("/class/guide/1", "t=1/3")
    assert not writers[0].open(REPORT).select("#marked")
    teacher.set("paused=off")
    assert writers[0].open(REPORT).select("#marked")

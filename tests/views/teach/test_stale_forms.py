"""Two people have the same form open, and each saves it."""

import time

import pytest

from tests.authored import CHOICE

MARKING = "/writing/1?page=guide/conclusion"
RUBRIC = "/writing/rubric?page=guide/conclusion"


@pytest.fixture
def sam(teacher):
    teacher.do("/questions/new", **CHOICE)
    teacher.set_homework(zone="UTC", due="2080-01-01T12:00")
    sam = teacher.admit("Sam")
    sam.edit("/class/guide/conclusion", "source=Known")
    return sam


def save(teacher, page, **changes):
    return teacher.fill_in(page, "form:has([name=opened_with])", **changes)


@pytest.mark.parametrize(
    ("path", "first", "second"),
    [
        ("/scores/1", {"points-guide/1": "7"}, {"points-guide/2": "8"}),
        ("/scores/1", {"points-total": "7"}, {"note": "On paper"}),
        ("/scores/1", {"extension": "2090-01-01T12:00"}, {"points-guide/2": "8"}),
        ("/homework", {"due": "2081-01-01T12:00"}, {"hint_percent": "15"}),
        ("/homework", {"points-guide/1": "5"}, {"points-guide/2": "6"}),
        (RUBRIC, {"percent-2": "60"}, {"meaning-1": "All of it."}),
        ("/questions/1", {"prompt": "Which one?"}, {"explanation": "It just does."}),
    ],
)
def test_changes_to_different_entries_are_both_kept(teacher, sam, path, first, second):
    page = teacher.look(path)
    for changes in (first, second, second):
        assert save(teacher, page, **changes).status == 200
    now = teacher.look(path)
    assert {name: now.value(name) for name in first | second} == first | second


@pytest.mark.parametrize(
    ("path", "name", "first", "second"),
    [
        ("/scores/1", "points-guide/1", "7", "8"),
        ("/scores/1", "note", "One note", "Another"),
        ("/homework", "hint_percent", "15", "25"),
        (MARKING, "comment", "One comment", "Another"),
        (RUBRIC, "percent-2", "60", "70"),
        ("/questions/1", "prompt", "Which one?", "Which other?"),
    ],
)
def test_two_changes_to_one_entry_are_reported(teacher, sam, path, name, first, second):
    page = teacher.look(path)
    save(teacher, page, **{name: first})
    conflict = save(teacher, page, **{name: second})
    assert (conflict.status, conflict.value(name)) == (400, second)
    assert f"“{first}”" in conflict.words(f'[id="note-{name}"]')
    assert teacher.look(path).value(name) == first
    assert save(teacher, conflict).status == 200
    assert teacher.look(path).value(name) == second


def test_a_fault_in_a_stale_form_does_not_hide_its_conflict(teacher, sam):
    page = teacher.look("/scores/1")
    save(teacher, page, note="First")
    refused = save(teacher, page, **{"note": "Second", "points-total": "many"})
    assert "“First”" in save(teacher, refused, **{"points-total": "3"}).words("#note-note")


def test_the_same_value_typed_another_way_is_no_conflict(teacher, sam):
    page = teacher.look("/scores/1")
    assert [save(teacher, page, **{"points-total": it}).status for it in ("7,50", "7.5")] == [
        200
    ] * 2


@pytest.mark.parametrize(("path", "name"), [("/homework", "due"), ("/scores/1", "extension")])
def test_a_time_is_not_read_in_a_zone_that_its_typist_did_not_see(teacher, sam, path, name):
    page = teacher.look(path)
    teacher.set_homework(zone="Asia/Tokyo")
    assert "goes with this one" in save(teacher, page, **{name: "2090-01-01T12:00"}).text


def test_a_stale_form_does_not_make_the_class_homework_again(teacher, sam):
    page = teacher.look("/homework")
    teacher.do("/homework/off")
    assert "not homework yet" in save(teacher, page, hint_percent="5").words("#state")


@pytest.mark.parametrize("button", [{}, {"no_extension": ""}])
def test_saving_an_extension_saves_the_points_beside_it(teacher, sam, button):
    page = teacher.look("/scores/1")
    save(teacher, page, extension="2090-01-01T12:00", **{"points-guide/1": "7"}, **button)
    [row] = teacher.export("scores")
    assert (row["Score"], row["Extension"]) == ("7", "" if button else "2090-01-01 12:00")


def test_an_old_entry_that_is_past_a_new_limit_does_not_block_a_change(teacher, sam):
    teacher.do("/scores/1", extension="2081-01-01T12:00", **{"points-guide/1": "9"})
    teacher.set_homework(due="2082-01-01T12:00", **{"points-guide/1": "5"})
    assert save(teacher, teacher.look("/scores/1"), note="Well done").status == 200


def test_points_for_a_page_that_has_lost_its_own_are_not_dropped_in_silence(teacher, sam):
    page = teacher.look("/scores/1")
    teacher.do("/plan", drop="guide/1")
    assert "no longer has any" in save(teacher, page, **{"points-guide/1": "7"}).text


def test_a_mark_does_not_replace_one_that_its_marker_has_not_seen(teacher, sam):
    page = teacher.look(MARKING)
    assert [save(teacher, page, level="good").status for _ in range(2)] == [200, 200]
    conflict = save(teacher, page, level="partly", comment="Say more.")
    assert ("“Good”" in conflict.words("#note-level"), sam.score()) == (True, "10 of 84")
    save(teacher, conflict, level="partly")
    assert (sam.score(), teacher.look(MARKING).value("comment")) == ("5 of 84", "Say more.")


def test_an_answer_can_be_marked_after_the_clock_is_set_back(teacher, sam, monkeypatch):
    earlier = time.time() - 2 * 3600
    monkeypatch.setattr(time, "time", lambda: earlier)
    save(teacher, teacher.look(MARKING), level="good")
    assert sam.score() == "10 of 84"


@pytest.mark.parametrize("damage", ["[", "[1]", '{"note": 1}'])
def test_a_damaged_form_is_refused_and_its_text_is_given_back(teacher, sam, damage):
    page = teacher.do("/scores/1", opened_with=damage, note="My words")
    assert (page.status, page.words(".written")) == (400, "My words")

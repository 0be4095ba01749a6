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


def test_a_zone_that_came_with_a_first_date_does_not_replace_a_colleagues(teacher):
    page = teacher.look("/homework")
    teacher.set_homework(zone="America/New_York", due="2090-01-08T17:00")
    page = save(teacher, page, opens="2090-01-02T09:00", zone="Asia/Tokyo")
    assert "It is now “America/New_York”" in page.words("#note-opens")
    saved = save(teacher, page)
    assert [saved.value(name) for name in ("zone", "opens", "due")] == [
        *("America/New_York", "2090-01-02T09:00", "2090-01-08T17:00")
    ]


def test_a_new_zone_names_the_other_assignments_whose_deadlines_it_moves(teacher):
    teacher.set_homework(zone="Asia/Tokyo", due="2090-01-08T17:00")
    teacher.add("homework", "No dates", "homework")
    page = teacher.add("homework", "Second", "homework").do("/homework", zone="America/New_York")
    assert "at another moment. Check them: Statistics 201." in page.words("main")


def test_a_stale_form_does_not_switch_the_points_on_again(teacher, sam):
    page = teacher.look("/homework")
    teacher.set_homework(is_on="no")
    assert "has no points" in save(teacher, page, hint_percent="5").words("#state")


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


def test_a_late_rule_does_not_take_a_percent_that_its_chooser_did_not_see(teacher, sam):
    teacher.set_homework(late_rule="once")
    page = teacher.look("/homework")
    save(teacher, page, late_percent="50")
    conflict = save(teacher, page, late_rule="daily")
    assert (conflict.status, conflict.value("late_percent")) == (400, "50")


def test_a_fault_is_shown_beside_the_stored_entry_that_causes_it(teacher, sam):
    page = teacher.look("/homework")
    save(teacher, page, due="2070-01-01T12:00")
    refused = save(teacher, page, opens="2075-01-01T12:00")
    assert (refused.status, refused.value("due")) == (400, "2070-01-01T12:00")
    assert save(teacher, refused, due="2080-01-01T12:00").status == 200


def test_points_are_saved_although_the_homework_has_been_switched_off(teacher, sam):
    page = teacher.look("/scores/1")
    teacher.set_homework(is_on="no")
    save(teacher, page, **{"points-guide/1": "7"})
    teacher.set_homework()
    assert sam.score() == "7 of 84"


def test_the_points_of_a_page_that_has_been_dropped_are_not_said_to_be_saved(teacher, sam):
    page = teacher.look("/homework")
    teacher.do("/plan", drop="guide/1")
    refused = save(teacher, page, hint_percent="5", **{"points-guide/1": "30"})
    assert "has been dropped" in refused.words("#note-points")
    assert save(teacher, refused).value("hint_percent") == "5"


def test_an_old_form_with_no_change_is_not_said_to_be_saved(teacher, sam):
    page = teacher.look("/scores/1")
    save(teacher, page, **{"points-guide/1": "7"})
    now = save(teacher, page)
    assert ("changed nothing" in now.words(".banner"), now.value("points-guide/1")) == (True, "7")


@pytest.mark.parametrize(
    ("path", "row", "now_second"),
    [
        (RUBRIC, ("name-2", "percent-2", "meaning-2"), "Not yet"),
        ("/questions/1", ("option_b",), CHOICE["option_c"]),
    ],
)
def test_a_removal_that_is_sent_twice_removes_one_row(teacher, sam, path, row, now_second):
    save(teacher, teacher.look("/questions/1"), right_option="A")
    page = teacher.look(path)
    assert [save(teacher, page, **dict.fromkeys(row, "")).status for _ in "12"] == [200, 200]
    assert teacher.look(path).value(row[0]) == now_second


def test_a_choice_is_not_said_to_be_saved_in_a_question_that_now_has_none(teacher, sam):
    page = teacher.look("/questions/1")
    save(teacher, page, kind="text")
    conflict = save(teacher, page, option_a="My wording")
    assert (conflict.status, conflict.value("option_a")) == (400, "My wording")
    assert "has no use now" in conflict.text


def test_choices_that_move_before_the_first_answer_keep_their_meaning(teacher, sam):
    moved = {"option_a": CHOICE["option_b"], "option_b": CHOICE["option_a"], "right_option": "A"}
    save(teacher, teacher.look("/questions/1"), **moved)
    sam.edit("/class/questions/1", "answer=B")  # from the page as it was
    assert teacher.export("students")[0]["Question 1: answer"] == CHOICE["option_b"]
    assert teacher.attempts() == [("answer", "A", "correct")]


@pytest.mark.parametrize("page", ["guide/conclusion", "total"])
def test_a_marker_is_told_when_a_mark_cannot_change_the_score(teacher, sam, page):
    assert not teacher.look(MARKING).select("#overridden")
    teacher.do("/scores/1", **{f"points-{page}": "3"})
    assert teacher.look(MARKING).select("#overridden")

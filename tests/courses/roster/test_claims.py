"""A claim on an id never shuts a student out."""

import pytest

from tests.support import Browser
from tests.walkthrough import GUIDE

STEP = "/class/guide/1"


@pytest.fixture
def listed(teacher):
    teacher.set_homework()
    teacher.use_list(b"Name,ID,Email\nAnn Lee,1001,ann@example.edu\nBob Kim,1002,bob@example.edu")
    return teacher


def in_the_file(teacher):
    rows = Browser.download(teacher, f"{teacher.root}/gradebook.csv")
    return {row["Name"]: row["Statistics 201"] for row in rows}


@pytest.fixture
def ann(listed):
    """She has 10 points. Someone who has none had typed her name and her id before her."""
    listed.admit("Ann Lee", student_id="1001")
    student = listed.admit("Ann Lee", student_id="ANN@example.edu")
    student.edit(STEP, *GUIDE["guide/1"])
    return student


def test_the_second_claim_works_at_once_and_waits_outside_the_file(listed, ann):
    assert (ann.score(), "will confirm" in ann.open(STEP).words("#needs-place")) == (
        "10 of 82",
        True,
    )
    assert "1 claim on an id" in listed.look("/schedule").words("#needs")
    assert [row["Waiting for a place"] for row in listed.export("grades")] == ["yes", "yes"]


def test_no_file_has_a_score_for_a_disputed_place_until_the_staff_decide(listed, ann):
    assert in_the_file(listed) == {}
    assert "Ann Lee (1001)" in listed.look("/grades").words("#disputed")
    for table in ("grades", "scores"):
        assert [row["Listed id"] for row in listed.export(table)] == ["", ""]
    listed.submit(listed.look("/students"), "/claims", refuse="")
    assert (in_the_file(listed), listed.look("/grades").select("#disputed")) == (
        {"Ann Lee": "0"},
        [],
    )


def test_the_staff_give_the_place_to_the_second_claim(listed, ann):
    page = listed.look("/students")
    for _ in range(2):
        assert listed.submit(page, "/claims").status == 200
    assert (in_the_file(listed), ann.open(STEP).select("#needs-place")) == ({"Ann Lee": "10"}, [])
    assert len(listed.export("students")) == 2


def test_a_refused_claim_keeps_its_work_and_can_claim_another_place(listed, ann):
    listed.submit(listed.look("/students"), "/claims", refuse="")
    assert "Claim your place" in ann.open(STEP).words("#needs-place")
    assert (ann.score(), listed.look("/students").select(".decision")) == ("10 of 82", [])


def test_two_claims_of_one_person_are_merged(listed, ann):
    listed.merge(1, 2)
    assert (in_the_file(listed), listed.look("/students").select(".decision")) == (
        {"Ann Lee": "10"},
        [],
    )


def test_a_decision_from_an_old_page_takes_no_place_from_a_later_holder(listed, ann):
    listed.admit("Ann Lee", student_id="1001")
    page = listed.look("/students")
    assert listed.fill_in(page, "#claim-2").status == 200
    assert "has changed" in listed.fill_in(page, "#claim-3").words("#students-error")
    listed.fill_in(listed.look("/students"), "#claim-3", refuse="")
    assert in_the_file(listed) == {"Ann Lee": "10"}


def test_a_mistyped_id_takes_no_place_shows_nothing_of_the_list_and_can_be_corrected(listed):
    student = listed.admit("Ann Lee", student_id="1002")
    pages = student.edit(STEP, *GUIDE["guide/1"]).source + student.open("/class/place").source
    assert ("Bob" in pages, in_the_file(listed)) == (False, {})
    assert listed.look("/gradebook.csv?zeros=on").status == 400
    listed.admit("Bob Kim", student_id="1002")
    student.post("/class/place", {"student_id": "1001"})
    assert in_the_file(listed) == {"Ann Lee": "10", "Bob Kim": "0"}


@pytest.mark.parametrize("name", ["A", "?", "A. L.", "🙂"])
def test_a_name_without_a_whole_word_of_the_listed_one_takes_no_place(listed, name):
    listed.admit(name, student_id="1001")
    assert (in_the_file(listed), bool(listed.look("/students").select("#claim-1"))) == ({}, True)
    listed.admit("Ann L.", student_id="1001")
    assert listed.look("/list").words("#places a") == "Ann L."

"""A newer list never gives a score to another person unasked."""

import pytest

from tests.support import Browser
from tests.walkthrough import GUIDE

OLD = b"Name,Student ID\nAnn Lee,1001\nBob Lee,1002\nOmar Haddad,1003"
SWAPPED = b"Name,Student ID\nAnn Lee,1002\nBob Lee,1001\nOmar Haddad,1003"


def join(teacher, name, id):
    student = Browser(teacher.app)
    form = {"code": teacher.code, "name": name, "student_id": id}
    assert student.post("/join", form).path == "/class/guide"
    return student


def holders(teacher):
    rows = teacher.look("/list").select("#places tbody tr:has(a)")
    return {row.select_one("a").text: " ".join(row.select_one("th").text.split()) for row in rows}


def option(page, number, name):
    labels = page.select(f"#claim-{number} label")
    return next(label.select_one("input")["value"] for label in labels if name in label.text)


def ticked(page):
    return {each["name"]: each["value"] for each in page.select("#doubtful [checked]")}


@pytest.fixture
def ann(teacher):
    teacher.set_homework()
    teacher.use_list(OLD)
    student = join(teacher, "Ann", "1001")
    student.edit("/class/guide/1", *GUIDE["guide/1"])
    return student


def test_a_claimed_id_under_another_name_gets_no_score_by_default(teacher, ann):
    page = teacher.upload_list(SWAPPED)
    assert "gives them this place: Ann Lee 1001" in page.words("#claim-1 legend")
    assert ticked(page) == {"place-1": ""}
    teacher.submit(page, "/review", **ticked(page))
    assert b",10\r" not in teacher.client.get(f"{teacher.root}/gradebook.csv").data
    assert (holders(teacher), ann.score()) == ({}, "10 of 82")
    assert "will confirm" in ann.post("/class/place", {"student_id": "1001"}).words("#needs-place")


@pytest.mark.parametrize("entry", ["Ann Lee 1002", "Bob Lee 1001"])
def test_the_instructor_chooses_the_place_that_gets_the_score(teacher, ann, entry):
    page = teacher.upload_list(SWAPPED)
    teacher.submit(page, "/review", **{"place-1": option(page, 1, entry[:7])})
    assert holders(teacher) == {"Ann": entry}


def test_one_place_for_two_students_is_refused_and_the_answers_stay(teacher, ann):
    join(teacher, "Bob", "1002")
    page = teacher.upload_list(SWAPPED)
    answers = {f"place-{number}": option(page, number, "Ann Lee") for number in (1, 2)}
    again = teacher.submit(page, "/review", anyone="on", **answers)
    assert ("for two students" in again.words("#refusal"), ticked(again)) == (True, answers)
    assert again.select("[name=anyone][checked]")
    assert holders(teacher) == {"Ann": "Ann Lee 1001", "Bob": "Bob Lee 1002"}


@pytest.mark.parametrize(
    ("new", "where", "said"),
    [
        (SWAPPED, "#claim-2 legend", "Bob Lee 1002"),
        (b"Name,Student ID\nAnn Lee,1001", "#lost", "Bob Lee (1002)"),
    ],
    ids=["moved", "lost"],
)
def test_a_claim_that_the_page_did_not_show_is_not_changed(teacher, ann, new, where, said):
    page = teacher.upload_list(new)
    join(teacher, "Bob", "1002")
    again = teacher.submit(page, "/review")
    assert (again.status, holders(teacher)["Bob"]) == (409, "Bob Lee 1002")
    assert said in again.words(where)
    assert teacher.submit(again, "/review").words(".banner") == "The class list is saved."


def test_a_claim_that_is_kept_does_not_hold_up_the_list(teacher, ann):
    page = teacher.upload_list(SWAPPED)
    join(teacher, "Omar", "1003")
    teacher.submit(page, "/review")
    assert holders(teacher) == {"Omar": "Omar Haddad 1003"}


def test_a_stale_page_neither_saves_nor_discards_another_upload(teacher, ann):
    stale, newer = teacher.upload_list(SWAPPED), teacher.upload_list(OLD + b"\nKim Park,1004")
    assert "no longer waiting" in teacher.submit(stale, "/review").words(".banner")
    teacher.submit(stale, "/review", discard="")
    assert teacher.submit(newer, "/review").words("#claimed") == "1 of 4 places claimed"


def test_a_stale_page_is_checked_again_when_its_file_is_uploaded_again(teacher, ann):
    stale, moving = teacher.upload_list(OLD), teacher.upload_list(SWAPPED)
    teacher.submit(moving, "/review", **{"place-1": option(moving, 1, "Ann Lee")})
    teacher.upload_list(OLD)
    assert teacher.submit(stale, "/review").status == 409
    assert holders(teacher) == {"Ann": "Ann Lee 1002"}


def test_a_list_that_follows_a_removed_one_gives_nobody_a_place(teacher, ann):
    teacher.do("/list/remove", sure="on")
    assert teacher.use_list(SWAPPED).words("#claimed") == "0 of 3 places claimed"


@pytest.mark.parametrize(("button", "entry"), [(0, "Kim Bo 1001"), (1, "Kim Ah 1004")])
def test_many_questions_can_be_answered_at_once(teacher, button, entry):
    names = ["Kim Ah", "Kim Bo", "Kim Chan", "Kim Dae"]

    def file(names):
        return "\n".join(["Name,ID", *(f"{it},{n}" for n, it in enumerate(names, 1001))]).encode()

    teacher.use_list(file(names))
    for id, name in enumerate(names, 1001):
        join(teacher, name, str(id))
    page = teacher.upload_list(file(names[1:] + names[:1]))
    page = teacher.open(page.select("#doubtful a")[button]["href"])
    teacher.submit(page, "/review", **ticked(page))
    assert (len(holders(teacher)), holders(teacher)["Kim Ah"]) == (4, entry)

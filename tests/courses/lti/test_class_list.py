"""A class that has both a link and a list."""

import pytest

from tests.support import Browser, list_file

LIST, STEP = b"Email\na@example.edu\nb@example.edu\n", "/class/guide/1"


@pytest.fixture
def linked(app, lms, teacher):
    lms.connect(app)
    teacher.set_homework()
    lms.link(teacher)
    return teacher


@pytest.mark.parametrize("list_comes_first", [True, False])
def test_a_signed_address_claims_its_place(app, lms, linked, list_comes_first):
    if list_comes_first:
        linked.use_list(LIST)
    lms.student(app, "s1", name="Sam", email="A@example.edu")
    page = linked.look("/list") if list_comes_first else linked.use_list(LIST)
    assert (page.words("#places a"), page.words("#claimed")) == ("Sam", "1 of 2 places claimed")


@pytest.fixture
def zoe(app, linked):
    """She joined by the code, and has a place and some work."""
    linked.use_list(LIST)
    browser = Browser(app)
    browser.post("/join", {"code": linked.code, "name": "Zoe", "student_id": "a@example.edu"})
    browser.edit(STEP, "t=1/7")
    return browser


def test_a_student_who_joined_by_code_keeps_their_work_when_they_launch(app, lms, linked, zoe):
    assert lms.launch(zoe, "s1", name="Zoë Ørsted", email="a@example.edu").value("t") == "1/7"
    assert lms.launch(Browser(app), "s1").value("t") == "1/7"
    assert len(linked.export("students")) == 1


def test_the_next_user_of_a_browser_does_not_get_the_last_ones_work(lms, zoe):
    assert "kept apart" in lms.launch(zoe, "s2", name="Zoe", email="b@example.edu").words(".banner")
    assert zoe.open(STEP).value("t") == ""


def test_a_launch_takes_no_place_over_and_the_instructor_is_offered_a_merge(app, lms, linked, zoe):
    elsewhere = lms.student(app, "s1", name="Zoë Ørsted", email="a@example.edu")
    assert (elsewhere.open(STEP).value("t"), linked.look("/list").words("#places a")) == ("", "Zoe")
    assert "Merge with number 1" in linked.look("/scores").words("#student-2")


def test_a_place_that_a_platform_gives_to_another_student_gets_no_score_in_the_file(
    app, lms, linked, zoe
):
    lms.student(app, "s1", name="Zoë Ørsted", email="a@example.edu")
    assert linked.export("gradebook") == []
    assert "Zoë Ørsted, number 2, claims it" in linked.look("/grades").words("#disputed")
    linked.merge()
    assert [row["Email"] for row in linked.export("gradebook")] == ["a@example.edu"]


def test_the_signed_name_is_enough_where_the_list_has_no_addresses(app, lms, linked):
    linked.use_list(b"ID\n1001\n")
    browser = Browser(app)
    browser.post("/join", {"code": linked.code, "name": "Sam", "student_id": "1001"})
    browser.edit(STEP, "t=1/7")
    assert lms.launch(browser, "s1", name="Sam", email="a@example.edu").value("t") == "1/7"


@pytest.mark.parametrize("removed_first", [True, False])
def test_a_signed_id_that_a_newer_list_gives_to_another_name_takes_no_place(
    app, lms, linked, removed_first
):
    linked.use_list(b"Name,Email\nAnn Lee,a@example.edu")
    lms.student(app, "s1", name="Ann Lee", email="a@example.edu")
    assert linked.look("/list").words("#places a") == "Ann Lee"
    if removed_first:
        linked.do("/list/remove", sure="on")
    page = linked.upload_list(b"Name,Email\nBob Lee,a@example.edu")
    assert "Bob Lee" in page.words("#claim-1")
    linked.submit(page, "/review")
    lms.student(app, "s1", name="Ann Lee", email="a@example.edu")
    assert linked.look("/list").words("#claimed") == "0 of 1 place claimed"


def test_a_linked_class_offers_no_column_that_could_be_the_linked_one(linked):
    linked.use_list(list_file("canvas").replace(b"Base rates", b"Statistics 201"))
    page = linked.look("/grades")
    assert (bool(page.select("#linked")), page.select("#file select")) == (True, [])
    assert linked.look(f"/gradebook.csv?column-{linked.id}=Statistics 201 (4712)").status == 400
    assert ",Statistics 201 (imported)\r" in linked.client.get(f"{linked.root}/gradebook.csv").text
    linked.use_list(list_file("canvas").replace(b"Base rates", b"Statistics 201 (imported)"))
    assert linked.look("/grades").select_one("#file [selected]")["value"].endswith("(4712)")


def test_a_signed_address_is_enough_where_the_platform_sends_no_name(app, lms, linked):
    linked.use_list(b"Name,Email\nAnn Lee,a@example.edu")
    lms.student(app, "s1", name="", email="a@example.edu")
    assert linked.look("/list").words("#places a") == "Student 1"


def test_a_signed_name_of_one_letter_takes_no_place(app, lms, linked):
    linked.use_list(b"Name,Email\nAnn Lee,a@example.edu")
    lms.student(app, "s1", name="A", email="a@example.edu")
    assert linked.look("/list").words("#claimed") == "0 of 1 place claimed"

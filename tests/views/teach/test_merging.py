import pytest

from app.store.schema import workspaces
from tests import walkthrough
from tests.support import Browser, list_file
from tests.walkthrough import GUIDE, solve_next_problem

STEP, REPORT = "/class/guide/1", "/class/guide/conclusion"


@pytest.fixture
def devices(teacher):
    teacher.set_homework()
    return teacher.admit("Sam"), teacher.admit("sam")


def merge(teacher):
    return teacher.do("/students/1/merge", duplicate="2", same_person="on")


def test_the_work_of_both_counts_and_both_devices_open_it(teacher, devices):
    laptop, phone = devices
    code = phone.open("/class/seat").words("[data-resume-code]")
    laptop.edit(STEP, "t=3/8")
    laptop.edit("/class/guide/wrap-up", "separated=1/4", "weak=1/2")
    phone.edit(STEP, "t=3/8", *GUIDE["guide/1"])
    phone.edit("/class/guide/wrap-up", "weak=1/2", "interval=no")
    assert "Merge with number 1" in teacher.look("/scores").words("#student-2")
    assert teacher.do("/students/1/merge", duplicate="2").status == 400
    assert "now belongs" in merge(teacher).words(".banner")
    assert "already" in merge(teacher).words(".banner")
    third = Browser(teacher.app)
    third.post("/join", {"resume": code})
    for device in (laptop, phone, third):
        assert (device.score(), device.open(STEP).value("t")) == ("17.5 of 82", "1/4")
    [row] = teacher.export("students")
    assert (row["Step 1: wrong"], row["Wrap-up: attempts"]) == ("1", "3")
    assert phone.edit(STEP, "t=1/5").value("t") == "1/5"


def test_one_students_solution_takes_nothing_from_the_others_success(teacher, devices):
    devices[1].edit(STEP, "solution=open")
    devices[0].edit(STEP, *GUIDE["guide/1"])
    merge(teacher)
    assert devices[0].score() == "10 of 82"
    teacher.set_homework(**{"points-guide/1": "20"})
    assert devices[0].score() == "20 of 92"


def test_one_students_miss_does_not_break_the_others_mastery(teacher, devices):
    teacher.do("/plan", add="practice")
    teacher.set_homework(**{"points-practice": "10"})
    solve_next_problem(devices[0])
    solve_next_problem(devices[1], "solution=open")
    solve_next_problem(devices[0])
    merge(teacher)
    assert devices[0].score() == "10 of 92"


def test_work_that_waits_during_a_pause_is_judged_after_the_merge(teacher, devices):
    devices[0].edit(STEP, "t=3/8")
    teacher.set("paused=on")
    devices[1].edit(STEP, *GUIDE["guide/1"])
    merge(teacher)
    teacher.set("paused=off")
    assert devices[0].score() == "10 of 82"


@pytest.mark.parametrize("better", [0, 1])
def test_of_two_texts_the_one_that_earns_more_stays(teacher, devices, better):
    for number, device in enumerate(devices):
        text, level = ("Short", "good") if number == better else ("Much longer", "not-yet")
        device.edit(REPORT, f"source={text}")
        marking = teacher.look(f"/writing/{number + 1}?page=guide/conclusion")
        teacher.submit(marking, "conclusion", level=level)
    merge(teacher)
    page = devices[0].open(REPORT)
    assert (page.value("source"), page.words("#marked b")) == ("Short", "Good")


def test_a_page_with_other_numbers_gives_its_points_but_not_its_answers(teacher, devices, db):
    classroom, (_, duplicate) = teacher.stored(db)
    key = classroom.activity("guide/unseen", duplicate.id).story.answers
    own_problem = devices[0].open("/class/guide/unseen").words(".lead")
    edits = (f"candidate={key.t}", *walkthrough.answers("unique", key.t, key.posterior), "check")
    devices[1].edit("/class/guide/unseen", *edits)
    merge(teacher)
    page = devices[1].open("/class/guide/unseen")
    assert (devices[0].score(), page.value("t"), page.words(".lead")) == (
        "10 of 82",
        "",
        own_problem,
    )


def test_a_marked_text_stays_with_its_mark(teacher, devices):
    devices[0].edit(REPORT, "source=A much longer text that nobody has marked")
    devices[1].edit(REPORT, "source=Marked")
    teacher.submit(teacher.look("/writing/2?page=guide/conclusion"), "conclusion", level="good")
    merge(teacher)
    assert (devices[0].score(), devices[0].open(REPORT).value("source")) == ("10 of 82", "Marked")
    assert not teacher.look("/writing/1?page=guide/conclusion").select("#changed")


def test_a_place_an_extension_and_a_vote_move_too(teacher, devices):
    teacher.set_homework(zone="UTC", due="2020-01-01T12:00")
    teacher.use_list(list_file("plain"))
    teacher.set("vote=first guide guess")
    for device, id in zip(devices, ("12345", "12346"), strict=True):
        device.post("/class/place", {"student_id": id, "confirmed": id})
        device.vote("8")
    teacher.do("/scores/2", extension="2090-01-01T12:00")
    assert "Release the wrong one" in merge(teacher).words("#note-duplicate")
    teacher.do("/list/places", release="1")
    merge(teacher)
    [row] = teacher.export("scores")
    assert ("0012346" in row["Listed id"], row["Extension"]) == (True, "2090-01-01 12:00")
    assert len(teacher.export("votes")) == 1


def test_a_new_resume_code_signs_out_the_duplicates_devices_too(teacher, devices):
    merge(teacher)
    teacher.do("/students/1/reissue")
    assert "replaced your resume code" in devices[1].open(STEP).words(".banner")


def test_an_answer_that_only_one_of_them_wrote_is_kept(teacher, devices):
    devices[0].edit(REPORT, "source=One", "marginal=Two")
    devices[1].edit(REPORT, "source=The first", "mixture=Three")
    merge(teacher)
    page = devices[0].open(REPORT)
    assert [page.value(it) for it in ("source", "marginal", "mixture")] == [
        "The first",
        "Two",
        "Three",
    ]


@pytest.mark.parametrize("late_editor", [0, 1])
def test_what_both_wrote_in_time_is_marked_although_one_changed_it_later(
    teacher, devices, db, late_editor
):
    devices[0].edit(REPORT, "source=One", "marginal=Two")
    devices[1].edit(REPORT, "mixture=Three", "assumption=Four")
    with db.write() as connection:
        connection.execute(workspaces.update().values(answered=1))
    teacher.set_homework(zone="UTC", due="2020-01-01T12:00")
    devices[late_editor].edit(REPORT, "source=Too late")
    teacher.do("/plan", drop="guide/conclusion")
    merge(teacher)
    teacher.do("/plan", add="guide/conclusion")
    page = teacher.look("/writing/1?page=guide/conclusion")
    assert page.words("#whose + .writing dd") == "One Two Three Four"
    teacher.submit(page, "conclusion", level="good")
    assert devices[0].score() == "10 of 82"

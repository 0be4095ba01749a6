import pytest

from app.courses.grading.queries import policies
from app.courses.roster.queries import enrollments, merging
from app.db.schema import workspaces
from tests import walkthrough
from tests.authored import CHOICE, TEXT
from tests.support import HTMX, Browser, everything_stored, list_file
from tests.walkthrough import GUIDE, solve_next_problem

STEP, REPORT = "/class/guide/1", "/class/guide/conclusion"
TEXT_CONFLICT = "text-guide/conclusion"


@pytest.fixture
def devices(teacher):
    teacher.set_homework()
    return teacher.admit("Sam"), teacher.admit("sam")


def points(preview, page):
    return preview.words(f'tr[data-page="{page}"] [data-points]').split()


def questions(preview):
    return [each["data-conflict"] for each in preview.select("[data-conflict]")]


def mark(teacher, number, level, **entries):
    marking = teacher.look(f"/writing/{number}?page=guide/conclusion")
    teacher.submit(marking, "conclusion", level=level, **entries)


def make_late(teacher, db, **rules):
    """Whatever has been written is then on time, and whatever follows is late."""
    with db.write() as connection:
        connection.execute(workspaces.update().values(answered=1))
    teacher.set_homework(zone="UTC", due="2020-01-01T12:00", **rules)


def test_the_work_of_both_counts_and_both_devices_open_it(teacher, devices):
    laptop, phone = devices
    code = phone.open("/class/seat").words("[data-resume-code]")
    laptop.edit(STEP, "t=3/8")
    laptop.edit("/class/guide/wrap-up", "separated=1/4", "weak=1/2")
    phone.edit(STEP, "t=3/8", *GUIDE["guide/1"])
    phone.edit("/class/guide/wrap-up", "weak=1/2", "interval=no")
    assert "Merge with number 1" in teacher.look("/scores").words("#student-2")
    preview = teacher.preview_merge()
    assert points(preview, "") == ["5", "15", "17.5"]
    assert "is 17.5 of 82" in teacher.confirm_merge(preview).words(".banner")
    assert "have been merged" in teacher.confirm_merge(preview).words(".banner")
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
    teacher.merge()
    assert devices[0].score() == "10 of 82"
    teacher.set_homework(**{"points-guide/1": "20"})
    assert devices[0].score() == "20 of 92"


def test_one_students_miss_does_not_break_the_others_mastery(teacher, devices):
    teacher.do("/plan", add="practice")
    teacher.set_homework(**{"points-practice": "10"})
    solve_next_problem(devices[0])
    solve_next_problem(devices[1], "solution=open")
    solve_next_problem(devices[0])
    teacher.merge()
    assert devices[0].score() == "10 of 92"


def test_work_done_in_a_pause_counts_after_the_merge(teacher, devices):
    devices[0].edit(STEP, "t=3/8")
    teacher.set("paused=on")
    devices[1].edit(STEP, *GUIDE["guide/1"])
    teacher.merge()
    teacher.set("paused=off")
    assert devices[0].score() == "10 of 82"


@pytest.mark.parametrize(
    ("chosen", "text", "level", "score"),
    [(1, "Short", "Good", "10"), (2, "Longer", "Not yet", "0")],
)
def test_of_two_texts_the_instructor_chooses_one(teacher, devices, chosen, text, level, score):
    devices[0].edit(REPORT, "source=Short")
    devices[1].edit(REPORT, "source=Longer")
    mark(teacher, 1, "good", comment="Clear.")
    mark(teacher, 2, "not-yet", comment="Unclear.")
    page = teacher.merge()
    assert (questions(page), len(teacher.export("scores"))) == ([TEXT_CONFLICT], 2)
    preview = teacher.preview_merge(**{TEXT_CONFLICT: chosen})
    assert points(preview, "") == ["10", "0", score]
    teacher.confirm_merge(preview)
    page = devices[0].open(REPORT)
    assert (page.value("source"), page.words("#marked b")) == (text, level)
    assert (page.words("#marked .written"), devices[0].score()) == (
        "Clear. Unclear.",
        f"{score} of 82",
    )


def test_a_page_with_other_numbers_gives_its_points_but_not_its_answers(teacher, devices, db):
    assignment, (_, duplicate) = teacher.stored(db)
    key = assignment.activity("guide/unseen", duplicate.id).story.answers
    own_problem = devices[0].open("/class/guide/unseen").words(".lead")
    edits = (f"candidate={key.t}", *walkthrough.answers("unique", key.t, key.posterior), "check")
    devices[1].edit("/class/guide/unseen", *edits)
    teacher.merge()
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
    teacher.merge(**{TEXT_CONFLICT: 2})
    assert (devices[0].score(), devices[0].open(REPORT).value("source")) == ("10 of 82", "Marked")
    assert not teacher.look("/writing/1?page=guide/conclusion").select("#changed")


def test_a_place_an_extension_and_a_vote_move_too(teacher, devices):
    teacher.set_homework(zone="UTC", due="2020-01-01T12:00")
    teacher.use_list(list_file("plain"))
    teacher.set("vote=first guide guess")
    for device, id in zip(devices, ("12345", "12346"), strict=True):
        device.post("/class/place", {"student_id": id})
        teacher.submit(teacher.look("/students"), "/claims")
        device.vote("8")
    teacher.do("/scores/2", extension="2090-01-01T12:00")
    assert "Release the wrong one" in teacher.merge().words(".banner")
    teacher.do("/list/places", release="1")
    teacher.merge()
    [row] = teacher.export("scores")
    assert ("0012346" in row["Listed id"], row["Extension"]) == (True, "2090-01-01 12:00")
    assert len(teacher.export("votes")) == 1


def test_a_new_resume_code_signs_out_the_duplicates_devices_too(teacher, devices):
    teacher.merge()
    teacher.do("/students/1/reissue")
    assert "replaced your resume code" in devices[1].open(STEP).words(".banner")


def test_an_answer_that_only_one_of_them_wrote_is_kept(teacher, devices):
    devices[0].edit(REPORT, "source=One", "marginal=Two")
    devices[1].edit(REPORT, "source=The first", "mixture=Three")
    teacher.merge(**{TEXT_CONFLICT: 2})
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
    make_late(teacher, db)
    devices[late_editor].edit(REPORT, "source=Too late")
    teacher.do("/plan", drop="guide/conclusion")
    teacher.merge(**{TEXT_CONFLICT: late_editor + 1})
    teacher.do("/plan", add="guide/conclusion")
    page = teacher.look("/writing/1?page=guide/conclusion")
    assert page.words("#whose + .writing dd") == "One Two Three Four"
    teacher.submit(page, "conclusion", level="good")
    assert devices[0].score() == "10 of 82"


def test_a_preview_changes_nothing(teacher, devices, db):
    devices[1].edit(STEP, *GUIDE["guide/1"])
    before = everything_stored(db)
    stamp = teacher.preview_merge().value("confirmed")
    teacher.look(f"/students/1/merge?duplicate=2&confirmed={stamp}")
    assert everything_stored(db) == before


def test_overrides_on_different_pages_and_both_notes_are_kept(teacher, devices):
    teacher.do("/scores/1", note="On paper.", **{"points-guide/1": "10", "points-guide/2": "7"})
    teacher.do("/scores/2", note="In class.", **{"points-guide/3": "8"})
    teacher.merge()
    page = devices[0].open("/class/score")
    assert (devices[0].score(), page.words("#note bdi")) == ("25 of 82", "On paper. / In class.")


def test_a_note_alone_leaves_the_others_points(teacher, devices):
    teacher.do("/scores/1", note="See me")
    teacher.do("/scores/2", **{"points-guide/3": "8"})
    teacher.merge()
    assert devices[0].score() == "8 of 82"


@pytest.mark.parametrize("name", ["points-total", "points-guide/1"])
@pytest.mark.parametrize(("worker", "other"), [(1, 2), (2, 1)])
@pytest.mark.parametrize("keeps_override", [True, False])
def test_an_override_that_would_hide_the_others_points_is_asked_about(
    teacher, devices, name, worker, other, keeps_override
):
    devices[worker - 1].edit(STEP, *GUIDE["guide/1"])
    teacher.do(f"/scores/{other}", **{name: "2"})
    assert questions(teacher.merge()) == [name]
    preview = teacher.preview_merge(**{name: other if keeps_override else "work"})
    assert bool(preview.select(".tag.warning")) == keeps_override
    teacher.confirm_merge(preview)
    assert devices[0].score() == ("2 of 82" if keeps_override else "10 of 82")


def test_two_overrides_of_one_page_are_asked_about_only_if_they_differ(teacher, devices):
    teacher.do("/scores/1", **{"points-guide/1": "3", "points-guide/2": "4"})
    teacher.do("/scores/2", **{"points-guide/1": "3", "points-guide/2": "5"})
    assert questions(teacher.preview_merge()) == ["points-guide/2"]
    teacher.merge(**{"points-guide/2": 2})
    assert devices[0].score() == "8 of 82"


def test_a_result_that_has_changed_since_it_was_shown_is_shown_again(teacher, devices):
    teacher.do("/scores/1", **{"points-total": "2"})
    preview = teacher.preview_merge()
    devices[1].edit(STEP, *GUIDE["guide/1"])
    page = teacher.confirm_merge(preview)
    assert "Nothing has been merged" in page.words(".banner")
    assert (questions(page), devices[1].score()) == (["points-total"], "10 of 82")


@pytest.mark.parametrize("on_time", [0, 1])
def test_a_late_part_does_not_make_the_others_text_late_unasked(teacher, devices, db, on_time):
    devices[on_time].edit(REPORT, "source=In time")
    make_late(teacher, db, late_rule="once", late_percent="50")
    devices[1 - on_time].edit(REPORT, "marginal=A much longer text, but a late one")
    assert questions(teacher.merge()) == [TEXT_CONFLICT]
    teacher.merge(**{TEXT_CONFLICT: on_time + 1})
    mark(teacher, 1, "good")
    assert devices[0].score() == "10 of 82"


@pytest.mark.parametrize("on_time", [0, 1])
def test_a_text_that_was_typed_again_late_is_on_time(teacher, devices, db, on_time):
    devices[on_time].edit(REPORT, "source=The same")
    make_late(teacher, db, late_rule="once", late_percent="50")
    devices[1 - on_time].edit(REPORT, "source=The same")
    mark(teacher, 2 - on_time, "good")
    teacher.merge()
    assert devices[0].score() == "10 of 82"


@pytest.mark.parametrize(("chosen", "text"), [(1, "On the page"), (2, "In the vote")])
def test_a_text_that_was_a_vote_is_one_of_the_choices(teacher, devices, chosen, text):
    teacher.do("/questions/new", **TEXT)
    devices[0].edit("/class/questions/1", "answer=On the page")
    teacher.set("vote=first questions/1 answer")
    devices[1].vote("In the vote")
    teacher.merge(**{"text-questions/1": chosen})
    assert teacher.look("/writing/1?page=questions/1").words(".written") == text
    assert teacher.export("students")[0]["Question 1: answer"] == text


def test_a_vote_that_was_cast_outranks_an_answer_that_was_copied_from_the_page(teacher, devices):
    teacher.do("/questions/new", **CHOICE)
    devices[0].edit("/class/questions/1", "answer=A")
    teacher.set("vote=first questions/1 answer")
    devices[1].vote("C")
    teacher.merge()
    assert [row["Answer"] for row in teacher.export("votes")] == ["The specificity"]


def test_a_page_that_was_open_on_the_merged_device_goes_on_saving(teacher, devices):
    laptop, phone = devices
    laptop.edit(REPORT, "source=From the laptop", "mixture=Also the laptop")
    phone.edit(REPORT, "marginal=From the")
    form = {"tab": phone.tab, "owner": phone.open(REPORT).value("owner")}
    teacher.merge()
    typed = {"edit.2.1.marginal": "From the phone", "edit.3.1.source": "Unseen"}
    page = phone.post(REPORT, form | typed, HTMX)
    assert [each["data-refused"] for each in page.select("[data-conflict]")] == ["3"]
    assert not laptop.edit(REPORT, "mixture=More").select(".refusal")
    page = laptop.open(REPORT)
    assert [page.value(it) for it in ("source", "marginal")] == [
        "From the laptop",
        "From the phone",
    ]
    assert teacher.admit("Kim").post(REPORT, form | typed, HTMX).status == 403


@pytest.mark.parametrize("first", [(1, 2), (2, 1)])
@pytest.mark.own_language
def test_the_second_of_two_merges_at_once_is_told_what_happened(
    teacher, devices, monkeypatch, first
):
    preview, merge = teacher.preview_merge(), merging.merge

    def overtaken(*arguments):
        monkeypatch.setattr(merging, "merge", merge)
        teacher.merge(*first)
        return merge(*arguments)

    monkeypatch.setattr(merging, "merge", overtaken)
    page = teacher.confirm_merge(preview)
    assert (page.status, "have been merged" in page.words(".banner")) == (200, True)


def test_points_for_a_student_who_has_just_been_merged_are_given_back(
    teacher, devices, monkeypatch
):
    adjust = policies.adjust

    def overtaken(db, assignment_id, learner, *more):
        enrollments.remove(db, assignment_id, learner)
        adjust(db, assignment_id, learner, *more)

    monkeypatch.setattr(policies, "adjust", overtaken)
    page = teacher.do("/scores/2", note="My words")
    assert (page.status, page.words(".written")) == (404, "My words")
    assert "merged or removed" in page.text


def test_an_assistant_cannot_issue_a_resume_code(teacher, devices):
    assistant, root = teacher.assistant(), teacher.root
    assert assistant.post(f"{root}/students/1/reissue").status == 403
    page = assistant.open(f"{root}/students/1")
    assert (bool(page.select("#lost-code")), "Issue a new" in page.text) == (True, False)


@pytest.mark.parametrize("entry", ["points-guide/conclusion", "points-total"])
def test_an_override_that_would_hide_an_unmarked_text_is_asked_about(teacher, devices, entry):
    devices[1].edit(REPORT, "source=My essay")
    teacher.do("/scores/1", **{entry: "0"})
    assert questions(teacher.preview_merge()) == [entry]


def test_two_marks_for_one_text_are_asked_about(teacher, devices):
    for number, level in ((1, "partly"), (2, "good")):
        devices[number - 1].edit(REPORT, "source=The same")
        mark(teacher, number, level)
    assert "two copies of one text" in teacher.preview_merge().text
    teacher.merge(**{TEXT_CONFLICT: 1})
    assert devices[0].score() == "5 of 82"


def test_a_mark_that_outlives_its_text_is_said_to(teacher, devices, db):
    devices[0].edit(REPORT, "source=A good essay")
    make_late(teacher, db, late_rule="once")
    mark(teacher, 1, "good")
    devices[1].edit(REPORT, "source=Something else")
    assert "for another text" in teacher.preview_merge(**{TEXT_CONFLICT: 2}).words("[data-text]")


def test_undo_does_not_delete_the_text_that_a_merge_brought(teacher, devices):
    laptop, phone = devices
    laptop.edit(REPORT, "source=One", "marginal=x", "marginal=")
    phone.edit(REPORT, "marginal=From the phone")
    teacher.merge()
    laptop.open(REPORT)
    assert laptop.edit(REPORT, "undo").value("marginal") == "From the phone"


def test_an_open_page_is_not_judged_by_the_numbers_of_the_student_who_stays(teacher, devices):
    phone, path = devices[1], "/class/guide/unseen"
    form = {"tab": phone.tab, "owner": phone.open(path).value("owner"), "edit.1.0.t": "1/7"}
    teacher.merge()
    reply = phone.post(path, form, HTMX)
    assert (reply.status, "new numbers" in reply.text) == (410, True)
    assert phone.open(path).value("t") == ""

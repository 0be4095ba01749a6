"""What a lab's beats say: predictions, help, and text that follows the settings."""

import json

import pytest

from app.learn.labs import LABS
from app.web.jobs import JobStatus
from tests.lab_beats import BEATS
from tests.learn.labs.screen import LabStudent
from tests.markup import Page
from tests.support import HTMX

PREDICTIONS = [(id, beat) for id, lab in LABS.items() for beat in lab.beats if beat.prediction]


@pytest.mark.parametrize("id", LABS)
def test_a_lab_opens_on_a_picture_with_a_handle_and_nothing_to_type(student, id):
    page = student.open(f"/{id}")
    assert page.select("[data-picture] [data-handle][role=slider][aria-valuetext]")
    assert not page.select("#sheet :is([type=text], select, table, #continue)")
    controls = page.select("#beat :is(button:not(.term), summary, a)")
    assert len(controls) - len(page.select("#beat details :is(button, a)")) <= 10
    assert not set("ηφαμ") & set(page.words("#beat"))


@pytest.mark.parametrize(("id", "beat"), PREDICTIONS, ids=lambda it: getattr(it, "id", it))
def test_every_answer_to_a_prediction_gets_the_same_reply(student, id, beat):
    guesses = (f"{each}%" for each in beat.guesses)
    answers = [each for each in LABS[id].fields[beat.id].options or guesses if each]
    pages = [student.edit(f"/{id}", f"{beat.id}={answer}") for answer in answers]
    said = {(page.words("#audit"), page.select_one("#audit")["data-tone"]) for page in pages}
    assert said == {("Your prediction is saved. Now try it. Continue", "")}
    assert not pages[0].select("[data-handle]")


def test_a_prediction_is_recalled_beside_the_result_and_costs_no_credit(teacher):
    teacher.do("/plan", add="labs/response")
    student = LabStudent(teacher.admit("Sam"), "labs/response", "/class")
    assert (
        "You predicted “40%”. On average, 38% say" in student.edit("yeses=40%", "asked_flip").said
    )
    assert "your prediction stays “40%”" in student.edit("undo", "undo", "yeses=38%").said
    assert teacher.attempts() == [("yeses", "40%", "vote")]
    (row,) = teacher.export("students")
    assert (row["Lab 2: tasks done"], row["Lab 2: wrong"]) == ("Hear the answers", "0")


def test_a_prediction_is_called_right_only_beside_the_numbers_that_it_was_about(lab):
    student = lab("decisions")
    assert "and you were right" in student.edit("copies=more", "copied_own-threshold=1/3").said
    assert (
        "You predicted “It goes up”. Here"
        in student.enter("a1=4", "a1=100", "own-threshold=1/101").said
    )


def test_a_guess_that_cannot_be_a_share_is_told_so_and_is_no_vote(student):
    page = student.edit("/labs/response", "yeses=40")
    assert (page.verdict("yeses"), page.select("#continue")) == ("unreadable", [])
    assert "add %" in page.words("#note-yeses")


def test_only_its_own_goal_makes_a_prediction_too_late(lab):
    student = lab("samples", "dusty")
    student.do("drift -> a lot")
    assert "Now try it" in student.edit("cure=lower").said
    student.edit("undo", "misled_n=64")
    assert "too late" in student.go("cure").said


def test_the_learners_result_is_not_beside_its_prediction(lab):
    student = lab("learners", "weighted")
    assert student.enter("ratio=9").page.select(".difference")
    page = student.go("margin").page
    assert (page.select(".difference"), page.words("#numbers thead th")) == ([], "no weights")


@pytest.mark.parametrize("id", LABS)
def test_a_preview_of_any_handle_stores_and_records_nothing(teacher, id):
    student, path = teacher.admit("Sam"), f"/class/{id}"
    teacher.do("/plan", add=id)
    changed = 0
    for beat in LABS[id].beats:
        page = student.edit(path, f"beat={beat.id}")
        stored = (student.open(path).select_one("#sheet"), teacher.export("students"))
        for handle in page.select("[data-handle]"):
            edit = json.loads(handle["data-stops"])[-1][0]
            reply = student.client.post(
                path, data={"csrf_token": student.token, "preview": edit}, headers=HTMX
            )
            assert reply.status_code == 200
            changed += Page(reply).select("[data-preview]") != page.select("[data-preview]")
        assert (student.open(path).select_one("#sheet"), teacher.export("students")) == stored
    assert changed
    assert teacher.attempts() == []


@pytest.mark.parametrize("id", LABS)
def test_the_numbers_open_under_the_same_beat_with_a_table_and_a_field_for_each_handle(student, id):
    for beat in LABS[id].beats:
        closed = student.edit(f"/{id}", f"beat={beat.id}", "layout=beats")
        page = student.edit(f"/{id}", "layout=whole")
        assert (page.beat, page.select("#picture")) == (beat.id, closed.select("#picture"))
        assert page.select("#numbers table")
        assert all(page.select(f'#numbers [name="{beat.id}_{it.name}"]') for it in beat.controls)


def test_undo_goes_back_to_the_task_whose_answer_it_takes_back(student):
    page = student.edit("/labs/response", "price=2", "beat=fair", "undo")
    assert (page.beat, page.value("price")) == ("price", "")


def test_the_last_beat_leads_back_to_what_is_unfinished(student):
    page = student.edit("/labs/response", "beat=takeaway")
    assert (page.select("#takeaway"), page.select_one("#remedy")["value"]) == ([], "beat=asked")


def test_a_fit_that_fails_says_so_and_offers_no_handle(app, student):
    class Failing:
        finished = 0

        def run(self, *_):
            return JobStatus(failed=True)

    app.extensions["jobs"] = Failing()
    page = student.edit("/labs/learners", "beat=fit-lda")
    assert ("The fit failed" in page.words("#picture"), page.select("[data-handle]")) == (True, [])


@pytest.mark.parametrize(
    ("name", "beat", "changes", "reason"),
    [
        ("decisions", "broken", "budget=0 spoiled=1/2", "the order makes no difference"),
        ("decisions", "broken", "budget=1 spoiled=1/2", "the order makes no difference"),
        ("decisions", "broken", "budget=0.3 spoiled=1/2", "you open the same parcels"),
        ("learners", "fit-probit", "shape=bent ratio=9", "about other clouds"),
        ("samples", "exposed", "a=0.1 b=0.9 labels=most", "scratched parts more often"),
        ("case-control", "slides", "shape=straight", "here they are in line"),
        ("states", "many", "states=2 m22=1 q1=1/2 q2=1/2", "three kinds of fruit"),
    ],
)
def test_a_beat_whose_words_do_not_fit_its_numbers_says_why(lab, name, beat, changes, reason):
    screen = lab(name, beat).enter(*changes.split())
    assert not screen.is_done
    assert reason in screen.said


@pytest.mark.parametrize("town", [[], ["p11=900"], ["p12=5000", "p03=1"]])
def test_the_hint_for_breaking_the_order_works_in_any_town(lab, town):
    student = lab("shift", "made-none")
    student.enter(*town)
    screen = student.edit("hint=1")
    assert "highest percent in the town, and lower its yeses" in screen.page.words("#hint-1")
    highest = max("1234", key=lambda x: screen[f"p1{x}"] / screen[f"p0{x}"])
    assert student.do(f"q1{highest} -> 0 yes").is_green


@pytest.mark.parametrize("typed", ["37/13", "-1.04597"])
def test_an_offset_slides_the_line_and_weights_fit_it_again(lab, typed):
    def repair(screen):
        return [screen.row(f"fitted {it}").split()[-1] for it in ("slope", "intercept")]

    student = lab("case-control")
    assert repair(student.edit("factor_shape=bent", f"factor={typed}")) == ["≈1.4459", "≈−4.3287"]
    assert "your repair" in student.screen.picture
    student.edit("cases_shape=bent")
    for answer in ("cases=13/25", "controls=37/25"):
        assert repair(student.edit(answer)) == ["≈1.4340", "≈−4.3019"]


@pytest.mark.parametrize("typed", ["-1.046", "1.046"])
def test_the_offset_in_place_of_k_is_named(lab, typed):
    assert (
        "The offset is −ln k"
        in lab("case-control").edit("factor_shape=bent", f"factor={typed}").said
    )


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("14", "correct"),
        ("14.0", "correct"),
        ("14,04", "correct"),
        ("14.1", "close"),
        ("13", "wrong"),
    ],
)
def test_a_final_zero_may_be_left_out_of_the_odds_ratio(student, typed, verdict):
    assert student.edit("/labs/case-control", f"smoking={typed}").verdict("smoking") == verdict


def test_a_prediction_quotes_the_town_as_it_has_been_edited(lab):
    assert "Predict: 60% of" in lab("shift", "flipped").enter("p14=30").said


def test_help_belongs_to_one_beat(lab):
    student = lab("decisions", "built")
    assert "are 1, 1/2, 0, 0" in student.edit("hint=1", "solution=open").page.words("#solution")
    assert not student.go("broken").page.select("#solution, #hint-1")
    assert "group A" in student.edit("hint=1").page.words("#hint-1")
    student = lab("shift", "pair-A")
    assert student.edit("solution=open").page.select("#solution")
    assert not student.go("pair-B").page.select("#solution")


def test_the_tests_of_a_mystery_pair_wait_for_its_name(lab):
    student = lab("shift", "pair-A")
    assert "It holds" not in student.screen.page.words("#numbers")
    assert student.edit("pair-A=outcome").row("Outcome shift") == "It holds."


def test_the_hint_for_pair_c_does_not_lead_to_drift(student):
    page = student.edit("/labs/shift", "beat=pair-C", "hint=2")
    assert "If they are not, nothing holds." in page.words("#hint-1")
    assert "with the order kept" in page.words("#hint-2")


def test_an_interval_that_misses_by_chance_says_so(lab):
    student = lab("samples", "exposed")
    screens = (student.enter("drift=no", "labels=yes", f"seed={n}") for n in range(1, 60))
    assert not next(each for each in screens if "That is chance" in each.picture).is_done


def test_a_narrow_interval_keeps_its_width(lab):
    counts = ("own-hits=500,000,000", "own-size=1e9", "own-a=0.9", "own-b=0.1")
    screen = lab("samples", "own-counts").enter("rates=known", *counts)
    assert screen.row("Its interval") == "49.9961% to 50.0039%"


@pytest.mark.parametrize("move", ["q11 -> 140 yes", "q12 -> 280 yes", "q13 -> 420 yes"])
def test_any_bar_can_be_raised_past_its_neighbour(lab, move):
    assert lab("shift", "made-none").do(move).is_green


def test_two_marks_that_round_alike_show_their_order(lab):
    assert {"74.0%", "73.5%"} <= set(
        lab("decisions", "broken").do("spoiled -> 20%").picture.split()
    )


@pytest.mark.parametrize(("guess", "is_right"), [("50%", True), ("1/2", True), ("25%", False)])
def test_a_typed_prediction_can_be_right(lab, guess, is_right):
    student = lab("states", "room")
    student.edit(f"room={guess}", "beat=many")
    assert ("you were right" in student.do(*BEATS["labs/states"]["many"]).said) == is_right


def test_the_end_tells_a_changed_task_from_one_that_was_never_finished(lab):
    student = lab("shift", "takeaway")
    assert "You have not finished task 1" in student.screen.said
    student.finish()
    assert "Task 4, “" in student.edit("pair-F=drift", "beat=takeaway").said
    assert "It still counts as done" in student.screen.said

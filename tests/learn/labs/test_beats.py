"""The labs one beat at a time: predictions, ticks, and text that follows the settings."""

import json

import pytest

from app.engine.field import NumberSetting
from app.learn.labs import LABS
from app.learn.labs.common.beats import Predict
from app.web.jobs import JobStatus
from tests.markup import Page
from tests.support import HTMX, Browser

SHIFT, RESPONSE, STUDY = "/labs/shift", "/labs/response", "/labs/case-control"
PARCELS, LEARNERS, SAMPLES = "/labs/decisions", "/labs/learners", "/labs/samples"
PREDICTIONS = [
    (id, beat)
    for id, lab in LABS.items()
    for beat in lab.snapshot().model.beats.values()
    if isinstance(beat, Predict)
]


def is_ticked(page, goal):
    return page.select_one(f"#goal-{goal} .mark")["data-verdict"] == "correct"


@pytest.mark.parametrize("id", LABS)
def test_a_lab_opens_on_a_picture_with_a_handle_and_nothing_to_type(student, id):
    page = student.open(f"/{id}")
    assert page.select("[data-picture] [data-handle][role=slider][aria-valuetext]")
    assert not page.select("#sheet :is([type=text], select, table, #continue)")
    assert len(page.select("#beat button:not(.term)")) <= 10
    assert not set("ηφαμ") & set(page.words("#beat"))


@pytest.mark.parametrize(("id", "beat"), PREDICTIONS, ids=lambda it: getattr(it, "id", it))
def test_every_answer_to_a_prediction_gets_the_same_reply(student, id, beat):
    answers = [each for each in beat.question.field.options or beat.guesses if each]
    student.edit(f"/{id}", f"beat={beat.id}")
    pages = [student.edit(f"/{id}", f"{beat.id}={answer}") for answer in answers]
    said = {(page.words("#audit"), page.select_one("#audit")["data-tone"]) for page in pages}
    assert said == {("Your prediction is saved. Now try it. Continue", "")}


def test_a_prediction_is_recalled_beside_the_result_and_costs_no_credit(teacher):
    student, path = teacher.admit("Sam"), "/class/labs/response"
    teacher.do("/plan", add="labs/response")
    page = student.edit(path, "layout=beats", "beat=yeses", "yeses=40%", "beat=asked", "flip")
    assert "You predicted 40%. On average, 38% say yes." in page.words("#feedback")
    page = student.edit(path, "undo", "undo", "yeses=38%")
    assert "your prediction stays “40%”" in page.words("#feedback")
    assert teacher.attempts() == [("yeses", "40%", "vote")]
    (row,) = teacher.export("students")
    assert (row["Lab 2: tasks done"], row["Lab 2: wrong"]) == ("Hear the answers", "0")


def test_a_guess_that_cannot_be_a_share_is_told_so_and_is_no_vote(student):
    page = student.edit(RESPONSE, "beat=yeses", "yeses=40")
    assert (page.verdict("yeses"), page.select("#continue")) == ("unreadable", [])
    assert "add %" in page.words("#note-yeses")


def test_the_learners_result_is_not_beside_its_prediction(app, student):
    expert = Browser(app, whole_page=True)
    assert student.edit(LEARNERS, "beat=weighted", "ratio=9").select(".difference")
    assert not student.edit(LEARNERS, "beat=margin").select(".difference, #figure-caption")
    assert not expert.open(LEARNERS).select("#fit")
    page = expert.edit(LEARNERS, "learner=lda", "ratio=2", "moves=intercept")
    assert "too late" in page.words("#standing-moves")


@pytest.mark.parametrize("id", LABS)
def test_a_preview_of_any_handle_stores_and_records_nothing(teacher, id):
    student, path = teacher.admit("Sam"), f"/class/{id}"
    teacher.do("/plan", add=id)
    student.edit(path, "layout=beats")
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


def test_a_link_opens_its_task_and_earns_nothing(student):
    page = student.open(f"{RESPONSE}?c=1/2&task=4")
    assert page.beat == "tossed"
    assert "already like this" in page.words("#feedback")
    assert not student.edit(RESPONSE, "hint=1").select("#continue")
    assert student.edit(RESPONSE, "c=3/5", "c=1/2").select("#continue")


@pytest.mark.whole_page
def test_a_link_keeps_a_survey_that_was_edited_after_a_slider(app, student):
    link = student.edit(SHIFT, "seek=3", "q11=7").select_one("#share")["href"]
    page = Browser(app).open(link)
    assert (page.value("q11"), page.value("q12")) == ("7", "180")


def test_going_on_never_replaces_a_typed_table(student):
    assert student.edit(SHIFT, "q11=7", "beat=made-drift", "layout=whole").value("q11") == "7"
    page = student.edit("/labs/states", "m11=0.6", "m21=0.3", "layout=beats", "beat=many")
    assert "another camera" in page.words("#reminder")
    assert student.edit("/labs/states", "layout=whole").value("m11") == "0.6"


def test_undo_goes_back_to_the_task_whose_answer_it_takes_back(student):
    page = student.edit(RESPONSE, "beat=price", "price=2", "beat=fair", "undo")
    assert (page.beat, page.value("price")) == ("price", "")


def test_a_beat_neither_ticks_a_later_goal_nor_closes_its_prediction(student):
    path = "/labs/states"
    student.edit(path, "setup=mu1=0&mu2=1&mu3=0")  # outside the triangle, on the first beat
    page = student.edit(path, "beat=beyond", "beyond=most")
    assert page.words("#feedback") == "Your prediction is saved. Now try it."
    assert not student.edit(path, "beat=outside").select("#continue")


def test_a_look_at_the_numbers_comes_back_to_the_same_beat_unless_it_was_done_there(student):
    assert student.edit(RESPONSE, "beat=symbols", "layout=whole", "layout=beats").beat == "symbols"
    page = student.edit(RESPONSE, "beat=traded", "layout=whole", "c=2/3", "layout=beats")
    assert page.beat == "price"


@pytest.mark.parametrize(
    ("path", "edits"),
    [("/labs/states", ["beat=symbols", "m11=0.9"]), (SAMPLES, ["beat=own-counts", "own-size=40"])],
)
def test_a_beat_offers_a_way_out_of_numbers_that_do_not_fit_together(student, path, edits):
    remedy = student.edit(path, *edits).select_one("#remedy")["value"]
    assert not student.edit(path, remedy).select("#reminder")


def test_the_last_beat_leads_back_to_what_is_unfinished(student):
    page = student.edit(RESPONSE, "beat=takeaway")
    assert (page.select("#takeaway"), page.select_one("#remedy")["value"]) == ([], "beat=asked")


@pytest.mark.whole_page
def test_a_paused_class_sees_no_tick(teacher):
    student, path = teacher.admit("Sam"), "/class/labs/response"
    teacher.do("/plan", add="labs/response")
    teacher.set("paused=on")
    page = student.edit(path, "task=4", "c=1/2")
    assert (is_ticked(page, "tossed"), page.words("#note-tossed")) == (False, "")
    assert not student.edit(path, "layout=beats", "beat=tossed").select("#continue")


@pytest.mark.parametrize("typed", ["37/13", "-1.04597"])
@pytest.mark.whole_page
def test_an_offset_slides_the_line_and_weights_fit_it_again(student, typed):
    def repair(page):
        return [row.select("td")[-1].text for row in page.select("#measures tr")[-2:]]

    page = student.edit(STUDY, "shape=bent", "ratio=1", "task=2", f"factor={typed}")
    assert repair(page) == ["≈1.4459", "≈−4.3287"]
    assert "your repair" in page.words("#figure-legend")
    page = student.edit(STUDY, "task=3", "cases=13/25", "controls=37/25")
    assert repair(page) == ["≈1.4340", "≈−4.3019"]


@pytest.mark.parametrize("typed", ["-1.046", "1.046"])
def test_the_offset_in_place_of_k_is_named(student, typed):
    page = student.edit(STUDY, "shape=bent", "ratio=1", "task=2", f"factor={typed}")
    assert "The offset is −ln k" in page.words("#note-factor")


@pytest.mark.whole_page
def test_breaking_all_four_needs_all_four_tests_to_fail(student):
    # With no noes in the survey, the yeses still match the town's, so that test cannot tell.
    no_noes = (f"q0{level}=0" for level in "1234")
    page = student.edit(SHIFT, *no_noes, "task=3", "level-factor=5")
    assert page.words("#tests").count(": fails") == 3
    assert "Outcome shift: cannot tell" in page.words("#tests")
    assert not is_ticked(page, "made-none")
    assert "cannot tell" in page.words("#note-made-none")


@pytest.mark.whole_page
def test_a_fit_that_fails_earns_no_tick(app, student):
    class Failing:
        finished = 0

        def run(self, *_):
            return JobStatus(failed=True)

    working, app.extensions["jobs"] = app.extensions["jobs"], Failing()
    page = student.edit(LEARNERS, "ratio=9", "learner=lda")
    assert (is_ticked(page, "fit-lda"), page.select("#fit-report")) == (False, [])
    assert "once the fit is on the page" in page.words("#note-fit-lda")
    app.extensions["jobs"] = working
    report = student.open(LEARNERS).select_one("#fit-report")["data-shown-fit"]
    page = student.edit(LEARNERS, report)
    assert (is_ticked(page, "fit-lda"), page.select("#fit-report")) == (True, [])


@pytest.mark.parametrize(
    ("path", "edits", "goal", "reason"),
    [
        (PARCELS, "task=4 budget=0 spoiled=1/2", "broken", "the order makes no difference"),
        (PARCELS, "task=4 budget=1 spoiled=1/2", "broken", "the order makes no difference"),
        (PARCELS, "task=4 budget=0.3 spoiled=1/2", "broken", "you open the same parcels"),
        (LEARNERS, "shape=bent ratio=9 learner=probit", "fit-probit", "clouds of the same shape"),
        (SAMPLES, "task=2 drift=yes a=0.3", "weakened", "this needs a clean one"),
    ],
)
@pytest.mark.whole_page
def test_a_goal_that_does_not_tick_says_why(student, path, edits, goal, reason):
    page = student.edit(path, *edits.split())
    assert not is_ticked(page, goal)
    assert reason in page.words(f"#note-{goal}")


@pytest.mark.whole_page
def test_a_ticked_goal_has_no_failure_text_under_it(student):
    page = student.edit(RESPONSE, "task=3", "c=2/3", "c=9/10")
    assert is_ticked(page, "traded")
    assert (
        page.words("#note-traded")
        == "You have already done this. The numbers have changed since then."
    )


@pytest.mark.whole_page
def test_a_prediction_quotes_the_town_as_it_has_been_edited(student):
    assert "Predict: 60% of" in student.edit(SHIFT, "task=2", "p14=30").words("#question-flipped")


def test_a_solution_closes_when_its_pair_or_its_beat_changes(app, student):
    expert = Browser(app, whole_page=True)
    assert expert.edit(SHIFT, "task=4", "solution=open").select("#solution")
    assert not expert.edit(SHIFT, "mystery=B").select("#solution, .findings")
    assert student.edit(SHIFT, "beat=pair-A", "solution=open").select("#solution")
    assert not student.edit(SHIFT, "beat=pair-B").select("#solution")


def test_the_hint_for_pair_c_does_not_lead_to_drift(student):
    page = student.edit(SHIFT, "beat=pair-C", "hint=2")
    assert "If they are not, nothing holds." in page.words("#hint-1")
    assert "with the order kept" in page.words("#hint-2")


@pytest.mark.parametrize("id", LABS)
def test_a_refused_setting_is_either_on_the_page_or_holds_nothing_up(student, id):
    for task in "1234":
        for field in LABS[id].settings:
            if isinstance(field, NumberSetting):
                page = student.edit(f"/{id}", "reset", f"task={task}", f"{field.name}=x")
                is_held_up = bool(page.select("#lab.refused"))
                assert not is_held_up or page.select(f'[name="{field.name}"][aria-invalid]')


@pytest.mark.whole_page
def test_a_hidden_rate_does_not_hold_the_calculator_up(student):
    page = student.edit(SAMPLES, "task=4", "rates=known", "own-a=x", "rates=counted", "n=x")
    assert "Lang–Reiczigel" in page.words("#survey")


@pytest.mark.parametrize("task", "1234")
@pytest.mark.whole_page
def test_the_share_mislabelled_stays_on_the_page_at_0(student, task):
    assert student.edit(PARCELS, "spoiled=0.1", f"task={task}", "spoiled=0").value("spoiled") == "0"


@pytest.mark.whole_page
def test_a_long_fraction_has_its_size_beside_it(student):
    page = student.edit(SHIFT, "flip", "flip", "flip")
    cell = page.select_one("[name=q11]")
    assert (cell["value"], cell.parent.text.strip()) == ("2696/25", "about 108")


@pytest.mark.whole_page
def test_an_interval_that_misses_by_chance_says_so_and_exposes_nothing(student):
    pages = (student.edit(SAMPLES, "task=3", "labels=yes", f"seed={n}") for n in range(1, 60))
    page = next(page for page in pages if "leaves out" in page.words("#rechecks"))
    assert "That is chance" in page.words("#rechecks")
    assert not is_ticked(page, "exposed")


def test_the_second_lesson_gives_the_labs_own_numbers(student):
    text = student.open("/lesson/shift").words("article")
    for said in ("finds 130 of the 260", "about 125 parcels", "This costs 400 euros", "Scott"):
        assert said in text
    assert student.open("/labs").select_one('a[href="/lesson/shift"]')
    assert len(student.open("/labs").select(".stop figure")) == len(LABS)

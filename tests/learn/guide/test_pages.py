import re

import pytest

from app.learn.guide.steps import STEPS
from tests.support import Browser
from tests.walkthrough import GUIDE, answers


def checklist(page):
    items = page.select(".checklist li")
    return {item.texts[0]: item["data-verdict"] == "correct" for item in items}


def summary(student, name):
    """Each line of one page's section: what was asked, what was given, and its verdict."""
    sections = student.open("/guide/summary").select(".summary section")
    section = next(each for each in sections if each.select_one("h2").text.strip().startswith(name))
    given = ((dd.select_one("bdi") or dd).text for dd in section.select("dd"))
    verdicts = (dd.get("data-verdict") for dd in section.select("dd"))
    return list(zip((dt.text for dt in section.select("dt")), given, verdicts, strict=True))


def test_the_guide_leaves_the_free_board_alone(student):
    student.edit("/guide/1", *GUIDE["guide/1"])
    assert student.open("/").value("t") == student.open("/guide/2").value("t") == ""


@pytest.mark.whole_page
def test_step_4_shows_the_residual_only_afterwards(student):
    assert "−1/8" not in student.edit("/guide/4", "r=3/8").words("#sheet")
    assert "residual, and is −1/8" in student.edit("/guide/4", "class=incompatible").words("#gap")


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_the_audit_passes_only_when_the_whole_step_is_done(app, student, step):
    edits = GUIDE[step.id]
    for left_out in range(len(edits)):
        page = Browser(app).edit(f"/{step.id}", *edits[:left_out], *edits[left_out + 1 :])
        assert page.audit != "pass", edits[left_out]
        assert "Everything is correct" not in page.words("#audit")
    assert student.edit(f"/{step.id}", "reset", *edits).audit == "pass"


def test_right_answers_to_the_unreversed_problem_are_not_green(student):
    page = student.edit("/guide/2", "prediction=rise", *answers("unique", "1/4", "1/2"))
    assert page.audit == "incomplete"
    assert not page.select("#audit [data-verdict=correct], .note[data-verdict=correct]")
    assert "not this step's" in page.words("#note-t")


@pytest.mark.whole_page
def test_a_step_with_its_four_checks_done_says_what_is_left(student):
    page = student.edit("/guide/3", *answers("not identified"))
    assert "to do: Keep a mix that uses both rows" in page.words("#audit")


@pytest.mark.parametrize(
    "seen_by",
    [
        ["preset=reversed"],
        ["solution=open"],
        ["preset=reversed", "marker-3=S", "preset=separated"],
        ["preset=reversed", "undo"],
        ["preset=reversed", "reset"],
    ],
)
def test_a_late_answer_is_no_prediction_but_the_step_can_still_be_finished(teacher, seen_by):
    student = teacher.admit("Ada")
    page = student.edit("/class/guide/2", *seen_by, *GUIDE["guide/2"])
    assert "Predict first" not in checklist(page)
    assert "You predicted" not in page.words("#sheet")
    assert page.audit == "pass"
    assert "prediction" not in [question for question, *_ in teacher.attempts()]


@pytest.mark.whole_page
def test_a_prediction_cannot_be_changed_once_the_result_can_be_seen(student):
    page = student.edit("/guide/2", "prediction=fall", "preset=reversed")
    assert checklist(page)["Predict first"]
    assert "risen" not in page.words("#sheet")
    page = student.edit("/guide/2", "candidate=3/4", "prediction=rise")
    assert page.words("#note-prediction") == (
        "The base rate has risen. You predicted that it would fall."
    )


@pytest.mark.whole_page
def test_the_opening_guess_is_a_vote_that_step_1_recalls(teacher):
    student = teacher.admit("Ada")
    page = student.edit("/class/guide", "guess=12")
    assert (page.verdict("guess"), page.audit) == ("empty", "incomplete")
    assert teacher.attempts() == [("guess", "12", "vote")]
    page = student.edit("/class/guide/1", *GUIDE["guide/1"])
    assert "You guessed 12 scratched parts, and there are 8." in page.words("#takeaway")


@pytest.mark.parametrize(("in_time", "told"), [(["guess=4", "guess=20"], "20"), ([], "")])
@pytest.mark.whole_page
def test_a_guess_that_is_changed_after_the_answer_is_not_recalled(student, in_time, told):
    student.edit("/guide", "marker-1=N", *in_time)
    student.edit("/guide/1", *GUIDE["guide/1"])
    student.edit("/guide", "guess=8")
    recalled = re.findall(r"You guessed (\d+)", student.open("/guide/1").words("#takeaway"))
    assert "".join(recalled) == told
    assert summary(student, "Opening")[0][1] == (
        f"You predicted: {told}" if told else "No prediction"
    )


def test_the_summary_holds_the_students_own_words_and_no_unearned_takeaway(student):
    student.edit("/guide/1", *GUIDE["guide/1"])
    student.edit("/guide/conclusion", "mixture=One in <four>.")
    text = student.open("/guide/summary").words(".summary")
    assert "A first mix done" in text
    assert "One in <four>." in text
    assert "coincidence" not in text


def test_the_summary_has_the_forecast_the_prediction_and_the_witnesses_in_words(student):
    for id, edits in GUIDE.items():
        student.edit(f"/{id}", *edits)
    assert summary(student, "Step 1")[-1][1:] == ("No, it must be worked out again", "correct")
    assert summary(student, "Step 2")[0][1:] == ("You predicted: rise", None)
    assert summary(student, "Step 3")[0][1] == "Scratched markers: 0, 4, 8"
    assert all(asked.endswith("?") for asked, *_ in summary(student, "Wrap-up"))


@pytest.mark.parametrize("later", [["reset"], ["preset=weak"], ["t=1/7", "class=incompatible"]])
@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_the_summary_shows_what_earned_the_credit_whatever_happens_later(student, step, later):
    name = f"Step {step.id[-1]}"
    student.edit(f"/{step.id}", *GUIDE[step.id])
    earned = summary(student, name)
    student.edit(f"/{step.id}", *later)
    assert summary(student, name) == earned
    assert {verdict for *_, verdict in earned} - {None} == {"correct"}

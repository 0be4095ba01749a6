import re
import time
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from app.digests import fingerprint
from app.learn.ideas import stories
from app.learn.ideas.problems import PROBLEMS
from tests.courses.learning.answering import QUESTIONS, practise, right_and_mistaken, take_check
from tests.support import HTMX

STORIES = [it for it in vars(stories).values() if isinstance(it, stories.Story)]


@pytest.fixture
def check(teacher):
    teacher.set("state=ended")
    added = teacher.add("check", "Check before", "checks/before")
    added.set("state=open")
    return added


@pytest.mark.parametrize("problem", PROBLEMS, ids=QUESTIONS)
def test_every_version_in_every_story_has_the_right_answer_and_offers_its_mistake(app, problem):
    assert len(problem.versions) >= 8
    with app.test_request_context():
        for number, numbers in enumerate(problem.versions):
            question = problem.ask(problem.name, STORIES[number % len(STORIES)], numbers)
            right, mistaken = right_and_mistaken(problem.name, question.context)
            values = [option.value for option in question.options]
            assert (question.truth, len(set(values))) == (right, len(values))
            assert question.judge(mistaken).mistakes
            assert f" {right.removesuffix('%')}%" not in question.context
            assert not re.search(
                r"P\(|\b[abrt] =|%\(|%%", question.context + question.prompt + question.why
            )


def test_the_numbers_that_stored_answers_depend_on_never_change():
    assert fingerprint(repr([each.versions for each in PROBLEMS])) == "921b47fa2683"


def test_each_student_has_their_own_numbers(check):
    pages = (check.admit(f"Student {n}").open(check.page()) for n in range(8))
    assert len({page.words("#story") for page in pages}) > 3


def test_nothing_that_a_student_can_open_tells_right_from_wrong_until_it_closes(check):
    check.do("/homework", is_on="yes", **{"points-checks/before": "8"})
    right, wrong = check.admit("Right"), check.admit("Wrong")
    seen = []
    for student, mistaken in ((right, ()), (wrong, QUESTIONS)):
        last = take_check(student, check, mistaken)
        pages = [last, student.edit(last.path, "solution=open", "hint=1", "check")]
        pages += [student.open(path) for path in (last.path, check.page("score"), "/class/course")]
        marks = [[it.attrs for it in page.select("[data-verdict], #audit")] for page in pages]
        seen.append((marks, [page.words("main, #sheet") for page in pages]))
    assert seen[0] == seen[1]
    check.set("state=ended")
    assert "Right answers: 8." in right.open(check.page()).words("#result")
    assert "The right answer" in wrong.open(check.page()).words("#review-blind")


def test_an_answer_cannot_be_changed_undone_or_reset(check):
    student = check.admit("Sam")
    path = take_check(student, check, mistaken=["forecast"], count=1).path
    for edits in (
        ["undo"],
        ["reset"],
        ["forecast=unknown", "give-forecast"],
        ["given-forecast=unknown"],
    ):
        assert "Question 2 of 8" in student.edit(path, *edits).text, edits
    assert [row["Verdict"] for row in check.export("attempts")] == ["wrong"]
    check.set("state=ended")
    assert student.open(path).select_one("#review-forecast .mark")["data-verdict"] == "wrong"


def test_a_choice_counts_only_once_it_is_given(check):
    student = check.admit("Sam")
    path = student.open(check.page()).path
    assert "Choose an answer first" in student.edit(path, "give-forecast").words(".refusal")
    student.edit(path, "forecast=unknown")
    assert check.export("attempts") == []
    student.edit(path, "give-forecast", "give-forecast")
    assert [row["Idea id"] for row in check.export("attempts")] == ["positive-result"]


def test_a_closed_check_takes_no_answer_and_keeps_its_unanswered_questions_hidden(check):
    student = check.admit("Sam")
    path = take_check(student, check, count=2).path
    check.set("state=ended")
    assert "has closed" in student.edit(path, "moved=unknown", "give-moved").words(".refusal")
    assert (len(check.export("attempts")), len(student.open(path).select("[id^=review-]"))) == (
        2,
        2,
    )


def test_it_closes_by_the_clock_and_later_for_a_student_with_an_extension(check, monkeypatch):
    now = datetime.now(UTC)
    due, extension = (f"{now + timedelta(days=it):%Y-%m-%dT%H:%M}" for it in (1, 3))
    check.do("/homework", is_on="yes", zone="UTC", due=due, **{"points-checks/before": "8"})
    early, late = check.admit("Early"), check.admit("Late")
    check.do("/scores/2", extension=extension)
    stamp = early.open(check.page()).value("stamp")
    monkeypatch.setattr(time, "time", lambda: (now + timedelta(days=2)).timestamp())
    poll = early.open(f"{check.page('pacing')}?page=checks/before&stamp={stamp}", headers=HTMX)
    assert (poll.status, early.open(check.page()).words("h1")) == (200, "This check has closed")
    assert take_check(late, check).words("h1") == "You have answered every question"


def test_nobody_is_shown_an_answer_while_a_student_with_an_extension_can_still_give_one(
    check, monkeypatch
):
    now = datetime.now(UTC)
    due, extension = (f"{now + timedelta(days=it):%Y-%m-%dT%H:%M}" for it in (1, 3))
    check.do("/homework", is_on="yes", zone="UTC", due=due, **{"points-checks/before": "8"})
    early, _ = check.admit("Early"), check.admit("Late")
    check.do("/scores/2", extension=extension)
    take_check(early, check)
    monkeypatch.setattr(time, "time", lambda: (now + timedelta(days=2)).timestamp())
    page = early.open(check.page())
    assert ("have more time" in page.text, page.select("#result, [id^=review-]")) == (True, [])
    assert "with an extension" in check.post(check.root, {"set": "results=on"}, HTMX).text
    assert "with an extension" in check.look("/learning").words(".still-open")
    monkeypatch.setattr(time, "time", lambda: (now + timedelta(days=4)).timestamp())
    poll = f"{check.page('pacing')}?page=checks/before&stamp={page.value('stamp')}"
    assert early.open(poll, headers=HTMX).status == 200
    assert "Right answers: 8." in early.open(check.page()).words("#result")


def test_the_questions_of_a_check_are_fixed_and_go_into_no_other_plan(teacher, check):
    assert check.do("/plan", add="guide/1").status == 400
    assert teacher.do("/plan", add="checks/after").status == 400


def test_practice_on_an_idea_gives_its_verdicts_at_once(teacher):
    teacher.do("/plan", add="ideas/old-forecast")
    student, path = teacher.admit("Sam"), "/class/ideas/old-forecast"
    page = practise(student, path, "moved", mistaken=[2])
    assert [page.verdict(it) for it in ("bottles", "bags", "trees")] == [
        "correct",
        "wrong",
        "correct",
    ]
    assert practise(student, path, "moved").audit == "pass"


@pytest.mark.parametrize(
    "control", ["vote=reveal checks/before proof", "answers=checks/before proof", "results=on"]
)
def test_the_projector_shows_no_answer_while_it_is_open(check, control):
    assert "Close the check first" in check.post(check.root, {"set": control}, HTMX).text
    check.set("state=ended", control, "state=open")
    assert not check.look("/projector").select("#results")


def test_a_second_answer_that_was_given_offline_is_told_that_it_does_not_count(check):
    edits = ("proof=no", "give-proof", "proof=yes", "give-proof")
    page = check.admit("Sam").edit(check.page("checks/before"), *edits)
    assert "Only that first answer counts" in page.words(".refusal")
    assert [verdict for *_, verdict in check.attempts()] == ["correct"]


@pytest.mark.parametrize("problem", PROBLEMS, ids=QUESTIONS)
def test_the_right_answer_has_no_usual_place(app, problem):
    with app.test_request_context():
        asked = (problem.ask("", story, it) for it in problem.versions for story in STORIES)
        places = Counter([it.value for it in each.options].index(each.truth) for each in asked)
    assert max(places.values()) < 0.7 * places.total()

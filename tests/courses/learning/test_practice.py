import re

import pytest

from app.engine.idea import Idea
from app.learn.ideas.pages import IdeaPractice
from tests.courses.learning.answering import right_and_mistaken
from tests.support import Teacher


@pytest.fixture
def homework(app):
    homework = Teacher(app, start="three-weeks").at("Homework 1")
    homework.set_homework(**{"points-ideas/positive-result": "12"})
    homework.set("state=open")
    return homework


def solve_one_after(homework, wrong, *more):
    """The problem is worth 4 points. Gives the student's score page."""
    student, path = homework.admit("Sam"), homework.page("ideas/positive-result")
    problem = student.open(path).select_one("#question-bags")
    right, _ = right_and_mistaken("forecast", problem.select_one("p").text)
    options = [it["value"] for it in problem.select("input") if it["value"] != right]
    student.edit(path, "bottles=incompatible")  # which is for another problem
    for option in (*options[:wrong], *more, right, options[0]):
        student.edit(path, f"bags={option}")
    return student.open(homework.page("score"))


@pytest.mark.parametrize(("wrong", "points"), [(0, "4"), (1, "2"), (2, "1"), (4, "0.25")])
def test_each_guess_costs_as_much_as_the_solution(homework, wrong, points):
    page = solve_one_after(homework, wrong)
    assert page.words("#score b") == points
    assert ("Wrong choices or the solution cost" in page.words("#pages")) == bool(wrong)
    assert "each wrong choice costs 50%" in page.words("#rules")
    assert homework.look("/scores/1").words("#score b") == points


def test_to_say_that_you_do_not_know_is_no_guess(homework):
    assert solve_one_after(homework, 0, "unknown").words("#score b") == "4"
    page = homework.admit("Kim").edit(homework.page("ideas/positive-result"), "bags=unknown")
    assert page.words("#note-bags").startswith("Here is a hint. Imagine")
    assert page.select_one("#audit")["data-state"] == "incomplete"


def test_guesses_are_free_where_the_solution_is_and_the_page_says_which(homework):
    student, path = homework.admit("Kim"), homework.page("ideas/positive-result")
    assert "costs 50%" in student.open(path).words("#cost")
    homework.set_homework(solution_percent="0")
    assert student.open(path).select("#cost") == []
    page = solve_one_after(homework, 3)
    assert (page.words("#score b"), "wrong choice" in page.words("#rules")) == ("4", False)


@pytest.mark.parametrize("idea", Idea)
def test_no_student_gets_one_problem_twice_on_a_page(idea):
    for learner in range(200):
        questions = IdeaPractice(idea, str(learner)).fixed_questions
        numbers = {(*re.findall(r"\d+%", it.context + it.prompt), it.truth) for it in questions}
        assert len(numbers) == 3

"""The printed worksheet, and its key."""

import re

import pytest

from app.courses.plans.kinds.built_in import BUILT_IN
from app.courses.plans.page import Page
from app.courses.plans.plan import Plan
from app.courses.plans.views.prepare import PaperView
from tests.authored import CHOICE, NUMBER, RANGES, SCENARIO


def own_card(teacher, paper):
    return teacher.look(paper).select(".paper .card")[-1]


def test_the_conclusion_has_the_answers_of_step_1_only_on_the_key(teacher):
    def fractions(paper):
        line = own_card(teacher, paper).with_text("b", "Inferred mixture.")
        return re.findall(r"\d/\d", line.parent.text)

    assert (fractions("/worksheet"), fractions("/key")) == ([], ["1/4", "1/2"])


def test_no_built_in_page_has_a_solution_on_the_worksheet_and_each_has_one_on_the_key():
    plan = Plan(tuple(Page(*each) for each in BUILT_IN.items()))
    sheets, keys = (PaperView(plan, is_key).pages for is_key in (False, True))
    assert len(sheets) > 10
    for sheet, key in zip(sheets, keys, strict=True):
        assert not any(each.solution for each in (*sheet.predictions, *sheet.questions))
        assert all(each.solution for each in (*key.predictions, *key.questions))
        if sheet.problem:
            assert not any(sheet.problem.blanks.values())
            assert None not in key.problem.blanks.values()


@pytest.mark.parametrize(
    ("kind", "entries", "answers"),
    [
        ("scenarios", SCENARIO, ["5%", "32.1%", "45"]),
        ("scenarios", SCENARIO | RANGES, ["all the versions"]),
        ("questions", NUMBER | {"explanation": "By Bayes."}, ["19/118", "By Bayes."]),
        ("questions", CHOICE, [CHOICE["explanation"]]),
    ],
)
def test_an_own_pages_answers_are_only_on_the_key(teacher, kind, entries, answers):
    teacher.do(f"/{kind}/new", **entries)
    sheet, key = (own_card(teacher, paper).spaced_text for paper in ("/worksheet", "/key"))
    assert [(each in sheet, each in key) for each in answers] == [(False, True)] * len(answers)


@pytest.mark.parametrize(
    ("sensitivity", "specificity", "rate", "cells"),
    [
        ("99%", "99.99%", "60.1%", ["59,499", "601", "about 4", "about 39,896"]),
        ("99.9%", "99.99%", "0.01%", ["about 10", "0.01", "about 10", "about 99,980"]),
        ("90%", "99.9999%", "0.0001%", ["0.09", "0.01", "about 0.100", "about 100,000"]),
    ],
)
def test_an_extreme_rate_gets_a_population_and_no_count_of_about_0(
    teacher, sensitivity, specificity, rate, cells
):
    numbers = {"sensitivity": sensitivity, "specificity": specificity, "rate": rate}
    teacher.do("/scenarios/new", **SCENARIO | numbers)
    assert "table for a total of 100,000," in own_card(teacher, "/worksheet").text
    key = own_card(teacher, "/key")
    assert [cell.text for cell in key.select("td")] == cells
    assert not re.search(r"about 0(?!\.\d)|less than|nearly", key.text)

import json
import re
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.mixture import (
    EVERY_CELL,
    N_ROW,
    NEGATIVES,
    POSITIVES,
    S_ROW,
    Channel,
    Problem,
    population_size,
    whole_counts,
)
from app.db.schema import events, workspaces
from app.learn.board.pictures.population import Grid
from app.learn.examples.rules import EXAMPLES
from tests.support import HTMX
from tests.walkthrough import answers

SCREENING = "/?a=95%25&b=5%25&r=5.9%25&candidate=1%25"
DECIMALS = ("a=0.9", "b=0.2")


def stops(page):
    return [edit for edit, *_ in json.loads(page.select_one("[data-handle]")["data-stops"])]


@pytest.mark.parametrize(
    ("givens", "size"),
    [
        ("3/4 1/4 13/32", 32),
        ("0.9 0.2 0.41", 100),
        ("3/4 1/4 0.4", 1_000),
        ("0.95 0.05 0.059", 10_000),
        ("0.9 0.01 0.01089", 100_000),
        ("0.9 0.2 0.95", 100),
        ("0.9 0.2 0.4", 10_000),
        ("0.9 0.001 0.002", 100_000),
    ],
)
def test_a_problem_is_drawn_with_the_fewest_cases_that_are_whole(givens, size):
    a, b, r = map(F, givens.split())
    assert population_size(Problem(Channel(a, b), r)) == size


def test_the_screening_example_is_told_in_whole_cases_and_as_it_was_given(student):
    page = student.open(SCREENING)
    assert page.words(".population-heading").startswith("10,000 parts. The camera flags 95% of")
    assert page.words("#table [data-cell]") == "95 5 495 9,405"
    assert page.words("#gap") == "You have 590 flagged, exactly as observed."
    assert len(page.select("[data-marker]")) == 8
    assert len(page.select("#population *")) < 40
    assert "19/118" in student.edit("/", "posterior=16%").words("#note-posterior")


@pytest.mark.parametrize(
    ("amounts", "cells"),
    [("percents", "0.95% 0.05% 4.95% 94.05%"), ("fractions", "19/2000 1/2000 99/2000 1881/2000")],
)
def test_amounts_can_be_shown_another_way(student, amounts, cells):
    student.open(SCREENING)
    assert student.edit("/", f"amounts={amounts}").words("#table [data-cell]") == cells


@pytest.mark.parametrize("edits", [[*DECIMALS, "r=0.4"], ["candidate=0.123"], ["a=1/3", "r=0.3"]])
def test_a_count_that_is_not_whole_is_marked_about_and_is_never_a_long_fraction(student, edits):
    page = student.edit("/", "candidate=1/9", *edits, "solution=open")
    assert "about" in page.words("#gap")
    assert not re.search(
        r"\d \d+/\d\d", page.words("#gap, #table, #flags, #population, #solution p")
    )


@given(*[st.fractions(0, 1, max_denominator=60)] * 3, st.sampled_from([100, 1000]))
def test_rounded_counts_add_up_and_a_count_that_is_whole_stays_exact(a, b, t, size):
    table = Channel(a, b).table(t)
    counts = whole_counts(table, size)
    assert all(count.denominator == 1 for count in counts)
    for cells in (
        *((cell,) for cell in EVERY_CELL),
        S_ROW,
        N_ROW,
        POSITIVES,
        NEGATIVES,
        EVERY_CELL,
    ):
        assert abs(counts.total(cells) - size * table.total(cells)) < 1


def test_a_mix_that_fits_shows_the_observed_count_when_that_is_a_half(student):
    page = student.edit("/", "a=3/8", "b=5/8", "r=17/32", "candidate=3/8")
    assert page.words(".funnel b") == "Flagged in your mix: about 5,313"
    assert page.words("#population .observed") == "the camera flagged about 5,313"


def test_the_counts_on_the_page_add_up(student):
    page = student.edit("/", *DECIMALS, "r=0.41", "candidate=25%")
    rows = [
        [int(cell.text.split()[-1]) for cell in row.select("b")]
        for row in page.select("#table tr")[1:]
    ]
    assert [row[0] + row[1] for row in rows] == [row[2] for row in rows] == [25, 75, 100]
    flagged = rows[0][0] + rows[1][0]
    assert f"about {flagged} flagged: about {41 - flagged} too few" in page.words("#gap")


@pytest.mark.parametrize(
    ("candidate", "cases_per_dot"), [("0", 1), ("10%", 1), ("50%", 10), ("100%", 10)]
)
def test_the_dots_fill_most_of_the_picture_at_any_mix(student, candidate, cases_per_dot):
    student.open(SCREENING)
    page = student.edit("/", f"candidate={candidate}")
    *_, columns, rows = map(float, page.select_one(".dots")["viewBox"].split())
    flagged = int(re.sub(r"\D", "", page.words(".funnel b")))
    assert 0.65 < flagged / cases_per_dot / (columns * rows) <= 1
    assert page.words("#dot-size") == ("Each dot is 10 parts." if cases_per_dot == 10 else "")


def test_a_rate_of_0_or_1_is_told_in_words(student):
    heading = student.edit("/", "a=1", "b=0", "r=0.41").words(".population-heading")
    assert heading.endswith("flags all scratched parts and no normal parts.")


@given(st.integers(1, 9), st.integers(0, 60), st.integers(0, 60))
def test_a_region_covers_exactly_its_dots(rows, start, end):
    boxes = re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", Grid(60, rows).region(start, end))
    covered = [
        column * rows + row
        for x, y, width, height in (map(int, box) for box in boxes)
        for column in range(x, x + width)
        for row in range(y, y + height)
    ]
    assert sorted(covered) == list(range(start, end))
    assert len(boxes) <= 3


@pytest.mark.parametrize(
    ("givens", "right"),
    [
        ([*DECIMALS, "r=0.41"], answers("unique", "0.3", "27/41")),
        ([*DECIMALS, "r=0.4"], answers("unique", "0.286", "9/14")),
        (["r=13/32"], answers("unique", "5/16", "15/26")),
    ],
)
def test_three_right_answers_pass_where_whole_markers_cannot_fit(student, givens, right):
    assert student.edit("/", *givens, *right).audit == "pass"
    assert student.edit("/", "reset", *right, *givens).audit == "pass"


def test_the_mix_is_built_once_and_is_then_the_students_to_move(student):
    student.edit("/", *DECIMALS, "r=0.41", "t=0.3", "candidate=60%")
    assert student.edit("/", "amounts=percents", "class=unique").value("candidate") == "60%"


def test_a_right_t_builds_the_mix_in_a_pause_too_and_gets_no_verdict(teacher):
    teacher.add_problem(a="0.9", b="0.2", r="0.41")
    student = teacher.admit("Ada")
    teacher.set("paused=on")
    page = student.edit("/class/problems/1", "t=0.3", "check")
    assert (page.value("candidate"), page.audit) == ("0.3", "stale")


@pytest.mark.whole_page
def test_the_opening_mix_is_never_taken_for_a_rounding_of_the_answer(teacher):
    teacher.add_problem(a="90%", b="10%", r="50.3%")
    assert "too few" in teacher.admit("Ada").open("/class/problems/1").words("#gap")


def test_the_page_says_when_it_reads_the_mix_as_a_rounding(student):
    page = student.edit("/", *DECIMALS, "r=0.4", "candidate=0.286")
    assert "read as a rounding of 2/7" in page.words("#gap")


@pytest.mark.parametrize("r", ["0.001e-30", "0." + "0" * 60 + "1", "0." + "9" * 62])
def test_an_answer_too_fine_for_the_handle_does_not_break_the_board(student, r):
    assert student.edit("/", "a=1", "b=0", f"r={r}", "panel-curve=open").status == 200


def test_where_whole_markers_fit_the_student_is_asked_to_move_them(student):
    page = student.edit("/", *answers("unique", "1/4", "1/2"))
    assert (page.places, page.audit) == ("SSSSNNNN", "fail")
    assert "Now make your mix match" in page.words("#audit")


def test_the_page_says_how_to_move_the_mix_that_it_shows(student):
    assert "Drag the handle" in student.edit("/", *DECIMALS, "r=0.41").words(".stage-heading")
    assert "split one" in student.edit("/", "reset", "r=13/32", "candidate=1/4").words("#gap")


@pytest.mark.parametrize("text", ["0.286", "28.6%", "0.2857", "0.29", "0.285", "29%", "0.3"])
@pytest.mark.parametrize("a", ["0.9", "90%"])
def test_a_rounding_is_right_as_the_mix_exactly_when_it_is_right_as_t(student, a, text):
    as_t = student.edit("/", f"a={a}", "b=0.2", "r=0.4", f"t={text}").verdict("t") == "correct"
    as_mix = "exactly" in student.edit("/", "t=", f"candidate={text}").words("#gap")
    expected = text in ("0.286", "28.6%", "0.2857") or (a, text) == ("90%", "29%")
    assert (as_t, as_mix) == (expected, expected)


def test_the_api_takes_no_two_digit_percent_and_no_rounded_witness(app):
    query = {"a": "90%", "b": "20%", "r": "40%", "t": "29%", "candidate": "0.286"}
    checks = app.test_client().get("/api/audit", query_string=query).json["checks"]
    assert (checks["t"], checks["witness"]) == ("close", "wrong")


@pytest.mark.parametrize(
    "givens",
    [
        [*DECIMALS, "r=0.4"],
        ["a=95%", "b=5%", "r=5.9%"],
        ["a=90%", "b=20%", "r=20.0001%"],
        ["a=90%", "b=20%", "r=89.99999%"],
        ["a=1", "b=1/4", "r=13/32"],
    ],
)
def test_exactly_one_stop_of_the_handle_matches(student, givens):
    page = student.edit("/", *givens)
    matches = ["exactly" in student.edit("/", edit).words("#gap") for edit in stops(page)]
    assert sum(matches) == 1


def test_a_preview_shows_the_edit_and_stores_nothing(db, student):
    page = student.post("/guide/1", {"preview": "candidate=1/4"}, HTMX)
    assert page.words("#flags p") == "Flagged in your mix: 12"
    with db.read() as connection:
        assert [connection.execute(each.select()).all() for each in (workspaces, events)] == [
            [],
            [],
        ]


def test_a_preview_can_set_two_fields(student):
    page = student.post("/", {"preview": "setup=a=1&b=0"}, HTMX)
    assert (page.value("a"), page.value("b"), student.open("/").value("a")) == ("1", "0", "3/4")


@pytest.mark.parametrize("edit", ["solution=open", "hint=1", "t=1/4", "check", "keep", "nothing=1"])
def test_an_answer_or_help_cannot_be_previewed_off_the_record(student, edit):
    assert student.post("/guide/3", {"preview": edit}, HTMX).status == 400


@pytest.mark.parametrize(
    ("name", "t", "counts", "forecast"),
    [
        ("screening", "1%", ("sick: 95", "healthy: 495"), "16%"),
        ("spam", "40%", ("spam: 32", "normal: 3"), "91%"),
        ("fraud", "0.1%", ("fraudulent: 90", "honest: 999"), "8.3%"),
    ],
)
def test_each_example_can_be_finished(student, name, t, counts, forecast):
    path = f"/examples/{name}"
    assert f"examples/{name}" in EXAMPLES
    assert not student.open(path).words("#population .states")
    counts = " ".join(f"Flagged and {each}" for each in counts)
    page = student.edit(path, "guess=9/10", f"candidate={t}", f"posterior={forecast}")
    assert page.words("#population .states") == counts
    assert "Your guess was 90%" in page.words("#feedback")
    assert student.edit(path, "what-if=much").audit == "incomplete"
    assert student.edit(path, "what-if=20%", "what-if=50%").audit == "pass"
    assert "was 90%" in student.edit(path, "guess=1/10", "beat=posterior").words("#feedback")
    board = student.open(page.select_one("#on-board")["href"])
    assert board.words("#population .states") == counts


def test_the_curve_reads_out_the_forecast_at_any_base_rate(student):
    page = student.edit("/", "example=screening", "panel-curve=open", "what-if=1/7")
    assert page.words("figcaption") == (
        "If about 14.3% of all people are sick, then 76% of the flagged ones are."
    )
    assert "nothing is flagged" in student.edit("/", "a=0", "b=0").words("figcaption")


def test_a_share_midway_between_two_counts_names_both(student):
    page = student.open("/estimate?positives=50%25&n=45&sensitivity=96%25&specificity=89%25")
    assert "The nearest are 22 and 23." in page.text

import time

import pytest

from tests.support import HTMX
from tests.walkthrough import GUIDE

ONE, THREE = "/class/guide/1", "/class/guide/3"


def bars(page, selector):
    return {
        li.select_one("span").text.strip(): int(li.select_one("b").text)
        for li in page.select(f"{selector} li")
    }


def test_each_status_and_credit_that_survives(teacher, monkeypatch):
    work = [
        [],
        ["t=3/8"],
        ["t=3/8", "t=1/2", "t=3/4"],
        ["t=3/8", "t=1/2", "t=3/4", *GUIDE["guide/1"], "solution=open", "reset"],
        ["solution=open", *GUIDE["guide/1"]],
    ]
    for edits in work:
        teacher.admit("Sam").edit(ONE, *edits)
    expected = ["not started", "working", "stuck", "done", "solution revealed"]
    assert [teacher.statuses(number)[0] for number in range(1, 6)] == expected
    later = time.time() + 200
    monkeypatch.setattr(time, "time", lambda: later)
    assert teacher.statuses(2)[0] == "stuck"
    for control in ("paused=on", "paused=off"):
        teacher.set(control)
        assert teacher.statuses(2)[0] == "working"
    assert [row["Step 1: status"] for row in teacher.export("students")] == expected


def test_first_answers_attempts_and_mistakes_are_counted(teacher):
    teacher.admit("A").edit(ONE, "t=3/8", "t=0.375", "t=1/", "t=1/4")
    teacher.admit("B").edit(ONE, "t=37.5%")
    teacher.admit("C").edit(ONE, "t=0.25", "marker-3=N", "marker-4=N")
    page = teacher.look("?page=guide/1")
    assert page.words(".tally h3") == (
        "What share of the parts is scratched? Right at first: 1 of 3. By now: 2. Attempts: 4."
    )
    assert page.bars(".tally") == {"3/8 · 37.5%": [2], "0.25": [1]}
    assert [mark["data-verdict"] for mark in page.select(".tally .mark")] == ["wrong", "correct"]
    assert bars(page, "#mistakes") == {"Gave the positive share for the base rate": 2}
    assert bars(page, "#tasks")["Match the count"] == 1


@pytest.mark.parametrize("path", ["", "/projector", "/writing", "/students/1/guide/conclusion"])
def test_an_unchanged_poll_is_empty(teacher, path):
    student = teacher.admit("Sam")
    teacher.set("showing=guide/conclusion")
    url = f"{teacher.root}{path}?stamp={teacher.look(path).value('stamp')}"
    assert teacher.client.get(url, headers=HTMX).status_code == 204
    student.edit("/class/guide/conclusion", "source=Known")
    assert teacher.client.get(url, headers=HTMX).status_code == 200


def test_the_instructor_reads_boards_and_conclusions_as_text(teacher):
    student, markup = teacher.admit("Sam"), "<img src=x onerror=alert(1)>\n& more"
    student.edit(ONE, "marker-1=N", "t=0.375")
    student.edit("/class/guide/conclusion", f"mixture={markup}")
    page = teacher.look("/students/1/guide/1")
    assert (page.places, page.value("t")) == ("NSSSNNNN", "0.375")
    assert markup in [part.text for part in teacher.look("/writing").select(".written")]
    assert teacher.export("students")[0]["Inferred mixture"] == f"'{markup}"


def test_the_projector_pools_witnesses_once_results_are_revealed(teacher):
    for candidate in ("1/8", "3/4", "1/8"):
        teacher.admit("Sam").edit(THREE, f"candidate={candidate}", "keep", "t=1/2")
    teacher.set("results=on", "pace=guide/3")
    assert not teacher.look("/projector").select("#pool, #results")
    teacher.set("results=on")
    assert [" ".join(li.texts) for li in teacher.look("/projector").select(".pool li")] == [
        "t = 1/8 16 flagged, P(S|+) = 1/8 chosen by 2",
        "t = 3/4 16 flagged, P(S|+) = 3/4 chosen by 1",
    ]


def test_only_the_key_has_the_answers(teacher):
    teacher.add_problem(a="3/4", b="1/2", r="19/32")
    worksheet, key = teacher.look("/worksheet"), teacher.look("/key")
    assert "a = 3/4, b = 1/2, r = 19/32" in worksheet.words(".paper")
    assert not worksheet.select(".blank b")
    answers = [answer.text.strip() for answer in key.select(".blank b")]
    assert answers[:3] == ["unique", "1/4", "1/2"]
    assert answers[-6:] == [
        "not identified",
        "not identified",
        "undefined",
        "unique",
        "3/8",
        "9/19",
    ]


def test_the_exports(teacher):
    for name in ('Zoë, "Z"', "007", "7", "=2+3"):
        student = teacher.admit(name)
    student.edit(ONE, "t=0.375", "hint=1", *GUIDE["guide/1"])
    rows = teacher.export("students")
    assert [row["Name"] for row in rows] == ['Zoë, "Z"', "'007", "'7", "'=2+3"]
    assert [value for name, value in rows[3].items() if name.startswith("Step 1")] == [
        "done",
        "Match the count; Give the three answers; Judge the old forecast",
        *("5", "1", "1"),
        "t = 0.375; class = unique; posterior = 1/2; forecast = no",
        "close-gap answer forecast",
    ]
    columns = ("Page", "Attempt", "Typed", "Read as", "Verdict", "Possible mistakes")
    attempts = [row for row in teacher.export("attempts") if row["Question"] == "t"]
    assert [[row[name] for name in columns] for row in attempts] == [
        ["Step 1", "1", "'0.375", "'3/8", "wrong", "r taken for t"],
        ["Step 1", "2", "'1/4", "'1/4", "correct", ""],
    ]

"""A worker keeps what it has read of a class. Its dashboard must equal one that reads it all."""

import time
from random import Random

import pytest

from app.courses.live.queries.overview import LiveClasses
from app.courses.reports import queries as results
from app.courses.reports.progress import STUCK_AFTER_SECONDS
from tests.authored import TEXT
from tests.support import HTMX
from tests.walkthrough import GUIDE

STEP = "/class/guide/1"
VIEWS = ["", "?page=guide/1", "?page=practice", "?page=questions/1&order=behind", "/projector"]
VIEWS += ["/writing?page=questions/1"]


class Clock:
    def __init__(self, monkeypatch):
        self.ahead, real = 0, time.time
        monkeypatch.setattr(time, "time", lambda: real() + self.ahead)


def poll(teacher, view="", **query):
    path, _, own = view.partition("?")
    query |= dict(each.split("=") for each in own.split("&") if each)
    return teacher.open(teacher.root + path, headers=HTMX, query_string=query)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_the_polls_show_what_a_fresh_reading_does(
    app, db, teacher, monkeypatch, seed
):
    rng, clock = Random(seed), Clock(monkeypatch)
    teacher.do("/plan", add="practice")
    teacher.do("/questions/new", **TEXT)
    students = {number: teacher.admit(f"Name {number}") for number in range(1, 7)}

    def anyone():
        return students[rng.choice(sorted(students))]

    def leave(action, **form):
        number, other = rng.sample(sorted(students), 2)
        if len(students) > 3:
            if action == "merge":
                page = teacher.preview_merge(other, number)
                replies = {it["name"]: it["value"] for it in page.select("[data-conflict] input")}
                assert "now belongs" in teacher.merge(other, number, **replies).words(".banner")
            else:
                assert teacher.do(f"/students/{number}/{action}", **form).status == 200
            del students[number]

    def wait():
        clock.ahead += rng.choice([0.4, 0.7, 1.1]) * STUCK_AFTER_SECONDS

    def vote():
        teacher.set("vote=first guide/1 forecast")
        anyone().vote(rng.choice(["yes", "no"]))
        teacher.set(rng.choice(["vote=", "results=on"]))

    def mark():
        number, level = rng.choice(sorted(students)), rng.choice(["good", ""])
        teacher.do(f"/writing/{number}?page=questions/1", level=level)

    actions = [
        *[lambda: anyone().edit(STEP, f"t={rng.randint(0, 8)}/8")] * 3,
        *[lambda: anyone().edit(STEP, f"marker-1={rng.choice('SN')}"), wait] * 2,
        lambda: anyone().edit(STEP, *GUIDE["guide/1"]),
        lambda: anyone().edit("/class/guide/3", f"marker-2={rng.choice('SN')}"),
        lambda: anyone().edit("/class/practice/7", f"t={rng.randint(0, 8)}/8", "check"),
        lambda: anyone().type("/class/questions/1", f"answer=Why {rng.randint(1, 3)}?"),
        lambda: teacher.set(rng.choice(["paused=on", "paused=off", "paused=off", "pace="])),
        lambda: teacher.set(rng.choice(["answers=guide/1 t", "answers=questions/1 answer"])),
        lambda: teacher.do(f"/students/{rng.choice(sorted(students))}", name=f"N{rng.random()}"),
        lambda: leave("merge"),
        lambda: leave("remove", sure="on"),
        vote,
        mark,
    ]
    shown = {view: poll(teacher, view) for view in VIEWS}
    for _ in range(50):
        rng.choice(actions)()
        for view, before in shown.items():
            reply = poll(teacher, view, stamp=before.value("stamp"))
            shown[view] = reply if reply.status == 200 else before
        with monkeypatch.context() as patch:
            patch.setitem(app.extensions, "live", LiveClasses(db))
            for view, page in shown.items():
                assert page.source == poll(teacher, view).source


def test_a_poll_reads_only_the_students_who_have_changed(teacher, monkeypatch):
    first, second = teacher.admit("A"), teacher.admit("B")
    for student in (first, second):
        student.edit(STEP, "marker-1=N")
    stamp, read, work = poll(teacher).value("stamp"), [], results.work
    monkeypatch.setattr(results, "work", lambda *call: read.append(len(call[2])) or work(*call))
    first.edit(STEP, "marker-5=S", "marker-6=S")
    assert (poll(teacher, stamp=stamp).status, read) == (204, [])
    second.edit(STEP, "t=1/3")
    assert (poll(teacher, stamp=stamp).status, read) == (200, [1])


def test_a_student_who_only_moves_markers_is_not_called_stuck(teacher, monkeypatch):
    clock, student = Clock(monkeypatch), teacher.admit("Sam")
    for place in "NSNS":
        student.edit(STEP, f"marker-1={place}")
        clock.ahead += 0.6 * STUCK_AFTER_SECONDS
        assert teacher.statuses(1)[0] == "working"
    clock.ahead += 0.6 * STUCK_AFTER_SECONDS
    assert teacher.statuses(1)[0] == "stuck"
    student.edit(STEP, "marker-1=N")
    assert teacher.statuses(1)[0] == "working"


def test_a_marker_that_is_saved_just_after_a_poll_ends_the_idleness(teacher, monkeypatch):
    clock, student = Clock(monkeypatch), teacher.admit("Sam")
    student.edit(STEP, "marker-8=S")
    clock.ahead = STUCK_AFTER_SECONDS + 1
    assert teacher.statuses(1)[0] == "stuck"
    clock.ahead -= 5  # the edit began before the poll, or its server's clock is behind
    student.edit(STEP, "marker-8=N")
    clock.ahead += 10
    assert teacher.statuses(1)[0] == "working"


def test_nobody_is_stuck_in_a_check_or_sees_its_solution(teacher):
    check = teacher.add("check", "Check before", "checks/before")
    check.set("state=open")
    sam, path = teacher.admit("Sam"), check.page("checks/before")
    for _ in range(7):
        option = sam.open(path).select("input[type=radio]")[-1]  # “I do not know”
        sam.edit(path, f"{option['name']}={option['value']}", f"give-{option['name']}")
    page = check.look()
    assert page.words("#student-1 td") == "working"
    assert not {"stuck", "revealed"} & set(page.words("main").lower().split())

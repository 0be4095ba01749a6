"""Real server processes: killed, and side by side."""

import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count
from random import Random

from tests.support import HTMX, Browser, Remote, Server, Teacher
from tests.walkthrough import GUIDE

STEP = "/class/guide/1"


def test_every_acknowledged_edit_survives_ten_kills(own_server):
    teacher = Teacher(Remote(own_server))
    students = [teacher.admit(f"Student {n}") for n in range(4)]
    numbers, acknowledged, rng = count(1), [], Random(1)

    def work(student):
        """Each edit is a new wrong answer, so each must be on the record."""
        for number in numbers:
            form = {
                "csrf_token": student.token,
                "tab": "a",
                f"edit.{number}.0.t": f"{number}/999983",
            }
            try:
                reply = student.client.post(STEP, data=form, headers=HTMX)
            except (OSError, HTTPException):
                return
            assert reply.status_code == 200
            acknowledged.append(number)

    with ThreadPoolExecutor(len(students)) as pool:
        for _ in range(10):
            before, working = len(acknowledged), [pool.submit(work, each) for each in students]
            while len(acknowledged) < before + 4 and not any(each.done() for each in working):
                time.sleep(0.01)
            time.sleep(rng.uniform(0, 0.1))
            own_server.stop(kill=True)
            for each in working:
                each.result()
            own_server.start()

    assert len(acknowledged) >= 40
    attempts = teacher.export("attempts")
    assert {f"'{number}/999983" for number in acknowledged} <= {row["Typed"] for row in attempts}
    last = {row["Name"]: row["Typed"][1:] for row in attempts}
    assert [each.open(STEP).value("t") for each in students] == [last[n] for n in sorted(last)]


def test_two_servers_share_a_class_with_no_sticky_routing(own_server):
    with Server(own_server.data_dir, "--workers", "2", env=own_server.env) as second:
        both = Remote(own_server, second)
        teacher = Teacher(both)
        with ThreadPoolExecutor(8) as pool:
            students = list(pool.map(teacher.admit, "ABCDEFGH"))
            tabs = [Browser(both, like=students[0]) for _ in range(4)]
            list(pool.map(lambda tab, n: tab.edit("/class/guide/5", f"marker-{n}=N"), tabs, "1234"))
        assert students[0].open("/class/guide/5").places == "N" * 8

        teacher.set("paused=on")
        assert [students[0].edit(STEP, "t=1/4").audit for _ in range(2)] == ["stale", "stale"]
        teacher.set("paused=off")
        for student in students:
            assert [student.edit(STEP, edit) for edit in GUIDE["guide/1"]][-1].audit == "pass"
        rows = teacher.export("students")
        assert [(row["Number"], row["Step 1: status"]) for row in rows] == [
            (str(number), "done") for number in range(1, 9)
        ]

"""Real servers, with their own senders, against a platform that hangs."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import Browser, Remote, Server, wait_until
from tests.walkthrough import GUIDE

STEP = "/class/guide/1"


@pytest.fixture
def server(tmp_path, database_url, lms):
    with Server(tmp_path / "data", "--workers", "2", env={"DATABASE_URL": database_url}) as server:
        lms.connect_server(server, tool="http://localhost")
        yield server


def test_a_server_that_is_killed_while_it_sends_loses_no_score(server, lms):
    remote = Remote(server)
    professor = lms.instructor(remote)
    students = {f"s{number}": lms.student(remote, f"s{number}") for number in range(8)}
    lms.set(faults={"score": "hang"})
    for student in students.values():
        student.edit(STEP, *GUIDE["guide/1"])
    wait_until(lambda: "score" in lms.set()["calls"])
    began = time.monotonic()
    assert students["s0"].edit("/class/guide/2", *GUIDE["guide/2"]).audit == "pass"
    assert time.monotonic() - began < 3  # a call that hangs takes 6 s

    server.stop(kill=True)
    lms.set(faults={}, rotate=True)
    assert lms.gradebook() == {}
    server.start()
    lms.wait_for(dict.fromkeys(students, 10) | {"s0": 20})
    assert len(lms.set()["scores"]) == len(students)
    wait_until(lambda: "8 sent" in professor.open(f"{professor.root}/platform").words("ul"))


def test_launches_that_wait_for_a_hanging_platform_hold_up_no_edit(server, lms):
    remote = Remote(server)
    lms.instructor(remote)
    student, latecomer = lms.student(remote, "s0"), Browser(remote)
    student.edit(STEP, "t=1/7")
    lms.set(rotate=True, faults={"keys": "hang"})
    message = lms.message(latecomer, "s1")
    with ThreadPoolExecutor(40) as threads:
        launches = [
            threads.submit(remote.test_client().post, "/lti/launch", data=message)
            for _ in range(40)
        ]
        wait_until(lambda: any(each.done() for each in launches))
        assert student.edit(STEP, *GUIDE["guide/1"]).audit == "pass"
        assert not all(each.done() for each in launches)
    assert {each.result().status_code for each in launches} == {503}

"""Work that a real server gives to its background processes."""

import psutil

from app.server.slow_requests import CLASS_REQUESTS
from tests.support import Browser, Remote, Server, Teacher, wait_until


def background_processes(server):
    children = psutil.Process(server.process.pid).children(recursive=True)
    return [each for each in children if "popen_loky" in " ".join(each.cmdline())]


def keep_busy(student):
    for _ in range(CLASS_REQUESTS):
        student.client.get("/class/pacing")


def test_slow_requests_move_to_the_background_only_while_a_class_is_at_work(tmp_path, database_url):
    with Server(tmp_path / "data", "--workers", "1", env={"DATABASE_URL": database_url}) as server:
        teacher = Teacher(Remote(server))
        student = teacher.admit("Zoë")
        student.edit("/class/guide/1", "t=1/3")
        counts = {"matrix": "[[80, 20], [5, 95]]", "rows": "states", "reports": "[300, 700]"}

        def ask():
            return teacher.export("attempts"), teacher.client.post(
                "/api/estimate", data=counts
            ).json

        in_place = ask()
        assert (len(in_place[0]), in_place[1]["t"]) == (1, ["1/3", "2/3"])
        assert background_processes(server) == []
        keep_busy(student)
        assert ask() == in_place
        assert [process.nice() for process in background_processes(server)] == [19, 19]
        assert student.client.get(f"{teacher.root}/attempts.csv").status_code == 403


def test_all_the_workers_share_one_fitting_process(tmp_path):
    with Server(tmp_path / "data", "--workers", "3") as server:
        student = Browser(Remote(server))
        # Each request has a connection of its own, which any worker may take.
        wait_until(
            lambda: not any(student.open("/labs/learners").select(".busy") for _ in range(30))
        )
        assert len(background_processes(server)) == 1


def test_a_file_that_the_server_keeps_is_compressed_only_for_those_who_accept_that(own_server):
    student = Browser(Remote(own_server))
    address = student.open("/").select_one("[rel=stylesheet]")["href"]
    for encoding in ["gzip", None] * 5:
        reply = student.client.get(address, headers={"Accept-Encoding": encoding or "identity"})
        assert reply.headers.get("Content-Encoding") == encoding

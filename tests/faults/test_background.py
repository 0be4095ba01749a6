"""Work that a real server gives to its background process."""

import psutil

from tests.faults.sockets import with_setup
from tests.support import Remote, Server, Teacher, wait_until


def background_processes(server):
    children = psutil.Process(server.process.pid).children(recursive=True)
    return [each for each in children if "popen_loky" in " ".join(each.cmdline())]


def test_a_large_class_is_exported_in_the_background_even_after_that_is_killed(
    tmp_path, database_url
):
    command = with_setup("from app.courses.routes import access; access.LARGE_CLASS = 2")
    env = {"DATABASE_URL": database_url}
    with Server(tmp_path / "data", "--workers", "1", env=env, command=command) as server:
        teacher = Teacher(Remote(server))
        teacher.set_homework(zone="UTC")
        student = teacher.admit("Zoë")
        student.edit("/class/guide/1", "t=1/3")
        in_place = teacher.export("attempts")
        assert (len(in_place), background_processes(server)) == (1, [])

        teacher.admit("Sam")
        assert teacher.export("attempts") == in_place
        (process,) = background_processes(server)
        assert process.nice() == 10
        process.kill()
        assert teacher.export("attempts") == in_place
        assert wait_until(lambda: background_processes(server)) != [process]
        assert teacher.look("/scores").words("#scores tbody bdi") == "Sam Zoë"
        assert student.client.get(f"{teacher.root}/attempts.csv").status_code == 403

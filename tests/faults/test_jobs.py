"""Background jobs that hang or die, and servers that stop during one."""

import os
import subprocess
import sys
import time

import psutil

from app.server.serve import WORKER_STOP_TIMEOUT
from app.web import background
from tests.support import ROOT, Browser, Remote, wait_until


def test_a_job_that_hangs_is_stopped(runner, monkeypatch):
    monkeypatch.setattr(background, "TIME_LIMIT", 0.2)
    assert wait_until(lambda: runner.run(time.sleep, 600).failed)


def test_the_jobs_behind_one_that_kills_its_process_still_run(runner):
    queued = [(os._exit, 1), (abs, -1), (abs, -2)]
    for job in queued:
        runner.run(*job)
    wait_until(lambda: runner.finished == len(queued))
    assert [runner.run(*job).result for job in queued] == [None, 1, 2]


def test_the_process_ends_with_a_server_that_is_killed(tmp_path):
    # Like many programs that call create_app, this one does not guard its main module.
    (script := tmp_path / "host.py").write_text(
        "import os, time\n"
        "from app.web.jobs import Jobs\n"
        "runner = Jobs()\n"
        "while not (pid := runner.run(os.getpid).result): time.sleep(0.02)\n"
        "print(pid, flush=True)\n"
        "time.sleep(600)\n"
    )
    options = {"stdout": subprocess.PIPE, "env": {**os.environ, "PYTHONPATH": str(ROOT)}}
    with subprocess.Popen([sys.executable, script], **options) as server:
        process = psutil.Process(int(server.stdout.readline()))
        server.kill()
        wait_until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)


def test_a_program_that_ends_with_jobs_waiting_logs_nothing():
    program = (
        "import time\n"
        "from app.web.jobs import Jobs\n"
        "runner = Jobs()\n"
        "while not runner.run(abs, -1).result: time.sleep(0.02)\n"
        "for seconds in (0.5, 0.4, 0.3): runner.run(time.sleep, seconds)\n"
    )
    ended = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_server_that_is_fitting_stops_at_once_and_leaves_no_process(own_server):
    student = Browser(Remote(own_server))
    assert student.edit("/labs/learners", "beat=training").select("[data-busy]")
    server = psutil.Process(own_server.process.pid)
    while not any("popen_loky" in " ".join(each.cmdline()) for each in server.children(True)):
        assert student.open("/labs/learners").select("[data-busy]")
    children = server.children(recursive=True)
    started = time.monotonic()
    own_server.stop()
    assert time.monotonic() - started < WORKER_STOP_TIMEOUT
    _, left = psutil.wait_procs(children, timeout=5)
    assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []
    assert "ERROR" not in own_server.log.read_text()

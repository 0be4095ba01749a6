import os
import subprocess
import sys
import time

import psutil
import pytest

from app.server import jobs
from app.server.jobs import JobRunner
from tests.support import ROOT


@pytest.fixture
def runner():
    yield (runner := JobRunner())
    runner.close()


def wait_until(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise TimeoutError


def test_a_job_runs_once_in_another_process_and_nothing_waits_for_it(runner, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    assert runner.run(os.getpid).result is None
    process = psutil.Process(wait_until(lambda: runner.run(os.getpid).result))
    assert process.pid != os.getpid()
    assert process.environ()["OMP_NUM_THREADS"] == "1"
    assert runner.finished == 1


def test_a_lab_says_that_it_is_fitting_and_then_shows_the_fit(app, student, runner):
    app.extensions["jobs"] = runner
    assert student.open("/labs/learners").select(".busy")
    assert student.edit("/", "t=1/4").verdict("t") == "correct"
    wait_until(lambda: runner.finished)
    assert "2,000 source points" in student.open("/labs/learners").words("#fit")


def test_a_job_that_hangs_is_stopped(runner, monkeypatch):
    monkeypatch.setattr(jobs, "TIME_LIMIT", 0.2)
    assert wait_until(lambda: runner.run(time.sleep, 600).failed)


def test_the_jobs_behind_one_that_kills_its_process_still_run(runner):
    queued = [(os._exit, 1), (abs, -1), (abs, -2)]
    for job in queued:
        runner.run(*job)
    wait_until(lambda: runner.finished == len(queued))
    assert [runner.run(*job).result for job in queued] == [None, 1, 2]


def test_a_failed_job_is_tried_again_only_after_a_while(runner, monkeypatch, tmp_path):
    file = tmp_path / "made later"
    monkeypatch.setattr(jobs, "RETRY_AFTER", 0.5)
    wait_until(lambda: runner.run(os.stat, file).failed)
    file.touch()
    assert runner.run(os.stat, file).failed
    assert wait_until(lambda: runner.run(os.stat, file).result)
    assert runner.finished == 2


def test_the_process_ends_with_a_server_that_is_killed(tmp_path):
    # Like many programs that call create_app, this one does not guard its main module.
    (script := tmp_path / "host.py").write_text(
        "import os, time\n"
        "from app.server.jobs import JobRunner\n"
        "runner = JobRunner()\n"
        "while not (pid := runner.run(os.getpid).result): time.sleep(0.02)\n"
        "print(pid, flush=True)\n"
        "time.sleep(600)\n"
    )
    options = {"stdout": subprocess.PIPE, "env": {**os.environ, "PYTHONPATH": str(ROOT)}}
    with subprocess.Popen([sys.executable, script], **options) as server:
        process = psutil.Process(int(server.stdout.readline()))
        server.kill()
        wait_until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)


def test_the_server_starts_without_the_scientific_libraries():
    script = (
        "import sys, app.cli, app.server.application\n"
        "print({'loky', 'numpy', 'scipy', 'sklearn'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"

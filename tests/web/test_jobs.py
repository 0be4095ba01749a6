import os
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from app.web import jobs
from tests.support import Browser, Remote, wait_until


def test_a_job_runs_once_in_another_process_and_nothing_waits_for_it(runner, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    assert runner.run(os.getpid).result is None
    process = psutil.Process(wait_until(lambda: runner.run(os.getpid).result))
    assert process.pid != os.getpid()
    assert process.environ()["OMP_NUM_THREADS"] == "1"
    assert runner.finished == 1


@pytest.mark.whole_page
def test_a_lab_says_that_it_is_fitting_and_then_shows_the_fit(app, student, runner):
    app.extensions["jobs"] = runner
    assert student.edit("/labs/learners", "beat=weighted").select(".busy")
    assert student.edit("/", "t=1/4").verdict("t") == "correct"
    wait_until(lambda: runner.finished)
    assert "2,000 parts to fit" in student.edit("/labs/learners", "weighted_ratio=9").words(
        "#numbers"
    )


@pytest.mark.slow
def test_a_result_that_one_worker_has_is_shown_by_another_at_once(tmp_path):
    with closing(jobs.Jobs(tmp_path)) as first, closing(jobs.Jobs(tmp_path)) as second:
        result = wait_until(lambda: first.run(os.getpid).result)
        assert second.run(os.getpid).result == result
        assert second.run(os.getppid).result is None


@pytest.mark.whole_page
def test_a_fit_that_a_server_has_shown_never_goes_back_to_fitting(own_server):
    student = Browser(Remote(own_server))  # each request may reach another worker

    def is_fitting(seed):
        return bool(student.edit("/labs/learners", f"weighted_seed={seed}").select(".busy"))

    for seed in (2, 3):
        wait_until(lambda seed=seed: not is_fitting(seed))
        assert not any(is_fitting(seed) for _ in range(20))


def test_a_failed_job_is_tried_again_only_after_a_while(runner, monkeypatch, tmp_path):
    file = tmp_path / "made later"
    monkeypatch.setattr(jobs, "RETRY_AFTER", 0.5)
    wait_until(lambda: runner.run(os.stat, file).failed)
    file.touch()
    assert runner.run(os.stat, file).failed
    assert wait_until(lambda: runner.run(os.stat, file).result)
    assert runner.finished == 2


def test_the_server_starts_without_the_large_and_the_optional_libraries():
    script = (
        "import sys, app.cli, app.factory\n"
        "large = {'loky', 'numpy', 'scipy', 'sklearn', 'clevercsv', 'jwt', 'requests'}\n"
        "print(large & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"

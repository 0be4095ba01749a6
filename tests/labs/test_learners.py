"""The lab's answers and takeaway, held to the real fits for every setting."""

import subprocess
import sys
import time
from itertools import product
from math import log

import pytest

from app.labs import LABS
from app.labs.learners.fitting import one_dimension
from app.labs.learners.fitting.comparison import compare
from app.server import jobs as queue

CHOSEN = LABS["labs/learners"].chosen
every_setting = pytest.mark.parametrize(
    ("ratio", "seed"), list(product(map(int, CHOSEN["ratio"]), map(int, CHOSEN["seed"])))
)


def test_the_population_fits():
    assert [[round(value, 4) for value in row["p"] + row["q"]] for row in one_dimension.fits()] == [
        [-2, 0.8, -0.3010, 0.8],
        [-2, 0.8, -0.7559, 0.9451],
        [-3.4811, 1.4414, -0.8976, 1.1994],
    ]


@every_setting
def test_weights_move_a_right_models_intercept_and_a_wrong_ones_ranking(ratio, seed):
    for learner in ("probit", "lda", "logit"):
        right, wrong = (compare(learner, ratio, seed, straight) for straight in (True, False))
        assert right["disagreement"] > 0.05
        assert max(right["swapped"], right["reflagged"]) < 0.01
        assert wrong["swapped"] > 0.03
    moved = right["weighted"]["coefficients"][0] - right["plain"]["coefficients"][0]
    assert moved == pytest.approx(-log(ratio), abs=0.1)


@every_setting
def test_only_the_soft_margin_notices(ratio, seed):
    hard, soft = (compare(learner, ratio, seed, True) for learner in ("hard", "soft"))
    assert hard["weighted"]["coefficients"] == pytest.approx(hard["plain"]["coefficients"])
    assert soft["disagreement"] > 0.03


@every_setting
def test_a_networks_weights_fade_and_less_so_with_l2(ratio, seed):
    plain, decayed = (
        dict(run) for run in compare("network", ratio, seed, True)["training"].values()
    )
    assert plain[2000] < plain[10] / 4
    assert 1.5 * plain[2000] < decayed[2000] < decayed[10]


def finished(fitter, job):
    for _ in range(1200):
        if not (fit := fitter.fit(job)).busy:
            return fit
        time.sleep(0.05)
    raise TimeoutError(job)


def test_a_fit_is_made_once_and_nothing_waits_for_it(app, student):
    assert student.open("/labs/learners").select("[data-busy]")
    assert student.edit("/", "t=1/4").verdict("t") == "correct"
    fitter = app.extensions["fitter"]
    assert finished(fitter, ("compare", "logit", 9, 1, True)).result["size"] == 2000
    assert fitter.finished == 1
    assert student.open("/labs/learners").select("#fit")


def test_a_fit_that_hangs_is_stopped_and_tried_again(app, monkeypatch):
    fitter, job = app.extensions["fitter"], ("one dimension",)
    with monkeypatch.context() as hanging:
        hanging.setattr(queue, "COMMAND", (sys.executable, "-c", "import time; time.sleep(60)"))
        hanging.setattr(queue, "TIME_LIMIT", 0.2)
        assert finished(fitter, job).failed_at
    monkeypatch.setattr(queue, "RETRY_AFTER", 0)
    assert len(finished(fitter, job).result) == 3


def test_the_server_starts_without_the_scientific_libraries():
    script = "import sys, app.cli, app.views; print({'numpy', 'scipy', 'sklearn'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"

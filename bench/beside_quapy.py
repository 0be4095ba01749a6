"""`baserate.estimate` beside QuaPy, on the same scores. docs/estimate.md has the method."""

import subprocess
import sys
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import train_test_split

from app.estimate.library import estimate
from app.estimation.arrays import Array
from bench.classifiers import DATA, MODELS, Pool, pool_of, pools

Rows = Iterator[dict[str, object]]

SPLITS, LABELLED_SETS, NEW_SETS, NEW_CASES = 2, 8, 5, 500
STUDIES = 100  # for each pair, in each design
# Labelled cases for each class on average, new cases, and the last class's share if it is rare.
DESIGNS = {
    "small": (20, 200, None),
    "typical": (80, 500, None),
    "a rare class": (80, 500, 0.01),
    "many new cases": (80, 10_000, None),
    "large, with a rare class": (600, 3000, 0.01),
}


class Given(ClassifierMixin, BaseEstimator):
    """A classifier whose features are its scores, so that QuaPy gets just what we get."""

    def __init__(self, smoothing: float = 0) -> None:
        self.smoothing = smoothing

    def fit(self, scores: Array, truth: Array) -> "Given":
        self.classes_ = np.arange(scores.shape[1])
        return self

    def predict_proba(self, scores: Array) -> Array:
        return (scores + self.smoothing) / (1 + self.smoothing * scores.shape[1])

    def predict(self, scores: Array) -> Array:
        return scores.argmax(axis=1)


def _quantifiers(labelled: Pool) -> dict[str, Any]:
    from quapy.method.aggregative import ACC, EMQ, PACC, KDEyML

    data = labelled.scores, labelled.truth
    plain, smoothed = (Given(each).fit(*data) for each in (0, 1e-6))
    options = {"fit_classifier": False, "val_split": data}
    calibrated = {"exact_train_prev": False, "on_calib_error": "backup", **options}
    return {
        "ACC": ACC(plain, **options),
        "PACC": PACC(plain, **options),
        "EMQ": EMQ(plain, fit_classifier=False),
        "EMQ, BCTS": EMQ(plain, calib="bcts", **calibrated),
        # Its calibration fails on a score of 0, so it also gets scores that have none.
        "EMQ, BCTS, smoothed": EMQ(smoothed, calib="bcts", **calibrated),
        "KDEyML": KDEyML(plain, **options),
    }


def _shares(labelled: Pool, scores: Array) -> Array:
    """Where no share is given, the labelled share is counted as the answer."""
    shares = np.array(list(estimate(labelled.truth, labelled.scores, scores).shares.values()))
    return np.where(np.isnan(shares), np.bincount(labelled.truth) / len(labelled.truth), shares)


def _errors(pool: Pool, random: np.random.Generator) -> Iterator[tuple[str, float]]:
    """Half of the pool is labelled. New samples come from the other half, at uniform mixtures."""
    for seed in range(LABELLED_SETS):
        halves = train_test_split(
            np.arange(len(pool.truth)), test_size=0.5, stratify=pool.truth, random_state=seed
        )
        labelled, rest = map(pool.part, halves)
        fitted = {
            n: it.fit(labelled.scores, labelled.truth) for n, it in _quantifiers(labelled).items()
        }
        for mixture in random.dirichlet(np.ones(pool.size), NEW_SETS):
            counts = random.multinomial(NEW_CASES, mixture)
            scores = rest.sample(counts, random).scores
            answers = {name: each.predict(scores) for name, each in fitted.items()}
            for name, shares in {"ours": _shares(labelled, scores), **answers}.items():
                yield name, float(np.abs(shares - counts / NEW_CASES).mean())


def accuracy() -> Rows:
    warnings.simplefilter("ignore")
    for group in DATA:
        random, errors = np.random.default_rng(0), defaultdict(lambda: defaultdict(list))
        for seed in range(SPLITS):
            for pair, pool in pools(group, seed):
                for method, error in _errors(pool, random):
                    errors[method][pair].append(error)
        # A sample on which one of QuaPy's methods gives NaN is not counted against it.
        means = {it: [np.nanmean(each) for each in errors[it].values()] for it in errors}
        ours = np.array(means.pop("ours"))
        yield {"pairs": f"{len(ours)} {group}", "our error": round(geometric_mean(ours), 4)}
        for method, theirs in means.items():
            yield {
                "beside": method,
                "our error over theirs": round(geometric_mean(ours / theirs), 3),
                "pairs in which ours is lower": int((ours < theirs).sum()),
            }


def study(
    pool: Pool, design: tuple[int, int, float | None], random: np.random.Generator
) -> dict[str, float]:
    """The pool is the population of both samples, so label shift holds exactly."""
    each, new_cases, rare = design
    source = np.bincount(pool.truth) / len(pool.truth)
    labelled = pool.sample(1 + random.multinomial((each - 1) * pool.size, source), random)
    mixture = random.dirichlet(np.ones(pool.size))
    if rare:
        mixture = np.append(mixture[:-1] / mixture[:-1].sum() * (1 - rare), rare)
    new = pool.sample(random.multinomial(new_cases, mixture), random)
    found = {}
    for kind, output in (("scores", lambda it: it), ("labels", lambda it: it.argmax(axis=1))):
        honest, drifted = (
            estimate(labelled.truth, output(labelled.scores), output(it))
            for it in (new.scores, new.drifted)
        )
        low, high = np.array(list(honest.share_intervals.values())).T
        held = (low <= mixture) & (mixture <= high)
        found |= {
            f"{kind}: coverage": held.mean(),
            f"{kind}: coverage of the last class": held[-1],
            f"{kind}: false misfit": honest.fit_p < 0.05,
            f"{kind}: drift caught": drifted.fit_p < 0.05,
        }
    return found


def coverage() -> Rows:
    warnings.simplefilter("ignore")
    every = {pair: pool for group in DATA for pair, pool in pools(group)}
    for name, design in DESIGNS.items():
        random, by_pair = np.random.default_rng(0), {}
        for pair, pool in every.items():
            studies = [study(pool, design, random) for _ in range(STUDIES)]
            by_pair[pair] = {key: np.mean([it[key] for it in studies]) for key in studies[0]}
        means = {key: np.mean([it[key] for it in by_pair.values()]) for key in studies[0]}
        for model in (model for group in MODELS.values() for model in group):
            own = [it["scores: coverage"] for pair, it in by_pair.items() if pair.endswith(model)]
            means[f"scores: coverage with {model}"] = np.mean(own)
        yield {"design": name, **{key: round(float(value), 3) for key, value in means.items()}}


def _seconds(work: Callable[[], object], runs: int) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return median(once() for _ in range(runs))


def _timed_sample(data: str, cases: int) -> tuple[Pool, Pool]:
    pool, random = (
        pool_of(DATA["tuned"][data](), MODELS["tuned"]["logit"]()),
        np.random.default_rng(0),
    )
    mixture = 0.7 ** np.arange(pool.size)
    counts = random.multinomial(cases, mixture / mixture.sum())
    return pool.part(np.arange(0, len(pool.truth), 2)), pool.sample(counts, random)


def speed() -> Rows:
    """QuaPy's bootstrap resamples only the new cases, 500 times, on every core."""
    from quapy.method.confidence import AggregativeBootstrap

    warnings.simplefilter("ignore")
    for data in ("breast cancer", "digits"):
        for cases in (1000, 100_000):
            labelled, new = _timed_sample(data, cases)

            def ours(labelled: Pool = labelled, new: Pool = new) -> object:
                return estimate(labelled.truth, labelled.scores, new.scores).share_intervals

            def theirs(method: str, labelled: Pool = labelled, new: Pool = new) -> object:
                bootstrap = AggregativeBootstrap(_quantifiers(labelled)[method])
                return bootstrap.fit(labelled.scores, labelled.truth).predict_conf(new.scores)

            ours()  # neither side pays for imports, or for starting processes
            theirs("ACC")
            row = {"classes": labelled.size, "cases": cases, "ours": round(_seconds(ours, 9), 4)}
            for method in ("ACC", "EMQ"):
                runs = 3 if cases == 1000 else 1
                row[method] = round(_seconds(lambda method=method: theirs(method), runs), 2)
            yield row


def _write(path: Path, pool: Pool, is_labelled: bool) -> Path:
    """With every digit, as pandas writes them."""
    headings = ["label"] * is_labelled + [f"p_{n}" for n in range(pool.size)]
    columns = [pool.truth] * is_labelled + [pool.scores]
    np.savetxt(path, np.column_stack(columns), "%.17g", ",", header=",".join(headings), comments="")
    return path


def _run(*command: object) -> dict[str, object]:
    started, most = time.perf_counter(), 0
    process = psutil.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        most = max(most, process.memory_info().rss)
        time.sleep(0.005)
    assert process.returncode == 0
    return {"seconds": round(time.perf_counter() - started, 2), "MB of memory": most // 1024**2}


def command() -> Rows:
    """`baserate estimate`, from its start to its end."""
    (labelled, few), (_, many) = (_timed_sample("digits", it) for it in (1000, 1_000_000))
    with TemporaryDirectory() as folder:
        for sizes in ((labelled, few), (labelled, many), (many, many)):
            files = [_write(Path(folder, f"{n}.csv"), it, not n) for n, it in enumerate(sizes)]
            yield {
                "labelled and new cases": [len(each.truth) for each in sizes],
                "MB of files": sum(each.stat().st_size for each in files) // 1024**2,
                **_run(sys.executable, "-m", "app", "estimate", *files),
            }


PARTS: dict[str, Callable[[], Rows]] = {
    "accuracy": accuracy,
    "coverage": coverage,
    "speed": speed,
    "command": command,
}

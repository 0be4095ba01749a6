"""Estimate a mixture from a classifier's whole scores. Arrays have a row for each class.

The scores are calibrated, and EM finds the most likely mixture. No calibration is perfect, and its
error would stay however many cases there were. So EM's forecasts are then treated as a classifier
of their own, whose confusions are measured on the labelled cases and undone.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from app.estimation.arrays import Array
from app.estimation.bootstrap import DEFAULT_SEED, SCORE_RESAMPLES, share_intervals
from app.estimation.calibration import Calibration, reliability
from app.estimation.likelihood import most_likely
from app.estimation.many_states import ConfusionCounts
from app.estimation.misfit import misfit
from app.estimation.mix import Mix, ScoreFindings

ENOUGH = 20_000  # cases to calibrate on, and for EM. The correction and the intervals use them all.
CORRECTIONS = 2
NOISE_IN_A_CORRECTION = 0.2  # its variance when there is no bias, as a share of the estimate's
# The test cuts each prediction's cases at these quantiles of its confidence. A drift shows most in
# the doubtful cases.
CUTS, FEWEST_IN_GROUP = (0.1, 0.25, 0.5, 0.75), 8


def _step(cases: int) -> int:
    return -(-cases // ENOUGH)


def _counted(truth: Array, labelled: Array, new: Array, kinds: int) -> tuple[Array, Array]:
    """How many cases of each class, and how many new cases, have each kind of report."""
    cells = np.bincount(truth * kinds + labelled, minlength=(truth.max() + 1) * kinds)
    return cells.reshape(-1, kinds), np.bincount(new, minlength=kinds)


def confusion_counts(truth: Array, labelled: Array, new: Array, size: int) -> ConfusionCounts:
    by_state, reports = _counted(truth, labelled, new, size)
    return ConfusionCounts(tuple(map(tuple, by_state.tolist())), tuple(reports.tolist()))


def forecasts_at(shares: Array, likelihoods: Array) -> Array:
    """Bayes' rule: P(class | score) in a population with these shares."""
    joint = likelihoods * shares[:, None]
    joint /= joint.sum(axis=0)
    return joint


@dataclass(frozen=True)
class Scores:
    """Each case's scores add up to 1. Every class is in `truth`, by its number."""

    truth: Array
    labelled: Array
    new: Array

    @property
    def size(self) -> int:
        return len(self.labelled)

    @cached_property
    def hard_labels(self) -> ConfusionCounts:
        """The prediction is the class with the highest score, or the first of several."""
        return confusion_counts(self.truth, self.labelled.argmax(0), self.new.argmax(0), self.size)

    @cached_property
    def _class_sizes(self) -> Array:
        return np.bincount(self.truth)

    @cached_property
    def calibration(self) -> Calibration:
        by_class = np.argsort(self.truth, kind="stable")
        starts = np.cumsum(self._class_sizes) - self._class_sizes
        chosen = np.union1d(by_class[:: _step(len(by_class))], by_class[starts])
        return Calibration.fit(self.truth[chosen], self.labelled.take(chosen, axis=1))

    @cached_property
    def _likelihoods(self) -> tuple[Array, Array]:
        """P(score | class) of the labelled cases and of the new, up to a factor for each case."""
        labelled, new = self.calibration(self.labelled), self.calibration(self.new)
        source = labelled.mean(axis=1, keepdims=True)
        for each in (labelled, new):
            each += 1e-12  # no case is impossible in a class
            each /= source
        return labelled, new

    @cached_property
    def by_em(self) -> Array:
        new = self._likelihoods[1]
        new = np.ascontiguousarray(new[:, :: _step(new.shape[1])])
        return most_likely(new, np.ones(new.shape[1]))

    def _samples_for(self, shares: Array) -> list[Array]:
        """The forecasts for each labelled class, and then for the new cases.

        Any prior would give a consistent estimate. This one gives the least variance: each class
        counts by the sampling error that it brings, from the new cases and from its labelled ones.
        """
        labelled, new = self._likelihoods
        shares = shares + 0.1 / self.size  # a class that seems absent must still be looked for
        prior = shares / new.shape[1] + shares**2 / self._class_sizes
        forecasts = forecasts_at(prior, labelled)
        return [
            *(forecasts[:, self.truth == j] for j in range(self.size)),
            forecasts_at(prior, new),
        ]

    def mix(self, level: float = 0.95, seed: int = DEFAULT_SEED) -> Mix | None:
        """None if two different mixtures would give the same scores."""
        shares = self.by_em
        samples: list[Array] = []
        for _ in range(CORRECTIONS):
            samples.clear()  # the last round's take much memory
            samples += self._samples_for(shares)
            means = np.array([sample.mean(axis=1) for sample in samples])
            if np.linalg.matrix_rank(means[:-1] / means[:-1].sum(axis=0), 1e-9) < self.size:
                return None
            shares = most_likely(means[:-1], means[-1])
        residual = means[-1] - shares @ means[:-1]
        cases = np.array([sample.shape[1] for sample in samples])
        intervals = share_intervals(_resampled(samples, seed), cases, shares, residual, level, seed)
        best = self._without_needless_correction(shares, samples, means[:-1]).tolist()
        intervals = [it.holding(share) for it, share in zip(intervals, best, strict=True)]
        return Mix(best, intervals, misfit(*self._grouped(), shares))

    def _without_needless_correction(
        self, shares: Array, samples: list[Array], rates: Array
    ) -> Array:
        """A correction that is as small as its own noise is only partly made.

        That moves the estimate by less than a quarter of its standard error.
        """
        covariance = sum(
            weight**2 * (sample @ sample.T / len(sample.T) - np.outer(mean, mean)) / len(sample.T)
            for weight, sample in zip([*shares, 1], samples, strict=True)
            for mean in [sample.mean(axis=1)]
        )
        inverse, correction = np.linalg.inv(rates.T), shares - self.by_em
        noise = NOISE_IN_A_CORRECTION * abs(np.trace(inverse @ covariance @ inverse.T)) + 1e-30
        return np.asarray(shares - correction * noise / (noise + correction @ correction))

    def _grouped(self) -> tuple[Array, Array]:
        """Counts of both samples, by the likeliest class and by the confidence in it."""
        (labelled, sure), (new, new_sure) = (
            (each.argmax(axis=0), each.max(axis=0) / each.sum(axis=0)) for each in self._likelihoods
        )
        groups, new_groups = labelled * (len(CUTS) + 1), new * (len(CUTS) + 1)
        for j in np.unique(labelled):
            own, new_own = labelled == j, new == j
            cases = min(own.sum(), new_own.sum())
            cuts = [cut for cut in CUTS if min(cut, 1 - cut) * cases >= FEWEST_IN_GROUP]
            edges = (
                np.quantile(sure[own], cuts) + 1e-13
            )  # so that rounding never parts equal scores
            groups[own] += np.searchsorted(edges, sure[own])
            new_groups[new_own] += np.searchsorted(edges, new_sure[new_own])
        return _counted(self.truth, groups, new_groups, self.size * (len(CUTS) + 1))

    def findings(self, level: float = 0.95, seed: int = DEFAULT_SEED) -> ScoreFindings | None:
        if not (mix := self.mix(level, seed)):
            return None
        step = _step(len(self.truth))
        truth, given = self.truth[::step], self.labelled[:, ::step]
        before, after = (reliability(truth, it) for it in (given, self.calibration(given)))
        return ScoreFindings(mix, before, after)

    def corrected(self, mix: Mix) -> Array:
        """The new cases' calibrated probabilities, carried over to a population with this mix."""
        return forecasts_at(np.array(mix.shares), self._likelihoods[1])


def _resampled(samples: list[Array], seed: int) -> Array:
    """Each sample's mean forecast, indexed by the resample, then the sample, and then the class.

    How many cases favour each class is drawn as in bootstrap.py, with its one more case made of the
    most extreme forecasts. That gives rare confusions their skew. What varies among the cases that
    favour one class is drawn as normal, so the time does not grow with the cases.
    """
    size, random = len(samples[0]), np.random.RandomState(seed)
    candidates = np.hstack([sample[:, sample.argmax(axis=1)] for sample in samples])
    extremes = candidates[:, candidates.argmax(axis=1)].T
    resamples = np.empty((SCORE_RESAMPLES, len(samples), size))
    for n, sample in enumerate(samples):
        favoured = sample.argmax(axis=0)
        counts = np.bincount(favoured, minlength=size) + 1 / size
        sums = np.transpose([np.bincount(favoured, row, size) for row in sample]) + extremes / size
        means = sums / counts[:, None]
        within = sample @ sample.T + extremes.T @ extremes / size - means.T @ sums
        variances, axes = np.linalg.eigh(within / (counts.sum() * (counts.sum() - 1)))
        weights = random.standard_gamma(counts, (SCORE_RESAMPLES, size))
        noise = (
            random.standard_normal((SCORE_RESAMPLES, size))
            @ (axes * variances.clip(0) ** 0.5)
            @ axes.T
        )
        resamples[:, n] = weights / weights.sum(axis=1, keepdims=True) @ means + noise
    return resamples

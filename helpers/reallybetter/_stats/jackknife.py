"""Tests and intervals that leave out one group of cases at a time.

For a mean this is the CR3 cluster-robust standard error, statsmodels' "cluster-crv3".
That refits a regression for each group; this needs only the groups' sums, and serves
any metric.
"""

from typing import NamedTuple

import numpy as np
from scipy import stats

from . import ties
from .common import Array, Estimate, Interval, Outcome, Question
from .means import t_test
from .proportions import clopper_pearson, is_right_or_wrong, without_spread
from .resampling import Resampling, Scorer, batches
from .seeds import Runs, runs_of, with_seeds


class Jackknifed(NamedTuple):
    """One model's metric on all the cases, and without each group in turn."""

    value: float
    left_out: Array
    df: float
    width: float = np.inf  # of the range that the metric can take
    runs: Runs = Runs()  # if the value is a mean over training runs

    def standard_error(self) -> float:
        """Return √((G − 1)/G × Σ (value without group g − value)²)."""
        g = len(self.left_out)
        spread = float(np.linalg.norm(self.left_out - self.value))
        is_noise = spread <= ties.NOISE * abs(self.value) * np.sqrt(g)
        return 0.0 if is_noise else spread * np.sqrt((g - 1) / g)

    def times(self, sign: int) -> "Jackknifed":
        """Return the same for a metric that is multiplied by 1 or −1."""
        return self._replace(value=sign * self.value, left_out=sign * self.left_out)


def over_runs(runs: list[Jackknifed]) -> Jackknifed:
    """Average the training runs of one model, and keep how they differ."""
    values = np.array([run.value for run in runs])
    left_out = np.array([run.left_out for run in runs])
    mean = runs[0]._replace(value=float(values.mean()), left_out=left_out.mean(axis=0))
    return mean._replace(runs=runs_of(values, left_out))


def estimate_of(model: Jackknifed) -> tuple[Estimate, float]:
    """Return one model's estimate, and the share of its variance that is the seeds'."""
    on_cases = Estimate(model.value, model.standard_error(), model.df)
    return with_seeds(on_cases, [model.runs])


def means_left_out(values: Array, groups: Array | None) -> Array:
    """Return the mean without each group, or each case. Groups are codes from 0."""
    if groups is None:
        return (values.sum() - values) / (len(values) - 1)
    sums, sizes = np.bincount(groups, values), np.bincount(groups)
    return (sums.sum() - sums) / (len(values) - sizes)


def scores_left_out(scorer: Scorer, groups: Array) -> Array:
    """Return any metric without each group, by giving that group no weight."""
    parts, start = [], 0
    for n in batches(groups.max() + 1, len(groups), most=5):
        parts.append(
            scorer((groups != np.arange(start, start + n)[:, None]).astype(int))
        )
        start += n
    return np.concatenate(parts)


def pooled(groups: Array, resampling: Resampling) -> Array:
    """Deal very many groups at random into as many sets as there are resamples.

    This shortcut is ours. Sets of independent groups are still independent.
    """
    n_groups = groups.max() + 1
    if n_groups <= resampling.n_resamples:
        return groups
    return (resampling.rng.permutation(n_groups) % resampling.n_resamples)[groups]


def effective_groups(sizes: Array) -> float:
    """Return how many equal groups would be worth as much: (Σ size)² / Σ size².

    This assumes the worst case, that the cases of a group are perfectly correlated. It
    also assumes that they are as variable in one group as in another.
    """
    return float(sizes.sum() ** 2 / np.sum(sizes**2))


def degrees_of_freedom(groups: Array, classes: Array | None = None) -> int:
    """Return the effective number of groups less one, which is G − 1 if they are equal.

    Notes
    -----
    A metric that weighs each class alike is limited by the groups that hold the rarer
    classes. Their degrees of freedom are then combined as in Welch's test. That rule
    is ours, and so is the rounding.

    References
    ----------
    The effective number is after Carter, Schnepel and Steigerwald (2017),
    doi:10.1162/REST_a_00639. With G − 1 throughout, unequal groups raise too many false
    alarms.
    """
    df = effective_groups(np.bincount(groups)) - 1
    if classes is not None:
        sizes = [np.bincount(groups[classes == c]) for c in np.unique(classes)]
        counts = np.array([effective_groups(own) for own in sizes])
        shares = 1 / counts / np.sum(1 / counts)  # of the variance
        df = min(df, 1 / np.sum(shares**2 / np.maximum(counts - 1, 1)))
    return max(1, round(df))


def of_mean(runs: Array, groups: Array | None) -> Jackknifed:
    """Jackknife the mean of runs × cases. With no groups, each case is its own."""
    df = runs.shape[1] - 1 if groups is None else degrees_of_freedom(groups)
    each = [Jackknifed(run.mean(), means_left_out(run, groups), df) for run in runs]
    # A loss of 0 or 1 may have been negated.
    is_binary = is_right_or_wrong(runs) or is_right_or_wrong(-runs)
    return over_runs(each)._replace(width=1.0 if is_binary else np.inf)


def paired_test(a: Jackknifed, b: Jackknifed, question: Question) -> Outcome:
    """Test the difference between two models on the same groups.

    Notes
    -----
    t = difference / standard error, where the standard error is that of
    ``Jackknifed``, applied to the differences. For a mean over single cases it is the
    paired t-test, and over equal groups the paired t-test of the groups' means.

    References
    ----------
    MacKinnon, Nielsen and Webb (2023), Journal of Applied Econometrics 38, 671-694.
    """
    difference = float(ties.differences(np.array(a.value), np.array(b.value)))
    left_out = ties.differences(a.left_out, b.left_out)
    seeds_vary, width = a.runs.variance or b.runs.variance, max(a.width, b.width)
    if not seeds_vary and ties.are_evenly_apart(a.left_out, b.left_out):
        return without_spread(difference, len(left_out), width, question)
    standard_error = Jackknifed(difference, left_out, a.df).standard_error()
    on_cases = Estimate(difference, standard_error, a.df)
    estimate, seed_share = with_seeds(on_cases, [a.runs, b.runs])
    outcome = t_test(estimate, question)._replace(seed_share=seed_share)
    low, high = np.clip(outcome.interval, -width, width)
    return outcome._replace(interval=question.interval(low, high))


def interval(model: Jackknifed, bounds: Interval, alpha: float) -> Interval:
    """Return an interval for one model that respects the metric's bounds.

    Notes
    -----
    Errors have a long tail, away from the nearer bound, and a sample that lacks the
    tail also understates its spread. So that end allows for one more group as extreme
    as the worst, much as Clopper-Pearson allows for one more failure. The rule is ours.
    """
    value, (lowest, highest) = model.value, bounds
    if not np.isfinite(model.left_out).all():  # it all rests on one group
        return bounds
    shift = 0.0
    if value - lowest < highest - value:
        shift = value - model.left_out.min()
    elif np.isfinite(highest):
        shift = value - model.left_out.max()
    (_, standard_error, df), _ = estimate_of(model)
    return bounded_interval(value, standard_error, df, bounds, alpha, shift)


def bounded_interval(
    value: float,
    standard_error: float,
    df: float,
    bounds: Interval,
    alpha: float,
    shift: float,
) -> Interval:
    """Turn a standard error into an interval that leans away from a bound.

    The end on the side of ``shift`` starts from value + shift.

    Notes
    -----
    With no bound it is value ± t × standard error. With one, the same is done to the
    logarithm of the distance from it. With two, the value is taken as a share p of
    n = p(1 − p) (z / (t × standard error))² cases, and gets Clopper-Pearson's interval.
    A perfect score has no spread, and counts one case for each group.

    References
    ----------
    With two bounds and no shift, this follows Korn and Graubard (1998), Survey
    Methodology 24, 193-201. The shift and the count for a perfect score are ours.
    """
    lowest, highest = bounds
    margin = stats.t.isf(alpha / 2, df) * standard_error
    below, above = sorted([value, value + shift])
    if np.isfinite(bounds).all():
        width = highest - lowest
        p, low, high = np.clip((np.array([value, below, above]) - lowest) / width, 0, 1)
        n = df + 1
        if 0 < p < 1 and margin:
            n = p * (1 - p) * (stats.norm.isf(alpha / 2) * width / margin) ** 2
        low, _ = clopper_pearson(low * n, n, alpha)
        _, high = clopper_pearson(high * n, n, alpha)
        return lowest + width * low, lowest + width * high
    bound = lowest if np.isfinite(lowest) else highest
    if np.isinf(bound) or value == bound:
        return below - margin, above + margin
    factor = np.exp(np.clip(margin / (value - bound), -100, 100))
    return bound + (below - bound) / factor, bound + (above - bound) * factor

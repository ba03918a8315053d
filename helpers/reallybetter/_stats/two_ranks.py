"""Rank tests of two samples, each with the estimate and interval that belong to it.

SciPy's versions take float noise for a difference, give no interval, and are exact
with ties only by enumeration, which takes seconds a pair.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from math import comb

import numpy as np
from scipy import stats
from scipy.special import ndtr as normal_cdf  # stats.norm takes longer than the test
from scipy.special import ndtri as normal_quantile

from . import ties
from .common import Array, Interval, Outcome, Pairs, Question
from .pair_sums import ordered_sums
from .resampling import batches

EXACT_PAIRS = 50
EXACT_GROUP = 8  # Mann-Whitney is exact if a sample is this small, as in SciPy
EXACT_POOL = 500


def sign_test(a: Array, b: Array, question: Question) -> Outcome:
    """Run the sign test. The statistic is the first sample's wins.

    Notes
    -----
    Ties are dropped. If neither is better, wins follow Binomial(wins + losses, ½).

    References
    ----------
    Demšar (2006), JMLR 7, section 3.1.4.
    """
    differences = np.sort(ties.differences(a, b))
    wins, losses = int(np.sum(differences > 0)), int(np.sum(differences < 0))
    p = question.p_value(*stats.binom.cdf([losses, wins], wins + losses, 0.5))
    n = len(differences)
    critical = np.sum(stats.binom.cdf(np.arange(n), n, 0.5) <= question.tail)
    median, interval = _from_order(differences.take, n, critical, question)
    smallest_p = question.smallest_p(0.5**n)
    return Outcome(median, interval, wins, p, wins - losses, smallest_p, wins + losses)


def wilcoxon(samples: list[Array], pairs: Pairs, question: Question) -> list[Outcome]:
    """Run the signed-rank test on each pair. The statistic is the smaller rank sum.

    Notes
    -----
    Drop zero differences, and rank the rest by size. If they are symmetric about zero,
    each rank goes to the sum R₊ or R₋ on a coin toss. That chance is counted exactly
    up to 50 pairs; beyond, z = (R₊ − R₋) / √Σ rank².

    References
    ----------
    Wilcoxon (1945), Biometrics Bulletin 1, 80-83.
    """
    scores = np.array(samples)
    outcomes: list[Outcome] = []
    for size in batches(len(pairs), scores.shape[1] ** 2):
        a, b = scores[np.transpose(pairs[len(outcomes) : len(outcomes) + size])]
        differences = ties.differences(a, b)
        is_zero = differences == 0
        ranks = ties.ranks(np.abs(differences), ties.magnitude(a, b) * ~is_zero)
        ranks -= is_zero.sum(axis=1, keepdims=True)  # zeros fall to rank 0 or less
        outcomes += map(partial(_signed_rank_test, question), differences, ranks)
    return outcomes


def _signed_rank_test(question: Question, differences: Array, ranks: Array) -> Outcome:
    shift, interval = _hodges_lehmann(differences, question)
    smallest_p = question.smallest_p(0.5 ** len(differences))
    won, ranks = float(ranks.dot(differences > 0)), ranks[ranks > 0]
    n = len(ranks)
    lost = n * (n + 1) / 2 - won
    if n <= EXACT_PAIRS:
        # Doubling makes tied ranks whole numbers.
        cdf = _signed_rank_cdf(tuple(sorted(int(2 * rank) for rank in ranks.tolist())))
        p = question.p_value(cdf[int(2 * lost)], cdf[int(2 * won)])
    else:
        z = (won - lost) / np.sqrt(ranks.dot(ranks))
        p = question.p_value(normal_cdf(-z), normal_cdf(z))
    return Outcome(shift, interval, min(won, lost), p, won - lost, smallest_p, n)


def mann_whitney(a: Array, b: Array, question: Question) -> Outcome:
    """Run the rank-sum test. The statistic U counts the pairs that the first wins.

    Notes
    -----
    U = the first sample's rank sum − m(m + 1)/2. If both samples have one distribution,
    any m of the m + n ranks are as likely to be the first's as any others.

    References
    ----------
    Mann and Whitney (1947), Annals of Mathematical Statistics 18, 50-60.
    """
    m, n = len(a), len(b)
    ranks = ties.ranks(np.concatenate([a, b]))
    u = ranks[:m].sum() - m * (m + 1) / 2
    small = min(m, n)
    if small <= EXACT_GROUP and m + n <= EXACT_POOL:
        doubled = (2 * ranks).astype(int)
        chances = _rank_sum_chances(tuple(np.sort(doubled)), small)
        seen = doubled[:m].sum() if m == small else doubled[m:].sum()
        tails = [chances[seen:].sum(), chances[: seen + 1].sum()]
        tails = tails if m == small else tails[::-1]
        untied = _rank_sum_chances(tuple(range(m + n)), small)[comb(small, 2) :]
        critical = int(np.sum(np.cumsum(untied) <= question.tail + 1e-12))
    else:
        tails = [1.0, 1.0]
        if np.ptp(ranks):
            tails = [
                stats.mannwhitneyu(
                    ranks[:m], ranks[m:], alternative=side, method="asymptotic"
                ).pvalue
                for side in ("greater", "less")
            ]
        critical = _normal_critical(m * n, m * n * (m + n + 1) / 12, question)
    order = ordered_sums(a, -b, triangle=False)
    shift, interval = _from_order(order, m * n, critical, question)
    smallest_p = question.smallest_p(1 / comb(m + n, m))
    p = question.p_value(*tails)
    return Outcome(shift, interval, u, p, u - m * n / 2, smallest_p)


@lru_cache(maxsize=256)
def _signed_rank_cdf(ranks: tuple[int, ...]) -> Array:
    """Return the chance of each sum or less, if each rank counts on a coin toss."""
    ways = np.ones(sum(ranks) + 1)  # with no rank, there is one way to each sum or less
    for rank in ranks:
        ways[rank:] = ways[rank:] + ways[:-rank]
    return ways / 2.0 ** len(ranks)


@lru_cache(maxsize=256)
def _rank_sum_chances(ranks: tuple[int, ...], size: int) -> Array:
    """Return the chance of each sum of ``size`` of these ascending ranks."""
    top = sum(ranks[-size:])
    ways = np.zeros((size + 1, top + 1))
    ways[0, 0] = 1
    for rank in ranks:
        ways[1:, rank:] = ways[1:, rank:] + ways[:-1, : top + 1 - rank]
    return ways[size] / ways[size].sum()


def _hodges_lehmann(differences: Array, question: Question) -> tuple[float, Interval]:
    """Take the median of all pairwise averages. Zeros stay: they are evidence too."""
    n = len(differences)
    count = n * (n + 1) // 2
    if n <= EXACT_PAIRS:
        cdf = _signed_rank_cdf(tuple(range(1, n + 1)))
        critical = int(cdf.searchsorted(question.tail, "right"))
    else:
        critical = _normal_critical(count, count * (2 * n + 1) / 12, question)
    halves = differences / 2
    return _from_order(ordered_sums(halves, halves, True), count, critical, question)


def _normal_critical(count: int, variance: float, question: Question) -> int:
    margin = -normal_quantile(question.tail) * np.sqrt(variance)
    return max(0, int(np.floor(count / 2 - margin + 0.5)))


def _from_order(
    order: Callable[[list[int]], Array], count: int, critical: int, question: Question
) -> tuple[float, Interval]:
    """Return the median of ordered values, and the ``critical``-th from either end."""
    edge = max(critical, 1)
    places = [edge - 1, (count - 1) // 2, count // 2, count - edge]
    low, left, right, high = order(places).tolist()
    interval = question.interval(low, high) if critical else (-np.inf, np.inf)
    return (left + right) / 2, interval

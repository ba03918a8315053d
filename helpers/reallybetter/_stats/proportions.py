"""The exact interval for one share, and the exact test of two paired shares."""

import numpy as np
from scipy import optimize, stats

from .common import Array, Interval, Outcome, Question

CLOPPER_PEARSON = "the exact method of Clopper and Pearson"  # its name in a report


def is_right_or_wrong(scores: Array) -> bool:
    """Tell whether every score is 0 or 1. The first few usually show that it is not."""
    return all(np.all((x == 0) | (x == 1)) for x in (scores.flat[:100], scores))


def clopper_pearson(successes: float, trials: float, alpha: float) -> Interval:
    """Return the exact binomial interval. Unlike SciPy's, it takes fractional counts.

    Notes
    -----
    With s successes and f failures, the ends are the α/2 quantile of Beta(s, f + 1)
    and the 1 − α/2 quantile of Beta(s + 1, f).

    References
    ----------
    Clopper and Pearson (1934), Biometrika 26, 404-413.
    """
    failures = trials - successes
    low = stats.beta.ppf(alpha / 2, successes, failures + 1) if successes else 0.0
    high = stats.beta.isf(alpha / 2, successes + 1, failures) if failures else 1.0
    return float(low), float(high)


def without_spread(
    difference: float, n: int, width: float, question: Question
) -> Outcome:
    """Test a difference that came out the same in each of n cases or groups.

    Notes
    -----
    A standard error of zero would claim certainty. This is the sign test instead. By
    Clopper-Pearson, a share 1 − tail^(1/n) of new cases may yet differ, by as much as
    the ``width`` of the metric's range allows.
    """
    chance = 0.5**n
    p = question.p_value(
        chance if difference > 0 else 1, chance if difference < 0 else 1
    )
    unseen = 1 - question.tail ** (1 / n)
    low, high = (1 - unseen) * difference + unseen * np.array([-width, width])
    if not difference and np.isinf(width):
        low = high = 0.0
    statistic = np.copysign(np.inf, difference) if difference else 0.0
    return Outcome(difference, question.interval(low, high), statistic, p, difference)


def mcnemar(a: Array, b: Array, question: Question) -> Outcome:
    """Run the exact test on the cases that just one model gets right.

    Notes
    -----
    If neither is better, the first's wins follow Binomial(disagreements, ½). The
    interval for the difference melds the exact intervals for how often the models
    disagree and for who then wins, so it excludes zero just when the test rejects.

    References
    ----------
    McNemar (1947), Psychometrika 12, 153-157.
    Fay and Lumbard (2021), Statistics in Medicine 40, 1147-1159.
    """
    wins, losses, n = int(np.sum(a > b)), int(np.sum(b > a)), len(a)
    p = question.p_value(*stats.binom.cdf([losses, wins], wins + losses, 0.5))
    low = _melded_lower(wins, losses, n, question.tail)
    high = -_melded_lower(losses, wins, n, question.tail)
    difference, smallest_p = (wins - losses) / n, question.smallest_p(0.5**n)
    return Outcome(
        difference, question.interval(low, high), wins, p, wins - losses, smallest_p
    )


def _melded_lower(wins: int, losses: int, n: int, tail: float) -> float:
    """Bound (share of disagreements) × (2 × share of those won − 1) from below."""
    m = wins + losses
    is_ahead = stats.binom.cdf(losses, m, 0.5) <= tail
    # The cautious share of disagreements is low for a gain and high for a loss.
    shape = (m, n - m + 1) if is_ahead else (m + 1, n - m)
    if not wins:
        return -float(stats.beta.isf(tail, *shape)) if m < n else -1.0
    grid = (np.arange(400) + 0.5) / 400
    disagreement = stats.beta.ppf(grid, *shape) if shape[1] else np.ones(1)

    def excess(bound: float) -> float:
        share_won = (bound / disagreement + 1) / 2
        return float(stats.beta.cdf(share_won, wins, losses + 1).mean() - tail)

    return float(optimize.brentq(excess, -1, 1))

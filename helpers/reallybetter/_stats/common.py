"""What every test takes and returns."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pairs = list[tuple[int, int]]  # the positions of the samples to test against each other
Interval = tuple[float, float]


@dataclass(frozen=True)
class Question:
    """What is asked about the first sample of a pair, and at what level."""

    alternative: str = "two-sided"  # or "better", or "worse"
    alpha: float = 0.05
    reference: Hashable = None  # the one model to test against each other, if any
    correction: str = "holm"
    rope: float | None = None  # the largest difference that would not matter
    test_fraction: float = 0.0  # above zero if the rows are splits of one data set

    @property
    def tail(self) -> float:
        """The probability that an interval leaves beyond each finite end."""
        return self.alpha / 2 if self.alternative == "two-sided" else self.alpha

    def p_value(self, if_better: float, if_worse: float) -> float:
        """Choose from, or combine, the two one-sided p-values."""
        p = if_better if self.alternative == "better" else if_worse
        if self.alternative == "two-sided":
            p = 2 * min(if_better, if_worse)
        return float(min(p, 1.0))

    def interval(self, low: float, high: float) -> Interval:
        """Open the end that a one-sided question does not ask about."""
        return (
            -np.inf if self.alternative == "worse" else float(low),
            np.inf if self.alternative == "better" else float(high),
        )

    def smallest_p(self, one_sided: float) -> float:
        """Return the smallest p-value possible, given the smallest in one tail."""
        return self.p_value(one_sided, one_sided)


class Estimate(NamedTuple):
    """All that a t-test needs. Infinite degrees of freedom give a z test."""

    difference: float
    standard_error: float
    df: float = np.inf


class Outcome(NamedTuple):
    """A test of two samples. A positive difference favours the first."""

    difference: float
    interval: Interval
    statistic: float
    p_value: float
    direction: float  # positive if the test favours the first, which ranks may not show
    smallest_p: float = 0.0  # that samples of this size could give
    n_untied: int = 0  # the rows that a paired rank test rests on
    df: float = np.nan  # this and the next belong to t-tests
    standard_error: float = 0.0
    seed_share: float = 0.0  # of the variance, if the models have several training runs


class OmnibusOutcome(NamedTuple):
    """A test of whether any of three or more samples differ."""

    statistic: float
    p_value: float
    df: tuple[float, ...]

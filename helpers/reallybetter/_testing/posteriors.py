"""Posterior probabilities for each tested pair. A design's record names its kind."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from .._stats import bayes, means, ties
from .._stats.common import Array, Estimate
from .._stats.resampling import progress
from .._table.table import ScoreTable
from .verdict import Findings, named

# From rope, n_samples and random_state to three probabilities for each pair.
Posterior = Callable[[Findings, ScoreTable, float, int, int | None], list[Array]]


def by_t_test(
    findings: Findings, _: ScoreTable, rope: float, *__: object
) -> list[Array]:
    """Use the Bayesian t-test, which is the correlated one if the rows are splits."""
    t_test = findings.test.posterior or means.corrected_t
    rows = []
    for pair in findings.pairs:
        found = t_test(pair.a, pair.b, findings.question)
        estimate = Estimate(found.difference, found.standard_error, found.df)
        if estimate.difference and not estimate.standard_error:
            warnings.warn(
                f"{named(pair)} differ by the same amount in every row, so their"
                " posterior is too certain. Do not report it.",
                stacklevel=3,
            )
        rows.append(bayes.student(estimate, rope))
    return rows


def of_folds(findings: Findings, *options: Any) -> list[Array]:
    """Use the correlated t-test, even after a test that ignored the overlap."""
    if not findings.question.test_fraction:
        raise ValueError(
            "A posterior for folds needs test_fraction=. Pass it to compare."
        )
    return by_t_test(findings, *options)


def of_cases(findings: Findings, table: ScoreTable, *options: Any) -> list[Array]:
    """Use the Bayesian t-test, if enough cases differ for their mean to be normal."""
    for pair in [] if table.runs else findings.pairs:  # seeds bring their own doubt
        a, b = (table.scores[name] for name in pair.names)
        if 0 < (n := np.count_nonzero(ties.differences(a, b))) < 20:
            raise ValueError(
                f"{named(pair)} differ on only {n} cases, and a posterior needs 20."
                " Hold the interval in `pairs` against the differences that would"
                " matter."
            )
    return by_t_test(findings, table, *options)


def by_signed_ranks(
    findings: Findings, _: ScoreTable, rope: float, n_samples: int, seed: int | None
) -> list[Array]:
    """Use the Bayesian signed-rank test."""
    return [
        bayes.signed_rank(pair.a, pair.b, rope, n_samples, np.random.default_rng(seed))
        for pair in progress(findings.pairs, "pair")
    ]


def refused(*_: object) -> list[Array]:
    """Say what to do where there is no posterior."""
    raise ValueError(
        "posterior needs paired scores, given to compare: one for each fold, run, data"
        " set or case. Here, pass rope= with the comparison, which holds each interval"
        " against the differences that would matter."
    )

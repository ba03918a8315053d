"""Score fitted models by one metric, each with its interval."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from .._arguments import listed
from .._metrics.computed import COMPUTED
from .._metrics.function import from_function
from .._metrics.names import computed_by
from .._metrics.record import Computed
from .._stats.common import Array, Interval
from .._stats.resampling import progress
from . import cautions
from .prediction_tests import GROUPED, PREDICTION_TESTS, PredictionTest, Scored


def metric_record(metric: str | Callable[..., float], prediction: Any) -> Computed:
    """Look a metric up by name, or describe the user's own function."""
    if callable(metric):
        return from_function(metric, prediction)
    if (record := computed_by(metric)) is None:
        raise ValueError(
            f"metric={metric!r} is unknown. Use one of {listed(COMPUTED, 20)}, or pass"
            " a function."
        )
    return record.suited_to(prediction)


def chosen_test(scored: Scored) -> PredictionTest:
    """Return the metric's own test, or the one that allows for groups."""
    if scored.groups is not None:
        return GROUPED
    test = PREDICTION_TESTS[scored.metric.test]
    n_resamples = scored.resampling.n_resamples
    return replace(test, source=test.source.format(n_resamples=n_resamples))


def own_intervals(scored: Scored, alpha: float) -> list[Interval]:
    """Give each model the interval that its metric has for independent cases."""
    interval = scored.metric.interval
    if interval is None:
        return [(value, value) for value in scored.values]
    models = progress(scored.models, "model")
    return [interval(model, alpha, scored.resampling) for model in models]


def needs_samples(scored: Scored) -> bool:
    """Tell whether the intervals come from the test's samples."""
    return scored.groups is not None or scored.metric.interval is None


def widened(
    scored: Scored, own: list[Interval], samples: Mapping[str, Any], alpha: float
) -> tuple[Array, list[str]]:
    """Return rows of value, low and high, and any caution about them.

    Groups never narrow a named metric's interval.
    """
    metric, sign = scored.metric, scored.sign
    sources = [list(samples.values())] if needs_samples(scored) else []
    notes: list[str] = []
    if metric.interval is None and metric.left_out:  # it jackknifes the cases
        if scored.groups is not None:
            sources.append(GROUPED.prepare(scored._replace(groups=None)))
        tails = {k: x.left_out for k, x in zip(samples, sources[-1], strict=True)}
        # It leans towards the tail, so it needs half the cases of a plain t interval.
        notes += cautions.heavy_tails(tails, metric.title, few=15)
    ends = np.column_stack([scored.values, own])
    low, high = sorted(sign * bound for bound in metric.bounds)
    for source in sources:
        interval = chosen_test(scored).interval
        assert interval
        more = sign * np.array([interval(each, (low, high), alpha) for each in source])
        ends = np.column_stack([ends, more])
    ends = ends.clip(*metric.limits)
    rows = np.column_stack([scored.values, ends.min(axis=1), ends.max(axis=1)])
    return rows + 0.0, notes  # which turns −0.0 into 0.0

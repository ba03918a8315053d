"""The one rule on scale: note what lies far off the rest, or refuse it."""

from collections.abc import Iterator

import numpy as np

from .._arguments import abridged, listed
from .._metrics.record import Metric
from .._stats.common import Array
from .roles import RESHAPE, Source
from .table import ScoreTable

FAR = 20  # models seldom differ by this factor, and percentages do by 100
BEYOND = 1.5  # times the bound of the other scores
SAMPLE = 2000  # rows enough to tell a column's size


def about_scale(
    source: Source,
    table: ScoreTable,
    metric: Metric | None,
    higher_is_better: bool,
    rows_share_scale: bool,
) -> Iterator[str]:
    """Note the columns and cells that lie far off the rest.

    If the models were not stated, refuse a column that beats scores with a bound.
    """
    models, stride = list(table.scores), len(table.rows) // SAMPLE + 1
    sample = table.values[:, ::stride] if source.roles.paired else table.values
    sizes = _typical_size(sample)
    varies = np.nanmax(sample, axis=1) > np.nanmin(sample, axis=1)
    # The usual size is the one that most columns have; of equals, that of fractions.
    is_within_double = sizes <= 2 * sizes[:, None]
    n_alike = (is_within_double & is_within_double.T).sum(axis=1)
    usual = np.lexsort([sizes, sizes <= 1, n_alike, varies])[-1]
    bound = _bound(sample[usual], metric) if higher_is_better else np.inf

    levels = np.where((sample > 0).any(axis=1), sizes, -sizes)
    is_odd = _is_too_large(levels, sizes[usual], bound)
    # A weak model may gain next to nothing: by guessing, or where gains have no bounds.
    if not higher_is_better or (bound < np.inf and not (sample < 0).any()):
        is_odd |= varies & (levels > 0) & (levels < sizes[usual] / FAR)
    if is_odd.any():
        fact = (
            f"The scores of {listed(models[i] for i in np.flatnonzero(is_odd))} are"
            f" near {levels[is_odd][0]:.4g}, where those of {models[usual]!r} are near"
            f" {levels[usual]:.4g}."
        )
        # Unnamed scores show their bound only if several models keep far inside it.
        n_inside = (~((sample < 0) | (sample > bound)).any(axis=1)).sum()
        is_bounded = metric or (n_inside > 1 and levels.max() > 5 * sizes[usual])
        if source.are_models_guessed and is_bounded and levels.max() >= BEYOND * bound:
            raise ValueError(
                f"{fact} A column that is no model would win. List the models with"
                f" columns=, with their scores on one scale. {RESHAPE}"
            )
        yield f"{fact} Check that all are models' scores, on one scale."
    if source.roles.per_case:
        return  # single cases differ by any factor

    # A cell must be far off its own column, and off its rivals too.
    values, cells = table.values, []
    is_suspect = _is_too_large(values, sizes[:, None], bound)
    is_fraction = (values > 0) & (values <= 1) & (sizes[:, None] > FAR) & (bound == 100)
    for i, j in np.argwhere(is_suspect | is_fraction)[:100]:
        score, rivals = values[i, j], sizes[usual]
        if not rows_share_scale:
            rivals = _typical_size(np.delete(values[:, j], i))
        is_impossible = metric and score >= BEYOND * bound
        is_far = _is_too_large(score, rivals, bound) or 0 < score < rivals / FAR
        if is_impossible or is_far:
            cells.append(f"{score:.4g} for {models[i]!r} at {listed(table.rows[[j]])}")
    if cells:
        yield (
            f"Far off the other scores: {abridged(cells, 4)}. Check for a typo, or for"
            " percentages among fractions."
        )


def _is_too_large(scores: Array, size: Array, bound: float) -> Array:
    is_beyond = (scores >= BEYOND * bound) & (size <= bound)
    return is_beyond | ((np.abs(scores) > FAR * size) & (size > 0))


def _typical_size(scores: Array) -> Array:
    """Return the median magnitude along the last axis. Zeros say nothing of it."""
    magnitudes = np.sort(np.fmax(np.abs(scores), 0))
    median_place = -1 - (magnitudes > 0).sum(axis=-1, keepdims=True) // 2
    return np.take_along_axis(magnitudes, median_place, -1)[..., 0]


def _bound(scores: Array, metric: Metric | None) -> float:
    """Return the most that a gain can be: 1, 100 if it is in percent, or no limit."""
    if metric:
        is_share = metric.bounds[1] == 1
        return np.inf if not is_share else 1 if _typical_size(scores) <= 1 else 100
    ordered = np.sort(scores[~np.isnan(scores)])
    low, high = ordered[[len(ordered) // 4, -1 - len(ordered) // 4]]  # bar any typo
    return 1 if 0 <= low <= high <= 1 else 100 if 30 < low <= high <= 100 else np.inf

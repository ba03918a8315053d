"""Prove, by its numbers, that a column only sums up some of the others."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._arguments import listed
from .._stats.common import Array
from .._table.labels import Labels
from .._table.roles import Roles
from .._table.summaries import PICKS, formulas_named, last_digit, summaries_of
from .columns import NumericColumns

DIGITS_IF_NAMED = 1  # over all rows, to prove the formula that a column's name states
DIGITS_IF_OF_ALL = 4  # or an unnamed formula of all the other columns
DIGITS_IF_OF_SOME = 5
_ENOUGH_ROWS = 200
_AGGREGATES = list(summaries_of(np.ones(2)))
_FEW_COLUMNS = 8  # of more, only those at either end are left out of a set


class Equality(NamedTuple):
    """A column that equals a formula of other columns in every row, by position."""

    column: int
    formula: str
    parts: list[int]
    tolerance: float


def summary_columns(
    numeric: NumericColumns, labels: Labels, reference: Hashable
) -> dict[Hashable, str]:
    """Find the columns that are a row-wise mean, maximum or difference of others."""
    names = [name for name, column in numeric.items() if column.dtype.kind in "iuf"]
    if len(names) < 3:
        return {}
    frame = labels.frame
    sampled = np.arange(0, len(frame), len(frame) // _ENOUGH_ROWS + 1)
    for label in labels.columns[:1]:  # a summary of the rows need not fit
        row_names = frame[label].iloc[sampled]
        sampled = sampled[[not formulas_named(name) for name in row_names]]
    columns = (numeric[name].to_numpy(float, na_value=np.nan) for name in names)
    values = np.column_stack([column[sampled] for column in columns])
    found = _summary_formulas(names, values)
    return {name: formula for name, formula in found.items() if name != reference}


def about_long_table(frame: pd.DataFrame, roles: Roles) -> list[str]:
    """Note a model that sums up others. A long table names its models, so it stays."""
    is_small = len(frame) <= 20_000 and frame[roles.score].dtype.kind in "iuf"
    if not (is_small and roles.unit and frame[roles.model].astype(str).nunique() > 2):
        return []
    keys = [*roles.unit, *roles.repeats, roles.model]
    wide = frame.groupby([frame[key].astype(str) for key in keys])[roles.score].first()
    wide = wide.unstack()[:_ENOUGH_ROWS]
    found = _summary_formulas(list(wide), wide.to_numpy(dtype=float, na_value=np.nan))
    return [
        f"{name!r} equals {formula} in each row. If it is no model, remove it."
        for name, formula in found.items()
    ]


def _summary_formulas(names: list[Hashable], values: Array) -> dict[Hashable, str]:
    has_scores = np.isfinite(values).any(axis=0)
    names = [names[j] for j in np.flatnonzero(has_scores)]
    values = values[:, has_scores]
    values = values[np.isfinite(values).all(axis=1)]
    if len(names) < 3 or len(values) < 2:
        return {}
    formulas_in_header = [formulas_named(name) for name in names]
    equalities = [
        found
        for found in _equalities(values)
        if not formulas_in_header[found.column]
        or found.formula in formulas_in_header[found.column]
    ]
    if not equalities:
        return {}
    proven_sets = [
        {e.column, *e.parts}
        for e in equalities
        if _is_proof(e, values, formulas_in_header)
    ]

    # If D = A − B, then A = B + D too. The summary is the named one, or the odd one.
    log_sizes = np.log(np.abs(values).mean(axis=0) + 1e-300)
    oddness = np.abs(log_sizes - np.median(log_sizes))
    equalities.sort(
        key=lambda e: (not formulas_in_header[e.column], -oddness[e.column])
    )
    summaries: dict[int, str] = {}
    models: set[int] = set()
    for column, formula, parts, _ in equalities:
        is_settled = column in summaries or column in models
        uses_a_summary = any(part in summaries for part in parts)
        if {column, *parts} in proven_sets and not (is_settled or uses_a_summary):
            summaries[column] = f"the {formula} of {listed(names[j] for j in parts)}"
            models.update(parts if formula not in PICKS else [])
    return {names[j]: summaries[j] for j in sorted(summaries)}


def _is_proof(
    found: Equality, values: Array, formulas_in_header: list[list[str]]
) -> bool:
    """Count the digits in which a model of its own could have missed the formula."""
    column, formula, parts, tolerance = found
    distinct = np.unique(values[:, [column, *parts]])
    has_ties = len(np.unique(values[:, parts])) < values[:, parts].size
    if has_ties and len(distinct) > 1:  # scores out of 30 move in 30ths
        tolerance = max(tolerance, np.diff(distinct).min())
    other_models = [
        j
        for j, formulas in enumerate(formulas_in_header)
        if not formulas and j != column
    ]
    is_of_all = parts == other_models
    if formulas_in_header[column] and (is_of_all or formula not in _AGGREGATES):
        leeway = np.ptp(values[:, parts], axis=1) / 2
        return np.log10(np.maximum(leeway / tolerance, 1)).sum() >= DIGITS_IF_NAMED
    n_free_values = len(np.unique(values[:, column])) - 1
    digits_each = np.log10(max(_leeway(values, column, parts) / tolerance, 1))
    needed = DIGITS_IF_OF_ALL if is_of_all else DIGITS_IF_OF_SOME
    return n_free_values * digits_each >= needed


def _leeway(values: Array, column: int, parts: list[int]) -> float:
    """Return how far a model would stray from these parts, beyond a straight line.

    Models rise and fall together, so the line itself proves nothing.
    """
    candidate = values[:, column]
    predictors = np.vander(candidate - candidate.mean(), 2)
    fitted = predictors @ np.linalg.lstsq(predictors, values)[0]
    residual_sd = (values - fitted).std(axis=0)
    varying = [j for j in parts if np.ptp(values[:, j])]
    unexplained = residual_sd[varying] / values[:, varying].std(axis=0)
    leeway = candidate.std() * min(unexplained, default=0)
    distances = np.abs(values - candidate[:, None]).mean(axis=0)
    is_rival = distances < np.abs(candidate).mean() / 2
    is_rival[[column, *parts]] = False
    follows_a_rival = leeway > 3 * residual_sd[is_rival].min(initial=np.inf)
    return 0.0 if follows_a_rival else leeway


@lru_cache(maxsize=16)
def _subsets(k: int) -> Array:
    """Mark the columns of each set to try, with a row for each set."""
    if k <= _FEW_COLUMNS:
        subsets = np.arange(2**k)[:, None] >> np.arange(k) & 1 == 1
    else:
        leading = np.tri(k, dtype=bool)[-6:]
        all_but_one = ~np.eye(k, dtype=bool) if k <= 200 else leading[:0]
        subsets = np.vstack([all_but_one, leading, leading[:, ::-1]])
    return subsets[(subsets.sum(axis=1) > 1) & ~subsets.all(axis=1)]


def _equalities(values: Array) -> Iterator[Equality]:
    """Try every formula, first on the few rows in which the columns differ most."""
    k, steps = values.shape[1], last_digit(values.T)
    widest_rows = values[np.ptp(values, axis=1).argsort()[-4:]]
    pairs = np.array(list(permutations(range(min(k, 20)), 2)))
    for work_out, operands in ((_of_many, _subsets(k)), (_of_two, pairs)):
        is_part = operands if work_out is _of_many else np.eye(k)[pairs].sum(axis=1) > 0
        results = work_out(widest_rows, operands)
        is_likely = _are_equal(results, widest_rows, steps, is_part).any(axis=(0, 2))
        if not is_likely.any():
            continue
        operands, is_part = operands[is_likely], is_part[is_likely]
        results = work_out(values, operands)
        is_equal = _are_equal(results, values, steps, is_part)
        for i, subset, column in np.argwhere(is_equal)[:500].tolist():
            formula, parts = list(results)[i], np.arange(k)[operands[subset]].tolist()
            miss = np.abs(results[formula][:, subset] - values[:, column]).max()
            yield Equality(column, formula, parts, max(steps[column], 2 * miss))


def _of_many(values: Array, subsets: Array) -> dict[str, Array]:
    return summaries_of(np.where(subsets.T[:, None], values.T[..., None], np.nan))


def _of_two(values: Array, pairs: Array) -> dict[str, Array]:
    a, b = values[:, pairs[:, 0]], values[:, pairs[:, 1]]
    with np.errstate(all="ignore"):
        return {
            "difference": a - b,
            "difference in points": 100 * (a - b),
            "ratio": a / b,
            "relative difference": a / b - 1,
            "percentage difference": 100 * (a / b - 1),
        }


def _are_equal(
    results: dict[str, Array], values: Array, steps: Array, is_part: Array
) -> Array:
    """Hold each result against each other column, giving formulas × sets × columns.

    A summary may have been taken before its parts were rounded.
    """
    n_roundings = [0 if f in PICKS else 1 if f == "mean" else 2 for f in results]
    finest_step = np.where(is_part, steps, np.inf).min(axis=1, initial=np.inf)
    slack = 0.5001 * (steps[:, None] + np.outer(n_roundings, finest_step)[:, None])
    stacked = np.array(list(results.values()))
    is_equal = np.ones(slack.shape, dtype=bool)
    for i, row in enumerate(values):
        is_equal &= np.abs(stacked[:, i, None] - row[:, None]) <= slack
    return is_equal.swapaxes(1, 2) & ~is_part

"""Prove, by its numbers, that a column only sums up some of the others."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._arguments import listed
from .._stats.common import Array
from .._table import Roles
from .._table.labels import Labels
from .._table.summaries import PICKS, formulas_named, last_digit, summaries_of
from .columns import NumericColumns

DIGITS_IF_NAMED = 1  # over all rows, to prove the formula that a column's name states
DIGITS_FOR_ALL, DIGITS_FOR_SOME = 4, 5  # or a formula of all, or some, other columns
_ENOUGH_ROWS = 200
_OF_MANY = list(summaries_of(np.ones(2)))
_ALL_SUBSETS = 8  # with more columns than this, only those at either end are left out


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
    lines = np.arange(0, len(frame), len(frame) // _ENOUGH_ROWS + 1)
    for label in labels.columns[:1]:  # a summary of the rows need not fit
        lines = lines[[not formulas_named(row) for row in frame[label].iloc[lines]]]
    columns = (numeric[name].to_numpy(float, na_value=np.nan) for name in names)
    found = _proven(names, np.column_stack([column[lines] for column in columns]))
    return {name: formula for name, formula in found.items() if name != reference}


def about_long_table(frame: pd.DataFrame, roles: Roles) -> list[str]:
    """Note a model that sums up others. A long table names its models, so it stays."""
    is_small = len(frame) <= 20_000 and frame[roles.score].dtype.kind in "iuf"
    if not (is_small and roles.unit and frame[roles.model].astype(str).nunique() > 2):
        return []
    keys = [*roles.unit, *roles.repeats, roles.model]
    wide = frame.groupby([frame[key].astype(str) for key in keys])[roles.score].first()
    wide = wide.unstack()[:_ENOUGH_ROWS]
    found = _proven(list(wide), wide.to_numpy(dtype=float, na_value=np.nan))
    return [
        f"{name!r} equals {formula} in each row. If it is no model, remove it."
        for name, formula in found.items()
    ]


def _proven(names: list[Hashable], values: Array) -> dict[Hashable, str]:
    has_scores = np.isfinite(values).any(axis=0)
    names = [names[j] for j in np.flatnonzero(has_scores)]
    values = values[:, has_scores]
    values = values[np.isfinite(values).all(axis=1)]
    if len(names) < 3 or len(values) < 2:
        return {}
    stated = [formulas_named(name) for name in names]
    equalities = [
        found
        for found in _equalities(values)
        if not stated[found.column] or found.formula in stated[found.column]
    ]
    if not equalities:
        return {}
    proven = [{e.column, *e.parts} for e in equalities if _is_proof(e, values, stated)]

    # If D = A − B, then A = B + D too. The summary is the named one, or the odd one.
    log_sizes = np.log(np.abs(values).mean(axis=0) + 1e-300)
    oddness = np.abs(log_sizes - np.median(log_sizes))
    equalities.sort(key=lambda e: (not stated[e.column], -oddness[e.column]))
    summaries: dict[int, str] = {}
    models: set[int] = set()
    for column, formula, parts, _ in equalities:
        is_settled = column in summaries or column in models
        uses_a_summary = any(part in summaries for part in parts)
        if {column, *parts} in proven and not (is_settled or uses_a_summary):
            summaries[column] = f"the {formula} of {listed(names[j] for j in parts)}"
            models.update(parts if formula not in PICKS else [])
    return {names[j]: summaries[j] for j in sorted(summaries)}


def _is_proof(found: Equality, values: Array, stated: list[list[str]]) -> bool:
    """Count the digits in which a model of its own could have missed the formula."""
    column, formula, parts, tolerance = found
    distinct = np.unique(values[:, [column, *parts]])
    has_ties = len(np.unique(values[:, parts])) < values[:, parts].size
    if has_ties and len(distinct) > 1:  # scores out of 30 move in 30ths
        tolerance = max(tolerance, np.diff(distinct).min())
    other_models = [j for j, own in enumerate(stated) if not own and j != column]
    is_of_all = parts == other_models
    if stated[column] and (is_of_all or formula not in _OF_MANY):
        leeway = np.ptp(values[:, parts], axis=1) / 2
        return np.log10(np.maximum(leeway / tolerance, 1)).sum() >= DIGITS_IF_NAMED
    n_free_values = len(np.unique(values[:, column])) - 1
    digits_each = np.log10(max(_leeway(values, column, parts) / tolerance, 1))
    return n_free_values * digits_each >= (
        DIGITS_FOR_ALL if is_of_all else DIGITS_FOR_SOME
    )


def _leeway(values: Array, column: int, parts: list[int]) -> float:
    """Return how far a model would stray from these parts, beyond a straight line.

    Models rise and fall together, so the line itself proves nothing.
    """
    own = values[:, column]
    line = np.column_stack([np.ones(len(own)), own - own.mean()])
    residual_sd = (values - line @ np.linalg.lstsq(line, values)[0]).std(axis=0)
    varying = [j for j in parts if np.ptp(values[:, j])]
    unexplained = residual_sd[varying] / values[:, varying].std(axis=0)
    leeway = own.std() * min(unexplained, default=0)
    is_rival = np.abs(values - own[:, None]).mean(axis=0) < np.abs(own).mean() / 2
    is_rival[[column, *parts]] = False
    follows_a_rival = leeway > 3 * residual_sd[is_rival].min(initial=np.inf)
    return 0.0 if follows_a_rival else leeway


@lru_cache(maxsize=16)
def _subsets(k: int) -> Array:
    """Mark the columns of each set to try, with a row for each set."""
    if k <= _ALL_SUBSETS:
        subsets = np.arange(2**k)[:, None] >> np.arange(k) & 1 == 1
    else:
        leading = np.tri(k, dtype=bool)[-6:]
        all_but_one = ~np.eye(k, dtype=bool) if k <= 200 else leading[:0]
        subsets = np.vstack([all_but_one, leading, leading[:, ::-1]])
    return subsets[(subsets.sum(axis=1) > 1) & ~subsets.all(axis=1)]


def _equalities(values: Array) -> Iterator[Equality]:
    """Try every formula, first on the few rows in which the columns differ most."""
    k, digits = values.shape[1], last_digit(values.T)
    widest_rows = values[np.ptp(values, axis=1).argsort()[-4:]]
    pairs = np.array(list(permutations(range(min(k, 20)), 2)))
    for formulas, operands in ((_of_many, _subsets(k)), (_of_two, pairs)):
        is_part = operands if formulas is _of_many else np.eye(k)[pairs].sum(axis=1) > 0
        results = formulas(widest_rows, operands)
        is_likely = _are_equal(results, widest_rows, digits, is_part).any(axis=(0, 2))
        if not is_likely.any():
            continue
        operands, is_part = operands[is_likely], is_part[is_likely]
        results = formulas(values, operands)
        is_equal = _are_equal(results, values, digits, is_part)
        for i, subset, column in np.argwhere(is_equal)[:500].tolist():
            formula, parts = list(results)[i], np.arange(k)[operands[subset]].tolist()
            miss = np.abs(results[formula][:, subset] - values[:, column]).max()
            yield Equality(column, formula, parts, max(digits[column], 2 * miss))


def _of_many(rows: Array, subsets: Array) -> dict[str, Array]:
    return summaries_of(np.where(subsets.T[:, None], rows.T[..., None], np.nan))


def _of_two(rows: Array, pairs: Array) -> dict[str, Array]:
    a, b = rows[:, pairs[:, 0]], rows[:, pairs[:, 1]]
    with np.errstate(all="ignore"):
        return {
            "difference": a - b,
            "difference in points": 100 * (a - b),
            "ratio": a / b,
            "relative difference": a / b - 1,
            "percentage difference": 100 * (a / b - 1),
        }


def _are_equal(
    results: dict[str, Array], rows: Array, digits: Array, is_part: Array
) -> Array:
    """Hold each result against each other column, giving formulas × sets × columns.

    A summary may have been taken before its parts were rounded.
    """
    n_roundings = [0 if f in PICKS else 1 if f == "mean" else 2 for f in results]
    parts_digit = np.where(is_part, digits, np.inf).min(axis=1, initial=np.inf)
    slack = 0.5001 * (digits[:, None] + np.outer(n_roundings, parts_digit)[:, None])
    stacked = np.array(list(results.values()))
    is_equal = np.ones(slack.shape, dtype=bool)
    for i, row in enumerate(rows):
        is_equal &= np.abs(stacked[:, i, None] - row[:, None]) <= slack
    return is_equal.swapaxes(1, 2) & ~is_part

"""Prove, by its numbers, that a column only sums up some of the others."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._arguments import listed
from .._stats.common import Array
from .._table import Roles
from .._table.labels import Labels
from .._table.summaries import PICKS, formulas_named, last_digit, summaries_of

# How many digits, over all rows, prove a formula: one that the column's name states,
# one of all the other columns, and one of only some.
DIGITS_IF_NAMED, DIGITS_FOR_ALL, DIGITS_FOR_SOME = 1, 4, 5
_MOST_ROWS = 200  # enough to tell, and quick
_OF_MANY = list(summaries_of(np.ones(2)))
_ALL_SUBSETS = 8  # with more columns than this, only those at either end are left out


class Equality(NamedTuple):
    """A column that equals a formula of other columns in every row, by position."""

    column: int
    formula: str
    parts: list[int]
    step: float  # how closely it matches: to its last digit, or within the largest miss


def summary_columns(
    frame: pd.DataFrame, numeric: list[Hashable], labels: Labels, reference: Hashable
) -> dict[Hashable, str]:
    """Find the columns that are a row-wise mean, maximum or difference of others."""
    names = [
        c for c, dtype in frame.dtypes.items() if c in numeric and dtype.kind in "iuf"
    ]
    if len(names) < 3:
        return {}
    lines = np.arange(0, len(frame), len(frame) // _MOST_ROWS + 1)
    for label in labels.columns[:1]:  # a summary of the rows need not fit
        lines = lines[[not formulas_named(row) for row in frame[label].iloc[lines]]]
    columns = (frame[name].to_numpy(float, na_value=np.nan) for name in names)
    values = np.column_stack([column[lines] for column in columns])
    found = _proven(names, values)
    return {name: formula for name, formula in found.items() if name != reference}


def about_long_table(frame: pd.DataFrame, roles: Roles) -> list[str]:
    """Note a model that sums up others. A long table names its models, so it stays."""
    is_small = len(frame) <= 20_000 and frame[roles.score].dtype.kind in "iuf"
    if not (is_small and roles.unit and frame[roles.model].astype(str).nunique() > 2):
        return []
    keys = [*roles.unit, *roles.repeats, roles.model]
    wide = frame.groupby([frame[key].astype(str) for key in keys])[roles.score].first()
    wide = wide.unstack()[:_MOST_ROWS]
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
    named = [formulas_named(name) for name in names]
    equalities = [
        found
        for found in _equalities(values)
        if not named[found.column] or found.formula in named[found.column]
    ]
    if not equalities:
        return {}
    proven = [{e.column, *e.parts} for e in equalities if _is_proof(e, values, named)]

    # If D = A − B, then A = B + D too. The summary is the named one, or the odd one.
    sizes = np.log(np.abs(values).mean(axis=0) + 1e-300)
    oddness = np.abs(sizes - np.median(sizes))
    equalities.sort(key=lambda e: (not named[e.column], -oddness[e.column]))
    summaries: dict[int, str] = {}
    models: set[int] = set()
    for column, formula, parts, _ in equalities:
        is_open = column not in {*summaries, *models} and not summaries.keys() & {
            *parts
        }
        if is_open and {column, *parts} in proven:
            summaries[column] = f"the {formula} of {listed(names[j] for j in parts)}"
            models.update(parts if formula not in PICKS else [])
    return {names[j]: summaries[j] for j in sorted(summaries)}


def _is_proof(found: Equality, values: Array, named: list[list[str]]) -> bool:
    """Count the digits in which a model of its own would have missed the formula."""
    column, formula, parts, step = found
    own = values[:, column]
    distinct = np.unique(values[:, [column, *parts]])
    if len(np.unique(values[:, parts])) < values[:, parts].size and len(distinct) > 1:
        step = max(step, np.diff(distinct).min())  # scores out of 30 move in 30ths
    rest = [j for j, formulas in enumerate(named) if not formulas and j != column]
    if named[column] and (parts == rest or formula not in _OF_MANY):
        room = np.ptp(values[:, parts], axis=1) / (2 * step)
        return np.log10(np.maximum(room, 1)).sum() >= DIGITS_IF_NAMED

    # Models rise and fall together, so only what is left after a straight line counts.
    line = np.column_stack([np.ones(len(own)), own - own.mean()])
    strays = (values - line @ np.linalg.lstsq(line, values, rcond=None)[0]).std(axis=0)
    varying = [j for j in parts if np.ptp(values[:, j])]
    room = own.std() * min(strays[varying] / values[:, varying].std(axis=0), default=0)
    is_rival = np.abs(values - own[:, None]).mean(axis=0) < np.abs(own).mean() / 2
    is_rival[[column, *parts]] = False
    if room > 3 * strays[is_rival].min(initial=np.inf):
        return False  # it follows another model, and lies between these by the way
    n_free = len(np.unique(own)) - 1  # a ceiling that recurs proves nothing new
    needed = DIGITS_FOR_ALL if parts == rest else DIGITS_FOR_SOME
    return n_free * np.log10(max(room / step, 1)) >= needed


@lru_cache(maxsize=16)
def _subsets(k: int) -> Array:
    """Mark the columns of each set to try, with a row for each set."""
    if k <= _ALL_SUBSETS:
        subsets = np.arange(2**k)[:, None] >> np.arange(k) & 1 == 1
    else:
        ends = np.tri(k, dtype=bool)[-6:]
        subsets = np.vstack(
            [~np.eye(k, dtype=bool)[: k * (k <= 200)], ends, ends[:, ::-1]]
        )
    return subsets[(subsets.sum(axis=1) > 1) & ~subsets.all(axis=1)]


def _equalities(values: Array) -> Iterator[Equality]:
    """Try every formula, first on the few rows in which the columns differ most."""
    k, digits = values.shape[1], last_digit(values.T)
    probes = values[np.argsort(np.ptp(values, axis=1))[-4:]]
    pairs = np.argwhere(~np.eye(min(k, 20), dtype=bool))
    for formulas, sets in ((_of_many, _subsets(k)), (_of_two, pairs)):
        for rows in (probes, values):
            results = formulas(rows, sets)
            is_part = sets if sets.dtype == bool else np.eye(k)[sets].sum(axis=1) > 0
            is_equal = _are_equal(results, rows, digits, is_part) & ~is_part
            tried, sets = sets, sets[is_equal.any(axis=(0, 2))]
            if not len(sets):
                break
        for i, which, column in np.argwhere(is_equal)[:500].tolist():
            formula = list(results)[i]
            miss = np.abs(results[formula][:, which] - values[:, column]).max()
            parts = np.arange(k)[tried[which]].tolist()
            yield Equality(column, formula, parts, max(digits[column], 2 * miss))


def _of_many(rows: Array, subsets: Array) -> dict[str, Array]:
    return summaries_of(np.where(subsets, rows[:, None], np.nan))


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
    results: dict[str, Array], rows: Array, digits: Array, subsets: Array
) -> Array:
    """Hold each result against each column, giving formulas × subsets × columns.

    A summary may have been taken before its parts were rounded.
    """
    weights = [0 if f in PICKS else 1 if f == "mean" else 2 for f in results]
    of_parts = np.where(subsets, digits, np.inf).min(axis=1, initial=np.inf)
    slack = 0.5001 * (digits + np.multiply.outer(weights, of_parts)[..., None])
    stacked = np.array(list(results.values()))
    equal = np.ones(slack.shape, dtype=bool)
    for i, row in enumerate(rows):
        equal &= np.abs(stacked[:, i, :, None] - row) <= slack
    return equal

"""Tell the columns of scores from those of labels, in files and DataFrames alike."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pandas as pd

from .._stats.common import Array
from .._table import Source
from .._table.groups import GROUPS
from .._table.headers import ASIDE, COUNTERS, ID, NAMERS, is_parameter, kind, plain
from .._table.labels import Labels
from .._table.text import TRUTHS, is_missing
from .cells import FileColumn, is_failure, looks_numeric
from .numerals import is_number

_CODE = re.compile(r"0\d+")  # such as 007
_CASE = re.compile(rf"(question|item|example|sample|case|doc|query|prompt){ID}")
_ENOUGH_CELLS = 5000  # cells enough to tell what a column of text is


def holds_scores(
    column: pd.Series, per_case: bool = False, is_first: bool = True
) -> bool:
    """Tell scores from labels. In doubt they are scores, so that a typo is refused."""
    announced = kind(column.name)
    if announced in ASIDE:
        return False
    if column.dtype.kind == "b":
        return per_case
    if column.dtype.kind in "iuf":
        return not announced or _belie_their_header(column, per_case)
    if column.dtype.kind != "O" or announced not in (None, "model"):
        return False
    texts = column[:: len(column) // _ENOUGH_CELLS + 1].dropna().astype(str)
    cells = [cell for cell in texts.unique() if not is_missing(cell)]
    if cells and all(cell.lower() in TRUTHS for cell in cells):
        return per_case
    numerals = [c for c in cells if looks_numeric(c) and not _CODE.fullmatch(c)]
    decimals = [cell for cell in numerals if re.search(r"[.,%]", cell)]
    if announced == "model":
        are_most_decimals = 2 * len(decimals) >= max(len(cells), 1)
        return are_most_decimals and texts.value_counts().min() == 1
    if not numerals:
        return not cells
    return (
        2 * len(numerals) + sum(map(is_failure, cells)) >= len(cells)
        or any(map(is_number, decimals))
        or (not is_first and any(map(is_number, numerals)))
    )


def _belie_their_header(column: pd.Series, per_case: bool) -> bool:
    """Tell whether numbers under "seed" or "model" are the scores of a model so named.

    Seeds are whole numbers, and models that are named 0.1 and 0.5 recur evenly.
    """
    values = column.to_numpy(dtype=float, na_value=np.nan)
    if kind(column.name) != "model":
        return not _are_whole(values)
    counts = column.value_counts()
    recur_evenly = len(counts) > 1 and counts.min() > 1 and counts.nunique() == 1
    are_right_or_wrong = per_case and not (np.abs(values) > 1).any()
    return (are_right_or_wrong or not _are_whole(values)) and not recur_evenly


def _are_whole(values: Array) -> bool:
    return not (np.floor(values) < values).any()


def holds_numbers(column: FileColumn, is_first: bool) -> bool:
    """Tell whether a file's column is scores, or numbers that count or set."""
    if not column.header or column.kind == "remark":
        return False
    if column.kind in NAMERS:  # labels lead the table, and a model has decimals
        sample = [cell for cell in column.cells[:_ENOUGH_CELLS] if not is_missing(cell)]
        has_decimals = any(re.search(r"[.,%]", cell) for cell in sample)
        is_varied = 1 in Counter(sample).values()
        return (
            not is_first and has_decimals and is_varied and all(map(is_number, sample))
        )
    if column.plain_numbers is not None and column.kind != "model":
        return True
    cells = {cell for cell in column.cells if not is_missing(cell)}
    if column.kind in (*COUNTERS, "setting"):
        return "None" not in column.cells and all(map(is_number, cells))
    name = column.header if column.kind == "model" else None
    if not name and all(map(is_failure, cells)):
        return True  # so that the first of them is refused by its address
    texts = pd.Series(column.cells, name=name, dtype=object)
    return holds_scores(texts, is_first=is_first)


def labels_and_scores(source: Source) -> tuple[Labels, list[Hashable]]:
    """Sort the columns into labels, and those that may hold a model's scores."""
    frame, roles = source.frame, source.roles
    keys = [
        roles.model,
        roles.groups,
        *roles.unit,
        *roles.repeats,
        *source.labels.columns,
    ]
    taken = [roles.score, *(roles.columns or []), GROUPS]
    labels, numeric = replace(source.labels, columns=[]), []
    for name, column in frame.items():
        if name not in [*keys, *taken] and holds_scores(column, roles.per_case):
            numeric.append(name)
        elif name not in taken and (name in keys or kind(name) not in ASIDE):
            labels.columns.append(name)
    counters = _row_counters(labels, numeric, bool(roles.columns or roles.score))
    labels.columns.extend(counters)
    # "param_C" is a setting in a table of runs, and "params_7b" a model in any other.
    has_runs = roles.model is not None or any(map(_announces_runs, frame))
    settings = [name for name in numeric if has_runs and is_parameter(name)]
    return labels, [name for name in numeric if name not in counters + settings]


def _announces_runs(header: Hashable) -> bool:
    return kind(header) == "model" or header in ("value", "score", "mean_test_score")


def _row_counters(
    labels: Labels, numeric: list[Hashable], are_scores_known: bool
) -> list[Hashable]:
    """Find the columns of whole numbers that count the rows, whatever their headers."""
    frame = labels.frame
    columns = {
        name: column.to_numpy(dtype=float, na_value=np.nan)
        for name, column in frame.items()
        if name in numeric and column.dtype.kind in "iufb"
    }
    whole = [name for name in columns if _are_whole(columns[name][:_ENOUGH_CELLS])]
    has_decimals = len(whole) < len(numeric)
    counters = []
    for name in whole:
        values = columns[name]
        if len(values) < 3 or values.max() <= 1 or not np.isfinite(values).all():
            continue
        rivals = [columns[other] for other in columns if other != name][:20]
        # A rival model has much the same numbers, or decimals that rise in step.
        gaps = [
            np.abs(x - values).mean() if _are_whole(x) else np.std(x - values)
            for x in rivals
        ]
        has_rival = any(gap < values.std() / 2 for gap in gaps)
        is_numbering = _is_numbering(name, values, labels)
        if not has_rival and (is_numbering or (has_decimals and _are_steps(values))):
            counters.append(name)

    n_needed = 2 if counters and all(map(labels.is_serial, labels.varying)) else 1
    if are_scores_known or len(numeric) - len(counters) >= n_needed:
        return counters
    # With too few scores left, only integers beside scores of another kind count.
    stand_out = has_decimals or any(columns[name].max(initial=0) <= 1 for name in whole)
    return [name for name in counters if stand_out and frame[name].dtype.kind != "f"]


def _are_steps(values: Array) -> bool:
    """Tell whether numbers run 7, 8, 9 or 0, 100, 200, in any order."""
    ordered = np.sort(values)
    step = ordered[1] - ordered[0]
    starts_right = step == 1 or ordered[0] in (0, step)
    return bool(step and starts_right and (np.diff(ordered) == step).all())


def _is_numbering(name: Hashable, values: Array, labels: Labels) -> bool:
    """Tell whether whole numbers fall as only numbering makes them fall."""
    n_levels, is_case = labels.count([name]), bool(_CASE.fullmatch(plain(name)))
    if is_case and n_levels == len(values) >= 10:
        return True
    recurring = [c for c in labels.varying if not labels.is_serial(c)]
    if np.ptp(values) == n_levels - 1 and (n_levels >= 10 or is_case):
        is_even = np.ptp(np.bincount(labels.codes([name]))) == 0
        restarts_under_labels = labels.count([*recurring, name]) == len(values)
        if restarts_under_labels or (is_even and n_levels >= 10):
            return True
    # Seeds of any value meet every model, or every data set, equally often.
    return n_levels >= (3 if recurring == labels.varying else 5) and any(
        labels.count([label, name]) == labels.count([label]) * n_levels
        and np.ptp(np.bincount(labels.codes([label, name]))) == 0
        for label in recurring
    )

"""Tell the columns of scores from those of labels, in files and DataFrames alike."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pandas as pd

from .._table.groups import GROUPS
from .._table.headers import (
    ASIDE_KINDS,
    COUNTER_KINDS,
    NAMING_KINDS,
    is_parameter,
    kind,
)
from .._table.labels import Labels
from .._table.roles import Source
from .._table.text import TRUTHS, bare_number, is_missing
from .cells import FileColumn, is_failure, looks_numeric
from .counters import are_whole, row_counters
from .numerals import is_number

NumericColumns = dict[Hashable, pd.Series]

_CODE = re.compile(r"0\d+")  # such as 007
_DECIMAL_SIGN = re.compile(r"[.,%]")
_ENOUGH_CELLS = 5000  # cells enough to tell what a column of text is


def holds_scores(
    column: pd.Series, per_case: bool = False, is_first: bool = True
) -> bool:
    """Tell scores from labels. In doubt they are scores, so that a typo is refused."""
    announced = kind(column.name)
    if announced in ASIDE_KINDS:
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
    decimals = [cell for cell in numerals if _DECIMAL_SIGN.search(cell)]
    if announced == "model":
        are_most_decimals = 2 * len(decimals) >= max(len(cells), 1)
        return are_most_decimals and texts.value_counts().min() == 1
    if not numerals:
        return not cells
    are_most_numerals = 2 * len(numerals) + sum(map(is_failure, cells)) >= len(cells)
    return are_most_numerals or any(map(is_number, decimals if is_first else numerals))


def _belie_their_header(column: pd.Series, per_case: bool) -> bool:
    """Tell whether numbers under "seed" or "model" are the scores of a model so named.

    Seeds are whole numbers, and models that are named 0.1 and 0.5 recur evenly.
    """
    values = column.to_numpy(dtype=float, na_value=np.nan)
    if kind(column.name) != "model":
        return not are_whole(values)
    are_right_or_wrong = per_case and not (np.abs(values) > 1).any()
    could_be_scores = are_right_or_wrong or not are_whole(values)
    counts = column.value_counts()
    recur_evenly = len(counts) > 1 and counts.min() == counts.max() > 1
    return could_be_scores and not recur_evenly


def columns_of_numbers(columns: list[FileColumn]) -> list[FileColumn]:
    """Return a file's columns of scores, and of numbers that count or set."""
    found = [c for c in columns if _holds_numbers(c, is_first=c is columns[0])]
    if any(column.kind == "model" and column not in found for column in columns):
        # No model of a long table is lost if "5.2s" or "1.0.2" stays text.
        readable = [column for column in found if _is_readable(column)]
        if any(not column.kind and not column.is_empty for column in readable):
            return readable
    are_truths = (all(x.lower() in TRUTHS for x in c.cells if x) for c in columns)
    if not found and not any(are_truths):
        raise ValueError(
            f"none of the columns {[column.header for column in columns]} holds "
            "scores. Give a column of numbers for each model, or one for the metric."
        )
    return found


def _is_readable(column: FileColumn) -> bool:
    is_plain = column.plain_numbers is not None
    return is_plain or any(is_number(bare_number(cell)) for cell in column.cells)


def _holds_numbers(column: FileColumn, is_first: bool) -> bool:
    if not column.header or column.kind == "remark":
        return False
    if column.kind in NAMING_KINDS:  # labels lead or recur, and a model has decimals
        sample = [cell for cell in column.cells[:_ENOUGH_CELLS] if not is_missing(cell)]
        if is_first or 1 not in Counter(sample).values():
            return False
        return any(map(_DECIMAL_SIGN.search, sample)) and all(map(is_number, sample))
    if column.plain_numbers is not None and column.kind != "model":
        return True
    cells = {cell for cell in column.cells if not is_missing(cell)}
    if column.kind in (*COUNTER_KINDS, "setting"):
        return "None" not in column.cells and all(map(is_number, cells))
    name = column.header if column.kind == "model" else None
    if not name and all(map(is_failure, cells)):
        return True  # so that the first of them is refused by its address
    texts = pd.Series(column.cells, name=name, dtype=object)
    return holds_scores(texts, is_first=is_first)


def labels_and_scores(source: Source) -> tuple[Labels, NumericColumns]:
    """Sort the columns into labels, and those that may hold a model's scores."""
    frame, roles = source.frame, source.roles
    stated_labels = [roles.model, roles.groups, *roles.unit, *roles.repeats]
    stated_labels += source.labels.columns
    taken = [roles.score, *(roles.columns or []), GROUPS]
    label_columns, numeric = [], {}
    for name in (name for name in frame if name not in taken):
        column = source.labels.column(name)
        if name not in stated_labels and holds_scores(column, roles.per_case):
            numeric[name] = column
        elif name in stated_labels or kind(name) not in ASIDE_KINDS:
            label_columns.append(name)
    labels = replace(source.labels, columns=label_columns)
    counters = row_counters(labels, numeric, bool(roles.columns or roles.score))
    # "param_C" is a setting in a table of runs, and "params_7b" a model in any other.
    has_runs = roles.model is not None or any(map(_announces_runs, frame))
    settings = [name for name in numeric if has_runs and is_parameter(name)]
    for name in {*counters, *settings}:
        del numeric[name]
    return replace(labels, columns=label_columns + counters), numeric


def _announces_runs(header: Hashable) -> bool:
    return kind(header) == "model" or header in ("value", "score", "mean_test_score")

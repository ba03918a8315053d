"""Find the columns of whole numbers that count the rows, whatever their headers."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from .._stats.common import Array
from .._table.headers import ID, plain
from .._table.labels import Labels

_CASE = re.compile(rf"(question|item|example|sample|case|doc|query|prompt){ID}")


def are_whole(values: Array) -> bool:
    """Tell whether no number has a fractional part. NaN has none."""
    return not (np.floor(values) < values).any()


def row_counters(
    labels: Labels, numeric: dict[Hashable, pd.Series], are_scores_known: bool
) -> list[Hashable]:
    """Return the columns that number the rows, as long as some scores are left."""
    floats = {
        name: column.to_numpy(dtype=float, na_value=np.nan)
        for name, column in numeric.items()
        if column.dtype.kind in "iufb"
    }
    whole = {name: x for name, x in floats.items() if are_whole(x[:5000])}
    has_decimals = len(whole) < len(numeric)
    counters = []
    for name, values in whole.items():
        if len(values) < 3 or values.max() <= 1 or not np.isfinite(values).all():
            continue
        others = [floats[other] for other in floats if other != name][:20]
        if any(_could_be_rivals(values, other) for other in others):
            continue
        if _is_numbering(name, values, labels) or (has_decimals and _are_steps(values)):
            counters.append(name)

    is_wide = bool(counters) and all(map(labels.is_serial, labels.varying))
    if are_scores_known or len(numeric) - len(counters) >= (2 if is_wide else 1):
        return counters
    # With too few scores left, only integers beside scores of another kind count.
    has_right_or_wrong = any(values.max(initial=0) <= 1 for values in whole.values())
    integers = [name for name in counters if numeric[name].dtype.kind != "f"]
    return integers if has_decimals or has_right_or_wrong else []


def _could_be_rivals(whole: Array, other: Array) -> bool:
    """Tell whether a column has much the same numbers, or decimals rising in step."""
    gaps = other - whole
    return (np.abs(gaps).mean() if are_whole(other) else gaps.std()) < whole.std() / 2


def _are_steps(values: Array) -> bool:
    """Tell whether numbers run 7, 8, 9 or 0, 100, 200, in any order."""
    ordered = np.sort(values)
    step = ordered[1] - ordered[0]
    starts_right = step == 1 or ordered[0] in (0, step)
    return bool(step and starts_right and (np.diff(ordered) == step).all())


def _is_numbering(name: Hashable, values: Array, labels: Labels) -> bool:
    """Tell whether whole numbers fall as only numbering makes them fall."""
    n_levels, names_cases = labels.count([name]), bool(_CASE.fullmatch(plain(name)))
    if names_cases and n_levels == len(values) >= 10:
        return True
    recurring = labels.recurring
    is_consecutive = np.ptp(values) == n_levels - 1
    if is_consecutive and n_levels >= 10 and labels.are_equally_common([name]):
        return True
    restarts_under_labels = labels.count([*recurring, name]) == len(values)
    if is_consecutive and (n_levels >= 10 or names_cases) and restarts_under_labels:
        return True
    # Seeds of any value meet every model, or every data set, equally often.
    return n_levels >= (3 if recurring == labels.varying else 5) and any(
        labels.count([label, name]) == labels.count([label]) * n_levels
        and labels.are_equally_common([label, name])
        for label in recurring
    )

"""Check that the truth, the predictions and the groups describe the same cases."""

import unicodedata
import warnings
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import listed
from .._stats.common import Array

CaseColumns = dict[str, Array]  # by the name that errors use; y_true comes first
ALIGN = "Align them with .loc, or pass .to_numpy() if the order is right."


def aligned(inputs: Mapping[str, Any]) -> CaseColumns:
    """Refuse inputs that do not describe the same cases, completely."""
    columns = {name: _by_case(name, values) for name, values in inputs.items()}
    for name, column in columns.items():
        if len(column) != len(columns["y_true"]):
            raise ValueError(
                f"The lengths differ: y_true has {len(columns['y_true'])} values and"
                f" {name} has {len(column)}. Pass a value for each of the same cases."
            )
    check_row_labels(inputs)
    return columns


def _by_case(name: str, values: Any) -> Array:
    """Return one value for each case, or one row of them."""
    if np.ndim(values) == 2 and np.shape(values)[1] == 1:
        values = np.ravel(values)
    if np.ndim(values) not in (1, 2):
        raise ValueError(
            f"{name} must have a value, or a row of values, for each case, but its"
            f" shape is {np.shape(values)}. Pass a list, an array or a Series."
        )
    column = np.asarray(values)
    fields = column.dtype.names  # as in the event and time of survival data
    # NumPy would turn a NaN among text into "nan".
    if column.dtype.kind not in "iufb" and not fields:
        column = pd.DataFrame(values).infer_objects().to_numpy().reshape(column.shape)
    if not column.size:
        raise ValueError(f"{name} is empty. Pass one value per test case.")
    for part in [column[field] for field in fields] if fields else [column]:
        check_complete(name, part)
    return column


def check_complete(name: str, values: Any) -> None:
    """Refuse a missing label or value."""
    missing = np.asarray(pd.isna(values))
    if (gaps := np.flatnonzero(missing.reshape(len(missing), -1).any(axis=1))).size:
        if missing.all():
            raise ValueError(
                f"{name} has only missing values. If it is a run that failed, put a"
                " baseline's predictions in its place, and report the failure."
            )
        raise ValueError(
            f"{name} has missing values at positions {listed(gaps)}. Fill them in, or"
            " drop those cases from every input."
        )


def check_row_labels(
    inputs: Mapping[str, Any], may_be_renumbered: bool = False
) -> None:
    """Refuse pandas objects of one length whose indexes name different cases."""
    labelled = {
        name: values.index
        for name, values in inputs.items()
        if isinstance(values, pd.Series | pd.DataFrame)
    }
    for (first, a), (name, b) in pairwise(labelled.items()):
        if a.equals(b) or a.tolist() == b.tolist():  # whatever their dtypes
            continue
        overlap = a.isin(b).mean()
        fault = "disagree"
        if overlap == 1:
            fault += " (the same labels in different orders)"
        message = (
            f"The indexes of {first} and {name} {fault}, so the cases may not match."
        )
        if not may_be_renumbered or overlap == 1 or not _is_renumbered(a, b):
            raise ValueError(f"{message} {ALIGN}")
        if overlap > 0:
            warnings.warn(
                f"{message} They were paired by position. {ALIGN}", stacklevel=4
            )


def _is_renumbered(a: pd.Index, b: pd.Index) -> bool:
    """Tell whether one may be the other counted afresh, as pd.Series(array) does."""
    is_fresh = any(np.array_equal(index, np.arange(len(a))) for index in (a, b))
    return is_fresh or not a.isin(b).any()


def groups_of(inputs: Mapping[str, Any], groups: Any) -> Array | None:
    """Check that ``groups``, if given, belongs to the same cases, and number them."""
    if groups is None:
        return None
    codes = group_codes(groups)
    aligned({"y_true": inputs["y_true"], "groups": codes})
    check_row_labels({**inputs, "groups": groups})
    return codes


def group_codes(groups: Any) -> Array:
    """Give the groups codes from 0 in sorted order, whatever their types."""
    if np.ndim(groups) == 2 and np.shape(groups)[1] == 1:
        groups = np.ravel(groups)
    if np.ndim(groups) != 1:
        raise ValueError(
            "groups must give one label for each case, such as its patient: pass the"
            ' column itself, as in groups=data["patient"].'
        )
    labels = pd.Series(groups).to_numpy()
    check_complete("groups", labels)
    # By default pandas makes room for a label per case, which takes twice as long.
    codes, distinct = pd.factorize(labels, sort=True, size_hint=100)
    _check_spelling(distinct)
    if len(distinct) < 2:
        raise ValueError(
            f"Every case is in the group {listed(distinct)}, and one group says nothing"
            " about new groups. Add others, or leave groups out if the cases within it"
            " are independent and the claim is about that group alone."
        )
    return codes


def _check_spelling(labels: Array) -> None:
    """Refuse "P001" beside "p001 ", or 7 beside "7", which would split one group."""
    spellings: dict[str, object] = {}
    for label in labels.tolist() if labels.dtype.kind == "O" else []:
        is_whole = isinstance(label, float) and label.is_integer()
        text = unicodedata.normalize("NFKC", str(int(label) if is_whole else label))
        first = spellings.setdefault("".join(text.casefold().split()), label)
        if first is not label:
            raise ValueError(
                f"The groups {first!r} and {label!r} differ only in case, spaces or"
                " type. If they are one group, its cases would count as independent."
                " Spell each one way, as with .astype(str).str.strip().str.upper(). If"
                " they do differ, number them with pd.factorize(groups)[0]."
            )

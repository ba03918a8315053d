"""Turn one model's column in a DataFrame or mapping into plain floats."""

import re
from collections.abc import Hashable
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import abridged, listed
from .._stats.common import Array
from .text import TRUTHS, bare_number, is_missing

_DECIMAL = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


def as_floats(
    name: Hashable, cells: pd.Series, rows: pd.Index, per_case: bool
) -> Array:
    """Refuse a cell that is no finite number. Only a case may be right or wrong."""
    if cells.dtype.kind in ("iufb" if per_case else "iuf"):
        values = cells.to_numpy(dtype=float, na_value=np.nan)
    else:
        numbers = [_as_number(cell, per_case) for cell in cells.tolist()]
        if None in numbers:
            is_text = [number is None for number in numbers]
            _refuse(name, cells.set_axis(rows)[is_text], "non-numeric")
        values = np.array(numbers, dtype=float)
    if np.isinf(values).any():
        _refuse(name, cells.set_axis(rows)[np.isinf(values)], "infinite")
    return values if cells.dtype.kind in "iub" else _restored(values)


def _as_number(cell: Any, per_case: bool) -> float | None:
    if isinstance(cell, bool | np.bool_):
        return float(cell) if per_case else None
    if isinstance(cell, str):
        if per_case and cell.lower() in TRUTHS:
            return TRUTHS[cell.lower()]
        text = bare_number(cell.strip())
        if is_missing(text):
            return np.nan
        return float(text) if _DECIMAL.fullmatch(text) else None
    if cell is None or cell is pd.NA:
        return np.nan
    try:
        return None if isinstance(cell, complex | bytes) else float(cell)  # a tensor
    except (TypeError, ValueError, RuntimeError):
        return None


def _restored(values: Array) -> Array:
    """Recover what 32-bit floats stood for, so that their rounding breaks no tie."""
    with np.errstate(over="ignore"):
        for tried in (values[:100], values):  # the first few usually have 64 bits
            narrow = tried.astype(np.float32)
            if ((narrow != tried) & ~np.isnan(narrow)).any():
                return values
        if not (np.floor(narrow * 2**16) < narrow * 2**16).any():  # halves are exact
            return values
    distinct, places = np.unique(narrow, return_inverse=True)
    if len(distinct) > 20_000:  # too fine to tie, and too many to go through
        return values

    def meant(value: np.float32) -> float:
        decimal = float(str(value))
        if np.isnan(value) or decimal == round(decimal, 4):
            return decimal
        share = float(Fraction(float(value)).limit_denominator(2000))  # such as 28 / 30
        return share if np.float32(share) == value else decimal

    return np.array([meant(value) for value in distinct])[places]


def _refuse(name: Hashable, cells: pd.Series, fault: str) -> None:
    places = [f"{listed([value])} at {listed([row])}" for row, value in cells.items()]
    hint = ' True and False are scores with design="cases".'
    raise ValueError(
        f"{name!r} has {fault} scores: {abridged(places)}. Each score must be a finite "
        "number: correct these, or set them to NaN. read_scores converts a file's text."
        + (hint if cells.dtype.kind == "b" else "")
    )

"""Read the cells of numeric columns, with one decimal mark for the whole file."""

import math
import re
import unicodedata
from decimal import Decimal

import numpy as np

from .._table.headers import COUNTER_KINDS
from .._table.text import is_missing
from .cells import FileColumn, Stored

Numbers = dict[FileColumn, np.ndarray]

_THOUSANDS_MARK = {".": ",", ",": "."}
_WELL_FORMED = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(0|[1-9]\d*|[1-9]\d{{0,2}}([{other} '’]\d{{3}})+)?"
        rf"([{mark}]\d*)?([eE][-+]?\d{{1,3}})?( ?%)?",
        re.ASCII,
    )
    for mark, other in _THOUSANDS_MARK.items()
}
_TWO_READINGS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")  # 1,234 or 1.234


def _spelling(cell: str) -> str:
    if cell.isascii():
        return cell
    # NFKC would turn a footnote mark such as ² into one more digit.
    cell = "".join(
        c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c)
        for c in cell
    )
    return re.sub("[−–‐]", "-", cell)


def _possible_marks(cell: str) -> str:
    """Return the decimal marks under which a cell is a number."""
    text = _spelling(cell)
    if text.endswith("%") and (match := _TWO_READINGS.fullmatch(text.rstrip(" %"))):
        return match[1] if text.count("%") == 1 else ""
    return "".join(mark for mark in _WELL_FORMED if _WELL_FORMED[mark].fullmatch(text))


def _value(cell: str, mark: str) -> float:
    if isinstance(cell, Stored):
        return float(cell)
    text = re.sub(rf"[{_THOUSANDS_MARK[mark]} '’]", "", _spelling(cell))
    text = text.replace(",", ".")
    # Dividing a float by 100 would not give the float that the fraction gives.
    return float(Decimal(text[:-1]).scaleb(-2) if text.endswith("%") else text)


def is_number(cell: str) -> bool:
    """Tell whether a cell is one well-formed number, with either decimal mark."""
    return bool(_possible_marks(cell))


def read_numbers(columns: list[FileColumn], separator: str) -> Numbers:
    """Return each column as floats, with NaN for a missing score."""
    plain_floats = {c: c.plain_numbers for c in columns if c.plain_numbers is not None}
    # A fraction settles that the point is the mark, as no thousands start with 0.
    has_fraction = any(((x > 0) & (x < 1)).any() for x in plain_floats.values())
    if len(plain_floats) == len(columns) and (separator == "," or has_fraction):
        return plain_floats
    required = _decimal_mark(columns)
    mark = required or ("," if separator == ";" else ".")
    is_mark_certain = bool(required) or separator == ","
    return {column: _floats_of(column, mark, is_mark_certain) for column in columns}


def _decimal_mark(columns: list[FileColumn]) -> str:
    """Refuse what is no number, and return the one mark that some cell requires."""
    n_cells = dict.fromkeys(_WELL_FORMED, 0)
    first_cell: dict[str, str] = {}
    for column in columns:
        for i, cell in enumerate(column.cells):
            if isinstance(cell, Stored) or is_missing(cell):
                continue
            marks = _possible_marks(cell)
            if not marks:
                raise ValueError(
                    f"{column.quote(i)}, which is not a number. Leave one plain score"
                    " in the cell, with no unit or spread, or NA if it is missing. If"
                    " the column holds labels, head it 'model', 'dataset' or 'notes'."
                )
            if len(marks) == 1:
                n_cells[marks] += 1
                if marks not in first_cell:
                    first_cell[marks] = column.quote(i)
    if len(first_cell) > 1:
        rare, usual = map(first_cell.get, sorted(n_cells, key=n_cells.__getitem__))
        raise ValueError(f"{rare}, but {usual}. Use one decimal mark throughout.")
    return next(iter(first_cell), "")


def _floats_of(column: FileColumn, mark: str, is_mark_certain: bool) -> np.ndarray:
    """Read a column by one decimal mark, unless a cell such as 1,234 is in doubt."""
    cells, thousands_mark = column.cells, _THOUSANDS_MARK[mark]
    doubtful_at: dict[str, int] = {}
    shows_grouping = False
    for i, cell in enumerate(cells):
        text = "" if isinstance(cell, Stored) else _spelling(cell)
        if ambiguous := _TWO_READINGS.fullmatch(text):
            doubtful_at.setdefault(ambiguous[1], i)
        elif thousands_mark in text:
            shows_grouping = True
    is_count = is_mark_certain and column.kind in (*COUNTER_KINDS, "setting")
    if thousands_mark in doubtful_at and not (is_count or shows_grouping):
        raise _ambiguity(column, doubtful_at[thousands_mark])
    values = np.array([math.nan if is_missing(c) else _value(c, mark) for c in cells])
    # Next to 987, it is more likely that 1.234 is above a thousand.
    has_hundreds = ((values > 100) & (np.trunc(values) == values)).any()
    if mark in doubtful_at and has_hundreds and not is_mark_certain:
        raise _ambiguity(column, doubtful_at[mark])
    if np.isinf(values).any():
        raise ValueError(
            f"{column.quote(int(np.isinf(values).argmax()))}, which is too large to be "
            "a score. Correct it, or write NA."
        )
    return values


def _ambiguity(column: FileColumn, i: int) -> ValueError:
    cell = column.cells[i]
    return ValueError(
        f"{column.quote(i)}, which could be {re.sub('[.,]', '', cell)} or "
        f"{cell.replace(',', '.')}. Save the numbers without thousands separators, or "
        "with other than three decimals, and with one decimal mark throughout."
    )

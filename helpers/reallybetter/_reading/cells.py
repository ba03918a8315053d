"""The cells of a file: where each is, what its text suggests, and how many may be."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from openpyxl.utils import get_column_letter

from .._arguments import shortened
from .._stats.common import Array
from .._table.headers import kind
from .._table.text import PRINTED, is_missing
from .middle import Middle

MAX_FILE_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CELLS = 2_000_000

_FAILURE = re.compile(
    r"oom|oot|dnf|tbd|todo|time[d ]*out|fail(ed)?|crash(ed)?|diverged|err(or)?|\?+"
    r"|[-+−]?(inf(inity)?|∞)|#.+[!?]|#+",
    re.IGNORECASE,
)
_DATE_TIME_OR_TUPLE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{2,4}([ T].*)?|\d+:\d\d(:[\d.]+)?|\(.+, .+\)"
)
# A decimal with anything after it, or digits with no letters but lookalikes.
_NUMERIC = re.compile(
    r"(\W|about|approx|ca|textbf|mathbf|b>)*"
    r"([\dOo]*[.,٫]\d.*|\d[\d\WOoIl]*([eE][-+−]?\d+%?)?)",
    re.DOTALL,
)


class Stored(str):
    """A number that a workbook stores as one, so its decimal mark is certain."""


class Uncalculated(str):
    """A formula whose result the workbook does not hold."""


@dataclass
class Row:
    """One row that is not empty, numbered as a spreadsheet shows it."""

    number: int
    cells: list[str]
    has_spaced_separators: bool = False

    @property
    def filled(self) -> list[int]:
        """The positions of the cells that are not empty."""
        return [i for i, cell in enumerate(self.cells) if cell]

    def is_prose_beside(self, other: "Row") -> bool:
        """Tell whether its commas, unlike the other row's, read as punctuation."""
        return self.has_spaced_separators and not other.has_spaced_separators


@dataclass(eq=False)
class FileColumn:
    """One column of the table, from the row below the header."""

    header: str
    position: int
    row_numbers: list[int]
    cells_outside_middle: list[str]
    middle: Middle = field(default_factory=Middle)

    @property
    def kind(self) -> str | None:
        """What the header announces."""
        return kind(self.header)

    @property
    def is_empty(self) -> bool:
        """Whether no cell holds anything."""
        return not (any(self.cells_outside_middle) or any(self.cells))

    @property
    def _middle_start(self) -> int:
        return bisect_left(self.row_numbers, self.middle.row_numbers.start)

    @cached_property
    def cells(self) -> list[str]:
        """The text of every cell."""
        outer, start = self.cells_outside_middle, self._middle_start
        inner = self.middle.cells(self.position)
        text = "".join(inner)
        if not (text.isascii() and text.isprintable()) or " " in text:
            inner = list(map(tidy, inner))
        return outer[:start] + inner + outer[start:]

    @cached_property
    def plain_numbers(self) -> Array | None:
        """The cells as floats, if each is written as Python would, or is empty."""
        if (inner := self.middle.float_columns.get(self.position)) is None:
            return _plain_numbers(self.cells)
        if (outer := _plain_numbers(self.cells_outside_middle)) is None:
            return None
        return np.insert(outer, self._middle_start, inner)

    @property
    def address(self) -> str:
        """The column's letter and header, for messages."""
        name = f"column {get_column_letter(self.position + 1)}"
        return f"{name} ({self.header!r})" if self.header else name

    def quote(self, i: int) -> str:
        """Say where the i-th cell is and what it holds."""
        cell = self.cells[i]
        content = f"holds {shortened(cell)}" if cell else "is empty"
        return f"row {self.row_numbers[i]}, {self.address} {content}"


def _plain_numbers(cells: list[str]) -> Array | None:
    text = "\n".join(["", *cells]).encode()
    has_leading_zero = re.search(rb"\n[-+]?0[0-9]", text)
    if has_leading_zero or text.translate(None, b"0123456789.-+eE\n"):
        return None
    try:
        numbers = np.array(cells if all(cells) else [x or "nan" for x in cells], float)
    except ValueError:
        return None
    return None if np.isinf(numbers).any() else numbers


def tidy(cell: str) -> str:
    """Remove differences that nobody can see on the screen."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ")
        cell = cell.replace("\u200b", "").replace("\ufeff", "")
    return cell.strip()


def is_failure(cell: str) -> bool:
    """Tell whether a cell reads like the trace of a run that gave no score."""
    return bool(_FAILURE.fullmatch(cell))


def looks_numeric(cell: str) -> bool:
    """Tell whether a cell is meant as a number, even a mistyped or adorned one."""
    if _NUMERIC.fullmatch(cell[:60]):
        return not _DATE_TIME_OR_TUPLE.fullmatch(cell)
    return bool(PRINTED.fullmatch(cell[:200]))


def is_word(cell: str) -> bool:
    """Tell whether a cell is text that could not stand in for a score."""
    return not (is_missing(cell) or looks_numeric(cell) or is_failure(cell))


def check_limit(count: int, limit: int, what: str) -> None:
    """Refuse a file that is far larger than any table of scores."""
    if count > limit:
        raise ValueError(
            f"there are more than {limit:,} {what}, which is the limit. Save the "
            "scores alone in a new file, or load the file with pandas, as compare takes"
            " any DataFrame."
        )


def check_shape(n_rows: int, n_columns: int) -> None:
    """Apply the limits on rows, columns and their product."""
    check_limit(n_rows, MAX_ROWS, "rows")
    check_limit(n_columns, MAX_COLUMNS, "columns")
    check_limit(n_rows * n_columns, MAX_CELLS, "cells")

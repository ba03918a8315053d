"""The middle of a long text file, which NumPy cuts up far sooner than Python would.

Only the file's ends become rows, so the middle must hold nothing but rows of data.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from .._stats.common import Array

N_END_LINES = 1000  # a table's header and footnotes are sought among so many


@dataclass
class Middle:
    """Lines that all have the same number of cells, and no quotation marks."""

    lines: list[str] = field(default_factory=list)
    separator: str = ","
    width: int = 0

    @property
    def row_numbers(self) -> range:
        """Where the lines stand in the file, from 1."""
        return range(N_END_LINES + 1, N_END_LINES + 1 + len(self.lines))

    @cached_property
    def float_columns(self) -> dict[int, Array]:
        """The columns of decimals by position, unless any cell needs a closer look."""
        first = "".join(self.lines[:1]).split(self.separator)
        positions = [i for i, x in enumerate(first) if re.fullmatch(r"-?\d+\.\d+", x)]
        leading_zero = r"{0}[^\S{0}]*[-+]?0[0-9]".format(re.escape(self.separator))
        text = self.separator.join(["", *self.lines])
        if not positions or self.separator * 2 in text or re.search(leading_zero, text):
            return {}
        try:
            columns = self._read(positions, float)
        except ValueError:
            return {}
        return columns if all(np.isfinite(x).all() for x in columns.values()) else {}

    @cached_property
    def _other_columns(self) -> dict[int, Array]:
        others = [i for i in range(self.width) if i not in self.float_columns]
        return self._read(others, object)

    @cached_property
    def _all_cells(self) -> list[str]:
        return self.separator.join(self.lines).split(self.separator)

    def cells(self, position: int) -> list[str]:
        """Return a column's text. That of the decimals is seldom needed."""
        if position >= self.width:
            return [""] * len(self.lines)
        if self.float_columns and position not in self.float_columns:
            return self._other_columns[position].tolist()
        return self._all_cells[position :: self.width]

    def _read(self, positions: list[int], dtype: type) -> dict[int, Array]:
        options: Any = {"delimiter": self.separator, "comments": None, "ndmin": 2}
        table = np.loadtxt(self.lines, dtype, usecols=positions, **options)
        return dict(zip(positions, table.T, strict=True))


def middle_of(lines: list[str], separator: str) -> Middle:
    """Take all but a long file's ends, if those lines and their neighbours are data."""
    inner = lines[N_END_LINES:-N_END_LINES]
    if not inner or separator == " " or inner[0].endswith(separator):
        return Middle()
    with_neighbours = lines[N_END_LINES - 1 : 1 - N_END_LINES]
    width = inner[0].count(separator) + 1
    number = r"(?:^|{0}) *-?\d[\d.,]*%? *(?:{0}|$)".format(re.escape(separator))
    has_number = re.compile(number).search
    is_data = all(
        line.count(separator) + 1 == width and has_number(line)
        for line in with_neighbours
    )
    may_be_headers = {lines[0], *filter(re.compile("[A-Za-z]").search, lines[:100])}
    if is_data and may_be_headers.isdisjoint(inner):
        return Middle(inner, separator, width)
    return Middle()

"""The middle of a long text file, which NumPy cuts up far sooner than Python would."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from .._stats.common import Array

ENDS = 500  # lines at either end of a file, among which are its titles and footnotes


@dataclass
class Middle:
    """Lines that all have the same number of cells, and no quotation marks."""

    lines: list[str] = field(default_factory=list)
    separator: str = ","
    width: int = 0
    _texts: dict[int, Array] = field(default_factory=dict)

    @property
    def row_numbers(self) -> range:
        """Where the lines stand in the file, from 1."""
        return range(ENDS + 1, ENDS + 1 + len(self.lines))

    @cached_property
    def decimals(self) -> dict[int, Array]:
        """The columns of decimals by position, unless any cell needs a closer look."""
        first = "".join(self.lines[:1]).split(self.separator)
        positions = [i for i, x in enumerate(first) if re.fullmatch(r"-?\d+\.\d+", x)]
        leading_zero = rf"{re.escape(self.separator)}[-+ ]*0[0-9]"
        text = self.separator.join(["", *self.lines])
        if not positions or re.search(leading_zero, text):
            return {}
        try:
            columns = self._read(positions, float)
        except ValueError:
            return {}
        return columns if all(np.isfinite(x).all() for x in columns.values()) else {}

    def cells(self, position: int) -> list[str]:
        """Return a column's text. That of the decimals is seldom needed."""
        if position >= self.width:
            return [""] * len(self.lines)
        if position not in self._texts:
            skipped = () if position in self.decimals else self.decimals
            wanted = [i for i in range(self.width) if i not in skipped]
            self._texts = self._read(wanted, object)
        return self._texts[position].tolist()

    def _read(self, positions: list[int], dtype: type) -> dict[int, Array]:
        options: Any = {"delimiter": self.separator, "comments": None, "ndmin": 2}
        table = np.loadtxt(self.lines, dtype, usecols=positions, **options)
        return dict(zip(positions, table.T, strict=True))


def middle_of(lines: list[str], separator: str) -> Middle:
    """Take all but a long file's ends, unless a line is ragged, empty or a comment."""
    inner, blank = lines[ENDS:-ENDS], f"{separator} \t\xa0\u200b\ufeff"
    counts = {line.count(separator) for line in lines[ENDS - 1 : -ENDS]}
    if len(counts) != 1 or any("#" in x or not x.strip(blank) for x in inner):
        return Middle()
    return Middle(inner, separator, counts.pop() + 1) if inner else Middle()

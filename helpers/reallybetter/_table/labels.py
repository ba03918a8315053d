"""Count the combinations of labels in the columns that hold no scores."""

from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from .._stats.common import Array


@dataclass(frozen=True)
class Labels:
    """A frame's columns of labels. Copies made with ``replace`` share their counts."""

    frame: pd.DataFrame
    columns: list[Hashable]  # those that hold labels, bar the models' names
    model: Hashable = None  # the column that names a long table's models
    _series: dict[Hashable, pd.Series] = field(default_factory=dict)
    _codes: dict[tuple[Hashable, ...], Array] = field(default_factory=dict)

    def column(self, name: Hashable) -> pd.Series:
        """Return any of the frame's columns, which pandas is slow to hand out."""
        if name not in self._series:
            self._series[name] = self.frame[name]
        return self._series[name]

    def codes(self, columns: list[Hashable]) -> Array:
        """Give each line the number of its combination, from 0 and with no gaps."""
        if (key := tuple(columns)) not in self._codes:
            if not columns:
                codes = np.zeros(len(self.frame), dtype=int)
            elif len(columns) == 1:
                values = hashable(self.column(columns[0]))
                codes = pd.factorize(values, use_na_sentinel=False)[0]
            else:
                spaced = self.codes(columns[1:]) * self.count(columns[:1])
                codes = _without_gaps(spaced + self.codes(columns[:1]))
            self._codes[key] = codes
        return self._codes[key]

    def count(self, columns: list[Hashable]) -> int:
        """Count the distinct combinations."""
        return int(self.codes(columns).max(initial=-1)) + 1

    def count_by_model(self, columns: list[Hashable]) -> int:
        """Count each model's distinct combinations, and add them up."""
        return self.count(columns if self.model is None else [self.model, *columns])

    def are_equally_common(self, columns: list[Hashable]) -> bool:
        """Tell whether every combination that occurs has as many lines."""
        return not np.ptp(np.bincount(self.codes(columns)))

    def tell_apart(self, columns: list[Hashable]) -> bool:
        """Tell whether no model has two lines with the same labels in these columns."""
        return self.count_by_model(columns) == len(self.frame)

    def is_serial(self, name: Hashable) -> bool:
        """Tell whether each line has its own label, such as a run's name."""
        return self.count([name]) == len(self.frame)

    def is_numeric(self, name: Hashable) -> bool:
        """Tell whether a column's labels are numbers."""
        return self.column(name).dtype.kind in "iuf"

    @property
    def varying(self) -> list[Hashable]:
        """The columns that hold more than one label."""
        return [name for name in self.columns if self.count([name]) > 1]

    @property
    def recurring(self) -> list[Hashable]:
        """The varying columns in which some label stands on several lines."""
        return [name for name in self.varying if not self.is_serial(name)]


def _without_gaps(codes: Array) -> Array:
    """Renumber codes. Unless they are sparse, counting is far quicker than hashing."""
    if codes.max(initial=0) > 2 * len(codes):
        return pd.factorize(codes)[0]
    return (np.bincount(codes) > 0).cumsum()[codes] - 1


def hashable(column: pd.Series) -> pd.Series:
    """Write lists and dictionaries, as trackers log them, as text."""
    cells = column[:999] if column.dtype == object else []
    return column if all(isinstance(x, Hashable) for x in cells) else column.astype(str)

"""Match the label of a group, such as a patient or a task, to each case."""

from typing import Any

import numpy as np
import pandas as pd

from .._arguments import listed
from .._stats.common import Array
from .cases import group_codes
from .grid import Grid
from .roles import Source

GROUPS = "(groups)"  # the column that holds groups which were passed as labels


def groups_by_line(groups: Any, index: pd.Index) -> pd.Series:
    """Match groups to a frame's lines: a Series by its index, an array by position."""
    if isinstance(groups, pd.DataFrame) and groups.shape[1] == 1:
        groups = groups.iloc[:, 0]
    if isinstance(groups, dict):
        groups = pd.Series(groups)
    if isinstance(groups, pd.Series):
        if groups.index.equals(index):
            return groups.set_axis(index)
        if groups.index.is_unique and index.isin(groups.index).all():
            return groups.reindex(index).set_axis(index)
        return groups
    if getattr(groups, "ndim", 1) != 1 or len(groups) != len(index):
        raise ValueError(
            f"groups must name a column, or hold one label for each of the {len(index)}"
            f" rows; got {len(groups)}."
        )
    return pd.Series(groups, copy=False).set_axis(index)


def groups_by_row(source: Source, grid: Grid, is_kept: Array) -> Array:
    """Give each row that is kept its group's number: from 0, in order of label."""
    if source.groups_by_label is None:
        groups = source.frame[source.roles.groups]
    else:
        groups = source.groups_by_label
        grid = grid._replace(row_of_line=grid.rows.get_indexer(groups.index))
    codes, group_names = pd.factorize(groups, size_hint=100)
    by_row, split = grid.per_row(codes)
    if len(split) and codes.min() >= 0:
        raise ValueError(
            f"The cases {listed(split)} are in more than one group. Give a case the"
            " same group for every model."
        )
    has_none = (by_row < 0) | (grid.rows.isin(split) if len(split) else False)
    if (has_none & is_kept).any():
        raise ValueError(
            f"groups has no label for the rows {listed(grid.rows[has_none & is_kept])}."
            " Give every case a group. A Series is matched by its index; an array by"
            " position."
        )
    is_used = np.ones(len(group_names), dtype=bool)
    if not is_kept.all() or source.groups_by_label is not None:
        by_row = by_row[is_kept]
        is_used = np.bincount(by_row, minlength=len(group_names)) > 0
    numbers = np.zeros(len(group_names), dtype=int)
    numbers[is_used] = group_codes(group_names[is_used])
    return numbers[by_row]

"""Set a wide or long table's scores out by model and row."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._arguments import check_names, listed
from .._stats.common import Array
from .labels import hashable
from .roles import RESHAPE, Source
from .values import as_floats

MAX_MODELS = 1_000


class Grid(NamedTuple):
    """Scores by model and row. A long table spends several lines on one row."""

    models: list[Hashable]
    rows: pd.Index
    values: Array  # models × rows, and NaN where there is no score
    is_due: Array | None = None  # where a score is expected, if not everywhere
    row_of_line: Array | None = None  # None if each line is a row

    def per_row(self, by_line: Array) -> tuple[Array, pd.Index]:
        """Return each row's value, or −1, and the rows whose lines disagree."""
        if self.row_of_line is None:
            return by_line, self.rows[:0]
        has_row = self.row_of_line >= 0
        places, by_line = self.row_of_line[has_row], by_line[has_row]
        by_row = np.full(len(self.rows), -1, dtype=by_line.dtype)
        by_row[places] = by_line
        return by_row, self.rows[np.unique(places[by_row[places] != by_line])]


def require_models(
    models: list[Hashable], per_case: bool = False, why: str = ""
) -> None:
    """Refuse too few models, or too many. On cases, one alone has an interval."""
    if len(models) < (1 if per_case else 2):
        raise ValueError(
            f"A comparison needs two or more models; found {listed(models) or 'none'}."
            f"{why} List a wide table's models with columns=, or name the columns of a"
            f" long one with model= and metric=. {RESHAPE}"
        )
    if len(models) > MAX_MODELS:
        raise ValueError(
            f"{len(models)} models are more than the limit of {MAX_MODELS}. Check "
            "which column names the models, or compare a shortlist."
        )
    check_names(models)


def duplicate_scores(model: Hashable, rows: pd.Index) -> ValueError:
    """Refuse several scores of one model for one row."""
    return ValueError(
        f"{model!r} has duplicate scores for {listed(rows.unique())}. Keep one score"
        " per model and row. If a column tells the repeats apart, name it in average=,"
        " or in unit= if each is a measurement of its own."
    )


def grid_of(source: Source, keys: list[Hashable]) -> Grid:
    """Convert the scores to floats, and pair them by the labels in ``keys``."""
    frame, roles, column = source.frame, source.roles, source.labels.column
    for name in keys if roles.model is None else [roles.model, *keys]:
        if frame[name].hasnans:
            empty = listed(frame.index[frame[name].isna()])
            raise ValueError(
                f"Column {name!r} is empty in rows {empty}. Label or remove them."
            )
    labels = [hashable(column(key)) for key in keys]
    if len(keys) > 1:
        index = pd.MultiIndex.from_arrays(labels)
    elif keys:
        index = pd.Index(labels[0].to_numpy(), name=keys[0], tupleize_cols=False)
    else:
        index = frame.index.to_flat_index()
    if roles.columns is None:
        return _from_long(source, keys, index)

    require_models(roles.columns, roles.per_case)
    if (roles.paired or roles.repeats) and index.has_duplicates:
        is_concatenated = not keys and index.dtype.kind == "i"  # as pd.concat numbers
        if roles.repeats or not (is_concatenated or roles.per_case):
            raise duplicate_scores(roles.columns[0], index[index.duplicated()])
        index = pd.RangeIndex(len(frame))
    values = [as_floats(c, column(c), index, roles.per_case) for c in roles.columns]
    return Grid(roles.columns, index, np.array(values), source.has_score)


def _from_long(source: Source, keys: list[Hashable], index: pd.Index) -> Grid:
    frame, roles = source.frame, source.roles
    model_of_line, names = pd.factorize(hashable(frame[roles.model]))
    models = names.tolist()
    require_models(models, roles.per_case)
    # Rows come in the first model's order. Unpaired scores have a row each.
    order = np.argsort(model_of_line, kind="stable")
    is_keyed = roles.paired or roles.repeats
    key_of_line = source.labels.codes(keys) if is_keyed else np.arange(len(frame))
    row_of_line = np.empty(len(frame), dtype=int)
    row_of_line[order] = pd.factorize(key_of_line[order])[0]
    rows = index[np.unique(row_of_line, return_index=True)[1]]

    values = np.full((len(models), len(rows)), np.nan)
    is_given = np.zeros(values.shape, dtype=bool)
    for i, name in enumerate(models):
        own = np.flatnonzero(model_of_line == i)
        places, cells = row_of_line[own], frame[roles.score].iloc[own]
        is_given[i, places] = True
        if is_given[i].sum() < len(own):
            raise duplicate_scores(name, index[own][index[own].duplicated()])
        values[i, places] = as_floats(name, cells, index[own], roles.per_case)
    is_due = None if roles.paired and not roles.repeats else is_given
    return Grid(models, rows, values, is_due, row_of_line)

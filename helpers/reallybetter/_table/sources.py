"""Accept scores in whichever form they come, and hand on a DataFrame."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import check_names, listed
from . import searches
from .grid import duplicate_scores, require_models
from .groups import GROUPS, groups_by_line
from .headers import kind
from .labels import Labels
from .roles import RESHAPE, Roles, Source, checked_roles
from .splits import without_facts


def as_source(scores: Any, roles: Roles, groups: Any = None) -> Source:
    """Take a DataFrame, a mapping of model name to scores, or a search."""
    table = getattr(scores, "cv_results_", scores)
    if isinstance(table, pd.Series) and roles.per_case:
        table = table.to_frame("the model" if table.name is None else table.name)
    if type(table).__module__.startswith("polars") and hasattr(table, "get_columns"):
        table = pd.DataFrame({c.name: c.to_numpy() for c in table.get_columns()})
    if not isinstance(table, pd.DataFrame | Mapping):
        raise TypeError(
            "scores must be a pandas or polars DataFrame, a mapping of model name to"
            " scores, or a search on which fit was called; got"
            f" {type(scores).__module__.split('.')[0]}.{type(scores).__name__}. For a"
            " file, use read_scores(path); for an array,"
            " pd.DataFrame(array, columns=names)."
        )
    if "params" in table and searches.is_search(table):
        fits = searches.from_search(table, roles.metric, scores)
    elif isinstance(table, pd.DataFrame):
        return _from_frame(table, roles, groups)
    elif searches.is_cross_validate(table):
        fits = searches.from_cross_validate(_chosen(table, roles), roles.metric)
    else:
        return _from_mapping(table, roles, groups)
    return _from_fits(fits, roles, groups)


def _from_frame(frame: pd.DataFrame, roles: Roles, groups: Any) -> Source:
    if frame.columns.nlevels > 1:
        raise ValueError(
            "The columns have several levels. Select one metric, as in scores['auc']."
        )
    if frame.columns.has_duplicates:
        twice = frame.columns[frame.columns.duplicated()].unique()
        raise ValueError(
            f"Duplicate column names: {listed(twice)}. Rename or remove the copies."
        )
    groups_by_label = None
    if isinstance(groups, str) or not hasattr(groups, "__iter__"):
        roles = replace(roles, groups=groups)
    elif (groups := groups_by_line(groups, frame.index)).index.equals(frame.index):
        frame = frame.assign(**{GROUPS: groups.array})
        roles = replace(roles, groups=GROUPS)
    else:
        groups_by_label = groups

    levels = [n for n in frame.index.names if n is not None and n not in frame.columns]
    frame = frame.reset_index(levels) if levels else frame
    roles = checked_roles(frame, roles)
    frame, splits, scorers = without_facts(frame, roles.columns or [])
    if roles.metric is not None and roles.score is None:
        frame = _rows_of_metric(frame, roles.metric)
    return Source(
        frame=frame,
        roles=roles,
        are_models_listed=roles.columns is not None,
        labels=Labels(frame, levels),
        groups_by_label=groups_by_label,
        splits=splits,
        scorers=scorers,
    )


def _rows_of_metric(frame: pd.DataFrame, metric: Hashable) -> pd.DataFrame:
    """Keep the rows that a column of metrics marks as the one asked for, if any."""
    for name in frame:
        if name == "variable" or kind(name) == "metric":  # melt writes "variable"
            is_asked = frame[name].astype(str).str.casefold() == str(metric).casefold()
            if is_asked.any():
                return frame[is_asked.to_numpy()].rename(columns={"variable": "metric"})
    return frame


def _from_fits(fits: searches.Fits, roles: Roles, groups: Any) -> Source:
    if roles.model is not None or roles.unit or roles.repeats:
        raise ValueError(
            "model=, unit= and average= refer to a DataFrame's columns, and have no"
            " effect here. Drop them."
        )
    require_models(list(fits.scores))
    frame = fits.scores.assign(**fits.sizes).rename_axis(index="split", columns=None)
    columns = roles.columns or list(fits.scores)
    filled = replace(roles, metric=fits.metric, columns=columns)
    source = _from_frame(frame, filled, groups)
    return replace(
        source,
        are_models_listed=roles.columns is not None,
        splits=fits.splits or source.splits,
        scorers={fits.metric: fits.scorer} if fits.scorer else {},
        notes=fits.notes,
    )


def _chosen(results: Mapping[Hashable, Any], roles: Roles) -> Mapping[Hashable, Any]:
    """Keep the listed models, unless a name is not there and has to be refused."""
    if roles.columns and all(name in results for name in roles.columns):
        return {name: results[name] for name in roles.columns}
    return results


def _from_mapping(scores: Mapping[Hashable, Any], roles: Roles, groups: Any) -> Source:
    """Line the values up by their labels or, if they have none, by position."""
    has_labels = roles.unit or roles.repeats or isinstance(groups, str)
    if not (has_labels or any(map(kind, scores))):
        scores = _chosen(scores, roles)
    check_names(list(scores))
    columns = [_series(name, values) for name, values in scores.items()]
    rows = columns[0].index if columns else pd.RangeIndex(0)
    has_score = None
    if not all(rows.equals(column.index) for column in columns):
        if roles.paired:
            _check_pairing(scores, columns, groups)
        columns = [
            c if c.index.is_unique else c.reset_index(drop=True) for c in columns
        ]
        rows = rows.append([column.index for column in columns]).unique()
        has_score = np.array([rows.isin(column.index) for column in columns])
        columns = [column.reindex(rows) for column in columns]

    frame = pd.DataFrame(dict(enumerate(c.array for c in columns)), rows, copy=False)
    titles = {column.name for column in columns}  # such as "mae", if they all have it
    title = titles.pop() if len(titles) == 1 else None
    frame.columns = pd.Index(list(scores), object, name=title, tupleize_cols=False)
    if has_score is None or roles.paired:
        return _from_frame(frame, roles, groups)
    models = roles.columns or list(scores)
    source = _from_frame(frame, replace(roles, columns=models), groups)
    return replace(source, has_score=has_score, are_models_listed=bool(roles.columns))


def _series(name: Hashable, values: Any) -> pd.Series:
    if isinstance(values, pd.DataFrame):
        raise TypeError(
            f"The scores of {name!r} are a whole table. Give each model one column of"
            f" it, or join the tables. {RESHAPE}"
        )
    if hasattr(values, "tolist") and not isinstance(values, pd.Series | np.ndarray):
        values = values.tolist()  # a tensor
    if not isinstance(values, Mapping | pd.Series):
        shape = np.shape(
            values if hasattr(values, "ndim") else np.array(values, object)
        )
        if len(shape) != 1:
            found = f"an array of shape {shape}" if shape else "a single number"
            raise TypeError(
                f"The scores of {name!r} must be a flat list with one number per fold,"
                f" run or data set, not {found}."
            )
    is_polars = hasattr(values, "null_count")
    column = pd.Series(values.to_list() if is_polars else values, copy=False)
    return column.set_axis(column.index.to_flat_index())


def _check_pairing(
    scores: Mapping[Hashable, Any], columns: list[pd.Series], groups: Any
) -> None:
    """Refuse values that are out of line, unless their labels can pair them."""
    if bare := [n for n, v in scores.items() if not isinstance(v, pd.Series | Mapping)]:
        lengths = dict(zip(scores, map(len, columns), strict=True))
        raise ValueError(
            f"The scores of {listed(bare)} have no row labels, so they pair by position"
            f" with plain lists of equal length. The lengths are {lengths}. Give every"
            ' model a labelled Series, or pass design="independent" if unpaired.'
        )
    for name, column in zip(scores, columns, strict=True):
        if column.index.has_duplicates:
            raise duplicate_scores(name, column.index[column.index.duplicated()])
    if groups is not None and not isinstance(groups, pd.Series | dict):
        raise ValueError(
            "The models' cases come in different orders, so groups must be a Series"
            " with the same row labels."
        )

"""Fill in which columns hold the models, the scores and the labels of the rows."""

from collections.abc import Hashable
from dataclasses import replace

from .._arguments import listed
from .._table.grid import require_models
from .._table.headers import is_generic, kind, plain
from .._table.labels import Labels
from .._table.roles import RESHAPE, Roles, Source, find_column
from . import refusals
from .columns import NumericColumns, labels_and_scores
from .summary_columns import about_long_table, summary_columns
from .tokens import is_metric
from .units import unit_columns


def with_roles(source: Source) -> Source:
    """Fill in the roles that were left unsaid, where only one reading is possible."""
    roles = source.roles
    labels, numeric = labels_and_scores(source)
    if roles.model is None and roles.columns is None:
        roles = replace(roles, model=_model_column(labels, numeric, roles))
    if roles.model is not None:
        others = [name for name in labels.columns if name != roles.model]
        labels = replace(labels, columns=others, model=roles.model)
        if labels.count([roles.model]) < 2:
            require_models(source.frame[roles.model][:1].tolist(), roles.per_case)
        if roles.score is None:
            roles = replace(roles, score=_score_column(labels, numeric, roles))
    elif roles.score is not None:  # the cases of one model
        roles = replace(roles, columns=[roles.score], score=None)
    refusals.check_rows(labels, roles)
    if not roles.unit and (roles.repeats or (roles.paired and roles.model is not None)):
        roles = replace(roles, unit=unit_columns(labels, roles))

    source = replace(source, roles=roles, labels=labels)
    if roles.model is not None:
        return replace(source, notes=about_long_table(source.frame, roles))
    return source if roles.columns else _with_models(source, labels, numeric)


def _with_models(source: Source, labels: Labels, numeric: NumericColumns) -> Source:
    """Take a wide table's columns of scores for models, unless they sum up others."""
    roles = source.roles
    summaries = summary_columns(numeric, labels, roles.reference)
    models = [name for name in numeric if name not in summaries]
    require_models(models, roles.per_case)
    refusals.check_columns(labels, models, roles)
    notes = [
        f"Column {name!r} equals {formula} in each row, and was left out. If it is a"
        " model, list the models with columns=."
        for name, formula in summaries.items()
    ]
    roles = replace(roles, columns=models)
    return replace(source, roles=roles, are_models_guessed=True, notes=notes)


def _model_column(labels: Labels, numeric: NumericColumns, roles: Roles) -> Hashable:
    """Find the column of model names, which only a long table has."""
    frame, with_a_role = labels.frame, [roles.groups, *roles.unit, *roles.repeats]
    free = [c for c in labels.columns if c not in with_a_role]
    # A lone "Models:" in the corner names the cells to its right, not those below.
    free = [c for c in free if not (str(c).endswith(":") and labels.is_serial(c))]
    candidates = [c for c in free if kind(c) == "model" and frame[c].notna().any()]
    text_columns = [c for c in free if not kind(c) and not labels.is_numeric(c)]
    recurring = [c for c in text_columns if not labels.is_serial(c)]
    if not candidates and recurring and _is_long(labels, numeric, roles):
        candidates = recurring
    candidates = [c for c in candidates if labels.count([c]) > 1] or candidates[:1]
    is_one_model = roles.per_case and not numeric
    is_needed = roles.score is not None and not is_one_model
    if len(candidates) > 1 or (is_needed and not candidates):
        raise ValueError(
            "It is unclear which column names the models. Choose one of"
            f" {listed(candidates or frame, 12)} with model=. If each model has a"
            f" column, list them with columns=. {RESHAPE}"
        )
    return candidates[0] if candidates else None


def _is_long(labels: Labels, numeric: NumericColumns, roles: Roles) -> bool:
    """Tell whether a table is long, though no header says "model"."""
    filled = [name for name, column in numeric.items() if column.notna().any()]
    if roles.score is not None or len(filled) == 1:
        return True
    # With a row for each fold or data set, a column called "MSE" is a model.
    is_wide = any(labels.is_serial(c) for c in labels.columns if kind(c) != "label")
    return roles.metric is None and any(map(is_metric, numeric)) and not is_wide


def _score_column(labels: Labels, numeric: NumericColumns, roles: Roles) -> Hashable:
    """Find a long table's column of scores."""
    frame = labels.frame
    candidates = [c for c in numeric if numeric[c].notna().any()] or list(numeric)
    generic = [c for c in candidates if is_generic(c)]
    rows_name_the_metric = any(
        plain(frame[c].iloc[0]) == plain(roles.metric)
        for c in frame
        if kind(c) == "metric"
    )
    # A lone column called "score" may be given the metric's name.
    may_be_the_metric = roles.metric is None or generic or rows_name_the_metric
    if len(candidates) == 1 and may_be_the_metric:
        return candidates[0]
    if len(generic) == 1 and rows_name_the_metric:
        return generic[0]
    if labels.is_serial(roles.model):
        raise refusals.models_in_rows(candidates)
    if roles.metric is not None:
        return find_column(frame, roles.metric, "metric")
    raise ValueError(
        "Name the column of scores with metric=; the candidates are"
        f" {listed(candidates or frame, 12)}."
        + " Predictions are not scores: for those use compare_predictions."
        * roles.per_case
    )

"""Refuse the tables whose plain reading would give a verdict on something else.

These are tables on their side, mixed metrics, and predictions given as scores.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable

import pandas as pd

from .._arguments import listed
from .._table.headers import kind, plain
from .._table.labels import Labels, hashable
from .._table.roles import RESHAPE, Roles
from .tokens import is_metric, metric_in, shared_words, split_in, tokens

_SETTLE = f"If the columns are models, list them with columns=. {RESHAPE}"
_TRUTH = re.compile(
    r"y|(y|ground) ?(true|test|truth)|(true|gold|actual)( \w+)?"
    r"|truth|observed|(label|target|class|outcome)s?"
)
_SPREAD = re.compile(r"\b(std ?(dev|err)?|st ?dev|sd|sem|standard (deviation|error))\b")
_NUMBERED = re.compile(r"(\D*?) ?\d+")
_FAMILIAR_MODEL = re.compile(
    r"\b(svm|svc|tree|forest|rf|k ?nn|mlp|cnn|lstm|xgb(oost)?|lightgbm|logreg|logistic"
    r"|ridge|lasso|bayes|bert|resnet\d*|baseline|ours|proposed)\b"
)
_TRAINING, _HELD_OUT = {"train", "training"}, {"test", "val", "valid", "validation"}
_UNIT_KINDS = ("fold", "run", "dataset")
_MOST_LABELS = 100  # a column with more labels than this names no metrics or models


def check_rows(labels: Labels, roles: Roles) -> None:
    """Refuse rows that mix training with test scores, or one metric with another."""
    for name in labels.varying:
        if labels.count([name]) > _MOST_LABELS or name in roles.unit:
            continue
        distinct = hashable(labels.frame[name].dropna()).drop_duplicates()
        texts = distinct.astype(str).unique().tolist()
        words = set(map(plain, texts))
        if words & _TRAINING and (words & _HELD_OUT or kind(name) == "fold"):
            raise ValueError(
                f"Column {name!r} marks training scores among the others. Select the"
                f" test scores first. {RESHAPE}"
            )
        # Each task may have a metric of its own; two for one task cannot be pooled.
        names_metrics = kind(name) == "metric" or _are_metrics(texts)
        other_labels = [c for c in labels.recurring if c != name]
        if names_metrics and not labels.tell_apart(other_labels):
            raise _metrics_in_rows(texts)


def _are_metrics(texts: list[str]) -> bool:
    metrics = [text for text in texts if is_metric(text)]
    distinct = {re.sub(r"\d", "", text) for text in metrics}  # acc_1, acc_2 are runs
    return len(distinct) > 1 and 2 * len(metrics) >= len(texts)


def _metrics_in_rows(texts: list[str]) -> ValueError:
    return ValueError(
        f"The rows hold different metrics: {listed(texts)}. A test needs one metric,"
        " measured on several folds, runs or data sets. Choose it with metric=, or"
        f" select its rows. {RESHAPE}"
    )


def models_in_rows(columns: list[Hashable]) -> ValueError:
    """Refuse a table that has a row for each model."""
    return ValueError(
        f"Each row seems to be one model, with {listed(columns, 3)} as its folds, runs,"
        f" data sets or metrics. Transpose the table. {_SETTLE}"
    )


def check_columns(labels: Labels, models: list[Hashable], roles: Roles) -> None:
    """Refuse a wide table whose columns of numbers are not models."""
    frame = labels.frame
    corner = next(iter(labels.varying), None)
    corner_column = frame.index if corner is None else frame[corner]
    row_names = [x for x in corner_column[: _MOST_LABELS + 1] if isinstance(x, str)]
    if roles.per_case and (truth := truth_columns(frame)):
        raise ValueError(
            f"Column {truth[0]!r} looks like the true answers, so the others may be"
            " predictions, not scores. For those use compare_predictions. If they are"
            " scores, list the models with columns=."
        )
    are_units_across = kind(frame.columns.name) in _UNIT_KINDS
    if are_units_across or _is_on_its_side(corner, row_names, models):
        raise models_in_rows(models)
    if corner is None and _are_metrics(row_names):
        raise _metrics_in_rows(row_names)
    _check_one_measure(models, roles.metric)
    _check_no_spreads(frame, models)


def truth_columns(frame: pd.DataFrame) -> list[Hashable]:
    """Return the columns of numbers that are named like the true answers."""
    headers = [name for name, dtype in frame.dtypes.items() if dtype.kind in "iufb"]
    truth = [name for name in headers if _TRUTH.fullmatch(plain(name))]
    return [] if truth == ["y"] and "x" in headers else truth  # those are two models


def _is_on_its_side(
    corner: Hashable, row_names: list[str], columns: list[Hashable]
) -> bool:
    """Go by a corner such as "Method / Dataset", or columns such as seed1, seed2."""
    halves = re.split(r"\s*(?:[/\\|×]+|\bvs\b\.?|\bby\b)\s*", str(corner))
    down, across = map(kind, halves) if len(halves) == 2 else (kind(corner), None)
    if down == "model" and across != "model" and not str(corner).endswith(":"):
        return True
    numbered = [_NUMBERED.fullmatch(plain(name)) for name in columns]
    stems = {match[1] if match else None for match in numbered}
    if len(stems) > 1 or None in stems:
        return False
    stem_kind = kind(stems.pop())
    if stem_kind == "fold":
        return True
    if stem_kind == "model" or down in _UNIT_KINDS or not row_names:
        return False
    if 2 * _n_familiar(row_names) >= len(row_names) and not _n_familiar(columns):
        return True
    return stem_kind in _UNIT_KINDS and len(row_names) <= 2 * len(columns)


def _n_familiar(names: Iterable[Hashable]) -> int:
    return sum(bool(_FAMILIAR_MODEL.search(plain(name))) for name in names)


def _check_one_measure(columns: list[Hashable], metric: Hashable) -> None:
    """Refuse headers that name several metrics, or training beside test scores."""
    by_measure: dict[tuple[str, str], list[Hashable]] = defaultdict(list)
    for name in columns:
        if any(measure := (metric_in(name), split_in(name))):
            by_measure[measure].append(name)
    are_named_after_losses = metric and all(
        in_header not in ("", metric_in(metric)) and not split
        for in_header, split in by_measure
    )
    if are_named_after_losses or not by_measure:
        return
    # As in A_acc, B_acc, A_loss, B_loss, the measures have models in common.
    models = [{_model_in(c, alike) for c in alike} for alike in by_measure.values()]
    are_crossed = max(map(len, models)) > 1 and set.intersection(*models)
    metrics = [name for name in columns if is_metric(name)]
    are_all_metrics = metric is None and metrics == columns
    are_logged = any(split_in(m) or str(m).startswith("metrics.") for m in metrics)
    are_mixed = len(by_measure) > 1 and (are_crossed or are_all_metrics)
    if are_mixed or (are_logged and len(columns) > 1):
        raise ValueError(
            f"The columns {listed(columns)} seem to hold different metrics, which"
            " cannot be ranked against each other. List the models of one metric with"
            " columns=, or name a long table's columns with model= and metric=."
            f" {RESHAPE}"
        )


def _check_no_spreads(frame: pd.DataFrame, models: list[Hashable]) -> None:
    """Refuse "A std" beside "A" or "A mean", if its numbers are far smaller too."""
    for spread in (name for name in models if _SPREAD.search(plain(name))):
        stem = _SPREAD.sub("", plain(spread)).split()
        for model in (
            c for c in models if plain(c).replace("mean", "").split() == stem
        ):
            both = frame[[spread, model]].apply(pd.to_numeric, errors="coerce")
            if both[spread].abs().median() < both[model].abs().median() / 2:
                raise ValueError(
                    f"Column {spread!r} seems to hold the spread of {model!r}, which is"
                    f" no score. List the models with columns=. {RESHAPE}"
                )


def _model_in(header: Hashable, of_its_measure: list[Hashable]) -> str:
    """Return what tells a header from the others of its measure."""
    words = [word.casefold() for word in tokens(header)]
    if len(of_its_measure) == 1:
        measure_words = [word for word in words if metric_in(word) or split_in(word)]
    else:
        measure_words = plain(shared_words(of_its_measure)).split()
    return " ".join(word for word in words if word not in measure_words)

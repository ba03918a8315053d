"""The metrics of one model on a test set, with intervals."""

import warnings
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import count, listed
from .._metrics.names import find
from .._metrics.record import Computed, Needs, Predicted
from .._stats.common import Array
from .._stats.curves import placements
from .._stats.resampling import Resampling
from .._table import cases, predictions
from . import cautions, measuring
from .confusion_counts import BINARY
from .designs import about_cases
from .prediction_tests import Scored

MULTICLASS = ("accuracy", "balanced_accuracy", "macro_f1", "mcc")
ALPHA = 0.05


def metric_table(
    y_true: Any,
    y_pred: Any,
    *,
    positive: Hashable | None = None,
    y_score: Any = None,
    metrics: Sequence[str | Callable[..., float]] | None = None,
    groups: Any = None,
    n_resamples: int = 2000,
    random_state: int | None = 0,
) -> pd.DataFrame:
    """Give one model's metrics on a test set, each with a 95% interval.

    The intervals show how far another sample of test cases, or of groups, could move
    each value. docs/methods.md says how each is made.

    Parameters
    ----------
    y_true, y_pred : array-like
        True and predicted labels, or for regression numbers.
    positive : label, optional
        The class that you want to detect. Required for two classes.
    y_score : array-like, optional
        Scores that rise for the positive class, or all of ``predict_proba``. They add
        ROC AUC and, for two classes, average precision.
    metrics : list, optional
        The rows to give: any that :func:`compare_predictions` takes, as in
        ``["sensitivity", "ppv", "npv", "auc"]``. Metrics of scores and probabilities
        use ``y_score`` if there is one, as do functions named after them. All others
        use ``y_pred``, so pass the scores there for a function that needs them.
    groups : array-like, optional
        Each case's patient, task or block of time, unless the cases are independent.
    n_resamples : int, default 2000
        Draws for the intervals that have no formula.
    random_state : int or None, default 0
        Seeds those draws.

    Returns
    -------
    pandas.DataFrame
        A row per metric, with ``value``, ``ci_low`` and ``ci_high``. By default two
        classes get the metrics of :class:`ConfusionCounts`; more get ``accuracy``,
        ``balanced_accuracy``, ``macro_f1`` and ``mcc``. An undefined metric is NaN, and
        the table's ``attrs["undefined"]`` says why. :func:`results_table` sets such
        tables side by side for a paper.

    Warns
    -----
    UserWarning
        If the input looks miscoded, or an interval may be too narrow.

    Examples
    --------
    >>> import reallybetter as rb
    >>> truth = ["ill"] * 5 + ["well"] * 15
    >>> table = rb.metric_table(truth, ["ill"] * 6 + ["well"] * 14, positive="ill")
    >>> table.loc[["recall", "accuracy"]].round(2)
              value  ci_low  ci_high
    metric
    recall     1.00    0.48      1.0
    accuracy   0.95    0.75      1.0
    """
    rng = np.random.default_rng(random_state)
    resampling = Resampling(count("n_resamples", n_resamples, 100), rng)
    given = {"y_true": y_true, "y_pred": y_pred, "y_score": y_score}
    given = {name: values for name, values in given.items() if values is not None}
    columns = cases.aligned(given)
    codes = cases.groups_of(given, groups)
    if metrics is None:
        metrics = _usual_metrics(columns, positive)
    elif isinstance(metrics, str) or callable(metrics):
        metrics = [metrics]

    rows, undefined, notes = {}, {}, list(cautions.about_groups(codes))
    for metric in metrics:
        record = measuring.metric_record(metric, y_pred if y_score is None else y_score)
        name = record.title if callable(metric) else metric
        if name in rows:
            raise ValueError(
                f"Two metrics are called {name!r}. Give each its own name."
            )
        argument = _argument_for(record, given)
        inputs = {"y_true": y_true, argument: given[argument]}
        (model,) = predictions.predicted(inputs, record.needs, positive, name)
        if (
            argument == "y_pred"
            and "y_score" in given
            and _needs(record) is Needs.ANYTHING
        ):
            notes.append(
                f"The function {name!r} was given y_pred, not y_score. If it needs the"
                " scores, pass them in y_pred's place, in a call of its own:"
                " metric_table(y_true, y_score, metrics=[...]). If it needs the labels,"
                " leave y_score out of that call. pd.concat joins the tables."
            )
        notes += predictions.doubts(argument, model, record.needs)
        if record.needs is Needs.PROBABILITIES:
            notes += predictions.odd_scores(argument, model, record.needs)
        value = record.value(model)
        if np.isnan(value):
            rows[name] = [np.nan] * 3
            undefined[name] = record.why_undefined(len(np.unique(model.truth)) == 1)
            continue
        scored = Scored(record, [model], np.array([value]), codes, resampling)
        own = measuring.own_intervals(scored, ALPHA)
        samples = {}
        if measuring.needs_samples(scored):
            (samples[argument],) = measuring.chosen_test(scored).prepare(scored)
        (rows[name],), on_interval = measuring.widened(scored, own, samples, ALPHA)
        notes += on_interval
        if record.title.endswith("ROC AUC") and rows[name][-1] < 0.5:
            notes.append(_about_reversal(model, columns["y_true"], argument))

    for note in dict.fromkeys(notes):
        warnings.warn(note, stacklevel=2)
    index = pd.Index(list(rows), name="metric")
    table = pd.DataFrame(list(rows.values()), index, ["value", "ci_low", "ci_high"])
    table.attrs["undefined"] = undefined
    table.attrs["n"], _ = about_cases(len(columns["y_true"]), codes, [], 1)
    table.attrs["positive"] = None if positive is None else str(positive)
    return table


def _usual_metrics(columns: cases.CaseColumns, positive: Hashable) -> list[str]:
    """Choose the rows by the number of classes, and by whether there are scores."""
    labels = {name: column for name, column in columns.items() if name != "y_score"}
    _, k = predictions.coded(labels, positive, needed=True)
    names = list(BINARY if k == 2 else MULTICLASS) if "y_pred" in columns else []
    if "y_score" in columns:
        names += ["roc_auc", "average_precision"] if k == 2 else ["roc_auc"]
    return names


def _needs(metric: Computed) -> Needs:
    """Say what a metric takes. A function's name may tell."""
    known = find(metric.title) if metric.needs is Needs.ANYTHING else None
    return known.needs if isinstance(known, Computed) else metric.needs


def _argument_for(metric: Computed, given: dict[str, Any]) -> str:
    """Say which argument a metric reads."""
    needs = _needs(metric)
    if needs in (Needs.SCORES, Needs.PROBABILITIES) and "y_score" in given:
        return "y_score"
    if "y_pred" in given:
        return "y_pred"
    if needs is Needs.ANYTHING and "y_score" in given:
        return "y_score"
    raise ValueError(f"{metric.title} needs y_pred. Pass the model's predictions.")


def _about_reversal(model: Predicted, y_true: Array, argument: str) -> str:
    """Name the classes whose own scores put them below the other cases."""
    truth, scores, _ = model
    each = [(truth, scores)]
    if scores.ndim == 2:
        each = [(truth == c, scores[:, c]) for c in np.unique(truth)]
    classes = [
        y_true[own][0] for own, x in each if placements(own, x).positives.mean() < 0.5
    ]
    return (
        f"Cases of class {listed(classes)} get the lower scores. Check which class the"
        f" scores in {argument} are for."
    )

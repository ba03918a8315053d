"""Put labels, scores, probabilities and numbers in the form that a metric needs."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from .._arguments import listed
from .._metrics.record import Needs, Predicted
from .._stats import curves
from .._stats.common import Array
from .cases import CaseColumns, aligned


def predicted(
    inputs: Mapping[str, Any], needs: Needs, positive: Hashable, metric: str
) -> list[Predicted]:
    """Put each model's predictions beside ``inputs["y_true"]``, which comes first."""
    columns = aligned(inputs)
    truth, names = columns["y_true"], list(columns)[1:]
    if needs is Needs.ANYTHING:
        return [Predicted(truth, columns[name]) for name in names]
    if needs is Needs.NUMBERS:
        truth = _numbers("y_true", truth, metric)
        return [Predicted(truth, _numbers(n, columns[n], metric)) for n in names]
    if needs is Needs.SCORES:
        return [_scored(truth, n, columns[n], inputs[n], positive) for n in names]
    if needs is Needs.PROBABILITIES:
        return [_probable(truth, n, columns[n], inputs[n], positive) for n in names]
    is_binary = needs is Needs.BINARY_LABELS
    (truth, *guesses), k = coded(columns, positive, needed=is_binary)
    if is_binary and k > 2:
        raise ValueError(
            f"{metric} needs two classes, and there are {k}. Use "
            '"macro_f1" or "balanced_accuracy", or one class against the rest.'
        )
    return [Predicted(truth, guess, k) for guess in guesses]


def coded(
    columns: CaseColumns, positive: Hashable, needed: bool
) -> tuple[list[Array], int]:
    """Return the labels as codes from 0, and how many classes there are.

    The positive class gets 0. If ``needed``, binary labels must say which it is.
    """
    factors = {name: _factors(name, column) for name, column in columns.items()}
    for name in list(columns)[1:]:
        if _is_recoded(*factors[name], *factors["y_true"]):
            raise ValueError(
                f"{name} has the labels {listed(factors[name][1])} and y_true has"
                f" {listed(factors['y_true'][1])}. Code both the same way, and mend any"
                ' stray label. If they are amounts, not classes, ask for "rmse", "mae"'
                ' or "r2".'
            )
    classes = sorted({x for _, labels in factors.values() for x in labels}, key=str)
    if positive is not None:
        if positive not in classes:
            raise ValueError(
                f"positive={positive!r} never occurs. Choose from {listed(classes)}."
            )
        if len(classes) > 2:
            raise ValueError(
                f"positive= is for two classes, but the labels are {listed(classes)}."
                " Mend any stray label, leave positive out, or for one class against"
                f" the rest pass labels == {positive!r} with positive=True."
            )
        classes.sort(key=lambda label: label != positive)
    elif needed and len(classes) <= 2:
        raise ValueError(
            f"Say which of {listed(classes)} is the positive class, the one that you"
            " want to detect, with positive=. The result depends on it."
        )
    code = {label: i for i, label in enumerate(classes)}
    codes = [
        np.array([code[x] for x in labels])[own] for own, labels in factors.values()
    ]
    return codes, max(len(classes), 2)


def _factors(name: str, column: Array) -> tuple[Array, list[Any]]:
    if column.dtype.names:
        raise ValueError(
            f"{name} has the fields {listed(column.dtype.names)}, where one label per"
            " case is expected. Pass one field, or a function as the metric."
        )
    if column.ndim > 1:
        raise ValueError(
            f"{name} must have one label per case, but its shape is {column.shape}. Use"
            " predict, not predict_proba; or a metric of probabilities, such as"
            ' "log_loss"; or for several labels per case, a function as the metric.'
        )
    codes, distinct = pd.factorize(column, size_hint=100)
    labels = distinct.tolist()
    if odd := [x for x in labels if isinstance(x, float) and not x.is_integer()]:
        raise ValueError(
            f"{name} holds scores ({listed(odd, 2)}) where class labels are expected."
            " Use predict, or apply a threshold. Scores are for ROC AUC and average"
            ' precision; for regression, ask for "rmse", "mae" or "r2".'
        )
    return codes, labels


def _is_recoded(
    guess: Array, labels: list[Any], truth: Array, classes: list[Any]
) -> bool:
    """Tell whether stray predicted labels are the true classes in another code."""
    strays = set(labels) - set(classes)
    if not strays or len({*classes, *labels}) <= 2:
        return False
    spellings = {str(label).strip().casefold() for label in classes}
    if (
        len(classes) == 2
        or len(strays) == len(labels)
        or any(str(label).strip().casefold() in spellings for label in strays)
    ):
        return True
    place = pd.Index(classes, dtype=object).get_indexer(labels)
    return bool(_best_matching(truth, guess) > 2 * np.mean(place[guess] == truth))


def _best_matching(truth: Array, guess: Array) -> float:
    """Return the accuracy if each predicted code stood for the class that suits it."""
    matrix = np.zeros((truth.max() + 1, guess.max() + 1))
    np.add.at(matrix, (truth, guess), 1)
    return matrix[linear_sum_assignment(matrix, maximize=True)].sum() / len(truth)


def _numbers(name: str, column: Array, metric: str) -> Array:
    if column.ndim > 1 or column.dtype.kind not in "iufb" or np.isinf(column).any():
        raise ValueError(
            f"{name} must hold one finite number per case for {metric}. For several"
            " targets, compare one at a time, or pass a function as the metric."
        )
    return column.astype(float)


def _scored(
    y_true: Array, name: str, column: Array, given: Any, positive: Hashable
) -> Predicted:
    """Return which cases are positive, and scores that rise for those."""
    (truth,), k = coded({"y_true": y_true}, positive, needed=True)
    if k > 2 or not np.ptp(truth):
        found = "only one class" if k == 2 else f"{k} classes"
        raise ValueError(
            f"One score per case needs exactly two classes, and y_true has {found}. Use"
            " a stratified test set of one class against the rest, or for ROC AUC pass"
            " all the columns of predict_proba."
        )
    if column.ndim == 2:
        classes, matrix, _ = _probable(y_true, name, column, given, positive)
        column = matrix[:, classes[truth == 0][0]]
    if column.dtype.kind not in "iufb" or not np.isfinite(column).all():
        raise ValueError(
            f"{name} must hold finite scores that rise for the positive class. Take"
            " them from predict_proba or decision_function, not from predict."
        )
    return Predicted(truth == 0, column.astype(float), 2)


def _probable(
    y_true: Array, name: str, column: Array, given: Any, positive: Hashable
) -> Predicted:
    """Return each case's class as a column of its row of probabilities."""
    is_numeric = column.dtype.kind in "iufb"
    if not is_numeric or not -1e-9 <= column.min() <= column.max() <= 1 + 1e-6:
        raise ValueError(
            f"{name} must hold probabilities, from 0 to 1. Take them from"
            " predict_proba, not from decision_function; for logits, apply softmax."
        )
    if column.dtype.kind != "f":  # log loss needs to know a float's precision
        column = column.astype(float)
    column = column.clip(0, 1)
    (truth,), k = coded({"y_true": y_true}, positive, needed=column.ndim == 1)
    if column.ndim == 1:
        if k > 2:
            raise ValueError(
                f"y_true has {k} classes, and {name} one probability per case. Pass all"
                " the columns of predict_proba."
            )
        return Predicted(truth, np.column_stack([column, 1 - column]), 2)
    sums = column.sum(axis=1)
    if (off := np.flatnonzero(np.abs(sums - 1) > 0.015)).size:  # rounding is allowed
        raise ValueError(
            f"The probabilities in {name} do not sum to one: row {off[0]} gives"
            f" {sums[off[0]]:.3g}. Pass every column of predict_proba, and no other."
        )
    return Predicted(_class_columns(y_true, name, given), column, column.shape[1])


def _class_columns(y_true: Array, name: str, given: Any) -> Array:
    """Match columns to classes by their labels, or else as scikit-learn orders them."""
    truth, classes = pd.factorize(y_true, sort=True)
    n_columns = np.shape(given)[1]
    headers = list(getattr(given, "columns", range(n_columns)))
    texts = [str(header) for header in headers]
    is_numbered = headers == list(range(n_columns))
    is_labelled = hasattr(given, "iloc") or not is_numbered
    if is_labelled and all(x in headers or str(x) in texts for x in classes):
        places = [
            headers.index(x) if x in headers else texts.index(str(x)) for x in classes
        ]
        return np.array(places)[truth]
    if not is_numbered or n_columns != len(classes):
        raise ValueError(
            f"The columns of {name} ({listed(headers)}) cannot be matched to the"
            f" classes of y_true ({listed(classes)}). Label them, as in"
            " pd.DataFrame(probabilities, columns=model.classes_)."
        )
    return truth


def doubts(name: str, model: Predicted, needs: Needs) -> Iterator[str]:
    """Caution about predictions that may not be what they were taken for."""
    truth, prediction, _ = model
    if needs not in (Needs.SCORES, Needs.PROBABILITIES) and _is_copy(truth, prediction):
        yield (
            f"{name} equals y_true in every case. Check that it is not the truth"
            " itself, and that the model never saw these cases or their answers."
        )
    elif needs in (Needs.LABELS, Needs.BINARY_LABELS):
        occurs = np.bincount(truth, minlength=model.n_classes) > 0
        share = 0 if occurs.all() else np.mean(~occurs[prediction])
        if share > 0.1 and occurs.sum() > 1:
            yield (
                f"{share:.0%} of the labels in {name} never occur in y_true, and count"
                " as wrong. Check that both are coded the same way."
            )
    elif needs is Needs.ANYTHING and _may_be_recoded(truth, prediction):
        yield (
            f"{name} has the labels {listed(pd.unique(prediction).tolist())} and y_true"
            f" has {listed(pd.unique(truth).tolist())}. If the metric compares labels,"
            " code both the same way."
        )
    elif needs is Needs.PROBABILITIES and _are_columns_mixed_up(truth, prediction):
        yield (
            f"The probabilities in {name} fit far better in another order. Check which"
            " class each is for: bare columns are taken in sorted order."
        )


def _is_copy(truth: Array, prediction: Array) -> bool:
    """Tell whether predictions repeat a truth that varies, if only to 32 bits."""
    if truth.shape != prediction.shape or truth.dtype.names != prediction.dtype.names:
        return False
    if truth.dtype.kind == prediction.dtype.kind == "f":
        return bool(np.abs(truth - prediction).max() < 1e-6 * np.ptp(truth))
    return np.array_equal(truth, prediction) and bool(np.any(truth != truth[0]))


def _may_be_recoded(truth: Array, prediction: Array) -> bool:
    """Tell whether what the user's function gets looks like classes in two codes."""
    try:
        guess, labels = _factors("", prediction)
        codes, classes = _factors("", truth)
    except (TypeError, ValueError):  # scores, amounts or sets of labels
        return False
    # Counts and ratings have many values, or more than the truth has.
    are_classes = len(labels) <= len(classes) <= len(truth) / 5
    return are_classes and _is_recoded(guess, labels, codes, classes)


def odd_scores(name: str, model: Predicted, needs: Needs) -> Iterator[str]:
    """Caution about scores or probabilities that look like labels, or reversed."""
    if needs in (Needs.SCORES, Needs.PROBABILITIES):
        scores = model.prediction.reshape(len(model.truth), -1)
        if len(np.unique(scores)) == 2 and np.ptp(scores, axis=0).any():
            yield (
                f"Only two values occur in {name}. If these are labels, pass scores"
                " instead."
            )
    if needs is Needs.SCORES:
        placed = curves.placements(model.truth, model.prediction)
        if placed.positives.mean() + 3 * placed.standard_error() < 0.5:
            yield (
                f"Positive cases get the lower scores in {name}. Check which class they"
                " are for."
            )


def _are_columns_mixed_up(truth: Array, probabilities: Array) -> bool:
    # Against its own mean, even a rare class's column is highest for its own cases.
    guess = (probabilities - probabilities.mean(axis=0)).argmax(axis=1)
    gain = _best_matching(truth, guess) - np.mean(guess == truth)
    return bool(np.ptp(guess) and gain > max(0.2, 3 / np.sqrt(len(truth))))

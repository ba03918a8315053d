"""The four counts of a binary confusion matrix."""

from collections.abc import Hashable
from dataclasses import astuple, dataclass, fields
from typing import Any, Self

import numpy as np

from .._arguments import count
from .._metrics.computed import COMPUTED
from .._metrics.record import Predicted
from .._table import cases, predictions

BINARY = (
    "prevalence",
    "recall",
    "specificity",
    "precision",
    "accuracy",
    "balanced_accuracy",
    "f1",
    "mcc",
)
# One case of each outcome, TP, FN, FP and TN, for the counts to weigh.
_OUTCOMES = Predicted(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]), n_classes=2)


def _metric(name: str, doc: str) -> property:
    def get(self: "ConfusionCounts") -> float:
        weights = np.array([astuple(self)], dtype=float)
        return float(COMPUTED[name].scorer(_OUTCOMES)(weights)[0])

    return property(get, doc=doc)


@dataclass(frozen=True)
class ConfusionCounts:
    """The four counts of a binary confusion matrix, and the metrics that follow.

    An undefined metric is NaN, and ``undefined`` says why.

    Parameters
    ----------
    tp, fn, fp, tn : int
        True positives, false negatives, false positives and true negatives.

    Examples
    --------
    >>> import reallybetter as rb
    >>> always_positive = rb.ConfusionCounts(tp=95, fn=0, fp=5, tn=0)
    >>> always_positive.accuracy, always_positive.balanced_accuracy, always_positive.mcc
    (0.95, 0.5, nan)
    >>> always_positive.undefined
    {'mcc': 'every prediction is of one class'}
    """

    tp: int
    fn: int
    fp: int
    tn: int

    prevalence = _metric("prevalence", "The share of cases that are positive.")
    recall = _metric("recall", "The share of positives that are found (sensitivity).")
    specificity = _metric("specificity", "The share of negatives that are cleared.")
    precision = _metric("precision", "The share of predicted positives that are right.")
    accuracy = _metric("accuracy", "The share of all predictions that are right.")
    balanced_accuracy = _metric(
        "balanced_accuracy", "The mean of recall and specificity."
    )
    f1 = _metric("f1", "The harmonic mean of precision and recall.")
    mcc = _metric("mcc", "Matthews' correlation of prediction and truth, from −1 to 1.")

    def __post_init__(self) -> None:
        for field in fields(self):
            number = getattr(self, field.name)
            whole = isinstance(number, float) and number.is_integer()
            object.__setattr__(
                self, field.name, count(field.name, int(number) if whole else number, 0)
            )
        if not any(astuple(self)):
            raise ValueError("All four counts are zero. Count at least one case.")

    @classmethod
    def from_predictions(cls, y_true: Any, y_pred: Any, *, positive: Hashable) -> Self:
        """Count the four outcomes.

        Parameters
        ----------
        y_true, y_pred : array-like
            True and predicted labels of two classes.
        positive : label
            The class that you want to detect.

        Returns
        -------
        ConfusionCounts

        Examples
        --------
        >>> import reallybetter as rb
        >>> truth, guess = ["ill", "ill", "well"], ["ill", "well", "well"]
        >>> rb.ConfusionCounts.from_predictions(truth, guess, positive="ill")
        ConfusionCounts(tp=1, fn=1, fp=0, tn=1)
        """
        if positive is None:
            raise ValueError("Name the class that you want to detect with positive=.")
        columns = cases.aligned({"y_true": y_true, "y_pred": y_pred})
        (truth, guess), _ = predictions.coded(columns, positive, needed=True)
        return cls(*np.bincount(2 * truth + guess, minlength=4))

    @property
    def undefined(self) -> dict[str, str]:
        """The reason for each metric that is NaN."""
        one_class = self.prevalence in (0, 1)
        return {
            name: COMPUTED[name].why_undefined(one_class)
            for name in BINARY
            if np.isnan(getattr(self, name))
        }

"""The figure behind lesson 06's threshold slider."""

from collections.abc import Hashable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve, roc_curve

from .._metrics.record import Needs
from .._table.predictions import predicted
from .._testing.confusion_counts import ConfusionCounts


def plot_threshold(
    y_true: Any,
    y_score: Any,
    threshold: float,
    *,
    positive: Hashable,
    precision_recall: bool = True,
) -> Figure:
    """Draw one threshold as a confusion matrix and as a dot on two curves.

    Parameters
    ----------
    y_true : array-like
        True labels of two classes.
    y_score : array-like
        Scores that rise for the positive class.
    threshold : float
        A case is flagged if its score is at least this.
    positive : label
        The class that you want to detect.
    precision_recall : bool, default True
        Whether to draw the precision-recall curve.

    Returns
    -------
    matplotlib.figure.Figure
        The confusion matrix, the ROC curve and the precision-recall curve. If no
        case is flagged, precision is undefined and the last has no dot.

    Examples
    --------
    >>> import reallybetter as rb
    >>> from reallybetter.course import plot_threshold
    >>> figure = plot_threshold([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], 0.7, positive=1)
    >>> figure.axes[2].get_xlabel(), figure.axes[2].get_ylabel()
    ('Recall: 0.50', 'Precision: 1.00')
    """
    if np.isnan(threshold):
        raise ValueError("threshold is NaN. Give a number on the scale of the scores.")

    inputs = {"y_true": y_true, "y_score": y_score}
    ((truth, scores, _),) = predicted(inputs, Needs.SCORES, positive, "roc_auc")
    counts = ConfusionCounts.from_predictions(truth, scores >= threshold, positive=True)

    panels = 3 if precision_recall else 2
    figure, (matrix, roc, *_) = plt.subplots(1, panels, figsize=(3 * panels, 3.2))
    # Fixed margins, so that the panels stand still while the slider moves.
    figure.subplots_adjust(
        left=0.18 / panels, bottom=0.19, right=0.99, top=0.89, wspace=0.4
    )
    _draw_counts(matrix, counts)
    matrix.set_title(f"Threshold {threshold:g}")

    roc.plot(*roc_curve(truth, scores, drop_intermediate=False)[:2], color="C0")
    roc.plot([0, 1], [0, 1], "--", color="grey")
    roc.set_title("ROC curve")
    _mark(roc, {"False positive rate": 1 - counts.specificity, "Recall": counts.recall})
    if not precision_recall:
        return figure

    pr = figure.axes[2]
    precision, recall, _ = precision_recall_curve(truth, scores)
    pr.plot(recall, precision, color="C0", drawstyle="steps-post")
    pr.plot([0, 1], [counts.prevalence] * 2, "--", color="grey")
    pr.set_title("Precision-recall curve")
    _mark(pr, {"Recall": counts.recall, "Precision": counts.precision})
    return figure


def _draw_counts(ax: Axes, counts: ConfusionCounts) -> None:
    """Lay the counts out as scikit-learn does, shaded by their share of the row."""
    cells = np.array([[counts.tn, counts.fp], [counts.fn, counts.tp]])
    names = [["cleared", "false alarms"], ["missed", "found"]]
    shade = 0.1 + 0.6 * cells / cells.sum(axis=1, keepdims=True)
    colours = np.empty((2, 2, 4))
    for (row, column), n in np.ndenumerate(cells):
        hue = "C0" if row == column else "C3"
        colours[row, column] = to_rgba(hue, shade[row, column])
        label = f"{n}\n{names[row][column]}"
        ax.text(column, row, label, ha="center", va="center", fontsize="small")
    ax.imshow(colours, aspect="auto")
    ax.set_xticks([0, 1], ["negative", "positive"])
    ax.set_yticks([0, 1], ["negative", "positive"], rotation=90, va="center")
    ax.set(xlabel="Predicted", ylabel="Truth")


def _mark(ax: Axes, rates: dict[str, float]) -> None:
    """Put a dot at two rates, x first, and their values in the axis labels."""
    ax.plot(*rates.values(), "o", color="black", markersize=8, clip_on=False)
    xlabel, ylabel = (
        f"{name}: {'undefined' if np.isnan(rate) else format(rate, '.2f')}"
        for name, rate in rates.items()
    )
    ax.set(xlabel=xlabel, ylabel=ylabel, xlim=(-0.04, 1.04), ylim=(-0.04, 1.04))
    ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    ax.spines[["top", "right"]].set_visible(False)

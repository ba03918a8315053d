"""The user's own function as a metric."""

import re
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import sklearn.metrics

from .._stats.common import Array, Interval
from .names import find
from .record import Computed, Needs, Predicted


def from_function(function: Callable[..., float], prediction: Any) -> Computed:
    """Describe the user's own function of y_true and one model's predictions."""

    def score(model: Predicted, weights: Array) -> float:
        drawn = model.take(np.repeat(np.arange(len(weights)), weights))
        try:
            return float(function(drawn.truth, drawn.prediction))
        except TypeError as error:
            raise TypeError(
                "metric must take (y_true, prediction) and return one number, as "
                f"mean_absolute_error does; a scorer will not do. It raised: {error}"
            ) from error
        except (ValueError, ZeroDivisionError):
            if weights.all():
                raise
            return np.nan  # a resample may lack a class

    def scores(model: Predicted, weights: Array) -> Array:
        return np.array([score(model, row) for row in weights])

    return Computed(
        title=function_name(function),
        higher_is_better=True,  # until it has been measured
        bounds=(-np.inf, np.inf),
        limits=_proven_range(function, prediction),
        needs=Needs.ANYTHING,
        scorer=lambda model: partial(scores, model),
        interval=None,
        test="bootstrap",
    )


def _proven_range(function: Callable[..., float], prediction: Any) -> Interval:
    """Return the range of one of scikit-learn's metrics. No other name proves one."""
    name = function_name(function)
    known = find(name)
    if not known or getattr(sklearn.metrics, name, None) is not function:
        return -np.inf, np.inf
    if isinstance(known, Computed) and np.isfinite(known.limits).all():
        return known.suited_to(prediction).limits
    return known.bounds


def perfect_and_chance(metric: Computed, model: Predicted) -> tuple[float, float]:
    """Score the truth against itself, and against itself shuffled. NaN is a failure."""
    perfect = model.truth
    try:
        if model.prediction.ndim > perfect.ndim:  # class probabilities
            perfect = (perfect[:, None] == np.unique(perfect)).astype(float)
        elif perfect.dtype.kind == "O" and model.prediction.dtype.kind == "f":
            perfect = np.unique(perfect, return_inverse=True)[1]
        with warnings.catch_warnings(action="ignore"):
            if np.isnan(metric.value(model._replace(prediction=perfect))):
                # A log loss may take 0 × log 0, so fall just short of certainty.
                perfect = perfect + 1e-9 * (perfect.mean() - perfect)
            shuffled = np.random.default_rng(0).permutation(perfect)
            best, chance = (
                metric.value(model._replace(prediction=x)) for x in (perfect, shuffled)
            )
    except Exception:  # the user's function need not take the truth as a prediction
        return np.nan, np.nan
    return best, chance


def scorer_name(scorer: Any) -> str:
    """Name a scikit-learn scorer after its function, with "neg_" if it negates that."""
    if isinstance(scorer, str):
        return scorer
    text = repr(scorer)
    if made := re.match(
        r"make_scorer\((?:functools.partial\(<function |<)?(\w+)", text
    ):
        return f"neg_{made[1]}" if "greater_is_better=False" in text else made[1]
    name = function_name(scorer)
    return "a function" if name == "score" else name


def function_name(function: Callable[..., float]) -> str:
    """Return the name of a function or of a partial one; "score" if it has none."""
    name = getattr(getattr(function, "func", function), "__name__", "<lambda>")
    return "score" if name == "<lambda>" else name

"""Read what scikit-learn's searches and ``cross_validate`` return."""

import ast
import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.metrics import get_scorer_names
from sklearn.model_selection import TimeSeriesSplit, check_cv

from .._arguments import listed, model_names
from .._metrics.function import scorer_name
from .headers import kind
from .splits import Splits

_NUMPY = re.compile(r"\bnp\.(?:float|u?int|str_)\d*\(([^()]*)\)")  # np.float64(0.1)
_SPLIT_SCORE = re.compile(r"split(\d+)_test_(.+)")


@dataclass(kw_only=True)
class Fits:
    """Scores that scikit-learn made, and what it tells of them."""

    scores: pd.DataFrame  # a row for each split, and a column for each model
    metric: str
    scorer: str = ""
    sizes: dict[str, list[int]] = field(default_factory=dict)  # n_train and n_test
    splits: Splits | None = None  # if the splitter is known
    notes: list[str] = field(default_factory=list)


def is_search(results: Any) -> bool:
    """Tell whether a table with ``params`` is a search's ``cv_results_``."""
    return any(_SPLIT_SCORE.match(str(k)) for k in results)


def is_cross_validate(results: Mapping[Hashable, Any]) -> bool:
    """Tell whether a mapping holds a result of ``cross_validate`` for each model."""
    return bool(results) and all(
        isinstance(r, Mapping | pd.DataFrame) and "fit_time" in r
        for r in results.values()
    )


def _choose_metric(metric: Any, available: list[str]) -> str:
    """Pick a scikit-learn metric. A lone "score" may be given any display name."""
    renamed = available == ["score"] and kind(metric) != "timing"
    if renamed or (metric is None and len(available) == 1):
        return available[0]
    name = str(metric).removeprefix("test_")
    if name not in available:
        raise ValueError(
            f"Choose the metric with metric=, from {listed(available, 12)}."
        )
    return name


def from_cross_validate(results: Mapping[Hashable, Any], metric: Any) -> Fits:
    """Pair the models' scores by split, and check the splits if they are there."""
    first = next(iter(results.values()))
    common_keys = [k for k in first if all(k in result for result in results.values())]
    key = _choose_metric(metric, [k[5:] for k in common_keys if k.startswith("test_")])
    columns = [pd.Series(result[f"test_{key}"]) for result in results.values()]
    lengths = dict(zip(results, map(len, columns), strict=True))
    if len(set(lengths.values())) > 1:
        raise ValueError(
            f"Paired scores must be equally many, but the lengths are {lengths}. Score"
            " the models together with cross_validate_models."
        )
    scores = pd.concat(columns, axis=1).set_axis(model_names(list(results)), axis=1)
    fits = Fits(scores=scores, metric=str(metric or key))
    if fits.metric == "score" and (scores > 1).any(axis=None):
        fits.scorer = "a function"  # named ones seldom exceed 1
    if "indices" not in common_keys:
        fits.notes.append(
            "The models are assumed to have been scored on the same splits. "
            "cross_validate(..., return_indices=True) lets this be checked."
        )
        return fits
    train, test = first["indices"]["train"], first["indices"]["test"]
    for name, result in results.items():
        if not all(map(np.array_equal, result["indices"]["test"], test)):
            raise ValueError(
                f"{name!r} was scored on other splits than {next(iter(results))!r}. "
                "Give the splitter a random_state, or use cross_validate_models."
            )
    fits.sizes = {"n_train": list(map(len, train)), "n_test": list(map(len, test))}
    return fits


def from_search(results: Any, metric: Any, search: object) -> Fits:
    """Treat each candidate of a search as a model."""
    if "n_resources" in results:
        raise ValueError(
            "A halving search scores its candidates on different amounts of data. "
            "Pass the finalists to cross_validate_models instead."
        )
    scoring = getattr(search, "scoring", None)
    if isinstance(scoring, str) and metric != scoring and metric in get_scorer_names():
        raise ValueError(
            f"The search scored {scoring!r}, not {metric!r}. Drop metric=, or search"
            " again."
        )
    found = [match for k in results if (match := _SPLIT_SCORE.fullmatch(str(k)))]
    key = _choose_metric(metric, sorted({match[2] for match in found}))
    splits = pd.DataFrame({int(m[1]): results[m[0]] for m in found if m[2] == key})
    names: list[str] = []
    for i, label in enumerate(map(_label, results["params"])):
        # A random search can draw the same setting twice.
        names.append(f"{label} (#{i})" if label in names else label)
    fits = Fits(
        scores=splits.set_axis(names).T,
        metric=str(metric or (scoring if isinstance(scoring, str) else key)),
    )
    fits.notes.append(
        "These candidates come from a search, and the winner was picked on the scores "
        "tested here. Its score and its lead are optimistic, and p-values that leave "
        "out some of the pairs are too small. Report performance from a fresh test set "
        "or nested cross-validation."
    )
    scorer = scoring.get(key) if isinstance(scoring, Mapping) else scoring
    if isinstance(scorer, str) or callable(scorer):
        fits.scorer = scorer_name(scorer)
    if hasattr(search, "cv"):
        fits.splits = _splits_of(search)
    return fits


def _splits_of(search: Any) -> Splits:
    """Return what a search's splitter says of its splits."""
    cv = search.cv
    if cv is None or isinstance(cv, int | np.integer):
        cv = check_cv(cv, [0, 1], classifier=is_classifier(search))
    if isinstance(cv, TimeSeriesSplit):
        return Splits(forward=True)
    name = type(cv).__name__ if type(cv).__module__.startswith("sklearn") else ""
    k, test_fraction = 0, 0.0
    if name.endswith("KFold"):
        k = cv.get_n_splits() // getattr(cv, "n_repeats", 1)
        test_fraction = 1 / k
    elif name in ("ShuffleSplit", "StratifiedShuffleSplit") and cv.train_size is None:
        test_fraction = cv.test_size if isinstance(cv.test_size, float) else 0.0
    return Splits(test_fraction, n_folds=k, stratified="Stratified" in name)


def _label(params: Any) -> str:
    """Write a candidate as "C=0.1, kernel=rbf", whether it is live or was saved."""
    if isinstance(params, str):
        params = _parsed(params)
    if isinstance(params, Mapping):
        params = ", ".join(f"{name}={value}" for name, value in params.items())
    return " ".join(_NUMPY.sub(r"\1", str(params)).split())


def _parsed(text: str) -> Any:
    """Split the text of a dictionary into its entries, without running any of it."""
    text = re.sub(r"\bnp\.(True|False)_", r"\1", _NUMPY.sub(r"\1", text))
    # Text of the same length stands in for <function f at 0x...>, which is no Python.
    source = re.sub(r"<[^<>]*>", lambda match: "_" * len(match[0].encode()), text)
    try:
        tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        return text.strip("{}")
    if not isinstance(tree, ast.Dict):
        return text

    def written(node: Any) -> Any:
        is_constant = isinstance(node, ast.Constant)
        return node.value if is_constant else ast.get_source_segment(text, node)

    return dict(zip(map(written, tree.keys), map(written, tree.values), strict=True))

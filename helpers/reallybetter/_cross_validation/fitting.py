"""Fit and score every model on every split."""

import warnings
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn import model_selection as selection
from sklearn.base import is_classifier
from sklearn.metrics import check_scoring
from sklearn.utils import check_consistent_length
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.parallel import Parallel, delayed
from tqdm import tqdm

from .._arguments import check_names, listed, model_names
from .._metrics.function import scorer_name
from .._metrics.names import find
from .._stats import resampling
from .._table.cases import check_complete, check_row_labels, group_codes
from . import splitting

RESERVED = ("model", "split", "n_train", "n_test", "fit_time")


def cross_validate_models(
    models: Mapping[Any, Any],
    X: Any,
    y: Any,
    *,
    scoring: Any = None,
    cv: Any = None,
    repeats: int = 1,
    groups: Any = None,
    n_jobs: int | None = None,
    random_state: int | None = 0,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Score every model on the same splits of one data set.

    Parameters
    ----------
    models : mapping of name to estimator
        All classifiers or all regressors. Each split fits a fresh clone. Give random
        models a ``random_state`` of their own if the scores should repeat.
    X, y : array-like
        Features and target, as scikit-learn takes them.
    scoring : str, callable, list or dict, optional
        As in :func:`sklearn.model_selection.cross_validate`. By default each model's
        own ``score``: accuracy for classifiers, R² for regressors.
    cv : int, splitter or iterable of (train, test), optional
        A number gives that many shuffled folds, stratified for classifiers and
        keeping ``groups`` together. The default is 10.
    repeats : int, default 1
        How many times to reshuffle a number of folds. To compare algorithms, use
        ``cv=2, repeats=10``. More repeats steady the verdict, if fits are cheap.
    groups : array-like, optional
        Labels, such as patients, whose cases must stay on one side of each split.
        They also reach any ``cv`` inside a model, such as a search in a pipeline.
    n_jobs : int, optional
        How many fits joblib runs at once; -1 uses every core.
    random_state : int or None, default 0
        Seeds the shuffle when ``cv`` is a number or left out.
    progress : bool, optional
        Whether to show a progress bar. By default one appears after ten seconds.

    Returns
    -------
    pandas.DataFrame
        A row per model and split: ``model``, ``split``, a column per metric
        (``score`` if it has no name), ``n_train``, ``n_test``, ``fit_time``.
        Constant columns follow where they apply, so that a saved table still gives a
        true report: ``n_folds``, ``stratified``, ``n_groups``, ``forward`` (trained on
        earlier rows only), ``n_cases`` (if a split's parts do not add up to it), and
        a scorer's name, as in ``"score is error_rate"``.

    Raises
    ------
    ValueError
        If a fit fails or a score is undefined. It names the model and the split.

    Warns
    -----
    UserWarning
        If there are ``groups``, and a model's own ``cv`` ignores them.

    Examples
    --------
    >>> import reallybetter as rb
    >>> from sklearn.datasets import load_iris
    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.naive_bayes import GaussianNB
    >>> X, y = load_iris(return_X_y=True)
    >>> models = {"guess": DummyClassifier(), "Bayes": GaussianNB()}
    >>> scores = rb.cross_validate_models(models, X, y, scoring="accuracy")
    >>> scores.groupby("model")["accuracy"].mean().round(2).to_dict()
    {'Bayes': 0.95, 'guess': 0.33}
    """
    classifying = _check_models(models)
    check_consistent_length(X, y, groups)
    check_row_labels({"X": X, "y": y, "groups": groups}, may_be_renumbered=True)
    if classifying and not issparse(y):
        check_complete("y", np.asarray(y, dtype=object))
    if groups is not None:
        codes = group_codes(groups)
        groups = np.ravel(groups)
        if len({isinstance(label, str) for label in groups}) > 1:
            groups = codes  # a mix of numbers and text cannot be sorted
    scorers = _as_scorers(scoring)
    for name, estimator in models.items():
        check_scoring(estimator, scorers)  # a misspelt metric fails before any fit
        if groups is not None and codes.max() + 1 < len(codes):
            splitting.warn_of_split_groups(name, estimator)

    stratify = classifying and type_of_target(y) in ("binary", "multiclass")
    cv = splitting.splitter(cv, repeats, groups, stratify, random_state)
    n_cases = X.shape[0] if hasattr(X, "shape") else len(X)
    splits = splitting.drawn(cv, X, y, groups, n_cases)
    fits = Parallel(n_jobs=n_jobs, return_as="generator")(
        delayed(_score)(name, estimator, (X, y, groups), number, split, scorers)
        for name, estimator in models.items()
        for number, split in enumerate(splits)
    )
    rows = tqdm(
        fits,
        total=len(models) * len(splits),
        unit="fit",
        delay=0 if progress else resampling.PATIENCE,
        disable=progress is False,
        leave=False,
    )
    with rows, _each_warning_once():
        table = pd.DataFrame(list(rows))
    table["model"] = model_names(list(models)).repeat(len(splits))
    constants = splitting.facts(cv, splits, groups, n_cases) | _scorer_columns(scoring)
    return table.assign(**{k: v for k, v in constants.items() if k not in table})


@contextmanager
def _each_warning_once() -> Iterator[None]:
    """Python would do so itself, but scikit-learn clears its memory with every fit."""
    show, shown = warnings.showwarning, set()

    def show_if_new(message: Any, category: Any, *where: Any) -> None:
        if (category, str(message)) not in shown:
            shown.add((category, str(message)))
            show(message, category, *where)

    with warnings.catch_warnings():
        warnings.showwarning = show_if_new  # type: ignore[assignment]
        yield


def _check_models(models: Mapping[Any, Any]) -> bool:
    """Return whether the models are classifiers."""
    if not isinstance(models, Mapping) or not models:
        raise TypeError(
            'models must map names to estimators, as in {"tree":'
            " DecisionTreeClassifier()}."
        )
    check_names(list(models))
    for name, estimator in models.items():
        if isinstance(estimator, type) or not hasattr(estimator, "fit"):
            raise TypeError(
                f"{name!r} is not an estimator. Pass an instance, such as SVC(), not"
                " SVC."
            )
    classifiers = [
        name for name, estimator in models.items() if is_classifier(estimator)
    ]
    if 0 < len(classifiers) < len(models):
        raise ValueError(
            f"Only some models are classifiers ({listed(classifiers)}), so their scores"
            " would not be comparable. Pass all classifiers or all regressors."
        )
    return bool(classifiers)


def _as_scorers(scoring: Any) -> Any:
    if isinstance(scoring, str):
        return [scoring]
    if isinstance(scoring, Mapping) and (
        taken := [c for c in RESERVED if c in scoring]
    ):
        raise ValueError(
            f"The result already has a column {listed(taken)}. Rename that metric."
        )
    return sorted(scoring) if isinstance(scoring, set) else scoring


def _scorer_columns(scoring: Any) -> dict[str, bool]:
    """Name each scorer whose column does not show which way it points.

    The name goes in a header, as a column of text would break ``groupby().mean()``.
    """
    scorers = {"score": scoring} if callable(scoring) else scoring
    columns = {}
    for column, scorer in scorers.items() if isinstance(scorers, Mapping) else ():
        name = scorer_name(scorer)
        both_gains = all(m and m.higher_is_better for m in (find(name), find(column)))
        if name != column and not both_gains:
            columns[f"{column} is {name}"] = True
    return columns


def _score(
    name: Hashable,
    estimator: Any,
    data: tuple[Any, Any, Any],
    number: int,
    split: Any,
    scoring: Any,
) -> dict[str, Any]:
    where = f"Model {name!r} on split {number}"
    X, y, groups = data
    train, test = split
    if groups is not None:
        estimator = splitting.with_groups(estimator, groups[train])
    try:
        result = selection.cross_validate(
            estimator,
            X,
            y,
            scoring=scoring,
            cv=[split],
            error_score="raise",
        )
    except Exception as error:
        advice = _about_positive(y) if "pos_label" in str(error) else ""
        raise ValueError(
            f"{where} failed with {type(error).__name__}: {error}{advice}"
        ) from error
    scores = {k[5:]: v[0] for k, v in result.items() if k.startswith("test_")}
    if undefined := [k for k, v in scores.items() if not np.isfinite(v)]:
        raise ValueError(
            f"{where} has no finite {listed(undefined)}. The test part may be too small"
            " or lack a class: use fewer, stratified folds, or another metric."
        )
    sizes = {
        "n_train": len(train),
        "n_test": len(test),
        "fit_time": result["fit_time"][0],
    }
    return {"model": name, "split": number, **scores, **sizes}


def _about_positive(y: Any) -> str:
    label = listed(pd.Series(np.ravel(y)).value_counts().index[-1:])
    return (
        "\nThis metric has to know which class you want to detect. If that is"
        f" {label}, pass y == {label} as the target, or a scorer such as"
        f" make_scorer(f1_score, pos_label={label})."
    )

"""Draw the splits once, describe them, and keep groups whole inside each model."""

import warnings
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import model_selection as selection
from sklearn.base import clone
from sklearn.utils import check_random_state

from .._arguments import count
from .._stats.common import Array

Split = tuple[Array, Array]  # the positions of the training and the test cases


def splitter(
    cv: Any,
    repeats: int,
    groups: Array | None,
    stratify: bool,
    random_state: int | None,
) -> Any:
    """Turn a number of folds into a splitter, and leave any other ``cv`` as it is."""
    repeats = count("repeats", repeats, 1)
    if cv is not None and not np.isscalar(cv):
        if repeats > 1:
            raise ValueError(
                "repeats= needs cv to be a number of folds, as in cv=2. A splitter of"
                " your own has to repeat by itself, as RepeatedKFold does."
            )
        return selection.check_cv(cv)
    k = 10 if cv is None else count("cv", cv, 2)
    if groups is None:
        kind = (
            selection.RepeatedStratifiedKFold if stratify else selection.RepeatedKFold
        )
        return kind(n_splits=k, n_repeats=repeats, random_state=random_state)
    if (found := len(np.unique(groups))) < k:
        raise ValueError(
            f"{found} groups cannot fill {k} folds. Pass cv={found} or less."
        )
    if repeats > 1 and found == k:
        raise ValueError(
            f"{k} groups fill {k} folds in only one way, so repeats= would count the"
            " same splits again. Drop it, or use fewer folds than groups."
        )
    if repeats > 1:
        return RepeatedGroupFolds(k, repeats, stratify, random_state)
    kind = selection.StratifiedGroupKFold if stratify else selection.GroupKFold
    return kind(k, shuffle=True, random_state=random_state)


@dataclass
class RepeatedGroupFolds:
    """Deal shuffled groups into folds, evenly by the rarest class that each holds.

    StratifiedGroupKFold shuffles only groups that are alike, so on patients of unequal
    size its repeats are mostly one split, which a test would count as many.
    """

    k: int
    repeats: int
    stratify: bool
    random_state: int | None

    def split(self, X: Any, y: Any, groups: Array) -> Iterator[Split]:
        """Give the splits, as scikit-learn's splitters do."""
        codes = np.unique(groups, return_inverse=True)[1]
        stratum = np.zeros(codes.max() + 1, dtype=int)
        if self.stratify:
            _, classes, sizes = np.unique(
                np.ravel(y), return_inverse=True, return_counts=True
            )
            rarity = np.argsort(np.argsort(-sizes, kind="stable"))
            np.maximum.at(stratum, codes, rarity[classes])
        rng = check_random_state(self.random_state)
        for _ in range(self.repeats):
            dealt = np.lexsort([rng.permutation(len(stratum)), stratum])
            folds = (np.argsort(dealt) % self.k)[codes]
            for fold in range(self.k):
                yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)


def drawn(cv: Any, X: Any, y: Any, groups: Array | None, n_cases: int) -> list[Split]:
    """Draw the splits once, so that even an unseeded splitter pairs the scores."""
    cases = np.arange(n_cases)  # indexing it turns a mask into positions
    splits = [
        (cases[np.asarray(a)], cases[np.asarray(b)]) for a, b in cv.split(X, y, groups)
    ]
    if not splits:
        raise ValueError(
            "cv gave no splits. A generator works only once: pass the splitter itself."
        )
    if groups is not None:
        codes = np.unique(groups, return_inverse=True)[1]
        for number, (train, test) in enumerate(splits):
            if np.isin(codes[test], codes[train]).any():
                raise ValueError(
                    f"Split {number} puts one group in both its training and its test "
                    "part. Use a group-aware cv such as GroupKFold, or leave cv out."
                )
    return splits


def facts(
    cv: Any, splits: list[Split], groups: Array | None, n_cases: int
) -> dict[str, Any]:
    """Return what a methods section must say of the splits, beyond their sizes."""
    found = {
        "n_folds": _n_folds(splits, n_cases),
        "stratified": getattr(cv, "stratify", "Stratified" in type(cv).__name__),
        "n_groups": 0 if groups is None else len(np.unique(groups)),
        "n_cases": n_cases if any(len(a) + len(b) != n_cases for a, b in splits) else 0,
        "forward": len(splits) > 1 and all(a.max() < b.min() for a, b in splits),
    }
    return {name: value for name, value in found.items() if value}


def _n_folds(splits: list[Split], n_cases: int) -> int:
    """Return k if the splits are k-fold, once or repeatedly, and otherwise zero."""
    k = int(np.searchsorted(np.cumsum([len(test) for _, test in splits]), n_cases)) + 1
    if len(splits) % k or any(len(a) + len(b) != n_cases for a, b in splits):
        return 0
    for start in range(0, len(splits), k):
        tested = np.concatenate([test for _, test in splits[start : start + k]])
        if not np.array_equal(np.sort(tested), np.arange(n_cases)):
            return 0
    return k


@dataclass
class _WithGroups:
    """A splitter that knows its groups, so that no estimator has to pass them on."""

    cv: Any
    groups: Array

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Any:
        if np.shape(X)[0] != len(self.groups):
            raise ValueError(
                "A search by groups lies inside another step that splits or resamples"
                " the cases, where their groups are lost. Make it the outer step."
            )
        return self.cv.split(X, y, self.groups)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.cv.get_n_splits(X, y, self.groups)


def _inner_cvs(estimator: Any) -> dict[str, Any]:
    """Find every ``cv`` in a model, however deep: in a search, a stack, a selector."""
    parameters = estimator.get_params(deep=True)
    return {name: cv for name, cv in parameters.items() if name.split("__")[-1] == "cv"}


def _takes_groups(cv: Any) -> bool:
    is_own = hasattr(cv, "get_n_splits") and not type(cv).__module__.startswith(
        "sklearn"
    )
    return is_own or "Group" in type(cv).__name__


def with_groups(estimator: Any, groups: Array) -> Any:
    """Return a copy of a model whose inner splitters have its training groups."""
    inner = _inner_cvs(estimator)
    bound = {
        name: _WithGroups(cv, groups) for name, cv in inner.items() if _takes_groups(cv)
    }
    return clone(estimator).set_params(**bound)


def warn_of_split_groups(name: Hashable, estimator: Any) -> None:
    """Warn of a model that tunes itself on folds that ignore the groups."""
    for parameter, cv in _inner_cvs(estimator).items():
        if not _takes_groups(cv) and not isinstance(cv, str | list):
            warnings.warn(
                f"Model {name!r} has {parameter}={cv!r}, which puts one group on both"
                " sides of its inner splits. Its score is still honest, but its tuning"
                " rewards memorising groups. Give it cv=GroupKFold(5).",
                stacklevel=3,
            )

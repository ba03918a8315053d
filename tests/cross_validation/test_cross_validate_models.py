import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_diabetes, load_wine
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    StratifiedKFold,
    StratifiedShuffleSplit,
    cross_val_score,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

import reallybetter as rb

X, y = load_wine(return_X_y=True, as_frame=True)
MODELS = {"Bayes": GaussianNB(), "guess": DummyClassifier()}


def test_default_is_one_shuffled_stratified_ten_fold(capsys):
    scores = rb.cross_validate_models(MODELS, X, y)
    released = ["model", "split", "score", "n_train", "n_test", "fit_time"]
    assert list(scores) == [*released, "n_folds", "stratified"]
    assert scores.groupby("model").mean().shape == (2, 7)
    cv = StratifiedKFold(10, shuffle=True, random_state=0)
    assert scores.score[:10].tolist() == approx(
        cross_val_score(GaussianNB(), X, y, cv=cv)
    )
    assert (scores.n_train + scores.n_test == len(y)).all()
    assert not hasattr(MODELS["Bayes"], "classes_")
    assert capsys.readouterr() == ("", "")


@pytest.mark.slow
def test_regression_with_named_metrics_in_parallel():
    X, y = load_diabetes(return_X_y=True)
    models = {"ridge": Ridge(), "mean": DummyRegressor()}
    scoring = {"fit": "r2", "neg_mae": "neg_mean_absolute_error"}
    scores = rb.cross_validate_models(
        models, X, y, cv=4, scoring=scoring, n_jobs=2, random_state=3
    )
    cv = KFold(4, shuffle=True, random_state=3)
    assert scores.fit[:4].tolist() == approx(cross_val_score(Ridge(), X, y, cv=cv))
    assert (
        rb.compare(scores, design="folds", metric="neg_mae").summary.index[0] == "ridge"
    )


def test_an_unseeded_splitter_still_pairs_the_scores():
    twins = {"a": GaussianNB(), "b": GaussianNB()}
    scores = rb.cross_validate_models(
        twins, X, y, cv=StratifiedShuffleSplit(8), scoring="neg_log_loss"
    )
    assert scores.neg_log_loss[:8].tolist() == scores.neg_log_loss[8:].tolist()


def test_groups_stay_together():
    groups = np.repeat(np.arange(40), 5)
    labels = np.random.default_rng(0).integers(0, 2, 40)[groups]

    def overlap(model, X, y):
        return np.mean(model.kneighbors(X)[0] == 0)

    models = {"memory": KNeighborsClassifier(1)}
    options = {"X": groups[:, None], "y": labels, "scoring": overlap, "cv": 5}
    assert rb.cross_validate_models(models, **options).score.min() > 0.8
    assert rb.cross_validate_models(models, groups=groups, **options).score.max() == 0
    with pytest.raises(ValueError, match="one group in both"):
        rb.cross_validate_models(
            models, groups[:, None], labels, groups=groups, cv=[([0, 5], [1])]
        )


def test_progress_bar(capsys):
    rb.cross_validate_models(MODELS, X, y, cv=2, progress=True)
    assert "0/4" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("models", "options", "message"),
    [
        (
            {"far": KNeighborsClassifier(999)},
            {},
            "'far' on split 0 failed.*n_neighbors",
        ),
        (MODELS, {"scoring": lambda *_: np.nan}, "'Bayes' on split 0 has no finite"),
        (MODELS, {"scoring": "acuracy"}, "acuracy"),
        (MODELS, {"scoring": {"split": "accuracy"}}, "Rename"),
        (MODELS, {"cv": 1}, "at least 2"),
        (MODELS, {"cv": iter([])}, "no splits"),
        (MODELS, {"groups": y}, "3 groups cannot fill 10 folds"),
        ({**MODELS, "ridge": Ridge()}, {}, "Only some"),
        ({"Bayes": GaussianNB}, {}, "instance"),
        ([GaussianNB()], {}, "map names"),
    ],
)
def test_errors(models, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rb.cross_validate_models(models, X, y, **options)


def test_a_search_tunes_with_the_groups():
    search = GridSearchCV(
        KNeighborsClassifier(), {"n_neighbors": [1, 9]}, cv=GroupKFold(3)
    )
    groups = np.arange(len(y)) % 12
    options = {"groups": groups, "cv": GroupKFold(3)}
    expected = cross_val_score(search, X, y, params={"groups": groups}, **options)
    assert rb.cross_validate_models(
        {"tuned": search}, X, y, **options
    ).score.tolist() == approx(expected)


def test_a_shuffled_target_is_refused():
    with pytest.raises(ValueError, match="different orders"):
        rb.cross_validate_models(MODELS, X, y[::-1])

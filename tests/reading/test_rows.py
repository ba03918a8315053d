"""What one row is: repeats to average, runs without partners, tables on their side."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from tables import checked as table

import reallybetter as rb

RNG = np.random.default_rng(0)
GRID = pd.MultiIndex.from_product(
    [["svm", "tree"], ["iris", "wine", "zoo", "glass", "yeast", "sonar"], [7, 11, 42]],
    names=["model", "dataset", "seed"],
)
LONG = GRID.to_frame(index=False).assign(acc=RNG.uniform(0.6, 0.9, len(GRID)).round(4))
WIDE = LONG.pivot(index=["dataset", "seed"], columns="model", values="acc")
MEANS = WIDE.groupby("dataset").mean()
P = stats.wilcoxon(MEANS.svm, MEANS.tree).pvalue
GERMAN = {"model": "Modell", "dataset": "Aufgabe", "seed": "Lauf", "acc": "Güte"}


@pytest.mark.parametrize(
    "scores",
    [
        LONG,
        LONG.sample(frac=1, random_state=0),
        LONG.assign(name=[f"run-{i}" for i in range(len(LONG))]),
        LONG.drop(columns="seed").assign(name=[f"run-{i}" for i in range(len(LONG))]),
        LONG.rename(columns=GERMAN),
        LONG.to_dict("list"),
        WIDE,
        WIDE.reset_index(),
        WIDE.reset_index().rename(columns=GERMAN),
    ],
)
def test_repeats_are_refused_until_they_are_averaged(scores):
    with pytest.raises(ValueError, match=r"average=|model="):
        rb.compare(scores, design="datasets")
    names = {*pd.DataFrame(scores).reset_index()}
    roles = {
        "average": next(name for name in ("seed", "Lauf", "name") if name in names),
        "model": "Modell" if "Modell" in names else None,
    }
    result = rb.compare(scores, design="datasets", **roles)
    assert result.pairs.p_value[0] == approx(P)
    assert result.summary["mean"].to_dict() == approx(MEANS.mean().to_dict())


def test_repeats_may_differ_in_number():
    fewer = LONG[(LONG.model == "svm") | (LONG.seed != 7)]
    read = table(fewer, average="seed")
    assert read.mean_of == "2 to 3 seeds"
    assert read.row_facts.kinds == {"dataset"}
    assert read.scores["tree"][0] == approx(WIDE.tree["iris"][[11, 42]].mean())
    both = pd.concat([LONG.assign(fold=0), LONG.assign(fold=1)])
    assert table(both, average=["seed", "fold"]).mean_of == "6 repeats"


def test_a_missing_repeat_is_not_skipped_in_silence():
    scores = LONG.assign(acc=LONG.acc.mask(LONG.index == 0))
    with pytest.raises(ValueError, match=r"missing for 'svm' at \('iris', 7\)"):
        table(scores, average="seed")
    read = table(scores, missing="drop", average="seed")
    assert len(read.scores["svm"]) == 6
    assert "('iris', 7)" in read.disclosures[0]


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        (pd.concat([LONG.assign(epoch=1), LONG.assign(epoch=2)]), "duplicate"),
        (LONG.astype({"seed": str}).replace("42", "mean"), "'mean' among the repeats"),
        (LONG.drop(columns="seed"), "'seed' is not a column"),
        (LONG[LONG.dataset == "iris"], "unit="),
    ],
)
def test_what_cannot_be_averaged(scores, message):
    with pytest.raises(ValueError, match=message):
        rb.compare(scores, design="datasets", average="seed")


def test_runs_that_nothing_pairs():
    runs = LONG[["model", "acc"]].assign(Name=[f"run-{i}" for i in range(len(LONG))])
    with pytest.raises(ValueError, match=r'Nothing pairs.*design="independent"'):
        rb.compare(runs, design="runs")
    result = rb.compare(runs, design="independent")
    assert result.summary.n.tolist() == [18, 18]


@pytest.mark.parametrize("column", ["env", "params.lr", "batch_size"])
def test_pooled_settings_are_named(column):
    runs = LONG[["model", "acc"]].assign(**{column: [16, 32] * 18})
    result = rb.compare(runs, design="independent", metric="acc")
    assert f"share a label in {column!r}" in result.notes[0]


def test_tables_that_were_joined_under_keys_are_not_pooled_in_silence():
    joined = WIDE.rename_axis([None, None])
    assert "share a label" in rb.compare(joined, design="datasets").notes[0]


@pytest.mark.parametrize("options", [{}, {"columns": ["svm", "tree"]}])
def test_seeds_and_examples_are_not_data_sets(options):
    scores = WIDE.reset_index().rename(columns={"dataset": "example"})
    with pytest.raises(ValueError, match=r"'example', 'seed'.*average="):
        rb.compare(scores, design="datasets", higher_is_better=True, **options)


@pytest.mark.parametrize(
    "header",
    [
        ",seed1,seed2,seed3",
        ",Run 1,Run 2,Run 3",
        ",Lauf1,Lauf2,Lauf3",
        "name,fold_0,fold_1,fold_2",
        "Method / Dataset,iris,wine,zoo",
        r"Model\Task,iris,wine,zoo",
        "Method,iris,wine,zoo",
    ],
)
def test_a_table_on_its_side(read, header):
    in_file = read(f"{header}|svm,0.91,0.92,0.95|tree,0.81,0.85,0.82")
    for scores in (in_file, in_file.set_index(in_file.columns[0])):
        with pytest.raises(ValueError, match=r"Transpose.*Reshape it first"):
            rb.compare(scores, design="runs")
        listed = list(in_file)[1:]
        assert len(rb.compare(scores, design="runs", columns=listed).summary) == 3
    result = rb.compare(scores.T, design="runs")
    assert result.summary.index.tolist() == ["svm", "tree"]


@pytest.mark.parametrize("corner", ["Dataset / Method", "Models:", "dataset"])
def test_a_corner_that_is_the_right_way_round(corner):
    scores = MEANS.rename_axis(index=corner, columns=None).reset_index()
    assert rb.compare(scores, design="datasets").pairs.p_value[0] == approx(P)


METRICS = {
    "A": {"acc": 0.9, "f1": 0.88, "roc_auc": 0.95},
    "B": {"acc": 0.8, "f1": 0.79, "roc_auc": 0.91},
}


@pytest.mark.parametrize("design", ["runs", "datasets", "independent"])
@pytest.mark.parametrize(
    "scores",
    [
        METRICS,
        pd.DataFrame(METRICS),
        pd.DataFrame(METRICS).reset_index(names="Maß"),
        pd.DataFrame(METRICS).T,
        pd.DataFrame(METRICS).T.reset_index(names="model").melt("model"),
    ],
)
def test_metrics_are_not_runs(scores, design):
    with pytest.raises(ValueError, match="metrics"):
        rb.compare(scores, design=design)


def test_a_metric_is_chosen_from_its_column():
    means = LONG.groupby(["model", "dataset"], as_index=False).acc.mean()
    scores = means.assign(f1=0.5).melt(["model", "dataset"], var_name="metric")
    with pytest.raises(ValueError, match=r"different metrics.*metric="):
        rb.compare(scores, design="datasets")
    result = rb.compare(scores, design="datasets", metric="acc")
    assert result.pairs.p_value[0] == approx(P)


@pytest.mark.parametrize("label", ["Average", "Durchschnitt", "전체"])
def test_a_row_of_means_is_left_out(label):
    scores = pd.concat([MEANS, MEANS.mean().to_frame(label).T])
    result = rb.compare(scores, design="datasets")
    assert result.pairs.p_value[0] == approx(P)
    assert f"{label!r} is the mean of the others" in result.notes[0]


@pytest.mark.parametrize("label", ["Avg. rank", "Rang"])
def test_a_row_of_mean_ranks_is_left_out(label):
    ranks = MEANS.rank(axis=1, ascending=False).mean().round(2).to_frame(label).T
    result = rb.compare(pd.concat([MEANS, ranks]), design="datasets")
    assert result.pairs.p_value[0] == approx(P)


def test_a_numbered_row_in_the_middle_stays():
    scores = pd.DataFrame([*MEANS.to_numpy(), MEANS.mean().to_numpy()])
    result = rb.compare(scores, design="runs")
    assert result.summary.n.tolist() == [7, 7]


def test_a_search_keeps_its_labels_and_loses_its_failed_candidate(read):
    grid = [
        {"clf": [SVC(C=2, gamma=0.5)], "clf__C": np.array([-1, 0.1])},
        {"clf": [DecisionTreeClassifier()], "clf__class_weight": [{0: 1, 1: 2}, None]},
        {"clf": [SVC()], "clf__kernel": ["linear"], "clf__shrinking": [np.True_]},
    ]
    with pytest.warns(Warning):
        search = GridSearchCV(Pipeline([("clf", SVC())]), grid)
        search.fit(*load_iris(return_X_y=True))
    live, saved = table(search), table(read(pd.DataFrame(search.cv_results_).to_csv()))
    assert list(saved.scores) == list(live.scores)
    assert "clf=SVC(C=2, gamma=0.5), clf__C=0.1" in saved.scores
    assert [len(scores) for scores in saved.scores.values()] == [5] * 4
    assert "clf__C=-1" in saved.disclosures[0]


FOLDS = pd.DataFrame(
    {
        "model": ["a"] * 3 + ["b"] * 3,
        "split": [0, 1, 2] * 2,
        "mae": [-3.1, -2.5, -2.8, -3.3, -3.0, -2.9],
        "r2": [0.5, 0.6, 0.55, 0.45, 0.5, 0.52],
        "n_train": [66, 67, 67] * 2,
        "n_test": [34, 33, 33] * 2,
        "n_folds": 3,
        "stratified": True,
        "mae is neg_mean_absolute_error": True,
    }
)


def test_the_description_of_the_splits(read):
    for scores in (FOLDS, read(FOLDS.to_csv())):
        found = table(scores, metric="mae")
        assert (found.splits.n_folds, found.splits.stratified) == (3, True)
        assert found.splits.sizes.tolist() == [[66, 34], [67, 33], [67, 33]]
        assert found.names["the scorer"] == "neg_mean_absolute_error"
        assert table(scores, metric="r2").names == {"the metric": "r2"}
    dummies = table(MEANS.set_axis(["stratified", "forward"], axis=1))
    assert len(dummies.scores) == 2 and not any(dummies.splits)


def test_the_name_of_the_metric():
    values = LONG[LONG.seed == 7].rename(columns={"acc": "value"}).assign(metric="mae")
    for given, name in [(None, "MAE"), ("value", "MAE"), ("my error", "my error")]:
        options = {"metric": given, "higher_is_better": False}
        assert rb.compare(values, design="datasets", **options).method.metric == name


def test_a_polars_frame():
    polars = pytest.importorskip("polars")
    scores = polars.DataFrame(LONG.to_dict("list"))
    result = rb.compare(scores, design="datasets", average="seed")
    assert result.pairs.p_value[0] == approx(P)
    columns = polars.DataFrame(MEANS.to_dict("list")).to_dict()
    assert rb.compare(columns, design="datasets").pairs.p_value[0] == approx(P)
    with pytest.raises(TypeError, match="LazyFrame"):
        rb.compare(scores.lazy(), design="datasets")


@pytest.mark.parametrize("closing", [["std"], ["mean", "std"], ["sum"]])
def test_closing_summaries_need_no_familiar_label(closing):
    rows = MEANS.agg(closing).set_axis(["Ø", "Streuung"][-len(closing) :])
    result = rb.compare(pd.concat([MEANS, rows]), design="datasets")
    assert result.pairs.p_value[0] == approx(P)


def test_tasks_under_any_header_are_not_pooled_in_silence():
    runs = LONG.rename(columns={"dataset": "env"})
    notes = rb.compare(runs, design="runs", unit=["env", "seed"]).notes
    assert "share a label in 'env'" in " ".join(notes)
    runs["env"] = runs.env.factorize()[0]
    assert rb.compare(runs, design="runs", unit=["env", "seed"]).notes == ()


def test_a_last_row_that_shares_its_label_is_no_summary(tmp_path):
    # The last question's number is within rounding of the range of the others.
    task = pd.DataFrame({"question": np.arange(1, 251), "a": 1, "b": 1})
    task.loc[::3, "a"] = task.loc[1::3, "b"] = 0
    task.loc[247:, ["a", "b"]] = 1
    tasks = pd.concat({"maths": task, "sorting": task}, names=["task"])
    tasks.droplevel(1).to_csv(tmp_path / "answers.csv")
    assert len(rb.read_scores(tmp_path / "answers.csv")) == 500

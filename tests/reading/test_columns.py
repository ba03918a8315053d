"""A column that is no model never wins in silence, and a model is never lost."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reallybetter as rb

CLEAN = pd.DataFrame(
    {
        "dataset": ["iris", "wine", "zoo", "glass", "yeast", "sonar"],
        "A": [0.812, 0.743, 0.905, 0.668, 0.591, 0.857],
        "B": [0.784, 0.761, 0.842, 0.615, 0.602, 0.799],
        "C": [0.731, 0.702, 0.887, 0.644, 0.533, 0.826],
    }
)
MODELS = CLEAN[["A", "B", "C"]]


def compare(scores, **options):
    return rb.compare(scores, **{"design": "datasets", **options})


def models(result):
    return sorted(result.summary.index)


@pytest.mark.parametrize(
    ("values", "summary"),
    [
        (MODELS.mean(axis=1), "mean"),
        (MODELS.mean(axis=1).round(3), "mean"),
        (MODELS.mean(axis=1).astype("float32"), "mean"),
        (MODELS[["B", "C"]].mean(axis=1), "mean"),
        (MODELS.sum(axis=1), "sum"),
        (MODELS.std(axis=1).round(4), "standard deviation"),
        (MODELS.min(axis=1), "minimum"),
        (MODELS.A - MODELS.B, "difference"),
        (100 * (MODELS.C - MODELS.A), "difference in points"),
        (MODELS.A / MODELS.B, "ratio"),
    ],
)
@pytest.mark.parametrize("position", [1, 2, 4])
def test_a_summary_is_left_out_whatever_its_name(values, summary, position):
    scores = CLEAN.copy()
    scores.insert(position, "все три", values)
    for form in (scores, scores.drop(columns="dataset").to_dict("list")):
        result = compare(form)
        assert models(result) == ["A", "B", "C"]
        assert re.match("Column 'все три' equals the .*left out", result.notes[0])
        assert summary in result.notes[0]


def test_a_summary_in_a_long_table_is_named():
    long = CLEAN.assign(m=MODELS.mean(axis=1)).melt("dataset", var_name="model")
    assert "'m' equals the mean of 'A', 'B', 'C'" in compare(long).notes[0]


def test_several_summaries_at_once():
    scores = CLEAN.assign(m=MODELS.mean(axis=1), s=MODELS.std(axis=1))
    assert models(compare(scores.assign(Best=MODELS.max(axis=1)))) == ["A", "B", "C"]


@pytest.mark.parametrize(
    "text",
    [
        "dataset,Mean,a,b|x,0.87,0.81,0.92|y,0.79,0.72,0.85",
        "dataset,a,b,Best|x,0.81,0.92,0.92|y,0.9,0.85,0.9",
        "dataset,a,Best,b|x,0.81,0.92,0.92|y,0.7,0.85,0.85",
        "dataset,a,b,c|x,0.81,0.92,|y,0.9,0.85,",
    ],
)
def test_left_out_of_a_two_row_file(read, text):
    result = compare(read(text))
    assert models(result) == ["a", "b"]
    assert "eft out" in result.notes[0]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("mean_gap", [35.5, 12.1, 48.0, 22.7, 30.2, 41.9]),
        ("Anteil", [85.5, 72.1, 88.0, 62.7, 60.2, 81.9]),
        ("样本", [150, 178, 101, 214, 1484, 208]),
        ("样本", [150.0, 178.0, 101.0, 214.0, 1484.0, 208.0]),
        ("budget", [500] * 6),
    ],
)
def test_a_column_that_would_win_beyond_the_bound_is_refused(read, name, values):
    scores = CLEAN.assign(**{name: values})
    mapping = scores.drop(columns="dataset").to_dict("series")
    for form in (scores, scores.iloc[:, ::-1], mapping, read(scores.to_csv())):
        with pytest.raises(ValueError, match=f"{name!r}.*columns=.*Reshape it first"):
            compare(form)
        assert models(compare(form, columns=["A", "B", "C"])) == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("gap", [0.011, 0.02, 0.014, 0.03, 0.022, 0.017]),
        ("Avg. rank", [1.5, 2.0, 1.0, 3.0, 2.5, 1.5]),
        ("time", [3.1, 2.2, 4.5, 1.9, 8.0, 2.4]),
    ],
)
def test_any_other_column_far_off_is_noted_even_if_listed(name, values):
    scores = CLEAN.assign(**{name: values})
    for options in ({}, {"columns": [*"ABC", name], "higher_is_better": True}):
        assert f"scores of {name!r} are near" in compare(scores, **options).notes[0]


@pytest.mark.parametrize("spread", ["A_std", "A (SD)", "stderr A"])
@pytest.mark.parametrize("mean", ["A", "A_mean"])
def test_a_models_spread_is_not_its_rival(mean, spread):
    scores = MODELS.rename(columns={"A": mean})
    with pytest.raises(ValueError, match=f"spread of '{mean}'.*columns="):
        compare(scores.assign(**{spread: 0.3 * MODELS.B[::-1].values}), metric="mse")
    rival = compare(scores.assign(**{spread: MODELS.B[::-1].values}))
    assert spread in models(rival)


@pytest.mark.parametrize("design", ["runs", "independent", "cases"])
def test_a_trackers_lists_and_dictionaries_are_labels(design):
    for logged in ([["tag", i] for i in range(6)], [{"lr": i} for i in range(6)]):
        result = rb.compare(MODELS.assign(logged=logged), design=design)
        assert result.pairs.equals(rb.compare(MODELS, design=design).pairs)


@pytest.mark.parametrize("name", ["site", "dataset", "slice_id", "Slice ID"])
@pytest.mark.parametrize("values", [[1.1] * 4 + [1.2] * 2, [0.5] * 6])
def test_decimals_that_recur_under_a_labels_header_are_no_model(read, name, values):
    scores = MODELS.assign(seed=range(6), **{name: values})
    assert models(compare(read(scores.to_csv()))) == ["A", "B", "C"]


@pytest.mark.parametrize(
    "values", [[3, 1, 2, 6, 5, 4], range(0, 600, 100), range(2019, 2025)]
)
@pytest.mark.parametrize("scale", [1, 100])
def test_a_step_counter_is_no_model(values, scale):
    result = compare((scale * MODELS).assign(Schritt=values))
    assert models(result) == ["A", "B", "C"]
    assert "Paired by 'Schritt'" in result.reading
    with pytest.raises(ValueError, match="two or more models; found 'A'"):
        compare(MODELS[["A"]].assign(Schritt=values))


def test_several_other_scales_do_not_outvote_the_models():
    scores = CLEAN[["dataset", "A", "B"]].assign(
        d=[4, 13, 16, 9, 8, 60], k=[3, 3, 7, 6, 10, 2], gb=[2.5, 31, 8, 99.5, 40, 7]
    )
    with pytest.raises(ValueError, match="'d', 'k', 'gb' are near"):
        compare(scores)


@pytest.mark.parametrize("name", ["question", "Frage", "問"])
def test_a_counter_labels_the_rows(name):
    answers = np.random.default_rng(0).integers(0, 2, (40, 2))
    scores = pd.DataFrame(answers, columns=["A", "B"]).assign(**{name: range(1, 41)})
    for form in (scores, scores.sample(frac=1, random_state=0), scores.astype(float)):
        result = compare(form, design="runs")
        assert models(result) == ["A", "B"]
        assert f"Paired by {name!r}" in result.reading


@pytest.mark.parametrize(
    "headers",
    [
        ["A_acc", "A_loss", "B_acc", "B_loss"],
        ["f1 (A)", "auc (A)", "f1 (B)", "auc (B)"],
        ["A_test", "A_train", "B_test", "B_train"],
        ["A/test/acc", "A/train/acc", "B/test/acc", "B/train/acc"],
    ],
)
def test_several_measures_are_not_ranked(headers):
    scores = pd.DataFrame(
        np.random.default_rng(0).uniform(0.5, 1, (5, 4)), None, headers
    )
    with pytest.raises(ValueError, match=r"different metrics.*columns="):
        compare(scores)
    assert models(compare(scores, columns=headers[::2])) == headers[::2]


RNG = np.random.default_rng(1)
X = RNG.uniform(0.6, 0.9, 12)
NOISE = RNG.normal(0, 0.01, (3, 12))
HONEST = {
    "chance": {"a": X, "b": X + NOISE[0], "chance": [0.5] * 12},
    "chance among many classes": {"a": X, "b": X + NOISE[0], "chance": [0.001] * 12},
    "chance alone": {"a": 100 * X, "chance": [1] * 12},
    "all wrong": {"a": X, "b": X + NOISE[0], "none": [0] * 12},
    "much worse": {"a": X, "b": X + NOISE[0], "c": X / 30},
    "diverged": {"a": X, "b": X + NOISE[0], "c": -X * 1e9},
    "far better returns": {"random": 20 + X, "dqn": 22 + 3 * X**2, "ppo": 480 + X**3},
    "an ensemble between": {"a": X, "b": X - 0.1, "Average": X - 0.05 + NOISE[0]},
    "even steps": {"a": X, "b": X - 0.01, "c": X - 0.02},
    "even ratios": {"a": X, "b": 0.9 * X, "c": 0.8 * X},
    "twins": {"a": X, "b": X, "c": X - np.abs(NOISE[0])},
    "constants": {"a": [0.9] * 5, "b": [0.8] * 5, "c": [0.7] * 5},
    "two rows": {"a": [0.9, 0.7], "b": [0.8, 0.65], "c": [0.7, 0.6]},
    "integers": {"a": [1, 2, 3, 4, 5], "b": [2, 4, 5, 4, 7], "c": [3, 3, 1, 6, 6]},
    "integers in step": {"a": range(12), "b": range(1, 13), "c": np.arange(12) + X},
    "0 or 1": dict(zip("abc", RNG.integers(0, 2, (3, 12)), strict=True)),
    "named like runs": {"run1": X, "run2": X + NOISE[0], "run3": X + NOISE[1]},
    "named like losses": {"MSE": X, "Huber": X + NOISE[0], "Quantile": X + NOISE[1]},
    "much worse, and oddly named": {"a": X, "b": X + NOISE[0], "low rank": X / 4},
    "named like spreads": {"net": X, "net SE": X + NOISE[0], "low rank": X + NOISE[1]},
}


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_table_stays_whole(read, name):
    scores = pd.DataFrame(HONEST[name])
    labelled = scores.rename("set {}".format).rename_axis("dataset")
    for form in (HONEST[name], scores, labelled, read(labelled.to_csv())):
        result = compare(form, higher_is_better=True)
        assert models(result) == sorted(scores)
        assert set(result.summary.n) == {len(scores)}


@pytest.mark.parametrize("factor", [8, 100, 1e9, 1e18])
def test_a_diverged_loss_stays(factor):
    scores = {"a": X, "b": X + NOISE[0], "c": X * factor}
    for options in ({"metric": "rmse"}, {"higher_is_better": False}):
        assert compare(scores, **options).summary.index[-1] == "c"


@pytest.mark.parametrize("digits", [2, 3])
def test_close_rivals_are_not_taken_for_summaries(digits):
    rng = np.random.default_rng(0)
    for rows, columns in [(3, 3), (5, 4), (15, 3), (40, 5)] * 5:
        values = rng.uniform(0.8, 1.05, (rows, 1)) + rng.normal(
            0, 0.004, (rows, columns)
        )
        scores = pd.DataFrame(values.clip(max=1).round(digits))
        assert len(compare(scores, test="sign").summary) == columns


def test_a_failed_agent_raises_no_doubt():
    scores = {"a": 900 + X, "b": 700 + X**2, "c": 3 * X**3}
    assert "one scale" not in " ".join(compare(scores).notes)


def test_chance_and_close_rivals_raise_no_doubt():
    for name in ("chance", "chance among many classes", "even steps", "0 or 1"):
        assert "one scale" not in " ".join(compare(HONEST[name]).notes)


def test_columns_are_taken_as_given():
    scores = CLEAN.assign(mean=MODELS.mean(axis=1), seed=[5, 1, 9, 2, 4, 7])
    for chosen in (["A", "mean", "B", "C"], ["A", "seed"], pd.Index(["B", "C"])):
        result = compare(scores, columns=chosen)
        assert models(result) == sorted(chosen)
        assert "left out" not in " ".join(result.notes)
    assert models(compare(MODELS.to_dict("list"), columns=["A", "C"])) == ["A", "C"]
    assert rb.recommend_test(scores, design="datasets", columns=["A", "B"]).test == (
        "wilcoxon"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["A", "Z"]}, "'Z' is not a column"),
        ({"columns": "A"}, "two or more"),
        ({"columns": ["A", "A"]}, "twice"),
        ({"columns": ["A", "dataset"]}, "'dataset' has non-numeric"),
        ({"columns": ["A", "B"], "model": "dataset"}, "Drop one"),
    ],
)
def test_wrong_columns(options, message):
    with pytest.raises(ValueError, match=message):
        compare(CLEAN, **options)


@pytest.mark.parametrize(
    "dress",
    ["tensor({})".format, "{} ± 0.01".format, r"${} \pm 0.01$".format, str, np.array],
)
def test_a_model_in_disguise_is_read(dress):
    scores = MODELS.assign(A=pd.Series([dress(x) for x in MODELS.A], dtype=object))
    assert compare(scores).summary.equals(compare(MODELS).summary)


def test_a_model_that_became_labels_is_named():
    result = compare(MODELS.assign(A=MODELS.A.map("acc={}".format)))
    assert "Models: 'B', 'C'. Paired by 'A'." in result.reading


EXTRAS = {
    "counter": lambda table, rng: rng.integers(0, 2) + rng.permutation(len(table)),
    "counts": lambda table, rng: rng.integers(1000, 90000, len(table)),
    "large": lambda table, rng: table.iloc[:, 0] * rng.uniform(30, 900, len(table)),
    "small": lambda table, rng: table.iloc[:, 0] / rng.uniform(30, 900, len(table)),
    "mean": lambda table, rng: table.mean(axis=1),
    "difference": lambda table, rng: table.iloc[:, -1] - table.iloc[:, 0],
    "spread": lambda table, rng: table.std(axis=1),
    "blank": lambda table, rng: np.full(len(table), np.nan),
}


@pytest.mark.slow
@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    seed=st.integers(0, 2**32 - 1),
    shape=st.tuples(st.integers(5, 30), st.integers(2, 6)),
    scale=st.sampled_from([1, 100]),
    extras=st.lists(st.sampled_from(list(EXTRAS)), max_size=2, unique=True),
    names=st.permutations(["x", "Größe", "列", "all three", "ours v2"]),
)
def test_an_added_column_never_changes_a_verdict_in_silence(
    seed, shape, scale, extras, names
):
    rng = np.random.default_rng(seed)
    values = rng.uniform(0.6, 0.9, (shape[0], 1)) + rng.normal(0, 0.02, shape)
    clean = pd.DataFrame(scale * values.round(4)).add_prefix("net ")
    added = {n: EXTRAS[e](clean, rng) for n, e in zip(names, extras, strict=False)}
    scores = clean.assign(**added).sample(frac=1, axis=1, random_state=rng)
    try:
        result = compare(scores, test="sign")
    except ValueError as refusal:
        assert any(repr(name) in str(refusal) for name in added)
        return
    assert set(clean) <= set(result.summary.index)
    for name in set(result.summary.index) - set(clean):
        assert repr(name) in " ".join(result.notes)
    if len(result.summary) == shape[1]:
        assert result.pairs.equals(compare(clean, test="sign").pairs)

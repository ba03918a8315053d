"""Training runs and test cases together, and one model alone."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics

import reallybetter as rb
from reallybetter._metrics.computed import COMPUTED
from reallybetter._metrics.record import Needs

RUNS = {
    "a": [[3, 5, 4, 8], [4, 7, 5, 9], [2, 5, 5, 7]],
    "b": [[2, 1, 4, 5], [3, 3, 4, 5]],
}
rng = np.random.default_rng(0)
Y = rng.integers(2, size=60)
GROUPS = rng.integers(12, size=60)
RISKS = {
    name: [1 / (1 + np.exp(gain * (1 - 2 * Y) + rng.normal(size=60))) for _ in range(n)]
    for name, gain, n in [("new", 1.2, 4), ("old", 0.5, 3)]
}
LABELS = {name: [(p > 0.5).astype(int) for p in own] for name, own in RISKS.items()}


def long(runs):
    rows = [
        (model, seed, case, score)
        for model, own in runs.items()
        for seed, run in enumerate(own)
        for case, score in enumerate(run)
    ]
    return pd.DataFrame(rows, columns=["model", "seed", "case", "score"])


LONG = long(RUNS)


def seeded(table=LONG, **options):
    return rb.compare(table, design="cases", seeds="seed", **options)


def by_the_book(function, runs, groups):
    """Return the difference, its standard error and the seeds' share, by loops."""
    kept = [groups != g for g in np.unique(groups)]
    g, seeds, overlap, mean_moves, means = len(kept), 0, 0, [], []
    for own in runs.values():
        values = np.array([function(Y, run) for run in own])
        moves = np.array([[function(Y[k], run[k]) for k in kept] for run in own])
        moves -= values[:, None]
        covariance, s = (g - 1) / g * moves @ moves.T, len(own)
        between = covariance[~np.eye(s, dtype=bool)].mean()
        overlap += (np.diag(covariance).mean() - between) / s
        seeds += values.var(ddof=1) / s
        mean_moves.append(moves.mean(axis=0))
        means.append(values.mean())
    jackknife = (g - 1) / g * np.sum(np.subtract(*mean_moves) ** 2)
    cases = max(jackknife - overlap, 0)
    variance, only_seeds = max(seeds + cases, jackknife), max(seeds - overlap, 0)
    joint = variance - only_seeds - cases
    return np.subtract(*means), np.sqrt(variance), (only_seeds + joint / 2) / variance


@pytest.mark.parametrize(
    "table",
    [
        LONG,
        LONG.sample(frac=1, random_state=0),
        LONG.assign(seed=LONG.model + (9 - LONG.seed).astype(str)),  # never paired
        LONG.pivot(index=["seed", "case"], columns="model", values="score"),
    ],
)
def test_a_case_worked_by_hand(table):
    result = seeded(table)
    pair = result.pairs.iloc[0]
    assert pair.difference == approx(1.9583, abs=1e-4)
    assert pair.difference / pair.statistic == approx(0.9583, abs=1e-4)
    assert result.degrees_of_freedom[0] == approx(5.683, abs=1e-3)
    assert pair.p_value == approx(0.0897, abs=1e-4)
    assert result.summary.n_seeds.to_dict() == {"a": 3, "b": 2}
    # The seeds' means are 5, 6.25, 4.75 and 3, 3.75. Each overlap is the residual mean
    # square of runs × cases, 13/36 and 11/24, over the number of cells.
    seeds, overlap = 31 / 144 + 9 / 64, 13 / 36 / 12 + 11 / 24 / 8
    assert pair.seed_share == approx((seeds - overlap / 2) / 0.95833**2, rel=1e-4)
    assert "34% comes from the seeds and 66% from the test set" in result.report()
    assert result.posterior(0).p_b_better[0] == approx(pair.p_value / 2)


@pytest.mark.parametrize("groups", [None, GROUPS])
@pytest.mark.parametrize(
    ("metric", "function", "runs"),
    [
        ("accuracy", metrics.accuracy_score, LABELS),
        ("f1", metrics.f1_score, LABELS),
        ("roc_auc", metrics.roc_auc_score, RISKS),
        ("average_precision", metrics.average_precision_score, RISKS),
        ("rmse", metrics.root_mean_squared_error, RISKS),
        (metrics.median_absolute_error, metrics.median_absolute_error, RISKS),
    ],
)
@pytest.mark.slow
def test_predictions_follow_the_formula(metric, function, runs, groups):
    positive = None if metric == "rmse" or callable(metric) else 1
    pair = rb.compare_predictions(
        Y, runs, metric=metric, positive=positive, groups=groups, seeds=True
    ).pairs.iloc[0]
    found = pair.difference, pair.difference / pair.statistic, pair.seed_share
    codes = np.arange(60) if groups is None else groups
    assert found == approx(by_the_book(function, runs, codes))


@pytest.mark.parametrize("name", [name for name in COMPUTED if COMPUTED[name].test])
@pytest.mark.parametrize("groups", [None, GROUPS])
def test_every_metric_keeps_its_range(name, groups):
    record = COMPUTED[name]
    runs = LABELS if record.needs in (Needs.LABELS, Needs.BINARY_LABELS) else RISKS
    positive = None if record.needs is Needs.NUMBERS else 1
    summary = rb.compare_predictions(
        Y, runs, metric=name, positive=positive, groups=groups, seeds=True
    ).summary
    assert (summary.ci_low < summary.value).all()
    assert (summary.value < summary.ci_high).all()
    assert summary[["ci_low", "ci_high"]].stack().between(*record.bounds).all()


@pytest.mark.parametrize("grouped", [False, True])
def test_a_table_and_predictions_agree(grouped):
    table = long({name: [run == Y for run in own] for name, own in LABELS.items()})
    table["who"] = GROUPS[table.case]
    from_table = seeded(table, groups="who") if grouped else seeded(table.iloc[:, :4])
    direct = rb.compare_predictions(
        Y, LABELS, seeds=True, groups=GROUPS if grouped else None
    )
    pd.testing.assert_frame_equal(from_table.pairs, direct.pairs)
    ends = ["ci_low", "ci_high"]
    pd.testing.assert_frame_equal(from_table.summary[ends], direct.summary[ends])


def test_a_models_own_interval_widens_with_the_luck_of_its_seeds():
    def width(spread):
        runs = np.linspace(50, 51, 200) + spread * np.array([[-1], [0], [1]])
        summary = seeded(long({"a": runs})).summary
        return (summary.ci_high - summary.ci_low).iloc[0]

    assert width(0) < 0.1 and width(0.5) > 1.5


@pytest.mark.parametrize("luck", [0, 0.001])
def test_runs_that_agree_by_luck_are_no_surer_than_their_average(luck):
    noise = np.random.default_rng(0).normal(size=(2, 3, 50))
    a, b = noise - noise.mean(axis=2, keepdims=True) + luck * np.arange(3)[:, None]
    pair = seeded(long({"a": a + 0.1, "b": b})).pairs.iloc[0]
    averaged = stats.ttest_rel(a.mean(axis=0) + 0.1, b.mean(axis=0))
    assert pair.statistic <= averaged.statistic + 1e-9 and pair.p_value > 0.05


@pytest.mark.parametrize(("of_seeds", "of_cases"), [(0, 0), (1, 0), (0, 1), (2, 1)])
def test_the_share_says_whether_seeds_or_cases_would_help_more(of_seeds, of_cases):
    # The variance of the mean is (of_seeds + of_cases + 1) / 100, and either remedy
    # shrinks the last part.
    rng, shares = np.random.default_rng(0), []
    for _ in range(10):
        runs = rng.normal(0, 10, (100, 100))
        runs += rng.normal(0, np.sqrt(of_seeds), (100, 1))
        runs += rng.normal(0, np.sqrt(of_cases), 100)
        result = rb.compare_predictions(
            np.zeros(100), {"a": 100 + runs}, metric="mae", seeds=True
        )
        shares.append(result.summary.seed_share.iloc[0])
    expected = (of_seeds + 0.5) / (of_seeds + of_cases + 1)
    assert np.mean(shares) == approx(expected, abs=0.07)


def cautioned(runs, **options):
    result = rb.compare_predictions(Y, runs, seeds=True, **options)
    return any("fail outright" in note for note in result.notes)


def test_a_claim_on_few_runs_is_cautioned_about_failures():
    good, poor = LABELS["new"], [1 - run for run in LABELS["old"]]
    assert cautioned({"a": good, "b": poor})
    assert cautioned({"a": good, "b": poor}, reference="b")
    assert not cautioned({"a": good * 8, "b": poor})
    assert not cautioned({"a": good[:1], "b": poor})  # the winner counts as fixed
    assert not cautioned({"a": good, "b": good[1:]})
    assert cautioned({"a": good, "b": good[1:]}, rope=0.3)


NEW, OLD = (np.array(own) for own in RISKS.values())
AUC = {"metric": "roc_auc", "positive": 1, "seeds": True}


@pytest.mark.parametrize(
    "arrange",
    [
        np.array,
        pd.DataFrame,
        iter,
        lambda runs: pd.DataFrame(runs.T),
        lambda runs: pd.concat([pd.Series(x, name="risk") for x in runs], axis=1),
        lambda runs: pd.Series(list(runs)),
        lambda runs: dict(enumerate(runs[::-1])),
        lambda runs: np.stack([1 - runs, runs], axis=2),
    ],
)
def test_runs_may_come_in_any_container(arrange):
    result = rb.compare_predictions(Y, {"new": arrange(NEW), "old": OLD}, **AUC)
    expected = rb.compare_predictions(Y, RISKS, **AUC)
    pd.testing.assert_frame_equal(result.summary, expected.summary)
    pd.testing.assert_frame_equal(result.pairs, expected.pairs)


def test_columns_may_be_named_by_model_and_run():
    table = pd.concat({"new": pd.DataFrame(NEW.T), "old": pd.DataFrame(OLD.T)}, axis=1)
    pairs = rb.compare_predictions(Y, table, **AUC).pairs
    assert pairs.equals(rb.compare_predictions(Y, RISKS, **AUC).pairs)


@pytest.mark.parametrize("arrange", [np.array, pd.DataFrame, np.ndarray.tolist])
@pytest.mark.parametrize("metric", ["roc_auc", "log_loss"])
def test_the_classes_of_one_run_are_not_taken_for_runs(arrange, metric):
    y = np.arange(60) % 3
    runs = np.random.default_rng(0).dirichlet([1, 1, 1], (4, 60)) + np.eye(3)[y] / 4
    runs /= 1.25
    models = {"many": runs[1:], "one": arrange(runs[0])}
    summary = rb.compare_predictions(y, models, metric=metric, seeds=True).summary
    alone = rb.compare_predictions(y, {"one": runs[0]}, metric=metric).summary
    assert summary.n_seeds.to_dict() == {"many": 3, "one": 1}
    assert summary.loc["one", alone.columns].tolist() == approx(alone.iloc[0].tolist())


@pytest.mark.parametrize(
    ("runs", "options", "message"),
    [
        (NEW.T, AUC, "If its columns are runs, transpose it"),
        (NEW, AUC | {"seeds": False}, "pass seeds=True"),
        ([None, NEW[0]], AUC, r"\['new'\]\[0\] must have a value"),
        ([], AUC, "one or more runs"),
        ([Y, 0 * Y], {"metric": "mcc", "seeds": True}, "dropping a failed run"),
    ],
)
def test_awkward_runs_are_refused_with_the_fix(runs, options, message):
    with pytest.raises(ValueError, match=message):
        rb.compare_predictions(Y, {"new": runs}, **options)


def test_a_doubt_about_every_run_is_said_once():
    assert len(rb.compare_predictions(Y, {"new": LABELS["new"]}, **AUC).notes) == 1


def test_a_table_of_runs_must_name_its_cases():
    with pytest.raises(ValueError, match="which case each score is for"):
        seeded(LONG.drop(columns="case"))


@pytest.mark.parametrize("options", [{}, {"groups": "case"}])
def test_runs_that_were_not_named_are_cautioned(options):
    notes = rb.compare(LONG[LONG.seed < 2], design="cases", **options).notes
    assert "seeds=" in notes[0] and "pass groups=" not in " ".join(notes)


def test_one_run_counts_as_fixed():
    single = {name: own[:1] for name, own in RUNS.items()}
    result = seeded(long(single))
    assert result.pairs.p_value[0] == approx(
        stats.ttest_rel(*np.squeeze([*single.values()])).pvalue
    )
    assert "does not cover retraining" in result.method.scope
    mixed = rb.compare_predictions(Y, LABELS | {"old": LABELS["old"][0]}, seeds=True)
    assert "Base has one run, and counts as fixed" in mixed.report(
        names={"old": "Base"}
    )


def test_a_negated_loss_with_seeds_is_shown_positive():
    shown = seeded(
        LONG.assign(score=-LONG.score), metric="neg_mean_absolute_error"
    ).shown
    plain = seeded(metric="mae")
    pd.testing.assert_frame_equal(shown.summary, plain.summary)
    pd.testing.assert_frame_equal(shown.pairs, plain.pairs)


def test_samples_within_runs_are_averaged_first():
    twice = pd.concat([LONG.assign(draw=d, score=LONG.score + d) for d in (-1, 1)])
    assert seeded(twice, average="draw").pairs.equals(seeded().pairs)


def test_runs_that_lack_cases_are_refused_by_name():
    with pytest.raises(ValueError, match="'a', run 1, at 2"):
        seeded(LONG.drop(6), metric="score", unit="case")
    dropped = seeded(LONG.drop(6), metric="score", unit="case", missing="drop")
    assert dropped.pairs.equals(
        seeded(LONG[LONG.case != 2], metric="score", unit="case").pairs
    )
    assert "no score for 'a' on 1 of them" in dropped.disclosures[0]
    crashed = LONG.assign(score=LONG.score.mask((LONG.model == "a") & (LONG.seed == 2)))
    with pytest.raises(ValueError, match="'a', run 2"):
        seeded(crashed)
    assert "'a', run 2. If" in seeded(crashed, missing="drop").disclosures[0]
    with pytest.raises(ValueError, match=r"predictions\['old'\]\[1\] has 59"):
        rb.compare_predictions(Y, {"new": [Y, Y], "old": [Y, Y[1:]]}, seeds=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"design": "runs", "seeds": "seed"}, 'for design="cases"'),
        ({"design": "cases", "seeds": True}, "names one column"),
        ({"design": "cases", "seeds": "run"}, "seeds='run' is not a column"),
        ({"design": "cases", "seeds": "seed", "average": "seed"}, "given twice"),
        ({"design": "cases", "seeds": "seed", "test": "paired-t"}, "and seeds="),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rb.compare(LONG, **options)


def test_averaging_runs_is_cautioned_and_averaging_samples_is_not():
    assert "seeds='seed'" in rb.compare(LONG, design="cases", average="seed").notes[0]
    samples = LONG.rename(columns={"seed": "sample"})
    assert "seeds=" not in str(rb.compare(samples, design="cases", average="sample"))


RIGHT = pd.Series(LABELS["new"][0] == Y, name="correct").astype(int)


@pytest.mark.parametrize(
    ("scores", "options"),
    [
        (RIGHT, {}),
        ({"net": RIGHT.tolist()}, {}),
        (RIGHT.to_frame().assign(question=range(60)), {"metric": "correct"}),
        (RIGHT.to_frame().assign(model="net", question=range(60)), {}),
        (pd.DataFrame({"net": RIGHT, "other": 1 - RIGHT}), {"columns": "net"}),
    ],
)
def test_one_model_gets_the_exact_interval(scores, options):
    result = rb.compare(scores, design="cases", **options)
    exact = stats.binomtest(RIGHT.sum(), 60).proportion_ci()
    assert result.summary[["ci_low", "ci_high"]].iloc[0].tolist() == approx(exact)
    assert result.pairs.empty and result.groups == ()
    for text in (str(result), *map(result.report, ["markdown", "latex", "html"])):
        assert f"{exact.low:.3f} to {exact.high:.3f}" in " ".join(text.split())
        assert "tested" not in text and "McNemar" not in text


@pytest.mark.parametrize("groups", [None, GROUPS])
def test_a_model_alone_has_the_interval_that_it_has_in_company(groups):
    first = {name: own[0] for name, own in RISKS.items()}
    options = {"metric": "roc_auc", "positive": 1, "groups": groups}
    alone = rb.compare_predictions(Y, {"new": first["new"]}, **options)
    assert alone.summary.equals(rb.compare_predictions(Y, first, **options).summary[:1])
    alone, both = (
        rb.compare(pd.DataFrame(first)[names], design="cases", groups=groups).summary
        for names in (["new"], ["new", "old"])
    )
    assert alone.equals(both.loc[["new"]])


def test_one_model_is_refused_where_a_difference_is_asked_for():
    with pytest.raises(ValueError, match="there is one model"):
        rb.compare(RIGHT, design="cases", rope=0.01)
    with pytest.raises(ValueError, match="two or more models"):
        rb.recommend_test(RIGHT, design="cases")


@pytest.mark.parametrize(
    ("metric", "scores", "ends"),
    [
        ("mae", [0.0, 0.1, 3.0], (0, None)),
        ("neg_mean_absolute_error", [0.0, -0.1, -3.0], (None, 0)),
        ("f1", [1.0, 0.9, 0.2], (0, 1)),
        ("f1", [100, 90, 20], (0, 100)),
    ],
)
def test_the_interval_of_a_mean_keeps_its_metrics_range(metric, scores, ends):
    result = rb.compare({"net": scores}, design="cases", metric=metric)
    plain = stats.ttest_1samp(scores, 0).confidence_interval()
    found = result.summary[["ci_low", "ci_high"]].iloc[0].tolist()
    assert found == approx(np.clip(plain, *ends))
    assert result.shown.summary.ci_low.iloc[0] == 0


LOSSES = RISKS["new"][0] * 10


@pytest.mark.parametrize(
    ("scores", "name", "ends"),
    [
        (LOSSES, "Student's t", stats.ttest_1samp(LOSSES, 0).confidence_interval()),
        (RIGHT, "Clopper", stats.binomtest(RIGHT.sum(), len(RIGHT)).proportion_ci()),
    ],
)
def test_one_models_report_names_the_interval_that_it_gives(scores, name, ends):
    result = rb.compare({"new": scores}, design="cases", higher_is_better=True)
    assert result.summary.loc["new", ["ci_low", "ci_high"]].tolist() == approx(ends)
    assert name in result.report()


def test_one_models_report_owns_up_to_our_own_intervals():
    one = {"new": LABELS["new"][0]}
    assert "Clopper" in rb.compare_predictions(Y, one).report()
    grouped = rb.compare_predictions(Y, one, groups=GROUPS)
    assert "own method, which rests on a jackknife of the groups" in grouped.report()
    assert "in 12 groups" in grouped.reading
    runs = rb.compare_predictions(Y, {"new": LABELS["new"]}, seeds=True)
    assert "own method, which counts both the seeds and the cases" in runs.report()


def test_a_run_that_failed_is_not_to_be_dropped():
    runs = {"new": [RISKS["new"][0], np.full(len(Y), np.nan)], "old": RISKS["old"]}
    with pytest.raises(ValueError, match=r"only missing values.*report the failure"):
        rb.compare_predictions(Y, runs, **AUC)


def test_predictions_beside_their_truth_are_sent_to_compare_predictions():
    table = LONG.assign(truth=LONG["case"] % 2, prediction=0.5)
    with pytest.raises(ValueError, match="for those use compare_predictions"):
        rb.compare(table, design="cases", seeds="seed")


def test_one_models_right_or_wrong_scores_do_not_bound_the_difference():
    cases = np.arange(40)
    table = pd.DataFrame({"seed": np.repeat([0, 1], 40), "case": np.tile(cases, 2)})
    table["binary"], table["graded"] = table.case % 2, 5.0 + table.case % 3 + table.seed
    for reference, sign in (("binary", -1), ("graded", 1)):
        result = rb.compare(table, design="cases", seeds="seed", reference=reference)
        pair = result.pairs.iloc[0]
        assert pair.difference == approx(sign * (5 + 39 / 40 + 0.5 - 0.5))
        assert pair.ci_low < pair.difference < pair.ci_high

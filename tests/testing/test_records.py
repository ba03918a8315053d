"""A design, test or metric is one record, and an incomplete one fails at once."""

from dataclasses import MISSING, fields, replace

import pytest
from pytest import approx
from scipy import stats

import reallybetter as rb
from reallybetter._metrics.computed import COMPUTED
from reallybetter._testing.designs import DESIGNS
from reallybetter._testing.score_tests import OMNIBUS_TESTS, PAIR_TESTS

SCORES = {"new": [0.91, 0.94, 0.92, 0.95, 0.9], "old": [0.90, 0.91, 0.90, 0.92, 0.91]}


@pytest.mark.parametrize(
    "record",
    [DESIGNS["runs"], PAIR_TESTS["sign"], OMNIBUS_TESTS["anova"], COMPUTED["f1"]],
    ids=["design", "test", "omnibus", "metric"],
)
def test_a_missing_part_is_named(record):
    parts = {f.name: getattr(record, f.name) for f in fields(record)}
    required = [f.name for f in fields(record) if f.default is MISSING]
    assert len(required) >= 5
    for name in required:
        with pytest.raises(TypeError, match=name):
            type(record)(**{k: v for k, v in parts.items() if k != name})


def test_a_record_cannot_name_a_test_that_is_not_there():
    with pytest.raises(LookupError, match="tukey"):
        replace(DESIGNS["runs"], tests=(*DESIGNS["runs"].tests, "tukey"))
    with pytest.raises(LookupError, match="kruskal"):
        replace(DESIGNS["runs"], many="kruskal")
    with pytest.raises(LookupError, match="tukey"):
        replace(OMNIBUS_TESTS["anova"], posthocs=("tukey",))


def test_a_new_design_needs_nothing_but_its_record(monkeypatch):
    monkeypatch.setitem(DESIGNS, "blocks", replace(DESIGNS["folds"], rows="blocks"))
    result = rb.compare(SCORES, design="blocks", test_fraction=0.2)
    t = stats.ttest_rel(*SCORES.values()).statistic * (0.2 / (0.2 + 0.25)) ** 0.5
    assert result.pairs.statistic[0] == approx(t)
    assert result.posterior(0).p_a_better[0] == approx(stats.t.cdf(t, 4))
    assert rb.recommend_test(SCORES, design="blocks").test == "corrected-t"
    assert "on 5 blocks" in result.report()


def test_the_documented_fields():
    result = rb.compare(SCORES, design="runs", metric="roc_auc", reference="old")
    assert (result.kind, result.method.design) == ("scores", "runs")
    assert (result.method.metric, result.method.test) == ("ROC AUC", "paired t-test")
    assert (result.favours_a, result.degrees_of_freedom) == ((False,), (4,))
    result.scores["new"][0] = 0
    assert {name: list(x) for name, x in result.scores.items()} == SCORES
    fitted = rb.compare_predictions([0, 1, 1], {"a": [0, 1, 0], "b": [1, 1, 1]})
    assert (fitted.kind, fitted.scores) == ("predictions", {})

"""The tests of fitted models on one test set. A metric's record names its test."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.util import hash_pandas_object

from .._metrics.computed import COMPUTED
from .._metrics.record import Computed, Needs, Predicted
from .._stats import curves, jackknife, resampling, ties
from .._stats.common import Array, Interval, Outcome, Question
from .._stats.jackknife import Jackknifed
from .._stats.resampling import Resampled, Resampling, progress
from . import cautions
from .score_tests import PAIR_TESTS
from .verdict import PairTest


class Scored(NamedTuple):
    """Models on one test set, with their metric and its values."""

    metric: Computed
    models: list[Predicted]
    values: Array
    groups: Array | None
    resampling: Resampling

    @property
    def sign(self) -> int:
        """What makes higher better, as every test expects."""
        return 1 if self.metric.higher_is_better else -1


@dataclass(frozen=True, kw_only=True)
class PredictionTest(PairTest):
    """The record of a test that starts from predictions."""

    prepare: Callable[[Scored], list[Any]]  # gives each model's sample for ``run``
    # One model's interval from its sample, for a metric that has none of its own.
    interval: Callable[[Any, Interval, float], Interval] | None = None
    estimate: str = "difference"
    rows: str = "cases"  # completes "There are too few ..."
    # A large-sample test is cautioned below so many cases, with its false-alarm rate.
    few_cases: int = 0
    most_false_alarms: str = ""


def _right_or_wrong(scored: Scored) -> list[Array]:
    return [model.prediction == model.truth for model in scored.models]


def _placed_cases(scored: Scored) -> list[curves.Placements]:
    return [curves.placements(model.truth, model.prediction) for model in scored.models]


def _resamples(scored: Scored) -> list[Resampled]:
    """Score all the models on the same resamples of the cases."""
    metric, models, values, _, plan = scored
    truth, sign = models[0].truth, scored.sign
    worst_first = np.argsort(ties.ranks(sign * values), kind="stable")
    columns = [truth, *(models[i].prediction for i in worst_first)]
    first, sizes = resampling.distinct_cases(columns)
    scorers = [metric.scorer(model.take(first)) for model in models]
    most = 5 if metric.needs is Needs.ANYTHING else 100  # a function may be slow
    draws = resampling.bootstrap(scorers, sizes, plan, most)
    draws = draws[:, np.isfinite(draws).all(axis=0)]
    if (lost := plan.n_resamples - draws.shape[1]) > plan.n_resamples / 2:
        raise ValueError(
            f"The metric is undefined in {lost} of {plan.n_resamples} resamples. A"
            " class is too rare, or too rarely predicted: use a larger test set or"
            " another metric."
        )
    if metric.rests_on is not None:
        n_cases = int(np.sum(truth == metric.rests_on))
    else:  # the rarer of two classes, or nearly all of a regression's cases
        largest_class = resampling.distinct_cases([truth])[1].max()
        n_cases = int(len(truth) - largest_class) or len(truth)
    width = metric.width
    return [
        Resampled(sign * value, sign * own, max(n_cases, 2), lost, width)
        for value, own in zip(values, draws, strict=True)
    ]


def _left_out(scored: Scored) -> list[Jackknifed]:
    """Score all the models without each group in turn; a lone case is a group."""
    metric, models, values, _, plan = scored
    groups: Any = scored.groups  # None only for a metric of means, which allows it
    truth, sign = models[0].truth, scored.sign
    if groups is not None and metric.left_out is None:
        groups = jackknife.pooled(groups, plan)
    if groups is None:
        df = max(len(truth) - 1, 1)
    elif metric.rests_on is not None:
        df = jackknife.degrees_of_freedom(groups[truth == metric.rests_on])
    else:
        df = jackknife.degrees_of_freedom(
            groups, truth if metric.weighs_classes else None
        )
    samples = []
    for model, value in zip(progress(models, "model"), values, strict=True):
        if metric.left_out:
            left_out = metric.left_out(model, groups)
        else:
            left_out = jackknife.scores_left_out(metric.scorer(model), groups)
        width = metric.width
        samples.append(Jackknifed(sign * value, sign * left_out, df, width))
    return samples


def _runs_left_out(scored: Scored) -> list[Jackknifed]:
    """Score every run without each group in turn, or else without each case."""
    metric, models, values, groups, _ = scored
    if groups is not None:
        return _left_out(scored)
    cases = np.arange(len(models[0].truth))
    if metric.case_left_out:
        df = jackknife.degrees_of_freedom(cases, models[0].truth)
        width, sign = metric.width, scored.sign
        return [
            Jackknifed(sign * value, sign * metric.case_left_out(model), df, width)
            for model, value in zip(models, values, strict=True)
        ]
    if metric.left_out is None:  # cases may be pooled, and their order must not matter
        columns = [models[0].truth, *(model.prediction for model in models)]
        hashes = (hash_pandas_object(pd.DataFrame(x), index=False) for x in columns)
        cases = np.argsort(np.argsort(np.sum(list(hashes), axis=0), kind="stable"))
    return _left_out(scored._replace(groups=cases))


def _checked_jackknife(a: Jackknifed, b: Jackknifed, question: Question) -> Outcome:
    if not np.isfinite([a.left_out, b.left_out]).all():
        raise ValueError(
            "The metric is undefined without one of the groups or cases, as when it"
            " holds all of a class. Use a more varied test set, or another metric."
        )
    return jackknife.paired_test(a, b, question)


_JACKKNIFE = PredictionTest(
    title="paired jackknife t-test",
    symbol="t",
    prepare=_left_out,
    run=_checked_jackknife,
    interval=jackknife.interval,
    cautions=(cautions.skewed_losses,),
)
PREDICTION_TESTS = {
    "mcnemar": PredictionTest(**vars(PAIR_TESTS["mcnemar"]), prepare=_right_or_wrong),
    "delong": PredictionTest(
        title="DeLong test",
        symbol="z",
        prepare=_placed_cases,
        run=curves.delong,
        cautions=(),
        few_cases=100,
        most_false_alarms="9%",
    ),
    "bootstrap": PredictionTest(
        title="paired expanded percentile bootstrap",
        symbol="",
        source="{n_resamples} resamples of the cases",
        rows="resamples or cases",
        prepare=_resamples,
        run=resampling.paired_bootstrap,
        interval=resampling.percentile_interval,
        cautions=(cautions.lost_resamples, cautions.constant_resamples),
        few_cases=30,
        most_false_alarms="7%",
    ),
    "jackknife": _JACKKNIFE,
    # For a mean, the jackknife is the paired t-test.
    "paired-t": replace(_JACKKNIFE, title="paired t-test of each case's loss"),
}
GROUPED = replace(
    _JACKKNIFE,
    title=PAIR_TESTS["cluster-t"].title,
    source=PAIR_TESTS["cluster-t"].source,
    rows="groups",
    cautions=(cautions.borderline_on_groups,),
)
SEEDED = replace(
    _JACKKNIFE,
    title=PAIR_TESTS["seeds-and-cases"].title,
    source=PAIR_TESTS["seeds-and-cases"].source,
    prepare=_runs_left_out,
    cautions=PAIR_TESTS["seeds-and-cases"].cautions,
)
if _unknown := {m.test for m in COMPUTED.values() if m.test} - PREDICTION_TESTS.keys():
    raise LookupError(f"A metric's record names the unknown tests {_unknown}.")

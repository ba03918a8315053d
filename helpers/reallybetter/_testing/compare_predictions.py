"""Compare fitted models on one test set."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, product
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import check_names, count, listed, model_names, span
from .._metrics.direction import checked_direction, of_function
from .._metrics.function import perfect_and_chance
from .._metrics.record import Computed, Needs, Predicted
from .._result import Comparison
from .._stats import jackknife, ties
from .._stats.common import Array
from .._stats.resampling import Resampling
from .._table import cases
from .._table import predictions as checks
from .._table.runs import named_runs
from . import cautions, margin, measuring, posteriors
from .designs import about_cases
from .prediction_tests import SEEDED, PredictionTest, Scored
from .summary import interval_by, seed_columns
from .verdict import checked_question, comparison, run_pairs


def compare_predictions(
    y_true: Any,
    predictions: Mapping[Any, Any] | pd.DataFrame,
    *,
    metric: str | Callable[..., float] = "accuracy",
    positive: Hashable | None = None,
    groups: Any = None,
    seeds: bool = False,
    higher_is_better: bool | None = None,
    reference: Hashable | None = None,
    alternative: str = "two-sided",
    correction: str = "holm",
    alpha: float = 0.05,
    rope: float | None = None,
    n_resamples: int = 2000,
    random_state: int | None = 0,
) -> Comparison:
    """Test which fitted models differ on one test set.

    Accuracy uses the exact McNemar test, ROC AUC the DeLong test, and the metrics of
    regression and probabilities a t-test. Any other uses a paired bootstrap of the
    cases. With ``groups``, every metric uses a jackknife that leaves out whole groups.
    With ``seeds``, it uses one that counts the training runs too.

    Parameters
    ----------
    y_true : array-like
        The true labels or targets.
    predictions : mapping of name to array-like, or DataFrame
        Each model's predictions, in the form that the metric takes. One model alone
        gets its value and interval, and no pairs.
    metric : str or callable, default "accuracy"
        - of labels: ``"accuracy"``, ``"balanced_accuracy"``, ``"macro_f1"``, ``"mcc"``,
          ``"recall"`` (``"sensitivity"``), ``"specificity"``, ``"precision"``
          (``"ppv"``), ``"npv"``, ``"f1"``;
        - of scores for the positive class: ``"roc_auc"`` (``"auc"``),
          ``"average_precision"``;
        - of probabilities: ``"brier"``, ``"log_loss"``, ``"roc_auc"``. Pass all of
          ``predict_proba``, with columns in sorted order or labelled by class; for two
          classes the positive one's column will do;
        - of numbers: ``"rmse"``, ``"mae"``, ``"r2"``;
        - a function of ``(y_true, prediction)``, either of which may be 2-D.
    positive : label, optional
        The class that you want to detect. Required by the metrics that depend on it.
    groups : array-like, optional
        Each case's patient, task or block of time. Pass it unless the cases are
        independent. The verdict is then about new groups.
    seeds : bool, default False
        Whether each model's value is a list of predictions, one for each training run,
        or a DataFrame with a column for each. The metric is then averaged over the
        runs, and the result counts their luck and that of the cases. Their number may
        differ.
    higher_is_better : bool, optional
        For a function. By default it is found by scoring the truth against itself.
    reference, alternative, correction, alpha, rope
        As in :func:`compare`.
    n_resamples : int, default 2000
        Bootstrap resamples. No two-sided p-value can be below 2 / (n_resamples + 1).
    random_state : int or None, default 0
        Seeds the resamples.

    Returns
    -------
    Comparison
        Its ``summary`` has each model's ``value``, ``ci_low`` and ``ci_high``.

    Examples
    --------
    >>> import reallybetter as rb
    >>> truth = [1] * 10
    >>> guesses = {"new": [0] + [1] * 9, "old": [1] + [0] * 5 + [1] * 4}
    >>> result = rb.compare_predictions(truth, guesses)
    >>> result.pairs[["a", "b", "difference", "p_value"]]
         a    b  difference  p_value
    0  new  old         0.4  0.21875
    """
    if not isinstance(predictions, Mapping) and not hasattr(predictions, "columns"):
        raise TypeError(
            'predictions must map names to predictions, as in {"new": a, "old": b}.'
        )
    if not isinstance(seeds, bool | np.bool_):
        raise TypeError(f"seeds must be True or False: got {seeds!r}.")
    if seeds and isinstance(predictions, pd.DataFrame):  # columns may be (model, run)
        predictions = {
            name: predictions[name] for name in predictions.columns.unique(0)
        }
    given = list(getattr(predictions, "columns", predictions))
    if not given or len(set(given)) < len(given):
        raise ValueError(
            "predictions needs one or more models, each with its own name."
        )
    check_names(given)
    higher_is_better = checked_direction(higher_is_better)
    question = checked_question(given, reference, alternative, correction, alpha, rope)
    rng = np.random.default_rng(random_state)
    resampling = Resampling(count("n_resamples", n_resamples, 100), rng)

    # Check the cases, and score each model.
    runs = {name: named_runs(name, predictions[name], seeds, y_true) for name in given}
    inputs = {label: run for own in runs.values() for label, run in own.items()}
    record = _checked_metric(
        metric, next(iter(inputs.values())), positive, higher_is_better
    )
    models = checks.predicted(
        {"y_true": y_true, **inputs}, record.needs, positive, str(metric)
    )
    codes = cases.groups_of({"y_true": y_true, **inputs}, groups)
    by_label = dict(zip(inputs, models, strict=True))
    values = _metric_values(record, by_label, seeds)
    notes: list[str] = []
    for own, check in product(runs.values(), (checks.odd_scores, checks.doubts)):
        doubts = (list(check(label, by_label[label], record.needs)) for label in own)
        notes += next(filter(None, doubts), [])  # one run makes the point
    way = "Higher" if record.higher_is_better else "Lower"
    direction = f"{way} is better, by the metric {metric!r}."
    if callable(metric):
        perfect, chance = perfect_and_chance(record, models[0])
        meaning = of_function(record.title, values, perfect, chance, higher_is_better)
        record = replace(
            record,
            title=meaning.name.replace("_", " "),
            higher_is_better=meaning.higher_is_better,
        )
        notes += meaning.notes
        direction = meaning.reading
    scored = Scored(record, models, values, codes, resampling)

    # Put the best first, and test.
    n_runs = {name: len(own) for name, own in runs.items()}
    measure = _as_retrained if seeds else _as_fitted
    test, samples, summary, on_intervals = measure(scored, n_runs, question.alpha)
    guesses = {name: [by_label[x].prediction for x in runs[name]] for name in given}
    findings = run_pairs(
        test, samples, question, lambda a, b: np.array_equal(guesses[a], guesses[b])
    )

    counts = list(n_runs.values()) if seeds else []
    n, scope = about_cases(len(models[0].truth), codes, counts, len(given))
    sample = f"one test set of {n}"
    if positive is not None:
        sample += f", with {positive} as the positive class"
    pairing = f"{'Paired by case' if len(given) > 1 else 'Cases'}, in order"
    pairing += "" if codes is None else f", in {codes.max() + 1} groups"
    pairing += f", with {span(counts)} training runs each." if seeds else "."
    notes += _about_size(test, models[0]) if findings.pairs else []
    notes += margin.about_units(rope, values) if rope else []
    notes += _about_time(y_true) if codes is None else cautions.about_groups(codes)
    notes += on_intervals
    notes += cautions.about_findings(findings, "predictions", test.rows)
    # The methods name the bootstrap, so a reader must learn where it gave way.
    is_bootstrap = cautions.constant_resamples in test.cautions
    setting = {
        "design": "predictions",
        "sample": sample,
        "n": n,
        "scope": scope,
        "metric": record.title,
        "higher_is_better": record.higher_is_better,
        "one_scale": True,
        "interval_by": interval_by(record.interval_by, codes is not None, seeds),
    }
    return comparison(
        findings,
        summary,
        setting,
        kind="predictions",
        reading=f"Models: {listed(given, 20)}. {pairing} {direction}",
        notes=tuple(notes),
        disclosures=tuple(
            cautions.constant_resamples(findings) if is_bootstrap else ()
        ),
        _scores={},
        _rows=pd.RangeIndex(0),
        _posterior=posteriors.refused,
    )


Measured = tuple[PredictionTest, dict[Hashable, Any], pd.DataFrame, list[str]]
SUMMARY_COLUMNS = ["value", "ci_low", "ci_high"]


def _best_first(names: list[Hashable], gains: Array) -> Array:
    """Order the models, with their names to break ties."""
    return np.lexsort([np.array([str(name) for name in names]), ties.ranks(-gains)])


def _as_fitted(scored: Scored, n_runs: dict[Hashable, int], alpha: float) -> Measured:
    """Return the test, its samples, the summary and its cautions, for single runs."""
    own_intervals = measuring.own_intervals(scored, alpha)
    order = _best_first(list(n_runs), scored.sign * scored.values)
    names = [list(n_runs)[i] for i in order]
    models = [scored.models[i] for i in order]
    scored = scored._replace(models=models, values=scored.values[order])
    test = measuring.chosen_test(scored)
    samples = dict(zip(names, test.prepare(scored), strict=True))
    rows, notes = measuring.widened(
        scored,
        [own_intervals[i] for i in order],
        {repr(name): sample for name, sample in samples.items()},
        alpha,
    )
    return test, samples, pd.DataFrame(rows, model_names(names), SUMMARY_COLUMNS), notes


def _as_retrained(
    scored: Scored, n_runs: dict[Hashable, int], alpha: float
) -> Measured:
    """Return the same for each model's mean over its training runs."""
    each, sign = iter(SEEDED.prepare(scored)), scored.sign
    means = [jackknife.over_runs(list(islice(each, n))) for n in n_runs.values()]
    order = _best_first(list(n_runs), np.array([mean.value for mean in means]))
    samples = {list(n_runs)[i]: means[i] for i in order}
    low, high = sorted(sign * bound for bound in scored.metric.bounds)
    ends = np.array(
        [jackknife.interval(x, (low, high), alpha) for x in samples.values()]
    )
    ends = np.sort(sign * ends).clip(*scored.metric.limits)
    rows = np.column_stack([[sign * x.value for x in samples.values()], ends])
    for row, i in enumerate(order):
        if means[i].runs.n == 1:  # a single run has its usual interval
            at = sum(islice(n_runs.values(), i))
            alone = scored._replace(
                models=scored.models[at : at + 1], values=scored.values[at : at + 1]
            )
            rows[row] = _as_fitted(alone, {"": 1}, alpha)[2].iloc[0].tolist()
    summary = pd.DataFrame(rows, model_names(list(samples)), SUMMARY_COLUMNS) + 0.0
    notes: list[str] = []
    is_mean_loss = scored.metric.interval is None and scored.metric.left_out
    if is_mean_loss and scored.groups is None:
        tails = {repr(name): sample.left_out for name, sample in samples.items()}
        notes += cautions.heavy_tails(tails, scored.metric.title, few=15)
    return SEEDED, samples, summary.assign(**seed_columns([*samples.values()])), notes


def _checked_metric(
    metric: str | Callable[..., float],
    prediction: Any,
    positive: Hashable,
    higher_is_better: bool | None,
) -> Computed:
    """Find the metric, and refuse the options that cannot apply to it."""
    record = measuring.metric_record(metric, prediction)
    if not record.test:
        raise ValueError(
            f"{record.title} describes the test set, not a model. Choose another."
        )
    if positive is not None and record.needs in (Needs.ANYTHING, Needs.NUMBERS):
        raise ValueError(
            "positive= has no effect on a callable metric, or on one for regression."
            " Drop it, or set it inside the function."
        )
    if not callable(metric) and higher_is_better is (not record.higher_is_better):
        way = "higher" if record.higher_is_better else "lower"
        raise ValueError(
            f"A {way} {record.title} is always better. Drop higher_is_better=."
        )
    return record


def _metric_values(
    metric: Computed, models: dict[str, Predicted], seeds: bool
) -> Array:
    """Score each model, and refuse what cannot be tested."""
    truth = next(iter(models.values())).truth
    if metric.needs is Needs.SCORES and min(truth.sum(), (~truth).sum()) < 2:
        raise ValueError(
            "One class has a single case, so no test is possible. Use a larger test"
            " set."
        )
    values = np.array([metric.value(model) for model in models.values()])
    for name, value in zip(models, values, strict=True):
        if metric.needs is Needs.ANYTHING and not np.isfinite(value):
            raise ValueError(
                f"The metric is {value} for {name}. It must return a finite number."
            )
        if np.isnan(value):
            remedy = "Leave that model out, or choose another metric."
            if seeds:
                remedy = "Choose another metric: dropping a failed run is unfair."
            raise ValueError(
                f"{metric.title} is undefined for {name}, as"
                f" {metric.why_undefined(not np.ptp(truth))}. {remedy}"
            )
    return values


def _about_time(y_true: Any) -> Iterator[str]:
    """Caution where the cases are labelled as steps in time."""
    if isinstance(getattr(y_true, "index", None), pd.DatetimeIndex | pd.PeriodIndex):
        yield (
            "The cases are dated, but each counts as independent. If errors run in"
            " streaks, p-values are far too small: pass about eight long consecutive"
            " blocks as groups=."
        )


def _about_size(test: PredictionTest, model: Predicted) -> Iterator[str]:
    """Caution where a large-sample test has few cases to go on."""
    n, subject = len(model.truth), "there are"
    if model.n_classes:
        n = np.unique(model.truth, return_counts=True)[1].min()
        subject = "the rarest class has"
    if n < test.few_cases:
        yield (
            f"The {test.title} is a large-sample method, and {subject} only {n} cases."
            " Its p-values may be too small and its intervals too narrow: in our"
            f" simulations it raised up to {test.most_false_alarms} false alarms at a"
            " nominal 5%."
        )

"""Describe each model's scores."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import model_names
from .._metrics.direction import Meaning
from .._stats import jackknife, many_ranks, ties
from .._stats.common import Array, Estimate, Interval, Question
from .._stats.jackknife import Jackknifed
from .._stats.means import t_test
from .._stats.proportions import CLOPPER_PEARSON, clopper_pearson, is_right_or_wrong
from .._table.table import ScoreTable
from .designs import Design


def summarise(
    table: ScoreTable,
    jackknifed: dict[Hashable, Jackknifed],
    meaning: Meaning,
    plan: Design,
    ranked: bool,
    alpha: float,
) -> pd.DataFrame:
    """Give a row for each model, best first. Names break only the last ties."""
    names, samples = list(table.scores), list(table.scores.values())
    sign = 1 if meaning.higher_is_better else -1
    columns = {
        "mean": [x.mean() for x in samples],
        "sd": [0.0 if ties.is_constant(x) else x.std(ddof=1) for x in samples],
        "median": [_median(x) for x in samples],
        "n": [len(x) for x in samples],
    }
    by_mean = ties.ranks(-sign * np.array(columns["mean"]))
    keys: list[Any] = [list(map(str, names)), by_mean]
    if ranked:
        rank = many_ranks.within_rows if plan.paired else many_ranks.across_samples
        columns["mean_rank"] = [x.mean() for x in rank([-sign * x for x in samples])]
        keys.append(columns["mean_rank"])
    if plan.per_case:
        ends = [_mean_interval(table, m, jackknifed.get(m), alpha) for m in names]
        columns["ci_low"], columns["ci_high"] = np.clip(ends, *meaning.bounds).T + 0.0
    if table.runs:
        columns |= seed_columns([jackknifed[name] for name in names])
    order = np.lexsort(keys)
    ordered = {name: np.take(column, order) for name, column in columns.items()}
    return pd.DataFrame(ordered, model_names([names[i] for i in order]), copy=False)


def jackknifed_means(table: ScoreTable) -> dict[Hashable, Jackknifed]:
    """Jackknife each model's mean, if the cases come in groups or from several runs."""
    if table.groups is None and not table.runs:
        return {}
    runs = table.runs or {name: own[None] for name, own in table.scores.items()}
    return {name: jackknife.of_mean(own, table.groups) for name, own in runs.items()}


def seed_columns(models: list[Jackknifed]) -> dict[str, list[float]]:
    """Give each model's number of runs, and their share of its variance."""
    return {
        "n_seeds": [model.runs.n for model in models],
        "seed_share": [jackknife.estimate_of(model)[1] for model in models],
    }


def _mean_interval(
    table: ScoreTable, name: Hashable, jackknifed: Jackknifed | None, alpha: float
) -> Interval:
    """Bound one model's mean over cases, and over its runs if it has several."""
    runs = table.runs.get(name, table.scores[name][None])
    is_binary = is_right_or_wrong(runs)
    # A few groups need the interval to lean, and the range shows to which side.
    bounds = (0, 1) if is_binary else (runs.min(), runs.max())
    if bounds[0] == bounds[1]:
        return bounds
    if jackknifed and len(runs) > 1:
        return jackknife.interval(jackknifed, bounds, alpha)
    n = runs.size
    if is_binary:
        low, high = clopper_pearson(runs.sum(), n, alpha)
    else:
        mean = Estimate(runs.mean(), runs.std(ddof=1) / np.sqrt(n), n - 1)
        low, high = t_test(mean, Question(alpha=alpha)).interval
    if jackknifed is None or table.groups is None:
        return low, high
    on_groups = jackknife.interval(jackknifed, bounds, alpha)
    return min(low, on_groups[0]), max(high, on_groups[1])  # groups never narrow it


def interval_by(independent: str, has_groups: bool, has_seeds: bool) -> str:
    """Name a model's own interval, given its name for independent cases."""
    if has_seeds:
        return "reallybetter's own method, which counts both the seeds and the cases"
    if has_groups:
        return "reallybetter's own method, which rests on a jackknife of the groups"
    return independent


def mean_interval_by(table: ScoreTable) -> str:
    """Name the intervals that `summarise` gives for test cases."""
    names = [
        CLOPPER_PEARSON if is_right_or_wrong(scores) else "Student's t distribution"
        for scores in table.scores.values()
    ]
    independent = " or ".join(dict.fromkeys(names))
    return interval_by(independent, table.groups is not None, bool(table.runs))


def _median(scores: Array) -> float:
    """Partition at one place, which is several times as fast as NumPy's median."""
    half = len(scores) // 2
    ordered = np.partition(scores, half)
    below = ordered[half] if len(scores) % 2 else ordered[:half].max()
    return (below + ordered[half]) / 2

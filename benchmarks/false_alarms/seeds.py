"""False alarms and coverage when both the training runs and the test cases are drawn.

The public call is too slow for so many trials. So all of a model's runs are scored at
once here, and handed to the package's own test. A test holds the two routes equal.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import special

from reallybetter._stats import jackknife
from reallybetter._stats.common import Question
from reallybetter._stats.jackknife import Jackknifed
from reallybetter._stats.seeds import runs_of
from reallybetter._testing import cautions
from reallybetter._testing.prediction_tests import SEEDED
from reallybetter._testing.verdict import run_pairs

from .trials import (
    ALPHA,
    FALSE_ALARM,
    POWER,
    SILENT_ALARM,
    TEST_DOUBTS,
    TEST_NOTED,
    Row,
    counted,
    coverage,
    doubted,
    seed_for,
)


class Quality(NamedTuple):
    """A run's metric on the whole population."""

    usual: float
    luck: float  # its SD between seeds
    failed: float
    better: float  # the usual value of a model that is truly better


class Luck(NamedTuple):
    """What varies. Every run also has noise of its own on each case."""

    of_seeds: bool
    of_cases: bool  # some cases suit one model, whatever its seed
    failures: tuple[float, float] = (0, 0)  # each model's share of failed runs


METRICS = {
    "accuracy": Quality(0.8, 0.015, 0.5, 0.85),
    "roc_auc": Quality(0.85, 0.015, 0.5, 0.9),
    "rmse": Quality(1, 0.03, 2, 0.9),
}
STEADY = {
    "neither": Luck(False, False),
    "seeds": Luck(True, False),
    "cases": Luck(False, True),
    "seeds and cases": Luck(True, True),
}
LUCK = STEADY | {
    "both fail": Luck(True, True, (0.1, 0.1)),
    "one fails": Luck(True, True, (0.1, 0)),
}
TESTS = "seeds", "only cases", "only seeds"
SEEDS = (3, 3), (5, 5), (10, 10), (3, 10)
TEST_SETS = (200, 1), (1000, 1), (400, 20)  # cases, and how many make a group


class Setting(NamedTuple):
    """Two models on one test set. Their true means are equal, unless one is better."""

    metric: str
    luck: str
    seeds: tuple[int, int]
    size: int
    group_size: int
    is_better: bool = False

    def truth(self) -> float:
        """Return the first model's mean over all runs and cases."""
        usual, _, failed, better = METRICS[self.metric]
        share = LUCK[self.luck].failures[0]
        return better if self.is_better else (1 - share) * usual + share * failed

    def groups(self) -> np.ndarray:
        """Return each case's group, which may be the case alone."""
        return np.arange(self.size) // self.group_size


def draw(setting: Setting, rng: np.random.Generator) -> tuple[np.ndarray, list]:
    """Return the truth, and each model's predictions as runs × cases.

    Of the noise, 40% is the run's own and the rest is the case's; a third of that may
    differ between the models. With groups, half of each part is the group's.
    """
    quality, luck = METRICS[setting.metric], LUCK[setting.luck]
    n, groups = setting.size, setting.groups()

    def noise(rows: int) -> np.ndarray:
        own = rng.normal(size=(rows, n))
        if setting.group_size == 1:
            return own
        return (own + rng.normal(size=(rows, groups[-1] + 1))[:, groups]) / np.sqrt(2)

    y = rng.normal(size=n) if setting.metric == "rmse" else rng.random(n) < 0.5
    shared, suited, guesses = noise(1), 0.2 * luck.of_cases, []
    means = setting.truth(), setting._replace(is_better=False).truth()
    for s, mean, share in zip(setting.seeds, means, luck.failures, strict=True):
        usual = (mean - share * quality.failed) / (1 - share)
        true = rng.normal(usual, quality.luck * luck.of_seeds, (s, 1))
        true[rng.random(s) < share] = quality.failed
        errors = np.sqrt(0.6 - suited) * shared + np.sqrt(suited) * noise(1)
        errors = errors + np.sqrt(0.4) * noise(s)
        if setting.metric == "rmse":
            guesses.append(y + true * errors)
        elif setting.metric == "roc_auc":
            guesses.append(np.sqrt(2) * special.ndtri(true) * y + errors)
        else:
            guesses.append(2 * special.ndtri(true) * (y - 0.5) + errors > 0)
    return y, guesses


def _auc_parts(y: np.ndarray, runs: np.ndarray, m: int) -> tuple[np.ndarray, ...]:
    """Count the pairs in the right order, then all pairs: in all, and in each group."""
    order = runs.argsort(axis=1)  # the scores never tie
    is_positive, wins = y[order], np.empty(runs.shape)
    below, above = (~is_positive).cumsum(axis=1), y.sum() - is_positive.cumsum(axis=1)
    np.put_along_axis(wins, order, np.where(is_positive, below, above), axis=1)
    labels, scores = y.reshape(-1, m), runs.reshape(len(runs), -1, m)
    is_pair = labels[..., None] > labels[:, None]
    within = (is_pair & (scores[..., None] > scores[..., None, :])).sum(axis=(2, 3))
    total = wins.sum(axis=1) / 2
    kept = total[:, None] - wins.reshape(scores.shape).sum(axis=2) + within
    pairs = (y.sum() - labels.sum(axis=1)) * ((~y).sum() - (~labels).sum(axis=1))
    return total / (y.sum() * (~y).sum()), kept / pairs


def scored(
    setting: Setting, y: np.ndarray, runs: np.ndarray
) -> tuple[np.ndarray, Jackknifed]:
    """Return each run's metric, and the jackknife of their mean. RMSE is negated."""
    n, m = setting.size, setting.group_size
    df = n // m - 1
    if setting.metric == "roc_auc":
        values, left_out = _auc_parts(y, runs, m)
        df = jackknife.degrees_of_freedom(setting.groups(), y)
    else:
        terms = (runs - y) ** 2 if setting.metric == "rmse" else runs == y
        sums = terms.reshape(len(runs), -1, m).sum(axis=2)
        values = sums.sum(axis=1) / n
        left_out = (n * values[:, None] - sums) / (n - m)
        if setting.metric == "rmse":
            values, left_out = -np.sqrt(values), -np.sqrt(left_out)
    mean = Jackknifed(values.mean(), left_out.mean(axis=0), df)
    return values, mean._replace(runs=runs_of(values, left_out))


class Trial(NamedTuple):
    """What the package finds, and the p-values of the tests that count less."""

    p_value: float
    first_leads: bool
    interval: list[float]  # the first model's own
    notes: list[str]  # those of the test itself
    only_cases: float  # as with average="seed"
    only_seeds: float  # Welch's test of the runs' scores


def judged(setting: Setting, y: np.ndarray, guesses: list) -> Trial:
    """Test one draw in all three ways."""
    (first, a), (second, b) = (scored(setting, y, runs) for runs in guesses)
    question = Question(alpha=ALPHA)
    found = run_pairs(SEEDED, {0: a, 1: b}, question, lambda *_: False)
    bounds = (-np.inf, 0) if setting.metric == "rmse" else (0, 1)
    gap = Jackknifed(a.value - b.value, a.left_out - b.left_out, a.df)
    terms = np.array([x.var(ddof=1) / len(x) for x in (first, second)])
    with np.errstate(all="ignore"):  # a few runs may tie
        df = terms.sum() ** 2 / np.sum(terms**2 / np.subtract(setting.seeds, 1))
        t = gap.value / np.array([gap.standard_error(), np.sqrt(terms.sum())])
    return Trial(
        found.pairs[0].p_adjusted,
        gap.value > 0,
        sorted(np.abs(jackknife.interval(a, bounds, ALPHA))),
        list(cautions.about_findings(found, "predictions", "cases")),
        *2 * special.stdtr([a.df, df], -np.abs(t)),
    )


def two_models(setting: Setting, trials: int) -> Iterator[Row]:
    """Count the false alarms and the coverage, or else the power."""
    rng = np.random.default_rng(seed_for("runs and cases", *setting))
    each = [judged(setting, *draw(setting, rng)) for _ in range(trials)]
    p, first_leads, intervals, notes, *others = zip(*each, strict=True)
    scenario = "{}, {} and {} seeds".format(setting.luck, *setting.seeds)
    scenario += ", grouped" * (setting.group_size > 1)
    cell = {"metric": setting.metric, "scenario": scenario, "size": setting.size}
    for test, p_values in zip(TESTS, [p, *others], strict=True):
        found = np.less_equal(p_values, ALPHA)
        if setting.is_better:
            yield counted(POWER, found & first_leads, test=test, **cell)
        else:
            yield counted(FALSE_ALARM, found, test=test, **cell)
    found, noted = np.less_equal(p, ALPHA), doubted(TEST_DOUBTS, notes)
    cell["test"] = TESTS[0]
    if setting.is_better:
        yield counted(TEST_NOTED, found & first_leads & noted, **cell)
        return
    yield counted(SILENT_ALARM, found & ~noted, **cell)
    if setting.luck not in STEADY:
        cell["test"] = "failing seeds"
    yield from coverage(intervals, notes, setting.truth(), **cell)


def run(trials: int) -> Iterator[Row]:
    """Measure every cell."""
    for metric, seeds, test_set in product(METRICS, SEEDS, TEST_SETS):
        for luck in LUCK:
            yield from two_models(Setting(metric, luck, seeds, *test_set), trials)
        better = Setting(metric, "seeds and cases", seeds, *test_set, is_better=True)
        yield from two_models(better, trials)

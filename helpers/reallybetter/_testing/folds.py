"""Splits of one data set: their size, their description, and their cautions.

Every rate that is quoted is the highest for two models in docs/false-alarms.md.
"""

from collections.abc import Iterator

import numpy as np

from .._arguments import fraction, span
from .._table.splits import Splits
from .verdict import Findings

RECIPE = (
    "The recipe for folds is cross_validate_models(cv=2, repeats=10), then the"
    " corrected t-test."
)
ONE_PASS = (
    "With unstable learners such as shallow trees, treat a p-value above 0.01 as weak"
    " evidence. On one 10-fold, this test raised up to 10% false alarms at a nominal 5%"
    f" in reallybetter's simulations. {RECIPE}"
)
REPEATED = 1.5  # times that each case is tested, above which the splits are repeats
HALVES = (0.475, 0.525)  # the test fractions that count as a half


def checked_fraction(given: float | None, splits: Splits, needed: bool) -> float:
    """Return the share of cases in a test part, or zero if it is unknown."""
    if given is None:
        if needed and not splits.test_fraction:
            raise ValueError(
                "The corrected test needs test_fraction=, the share of cases in each"
                " test part (1/k for k-fold, so 0.1 for 10-fold), or columns n_train"
                " and n_test."
            )
        return splits.test_fraction
    given = fraction("test_fraction", given, "0.1 for 10-fold")
    if splits.test_fraction and not np.isclose(given, splits.test_fraction, rtol=0.05):
        raise ValueError(
            f"test_fraction={given:g} contradicts the splits, which give"
            f" {splits.test_fraction:.3g}. Drop the argument, or correct n_train and"
            " n_test."
        )
    return given


def description(splits: Splits, n_splits: int, test_fraction: float) -> str:
    """Complete "on 10 splits of one data set" with all that is known of them."""
    k, sizes, parts = splits.n_folds, splits.sizes, []
    if k and n_splits % k == 0:
        parts.append(f"{'stratified ' * splits.stratified}{k}-fold cross-validation")
        if n_splits > k:
            parts.append(f"repeated {n_splits // k} times")
    elif splits.in_time:
        if sizes is None:  # then a share of the cases would be untrue
            return " (windows in time, each testing on later cases than it trains on)"
        parts.append(f"{'growing' if splits.growing else 'moving'} windows")
    elif splits.stratified:
        parts.append("stratified")
    if splits.n_groups:
        parts.append(f"keeping each of {splits.n_groups} groups whole")
    text = f" ({', '.join(parts)})" if parts else ""

    is_even = True
    if sizes is not None:
        train, test = sizes.T
        is_even, is_lopsided = np.ptp(test) <= 1, test.max() > 2 * test.min()
        if np.ptp(train + test) or splits.n_cases or splits.in_time or is_lopsided:
            tested = span(test) + " later ones" * splits.forward
            return f"{text}, training on {span(train)} cases and testing on {tested}"
    if not test_fraction:
        return text
    return (
        f"{text}, {'each' if is_even else 'on average'} testing on"
        f" {100 * test_fraction:.3g}% of the cases and training on the other"
        f" {100 * (1 - test_fraction):.3g}%"
    )


def about_splits(splits: Splits, findings: Findings) -> Iterator[str]:
    """Caution about splits that no test on folds was made for."""
    n, test_fraction = len(findings.samples[0]), findings.question.test_fraction
    if splits.in_time:
        yield (
            "These splits look like windows in time, but the tests for folds assume"
            " random splits of one size, so the p-values are rough. The recipe for time"
            " is to keep each step's forecast, and use compare_predictions with about"
            " eight long consecutive blocks as groups=."
        )
    elif 0 < n * test_fraction < 0.9 and not splits.test_fraction:
        yield (
            f"{n} splits with test_fraction={test_fraction:g} would test only part of"
            f" the data. For {n}-fold it should be {1 / n:.3g}; too small a value makes"
            f" p too small. {RECIPE}"
        )
    if 0 < splits.n_groups < min(n, 10):
        yield (
            f"These {n} splits reshuffle only {splits.n_groups} groups, so they may"
            " repeat one another, yet the test counts each. Its p-values may be too"
            " small."
        )
    if splits.n_groups and findings.has_narrow_win:
        yield (
            "On folds of groups, treat a p-value above 0.01 as weak evidence. Even"
            " cv=2, repeats=10 raised up to 16% false alarms at a nominal 5% in"
            " reallybetter's simulations; with alpha=0.01 it kept near the nominal 5%."
        )


def true_level(findings: Findings) -> str:
    """Say what α = 0.01 is worth on folds of groups, for the methods paragraph."""
    rule = (
        "Asking for α = 0.01 on folds of groups is reallybetter's own rule. Its"
        " simulations of the corrected t-test on repeated halves put the true level"
        " near 5% for one pair in the hardest settings"
    )
    if HALVES[0] <= findings.question.test_fraction <= HALVES[1]:
        rule += ", where a 99% interval is worth about a 95% one."
    else:
        rule += ", and other splits can do worse."
    if len(findings.pairs) > 1:
        rule += " Among ten models, false alarms reached 13% even after adjustment."
    return rule


def about_corrected_t(findings: Findings) -> Iterator[str]:
    """Caution where the corrected t-test is known to raise too many false alarms."""
    n, test_fraction = len(findings.samples[0]), findings.question.test_fraction
    in_halves = HALVES[0] <= test_fraction <= HALVES[1]
    is_repeated = n * test_fraction > REPEATED
    if is_repeated and not in_halves:
        yield (
            "The splits test each case several times. The corrected t-test can then"
            " raise too many false alarms: in reallybetter's simulations at a nominal"
            " 5%, up to 12% on 5-fold × 5, 23% on 10-fold × 10 and 31% on 20-fold × 5."
            f' {RECIPE} For these splits, test="conservative-t" is safer.'
        )
    if not findings.has_narrow_win:
        return
    if in_halves and n > 20:
        yield (
            "More repeats steady the verdict, but add no cases, so a narrow win is"
            " still weak evidence. With more than ten repeats of halves, this test"
            " raised up to 7% false alarms at a nominal 5% in reallybetter's"
            " simulations."
        )
    if in_halves and len(findings.pairs) > 15:  # all pairs of six models
        yield (
            "Among this many pairs, treat an adjusted p-value above 0.01 as weak"
            " evidence. With ten stable models, some pair was falsely called different"
            " in up to 8.5% of reallybetter's simulations at a nominal 5% with ten"
            " repeats, and 12.9% with five."
        )
    if not is_repeated:
        yield ONE_PASS


def about_conservative_t(findings: Findings) -> Iterator[str]:
    """Caution where even the conservative t-test fails."""
    n, test_fraction = len(findings.samples[0]), findings.question.test_fraction
    is_repeated = n * test_fraction > REPEATED
    if is_repeated and test_fraction < 0.095:
        yield (
            "With more than ten folds, repeated, even this test can raise too many"
            " false alarms: up to 15% at a nominal 5% in reallybetter's simulations."
            f" {RECIPE}"
        )
    if not is_repeated and findings.has_narrow_win:
        yield ONE_PASS

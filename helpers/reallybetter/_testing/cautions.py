"""What to warn about, given the findings. Each test's record lists its own cautions.

Every rate that is quoted is the highest for two models in docs/false-alarms.md.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from .._stats import ties
from .._stats.common import Array
from .._stats.jackknife import Jackknifed, effective_groups
from .._stats.multiplicity import adjust
from .verdict import Findings, JudgedPair, named

CONSTANT = (
    "The difference between {} is the same in every row. Check that the rows are"
    " separate measurements and not rounded too far."
)


def about_findings(findings: Findings, compared: str, rows: str) -> Iterator[str]:
    """Give the test's own cautions, between those that hold for every test."""
    test, question, pairs = findings.test, findings.question, findings.pairs
    if identical := [pair for pair in pairs if pair.is_identical]:
        yield f"The {compared} of {named(*identical)} are identical, so p = 1."
    constant = [pair for pair in pairs if np.isinf(pair.outcome.statistic)]
    if constant and test.if_constant:
        yield (
            f"{CONSTANT.format(named(*constant))} A t-test needs some spread, so the"
            " p-value and interval there come from a sign test (Mann-Whitney in place"
            " of Welch)."
        )
    if not pairs:
        return
    for caution in test.cautions:
        yield from caution(findings)
    smallest = np.array([pair.outcome.smallest_p for pair in pairs])
    if (least := adjust(smallest, question.correction).min()) > question.alpha:
        yield (
            f"There are too few {rows} for any pair to reach significance, whatever "
            f"the scores: the smallest p-value possible is {least:.3g}."
        )
    is_adjusted = question.correction != "none" or test.critical_difference
    if len(pairs) > 1 and not is_adjusted:
        yield (
            f"The {len(pairs)} p-values are not adjusted, so the chance of at least one"
            f" false alarm can be well above {question.alpha:g}."
        )


def _unvarying(
    findings: Findings, never_varies: Callable[[Any, Any], bool]
) -> list[JudgedPair]:
    """Return the pairs whose samples pass a check, but for the identical ones."""
    return [x for x in findings.pairs if never_varies(x.a, x.b) and not x.is_identical]


def constant_difference(findings: Findings) -> Iterator[str]:
    """Caution about paired scores that are a fixed amount apart."""
    if pairs := _unvarying(findings, ties.are_evenly_apart):
        yield CONSTANT.format(named(*pairs))


def constant_scores(findings: Findings) -> Iterator[str]:
    """Caution about unpaired scores that never vary."""
    if pairs := _unvarying(findings, lambda *both: all(map(ties.is_constant, both))):
        yield CONSTANT.format(named(*pairs))


def against_the_ranks(findings: Findings) -> Iterator[str]:
    """Caution where a test of two models contradicts their places among all."""
    if pairs := [
        pair
        for pair in findings.pairs
        if pair.outcome.p_value <= findings.question.alpha
        and pair.outcome.direction * (pair.places[1] - pair.places[0]) < 0
    ]:
        yield (
            f"For {named(*pairs)}, the test favours the model with the worse mean rank."
            " The verdict follows the test."
        )


def many_ties(findings: Findings) -> Iterator[str]:
    """Caution where ties starve a test, or part it from its interval."""
    question, alpha = findings.question, findings.question.alpha
    for pair in findings.pairs:
        n, untied = len(pair.a), pair.outcome.n_untied
        if not 0 < untied <= 0.75 * n:
            continue
        low, high = pair.outcome.interval
        disagree = pair.outcome.p_value <= alpha and low <= 0 <= high
        starved = pair.outcome.smallest_p <= alpha < question.smallest_p(0.5**untied)
        if disagree or starved:
            end = ", and too few rows remain to reach significance." if starved else "."
            yield (
                f"{named(pair)} tie in {n - untied} of {n} rows. The test leaves ties"
                f" out, while the estimate and its interval keep them{end}"
            )
            return  # one example makes the point


def unequal_spread(findings: Findings) -> Iterator[str]:
    """Caution where a rank test found that a small, scattered sample differs."""
    wins = (sorted((x.a, x.b), key=len) for x in findings.pairs if x.significant)
    if any(len(few) < len(rest) and few.std() > 2 * rest.std() for few, rest in wins):
        yield (
            "A model with fewer scores has a much wider spread. Rank tests can then"
            " raise too many false alarms: up to 12% for two models at a nominal 5% in"
            ' reallybetter\'s simulations. test="welch" allows for unequal spread.'
        )


def skewed_differences(findings: Findings) -> Iterator[str]:
    """Caution where skew, and not a gap in the means, may decide a signed-rank test."""
    is_only_pair = len(findings.pairs) == 1
    for pair in (pair for pair in findings.pairs if pair.significant or is_only_pair):
        skewness = _skewness(pair.a, pair.b)
        # A long tail that favours the loser is how equal means come to look different.
        favours_loser = skewness * np.sign(pair.outcome.direction) < -0.7
        is_beyond_chance = abs(skewness) > 3 * np.sqrt(6 / len(pair.a))
        if (pair.significant and favours_loser) or (is_only_pair and is_beyond_chance):
            yield (
                f"The differences between {named(pair)} are skewed. The Wilcoxon test"
                " asks whether they are symmetric about zero, and does not test means:"
                " it can favour a model that wins often by a little and loses rarely by"
                " a lot. Look at the differences before you report it."
            )
            return


def undetected_sweep(findings: Findings) -> Iterator[str]:
    """Caution where mean ranks cannot part two models that never overlap."""
    undecided = [pair for pair in findings.pairs if not pair.significant]
    apart = [x for x in undecided if x.a.min() > x.b.max() or x.b.min() > x.a.max()]
    if apart:
        yield (
            f"The scores of {named(*apart)} do not overlap, yet no difference was"
            " shown. Ranks ignore the size of a gap, so this test has little power on"
            ' few scores. test="welch" has more; choose it before you see them.'
        )


def about_omnibus(findings: Findings, alternative_test: str) -> Iterator[str]:
    """Caution where the omnibus test alone keeps a pair from significance."""
    alpha = findings.question.alpha
    barred = [x for x in findings.pairs if x.p_adjusted <= alpha and not x.significant]
    if findings.omnibus and barred:
        yield (
            f"{named(*barred)} differ by their own test, but the"
            f" {findings.omnibus.name} of all the models did not reject, and erratic"
            " models can drown it. To judge each pair by itself, plan on"
            f' test="{alternative_test}".'
        )


def lost_resamples(findings: Findings) -> Iterator[str]:
    """Say how many resamples gave no value."""
    model = findings.samples[0]
    if model.n_lost:
        yield (
            f"The metric was undefined in {model.n_lost} of"
            f" {model.n_lost + len(model.draws)} resamples, which were left out."
        )


def constant_resamples(findings: Findings) -> Iterator[str]:
    """Caution where the bootstrap had to give way to an exact test."""
    pairs = _unvarying(findings, lambda a, b: ties.are_evenly_apart(a.draws, b.draws))
    if pairs:
        yield (
            f"The difference between {named(*pairs)} is the same in every resample, as"
            " when a model gives every case one label. The p-value and interval there"
            " come from a sign test."
        )


def skewed_losses(findings: Findings) -> Iterator[str]:
    """Caution where the winner of a t-test has a long tail of large errors.

    False alarms come from samples that lack the worst of that tail, so the skewness of
    the differences does not reveal them.
    """
    for pair in (pair for pair in findings.pairs if pair.significant):
        winner = pair.winner
        cases = winner.left_out if isinstance(winner, Jackknifed) else winner
        if pair.outcome.p_value > 1e-5 and _is_heavy_tailed(cases, 15):
            yield (
                f"The better of {named(pair)} has a few extreme cases, and new ones may"
                " hold worse. A t-test can then raise too many false alarms: up to 22%"
                " at a nominal 5% in reallybetter's simulations. Look at its largest"
                " errors."
            )
            return


def borderline_on_groups(findings: Findings) -> Iterator[str]:
    """Caution about a narrow win on a few dozen groups or fewer."""
    if findings.pairs[0].outcome.df < 50 and findings.has_narrow_win:
        yield (
            "With so few groups, treat a p-value above 0.01 as weak evidence. Where one"
            " model failed on whole groups, this test raised up to 10% false alarms at"
            " a nominal 5% in reallybetter's simulations."
        )


def unseen_failures(findings: Findings) -> Iterator[str]:
    """Caution where a claim rests on too few runs to have shown a rare failure.

    Such a failure leaves no trace in the runs at hand, so no p-value is exempt.
    """
    claimed = [pair.winner for pair in findings.pairs if pair.significant]
    if findings.question.rope is not None:  # a claim of no loss is as exposed as a win
        claimed = findings.samples
    # Thirty runs show a failure of one in ten 95 times in 100.
    if few := [x.runs.n for x in claimed if 1 < x.runs.n < 30]:
        yield (
            f"If training can fail outright, {min(few)} runs may not show it, and"
            " intervals are then too narrow. Where one run in ten of one model failed,"
            " this test raised up to 62% false alarms at a nominal 5% in reallybetter's"
            " simulations. Include every run, failed or not."
        )


def _skewness(a: Array, b: Array) -> float:
    differences = a - b
    if len(a) < 8 or ties.is_constant(differences, ties.magnitude(a, b)):
        return 0.0
    centred = differences - differences.mean()
    return float(centred**2 @ centred * len(a) ** 0.5 / (centred @ centred) ** 1.5)


def _is_heavy_tailed(values: Array, few: int) -> bool:
    """Tell whether a few of the values decide their variance."""
    n, lowest, highest = len(values), values.min(), values.max()
    if not np.isfinite([lowest, highest]).all():
        return False
    if ties.is_constant(np.array([lowest, highest])):
        return False
    squares = ((values - values.mean()) / (highest - lowest)) ** 2
    kurtosis = n * (squares @ squares) / squares.sum() ** 2
    # The variance is as uncertain as that of 2n / (kurtosis − 1) normal values.
    return 2 * n / max(kurtosis - 1, 1) < max(few, np.sqrt(n))


def heavy_tails(
    samples: Mapping[str, Array], what: str, few: int = 30
) -> Iterator[str]:
    """Caution where an interval from the spread of the cases is likely too narrow."""
    for name, values in samples.items():
        if _is_heavy_tailed(values, few):
            yield (
                f"The {what} of {name} rests on few cases, or on a few extreme ones, so"
                " its interval may be too narrow."
            )
            return


def about_groups(groups: Array | None) -> Iterator[str]:
    """Caution about few groups, and about a few that hold most of the cases."""
    if groups is None:
        return
    sizes = np.bincount(groups)
    effective, largest = effective_groups(sizes), sizes.max() / len(groups)
    if len(sizes) < 10:
        yield (
            f"There are only {len(sizes)} groups. The evidence grows with their number,"
            " not with the cases: only a large gap can show, and the intervals may miss"
            " kinds of group that did not turn up. If they are blocks of time, keep"
            " them long all the same."
        )
    if largest > max(0.25, 1.5 / len(sizes)) or effective < min(0.6 * len(sizes), 30):
        yield (
            f"The groups are so unequal that the {len(sizes)} count as about"
            f" {effective:.0f}: the largest has {largest:.0%} of the cases. The result"
            " mostly reflects the large ones, and its p-values and intervals are rough."
        )

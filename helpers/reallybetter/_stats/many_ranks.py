"""Rank tests of three or more samples, and their follow-ups."""

import numpy as np
from scipy import special, stats

from . import ties
from .common import Array, Estimate, OmnibusOutcome, Outcome, Pairs, Question
from .means import t_test


def within_rows(samples: list[Array]) -> list[Array]:
    """Rank paired samples within each row, from 1 for the lowest."""
    return list(ties.ranks(np.column_stack(samples)).T)


def across_samples(samples: list[Array]) -> list[Array]:
    """Rank all scores together, from 1 for the lowest."""
    ends = np.cumsum([len(sample) for sample in samples])
    return np.split(ties.ranks(np.concatenate(samples)), ends[:-1])


def friedman(samples: list[Array]) -> OmnibusOutcome:
    """Run the Friedman test on k models and n rows.

    Notes
    -----
    Centre the ranks on (k + 1)/2. Then χ² = (k − 1) Σ (a model's sum)² / Σ rank², which
    is SciPy's tie-corrected statistic in a tenth of the time; df = k − 1.

    References
    ----------
    Friedman (1937), JASA 32, 675-701.
    """
    centred = np.array(within_rows(samples)) - (len(samples) + 1) / 2
    df, between = len(samples) - 1, np.sum(centred.sum(axis=1) ** 2)
    chi_squared = float(df * between / np.sum(centred**2)) if between else 0.0
    return OmnibusOutcome(chi_squared, float(special.chdtrc(df, chi_squared)), (df,))


def kruskal(samples: list[Array]) -> OmnibusOutcome:
    """Run the Kruskal-Wallis test on k samples of N scores in all.

    Notes
    -----
    H = 12 / (N(N + 1)) × Σ n (mean rank − (N + 1)/2)², corrected for ties; df = k − 1.

    References
    ----------
    Kruskal and Wallis (1952), JASA 47, 583-621.
    """
    ranks, df = across_samples(samples), (len(samples) - 1,)
    if not np.ptp([rank.mean() for rank in ranks]):  # SciPy may give NaN here
        return OmnibusOutcome(0.0, 1.0, df)
    result = stats.kruskal(*ranks)
    return OmnibusOutcome(float(result.statistic), float(result.pvalue), df)


def _standard_error(k: int, n: int) -> float:
    return float(np.sqrt(k * (k + 1) / (6 * n)))


def critical_difference(k: int, n: int, alpha: float) -> float:
    """Return the gap in mean rank that Nemenyi's test needs: k models, n rows.

    Notes
    -----
    CD = q / √2 × √(k(k + 1) / 6n), where q is the critical studentised range.

    References
    ----------
    Demšar (2006), JMLR 7, section 3.2.2.
    """
    q = stats.studentized_range.isf(alpha, k, np.inf)
    return float(q / np.sqrt(2) * _standard_error(k, n))


def nemenyi(samples: list[Array], pairs: Pairs, question: Question) -> list[Outcome]:
    """Compare mean ranks. The p-values and intervals allow for all pairs.

    Notes
    -----
    z = difference in mean rank / √(k(k + 1) / 6n), and √2 |z| is held against the
    range of k standard normal values.

    References
    ----------
    Nemenyi (1963), as in Demšar (2006), JMLR 7, section 3.2.2.
    """
    from scikit_posthocs import posthoc_nemenyi_friedman  # slow to import

    ranks = np.transpose(within_rows(samples))
    n, k = ranks.shape
    mean_ranks, standard_error = ranks.mean(axis=0), _standard_error(k, n)
    p = posthoc_nemenyi_friedman(ranks).to_numpy().clip(0, 1)
    margin = critical_difference(k, n, question.alpha)
    largest_z = (k - 1) / standard_error
    smallest_p = stats.studentized_range.sf(np.sqrt(2) * largest_z, k, np.inf)
    outcomes = []
    for i, j in pairs:
        difference = mean_ranks[i] - mean_ranks[j]
        interval = (max(difference - margin, 1 - k), min(difference + margin, k - 1))
        z = difference / standard_error
        outcomes.append(Outcome(difference, interval, z, p[i, j], z, smallest_p))
    return outcomes


def rank_z(samples: list[Array], pairs: Pairs, question: Question) -> list[Outcome]:
    """Compare mean ranks with those of a control.

    Notes
    -----
    z = difference in mean rank / √(k(k + 1) / 6n).

    References
    ----------
    Demšar (2006), JMLR 7, section 3.2.2.
    """
    mean_ranks = np.mean(within_rows(samples), axis=1)
    k, n = len(samples), len(samples[0])
    return [
        _z_test(mean_ranks[i] - mean_ranks[j], _standard_error(k, n), k - 1, question)
        for i, j in pairs
    ]


def dunn(samples: list[Array], pairs: Pairs, question: Question) -> list[Outcome]:
    """Compare mean pooled ranks. scikit-posthocs has no interval or one-sided test.

    Notes
    -----
    z = difference in mean rank / √(s² (1/m + 1/n)), where s² is the variance of all
    the ranks, and m and n are the two samples' sizes.

    References
    ----------
    Dunn (1964), Technometrics 6, 241-252.
    """
    ranks = across_samples(samples)
    all_ranks = np.concatenate(ranks)
    variance = all_ranks.var(ddof=1)
    outcomes = []
    for i, j in pairs:
        m, n = len(ranks[i]), len(ranks[j])
        difference = ranks[i].mean() - ranks[j].mean()
        standard_error = np.sqrt(variance * (1 / m + 1 / n))
        largest = len(all_ranks) - (m + n) / 2
        outcomes.append(_z_test(difference, standard_error, largest, question))
    return outcomes


def _z_test(
    difference: float, standard_error: float, largest: float, question: Question
) -> Outcome:
    """Test a difference in mean rank, which cannot exceed ``largest``."""
    outcome = t_test(Estimate(difference, standard_error), question)
    one_sided = stats.norm.sf(largest / standard_error) if standard_error else 0.0
    return outcome._replace(
        interval=question.interval(*np.clip(outcome.interval, -largest, largest)),
        smallest_p=question.smallest_p(one_sided),
    )

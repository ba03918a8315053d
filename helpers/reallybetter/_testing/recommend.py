"""Walk the textbook's decision tree for choosing a test."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from .._arguments import one_of
from .._stats import multiplicity, ties
from .._stats.common import Array
from .._table.grid import require_models
from .._table.roles import Roles, as_names
from .choice import checked_test
from .compare import checked_table
from .designs import DESIGNS
from .score_tests import PAIR_TESTS

LEVEL = 0.05


class Check(NamedTuple):
    """One row of the diagnostics."""

    check: str
    of: str
    statistic: float
    p_value: float


@dataclass(frozen=True, eq=False, repr=False)
class Recommendation:
    """A value for ``compare(test=...)``, with the reasons and diagnostics behind it."""

    test: str
    reasons: tuple[str, ...]
    diagnostics: pd.DataFrame

    def __repr__(self) -> str:
        return "\n".join(
            [f'test="{self.test}"', *(f"- {reason}" for reason in self.reasons)]
        )


def recommend_test(
    scores: Any,
    *,
    design: str,
    metric: Hashable | None = None,
    model: Hashable | None = None,
    unit: Hashable | list[Hashable] | None = None,
    columns: Sequence[Hashable] | None = None,
    average: Hashable | list[Hashable] | None = None,
    missing: str = "raise",
) -> Recommendation:
    """Say which test the textbook would choose, and why.

    It asks: paired? two models or more? normal? equal spread? equal counts? Use it on
    pilot scores or to understand a choice. Picking a test from the scores that it will
    judge distorts its false-alarm rate, so :func:`compare` never does.

    Parameters
    ----------
    scores, design, metric, model, unit, columns, average, missing
        As in :func:`compare`.

    Returns
    -------
    object
        ``test`` is a value for ``compare``, and ``reasons`` has a sentence per step.
        ``diagnostics`` is a DataFrame of ``check``, ``of``, ``statistic``, ``p_value``.

    Examples
    --------
    >>> import reallybetter as rb
    >>> scores = {"new": [0.91, 0.94, 0.92, 0.95], "old": [0.90, 0.91, 0.90, 0.91]}
    >>> rb.recommend_test(scores, design="runs").test
    'paired-t'
    """
    one_of("design", design, DESIGNS)
    plan = DESIGNS[design]
    roles = Roles(
        paired=plan.paired,
        per_case=plan.per_case,
        metric=metric,
        model=model,
        unit=as_names(unit),
        columns=None if columns is None else as_names(columns),
        average=as_names(average),
        missing=missing,
    )
    table, _ = checked_table(scores, plan, roles, None, None)
    require_models(list(table.scores))
    samples, k = table.scores, len(table.scores)
    least, most = min(map(len, samples.values())), max(map(len, samples.values()))

    pairing = "Yes: the models share the same" if plan.paired else "No: the scores are"
    models = "Two." if k == 2 else f"{k}, so allow for several pairs."
    checks = _normality(samples, plan.paired)
    normal, normality = _read_normality(checks, least, plan.paired)
    reasons = [
        f"Paired? {pairing} {plan.rows}.",
        f"How many models? {models}",
        normality,
    ]
    equal_spread = True
    if not plan.paired:
        spread = _spread(samples)
        checks += spread
        equal_spread = not any(check.p_value <= LEVEL for check in spread)
        answer = "No, by the Brown-Forsythe test; rank tests assume it."
        if equal_spread:
            answer = "No difference in spread was shown."
        counts = "Yes." if least == most else f"No, {least} to {most}."
        reasons += [f"Equal spread? {answer}", f"Equal counts? {counts}"]

    advice = plan.advice(normal, equal_spread)
    test = advice.two if k == 2 else advice.many
    if plan.binary == checked_test(design, table, None, None):
        test = plan.binary
        reasons[2] = "Right or wrong? Yes: every score is 0 or 1."
    reasons.append(f"So use {test}: {advice.reason}.")
    if not equal_spread and not normal:
        reasons.append("No test here suits both faults, so treat its p-value as rough.")
    if plan.paired and PAIR_TESTS[advice.two].ranked and least < 6:
        reasons.append(
            f"But {least} rows are too few for a rank test of a pair to reach {LEVEL}."
            " Measure more."
        )
    reasons += [*table.notes, *plan.doubts(table)]
    diagnostics = pd.DataFrame(checks, columns=Check._fields)
    return Recommendation(test, tuple(reasons), diagnostics)


def _normality(samples: dict[Hashable, Array], paired: bool) -> list[Check]:
    """Run Shapiro-Wilk on what a t-test assumes normal, where there is enough of it."""
    parts = [(str(name), x, x) for name, x in samples.items()]
    if paired:
        parts = [
            (f"{a} − {b}", ties.differences(x, y), ties.magnitude(x, y))
            for (a, x), (b, y) in combinations(samples.items(), 2)
        ]
    checks = []
    for name, x, size in parts:
        x = x[:5000]  # the most for which SciPy's p-value holds
        if len(x) >= 3 and not ties.is_constant(x, size[: len(x)]):
            statistic, p = stats.shapiro(stats.zscore(x))
            checks.append(Check("normality", name, statistic, p))
    return checks


def _read_normality(checks: list[Check], n: int, paired: bool) -> tuple[bool, str]:
    question = f"Normal {'differences' if paired else 'scores'}?"
    if not checks:
        return True, f"{question} Unknown: too few distinct values to check."
    p = multiplicity.adjust(np.array([check.p_value for check in checks]), "holm").min()
    found = f"Shapiro-Wilk{', Holm-adjusted,' if len(checks) > 1 else ''} p = {p:.2g}"
    if p <= LEVEL:
        return False, f"{question} No ({found})."
    weak = f", though with {n} rows it would miss a lot" if n < 20 else ""
    return True, f"{question} No departure was shown ({found}){weak}."


def _spread(samples: dict[Hashable, Array]) -> list[Check]:
    deviations = [np.abs(x - np.median(x)) for x in samples.values()]
    if all(
        ties.is_constant(d, x)
        for d, x in zip(deviations, samples.values(), strict=True)
    ):
        return []
    statistic, p = stats.levene(*samples.values(), center="median")
    return [Check("equal spread", "all models", float(statistic), float(p))]

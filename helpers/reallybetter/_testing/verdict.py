"""From samples to a Comparison: the steps that scores and predictions share."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._arguments import abridged, checked_rope, fraction, listed, one_of
from .._result import Comparison, Method, Omnibus
from .._stats.common import Outcome, Question
from .._stats.multiplicity import adjust
from .._stats.resampling import progress
from .margin import decision

TwoSampleTest = Callable[[Any, Any, Question], Outcome]


@dataclass(frozen=True, kw_only=True)
class PairTest:
    """The record of a test of pairs: how it runs, is worded, and can mislead."""

    title: str
    symbol: str  # of its statistic; empty if that is not worth printing
    estimate: str  # what its difference is
    run: Callable[..., Any]  # a TwoSampleTest, unless it takes all pairs at once
    cautions: tuple[Callable[["Findings"], Iterable[str]], ...]
    source: str = ""
    if_constant: TwoSampleTest | None = None  # where a t-test would give p = 0
    all_at_once: bool = False
    ranked: bool = False  # places the models by mean rank
    on_ranks: bool = False  # its difference is in ranks, not in scores
    signed: bool = True  # its statistic has the sign of a − b
    # Only a test that allows for all pairs by itself has one: (models, rows, alpha).
    critical_difference: Callable[[int, int, float], float] | None = None
    posterior: TwoSampleTest | None = None  # the t-test behind it, if not the usual


class JudgedPair(NamedTuple):
    """Two models' samples, and what the test found between them."""

    places: tuple[int, int]  # among all the models, from 0 for the best
    names: tuple[Hashable, Hashable]
    a: Any
    b: Any
    outcome: Outcome
    p_adjusted: float
    significant: bool
    is_identical: bool

    @property
    def winner(self) -> Any:
        """The sample that the test favours."""
        return self.a if self.outcome.direction > 0 else self.b


class Findings(NamedTuple):
    """What a test found. Models come best first, and higher is better throughout."""

    test: PairTest
    question: Question
    omnibus: Omnibus | None
    samples: list[Any]
    pairs: list[JudgedPair]
    has_narrow_win: bool  # a significant pair has an adjusted p-value above 0.01


def named(*pairs: JudgedPair) -> str:
    """List pairs for a note."""
    return abridged(["{!r} and {!r}".format(*pair.names) for pair in pairs], 4, "; ")


def checked_question(
    names: list[Hashable],
    reference: Hashable,
    alternative: str,
    correction: str,
    alpha: float,
    rope: float | None,
) -> Question:
    """Check the options that every comparison takes."""
    one_of("alternative", alternative, ("two-sided", "better", "worse"))
    one_of("correction", correction, ("holm", "bonferroni", "fdr", "none"))
    if fraction("alpha", alpha, "0.05") >= 0.5:
        raise ValueError(
            f"alpha={alpha} is a false-alarm rate. For 95% confidence, pass 0.05."
        )
    if reference is not None and reference not in names:
        raise ValueError(
            f"reference={reference!r} is not a model. Choose from {listed(names, 12)}."
        )
    if alternative != "two-sided" and reference is None:
        raise ValueError(
            f"alternative={alternative!r} needs reference=, the model that you expected"
            f" to be {alternative} before you saw the scores."
        )
    if len(names) == 1 and (rope is not None or alternative != "two-sided"):
        raise ValueError(
            "rope= and alternative= are about differences, and there is one model. Drop"
            " them, or add a model to compare it with."
        )
    rope = None if rope is None else checked_rope(rope)
    return Question(alternative, float(alpha), reference, correction, rope)


def run_pairs(
    test: PairTest,
    samples: dict[Hashable, Any],
    question: Question,
    is_identical: Callable[[Hashable, Hashable], bool],
    omnibus: Omnibus | None = None,
) -> Findings:
    """Choose the pairs, test each, adjust the p-values, and decide."""
    names, values = list(samples), list(samples.values())
    if question.reference is None:
        places = list(combinations(range(len(names)), 2))
    else:
        first = names.index(question.reference)
        places = [(first, other) for other in range(len(names)) if other != first]

    if test.on_ranks or test.all_at_once:
        outcomes = test.run(values, places, question)
    else:
        each = progress(places, "pair")
        outcomes = [test.run(values[i], values[j], question) for i, j in each]
    identical = set()
    for row, (i, j) in enumerate(places):
        if test.if_constant and np.isinf(t := outcomes[row].statistic):
            exact = test.if_constant(values[i], values[j], question)
            outcomes[row] = exact._replace(statistic=t, smallest_p=0)
        if abs(outcomes[row].direction) < 1e-6 and is_identical(names[i], names[j]):
            identical.add((i, j))
            # One-sided and unpaired tests would give a half.
            outcomes[row] = outcomes[row]._replace(p_value=1.0)

    if test.critical_difference or len(places) <= 1:
        question = replace(question, correction="none")
    p_values = np.array([outcome.p_value for outcome in outcomes])
    p_adjusted = adjust(p_values, question.correction)
    any_may_differ = omnibus is None or omnibus.p_value <= question.alpha
    pairs = [
        JudgedPair(
            places=(i, j),
            names=(names[i], names[j]),
            a=values[i],
            b=values[j],
            outcome=outcome,
            p_adjusted=p,
            significant=any_may_differ and p <= question.alpha,
            is_identical=(i, j) in identical,
        )
        for (i, j), outcome, p in zip(places, outcomes, p_adjusted, strict=True)
    ]
    has_narrow_win = any(pair.significant and pair.p_adjusted > 0.01 for pair in pairs)
    return Findings(test, question, omnibus, values, pairs, has_narrow_win)


def comparison(
    findings: Findings, summary: pd.DataFrame, setting: dict[str, Any], **fields: Any
) -> Comparison:
    """Put the findings into the plain fields that reports and plots read.

    What only the caller knows comes as ``setting`` for the Method, and as ``fields``.
    """
    test, question = findings.test, findings.question
    method = Method(
        test=test.title,
        source=test.source,
        symbol=test.symbol,
        estimate=test.estimate,
        interval="critical range" if test.on_ranks else "confidence interval",
        on_ranks=test.on_ranks,
        simultaneous=test.critical_difference is not None,
        alternative=question.alternative,
        alpha=question.alpha,
        reference=question.reference,
        correction=question.correction,
        rope=question.rope,
        **setting,
    )
    critical_difference = None
    if test.critical_difference:
        shape = len(findings.samples), len(findings.samples[0])
        critical_difference = test.critical_difference(*shape, question.alpha)
    return Comparison(
        method=method,
        omnibus=findings.omnibus,
        critical_difference=critical_difference,
        favours_a=tuple(bool(pair.outcome.direction > 0) for pair in findings.pairs),
        degrees_of_freedom=tuple(float(pair.outcome.df) for pair in findings.pairs),
        _summary=summary,
        _pairs=pair_frame(findings, summary, method.higher_is_better),
        **fields,
    )


def pair_frame(findings: Findings, summary: pd.DataFrame, higher: bool) -> pd.DataFrame:
    """Tabulate the pairs in the user's direction, and with rank 1 as best."""
    test, pairs, rope = findings.test, findings.pairs, findings.question.rope
    sign = 1 if higher and not test.on_ranks else -1
    names, outcomes = summary.index, [x.outcome for x in pairs]
    low, high = np.sort(sign * np.reshape([x.interval for x in outcomes], (-1, 2))).T
    statistic = np.array([x.statistic for x in outcomes], dtype=float)
    columns = {  # adding zero turns −0.0 into 0.0
        "a": names[[pair.places[0] for pair in pairs]],
        "b": names[[pair.places[1] for pair in pairs]],
        "difference": sign * np.array([x.difference for x in outcomes]) + 0.0,
        "ci_low": low + 0.0,
        "ci_high": high + 0.0,
        "statistic": (sign if test.signed else 1) * statistic + 0.0,
        "p_value": np.array([x.p_value for x in outcomes]),
        "p_adjusted": np.array([pair.p_adjusted for pair in pairs]),
        "significant": np.array([pair.significant for pair in pairs], dtype=bool),
    }
    if "n_seeds" in list(summary):
        columns["seed_share"] = [x.seed_share for x in outcomes]
    if rope is not None:
        columns["decision"] = [decision(x.outcome, x.significant, rope) for x in pairs]
    return pd.DataFrame(columns, copy=False)

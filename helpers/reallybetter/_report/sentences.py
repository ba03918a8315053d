"""The methods and the verdict, as plain text."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .._result import Comparison
from .decisions import DECISIONS, about_margin, about_seeds, decided
from .tables import estimates
from .wording import (
    CORRECTIONS,
    denoised,
    direction_text,
    interval_text,
    joined,
    level_text,
    number_format,
    p_text,
    sides_text,
    typeset,
)

MOST_SENTENCES = 3  # with more pairs than this, the verdict sums up


def methods(result: Comparison) -> str:
    """Say what was compared, and how."""
    method, n_pairs = result.method, len(result.pairs)
    if not n_pairs:
        return (
            f"We evaluated {result.summary.index[0]} by {method.metric}"
            f" ({direction_text(method)}) on {method.sample}. We computed its"
            f" {level_text(method)} confidence interval by {method.interval_by}."
        )
    title = f"the {method.test}" + (f" ({method.source})" if method.source else "")
    target = "the difference" if n_pairs == 1 else f"all {n_pairs} pairs"
    if method.reference is not None and n_pairs > 1:
        target = f"{method.reference} against each other model"
    sides = sides_text(method, method.reference)
    tested = f"tested {target} with {title}, {sides}, at α = {method.alpha:g}"
    if result.omnibus:
        tested = f"ran {result.omnibus.description}, then {tested}"

    adjustment = ""
    intervals = f"{level_text(method)} {method.interval}s"
    if method.simultaneous:
        adjustment = f"Its p-values and {intervals} allow for all the pairs."
    elif method.correction != "none":
        rate = "false discovery" if method.correction == "fdr" else "family-wise error"
        adjustment = (
            f"We adjusted the {n_pairs} p-values by the"
            f" {CORRECTIONS[method.correction]} method to control the {rate} rate;"
            f" the {intervals} are not adjusted."
        )
    elif n_pairs > 1:
        adjustment = f"The {n_pairs} p-values and {intervals} are not adjusted."
    if method.on_ranks:
        adjustment += (
            " A critical range is a difference ± the gap that chance would give between"
            " equal models, cut to what ranks allow. It is no confidence interval."
        )
    return (
        f"We compared {len(result.summary)} models by {method.metric} "
        f"({direction_text(method)}) on {method.sample}. We {tested}. "
        + " ".join(filter(None, [adjustment, about_margin(result), method.true_level]))
    ).strip()


def verdict_text(result: Comparison) -> str:
    """Say what was found, never wording "not significant" as "equal"."""
    significant = result.pairs["significant"]
    sentences = [leader(result)]
    if result.omnibus:
        sentences.append(_omnibus(result))
    if len(significant) <= MOST_SENTENCES:
        sentences += [_pair(result, row) for row in range(len(significant))]
    else:
        sentences += _overview(result)
    if result.method.rope is not None:
        sentences += _decision_sentences(result)
    elif not significant.all():
        sentences.append(
            "A result that is not significant does not rule out a difference."
        )
    return " ".join(filter(None, [*sentences, about_seeds(result)]))


def _decision_sentences(result: Comparison) -> list[str]:
    """Give every pair's decision or, of many, those of the reference or the leader."""
    pairs = result.pairs
    if len(pairs) > MOST_SENTENCES:
        pairs = pairs.iloc[: len(result.summary) - 1]
    sentences = []
    for a in dict.fromkeys(pairs["a"].tolist()):
        own = pairs[[name == a for name in pairs["a"].tolist()]]
        for decision in DECISIONS:
            if rivals := own["b"][own["decision"] == decision].tolist():
                sentences.append(decided(result, decision, a, joined(rivals), "was"))
    return sentences


def leader(result: Comparison) -> str:
    """Name the best model with its score, or give a lone model's with its interval."""
    summary, method = result.summary, result.method
    metric, way = method.metric, direction_text(method)
    values = estimates(result)["value"].map(denoised)
    values = values.sort_values(ascending=not method.higher_is_better, kind="stable")
    leaders, best = _first(values)
    is_mean = bool({"mean", "n_seeds"} & {*summary})
    is_mean &= not metric.lower().startswith("mean")
    measure = f"mean {metric}" if is_mean else metric
    if len(summary) == 1:
        numbers = estimates(result).iloc[0]
        value, low, high = numbers.map(number_format(numbers))
        return (
            f"The {measure} of {summary.index[0]} was {value} ({interval_text(method)}"
            f" {low} to {high}; {way})."
        )
    text = f"The best {measure} was that of {joined(leaders)} ({best}; {way})."
    if "mean_rank" not in summary:
        return text
    first, rank = _first(summary["mean_rank"])
    return (
        f"The best mean rank was that of {joined(first)} ({rank}; ranked by {metric},"
        f" where {way})." + (f" {text}" if set(first).isdisjoint(leaders) else "")
    )


def _first(values: pd.Series) -> tuple[list[object], str]:
    """Return the models that share the first of some sorted values, and that value."""
    written = values.map(number_format(values.iloc[:2]))
    return written.index[written == written.iloc[0]].tolist(), written.iloc[0]


def p_statement(p: float, alpha: float) -> str:
    """Write "p = 0.013" or "p < 0.0001"."""
    text = p_text(p, alpha)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def _statistic(symbol: str, df: Sequence[float], value: float) -> str:
    degrees = ", ".join(f"{round(d, 1):g}" for d in df if np.isfinite(d))
    is_count = symbol in ("T", "U", "wins")
    number = f"{value:.12g}" if is_count else typeset(f"{value:z.2f}")
    return f"{symbol}({degrees}) = {number}" if degrees else f"{symbol} = {number}"


def _omnibus(result: Comparison) -> str:
    omnibus, alpha = result.omnibus, result.method.alpha
    assert omnibus
    numbers = (
        f"{_statistic(omnibus.symbol, omnibus.df, omnibus.statistic)},"
        f" {p_statement(omnibus.p_value, alpha)}"
    )
    if omnibus.p_value > alpha:
        return (
            f"The {omnibus.name} showed no significant difference among the models "
            f"({numbers}), so no pair counts as significant."
        )
    text = f"The {omnibus.name} showed that the models differ ({numbers})"
    if gap := result.critical_difference:
        text += f"; the critical difference in mean rank is {gap:.2f}"
    return f"{text}."


def _evidence(result: Comparison, row: int) -> str:
    pair, method = result.pairs.iloc[row], result.method
    low, high = pair["ci_low"], pair["ci_high"]
    write = number_format([pair["difference"], low, high], 3 if method.on_ranks else 2)
    name = interval_text(method)
    interval = f"{name} {write(low)} to {write(high)}"
    if np.isinf(low) and np.isinf(high) and np.isinf(pair["statistic"]):
        interval = f"no {name}"
    elif np.isinf(low) and np.isinf(high):
        interval = f"too few values for a {name}"
    elif np.isinf(low) or np.isinf(high):
        bound = f"at most {write(high)}" if np.isinf(low) else f"at least {write(low)}"
        interval = f"one-sided {name} {bound}"
    p = p_statement(pair["p_adjusted"], method.alpha)
    if method.correction != "none":
        p = f"adjusted {p}"
    if np.isinf(pair["statistic"]):
        p += " by an exact rank test, as the difference never varied"
    elif method.symbol:
        df = [result.degrees_of_freedom[row]]
        p = f"{_statistic(method.symbol, df, pair['statistic'])}, {p}"
    return f"{method.estimate} {write(pair['difference'])}, {interval}; {p}"


def _is_barred(result: Comparison, row: int) -> bool:
    """Tell whether only the omnibus test keeps a pair from being significant."""
    pair = result.pairs.iloc[row]
    return bool(pair["p_adjusted"] <= result.method.alpha and not pair["significant"])


def _barred(result: Comparison) -> str:
    assert result.omnibus
    return (
        f"does not count as significant only because the {result.omnibus.name} did not"
        " reject"
    )


def _pair(result: Comparison, row: int) -> str:
    a, b, significant = (result.pairs[c].iloc[row] for c in ("a", "b", "significant"))
    alternative = result.method.alternative
    if significant:
        way = "better" if result.favours_a[row] else "worse"
        claim = f"{a} was significantly {way} than {b}"
    elif _is_barred(result, row):
        claim = f"{a} against {b} {_barred(result)}"
    elif alternative == "two-sided":
        claim = f"No significant difference was shown between {a} and {b}"
    else:
        claim = f"{a} was not shown to be {alternative} than {b}"
    return f"{claim} ({_evidence(result, row)})."


def _overview(result: Comparison) -> list[str]:
    """Sum up from the side of the reference, or else of the best-placed model."""
    pairs, alternative = result.pairs, result.method.alternative
    focus, found = pairs["a"].iloc[0], int(pairs["significant"].sum())
    own = pairs.iloc[: len(result.summary) - 1]
    ahead = np.array(result.favours_a[: len(own)])
    after = "" if result.method.correction == "none" else " after adjustment"
    outcome, shown = "differed significantly", "to differ from"
    if alternative != "two-sided":
        outcome, shown = "reached significance", f"to be {alternative} than"
    sentences = [f"Of the {len(pairs)} pairs, {found or 'none'} {outcome}{after}."]
    claims = [
        f"significantly {way} than {joined(rivals)}"
        for way, side in (("better", ahead), ("worse", ~ahead))
        if (rivals := own["b"][own["significant"] & side].tolist())
    ]
    if claims:
        sentences.append(f"{focus} was {', and '.join(claims)}.")
    if found and (rest := own["b"][~own["significant"]].tolist()):
        sentences.append(
            f"{'It' if claims else focus} was not shown {shown} {joined(rest, 'or')}."
        )
    leads = focus == result.summary.index[0]
    rival = "the runner-up" if leads else "the best-placed model"
    sentences.append(
        f"For {focus} against {rival}, {own['b'].iloc[0]}: {_evidence(result, 0)}."
    )
    if _is_barred(result, 0):
        sentences.append(f"That pair {_barred(result)}.")
    # Pairs that pass their own test, and have not been named yet.
    passed = pairs.index[pairs["p_adjusted"] <= result.method.alpha]
    elsewhere = [r for r in passed if r >= len(own) or (r and _is_barred(result, r))]
    if len(elsewhere) <= MOST_SENTENCES:
        sentences += [_pair(result, row) for row in elsewhere]
    return sentences

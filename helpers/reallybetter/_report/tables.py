"""The table of models and the table of pairs, as plain text cells."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from .._result import Comparison
from .blocks import Table
from .wording import (
    adjustment_text,
    direction_text,
    interval_text,
    level_text,
    luck_text,
    number_format,
    p_text,
)

MOST_PAIRS = 28  # all pairs of eight models


def estimates(result: Comparison) -> pd.DataFrame:
    """Return each model's ``value`` with ``low`` and ``high``, or else with ``sd``."""
    summary = result.summary.rename(
        columns={"mean": "value", "ci_low": "low", "ci_high": "high"}
    )
    return summary[["value", "low", "high"] if "low" in summary else ["value", "sd"]]


def summary_table(result: Comparison) -> Table:
    """Tabulate the models, best first."""
    summary, method = result.summary, result.method
    order = "best mean rank" if "mean_rank" in summary else "best"
    caption = f"Models by {method.metric} ({direction_text(method)}), {order} first."
    if len(summary) == 1:
        caption = f"The model's {method.metric} ({direction_text(method)})."
    if "n_seeds" in summary:
        caption += (
            f" Values are means over seeds. Intervals allow for {luck_text(result)}."
        )
    if "ci_low" in summary:
        summary = estimates(result)
    scores = summary.drop(columns=["n", "mean_rank"], errors="ignore")
    formats = _row_formats(scores.abs().max(axis=1), 3)
    if len(set(formats)) == 1:
        shared = number_format(scores.iloc[:, 0], most=2 if len(scores) > 8 else 9)
        formats = [shared] * len(scores)
    each = zip(formats, summary.to_numpy(), strict=True)
    if "low" in summary:
        header = ["Model", "Value", f"{level_text(method)} CI"]
        cells = [
            [write(value), f"{write(low)} to {write(high)}"]
            for write, (value, low, high) in each
        ]
    else:
        header = ["Model", "Mean", "SD", "Median", "n"]
        cells = [
            [*map(write, (mean, sd, median)), f"{n:.0f}", *(f"{r:.2f}" for r in rank)]
            for write, (mean, sd, median, n, *rank) in each
        ]
        caption += " SD is the standard deviation of the n scores."
        if "mean_rank" in summary:
            header.append("Mean rank")
            caption += " Rank 1 is best."
    rows = [[str(name), *row] for name, row in zip(summary.index, cells, strict=True)]
    return Table(caption, header, rows, text_columns=1)


def pairs_table(result: Comparison, most: int = MOST_PAIRS) -> Table:
    """Tabulate the pairs or, where they are many, those of the best-placed model."""
    pairs, method = result.pairs, result.method
    alpha, adjusted = method.alpha, method.correction != "none"
    unit = "" if method.on_ranks else f" in {method.metric}"
    sign = "positive" if method.higher_is_better and not method.on_ranks else "negative"
    caption = (
        f"The {method.estimate}{unit}, first model minus second: a {sign} value favours"
        " the first."
    )
    interval = interval_text(method)
    if len(pairs) > 1:
        which = "Adjusted p is" if adjusted else "The p-values are"
        caption += f" {which} {adjustment_text(method, len(pairs))}."
    caption += f" Sig. is significance at α = {alpha:g}."
    if result.omnibus and result.omnibus.p_value > alpha:
        caption += f" No pair has it, as the {result.omnibus.name} did not reject."
    decisions = ["decision"] if "decision" in pairs else []
    if decisions:
        caption += (
            f" The decision is on the first model, at a margin of {method.rope:g}."
        )
    if len(pairs) > max(most, 1) and method.reference is None:
        rivals = len(result.summary) - 1
        pairs, rest = pairs.iloc[:rivals], pairs.iloc[rivals:]
        caption += (
            f" Only the {len(pairs)} pairs with {pairs['a'].iloc[0]} are listed. Of the"
            f" other {len(rest)}, {rest['significant'].sum() or 'none'} reached"
            " significance."
        )

    numbers = pairs[["difference", "ci_low", "ci_high"]]
    formats = _row_formats(
        numbers.abs().replace(np.inf, 0).max(axis=1), 3 if method.on_ranks else 2
    )
    p_columns = ["p_value", "p_adjusted"] if adjusted else ["p_value"]
    rows = [
        [
            str(pair["a"]),
            str(pair["b"]),
            write(pair["difference"]),
            f"{write(pair['ci_low'])} to {write(pair['ci_high'])}",
            *(p_text(pair[column], alpha) for column in p_columns),
            "yes" if pair["significant"] else "no",
            *(pair[column] for column in decisions),
        ]
        for write, pair in zip(formats, pairs.to_dict("records"), strict=True)
    ]
    p_headers = ["p", "Adjusted p"][: len(p_columns)]
    header = ["Model", "Minus", "Difference", interval, *p_headers, "Sig."]
    header += map(str.title, decisions)
    return Table(caption, header, rows, text_columns=2)


def _row_formats(sizes: pd.Series, digits: int) -> list[Callable[[float], str]]:
    """Share the smallest row's format, unless the rows are on different scales."""
    smallest = min(sizes[sizes > 0], default=0.0)
    if sizes.max() > 1000 * smallest:
        return [number_format([size], 3) for size in sizes]
    return [number_format([smallest], digits)] * len(sizes)

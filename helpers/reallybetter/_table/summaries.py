"""Prove, by its numbers, that a row only sums up the others.

No argument lists a table's rows, so this runs whatever was stated.
"""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from .._stats.common import Array
from .headers import plain

ENOUGH_DIGITS = 4  # for a row whose label states no formula
PICKS = ("maximum", "minimum", "median")  # these copy a value, so add no rounding

_SD = r"std|st ?dev|std ?dev|sd|standard deviation"
_GAP = r"diff|difference|delta|δ|gap|gain|improvement"
_WORDS_FOR = {
    "mean": (
        r"averages?|avg|ave|means?|overall|totals?|all|mittelwert|durchschnitt|moyenne"
        r"|media|média|promedio|gemiddelde|平均值?"
    ),
    "median": "median",
    "sum": "totals?|sum|all",
    "maximum": "max|maximum|best|worst",
    "minimum": "min|minimum|best|worst",
    "standard deviation": _SD,
    "population standard deviation": _SD,
    "difference": _GAP,
    "difference in points": _GAP,
    "relative difference": _GAP,
    "percentage difference": _GAP,
    "ratio": "ratio",
    "mean rank": "ranks?|ranking",
    "number of wins": "wins?|best",
}
_FILLERS = (
    r"grand|macro|micro|weighted|arithmetic|of|over|across|number|no|cv|test|scores?"
    r"|values?|results?|folds|runs|seeds|models|tasks|data ?sets|\d+|friedman"
    r"|performance|balanced|accuracy|acc|roc|auc|f1|error|loss|r?mse|mae"
)
_WORD = "|".join([*_WORDS_FOR.values(), _FILLERS])
_SUMMARY = re.compile(rf"({_WORD})( ({_WORD}))*")


def formulas_named(label: Hashable) -> list[str]:
    """Return the formulas that a label such as "Average" or "Std. dev." states."""
    words = plain(label)
    if words.isdigit() or len(words) > 60 or not _SUMMARY.fullmatch(words):
        return []
    return [f for f, word in _WORDS_FOR.items() if re.search(rf"\b({word})\b", words)]


def summaries_of(values: Array) -> dict[str, Array]:
    """Sum up the first axis by each plain formula, passing over NaN."""
    ordered = np.sort(values, axis=0)  # NaN comes last
    is_there = ~np.isnan(values)
    n, total = is_there.sum(axis=0), np.where(is_there, values, 0).sum(axis=0)
    squares = np.where(is_there, (values - total / n) ** 2, 0).sum(axis=0)
    places = np.array([n - 1, (n - 1) // 2, n // 2])
    top, left, right = np.take_along_axis(ordered, places, axis=0)
    return {
        "mean": total / n,
        "maximum": top,
        "minimum": ordered[0],
        "median": (left + right) / 2,
        "sum": total,
        "range": top - ordered[0],
        "standard deviation": np.sqrt(squares / (n - 1)),
        "population standard deviation": np.sqrt(squares / n),
    }


def last_digit(values: Array) -> Array:
    """Return the size of the last digit shown along the last axis, down to the 7th."""
    shown = np.fmax(np.abs(values[..., :30, None]), 0)  # which makes NaN zero
    size = shown.max(axis=-2, initial=1e-300)
    finest = np.minimum(10 ** np.floor(np.log10(size) - 6), 1)
    digits = np.minimum(finest * 10.0 ** np.arange(8), 1)
    scaled = shown / digits[..., None, :]
    fits = (np.abs(scaled - np.rint(scaled)) * digits[..., None, :]).max(axis=-2)
    return np.where(fits <= 0.51 * finest, digits, finest).max(axis=-1)


def summary_rows(values: Array, rows: pd.Index) -> tuple[dict[int, str], list[str]]:
    """Find the rows of a models × rows array that sum up the rest.

    Return their formulas by position, and a note on any that only comes close.
    """
    tried = range(len(rows)) if len(rows) <= 2000 else range(len(rows))[-4:]
    formulas_in_label = {i: found for i in tried if (found := formulas_named(rows[i]))}
    is_body = np.ones(len(rows), dtype=bool)
    is_body[list(formulas_in_label)] = False
    formula_of_row = _closing_rows(values, rows, is_body)
    is_body[list(formula_of_row)] = False

    notes = []
    for i, formulas in formulas_in_label.items():
        misses = _misses(values[:, i], values[:, is_body], formulas)
        if found := [f for f, miss, slack in misses if (miss <= slack).all()]:
            formula_of_row[i] = found[0]
        elif close := [f for f, miss, _ in misses if _is_close(f, miss, values[:, i])]:
            notes.append(
                f"Row {rows[i]!r} is close to the {close[0]} of the others, but was"
                " counted, as it is not equal. Remove it if it only sums them up."
            )
    return dict(sorted(formula_of_row.items())), notes


def _is_close(formula: str, miss: Array, row: Array) -> bool:
    """Tell whether a mean is nearly right, as a weighted one would be."""
    return "mean" in formula and bool((miss <= 0.1 * np.nanmean(np.abs(row))).all())


def _closing_rows(values: Array, rows: pd.Index, is_body: Array) -> dict[int, str]:
    """Find the last rows that each equal a formula of those above, by enough digits."""
    places = np.flatnonzero(is_body)
    for start in range(max(len(places) - 3, 3), len(places)):
        closing = places[start:]
        # A numbered row, such as "seed 5", is a measurement wherever it lies.
        if not all(isinstance(r, str) and not r[-1:].isdigit() for r in rows[closing]):
            continue
        if rows[places[:start]].isin(rows[closing]).any():
            continue  # and so is one whose label other measurements have
        above = values[:, places[:start]]
        found = {int(i): _proof(values[:, i], above) for i in closing}
        if all(found.values()):
            return found
    return {}


def _proof(row: Array, above: Array) -> str:
    """Return the formula that gives a row, if enough digits could have differed."""
    for formula, miss, slack in _misses(row, above, None):
        if formula in (*PICKS, "number of wins") or not (miss <= slack).all():
            continue  # some row has to be the best, or the middle one
        # Models rise and fall together, so count one's level and the others' gaps.
        scores = above[~np.isnan(row) & ~np.isnan(above).all(axis=1)]
        gaps = np.vstack([scores[:1], scores[1:] - scores[:1]])
        leeway = np.nan_to_num(pd.DataFrame(gaps).std(axis=1).to_numpy())
        if formula == "mean rank":
            leeway[:] = 1
        tolerance = max(last_digit(row), 2 * miss.max())
        if np.log10(np.maximum(leeway / tolerance, 1)).sum() >= ENOUGH_DIGITS:
            return formula
    return ""


def _misses(
    row: Array, body: Array, formulas: list[str] | None
) -> list[tuple[str, Array, Array]]:
    """Give each formula's distance from the row, and how much rounding explains."""
    has_score = ~np.isnan(row) & ((~np.isnan(body)).sum(axis=1) >= 2)
    if not has_score.any():
        return []
    row, body = row[has_score], body[has_score]
    expected = list(summaries_of(body.T).items())
    for ascending in (False, True) if len(row) > 1 else ():
        ranks = pd.DataFrame(body).rank(ascending=ascending)
        expected.append(("mean rank", ranks.mean(axis=1).to_numpy()))
        expected.append(
            ("number of wins", (ranks == ranks.min()).sum(axis=1).to_numpy())
        )
    own_rounding = 0.5001 * last_digit(row)
    body_rounding = 0.5001 * last_digit(body.ravel())
    # A summary may have been taken before the other rows were rounded.
    exact = (*PICKS, "mean rank", "number of wins")
    return [
        (
            formula,
            np.abs(values - row),
            own_rounding + body_rounding * (formula not in exact),
        )
        for formula, values in expected
        if formulas is None or formula in formulas
    ]

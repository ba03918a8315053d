"""The table of a benchmark: a row for each data set."""

import math

import numpy as np

from .._result import Comparison
from .._stats.common import Array
from .blocks import Cell, Score
from .digits import fixed


def dataset_rows(result: Comparison, digits: int | None) -> list[list[Cell]]:
    """Write each data set's name and scores, with its best as printed in bold."""
    scores = np.column_stack(list(result.scores.values()))
    best = (np.max if result.method.higher_is_better else np.min)(scores, axis=1)
    sizes = np.where(best == 0, np.abs(scores).max(axis=1), np.abs(best))
    usual = float(np.median(sizes))
    # Rows of much the same size share their digits.
    sizes[(sizes <= 3 * usual) & (sizes >= usual / 3) | (sizes == 0)] = usual
    shapes = {
        size: _exponent_and_places(
            scores[sizes == size], best[sizes == size], size, digits
        )
        for size in set(sizes)
    }
    rows: list[list[Cell]] = []
    for label, own, top, size in zip(result.rows, scores, best, sizes, strict=True):
        name = ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)
        bold, *texts = (fixed(x, *shapes[size]) for x in (top, *own))
        rows.append([name, *(Score(x, bold=x == bold, flush=True) for x in texts)])
    return rows


def _exponent_and_places(
    scores: Array, best: Array, size: float, digits: int | None
) -> tuple[int, int]:
    """Return the exponent, and places for three digits; four if that parts a best."""
    power = math.floor(math.log10(size or 0.1))
    exponent = 0 if -4 <= power < 6 else power
    if digits is not None:
        return exponent, digits

    def n_bold(places: int) -> int:
        return sum(
            fixed(x, exponent, places) == fixed(top, exponent, places)
            for own, top in zip(scores, best, strict=True)
            for x in own
        )

    places = max(0, 2 - power + exponent)
    return exponent, min(places, places + 1, key=n_bold)

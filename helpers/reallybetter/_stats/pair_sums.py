"""Order statistics of all the sums x[i] + y[j], for Hodges-Lehmann estimates."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from .common import Array

MOST_SUMS = 2_000_000  # beyond this, the sums are counted and never stored


def ordered_sums(x: Array, y: Array, triangle: bool) -> Callable[[list[int]], Array]:
    """Look up places among the sorted x[i] + y[j]; only i ≤ j if ``triangle``."""
    if len(x) * len(y) <= MOST_SUMS:
        sums = np.add.outer(x, y)
        sums = sums[_lower_triangle(len(x))] if triangle else sums.ravel()
        return partial(_select, sums)
    x, y = np.sort(x), np.sort(y)

    def bisect(place: int) -> float:
        low, high = np.nextafter(x[0] + y[0], -np.inf), x[-1] + y[-1]
        for _ in range(100):
            middle = (low + high) / 2
            below = np.searchsorted(y, middle - x, side="right").sum()
            if triangle:
                below = (below + np.sum(x + y <= middle)) // 2
            low, high = (low, middle) if below > place else (middle, high)
        # Report an actual sum, so that a zero is exactly zero.
        nearest = np.searchsorted(y, high - x, side="right") - 1
        return float(np.max((x + y[nearest])[nearest >= 0], initial=x[0] + y[0]))

    return lambda places: np.array([bisect(place) for place in places])


def _select(values: Array, places: list[int]) -> Array:
    """Partition in place, one place at a time, which NumPy does fastest."""
    if len(values) < 300:  # so few are sorted sooner
        values.sort()
        return values.take(places)
    start = 0
    for place in sorted(set(places)):
        values[start:].partition(place - start)
        start = place + 1
    return values[places]


@lru_cache(maxsize=1)
def _lower_triangle(n: int) -> Array:
    return np.tri(n, dtype=bool)

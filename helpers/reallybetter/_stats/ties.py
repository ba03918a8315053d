"""Treat numbers that are equal but for float noise as equal."""

import numpy as np

from .common import Array

# Relative to the scores: far above rounding error, far below any measured difference.
NOISE = 1e-12


def ranks(values: Array, size: Array | None = None) -> Array:
    """Rank a list, or each row of a matrix, from 1 up. Ties get their mean rank.

    ``size`` is the magnitude that sets each value's noise, if not its own.
    """
    n, order = values.shape[-1], values.argsort(kind="stable")
    if values.ndim > 1:  # the rows are laid end to end
        order = (order + n * np.arange(len(values))[:, None]).ravel()
    ordered = values.take(order)
    noise = NOISE * np.abs(ordered if size is None else size.take(order))
    is_edge = np.empty(values.size + 1, dtype=bool)
    is_edge[1:-1] = ordered[1:] - ordered[:-1] > np.maximum(noise[1:], noise[:-1])
    is_edge[::n] = True
    (edges,) = is_edge.nonzero()
    starts, lengths = edges[:-1] % n, edges[1:] - edges[:-1]
    result = np.empty(values.shape)
    result.put(order, (starts + (lengths + 1) / 2).repeat(lengths))
    return result


def magnitude(a: Array, b: Array) -> Array:
    """Return the size that sets the noise of each difference."""
    return np.maximum(np.abs(a), np.abs(b))


def differences(a: Array, b: Array) -> Array:
    """Return a − b, with exact zeros where the scores tie."""
    gaps = a - b
    return np.where(np.abs(gaps) <= NOISE * magnitude(a, b), 0.0, gaps)


def is_constant(values: Array, size: Array | None = None) -> bool:
    """Tell whether all values tie."""
    size = values if size is None else size
    if abs(values[0] - values[-1]) > NOISE * (abs(size[0]) + abs(size[-1])):
        return False  # as nearly always, and at no cost
    noise = NOISE * np.abs(size)
    return bool((values - noise).max() <= (values + noise).min())


def are_evenly_apart(a: Array, b: Array) -> bool:
    """Tell whether a − b is the same throughout."""
    return is_constant(a - b, magnitude(a, b))


def is_identical(a: Array, b: Array, paired: bool) -> bool:
    """Tell whether two models have the same scores."""
    if paired:
        return not differences(a, b).any()
    if len(a) == len(b):
        return not differences(np.sort(a), np.sort(b)).any()
    return is_constant(np.concatenate([a, b]))

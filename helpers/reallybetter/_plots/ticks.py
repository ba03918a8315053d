"""Axes whose labels are exact and do not collide."""

from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import Formatter, Locator, MaxNLocator, NullLocator

from .._report.wording import number_format
from .captions import superscript
from .style import font, text_width

STEPS = [1, 2, 5, 10]


def tick_labels(ticks: Any) -> list[str]:
    """Write ticks in full, with no offset or factor hidden at the end of the axis."""
    slack = 1e-3 * np.diff(ticks).min() if len(ticks) > 1 else 0
    ticks = [0.0 if abs(tick) < slack else tick for tick in ticks]
    for digits in range(1, 16):
        labels = list(map(number_format(ticks, digits), ticks))
        read = [float(label.replace("−", "-")) for label in labels]
        if np.allclose(read, ticks, rtol=1e-14, atol=slack):
            break
    return [superscript(label) for label in labels]


def round_ticks(low: float, high: float, most: int) -> Any:
    """Return round numbers from below ``low`` to above ``high``."""
    return MaxNLocator(most, steps=STEPS, min_n_ticks=1).tick_values(low, high)


def limits(values: Any, margin: float = 0.06) -> tuple[float, float]:
    """Return the range of the finite values with a margin, even if they are equal."""
    values = np.asarray(values)[np.isfinite(values)]
    low, high = values.min(), values.max()
    pad = margin * (high - low)
    if high - low <= 1e-12 * abs(high):
        pad = 0.05 * abs(high) or 1.0
    return low - pad, high + pad


def least_width(values: Any, size: float) -> float:
    """Return the narrowest panel whose axis over these values reads as a scale."""
    return max(85, 3.2 * text_width(tick_labels(round_ticks(*limits(values), 5)), size))


class FullFormatter(Formatter):
    """Label an axis with ``tick_labels``."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return f"{x:g}"

    def format_ticks(self, values: list[float]) -> list[str]:
        return tick_labels(values) if len(values) else []


class FittingLocator(Locator):
    """As many round x ticks as fit. AutoLocator assumes labels of four digits."""

    axis: Any

    def __init__(self, size: float) -> None:
        self.size = size

    def __call__(self) -> Any:
        low, high = sorted(self.axis.get_view_interval())
        width = self.axis.axes.bbox.width * 72 / self.axis.figure.dpi
        for most in (7, 5, 4, 3, 2):
            ticks = np.array(MaxNLocator(most, steps=STEPS).tick_values(low, high))
            step = (ticks[1] - ticks[0]) / (high - low) * width
            ticks = ticks[(low <= ticks) & (ticks <= high)]
            label = text_width(tick_labels(ticks), self.size)
            if step > label + self.size * len(ticks) / 4:  # many ticks need more air
                return ticks
        return ticks[:: ceil((label + self.size / 2) / max(step, 1))]


def log_axis(ax: Axes, values: Any, size: float, width: float, powers: bool) -> None:
    """Make the x axis logarithmic, with a labelled tick beyond each end of the data."""
    low, high = np.log10([np.min(values), np.max(values)])
    first, last = int(np.floor(low)), int(np.ceil(high))
    # From most ticks to fewest: 1, 2, 5, 10, then every decade, every second one...
    fine = np.outer(10.0 ** np.arange(first - 1, last + 2), [1, 2, 5]).ravel()
    start = np.searchsorted(np.log10(fine), low + 1e-12) - 1 - (low == high)
    stop = np.searchsorted(np.log10(fine), high - 1e-12) + 1 + (low == high)
    options = [fine[start:stop]] if high - low < 1.3 else []
    for step in range(1, max(last - first, 1) + 1):
        options.append(10.0 ** np.arange(first, max(last, first + 1) + step, step))
    for ticks in options:
        labels = [_as_power(tick) if powers else f"{tick:g}" for tick in ticks]
        decades = np.log10(ticks[-1] / ticks[0])
        gap = np.diff(np.log10(ticks)).min() / decades * width / 1.14
        if len(ticks) <= 8 and gap > text_width(labels, size) + 0.6 * size:
            break
    ax.set_xscale("log")
    ax.set_xticks(ticks, labels, **font(size))
    ax.xaxis.set_minor_locator(NullLocator())
    pad = 10 ** (decades * max(0.05, text_width(labels, size) / width / 3))
    ax.set_xlim(ticks[0] / pad, ticks[-1] * pad)


def _as_power(tick: float) -> str:
    factor, exponent = f"{tick:.0e}".split("e")
    return superscript(f"{factor}e{int(exponent)}".replace("-", "−")).removeprefix("1×")

"""Models along one axis, with bars over those that were not told apart."""

from itertools import pairwise
from math import ceil
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import offset_copy
from scipy.optimize import isotonic_regression

from .._arguments import one_of
from .._report.titled import DisplayNames, Names, Results, read_results
from .._result import Comparison
from .._stats.common import Array
from . import captions
from .layout import Layout
from .panels import centres, check_pairs
from .style import BLUE, FONT_SIZE, INK, MUTED, dots, font, line, text_width, wrap
from .ticks import limits, round_ticks, tick_labels

MOST_GROUPS = 40
# In multiples of the font size: where stems turn upright, the step between bars, and
# the width of a member's dot.
NECK, STEP, DOT = 1.1, 0.8, 0.55


def plot_critical_difference(
    result: Results,
    *,
    axis: Literal["rank", "score"] | None = None,
    names: Names = None,
    width: float | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Place the models on one axis, and join those with no difference shown.

    Each bar is one of the comparison's ``groups``, with a dot on every member. It hops
    over any model in between that is not a member. If there are more than 40 groups,
    only runs of neighbours are joined, and the figure says so.

    Parameters
    ----------
    result : Comparison, or mapping of panel title to Comparison
        Panels keep your order.
    axis : {"rank", "score"}, optional
        Mean rank or mean score. By default rank, if the test used ranks.
    names, width, ax : optional
        As in :func:`plot_scores`.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import reallybetter as rb
    >>> scores = {"A": [3] * 10, "B": [2] * 10, "C": [1] * 10}
    >>> figure = rb.plot_critical_difference(rb.compare(scores, design="datasets"))
    >>> [text.get_text() for text in figure.axes[0].texts]
    ['A (1.00)', 'B (2.00)', 'C (3.00)', 'CD = 1.05']
    """
    titles, results, labels = read_results(result, names)
    check_pairs(results)
    if any(one.method.alternative != "two-sided" for one in results):
        raise ValueError(
            "After a one-sided test, a bar could join models that differ the other way."
            " Compare two-sided, or use plot_differences."
        )
    if axis is not None:
        one_of("axis", axis, ("rank", "score"))
    diagrams = [_Diagram(one, axis, labels, len(results)) for one in results]
    models = [pair for d in diagrams for pair in zip(d.names, d.values, strict=True)]
    most = max(len(diagram.names) for diagram in diagrams)
    bars = max(len(diagram.groups) for diagram in diagrams)

    wide = most > 12 or text_width(labels.values(), FONT_SIZE) > 120
    layout = Layout(titles, width, ax, wide)
    rows = ceil(most / 2)
    share = 0.33 if most <= 12 and len(titles) == 1 else 0.26
    texts = [f"{name} ({value})" for name, value in models]
    if text_width(texts, layout.size) > share * layout.width and most <= 12:
        texts = [f"{name}\n({value})" for name, value in models]
    wrapped, row_height = layout.wrap_rows(
        texts, share, rows + 1 + bars * STEP / 1.5, 1.5
    )
    axes = layout.add_panels(2 * text_width(wrapped, layout.size) + max(60, 7 * most))
    first = (NECK + STEP * (bars + 0.6)) * layout.size + row_height / 2
    height = first + row_height * (rows - 0.5)
    for panel, diagram in zip(axes, diagrams, strict=True):
        own, wrapped = wrapped[: len(diagram.names)], wrapped[len(diagram.names) :]
        panel.set(ylim=(height, 0), yticks=[])
        diagram.draw(panel, own, layout.size, layout.panel_width, first, row_height)
    return layout.finish(height, [diagram.notes for diagram in diagrams])


class _Diagram:
    """One panel. Its y axis counts points down from the scale.

    It is laid out by hand: the scale runs on above the names, so that close ranks
    get the whole width, and constrained layout can only put names beside an axis.
    """

    def __init__(
        self,
        result: Comparison,
        axis: str | None,
        labels: DisplayNames,
        panels: int,
    ) -> None:
        summary, method = result.summary, result.method
        if axis == "rank" and "mean_rank" not in summary:
            raise ValueError(
                f'The {method.test} ranks nothing. Use axis="score", or compare'
                " with a rank test."
            )
        ranked = "mean_rank" in summary and axis != "score"
        at = dict(summary["mean_rank"].items()) if ranked else centres(result)
        models = sorted(at, key=at.__getitem__)
        self.x = np.array([at[model] for model in models])
        self.names = [labels[model] for model in models]
        self.values = captions.number_labels(self.x)
        prefix = "" if result.kind == "predictions" else "mean "
        self.label = captions.score_label(result, prefix)
        self.label = "Mean rank (1 is best)" if ranked else self.label
        self.last_rank = len(at) if ranked and method.design != "independent" else None

        groups = [sorted(map(models.index, group)) for group in result.groups]
        self.groups = (
            sorted(groups) if len(groups) <= MOST_GROUPS else _stretches(groups)
        )
        self.ruler = result.critical_difference if ranked else None
        if self.ruler and self._longest_bar(self.x) > self.ruler:
            self.ruler = None  # the omnibus test overruled it
        hops = any(g[-1] - g[0] >= len(g) for g in self.groups)
        level = f"at α={method.alpha:g}"
        self.notes = [
            f"A bar joins models with no difference shown {level}.",
            "It hops over models that it does not include." if hops else "",
            "Only neighbours are joined, so some unjoined pairs do not differ either."
            if len(groups) > MOST_GROUPS
            else "",
            "CD: critical difference." if self.ruler else "",
            *captions.test_notes(result, labels, panels, ""),
            captions.sample_note(result),
        ]
        if method.reference is not None:
            tested = f"Only pairs with {labels[method.reference]} were tested."
            self.notes.insert(3, tested)

    def draw(
        self,
        ax: Axes,
        texts: list[str],
        size: float,
        width: float,
        first: float,
        row_height: float,
    ) -> None:
        """Draw ``width`` points wide, with names from ``first`` points down."""
        half = ceil(len(texts) / 2)
        left, right = (
            text_width(side, size) + 10 for side in (texts[:half], texts[half:])
        )
        # Show every possible rank, unless that leaves the stems too little room.
        for whole in (True, False):
            ticks, start, per_point = self._scale(
                size, width, left, width - right, whole
            )
            between = start + left * per_point, start + (width - right) * per_point
            stems = _apart(self.x, *between, 0.85 * size * per_point)
            squeeze = self._squeeze(stems, DOT * size * per_point)
            if squeeze > 0.85:
                break
        stems -= (1 - squeeze) * (stems - stems.mean())
        low, high = ticks[[0, -1]]
        ax.set_xticks(ticks, tick_labels(ticks), **font(size))
        ax.set_xlim(start, start + width * per_point)
        ax.xaxis.tick_top()
        ax.xaxis.set_label_position("top")
        ax.tick_params(length=3.5, color=INK)
        ax.spines[["left", "bottom"]].set_visible(False)
        ax.spines["top"].set(visible=True, bounds=(low, high))
        centre = ((low + high) / 2 - start) / per_point / width
        label = wrap(self.label, 2 * width * min(centre, 1 - centre), size)
        pad = 4 + 2.1 * size if self.ruler else 4
        ax.set_xlabel(label, labelpad=pad, x=centre, **font(size))

        for i, (x, stem, text) in enumerate(zip(self.x, stems, texts, strict=True)):
            y = first + row_height * (i if i < half else len(texts) - 1 - i)
            end, out = (stems[0], -per_point) if i < half else (stems[-1], per_point)
            path = [x, stem, stem, end + 7 * out], [0, NECK * size, y, y]
            line(ax, *path, "stem", color=MUTED, lw=0.6)
            side = "right" if i < half else "left"
            ax.text(end + 10 * out, y, text, **font(size, ha=side, va="center"))
        dots(ax, self.x, 0 * self.x, "centre", ms=3.2, clip_on=False)
        for level, group in enumerate(self.groups, 1):
            _bar(ax, stems, group, (NECK + STEP * level) * size, size)
        if self.ruler:
            root: Any = ax.figure.figure
            lifted = offset_copy(ax.transData, root, y=size + 9, units="points")
            style: dict[str, Any] = {"transform": lifted, "clip_on": False}
            ends = [low, low + self.ruler]
            line(ax, ends, [0, 0], "ruler", marker="|", ms=4, mew=1, **style)
            text = f"CD = {self.ruler:.2f}"
            x = max(np.mean(ends), start + text_width([text], size) * per_point / 2)
            ax.text(
                x, -2.5, text, ha="center", va="bottom", **font(size * 7 / 8), **style
            )

    def _longest_bar(self, x: Array) -> float:
        return max((x[group[-1]] - x[group[0]] for group in self.groups), default=0)

    def _squeeze(self, stems: Array, dot: float) -> float:
        """Return the factor that keeps every bar, with its dots, within the ruler."""
        if not self.ruler or not self.groups:
            return 1
        allowed = max(self.ruler - dot, self.ruler / 2)
        return min(allowed / self._longest_bar(stems), 1)

    def _scale(
        self, size: float, width: float, left: float, right: float, whole: bool
    ) -> tuple[Array, float, float]:
        """Stretch a scale as far as keeps the models between ``left`` and ``right``.

        Return its ticks, the value at the panel's left edge, and the value of a point.
        """
        for most in (10, 7, 5, 4, 3, 2, 1):
            if whole and (last := self.last_rank):
                step = max(1, np.diff(round_ticks(0, last, most))[0])
                inner = np.arange(step, last - 0.6 * step, step)
                ticks = np.unique([1, *inner, last] if most > 1 else [1, last])
            else:
                ticks = round_ticks(*limits(self.x, 0), min(most, 7))
                ticks = ticks if most > 1 else ticks[[0, -1]]
                if self.last_rank:
                    ticks = np.unique(ticks.clip(1, self.last_rank))
            label = text_width(tick_labels(ticks), size)
            end = max(ticks[-1], ticks[0] + (self.ruler or 0))
            # Each is a value, and the furthest from the middle that it may be drawn.
            lows = [(ticks[0], label / 2), (self.x[0], left)]
            highs = [(end, width - label / 2), (self.x[-1], right)]
            per_point = max((b - a) / max(j - i, 10) for a, i in lows for b, j in highs)
            if np.diff(ticks).min() / per_point > label + 0.7 * size:
                break
        earliest = max(b - j * per_point for b, j in highs)
        latest = min(a - i * per_point for a, i in lows)
        return ticks, (earliest + latest) / 2, per_point


def _apart(x: Array, low: float, high: float, gap: float) -> Array:
    """Move sorted positions as little as it takes to keep them ``gap`` apart."""
    steps = min(gap, (high - low) / (len(x) - 1)) * np.arange(len(x))
    return np.clip(isotonic_regression(x - steps).x, low, high - steps[-1]) + steps


def _stretches(groups: list[list[int]]) -> list[list[int]]:
    """Return the longest stretches of neighbours that lie within one group."""
    end_of: dict[int, int] = {}
    for group in groups:
        for run in np.split(group, np.flatnonzero(np.diff(group) > 1) + 1):
            end_of[run[0]] = max(end_of.get(run[0], 0), run[-1])
    runs: list[list[int]] = []
    for start, end in sorted(end_of.items()):
        if end > max(start, runs[-1][-1] if runs else 0):
            runs.append(list(range(start, end + 1)))
    return runs


def _bar(ax: Axes, stems: Array, group: list[int], y: float, size: float) -> None:
    """Join members thickly if they are neighbours, and thinly round any others."""
    for i, j in pairwise(group):
        role, weight = ("bar", 0.3 * size) if j == i + 1 else ("link", 0.7)
        line(ax, stems[[i, j]], [y, y], role, color=BLUE, lw=weight, zorder=3)
    if skipped := [i for i in range(group[0], group[-1]) if i not in group]:
        at = stems[skipped], [y] * len(skipped)
        dots(ax, *at, "gap", marker="_", color="white", ms=0.7 * size, mew=1.5)
        arch = {"marker": Path.arc(0, 180), "mfc": "none", "mew": 0.7}
        dots(ax, *at, "hop", color=BLUE, ms=0.7 * size, **arch)
    dots(ax, stems[group], [y] * len(group), "members", color=BLUE, ms=DOT * size)

"""Each pair's difference and interval, around zero."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .._arguments import checked_rope
from .._report.titled import DisplayNames, Names, Results, read_results
from .._report.wording import level_text
from .._result import Comparison
from . import captions
from .layout import Layout
from .panels import NamedPairs, check_pairs, facing_pairs
from .style import (
    BLUE,
    FONT_SIZE,
    GRID,
    INK,
    MUTED,
    dots,
    font,
    line,
    text_height,
    text_width,
    wrap,
)
from .ticks import least_width, limits

MOST_ROWS = 45  # all pairs of ten models, which fill a page


def plot_differences(
    result: Results,
    *,
    rope: float | None = None,
    names: Names = None,
    width: float | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Draw each pair's difference with its confidence interval and p-value.

    Beyond 45 pairs, only those with the best model are drawn, and the figure says so.

    Parameters
    ----------
    result : Comparison, or mapping of panel title to Comparison
        Panels keep your order. They share their rows, and each has its own scale.
    rope : float, optional
        Shade the differences from ``-rope`` to ``rope``, which would not matter. By
        default it is the comparison's own, and each pair's ``decision`` is written.
    names, width, ax : optional
        As in :func:`plot_scores`.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import reallybetter as rb
    >>> scores = {"new": [0.91, 0.94, 0.92, 0.95], "old": [0.90, 0.91, 0.90, 0.92]}
    >>> figure = rb.plot_differences(rb.compare(scores, design="runs"), rope=0.01)
    >>> [label.get_text() for label in figure.axes[0].get_yticklabels()]
    ['new − old']
    """
    titles, results, labels = read_results(result, names)
    check_pairs(results)
    ropes = [_rope(one, rope) for one in results]
    shown = [_shown(one, labels) for one in results]
    verdicts = list(map(_verdicts, results, shown, ropes))
    place = {model: i for i, model in enumerate(labels)}
    rows = sorted(set().union(*shown), key=lambda pair: [place[m] for m in pair])
    layout = Layout(titles, width, ax, text_width(labels.values(), FONT_SIZE) > 150)
    least = max(least_width([0, *r.pairs["difference"]], layout.size) for r in results)
    beside = [text for own in verdicts for text in own]
    free = 1 - (least + 8 * layout.size) / layout.width  # after plot and p-values
    share = float(np.clip(free, 0.25, 0.42 if len(results) == 1 else 0.3))
    texts = [f"{labels[a]} − {labels[b]}" for a, b in rows]
    if text_width(texts, layout.size) > share * layout.width:
        # Name the first model once, in a heading, which is a row with no second.
        rows = list(dict.fromkeys(row for a, b in rows for row in [(a, None), (a, b)]))
        texts = ["" if b is None else labels[b] for _, b in rows]
    wrapped, row_height = layout.wrap_rows(texts, share, len(rows), 1.5)
    size, left = layout.size, text_width(wrapped, layout.size) + 10
    headings = {
        y: wrap(f"{labels[a]} minus", left + 80, size, "bold")
        for y, (a, b) in enumerate(rows)
        if b is None
    }
    row_height = max(row_height, text_height([*headings.values(), *beside], size) + 2)
    axes = layout.add_panels(least, left, text_width(beside, layout.small) + 6)
    layout.name_rows(wrapped, 0.6, 0.6)

    notes = []
    for i, (panel, one, pairs) in enumerate(zip(axes, results, shown, strict=True)):
        rope = ropes[i]
        ends = [
            p[k] for p in pairs.values() for k in ("difference", "ci_low", "ci_high")
        ]
        margin = 0.06 if np.isfinite(ends).all() else 0.14
        panel.set_xlim(limits([*ends, -(rope or 0), rope or 0], margin))
        panel.axvline(0, color=MUTED, lw=0.7, ls=(0, (4, 2)), label="_zero")
        if rope:
            panel.axvspan(-rope, rope, color=INK, alpha=0.09, lw=0, label="_rope")
        for (key, pair), text in zip(pairs.items(), verdicts[i], strict=True):
            y = rows.index(key)
            panel.axhline(y, zorder=0.5, **GRID)
            _draw_interval(panel, pair, y, size)
            style = font(layout.small, color=INK if pair["significant"] else MUTED)
            _beside(panel, text, (1, y), 5, **style)
        notes.append(
            _difference_notes(one, len(pairs), rope)
            + captions.test_notes(one, labels, len(axes))
        )
    for panel in axes[:: layout.columns]:
        for y, text in headings.items():
            clear = {"facecolor": "white", "linewidth": 0, "pad": 1}
            _beside(panel, text, (0, y), -left, **font(size, weight="bold", bbox=clear))
    layout.label_x([_axis_label(one) for one in results])
    return layout.finish(row_height * (len(rows) + 0.2), notes)


def _rope(result: Comparison, rope: float | None) -> float | None:
    """Return the margin that was asked for, or else the comparison's own."""
    if rope is None:
        return result.method.rope
    rope = checked_rope(rope)
    if result.method.on_ranks:
        raise ValueError(
            "rope is in the units of the scores, but these differences are in mean"
            ' ranks. Drop it, or compare with posthoc="wilcoxon" or another test.'
        )
    return rope


def _is_decided(result: Comparison, rope: float | None) -> bool:
    """Tell whether the pairs have decisions, made at the margin that is drawn."""
    return rope is not None and rope == result.method.rope


def _verdicts(result: Comparison, pairs: NamedPairs, rope: float | None) -> list[str]:
    """Write what stands beside each pair: any decision, and the p-value."""
    return [
        (f"{pair['decision']}\n" if _is_decided(result, rope) else "")
        + captions.p_label(result, pair["p_adjusted"])
        for pair in pairs.values()
    ]


def _shown(result: Comparison, labels: DisplayNames) -> NamedPairs:
    pairs, best = facing_pairs(result, labels), result.summary.index[0]
    if result.method.reference is None and len(pairs) > MOST_ROWS:
        return {key: pair for key, pair in pairs.items() if best in key}
    return pairs


def _axis_label(result: Comparison) -> str:
    method = result.method
    unit = "" if method.on_ranks else f" in {method.metric}"
    return captions.capital(method.estimate + unit)


def _beside(
    ax: Axes, text: str, at: tuple[int, int], shift: float, **style: Any
) -> None:
    """Write in a row, ``shift`` points from one of the panel's sides."""
    place = "axes fraction", "data"
    ax.annotate(text, at, (shift, 0), place, "offset points", va="center", **style)


def _draw_interval(ax: Axes, pair: dict[Any, Any], y: int, size: float) -> None:
    colour, fill = (BLUE, BLUE) if pair["significant"] else (MUTED, "white")
    ends = np.array([pair["ci_low"], pair["ci_high"]])
    drawn = np.clip(ends, *limits(ax.get_xlim(), -0.025))
    line(ax, drawn, [y, y], "bar", color=colour, lw=1.2)
    for end, x, arrow in zip(ends, drawn, "<>", strict=True):
        if np.isinf(end):
            dots(ax, [x], [y], "open end", marker=arrow, color=colour, ms=0.5 * size)
    style = {"mfc": fill, "mec": colour, "mew": 1, "ms": 0.52 * size}
    dots(ax, [pair["difference"]], [y], "centre", **style)


def _difference_notes(result: Comparison, shown: int, rope: float | None) -> list[str]:
    method, pairs = result.method, result.pairs
    side = "Right" if method.higher_is_better and not method.on_ranks else "Left"
    bars = f"Bars: {level_text(method)} {method.interval}s"
    if method.alternative != "two-sided":
        bars += ", one-sided"
    if len(pairs) > 1:
        bars += ", simultaneous" if method.simultaneous else ", not adjusted"
    decided = "Words judge the first model against that margin; p tests against zero."
    endless = np.isinf(pairs[["ci_low", "ci_high"]]).any(axis=None)
    return [
        f"{side} of zero favours the first model.",
        f"Only the best model's {shown} pairs are drawn." if shown < len(pairs) else "",
        f"{bars}.",
        "Arrows: no bound." if endless else "",
        f"Shaded: differences within ±{rope:g}." if rope else "",
        decided if _is_decided(result, rope) else "",
        f"Filled points: significant at α={method.alpha:g}.",
        captions.sample_note(result),
    ]

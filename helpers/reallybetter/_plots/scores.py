"""Each model's scores, a row per model."""

from collections.abc import Hashable
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import boxplot_stats
from matplotlib.figure import Figure

from .._arguments import one_of
from .._report.titled import DisplayNames, Names, Results, read_results
from .._report.wording import level_text, luck_text
from .._result import Comparison
from .._stats.common import Array
from . import captions
from .layout import Layout
from .panels import centres, check_pairs
from .style import BLUE, FONT_SIZE, GRID, ORANGE, dots, label_inside, line, text_width
from .ticks import least_width, limits, log_axis

BAND, BOX = "#f8e3d3", "#cfe4f2"
KINDS = {
    "dots": "Dots: single scores. Black lines: means.",
    "box": (
        "Boxes: quartiles and median. Whiskers: furthest scores within 1.5 box lengths."
        " Diamonds: means."
    ),
    "mean": "Points and bars: mean ± SD.",
}
MOST_OUTLIERS = 1000
Gap = tuple[Hashable, Hashable, str]  # two models, and the label between them


def plot_scores(
    result: Results,
    *,
    kind: Literal["dots", "box", "mean"] = "dots",
    annotate: Literal["best", "reference"] | None = None,
    names: Names = None,
    width: float | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Draw each model's scores, best at the top.

    Parameters
    ----------
    result : Comparison, or mapping of panel title to Comparison
        Panels keep your order. They share their rows, and each has its own scale.
    kind : {"dots", "box", "mean"}, default "dots"
        Every score, box plots, or mean ± SD with the values written. A result of
        ``compare_predictions`` is always drawn as values with their intervals, and so
        is one of ``design="cases"`` unless you ask for boxes.
    annotate : {"best", "reference"}, optional
        Mark the difference and p-value of the best model against the runner-up, or of
        the comparison's ``reference`` against each other model.
    names : mapping of model to str, optional
        Labels to show in place of the models' names.
    width : float, optional
        In inches. By default 3.5, or 7 for several panels or very long names.
    ax : matplotlib.axes.Axes, optional
        Draw one panel here, and not in a new figure.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import reallybetter as rb
    >>> scores = {"new": [0.91, 0.94, 0.92, 0.95], "old": [0.89, 0.91, 0.90, 0.90]}
    >>> result = rb.compare(scores, design="runs", metric="accuracy")
    >>> figure = rb.plot_scores(result, kind="mean", annotate="best")
    >>> [text.get_text() for text in figure.axes[0].texts]
    ['0.930 ± 0.018', '0.900 ± 0.008', 'Δ=0.030, p=0.024']
    """
    titles, results, labels = read_results(result, names)
    one_of("kind", kind, KINDS)
    if annotate is not None:
        one_of("annotate", annotate, ("best", "reference"))
        check_pairs(results)
    row = {model: i for i, model in enumerate(labels)}
    kinds = [_suitable_kind(one, kind) for one in results]
    values = list(map(_value_labels, results, kinds))
    gaps = [_labelled_gaps(one, annotate) if annotate else [] for one in results]

    # A row's parts, in multiples of the font size: above its marks, and below them.
    half = 1.4 if "dots" in kinds and len(row) <= 12 else 1.0
    above, below = (1.75, 0.8) if any(values) else (half, half)
    if annotate == "reference":
        below += 2.1
    layout = Layout(titles, width, ax, text_width(labels.values(), FONT_SIZE) > 190)
    wrapped, row_height = layout.wrap_rows(
        labels.values(), 0.36, len(row) + 1, above + below
    )
    texts = [t for v in values for t in v.values()] + [g[2] for p in gaps for g in p]
    scales = [least_width(_bars(one).ravel(), layout.size) for one in results]
    least = max(text_width(texts, layout.small) + 6, *scales)
    axes = layout.add_panels(least, left=text_width(wrapped, layout.size) + 4)
    em = layout.size / row_height  # the font size, in rows
    spare = (1 - (above + below) * em) / 2
    top, bottom = above * em + spare, below * em + spare
    if annotate == "best":
        top += 1.4 * em
    layout.name_rows(wrapped, top, bottom)

    notes, x_labels = [], []
    small = layout.small, layout.panel_width
    for i, (panel, one) in enumerate(zip(axes, results, strict=True)):
        x_labels.append(_set_scale(panel, one, kinds[i], layout))
        _draw(panel, one, kinds[i], row, 0.6 * half * em, layout)
        centre = centres(one)
        for model, text in values[i].items():
            at = centre[model], row[model] - 0.5 * em
            label_inside(panel, text, at, *small, va="bottom")
        for a, b, text in gaps[i]:
            ends = [centre[a], centre[b]]
            if annotate == "best":
                span = ends, 1.4 * em - top, len(row) - 1 + bottom
                panel.fill_between(*span, color=BAND, lw=0.8, zorder=0, label="_band")
                y = 0.15 * em - top
            else:
                y = row[b] + (below - 2.05) * em
                line(panel, ends, [y, y], "gap", color=ORANGE, lw=2, alpha=0.5)
                y += 0.35 * em
            x = np.sqrt(np.prod(ends)) if panel.get_xscale() == "log" else np.mean(ends)
            label_inside(panel, text, (x, y), *small, color=ORANGE, va="top")
        tests = captions.test_notes(one, labels, len(axes)) if annotate else []
        notes.append(_score_notes(one, kinds[i], annotate, labels) + tests)
    if len(results) == 1 and "mean_rank" in results[0].summary:
        notes[0].insert(1, "Ordered by mean rank.")
    layout.label_x(x_labels)
    return layout.finish(row_height * (len(row) - 1 + top + bottom), notes)


def _suitable_kind(result: Comparison, kind: str) -> str:
    """Return the kind asked for, or "interval" where that would say little."""
    if result.kind == "scores":
        return kind
    if result.kind == "predictions" or kind != "box":
        return "interval"  # the SD of cases is not the uncertainty of their mean
    if len(np.unique(np.concatenate(list(result.scores.values())))) <= 2:
        raise ValueError(
            "These cases have only two scores, such as right and wrong, so a box would"
            ' show nothing. Use kind="mean", which draws each mean with its interval.'
        )
    return kind


def _value_labels(result: Comparison, kind: str) -> DisplayNames:
    """Return what is written above each model's point."""
    centre = centres(result)
    if kind == "interval":
        return dict(zip(centre, captions.number_labels(centre.values()), strict=True))
    if kind == "mean":
        return dict(zip(centre, captions.mean_sd_labels(result), strict=True))
    return {}


def _labelled_gaps(result: Comparison, annotate: str) -> list[Gap]:
    pairs = result.pairs.to_dict("records")
    if annotate == "best":
        leaders = set(result.summary.index[:2])
        pairs = [pair for pair in pairs if {pair["a"], pair["b"]} == leaders]
        if not pairs:
            raise ValueError(
                "The best model and the runner-up were not tested against each other."
                ' Use annotate="reference", or call compare without reference=.'
            )
    elif result.method.reference is None:
        raise ValueError(
            'annotate="reference" needs a comparison that has one. Pass reference= to'
            ' compare, or use annotate="best".'
        )
    centre, on_ranks = centres(result), result.method.on_ranks
    # A gap in ranks would not be the length that is drawn, and is negative if better.
    sizes = [
        centre[p["a"]] - centre[p["b"]] if on_ranks else p["difference"] for p in pairs
    ]
    gaps = []
    for pair, size in zip(pairs, captions.separate_labels(sizes, 2), strict=True):
        p = pair["p_adjusted"]
        text = f"Δ={size}, {captions.p_label(result, p)}"
        if p <= result.method.alpha and not pair["significant"]:
            text += " (n.s.)"
        gaps.append((pair["a"], pair["b"], text))
    return gaps


def _bars(result: Comparison) -> Array:
    summary = result.summary
    if result.kind != "scores":
        return summary[["ci_low", "ci_high"]].to_numpy()
    return summary[["mean"]].to_numpy() + summary[["sd"]].to_numpy() * [-1, 1]


def _set_scale(ax: Axes, result: Comparison, kind: str, layout: Layout) -> str:
    """Set the x axis, logarithmic if the scores need it, and return its label."""
    label = captions.score_label(result)
    if kind in ("mean", "interval"):
        ax.set_xlim(limits([*_bars(result).ravel(), *centres(result).values()]))
        return label
    scores = np.concatenate(list(result.scores.values()))
    # Otherwise half of the scores would sit in the first thousandth of the axis.
    if scores.min() > 0 and scores.max() > 1e3 * np.median(scores):
        log_axis(ax, scores, layout.size, layout.panel_width, powers=True)
        return f"{label[:-1]}; log scale)"
    ax.set_xlim(limits(scores))
    return label


def _draw(
    ax: Axes,
    result: Comparison,
    kind: str,
    row: dict[Hashable, int],
    half_height: float,
    layout: Layout,
) -> None:
    ax.grid(True, axis="y", **GRID)
    size, all_scores = layout.size, result.scores
    marks = zip(centres(result).items(), _bars(result), strict=True)
    for (model, centre), bar in marks:
        y, scores = row[model], all_scores.get(model, np.empty(0))
        if kind in ("mean", "interval"):
            line(ax, np.clip(bar, *ax.get_xlim()), [y, y], "bar", color=BLUE, lw=1.3)
            dots(ax, [centre], [y], "centre", color=BLUE, ms=0.58 * size)
        elif kind == "box":
            _box(ax, scores, y, 0.9 * half_height)
            dots(ax, [centre], [y], "centre", marker="D", ms=3.6, mec="white", mew=0.5)
        else:
            dot = size * (0.5 if len(scores) <= 12 else 0.36)
            offsets = (
                _stacked(_along(ax, scores) * layout.panel_width / dot) * half_height
            )
            dots(ax, scores, y + offsets, "scores", color=BLUE, ms=dot, alpha=0.65)
            dots(ax, [centre], [y], "centre", marker="|", ms=1.6 * size, mew=1.1)


def _along(ax: Axes, scores: Array) -> Array:
    """Return where scores lie on the x axis, from 0 at its left to 1 at its right."""
    return (ax.transScale + ax.transLimits).transform(np.c_[scores, scores])[:, 0]


def _stacked(along: Array) -> Array:
    """Spread dots that would hide each other across their row, evenly about it."""
    offsets = np.zeros(len(along))
    bins = np.floor(along)
    for members in (np.flatnonzero(bins == b) for b in np.unique(bins)):
        extent = min((len(members) - 1) / 4, 1)
        offsets[members] = np.linspace(-extent, extent, len(members))
    return offsets


def _box(ax: Axes, scores: Array, y: float, half: float) -> None:
    box: Any = boxplot_stats(scores)[0]
    line(ax, [box["whislo"], box["whishi"]], [y, y], "whiskers", color=BLUE, lw=0.8)
    span = [box["q1"], box["q3"]], y - half, y + half
    ax.fill_between(*span, fc=BOX, ec=BLUE, lw=0.8, zorder=2.5, label="_box")
    across = [y - half, y + half]
    line(ax, [box["med"]] * 2, across, "median", color=BLUE, lw=1.6, zorder=3)
    beyond = np.sort(box["fliers"])
    if len(beyond) > MOST_OUTLIERS:  # keep one of those that would hide each other
        slots = np.floor(_along(ax, beyond) * MOST_OUTLIERS)
        beyond = beyond[np.unique(slots, return_index=True)[1]]
    dots(ax, beyond, [y] * len(beyond), "scores", ms=2.6, mfc="none", mec=BLUE, mew=0.6)


def _score_notes(
    result: Comparison, kind: str, annotate: str | None, labels: DisplayNames
) -> list[str]:
    method = result.method
    intervals = f"Bars: {level_text(method)} confidence intervals."
    has_seeds = "n_seeds" in result.summary
    if has_seeds:
        intervals = (
            f"Points: means over seeds. {intervals[:-1]} for {luck_text(result)}."
        )
    elif result.kind == "cases":
        intervals = f"Points: means. {intervals}"
    notes = [KINDS.get(kind, intervals), captions.sample_note(result)]
    if has_seeds and kind == "box":
        notes.insert(1, "Each score is one case's mean over seeds.")
    if annotate is None:
        return notes
    order = "best minus runner-up"
    if method.reference is not None:
        order = f"{labels[method.reference]} minus the other"
    band = "Band: best to runner-up." if annotate == "best" else "Orange: the gap."
    estimate = "difference in means" if method.on_ranks else method.estimate
    delta = f"Δ: {estimate}, {order}."
    return [*notes, band, delta]

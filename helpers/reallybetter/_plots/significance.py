"""The matrix of adjusted p-values."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .._report.titled import Names, Results, read_results
from .._report.wording import p_text
from .captions import sample_note, test_notes
from .layout import Layout
from .panels import check_pairs, facing_pairs
from .style import FONT_SIZE, INK, font, text_height, text_width, wrap

SHADES = ["#eeeeee", "#a6cfe9", "#2478b5", "#0b3c68"]  # grey, then ever darker blues
SMALLEST = 5.5  # points; below that, numbers are left out


def plot_significance(
    result: Results,
    *,
    names: Names = None,
    width: float | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Draw a cell for each tested pair, blue if it differs, with its adjusted p-value.

    Models run from best to worst. Where cells are too small for numbers, the shade
    alone gives the p-value.

    Parameters
    ----------
    result : Comparison, or mapping of panel title to Comparison
        Panels keep your order, and share their rows and columns.
    names, width, ax : optional
        As in :func:`plot_scores`.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import reallybetter as rb
    >>> scores = {"A": [3] * 10, "B": [2] * 10, "C": [1] * 10}
    >>> figure = rb.plot_significance(rb.compare(scores, design="datasets"))
    >>> [text.get_text() for text in figure.axes[0].texts]
    ['0.065', '<0.0001', '0.065']
    """
    titles, results, labels = read_results(result, names)
    check_pairs(results)
    if len(alphas := {one.method.alpha for one in results}) > 1:
        raise ValueError("Panels share one key, so compare each with the same alpha.")
    alpha = alphas.pop()
    levels = [alpha, *[level for level in (0.01, 0.001) if level < alpha]]
    cells = [facing_pairs(one, labels) for one in results]  # by column and row
    columns = [m for m in labels if any(a == m for pairs in cells for a, _ in pairs)]
    rows = [m for m in labels if any(b == m for pairs in cells for _, b in pairs)]
    numbers = [p_text(p, alpha) for one in results for p in one.pairs["p_adjusted"]]

    longest = text_width(labels.values(), FONT_SIZE)
    wanted = min(longest, 83) + len(columns) * text_width(numbers, 7)
    layout = Layout(titles, width, ax, wanted > 235 or longest > 150)
    wrapped, row_height = layout.wrap_rows(labels.values(), 0.33, len(rows) + 4, 1.3)
    size, needed = layout.size, text_width(numbers, layout.small) + 3
    left = text_width(wrapped, size) + 4
    axes = layout.add_panels(max(len(columns) * needed, 85), left)
    cell_width = layout.panel_width / len(columns)
    number_size = layout.small * min(cell_width / needed, 1)
    shown = dict(zip(labels, wrapped, strict=True))
    heads, slant = _heads(
        [labels[m] for m in columns], [shown[m] for m in columns], cell_width, size
    )
    if not heads:  # number the models, and head the columns with the numbers
        place = {model: i for i, model in enumerate(labels, 1)}
        numbered = [f"{place[model]}. {labels[model]}" for model in labels]
        wrapped, row_height = layout.wrap_rows(numbered, 0.33, len(labels), 1.3)
        shown, rows = dict(zip(labels, wrapped, strict=True)), list(labels)
        every = int((text_width(["00"], size) + 3) // cell_width) + 1
        heads = ["" if i % every else str(place[m]) for i, m in enumerate(columns)]
    layout.name_rows([shown[model] for model in rows], 0.5, 0.5)

    for panel, pairs in zip(axes, cells, strict=True):
        shades = np.full((len(rows), len(columns)), np.nan)
        for (a, b), pair in pairs.items():
            x, y, p = columns.index(a), rows.index(b), pair["p_adjusted"]
            shades[y, x] = (
                sum(p <= level for level in levels) if pair["significant"] else 0
            )
            if number_size >= SMALLEST:
                colour = "white" if shades[y, x] > 1 else INK
                style = font(
                    number_size, color=colour, ha="center", va="center_baseline"
                )
                panel.text(x, y, p_text(p, alpha), in_layout=False, **style)
        edges = np.arange(len(columns) + 1) - 0.5, np.arange(len(rows) + 1) - 0.5
        mesh = panel.pcolor(*edges, shades, cmap=ListedColormap(SHADES), vmin=0, vmax=3)
        mesh.set(edgecolor="white", linewidth=min(1, cell_width / 16), antialiased=True)
        panel.set_xticks(range(len(heads)), heads, **font(size, **slant))
        panel.set_xlim(-0.5, len(columns) - 0.5)
        panel.tick_params(axis="x", length=0, pad=3)
        panel.spines["bottom"].set_visible(False)

    meanings = ["not significant", *(f"p≤{level:g}" for level in levels)]
    key = [
        Line2D([], [], ls="none", marker="s", ms=size, mew=0, color=shade, label=text)
        for shade, text in zip(SHADES, meanings, strict=False)
    ]
    notes = [[*test_notes(one, labels, len(axes)), sample_note(one)] for one in results]
    row_height = max(row_height, min(cell_width, 2.3 * size))
    return layout.finish(len(rows) * row_height, notes, key)


def _heads(
    names: list[str], wrapped: list[str], width: float, size: float
) -> tuple[list[str], dict[str, Any]]:
    """Return the column heads and their slant, or none if no angle makes them fit."""
    if text_width(" ".join(names).split(), size) <= width - 2:
        return [wrap(name, width - 2, size) for name in names], {}
    slant = {"rotation_mode": "anchor", "ha": "right"}
    if "\n" not in "".join(wrapped) and width >= 2.75 * size:
        return wrapped, {**slant, "rotation": 40, "va": "top"}
    if width >= 0.92 * text_height(wrapped, size):
        return wrapped, {**slant, "rotation": 90, "va": "center"}
    return [], {}

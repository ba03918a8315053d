"""Score against cost, from a long table."""

from collections.abc import Hashable
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from .._arguments import listed
from .._metrics.direction import first_clue
from .._metrics.names import display_name
from .._report.titled import Names
from .._report.wording import display_names
from .._table.headers import is_parameter, kind
from .._table.splits import without_facts
from .captions import capital
from .layout import Layout
from .style import FONT_SIZE, GRID, dots, font, line, text_width, wrap
from .ticks import STEPS, FullFormatter, limits, log_axis, round_ticks, tick_labels

# Dark2 is safe for colour-blind readers up to three colours; Okabe-Ito goes further.
DARK2 = ("#1b9e77", "#d95f02", "#7570b3")
OKABE_ITO = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
MARKERS = "s^DvPX<"  # seven shapes and six colours tell 42 models apart
TIMES: dict[Hashable, str] = {"fit_time": "Fit time", "score_time": "Score time"}


def plot_tradeoff(
    table: pd.DataFrame,
    *,
    score: Hashable | None = None,
    cost: Hashable = "fit_time",
    model: Hashable = "model",
    panel: Hashable | None = None,
    highlight: Hashable | None = None,
    names: Names = None,
    width: float | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Draw each model's mean score against its mean cost, with the range of both.

    Parameters
    ----------
    table : pandas.DataFrame
        A row per model and run, such as ``cross_validate_models`` returns.
    score : str, optional
        The column of scores. Needed if several columns could be. A negated loss, such
        as ``neg_mean_absolute_error``, is drawn as the positive loss.
    cost : str, default "fit_time"
        The column of costs, such as seconds or epochs. Its axis is logarithmic.
    model : str, default "model"
        The column of model names.
    panel : str, optional
        A column with a panel for each value, each on its own scales. Panels come in
        the order of the table, or of the column's categories.
    highlight : model name, optional
        The model to draw in black.
    names, width, ax : optional
        As in :func:`plot_scores`.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import reallybetter as rb
    >>> import pandas as pd
    >>> table = pd.DataFrame(
    ...     {
    ...         "model": ["new", "new", "old", "old"],
    ...         "accuracy": [0.91, 0.94, 0.90, 0.91],
    ...         "epochs": [20, 30, 400, 700],
    ...     }
    ... )
    >>> figure = rb.plot_tradeoff(table, cost="epochs", highlight="new")
    >>> [label.get_text() for label in figure.axes[0].get_xticklabels()]
    ['10', '100', '1000']
    """
    score = _checked_score(table, score, cost, model, panel)
    table, score_label = _as_positive(table, score)
    labels = display_names(table[model].drop_duplicates().tolist(), names)
    looks = _looks(list(labels), highlight)
    parts = [("", table)]
    if panel is not None:
        ordered = isinstance(table[panel].dtype, pd.CategoricalDtype)
        groups = table.groupby(panel, sort=ordered, observed=True)
        parts = [(str(title), part) for title, part in groups]

    wide = len(labels) > 12 and text_width(labels.values(), FONT_SIZE) > 50
    layout = Layout([title for title, _ in parts], width, ax, wide)
    size, scores = layout.size, [part[score].to_numpy(float) for _, part in parts]
    ticks = [tick_labels(round_ticks(*limits(values), 7)) for values in scores]
    beside = max(text_width(texts, size) for texts in ticks) + 5
    axes = layout.add_panels(75, left=1.25 * size + 3, each=beside)
    height = float(np.clip(0.72 * layout.panel_width, 95, 230))
    powers = table[cost].min() < 1e-4 or table[cost].max() > 1e3
    for i, (one, (_, part)) in enumerate(zip(axes, parts, strict=True)):
        log_axis(one, part[cost].to_numpy(float), size, layout.panel_width, powers)
        one.set_ylim(limits(scores[i], 0.08))
        one.yaxis.set_major_locator(MaxNLocator(7, steps=STEPS))
        one.yaxis.set_major_formatter(FullFormatter())
        one.grid(True, **GRID)
        if i % layout.columns == 0:
            one.set_ylabel(wrap(score_label, height, size), **font(size))
        for name, runs in part.groupby(model, sort=False, observed=True):
            x, y = runs[cost].to_numpy(float), runs[score].to_numpy(float)
            look = looks[name]
            bars = {"color": look["color"], "zorder": look["zorder"] - 2}
            line(one, [x.min(), x.max()], [y.mean()] * 2, "cost range", **bars)
            line(one, [x.mean()] * 2, [y.min(), y.max()], "score range", **bars)
            dots(one, [x.mean()], [y.mean()], "centre", **look)
    unit = "s, log scale" if cost in TIMES else "log scale"
    layout.label_x([f"{_column_label(cost)} ({unit})"] * len(axes))

    by = [model] if panel is None else [panel, model]
    counts = table.groupby(by, observed=True).size()
    count = " to ".join(map(str, sorted({counts.min(), counts.max()})))
    note = f"Points: means of {count} results. Bars: smallest to largest."
    note = "Points: single results." if counts.max() == 1 else note
    key = [Line2D([], [], ls="none", label=labels[m], **looks[m]) for m in looks]
    return layout.finish(height, [[note]] * len(axes), key)


def _as_positive(table: pd.DataFrame, score: Hashable) -> tuple[pd.DataFrame, str]:
    """Turn a negated loss back into the loss, and name the scores."""
    scorer = without_facts(table, [])[2].get(str(score), "score")
    names = {"the scorer": scorer, "the metric": str(score)}
    clue = first_clue(names, table[score].to_numpy(float))
    if clue is None or clue.positive_name is None:
        return table, _column_label(score)
    table = table.copy()
    table[score] = -table[score]
    return table, capital(clue.positive_name)


def _column_label(column: Hashable) -> str:
    return TIMES.get(column) or capital(display_name(str(column)))


def _looks(models: list[Hashable], highlight: Hashable) -> dict[Any, dict[str, Any]]:
    """Give each model a colour and a shape, so that the figure survives in grey."""
    if highlight is not None and highlight not in models:
        raise ValueError(
            f"highlight={highlight!r} is not a model. Choose from {listed(models, 12)}."
        )
    others = [model for model in models if model != highlight]
    colours = cycle(DARK2 if len(others) <= len(DARK2) else OKABE_ITO)
    looks: dict[Any, dict[str, Any]] = {}
    if highlight is not None:
        looks[highlight] = {"color": "black", "marker": "o", "ms": 6, "zorder": 6}
    for model, colour, marker in zip(others, colours, cycle(MARKERS)):
        size = 4.8 if marker in "sD" else 6
        looks[model] = {"color": colour, "marker": marker, "ms": size, "zorder": 5}
    return {
        model: {**look, "mec": "white", "mew": 0.5} for model, look in looks.items()
    }


def _checked_score(
    table: Any, score: Hashable, cost: Hashable, model: Hashable, panel: Hashable
) -> Hashable:
    """Check every column that will be drawn, and return the name of the scores'."""
    if not isinstance(table, pd.DataFrame):
        raise TypeError(
            "plot_tradeoff takes a DataFrame with a row per model and run, such as"
            f" cross_validate_models returns: got {type(table).__name__}."
        )
    if table.empty or table.columns.has_duplicates:
        raise ValueError("The table needs rows, and columns with different names.")
    asked = {"model": model, "cost": cost, "score": score, "panel": panel}
    for argument, name in asked.items():
        optional = name is None and argument in ("score", "panel")
        if not optional and name not in table.columns:
            raise ValueError(
                f"{argument}={name!r} is not a column. Choose from {listed(table, 12)}."
            )
    if score is None:
        numeric = without_facts(table, [])[0].select_dtypes("number").columns
        free = [c for c in numeric if c not in asked.values()]
        found = [c for c in free if not (kind(c) or is_parameter(c))]
        if len(found) != 1:
            raise ValueError(
                "Name the column of scores with score=; the candidates are"
                f" {listed(found or table, 12)}."
            )
        score = found[0]
    for name in (score, cost):
        if table[name].dtype.kind not in "iuf":
            raise TypeError(f"Column {name!r} must hold numbers. Try pd.to_numeric.")
    for name in (model, score, cost, *([] if panel is None else [panel])):
        gaps = table[name].isna() | table[name].isin([np.inf, -np.inf])
        if gaps.any():
            raise ValueError(
                f"Column {name!r} is empty or infinite in rows"
                f" {listed(table.index[gaps])}. Fill or remove them."
            )
    if (free := table[cost] <= 0).any():
        raise ValueError(
            f"A logarithmic axis needs {cost!r} above zero, and rows"
            f" {listed(table.index[free])} are not. Measure more finely, or clip it."
        )
    return score

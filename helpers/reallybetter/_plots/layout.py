"""Choose a figure's size and grid. Constrained layout then places everything."""

from collections.abc import Collection, Sequence
from math import ceil
from numbers import Real
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from .captions import small_print
from .paper_figure import PaperFigure
from .style import FONT_SIZE, MUTED, font, style_axes, text_height, text_width, wrap
from .ticks import FittingLocator, FullFormatter

COLUMN, PAGE = 3.5 * 72, 7 * 72
PAD = 4  # around each panel
# What a user's axes may take from around them: left, bottom, right, top.
SURROUND = np.array([24, 28, 6, 16])


class Layout:
    """A figure in the making: our own grid of panels, or the user's one ``ax``.

    Call ``wrap_rows`` if it has rows of names, then ``add_panels``, draw, and
    ``finish``. ``size`` is the font size, and ``small`` that of values and notes.
    """

    def __init__(
        self, titles: list[str], width: float | None, ax: Axes | None, wide: bool
    ) -> None:
        _check(len(titles), width, ax)
        self.titles, self.ax = titles, ax
        self.width = PAGE if wide or len(titles) > 1 else COLUMN
        self.height, self.size = np.inf, float(FONT_SIZE)
        if width is not None:
            self.width = 72 * float(width)
        if ax is not None:
            box = np.array(ax.bbox.size) * 72 / ax.figure.dpi
            self.width, self.height = box + SURROUND[:2] + SURROUND[2:]
            usual = FontProperties(size=mpl.rcParams["xtick.labelsize"]).get_size()
            self.size = min(usual, max(self.width / 30, 6))

    @property
    def small(self) -> float:
        return self.size * 7 / 8

    def wrap_rows(
        self, labels: Collection[str], share: float, rows: float, spacing: float
    ) -> tuple[list[str], float]:
        """Wrap labels to a share of the width; return them and the height of a row.

        A row is at least ``spacing`` times the font size, which shrinks to fit ``ax``.
        """
        while True:
            size = self.size
            wrapped = [wrap(label, share * self.width, size) for label in labels]
            row_height = max(spacing * size, text_height(wrapped, size) + 0.35 * size)
            if rows * row_height + 8 * size <= self.height or size <= 4:
                return wrapped, row_height
            self.size -= 0.5

    def add_panels(self, least: float, left: float = 0, each: float = 0) -> list[Axes]:
        """Make as many columns of panels as can be ``least`` wide.

        Labels take ``left`` before the first column, and ``each`` beside every panel.
        """
        count, free = len(self.titles), self.width - left - 2
        each += 2 * PAD + 10  # ticks overhang, and panels keep apart
        self.rows = ceil(count / np.clip(free // (least + each), 1, count))
        self.columns, self.left = ceil(count / self.rows), left
        self.panel_width = max(free / self.columns - each, 30)
        self.axes = [self.ax] if self.ax else self._new_axes()
        for ax, title in zip(self.axes, self.titles, strict=True):
            style_axes(ax, self.size)
            ax.xaxis.set_major_locator(FittingLocator(self.size))
            ax.xaxis.set_major_formatter(FullFormatter())
            if title:
                title = wrap(title, self.panel_width, self.size, "bold")
                ax.set_title(title, pad=5, **font(self.size, weight="bold"))
        return self.axes

    def _new_axes(self) -> list[Axes]:
        import matplotlib.pyplot as plt

        apart = 14 * self.columns / self.width  # or two scales would read as one
        engine = ConstrainedLayoutEngine(
            w_pad=PAD / 72, h_pad=PAD / 72, wspace=apart, hspace=0
        )
        figure = plt.figure(
            FigureClass=PaperFigure, dpi=150, facecolor="white", layout=engine
        )
        cells = figure.add_gridspec(self.rows, self.columns)
        return [figure.add_subplot(cells[i]) for i in range(len(self.titles))]

    def name_rows(self, labels: list[str], top: float, bottom: float) -> None:
        """Put the rows at 0, 1, 2... downwards, and name them in the first column."""
        for i, ax in enumerate(self.axes):
            sharing = set(ax.get_shared_y_axes().get_siblings(ax)) - {ax}
            if any(other.has_data() for other in sharing):
                raise ValueError(
                    "ax shares its y axis with another plot, whose rows would get the"
                    " wrong names. Use sharey=False, or pass a mapping of panels."
                )
            ax.set_yticks(range(len(labels)), labels, **font(self.size, va="center"))
            ax.tick_params(axis="y", length=0, pad=4, labelleft=i % self.columns == 0)
            ax.set_ylim(len(labels) - 1 + bottom, -top)
            ax.spines["left"].set_visible(False)

    def label_x(self, labels: list[str]) -> None:
        """Label each panel, or the whole grid once if the labels are the same."""
        axes, width, x = self.axes, self.panel_width, 0.5
        if len(set(labels)) == 1:
            axes = axes[-self.columns :]
            if len(labels) % self.columns == 0:  # supxlabel holds the small print
                axes, width = [axes[(self.columns - 1) // 2]], width * self.columns
                x = 0.5 if self.columns % 2 else 1.0
        for ax, label in zip(axes, labels, strict=False):
            if text_width([label], self.size) > width:
                label = label.replace(" (", "\n(")
            ax.set_xlabel(wrap(label, width, self.size), x=x, **font(self.size))

    def finish(
        self, height: float, notes: list[list[str]], key: Sequence[Line2D] = ()
    ) -> Figure:
        """Add each panel's notes and a key, and make the panels ``height`` high."""
        note = small_print(self.titles, notes)
        style = font(self.small, color=MUTED, ha="left")
        ax = self.axes[0]
        figure: Any = ax.figure.figure  # the root, if ax is in a subfigure
        if self.ax is None:
            width = 0.98 * (self.width - 2 * PAD)
            note = wrap(note, width, self.small)
            figure.supxlabel(note, x=PAD / self.width, wrap=True, **style)
            key_height = self._legend(figure, key, width, loc="outside upper center")
            # Constrained layout fills a figure but never sizes one. So lay out with
            # room to spare, then take away what the panels do not need.
            tall = self.rows * (height + 300) + text_height([note], self.small)
            tall += key_height
            figure.set_size_inches(self.width / 72, tall / 72)
            figure.get_layout_engine().execute(figure)
            spare = self.rows * (ax.get_position().height * tall - height)
            figure.set_figheight(ceil(tall - spare) / 72)
            return figure

        above = {"loc": "lower center", "bbox_to_anchor": (0.5, 1)}
        if key_height := self._legend(ax, key, self.panel_width, **above):
            bold = font(self.size, weight="bold")
            ax.set_title(ax.get_title(), pad=key_height + 5, **bold)
        note = wrap(note, 0.9 * (self.panel_width + self.left), self.small)
        lowest = ax.xaxis.label if ax.xaxis.get_label_position() == "bottom" else ax
        anchor: Any = ("axes fraction", lowest)
        offset = (-0.9 * self.left, -5)
        ax.annotate(note, (0, 0), offset, anchor, "offset points", va="top", **style)
        if figure.get_layout_engine() is None:
            _make_room(ax)
        return figure

    def _legend(
        self, owner: Any, key: Sequence[Line2D], width: float, **place: Any
    ) -> float:
        """Add a legend in as many columns as fit, and return about its height."""
        if not key:
            return 0
        size = self.size
        labels = [wrap(str(mark.get_label()), width - 3 * size, size) for mark in key]
        widths = np.array([text_width([label], size) + 2.4 * size for label in labels])
        for rows in range(1, len(key) + 1):
            columns = np.array_split(widths, ceil(len(key) / rows))
            if sum(column.max() for column in columns) <= width + size:
                break
        place |= {"ncols": len(columns), "fontsize": size, "frameon": False}
        place |= {"borderpad": 0, "handlelength": 1, "handletextpad": 0.4}
        # The labels go in afterwards: older versions drop any that start with "_".
        blanks = ["-"] * len(key)
        legend = owner.legend(key, blanks, columnspacing=1, labelspacing=0.4, **place)
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set(text=label, **font(size))
        return rows * (text_height(labels, size) + 0.4 * size)


def _check(panels: int, width: object, ax: object) -> None:
    if width is not None and not (isinstance(width, Real) and 2 <= float(width) <= 50):
        raise ValueError(
            f"width is in inches, from 2 to 50, such as 3.5: got {width!r}."
        )
    if ax is None:
        return
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes: got {type(ax).__name__}.")
    if panels > 1:
        raise ValueError(
            f"ax= holds one panel, but there are {panels}. Drop ax=, or plot one panel."
        )
    if width is not None:
        raise ValueError("width= has no effect with ax=. Size your own figure instead.")


def _make_room(ax: Axes) -> None:
    """Shrink a user's axes until their labels fit, as no layout engine will.

    Giving the figure an engine would move the user's other axes too.
    """
    outwards = np.array([-1, -1, 1, 1])
    allowed = ax.bbox.extents + outwards * SURROUND * ax.figure.dpi / 72
    if (cell := ax.get_subplotspec()) and not cell.is_first_row():
        allowed[3] = ax.bbox.y1  # the gap above holds the labels of the row above
    page = ax.figure.bbox.padded(-3)
    allowed = np.clip(allowed, np.tile(page.min, 2), np.tile(page.max, 2))
    drawn = ax.get_tightbbox() or ax.bbox
    excess = np.maximum(outwards * (drawn.extents - allowed), 0)
    box = Bbox.from_extents(*(ax.bbox.extents - outwards * excess))
    if box.width > 0 and box.height > 0:
        ax.set_position(box.transformed(ax.figure.transSubfigure.inverted()))
        ax.set_in_layout(True)

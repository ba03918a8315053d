"""Show and save the reports, the table and the figures of a paper."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from ... import plot_critical_difference, plot_differences, plot_scores
from ..._report import results_table
from ..._report.formats import FORMATS
from ..._result import Comparison
from .screen import Markdown, Text, say, show

Folder = str | os.PathLike[str] | None
SUFFIXES = {"markdown": "md", "latex": "tex"}


def write_up(
    results: Comparison | Mapping[str, Comparison], folder: Folder = None
) -> None:
    """Show each result's reading and report, then a table and a figure, and save them.

    Parameters
    ----------
    results : Comparison, or mapping of title to Comparison
        From ``compare`` or ``compare_predictions``. Several share the table and figure.
    folder : str or path-like, optional
        Where to save the text as Markdown and LaTeX, and the figures as PDF. If that
        would overwrite a file, a new folder is made beside it.

    Examples
    --------
    >>> import reallybetter as rb
    >>> from reallybetter.course import write_up
    >>> scores = {"new": [0.91, 0.94, 0.92, 0.95], "old": [0.90, 0.91, 0.90, 0.92]}
    >>> write_up(rb.compare(scores, design="runs", metric="accuracy"))
    HOW IT WAS READ: accuracy...
    We compared 2 models by accuracy...
    Nothing was saved, as no folder was named.
    """
    show_and_save(results, folder, opening="", tables={})


def show_and_save(
    results: Comparison | Mapping[str, Comparison],
    folder: Folder,
    opening: str,
    tables: dict[str, str],
) -> None:
    """Open the report and the caption with some text, and save more tables by name."""
    if isinstance(results, Comparison):
        results = {results.shown.method.metric: results}
    files = dict(tables)
    for form, suffix in SUFFIXES.items():
        table = results_table(results, format=form, caption=opening or None)
        files[f"table.{suffix}"] = table
        for number, (title, result) in enumerate(results.items(), start=1):
            name = "report" if len(results) == 1 else f"report {number} {title}"[:60]
            name = re.sub(r"\W", "_", name)
            files[f"{name}.{suffix}"] = _report(result, form, opening)
    figures = _figures(results)

    for title, result in results.items():
        say(f"HOW IT WAS READ: {title}\n{result.reading}")
        say(f"THE REPORT: {title}")
        show(Markdown(_report(result, "markdown", opening)))
    say("THE RESULTS TABLE")
    show(Markdown(files["table.md"]))
    for figure in figures.values():
        show(figure)
        plt.close(figure)
    if folder:
        _save(figures, files, Path(folder).expanduser().resolve())
    else:
        say("Nothing was saved, as no folder was named.")


def _report(result: Comparison, form: str, opening: str) -> str:
    report = result.report(form)
    if not opening:
        return report
    preamble = FORMATS[form]([]).lstrip()  # once is enough
    return f"{FORMATS[form]([opening])}\n{report.removeprefix(preamble).lstrip()}"


def _figures(results: Mapping[str, Comparison]) -> dict[str, Figure]:
    """Draw the figure that suits the design and, if there is a margin, that too."""
    each = list(results.values())
    drawn = results if len(each) > 1 else each[0]
    if not all(len(one.pairs) for one in each):
        return {"figure.pdf": plot_scores(drawn)}
    if not all(one.method.one_scale for one in each):
        figure = plot_critical_difference(drawn)
    elif any(one.method.reference is None for one in each):
        figure = plot_scores(drawn, annotate="best")
    else:
        figure = plot_scores(drawn, annotate="reference")
    if all(one.method.rope is None for one in each):
        return {"figure.pdf": figure}
    return {"figure.pdf": figure, "differences.pdf": plot_differences(drawn)}


def _save(figures: dict[str, Figure], files: dict[str, str], wanted: Path) -> None:
    """Write into a folder, or into a new one beside it if that would overwrite."""
    names = [*figures, *sorted(files)]
    place, number = wanted, 1
    while place.is_file() or any((place / name).exists() for name in names):
        number += 1
        place = wanted.with_name(f"{wanted.name}_{number}")
    place.mkdir(parents=True, exist_ok=True)
    for name, figure in figures.items():
        figure.savefig(place / name)
    for name, text in files.items():
        (place / name).write_text(text, encoding="utf-8")
    if place != wanted:
        say(f"{wanted.name} holds earlier files, which were left as they are.")
    show(Text("\n  ".join([f"Saved in {place}:", *names])))  # a path is never wrapped

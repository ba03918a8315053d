"""The main table of a paper: models against tasks or metrics."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from .._arguments import count, one_of
from .._result import Comparison
from .benchmark import dataset_rows
from .blocks import ABSENT, Block, Cell, Table, check_label
from .column import (
    BETTER,
    NOT_BEATEN,
    WORSE,
    column,
    shows_ranks,
    tests_all_against_best,
)
from .formats import FORMATS
from .measured import is_metric_table, measured_table
from .page import bands, lay_out
from .tables import estimates
from .titled import (
    DisplayNames,
    Names,
    Results,
    caution_blocks,
    read_results,
    said_once,
    varying,
)
from .wording import CORRECTIONS, direction_text, level_text, luck_text, sides_text

ARROWS = {"↑": "higher", "↓": "lower"}
MOST_KINDS = 4  # more metrics or sample sizes than this go in the headings


def results_table(
    results: Results | pd.DataFrame | Mapping[Any, pd.DataFrame],
    *,
    format: str = "markdown",
    names: Names = None,
    digits: int | None = None,
    caption: str | None = None,
    label: str | None = None,
) -> str:
    """Write several comparisons as one table, with a row for each model.

    A cell holds the mean ± SD of the scores or, on a test set, the value and its
    interval. The best as printed is bold. A dagger marks a model that was tested
    against the best and not shown to be worse. If ``reference=`` left some untested,
    the marks show who was significantly better or worse than the reference instead.

    One comparison with ``design="datasets"`` gets a row for each data set, and then the
    mean rank. Beside others, or past a page, it gets the mean rank alone. Results of
    :func:`metric_table` get a row for each metric, and no marks.

    Parameters
    ----------
    results : mapping of title to Comparison, or to the result of ``metric_table``
        A column for each task, metric or test set. One result needs no title.
    format : {"markdown", "latex", "html"}, default "markdown"
        LaTeX needs the ``booktabs`` package, and has the cautions as comments.
    names : mapping, optional
        What to call the models (or metrics), as in ``{"rf": "Random forest"}``.
    digits : int, optional
        Decimal places. By default, enough for one or two digits of the spread.
    caption : str, optional
        Plain text to open the caption. What the numbers and marks mean follows it.
    label : str, optional
        The table's LaTeX label or HTML id, such as ``"tab:results"``.

    Returns
    -------
    str

    Notes
    -----
    P-values are adjusted within each comparison, and not across them. To claim that a
    model is better over all tasks, use :func:`compare` with ``design="datasets"``.

    Examples
    --------
    >>> import reallybetter as rb
    >>> tasks = {
    ...     "Birds": {"new": [0.91, 0.94, 0.92, 0.95], "old": [0.90, 0.91, 0.90, 0.93]},
    ...     "Cars": {"new": [0.71, 0.74, 0.70, 0.75], "old": [0.73, 0.72, 0.74, 0.75]},
    ... }
    >>> results = {
    ...     task: rb.compare(scores, design="runs", metric="accuracy")
    ...     for task, scores in tasks.items()
    ... }
    >>> print(rb.results_table(results))
    Metric: accuracy...
    | Model | Birds ↑ | Cars ↑ |
    | :-- | :-- | :-- |
    | new | **0.930** ± 0.018 | 0.725 ± 0.024† |
    | old | 0.910 ± 0.014 | **0.735** ± 0.013 |
    """
    one_of("format", format, FORMATS)
    check_label(label)
    if digits is not None and count("digits", digits, 0) > 12:
        raise ValueError(f"digits counts decimal places, up to 12: got {digits}.")
    if not isinstance(caption, str | None):
        raise TypeError(f"caption must be text: got {caption!r}.")
    given: Mapping[Any, Any] = (
        results if isinstance(results, Mapping) else {"": results}
    )
    notes: list[Block] = []
    if given and all(map(is_metric_table, given.values())):
        table = measured_table(given, names, digits)
    else:
        titles, found, labels = read_results(given, names)
        titles = [t or r.method.metric for t, r in zip(titles, found, strict=True)]
        table = _compared_table(titles, found, labels, digits)
        notes = caution_blocks(titles, found, labels)
    opening = (caption or "").strip()
    if opening and opening[-1] not in ".?!:":
        opening += "."
    table = replace(table, caption=f"{opening} {table.caption}".strip(), label=label)
    return FORMATS[format]([table, *notes])


def _compared_table(
    titles: list[str],
    results: list[Comparison],
    labels: DisplayNames,
    digits: int | None,
) -> Table:
    """Give each comparison a column or, if that fits the page better, a row."""
    # A dagger's absence would read as a defeat for a model that was never tested.
    by_reference = not all(map(tests_all_against_best, results))
    columns = [column(result, labels, digits, by_reference) for result in results]
    headings, about = _headings(titles, results)
    rows: list[list[Cell]] = [
        [name, *(each.cells.get(model, ABSENT) for each in columns)]
        for model, name in labels.items()
    ]
    upright = Table("", ["Model", *headings], rows, 1)
    _, *cells = zip(*rows, strict=True)
    turned = replace(
        upright,
        header=["", *labels.values()],
        rows=[[heading, *own] for heading, own in zip(headings, cells, strict=True)],
    )

    def captioned(table: Table, *sentences: str, line: str) -> Table:
        marks = _mark_meanings(titles, results, labels, line, by_reference)
        remarks = said_once(titles, [each.remarks for each in columns])
        caption = " ".join(filter(None, [*sentences, *marks, *remarks]))
        return replace(table, caption=caption)

    if len(results) == 1 and not (method := results[0].method).one_scale:
        closing: list[Cell] = ["Mean rank" if shows_ranks(results[0]) else "Mean"]
        closing += [replace(columns[0].cells[model], flush=True) for model in labels]
        whole = captioned(
            Table(
                "",
                ["Data set", *labels.values()],
                [*dataset_rows(results[0], digits), closing],
                text_columns=1,
                sums_up=True,
            ),
            f"Metric: {method.metric} ({direction_text(method)}). Sample: {method.n}.",
            f"Last row: {_cell_meaning(results[0])}.",
            line="",
        )
        if len(lay_out(whole).pages) == 1:
            return whole
        about.append("The scores on each data set would not fit one page.")
    table = min(upright, turned, key=lambda each: len(bands(each)))
    arrows = {_arrow(result): None for result in results}
    return captioned(
        table,
        *about,
        f"Cells: {varying(titles, [_cell_meaning(result) for result in results])}.",
        f"{', '.join(f'{arrow} {ARROWS[arrow]} is better' for arrow in arrows)}.",
        f"{ABSENT.value}: no result." if any(ABSENT in row for row in rows) else "",
        line="column" if table is upright else "row",
    )


def _arrow(result: Comparison) -> str:
    return "↑" if result.method.higher_is_better and not shows_ranks(result) else "↓"


def _headings(
    titles: list[str], results: list[Comparison]
) -> tuple[list[str], list[str]]:
    """Return the headings, and sentences on the metrics and n that they leave out."""
    facts = {
        "Metric": [result.method.metric for result in results],
        "Sample": [result.method.n for result in results],
    }
    if [t.casefold() for t in titles] == [m.casefold() for m in facts["Metric"]]:
        del facts["Metric"]
    headings = [
        f"{t}{', mean rank' if shows_ranks(r) else ''} {_arrow(r)}"
        for t, r in zip(titles, results, strict=True)
    ]
    sentences = []
    for name, texts in facts.items():
        if len(set(texts)) <= MOST_KINDS:
            sentences.append(f"{name}: {varying(titles, texts)}.")
        else:
            headings = [f"{h} ({t})" for h, t in zip(headings, texts, strict=True)]
            sentences.append(f"{name}: beside each title.")
    return headings, sentences


def _cell_meaning(result: Comparison) -> str:
    """Say what the numbers in a comparison's cells are."""
    method = result.method
    if shows_ranks(result):
        best = "highest" if method.higher_is_better else "lowest"
        return f"mean rank, where the {best} score on a data set ranks 1"
    if "sd" in estimates(result):
        return "mean ± SD of the scores, not an interval"
    interval = f"{level_text(method)} confidence interval"
    if "n_seeds" in result.summary:
        return f"mean over seeds, and {interval} for {luck_text(result)}"
    return f"value and {interval}"


def _mark_meanings(
    titles: list[str],
    results: list[Comparison],
    labels: DisplayNames,
    line: str,
    by_reference: bool,
) -> list[str]:
    """Say what the marks mean. ``line`` is what a comparison fills, if not all."""
    tested = [(t, r) for t, r in zip(titles, results, strict=True) if len(r.pairs)]
    if not tested:
        return []

    def where(text: Callable[[Comparison], str]) -> str:
        return varying([t for t, _ in tested], [text(r) for _, r in tested])

    marks = [f"Bold: best in its {line or 'row'}, as printed."]
    references = [(t, r.method.reference) for t, r in tested if by_reference]
    references = [(t, model) for t, model in references if model is not None]
    if references:
        names = varying([t for t, _ in references], [labels[m] for _, m in references])
        marks.append(
            f"{BETTER} significantly better, and {WORSE} significantly worse, than"
            f" {names}. Only pairs with that model were tested, and the lack of a mark"
            " does not rule out a difference."
        )
    if len(references) < len(tested):
        marks.append(
            f"{NOT_BEATEN}{', where there is no reference' if references else ''}: not"
            " shown to be worse than the best, which does not rule out a difference."
        )
    return [
        *marks,
        f"Test: {where(lambda r: _test_text(r, labels))}.",
        f"The p-values are {where(lambda r: _adjustment(r, line))}, and judged at"
        f" α = {where(lambda r: f'{r.method.alpha:g}')}.",
        *dict.fromkeys(result.method.true_level for result in results),
        f"Nothing is adjusted across {line}s." if len(tested) > 1 else "",
    ]


def _test_text(result: Comparison, labels: DisplayNames) -> str:
    method = result.method
    text = method.test
    if result.omnibus:
        text = f"{result.omnibus.name}, then {text}"
    if method.reference is not None and method.alternative == "two-sided":
        text += f" against {labels[method.reference]}"
    return f"{text}, {sides_text(method, labels.get(method.reference))}"


def _adjustment(result: Comparison, line: str) -> str:
    method = result.method
    within = f" within each {line}" if line else f" for {len(result.pairs)} pairs"
    if method.simultaneous:
        return f"adjusted{within}"
    if len(result.pairs) == 1:
        return f"of one pair per {line}" if line else "of one pair"
    if method.correction == "none":
        return "not adjusted"
    return f"{CORRECTIONS[method.correction]}-adjusted{within}"

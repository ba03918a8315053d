"""Results of ``metric_table`` side by side: a row for each metric."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._metrics.computed import COMPUTED
from .._metrics.names import computed_by
from .blocks import ABSENT, Cell, Score, Table
from .digits import fixed, precision
from .titled import Names, said_once, varying
from .wording import display_names

COLUMNS = {"value": "value", "ci_low": "low", "ci_high": "high"}


def is_metric_table(table: object) -> bool:
    """Tell whether this is what ``metric_table`` returns, or some rows of that."""
    return (
        isinstance(table, pd.DataFrame)
        and table.index.name == "metric"
        and list(table) == list(COLUMNS)
    )


def measured_table(
    tables: Mapping[Any, pd.DataFrame], names: Names, digits: int | None
) -> Table:
    """Tabulate values and intervals. Nothing was tested, so nothing is marked."""
    titles, frames = [str(title) for title in tables], list(tables.values())
    if any(frame.empty or frame.index.has_duplicates for frame in frames):
        raise ValueError(
            "A table of metrics is empty, or has a metric twice. Give each model or"
            " test set its own title and table."
        )
    stacked = pd.concat(frames, keys=range(len(frames))).rename(columns=COLUMNS)
    metrics = stacked.index.get_level_values(1)
    display_names(metrics.unique(), names)  # which refuses names that fit nothing
    labels = display_names(
        metrics.unique(), {m: _title(m) for m in metrics} | dict(names or {})
    )
    is_share = metrics.map(_is_share).to_numpy(bool)
    rows: list[list[Cell]] = []
    for metric, label in labels.items():
        alike = stacked[is_share if _is_share(metric) else metrics == metric].dropna()
        exponent, places = precision(alike, max(alike["value"].abs(), default=0))
        cells = [ABSENT] * len(frames)
        for (j, _), numbers in stacked[metrics == metric].dropna().T.items():
            value, low, high = (
                fixed(x, exponent, places if digits is None else digits)
                for x in numbers
            )
            cells[j] = Score(value, f"({low}, {high})")
        rows.append([label, *cells])

    sentences = ["Cells: value and 95% confidence interval."]
    for name, key in {"Sample": "n", "Positive class": "positive"}.items():
        if all(texts := [frame.attrs.get(key, "") for frame in frames]):
            sentences.append(f"{name}: {varying(titles, texts)}.")
    if any(ABSENT in row for row in rows):
        sentences.append(f"{ABSENT.value}: no result.")
    reasons = [
        [
            f"{labels[metric]} is undefined, as {why}."
            for metric, why in frame.attrs.get("undefined", {}).items()
            if metric in frame.index
        ]
        for frame in frames
    ]
    sentences += said_once(titles, reasons)
    if len(frames) > 1:
        sentences.append("The columns were not tested against each other.")
    header = ["Metric", *(title or "Value" for title in titles)]
    return Table(" ".join(sentences), header, rows, text_columns=1)


def _is_share(metric: Hashable) -> bool:
    """Tell whether a metric has two bounds. Those that do get the same digits."""
    record = computed_by(metric)
    return bool(record and np.isfinite(record.width))


def _title(metric: Hashable) -> str:
    """Spell a metric for a paper, under the name that was asked for."""
    record, text = computed_by(metric), str(metric).replace("_", " ")
    if record and (metric in COMPUTED or "_" in str(metric)):
        text = record.title
    elif record and len(text) <= 5:  # PPV, AUROC
        text = text.upper()
    return text[:1].upper() + text[1:] if record else text

"""The score table, and the steps by which a source becomes one."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._arguments import listed
from .._metrics.names import find
from .._stats.common import Array
from .gaps import kept_rows, without_blank_models
from .grid import Grid, grid_of
from .groups import GROUPS, groups_by_row
from .headers import is_generic, kind, plain
from .repeats import averaged, by_run
from .roles import Source
from .rows import RowFacts, facts_of_rows
from .splits import Splits
from .summaries import summary_rows
from .text import SPREAD_CAUTION, has_spread


@dataclass(frozen=True, kw_only=True)
class ScoreTable:
    """Finite scores of two or more models; if paired, aligned row by row."""

    scores: dict[Hashable, Array]
    values: Array  # the same as models × rows, with NaN where unpaired models have none
    rows: pd.Index
    runs: dict[Hashable, Array]  # each model's runs × cases, if there are seeds
    names: dict[str, str]  # what "the scorer", "the metric" and so on call the scores
    splits: Splits
    groups: Array | None  # each row's group, as a code from 0 in order of label
    row_facts: RowFacts
    averaged: list[Hashable]  # the columns that were averaged over
    mean_of: str  # what each score is the mean of, such as "5 to 10 seeds"
    reading: str  # which columns and rows were used, and for what
    notes: list[str]  # cautions for the author
    disclosures: list[str]  # cautions that the reader of a paper must know too


def score_table(source: Source) -> ScoreTable:
    """Pair the scores, leave out what is none, average repeats, and deal with gaps."""
    roles, facts = source.roles, facts_of_rows(source)
    grid = grid_of(source, [*facts.unit, *roles.repeats])
    notes = [*source.notes]
    disclosures: list[str] = []
    columns = map(source.labels.column, roles.columns or [roles.score])
    texts = [column[:1000] for column in columns if column.dtype.kind == "O"]
    if any(has_spread(str(cell)) for column in texts for cell in column):
        notes.append(f"The cells are scores with their spread. {SPREAD_CAUTION}")
    if not source.are_models_listed:
        grid = without_blank_models(grid, disclosures)

    summaries: dict[int, str] = {}
    runs: dict[Hashable, Array] = {}
    mean_of = ""
    if roles.average:
        kept_rows(grid, roles.missing, False, disclosures)
        grid, mean_of = averaged(grid, roles.average, roles.paired)
    if roles.seeds:
        grid, runs = by_run(grid, roles.missing, disclosures)
    if not roles.repeats and grid.rows.dtype.kind == "O" and grid.is_due is None:
        summaries, near_misses = summary_rows(grid.values, grid.rows)
        notes += near_misses + [
            f"Row {grid.rows[i]!r} is the {formula} of the others, and was left out."
            for i, formula in summaries.items()
        ]
    is_kept = kept_rows(grid, roles.missing, roles.paired, disclosures, [*summaries])
    kept = slice(None) if is_kept.all() else is_kept  # a slice copies nothing
    values = grid.values[:, kept]
    scores = {
        name: own if roles.paired else own[~np.isnan(own)]
        for name, own in zip(grid.models, values, strict=True)
    }
    if short := [name for name, own in scores.items() if len(own) < 2]:
        raise ValueError(
            f"Too few rows: a test needs at least two scores for {listed(short)}"
            f"{', once missing ones are dropped' if disclosures else ''}. Measure"
            " more, or for fitted models on one test set use compare_predictions."
        )

    splits = source.splits
    is_grouped = roles.groups is not None or source.groups_by_label is not None
    return ScoreTable(
        scores=scores,
        values=values,
        rows=grid.rows[kept],
        runs={name: own[:, kept] for name, own in runs.items()},
        names=_score_names(source),
        splits=_sized_splits(source, grid, is_kept) if splits.size_columns else splits,
        groups=groups_by_row(source, grid, is_kept) if is_grouped else None,
        row_facts=facts,
        averaged=roles.average,
        mean_of=mean_of,
        reading=_what_was_used(source, grid, facts.unit, is_kept),
        notes=notes + disclosures,
        disclosures=disclosures,
    )


def _sized_splits(source: Source, grid: Grid, is_kept: Array) -> Splits:
    """Check ``n_train`` and ``n_test``, and take the test fraction from them."""
    columns = source.frame[list(source.splits.size_columns)]
    sizes = columns.apply(pd.to_numeric, errors="coerce").astype(float).to_numpy()
    if not (sizes > 0).all():
        raise ValueError(
            "n_train and n_test must be positive counts. Correct or drop them."
        )
    test_fraction = float(np.mean(sizes[:, 1] / sizes.sum(axis=1)))
    splits = source.splits._replace(test_fraction=test_fraction)
    if source.roles.repeats or not source.roles.paired:  # then no row is one split
        return splits
    (train, _), (test, uneven) = map(grid.per_row, sizes.T)
    if len(uneven):
        raise ValueError(
            f"The models have different n_test at {listed(uneven)}, so they were not"
            " scored on the same splits. Score them together with"
            " cross_validate_models."
        )
    return splits.with_sizes(np.column_stack([train, test])[is_kept])


def _score_names(source: Source) -> dict[str, str]:
    """Collect what the scores are called, by who calls them so, the surest first."""
    frame, roles = source.frame, source.roles
    header = None if roles.score is None else str(roles.score)
    others = [c for c in frame if c not in (roles.columns or [])]
    columns = [c for c in others if kind(c) == "metric" and frame[c].nunique() == 1]
    in_column = str(frame[columns[0]].dropna().iloc[0]) if columns else None
    is_renamed = roles.metric is not None and plain(roles.metric) != plain(header)
    if is_renamed and (header is None or in_column or is_generic(header)):
        metric = str(roles.metric)
    elif header and (find(header) or not (is_generic(header) or roles.metric is None)):
        metric = header
    else:
        metric = in_column or header or "score"
    names = {
        "the scorer": source.scorers.get(header or metric),
        "the metric": metric,
        "the metric column": in_column,
    }
    return {who: name for who, name in names.items() if name}


def _what_was_used(
    source: Source, grid: Grid, unit: list[Hashable], kept: Array
) -> str:
    """Say which columns and rows were used, and for what."""
    roles = source.roles
    models = f"Models: {listed(grid.models, 20)}"
    if roles.columns is None:
        models += f" in column {roles.model!r}, with scores in {roles.score!r}"
    pairing = f"Paired by {listed(unit) or 'row'}" if roles.paired else "Not paired"
    if len(grid.models) == 1:
        pairing = pairing.replace("Paired", "Cases")
    if roles.average:
        pairing += f", averaged over {listed(roles.average)}"
    if roles.seeds:
        pairing += f", with training runs in {listed(roles.seeds)}"
    if roles.groups not in (None, GROUPS):
        pairing += f", in groups by {roles.groups!r}"

    used = [*grid.models] if roles.columns else [roles.model, roles.score]
    used += [*unit, *roles.repeats, roles.groups, *source.splits.size_columns]
    unused = []
    if columns := [name for name in source.frame if name not in used]:
        unused.append(f"column{'s' * (len(columns) > 1)} {listed(columns, 12)}")
    if not kept.all():
        unused.append(f"row{'s' * int((~kept).sum() > 1)} {listed(grid.rows[~kept])}")
    return f"{models}. {pairing}." + (f" Not used: {'; '.join(unused)}." * bool(unused))

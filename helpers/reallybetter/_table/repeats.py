"""Average the scores that repeat a measurement, or set them out by training run."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from .._arguments import abridged, listed, span
from .._stats.common import Array
from .gaps import FLATTERS
from .grid import Grid
from .headers import plain
from .summaries import formulas_named


def averaged(grid: Grid, repeats: list[Hashable], paired: bool) -> tuple[Grid, str]:
    """Average over the last levels of the row labels, and say over how many."""
    for repeat in repeats:
        names = grid.rows.unique(repeat)
        summaries = [x for x in names if isinstance(x, str) and formulas_named(x)]
        if summaries:
            raise ValueError(
                f"Column {repeat!r} holds {listed(summaries)} among the repeats."
                " Remove those rows, as they would be averaged with the rest."
            )
    levels = list(range(grid.rows.nlevels - len(repeats)))
    by_unit = pd.DataFrame(grid.values.T, grid.rows).groupby(level=levels, sort=False)
    means, counts = by_unit.mean(), by_unit.count().to_numpy().T
    row_of_line = by_unit.ngroup().to_numpy()
    if grid.row_of_line is not None:
        row_of_line = row_of_line[grid.row_of_line]
    is_due = None if paired else counts > 0
    grid = Grid(grid.models, means.index, means.to_numpy().T, is_due, row_of_line)

    found = re.search(r"seed|fold|split|run|trial", plain(repeats[0]))
    noun = found[0] if found and len(repeats) == 1 else "repeat"
    number = span(counts[counts > 0]) if counts.any() else "0"
    return grid, f"{number} {noun}{'s' * (number != '1')}"


def by_run(
    grid: Grid, missing: str, disclosures: list[str]
) -> tuple[Grid, dict[Hashable, Array]]:
    """Return each case's mean, and each model's runs × cases.

    The last level of the row labels names the runs. A case that a run lacks is NaN.
    """
    cases, _ = averaged(grid._replace(row_of_line=None), grid.rows.names[-1:], True)
    run_of_row, seeds = pd.factorize(grid.rows.get_level_values(-1))
    runs, lacking, failed = {}, [], []
    for i, model in enumerate(grid.models):
        scores = np.full((len(seeds), len(cases.rows)), np.nan)
        scores[run_of_row, cases.row_of_line] = grid.values[i]
        is_gap = np.isnan(scores)
        # In a wide table, a model with fewer runs has to leave the others' blank.
        is_blank = is_gap.all(axis=1)
        is_listed = np.zeros(len(seeds), dtype=bool)
        if grid.is_due is not None:
            is_listed[run_of_row[grid.is_due[i]]] = True
        for s in np.flatnonzero(is_gap.any(axis=1) & (is_listed | ~is_blank)):
            run = f"{model!r}, run {listed(seeds[[s]])}"
            if is_blank[s]:
                failed.append(run)
            else:
                lacking.append(f"{run}, at {listed(cases.rows[is_gap[s]], 3)}")
        runs[model] = scores[~is_blank] if not is_blank.all() else scores[:1]
    if (lacking or failed) and missing == "raise":
        raise ValueError(
            "Every run must have a score for every case, but some are missing for"
            f" {abridged(lacking + failed, separator='; ')}. Fill them in, remove those"
            ' runs, or pass missing="drop" to leave out those cases for every run.'
        )
    if failed:
        dropped = abridged(failed, 50, "; ")
        disclosures.append(f"Runs with no scores were dropped: {dropped}. {FLATTERS}")
    case_of_line = cases.row_of_line
    if case_of_line is not None and grid.row_of_line is not None:
        case_of_line = case_of_line[grid.row_of_line]
    means = np.array([scores.mean(axis=0) for scores in runs.values()])
    return cases._replace(values=means, row_of_line=case_of_line), runs

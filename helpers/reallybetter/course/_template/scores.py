"""The template's route from a table of scores."""

import os
from collections.abc import Hashable
from types import EllipsisType
from typing import Any

import pandas as pd

from ..._reading import read_numbered, with_roles
from ..._reading.refusals import truth_columns
from ..._result import Comparison
from ..._table.roles import Roles, as_names, find_column
from ..._table.sources import as_source
from ..._testing.compare import compare
from .answers import announce_example, require_answers, require_columns
from .output import Folder, write_up
from .screen import say, show

EXAMPLE_FILE = "../data/example_scores.csv"  # from the folder of a lesson
EXAMPLE: dict[str, Any] = {
    "columns": ["ridge", "k-NN", "tree", "dummy"],
    "design": "folds",
    "test_fraction": 0.5,
    "metric": "R²",
    "higher_is_better": True,
}


def from_scores(
    scores: str | os.PathLike[str] | pd.DataFrame | EllipsisType = ...,
    *,
    for_each: Hashable | None = None,
    folder: Folder = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    **answers: Any,
) -> None:
    """Compare the scores in a file or a DataFrame, and write the result up.

    With every answer left blank, it shows lesson 11's example.

    Parameters
    ----------
    scores : str, path-like or DataFrame
        A file's rows are numbered as a spreadsheet shows them.
    for_each : str, optional
        A column whose labels part separate experiments. Each gets its own comparison.
    folder : str or path-like, optional
        As in :func:`write_up`.
    sheet, encoding : optional
        As in ``read_scores``.
    **answers
        The arguments of ``compare``. Unlike there, ``metric``, ``higher_is_better``
        and either ``columns`` or ``model`` must be given.

    Examples
    --------
    >>> import pandas as pd
    >>> from reallybetter.course import from_scores
    >>> runs = pd.DataFrame({"new": [2.1, 2.4, 2.2], "old": [3.0, 3.1, 3.3]})
    >>> answers = {"design": "runs", "metric": "MAE", "higher_is_better": False}
    >>> from_scores(runs, columns=["new", "old"], **answers)
    The table has 3 rows, and begins:...
    ...new was significantly better than old...
    """
    if scores is ...:
        given = [for_each, folder, sheet, encoding, *answers.values()]
        announce_example("scores", given, scores=EXAMPLE_FILE, **EXAMPLE)
        scores, answers = EXAMPLE_FILE, dict(EXAMPLE)
    if not isinstance(scores, pd.DataFrame):
        scores = read_numbered(scores, sheet, encoding)
    say(f"The table has {len(scores)} rows, and begins:")
    show(scores.head(3))
    if answers.get("model") is not None and answers.get("columns") is ...:
        del answers["columns"]
    require_answers(answers, "design", "metric", "higher_is_better")
    _require_models(scores, as_names(answers.get("columns")), answers.get("model"))

    if for_each is None:
        write_up(_compared(scores, answers), folder)
        return
    require_columns(scores, [for_each])
    results = {}
    for title, part in scores.groupby(for_each, sort=False, dropna=False):
        try:
            results[str(title)] = _compared(part.drop(columns=for_each), answers)
        except ValueError as error:
            raise ValueError(f"In the scores for {title}: {error}") from None
    write_up(results, folder)


def _compared(scores: pd.DataFrame, answers: dict[str, Any]) -> Comparison:
    """Compare, with the reader's refusals that listing the models would switch off.

    To ``compare``, the list says that its user has looked at the table. Here everyone
    must give it.
    """
    result = compare(scores, **answers)
    if not (columns := as_names(answers.get("columns"))):
        return result
    unit, per_case = as_names(answers.get("unit")), result.kind == "cases"
    roles = Roles(
        paired=True,
        per_case=per_case,
        metric=answers["metric"],
        model=None,
        unit=unit,
        columns=columns,
        average=[],
        missing="raise",
    )
    with_roles(as_source(scores, roles))  # refuses training scores and mixed metrics
    if per_case and (truth := [c for c in truth_columns(scores) if c not in columns]):
        raise ValueError(
            f"Column {truth[0]!r} looks like the true answers, so your columns may hold"
            " predictions, not scores. For those, see Going further: straight from"
            " scikit-learn. If they are scores, delete or rename that column."
        )
    return result


def _require_models(
    scores: pd.DataFrame, columns: list[Hashable], model: Hashable | None
) -> None:
    """Have the models named, since any column of numbers could pass for one."""
    if not columns and model is None:
        raise ValueError(
            'Name your models: list their columns, as in columns=["ours", "baseline"],'
            ' or name the column that holds their names, as in model="method".'
        )
    if not columns or any(find_column(scores, n, None) is not None for n in columns):
        return
    for header, cells in scores.items():
        if set(columns) <= set(cells.astype(str)):
            raise ValueError(
                f"Your models are named down the column {header!r}. If each row holds"
                f" one score, set columns=None and model={header!r}. If each model has"
                " one row, turn the table round: give"
                f" rb.read_scores(your_file).set_index({header!r}).T as scores=."
            )

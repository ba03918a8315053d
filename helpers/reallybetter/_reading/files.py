"""Read a table of scores from a file, as people really save them."""

import errno
import os
import warnings
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from .._table.headers import COUNTER_KINDS
from .._table.summaries import summary_rows
from .._table.text import SPREAD_CAUTION, bare_number, has_spread, is_missing
from . import slips
from .cells import MAX_FILE_BYTES, FileColumn, Row, Stored, check_limit, looks_numeric
from .columns import columns_of_numbers
from .delimited import decode, read_delimited
from .middle import Middle
from .numerals import Numbers, read_numbers
from .outline import find_columns
from .workbook import read_workbook


def read_scores(
    path: str | os.PathLike[str],
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a wide or long table of scores from a CSV, TSV or xlsx file.

    The encoding, separator and decimal mark are worked out from the content.
    Titles, footnotes, empty rows and columns, and saved row numbers are left out.
    So is a row that equals the average of the others, with a warning.
    A percent sign divides by 100, so ``91.2%`` is read as 0.912.

    Parameters
    ----------
    path : str or path-like
        A file of up to 20 MB, with up to 200,000 rows and 1,000 columns or models.
    sheet : str or int, optional
        The name of a sheet in a workbook, or its position from 0. It is needed
        when several visible sheets hold numbers.
    encoding : str, optional
        The encoding of a text file, such as ``"gbk"`` or ``"cp1251"``. By default
        UTF-8 or UTF-16, and failing those Windows-1252, with a warning.

    Returns
    -------
    pandas.DataFrame
        The table, ready for `compare`. Labels are text, even ``NA`` or ``007``.
        Scores are numbers, and NaN where they are missing.

    Raises
    ------
    ValueError
        If the file is ambiguous or would mislead, as with a typo in a number.
        The message names the cell and the fix.

    Warns
    -----
    UserWarning
        If a row was left out, the means were taken from cells such as ``0.91 ± 0.02``,
        the encoding may be another, or the sheet has hidden cells.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import reallybetter as rb
    >>> lines = ["Test accuracy", "dataset;tree;forest", "iris;94%;95,3%", "wine;-;98%"]
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "results.csv")
    ...     _ = path.write_text(chr(10).join(lines))
    ...     scores = rb.read_scores(path)
    >>> scores
      dataset  tree  forest
    0    iris  0.94   0.953
    1    wine   NaN   0.980
    """
    return read_numbered(path, sheet, encoding).reset_index(drop=True)


def read_numbered(
    path: str | os.PathLike[str], sheet: str | int | None, encoding: str | None
) -> pd.DataFrame:
    """Read the table, with each row's number in the spreadsheet as its index."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(
            f"path must be the name of a file, not a {type(path).__name__}. A table "
            "that is already in memory can go straight to compare."
        )
    if isinstance(sheet, bool) or not isinstance(sheet, str | int | None):
        raise TypeError(f"sheet must be one sheet's name or position, not {sheet!r}.")
    file = Path(path).expanduser()
    if file.is_dir():
        raise ValueError(f"{file} is a folder. Give the path of one file in it.")
    if not file.exists():
        folder = file.absolute().parent
        where = "in the folder" if folder.is_dir() else "as there is no folder"
        message = f"The file was not found, {where} {folder}"
        raise FileNotFoundError(errno.ENOENT, message, str(path))
    with file.open("rb") as stream:
        content = stream.read(MAX_FILE_BYTES + 1)
    try:
        rows, middle, separator, sheet_name, cautions = _rows(content, sheet, encoding)
        columns = find_columns(rows, middle)
        about = _words_around(rows, columns) if columns else []
        numbers = _checked_numbers(columns, separator, cautions)
    except ValueError as error:
        raise ValueError(f"In {file.name}, {error}") from None
    for caution in cautions:
        warnings.warn(f"In {file.name}, {caution}", stacklevel=3)
    table = _frame(columns, numbers)
    # These may name the metric, and so say which way is better.
    about.append(("the sheet name", sheet_name))
    table.attrs["about"] = tuple((where, text) for where, text in about if text)
    return table


def _rows(
    content: bytes, sheet: str | int | None, encoding: str | None
) -> tuple[list[Row], Middle, str, str, list[str]]:
    """Return a file's rows, its separator or its sheet's name, and any cautions."""
    check_limit(len(content), MAX_FILE_BYTES, "bytes")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(
            "the format is the old xls, or the workbook has a password. Save it as "
            "xlsx without a password, or as CSV."
        )
    if content.startswith(b"PK\x03\x04"):
        if encoding is not None:
            raise ValueError("the workbook has its own encoding. Leave out encoding=.")
        rows, sheet_name, cautions = read_workbook(content, sheet)
        return rows, Middle(), "", sheet_name, cautions
    if sheet is not None:
        raise ValueError("there are no sheets, as it is a text file. Leave out sheet=.")
    text, cautions = decode(content, encoding)
    return *read_delimited(text), "", cautions


def _words_around(rows: list[Row], columns: list[FileColumn]) -> list[tuple[str, str]]:
    """Return the text above the header and below the table."""
    first, last = columns[0].row_numbers[0], columns[0].row_numbers[-1]
    places = {
        "the title": [row for row in rows if row.number < first][:-1],
        "the footnote": [row for row in rows if row.number > last],
    }
    return [
        (where, " ".join(str(cell) for row in found for cell in row.cells if cell))
        for where, found in places.items()
    ]


def _checked_numbers(
    columns: list[FileColumn], separator: str, cautions: list[str]
) -> Numbers:
    """Read and check the columns that hold numbers, adding to the cautions."""
    number_columns = columns_of_numbers(columns)
    cautions += _strip_adornments(number_columns)
    numbers = read_numbers(number_columns, separator)
    if dropped := _rows_to_drop(columns, numbers):  # "Average" may be among the seeds
        cautions += dropped.values()
        columns[:] = [_without_rows(column, dropped) for column in columns]
        number_columns = columns_of_numbers(columns)
        numbers = read_numbers(number_columns, separator)
    label_columns = [column for column in columns if column not in numbers]
    slips.check_labels(label_columns, number_columns)
    slips.check_one_table(label_columns, number_columns)
    if not any(column.kind == "metric" for column in label_columns):
        slips.check_percent_signs(numbers)
    return numbers


def _rows_to_drop(columns: list[FileColumn], numbers: Numbers) -> dict[int, str]:
    """Find the rows of a wide table that sum up the others: a caution, by position."""
    scores = [c for c in numbers if c.kind not in (*COUNTER_KINDS, "setting")]
    others = [c for c in columns if c not in scores and c.kind != "remark"]
    if not scores or not others or any(c.kind == "model" for c in others):
        return {}
    label = others[0]
    names = [*label.cells[:-1], label.cells[-1] or "Average"]  # blank, it is no result
    values = np.array([numbers[column] for column in scores])
    found, _ = summary_rows(values, pd.Index(names, dtype=object))
    return {
        i: f"{label.quote(i)}, and that row is the {formula} of the others. It was left"
        " out."
        for i, formula in found.items()
    }


def _without_rows(column: FileColumn, dropped: Collection[int]) -> FileColumn:
    kept = [i for i in range(len(column.cells)) if i not in dropped]
    row_numbers = [column.row_numbers[i] for i in kept]
    cells = [column.cells[i] for i in kept]
    return FileColumn(column.header, column.position, row_numbers, cells)


def _strip_adornments(number_columns: list[FileColumn]) -> list[str]:
    """Keep the number of "tensor(0.91)", and of "0.91 ± 0.02" if that is the rule."""
    adorned = [
        (column, i)
        for column in number_columns
        if column.plain_numbers is None
        for i, cell in enumerate(column.cells)
        if not isinstance(cell, Stored) and bare_number(cell) != cell
    ]
    spreads = [(column, i) for column, i in adorned if has_spread(column.cells[i])]
    cautions = []
    if spreads:
        cells = [x for c in number_columns if not c.kind for x in c.cells]
        n_scores = sum(not is_missing(cell) for cell in cells)
        if 2 * len(spreads) <= n_scores and len({column for column, _ in spreads}) < 2:
            return []  # the odd one out is refused
        column, i = spreads[0]
        cautions = [f"{column.quote(i)}, a score with its spread. {SPREAD_CAUTION}"]
    for column, i in adorned:
        column.cells[i] = bare_number(column.cells[i])
    return cautions


def _frame(columns: list[FileColumn], numbers: Numbers) -> pd.DataFrame:
    taken = {column.header.casefold() for column in columns}
    table: dict[str, object] = {}
    for column in columns:
        name = str(column.header)
        if not name:
            # compare would suspect numerals of being scores under any other name.
            name = "label_id" if any(map(looks_numeric, column.cells)) else "label"
            while name in taken:
                name = f"other_{name}"
            taken.add(name)
        if column in numbers:
            values = numbers[column]
            is_whole = ((np.trunc(values) == values) & (np.abs(values) < 2**53)).all()
            table[name] = values.astype(np.int64) if is_whole else values
        else:
            table[name] = [str(cell) or None for cell in column.cells]
    return pd.DataFrame(table, index=np.array(columns[0].row_numbers))

"""Find the table among the rows of a file, and cut it into columns."""

import re
from collections import Counter
from itertools import pairwise

import pandas as pd

from .._arguments import shortened
from .._table.headers import KEY_KINDS, kind
from .cells import FileColumn, Row, Uncalculated, is_word, looks_numeric
from .columns import holds_scores
from .middle import N_END_LINES, Middle

_NOTE = re.compile(r"[#*†‡]|```|(notes?|sources?)\b.", re.IGNORECASE)
_UNNAMED = re.compile(r"(Unnamed: [\d.]+|level_0|#|No\.)?")
_EXCEL_ERROR = re.compile(r"#(REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!)")


def find_columns(rows: list[Row], middle: Middle) -> list[FileColumn]:
    """Return the table's columns, without titles, notes and row numbers."""
    start = _find_header(rows)
    head, body = rows[start], _without_notes(rows[start + 1 :], rows[start])
    _check_header(head, body)
    _check_body(head, body)
    row_numbers = sorted([*(row.number for row in body), *middle.row_numbers])
    columns = []
    for i, name in enumerate(head.cells + [""] * (middle.width - len(head.cells))):
        cells = [row.cells[i] if i < len(row.cells) else "" for row in body]
        name = "" if _UNNAMED.fullmatch(name) else name
        column = FileColumn(name, i, row_numbers, cells, middle)
        # An empty column under a model's name is a model without scores.
        if (name and column.kind != "remark") or not column.is_empty:
            columns.append(column)
    # A lone "Models:" in the corner names the cells to its right, not those below.
    colons = [column for column in columns if column.header.endswith(":")]
    if colons == columns[:1] and colons[0].kind == "model" and any(colons[0].cells):
        colons[0].header = ""
    _check_names_and_formulas(columns, head)
    return _without_index(columns)


def _has_number(row: Row) -> bool:
    return any(isinstance(c, Uncalculated) or looks_numeric(c) for c in row.cells)


def _has_word_over_number(row: Row, data_row: Row) -> bool:
    """Tell whether a row has a word where a row of data has a number."""
    pairs = zip(row.cells, data_row.cells, strict=False)
    return any(looks_numeric(b) and is_word(a) for a, b in pairs)


def _is_all_names(row: Row, data_row: Row) -> bool:
    return not _has_number(row) and _has_word_over_number(row, data_row)


def _find_header(rows: list[Row]) -> int:
    """Find the first row that is as wide as the data, and is no title."""
    wide = [i for i, row in enumerate(rows[:N_END_LINES]) if len(row.filled) > 1]
    data_rows = [rows[i] for i in wide if _has_number(rows[i])]
    if not data_rows:
        raise ValueError(
            "no table of scores was found. It needs a header, and under that two or "
            "more columns with numbers among them. In a text file, put commas, "
            "semicolons or tabs between the columns."
        )
    # A title stops short of the column in which most rows end.
    last_columns = Counter(row.filled[-1] for row in data_rows)
    usual_last = max(last_columns, key=lambda last: (last_columns[last], last))
    start = next(i for i in wide if rows[i].filled[-1] >= usual_last)
    first, data_row = rows[start], data_rows[-1]
    if start and _has_number(first) and not _names_columns(first, data_row):
        above = rows[start - 1]
        if not _has_number(above) and (len(above.filled) > 1 or not above.cells[0]):
            return start - 1  # a header that is too short, or names one column
    for row, below in pairwise(rows[start:]):
        set_apart = below.number > row.number + 1 or row.is_prose_beside(below)
        is_title = set_apart or _NOTE.match(row.cells[0])
        if not (is_title and _is_all_names(below, data_row)):
            break
        start += 1
    return start


def _names_columns(row: Row, data_row: Row) -> bool:
    """Tell whether a row with numbers in it is a header all the same."""
    names = [cell for cell in row.cells if cell]
    has_decimals = any(re.match(r"\d*[.,]\d", name) for name in names)
    return (
        names == [str(i) for i in range(len(names))]  # pandas' default names
        or any(kind(name) in KEY_KINDS for name in names)
        or row.filled[0] > data_row.filled[0]
        or (_has_word_over_number(row, data_row) and not has_decimals)
    )


def _without_notes(body: list[Row], head: Row) -> list[Row]:
    """Drop comment lines, and the footnotes below the last row of numbers."""
    upwards = reversed(range(len(body))[-N_END_LINES:])
    last_of_numbers = next((i for i in upwards if _has_number(body[i])), -1)
    for i in range(last_of_numbers + 1, len(body)):
        row, text = body[i], body[i].cells[body[i].filled[0]]
        set_apart = row.number > (body[i - 1] if i else head).number + 1
        is_sentence = text.endswith(".") or len(text.split()) > 4
        is_bare = len(row.filled) == 1 or row.is_prose_beside(head)
        if is_bare and (set_apart or is_sentence or _NOTE.match(text)):
            body = body[:i]
            break
    return [r for r in body if not r.cells[0].startswith("# ") or _has_number(r)]


def _check_header(head: Row, body: list[Row]) -> None:
    if _has_number(head) and not (body and _names_columns(head, body[-1])):
        number = next((c for c in head.cells if looks_numeric(c)), head.cells[-1])
        raise ValueError(
            f"row {head.number} should be the header, but holds {shortened(number)}. "
            "Add a row of column names above the scores. If the models are named by "
            "numbers, head the first column 'dataset', 'fold' or 'seed'."
        )
    if not body:
        raise ValueError(
            f"there are no scores under the header in row {head.number}. Check that "
            "the whole table was saved."
        )


def _check_body(head: Row, body: list[Row]) -> None:
    data_row = next(filter(_has_number, body), head)
    for row in body:
        is_names = len(row.filled) > 1 and _is_all_names(row, data_row)
        if is_names or row.cells == head.cells:
            raise ValueError(
                f"row {row.number} ({shortened(', '.join(filter(None, row.cells)))}) "
                f"looks like a second header, after that in row {head.number}. Keep "
                "one table in a file or sheet, under one row of column names."
            )
    needed = head.filled[-1] + 1
    for row in body:
        if len(row.cells) < needed or any(row.cells[len(head.cells) :]):
            raise ValueError(
                f"row {row.number} ({shortened(row.cells[0])}) has {len(row.cells)} "
                f"cell(s), but the header in row {head.number} has {needed}. Give "
                "every column a name and every row a cell for it (NA for a missing "
                "score), and quote any cell with a separator or decimal comma in it."
            )


def _check_names_and_formulas(columns: list[FileColumn], head: Row) -> None:
    seen: dict[str, FileColumn] = {}
    for column in columns:
        namesake = seen.setdefault(column.header.casefold(), column)
        if column.header and namesake is not column:
            raise ValueError(
                f"in row {head.number}, {namesake.address} and {column.address} have "
                "the same name. Give each column its own name in one header row, and "
                "keep one table in a file or sheet."
            )
        for i, cell in enumerate(column.cells if column.plain_numbers is None else []):
            if isinstance(cell, Uncalculated) or _EXCEL_ERROR.fullmatch(cell):
                raise ValueError(
                    f"{column.quote(i)}, a spreadsheet error or a formula that has not "
                    "been calculated. Mend it in a spreadsheet program, recalculate "
                    "and save, or write NA for a missing score."
                )


def _without_index(columns: list[FileColumn]) -> list[FileColumn]:
    """Drop saved row numbers, and check that only leading labels lack a header."""
    has_key = any(c.kind in KEY_KINDS for c in columns)
    kept: list[FileColumn] = []
    for column in columns:
        is_leading = not any(c.header for c in kept)
        is_index = column.header.casefold() == "index" if column.header else is_leading
        if is_index and _is_row_numbers(column.cells, has_key):
            continue
        if not column.header:
            first = next(i for i, cell in enumerate(column.cells) if cell)
            is_scores = holds_scores(pd.Series(column.cells, dtype=object))
            if not is_leading or (is_scores and not "".join(column.cells).isdigit()):
                raise ValueError(
                    f"{column.quote(first)}, but the column has no header. Name the "
                    "column or delete it."
                )
        kept.append(column)
    return kept


def _is_row_numbers(cells: list[str], has_key: bool) -> bool:
    if not all(map(re.compile(r"0|[1-9][0-9]{0,8}").fullmatch, cells)):
        return False
    numbers = sorted(map(int, cells))
    steps = {b - a for a, b in pairwise(numbers)}
    # Filtering leaves gaps and pandas.concat leaves repeats. Without other labels,
    # such numbers may be all that tells the rows apart.
    return (numbers[0] < 2 and steps <= {1}) or (has_key and 0 not in steps)

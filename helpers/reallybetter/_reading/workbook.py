"""Turn one sheet of an xlsx workbook into rows."""

import io
import re
import warnings
import zipfile
import zlib
from functools import partial
from itertools import chain
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from .cells import (
    MAX_UNPACKED_BYTES,
    Row,
    Stored,
    Uncalculated,
    check_limit,
    check_shape,
    looks_numeric,
    tidy,
)

# XML parsers raise subclasses of SyntaxError.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    LookupError,
    OSError,
    SyntaxError,
    EOFError,
    TypeError,
    RuntimeError,
)


def read_workbook(
    content: bytes, asked: str | int | None
) -> tuple[list[Row], str, list[str]]:
    """Return the rows that are not empty, the sheet's name, and any cautions."""
    load = partial(openpyxl.load_workbook, io.BytesIO(content), read_only=True)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it would not write back.
            warnings.filterwarnings("ignore", module="openpyxl")
            size = sum(member.file_size for member in archive.infolist())
            check_limit(size, MAX_UNPACKED_BYTES, "bytes in the unpacked workbook")
            book = load(data_only=True)
            sheet = _choose(book.worksheets, asked)
            # Read-only mode is quick, but tells nothing of merged or hidden cells.
            xml = archive.read(sheet._worksheet_path)
            check_shape(len(re.findall(rb"<row [^>]*[^/]><c [^>]*[^/]>", xml)), 1)
            rows = _sheet_rows(sheet)
            if re.search(rb"<(\w+:)?f[ >]", xml):
                is_stale = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
                _mark_uncalculated(rows, sheet, load()[sheet.title], is_stale)
    except _DAMAGE as error:
        raise ValueError(
            "this is not an xlsx workbook, or it is damaged. Open it in a spreadsheet "
            "program and save it as xlsx or CSV."
        ) from error
    width = max((len(row.cells) for row in rows.values()), default=0)
    check_shape(len(rows), width)
    for row in rows.values():
        row.cells += [""] * (width - len(row.cells))
    _fill_merged(rows, xml)
    cautions = []
    if re.search(rb'<(\w+:)?(row|col) [^>]*hidden="(1|true)"', xml):
        cautions.append(
            f"sheet {sheet.title!r} has hidden rows or columns, which were read with "
            "the rest. Delete any that should be left out."
        )
    return [rows[number] for number in sorted(rows)], sheet.title, cautions


def _choose(sheets: list[Any], asked: str | int | None) -> Any:
    if asked is not None:
        for position, sheet in enumerate(sheets):
            if asked in (position, sheet.title):
                return sheet
        raise ValueError(
            f"there is no sheet {asked!r}. Pass sheet= one of "
            f"{[sheet.title for sheet in sheets]}, or its position from 0."
        )
    tables = [sheet for sheet in sheets if _holds_table(sheet)]
    visible = [sheet for sheet in tables if sheet.sheet_state == "visible"]
    if len(visible) == 1:
        return visible[0]
    if not tables:
        return max(sheets, key=lambda sheet: len(_sheet_rows(sheet, 200)))
    names = [sheet.title for sheet in visible or tables]
    problem = "several sheets hold" if visible else "only hidden sheets hold"
    raise ValueError(f"{problem} numbers: {names}. Choose, as in sheet={names[0]!r}.")


def _holds_table(sheet: Any) -> bool:
    rows = [row for row in _sheet_rows(sheet, 200).values() if len(row.filled) > 1]
    return len(rows) > 1 and any(looks_numeric(c) for row in rows for c in row.cells)


def _sheet_rows(sheet: Any, most: int | None = None) -> dict[int, Row]:
    sheet.reset_dimensions()  # some programs write a wrong size
    rows: dict[int, Row] = {}
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        cells = [_cell_text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows[number] = Row(number, cells)
            check_shape(len(rows), len(cells))
        if len(rows) == most:
            break
    return rows


def _cell_text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Stored(value)
    return "" if value is None else tidy(str(value).removesuffix(" 00:00:00"))


def _mark_uncalculated(
    rows: dict[int, Row], result_sheet: Any, formula_sheet: Any, is_stale: bool
) -> None:
    """Find formulas as libraries write them: with no result, or a stale zero."""
    formula_sheet.reset_dimensions()
    results = chain(*result_sheet.iter_rows())
    for result, cell in zip(results, chain(*formula_sheet.iter_rows()), strict=True):
        absent = result.value is None and result.data_type == "n"
        if cell.data_type == "f" and (absent or (is_stale and result.value == 0)):
            cells = rows.setdefault(cell.row, Row(cell.row, [])).cells
            cells += [""] * (cell.column - len(cells))
            cells[cell.column - 1] = Uncalculated(cell.value)


def _fill_merged(rows: dict[int, Row], xml: bytes) -> None:
    """Repeat a label down the rows that it spans. A merged score is not repeated."""
    for span in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml):
        left, top, right, bottom = range_boundaries(span.decode())
        if left != right or top not in rows or len(rows[top].cells) < left:
            continue
        label = rows[top].cells[left - 1]
        if label.isdigit() or not looks_numeric(label):
            for number in range(top + 1, min(bottom, top + len(rows)) + 1):
                if number in rows:
                    rows[number].cells[left - 1] = label

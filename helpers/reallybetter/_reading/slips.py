"""Catch the slips in a file's well-formed cells, and name them by address."""

from .._table.grid import MAX_MODELS
from .._table.headers import COUNTER_KINDS, KEY_KINDS
from .cells import FileColumn, check_limit
from .numerals import Numbers


def check_labels(
    label_columns: list[FileColumn], number_columns: list[FileColumn]
) -> None:
    """Refuse rows without a label, and labels that differ only in case."""
    for column in label_columns + [
        c for c in number_columns if c.kind in COUNTER_KINDS
    ]:
        is_key = column.kind in KEY_KINDS or not column.header
        needs_labels = (is_key or column.position == 0) and any(column.cells)
        if needs_labels and "" in column.cells:
            raise ValueError(
                f"{column.quote(column.cells.index(''))}. Give every row its label, "
                "even one that repeats the row above. Delete the row if it sums up "
                "the others."
            )
        spellings: dict[str, str] = {}
        for cell in dict.fromkeys(
            column.cells if is_key and column in label_columns else []
        ):
            if (first := spellings.setdefault(cell.casefold(), cell)) != cell:
                raise ValueError(
                    f"{column.quote(column.cells.index(cell))}, but"
                    f" {column.quote(column.cells.index(first))}. Spell them alike, or"
                    " make them differ by more than letter case."
                )
        if column.kind == "model":
            check_limit(len(spellings), MAX_MODELS, f"models in {column.address}")


def check_one_table(
    label_columns: list[FileColumn], number_columns: list[FileColumn]
) -> None:
    """Refuse labels, scores, an empty column, and then labels and scores again."""
    used = {column.position for column in label_columns + number_columns}
    for column in label_columns[1:] if number_columns else []:
        first, last = number_columns[0].position, number_columns[-1].position
        is_between = label_columns[0].position < first < column.position < last
        if is_between and column.position - 1 not in used:
            raise ValueError(
                f"{column.address} seems to start a second table. Keep one table in a "
                "file or sheet. If it is one table, delete the empty column before it."
            )


def check_percent_signs(numbers: Numbers) -> None:
    """Refuse a column with 91% in one cell and 92 in another, which would be 9200%."""
    for column, values in numbers.items():
        if column.plain_numbers is not None:
            continue
        examples = {
            cell.endswith(("%", "％")): i
            for i, cell in reversed(list(enumerate(column.cells)))
            if abs(values[i]) > 0
        }
        if len(examples) > 1:
            raise ValueError(
                f"{column.quote(examples[True])}, but {column.quote(examples[False])},"
                " with no percent sign. Write all the scores as percentages with the"
                " sign, or all without it."
            )

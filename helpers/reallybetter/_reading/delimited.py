"""Turn the bytes of a CSV or TSV file into rows."""

import csv
import re

from charset_normalizer import from_bytes

from .._arguments import shortened
from .._table.roles import RESHAPE
from .cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Row,
    check_limit,
    check_shape,
    looks_numeric,
    tidy,
)
from .middle import N_END_LINES, Middle, middle_of

_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NAME_IT = (
    'Name the encoding, as in encoding="gbk" (Chinese), "cp1251" (Cyrillic) or "cp1252"'
    " (Western)."
)


def read_delimited(text: str) -> tuple[list[Row], Middle, str]:
    """Return the rows that are not empty, a long file's middle, and the separator."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if re.match(r'\s*(\[\s*)?\{\s*"', text):
        raise ValueError(
            f"the text is JSON, not a table. Load it with pandas. {RESHAPE}"
        )
    if hint := re.match(r'"?sep=([^"\n])"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = _find_separator(text)
    if has_quotes := '"' in text:
        text = re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', text)
    n_lines = text.rstrip(f"\n {separator}").count("\n") + 1
    check_limit(n_lines, MAX_ROWS, "rows")

    lines = text.split("\n", n_lines)[:n_lines]
    middle = Middle() if has_quotes else middle_of(lines, separator)
    del lines[N_END_LINES : N_END_LINES + len(middle.lines)]
    reader = csv.reader(
        (f"{line}\n" for line in lines),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[Row] = []
    row_number = width = 0
    try:
        for cells in reader:
            if row_number == N_END_LINES:
                row_number += len(middle.lines)
            row_number += 1
            if any(cells[MAX_COLUMNS:]):
                check_shape(row_number, len(cells))
            cells = [tidy(cell) for cell in cells[:MAX_COLUMNS]]
            if any(cells):
                line = lines[reader.line_num - 1]
                is_spaced = line.count(separator) == line.count(separator + " ")
                rows.append(Row(row_number, cells, is_spaced))
                width = max(width, len(cells))
                check_shape(len(rows) + len(middle.lines), width)
    except csv.Error as error:
        raise ValueError(
            f"row {row_number + 1} cannot be split into cells ({error}). Look there for"
            " a quotation mark that is not closed, or does not enclose a whole cell."
        ) from error
    return rows, middle, separator


def decode(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """Return the text, and a caution if its encoding was a guess."""
    if encoding is not None:
        try:
            return content.decode(encoding).removeprefix("\ufeff"), []
        except LookupError:
            problem = "is not an encoding that Python knows"
        except UnicodeError:
            problem = "does not fit the file's bytes"
        raise ValueError(f"encoding={encoding!r} {problem}. {_NAME_IT}")
    # Tables look like noise to it, so it must not rule out, or outrank, valid UTF-8.
    matches = from_bytes(content, cp_isolation=_USUAL_ENCODINGS, threshold=1)
    as_utf8 = (m for m in matches if m.encoding == "utf_8" and "\0" not in str(m))
    best = next(as_utf8, matches.best())
    if best is None or "\0" in (text := str(best)):
        raise ValueError(
            "this is not an xlsx workbook, nor plain text in UTF-8, UTF-16 or "
            f"Windows-1252. Save it as 'CSV UTF-8' or as xlsx. {_NAME_IT}"
        )
    if best.encoding != "cp1252" or text.isascii():
        return text, []
    word = next(w for w in re.split(r"[\t\n\r ,;]", text) if not w.isascii())
    return text, [
        "the text is not UTF-8, so its encoding was guessed to be Windows-1252, which"
        f" gives {shortened(word)}. That may be garbled. {_NAME_IT}"
    ]


def _find_separator(text: str) -> str:
    # csv.Sniffer is misled by titles and by decimal commas.
    lines = text[:100_000].split("\n")[:100]
    votes = {
        separator: sum(_cuts_out_a_number(line, separator) for line in lines)
        for separator in "\t;,"
    }
    # Commas come last because they also occur inside numbers.
    return next(s for s in votes if 2 * votes[s] > max(votes.values()) or s == ",")


def _cuts_out_a_number(line: str, separator: str) -> bool:
    """Tell whether a separator cuts a line into cells with a number among them."""
    cells = [c.strip() for c in next(csv.reader([line], delimiter=separator), [])]
    return (
        len(cells) > 1
        and not any(cell.endswith((",", ";")) for cell in cells)
        and any(looks_numeric(c) and not re.search(r"\.\d+,|;", c) for c in cells)
    )

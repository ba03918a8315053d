"""Scores that were written as text: missing, printed, or with their spread."""

import re

_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "none", "null"}
_DASHES = {"-", "--", "---", "–", "—", "−"}
_NUMERAL = r"[-+−]?[\d.,]*\d\.?(?:[eE][-+]?\d+)?"
# What printing an array or a tensor leaves, such as tensor(0.91, device='cuda:0').
PRINTED = re.compile(
    r"(?:(?:tf\.)?tensor|array|(?:np|numpy)\.(?:float|int)\d*|decimal)"
    r"\(\[*'?([-+]?[\d.]+(?:e[-+]?\d+)?)'?\]*(?:, *\w+=.*)?\)|\[([-+]?\d*\.\d+)\]",
    re.IGNORECASE,
)
_WITH_SPREAD = re.compile(
    rf"\$?({_NUMERAL}) *(%?) *"
    rf"(?:(?:±|\+/?-|\$?\\pm\$?) *{_NUMERAL} *(%?)|\(±? *{_NUMERAL} *%?\))\$?"
)
TRUTHS = {"true": 1.0, "false": 0.0}
SPREAD_CAUTION = (
    "The means were read, which suits only a comparison across data sets. For folds or"
    " runs, give the single scores behind them."
)


def is_missing(cell: str) -> bool:
    """Tell whether a cell, if it is among scores, says that there is none."""
    return cell.lower() in _MISSING or cell in _DASHES


def has_spread(cell: str) -> bool:
    """Tell whether a cell reads like "0.91 ± 0.02" or "0.91 (0.02)"."""
    return len(cell) < 60 and bool(_WITH_SPREAD.fullmatch(cell))


def bare_number(cell: str) -> str:
    """Return the number in "tensor(0.91)" or "0.91 ± 0.02", or else the cell."""
    if len(cell) < 200 and (match := PRINTED.fullmatch(cell)):
        return match[1] or match[2]
    if len(cell) < 60 and (match := _WITH_SPREAD.fullmatch(cell)):
        return match[1] + (match[2] or match[3] or "")
    return cell

"""Turns columns of text into numbers and attributes."""

import contextlib
import re
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.io._table import Origin

MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A"]
TRUTH = {"true": True, "false": False}
NUMBER = re.compile(r"[-+−]?[.,]?\d([\d.,]|[ '’]\d{3})*([eE][-+]?\d+)?")
# Beyond 15 digits a float would change an identifier.
QUANTITY = re.compile(
    r"(?!0\d|\d{16})[-+]?[.,]?(\d{1,3}([ '’]\d{3})+(?=[.,])|\d)[\d.,]*([eE][-+]?\d+)?"
)


def is_number(cell: str) -> bool:
    """Whether a cell is written like a number, with a decimal point or comma."""
    return NUMBER.fullmatch(cell) is not None


def as_numbers(column: pd.Series, origin: Origin, decimal: str | None) -> pd.Series:
    """Convert a column that is indexed by line to floats, with NaN for a cell that is none."""
    if decimal != "," or column.dtype != object:
        with contextlib.suppress(ValueError, TypeError, OverflowError):
            return column.astype(float)
    column = column.astype(object).map(str).astype(object)
    column = column.str.replace(r"(?<=\d)[ '’](?=\d{3}\b)", "", regex=True)  # as in 1 250,5
    column = column.str.replace("−", "-")
    if decimal is None:
        with_comma = column[column.str.fullmatch(r"[-+]?[\d.]++(?<=\d),[\d,.]++([eE][-+]?\d+)?")]
        decimal = "." if with_comma.empty else _decimal_mark(with_comma, origin)
    thousands = "," if decimal == "." else "."
    mark = re.escape(thousands)
    grouped = column.str.fullmatch(rf"[-+]?\d{{1,3}}({mark}\d{{3}})+({re.escape(decimal)}\d*)?")
    plain = column.mask(grouped, column.str.replace(thousands, ""))
    plain = plain.mask(plain.str.contains(thousands, regex=False), "").str.replace(decimal, ".")
    # to_numeric alone would lose the last digit of a float.
    return plain.where(pd.to_numeric(plain, errors="coerce").notna()).astype(float)


def _decimal_mark(with_comma: pd.Series, origin: Origin) -> str:
    if not with_comma.str.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?").all():
        return ","
    if with_comma.str.contains(r",.*[,.]").any():
        return "."
    raise origin.error(
        with_comma.index[0],
        f"in {with_comma.iloc[0]!r} the comma could mark decimals or thousands. "
        "Pass decimal=',' or decimal='.'.",
    )


def as_attribute(column: pd.Series, origin: Origin, decimal: str | None) -> np.ndarray:
    """Return numbers or truth values if every cell is one, else text. A code like 007 is text."""
    filled = column[~column.isin(MISSING)]
    if len(filled) and all(map(QUANTITY.fullmatch, filled.to_numpy())):
        numbers = as_numbers(filled, origin, decimal)
        if numbers.notna().all():
            whole = len(filled) == len(column) and not re.search("[.,eE]", "".join(filled.tolist()))
            return numbers.reindex(column.index).to_numpy(np.int64 if whole else float)
    if len(filled) and all(cell.lower() in TRUTH for cell in filled.to_numpy()):
        return objects([TRUTH.get(cell.lower()) for cell in column.tolist()])
    return objects([cell or None for cell in column.tolist()])


def objects(values: Any) -> np.ndarray:
    """Return a flat array of the values, even if they are lists."""
    return np.fromiter(values, object, len(values))


def column_title(titles: list[str], option: str, wanted: Any) -> str:
    """Find the column that an option names, by position or by title in any letter case."""
    if isinstance(wanted, int) and not isinstance(wanted, bool) and 0 <= wanted < len(titles):
        return titles[wanted]
    folded = {title.casefold(): title for title in reversed(titles)}
    if wanted not in titles:
        wanted = folded.get(str(wanted).casefold(), wanted)
    return one_of(option, wanted, titles)

"""Turns text into numbers and attributes, and values into text."""

import contextlib
import datetime
import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.io.origin import Origin

MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A"]
MARKS = dict.fromkeys(["true", "wahr", "vrai", "yes", "ja", "oui", "sí", "present", *"yx✓✔"], "1")
MARKS |= dict.fromkeys(["false", "falsch", "faux", "no", "n", "nein", "non", "absent"], "0")
TRUTH = {"true": True, "false": False}
# 10.0.0.7 and 31.01.2024 are none.
NUMBER = re.compile(r"(?![\d.]*\.\d\d?\.)[-+−]?[.,]?\d([\d.,]|[ '’]\d{3})*([eE][-+]?\d+)?")
DATE = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?\b.*|\d\d?([-/.])\d\d?\1\d{2,4}([ T].*)?|\d\d?:\d\d\b.*")
# A number as programs write it
FLOAT = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
# Beyond 15 digits a float would change an identifier.
QUANTITY = r"(?!0\d|[-+]?\d{16})[-+]?[.,]?(\d{1,3}([ '’]\d{3})+(?=[.,])|\d)[\d.,]*([eE][-+]?\d+)?"


def is_number(cell: str) -> bool:
    """Whether a cell is written like a number, with a decimal point or comma."""
    return NUMBER.fullmatch(cell) is not None


def counts_up(cells: list[str]) -> bool:
    """Whether the cells are 0, 1, 2, … or 1, 2, 3, …."""
    return cells in ([str(i + start) for i in range(len(cells))] for start in (0, 1))


def as_numbers(column: pd.Series, origin: Origin) -> pd.Series:
    """Convert a column that is indexed by line to floats, with NaN for a cell that is none."""
    if (decimal := origin.options.decimal) != "," or column.dtype.kind in "biuf":
        with contextlib.suppress(ValueError, TypeError, OverflowError):
            return column.astype(float)
    column = column.astype(object).map(lambda v: MARKS.get(str(v).lower(), str(v))).astype(object)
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
    problem = f"in {with_comma.iloc[0]!r} the comma could mark decimals or thousands."
    raise origin.error(with_comma.index[0], problem, decimal={",": "decimals", ".": "thousands"})


def as_attribute(column: pd.Series, origin: Origin) -> np.ndarray:
    """Return numbers or truth values if every cell is one, else text. A code like 007 is text."""
    filled = column[~column.isin(MISSING)].astype(object)
    if len(filled) and all(map(re.compile(QUANTITY).fullmatch, filled.to_numpy())):
        numbers = as_numbers(filled, origin)
        if numbers.notna().all():
            whole = len(filled) == len(column) and not re.search("[.,eE]", "".join(filled.tolist()))
            return numbers.reindex(column.index).to_numpy(np.int64 if whole else float)
    if len(filled) and all(cell.lower() in TRUTH for cell in filled.to_numpy()):
        return objects([TRUTH.get(cell.lower()) for cell in column.tolist()])
    return objects([cell or None for cell in column.tolist()])


def plain_spaces(text: str) -> str:
    """Replace no-break spaces, which look like spaces and would split one node into two."""
    return text.replace("\xa0", " ").replace("\u202f", " ")


def same_text(text: str) -> str:
    """Return a key on which é as one character and as e with an accent agree."""
    return unicodedata.normalize("NFC", plain_spaces(text).replace("\u200b", ""))


def as_cell(value: Any) -> str:
    """Write a value as a spreadsheet shows it: 7.0 is ``7``, and a missing value is empty."""
    if isinstance(value, str):
        return plain_spaces(value)
    if isinstance(value, float | np.floating) and value.is_integer() and abs(float(value)) < 2**53:
        return str(int(value))
    is_day = isinstance(value, datetime.datetime)
    return "" if pd.isna(value) is True else str(value).removesuffix(" 00:00:00" * is_day)


def objects(values: Any) -> np.ndarray:
    """Return a flat array of the values, even if they are lists."""
    return np.fromiter(values, object, len(values))


def as_texts(values: np.ndarray) -> np.ndarray:
    """Return the values as text, so that lists and gaps compare like the rest."""
    return objects(list(map(str, values.tolist())))


def column_title(titles: list[str], option: str, wanted: Any) -> str:
    """Find the column that an option names, by position or by title in any letter case."""
    if isinstance(wanted, int) and not isinstance(wanted, bool) and 0 <= wanted < len(titles):
        return titles[wanted]
    folded = {title.casefold(): title for title in reversed(titles)}
    if wanted not in titles:
        wanted = folded.get(str(wanted).casefold(), wanted)
    return one_of(option, wanted, titles)

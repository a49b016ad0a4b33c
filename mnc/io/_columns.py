"""Turns columns of text into attributes."""

import re
from typing import Any

import pandas as pd

from mnc.core.arguments import one_of
from mnc.io._text_table import TextTable

MISSING = ["", "NA", "N/A", "NaN", "nan", "null", "NULL", "#N/A"]


def as_numbers(column: pd.Series, table: TextTable, decimal: str | None) -> pd.Series:
    """Convert a column to numbers, with NaN for a cell that is none."""
    numbers = pd.to_numeric(column, errors="coerce")
    if decimal is None and numbers.notna().all():
        return numbers
    column = column.str.replace(r"(?<=\d) (?=\d{3}\b)", "", regex=True)  # as in 1 250,5
    if decimal is None:
        with_comma = column[column.str.fullmatch(r"[-+]?[\d.]*\d,[\d,.]+([eE][-+]?\d+)?")]
        decimal = "." if with_comma.empty else _decimal_mark(with_comma, table)
    thousands = "," if decimal == "." else "."
    mark = re.escape(thousands)
    grouped = column.str.fullmatch(rf"[-+]?\d{{1,3}}({mark}\d{{3}})+({re.escape(decimal)}\d*)?")
    plain = column.mask(grouped, column.str.replace(thousands, ""))
    plain = plain.mask(plain.str.contains(thousands, regex=False), "")
    return pd.to_numeric(plain.str.replace(decimal, "."), errors="coerce")


def _decimal_mark(with_comma: pd.Series, table: TextTable) -> str:
    if not with_comma.str.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?").all():
        return ","
    if with_comma.str.contains(r",.*[,.]").any():
        return "."
    raise table.error(
        with_comma.index[0],
        f"in {with_comma.iloc[0]!r} the comma could mark decimals or thousands. "
        "Pass decimal=',' or decimal='.'.",
    )


def as_attribute(column: pd.Series, table: TextTable, decimal: str | None) -> list[Any]:
    """Return numbers if every cell is one, else text. Codes such as 007 stay text."""
    filled = column[~column.isin(MISSING)]
    distinct = filled.drop_duplicates()
    # Beyond 15 digits a float would change an identifier.
    numeric = distinct.str.fullmatch(r"(?!0\d|\d{16})[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?").all()
    if len(filled) and numeric:
        numbers = as_numbers(filled, table, decimal)
        if numbers.notna().all():
            return numbers.reindex(column.index).tolist()
    return [cell or None for cell in column.tolist()]


def distinct_titles(titles: list[str]) -> list[str]:
    """Name untitled and repeated columns by their position, from 1."""
    return [
        title if title and title not in titles[:i] else f"column_{i + 1}"
        for i, title in enumerate(titles)
    ]


def column_title(rows: pd.DataFrame, option: str, wanted: Any) -> str:
    """Find the column that an option names, by position or by title in any letter case."""
    if isinstance(wanted, int) and not isinstance(wanted, bool) and 0 <= wanted < rows.shape[1]:
        return rows.columns[wanted]
    folded = {title.casefold(): title for title in reversed(rows.columns)}
    if wanted not in list(rows.columns):
        wanted = folded.get(str(wanted).casefold(), wanted)
    return one_of(option, wanted, list(rows.columns))

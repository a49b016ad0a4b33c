"""Formats a table the way the book prints one."""

import numbers
from typing import Any

import pandas as pd


class _Table(pd.DataFrame):
    """A table in which two dollar signs start no formula, even without `use_style`."""

    def _repr_html_(self) -> str | None:
        with pd.option_context("display.html.use_mathjax", False):
            return super()._repr_html_()


def table(values: Any, *, digits: int = 3) -> pd.DataFrame:
    """Format numbers for reading, as in Table 1.1: counts with commas, the rest rounded.

    Parameters
    ----------
    values
        A DataFrame, a Series, a dict of columns, or a list of named Series to set side by side.
    digits
        Decimals for numbers that are not whole. An undefined value shows as a dash.

    Examples
    --------
    >>> mnc.plot.table({"GitHub": {"nodes": 37700, "mean_degree": 15.33172}})
                 GitHub
    nodes        37,700
    mean_degree  15.332
    """

    def text(value: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            return str(value)
        if pd.isna(value):
            return "–"
        return f"{value:z,.{0 if float(value).is_integer() else digits}f}"

    frame = pd.concat(values, axis=1) if isinstance(values, list) else pd.DataFrame(values)
    return _Table(frame.map(text))

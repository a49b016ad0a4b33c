"""Makes tables of pandas' frames, and cells of their values."""

import datetime
from typing import Any

import numpy as np
import pandas as pd

from mnc.io._table import Origin, Table, plain_spaces, tabulate


def as_cell(value: Any) -> str:
    """Write a value as a spreadsheet shows it: 7.0 is ``7``, and a missing value is empty."""
    if isinstance(value, str):
        return plain_spaces(value)
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float | np.floating) and value.is_integer() and abs(float(value)) < 2**53:
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)


def from_frame(name: str, frame: pd.DataFrame) -> Table:
    """Return the table of a frame. Its first row has the titles, and errors count rows from 0."""
    untitled = frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    columns = []
    for i, title in enumerate(frame.columns):
        try:
            codes, distinct = pd.factorize(frame.iloc[:, i], use_na_sentinel=False)
        except TypeError:  # The cells hold lists.
            codes, distinct = pd.factorize(frame.iloc[:, i].map(_listed))
        texts = [
            f"column_{i + 1}" if untitled else as_cell(title),
            *map(as_cell, distinct.tolist()),
        ]
        columns.append((np.r_[0, codes + 1], texts))
    table = tabulate(Origin(name, unit="row"), columns, np.arange(-1, len(frame)))
    table.frame = frame
    return table


def _listed(value: Any) -> str:
    several = pd.api.types.is_list_like(value)
    return ";".join(map(as_cell, value)) if several else as_cell(value)

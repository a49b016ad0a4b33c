"""Reads what pandas, SciPy and NumPy hold."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.io import _edge_list, _matrix
from mnc.io._draft import Draft
from mnc.io._frames import as_cell, from_frame
from mnc.io._sparse import from_sparse
from mnc.io._table import Origin


def holds(data: Any) -> bool:
    """Whether this is a table or a matrix, and no path."""
    return isinstance(data, pd.DataFrame | pd.Series | np.ndarray | list) or sparse.issparse(data)


def read(data: Any, format: str | None, directed: bool | None, columns: Any) -> Draft:
    """Read a matrix if rows and columns are the same nodes, and otherwise a list of edges."""
    one_of("format", format, (None, "edges", "matrix"))
    format = "edges" if columns is not None else format
    if sparse.issparse(data) or isinstance(data, np.ndarray):
        if data.ndim != 2:
            raise InputError("An array must have two dimensions: a matrix, or a row per edge.")
        square = data.shape[0] == data.shape[1] and data.dtype.kind not in "OU"
        if sparse.issparse(data) or format == "matrix" or (square and format is None):
            return from_sparse(Origin("The matrix"), data, directed)
    if isinstance(data, pd.Series) and data.name is None:  # as from groupby([...]).size()
        data = data.rename("weight")
    frame = pd.DataFrame(data)
    if frame.index.nlevels > 1:
        frame = frame.reset_index(allow_duplicates=True)
    if frame.shape[1] < 2 and format != "matrix":
        raise InputError("The table needs two columns of names, and a row for each edge.")
    if format == "matrix" or (format is None and _is_matrix(frame, isinstance(data, list))):
        table = from_frame("The table", frame.reset_index(names="", allow_duplicates=True))
        draft = _matrix.from_table(table, directed, None, sure=True)
        assert draft is not None
        return draft
    return _edge_list.from_table(from_frame("The table", frame), None, columns)


def _is_matrix(frame: pd.DataFrame, from_list: bool) -> bool:
    if isinstance(frame.index, pd.RangeIndex) and frame.shape[1] <= 3:
        # Three weighted edges have the numbers 0, 1, 2 on both sides too.
        same = frame.columns.equals(frame.index) and not from_list
        return same and all(as_cell(frame.iloc[i, i]) == "0" for i in frame.index)
    if len(frame) > 2 * frame.shape[1]:
        return False
    # A cross table lacks the row of a node that no arc leaves.
    shared = set(map(as_cell, frame.index)) & set(map(as_cell, frame.columns))
    numbered = isinstance(frame.index, pd.RangeIndex)
    return len(shared) == len(frame) == frame.shape[1] if numbered else bool(shared)

"""Reads what pandas, SciPy and NumPy hold."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.errors import InputError
from mnc.io.draft import Draft, from_matrix
from mnc.io.meaning.matrix import Grid, find_grid, read
from mnc.io.meaning.weighing import read_table
from mnc.io.origin import Options, Origin
from mnc.io.tables.cells import as_cell
from mnc.io.tables.table import from_frame


def from_memory(data: Any, options: Options) -> Draft:
    """Read a matrix if rows and columns are the same nodes, and otherwise weigh the table."""
    wanted = "edges" if options.columns is not None else options.format
    if not isinstance(data, pd.DataFrame | pd.Series | list):
        data = data if sparse.issparse(data) else np.asarray(data)
        if data.ndim != 2:
            raise InputError("An array must have two dimensions: a matrix, or a row per edge.")
        square = data.shape[0] == data.shape[1] and data.dtype.kind not in "OU"
        if sparse.issparse(data) or wanted == "matrix" or (square and wanted is None):
            return from_matrix(Origin("The matrix", options), data)
    if isinstance(data, pd.Series) and data.name is None:  # as from groupby([...]).size()
        data = data.rename("weight")
    frame = pd.DataFrame(data)
    frame = frame.reset_index(allow_duplicates=True) if frame.index.nlevels > 1 else frame
    is_bare = isinstance(data, list | np.ndarray) and frame.columns.dtype.kind == "i"
    # PyTorch Geometric has the sources in one row and the targets in another.
    is_ids = isinstance(data, np.ndarray) and data.dtype.kind in "iu"
    two_rows = is_bare and len(frame) == 2 and frame.shape[1] > (2 if is_ids else 4)
    if two_rows and wanted is None and not frame.isin([0, 1]).all(axis=None):
        frame = frame.T
    if frame.shape[1] < 2 and wanted != "matrix":
        raise InputError("The table needs two columns of names, and a row for each edge.")
    table, grid = from_frame(Origin("The table", options), frame), None
    if len(table) > 1 and wanted in (None, "matrix"):
        down, across = list(map(as_cell, frame.index[table.lines[1:]])), list(map(as_cell, frame))
        is_numbered = isinstance(frame.index, pd.RangeIndex)
        # A cross table lacks the row of a node that no arc leaves.
        shared = len({*down} & {*across}) if len(down) <= 2 * len(across) else 0
        is_matrix = shared == len(down) == len(across) if is_numbered else shared > 0
        if is_numbered and is_matrix and shared <= 3:  # Three weighted edges count 0, 1, 2 too.
            is_matrix = not is_bare and all(as_cell(frame.iloc[i, i]) == "0" for i in range(shared))
        if wanted or is_matrix:
            return read(Grid(table[1:], down, across))
        if any(kind.kind not in "biuf" for kind in frame.dtypes):  # Names may be in a column.
            grid = find_grid(table, True, sure=False)
        else:
            grid = Grid(table[1:], None if is_numbered else down, None if is_bare else across)
    return read_table(table, grid)

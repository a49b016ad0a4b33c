"""Makes edges of the entries of a matrix, wherever it came from."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.errors import InputError
from mnc.io._draft import Draft, numbered, two_modes
from mnc.io._table import Origin


def from_sparse(
    origin: Origin,
    matrix: Any,
    directed: bool | None,
    names: np.ndarray | None = None,
    across: np.ndarray | None = None,
    *,
    start: int = 0,
) -> Draft:
    """Make an edge of each entry. A matrix that is not square joins its rows to its columns."""
    height, width = matrix.shape
    names = numbered(origin, height, start=start) if names is None else names
    if across is None and height != width:
        across = numbered(origin, width, start=start)
    if matrix.dtype.kind not in "biuf":
        raise InputError(f"{origin.name} must hold real numbers. Convert it, as with abs().")
    entries = sparse.coo_array(matrix, dtype=float)
    if not (finite := np.isfinite(entries.data)).all():
        row, value = names[entries.row[finite.argmin()]], entries.data[finite.argmin()]
        raise InputError(f"{origin.name}: row {row!r} holds {value}. Write 0 for no edge.")
    keep, symmetric = entries.data != 0, False
    if across is None:
        rows = entries.tocsr()
        symmetric = (abs(rows - rows.T) > 1e-9 * abs(rows)).nnz == 0
        keep &= (entries.row <= entries.col) | (not symmetric or bool(directed))
        pointing = ", whose rows point to its columns" * (directed is not False)
        shape = "a symmetric matrix" if symmetric else f"a matrix{pointing}"
        origin.said.append(f"It is {shape}.")
    draft = Draft(origin, names, np.c_[entries.row, entries.col][keep].astype(np.int64))
    if across is None:
        draft.directed = not symmetric
    else:
        origin.said.append("It is a matrix, whose rows are joined to its columns.")
        two_modes(draft, names, across)
    if (entries.data[keep] != 1).any():
        draft.edge_columns["weight"] = pd.Series(entries.data[keep])
    return draft

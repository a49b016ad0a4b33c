"""Leading eigenvectors and walk sums of sparse matrices with no negative entry."""

import contextlib
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from mnc.core.errors import InputError

DENSE_ROWS = 100
# Eigenvalues that are this close, relatively, count as equal.
TIE = 1e-9


class Leading(NamedTuple):
    """The leading eigenvalue, and its eigenvector on the strong component that has it."""

    value: float
    vector: np.ndarray
    components: int
    tied: bool


def leading(matrix: sparse.csr_array, *, symmetric: bool, side: int = 0) -> Leading:
    """Solve component by component, so that a tie is seen and zeros are exact.

    If the matrix is symmetric and bipartite, `side` may say that so many first rows are one side.
    """
    count, labels = csgraph.connected_components(matrix, connection="strong")
    if count == 1:
        return Leading(*_perron(matrix, symmetric, side), components=1, tied=False)
    order, sizes = np.argsort(labels, kind="stable"), np.bincount(labels)
    ends = sizes.cumsum()
    blocks = matrix[order][:, order]
    blocks.data *= np.repeat(labels[order], np.diff(blocks.indptr)) == labels[order][blocks.indices]
    # No eigenvalue of a block exceeds the root of the largest row sum of its square.
    bounds = np.zeros(count)
    np.maximum.at(bounds, labels[order], np.sqrt(blocks @ blocks.sum(axis=1)))
    best, vector, tied = 0.0, np.zeros(len(labels)), False
    for label in np.argsort(-bounds, kind="stable"):
        if bounds[label] <= best * (1 + TIE if tied else 1 - TIE):
            break
        rows = slice(ends[label] - sizes[label], ends[label])
        value, inside = _perron(blocks[rows, rows], symmetric, (order[rows] < side).sum())
        if value > best * (1 + TIE):
            best, vector, tied = value, np.zeros(len(labels)), False
            vector[order[rows]] = inside
        elif value > best * (1 - TIE):
            tied = True
    return Leading(best, vector, count, tied)


def _perron(matrix: sparse.csr_array, symmetric: bool, side: int) -> tuple[float, np.ndarray]:
    """Return the leading eigenvalue of an irreducible matrix, and its vector with maximum 1."""
    sums = matrix.sum(axis=1)
    if np.ptp(sums) == 0:
        return float(sums[0]), np.ones(len(sums))
    scaled = matrix / sums.max()
    with contextlib.suppress(linalg.ArpackError):
        if side > DENSE_ROWS:
            value, vector = _singular(scaled[:side, side:])
        else:
            value, vector = (_dense if len(sums) <= DENSE_ROWS else _krylov)(scaled, symmetric)
        vector = (vector / vector[np.abs(vector).argmax()]).real
        if vector.min() > -1e-12 and np.abs(scaled @ vector - value * vector).max() < 1e-12:
            return value * sums.max(), np.abs(vector)
    value, vector = _inverse_iteration(scaled)
    return value * sums.max(), vector


def _dense(matrix: sparse.csr_array, symmetric: bool) -> tuple[float, np.ndarray]:
    values, vectors = (np.linalg.eigh if symmetric else np.linalg.eig)(matrix.toarray())
    value = values.real.max()
    # Twin cliques far apart have eigenvalues that floats cannot separate. Weigh both alike.
    top = vectors[:, values.real >= value * (1 - 1e-13)]
    return float(value), top @ np.linalg.lstsq(top, np.ones(len(values)))[0]


def _krylov(matrix: linalg.LinearOperator, symmetric: bool) -> tuple[float, np.ndarray]:
    # Equal starting scores keep twin clusters equal. igraph's random start gives one of them all.
    solve, which = (linalg.eigsh, "LA") if symmetric else (linalg.eigs, "LR")
    values, vectors = solve(matrix, k=1, which=which, v0=np.ones(matrix.shape[0]), maxiter=150)
    return float(values[0].real), vectors[:, 0]


def _singular(across: sparse.csr_array) -> tuple[float, np.ndarray]:
    """Solve a bipartite matrix on one side, which halves both the steps and the vectors."""
    square, vector = _krylov(
        linalg.aslinearoperator(across) @ linalg.aslinearoperator(across.T), True
    )
    return square**0.5, np.r_[vector, across.T @ vector / square**0.5]


def _inverse_iteration(matrix: sparse.csr_array) -> tuple[float, np.ndarray]:
    """Noda's method. ARPACK stalls on long paths and rings, whose factors are cheap."""
    value, vector = 1.0, np.ones(matrix.shape[0])
    for _ in range(200):
        shift = value * (1 + 1e-14)
        solved = factorise(matrix, 1 / shift).solve(vector) / shift
        value = shift - (vector / solved).min()
        vector = np.maximum(solved / solved.max(), 1e-250)
        if np.abs(matrix @ vector - value * vector).max() < 1e-13 * value:
            return float(value), vector
    raise InputError("The leading eigenvector does not settle on this graph. Use PageRank.")


def factorise(matrix: sparse.csr_array, alpha: float) -> linalg.SuperLU:
    """Factorise I − αA, for α below 1/λ. Such a matrix needs no pivoting."""
    system = sparse.csc_array(sparse.eye_array(matrix.shape[0]) - alpha * matrix)
    return linalg.splu(system, "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True})


def walk_sums(matrix: sparse.csr_array, alpha: float) -> np.ndarray:
    """Solve x = αAx + 1, for α below 1/λ."""
    ones = np.ones(matrix.shape[0])
    if len(ones) > DENSE_ROWS:  # The factors of a large small world would be nearly dense.
        system = sparse.eye_array(len(ones), format="csr") - alpha * matrix
        for solve, rounds in [(linalg.bicgstab, 300), (linalg.lgmres, 50)]:
            with np.errstate(all="ignore"), contextlib.suppress(ValueError):
                x = solve(system, ones, rtol=1e-14, maxiter=rounds)[0]
                if (np.abs(system @ x - 1) < 1e-11 * x).all():
                    return x
    return factorise(matrix, alpha).solve(ones) if len(ones) else ones

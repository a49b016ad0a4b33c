"""Leading eigenvectors that do not depend on the solver's luck."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, eigsh

from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator

# Up to here a dense solver is the faster one.
DENSE_NODES = 300
TOLERANCE, SEARCH_TOLERANCE = 1e-9, 1e-6
SHARPENING_DEGREE = 5


def top_eigenvectors(operator: LinearOperator, count: int, seed: Seed) -> np.ndarray:
    """Return those of a positive semi-definite operator or matrix, by falling eigenvalue."""
    n, rng = operator.shape[0], generator(seed)
    if n <= max(DENSE_NODES, 4 * count):
        # Asked for a subset that splits equal eigenvalues, LAPACK can return too few.
        vectors = np.linalg.eigh(operator @ np.eye(n))[1][:, ::-1][:, :count]
    else:
        vectors = _lanczos(
            _sharpened(operator, count) if sparse.issparse(operator) else operator, count, rng
        )
    return vectors * signs(vectors)


def _sharpened(matrix: sparse.csr_array, count: int) -> LinearOperator:
    """Return a Chebyshev polynomial of the matrix, which sets its top eigenvalues far apart.

    Lanczos then takes fewer steps, each of which costs more than several sparse products.
    """
    n = matrix.shape[0]
    # Rough eigenvalues are never too high, so the wanted ones lie above the cut, and keep order.
    start = np.random.default_rng(0).normal(size=n)
    cut = (
        0.98 * eigsh(matrix, count, which="LA", v0=start, tol=0.03, return_eigenvectors=False).min()
    )
    doubled = 4 / cut * matrix - 2 * sparse.eye_array(n, format="csr")

    def product(x: np.ndarray) -> np.ndarray:
        before, now = x, doubled @ x / 2
        for _ in range(SHARPENING_DEGREE - 1):
            before, now = now, doubled @ now - before
        return now + x

    return LinearOperator((n, n), product, dtype=float)


def _lanczos(operator: LinearOperator, count: int, rng: np.random.Generator) -> np.ndarray:
    n = operator.shape[0]
    values, vectors, shift = np.empty(0), np.empty((n, 0)), 0.0

    def solve(wanted: int, start: np.ndarray, tolerance: float) -> tuple[np.ndarray, np.ndarray]:
        """Find more eigenpairs, with the known eigenvalues moved to 0."""

        def product(x: np.ndarray) -> np.ndarray:
            bar.update()
            return operator.matvec(x) - vectors @ (values * (x @ vectors)) + shift * x

        rest, room = LinearOperator((n, n), product, dtype=float), max(2 * wanted + 1, 30)
        more, directions = eigsh(rest, wanted, which="LA", v0=start, ncv=room, tol=tolerance)
        return more - shift, directions

    with progress(None, "eigenvectors") as bar:
        values, vectors = solve(count, rng.normal(size=n), TOLERANCE)
        # Lanczos can pass over copies of a repeated eigenvalue, as in a ring or a lattice.
        # The shift keeps the search going where nothing but rounding error is left.
        shift = values.min() + SEARCH_TOLERANCE * values.max()
        for _ in range(count):
            value, vector = solve(1, rng.normal(size=n), SEARCH_TOLERANCE)
            if value[0] <= values.min() + TOLERANCE * values.max():
                break
            least = values.argmin()
            values[[least]], vectors[:, [least]] = solve(1, vector[:, 0], TOLERANCE)
    return vectors[:, np.argsort(-values, kind="stable")]


def signs(vectors: np.ndarray) -> np.ndarray:
    """Choose each column's sign by its longer tail, so that it does not depend on the solver."""
    return np.where((vectors**3).sum(axis=0) < 0, -1, 1)
